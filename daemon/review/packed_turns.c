/* u16 number and move, u8 player and two dice, u64 key, the saved position, the steps played and the best,
 * and u16 luck, error and chance. */
#include "daemon/review/packed_turns.h"

#include <math.h>
#include <string.h>

enum { PARTS = 10000 };

/* From -1 to 1. */
static void pack_share(struct buffer *out, double share)
{
    pack_u16(out, (uint16_t)lround(PARTS * (share + 1)));
}

static double unpack_share(struct unpacker *in)
{
    return (double)(unpack_u16(in) - PARTS) / PARTS;
}

static void pack_steps(struct buffer *out, const struct chosen_turn *turn)
{
    pack_bytes(out, (struct bytes){(const uint8_t *)turn->steps, turn->count * sizeof *turn->steps});
}

static void unpack_steps(struct unpacker *in, struct chosen_turn *turn)
{
    struct bytes steps = unpack_bytes(in);
    in->damaged |= steps.length > sizeof turn->steps;
    *turn = (struct chosen_turn){.count = in->damaged ? 0 : steps.length / sizeof *turn->steps};
    if (turn->count > 0) memcpy(turn->steps, steps.data, steps.length);
}

void turn_review_pack(struct buffer *out, const struct turn_review *turn)
{
    uint8_t saved[GAME_STATE_SAVE_MAX];
    pack_u16(out, (uint16_t)turn->number);
    pack_u16(out, (uint16_t)turn->move);
    pack_u8(out, (uint8_t)turn->player);
    pack_u8(out, turn->dice[0]);
    pack_u8(out, turn->dice[1]);
    pack_u64(out, turn->key);
    pack_bytes(out, (struct bytes){saved, game_save(&turn->position, NULL, saved)});
    pack_steps(out, &turn->played);
    pack_steps(out, &turn->best);
    pack_share(out, turn->luck);
    pack_share(out, turn->error);
    pack_share(out, turn->chance);
}

bool turn_review_unpack(struct unpacker *in, const struct army *const *armies, struct turn_review *turn)
{
    turn->number = unpack_u16(in);
    turn->move = unpack_u16(in);
    turn->player = unpack_u8(in) == 2 ? 2 : 1;
    turn->dice[0] = unpack_u8(in);
    turn->dice[1] = unpack_u8(in);
    turn->key = unpack_u64(in);
    struct bytes saved = unpack_bytes(in);
    unpack_steps(in, &turn->played);
    unpack_steps(in, &turn->best);
    turn->luck = unpack_share(in);
    turn->error = unpack_share(in);
    turn->chance = unpack_share(in);
    return !in->damaged && !game_load(&turn->position, NULL, saved.data, saved.length, armies);
}
