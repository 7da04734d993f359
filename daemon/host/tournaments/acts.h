/* Doing an act: see daemon/tournament/record/kinds.h. */
#pragma once

#include "daemon/host/tournaments/refusals.h"

/* Checks the act against its kind and the record's limits, applies it, stores it and adds its line. A refusal
 * changes nothing. The state must have been read, and the caller saves the tournament.
 *
 * A use case checks first whatever it can put into words: a fault that only the kind finds is ACT_NOT_NOW. */
enum tournament_reason tournament_act(struct loaded_tournament *tournament, struct act act);
/* The act `set KEY VALUE`. */
enum tournament_reason tournament_change_option(struct loaded_tournament *tournament,
                                                struct tournament_option option, const char *by,
                                                const char *reason);
