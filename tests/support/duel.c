#include "tests/support/duel.h"

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "daemon/computer/search.h"
#include "rules/army/army.h"

enum { LOPSIDED_SCORE = 600, LOPSIDED_TURNS = 2, LATE_TURN = 120 };

double cpu_seconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

static void require(bool condition, const struct duel *duel, const char *fault)
{
    if (condition) return;
    char board[GAME_FEN_SIZE];
    game_write_board(&duel->state, board);
    fprintf(stderr, "%s: %s, seed %llu, turn %d, %s\n", fault, duel->state.variant->name,
            (unsigned long long)duel->seed, game_turn_number(&duel->state), board);
    abort();
}

void duel_start(struct duel *duel, const struct variant *variant, const struct game_setup *setup)
{
    static const struct army *armies[SHIPPED_ARMIES];
    size_t index = duel->seed % SHIPPED_ARMIES;
    if (!armies[index]) armies[index] = army_parse_shipped(army_shipped(index));
    struct game_setup usual = {.armies = {armies[index], armies[index]}};
    enum setup_fault fault = game_start(&duel->state, variant, setup ? setup : &usual, &duel->repetitions);
    require(!fault, duel, fault ? setup_fault_diagnostic(fault) : "");
    duel->turns_begun = duel->lopsided_turns = 0;
}

/* Two variants get different dice from one seed, so that their results may be pooled. */
static uint64_t random_of_turn(const struct duel *duel, uint64_t purpose)
{
    uint64_t game = scramble(duel->seed);
    for (const char *letter = duel->state.variant->name; *letter; letter++)
        game = scramble(game + (uint64_t)*letter);
    return scramble(scramble(game + duel->state.turns) + purpose);
}

static void roll(struct duel *duel)
{
    int first = 1 + (int)(random_of_turn(duel, 0) % 6);
    int second = duel->state.variant->dice == 2 ? 1 + (int)(random_of_turn(duel, 1) % 6) : 0;
    if (duel->on_roll) duel->on_roll(duel->context, &duel->state, first, second);
    require(game_roll(&duel->state, first, second, &duel->repetitions, NULL), duel, "a roll is refused");
}

static void choose_at_random(const struct duel *duel, struct chosen_turn *turn)
{
    struct game_state state = duel->state;
    do {
        size_t count;
        struct step *steps = game_all_steps(&state, &count);
        turn->steps[turn->count] = steps[random_of_turn(duel, 3 + turn->count) % count];
        game_step_unchecked(&state, turn->steps[turn->count++], NULL, NULL);
        free(steps);
    } while (game_mid_turn(&state));
}

static void choose_by_computer(struct duel *duel, struct duellist *player, struct chosen_turn *turn)
{
    bool sparing =
        duel->thrifty && (duel->lopsided_turns >= LOPSIDED_TURNS || duel->state.turns >= LATE_TURN);
    int level = sparing ? smaller(player->level, COMPUTER_USUAL_LEVEL) : player->level;
    double start = cpu_seconds();
    if (player->budget_divisor) {
        struct level hurried = *level_numbered(level);
        hurried.effort = larger(1, hurried.effort / player->budget_divisor);
        level_choose(&duel->state, &duel->repetitions, &hurried, random_of_turn(duel, 2), NULL, turn);
    } else {
        computer_choose(&duel->state, &duel->repetitions, level, random_of_turn(duel, 2), NULL, turn);
    }
    double taken = cpu_seconds() - start;
    duel->lopsided_turns = abs(turn->score) >= LOPSIDED_SCORE ? duel->lopsided_turns + 1 : 0;
    if (level != player->level) return;
    player->turns++;
    player->seconds += taken;
    player->slowest = fmax(player->slowest, taken);
}

static void play_turn(struct duel *duel)
{
    struct duellist *player = duel->players[game_player(&duel->state) - 1];
    struct chosen_turn turn = {0};
    if (player->choose)
        player->choose(player->context, duel, &turn);
    else if (player->level == RANDOM_PLAY)
        choose_at_random(duel, &turn);
    else
        choose_by_computer(duel, player, &turn);
    require(turn.count > 0 && turn.count <= COMPUTER_MOST_STEPS, duel, "no steps, or too many");
    duel->first_steps[duel->state.turns] = turn.steps[0];
    for (size_t i = 0; i < turn.count; i++) {
        require(game_step(&duel->state, turn.steps[i], &duel->repetitions, NULL, NULL), duel,
                "an illegal step");
        require(game_mid_turn(&duel->state) == (i + 1 < turn.count), duel,
                "the steps are not one whole turn");
    }
}

void duel_play(struct duel *duel, int most_turns)
{
    while (game_needs(&duel->state) != NEEDS_NOTHING && duel->state.turns < most_turns) {
        duel->turns_begun = game_turn_number(&duel->state);
        if (game_needs(&duel->state) == NEEDS_ROLL)
            roll(duel);
        else
            play_turn(duel);
    }
}
