/* Replies that are owed, and what is remembered of those that were delivered. */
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
    int64_t stamp;
};

struct replies {
    struct reply *items;
    size_t count;
};

void outbox_add(struct db *db, const struct reply *reply);
/* Removes a reply and gives it back. False if it has gone already. */
bool outbox_take(struct db *db, int64_t number, struct reply *reply);
/* The first replies of a lane. */
struct replies outbox_front(struct db *db, const char *network, const char *lane, size_t most);
/* Whether a reply with this game and purpose is waiting behind another. */
bool outbox_is_held_up(struct db *db, const char *network, const char *lane, int64_t game,
                       const char *purpose);

struct queued {
    int64_t number;
    const char *network, *lane;
};

/* Up to `most` of the replies added after number `after`, in order. */
size_t outbox_since(struct db *db, int64_t after, struct queued *found, size_t most);

void posted_note(struct db *db, const char *message, int64_t game);
/* 0 if that message or thread is about no game. */
int64_t posted_game(struct db *db, const char *message);

void slot_fill(struct db *db, const char *channel, const char *name, const char *message);
/* NULL if it is empty. */
const char *slot_message(struct db *db, const char *channel, const char *name);
void slot_clear(struct db *db, const char *channel, const char *name);
