/* The letters and squares of an army whose text gives none. The published standard army gets the usual ones.
 */
#pragma once

#include "rules/army/army.h"

struct kind_outline {
    const char *name;
    char letter;
    int count;
    bool leader;
};

/* Fills in each letter that is '\0'. */
void choose_letters(struct kind_outline *kinds, size_t kind_count);

struct placement {
    char front[ARMY_FILES + 1], back[ARMY_FILES + 1];
};

/* The counts must add up to ARMY_PIECES. */
struct placement default_placement(const struct kind_outline *kinds, size_t kind_count);
