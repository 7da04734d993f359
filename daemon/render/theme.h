/* The colour schemes that a picture can be drawn in. */
#pragma once

#include <stdbool.h>

/* Queued drawings store these numbers: add at the end only. */
enum theme { THEME_WOOD, THEME_SLATE, THEME_CONTRAST, THEME_COUNT };

#define THEME_NAMES "wood, slate or contrast"

const char *theme_name(enum theme theme);

/* Ignores case. False, with *theme untouched, if there is no such theme. */
bool theme_find(const char *name, enum theme *theme);
