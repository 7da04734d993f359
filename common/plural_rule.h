/* The expression in a catalogue's Plural-Forms header, such as "n != 1". It is a subset of C. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* False if the rule is malformed. It ends at a semicolon, a line feed or the end of the text. */
bool plural_rule_apply(const char *rule, uint64_t count, uint64_t *form);
