/* A channel's daily puzzle. Once it is open, it is played as any other is. */
#include "common/strings.h"
#include "daemon/chat/input/exercise_answers.h"
#include "daemon/chat/input/exercise_moves.h"
#include "daemon/chat/input/game_options.h"
#include "daemon/chat/input/respond.h"
#include "daemon/chat/input/start_time.h"
#include "daemon/host/people/preferences.h"
#include "daemon/text/chess_words.h"
#include "storage/tables/conversations.h"

#define USUAL_DAILY_TIME (9 * HOUR)

static void daily(struct request *request)
{
    struct exercise_result result =
        host_begin_daily_puzzle(request->host, request_actor(request), is_in_private(request));
    if (!exercise_succeeds(request, &result)) return;
    if (is_in_private(request)) {
        show_exercise_anew(request, result.exercise);
        return;
    }
    struct message_builder *builder = message_new(request->host, 0);
    add_exercise(request->host, builder, result.exercise, exercise_viewer_of(request), "");
    put_exercise_in_front(request, DIRECT_PLACE);
    send_direct(request->host, builder, request->sender.id, &request->origin.venue);
    answer_privately(request, WORDS("I have sent you the puzzle in a direct chat. Answer it there."));
}

static void daily_table(struct request *request)
{
    struct daily_puzzle found;
    if (!daily_puzzle_for(request->host, request_actor(request), &found)) {
        exercise_succeeds(request, &(struct exercise_result){.refusal = EXERCISE_NO_DAILY});
        return;
    }
    struct message_builder *builder = answer_new(request);
    builder->is_private = request->message->kind == INCOMING_ACTION;
    add_daily_table(request->host, builder, &found, &request->sender);
    answer_with(request, builder);
}

static void start_daily(struct request *request)
{
    struct host *host = request->host;
    const struct variant *variant = take_variant(request);
    struct recurrence when = {.time = USUAL_DAILY_TIME,
                              .zone = zone_for(host, request->sender.id, request->origin.venue.channel)};
    if (peek_word(request)) {
        if (!is_at_start_time(*request)) {
            expect_end(request);
            return;
        }
        request->rest = arena_format(host_arena(host), "daily %s", skip_spaces(request->rest));
        if (!take_recurrence(request, &when)) return;
    }
    if (!variant) variant = take_variant(request);
    if (!expect_end(request)) return;
    struct daily_news news =
        host_start_daily_puzzle(host, request_actor(request), variant, when.time, when.zone);
    if (!respond(request, news.access)) return;
    answer(request,
           WORDS_FROM(variant
                          ? TEMPLATE("This channel now has a daily puzzle of {game}. The next comes {date}. "
                                     "<puzzle daily off> stops them.")
                          : TEMPLATE("This channel now has a daily puzzle, from each game in turn. The next "
                                     "comes {date}. <puzzle daily off> stops them."),
                      STYLED("game", variant ? variant_title(variant) : NULL),
                      DATE("date", daily_puzzle_next(&news.daily))));
    announce_daily_puzzle(host, &news, &request->origin);
}

static void stop_daily(struct request *request)
{
    if (respond(request, host_stop_daily_puzzle(request->host, request_actor(request))))
        answer(request, WORDS("No more daily puzzles will come here. Points and streaks are kept."));
}

const struct command daily_puzzle_commands[] = {
    {
        {"puzzle daily", "puzzle daily", TEMPLATE("Try this channel's daily puzzle, in private"), NULL},
        .detail = TEMPLATE("You have three tries. Solving each day's keeps your streak going."),
        .aliases = "daily puzzle",
        .topic = TOPIC_LEARNING,
        .run = daily,
    },
    {
        {"puzzle table", "puzzle table", TEMPLATE("Show the points and streaks of the daily puzzle"), NULL},
        .aliases = "puzzle top, puzzle streaks",
        .topic = TOPIC_LEARNING,
        .run = daily_table,
    },
    {
        {"puzzle daily on", "puzzle daily-on",
         TEMPLATE("Give this channel a daily puzzle, if you moderate it"),
         OPTIONS(VARIANT_OPTION,
                 {"time", TEMPLATE("Such as 18:30, or 6pm Europe/Berlin"), OPTION_TEXT, .lead = ""})},
        .usage = TEMPLATE("[GAME] [TIME]"),
        .detail = TEMPLATE(
            "The first comes at once, and then one at 09:00 each day unless you name a time. With no "
            "game, the channel's games take turns."),
        .aliases = "daily puzzle on",
        .topic = TOPIC_LEARNING,
        .run = start_daily,
        .suggest = suggest_variants,
    },
    {
        {"puzzle daily off", "puzzle daily-off",
         TEMPLATE("Stop this channel's daily puzzle, if you moderate it"), NULL},
        .aliases = "daily puzzle off",
        .topic = TOPIC_LEARNING,
        .run = stop_daily,
    },
    {.spec.name = NULL},
};
