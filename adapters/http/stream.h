/* A bare connection, through TLS where the URL asks for it, for protocols that start as HTTP/1.1 and then
 * upgrade. It obeys the same settings as requests do. Loop thread only. */
#pragma once

#include "adapters/http/client.h"

#include <sys/types.h>

enum { HTTP_STREAM_AGAIN = -1, HTTP_STREAM_BROKEN = -2 };

struct http_stream;

struct http_stream_callbacks {
    /* Once, and never before http_stream_open returns. After a failure, only closing is left to do. */
    void (*opened)(void *context, enum http_failure failure, const char *error);
    /* Reading or writing may make progress. Read until HTTP_STREAM_AGAIN: TLS holds back data that the
     * loop cannot see. */
    void (*ready)(void *context);
};

/* `url` is http, https, ws or wss; only its scheme, host and port matter. Never returns NULL. */
struct http_stream *http_stream_open(uv_loop_t *loop, const struct http_settings *settings, const char *url,
                                     const struct http_stream_callbacks *callbacks, void *context);

/* Each returns a count of bytes, HTTP_STREAM_AGAIN or HTTP_STREAM_BROKEN. A read of 0 is the end of the
 * stream. A write may be partial; after one that is, or is deferred, `ready` runs when there is room. */
ssize_t http_stream_read(struct http_stream *stream, void *data, size_t capacity);
ssize_t http_stream_write(struct http_stream *stream, const void *data, size_t size);

/* No callback runs afterwards. May be used from a callback; NULL is ignored. */
void http_stream_close(struct http_stream *stream);
