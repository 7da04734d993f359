/* The choices that are offered while an option is typed. After a paste or a change of channel, Discord's apps
 * send a choice's label in place of its value. So each label is "VALUE · what it means", and can be read
 * back. */
#pragma once

#include "adapters/network.h"
#include "common/json.h"

/* A callback's data. The caller releases it. */
struct json_object *choices_write(const struct suggestion *suggestions, size_t count);

/* The value, given either it or its label. */
const char *choice_read(struct arena *arena, const char *sent);
