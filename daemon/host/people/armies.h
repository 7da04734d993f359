/* Use cases for the armies that people save. They have no events. */
#pragma once

#include "daemon/host/people/refusals.h"
#include "rules/army/army.h"

enum { MOST_SAVED_ARMIES = 100 };

/* The army that someone brings to a game or a tournament. */
struct army_choice {
    bool is_named;
    const char *text; /* NULL for the standard army */
};

/* It replaces any of the actor's that has the same name. */
struct host_result host_save_army(struct host *host, const struct actor *actor, const struct army *army);
/* Games that use it keep their copy. */
void host_delete_army(struct host *host, const struct actor *actor, const char *key);

/* Whether it is one of the ready-made armies, as NULL is. */
bool army_text_is_shipped(const char *text);
