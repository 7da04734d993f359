/* Asking which step some words meant, so that the answer completes the command that they were in. */
#pragma once

#include "daemon/chat/input/request.h"
#include "rules/notation/notation.h"

/* Words the question and opens it. `reading` asks one, and is of a part of `text`. An answer runs the
 * request's command again, on the same game, with that part of `text` put right. */
void ask_which_step(const struct request *request, struct message_builder *builder, const char *text,
                    const struct game_state *state, const struct reading *reading);
