/* Checks a tournament's record: its header, its signatures, and every round, which it pairs again. */
#pragma once

#include "daemon/tournament/record/replay.h"

struct signed_header {
    enum record_version version;
    struct tournament_header fields;
    uint8_t host_key[PUBLIC_KEY_BYTES];
    struct signature signature;
};

/* As record_verify(). On success, `header` and `replay` tell of the tournament for as long as the arena
 * lasts. */
bool tournament_record_verify(struct arena *arena, struct bytes text, const uint8_t *key,
                              struct signed_header *header, struct tournament_replay *replay,
                              struct problem *problem);
