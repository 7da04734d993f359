/* Event streams: connections that stay open, each reading one topic. One with nothing to send is suspended.
 */
#pragma once

#include <microhttpd.h>

#include "common/table.h"
#include "daemon/web/exchange.h"

struct stream;

struct streams {
    struct table topics;
    int hang_ups; /* an epoll descriptor, since libmicrohttpd does not watch a suspended connection */
    TAILQ_HEAD(, stream) to_wake;
    void (*on_topic_closed)(void *context, const char *topic, int64_t opens);
    void *context;
};

/* The caller has filled in the last two members. */
void streams_open(struct streams *streams);
/* After every stream has been closed. */
void streams_close(struct streams *streams);

bool streams_have_topic(const struct streams *streams, const char *topic);
/* `was_asked` is whether the host thread has counted this stream. */
NEVER_NULL struct stream *stream_open(struct streams *streams, const char *topic,
                                      struct MHD_Connection *connection, bool was_asked);
struct MHD_Response *stream_response(struct stream *stream);
/* When its request is complete. */
void stream_close(struct stream *stream);

void streams_publish(struct streams *streams, const struct web_update *update);
/* Sends every stream the time, which shows both ends that the connection works. */
void streams_send_time(struct streams *streams);
void streams_end_all(struct streams *streams);
/* Before each MHD_run(). True if more streams wait to be woken. */
bool streams_tend(struct streams *streams);
