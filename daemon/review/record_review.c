#include "daemon/review/record_review.h"

#include <stdlib.h>

#include "rules/fen.h"

static bool stands(const struct play *play)
{
    return !play->undone && (play->kind == PLAY_ROLL || play->kind == PLAY_TURN);
}

/* A roll begins a turn, and so do steps that follow no roll of the same turn. */
static void count_turn(const struct replayed *replayed, void *turns)
{
    enum play_kind kind = replayed->play->kind;
    *(size_t *)turns += kind == PLAY_ROLL || (kind == PLAY_TURN && !replayed->before->dice[0]);
}

bool record_review_begin(struct record_review *walk, const struct record *record, struct problem *problem)
{
    if (!record->result_line) return problem_set(problem, "the game is not over");
    walk->turns = walk->done = walk->next_play = 0;
    replayer_begin(&walk->replayer, record);
    bool replays = replayer_run(&walk->replayer, count_turn, &walk->turns, problem);
    replayer_end(&walk->replayer);
    replayer_begin(&walk->replayer, record);
    walk->turns_before =
        2 * (fen_move_number(record->header.fen) - 1) + (game_player(&walk->replayer.state) == 2);
    walk->effort = review_effort(walk->turns);
    return replays;
}

void record_review_end(struct record_review *walk)
{
    replayer_end(&walk->replayer);
}

static void apply_next(struct record_review *walk)
{
    struct problem cannot_happen;
    replayer_apply(&walk->replayer, &walk->replayer.record->plays[walk->next_play++], NULL, &cannot_happen);
}

void record_review_next(struct record_review *walk, const atomic_bool *abandoned, struct turn_review *review)
{
    const struct record *record = walk->replayer.record;
    const struct game_state *state = &walk->replayer.state;
    while (!stands(&record->plays[walk->next_play]))
        apply_next(walk);
    struct game_state before = *state;
    struct repetitions *repetitions = allocate(1, sizeof *repetitions);
    if (review) *repetitions = walk->replayer.repetitions;
    struct played_turn turn = {.before = &before, .repetitions = repetitions};

    const struct play *play = &record->plays[walk->next_play];
    if (play->kind == PLAY_ROLL) {
        turn.dice[0] = play->roll.faces[0];
        turn.dice[1] = play->roll.faces[1];
        apply_next(walk);
        play++;
    }
    if (walk->next_play < record->play_count && play->kind == PLAY_TURN && state->turns == before.turns) {
        turn.steps = play->steps;
        turn.step_count = play->step_count;
        apply_next(walk);
    }
    if (review) {
        review_turn(&turn, walk->effort, abandoned, review);
        review->move = (walk->turns_before + before.turns) / 2 + 1;
    }
    walk->done++;
    free(repetitions);
}
