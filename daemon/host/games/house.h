/* House abilities: changes to the board that one player proposes and the other allows. A game holds at most
 * one proposal, as "keep e2e4 xd5". */
#pragma once

#include "daemon/host/games/loaded_game.h"
#include "daemon/host/result.h"

enum { MOST_HOUSE_CHANGES = 16 }; /* so that the words for them fit in a message */

struct proposal {
    bool spends_turn;
    struct step changes[MOST_HOUSE_CHANGES];
    size_t count;
};

/* It replaces any earlier proposal of the actor's. host_answer_offer() settles it. */
struct host_result host_propose_house_ability(struct host *host, struct loaded_game *loaded,
                                              const struct actor *actor, const struct proposal *proposal);

/* Changes nothing. Whether the actor, who is a player, could propose anything in this game. */
struct host_result proposal_check_game(struct host *host, const struct loaded_game *loaded,
                                       const struct actor *actor);

/* For a proposal that stands: whose it is, and playing it once the actor has allowed it. */
enum seat proposal_seat(const struct game_row *game);
struct host_result proposal_carry_out(struct host *host, struct loaded_game *loaded,
                                      const struct actor *actor);
