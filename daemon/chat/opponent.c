#include "daemon/chat/opponent.h"

#include <inttypes.h>
#include <sodium.h>
#include <stdlib.h>
#include <string.h>

#include "common/strings.h"
#include "daemon/chat/commands.h"
#include "daemon/chat/output/move_buttons.h"
#include "daemon/chat/output/announcements.h"
#include "daemon/computer/computer.h"
#include "daemon/host/games/clocks.h"

/* Long enough for every level but the highest, and short enough that a press needs no placeholder. */
#define THINKING_PATIENCE (PROMPT_ANSWER_MS * 2 / 3)

enum { HINT_LEVEL = 4 };

struct question {
    const char *moment; /* of the game, so that a late answer is known for one */
    int level;
    uint64_t seed;
    struct bytes state;
    const char *armies[2]; /* White's and Black's */
    struct cause cause;    /* of a hint */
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
    question.cause = cause_unpack(&in);
    return unpacked_whole(&in) ? question : (struct question){0};
}

static void ask(struct host *host, const char *kind, const struct sitting *sitting, int level,
                const struct cause *cause)
{
    struct game_state state = sitting_after_draft(sitting, NULL);
    uint8_t saved[GAME_SAVE_MAX];
    uint64_t seed;
    randombytes_buf(&seed, sizeof seed);

    struct buffer detail = {.arena = host_arena(host)};
    pack_text(&detail, draft_guard(host, sitting));
    pack_u8(&detail, (uint8_t)level);
    pack_u64(&detail, seed);
    pack_bytes(&detail, (struct bytes){saved, game_save(&state, &sitting->repetitions, saved)});
    for (int player = 1; player <= 2; player++) {
        const struct army *army = sitting->armies[seat_of_player(&sitting->game, player)];
        pack_text(&detail, army ? army->text : NULL);
    }
    cause_pack(&detail, cause);
    /* A quick answer goes ahead of slow ones, but only of those that have not waited long. */
    int64_t rank = host->date + (level == COMPUTER_LEVELS ? 10 * SECOND : level * SECOND / 4);
    job_add(host->db, &(struct job){0, kind, sitting->game.number, buffer_bytes(&detail)}, rank);
}

void set_computer_thinking(struct host *host, const struct sitting *sitting)
{
    const struct game *game = &sitting->game;
    ask(host, THINK_JOB, sitting, computer_level(&game->seats[game->to_act].person), &(struct cause){0});
}

void await_thinking(struct host *host, const struct game *game)
{
    const char *network = network_of(host, game->seats[SEAT_A].venue.channel);
    timer_set(host->db, &(struct timer){THINKING_TIMER, game->number, network,
                                        host_clock(host, network) + THINKING_PATIENCE});
}

void stop_awaiting_thinking(struct host *host, const struct game *game)
{
    timer_cancel(host->db, THINKING_TIMER, game->number);
}

void ring_for_thinking(struct host *host, const struct timer *timer)
{
    struct sitting *sitting = sitting_load(host, timer->subject);
    if (sitting) tell_untold(host, sitting);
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
static struct sitting *unchanged_sitting(struct host *host, const struct job *job,
                                         const struct question *question)
{
    struct sitting *sitting = sitting_load(host, job->subject);
    bool is_same = sitting && sitting->game.stage == GAME_PLAYING &&
                   same_text(question->moment, draft_guard(host, sitting));
    return is_same ? sitting : NULL;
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
    struct sitting *sitting = unchanged_sitting(host, job, &question);
    struct turn_steps steps;
    if (!sitting) return;
    if (read_turn(result, sitting->state, &steps)) {
        tell_computer_turn(host, sitting, &steps);
        return;
    }
    struct post *post = post_new(host, job->subject);
    post_line(post, "The computer has no move to make.");
    tell_ending(host, sitting,
                (struct outcome){game_opponent(&sitting->state), CLOSED_RESIGNATION, ENDING_NONE}, post,
                NULL);
}

static void add_hint(struct host *host, struct post *post, const struct sitting *sitting, struct bytes result)
{
    struct game_state state = sitting_after_draft(sitting, NULL);
    struct turn_steps steps;
    if (!read_turn(result, state, &steps)) {
        post_line(post, "I have no hint here.");
        return;
    }
    post_line(post, "I would play ");
    narrate_steps(&post->text, &state, steps.items, steps.count);
    styled_add(&post->text, ".");
    struct buffer command = {.arena = host_arena(host)};
    buffer_format(&command, "move #%" PRId64 " ^%s", sitting->game.number, draft_guard(host, sitting));
    for (size_t i = 0; i < steps.count; i++)
        buffer_format(&command, " %s", step_text(steps.items[i]).text);
    if (command.length <= LONGEST_ACTION_COMMAND)
        post_button(post, ACTION_MAIN, "Play it", "%s", command.data);
}

void finish_hint(struct host *host, const struct job *job, struct bytes result)
{
    struct question question = question_of(job);
    const struct sitting *sitting = unchanged_sitting(host, job, &question);
    struct post *post = post_new(host, job->subject);
    post->is_private = true;
    if (sitting)
        add_hint(host, post, sitting, result);
    else
        post_line(post, "The game went on while I thought about a hint.");
    if (question.cause.message) post_answer(host, post, &question.cause);
}

static void hint(struct request *request)
{
    const struct sitting *sitting = request->sitting;
    struct game_state state = sitting_after_draft(sitting, NULL);
    if (!game_has_computer(&sitting->game))
        refuse(request, "Hints are for games against the computer. {moves} lists what you can play.");
    else if (sitting->draft.count > 0 && !game_mid_turn(&state))
        refuse(request, "Your turn is ready to {confirm}. To choose again, {undo} it first.");
    else if (job_exists(request->host->db, HINT_JOB, sitting->game.number))
        refuse(request, "A hint is on its way.");
    else
        ask(request->host, HINT_JOB, sitting, HINT_LEVEL, &request->cause);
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
