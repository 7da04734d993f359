#include "daemon/chat/input/exercise_answers.h"

#include "daemon/chat/input/exercise_moves.h"
#include "daemon/chat/input/questions.h"
#include "daemon/chat/input/respond.h"
#include "daemon/text/chess_words.h"

struct exercise_viewer exercise_viewer_of(const struct request *request)
{
    return (struct exercise_viewer){&request->sender, request->origin.venue.channel};
}

void send_exercise_view(const struct request *request, struct message_builder *builder,
                        const struct exercise *exercise)
{
    if (!is_in_private(request)) {
        builder->slot = exercise_slot(request->host->db, &exercise->row);
        builder->most_urgency = URGENCY_ANSWER;
    }
    put_exercise_in_front(request, exercise->row.place);
    answer_with(request, builder);
}

void show_exercise(const struct request *request, struct message_builder *builder,
                   const struct exercise *exercise)
{
    add_exercise(request->host, builder, exercise, exercise_viewer_of(request), "");
    send_exercise_view(request, builder, exercise);
}

void show_exercise_anew(const struct request *request, const struct exercise *exercise)
{
    slot_clear(request->host->db, exercise->row.channel, exercise_slot(request->host->db, &exercise->row));
    show_exercise(request, refusal_new(request), exercise);
}

void remark_on_exercise(const struct request *request, struct message_builder *builder,
                        const struct exercise *exercise)
{
    if (is_in_private(request) && request->message->kind != INCOMING_ACTION)
        answer_with(request, builder);
    else
        show_exercise(request, builder, exercise);
}

static const char *const refusals[] = {
    [EXERCISE_NONE_OPEN] = TEMPLATE("You have no lesson or puzzle open. <learn> and <puzzle> begin one."),
    [EXERCISE_STALE] = TEMPLATE("That was for an earlier position, or for someone else. Here is yours."),
    [EXERCISE_ILLEGAL_STEPS] = TEMPLATE("Those steps cannot be played here."),
    [EXERCISE_NO_SUCH_LESSON] = TEMPLATE("That game has no such lesson. <learn GAME> begins at the first."),
    [EXERCISE_NO_PUZZLE] =
        TEMPLATE("I could not find a puzzle of that game. My operator's log has the cause."),
    [EXERCISE_NO_DAILY] =
        TEMPLATE("There is no daily puzzle here. A moderator can start one with <puzzle daily on>, "
                 "and <puzzle> gives you one of your own."),
    [EXERCISE_DAILY_PAST] = TEMPLATE("That daily puzzle is over. <puzzle daily> gives you the new one."),
    [EXERCISE_DAILY_IN_OPEN] =
        TEMPLATE("Others can read this, so I will not say whether it is right. <puzzle daily> "
                 "lets you answer in private."),
    [EXERCISE_LAST_TRY] = TEMPLATE("A hint costs a try, and this is your last."),
};

bool exercise_succeeds(const struct request *request, const struct exercise_result *result)
{
    if (!result->refusal) return true;
    if (result->refusal == EXERCISE_NO_ACCESS) return respond(request, result->access);
    struct message_builder *builder = refusal_new(request);
    if (result->refusal == EXERCISE_DAILY_DONE)
        add_daily_standing(builder, result->exercise);
    else
        say(&builder->text, WORDS_FROM(refusals[result->refusal]));
    if (result->refusal == EXERCISE_STALE)
        show_exercise(request, builder, result->exercise);
    else
        answer_with(request, builder);
    return false;
}

static void offer_first_game(const struct request *request, struct message_builder *builder,
                             const struct variant *variant)
{
    say_line(
        &builder->text,
        WORDS("That was the last lesson of {title}. <rules {game}> has the rest, and <puzzle {game}> gives "
              "you practice.",
              STYLED("title", variant_title(variant)), TEXT("game", variant->name)));
    say_line(&builder->text, WORDS("Will you play a game now, against the computer at level 1?"));
    ask_to_confirm(
        request, builder, WORDS_IN("button", "Play level 1"),
        arena_format(host_arena(request->host), "play %s computer 1 white noclock now", variant->name));
    message_add_button(builder, ACTION_PLAIN, WORDS_IN("button", "A puzzle"), "puzzle %s", variant->name);
}

void show_exercise_end(const struct request *request, struct message_builder *builder,
                       const struct exercise *exercise, const struct turn_steps *turn)
{
    switch (exercise->row.kind) {
    case EXERCISE_LESSON: offer_first_game(request, builder, exercise->variant); break;
    case EXERCISE_PUZZLE: add_next_puzzle(builder, exercise->variant); break;
    case EXERCISE_DAILY: add_daily_standing(builder, exercise); break;
    }
    show_last_turn(request->host, builder, exercise, turn, exercise_viewer_of(request));
    send_exercise_view(request, builder, exercise);
}
