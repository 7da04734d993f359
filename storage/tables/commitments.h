/* Whether a game's dice commitment has reached its channels. */
#pragma once

#include "storage/tables/games.h"

/* The purpose of a reply that carries a commitment. It is stored, and an index spells it out. */
#define PURPOSE_COMMITMENT "commitment"

enum { COMMITMENT_UNPOSTED = 0, COMMITMENT_FAILED = -1 };

/* The network's date of the first post in that seat's channel, or one of the two above. */
int64_t commitment_posted(struct db *db, int64_t game, enum seat seat);
/* It changes nothing once the commitment has been posted there. */
void commitment_note_posted(struct db *db, int64_t game, const char *channel, int64_t posted);
/* Whether the outbox holds one for that channel, sent or not. */
bool commitment_is_in_outbox(struct db *db, int64_t game, const char *network, const char *channel);
