/* `accept` and `decline` for a challenge to a match, between two people or two teams. */
#pragma once

#include "daemon/chat/input/request.h"

/* False, with nothing answered, if no such challenge waits for the sender here. */
bool answer_match_challenge(struct request *request);
