/* The newest version of each part of a topic, as server-sent events. Readers share that text, and have no
 * queues: one that is slow skips to the newest versions, and holds on to one event at most. */
#pragma once

#include "daemon/web/exchange.h"

struct event_text {
    size_t references, length;
    char text[];
};

/* It takes over nothing, and has one reference. */
NEVER_NULL struct event_text *event_text_new(const char *text);
/* NULL is fine. */
void event_text_release(struct event_text *event);

struct topic_parts {
    struct topic_part *items; /* oldest version first */
    size_t count;
    uint64_t version;
};

/* Where a reader has got to. `{0}` has read nothing. */
struct topic_cursor {
    uint64_t sent;      /* the version of the last part that it was given */
    uint64_t caught_up; /* the topic's version when it last had every part */
};

void topic_parts_update(struct topic_parts *parts, const struct web_update *update);
/* A new reference to what that reader needs next, or NULL. */
struct event_text *topic_parts_next(const struct topic_parts *parts, struct topic_cursor *cursor);
void topic_parts_free(struct topic_parts *parts);
