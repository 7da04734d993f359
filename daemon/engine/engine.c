#include "daemon/engine/engine.h"

#include <malloc.h>
#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

#include "common/crash_guard.h"
#include "common/log.h"
#include "daemon/engine/admin_reader.h"
#include "daemon/engine/after_restore.h"
#include "daemon/engine/host_thread.h"
#include "daemon/engine/languages.h"
#include "daemon/engine/network_port.h"
#include "daemon/engine/state_keys.h"
#include "daemon/engine/status/metrics.h"
#include "daemon/engine/status/service.h"
#include "daemon/engine/web_port.h"
#include "daemon/host/learning/puzzle_book.h"

#define LONGEST_DRAIN (3 * SECOND)

static const int signal_numbers[] = {SIGTERM, SIGINT, SIGHUP};

struct engine {
    const struct engine_plan *plan;
    struct problem *problem;
    enum engine_end end;
    bool is_draining, is_stopped;

    uv_loop_t loop;
    uv_poll_t mail_poll;
    uv_signal_t signals[COUNT_OF(signal_numbers)];
    uv_timer_t drain_limit;
    struct mailbox mailbox, host_mailbox;

    struct network_port ports[MOST_NETWORKS];
    size_t port_count;
    struct host_thread host_thread;
    struct counters counters;
    struct service service;
    struct metrics metrics;
    struct admin_socket admin_socket;
};

static void stop(struct engine *engine)
{
    if (engine->is_stopped) return;
    engine->is_stopped = true;
    for (size_t i = 0; i < engine->port_count; i++)
        network_port_close(&engine->ports[i]);
    mailbox_send(&engine->host_mailbox, thread_message_new(MAIL_STOP));
    service_close(&engine->service);
    admin_socket_close(&engine->admin_socket);
    uv_close((uv_handle_t *)&engine->mail_poll, NULL);
    uv_close((uv_handle_t *)&engine->drain_limit, NULL);
    for (size_t i = 0; i < COUNT_OF(engine->signals); i++)
        uv_close((uv_handle_t *)&engine->signals[i], NULL);
}

/* The caller has put the cause in `engine->problem`. */
static void fail(struct engine *engine)
{
    engine->end = ENGINE_FAILED;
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
    for (size_t i = 0; i < engine->port_count; i++)
        network_port_wind_down(&engine->ports[i]);
    mailbox_send(&engine->host_mailbox, thread_message_new(MAIL_DRAIN));
    uv_timer_start(&engine->drain_limit, on_drain_limit, LONGEST_DRAIN, 0);
}

static void reload(struct engine *engine)
{
    struct problem problem;
    struct thread_message *mail = thread_message_new(MAIL_RELOAD);
    mail->settings = installation_reread(engine->plan->installation, &problem);
    if (!mail->settings) log_error("the configuration stays as it was: %s", problem.text);
    mailbox_send(&engine->host_mailbox, mail);
}

static void on_signal(uv_signal_t *handle, int number)
{
    struct engine *engine = handle->data;
    /* At the console, SIGHUP means that the terminal has gone. */
    if (number == SIGHUP && !engine->plan->terminal)
        reload(engine);
    else if (engine->is_draining)
        stop(engine);
    else
        drain(engine);
}

static void close_port(struct engine *engine, struct network_port *port)
{
    network_port_close(port);
    for (size_t i = 0; i < engine->port_count; i++)
        if (!engine->ports[i].has_given_up) return;
    engine->end = engine->plan->terminal ? ENGINE_STOPPED : ENGINE_REFUSED;
    problem_set(engine->problem, "no network is left to serve; the log above says what to mend");
    stop(engine);
}

static void take_mail(struct engine *engine, struct thread_message *mail)
{
    struct network_port *port = &engine->ports[mail->network];
    switch (mail->kind) {
    case MAIL_OPEN:
        if (!engine->is_draining && !network_port_open(port, mail->lease_generation, engine->problem))
            fail(engine);
        break;
    case MAIL_CLOSE: close_port(engine, port); break;
    case MAIL_ADMIN: admin_reader_finish(&engine->admin_socket, mail); return;
    case MAIL_DRAINED: stop(engine); break;
    case MAIL_READY:
        log_info("Chancellor " CHANCELLOR_VERSION " is ready");
        service_ready();
        break;
    case MAIL_HALTED:
        problem_set(engine->problem, "%s", mail->reason);
        fail(engine);
        break;
    default: network_port_take(port, mail); return;
    }
    thread_message_free(mail);
}

static void on_mail(uv_poll_t *mail_poll, int status, int events)
{
    (void)status, (void)events;
    struct engine *engine = mail_poll->data;
    struct mail_queue received = mailbox_collect(&engine->mailbox);
    for (struct thread_message *mail; !engine->is_stopped && (mail = mail_queue_pop(&received));)
        take_mail(engine, mail);
    mail_queue_free(&received);
}

static void add_port(struct engine *engine, const struct network *network, const struct share *share,
                     const struct keyring *keys)
{
    const struct engine_plan *plan = engine->plan;
    struct network_port *port = &engine->ports[engine->port_count];
    *port = (struct network_port){
        .port = {.loop = &engine->loop,
                 .settings = plan->installation->settings,
                 .commands = chat_commands(),
                 .share = *share,
                 .terminal = plan->terminal},
        .network = network,
        .index = engine->port_count++,
        .draw_defaults = plan->draw_defaults,
        .host_mailbox = &engine->host_mailbox,
    };
    port->port.state_keys = state_keys_derive(keys, network);
    network_port_prepare(port);
    engine->host_thread.slots[engine->host_thread.slot_count++] =
        (struct network_slot){.network = network, .lease = {.network = network->name, .share = *share}};
}

static void open_loop(struct engine *engine)
{
    if (uv_loop_init(&engine->loop) != 0) abort();
    service_open(&engine->service, &engine->loop, &engine->counters);
    mailbox_open(&engine->mailbox);
    mailbox_open(&engine->host_mailbox);
    uv_poll_init(&engine->loop, &engine->mail_poll, engine->mailbox.wake_fd);
    uv_poll_start(&engine->mail_poll, UV_READABLE, on_mail);
    uv_timer_init(&engine->loop, &engine->drain_limit);
    engine->mail_poll.data = engine->drain_limit.data = engine;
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
    engine->metrics = (struct metrics){.counters = &engine->counters,
                                       .networks = engine->plan->networks,
                                       .backup_note = installation_backup_note(engine->plan->installation)};
    if (!metrics_open(&engine->metrics, (uint16_t)settings_integer(settings, "daemon.metrics_port"),
                      engine->problem))
        fail(engine);
}

/* Games matter more, so they go on without it. */
static void open_admin_socket(struct engine *engine)
{
    struct problem problem;
    if (!engine->plan->terminal &&
        !admin_socket_open(&engine->admin_socket, &engine->loop, engine->plan->installation,
                           &engine->host_mailbox, &problem))
        log_error("`chancellor admin` will not work: %s", problem.text);
}

/* libpq looks names up in a call that cannot be interrupted. While it reconnects no network is held, so there
 * is nothing to store, and no reason to wait for it. */
static void exit_if_host_thread_hangs(const struct engine *engine)
{
    for (size_t i = 0; i < engine->port_count; i++)
        if (engine->counters.networks[i].is_held) return;
    if (engine->end != ENGINE_STOPPED || counters_busy_for(&engine->counters) < SECOND) return;
    log_warning("stopping without waiting for the database");
    _exit(EXIT_SUCCESS);
}

static enum engine_end run(const struct engine_plan *plan, const struct share *references, struct db *db,
                           struct keyring *keys, struct problem *problem)
{
    struct engine *engine = allocate(1, sizeof *engine);
    engine->plan = plan;
    engine->problem = problem;
    open_loop(engine);
    engine->host_thread = (struct host_thread){.plan = plan,
                                               .mailbox = &engine->host_mailbox,
                                               .loop_mailbox = &engine->mailbox,
                                               .counters = &engine->counters};
    for (size_t i = 0; plan->networks[i]; i++)
        add_port(engine, plan->networks[i], &references[i], keys);
    bool has_web_failed = !web_port_open(&engine->host_thread, problem);
    host_thread_start(&engine->host_thread, db, keys);
    open_admin_socket(engine);
    if (has_web_failed)
        fail(engine);
    else
        open_metrics(engine);

    uv_run(&engine->loop, UV_RUN_DEFAULT);

    metrics_close(&engine->metrics);
    exit_if_host_thread_hangs(engine);
    host_thread_join(&engine->host_thread);
    web_port_close(&engine->host_thread);
    mailbox_close(&engine->mailbox);
    mailbox_close(&engine->host_mailbox);
    uv_loop_close(&engine->loop);
    enum engine_end end = engine->end;
    for (size_t i = 0; i < engine->port_count; i++)
        state_keys_free(&engine->ports[i].port.state_keys);
    free(engine);
    return end;
}

enum engine_end engine_run(const struct engine_plan *plan, struct problem *problem)
{
    const struct installation *installation = plan->installation;
    struct share references[MOST_NETWORKS];
    for (size_t i = 0; plan->networks[i]; i++)
        if (!installation_share(installation, plan->networks[i], &references[i], problem))
            return ENGINE_FAILED;
    /* Let the write fail with EPIPE or EFBIG instead, which its caller handles. */
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    /* libuv's pool only draws, and each of its threads keeps memory of its own. */
    if (uv_available_parallelism() < 4) setenv("UV_THREADPOOL_SIZE", "2", false);
    /* By default glibc gives each thread its own heap, and free memory in one is of no use to the others. */
    mallopt(M_ARENA_MAX, 2);
    if (!installation_become_owner(installation, problem)) return ENGINE_FAILED;
    installation_load_languages(installation);
    puzzle_book_load(installation->folder);
    int lock = installation_lock(installation, installation->postgres && !plan->terminal, problem);
    if (lock < 0) return ENGINE_FAILED;
    crash_guard_install(installation->folder);
    struct db *db = installation_open_db(installation, DB_OWNER, problem);
    struct keyring *keys = db ? installation_open_keys(installation, db, problem) : NULL;
    enum engine_end end = keys && mark_as_restored_if_asked(db, problem)
                              ? run(plan, references, db, keys, problem)
                              : ENGINE_FAILED;
    db_close(db);
    close(lock);
    return end;
}
