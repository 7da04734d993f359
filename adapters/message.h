/* What crosses the networks' seam: one incoming type, one outgoing type, and receipts.
 *
 * People, channels, communities and messages are all named NETWORK:ID, as in "matrix:@ada:example.org".
 * Times are Unix milliseconds. An optional string is NULL when absent. */
#pragma once

#include "adapters/pace.h"
#include "common/styled.h"

enum {
    LONGEST_INCOMING_TEXT =
        16384, /* bytes; chat refuses a longer command, so an adapter may cut one byte later */
    LARGEST_ATTACHMENT = 65536,
    PROMPT_ANSWER_MS =
        1500, /* a message with an answer token gets a placeholder if it has no reply by then */
};

enum incoming_kind {
    INCOMING_TALK,    /* any message; chat decides whether it is a command or a move */
    INCOMING_COMMAND, /* meant for us, and so in need of no prefix: a slash command, a leading mention of us
                       */
    INCOMING_ACTION,  /* an offered action was taken, and the text is its command */
    /* The bot has been added to the community, and may speak in the channel. There need be no sender. The
     * text names the permissions that it lacks, a line each. */
    INCOMING_ADDED,
    /* The bot is no longer in the community. Only the id, community and channel matter. */
    INCOMING_REMOVED,
};

struct incoming {
    enum incoming_kind kind;
    const char *id; /* made by the network, and the same if the event is repeated; dice are drawn from it */
    int64_t time;   /* when the network received it, or 0 for now */
    /* Both are 0 unless another server relayed it. */
    int64_t written; /* our best estimate of when it was sent, by our own clock */
    int64_t lag;     /* how long that server claims that it was on its way */

    struct person sender; /* with a NULL id (the terminal only): whoever is to act */
    const char *locale;   /* optional: what the sender's client is set to, such as "es-ES" */
    bool is_moderator;
    bool moderates_only_channel; /* if they do: by a right in this channel that they lack in its community */

    const char *community;      /* who shares ratings: a guild, or else the channel itself */
    const char *community_name; /* optional */
    const char *channel;        /* an adapter keeps it the same when a room is replaced */
    /* Optional. A private thread or a forum post counts as a channel of its own, since what is said there
     * cannot go to the channel that holds it. This is that channel, whose settings apply. */
    const char *parent_channel;
    const char *thread;   /* optional */
    const char *reply_to; /* optional */
    bool is_direct;
    bool is_encrypted; /* the channel is, end to end */
    bool is_unlisted;  /* the operator has a list of the communities to serve, and this is not on it */
    int64_t game;      /* if the network itself knows which game's thread this is; else 0 */

    /* Without any quoted reply, and with the Nth mention (from 0) written <@N>. It may be bad UTF-8. */
    const char *text;
    const struct person *mentions; /* a mention of the bot itself has the id "self" */
    size_t mention_count;

    /* Fetched only if incoming_is_command(). */
    struct bytes attachment;
    const char *attachment_fault; /* why one could not be fetched, as in "it is larger than 64 KiB" */

    /* Optional, and private to the adapter: what it needs to answer this very message. It is stored with
     * each reply, and never logged. A message that has one always gets at least one reply. */
    const char *answer_token;

    /* It was sent before the bot came back from a restore (see RESTORED_STATE), so it may have been answered
     * already. */
    bool is_reread;
    /* With is_reread: the `confirmation` of the bot's own first reply to it that has one. 0 if no such reply
     * is still in the channel, or if this message has been edited. */
    uint32_t confirmation;
};

/* Whether the text begins with "!chess", however it was typed, or needs no prefix. */
bool incoming_is_command(const struct incoming *message);
/* What follows that prefix, or NULL. */
const char *after_command_prefix(const char *text);

enum action_style { ACTION_PLAIN, ACTION_MAIN, ACTION_GOOD, ACTION_DANGER };

/* Something to tap. A network without such things leaves them out; the text always says what to type. */
struct action {
    const char *label;   /* at most 80 characters */
    const char *command; /* comes back as the text of an INCOMING_ACTION */
    enum action_style style;
    const char *menu; /* optional: neighbours with the same menu are choices under that prompt, not buttons */
    const char *asks; /* optional: first ask for a long text under this label, and add it to the command */
};

/* An action that can be taken by reacting to its message, where there are no buttons. */
struct reaction {
    const char *symbol;
    const struct action *action;
    bool affects_play; /* it could decide a game, so there must be no doubt who sent it */
};

struct sent_picture {
    struct bytes png; /* empty if there is no picture */
    int width, height;
    const char *alt_text;
};

struct file {
    struct bytes contents;
    const char *name;       /* NULL if there is no file; only letters, digits, '-' and '.' */
    const char *media_type; /* one that begins "image/" should be shown, not just offered */
    int width, height;      /* of an image */
};

struct confirmation {
    const char *message;
    uint32_t value;
};

struct outgoing {
    int64_t number;  /* the receipt repeats it */
    const char *key; /* for idempotency: 24 random letters and digits, the same on every attempt */
    bool is_retry;   /* it may have been sent already, before a restart or a DELIVERY_LATER */
    int64_t game;    /* what it is about, or 0 */

    const char *community;
    const char *channel;
    const char *thread;      /* optional */
    const char *thread_name; /* optional: begin a thread at this message, and name it in the receipt */
    const char *direct_to;   /* optional: a person; send to them directly, and not to the channel at all */
    const char *reply_to;    /* optional: show it as a reply to this message */
    const char *replaces;    /* optional: edit this message of ours, or post anew if that cannot be done */

    const char *cause;        /* optional: the id of the incoming message that led to this one */
    const char *answer_token; /* optional: that message's token */
    bool shows_cause; /* it must go by that token even if one answer has gone, so that all can see the id */
    bool is_private;  /* for that message's sender alone, where the network can do that */

    /* 0, or a number from 2^30 to 2^31 - 1 that says which game and position `reply_to` was taken for. The
     * adapter keeps it in the message, out of sight and unencrypted, to read it back after a restore. */
    uint32_t confirmation;

    const struct language *language; /* of the text, and so for whatever an adapter adds; NULL is English */
    const char *text;                /* styled; it is a real notification if a span in it notifies */
    /* Optional: the board or table as fixed-width lines, to go after the text if there is no picture or
     * the picture cannot be sent. */
    const char *drawing;
    struct sent_picture picture;
    struct file file; /* never together with a picture */

    const struct action *actions;
    size_t action_count;

    bool needs_date; /* the receipt is to say when it was posted */
    bool is_turn;    /* or other news of a game, and so it should not wait behind answers */

    /* Several replies in one message, which is no reply to any. It keeps within its network's limits. */
    bool is_merged;
    const struct sent_picture *more_pictures; /* after `picture` */
    size_t more_picture_count;
    const size_t *row_lengths; /* how many of the actions stand in each row */
    size_t row_count;
    const struct confirmation *confirmations; /* each for the message that it names; at most one a row */
    size_t confirmation_count;
    const struct reaction *reactions;
    size_t reaction_count;

    bool avoids_captions, avoids_notices; /* the channel's settings, where the network `may_lose_words` */
};

enum delivery {
    DELIVERY_DONE,
    DELIVERY_LATER,  /* offer it again after `retry_after`; what is behind it in its channel waits */
    DELIVERY_FAILED, /* permanently; the adapter has logged why */
};

struct receipt {
    int64_t number;
    enum delivery delivery;
    const char *message; /* optional: the id that it was posted under; for an edit, the original's */
    const char *thread;  /* optional: the thread that it began */
    /* With `needs_date`: when its words were first there to be read, on the same clock as `incoming.time`. An
     * estimate must err early. 0 if it is not known. */
    int64_t date;
    int64_t retry_after;
    struct pace pace;
};
