/* Tells an outage from a fault in one channel, by how a server answers ordinary requests. Players' clocks
 * stand still during an outage, so nothing that a player can bring about may count as one. */
#pragma once

#include "adapters/http/client.h"
#include "common/moment.h"

/* All zero is healthy. Places are kept as hashes. */
struct health {
    int faults;                      /* in a row */
    int64_t first_fault, last_fault; /* steady time */
    uint64_t place;                  /* of the first of them */
    bool is_widespread;
    uint64_t broken_place; /* it failed while others worked, so its faults are its own */
};

/* A 5xx, a timeout or a lost connection. A refusal, even a 429, shows that the server works. */
bool is_server_fault(enum http_failure failure, int status);

/* Call it for every answer. `place` names the channel or room that the request was for. */
void health_note(struct health *health, const char *place, bool is_fault, int64_t now);
/* The server refuses the whole account for now. */
void health_note_ban(struct health *health, int64_t now);
bool health_is_failing(const struct health *health, int64_t now);

/* A probe that takes longer than this shows an outage, even if it succeeds in the end. */
#define SLOWEST_PROBE (8 * SECOND)
