#include "daemon/engine/engine.h"

#include <malloc.h>
#include <signal.h>
#include <sodium.h>
#include <stdlib.h>
#include <unistd.h>

#include "common/log.h"
#include "daemon/engine/host_thread.h"
#include "daemon/engine/network_port.h"
#include "daemon/engine/status/metrics.h"
#include "daemon/engine/status/service.h"

#define LONGEST_DRAIN (3 * SECOND)

static const int signal_numbers[] = {SIGTERM, SIGINT, SIGHUP};

struct engine {
    const struct engine_plan *plan;
    struct problem *problem;
    bool has_failed, is_draining, is_stopped;

    uv_loop_t loop;
    uv_poll_t bell;
    uv_signal_t signals[COUNT_OF(signal_numbers)];
    uv_timer_t drain_limit;
    struct mailbox mailbox, host_mailbox;

    struct station stations[MOST_NETWORKS];
    size_t station_count;
    struct desk desk;
    struct vitals vitals;
    struct service service;
    struct metrics metrics;
};

static void stop(struct engine *engine)
{
    if (engine->is_stopped) return;
    engine->is_stopped = true;
    for (size_t i = 0; i < engine->station_count; i++)
        station_close(&engine->stations[i]);
    mailbox_post(&engine->host_mailbox, note_new(NOTE_STOP));
    service_close(&engine->service);
    uv_close((uv_handle_t *)&engine->bell, NULL);
    uv_close((uv_handle_t *)&engine->drain_limit, NULL);
    for (size_t i = 0; i < COUNT_OF(engine->signals); i++)
        uv_close((uv_handle_t *)&engine->signals[i], NULL);
}

/* With the cause in the engine's problem. */
static void fail(struct engine *engine)
{
    engine->has_failed = true;
    stop(engine);
}

static void on_drain_limit(uv_timer_t *timer)
{
    log_info("the replies that are still queued will be sent after the next start");
    stop(timer->data);
}

static void drain(struct engine *engine)
{
    engine->is_draining = true;
    log_info("stopping");
    service_stopping();
    for (size_t i = 0; i < engine->station_count; i++)
        station_wind_down(&engine->stations[i]);
    mailbox_post(&engine->host_mailbox, note_new(NOTE_DRAIN));
    uv_timer_start(&engine->drain_limit, on_drain_limit, LONGEST_DRAIN, 0);
}

static void reload(struct engine *engine)
{
    struct problem problem;
    struct note *note = note_new(NOTE_RELOAD);
    note->settings = installation_reread(engine->plan->installation, &problem);
    if (!note->settings) log_error("the configuration stays as it was: %s", problem.text);
    mailbox_post(&engine->host_mailbox, note);
}

static void on_signal(uv_signal_t *handle, int number)
{
    struct engine *engine = handle->data;
    /* At a terminal, a hang-up means what it says. */
    if (number == SIGHUP && !engine->plan->terminal)
        reload(engine);
    else if (engine->is_draining)
        stop(engine);
    else
        drain(engine);
}

static void close_station(struct engine *engine, struct station *station)
{
    station_close(station);
    for (size_t i = 0; i < engine->station_count; i++)
        if (!engine->stations[i].has_given_up) return;
    engine->has_failed = !engine->plan->terminal;
    problem_set(engine->problem, "no network is left to serve; the log above says what to mend");
    stop(engine);
}

static void take_note(struct engine *engine, struct note *note)
{
    struct station *station = &engine->stations[note->network];
    switch (note->kind) {
    case NOTE_OPEN:
        if (!engine->is_draining && !station_open(station, note->tenure, engine->problem)) fail(engine);
        break;
    case NOTE_CLOSE: close_station(engine, station); break;
    case NOTE_DRAINED: stop(engine); break;
    case NOTE_READY:
        log_info("Chancellor " CHANCELLOR_VERSION " is ready");
        service_ready();
        break;
    case NOTE_HALTED:
        problem_set(engine->problem, "%s", note->reason);
        fail(engine);
        break;
    default: station_take(station, note); return;
    }
    note_free(note);
}

static void on_mail(uv_poll_t *bell, int status, int events)
{
    (void)status, (void)events;
    struct engine *engine = bell->data;
    struct notes mail = mailbox_collect(&engine->mailbox);
    for (struct note *note; !engine->is_stopped && (note = notes_pop(&mail));)
        take_note(engine, note);
    notes_free(&mail);
}

static void add_station(struct engine *engine, const struct network *network, const struct share *share,
                        const struct keyring *keys)
{
    const struct engine_plan *plan = engine->plan;
    struct station *station = &engine->stations[engine->station_count];
    *station = (struct station){
        .port = {.loop = &engine->loop,
                 .settings = plan->installation->settings,
                 .commands = chat_commands(),
                 .share = *share,
                 .terminal = plan->terminal},
        .network = network,
        .index = engine->station_count++,
        .manner = plan->manner,
        .host_mailbox = &engine->host_mailbox,
    };
    network_state_key(keys, network, station->port.state_key);
    station_prepare(station);
    engine->desk.posts[engine->desk.post_count++] = (struct post){.network = network, .share = *share};
}

static void open_loop(struct engine *engine)
{
    if (uv_loop_init(&engine->loop) != 0) abort();
    service_open(&engine->service, &engine->loop, &engine->vitals);
    mailbox_open(&engine->mailbox);
    mailbox_open(&engine->host_mailbox);
    uv_poll_init(&engine->loop, &engine->bell, engine->mailbox.bell);
    uv_poll_start(&engine->bell, UV_READABLE, on_mail);
    uv_timer_init(&engine->loop, &engine->drain_limit);
    engine->bell.data = engine->drain_limit.data = engine;
    for (size_t i = 0; i < COUNT_OF(engine->signals); i++) {
        uv_signal_init(&engine->loop, &engine->signals[i]);
        engine->signals[i].data = engine;
        uv_signal_start(&engine->signals[i], on_signal, signal_numbers[i]);
    }
}

static void open_metrics(struct engine *engine)
{
    const struct settings *settings = engine->plan->installation->settings;
    if (engine->plan->terminal || !settings_given(settings, "daemon.metrics_port")) return;
    engine->metrics = (struct metrics){.vitals = &engine->vitals, .networks = engine->plan->networks};
    if (!metrics_open(&engine->metrics, (uint16_t)settings_integer(settings, "daemon.metrics_port"),
                      engine->problem))
        fail(engine);
}

static bool run(const struct engine_plan *plan, const struct share *shares, struct db *db,
                struct keyring *keys, struct problem *problem)
{
    struct engine *engine = allocate(1, sizeof *engine);
    engine->plan = plan;
    engine->problem = problem;
    open_loop(engine);
    engine->desk = (struct desk){.plan = plan,
                                 .mailbox = &engine->host_mailbox,
                                 .loop_mailbox = &engine->mailbox,
                                 .vitals = &engine->vitals};
    for (size_t i = 0; plan->networks[i]; i++)
        add_station(engine, plan->networks[i], &shares[i], keys);
    desk_start(&engine->desk, db, keys);
    open_metrics(engine);

    uv_run(&engine->loop, UV_RUN_DEFAULT);

    metrics_close(&engine->metrics);
    desk_join(&engine->desk);
    mailbox_close(&engine->mailbox);
    mailbox_close(&engine->host_mailbox);
    uv_loop_close(&engine->loop);
    bool has_failed = engine->has_failed;
    sodium_memzero(engine, sizeof *engine);
    free(engine);
    return !has_failed;
}

bool engine_run(const struct engine_plan *plan, struct problem *problem)
{
    const struct installation *installation = plan->installation;
    struct share shares[MOST_NETWORKS];
    for (size_t i = 0; plan->networks[i]; i++)
        if (!installation_share(installation, plan->networks[i], &shares[i], problem)) return false;
    /* Each of these is an error that its writer deals with. */
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    /* libuv's pool only draws, and each of its threads keeps memory of its own. */
    if (uv_available_parallelism() < 4) setenv("UV_THREADPOOL_SIZE", "2", false);
    /* glibc would also give each thread a heap of its own, and none would lend another its free memory. */
    mallopt(M_ARENA_MAX, 2);
    if (!installation_become_owner(installation, problem)) return false;
    int lock = installation_lock(installation, installation->postgres && !plan->terminal, problem);
    if (lock < 0) return false;
    struct db *db = installation_open_db(installation, DB_OWNER, problem);
    struct keyring *keys = db ? installation_open_keys(installation, db, problem) : NULL;
    bool has_run = keys && run(plan, shares, db, keys, problem);
    db_close(db);
    close(lock);
    return has_run;
}
