#include "tests/support/lone_host.h"

#include <inttypes.h>
#include <sodium.h>
#include <stdlib.h>
#include <unistd.h>

#include "common/memory.h"
#include "daemon/host/configuration.h"
#include "daemon/host/dispatch/schedule.h"
#include "daemon/host/games/refusals.h"

#define NETWORK "console"
#define FIRST_DATE INT64_C(1800000000000)

struct lone_host {
    struct host host;
    struct keyring *keys;
    struct settings *settings;
    int messages;
};

static int64_t read_clock(void *context, const char *network)
{
    (void)network;
    return ((const struct lone_host *)context)->host.date - FIRST_DATE;
}

static struct keyring *make_keys(struct arena *arena, struct problem *problem)
{
    char folder[] = "/tmp/chancellor-XXXXXX";
    if (!mkdtemp(folder)) return NULL;
    struct keyring *keys = keyring_open_or_create(folder, problem);
    unlink(arena_format(arena, "%s/keys", folder));
    unlink(arena_format(arena, "%s/keys.lock", folder));
    rmdir(folder);
    return keys;
}

int lone_host_open(void **state)
{
    struct problem problem;
    struct db *db = sodium_init() < 0 ? NULL : db_open_sqlite("", DB_OWNER, &problem);
    if (!db) return -1;
    struct lone_host *lone = allocate(1, sizeof *lone);
    lone->keys = make_keys(db_arena(db), &problem);
    lone->settings = settings_load(
        NULL, (const struct section *const[]){&games_section, &limits_section, &privacy_section, NULL},
        &problem);
    lone->host = (struct host){
        db, lone->keys, lone->settings, .date = FIRST_DATE, .read_clock = read_clock, .context = lone};
    db_begin(db);
    *state = &lone->host;
    return lone->keys && lone->settings ? 0 : -1;
}

int lone_host_close(void **state)
{
    struct lone_host *lone = ((struct host *)*state)->context;
    db_close(lone->host.db);
    keyring_close(lone->keys);
    settings_free(lone->settings);
    free(lone);
    return 0;
}

struct actor *lone_actor(struct host *host, const char *handle)
{
    struct lone_host *lone = host->context;
    struct arena *arena = host_arena(host);
    const struct actor actor = {
        .person = {arena_format(arena, NETWORK ":%s", handle), handle},
        .venue = {LONE_CHANNEL, LONE_CHANNEL, NULL},
        .message = arena_format(arena, NETWORK ":%d", ++lone->messages),
        .sent = host->date,
        .received = host_clock(host, NETWORK),
    };
    return arena_bytes(arena, &actor, sizeof actor);
}

struct actor *lone_moderator(struct host *host, const char *handle)
{
    struct actor *actor = lone_actor(host, handle);
    actor->is_moderator = true;
    return actor;
}

static void add_events(struct host *host, struct host_events *all, struct host_result result)
{
    for (size_t i = 0; i < result.events.count; i++)
        host_add_event(host, all, result.events.items[i]);
}

struct host_events lone_host_run_jobs(struct host *host)
{
    struct host_events events = {0};
    const atomic_bool never = false;
    for (struct job job; job_claim(host->db, &job);) {
        struct buffer result = {.arena = host_arena(host)};
        host_job_work(&job, &result, &never);
        job_remove(host->db, job.number);
        add_events(host, &events, host_job_done(host, &job, buffer_bytes(&result)));
    }
    return events;
}

static int64_t next_due(struct host *host, int64_t latest)
{
    int64_t on_wall = timer_next_due(host->db, WALL_CLOCK, host->date);
    int64_t on_network = timer_next_due(host->db, NETWORK, host->date - FIRST_DATE);
    if (on_network < latest - FIRST_DATE) latest = FIRST_DATE + on_network;
    return on_wall < latest ? on_wall : latest;
}

struct host_events lone_host_wait(struct host *host, int64_t span)
{
    struct host_events events = {0};
    for (int64_t end = host->date + span;; host->date = next_due(host, end)) {
        struct timer timer;
        while (timer_claim(host->db, NETWORK, host->date - FIRST_DATE, &timer) ||
               timer_claim(host->db, WALL_CLOCK, host->date, &timer)) {
            timer_cancel(host->db, timer.kind, timer.subject);
            add_events(host, &events, host_timer_due(host, &timer));
        }
        if (host->date == end) return events;
    }
}

int game_refusal_of(struct host_result result)
{
    return result.refusal.game ? (int)result.refusal.game->code : -1;
}
