/* The host thread's state. It works in rounds: each is one transaction, over all that has come in since the
 * last. Nothing leaves the thread until that has been committed, and a round that fails is done again. */
#pragma once

#include "daemon/chat/chat.h"
#include "daemon/engine/engine.h"
#include "daemon/engine/network_clock.h"
#include "daemon/engine/outbox/outbox_lanes.h"
#include "daemon/engine/status/counters.h"
#include "daemon/engine/worker.h"

/* The clock in which a simulated date is kept. */
#define SIMULATED_CLOCK "simulated date"

enum { MOST_IN_A_ROUND = 256 };

/* One of the networks that this daemon serves. */
struct post {
    const struct network *network;
    struct share share;

    bool has_agreed; /* with other daemons, through this connection, on the account and the shards */
    bool is_held, is_standing_by, has_given_up;
    uint32_t tenure;
    struct lanes lanes;
};

/* Whether this daemon advances the network's clock, and rings its timers. */
static inline bool post_keeps_time(const struct post *post)
{
    return post->is_held && post->share.first == 0;
}

/* The last one called. muster.c explains. */
struct muster {
    int64_t number;
    bool is_open;     /* until all have answered, or this daemon has */
    int64_t present;  /* shards, for the keeper */
    int64_t heard_at; /* steady time, for the others */
};

/* All that a round changes in memory, so that one assignment undoes it. */
struct progress {
    struct network_clock clocks[MOST_NETWORKS];
    struct muster musters[MOST_NETWORKS];
    int64_t simulated_date;
    int64_t first_wall_due; /* no timer on the wall clock is earlier */
    int64_t pruned_at;
    bool jobs_may_wait;
    size_t busy_workers;

    /* How far the terminal's first script has got. */
    size_t heard;
    int64_t waited;
    bool has_jumped, is_script_over;

    /* Counts for the vitals, since the round began. */
    int64_t messages[MOST_NETWORKS], refusals, timers;
};

struct desk {
    const struct engine_plan *plan;
    struct mailbox *mailbox, *loop_mailbox;
    struct vitals *vitals;
    pthread_t thread;

    struct host host;
    struct keyring *keys;
    struct settings *reloaded; /* NULL until then */
    struct throttle *throttle;

    struct post posts[MOST_NETWORKS];
    size_t post_count;
    int64_t review_at; /* steady time at which to try for networks again; 0 at first */
    struct notes backlog;
    struct notes scripts; /* the terminal's batches that have `stored` */
    struct progress progress;
    struct worker *workers;
    size_t most_workers;

    struct failure {
        int64_t since, logged_at, retry_at; /* steady time; all 0 while the database works */
        int64_t pause;
    } failure;
    bool is_draining, has_drained, is_stopping, is_halted;
};

/* desk.c. The desk comes with its posts' networks and shares, and takes the keys. desk_join() returns once a
 * NOTE_STOP has been dealt with. */
void desk_start(struct desk *desk, struct db *db, struct keyring *keys);
void desk_join(struct desk *desk);
int64_t desk_date(const struct desk *desk);
/* NULL unless this daemon holds that network. */
struct post *desk_post(struct desk *desk, const char *network);
bool desk_reload_keys(struct desk *desk, struct problem *problem);
/* Touches the database no more, and has the daemon exit with this reason. */
void desk_halt(struct desk *desk, const char *format, ...) PRINTF_LIKE(2, 3);
/* Posts a new note about a network to the event loop. */
void desk_tell(struct desk *desk, enum note_kind kind, size_t post, struct consignment *consignment);

/* round.c */
bool round_is_due(const struct desk *desk);
/* False if nothing was stored. */
bool round_run(struct desk *desk);
/* The date by which another round is due, if nothing comes in. */
int64_t round_next_date(const struct desk *desk);

/* parts.c: each is one piece of work within a round, and is undone alone if the database refuses it. */
void part_hear(struct desk *desk, const struct note *note, const struct incoming *message);
/* All of a batch but its messages. Receipts come before those, and the rest after. */
void part_take_receipts(struct desk *desk, const struct note *note);
void part_end_batch(struct desk *desk, const struct note *note);
void part_finish_job(struct desk *desk, const struct worker *worker);
void part_load_state(struct desk *desk, struct note *note);
void part_suggest(struct desk *desk, struct note *note);

/* timers.c */
bool timers_may_be_due(const struct desk *desk);
/* Rings those that are due, up to MOST_IN_A_ROUND. */
void timers_ring(struct desk *desk);
void timers_notice(struct desk *desk, const struct timer *timer);

/* script.c */
bool script_can_go_on(const struct desk *desk);
/* Whether any lines or time are left in the first. */
bool script_has_more(const struct desk *desk);
void script_go_on(struct desk *desk);
/* The id of the line whose consequences are being worked out, or NULL. */
const char *script_line(const struct desk *desk);

/* muster.c, for a network of which this daemon has only some shards */
#define MUSTER_NEWS "muster " /* begins no lane's name */
void muster_caught_up(struct desk *desk, const struct note *note);
void muster_hear(struct desk *desk, const struct note *note);
/* Stops the clock, whether or not the network is divided. */
void muster_cut_off(struct desk *desk, size_t index);

/* tenure.c, outside a round */
bool tenure_holds_any(const struct desk *desk);
bool tenure_is_due(const struct desk *desk);
/* Takes up whichever networks are free, and looks for what other daemons have left. False on trouble. */
bool tenure_review(struct desk *desk);
void tenure_end(struct desk *desk, size_t index);
/* Frees its shards, up to this one, for other daemons. */
void tenure_let_go(struct desk *desk, size_t index, int last);
/* Hears other daemons' news, and lets go of everything if the connection has been lost. */
void tenure_listen(struct desk *desk);
/* In a round: tells whichever daemon holds its network of a new reply. */
void tenure_announce(struct desk *desk, const struct reply *reply);
