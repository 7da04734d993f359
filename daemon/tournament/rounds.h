/* What formats that play in rounds have in common. Most of these fit a member of `struct tournament_format`.
 */
#pragma once

#include "daemon/tournament/places.h"

/* How many rounds it takes to halve a field down to one player. */
int rounds_to_one_winner(int players);
/* How many it takes for everyone to meet everyone. */
int rounds_to_meet_all(int players);
struct round_counts rounds_of_one_cycle(int entrants);
struct round_counts rounds_of_two_cycles(int entrants);

/* The Berger tables. Fills (players + 1) / 2 boards, and returns that count. Whoever rests in an odd field
 * comes last, against NOBODY. Rounds past the first cycle repeat it with the colours reversed. */
int berger_pair(int players, int round, struct board_pair *boards);
/* The round of those tables by which that round of the tournament is paired. */
int berger_round(const struct tournament_state *state, int players, int round);

bool rounds_are_left(const struct tournament_state *state);
bool round_is_finished(const struct tournament_state *state);
bool last_round_is_finished(const struct tournament_state *state);
bool two_are_present(const struct tournament_state *state);
/* Withdraws a player at their second forfeit, unless no round is left. */
struct sequel withdraw_absentees(const struct tournament_state *state, const struct fixture *fixture);

/* The next round's fixtures, from boards that name start ranks. */
struct fixtures round_of_boards(const struct tournament_state *state, struct seeding seeding,
                                const struct board_pair *boards, int count);
/* A replay takes a round of its own in it. The caller frees it. */
struct crosstable crosstable_of_rounds(const struct tournament_state *state, struct seeding seeding,
                                       enum tournament_system system);
