#pragma once

#include "daemon/chat/input/command.h"

/* Whom an unnamed line at the terminal speaks for. */
struct person whoever_is_to_act(struct request *request);
