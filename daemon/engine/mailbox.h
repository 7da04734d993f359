/* All that passes between the event loop, the host thread and the workers, which share nothing else. */
#pragma once

#include <pthread.h>

#include "adapters/network.h"

enum mail_kind {
    /* To the host thread, and back once they are done. */
    MAIL_BATCH,
    MAIL_LOAD_STATE,
    MAIL_SUGGEST,
    MAIL_ADMIN,
    /* To the host thread. */
    MAIL_WEB, /* its context is the request, which goes back to the web server */
    MAIL_CUT_OFF,
    MAIL_CLOCK_NEWS,
    MAIL_GIVEN_UP,
    MAIL_JOB_DONE,
    MAIL_RELOAD,
    MAIL_DRAIN,
    MAIL_STOP,
    /* To the event loop. */
    MAIL_READY,
    MAIL_OPEN,
    MAIL_CLOSE,
    MAIL_SEND,
    MAIL_CATCH_UP,
    MAIL_LEAVE,
    MAIL_STATE_KEYS,
    MAIL_DRAINED,
    MAIL_HALTED,
};

struct thread_message {
    struct thread_message *next;
    enum mail_kind kind;
    struct arena arena;
    struct arena answer_arena; /* for `entries` or `suggestions`; emptied if the transaction is retried */

    size_t network;
    uint32_t lease_generation; /* a message from an earlier lease is ignored */
    int64_t steady, wall;      /* when it was written */

    struct batch *batch;
    struct pending_reply **answered; /* what each of the batch's receipts answers, or NULL */

    void *context;
    state_loaded *loaded;
    const char *prefix;
    struct state_entry *entries;
    suggestions_found *found; /* the message is in `batch` */
    const char *option, *typed;
    struct suggestion *suggestions;
    size_t count; /* of entries or suggestions */

    struct send_batch *send_batch;
    struct worker *worker;
    struct settings *settings;
    struct state_keys state_keys;
    struct {
        const char *request;
        const char *answer, *change; /* in `answer_arena` */
    } admin;
    const char *community; /* to leave */
    const char *reason;    /* for halting */
    const char *news;      /* of a shard clock */
};

NEVER_NULL struct thread_message *thread_message_new(enum mail_kind kind);
/* Also frees its batch, settings and state keys, and releases its send_batch. */
void thread_message_free(struct thread_message *mail);

/* First in, first out. `{0}` is empty. */
struct mail_queue {
    struct thread_message *first, *last;
};

void mail_queue_push(struct mail_queue *queue, struct thread_message *mail);
/* NULL if there is none. */
struct thread_message *mail_queue_pop(struct mail_queue *queue);
void mail_queue_free(struct mail_queue *queue);

/* Any thread may send. `wake_fd` is readable while there is something to collect. */
struct mailbox {
    pthread_mutex_t mutex;
    struct mail_queue queue;
    int wake_fd;
};

void mailbox_open(struct mailbox *mailbox);
void mailbox_close(struct mailbox *mailbox);
void mailbox_send(struct mailbox *mailbox, struct thread_message *mail);
struct mail_queue mailbox_collect(struct mailbox *mailbox);
