/* What a person or a channel has chosen, with the defaults filled in. */
#pragma once

#include "daemon/host/host.h"
#include "daemon/render/scene.h"
#include "storage/tables/games.h"

/* As it is stored, or NULL. The owner is a person or a channel. */
const char *chosen_by(struct host *host, const char *owner, const char *key);

/* Notes that a private thread or forum post, which counts as a channel, takes the settings of `parent`. */
void host_note_parent_channel(struct host *host, const char *channel, const char *parent);
/* The channel that holds this one's settings: its parent, or else itself. */
const char *settings_channel(struct host *host, const char *channel);

struct looks {
    const char *look; /* for a reply */
    enum theme theme;
    enum orientation orientation;
};

/* The person's own, or else the channel's. `person` may be NULL. */
struct looks looks_for(struct host *host, const char *person, const char *channel);

enum reminders { REMIND_IN_CHANNEL, REMIND_DIRECTLY, REMIND_NEVER };

enum reminders reminders_for(struct host *host, const char *person);
bool confirms_turns(struct host *host, const char *person);

struct house_style {
    const struct variant *game;
    struct time_control control;
    bool has_threads;
    const char *games;      /* names with spaces between; NULL for all */
    const char *organisers; /* NULL for moderators alone, "everyone", or people's ids a line each */
};

struct house_style house_style_of(struct host *host, const char *channel);
bool style_allows_game(const struct house_style *style, const struct variant *variant);
/* Besides moderators. */
bool style_lets_organise(const struct house_style *style, const char *person);
