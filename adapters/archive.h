/* Reads what a channel holds, with the token of anyone who can see it, for `chancellor verify --channel`.
 * Unlike the rest of adapters/, these calls block. */
#pragma once

#include "adapters/http/client.h"
#include "common/arena.h"
#include "common/json.h"

/* A message, a Matrix reaction, or a Discord interaction that left a visible answer. Ids are NETWORK:ID. */
struct archived_message {
    const char *id, *sender, *channel;
    const char *text; /* as it was first sent; NULL if it is encrypted, withheld, redacted or since edited */
    const char *reply_to; /* optional: the message or interaction that it answers */
    int64_t order;        /* grows with time, within its channel */
    int64_t time;
};

struct archive_reader;

/* A network's row. */
struct archive_source {
    const char *network;
    const char *usual_server;  /* NULL if the checker has to name one */
    const char *authorization; /* the word that goes before the token */
    const char *user_agent;    /* as in `struct http_settings` */
    /* The channel's id from what a person would paste, or NULL if that is not one of this network's. */
    const char *(*read_channel)(struct arena *arena, const char *typed);
    /* Adds the page of messages before `*cursor`, and moves that on; to NULL at the channel's beginning. It
     * starts as NULL. */
    bool (*read_page)(struct archive_reader *reader, const char *channel, const char **cursor);
    /* Optional: the date that a NETWORK:ID itself holds, or 0. */
    int64_t (*date_of)(const char *id);
    /* How a player looks for a message of theirs that the checker cannot see; it follows "can confirm it". */
    const char *how_to_confirm;
};

extern const struct archive_source discord_archive, matrix_archive;

struct archive_reader {
    const struct archive_source *source;
    const char *server, *token;
    const char *newest_wanted; /* optional: a message after which little need be read */
    struct arena *arena;
    struct problem *problem; /* it never holds the token */

    struct archived_message *messages; /* each channel's are newest first */
    size_t count;
};

/* For a source. GETs a path on the server, waiting out rate limits. The caller releases the result. */
struct json_object *archive_get(struct archive_reader *reader, const char *path);
/* For a source. Takes bare ids, and copies everything. It ignores one with no id or sender. */
void archive_add(struct archive_reader *reader, struct archived_message message);
