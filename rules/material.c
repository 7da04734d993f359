#include "rules/material.h"

#include "rules/board/position.h"
#include "rules/variant_rules.h"
#include "rules/variants.h"

enum { FIRST_PAWNS = 8 };

/* Its pawns, and one for each piece beyond those that it began with. */
static int pawns_needed(const struct position *position, enum colour colour)
{
    static const int first_pieces[KIND_COUNT] = {[KNIGHT] = 2, [BISHOP] = 2, [ROOK] = 2, [QUEEN] = 1};
    int needed = 0;
    for (enum kind kind = PAWN; kind < KING; kind++) {
        int extra = squares_count(position->kinds[kind] & position->colours[colour]) - first_pieces[kind];
        if (extra > 0) needed += extra;
    }
    return needed;
}

bool material_is_too_costly(const struct variant *variant, const struct game_state *state)
{
    return variant->rules == &rules_extreme && (pawns_needed(&state->position, WHITE) > FIRST_PAWNS ||
                                                pawns_needed(&state->position, BLACK) > FIRST_PAWNS);
}
