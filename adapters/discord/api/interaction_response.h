/* The response that Discord requires to each interaction within three seconds. If the host has no reply
 * after half of that, a deferral is sent. It is public, since a private one could not become a turn's
 * message. */
#pragma once

#include <sys/queue.h>

#include "adapters/discord/api/bot.h"

enum callback_type {
    CALLBACK_MESSAGE = 4,
    CALLBACK_DEFERRAL = 5,
    CALLBACK_UPDATE = 7,
    CALLBACK_CHOICES = 8,
    CALLBACK_FORM = 9,
};

enum response_state {
    RESPONSE_DUE,
    RESPONSE_IN_FLIGHT, /* a request that will change the state is in flight */
    RESPONSE_DEFERRED,
    RESPONSE_SENT,    /* or the deferral was deleted; follow-ups are left */
    RESPONSE_UNKNOWN, /* after a restart or a failed request: Discord has to be asked */
    RESPONSE_EXPIRED, /* the token no longer works */
};

enum first_reply { FIRST_REPLY_AWAITED, FIRST_REPLY_PUBLIC, FIRST_REPLY_PRIVATE };

/* What is needed to respond to an interaction. It is stored with each reply, as its `answer_token`. */
struct interaction_token {
    uint64_t id, user;
    struct place place;
    uint64_t permissions;        /* the bot's, there */
    uint64_t source;             /* the message that was pressed, or 0 */
    uint64_t source_interaction; /* if that message is private, the interaction that made it; else 0 */
    const char *secret;
};

struct interaction_response {
    struct interaction_token token;
    enum response_state state;
    bool wants_choices;            /* it cannot be deferred, so if it is late it offers none */
    bool may_replace_source;       /* the fallback text may replace the private message that was pressed */
    struct json_object *menu_rows; /* if a menu was used, its message's components, until the callback */
    bool has_cleared_menu;
    char *command; /* what it asked for, or NULL */
    enum first_reply first_reply;

    /* The rest is private to interaction_response.c. */
    TAILQ_ENTRY(interaction_response) by_age;
    struct bot *bot;
    struct alarm *alarm;
    int64_t defer_at;
    int holders;
    char *fallback;
    void (*waiter)(void *context);
    void *waiter_context;
    void (*on_reply)(void *context);
    void *on_reply_context;
    uint64_t last_press; /* on the private message that it made */
};

struct interaction_responses *responses_new(void);
/* Only once `rest` has been freed. */
void responses_free(struct interaction_responses *responses);

/* Starts the timer for a new interaction, and returns a reference to its response. NULL for a repeat. */
struct interaction_response *response_open(struct bot *bot, const struct interaction_token *token);
/* Returns a reference to the response for a stored token; NULL if the token is NULL or malformed. */
struct interaction_response *response_find(struct bot *bot, const char *answer_token);
/* Drops a reference. NULL is ignored. */
void response_release(struct interaction_response *response);

const char *answer_token(struct arena *arena, const struct interaction_response *response);

/* Calls `waiter` once the request in flight has ended. Only one may wait. */
void response_await(struct interaction_response *response, void (*waiter)(void *context), void *context);

/* The one callback, for RESPONSE_DUE. It takes `data`, which may be NULL. `done` must set the state; without
 * it the state becomes RESPONSE_SENT. */
void response_call_back(struct interaction_response *response, enum callback_type type,
                        struct json_object *data, struct file file, rest_callback *done, void *context);

/* A request on the interaction's webhook; the route's first two holes are filled in, and any third with
 * "@original". */
struct rest_request response_request(struct arena *arena, const struct interaction_response *response,
                                     const char *route);

/* Sets markdown to send in private if no reply has responded to the interaction within `wait`. */
void response_set_fallback(struct interaction_response *response, const char *content, int64_t wait);

/* The callback, for RESPONSE_DUE with `menu_rows`. Discord's apps go on showing a menu's option as chosen,
 * and send nothing if it is picked again, until its message is edited. If Discord refuses the edit, it is due
 * again. */
void response_clear_menu(struct interaction_response *response);

/* Leaves only `content` of the private message that was pressed, whose buttons are out of date. It is not
 * deleted, because Discord shows the answer as a reply to it. */
void response_retire_source(struct interaction_response *response, const char *content);

/* The command that the private message that was pressed is an answer to; NULL if that is no longer known. */
const char *response_source_command(const struct interaction_response *response);

/* A reference to the same person's last try at the same command, if Discord told them that it had failed, or
 * they pressed twice. */
struct interaction_response *response_find_first_try(const struct interaction_response *response);

/* The host's reply has been dealt with. The first time, this calls what response_await_reply() was given. */
void response_note_reply(struct interaction_response *response, enum first_reply reply);
void response_await_reply(struct interaction_response *response, void (*on_reply)(void *context),
                          void *context);
