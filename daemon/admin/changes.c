/* The commands that change something, and what players are told of each. */
#include <inttypes.h>

#include "common/strings.h"
#include "daemon/admin/command.h"
#include "daemon/chat/output/announcements.h"
#include "daemon/chat/output/results.h"
#include "daemon/host/games/refusals.h"
#include "daemon/host/operator/powers.h"
#include "daemon/host/people/access.h"
#include "daemon/host/people/erasure.h"

enum { MOST_LIMIT = 1000000 };

static struct message_builder *notice_new(const struct admin_request *request, int64_t game,
                                          const struct sentence *sentence)
{
    struct message_builder *builder = message_new(request->host, game);
    say(&builder->text, sentence);
    if (request->reason)
        say_line(&builder->text, WORDS("The reason given: {reason}", TEXT("reason", request->reason)));
    return builder;
}

/* Returns how many places were told. */
static size_t tell_games(struct host *host, const struct message_builder *builder, const char *community,
                         bool is_only_live)
{
    struct audiences audiences = audiences_of_games(host->db, community, is_only_live);
    for (const struct audience *it = audiences.items; it < audiences.items + audiences.count; it++) {
        struct game_row game;
        if (it->game && game_find(host->db, it->game, &game))
            send_to_seat(host, builder, &game, it->seat, NULL);
        else
            send_to_venue(host, builder, &it->venue, NULL);
    }
    return audiences.count;
}

static void tell_subject(const struct admin_request *request, unsigned kind, const struct sentence *sentence)
{
    struct host *host = request->host;
    const char *id = request->subject;
    const struct message_builder *builder = notice_new(request, 0, sentence);
    struct venue venue = {.channel = id};
    if (kind == ID_PERSON)
        send_direct(host, builder, id, &venue);
    else if (!access_mark_of(host, id, ACCESS_REMOVED) && tell_games(host, builder, id, false) == 0 &&
             community_last_venue(host->db, id, &venue))
        send_to_venue(host, builder, &venue, NULL);
}

/* The first event is the game's own. Any others are its tournament's. */
static void tell_ruling(const struct admin_request *request, struct host_events events)
{
    const struct game_event *event = events.items[0].game;
    const struct game_row *game = &event->loaded->game;
    struct message_builder *builder =
        notice_new(request, game->number,
                   WORDS_FROM(event->type == GAME_ENDED
                                  ? TEMPLATE("This host's operator has ended game #{game}.")
                                  : TEMPLATE("This host's operator has called off challenge #{game}."),
                              NUMBER("game", game->number)));
    if (event->type == GAME_ENDED)
        announce_play(&(struct announcement){.host = request->host, .builder = builder}, event);
    else
        send_to_game(request->host, builder, game, NULL);
    announce_events(request->host, (struct host_events){events.items + 1, events.count - 1}, NULL);
}

static void rule(struct admin_request *request, struct ruling ruling)
{
    int64_t number;
    if (!admin_read_number(request, &number)) return;
    struct loaded_game *loaded = loaded_game_read(request->host, number);
    if (!loaded) {
        admin_refuse(request, "there is no game %" PRId64, number);
        return;
    }
    struct host_result result = host_overrule(request->host, loaded, ruling);
    if (result.refusal.game) {
        enum game_refusal_code code = result.refusal.game->code;
        admin_refuse(request, "game %" PRId64 " %s", number,
                     code == REFUSED_CLOSED           ? "is over already"
                     : code == REFUSED_RULING_OF_DRAW ? "is of a variant that has no draws"
                                                      : "has not begun, so it can only be aborted");
    } else if (result.events.count > 0) {
        tell_ruling(request, result.events);
        admin_done(request, "Game %" PRId64 " is %s, and its players are told.", number,
                   ruling.is_void  ? "void"
                   : ruling.winner ? "decided"
                                   : "drawn");
    }
}

static void abort_game(struct admin_request *request)
{
    rule(request, (struct ruling){.is_void = true});
}

static void adjudicate(struct admin_request *request)
{
    const char *result = request->words[1];
    int winner = same_text(result, "1-0") ? 1 : same_text(result, "0-1") ? 2 : 0;
    if (winner || same_word(result, "draw") || same_text(result, "1/2-1/2"))
        rule(request, (struct ruling){.winner = winner});
    else
        admin_refuse(request, "the result is 1-0, 0-1 or draw, and not '%s'", result);
}

static void suspend(struct admin_request *request)
{
    unsigned kind = admin_read_id(request, ID_PERSON | ID_COMMUNITY);
    if (!kind) return;
    if (!host_set_mark(request->host, request->subject, ACCESS_SUSPENDED, 0, request->reason)) {
        admin_refuse(request, "%s is suspended already", request->subject);
        return;
    }
    tell_subject(request, kind,
                 kind == ID_PERSON
                     ? WORDS("This host's operator has suspended you. You can finish your games, but "
                             "start nothing new.")
                     : WORDS("This host's operator has suspended this community. Games can be "
                             "finished, but nothing new can start here."));
    admin_done(request,
               "%s is suspended. Open games go on: `admin games %s` lists them, and `admin abort` ends one.",
               request->subject, request->subject);
}

static void unsuspend(struct admin_request *request)
{
    unsigned kind = admin_read_id(request, ID_PERSON | ID_COMMUNITY);
    if (!kind) return;
    if (!host_clear_mark(request->host, request->subject, ACCESS_SUSPENDED)) {
        admin_refuse(request, "%s is not suspended", request->subject);
        return;
    }
    tell_subject(request, kind, WORDS("This host's operator has lifted the suspension."));
    admin_done(request, "%s is no longer suspended.", request->subject);
}

static void set_limit(struct admin_request *request)
{
    if (!admin_read_id(request, ID_COMMUNITY)) return;
    const char *what = request->words[1], *value = request->words[2];
    const char *kind = same_word(what, "games")         ? ACCESS_GAME_LIMIT
                       : same_word(what, "tournaments") ? ACCESS_TOURNAMENT_LIMIT
                                                        : NULL;
    int64_t amount = 0;
    bool is_default = same_word(value, "default");
    if (!kind || !(is_default || read_integer(value, 0, MOST_LIMIT, &amount)))
        admin_refuse(request,
                     "a limit is on games or tournaments, and is a number up to %d, 0 for none, or default",
                     MOST_LIMIT);
    else if (is_default ? host_clear_mark(request->host, request->subject, kind)
                        : host_set_mark(request->host, request->subject, kind, amount, request->reason))
        admin_done(request, "The limit on open %s in %s is now %s.", what, request->subject,
                   is_default ? "the configuration's"
                   : amount   ? value
                              : "lifted");
    else
        admin_refuse(request, "%s has that limit already", request->subject);
}

static void leave(struct admin_request *request)
{
    if (!admin_read_id(request, ID_COMMUNITY)) return;
    struct host *host = request->host;
    const char *id = request->subject;
    if (access_mark_of(host, id, ACCESS_REMOVED) || access_mark_of(host, id, ACCESS_LEAVING)) {
        admin_refuse(request, "the bot has left %s already, or is leaving it", id);
        return;
    }
    tell_subject(
        request, ID_COMMUNITY,
        WORDS("This host's operator is taking me out of this community. Open games go on in a direct chat "
              "with me."));
    host_set_mark(host, id, ACCESS_LEAVING, 0, request->reason);
    admin_done(request, "The bot is saying goodbye to %s, and will then leave. It can be invited back.", id);
}

static void set_paused(struct admin_request *request, bool is_paused, const struct sentence *news)
{
    if (!host_pause_all_clocks(request->host, is_paused)) {
        admin_refuse(request, "the clocks are %s", is_paused ? "paused already" : "not paused");
        return;
    }
    size_t told = tell_games(request->host, notice_new(request, 0, news), "", !request->takes_all);
    admin_done(request, "All clocks %s. Places told: %zu.",
               is_paused ? "stand still until `admin resume`" : "run again", told);
}

static void pause_clocks(struct admin_request *request)
{
    set_paused(
        request, true,
        WORDS("This host's operator has paused all clocks. You can still move, and nobody loses time."));
}

static void resume_clocks(struct admin_request *request)
{
    set_paused(request, false, WORDS("The pause is over, and *the clocks are running again*."));
}

static void post_notice(struct admin_request *request)
{
    const struct message_builder *builder = notice_new(
        request, 0, WORDS("From this host's operator: {notice}", TEXT("notice", request->words[0])));
    admin_done(request, "Places told: %zu.", tell_games(request->host, builder, "", !request->takes_all));
}

static void erase(struct admin_request *request)
{
    if (!admin_read_id(request, ID_PERSON)) return;
    if (!request->is_confirmed) {
        admin_refuse(request,
                     "this removes the settings, armies, ratings and names of %s, and cannot be undone. Add "
                     "--yes to go "
                     "ahead",
                     request->subject);
        return;
    }
    announce_events(request->host, host_erase_person(request->host, request->subject).events, NULL);
    tell_subject(
        request, ID_PERSON,
        WORDS("This host's operator has erased your settings, armies, ratings and names. Game records that "
              "are already signed keep your id."));
    admin_done(
        request,
        "The settings, armies, ratings and names of %s are erased. Signed records keep their id, and so do "
        "this log and any suspension. Earlier backups still hold everything.",
        request->subject);
}

const struct admin_command admin_changes[] = {
    {"abort", "N", "make a game or a challenge void", 1, 1, abort_game},
    {"adjudicate", "N 1-0|0-1|draw", "end a game with that result; 1-0 is a win for player 1", 2, 2,
     adjudicate},
    {"suspend", "ID", "let a person or a community start nothing new", 1, 1, suspend},
    {"unsuspend", "ID", "lift that", 1, 1, unsuspend},
    {"limit", "ID games|tournaments N|default", "give a community a limit of its own", 3, 3, set_limit},
    {"leave", "ID", "leave a server or a room", 1, 1, leave},
    {"pause", "[--all]", "stop all clocks, also across restarts", 0, 0, pause_clocks},
    {"resume", "[--all]", "start them again", 0, 0, resume_clocks},
    {"notice", "\"TEXT\" [--all]", "post where live games are being played, or any games", 1, 1, post_notice},
    {"erase", "ID --yes", "erase a person, as `forget` does", 1, 1, erase},
    {0},
};
