/* Pairing on a worker: the question and its answer, as bytes. */
#pragma once

#include "daemon/tournament/format.h"

/* All that the next pairings depend on. An answer is good for as long as this stays the same. */
void pairing_ask(struct buffer *question, const struct tournament_state *state);
/* Pure, so safe on any thread. */
void pairing_answer(struct bytes question, struct buffer *answer);
/* As the format's next_pairings(). */
bool pairing_read(struct bytes answer, const struct tournament_state *state, struct fixtures *pairings);
