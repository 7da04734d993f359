#pragma once

#include "daemon/chat/input/command.h"

void add_help_overview(struct request *request, struct message_builder *builder);
/* TOPIC_NONE if the next word names none. */
enum topic take_help_topic(struct request *request);
void add_help_topic(struct message_builder *builder, enum topic topic);
/* Explains the command, topic or game that the request's words name. False if they name none. */
bool add_help(struct request *request, struct message_builder *builder);
/* Sends the message as a private answer. */
void answer_alone(struct request *request, struct message_builder *builder);

/* The manual's reference of commands, as Markdown. */
void write_command_reference(struct buffer *out);
