/* Answering a command about a lesson or puzzle. In a channel, each is one message that is edited as it goes.
 */
#pragma once

#include "daemon/chat/input/command.h"
#include "daemon/chat/output/exercise_view.h"

struct exercise_viewer exercise_viewer_of(const struct request *request);

/* Tells any refusal. */
bool exercise_succeeds(const struct request *request, const struct exercise_result *result);

/* Sends a message that already has its board. */
void send_exercise_view(const struct request *request, struct message_builder *builder,
                        const struct exercise *exercise);
/* After whatever the message already says. */
void show_exercise(const struct request *request, struct message_builder *builder,
                   const struct exercise *exercise);
/* At the foot of the channel, since the last message may have scrolled away. */
void show_exercise_anew(const struct request *request, const struct exercise *exercise);
/* For one that is over: its last turn, and what can come next. */
void show_exercise_end(const struct request *request, struct message_builder *builder,
                       const struct exercise *exercise, const struct turn_steps *turn);
/* For words that change nothing. They go by themselves to someone who typed in private, and else with the
 * board. */
void remark_on_exercise(const struct request *request, struct message_builder *builder,
                        const struct exercise *exercise);
