/* `if Nf6 then e5`. */
#include <inttypes.h>
#include <string.h>

#include "daemon/chat/commands.h"
#include "daemon/chat/input/moves_in_words.h"
#include "daemon/host/games/conditional_moves.h"
#include "daemon/text/narration/narration.h"

static void add_plans(struct message_builder *builder, const struct loaded_game *loaded,
                      const struct plans *plans)
{
    for (const struct plan *plan = plans->items; plan < plans->items + plans->count; plan++) {
        struct game_state state = loaded->state;
        message_break_line(builder);
        for (size_t i = 0; i < plan->count && game_check_step(&state, plan->steps[i], NULL); i++) {
            styled_add(&builder->text, "%s*%s*",
                       i == 0  ? "If "
                       : i % 2 ? " then "
                               : ", if ",
                       step_san(&state, plan->steps[i]).text);
            game_step_unchecked(&state, plan->steps[i], NULL, NULL);
        }
    }
}

static void show_plans(struct request *request, const struct plans *plans)
{
    int64_t number = request->loaded->game.number;
    struct message_builder *builder = refusal_new(request);
    if (plans->count == 0) {
        message_add_line(
            builder, "You have no conditional move in game #%" PRId64 ". Give one as in {if Nf6 then e5}.",
            number);
    } else {
        message_add_line(builder, "Your conditional moves in game #%" PRId64 ":", number);
        add_plans(builder, request->loaded, plans);
        message_add_line(builder,
                         "Any other move of your opponent's drops them, and so does {if #%" PRId64 " clear}.",
                         number);
    }
    answer_with(request, builder);
}

static bool refuse_step(struct request *request, const struct game_state *state,
                        const struct reading *reading, size_t index)
{
    struct message_builder *builder = refusal_new(request);
    message_add_line(builder, "Move %zu of that is %s. ", index + 1, index % 2 ? "yours" : "your opponent's");
    narrate_reading(&builder->text, state, reading, 0);
    answer_with(request, builder);
    return false;
}

static bool read_plan(struct request *request, struct plan *plan)
{
    struct game_state state = request->loaded->state;
    for (;;) {
        while (take_one_of(request, CHOICES("if", "then", "and", "play", "->", "=>", "→"))) {
        }
        if (steps_at_end(request->rest)) break;
        if (plan->count == MOST_PLANNED_STEPS)
            return refuse(request, "A conditional line holds at most %d moves.", MOST_PLANNED_STEPS);
        struct reading reading = step_hear(&state, &request->rest);
        if (reading.type != READ_STEP) return refuse_step(request, &state, &reading, plan->count);
        game_step_unchecked(&state, plan->steps[plan->count++] = reading.step, NULL, NULL);
    }
    return (plan->count > 0 && plan->count % 2 == 0) ||
           refuse_usage(request, "Give your answer to each of your opponent's moves.");
}

static bool expect_plannable(const struct request *request)
{
    const struct loaded_game *loaded = request->loaded;
    if (loaded->variant->dice > 0)
        return refuse(request, "A game with dice has no conditional moves, since the roll is not known.");
    if (!request->message->is_direct && !request->origin.token)
        return refuse(
            request,
            "Conditional moves are secret, so I take them only in a direct chat or as a slash command. "
            "Nothing has been noted.");
    return loaded->game.to_act != request->seat ||
           refuse(request, "It is your turn in game #%" PRId64 ". Move first.", loaded->game.number);
}

static void plan_ahead(struct request *request)
{
    struct game_row *game = &request->loaded->game;
    if (!expect_plannable(request)) return;
    struct plans *plans = plans_of(request->host, game, request->seat);
    struct plan plan = {.message = request->origin.message};
    if (take_one_of(request, CHOICES("clear", "off", "none", "cancel"))) {
        plans->count = 0;
    } else if (peek_word(request)) {
        if (!read_plan(request, &plan)) return;
        if (!plans_add(plans, &plan)) {
            refuse(request, "A game holds at most %d of your conditional lines. {if clear} drops them all.",
                   MOST_PLANS);
            return;
        }
    }
    plans_store(request->host, game, request->seat, plans);
    show_plans(request, plans);
}

const struct command plan_commands[] = {
    {
        {"if", "chess if", "Leave a secret answer to your opponent's next move, in a game without dice",
         OPTIONS(GAME_OPTION, {"moves", "Such as: Nf6 then e5", OPTION_TEXT, .lead = ""})},
        .usage = "[MOVE then MOVE … | clear]",
        .detail = "Send it in a direct chat or as a slash command, while it is your opponent's turn. A line "
                  "may go on, "
                  "as in: if Nf6 then e5, if Nd5 then c4. Alone, it lists your lines.",
        .topic = TOPIC_TURNS,
        .target = TARGET_PLAYING,
        .is_for_waiting = true,
        .run = plan_ahead,
    },
    {.spec.name = NULL},
};
