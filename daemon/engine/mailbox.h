/* All that passes between the event loop, the host thread and the workers, which share nothing else. */
#pragma once

#include <pthread.h>

#include "adapters/network.h"

enum { MOST_NETWORKS = 4 };

enum note_kind {
    /* To the host thread, and back once they are done. */
    NOTE_BATCH,
    NOTE_LOAD_STATE,
    NOTE_SUGGEST,
    /* To the host thread. */
    NOTE_CUT_OFF,
    NOTE_MUSTER,
    NOTE_GIVEN_UP,
    NOTE_JOB_DONE,
    NOTE_RELOAD,
    NOTE_DRAIN,
    NOTE_STOP,
    /* To the event loop. */
    NOTE_READY,
    NOTE_OPEN,
    NOTE_CLOSE,
    NOTE_SEND,
    NOTE_CATCH_UP,
    NOTE_DRAINED,
    NOTE_HALTED,
};

struct note {
    struct note *next;
    enum note_kind kind;
    struct arena arena;

    size_t network;
    uint32_t tenure;      /* counts the times that the network has been opened; an older note is void */
    int64_t steady, wall; /* when it was written */

    struct batch *batch;
    struct parcel **parcels; /* what each of the batch's receipts answers, or NULL */

    void *context;
    state_loaded *loaded;
    const char *prefix;
    struct state_entry *entries;
    suggestions_found *found; /* the message is in `batch` */
    const char *option, *typed;
    struct suggestion *suggestions;
    size_t count; /* of entries or suggestions */

    struct consignment *consignment;
    struct worker *worker;
    struct settings *settings;
    const char *reason; /* for halting */
    const char *news;   /* of a muster */
};

NEVER_NULL struct note *note_new(enum note_kind kind);
/* With its batch, settings and share of a consignment. */
void note_free(struct note *note);

/* First in, first out. `{0}` is empty. */
struct notes {
    struct note *first, *last;
};

void notes_push(struct notes *notes, struct note *note);
/* NULL if there is none. */
struct note *notes_pop(struct notes *notes);
void notes_free(struct notes *notes);

/* Any thread may post. `bell` is readable while there is something to collect. */
struct mailbox {
    pthread_mutex_t mutex;
    struct notes notes;
    int bell;
};

void mailbox_open(struct mailbox *mailbox);
void mailbox_close(struct mailbox *mailbox);
void mailbox_post(struct mailbox *mailbox, struct note *note);
struct notes mailbox_collect(struct mailbox *mailbox);
