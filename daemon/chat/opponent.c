#include "daemon/chat/opponent.h"

#include <inttypes.h>
#include <sodium.h>
#include <stdlib.h>
#include <string.h>

#include "common/strings.h"
#include "daemon/chat/commands.h"
#include "daemon/chat/output/announcements.h"
#include "daemon/chat/output/move_buttons.h"
#include "daemon/computer/computer.h"
#include "daemon/host/games/clocks.h"

/* Long enough for every level but the highest, and short enough that a press needs no placeholder. */
#define THINKING_TIMEOUT (PROMPT_ANSWER_MS * 2 / 3)

enum { HINT_LEVEL = 4 };

struct question {
    const char *moment; /* of the game, so that a late answer is known for one */
    int level;
    uint64_t seed;
    struct bytes state;
    const char *armies[2]; /* White's and Black's */
    struct origin origin;  /* of a hint */
};

static struct question question_of(const struct job *job)
{
    struct unpacker in = {.rest = job->detail};
    struct question question;
    question.moment = unpack_text(&in);
    question.level = unpack_u8(&in);
    question.seed = unpack_u64(&in);
    question.state = unpack_bytes(&in);
    question.armies[WHITE] = unpack_text(&in);
    question.armies[BLACK] = unpack_text(&in);
    question.origin = origin_unpack(&in);
    return unpacked_whole(&in) ? question : (struct question){0};
}

static void ask(struct host *host, const char *kind, const struct loaded_game *loaded, int level,
                const struct origin *origin)
{
    struct game_state state = loaded_game_after_draft(loaded, NULL);
    uint8_t saved[GAME_SAVE_MAX];
    uint64_t seed;
    randombytes_buf(&seed, sizeof seed);

    struct buffer detail = {.arena = host_arena(host)};
    pack_text(&detail, draft_guard(host, loaded));
    pack_u8(&detail, (uint8_t)level);
    pack_u64(&detail, seed);
    pack_bytes(&detail, (struct bytes){saved, game_save(&state, &loaded->repetitions, saved)});
    for (int player = 1; player <= 2; player++) {
        const struct army *army = loaded->armies[seat_of_player(&loaded->game, player)];
        pack_text(&detail, army ? army->text : NULL);
    }
    origin_pack(&detail, origin);
    /* A quick answer goes ahead of slow ones, but only of those that have not waited long. */
    int64_t rank = host->date + (level == COMPUTER_LEVELS ? 10 * SECOND : level * SECOND / 4);
    job_add(host->db, &(struct job){0, kind, loaded->game.number, buffer_bytes(&detail)}, rank);
}

void set_computer_thinking(struct host *host, const struct loaded_game *loaded)
{
    const struct game_row *game = &loaded->game;
    ask(host, THINK_JOB, loaded, computer_level(&game->seats[game->to_act].person), &(struct origin){0});
}

void await_thinking(struct host *host, const struct game_row *game)
{
    const char *network = network_of(host, game->seats[SEAT_A].venue.channel);
    timer_set(host->db, &(struct timer){THINKING_TIMER, game->number, network,
                                        host_clock(host, network) + THINKING_TIMEOUT});
}

void stop_awaiting_thinking(struct host *host, const struct game_row *game)
{
    timer_cancel(host->db, THINKING_TIMER, game->number);
}

void ring_for_thinking(struct host *host, const struct timer *timer)
{
    struct loaded_game *loaded = loaded_game_read(host, timer->subject);
    if (loaded) tell_untold(host, loaded);
}

void think(const struct job *job, struct buffer *result, const atomic_bool *abandoned)
{
    struct question question = question_of(job);
    struct arena arena = {0};
    const struct army *armies[2] = {0};
    for (enum colour colour = WHITE; colour <= BLACK && question.armies[colour]; colour++)
        armies[colour] =
            army_move_to(&arena, army_parse(question.armies[colour], strlen(question.armies[colour]), NULL));

    struct game_state state;
    struct repetitions *repetitions = arena_allocate(&arena, 1, sizeof *repetitions);
    struct chosen_turn turn = {0};
    bool is_sound = question.level >= 1 && question.level <= COMPUTER_LEVELS &&
                    !game_load(&state, repetitions, question.state.data, question.state.length,
                               armies[BLACK] ? armies : NULL);
    if (is_sound && game_needs(&state) == NEEDS_STEP)
        computer_choose(&state, repetitions, question.level, question.seed, abandoned, &turn);
    buffer_add(result, turn.steps, turn.count * sizeof *turn.steps);
    arena_free(&arena);
}

/* The game that a job was about, if it still stands as it did. */
static struct loaded_game *unchanged_game(struct host *host, const struct job *job,
                                          const struct question *question)
{
    struct loaded_game *loaded = loaded_game_read(host, job->subject);
    bool is_same = loaded && loaded->game.stage == GAME_PLAYING &&
                   same_text(question->moment, draft_guard(host, loaded));
    return is_same ? loaded : NULL;
}

/* The computer is held to the rules like anyone else. */
static bool read_turn(struct bytes result, struct game_state state, struct turn_steps *steps)
{
    steps->count = result.length / sizeof *steps->items;
    if (steps->count == 0 || steps->count > COMPUTER_MOST_STEPS) return false;
    memcpy(steps->items, result.data, steps->count * sizeof *steps->items);
    for (size_t i = 0; i < steps->count; i++)
        if ((i > 0 && !game_mid_turn(&state)) || !game_step(&state, steps->items[i], NULL, NULL, NULL))
            return false;
    return !game_mid_turn(&state);
}

void finish_thinking(struct host *host, const struct job *job, struct bytes result)
{
    struct question question = question_of(job);
    struct loaded_game *loaded = unchanged_game(host, job, &question);
    struct turn_steps steps;
    if (!loaded) return;
    if (read_turn(result, loaded->state, &steps)) {
        tell_computer_turn(host, loaded, &steps);
        return;
    }
    struct message_builder *builder = message_new(host, job->subject);
    message_add_line(builder, "The computer has no move to make.");
    tell_ending(host, loaded,
                (struct outcome){game_opponent(&loaded->state), CLOSED_RESIGNATION, ENDING_NONE}, builder,
                NULL);
}

static void add_hint(struct host *host, struct message_builder *builder, const struct loaded_game *loaded,
                     struct bytes result)
{
    struct game_state state = loaded_game_after_draft(loaded, NULL);
    struct turn_steps steps;
    if (!read_turn(result, state, &steps)) {
        message_add_line(builder, "I have no hint here.");
        return;
    }
    message_add_line(builder, "I would play ");
    narrate_steps(&builder->text, &state, steps.items, steps.count);
    styled_add(&builder->text, ".");
    struct buffer command = {.arena = host_arena(host)};
    buffer_format(&command, "move #%" PRId64 " ^%s", loaded->game.number, draft_guard(host, loaded));
    for (size_t i = 0; i < steps.count; i++)
        buffer_format(&command, " %s", step_text(steps.items[i]).text);
    if (command.length <= LONGEST_ACTION_COMMAND)
        message_add_button(builder, ACTION_MAIN, "Play it", "%s", command.data);
}

void finish_hint(struct host *host, const struct job *job, struct bytes result)
{
    struct question question = question_of(job);
    const struct loaded_game *loaded = unchanged_game(host, job, &question);
    struct message_builder *builder = message_new(host, job->subject);
    builder->is_private = true;
    if (loaded)
        add_hint(host, builder, loaded, result);
    else
        message_add_line(builder, "The game went on while I thought about a hint.");
    if (question.origin.message) send_answer(host, builder, &question.origin);
}

static void hint(struct request *request)
{
    const struct loaded_game *loaded = request->loaded;
    struct game_state state = loaded_game_after_draft(loaded, NULL);
    if (!game_has_computer(&loaded->game))
        refuse(request, "Hints are for games against the computer. {moves} lists what you can play.");
    else if (loaded->draft.count > 0 && !game_mid_turn(&state))
        refuse(request, "Your turn is ready to {confirm}. To choose again, {undo} it first.");
    else if (job_exists(request->host->db, HINT_JOB, loaded->game.number))
        refuse(request, "A hint is on its way.");
    else
        ask(request->host, HINT_JOB, loaded, HINT_LEVEL, &request->origin);
}

const struct command computer_commands[] = {
    {
        {"hint", "chess hint", "Suggest a turn, in a game against the computer", OPTIONS(GAME_OPTION)},
        .topic = TOPIC_TURNS,
        .target = TARGET_MY_TURN,
        .run = hint,
    },
    {.spec.name = NULL},
};
