/* The web's routes, on the host thread. docs/contributors/web.md describes them. */
#pragma once

#include "daemon/chat/input/throttle.h"
#include "daemon/web/exchange.h"

/* One part of a transaction: it fills in the request's answer, which must not be sent before the commit.
 * `age` is how long ago the request came in. */
void routes_answer(struct host *host, struct throttle *throttle, struct web_request *request, int64_t age);
/* In its place, or after it has been undone. */
void routes_refuse(struct web_request *request, unsigned status, const char *code, const char *message);
