#include "adapters/http/stream.h"

#include "adapters/http/driver.h"
#include "common/buffer.h"
#include "common/memory.h"

#include <fcntl.h>
#include <stdlib.h>
#include <strings.h>
#include <unistd.h>

struct http_stream {
    /* A driver of its own, because libcurl counts this connection as idle and would prune it from a shared
     * pool. */
    struct http_driver *driver;
    CURL *easy;
    struct http_stream_callbacks callbacks;
    void *context;
    const char *refusal;
    uv_timer_t timer; /* reports a refusal */
    uv_poll_t poll;
    int fd; /* a duplicate of libcurl's, so that it outlives the poll; -1 until connected */
    int open_handles;
};

static void on_ready(uv_poll_t *poll, int status, int events)
{
    struct http_stream *stream = poll->data;
    if (status == 0 && (events & UV_WRITABLE)) uv_poll_start(poll, UV_READABLE, on_ready);
    stream->callbacks.ready(stream->context);
}

static bool start_polling(struct http_stream *stream)
{
    curl_socket_t socket = CURL_SOCKET_BAD;
    curl_easy_getinfo(stream->easy, CURLINFO_ACTIVESOCKET, &socket);
    int fd = fcntl(socket, F_DUPFD_CLOEXEC, 0);
    if (fd < 0) return false;
    if (uv_poll_init(stream->timer.loop, &stream->poll, fd) != 0) {
        close(fd);
        return false;
    }
    stream->fd = fd;
    stream->poll.data = stream;
    stream->open_handles++;
    return uv_poll_start(&stream->poll, UV_READABLE, on_ready) == 0;
}

/* The easy handle stays in the driver: removing it would close the connection. */
static void on_connected(CURL *easy, CURLcode result)
{
    struct http_stream *stream = NULL;
    curl_easy_getinfo(easy, CURLINFO_PRIVATE, &stream);
    if (result == CURLE_OK && !start_polling(stream)) result = CURLE_COULDNT_CONNECT;
    const char *error = result == CURLE_OK ? "" : curl_easy_strerror(result);
    stream->callbacks.opened(stream->context, http_failure_of(result), error);
}

static void report_refusal(uv_timer_t *timer)
{
    struct http_stream *stream = timer->data;
    stream->callbacks.opened(stream->context, HTTP_FORBIDDEN, stream->refusal);
}

struct http_stream *http_stream_open(uv_loop_t *loop, const struct http_settings *settings, const char *url,
                                     const struct http_stream_callbacks *callbacks, void *context)
{
    struct http_stream *stream = allocate(1, sizeof *stream);
    *stream = (struct http_stream){.callbacks = *callbacks, .context = context, .fd = -1, .open_handles = 1};
    uv_timer_init(loop, &stream->timer);
    stream->timer.data = stream;
    stream->driver = http_driver_new(loop, on_connected);
    stream->easy = http_easy_new(settings);
    curl_easy_setopt(stream->easy, CURLOPT_PRIVATE, stream);
    curl_easy_setopt(stream->easy, CURLOPT_CONNECT_ONLY, 1L);
    curl_easy_setopt(stream->easy, CURLOPT_HTTPPROXYTUNNEL, 1L);

    struct buffer target = {0};
    bool is_websocket = strncasecmp(url, "ws", 2) == 0;
    buffer_format(&target, "%s%s", is_websocket ? "http" : "", is_websocket ? url + 2 : url);
    stream->refusal = http_easy_set_url(stream->easy, buffer_text(&target), settings->allow_plain_http);
    buffer_free(&target);
    if (stream->refusal)
        uv_timer_start(&stream->timer, report_refusal, 0, 0);
    else
        http_driver_add(stream->driver, stream->easy);
    return stream;
}

static ssize_t outcome(CURLcode result, size_t count)
{
    if (result == CURLE_OK) return (ssize_t)count;
    return result == CURLE_AGAIN ? HTTP_STREAM_AGAIN : HTTP_STREAM_BROKEN;
}

ssize_t http_stream_read(struct http_stream *stream, void *data, size_t capacity)
{
    size_t count = 0;
    CURLcode result = curl_easy_recv(stream->easy, data, capacity, &count);
    return outcome(result, count);
}

ssize_t http_stream_write(struct http_stream *stream, const void *data, size_t size)
{
    size_t count = 0;
    CURLcode result = curl_easy_send(stream->easy, data, size, &count);
    if (result == CURLE_AGAIN || (result == CURLE_OK && count < size))
        uv_poll_start(&stream->poll, UV_READABLE | UV_WRITABLE, on_ready);
    return outcome(result, count);
}

static void on_handle_closed(uv_handle_t *handle)
{
    struct http_stream *stream = handle->data;
    if (--stream->open_handles == 0) free(stream);
}

void http_stream_close(struct http_stream *stream)
{
    if (!stream) return;
    if (stream->fd >= 0) {
        uv_close((uv_handle_t *)&stream->poll, on_handle_closed);
        close(stream->fd);
    }
    http_driver_remove(stream->driver, stream->easy);
    curl_easy_cleanup(stream->easy);
    http_driver_close(stream->driver);
    uv_close((uv_handle_t *)&stream->timer, on_handle_closed);
}
