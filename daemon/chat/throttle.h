/* The limit on each person's commands in a minute. */
#pragma once

#include "daemon/chat/request.h"

struct throttle;

/* Counts the command. Past the limit it gives false, and says so once. */
bool throttle_admits(struct throttle *throttle, const struct request *request);
