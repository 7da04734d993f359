/* The tokens in read-only links to a game, a tournament or a calendar, and who may hand one out. A token is
 * what it names and a keyed hash of that, so only revocations are stored. */
#pragma once

#include "daemon/host/actor.h"
#include "daemon/host/tournaments/loaded_tournament.h"
#include "daemon/host/tournaments/refusals.h"

/* Each is the first letter of its tokens. */
enum shared_kind { SHARED_GAME = 'g', SHARED_TOURNAMENT = 't', SHARED_CALENDAR = 'c' };

struct shared {
    enum shared_kind kind;
    int64_t number; /* for a calendar, a tournament's: the first edition of a series, or one that has none */
};

NEVER_NULL const char *game_token(struct host *host, const struct game_row *game);
NEVER_NULL const char *tournament_token(struct host *host, const struct tournament_row *tournament);
/* NULL for a tournament that has no date. */
const char *calendar_token(struct host *host, const struct tournament_row *tournament);
/* False unless it is this host's token for something that still exists. */
bool token_read(struct host *host, const char *token, struct shared *shared);

/* Each ends the token that has been given out, and later ones differ. A game's is for its players to revoke,
 * unless it is in a tournament. A tournament's takes those of its games and its calendar with it. */
bool host_revoke_game_watch(struct host *host, const struct game_row *game, const struct actor *actor);
enum tournament_reason host_revoke_tournament_watch(const struct loaded_tournament *tournament,
                                                    const struct actor *actor);

/* What is played in a direct chat, a private thread or an encrypted room is for those who take part to share.
 * These assume that the actor can see it. */
bool may_share_game(struct host *host, const struct game_row *game, const struct actor *actor);
bool may_share_tournament(const struct loaded_tournament *tournament, const struct actor *actor);
