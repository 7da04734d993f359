/* What people and channels have chosen. */
#pragma once

#include "storage/db.h"

struct preference {
    const char *key, *value;
};

struct preferences {
    struct preference *items;
    size_t count;
};

/* The owner is a person or a channel. */
struct preferences preferences_of(struct db *db, const char *owner);
/* For SQL elsewhere that writes the table. */
void preferences_note_change(struct db *db);
/* A NULL value removes it. */
void preference_store(struct db *db, const char *owner, const char *key, const char *value);
void preferences_forget(struct db *db, const char *owner);

struct vacation {
    int64_t ends;   /* on the clock of the person's network */
    int64_t renews; /* on the same clock: when the allowance is whole again */
    int64_t used;   /* of the allowance */
};

/* All zero for someone who has taken none. */
struct vacation vacation_of(struct db *db, const char *person);
/* Whoever's vacation ends at that moment, from `after` on in the order of ids; or NULL. */
const char *vacation_ending_at(struct db *db, int64_t ends, const char *after);
void vacation_store(struct db *db, const char *person, struct vacation vacation);
