#include "daemon/tournament/formats/round_robin.h"

#include "common/sentence.h"
#include "daemon/tournament/rounds.h"

static bool next_round(const struct tournament_state *state, struct fixtures *round)
{
    int players = state->entrant_count;
    struct board_pair *boards = arena_allocate(state->arena, (size_t)players, sizeof *boards);
    int count = berger_pair(players, berger_round(state, players, state->rounds_paired + 1), boards);
    *round = round_of_boards(state, seeding_of(state), boards, count);
    return true;
}

static struct crosstable crosstable_of(const struct tournament_state *state, struct seeding seeding)
{
    return crosstable_of_rounds(state, seeding, SYSTEM_ROUND_ROBIN);
}

enum { MOST_PLAYING_TOGETHER = 20 };

#define ANY_ROUND_ROBIN                                                                                      \
    .most_entrants = 40, .bye = BYE_RESTS, .on_result = withdraw_absentees,                                  \
    .is_over = last_round_is_finished, .is_due = round_is_finished, .has_more_pairings = rounds_are_left,    \
    .has_players = two_are_present, .next_pairings = next_round, .standings = standings_by_points,           \
    .crosstable = crosstable_of

const struct tournament_format round_robin_format = {
    .code = 1,
    .name = "roundrobin",
    .aliases = "round robin",
    .title = TEMPLATE("round robin"),
    .rounds = rounds_of_one_cycle,
    .most_playing_together = MOST_PLAYING_TOGETHER,
    .doubled = &double_round_robin_format,
    ANY_ROUND_ROBIN,
};

const struct tournament_format double_round_robin_format = {
    .code = 2,
    .name = "double-roundrobin",
    .aliases = "double round robin",
    .title = TEMPLATE("double round robin"),
    .rounds = rounds_of_two_cycles,
    .most_playing_together = MOST_PLAYING_TOGETHER,
    .doubled = &double_round_robin_format,
    ANY_ROUND_ROBIN,
};

const struct tournament_format league_format = {
    .code = 12,
    .name = "league",
    .title = TEMPLATE("league"),
    .plays_by_appointment = true,
    .rounds = rounds_of_one_cycle,
    ANY_ROUND_ROBIN,
};
