/* Replies that wait to be sent, and the message ids of those that were delivered. */
#pragma once

#include "common/buffer.h"
#include "storage/db.h"

/* When a network's budget is short, the more urgent go first. The numbers are stored. */
enum urgency {
    URGENCY_LIVE,   /* a turn of a game whose clock runs in minutes */
    URGENCY_NEWS,   /* any other turn, a challenge, a result, a tournament's announcement */
    URGENCY_ANSWER, /* an answer to a command, or an offer. Turns of its game may overtake it */
    URGENCY_SPARE,  /* it goes only when nothing else waits */
    URGENCIES,
};

/* Members that `struct outgoing` also has mean the same here. Strings other than the first five may be NULL.
 */
struct reply {
    const char *network;
    const char *lane; /* replies of one lane share a budget, and go one message at a time */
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
    int64_t owed_since;    /* the date at which its cause came in, or 0. The engine fills it in */

    enum urgency urgency;
    const char *owner, *owner_name; /* the person whom it is for. Within an urgency, owners take turns */
    const char *topic;              /* a later reply of its lane with the same topic makes it needless */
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
/* Whether the channel's own lane holds a reply for that game's thread. */
bool outbox_awaits_thread(struct db *db, const char *network, const char *channel, int64_t game);
/* Whether a prompt of that game waits for this channel, or for the thread in which it was made, and has
 * certainly not been sent. Only a merged reply, or else the oldest in its lane, can have been. */
bool outbox_holds_back(struct db *db, const char *network, const char *channel, int64_t game);
/* False if it has gone. */
bool outbox_find(struct db *db, int64_t number, struct reply *reply);

/* Makes a reply part of the message that has the number and key of the reply `first`. Once that is committed
 * the message may have been sent, so it must never gain or lose a part. */
void outbox_merge(struct db *db, int64_t number, int64_t first);
/* The parts of a lane's merged message, in order; none if it has no such message. */
struct replies outbox_merged(struct db *db, const char *network, const char *lane);

struct lane_backlog {
    int64_t count;
    enum urgency urgency; /* of the most urgent, or URGENCY_SPARE */
};

struct lane_backlog outbox_backlog(struct db *db, const char *network, const char *lane);

/* Enough of a reply to choose which goes next. */
struct reply_summary {
    int64_t number, game, revision;
    enum urgency urgency;
    const char *owner, *topic;
    bool has_drawing, has_file;
};

struct reply_summaries {
    struct reply_summary *items;
    size_t count;
};

/* The most urgent replies of a lane, oldest first. */
struct reply_summaries outbox_summaries(struct db *db, const char *network, const char *lane, size_t most);

/* The answers that wait for one person, in all lanes. */
struct owed_answers {
    int64_t count, bytes;
};

struct owed_answers outbox_owed_to(struct db *db, const char *owner);
/* Whether an answer with this reply's owner, lane and topic waits already. */
bool outbox_has_copy(struct db *db, const struct reply *reply);

struct waiting_lanes {
    const char **names; /* the one that has waited longest first */
    size_t count;
    int64_t last_number; /* of any reply in them */
};

struct waiting_lanes outbox_lanes(struct db *db, const char *network);
/* Of the first reply that waits for that network and has such a date; or 0. */
int64_t outbox_owed_since(struct db *db, const char *network);

/* Which game a message of ours is about, so that a reply to it can mean that game. A message is remembered
 * until at least 30 days after its game has closed, and a thread for good. */
void posted_note_message(struct db *db, const char *message, int64_t game, int64_t date);
/* For each game of a message that is about several. */
void posted_note_part(struct db *db, const char *message, int64_t game, int64_t date);
void posted_note_thread(struct db *db, const char *thread, int64_t game);
/* Forgets some of those that are due, and any slots that their games' drafts left. True if there may be more.
 */
bool posted_prune(struct db *db, int64_t date);
/* 0 if that message or thread is about no game. */
int64_t posted_game(struct db *db, const char *message);
/* Of a message about several games: the only open one of this person's, or else the only one that waits
 * for their turn, or else 0. */
int64_t posted_game_for(struct db *db, const char *message, const char *person);

void slot_fill(struct db *db, const char *channel, const char *name, const char *message);
/* NULL if it is empty. */
const char *slot_message(struct db *db, const char *channel, const char *name);
void slot_clear(struct db *db, const char *channel, const char *name);
