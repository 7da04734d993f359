#include "daemon/engine/status/metrics.h"

#include <errno.h>
#include <inttypes.h>
#include <microhttpd.h>
#include <netinet/in.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "common/log.h"
#include "common/strings.h"

#define STUCK_AFTER (30 * SECOND)

enum { MOST_CONNECTIONS = 16, IDLE_SECONDS = 10 };

struct measure {
    const char *name, *about;
    int64_t value;
};

static void add_heading(struct buffer *out, const struct measure *measure)
{
    buffer_format(out, "# HELP chancellor_%s %s\n# TYPE chancellor_%s %s\n", measure->name, measure->about,
                  measure->name, strstr(measure->name, "_total") ? "counter" : "gauge");
}

static void add_measure(struct buffer *out, const struct measure *measure)
{
    add_heading(out, measure);
    buffer_format(out, "chancellor_%s %" PRId64 "\n", measure->name, measure->value);
}

/* 0 for a date of 0, or one in the future. */
static int64_t seconds_since(int64_t date)
{
    int64_t age = date ? wall_time() - date : 0;
    return age > 0 ? age / SECOND : 0;
}

static void add_backup_age(struct buffer *out, const char *path)
{
    struct stat note;
    if (stat(path, &note) == 0)
        add_measure(out, &(struct measure){"backup_age_seconds",
                                           "The age of the newest backup. Absent until there is one.",
                                           seconds_since(note.st_mtime * SECOND)});
}

static void add_board_times(struct buffer *out, const struct metrics *metrics)
{
    buffer_add_text(out, "# HELP chancellor_time_to_board_seconds From reading a message until the network "
                         "has taken its board.\n# TYPE chancellor_time_to_board_seconds histogram\n");
    for (size_t i = 0; metrics->networks[i]; i++) {
        const struct network_counters *counters = &metrics->counters->networks[i];
        const char *network = metrics->networks[i]->name;
        int64_t count = 0;
        for (size_t bucket = 0; bucket < COUNT_OF(board_time_bounds); bucket++) {
            buffer_format(out, "chancellor_time_to_board_seconds_bucket{network=\"%s\",le=\"", network);
            if (board_time_bounds[bucket] == INT64_MAX)
                buffer_add_text(out, "+Inf");
            else
                buffer_format(out, "%g", (double)board_time_bounds[bucket] / SECOND);
            buffer_format(out, "\"} %" PRId64 "\n", count += counters->boards[bucket]);
        }
        buffer_format(out, "chancellor_time_to_board_seconds_sum{network=\"%s\"} %.3f\n", network,
                      (double)counters->board_time / SECOND);
        buffer_format(out, "chancellor_time_to_board_seconds_count{network=\"%s\"} %" PRId64 "\n", network,
                      count);
    }
}

static void add_host_measures(struct buffer *out, const struct counters *counters)
{
    size_t resident = 0;
    uv_resident_set_memory(&resident);
    const struct measure measures[] = {
        {"database_up", "Whether the database is working.", !counters->is_database_failing},
        {"clocks_paused", "Whether the operator has paused all clocks.", counters->are_clocks_paused},
        {"commits_total", "Transactions committed.", counters->commits},
        {"failed_commits_total", "Transactions that the database failed, to be tried again.",
         counters->failed_commits},
        {"conflicts_total", "Transactions done again, after a refusal or another daemon's.",
         counters->conflicts},
        {"refusals_total", "Pieces of work undone because they could not be stored.", counters->refusals},
        {"timers_total", "Deadlines and reminders that fell due.", counters->timers},
        {"jobs_total", "Computer turns, pairings and animations finished.", counters->jobs},
        {"busy_workers", "Jobs being worked on.", counters->workers},
        {"resident_memory_bytes", "The process's resident memory.", (int64_t)resident},
    };
    for (size_t i = 0; i < COUNT_OF(measures); i++)
        add_measure(out, &measures[i]);
}

/* Past the last index, the measure's name is NULL. */
static struct measure network_measure(const struct network_counters *counters, size_t index)
{
    const struct measure measures[] = {
        {"network_held", "Whether this daemon serves the network, and is not standing by.",
         counters->is_held},
        {"network_up", "Whether the network is being heard, so that its clocks run.", counters->is_caught_up},
        {"messages_total", "Messages acted on.", counters->messages},
        {"replies_sent_total", "Replies delivered.", counters->sent},
        {"replies_put_off_total", "Attempts at a reply that must be made again later.", counters->put_off},
        {"replies_failed_total", "Replies that the network refused for good.", counters->failed},
        {"waiting_lanes", "Channels and people that are owed a reply.", counters->waiting_lanes},
        {"outbox_age_seconds", "How long the oldest waiting reply has been owed.",
         seconds_since(counters->oldest_reply)},
        {0},
    };
    return measures[index];
}

static void add_network_measures(struct buffer *out, const struct metrics *metrics)
{
    for (size_t index = 0; network_measure(metrics->counters->networks, index).name; index++) {
        for (size_t i = 0; metrics->networks[i]; i++) {
            struct measure measure = network_measure(&metrics->counters->networks[i], index);
            if (i == 0) add_heading(out, &measure);
            buffer_format(out, "chancellor_%s{network=\"%s\"} %" PRId64 "\n", measure.name,
                          metrics->networks[i]->name, measure.value);
        }
    }
}

static unsigned add_health(struct buffer *out, const struct metrics *metrics)
{
    const struct counters *counters = metrics->counters;
    if (counters_busy_for(counters) > STUCK_AFTER) buffer_add_text(out, "the host thread is stuck\n");
    if (counters->is_database_failing) buffer_add_text(out, "the database is failing\n");
    for (size_t i = 0; metrics->networks[i]; i++)
        if (!counters->networks[i].is_caught_up && !counters->networks[i].is_standing_by)
            buffer_format(out, "%s cannot be heard\n", metrics->networks[i]->name);
    if (out->length) return MHD_HTTP_SERVICE_UNAVAILABLE;
    buffer_add_text(out, "ok\n");
    return MHD_HTTP_OK;
}

static unsigned add_page(struct buffer *out, const struct metrics *metrics, const char *path)
{
    if (same_text(path, "/healthz")) return add_health(out, metrics);
    if (!same_text(path, "/metrics")) {
        buffer_add_text(out, "there are only /metrics and /healthz\n");
        return MHD_HTTP_NOT_FOUND;
    }
    add_host_measures(out, metrics->counters);
    add_backup_age(out, metrics->backup_note);
    add_network_measures(out, metrics);
    add_board_times(out, metrics);
    return MHD_HTTP_OK;
}

static enum MHD_Result answer(void *context, struct MHD_Connection *connection, const char *path,
                              const char *method, const char *version, const char *upload,
                              size_t *upload_size, void **request)
{
    (void)version, (void)upload, (void)request;
    *upload_size = 0;
    struct buffer page = {0};
    bool reads = same_text(method, "GET") || same_text(method, "HEAD");
    unsigned status = reads ? add_page(&page, context, path) : MHD_HTTP_METHOD_NOT_ALLOWED;
    struct MHD_Response *response =
        MHD_create_response_from_buffer(page.length, page.data, MHD_RESPMEM_MUST_COPY);
    buffer_free(&page);
    if (!response) return MHD_NO;
    MHD_add_response_header(response, "Content-Type", "text/plain; version=0.0.4; charset=utf-8");
    enum MHD_Result result = MHD_queue_response(connection, status, response);
    MHD_destroy_response(response);
    return result;
}

bool metrics_open(struct metrics *metrics, uint16_t port, struct problem *problem)
{
    struct sockaddr_in address = {
        .sin_family = AF_INET, .sin_port = htons(port), .sin_addr = {htonl(INADDR_LOOPBACK)}};
    metrics->server = MHD_start_daemon(MHD_USE_AUTO_INTERNAL_THREAD, port, NULL, NULL, answer, metrics,
                                       MHD_OPTION_SOCK_ADDR, &address, MHD_OPTION_CONNECTION_LIMIT,
                                       (unsigned)MOST_CONNECTIONS, MHD_OPTION_CONNECTION_TIMEOUT,
                                       (unsigned)IDLE_SECONDS, MHD_OPTION_END);
    if (!metrics->server)
        return problem_set(problem, "cannot listen on 127.0.0.1:%u, which daemon.metrics_port asks for: %s",
                           port, strerror(errno));
    log_info("metrics are at http://127.0.0.1:%u/metrics",
             MHD_get_daemon_info(metrics->server, MHD_DAEMON_INFO_BIND_PORT)->port);
    return true;
}

void metrics_close(struct metrics *metrics)
{
    if (metrics->server) MHD_stop_daemon(metrics->server);
    free(metrics->backup_note);
}
