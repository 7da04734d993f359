/* The armies that come with the program. A game keeps its own copy of the text, so these may be retuned. */
#include "rules/army/army.h"

#include <string.h>

#include "common/strings.h"

static const struct shipped_army armies[SHIPPED_ARMIES] = {
    {
        .name = "Traditional Warfare",
        .alias = "standard",
        .text =
            "army Traditional Warfare\n"
            "piece P Pawn: move forward 1; haste forward exactly 2; take only diagonal-forward 1; rookie\n"
            "piece R Rook: move cardinal 7\n"
            "piece B Bishop: move diagonal 6\n"
            "piece N Knight: move L 2:1; leap all\n"
            "piece Q Queen: move cardinal 7, diagonal 6\n"
            "piece K King: move all 1; leader\n"
            "front PPPPPPPP\n"
            "back RNBQKBNR\n",
    },
    {
        .name = "Iron Siege",
        .alias = "siege",
        .text =
            "army Iron Siege\n"
            "piece P Pikeman: move forward 1; haste forward exactly 2; take only diagonal-forward 1; rookie\n"
            "piece W Wall: move all 2; leap own; defensive\n"
            "piece A Archer: move all 1; ranged only diagonal-forward exactly 2, forward exactly 2\n"
            "piece T Trebuchet: move cardinal 7; ranged forward exactly 3\n"
            "piece M Marshal: move all 7\n"
            "piece K King: move all 1; leader\n"
            "front PPPPPPPP\n"
            "back TAWMKWAT\n",
    },
    {
        .name = "Steppe Riders",
        .alias = "riders",
        .text =
            "army Steppe Riders\n"
            "piece S Scout: move forward 1; haste forward exactly 2; take only diagonal-forward 1; rookie\n"
            "piece L Lancer: move forward 7, sideways 7, backward 1; leap own\n"
            "piece H Horse: move L 2:1; leap all\n"
            "piece F Falcon: move diagonal 7; leap own\n"
            "piece C Centaur: move L 2:1, all 1; leap all\n"
            "piece K Khan: move all 1; cowardice L 2:1; leap all; leader\n"
            "front SSSSSSSS\n"
            "back LHFCKFHL\n",
    },
    {
        .name = "Night Court",
        .alias = "court",
        .text = "army Night Court\n"
                "piece U Urchin: move forward 1; haste forward exactly 2; cowardice sideways 1; take only "
                "diagonal-forward 1; rookie\n"
                "piece C Cutthroat: move all 1; take only cardinal 7\n"
                "piece B Burglar: move L 2:1; leap all\n"
                "piece S Smuggler: move diagonal 6; cowardice cardinal 1\n"
                "piece A Assassin: move all 1; take only all 7\n"
                "piece K Kingpin: move all 1; cowardice cardinal exactly 2; leader\n"
                "front UUUUUUUU\n"
                "back CBSAKSBC\n",
    },
    {
        .name = "Harvest Rising",
        .alias = "harvest",
        .text = "army Harvest Rising\n"
                "piece F Farmhand: move forward 1, sideways 1; haste forward exactly 2; take only "
                "diagonal-forward 1; rookie\n"
                "piece O Ox: move cardinal 3\n"
                "piece R Reaper: move cardinal 1; take path n ne, path n nw, path e ne, path w nw, path e "
                "se, path w sw\n"
                "piece G Goose: move diagonal 3\n"
                "piece T Thresher: move all 4\n"
                "piece E Elder: move all 1; leader\n"
                "front FFFFFFFF\n"
                "back ORGTEGRO\n",
    },
};

const struct shipped_army *army_shipped(size_t index)
{
    return index < SHIPPED_ARMIES ? &armies[index] : NULL;
}

const struct shipped_army *army_find_shipped(const char *name)
{
    for (size_t i = 0; i < SHIPPED_ARMIES; i++)
        if (same_word(name, armies[i].name) || same_word(name, armies[i].alias)) return &armies[i];
    return NULL;
}

const char *army_standard_text(void)
{
    return armies[0].text;
}

struct army *army_parse_shipped(const struct shipped_army *shipped)
{
    return army_parse(shipped->text, strlen(shipped->text), NULL);
}
