#include "daemon/tournament/formats/swiss/swiss.h"

#include "common/sentence.h"
#include "daemon/tournament/arbitration.h"
#include "daemon/tournament/formats/swiss/dutch.h"
#include "daemon/tournament/rounds.h"

/* Enough for one winner to emerge, and few enough that a legal pairing is almost certain. */
static int usual_rounds(int entrants)
{
    enum { FEWEST = 3 };
    if (entrants <= FEWEST_ENTRANTS) return 1;
    int enough = rounds_to_one_winner(entrants) + 1, safe = (entrants + 1) / 2;
    return safe < FEWEST ? FEWEST : enough < safe ? enough : safe;
}

static struct round_counts count_rounds(int entrants)
{
    int most = rounds_to_meet_all(entrants);
    return (struct round_counts){1, usual_rounds(entrants), most < MOST_ROUNDS ? most : MOST_ROUNDS};
}

/* A player who has withdrawn gets a bye in the next round, which keeps them out of its pairing. */
static struct crosstable crosstable_of(const struct tournament_state *state, struct seeding seeding)
{
    struct crosstable table = crosstable_of_rounds(state, seeding, SYSTEM_SWISS);
    enter_requested_byes(state, seeding, &table);
    struct entrant_pairs apart = pairs_kept_apart(state);
    for (int i = 0; i < apart.count && rounds_are_left(state); i++)
        crosstable_forbid(&table, (struct forbidden_pair){seeding.rank_of[apart.items[i].white],
                                                          seeding.rank_of[apart.items[i].black],
                                                          table.rounds + 1, state->rounds});
    for (int rank = 1; rank <= table.player_count && rounds_are_left(state); rank++)
        if (!entrant_is_present(state, seeding.entrant_at[rank]))
            crosstable_enter(&table, rank, table.rounds + 1, (struct round_entry){.result = ROUND_ZERO_BYE});
    return table;
}

static bool next_round(const struct tournament_state *state, struct fixtures *round)
{
    struct seeding seeding = seeding_of(state);
    struct crosstable table = crosstable_of(state, seeding);
    struct board_pair *boards = arena_allocate(state->arena, (size_t)state->entrant_count, sizeof *boards);
    int count = 0;
    bool is_paired = dutch_pair(&table, boards, &count);
    /* Keeping people apart is no reason to end the tournament. */
    if (!is_paired && table.forbidden_count > 0) {
        table.forbidden_count = 0;
        is_paired = dutch_pair(&table, boards, &count);
    }
    crosstable_free(&table);
    *round = round_of_boards(state, seeding, boards, count);
    return is_paired;
}

#define ANY_SWISS                                                                                            \
    .most_entrants = MOST_ENTRANTS, .lets_choose_rounds = true, .takes_late_entries = true,                  \
    .pairs_on_worker = true, .bye = BYE_SCORES, .rounds = count_rounds, .on_result = withdraw_absentees,     \
    .is_over = last_round_is_finished, .is_due = round_is_finished, .has_more_pairings = rounds_are_left,    \
    .has_players = two_are_present, .next_pairings = next_round, .standings = standings_by_points,           \
    .crosstable = crosstable_of

const struct tournament_format swiss_format = {
    .code = 0,
    .name = "swiss",
    .title = TEMPLATE("Swiss"),
    ANY_SWISS,
};

const struct tournament_format swiss_league_format = {
    .code = 13,
    .name = "swiss-league",
    .aliases = "swiss league",
    .title = TEMPLATE("Swiss league"),
    .plays_by_appointment = true,
    ANY_SWISS,
};
