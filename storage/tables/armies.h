/* The armies that people have saved. */
#pragma once

#include "storage/army_key.h"
#include "storage/db.h"

struct saved_army {
    const char *key; /* the name as it is looked up */
    const char *name;
    int64_t price;
};

struct saved_armies {
    struct saved_army *items;
    size_t count;
};

/* In no order. */
struct saved_armies armies_of(struct db *db, const char *person);
/* NULL if there is none. */
const char *saved_army_text(struct db *db, const char *person, const char *key);

/* Replaces any that has the same key. */
void army_store(struct db *db, const char *person, const struct saved_army *army, const char *text);
void army_remove(struct db *db, const char *person, const char *key);
void armies_forget(struct db *db, const char *person);
