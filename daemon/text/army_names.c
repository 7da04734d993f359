#include "daemon/text/army_names.h"

#include "common/sentence.h"
#include "common/strings.h"

struct name {
    const char *english, *words;
};

static const struct name armies[SHIPPED_ARMIES] = {
    {"Traditional Warfare", UNWORDED_IN("ready-made army", "Traditional Warfare")},
    {"Iron Siege", UNWORDED_IN("ready-made army", "Iron Siege")},
    {"Steppe Riders", UNWORDED_IN("ready-made army", "Steppe Riders")},
    {"Night Court", UNWORDED_IN("ready-made army", "Night Court")},
    {"Harvest Rising", UNWORDED_IN("ready-made army", "Harvest Rising")},
};

static const struct name kinds[] = {
    /* Translators: give the same forms as in the context "piece". */
    {"Pawn", UNWORDED_IN("piece of a ready-made army", "Pawn")},
    {"Rook", UNWORDED_IN("piece of a ready-made army", "Rook")},
    {"Bishop", UNWORDED_IN("piece of a ready-made army", "Bishop")},
    {"Knight", UNWORDED_IN("piece of a ready-made army", "Knight")},
    {"Queen", UNWORDED_IN("piece of a ready-made army", "Queen")},
    {"King", UNWORDED_IN("piece of a ready-made army", "King")},
    {"Pikeman", UNWORDED_IN("piece of a ready-made army", "Pikeman")},
    {"Wall", UNWORDED_IN("piece of a ready-made army", "Wall")},
    {"Archer", UNWORDED_IN("piece of a ready-made army", "Archer")},
    {"Trebuchet", UNWORDED_IN("piece of a ready-made army", "Trebuchet")},
    {"Marshal", UNWORDED_IN("piece of a ready-made army", "Marshal")},
    {"Scout", UNWORDED_IN("piece of a ready-made army", "Scout")},
    {"Lancer", UNWORDED_IN("piece of a ready-made army", "Lancer")},
    {"Horse", UNWORDED_IN("piece of a ready-made army", "Horse")},
    {"Falcon", UNWORDED_IN("piece of a ready-made army", "Falcon")},
    {"Centaur", UNWORDED_IN("piece of a ready-made army", "Centaur")},
    {"Khan", UNWORDED_IN("piece of a ready-made army", "Khan")},
    {"Urchin", UNWORDED_IN("piece of a ready-made army", "Urchin")},
    {"Cutthroat", UNWORDED_IN("piece of a ready-made army", "Cutthroat")},
    {"Burglar", UNWORDED_IN("piece of a ready-made army", "Burglar")},
    {"Smuggler", UNWORDED_IN("piece of a ready-made army", "Smuggler")},
    {"Assassin", UNWORDED_IN("piece of a ready-made army", "Assassin")},
    {"Kingpin", UNWORDED_IN("piece of a ready-made army", "Kingpin")},
    {"Farmhand", UNWORDED_IN("piece of a ready-made army", "Farmhand")},
    {"Ox", UNWORDED_IN("piece of a ready-made army", "Ox")},
    {"Reaper", UNWORDED_IN("piece of a ready-made army", "Reaper")},
    {"Goose", UNWORDED_IN("piece of a ready-made army", "Goose")},
    {"Thresher", UNWORDED_IN("piece of a ready-made army", "Thresher")},
    {"Elder", UNWORDED_IN("piece of a ready-made army", "Elder")},
};

static const char *words_among(const struct name *names, size_t count, const char *english)
{
    for (size_t i = 0; i < count; i++)
        if (same_text(names[i].english, english)) return names[i].words;
    return english;
}

const char *army_name_words(const char *name)
{
    return words_among(armies, COUNT_OF(armies), name);
}

const char *army_kind_words(const struct army *army, const struct army_kind *kind)
{
    return army_find_shipped(army->name) ? words_among(kinds, COUNT_OF(kinds), kind->name) : kind->name;
}
