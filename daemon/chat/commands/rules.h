#pragma once

#include "daemon/chat/input/command.h"

/* With buttons to learn it and to play it. */
void add_rules(struct message_builder *builder, const struct variant *variant);
