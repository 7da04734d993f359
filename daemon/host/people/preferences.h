/* What a person or a channel has chosen, with the defaults filled in. */
#pragma once

#include "daemon/host/people/refusals.h"
#include "rules/game.h"
#include "storage/tables/people.h"

/* As it is stored, or NULL. The owner is a person or a channel. */
const char *chosen_by(struct host *host, const char *owner, const char *key);

/* Notes that a private thread or forum post, which counts as a channel, takes the settings of `parent`. */
void host_note_parent_channel(struct host *host, const char *channel, const char *parent);
/* The channel that holds this one's settings: its parent, or else itself. */
const char *settings_channel(struct host *host, const char *channel);

/* Notes that a channel is end-to-end encrypted, which it then is for good. */
void host_note_encrypted(struct host *host, const char *channel);
/* Whether someone who asks in `from` may see and play their games of `channel`. An encrypted channel's stay
 * where they are encrypted: elsewhere a server can read along, and any device can speak for the player. */
bool channel_is_in_reach(struct host *host, const char *channel, const char *from);

/* Notes that the bot has been added to a community. False if it has been there before. */
bool host_note_arrival(struct host *host, const char *community);

/* A NULL value goes back to the default. A value that means nothing is read as the default too. */
void host_set_preference(struct host *host, const struct actor *actor, const char *key, const char *value);
/* For the actor's channel. */
struct host_result host_set_channel_preference(struct host *host, const struct actor *actor, const char *key,
                                               const char *value);
/* Changes nothing. Refuses unless the actor moderates their channel, or it is their direct chat. */
struct host_result channel_check_settable(struct host *host, const struct actor *actor);

/* Keeps the name to show for an organiser, among their own preferences, so that erasing them removes it. */
#define ORGANISER_NAME "organiser-name"
void host_name_organiser(struct host *host, const struct person *organiser);

/* Those of its parent, if it has one. */
struct preferences channel_preferences(struct host *host, const char *channel);
/* NULL if the key is not among them. */
const char *preference_value(struct preferences preferences, const char *key);

enum reminders { REMIND_IN_CHANNEL, REMIND_DIRECTLY, REMIND_NEVER };

enum reminders reminders_for(struct host *host, const char *person);
bool confirms_turns(struct host *host, const char *person);

/* The person's time zone, or else the channel's, or else UTC. `person` may be NULL. */
const char *zone_for(struct host *host, const char *person, const char *channel);

struct channel_settings {
    const struct variant *game;
    struct time_control control;
    bool has_threads;
    const char *games;      /* names with spaces between; NULL for all */
    const char *organisers; /* NULL for moderators alone, "everyone", or people's ids a line each */
};

struct channel_settings channel_settings_of(struct host *host, const char *channel);
bool channel_allows_game(const struct channel_settings *settings, const struct variant *variant);
/* Besides moderators. */
bool channel_lets_organise(const struct channel_settings *settings, const char *person);

/* Keeps the name that a rating is shown with. */
void host_name_community(struct host *host, const char *community, const char *name);
/* NULL until it has been heard from. */
const char *community_name(struct host *host, const char *community);
