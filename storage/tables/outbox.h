/* Replies that wait to be sent, and the message ids of those that were delivered. */
#pragma once

#include "common/buffer.h"
#include "storage/db.h"

/* Members that `struct outgoing` also has mean the same here. Strings other than the first five may be NULL.
 */
struct reply {
    const char *network;
    const char *lane; /* replies of one lane are sent in order, one at a time */
    const char *key;
    const char *channel;
    const char *text;

    int64_t number;
    int64_t game;
    const char *community, *thread, *direct_to, *reply_to, *cause, *answer_token;
    bool is_private;
    const char *language; /* its code, or NULL for English */

    /* These name a slot, since what it holds may not be known until the replies ahead have been sent. */
    const char *thread_slot; /* go to the thread in this slot, or else begin one called `thread_name` */
    const char *thread_name;
    const char *slot; /* replace the message in this slot, or else become it */

    struct bytes drawing; /* as render/ encodes it */
    const char *look;     /* how to draw it */
    const char *file_name, *file_type;
    int file_width, file_height;
    struct bytes file;
    struct bytes actions;

    /* For chat, when the receipt comes. */
    const char *purpose;
    int64_t revision;

    uint32_t confirmation; /* see adapters/message.h */
};

struct replies {
    struct reply *items;
    size_t count;
};

void outbox_add(struct db *db, const struct reply *reply);
/* False if it had been removed already. */
bool outbox_remove(struct db *db, int64_t number);
/* Gives it to another network. False if it has gone. */
bool outbox_move(struct db *db, int64_t number, const char *network);
/* The first replies of a lane. */
struct replies outbox_front(struct db *db, const char *network, const char *lane, size_t most);
/* The lane of the first waiting reply that is bound for the same thread slot as this one, or NULL. */
const char *outbox_lane_to_thread(struct db *db, const struct reply *reply);

struct waiting_lanes {
    const char **names; /* the one that has waited longest first */
    size_t count;
    int64_t last_number; /* of any reply in them */
};

struct waiting_lanes outbox_lanes(struct db *db, const char *network);

/* Which game a message of ours is about, so that a reply to it can mean that game. A message is remembered
 * until at least 30 days after its game has closed, and a thread for good. */
void posted_note_message(struct db *db, const char *message, int64_t game, int64_t date);
void posted_note_thread(struct db *db, const char *thread, int64_t game);
/* Forgets some of those that are due, and any slots that their games' drafts left. True if there may be more.
 */
bool posted_prune(struct db *db, int64_t date);
/* 0 if that message or thread is about no game. */
int64_t posted_game(struct db *db, const char *message);

void slot_fill(struct db *db, const char *channel, const char *name, const char *message);
/* NULL if it is empty. */
const char *slot_message(struct db *db, const char *channel, const char *name);
void slot_clear(struct db *db, const char *channel, const char *name);
