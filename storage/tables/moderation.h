/* Bans, blocks, no-shows and the moderators' log. Dates are Unix milliseconds. A person who has been
 * forgotten is read as `unnamed_person`, with no id. */
#pragma once

#include "common/styled.h"
#include "storage/db.h"
#include "storage/tables/identity.h"

#define BAN_FOR_GOOD INT64_MAX

struct ban {
    struct person person;
    int64_t date, ends;
    const char *reason; /* optional */
};

struct bans {
    struct ban *items;
    size_t count;
};

/* 0 if there is none. It may be in the past. */
int64_t ban_ends(struct db *db, const char *community, struct identity who);
/* Remove any earlier one first. */
void ban_add(struct db *db, const char *community, const struct ban *ban);
void ban_remove(struct db *db, const char *community, struct identity who);
/* Those in force at that date, the newest first. */
struct bans bans_in(struct db *db, const char *community, int64_t date, int64_t skipped, int64_t most);

struct blocked_people {
    struct person *items;
    size_t count;
};

bool block_exists(struct db *db, const char *blocker, struct identity other);
void block_add(struct db *db, const char *blocker, const struct person *other);
void block_remove(struct db *db, const char *blocker, struct identity other);
void blocks_clear(struct db *db, const char *blocker);
struct blocked_people blocks_of(struct db *db, const char *blocker);

struct no_shows {
    int64_t strikes;
    int64_t date; /* of the last */
    int64_t wait_ends;
};

/* All zero for someone who has none. */
struct no_shows no_shows_of(struct db *db, const char *community, struct identity who);
/* With no strikes, the row goes. */
void no_shows_store(struct db *db, const char *community, struct identity who, struct no_shows no_shows);

/* All but the command are optional. */
struct moderation_act {
    const char *command; /* as it is typed, such as "ban" */
    struct person person;
    int64_t game, tournament;
    const char *detail; /* the rest of the command, with nobody's name or id in it */
    const char *reason;
    int64_t span; /* of a ban, or of time that was added */

    /* moderation_log() fills these. */
    const char *channel;
    struct person moderator; /* one who has been forgotten keeps their id */
    int64_t date;
};

struct moderation_acts {
    struct moderation_act *items;
    size_t count;
};

void moderation_act_add(struct db *db, const char *community, const struct moderation_act *act);
/* The newest first. With a person, only the acts by them or about them. */
struct moderation_acts moderation_acts_in(struct db *db, const char *community, const char *person,
                                          int64_t skipped, int64_t most);

/* Drops the person's own blocks, and leaves only the digest in what is held against them. */
void moderation_forget(struct db *db, struct identity who);
/* Deletes the bans that have ended by `date`, and the no-shows and acts from before those dates. */
void moderation_prune(struct db *db, int64_t date, int64_t no_shows_before, int64_t acts_before);
