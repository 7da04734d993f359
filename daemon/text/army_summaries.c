#include "daemon/text/army_summaries.h"

#include "common/sentence.h"
#include "common/strings.h"

static const struct {
    const char *alias, *summary;
} summaries[SHIPPED_ARMIES] = {
    {"standard", UNWORDED("The pieces that you know, with no check, castling or en passant.")},
    {"siege", UNWORDED("Archers step and shoot from behind two Walls that nothing can capture.")},
    {"riders", UNWORDED("Every rider jumps, so none waits for the Scouts to get out of the way.")},
    {"court", UNWORDED("Killers creep and strike from afar, and whoever is threatened slips away.")},
    {"harvest", UNWORDED("Farmhands sidestep as they advance, and Reapers swing round corners.")},
};

const char *army_summary(const struct shipped_army *army)
{
    for (size_t i = 0; i < COUNT_OF(summaries); i++)
        if (same_text(summaries[i].alias, army->alias)) return summaries[i].summary;
    return "";
}
