/* The answer that each interaction is owed within three seconds. If the host has none by half of that, the
 * answer is deferred, in public, since a private deferral could never become a turn. */
#pragma once

#include <sys/queue.h>

#include "adapters/discord/bot.h"

enum callback_type {
    CALLBACK_MESSAGE = 4,
    CALLBACK_DEFERRAL = 5,
    CALLBACK_UPDATE = 7,
    CALLBACK_CHOICES = 8,
    CALLBACK_FORM = 9,
};

enum answer_state {
    ANSWER_OWED,
    ANSWER_ON_ITS_WAY, /* a request that will change the state is in flight */
    ANSWER_DEFERRED,
    ANSWER_GIVEN,   /* or the deferral was deleted; follow-ups are left */
    ANSWER_UNKNOWN, /* after a restart or a failed request: Discord has to be asked */
    ANSWER_VOID,    /* the token no longer works */
};

/* All that is known of an interaction. It is stored with the replies, as the seam's answer token. */
struct ticket {
    uint64_t id, user;
    struct place place;
    uint64_t permissions;  /* the bot's, there */
    uint64_t source;       /* the message that was pressed, or 0 */
    uint64_t source_maker; /* if that message is private, the interaction that made it; else 0 */
    const char *token;
};

struct answer {
    struct ticket ticket;
    enum answer_state state;
    bool wants_choices;   /* it cannot be deferred, so if it is late it offers none */
    bool is_source_spent; /* the private message that was pressed may give way to the parting words */

    /* The rest is answer.c's own. */
    TAILQ_ENTRY(answer) by_age;
    struct bot *bot;
    struct alarm *alarm;
    int64_t defer_at;
    int holders;
    char *parting;
    void (*waiter)(void *context);
    void *waiter_context;
};

struct answers *answers_new(void);
/* Only once `rest` has been freed. */
void answers_free(struct answers *answers);

/* Starts the clock on a new interaction, and holds its answer. NULL for one that has been seen before. */
struct answer *answer_open(struct bot *bot, const struct ticket *ticket);
/* Holds the answer that an answer token stands for; NULL if there is no such token. */
struct answer *answer_find(struct bot *bot, const char *answer_token);
/* Lets go of one that is held. NULL is ignored. */
void answer_release(struct answer *answer);

const char *answer_token(struct arena *arena, const struct answer *answer);

/* Runs whoever waits for it to be no longer ANSWER_ON_ITS_WAY. There is one at most. */
void answer_set_state(struct answer *answer, enum answer_state state);
void answer_await(struct answer *answer, void (*waiter)(void *context), void *context);

/* The one callback, for ANSWER_OWED. It takes `data`, which may be NULL. `done` must set the state; without
 * it the state becomes ANSWER_GIVEN. */
void answer_call_back(struct answer *answer, enum callback_type type, struct json_object *data,
                      struct file file, rest_callback *done, void *context);

/* A request on the interaction's webhook; the route's first two holes are filled in, and any third with
 * "@original". */
struct rest_request answer_request(struct arena *arena, const struct answer *answer, const char *route);

/* What to say in private, as markdown, unless a reply takes the answer within `wait`. */
void answer_part_with(struct answer *answer, const char *content, int64_t wait);

/* Deletes the private message that was pressed, which has served its turn. */
void answer_clear_source(struct answer *answer);
