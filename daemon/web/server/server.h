/* The HTTP server, on a thread of its own. It serves the page and the event streams, keeps the limits, and
 * passes every other request on. */
#pragma once

#include "common/settings.h"
#include "daemon/web/exchange.h"

struct web_server;

/* Called on the server's thread. Each request must come back through web_server_answer(), unless the server
 * is being closed. */
typedef void web_request_taker(void *context, struct web_request *request);

struct web_server *web_server_open(const struct settings *settings, web_request_taker *take, void *context,
                                   struct problem *problem);
const char *web_server_url(const struct web_server *server);
/* Once no other thread is using a request. NULL is fine. */
void web_server_close(struct web_server *server);

/* These two may be called on any thread. The second empties the list. */
void web_server_answer(struct web_server *server, struct web_request *request);
void web_server_publish(struct web_server *server, struct web_updates *updates);
