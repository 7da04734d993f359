#include "daemon/tournament/formats/arena/arena.h"

#include <stdlib.h>

#include "common/sentence.h"
#include "daemon/tournament/formats/arena/pairing.h"
#include "daemon/tournament/rounds.h"
#include "daemon/tournament/scorecards.h"

enum { WIN_POINTS = 2, DRAW_POINTS = 1, WINS_TO_DOUBLE = 2 };

static bool scores_double(const struct scorecard *card)
{
    return card->wins_running >= WINS_TO_DOUBLE;
}

static void count_played(struct scorecard *card, int entrant, const struct fixture *fixture)
{
    bool has_won = fixture_winner(fixture) == entrant, has_drawn = fixture->result == FIXTURE_DRAWN;
    int points = has_won ? WIN_POINTS : has_drawn && !fixture->is_early && !card->drew_last ? DRAW_POINTS : 0;
    card->points += scores_double(card) ? 2 * points : points;
    card->games++;
    card->wins += has_won;
    card->wins_running = has_won ? card->wins_running + 1 : 0;
    card->drew_last = has_drawn;
    card->had_white_last = fixture->white == entrant;
    card->colour_balance += card->had_white_last ? 1 : -1;
}

static void count_fixture(struct scorecard *card, int entrant, const struct fixture *fixture)
{
    card->last_fixture = fixture->number;
    card->last_opponent = fixture->white == entrant ? fixture->black : fixture->white;
    card->is_playing = fixture->result == FIXTURE_PENDING;
    if (card->is_playing || fixture->result == FIXTURE_VOID) return;
    if (!fixture_is_forfeit(fixture))
        count_played(card, entrant, fixture);
    else if (fixture_winner(fixture) == entrant)
        card->points += WIN_POINTS;
    else
        card->wins_running = 0;
}

static int if_absent(const struct tournament_state *state, const struct fixture *fixture, int entrant)
{
    return fixture_was_forfeited_by(fixture, entrant) && entrant_is_present(state, entrant) ? entrant
                                                                                            : NOBODY;
}

static struct sequel pause_absentees(const struct tournament_state *state, const struct fixture *fixture)
{
    return (struct sequel){
        .absentees = {if_absent(state, fixture, fixture->white), if_absent(state, fixture, fixture->black)}};
}

/* Each batch of pairings counts as a round, and has at least one. */
static struct round_counts most_batches(int entrants)
{
    (void)entrants;
    return (struct round_counts){MOST_TIMED_PAIRINGS, MOST_TIMED_PAIRINGS, MOST_TIMED_PAIRINGS};
}

static bool has_room(const struct tournament_state *state)
{
    return fixtures_made(state) < MOST_TIMED_PAIRINGS;
}

static bool is_played_out(const struct tournament_state *state)
{
    if (has_room(state)) return false;
    struct scorecard *cards = scorecards_of(state);
    bool is_anyone_playing = false;
    for (int i = 1; i <= state->entrant_count; i++)
        is_anyone_playing |= cards[i].is_playing;
    free(cards);
    return !is_anyone_playing;
}

/* 0 if the two share a place. */
static int by_merit(const struct standing *a, const struct standing *b, const struct scorecard *cards)
{
    const struct scorecard *one = &cards[a->player], *other = &cards[b->player];
    if (a->has_dropped_out != b->has_dropped_out) return a->has_dropped_out ? 1 : -1;
    if (one->points != other->points) return other->points - one->points;
    return one->wins != other->wins ? other->wins - one->wins : one->games - other->games;
}

static int by_place(const void *left, const void *right, void *cards)
{
    const struct standing *a = left, *b = right;
    int order = by_merit(a, b, cards);
    return order ? order : a->player - b->player;
}

/* Whoever has left keeps their place. Whoever has played no game, or was removed, has none. */
static struct standings standings_of(const struct tournament_state *state)
{
    int count = state->entrant_count, winners = 0;
    struct scorecard *cards = scorecards_of(state);
    struct standing *rows = arena_allocate(state->arena, (size_t)count + 1, sizeof *rows);
    for (int i = 1; i <= count; i++)
        rows[i - 1] = (struct standing){
            .player = i,
            .score = cards[i].points * HALVES_PER_WIN,
            .games = cards[i].games,
            .scores_double = scores_double(&cards[i]),
            .tie_break_count = 1,
            .tie_breaks = {{{.kind = TIE_BREAK_WINS}, (int64_t)cards[i].wins * HUNDREDTHS}},
            .has_dropped_out = cards[i].games == 0 || entrant_numbered(state, i)->presence == REMOVED};
    qsort_r(rows, (size_t)count, sizeof *rows, by_place, cards);
    for (int i = 0; i < count; i++) {
        rows[i].place = i > 0 && by_merit(&rows[i - 1], &rows[i], cards) == 0 ? rows[i - 1].place : i + 1;
        winners += rows[i].place == 1 && rows[i].score > 0 && !rows[i].has_dropped_out;
    }
    free(cards);
    return (struct standings){.rows = rows, .winners = winners};
}

const struct tournament_format arena_tournament_format = {
    .code = 10,
    .name = "arena",
    .title = TEMPLATE("arena"),
    .scoring =
        TEMPLATE("A win is 2 points and a draw 1, doubled after two wins running. A draw earns nothing "
                 "in the first 10 moves, or straight after another."),
    .most_entrants = MOST_ENTRANTS,
    .takes_late_entries = true,
    .is_timed = true,
    .count_fixture = count_fixture,
    .rounds = most_batches,
    .on_result = pause_absentees,
    .is_over = is_played_out,
    .is_due = has_room,
    .has_more_pairings = has_room,
    .has_players = two_are_present,
    .next_pairings = pair_waiting_players,
    .standings = standings_of,
};
