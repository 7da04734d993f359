/* Limits on what people can add to a tournament's record, so that it never outgrows what the verifier reads.
 *
 * Most lines are owed: entries, pairings, results and withdrawals, which the format and the size of the field
 * bound. The rest are optional, and are refused past these limits. Leaving and removal are never refused: an
 * entrant can do each only once more than they have come back. */
#pragma once

#include "daemon/tournament/record/record.h"

enum {
    LONGEST_ENTRANT_ID = 270, /* bytes, as a record spells it. A Matrix id takes up to 262 */
    MOST_COMEBACKS = 50,      /* for each entrant: returns and readmissions together */
    MOST_CORRECTIONS = 1000,
    MOST_ACTS = 20000,
    LONGEST_REASON = 200,  /* characters */
    RECORD_ROOM = 5 << 20, /* bytes. A record this long takes no more optional lines */
};

enum record_limit { WITHIN_LIMITS, TOO_MANY_COMEBACKS, TOO_MANY_CORRECTIONS, RECORD_IS_FULL };

bool record_takes_id(const char *person);
/* `record` is the text so far. */
enum record_limit record_limit_on_comeback(const char *record, const char *person);
enum record_limit record_limit_on_correction(const char *record);
/* For an act with an author. The host's own are owed, and its format bounds them. */
enum record_limit record_limit_on_act(const char *record, const struct tournament_state *state);
