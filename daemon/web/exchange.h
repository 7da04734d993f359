/* What passes between the web server's thread and the host thread. */
#pragma once

#include <stdbool.h>
#include <sys/queue.h>

#include "common/buffer.h"

enum { LARGEST_WEB_BODY = 64 * 1024 };

#define JSON_TYPE "application/json"
/* A stream under this path is the same for everyone, and its topic is its path. */
#define WATCH_PATH "/api/watch/"
#define FEED_PATH "/feeds/"

struct web_answer {
    unsigned status;
    const char *media_type, *body;
    const char *topic; /* in place of those two: the client is to be streamed this topic's updates */
};

/* The server owns it, and lends it to the host thread until it is answered. */
struct web_request {
    const char *method, *path;
    const char *secret; /* the bearer token, or NULL */
    struct bytes body;

    /* In place of all those: this topic has no stream left, of the `opens` that the host has allowed. */
    const char *closed_topic;
    int64_t opens;

    struct web_answer answer;
    struct arena answer_arena;    /* emptied if the transaction is retried */
    const struct subject *opened; /* what the answer's topic shows; in that arena */
};

/* A topic is made of parts: its own document, and for a tournament each board. An update replaces one. */
struct web_update {
    STAILQ_ENTRY(web_update) link;
    struct arena arena; /* it holds the update itself */
    const char *topic;
    const char *event;     /* NULL ends the topic's streams */
    int64_t part;          /* a board's game, or 0 */
    const char *json;      /* an object */
    const char *record;    /* optional: a game's, of which a stream gets only the lines that it lacks */
    const int64_t *boards; /* with part 0: the other parts to keep */
    size_t board_count;
};

STAILQ_HEAD(web_updates, web_update);

static inline void web_updates_free(struct web_updates *updates)
{
    for (struct web_update *update; (update = STAILQ_FIRST(updates));) {
        struct arena arena = update->arena;
        STAILQ_REMOVE_HEAD(updates, link);
        arena_free(&arena);
    }
}
