/* The Matrix network: signing in step by step, and starting over when the server withdraws the token. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "adapters/alarm.h"
#include "adapters/archive.h"
#include "adapters/http/backoff.h"
#include "adapters/matrix/client/discovery.h"
#include "adapters/matrix/client/ids.h"
#include "adapters/matrix/client/key_rotation.h"
#include "adapters/matrix/client/login.h"
#include "adapters/matrix/crypto/crypto.h"
#include "adapters/matrix/crypto/device_setup.h"
#include "adapters/matrix/crypto/device_status.h"
#include "adapters/matrix/doctor.h"
#include "adapters/matrix/incoming/incoming_queue.h"
#include "adapters/matrix/incoming/reread.h"
#include "adapters/matrix/incoming/room_membership.h"
#include "adapters/matrix/outgoing/send_queue.h"
#include "adapters/matrix/outgoing/upload.h"
#include "adapters/matrix/rooms/invites.h"
#include "adapters/matrix/sync/sync.h"
#include "common/log.h"
#include "common/moment.h"
#include "common/strings.h"

struct matrix {
    struct bot bot;
    struct matrix_options options;
    struct alarm *restart;
    struct backoff backoff;
    struct problem last_warning; /* the last one logged */
    int64_t signed_in_at;
    bool needs_rebuilding, has_renewed_device, is_winding_down;
};

static void init_bot(struct matrix *matrix, struct port *port, struct store *store)
{
    struct bot *bot = &matrix->bot;
    *bot = (struct bot){.loop = port->loop,
                        .port = port,
                        .options = &matrix->options,
                        .keys = &port->state_keys,
                        .store = store};
    bot->api = api_new(port->loop, &matrix->options.http);
    bot->send_queue = send_queue_new(bot);
}

static void free_bot(struct bot *bot)
{
    if (bot->store) store_forget_callbacks(bot->store);
    api_free(bot->api);
    sync_free(bot->sync);
    send_queue_free(bot->send_queue);
    incoming_queue_free(bot->incoming_queue);
    crypto_free(bot->crypto);
    table_free(&bot->membership_requests, NULL);
    tasks_end_all(bot);
    rooms_free(bot);
    arena_free(&bot->arena);
}

/* Whether the step succeeded; if not, it is tried again later or the network gives up. */
static bool step_succeeded(struct matrix *matrix, enum result result, const char *why)
{
    if (matrix->is_winding_down) return false;
    if (result == RESULT_REFUSED) {
        log_error("matrix: stopped: %s", why);
        matrix->bot.port->give_up(matrix->bot.port);
    } else if (result == RESULT_TRY_LATER) {
        if (!same_text(matrix->last_warning.text, why))
            log_warning("matrix: %s; trying again until it works", why);
        problem_set(&matrix->last_warning, "%s", why);
        alarm_set(matrix->restart, backoff_next_ms(&matrix->backoff));
    }
    return result == RESULT_DONE;
}

static void stop_and_start_over(struct matrix *matrix, int64_t wait)
{
    if (matrix->bot.sync) sync_halt(matrix->bot.sync);
    matrix->bot.is_current = false;
    matrix->bot.port->cut_off(matrix->bot.port);
    matrix->needs_rebuilding = true;
    alarm_set(matrix->restart, wait);
}

static void on_token_refused(void *context)
{
    struct matrix *matrix = context;
    if (alarm_is_set(matrix->restart) || matrix->is_winding_down) return;
    log_info("matrix: the server has withdrawn the token");
    if (steady_time() - matrix->signed_in_at > MINUTE) backoff_reset(&matrix->backoff);
    stop_and_start_over(matrix, backoff_next_ms(&matrix->backoff));
}

static void start_syncing(struct matrix *matrix)
{
    struct bot *bot = &matrix->bot;
    log_info("matrix: signed in as %s, on device %s", bot->user, bot->device ? bot->device : "(none)");
    matrix->last_warning = (struct problem){0};
    matrix->signed_in_at = steady_time();
    matrix->has_renewed_device = false;
    api_watch_token(bot->api, on_token_refused, matrix);
    rooms_load(bot);
    bot->incoming_queue = incoming_queue_new(bot);
    send_queue_resume(bot->send_queue);
    invites_resume(bot);
    media_ask_limit(bot);
    bot->sync = sync_start(bot);
}

static void on_signed_in(void *context, enum result result, const char *why);

static void on_device_set_up(void *context, enum setup_result result, const char *why)
{
    struct matrix *matrix = context;
    struct bot *bot = &matrix->bot;
    if (!step_succeeded(matrix, result == SETUP_INTERRUPTED ? RESULT_TRY_LATER : RESULT_DONE, why)) return;
    if (result != SETUP_DONE) {
        crypto_free(bot->crypto);
        bot->crypto = NULL;
    }
    if (result == SETUP_NEEDS_NEW_DEVICE && matrix->options.password && !matrix->has_renewed_device) {
        log_warning("matrix: changing to a new device, because %s", why);
        matrix->has_renewed_device = true;
        login_anew(bot, on_signed_in, matrix);
        return;
    }
    if (result == SETUP_NEEDS_NEW_DEVICE)
        log_error("matrix: encrypted rooms cannot be served, because %s; %s", why, device_cure);
    else if (result == SETUP_IMPOSSIBLE)
        log_error("matrix: encrypted rooms cannot be served, because the server refuses keys: %s", why);
    start_syncing(matrix);
}

static void set_up_device(void *context, enum result result, const char *why)
{
    struct matrix *matrix = context;
    struct bot *bot = &matrix->bot;
    if (!step_succeeded(matrix, result, why)) return;
    if (!matrix->options.encryption) {
        start_syncing(matrix);
    } else if (!bot->device) {
        on_device_set_up(matrix, SETUP_NEEDS_NEW_DEVICE, "the token belongs to no device");
    } else {
        bot->crypto = crypto_new(bot);
        device_setup(bot->crypto, on_device_set_up, matrix);
    }
}

static void on_signed_in(void *context, enum result result, const char *why)
{
    struct matrix *matrix = context;
    if (step_succeeded(matrix, result, why)) key_rotation_apply(&matrix->bot, set_up_device, matrix);
}

static void on_discovered(void *context, enum result result, const char *why)
{
    struct matrix *matrix = context;
    if (step_succeeded(matrix, result, why)) login_begin(&matrix->bot, on_signed_in, matrix);
}

static void start_over(void *context)
{
    struct matrix *matrix = context;
    struct bot *bot = &matrix->bot;
    if (bot->user || matrix->needs_rebuilding) {
        send_queue_postpone(bot->send_queue);
        free_bot(bot);
        init_bot(matrix, bot->port, bot->store);
    }
    matrix->needs_rebuilding = matrix->has_renewed_device = false;
    discover_homeserver(bot, on_discovered, matrix);
}

static void on_state(void *context, const struct state_entry *entries, size_t count)
{
    struct matrix *matrix = context;
    struct bot *bot = &matrix->bot;
    bot->store = store_open(bot->port, bot->keys, entries, count);
    if (store_has(bot->store, RESTORED_STATE)) {
        reread_begin(bot->store);
        own_device_mark_restored(bot->store);
        store_remove(bot->store, RESTORED_STATE);
    }
    discover_homeserver(bot, on_discovered, matrix);
}

static void *start(struct port *port, struct problem *problem)
{
    struct matrix_options options;
    if (!matrix_options_read(port->settings, &options, problem)) return NULL;
    struct matrix *matrix = allocate(1, sizeof *matrix);
    matrix->options = options;
    matrix->restart = alarm_new(port->loop, start_over, matrix);
    matrix->backoff = (struct backoff){.first_ms = 500, .longest_ms = 2 * MINUTE};
    init_bot(matrix, port, NULL);
    port->load_state(port, "", on_state, matrix);
    return matrix;
}

static void send_message(void *adapter, const struct outgoing *message)
{
    struct matrix *matrix = adapter;
    send_queue_add(matrix->bot.send_queue, message);
}

static void catch_up(void *adapter)
{
    struct matrix *matrix = adapter;
    if (matrix->bot.sync) sync_hurry(matrix->bot.sync);
}

static void leave(void *adapter, const char *community)
{
    struct bot *bot = &((struct matrix *)adapter)->bot;
    const char *first = from_host_id(community);
    if (!bot->sync || !first) return;
    const struct room *room = room_latest_of(bot, room_find(bot, first));
    if (room && room->is_joined)
        invites_leave(bot, room->id);
    else
        report_removed(bot, first);
    store_commit(bot->store, NULL, NULL);
}

static void keys_rotated(void *adapter)
{
    struct matrix *matrix = adapter;
    if (!matrix->bot.store || matrix->is_winding_down) return;
    store_reseal(matrix->bot.store);
    stop_and_start_over(matrix, 0);
}

static void wind_down(void *adapter)
{
    struct matrix *matrix = adapter;
    matrix->is_winding_down = true;
    alarm_clear(matrix->restart);
    if (matrix->bot.sync) sync_halt(matrix->bot.sync);
}

static void stop(void *adapter)
{
    struct matrix *matrix = adapter;
    free_bot(&matrix->bot);
    store_close(matrix->bot.store);
    alarm_free(matrix->restart);
    free(matrix);
}

static bool is_configured(const struct settings *settings)
{
    return settings_text(settings, "matrix.homeserver") || settings_text(settings, "matrix.user") ||
           settings_text(settings, "matrix.password") || settings_text(settings, "matrix.token");
}

static bool read_share(const struct settings *settings, struct share *share, struct problem *problem)
{
    (void)problem;
    const char *user = settings_text(settings, "matrix.user");
    if (user && strchr(user, ':'))
        snprintf(share->account, sizeof share->account, "%s", user + (*user == '@'));
    make_lower_case(share->account);
    return true;
}

const struct network matrix_network = {
    .name = "matrix",
    .section = {"matrix", matrix_settings},
    .is_configured = is_configured,
    .read_share = read_share,
    .start = start,
    .send = send_message,
    .catch_up = catch_up,
    .leave = leave,
    .keys_rotated = keys_rotated,
    .wind_down = wind_down,
    .stop = stop,
    .run_doctor = matrix_run_doctor,
    .archive = &matrix_archive,
};
