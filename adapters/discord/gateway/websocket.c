#include "adapters/discord/gateway/websocket.h"

#include <openssl/evp.h>
#include <sodium.h>
#include <stdlib.h>
#include <string.h>
#include <wslay/wslay.h>

#include "adapters/http/stream.h"
#include "common/buffer.h"
#include "common/problem.h"
#include "common/strings.h"

enum {
    KEY_BYTES = 16,
    SHA1_BYTES = 20,
    LONGEST_HEAD = 16 * 1024,
    /* After this much the event loop runs again, so that a flood cannot hold up timers and answers. */
    BYTES_A_TURN = 64 * 1024,
};

struct websocket {
    struct websocket_callbacks callbacks;
    void *context;
    struct http_stream *stream; /* NULL once closed */
    uv_idle_t again;            /* goes on with work that no event would announce */
    bool has_ended;

    struct buffer request; /* what is still to be written of the upgrade */
    struct buffer head;    /* the answer to it, and then any frames that came with that */
    char accept[sodium_base64_ENCODED_LEN(SHA1_BYTES, sodium_base64_VARIANT_ORIGINAL)];

    wslay_event_context_ptr frames; /* NULL until upgraded */
    size_t read_this_turn;
};

static void end(struct websocket *socket, int code, const char *why)
{
    if (socket->has_ended) return;
    socket->has_ended = true;
    socket->callbacks.ended(socket->context, code, why);
}

static void on_ready(void *context);

static void on_idle(uv_idle_t *idle)
{
    uv_idle_stop(idle);
    on_ready(idle->data);
}

static ssize_t as_wslay_result(wslay_event_context_ptr frames, ssize_t count)
{
    if (count > 0) return count;
    wslay_event_set_error(frames,
                          count == HTTP_STREAM_AGAIN ? WSLAY_ERR_WOULDBLOCK : WSLAY_ERR_CALLBACK_FAILURE);
    return -1;
}

static ssize_t read_some(struct websocket *socket, uint8_t *bytes, size_t capacity)
{
    if (socket->has_ended) return HTTP_STREAM_AGAIN;
    if (socket->head.length) {
        size_t count = socket->head.length < capacity ? socket->head.length : capacity;
        memcpy(bytes, socket->head.data, count);
        buffer_drop_front(&socket->head, count);
        return (ssize_t)count;
    }
    if (socket->read_this_turn >= BYTES_A_TURN) {
        uv_idle_start(&socket->again, on_idle);
        return HTTP_STREAM_AGAIN;
    }
    ssize_t count = http_stream_read(socket->stream, bytes, capacity);
    if (count > 0) socket->read_this_turn += (size_t)count;
    return count;
}

static ssize_t on_receive(wslay_event_context_ptr frames, uint8_t *bytes, size_t capacity, int flags,
                          void *context)
{
    (void)flags;
    return as_wslay_result(frames, read_some(context, bytes, capacity));
}

static ssize_t on_send(wslay_event_context_ptr frames, const uint8_t *bytes, size_t length, int flags,
                       void *context)
{
    (void)flags;
    struct websocket *socket = context;
    return as_wslay_result(frames, http_stream_write(socket->stream, bytes, length));
}

static int on_mask(wslay_event_context_ptr frames, uint8_t *mask, size_t length, void *context)
{
    (void)frames, (void)context;
    randombytes_buf(mask, length);
    return 0;
}

static void on_message(wslay_event_context_ptr frames, const struct wslay_event_on_msg_recv_arg *message,
                       void *context)
{
    (void)frames;
    struct websocket *socket = context;
    if (message->opcode == WSLAY_CONNECTION_CLOSE)
        end(socket, message->status_code, "Discord closed the connection");
    else if (message->opcode == WSLAY_TEXT_FRAME && !socket->has_ended)
        socket->callbacks.message(socket->context, (const char *)message->msg, message->msg_length);
}

static void exchange_frames(struct websocket *socket)
{
    socket->read_this_turn = 0;
    if (wslay_event_recv(socket->frames) != 0)
        end(socket, 0, "the connection broke");
    else if (!wslay_event_want_read(socket->frames))
        end(socket, 0, "a message was malformed or too large");
    if (!socket->has_ended && wslay_event_send(socket->frames) != 0) end(socket, 0, "the connection broke");
}

static bool check_head(const struct websocket *socket, const char *head, struct problem *problem)
{
    static const char name[] = "\r\nSec-WebSocket-Accept:";
    const char *status = after_prefix(head, "HTTP/1.1 ");
    if (!status) return problem_set(problem, "the upgrade was not answered in HTTP/1.1");
    if (!after_prefix(status, "101"))
        return problem_set(problem, "the upgrade was refused with HTTP %ld", strtol(status, NULL, 10));
    const char *header = strcasestr(head, name);
    if (header && after_prefix(skip_spaces(header + strlen(name)), socket->accept)) return true;
    return problem_set(problem, "the upgrade was answered with the wrong key");
}

static void begin_frames(struct websocket *socket, char *head_end)
{
    static const struct wslay_event_callbacks callbacks = {
        .recv_callback = on_receive,
        .send_callback = on_send,
        .genmask_callback = on_mask,
        .on_msg_recv_callback = on_message,
    };
    struct problem problem;
    *head_end = '\0';
    if (!check_head(socket, socket->head.data, &problem)) {
        end(socket, 0, problem.text);
        return;
    }
    buffer_drop_front(&socket->head, (size_t)(head_end - socket->head.data) + strlen("\r\n\r\n"));
    if (wslay_event_context_client_init(&socket->frames, &callbacks, socket) != 0) abort();
    wslay_event_config_set_max_recv_msg_length(socket->frames, WEBSOCKET_LARGEST_MESSAGE);
}

static void upgrade(struct websocket *socket)
{
    ssize_t count = 1;
    while (socket->request.length && count > 0) {
        count = http_stream_write(socket->stream, socket->request.data, socket->request.length);
        if (count > 0) buffer_drop_front(&socket->request, (size_t)count);
    }
    char *head_end = NULL;
    while (count > 0 && !head_end && socket->head.length < LONGEST_HEAD) {
        char bytes[4096];
        count = http_stream_read(socket->stream, bytes, sizeof bytes);
        if (count <= 0) break;
        buffer_add(&socket->head, bytes, (size_t)count);
        head_end = strstr(socket->head.data, "\r\n\r\n");
    }
    if (head_end)
        begin_frames(socket, head_end);
    else if (count != HTTP_STREAM_AGAIN)
        end(socket, 0, "the upgrade was not answered");
}

static void on_ready(void *context)
{
    struct websocket *socket = context;
    if (!socket->has_ended && !socket->frames) upgrade(socket);
    if (!socket->has_ended && socket->frames) exchange_frames(socket);
}

static void on_opened(void *context, enum http_failure failure, const char *error)
{
    if (failure == HTTP_ANSWERED)
        on_ready(context);
    else
        end(context, 0, error);
}

static void write_request(struct websocket *socket, const char *url, const char *query,
                          const char *user_agent)
{
    uint8_t random[KEY_BYTES], digest[EVP_MAX_MD_SIZE];
    char key[sodium_base64_ENCODED_LEN(KEY_BYTES, sodium_base64_VARIANT_ORIGINAL)];
    randombytes_buf(random, sizeof random);
    sodium_bin2base64(key, sizeof key, random, sizeof random, sodium_base64_VARIANT_ORIGINAL);
    char *proof = format_string("%s258EAFA5-E914-47DA-95CA-C5AB0DC85B11", key); /* RFC 6455, 1.3 */
    if (!EVP_Digest(proof, strlen(proof), digest, NULL, EVP_sha1(), NULL)) abort();
    free(proof);
    sodium_bin2base64(socket->accept, sizeof socket->accept, digest, SHA1_BYTES,
                      sodium_base64_VARIANT_ORIGINAL);

    const char *host = strstr(url, "://");
    host = host ? host + strlen("://") : url;
    const char *path = host + strcspn(host, "/?");
    buffer_format(&socket->request,
                  "GET %s%.*s?%s HTTP/1.1\r\nHost: %.*s\r\nUser-Agent: %s\r\nUpgrade: websocket\r\n"
                  "Connection: Upgrade\r\nSec-WebSocket-Version: 13\r\nSec-WebSocket-Key: %s\r\n\r\n",
                  *path == '/' ? "" : "/", (int)strcspn(path, "?"), path, query, (int)(path - host), host,
                  user_agent, key);
}

struct websocket *websocket_open(uv_loop_t *loop, const struct http_settings *settings, const char *url,
                                 const char *query, const struct websocket_callbacks *callbacks,
                                 void *context)
{
    static const struct http_stream_callbacks stream_callbacks = {.opened = on_opened, .ready = on_ready};
    struct websocket *socket = allocate(1, sizeof *socket);
    *socket = (struct websocket){.callbacks = *callbacks, .context = context};
    uv_idle_init(loop, &socket->again);
    socket->again.data = socket;
    write_request(socket, url, query, settings->user_agent);
    socket->stream = http_stream_open(loop, settings, url, &stream_callbacks, socket);
    return socket;
}

void websocket_send(struct websocket *socket, const char *text)
{
    struct wslay_event_msg message = {WSLAY_TEXT_FRAME, (const uint8_t *)text, strlen(text)};
    wslay_event_queue_msg(socket->frames, &message);
    uv_idle_start(&socket->again, on_idle);
}

static void on_closed(uv_handle_t *idle)
{
    struct websocket *socket = idle->data;
    wslay_event_context_free(socket->frames);
    buffer_free(&socket->request);
    buffer_free(&socket->head);
    free(socket);
}

void websocket_close(struct websocket *socket, uint16_t code)
{
    if (!socket) return;
    /* Left to itself wslay would echo the peer's code, and an echoed 1000 would end a session worth keeping.
     */
    if (socket->frames && !socket->has_ended && wslay_event_queue_close(socket->frames, code, NULL, 0) == 0)
        wslay_event_send(socket->frames);
    socket->has_ended = true;
    http_stream_close(socket->stream);
    socket->stream = NULL;
    uv_close((uv_handle_t *)&socket->again, on_closed);
}
