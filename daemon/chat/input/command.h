/* One row of the command table. */
#pragma once

#include "adapters/command_spec.h"
#include "adapters/network.h"
#include "daemon/chat/input/request.h"

enum topic {
    TOPIC_NONE, /* only buttons send it */
    TOPIC_START,
    TOPIC_LEARNING,
    TOPIC_TURNS,
    TOPIC_ENDINGS,
    TOPIC_CLOCKS,
    TOPIC_FAIRNESS,
    TOPIC_RECORDS,
    TOPIC_ARMIES,
    TOPIC_COMMUNITY,
    TOPIC_TOURNAMENTS,
    TOPIC_ARENAS,
    TOPIC_LEAGUES,
    TOPIC_SERIES,
    TOPIC_ORGANISING,
    TOPIC_ARBITERS,
    TOPIC_TEAMS,
    TOPIC_CAPTAINS,
    TOPIC_PERSONAL,
    TOPIC_MODERATORS,
    TOPIC_COUNT,
};

/* Which game a command is about. The handler is called only with one that fits. */
enum target {
    TARGET_NONE,
    TARGET_PLAYING,  /* in progress, and the sender's */
    TARGET_MY_TURN,  /* the same, with the sender to act */
    TARGET_OPEN,     /* not over; the sender's, or any here for a moderator */
    TARGET_WATCHED,  /* begun, and anyone's here */
    TARGET_RECORD,   /* anyone's here; failing an open one, the last */
    TARGET_FINISHED, /* the sender's */
    TARGET_OFFER,    /* with a challenge or an offer for the sender */
    TARGET_OFFERED,  /* with a challenge or an offer of the sender's */
    TARGET_SET_UP,   /* waiting for the sender's `ready` */
    TARGET_VOTE,     /* begun, with a crowd of this channel */
};

struct suggestions {
    struct suggestion *items;
    size_t count, most;
    const char *option, *typed;
    const struct language *language; /* of the labels */
};

struct command {
    struct command_spec spec; /* first, so that each points to the other */
    const char *usage;        /* a template of what follows the name; NULL if nothing may */
    const char *detail;       /* optional: a template with no slots, for `help NAME` and the manual */
    const char *aliases;      /* optional: other names, with commas between */
    enum topic topic;
    enum target target;
    bool takes_challenges; /* with TARGET_RECORD: a game that has not begun will do */
    bool means_finished;   /* with TARGET_RECORD: the last game that ended comes before an open one */
    bool falls_back;       /* if several open games fit, it means the last one that ended */
    bool is_for_waiting;   /* of several games, it means one that waits for the opponent */
    bool takes_number;     /* a plain number among its words can only be the game's */
    unsigned agrees_to;    /* the mark of the opponent's offer that it accepts, if any */
    bool for_moderators;
    void (*run)(struct request *request);
    /* Optional: values for an option that `completes`. It must write nothing. */
    void (*suggest)(struct request *request, struct suggestions *found);
};

/* A message's text, clean and with a phone's typography undone. */
const char *plain_text(struct arena *arena, const char *text);
/* Whether the sender alone sees the request and a private answer to it. */
static inline bool is_in_private(const struct request *request)
{
    return request->message->is_direct || request->origin.token;
}
/* For what others must not read. Where all would see the answer, it goes to the sender's direct chat. */
void answer_in_secret(const struct request *request, const struct message_builder *builder);

/* The channel that a list keeps to. NULL in a direct chat, where it covers them all. */
static inline const char *channel_in_view(const struct request *request)
{
    return request->message->is_direct ? NULL : request->origin.venue.channel;
}

/* Reads `2` or `page 2`, if either is there, as the last words. False if it has refused the command. */
static inline bool take_page(struct request *request, int64_t *page)
{
    take_if(request, "page");
    take_integer(request, 1, INT32_MAX, page);
    return expect_end(request);
}

/* Its name and usage. */
const char *command_form(struct arena *arena, const struct command *command);
/* What follows those whole words, in any case and with any gaps or dashes between them; or NULL. */
const char *after_phrase(const char *text, const char *phrase, size_t length);

/* Adds one, if there is room and either text holds what has been typed. Both are cut to fit. */
void suggest(struct request *request, struct suggestions *found, const char *label, const char *value);

/* Options that many rows have. */
#define GAME_OPTION                                                                                          \
    {                                                                                                        \
        "number", TEMPLATE("Which game, if you have several"), OPTION_INTEGER, .lead = "#"                   \
    }
#define VARIANT_OPTION                                                                                       \
    {                                                                                                        \
        "game", TEMPLATE("Which game"), OPTION_TEXT, .completes = true                                       \
    }
#define TOURNAMENT_NAME_OPTION                                                                               \
    {                                                                                                        \
        "name", TEMPLATE("Which tournament, if there are several"), OPTION_TEXT, .completes = true           \
    }
#define PAGE_OPTION                                                                                          \
    {                                                                                                        \
        "page", TEMPLATE("Which page"), OPTION_INTEGER, .lead = "page "                                      \
    }
#define OPTIONS(...) ((const struct option_spec[]){__VA_ARGS__, {0}})
#define CHOICES(...) ((const char *const[]){__VA_ARGS__, NULL})
