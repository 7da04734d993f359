/* A proposed use of a house ability. A game holds at most one, as "keep e2e4 xd5". */
#pragma once

#include "daemon/host/games/loaded_game.h"

enum { MOST_HOUSE_CHANGES = 16 }; /* so that the words for them fit in a message */

struct proposal {
    enum seat seat;
    bool spends_turn;
    struct step changes[MOST_HOUSE_CHANGES];
    size_t count;
};

/* Whether the rules allow it now and, if not, why. */
bool proposal_check(const struct loaded_game *loaded, const struct proposal *proposal,
                    struct refusal *refusal);
/* Makes it the standing offer, in place of any earlier one. */
void proposal_make(struct host *host, struct loaded_game *loaded, const struct proposal *proposal);
/* False if none stands. */
bool proposal_standing(struct host *host, const struct loaded_game *loaded, struct proposal *proposal);

/* Plays one that the rules allow, and begins the next wait. */
void proposal_carry_out(struct host *host, struct loaded_game *loaded, const struct proposal *proposal,
                        struct rule_events *events);
