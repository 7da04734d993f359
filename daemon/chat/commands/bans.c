/* `ban`, `unban`, `bans`, `void` and `modlog`. */
#include <ctype.h>
#include <string.h>

#include "daemon/chat/input/fixture_selection.h"
#include "daemon/chat/input/game_options.h"
#include "daemon/chat/input/questions.h"
#include "daemon/chat/input/respond.h"
#include "daemon/chat/output/moderation.h"
#include "daemon/chat/output/official_clocks.h"
#include "daemon/chat/output/results.h"
#include "daemon/chat/output/voiding_job.h"
#include "daemon/host/moderation/permissions.h"
#include "daemon/tournament/record/limits.h"

static bool expect_moderator(const struct request *request)
{
    return respond(request, moderator_check(request->host, request_actor(request)));
}

static const struct person *expect_person(struct request *request)
{
    if (!expect_moderator(request)) return NULL;
    const struct person *person = take_mention(request);
    if (!person) refuse_usage(request, WORDS("Mention the person whom you mean."));
    /* A second one would pass for the reason, and go unpunished. */
    struct request ahead = *request;
    take_if(&ahead, "and");
    if (!person || !take_mention(&ahead)) return person;
    refuse_usage(request, WORDS("Name one person at a time. Put `because` before a reason that begins with a "
                                "mention."));
    return NULL;
}

/* As in `spam 7d` or `spam for 2 days`. After `because`, every word is the reason's. */
static bool take_closing_length(struct request *request, int64_t *span)
{
    struct request ahead = *request;
    if (take_one_of(&ahead, CHOICES("because", "reason"))) return false;
    for (int words = 0; words < LONGEST_REASON && peek_word(&ahead); words++, take_word(&ahead)) {
        struct request end = ahead;
        int64_t found;
        take_if(&end, "for");
        if (!take_span(&end, &found) || found <= 0 || peek_word(&end)) continue;
        *span = found;
        request->rest =
            arena_format(host_arena(request->host), "%.*s", (int)(ahead.rest - request->rest), request->rest);
        return true;
    }
    return false;
}

/* A slip in the length must not pass for the start of the reason, and so make the sanction endless. */
static enum taken take_length(struct request *request, int64_t *span)
{
    if (take_one_of(request, CHOICES("forever", "permanently"))) return NOT_THERE;
    const char *before = request->rest;
    take_if(request, "for");
    if (take_span(request, span) && *span > 0) return TAKEN;
    request->rest = before;
    take_if(request, "for");
    const char *word = peek_word(request);
    request->rest = before;
    if (!word || !isdigit((unsigned char)word[strspn(word, "-+.")]))
        return take_closing_length(request, span) ? TAKEN : NOT_THERE;
    refuse_usage(request, WORDS("Give a length such as `12h`, `7d` or `2 weeks`. Put `because` before a "
                                "reason that begins with a number."));
    return TAKEN_AMISS;
}

static void ban(struct request *request)
{
    struct host *host = request->host;
    const struct person *person = expect_person(request);
    if (!person) return;
    struct ban_order order = {.person = *person};
    enum taken length = take_length(request, &order.length);
    if (length == TAKEN_AMISS) return;
    order.has_length = length == TAKEN;
    order.reason = take_reason(request);
    struct host_result result = host_ban(host, request_actor(request), order);
    if (host_refused(result)) {
        respond(request, result);
        return;
    }
    struct message_builder *builder = answer_new(request);
    add_ban(&builder->text, &request->sender, &order,
            ban_unsettled(host, request->origin.venue.community, person->id));
    answer_with(request, builder);
    /* With no origin, so that each game's end is told in its own channels alone. */
    announce_events(host, result.events, NULL);
}

static void unban(struct request *request)
{
    const struct person *person = expect_person(request);
    if (!person) return;
    const char *reason = take_reason(request);
    if (!respond(request, host_unban(request->host, request_actor(request), person, reason))) return;
    struct message_builder *builder = answer_new(request);
    say(&builder->text, WORDS("{moderator} lets {person} play here again.",
                              PERSON("moderator", &request->sender), MENTION("person", person)));
    add_reason(&builder->text, reason);
    answer_with(request, builder);
}

static void answer_moderator_alone(const struct request *request, const struct message_builder *builder)
{
    answer_in_secret(request, builder);
    if (!is_in_private(request))
        answer_privately(request, WORDS("That is for moderators' eyes, so I am sending it to you directly. "
                                        "Ask for any further page here."));
}

static void list_bans(struct request *request)
{
    int64_t page = 1;
    if (!expect_moderator(request) || !take_page(request, &page)) return;
    struct message_builder *builder = refusal_new(request);
    add_bans(request->host, &builder->text, request->origin.venue.community, page);
    answer_moderator_alone(request, builder);
}

static void show_log(struct request *request)
{
    int64_t page = 1;
    if (!expect_moderator(request)) return;
    const struct person *person = take_mention(request);
    if (!take_page(request, &page)) return;
    struct message_builder *builder = refusal_new(request);
    add_moderation_log(request->host, &builder->text, &request->origin.venue, person, page);
    answer_moderator_alone(request, builder);
}

static void void_games(struct request *request)
{
    struct host *host = request->host;
    bool confirms = take_if(request, "confirm");
    const char *words = request->rest;
    const struct person *person = expect_person(request);
    if (!person) return;
    struct void_order order = {.person = *person};
    if (take_length(request, &order.span) == TAKEN_AMISS) return;
    order.reason = take_reason(request);
    struct voiding voiding;
    if (!respond(request,
                 (confirms ? host_void_games : voiding_check)(host, request_actor(request), order, &voiding)))
        return;

    struct message_builder *builder = voiding.is_done ? answer_new(request) : refusal_new(request);
    add_voiding(host, &builder->text, &request->sender, &order, &voiding);
    if (!confirms && voiding.games + voiding.ladder_wins > 0)
        ask_to_confirm(request, builder, WORDS_IN("button", "Void them"),
                       arena_format(host_arena(host), "void confirm %s", words));
    answer_with(request, builder);
    if (voiding.left > 0) voiding_go_on(host, request_actor(request), order);
}

#define WHO_OPTION(is_required)                                                                              \
    {                                                                                                        \
        "person", TEMPLATE("Who"), OPTION_PERSON, .lead = "", .required = (is_required)                      \
    }
#define WHY_OPTION                                                                                           \
    {                                                                                                        \
        "reason", TEMPLATE("Why. It is public, and goes in the moderators' log"), OPTION_TEXT,               \
            .lead = "because "                                                                               \
    }

const struct command ban_commands[] = {
    {
        {"ban", "moderate ban", TEMPLATE("Keep someone out of this community's games"),
         OPTIONS(WHO_OPTION(true),
                 {"length", TEMPLATE("Such as 7d; without one, until it is lifted"), OPTION_TEXT, .lead = ""},
                 WHY_OPTION)},
        .usage = TEMPLATE("@PERSON [7d] [REASON]"),
        .detail =
            TEMPLATE("Their challenges are withdrawn, they lose their games here with no change of "
                     "rating, and they are removed from tournaments. A game or tournament that you play "
                     "in goes on, until another moderator bans them too."),
        .topic = TOPIC_MODERATORS,
        .for_moderators = true,
        .run = ban,
    },
    {
        {"unban", "moderate unban", TEMPLATE("Lift a ban, or the wait after aborts and no-shows"),
         OPTIONS(WHO_OPTION(true), WHY_OPTION)},
        .usage = TEMPLATE("@PERSON [REASON]"),
        .topic = TOPIC_MODERATORS,
        .for_moderators = true,
        .run = unban,
    },
    {
        {"bans", "moderate bans", TEMPLATE("Who is banned from this community's games"),
         OPTIONS(PAGE_OPTION)},
        .usage = TEMPLATE("[PAGE]"),
        .aliases = "ban list, banned",
        .topic = TOPIC_MODERATORS,
        .for_moderators = true,
        .run = list_bans,
    },
    {
        {"void", "moderate void",
         TEMPLATE("Take a cheat's games out of the ratings, and give back the points"),
         OPTIONS(WHO_OPTION(true),
                 {"length", TEMPLATE("How far back, such as 30d; without one, all their games"), OPTION_TEXT,
                  .lead = ""},
                 WHY_OPTION)},
        .usage = TEMPLATE("@PERSON [30d] [REASON]"),
        .detail =
            TEMPLATE("It asks first. Only this community's ratings change, and games that you played in "
                     "are left for another moderator. Rungs that they won on a ladder are taken back. "
                     "Results in tournaments stay."),
        .topic = TOPIC_MODERATORS,
        .for_moderators = true,
        .run = void_games,
    },
    {
        {"modlog", "moderate log", TEMPLATE("What this community's moderators and arbiters have done"),
         OPTIONS(WHO_OPTION(false), PAGE_OPTION)},
        .usage = TEMPLATE("[@PERSON] [PAGE]"),
        .detail = TEMPLATE("With a person, only the acts by them or about them. It goes back a year."),
        .aliases = "mod log, moderation log",
        .topic = TOPIC_MODERATORS,
        .for_moderators = true,
        .run = show_log,
    },
    {.spec.name = NULL},
};
