#include "daemon/engine/web_port.h"

#include <stdlib.h>

#include "common/log.h"
#include "common/strings.h"
#include "daemon/host/games/clocks.h"
#include "daemon/host/games/page_turns.h"
#include "daemon/host/page.h"
#include "daemon/web/configuration.h"
#include "daemon/web/routes/routes.h"
#include "daemon/web/routes/watches.h"
#include "daemon/web/server/server.h"

/* An outage is charged in steps, since each changes every turn that has been seen on the page. */
#define LEAST_CHARGED (SECOND / 5)
#define CHARGED_EVERY SECOND
/* If an outage has gone uncharged for longer, the host itself was held up, and that costs nobody. */
#define LONGEST_STEP (5 * SECOND)

/* The host thread's CPU in each second for requests that need no player's link. A large tournament's record
 * or standings take a while, and games come first. */
enum { WATCHERS_MICROSECONDS = 200000 };

struct web_port {
    struct web_server *server;
    struct watches *watches;
    struct host_page page;
    int64_t second_began, spent_on_watchers;
    bool was_serving;
    enum clock_state clocks_shown[MOST_NETWORKS];
};

/* Another daemon's changes would not reach our streams, and its networks' clocks cannot be read exactly. */
static bool is_serving(const struct host_thread *thread)
{
    for (size_t i = 0; i < thread->slot_count; i++)
        if (!thread->slots[i].lease.is_held && !thread->slots[i].has_given_up) return false;
    return slots_any_held(thread);
}

static enum clock_state state_of_clock(const struct host_thread *thread, size_t index)
{
    const struct network_clock *clock = &thread->state.clocks[index];
    if (clock->is_paused || thread->plan->is_simulated || !thread->slots[index].lease.is_held)
        return CLOCK_PAUSED;
    return clock->is_running ? CLOCK_RUNS : CLOCK_CUT_OFF;
}

static enum clock_state clock_state(const void *context, const char *network)
{
    const struct host_thread *thread = context;
    for (size_t i = 0; i < thread->slot_count; i++)
        if (same_text(network, thread->slots[i].network->name)) return state_of_clock(thread, i);
    return CLOCK_PAUSED;
}

static bool is_unlisted(const void *context, const struct venue *venue)
{
    const struct host_thread *thread = context;
    for (size_t i = 0; i < thread->slot_count; i++) {
        const struct network *network = thread->slots[i].network;
        if (network->is_unlisted && same_text(network->name, network_of(&thread->host, venue->channel)))
            return network->is_unlisted(thread->plan->installation->settings, venue->community,
                                        venue->channel);
    }
    return false;
}

static bool is_present(const void *context, const char *person, int64_t game)
{
    return watches_have_player(((const struct host_thread *)context)->web->watches, person, game);
}

static void send_to_host_thread(void *mailbox, struct web_request *request)
{
    struct thread_message *mail = thread_message_new(MAIL_WEB);
    mail->context = request;
    mailbox_send(mailbox, mail);
}

bool web_port_open(struct host_thread *thread, struct problem *problem)
{
    const struct settings *settings = thread->plan->installation->settings;
    if (!web_is_configured(settings)) return true;
    for (size_t i = 0; i < thread->slot_count; i++)
        if (!share_is_whole(&thread->slots[i].lease.share))
            return problem_set(problem,
                               "web.listen needs a daemon that serves every shard, but %s.own_shards is set",
                               thread->slots[i].network->name);
    struct web_server *server = web_server_open(settings, send_to_host_thread, thread->mailbox, problem);
    if (!server) return false;
    thread->web = allocate(1, sizeof *thread->web);
    *thread->web = (struct web_port){.server = server,
                                     .watches = watches_new(),
                                     .page = {.url = web_server_url(server),
                                              .link_lasts = settings_integer(settings, "web.link_days") * DAY,
                                              .is_present = is_present,
                                              .clock_state = clock_state,
                                              .is_unlisted = is_unlisted,
                                              .context = thread}};
    thread->host.page = &thread->web->page;
    return true;
}

void web_port_close(struct host_thread *thread)
{
    if (!thread->web) return;
    web_server_close(thread->web->server);
    watches_free(thread->web->watches);
    free(thread->web);
}

void web_port_note_change(void *context, struct db_change change)
{
    const struct host_thread *thread = context;
    if (thread->web) watches_note_change(thread->web->watches, change);
}

/* Whether every stream has to be told that a clock has started or stopped, or be ended. */
static bool are_all_stale(const struct host_thread *thread)
{
    for (size_t i = 0; i < thread->slot_count; i++)
        if (thread->web->clocks_shown[i] != state_of_clock(thread, i)) return true;
    return thread->web->was_serving != is_serving(thread);
}

int64_t web_port_due(const struct host_thread *thread)
{
    if (!thread->web || thread->is_draining) return NEVER;
    int64_t due = are_all_stale(thread) ? 0 : watches_due(thread->web->watches);
    for (size_t i = 0; i < thread->slot_count; i++) {
        int64_t charge_at = thread->state.outages[i].measured_at + CHARGED_EVERY;
        if (state_of_clock(thread, i) == CLOCK_CUT_OFF && charge_at < due) due = charge_at;
    }
    return due;
}

/* What a network's clock has missed is how much further it has fallen behind the steady time. */
static void charge_outage(struct host_thread *thread, size_t index)
{
    struct outage *outage = &thread->state.outages[index];
    struct network_clock *clock = &thread->state.clocks[index];
    enum clock_state state = state_of_clock(thread, index);
    int64_t now = steady_time(), lag = now - network_clock_read(clock, now);
    bool was_held_up = thread->failure.since || (outage->is_on && now - outage->measured_at > LONGEST_STEP);
    /* After a start or a pause, the network has a moment to bring what was sent meanwhile. */
    if (state == CLOCK_PAUSED || was_held_up || !outage->measured_at)
        outage->counts_from = now + PROMPT_GRACE;
    int64_t missed = lag - outage->lag;
    bool counts = now >= outage->counts_from;
    if (counts && missed >= LEAST_CHARGED) {
        host_charge_outage(&thread->host, thread->slots[index].network->name, missed);
        clock->first_due = INT64_MIN;
    }
    if (!counts || missed >= LEAST_CHARGED || missed < 0) outage->lag = lag;
    if (state == CLOCK_RUNS) outage->counts_from = 0;
    outage->is_on = state != CLOCK_RUNS;
    outage->measured_at = now;
}

void web_port_charge_outages(struct host_thread *thread)
{
    for (size_t i = 0; thread->web && i < thread->slot_count; i++)
        charge_outage(thread, i);
}

static bool has_time_for_watchers(struct web_port *web)
{
    if (steady_time() - web->second_began >= SECOND) {
        web->second_began = steady_time();
        web->spent_on_watchers = 0;
    }
    return web->spent_on_watchers < WATCHERS_MICROSECONDS;
}

void web_port_take(struct host_thread *thread, const struct thread_message *mail)
{
    struct web_request *request = mail->context;
    struct db *db = thread->host.db;
    if (request->closed_topic) return;
    if (!is_serving(thread) || thread->is_draining) {
        routes_refuse(request, 503, "unavailable", "This daemon is stopping, or is standing by for another.");
        return;
    }
    bool is_watchers = after_prefix(request->path, WATCH_PATH) || after_prefix(request->path, FEED_PATH);
    if (is_watchers && !has_time_for_watchers(thread->web)) {
        routes_refuse(request, 503, "unavailable", "The host is busy. Try again.");
        return;
    }
    web_port_charge_outages(thread);
    int64_t began = thread_cpu_microseconds();
    db_begin_part(db);
    thread->asked_at = mail->wall;
    routes_answer(&thread->host, thread->throttle, request,
                  thread->plan->is_simulated ? 0 : steady_time() - mail->steady);
    thread->asked_at = 0;
    if (is_watchers) thread->web->spent_on_watchers += thread_cpu_microseconds() - began;
    if (!db_end_part(db)) {
        thread->state.refusals++;
        log_error("a request from the page could not be stored, and has changed nothing: %s",
                  db_trouble_text(db));
        routes_refuse(request, 500, "failed", "Something went wrong, and nothing has changed.");
    }
    arena_free(db_arena(db));
}

void web_port_update(struct host_thread *thread)
{
    struct web_port *web = thread->web;
    if (!web) return;
    if (are_all_stale(thread)) watches_note_change(web->watches, (struct db_change){.is_everything = true});
    for (size_t i = 0; i < thread->slot_count; i++)
        web->clocks_shown[i] = state_of_clock(thread, i);
    web->was_serving = is_serving(thread);
    watches_update(web->watches, &thread->host, web->was_serving, steady_time() + SLICE_MS);
}

void web_port_answer(struct host_thread *thread, const struct thread_message *mail)
{
    watches_follow(thread->web->watches, mail->context);
    web_server_answer(thread->web->server, mail->context);
}

void web_port_end_transaction(struct host_thread *thread, bool is_stored)
{
    if (!thread->web) return;
    struct web_updates updates = STAILQ_HEAD_INITIALIZER(updates);
    if (is_stored)
        watches_commit(thread->web->watches, &updates);
    else
        watches_roll_back(thread->web->watches);
    web_server_publish(thread->web->server, &updates);
}
