/* How boards are drawn for a reader. */
#pragma once

#include "daemon/host/host.h"
#include "daemon/render/scene.h"
#include "storage/tables/games.h"

/* A reply's `look` is one of these, or NULL to leave it to the network. */
#define LOOK_PICTURE "picture"
#define LOOK_TEXT "text"
#define LOOK_LETTERS "letters"

struct looks {
    const char *look; /* for a reply */
    enum theme theme;
    enum orientation orientation;
};

/* The person's own, or else the channel's. `person` may be NULL. */
struct looks looks_for(struct host *host, const char *person, const char *channel);
/* For boards of several turns, which could not be followed if they turned round with each. */
enum orientation fixed_orientation(const struct game_row *game, const char *viewer, struct looks looks);
