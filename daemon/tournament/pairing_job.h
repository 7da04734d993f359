/* Pairing a Swiss round on a worker: the question and its answer, as bytes. */
#pragma once

#include "daemon/tournament/event.h"

/* All that the next round's pairing depends on. An answer is good for as long as this stays the same. */
void pairing_ask(struct buffer *question, const struct event *event);
/* Pure, so safe on any thread. */
void pairing_answer(struct bytes question, struct buffer *answer);
/* As event_next_round(). */
bool pairing_read(struct bytes answer, const struct event *event, struct fixtures *round);
