/* A WebSocket client: libwslay over a libcurl connection. */
#pragma once

#include "adapters/http/client.h"

enum { WEBSOCKET_LARGEST_MESSAGE = 16 * 1024 * 1024 };

struct websocket;

struct websocket_callbacks {
    /* The text is not followed by a NUL. */
    void (*message)(void *context, const char *text, size_t length);
    /* Once. `code` is the peer's close code, or 0 if it gave none. The socket must still be closed. */
    void (*ended)(void *context, int code, const char *why);
};

/* `url` is ws or wss, and `query` goes after its path. No callback runs from within any call here. */
struct websocket *websocket_open(uv_loop_t *loop, const struct http_settings *settings, const char *url,
                                 const char *query, const struct websocket_callbacks *callbacks,
                                 void *context);

/* Only after the first message has come. */
void websocket_send(struct websocket *socket, const char *text);

/* Sends the close code if that can be done at once, waits for nothing, and frees the socket. No callback runs
 * afterwards. May be used from a callback; NULL is ignored. */
void websocket_close(struct websocket *socket, uint16_t code);
