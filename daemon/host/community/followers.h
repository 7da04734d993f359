/* Following somebody else's game from one's direct chat. */
#pragma once

#include "daemon/host/community/events.h"

enum { MOST_FOLLOWERS = 20, MOST_FOLLOWED = 10 };
/* A live game is followed in its channel. Its followers are sent only one turn in this many, and the end. */
enum { LIVE_TURNS_APART = 10 };

struct host_result host_follow(struct host *host, struct loaded_game *loaded, const struct actor *actor);
/* With a game of 0, all of them. */
struct host_result host_unfollow(struct host *host, const struct actor *actor, int64_t game);

/* The follow-up to TURN_PLAYED and GAME_ENDED. */
void followers_follow_game(struct host *host, struct host_events *events, const struct game_event *event);
