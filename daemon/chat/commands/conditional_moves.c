/* `if Nf6 then e5`. */

#include "daemon/host/games/conditional_moves.h"

#include <stdlib.h>

#include "daemon/chat/input/command.h"
#include "daemon/chat/input/moves_in_words.h"
#include "daemon/chat/input/own_language.h"
#include "daemon/chat/input/respond.h"
#include "daemon/chat/input/step_questions.h"
#include "daemon/text/narration/narration.h"
#include "daemon/text/narration/step_lists.h"

/* How often one message may try an answer to `any`. */
enum { MOST_READINGS = 250 };

static void add_plan(struct buffer *text, struct game_state state, const struct plan *plan)
{
    struct buffer pairs = {.arena = text->arena};
    const char *san[2];
    size_t i = 0;
    for (; i < plan->count && !step_equal(plan->steps[i], ANY_STEP) &&
           game_check_step(&state, plan->steps[i], NULL);
         i++) {
        san[i % 2] = san_words(text->arena, &state, plan->steps[i]);
        game_step_unchecked(&state, plan->steps[i], NULL, NULL);
        if (i % 2 == 1)
            list_add(&pairs,
                     WORDS("if *{move}* then *{answer}*", STYLED("move", san[0]), STYLED("answer", san[1])));
    }
    /* From here the position is unknown, so an answer is given by its squares. */
    for (; i + 1 < plan->count && step_equal(plan->steps[i], ANY_STEP); i += 2)
        list_add(&pairs, WORDS("if *any move* then *{answer}*, where that is legal",
                               TEXT("answer", step_text(plan->steps[i + 1]).text)));
    say_line(text, WORDS("{Conditions}", SERIES("conditions", &pairs)));
}

static void show_plans(struct request *request)
{
    const struct loaded_game *loaded = request->loaded;
    const struct plans *plans = plans_of(request->host, &loaded->game, request->seat);
    int64_t number = loaded->game.number;
    struct message_builder *builder = refusal_new(request);
    if (plans->count == 0) {
        say(&builder->text,
            WORDS("You have no conditional move in game #{game}. Give one as in <if Nf6 then e5>.",
                  NUMBER("game", number)));
    } else {
        say(&builder->text, WORDS("Your conditional moves in game #{game}:", NUMBER("game", number)));
        bool covers_any = false;
        for (size_t i = 0; i < plans->count; i++) {
            add_plan(&builder->text, loaded->state, &plans->items[i]);
            covers_any |= step_equal(plans->items[i].steps[0], ANY_STEP);
        }
        say_line(
            &builder->text,
            WORDS_FROM(
                covers_any
                    ? TEMPLATE("<if #{game} clear> drops them.")
                    : TEMPLATE(
                          "Any other move of your opponent's drops them, and so does <if #{game} clear>."),
                NUMBER("game", number)));
    }
    answer_with(request, builder);
}

/* `line` is all of the conditional line, which an answer completes. */
static bool refuse_step(struct request *request, const char *line, const struct game_state *state,
                        const struct reading *reading, size_t index)
{
    struct message_builder *builder = refusal_new(request);
    say(&builder->text, WORDS_FROM(index % 2 ? TEMPLATE("Move {number} of that is yours.")
                                             : TEMPLATE("Move {number} of that is your opponent's."),
                                   NUMBER("number", index + 1)));
    buffer_add_char(&builder->text, ' ');
    if (reading_asks(reading))
        ask_which_step(request, builder, line, state, reading);
    else
        narrate_reading(&builder->text, state, reading, 0);
    answer_with(request, builder);
    return false;
}

static void skip_joining_words(struct request *request)
{
    while (take_one_of(request, CHOICES("if", "then", "and", "he", "she", "they", "you", "i", "play", "plays",
                                        "->", "=>", "→"))) {
    }
}

/* Reads the answer to any move by trying it after each. It must be the same step wherever it can be played.
 * `state` goes on by one such pair. */
static bool read_answer_to_any(struct request *request, const char *line, struct game_state *state,
                               struct plan *plan, size_t *readings_left)
{
    size_t count;
    struct step *moves = game_all_steps(state, &count), answer = ANY_STEP;
    struct game_state first = *state, reached = *state;
    struct reading failure = {.type = READ_END};
    const char *end = NULL;
    const struct alphabets *alphabets = alphabets_for(request, request->loaded);
    bool is_ambiguous = false, is_offered = false, is_too_much = count > *readings_left;
    for (size_t i = 0; i < count && !is_too_much; i++, --*readings_left) {
        struct game_state after = *state;
        const char *text = request->rest;
        game_step_unchecked(&after, moves[i], NULL, NULL);
        if (game_needs(&after) != NEEDS_STEP) continue;
        struct reading reading = step_hear(&after, &text, alphabets);
        is_ambiguous |= reading.type == READ_AMBIGUOUS ||
                        (reading.type == READ_STEP && end && !step_equal(answer, reading.step));
        is_offered |= reading.type == READ_OFFER;
        if (reading.type != READ_STEP && (failure.type == READ_END || reading.type == READ_OFFER))
            failure = reading, first = after;
        if (reading.type != READ_STEP || end) continue;
        answer = reading.step;
        end = text;
        reached = after;
    }
    free(moves);
    if (is_too_much)
        return refuse(
            request,
            WORDS("That leaves too many positions to check. Use `any` less often, or name the move."));
    if (is_ambiguous || (is_offered && end))
        return refuse(request, WORDS("After `any`, that answer could be more than one move. Give both its "
                                     "squares, as in `g8f6`."));
    if (!end) return refuse_step(request, line, &first, &failure, plan->count);
    request->rest = end;
    game_step_unchecked(&reached, plan->steps[plan->count++] = answer, NULL, NULL);
    *state = reached;
    return true;
}

static bool read_plan(struct request *request, struct plan *plan)
{
    struct game_state state = request->loaded->state;
    const char *line = request->rest;
    size_t readings_left = MOST_READINGS;
    const struct alphabets *alphabets = alphabets_for(request, request->loaded);
    for (bool is_known = true;;) {
        skip_joining_words(request);
        if (steps_at_end(request->rest)) return true;
        if (plan->count == MOST_PLANNED_STEPS)
            return refuse(request,
                          PLURAL("A conditional line holds at most {count} move.",
                                 "A conditional line holds at most {count} moves.", MOST_PLANNED_STEPS));
        if (plan->count % 2 == 0 && take_one_of(request, CHOICES("any", "anything"))) {
            while (take_one_of(request, CHOICES("other", "else", "move"))) {
            }
            skip_joining_words(request);
            plan->steps[plan->count++] = ANY_STEP;
            is_known = false;
            if (steps_at_end(request->rest)) return true;
            if (!read_answer_to_any(request, line, &state, plan, &readings_left)) return false;
            continue;
        }
        if (!is_known)
            return refuse(request, WORDS("After `any` the position is unknown, so only `any` can follow."));
        struct reading reading = step_hear(&state, &request->rest, alphabets);
        if (reading.type != READ_STEP) return refuse_step(request, line, &state, &reading, plan->count);
        game_step_unchecked(&state, plan->steps[plan->count++] = reading.step, NULL, NULL);
    }
}

static bool expect_secrecy(const struct request *request)
{
    return is_in_private(request) ||
           refuse(request, WORDS("Conditional moves are secret, so I take them only in a direct chat or as a "
                                 "slash command. "
                                 "Nothing has been noted."));
}

/* Gives true, with nothing changed, if there are no more words. */
static bool change_plans(struct request *request, const struct actor *actor)
{
    struct plan plan = {0};
    if (take_one_of(request, CHOICES("clear", "off", "none", "cancel")))
        return respond(request, host_clear_plans(request->host, request->loaded, actor));
    return !peek_word(request) ||
           (read_plan(request, &plan) &&
            respond(request, host_add_plan(request->host, request->loaded, actor, plan)));
}

static void plan_ahead(struct request *request)
{
    const struct actor *actor = request_actor(request);
    if (respond(request, plans_check(request->host, request->loaded, actor)) && expect_secrecy(request) &&
        change_plans(request, actor))
        show_plans(request);
}

const struct command plan_commands[] = {
    {
        {"if", "chess if",
         TEMPLATE("Leave a secret answer to your opponent's next move, in a game without dice"),
         OPTIONS(GAME_OPTION, {"moves", TEMPLATE("Such as: Nf6 then e5"), OPTION_TEXT, .lead = ""})},
        .usage = TEMPLATE("[MOVE then MOVE … | clear]"),
        .detail = TEMPLATE(
            "Send it in a direct chat or as a slash command, while it is your opponent's turn. A line "
            "may go on, "
            "as in: if Nf6 then e5, if Nd5 then c4. The move any stands for every other. Alone, it lists "
            "your lines."),
        .topic = TOPIC_TURNS,
        .target = TARGET_PLAYING,
        .is_for_waiting = true,
        .run = plan_ahead,
    },
    {.spec.name = NULL},
};
