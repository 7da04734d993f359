/* Links to the page: `link`, `watch`, and `revoke` for each. */
#include "daemon/host/page.h"
#include "daemon/chat/input/game_reference.h"
#include "daemon/chat/input/game_selection.h"
#include "daemon/chat/input/tournament_selection.h"
#include "daemon/chat/output/page_links.h"
#include "daemon/chat/output/tournament_words.h"
#include "daemon/host/games/access.h"
#include "daemon/host/people/page_links.h"
#include "daemon/host/sharing/watch_links.h"
#include "daemon/host/tournaments/permissions.h"

static bool expect_page(const struct request *request)
{
    return request->host->page ||
           refuse(request, WORDS("This host has no web page. Everything can be played here in chat."));
}

/* The Board button is on a message that everyone sees. */
static bool is_someone_elses(const struct request *request, int64_t number)
{
    struct game_row game;
    enum seat seat;
    return game_find(request->host->db, number, &game) && !seat_of_person(&game, request->sender.id, &seat);
}

static bool choose_watched_game(struct request *request)
{
    static const struct command about_a_game = {
        .spec.name = "watch", .target = TARGET_RECORD, .takes_challenges = true, .falls_back = true};
    const struct command *own = request->command;
    request->command = &about_a_game;
    bool is_chosen = choose_game(request);
    request->command = own;
    return is_chosen && expect_end(request);
}

static void watch_game(struct request *request)
{
    if (!choose_watched_game(request)) return;
    struct host *host = request->host;
    const struct game_row *game = &request->loaded->game;
    if (!may_share_game(host, game, request_actor(request))) {
        refuse(request, WORDS("Game #{game} is not played in public alone, so only its players can share it.",
                              NUMBER("game", game->number)));
        return;
    }
    struct message_builder *builder = answer_new(request);
    builder->is_private = request->message->kind == INCOMING_ACTION;
    say(&builder->text,
        WORDS("Anyone with this link can watch game #{game}: {link}", NUMBER("game", game->number),
              STYLED("link", page_address(host, "#watch=%s", game_token(host, game)))));
    answer_with(request, builder);
}

static void send_link(struct request *request)
{
    struct host *host = request->host;
    take_game_marks(request);
    take_plain_number(request);
    if (!expect_page(request) || !expect_end(request)) return;
    if (request->named && is_someone_elses(request, request->named)) {
        watch_game(request);
        return;
    }
    struct link_code ticket = host_make_link(host, request_actor(request));
    struct message_builder *builder = refusal_new(request);
    builder->purpose = PURPOSE_LINK;
    say(&builder->text, WORDS("Play your games here: {link}",
                              STYLED("link", player_address(host, ticket.hex, request->named))));
    say_line(&builder->text,
             WORDS("Keep it to yourself, since whoever has it can move for you. It works for {duration}, or "
                   "until you say <link revoke>.",
                   DURATION("duration", host->page->link_lasts)));
    if (is_in_private(request)) {
        answer_with(request, builder);
        return;
    }
    send_direct(host, builder, request->sender.id, &request->origin.venue);
    answer_privately(request,
                     WORDS("I am sending it to you directly. If nothing comes, ask me in a direct chat."));
}

static void revoke_links(struct request *request)
{
    int64_t count = host_revoke_links(request->host, request->sender.id, NULL);
    answer_privately(request, count == 0
                                  ? WORDS("You have no link to revoke.")
                                  : PLURAL("I have revoked {count} link. <link> makes a new one.",
                                           "I have revoked {count} links. <link> makes a new one.", count));
}

static void watch_tournament(struct request *request)
{
    struct host *host = request->host;
    if (!expect_page(request)) return;
    const struct loaded_tournament *tournament = take_tournament(request, WANT_ANY, NULL);
    if (!tournament || !expect_end(request)) return;
    if (!may_share_tournament(tournament, request_actor(request))) {
        refuse(request, WORDS("*{name}* is not played in public, so only its players and its organiser can "
                              "share it.",
                              NAME_OF(tournament)));
        return;
    }
    struct message_builder *builder = answer_new(request);
    say(&builder->text,
        WORDS("Anyone with this link can follow *{name}*: {link}", NAME_OF(tournament),
              STYLED("link", page_address(host, "#watch=%s", tournament_token(host, &tournament->row)))));
    const char *calendar = calendar_token(host, &tournament->row);
    if (calendar)
        say_line(&builder->text, WORDS("To have its dates in your calendar, subscribe to {link}",
                                       STYLED("link", page_address(host, "feeds/%s.ics", calendar))));
    answer_with(request, builder);
}

/* With nothing to point to a game, a tournament that is under way is the likelier thing to watch. */
static bool means_tournament(const struct request *request)
{
    if (game_pointed_at(request) || request->message->mention_count) return false;
    if (peek_word(request)) return true;
    struct listed_tournaments list = tournaments_in_sight(request->host, request_actor(request));
    for (size_t i = 0; i < list.count; i++)
        if (!stage_is_over(list.items[i].stage))
            return list.items[i].has_person || own_open_games(request).count == 0;
    return false;
}

static void watch(struct request *request)
{
    take_game_marks(request);
    take_plain_number(request);
    if (expect_page(request)) (means_tournament(request) ? watch_tournament : watch_game)(request);
}

static void revoke_game_watch(struct request *request)
{
    if (!choose_watched_game(request)) return;
    const struct game_row *game = &request->loaded->game;
    if (host_revoke_game_watch(request->host, game, request_actor(request)))
        answer(request, WORDS("The link for watching game #{game} no longer works. <watch> makes a new one.",
                              NUMBER("game", game->number)));
    else
        refuse(request, WORDS("Only a game's players can revoke its link. In a tournament, the organiser "
                              "revokes them all with <watch revoke NAME>."));
}

static void revoke_tournament_watch(struct request *request)
{
    const struct loaded_tournament *tournament = take_tournament(request, WANT_ANY, NULL);
    if (tournament && expect_end(request) &&
        expect_allowed_by_host(request, tournament,
                               host_revoke_tournament_watch(tournament, request_actor(request))))
        answer(
            request,
            WORDS("The links to *{name}*, its games and its calendar no longer work. <watch> makes new ones.",
                  NAME_OF(tournament)));
}

static void revoke_watch(struct request *request)
{
    take_game_marks(request);
    take_plain_number(request);
    if (expect_page(request))
        (means_tournament(request) ? revoke_tournament_watch : revoke_game_watch)(request);
}

const struct command page_commands[] = {
    {
        .spec = {"link", "player link", TEMPLATE("Get a private link, to play your games in a browser"),
                 OPTIONS(GAME_OPTION)},
        .usage = TEMPLATE("[#GAME]"),
        .detail = TEMPLATE("There is no sign-up. You can take any turn there or here."),
        .topic = TOPIC_PERSONAL,
        .takes_number = true,
        .run = send_link,
    },
    {
        .spec = {"link revoke", "player unlink", TEMPLATE("Stop all of your private links from working"),
                 NULL},
        .aliases = "unlink",
        .topic = TOPIC_PERSONAL,
        .run = revoke_links,
    },
    {
        .spec = {"watch", "player watch", TEMPLATE("Get a link for watching a game or a tournament live"),
                 OPTIONS(GAME_OPTION,
                         {"name", TEMPLATE("Or which tournament"), OPTION_TEXT, .completes = true})},
        .usage = TEMPLATE("[#GAME | TOURNAMENT]"),
        .detail = TEMPLATE("Anyone who has the link can watch, and nobody can play with it."),
        .topic = TOPIC_RECORDS,
        .takes_number = true,
        .run = watch,
        .suggest = suggest_tournaments,
    },
    {
        .spec = {"watch revoke", "player unwatch", TEMPLATE("Stop a link for watching from working"),
                 OPTIONS(GAME_OPTION,
                         {"name", TEMPLATE("Or which tournament"), OPTION_TEXT, .completes = true})},
        .usage = TEMPLATE("[#GAME | TOURNAMENT]"),
        .topic = TOPIC_RECORDS,
        .takes_number = true,
        .run = revoke_watch,
        .suggest = suggest_tournaments,
    },
    {
        .spec = {"tournament watch", "tournament watch",
                 TEMPLATE("Get a link to the live standings and boards, and to a calendar"),
                 OPTIONS(TOURNAMENT_NAME_OPTION)},
        .usage = TEMPLATE("[NAME]"),
        .topic = TOPIC_TOURNAMENTS,
        .run = watch_tournament,
        .suggest = suggest_tournaments,
    },
    {.spec.name = NULL},
};
