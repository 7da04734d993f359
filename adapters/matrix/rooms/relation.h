/* How a room event refers to another: m.relates_to. */
#pragma once

#include "common/json.h"

struct relation {
    const char *thread, *reply_to; /* event ids, or NULL */
    const char *edits;             /* likewise */
    const char *reacts_to, *key;   /* a reaction's event id and symbol, or NULL */
    bool is_edit_or_reaction;      /* and so not to be read as a message */
};

/* From the event as it came, since a relation is never encrypted. */
struct relation event_relation(struct json_object *event);
