#include "daemon/web/server/streams.h"

#include <inttypes.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/epoll.h>
#include <unistd.h>

#include "common/moment.h"
#include "common/strings.h"
#include "daemon/web/server/topics.h"

/* A crowd of watchers is woken a few at a time, so that players' streams and requests go between. */
enum { WOKEN_AT_ONCE = 64, BLOCK_BYTES = 256, UNACKNOWLEDGED_MS = 20000 };

struct topic {
    char *name;
    int64_t opens;
    struct topic_parts parts;
    LIST_HEAD(, stream) streams;
};

struct stream {
    struct streams *all;
    struct topic *topic; /* NULL once it has been ended */
    LIST_ENTRY(stream) in_topic;
    TAILQ_ENTRY(stream) in_queue;
    struct MHD_Connection *connection;
    int socket;
    struct topic_cursor cursor;
    struct event_text *sending;
    size_t sent; /* of those bytes */
    bool is_a_players, owes_time, is_suspended, is_queued;
};

void streams_open(struct streams *streams)
{
    streams->hang_ups = epoll_create1(EPOLL_CLOEXEC);
    if (streams->hang_ups < 0) abort();
    TAILQ_INIT(&streams->to_wake);
}

void streams_close(struct streams *streams)
{
    table_free(&streams->topics, NULL);
    close(streams->hang_ups);
}

bool streams_have_topic(const struct streams *streams, const char *topic)
{
    return table_get(&streams->topics, topic) != NULL;
}

struct stream *stream_open(struct streams *streams, const char *name, struct MHD_Connection *connection,
                           bool was_asked)
{
    struct topic *topic = table_get(&streams->topics, name);
    if (!topic) {
        table_put(&streams->topics, name, topic = allocate(1, sizeof *topic));
        topic->name = copy_string(name);
    }
    topic->opens += was_asked;
    struct stream *stream = allocate(1, sizeof *stream);
    *stream = (struct stream){
        .all = streams,
        .topic = topic,
        .connection = connection,
        .socket = MHD_get_connection_info(connection, MHD_CONNECTION_INFO_CONNECTION_FD)->connect_fd,
        .is_a_players = !after_prefix(name, WATCH_PATH),
        .owes_time = true,
    };
    LIST_INSERT_HEAD(&topic->streams, stream, in_topic);
    epoll_ctl(streams->hang_ups, EPOLL_CTL_ADD, stream->socket,
              &(struct epoll_event){.events = EPOLLRDHUP | EPOLLONESHOT, .data.ptr = stream});
    /* A phone that has lost its signal says nothing, and its player must not seem to be at the board. */
    setsockopt(stream->socket, IPPROTO_TCP, TCP_USER_TIMEOUT, &(int){UNACKNOWLEDGED_MS}, sizeof(int));
    return stream;
}

static void wake_now(struct stream *stream)
{
    if (stream->is_queued) TAILQ_REMOVE(&stream->all->to_wake, stream, in_queue);
    if (stream->is_suspended) MHD_resume_connection(stream->connection);
    stream->is_queued = stream->is_suspended = false;
}

static void wake_in_turn(struct stream *stream)
{
    if (!stream->is_suspended || stream->is_queued) return;
    stream->is_queued = true;
    TAILQ_INSERT_TAIL(&stream->all->to_wake, stream, in_queue);
}

/* The last stream of a topic takes the topic with it. */
static void end(struct stream *stream)
{
    struct topic *topic = stream->topic;
    struct streams *streams = stream->all;
    wake_now(stream);
    if (!topic) return;
    stream->topic = NULL;
    LIST_REMOVE(stream, in_topic);
    if (!LIST_EMPTY(&topic->streams)) return;
    streams->on_topic_closed(streams->context, topic->name, topic->opens);
    table_remove(&streams->topics, topic->name);
    topic_parts_free(&topic->parts);
    free(topic->name);
    free(topic);
}

void stream_close(struct stream *stream)
{
    end(stream);
    epoll_ctl(stream->all->hang_ups, EPOLL_CTL_DEL, stream->socket, NULL);
    event_text_release(stream->sending);
    free(stream);
}

static struct event_text *next_event(struct stream *stream)
{
    if (!stream->topic) return NULL;
    if (!stream->owes_time) return topic_parts_next(&stream->topic->parts, &stream->cursor);
    char text[64];
    snprintf(text, sizeof text, "event: time\ndata: {\"now\":%" PRId64 "}\n\n", wall_time());
    stream->owes_time = false;
    return event_text_new(text);
}

static ssize_t read_stream(void *context, uint64_t position, char *out, size_t room)
{
    (void)position;
    struct stream *stream = context;
    size_t filled = 0;
    while (filled < room && (stream->sending || (stream->sending = next_event(stream)))) {
        size_t left = stream->sending->length - stream->sent,
               length = left < room - filled ? left : room - filled;
        memcpy(out + filled, stream->sending->text + stream->sent, length);
        filled += length;
        stream->sent += length;
        if (length < left) break;
        event_text_release(stream->sending);
        stream->sending = NULL;
        stream->sent = 0;
    }
    if (filled > 0) return (ssize_t)filled;
    if (!stream->topic) return MHD_CONTENT_READER_END_OF_STREAM;
    if (!stream->is_suspended) MHD_suspend_connection(stream->connection);
    stream->is_suspended = true;
    return 0;
}

struct MHD_Response *stream_response(struct stream *stream)
{
    return MHD_create_response_from_callback(MHD_SIZE_UNKNOWN, BLOCK_BYTES, read_stream, stream, NULL);
}

static void end_topic(const char *name, void *topic, void *context)
{
    (void)name, (void)context;
    for (struct stream *stream = LIST_FIRST(&((struct topic *)topic)->streams), *next; stream;
         stream = next) {
        next = LIST_NEXT(stream, in_topic);
        end(stream);
    }
}

void streams_publish(struct streams *streams, const struct web_update *update)
{
    struct topic *topic = table_get(&streams->topics, update->topic);
    if (!topic) return;
    if (!update->event) {
        end_topic(NULL, topic, NULL);
        return;
    }
    topic_parts_update(&topic->parts, update);
    for (struct stream *stream = LIST_FIRST(&topic->streams); stream; stream = LIST_NEXT(stream, in_topic))
        (stream->is_a_players ? wake_now : wake_in_turn)(stream);
}

static void send_time(const char *name, void *topic, void *context)
{
    (void)name, (void)context;
    for (struct stream *it = LIST_FIRST(&((struct topic *)topic)->streams); it;
         it = LIST_NEXT(it, in_topic)) {
        it->owes_time = true;
        wake_in_turn(it);
    }
}

void streams_send_time(struct streams *streams)
{
    table_each(&streams->topics, send_time, NULL);
}

void streams_end_all(struct streams *streams)
{
    table_each(&streams->topics, end_topic, NULL);
}

bool streams_tend(struct streams *streams)
{
    struct epoll_event gone[WOKEN_AT_ONCE];
    int count = epoll_wait(streams->hang_ups, gone, WOKEN_AT_ONCE, 0);
    for (int i = 0; i < count; i++)
        end(gone[i].data.ptr);
    for (int i = 0; i < WOKEN_AT_ONCE && !TAILQ_EMPTY(&streams->to_wake); i++)
        wake_now(TAILQ_FIRST(&streams->to_wake));
    return !TAILQ_EMPTY(&streams->to_wake);
}
