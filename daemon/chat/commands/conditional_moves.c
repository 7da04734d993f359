/* `if Nf6 then e5`. */

#include "daemon/host/games/conditional_moves.h"
#include "daemon/chat/input/command.h"
#include "daemon/chat/input/moves_in_words.h"
#include "daemon/chat/input/respond.h"
#include "daemon/text/narration/narration.h"

static void add_plan(struct buffer *text, struct game_state state, const struct plan *plan)
{
    struct buffer pairs = {.arena = text->arena};
    struct short_text san[2];
    for (size_t i = 0; i < plan->count && game_check_step(&state, plan->steps[i], NULL); i++) {
        san[i % 2] = step_san(&state, plan->steps[i]);
        game_step_unchecked(&state, plan->steps[i], NULL, NULL);
        if (i % 2 == 1)
            list_add(&pairs, WORDS("if *{move}* then *{answer}*", TEXT("move", san[0].text),
                                   TEXT("answer", san[1].text)));
    }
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
        for (size_t i = 0; i < plans->count; i++)
            add_plan(&builder->text, loaded->state, &plans->items[i]);
        say_line(&builder->text,
                 WORDS("Any other move of your opponent's drops them, and so does <if #{game} clear>.",
                       NUMBER("game", number)));
    }
    answer_with(request, builder);
}

static bool refuse_step(struct request *request, const struct game_state *state,
                        const struct reading *reading, size_t index)
{
    struct message_builder *builder = refusal_new(request);
    say(&builder->text, WORDS_FROM(index % 2 ? TEMPLATE("Move {number} of that is yours.")
                                             : TEMPLATE("Move {number} of that is your opponent's."),
                                   NUMBER("number", index + 1)));
    buffer_add_char(&builder->text, ' ');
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
        if (steps_at_end(request->rest)) return true;
        if (plan->count == MOST_PLANNED_STEPS)
            return refuse(request,
                          PLURAL("A conditional line holds at most {count} move.",
                                 "A conditional line holds at most {count} moves.", MOST_PLANNED_STEPS));
        struct reading reading = step_hear(&state, &request->rest);
        if (reading.type != READ_STEP) return refuse_step(request, &state, &reading, plan->count);
        game_step_unchecked(&state, plan->steps[plan->count++] = reading.step, NULL, NULL);
    }
}

static bool expect_secrecy(const struct request *request)
{
    return request->message->is_direct || request->origin.token ||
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
            "as in: if Nf6 then e5, if Nd5 then c4. Alone, it lists your lines."),
        .topic = TOPIC_TURNS,
        .target = TARGET_PLAYING,
        .is_for_waiting = true,
        .run = plan_ahead,
    },
    {.spec.name = NULL},
};
