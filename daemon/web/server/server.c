#include "daemon/web/server/server.h"

#include <errno.h>
#include <inttypes.h>
#include <poll.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/eventfd.h>
#include <sys/resource.h>
#include <unistd.h>

#include "common/log.h"
#include "common/moment.h"
#include "common/strings.h"
#include "daemon/web/configuration.h"
#include "daemon/web/server/clients.h"
#include "daemon/web/server/responses.h"
#include "daemon/web/server/streams.h"

#define TIME_SENT_EVERY (15 * SECOND)

enum {
    CONNECTION_BYTES =
        7 * 1024, /* for a request's headers and the response's buffer: most of a watcher's cost */
    IDLE_SECONDS = 20,
    MOST_WAITING = 2048,                   /* for the host thread */
    SPARE_CONNECTIONS = 128,               /* past the limit, for saying so */
    OTHER_FILES = 512 + SPARE_CONNECTIONS, /* descriptors for those, and for the rest of the daemon */
};

#define REFUSAL(status, code, message)                                                                       \
    (&(const struct web_answer){status, JSON_TYPE, "{\"error\":\"" code "\",\"message\":\"" message "\"}",   \
                                NULL})

static const struct web_answer *const busy = REFUSAL(503, "unavailable",
                                                     "The host is busy or stopping. Try again."),
                                      *const too_many = REFUSAL(
                                          429, "too_many", "Too many requests or streams from your address."),
                                      *const too_large = REFUSAL(413, "too_large",
                                                                 "A request's body may have 64 KiB at most."),
                                      *const not_found = REFUSAL(404, "not_found", "There is no such route.");

/* One request, from its headers until its response is complete. */
struct exchange {
    struct web_request request; /* first, so that each points to the other */
    struct arena arena;
    struct buffer body;
    struct MHD_Connection *connection; /* NULL for word of a closed topic */
    struct client client;
    struct stream *stream;
    LIST_ENTRY(exchange) in_waiting;
    STAILQ_ENTRY(exchange) in_answered;
};

STAILQ_HEAD(exchanges, exchange);

struct web_server {
    struct MHD_Daemon *http;
    struct page_file page;
    char *url;
    web_request_taker *take;
    void *context;
    struct clients clients;
    struct streams streams;
    LIST_HEAD(, exchange) waiting;
    size_t waiting_count;
    unsigned connections, most_connections;

    pthread_t thread;
    atomic_bool is_stopping;
    int wake_fd;
    pthread_mutex_t mutex; /* for these two */
    struct exchanges answered;
    struct web_updates updates;
};

static void exchange_free(struct exchange *exchange)
{
    arena_free(&exchange->request.answer_arena);
    arena_free(&exchange->arena);
    free(exchange);
}

static void pass_on(struct web_server *server, struct exchange *exchange)
{
    LIST_INSERT_HEAD(&server->waiting, exchange, in_waiting);
    server->waiting_count++;
    server->take(server->context, &exchange->request);
}

static void on_topic_closed(void *context, const char *topic, int64_t opens)
{
    struct web_server *server = context;
    if (server->is_stopping) return;
    struct exchange *word = allocate(1, sizeof *word);
    word->request = (struct web_request){.closed_topic = arena_string(&word->arena, topic), .opens = opens};
    pass_on(server, word);
}

static void set_answer(struct exchange *exchange, const struct web_answer *answer)
{
    exchange->request.answer = *answer;
}

static void begin_stream(struct web_server *server, struct exchange *exchange, const char *topic,
                         bool was_asked)
{
    struct stream *stream = stream_open(&server->streams, topic, exchange->connection, was_asked);
    if (clients_open_stream(&server->clients, &exchange->client)) {
        exchange->stream = stream;
        return;
    }
    /* It was opened all the same, so that the host is told of a topic that nobody reads. */
    stream_close(stream);
    set_answer(exchange, too_many);
}

static enum MHD_Result respond(struct exchange *exchange)
{
    enum MHD_Result result =
        exchange->stream ? respond_with_stream(exchange->connection, stream_response(exchange->stream))
                         : respond_with_answer(exchange->connection, &exchange->request.answer);
    /* A stream may stay for days. */
    arena_free(&exchange->request.answer_arena);
    arena_free(&exchange->arena);
    return result;
}

static enum MHD_Result take_headers(struct web_server *server, struct MHD_Connection *connection,
                                    const char *path, void **state)
{
    /* Watchers leave a tenth of the connections for players. */
    unsigned kept = after_prefix(path, WATCH_PATH) ? server->most_connections / 10 : 0;
    if (server->connections > server->most_connections - kept) return respond_with_answer(connection, busy);
    struct client client =
        client_of(MHD_get_connection_info(connection, MHD_CONNECTION_INFO_CLIENT_ADDRESS)->client_addr,
                  request_header(connection, "X-Forwarded-For"));
    const char *length = request_header(connection, "Content-Length");
    int64_t bytes;
    if (!clients_admit(&server->clients, &client, steady_time()))
        return respond_with_answer(connection, too_many);
    if (length && !read_integer(length, 0, LARGEST_WEB_BODY, &bytes))
        return respond_with_answer(connection, too_large);
    struct exchange *exchange = *state = allocate(1, sizeof *exchange);
    exchange->connection = connection;
    exchange->client = client;
    exchange->body.arena = &exchange->arena;
    return MHD_YES;
}

static enum MHD_Result take_request(struct web_server *server, struct exchange *exchange, const char *method,
                                    const char *path)
{
    struct MHD_Connection *connection = exchange->connection;
    bool is_get = same_text(method, "GET"), is_head = same_text(method, "HEAD");
    if (same_text(path, "/") && (is_get || is_head)) return respond_with_page(connection, &server->page);
    if (!after_prefix(path, "/api/") && !after_prefix(path, FEED_PATH))
        return respond_with_answer(connection, not_found);
    if (is_get && after_prefix(path, WATCH_PATH) && streams_have_topic(&server->streams, path)) {
        begin_stream(server, exchange, path, false);
        return respond(exchange);
    }
    if (server->is_stopping || server->waiting_count >= MOST_WAITING)
        return respond_with_answer(connection, busy);

    const char *authorization = request_header(connection, "Authorization");
    const char *secret = authorization ? after_prefix_any_case(authorization, "Bearer ") : NULL;
    exchange->request =
        (struct web_request){.method = arena_string(&exchange->arena, is_head ? "GET" : method),
                             .path = arena_string(&exchange->arena, path),
                             .secret = arena_string(&exchange->arena, secret),
                             .body = buffer_bytes(&exchange->body)};
    MHD_suspend_connection(connection);
    pass_on(server, exchange);
    return MHD_YES;
}

/* libmicrohttpd calls this for the headers, for each piece of the body, at its end, and after a resumption.
 */
static enum MHD_Result on_request(void *context, struct MHD_Connection *connection, const char *path,
                                  const char *method, const char *version, const char *upload,
                                  size_t *upload_size, void **state)
{
    (void)version;
    struct exchange *exchange = *state;
    if (!exchange) return take_headers(context, connection, path, state);
    if (*upload_size == 0)
        return exchange->request.method ? respond(exchange) : take_request(context, exchange, method, path);
    /* A body in chunks gives no length ahead, and no response can be sent in the middle of one. */
    if (exchange->body.length + *upload_size > LARGEST_WEB_BODY) return MHD_NO;
    buffer_add(&exchange->body, upload, *upload_size);
    *upload_size = 0;
    return MHD_YES;
}

static void on_complete(void *context, struct MHD_Connection *connection, void **state,
                        enum MHD_RequestTerminationCode why)
{
    (void)connection, (void)why;
    struct web_server *server = context;
    struct exchange *exchange = *state;
    if (!exchange) return;
    if (exchange->stream) {
        stream_close(exchange->stream);
        clients_close_stream(&server->clients, &exchange->client);
    }
    exchange_free(exchange);
}

static void on_connection(void *context, struct MHD_Connection *connection, void **state,
                          enum MHD_ConnectionNotificationCode what)
{
    (void)connection, (void)state;
    struct web_server *server = context;
    server->connections =
        what == MHD_CONNECTION_NOTIFY_STARTED ? server->connections + 1 : server->connections - 1;
}

static void take_answer(struct web_server *server, struct exchange *exchange)
{
    LIST_REMOVE(exchange, in_waiting);
    server->waiting_count--;
    if (!exchange->connection) {
        exchange_free(exchange);
        return;
    }
    if (exchange->request.answer.topic) begin_stream(server, exchange, exchange->request.answer.topic, true);
    MHD_resume_connection(exchange->connection);
}

/* Answers come first, since one may open the topic that an update is for. */
static void take_mail(struct web_server *server)
{
    struct exchanges answered = STAILQ_HEAD_INITIALIZER(answered);
    struct web_updates updates = STAILQ_HEAD_INITIALIZER(updates);
    eventfd_read(server->wake_fd, &(eventfd_t){0});
    pthread_mutex_lock(&server->mutex);
    STAILQ_CONCAT(&answered, &server->answered);
    STAILQ_CONCAT(&updates, &server->updates);
    pthread_mutex_unlock(&server->mutex);
    for (struct exchange *exchange; (exchange = STAILQ_FIRST(&answered));) {
        STAILQ_REMOVE_HEAD(&answered, in_answered);
        take_answer(server, exchange);
    }
    for (struct web_update *update = STAILQ_FIRST(&updates); update; update = STAILQ_NEXT(update, link))
        streams_publish(&server->streams, update);
    web_updates_free(&updates);
}

static void *run(void *context)
{
    struct web_server *server = context;
    struct pollfd sources[] = {
        {.fd = server->wake_fd, .events = POLLIN},
        {.fd = server->streams.hang_ups, .events = POLLIN},
        {.fd = MHD_get_daemon_info(server->http, MHD_DAEMON_INFO_EPOLL_FD)->epoll_fd, .events = POLLIN}};
    for (int64_t time_due = 0; !server->is_stopping;) {
        take_mail(server);
        if (steady_time() >= time_due) {
            streams_send_time(&server->streams);
            time_due = steady_time() + TIME_SENT_EVERY;
        }
        bool has_more = streams_tend(&server->streams);
        MHD_run(server->http);
        int64_t spare = has_more ? 0 : time_due - steady_time();
        MHD_UNSIGNED_LONG_LONG wanted;
        if (MHD_get_timeout(server->http, &wanted) == MHD_YES && (int64_t)wanted < spare)
            spare = (int64_t)wanted;
        if (spare > 0 && !server->is_stopping) poll(sources, COUNT_OF(sources), (int)spare);
    }
    return NULL;
}

/* Raises the limit on open files as far as the connections need, and takes fewer if it cannot. */
static unsigned connection_limit(int64_t wanted)
{
    struct rlimit files;
    rlim_t needed = (rlim_t)wanted + OTHER_FILES;
    if (getrlimit(RLIMIT_NOFILE, &files) != 0 || files.rlim_cur >= needed) return (unsigned)wanted;
    files.rlim_cur = needed < files.rlim_max ? needed : files.rlim_max;
    setrlimit(RLIMIT_NOFILE, &files);
    if (files.rlim_cur == needed) return (unsigned)wanted;
    unsigned most = (unsigned)(files.rlim_cur > OTHER_FILES ? files.rlim_cur - OTHER_FILES : 1);
    log_warning("web: the limit on open files leaves room for %u connections, not %" PRId64, most, wanted);
    return most;
}

static bool listen_for_http(struct web_server *server, const struct settings *settings,
                            struct problem *problem)
{
    const char *listen = settings_text(settings, "web.listen");
    struct sockaddr_storage address;
    listen_address_read(listen, &address);
    unsigned flags = MHD_USE_EPOLL | MHD_ALLOW_SUSPEND_RESUME;
    if (address.ss_family == AF_INET6) flags |= MHD_USE_IPv6;
    server->most_connections = connection_limit(settings_integer(settings, "web.connections"));
    /* Its own log stays off, since that quotes paths, which hold the tokens for watching. */
    server->http = MHD_start_daemon(
        flags, ntohs(((struct sockaddr_in *)&address)->sin_port), NULL, NULL, on_request, server,
        MHD_OPTION_SOCK_ADDR, &address, MHD_OPTION_NOTIFY_COMPLETED, on_complete, server,
        MHD_OPTION_CONNECTION_LIMIT, server->most_connections + SPARE_CONNECTIONS,
        MHD_OPTION_NOTIFY_CONNECTION, on_connection, server, MHD_OPTION_CONNECTION_MEMORY_LIMIT,
        (size_t)CONNECTION_BYTES, MHD_OPTION_CONNECTION_TIMEOUT, (unsigned)IDLE_SECONDS, MHD_OPTION_END);
    if (!server->http)
        return problem_set(problem, "cannot listen on %s, which web.listen asks for: %s", listen,
                           strerror(errno));
    unsigned port = MHD_get_daemon_info(server->http, MHD_DAEMON_INFO_BIND_PORT)->port;
    server->url = web_public_url(settings, port, problem);
    if (server->url) log_info("web: the page is at %s, from port %u", server->url, port);
    return server->url != NULL;
}

static void server_free(struct web_server *server)
{
    if (server->http) MHD_stop_daemon(server->http);
    streams_close(&server->streams);
    clients_free(&server->clients);
    web_updates_free(&server->updates);
    arena_free(&server->page.arena);
    pthread_mutex_destroy(&server->mutex);
    close(server->wake_fd);
    free(server->url);
    free(server);
}

struct web_server *web_server_open(const struct settings *settings, web_request_taker *take, void *context,
                                   struct problem *problem)
{
    struct web_server *server = allocate(1, sizeof *server);
    server->take = take;
    server->context = context;
    server->clients.most_requests = settings_integer(settings, "web.requests_per_minute");
    server->clients.most_streams = settings_integer(settings, "web.streams_per_address");
    server->streams = (struct streams){.on_topic_closed = on_topic_closed, .context = server};
    streams_open(&server->streams);
    STAILQ_INIT(&server->answered);
    STAILQ_INIT(&server->updates);
    server->wake_fd = eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK);
    if (server->wake_fd < 0 || pthread_mutex_init(&server->mutex, NULL) != 0) abort();
    if (!page_file_read(&server->page, settings, problem) || !listen_for_http(server, settings, problem)) {
        server_free(server);
        return NULL;
    }
    if (pthread_create(&server->thread, NULL, run, server) != 0) abort();
    return server;
}

const char *web_server_url(const struct web_server *server)
{
    return server->url;
}

void web_server_close(struct web_server *server)
{
    if (!server) return;
    server->is_stopping = true;
    eventfd_write(server->wake_fd, 1);
    pthread_join(server->thread, NULL);
    /* libmicrohttpd cannot stop while any connection is suspended. */
    take_mail(server);
    for (struct exchange *exchange = LIST_FIRST(&server->waiting), *next; exchange; exchange = next) {
        next = LIST_NEXT(exchange, in_waiting);
        set_answer(exchange, busy);
        take_answer(server, exchange);
    }
    streams_end_all(&server->streams);
    MHD_run(server->http);
    server_free(server);
}

void web_server_answer(struct web_server *server, struct web_request *request)
{
    pthread_mutex_lock(&server->mutex);
    STAILQ_INSERT_TAIL(&server->answered, (struct exchange *)request, in_answered);
    pthread_mutex_unlock(&server->mutex);
    eventfd_write(server->wake_fd, 1);
}

void web_server_publish(struct web_server *server, struct web_updates *updates)
{
    if (STAILQ_EMPTY(updates)) return;
    pthread_mutex_lock(&server->mutex);
    STAILQ_CONCAT(&server->updates, updates);
    pthread_mutex_unlock(&server->mutex);
    eventfd_write(server->wake_fd, 1);
}
