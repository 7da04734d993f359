/* How a room event refers to another: m.relates_to. */
#pragma once

#include "common/json.h"

struct relation {
    const char *thread, *reply_to; /* event ids, or NULL */
    const char *edits;             /* likewise */
    bool is_edit_or_reaction;      /* an edit or a reaction, and so never a command */
};

/* From the event as it came, since a relation is never encrypted. */
struct relation event_relation(struct json_object *event);
