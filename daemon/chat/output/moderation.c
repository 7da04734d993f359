#include "daemon/chat/output/moderation.h"

#include <string.h>

#include "adapters/command_spec.h"
#include "common/strings.h"
#include "daemon/chat/output/official_clocks.h"
#include "daemon/chat/output/ratings.h"
#include "daemon/host/people/ratings.h"
#include "storage/tables/moderation.h"
#include "storage/tables/tournaments.h"

enum { LINES_ON_A_PAGE = 10, MOST_REFUNDS_SHOWN = 20 };

void add_ban(struct buffer *text, const struct person *moderator, const struct ban_order *order,
             struct unsettled left)
{
    say(text, WORDS_FROM(order->has_length
                             ? TEMPLATE("{moderator} bans {person} from this community's games for {length}.")
                             : TEMPLATE("{moderator} bans {person} from this community's games."),
                         PERSON("moderator", moderator), MENTION("person", &order->person),
                         DURATION("length", order->length)));
    add_reason(text, order->reason);
    if (left.games > 0)
        say_line(text, PLURAL("{count} game of theirs goes on, since a ban may not win a game for its "
                              "moderator, or against another community.",
                              "{count} games of theirs go on, since a ban may not win a game for its "
                              "moderator, or against another community.",
                              left.games));
    if (left.tournaments > 0)
        say_line(text, PLURAL("They stay in {count} tournament, until a moderator who does not play in it "
                              "bans them too.",
                              "They stay in {count} tournaments, until a moderator who does not play in them "
                              "bans them too.",
                              left.tournaments));
}

static void add_refunds(struct host *host, struct buffer *text, const struct voiding *voiding)
{
    struct buffer changes = {.arena = host_arena(host)};
    for (size_t i = 0; i < voiding->refund_count && i < MOST_REFUNDS_SHOWN; i++) {
        const struct refund *refund = &voiding->refunds[i];
        list_add(&changes,
                 WORDS("{player} {change}", PERSON("player", &refund->person),
                       TEXT("change",
                            rating_change(host, &(struct rated_result){.points_after = refund->points}))));
    }
    if (voiding->refund_count > MOST_REFUNDS_SHOWN)
        list_add(&changes, PLURAL("{count} other player", "{count} other players",
                                  voiding->refund_count - MOST_REFUNDS_SHOWN));
    say_line(text, WORDS("Ratings: {changes}.", SERIES("changes", &changes)));
}

static void ask_about_voiding(struct buffer *text, const struct person *person, const struct voiding *voiding)
{
    if (voiding->games + voiding->ladder_wins == 0)
        say(text, WORDS("{person} has no rated game here that you can void.", PERSON("person", person)));
    if (voiding->games > 0)
        say(text,
            PLURAL("Take {count} game by {person} out of this community's ratings? *It cannot be undone.*",
                   "Take {count} games by {person} out of this community's ratings? *It cannot be undone.*",
                   voiding->games, PERSON("person", person)));
    if (voiding->ladder_wins > 0)
        say_line(text, PLURAL("Take back {count} ladder win by {person}? *It cannot be undone.*",
                              "Take back {count} ladder wins by {person}? *It cannot be undone.*",
                              voiding->ladder_wins, PERSON("person", person)));
}

static void add_voided(struct host *host, struct buffer *text, const struct person *moderator,
                       const struct void_order *order, const struct voiding *voiding)
{
    const struct person *person = &order->person;
    if (voiding->voided > 0)
        say(text, PLURAL("{moderator} voids {count} rated game by {person}.",
                         "{moderator} voids {count} rated games by {person}.", voiding->voided,
                         PERSON("moderator", moderator), PERSON("person", person)));
    if (voiding->ladder_wins > 0)
        say_line(text, PLURAL("{moderator} takes back {count} ladder win by {person}.",
                              "{moderator} takes back {count} ladder wins by {person}.", voiding->ladder_wins,
                              PERSON("moderator", moderator), PERSON("person", person)));
    add_reason(text, order->reason);
    if (voiding->refund_count > 0) add_refunds(host, text, voiding);
    if (voiding->left > 0)
        say_line(text, PLURAL("{count} older game follows in a moment.",
                              "{count} older games follow in a moment.", voiding->left));
}

void add_voiding(struct host *host, struct buffer *text, const struct person *moderator,
                 const struct void_order *order, const struct voiding *voiding)
{
    if (voiding->is_done)
        add_voided(host, text, moderator, order, voiding);
    else
        ask_about_voiding(text, &order->person, voiding);
    if (voiding->ladder_wins_kept > 0)
        say_line(text,
                 PLURAL("{count} ladder win is left for another moderator, since {moderator} would climb.",
                        "{count} ladder wins are left for another moderator, since {moderator} would climb.",
                        voiding->ladder_wins_kept, PERSON("moderator", moderator)));
    if (voiding->own_games > 0)
        say_line(text, PLURAL("{count} game against {moderator} is left for another moderator.",
                              "{count} games against {moderator} are left for another moderator.",
                              voiding->own_games, PERSON("moderator", moderator)));
}

static void add_brief_reason(struct buffer *text, const char *reason)
{
    if (reason) say(text, WORDS("Reason: {reason}", TEXT("reason", reason)));
}

void add_bans(struct host *host, struct buffer *text, const char *community, int64_t page)
{
    struct bans bans =
        bans_in(host->db, community, host->date, (page - 1) * LINES_ON_A_PAGE, LINES_ON_A_PAGE + 1);
    say(text, bans.count > 0 ? WORDS("*Banned from this community's games*")
              : page == 1    ? WORDS("Nobody is banned here.")
                             : WORDS("There is no page {page}.", NUMBER("page", page)));
    for (const struct ban *it = bans.items; it < bans.items + bans.count && it < bans.items + LINES_ON_A_PAGE;
         it++) {
        say_line(text, WORDS_FROM(it->ends == BAN_FOR_GOOD
                                      ? TEMPLATE("{person}, since {date}, with no end.")
                                      : TEMPLATE("{person}, since {date}, for another {time}."),
                                  PERSON("person", &it->person), DATE("date", it->date),
                                  SHORT_DURATION("time", it->ends - host->date)));
        add_brief_reason(text, it->reason);
    }
    if (bans.count > LINES_ON_A_PAGE)
        say_line(text, WORDS("For more: <bans {page}>", NUMBER("page", page + 1)));
}

/* By its name in the reader's language, as the slash commands have it. */
static void list_command(struct buffer *list, const char *command)
{
    struct buffer name = {.arena = list->arena};
    for (char *rest = arena_string(list->arena, command), *word; (word = strsep(&rest, " "));)
        say(&name, &(struct sentence){SLASH_NAME_CONTEXT, word, NULL, (const struct slot_value[]){{0}}});
    list_add(list, WORDS_IN("an act in the moderators' log", "`{command}`", STYLED("command", name.data)));
}

/* What the act was about. Another channel's tournament is not named, since that channel may be private. */
static void list_particulars(struct host *host, struct buffer *list, const struct moderation_act *act,
                             const struct venue *reader)
{
    bool is_elsewhere = act->channel && !same_text(act->channel, reader->channel);
    struct tournament_row tournament;
    list_command(list, act->command);
    if (act->tournament && !is_elsewhere && tournament_find(host->db, act->tournament, &tournament))
        list_add_text(list, tournament.name);
    if (act->game) list_add(list, WORDS("game #{game}", NUMBER("game", act->game)));
    if (act->person.name) list_add(list, WORDS("{person}", PERSON("person", &act->person)));
    if (act->detail) list_add_code(list, act->detail);
    if (act->span) list_add(list, WORDS("{time}", DURATION("time", act->span)));
    if (!is_elsewhere) return;
    list_add(list, WORDS("in another channel"));
    styled_add_link(list, " ↗", reader->community, act->channel, NULL, NULL);
}

static void add_act(struct host *host, struct buffer *text, const struct moderation_act *act,
                    const struct venue *reader)
{
    struct buffer particulars = {.arena = host_arena(host)};
    struct buffer moderator = {.arena = host_arena(host)};
    if (act->moderator.name)
        styled_add_person(&moderator, &act->moderator, false);
    else
        add_code(&moderator, act->moderator.id);
    list_particulars(host, &particulars, act, reader);
    say_line(text, WORDS("{date} · {moderator}: {act}.", DATE("date", act->date),
                         STYLED("moderator", buffer_text(&moderator)), SERIES("act", &particulars)));
    add_brief_reason(text, act->reason);
}

void add_moderation_log(struct host *host, struct buffer *text, const struct venue *reader,
                        const struct person *person, int64_t page)
{
    struct moderation_acts acts = moderation_acts_in(host->db, reader->community, person ? person->id : NULL,
                                                     (page - 1) * LINES_ON_A_PAGE, LINES_ON_A_PAGE + 1);
    say(text, acts.count > 0 ? WORDS("*The moderators' log*, newest first")
              : page > 1     ? WORDS("There is no page {page}.", NUMBER("page", page))
              : person       ? WORDS("The moderators' log has nothing on {person}.", PERSON("person", person))
                             : WORDS("The moderators' log is empty."));
    for (size_t i = 0; i < acts.count && i < LINES_ON_A_PAGE; i++)
        add_act(host, text, &acts.items[i], reader);
    if (acts.count <= LINES_ON_A_PAGE) return;
    say_line(text, person ? WORDS("For earlier acts, send the command again with `{page}` after it.",
                                  NUMBER("page", page + 1))
                          : WORDS("For earlier acts: <modlog {page}>", NUMBER("page", page + 1)));
}
