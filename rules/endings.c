#include "rules/endings.h"

#include <string.h>

static const char *const ending_names[ENDING_COUNT] = {
    [ENDING_NONE] = "",
    [ENDING_CHECKMATE] = "checkmate",
    [ENDING_STALEMATE] = "stalemate",
    [ENDING_MATERIAL] = "material",
    [ENDING_REPETITION] = "repetition",
    [ENDING_QUIET] = "quiet",
    [ENDING_LENGTH] = "length",
    [ENDING_KING_CAPTURED] = "king-captured",
    [ENDING_MUTUAL_CHECK] = "mutual-check",
    [ENDING_REWIND] = "rewind",
    [ENDING_NO_REFUGE] = "no-refuge",
    [ENDING_SACRIFICE] = "sacrifice",
    [ENDING_MERCY] = "mercy",
    [ENDING_NAKEDNESS] = "nakedness",
    [ENDING_SWEET_STALEMATE] = "sweet-stalemate",
    [ENDING_IMPOSSIBILITY] = "impossibility",
    [ENDING_LEADER_CAPTURED] = "leader-captured",
};

const char *ending_name(enum ending ending)
{
    return ending_names[ending];
}

enum ending ending_find(const char *name)
{
    for (enum ending ending = ENDING_NONE; ending < ENDING_COUNT; ending++)
        if (strcmp(ending_names[ending], name) == 0) return ending;
    return ENDING_NONE;
}
