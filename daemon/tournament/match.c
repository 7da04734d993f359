#include "daemon/tournament/match.h"

#include <stdlib.h>

#include "daemon/tournament/knockout.h"

/* The first game with a winner decides, so a correction to it overrides the replays. */
static void add_game(struct match *match, const struct fixture *game)
{
    bool was_settled = match->games > 0 && match->state == MATCH_SETTLED;
    if (match->games++ == 0) match->first = game;
    match->last = game;
    if (was_settled) return;
    match->winner = fixture_winner(game);
    if (match->winner == NOBODY && game->lot != 0)
        match->winner = game->lot % 2 == 1 ? game->white : game->black;
    if (match->winner != NOBODY || game->result == FIXTURE_BOTH_FORFEITED)
        match->state = MATCH_SETTLED;
    else if (game->result == FIXTURE_PENDING)
        match->state = MATCH_IN_PLAY;
    else
        match->state = match->games < KNOCKOUT_GAMES_PER_MATCH ? MATCH_NEEDS_REPLAY : MATCH_NEEDS_LOT;
}

struct match match_on_board(const struct event *event, int round, int board)
{
    struct match match = {.state = MATCH_SETTLED};
    for (int i = 0; i < event->fixture_count; i++)
        if (event->fixtures[i].round == round && event->fixtures[i].board == board)
            add_game(&match, &event->fixtures[i]);
    return match;
}

int matches_in_round(const struct event *event, int round)
{
    return 1 << (event->rounds - round);
}

bool is_knocked_out(const struct event *event, int entrant)
{
    if (event->format != FORMAT_KNOCKOUT || event->rounds_paired == 0) return false;
    for (int i = event->fixture_count - 1; i >= 0 && event->fixtures[i].round == event->rounds_paired; i--) {
        if (!fixture_has(&event->fixtures[i], entrant)) continue;
        struct match match = match_on_board(event, event->rounds_paired, event->fixtures[i].board);
        return match.state == MATCH_SETTLED && match.winner != entrant;
    }
    return true;
}

struct fixture match_replay(const struct match *match)
{
    const struct fixture *last = match->last;
    return (struct fixture){
        .round = last->round, .board = last->board, .white = last->black, .black = last->white};
}

bool match_takes_correction(const struct event *event, const struct fixture *fixture,
                            enum fixture_result result)
{
    struct fixture corrected = *fixture;
    corrected.result = result;
    return fixture->round == event->rounds_paired && fixture_winner(&corrected) != NOBODY;
}

/* Who comes to the next round on this line of the draw. Someone who has withdrawn leaves it empty. */
static int arrival(const struct event *event, struct seeding seeding, int line)
{
    int entrant = event->rounds_paired == 0
                      ? seeding.entrant_at[knockout_seed_on_line(event->entrant_count, line)]
                      : match_on_board(event, event->rounds_paired, line + 1).winner;
    return entrant != NOBODY && event_entrant(event, entrant)->presence == PRESENT ? entrant : NOBODY;
}

static int whites_over_blacks(const struct event *event, int entrant)
{
    int over = 0;
    for (int i = 0; i < event->fixture_count; i++) {
        const struct fixture *fixture = &event->fixtures[i];
        if (fixture->black != NOBODY) over += (fixture->white == entrant) - (fixture->black == entrant);
    }
    return over;
}

static bool upper_has_white(const struct event *event, int board, int upper, int lower)
{
    if (upper == NOBODY || lower == NOBODY) return lower == NOBODY;
    int lead = whites_over_blacks(event, upper) - whites_over_blacks(event, lower);
    if (lead != 0) return lead < 0;
    return ((event->rounds_paired + board) % 2 == 1) == (event->initial_colour == SEAT_WHITE);
}

void matches_of_next_round(const struct event *event, struct seeding seeding, struct fixtures *round)
{
    int number = event->rounds_paired + 1;
    for (int board = 1; board <= matches_in_round(event, number); board++) {
        int upper = arrival(event, seeding, 2 * board - 2);
        int lower = arrival(event, seeding, 2 * board - 1);
        if (upper == NOBODY && lower == NOBODY) continue;
        bool in_order = upper_has_white(event, board, upper, lower);
        round->items[round->count++] =
            (struct fixture){.round = number,
                             .board = board,
                             .white = in_order ? upper : lower,
                             .black = in_order ? lower : upper,
                             .result = upper == NOBODY || lower == NOBODY ? FIXTURE_BYE : FIXTURE_PENDING};
    }
}

static int by_rounds_survived(const void *left, const void *right)
{
    const struct standing *a = left;
    const struct standing *b = right;
    return a->score != b->score ? b->score - a->score : a->player - b->player;
}

struct standing *matches_standings(const struct event *event, struct seeding seeding)
{
    struct standing *rows = arena_allocate(event->arena, (size_t)event->entrant_count, sizeof *rows);
    for (int i = 0; i < event->entrant_count; i++)
        rows[i].player = i + 1;
    for (int round = 1; round <= event->rounds_paired; round++) {
        for (int board = 1; board <= matches_in_round(event, round); board++) {
            int winner = match_on_board(event, round, board).winner;
            if (winner != NOBODY) rows[seeding.rank_of[winner] - 1].score += HALVES_PER_WIN;
        }
    }
    qsort(rows, (size_t)event->entrant_count, sizeof *rows, by_rounds_survived);
    for (int i = 0; i < event->entrant_count; i++) {
        rows[i].place = i > 0 && rows[i].score == rows[i - 1].score ? rows[i - 1].place : i + 1;
        rows[i].player = seeding.entrant_at[rows[i].player];
    }
    return rows;
}
