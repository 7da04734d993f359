/* The search of Extreme Chess prunes and remembers. This compares it with trying every turn, square by
 * square. */
#include <stdlib.h>
#include <string.h>

#include "rules/board/moves.h"
#include "rules/notation/notation.h"
#include "tests/support/rules_play.h"
#include "tests/support/unit.h"

struct trial {
    int lower, higher;
    long timeout;
    /* By first step: ten times the pieces, plus the squares. */
    int best[SQUARE_COUNT][SQUARE_COUNT], best_with_king[SQUARE_COUNT][SQUARE_COUNT];
    int king_goal;
};

struct so_far {
    struct position position;
    uint64_t moved;
    int pieces, squares;
    struct step first;
    bool king_stepped;
};

static void try_all_steps(struct trial *trial, const struct so_far *turn);

static void try_step(struct trial *trial, const struct so_far *turn, struct step move, int pieces,
                     int squares)
{
    struct so_far next = *turn;
    enum colour colour = turn->position.to_move;
    next.pieces += pieces;
    next.squares += squares;
    if (next.pieces > trial->lower || next.squares > trial->higher ||
        (trial->lower == trial->higher && squares > 1) || --trial->timeout < 0)
        return;
    position_move(&next.position, move);
    if (position_checkers(&next.position, colour)) return;
    next.moved |= next.position.colours[colour] & ~turn->position.colours[colour];
    if (!turn->pieces) next.first = move;
    int *best = &trial->best[next.first.from][next.first.to];
    if (*best < 10 * next.pieces + next.squares) *best = 10 * next.pieces + next.squares;
    next.king_stepped |= pieces == 1 && squares_have(turn->position.kinds[KING], move.from);
    best = &trial->best_with_king[next.first.from][next.first.to];
    if (next.king_stepped && *best < 10 * next.pieces + next.squares) *best = 10 * next.pieces + next.squares;
    if (trial->king_goal < *best) trial->king_goal = *best;
    if (next.pieces < trial->lower) try_all_steps(trial, &next);
}

static uint64_t landings(const struct position *position)
{
    return ~position->colours[position->to_move] & ~position->kinds[KING];
}

static void try_paths(struct trial *trial, const struct so_far *turn, int from, int at, uint64_t visited)
{
    const struct position *position = &turn->position;
    int length = squares_count(visited);
    uint64_t next =
        piece_attacks(position_kind_at(position, from), at, ALL_SQUARES) & landings(position) & ~visited;
    while (next && turn->squares + length <= trial->higher && trial->timeout > 0) {
        int to = squares_pop(&next);
        try_step(trial, turn, step_move(from, to, '\0'), 1, length);
        if (!squares_have(position_occupied(position), to))
            try_paths(trial, turn, from, to, visited | square_bit(to));
    }
}

static void try_standard_moves(struct trial *trial, const struct so_far *turn, int from)
{
    struct moves moves;
    struct step steps[MOVES_MAX];
    struct step_sink sink = {steps, MOVES_MAX, 0};
    moves_find(&moves, &turn->position, turn->position.to_move, square_bit(from));
    moves_list(&moves, &sink);
    for (size_t i = 0; i < sink.count; i++) {
        if (position_is_castling(&turn->position, steps[i]))
            try_step(trial, turn, steps[i], 2, steps[i].to > from ? 4 : 5);
        else if (!squares_have(turn->position.kinds[KNIGHT], from))
            try_step(trial, turn, steps[i], 1, 1 + squares_count(squares_between(from, steps[i].to)));
        else
            for (int count = 1; count <= 3 && (trial->lower == 3 || trial->higher == 3); count++)
                try_step(trial, turn, steps[i], 1, count);
    }
}

static void try_all_steps(struct trial *trial, const struct so_far *turn)
{
    const struct position *position = &turn->position;
    for (uint64_t rest = position->colours[position->to_move] & ~turn->moved; rest && trial->timeout > 0;) {
        int from = squares_pop(&rest);
        if (squares_have(position->kinds[BISHOP] | position->kinds[QUEEN], from))
            try_paths(trial, turn, from, from, square_bit(from));
        else
            try_standard_moves(trial, turn, from);
    }
}

static void compare_steps(const struct trial *trial, const struct game_state *state, const char *fen)
{
    bool listed[SQUARE_COUNT][SQUARE_COUNT] = {0};
    size_t count;
    struct step *steps = game_all_steps(state, &count);
    for (size_t i = 0; i < count; i++)
        listed[steps[i].from][steps[i].to] = true;
    free(steps);

    struct orders orders = game_orders(state);
    int goal = count ? 10 * orders.pieces + orders.squares : 0;
    int king_goal = state->edition >= EDITION_EXTREME_KING ? trial->king_goal : 0;
    for (int from = 0; from < SQUARE_COUNT; from++)
        for (int to = 0; to < SQUARE_COUNT; to++)
            if (trial->best[from][to] > goal ||
                listed[from][to] != ((goal && trial->best[from][to] == goal) ||
                                     (king_goal && trial->best_with_king[from][to] == king_goal)))
                fail_msg("%s, roll %d %d: %s reaches %d, the goal is %d", fen, trial->lower, trial->higher,
                         step_text(step_move(from, to, '\0')).text, trial->best[from][to], goal);
}

/* In an opening few pieces can go far, so the king's turns often fall short of the others. */
static struct game_state random_opening(unsigned *seed)
{
    struct game_state state = state_from("extreme", NULL, NULL);
    for (int events = random_below(seed, 6); events > 0 && !state.ending; events--)
        play_random_event(&state, seed, NULL, NULL);
    return state;
}

static void the_search_finds_what_trying_everything_finds(void **unused)
{
    (void)unused;
    static struct trial trial;
    unsigned seed = 1;
    int cut_short = 0, king_turns = 0;
    for (int compared = 0; compared < 6000;) {
        struct game_state state =
            compared < 2000   ? random_state(variant_find("extreme"), 3 + random_below(&seed, 22), &seed)
            : compared < 4000 ? random_opening(&seed)
                              : random_state(variant_find("extreme"), 25 + random_below(&seed, 25), &seed);
        /* A turn of real play first, now and then, so that en passant comes up. */
        while (!state.ending && (game_needs(&state) == NEEDS_STEP || !random_below(&seed, 2)))
            play_random_event(&state, &seed, NULL, NULL);
        int a = 1 + random_below(&seed, 6), b = 1 + random_below(&seed, 6);
        trial = (struct trial){.lower = a < b ? a : b, .higher = a < b ? b : a, .timeout = 10000};
        if (state.ending) continue;
        try_all_steps(&trial, &(struct so_far){.position = state.position});
        if (trial.timeout <= 0) continue;

        char fen[GAME_FEN_SIZE];
        game_write_fen(&state, fen);
        state.edition = compared % 4 ? EDITION_EXTREME_KING : EDITION_FIRST;
        assert_true(game_roll(&state, a, b, NULL, NULL));
        compare_steps(&trial, &state, fen);
        cut_short += game_orders(&state).cut_short;
        king_turns += game_orders(&state).with_king.pieces > 1;
        compared++;
    }
    assert_true(cut_short > 200 && king_turns > 50);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(the_search_finds_what_trying_everything_finds)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
