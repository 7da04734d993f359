/* Slash commands in other languages. Discord shows each person those of their client's locale, and always
 * sends us the English names. */
#pragma once

#include "adapters/command_spec.h"
#include "common/json.h"
#include "common/language.h"

/* Adds the language's names and descriptions to an array of commands as they are registered. What Discord
 * would refuse is logged by name and left in English. Returns how many those were. */
size_t slash_localise(struct json_object *commands, const struct language *language);

/* The same count, with nothing registered. */
size_t slash_language_check(const struct language *language, const struct command_spec *const *commands);
