#include "daemon/tournament/formats/knockout.h"

#include <stdlib.h>

#include "common/sentence.h"
#include "daemon/tournament/match.h"
#include "daemon/tournament/rounds.h"

/* Each time the draw doubles in size, every seed s is joined by the seed size + 1 - s. */
int knockout_seed_on_line(int players, int line)
{
    int rounds = rounds_to_one_winner(players);
    int seed = 1;
    for (int depth = 1; depth <= rounds; depth++)
        if ((line >> (rounds - depth) & 1) != 0) seed = (1 << depth) + 1 - seed;
    return seed <= players ? seed : NOBODY;
}

static int matches_in_round(const struct tournament_state *state, int round)
{
    return 1 << (state->rounds - round);
}

static struct round_counts count_rounds(int entrants)
{
    int rounds = rounds_to_one_winner(entrants);
    return (struct round_counts){rounds, rounds, rounds};
}

static struct sequel settle_match(const struct tournament_state *state, const struct fixture *game)
{
    struct match match = match_on_board(state, game->round, game->board);
    if (match.last->number != game->number) return (struct sequel){0};
    if (match.state == MATCH_NEEDS_LOT) return (struct sequel){.kind = SEQUEL_LOT};
    if (match.state != MATCH_NEEDS_GAME) return (struct sequel){0};
    return (struct sequel){
        .kind = SEQUEL_REPLAY,
        .replay = {.round = game->round, .board = game->board, .white = game->black, .black = game->white},
        .is_last_replay = match.games + 1 == match.best_of + PLAY_OFF_GAMES};
}

static bool all_matches_are_settled(const struct tournament_state *state)
{
    if (!round_is_finished(state)) return false;
    int boards = state->rounds_paired == state->rounds ? THIRD_PLACE_BOARD
                                                       : matches_in_round(state, state->rounds_paired);
    for (int board = 1; board <= boards; board++)
        if (match_on_board(state, state->rounds_paired, board).state != MATCH_SETTLED) return false;
    return true;
}

/* Whoever is left gets byes up to the final, so a knockout never ends early. */
static bool always(const struct tournament_state *state)
{
    (void)state;
    return true;
}

/* The entrant who has earned that line of a round's draw, or NOBODY. */
static int qualifier(const struct tournament_state *state, struct seeding seeding, int round, int line)
{
    return round == 1 ? seeding.entrant_at[knockout_seed_on_line(state->entrant_count, line)]
                      : match_on_board(state, round - 1, line + 1).winner;
}

static int if_present(const struct tournament_state *state, int entrant)
{
    return entrant_is_present(state, entrant) ? entrant : NOBODY;
}

static int whites_over_blacks(const struct tournament_state *state, int entrant)
{
    int over = 0;
    for (int i = 0; i < state->fixture_count; i++) {
        const struct fixture *fixture = &state->fixtures[i];
        if (fixture->black != NOBODY) over += (fixture->white == entrant) - (fixture->black == entrant);
    }
    return over;
}

static bool upper_has_white(const struct tournament_state *state, int board, int upper, int lower)
{
    if (upper == NOBODY || lower == NOBODY) return lower == NOBODY;
    int lead = whites_over_blacks(state, upper) - whites_over_blacks(state, lower);
    if (lead != 0) return lead < 0;
    return ((state->rounds_paired + board) % 2 == 1) == (state->initial_colour == SEAT_WHITE);
}

static void add_pairing(const struct tournament_state *state, struct fixtures *round, int board, int upper,
                        int lower)
{
    bool in_order = upper_has_white(state, board, upper, lower);
    round->items[round->count++] =
        (struct fixture){.round = state->rounds_paired + 1,
                         .board = board,
                         .white = in_order ? upper : lower,
                         .black = in_order ? lower : upper,
                         .result = upper == NOBODY || lower == NOBODY ? FIXTURE_BYE : FIXTURE_PENDING};
}

static int beaten_semi_finalist(const struct tournament_state *state, int board)
{
    struct match match = match_on_board(state, state->rounds - 1, board);
    return if_present(state, match_loser(&match));
}

static bool next_round(const struct tournament_state *state, struct fixtures *round)
{
    struct seeding seeding = seeding_of(state);
    int number = state->rounds_paired + 1, boards = matches_in_round(state, number);
    *round = (struct fixtures){arena_allocate(state->arena, (size_t)boards + 1, sizeof *round->items), 0};
    for (int board = 1; board <= boards; board++) {
        int upper = if_present(state, qualifier(state, seeding, number, 2 * board - 2));
        int lower = if_present(state, qualifier(state, seeding, number, 2 * board - 1));
        if (upper != NOBODY || lower != NOBODY) add_pairing(state, round, board, upper, lower);
    }
    if (number == state->rounds && has_third_place_match(state)) {
        int upper = beaten_semi_finalist(state, 1), lower = beaten_semi_finalist(state, 2);
        if (upper != NOBODY && lower != NOBODY) add_pairing(state, round, THIRD_PLACE_BOARD, upper, lower);
    }
    return true;
}

static int by_rounds_survived(const void *left, const void *right)
{
    const struct standing *a = left;
    const struct standing *b = right;
    return a->score != b->score ? b->score - a->score : a->player - b->player;
}

static struct standings standings_of(const struct tournament_state *state)
{
    struct seeding seeding = seeding_of(state);
    struct standing *rows = arena_allocate(state->arena, (size_t)state->entrant_count, sizeof *rows);
    for (int i = 0; i < state->entrant_count; i++)
        rows[i].player = i + 1;
    for (int round = 1; round <= state->rounds_paired; round++) {
        for (int board = 1; board <= matches_in_round(state, round); board++) {
            int winner = match_on_board(state, round, board).winner;
            if (winner != NOBODY) rows[seeding.rank_of[winner] - 1].score += HALVES_PER_WIN;
        }
    }
    /* Half a round puts the winner of third place between the finalists and the loser. */
    int third = match_on_board(state, state->rounds, THIRD_PLACE_BOARD).winner;
    if (third != NOBODY) rows[seeding.rank_of[third] - 1].score++;
    qsort(rows, (size_t)state->entrant_count, sizeof *rows, by_rounds_survived);
    for (int i = 0; i < state->entrant_count; i++) {
        rows[i].place = i > 0 && rows[i].score == rows[i - 1].score ? rows[i - 1].place : i + 1;
        rows[i].player = seeding.entrant_at[rows[i].player];
    }
    const struct attendance *attendance = attendance_of(state);
    for (struct standing *row = rows; row < rows + state->entrant_count; row++) {
        row->score -= row->player == third;
        row->has_dropped_out =
            entrant_never_played(state, attendance, row->player) && entrant_is_eliminated(state, row->player);
    }
    return (struct standings){unplaced_last(state, rows),
                              .winners = rows[0].score == state->rounds * HALVES_PER_WIN};
}

static struct crosstable crosstable_of(const struct tournament_state *state, struct seeding seeding)
{
    return crosstable_of_rounds(state, seeding, SYSTEM_KNOCKOUT);
}

static bool is_out(const struct tournament_state *state, int entrant)
{
    if (state->rounds_paired == 0) return false;
    for (int i = state->fixture_count - 1; i >= 0 && state->fixtures[i].round == state->rounds_paired; i--) {
        if (!fixture_has(&state->fixtures[i], entrant)) continue;
        struct match match = match_on_board(state, state->rounds_paired, state->fixtures[i].board);
        return match.state == MATCH_SETTLED && match.winner != entrant;
    }
    return true;
}

/* Whoever came from the upper line is side 0, whatever their colour. */
static struct bracket_match bracket_match_of(const struct tournament_state *state, struct seeding seeding,
                                             int round, int board)
{
    struct match match = match_on_board(state, round, board);
    if (!match.first) return (struct bracket_match){0};
    bool white_is_upper = match.first->white == qualifier(state, seeding, round, 2 * board - 2);
    struct bracket_match shown = {.winner = match.winner, .decision = match.decision};
    for (int side = 0; side < 2; side++) {
        shown.entrants[side] = (side == 0) == white_is_upper ? match.first->white : match.first->black;
        shown.halves[side] = match_halves_of(&match, shown.entrants[side]);
    }
    return shown;
}

static struct bracket_match *bracket_of(const struct tournament_state *state)
{
    struct seeding seeding = seeding_of(state);
    struct bracket_match *matches = arena_allocate(state->arena, (size_t)1 << state->rounds, sizeof *matches);
    for (int round = 1, count = 0; round <= state->rounds; round++)
        for (int board = 1; board <= matches_in_round(state, round); board++)
            matches[count++] = bracket_match_of(state, seeding, round, board);
    return matches;
}

static const struct fixture *needless_replay(const struct tournament_state *state,
                                             const struct fixture *corrected)
{
    struct match match = match_on_board(state, corrected->round, corrected->board);
    return match.decider && match.last->result == FIXTURE_PENDING ? match.last : NULL;
}

static enum correction_rule judge(const struct tournament_state *state, const struct fixture *corrected)
{
    if (corrected->round < state->rounds_paired) return CORRECTION_TOO_LATE;
    /* A longer match goes on from its corrected score, unless the tournament is over. */
    bool is_allowed = match_length(state) == 1 ? fixture_winner(corrected) != NOBODY
                                               : !last_round_is_finished(state) ||
                                                     match_corrected(state, corrected).winner != NOBODY;
    return is_allowed ? CORRECTION_ALLOWED : CORRECTION_NEEDS_WINNER;
}

static const struct elimination elimination = {is_out, bracket_of, needless_replay, judge};

#define ANY_KNOCKOUT                                                                                         \
    .follows_every_result = true, .bye = BYE_ADVANCES, .elimination = &elimination, .rounds = count_rounds,  \
    .on_result = settle_match, .is_over = last_round_is_finished, .is_due = all_matches_are_settled,         \
    .has_more_pairings = rounds_are_left, .has_players = always, .next_pairings = next_round,                \
    .standings = standings_of, .crosstable = crosstable_of

const struct tournament_format knockout_format = {
    .code = 3,
    .name = "knockout",
    .aliases = "knock out, single elimination",
    .title = TEMPLATE("knockout"),
    .most_entrants = MOST_ENTRANTS,
    ANY_KNOCKOUT,
};

const struct tournament_format match_format = {
    .code = 8,
    .name = "match",
    .title = TEMPLATE("match"),
    .most_entrants = FEWEST_ENTRANTS,
    ANY_KNOCKOUT,
};
