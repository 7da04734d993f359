/* The topics of `help`. A command's row says which one it is listed under. */
#pragma once

#include "daemon/chat/input/command.h"

/* The word that asks for it. */
const char *help_topic_name(enum topic topic);
/* Unworded. */
const char *help_topic_title(enum topic topic);

/* These give TOPIC_NONE if there is none. The second allows a slip, or the start of the title in that
 * language. */
enum topic take_help_topic(struct request *request);
enum topic help_topic_like(struct arena *arena, const struct language *language, const char *words);

void add_help_topics(struct message_builder *builder);
void add_help_topic(struct message_builder *builder, enum topic topic);
/* Its name and what it does. */
void add_command_line(struct message_builder *builder, const struct command *command);
