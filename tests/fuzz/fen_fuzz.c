/* FEN. A position that is accepted is written as one that reads the same, and every game can be played from
 * it. */
#include "tests/fuzz/support/fuzz.h"

static void try_variant(const struct variant *variant, const char *fen, uint64_t seed)
{
    struct game_state state, again;
    if (game_start(&state, variant, &(struct game_setup){.fen = fen}, NULL)) return;
    char written[GAME_FEN_SIZE];
    game_write_fen(&state, written);
    REQUIRE(!game_start(&again, variant, &(struct game_setup){.fen = written}, NULL));
    REQUIRE(game_position_key(&state) == game_position_key(&again));
    fuzz_play(&state, seed, 4);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    char *fen = copy_bytes(data, size);
    for (size_t i = 0; i < variant_count(); i++)
        if (variant_at(i)->takes_fen) try_variant(variant_at(i), fen, size);
    free(fen);
    return 0;
}
