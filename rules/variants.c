#include "rules/variants.h"

#include <string.h>

#include "rules/variant_rules.h"

#define STANDARD_PIECES                                                                                      \
    .takes_fen = true, .has_check = true, .has_castling = true, .royal = ROYAL_KING,                         \
    .quiet_reset = RESET_BY_PAWN_MOVE

static const struct variant variants[] = {
    {
        .name = "standard",
        .title = "Standard Chess",
        .nicknames = {"chess", "normal"},
        .edition = EDITION_FIRST,
        .is_plain_chess = true,
        .allows_draws = true,
        STANDARD_PIECES,
        .rules = &rules_standard,
        .evaluation = &evaluation_standard,
    },
    {
        .name = "dice",
        .title = "Dice Chess",
        .edition = EDITION_FIRST,
        .dice = 2,
        .allows_draws = true,
        STANDARD_PIECES,
        .rules = &rules_dice,
        .evaluation = &evaluation_dice,
    },
    {
        .name = "dice-classic",
        .title = "Classic Dice Chess",
        .nicknames = {"classic", "classic dice"},
        .edition = EDITION_FIRST,
        .dice = 2,
        .allows_draws = true,
        STANDARD_PIECES,
        .rules = &rules_dice_classic,
        .evaluation = &evaluation_dice_classic,
    },
    {
        .name = "extreme",
        .title = "Extreme Chess",
        .edition = EDITION_EXTREME_KING,
        .dice = 2,
        .several_steps = true,
        .allows_draws = true,
        STANDARD_PIECES,
        .rules = &rules_extreme,
        .evaluation = &evaluation_extreme,
    },
    {
        .name = "chaos",
        .title = "Chaosweaver Chess",
        .nicknames = {"chaosweaver"},
        .edition = EDITION_FIRST,
        .dice = 1,
        .can_end_quickly = true,
        .face_names = {"March of Fate", "Resonance", "Inversion of Destiny", "Rewind Time", "Phantom Mirror",
                       "Will of the Gods"},
        .several_steps = true,
        .allows_draws = true,
        STANDARD_PIECES,
        .rules = &rules_chaos,
        .evaluation = &evaluation_chaos,
    },
    {
        .name = "sade",
        .title = "The Marquis de Sade Chess",
        .nicknames = {"marquis de sade", "marquis", "de sade"},
        .solo_name = "solitary sin",
        .edition = EDITION_FIRST,
        .dice = 1,
        .can_end_quickly = true,
        .several_steps = true,
        STANDARD_PIECES,
        .rules = &rules_sade,
        .evaluation = &evaluation_sade,
    },
    {
        .name = "evolved",
        .title = "Chess Evolved",
        .edition = EDITION_FIRST,
        .allows_draws = true,
        .uses_armies = true,
        .has_own_pieces = true,
        .has_ranged_takes = true,
        .royal = ROYAL_LEADER,
        .quiet_reset = RESET_BY_CHANGE_OF_KIND,
        .rules = &rules_evolved,
        .evaluation = &evaluation_evolved,
    },
};

size_t variant_count(void)
{
    return sizeof variants / sizeof variants[0];
}

const struct variant *variant_at(size_t index)
{
    return index < variant_count() ? &variants[index] : NULL;
}

const struct variant *variant_find(const char *name)
{
    for (size_t i = 0; i < variant_count(); i++)
        if (strcmp(variants[i].name, name) == 0) return &variants[i];
    return NULL;
}

const struct variant *variant_plain_chess(void)
{
    return variant_find("standard");
}

const struct variant *variant_for_armies(void)
{
    return variant_find("evolved");
}
