/* Spans of time as people write and read them. */
#pragma once

#include <stdbool.h>

#include "common/moment.h"

/* The whole text: "90s", "3 days", "1.5h", "1d 12h". Anything over a thousand years reads as that. */
bool duration_read(const char *text, int64_t *span);

/* Whether the word is a unit such as "d" or "hours". */
bool duration_is_unit(const char *word);

struct duration_text {
    char text[32];
};

/* For logs; players get time_words.h. The two largest units, rounded down: "2d 4h", "35m", "9m 58s". */
struct duration_text duration_short(int64_t span);
