/*
 * A game's state as bytes. Version 2, with every integer lowest byte first:
 *
 *   1        the version
 *   1        the edition of the rulings; version 1 lacks this byte, and is of the first edition
 *   1 + n    the variant's name, after its length
 *   8 x 8    the squares of White, Black, pawns, knights, bishops, rooks, queens and kings
 *   8        the pieces that have moved in this turn
 *   13       to_move, castling, en_passant, white_player, needs, both dice, steps_made, ending, winner,
 *            turn_has_move, turn_has_progress, occurrences
 *   2 + 2    the quiet count, and the number of finished turns
 *   1 + n    the game's own part, after its length
 *   2 + 8n   the keys of the positions that could come again, after their number
 */
#include <string.h>

#include "common/packing.h"
#include "rules/board/position.h"
#include "rules/variant_rules.h"

enum { SAVE_VERSION = 2, NAME_MAX_LENGTH = 24, QUIET_MAX = 30000, STEPS_MAX = 8 };

static const char damaged[] = "the saved position is damaged";

void word_store(uint8_t *bytes, uint64_t word)
{
    for (int i = 0; i < 8; i++)
        bytes[i] = (uint8_t)(word >> (8 * i));
}

uint64_t word_load(const uint8_t *bytes)
{
    return unpack_u64(&(struct unpacker){.rest = {bytes, 8}});
}

static uint8_t *put_words(uint8_t *end, const uint64_t *words, size_t count)
{
    for (size_t i = 0; i < count; i++, end += 8)
        word_store(end, words[i]);
    return end;
}

static uint8_t *put_count(uint8_t *end, size_t count)
{
    *end++ = (uint8_t)count;
    *end++ = (uint8_t)(count >> 8);
    return end;
}

static uint8_t *put_common_part(uint8_t *end, const struct game_state *state)
{
    const struct position *position = &state->position;
    const uint8_t fields[] = {
        position->to_move,  position->castling, position->en_passant, state->white_player,
        state->needs,       state->dice[0],     state->dice[1],       state->steps_made,
        state->ending,      state->winner,      state->turn_has_move, state->turn_has_progress,
        state->occurrences,
    };
    end = put_words(end, position->colours, 2);
    end = put_words(end, position->kinds, KIND_COUNT);
    end = put_words(end, &state->moved, 1);
    end = mempcpy(end, fields, sizeof fields);
    return put_count(put_count(end, state->quiet), state->turns);
}

size_t game_save(const struct game_state *state, const struct repetitions *repetitions, uint8_t *bytes)
{
    const struct variant *variant = state->variant;
    bytes[0] = SAVE_VERSION;
    bytes[1] = state->edition;
    bytes[2] = (uint8_t)strlen(variant->name);
    uint8_t *end = put_common_part(mempcpy(bytes + 3, variant->name, bytes[2]), state);

    *end = (uint8_t)(variant->rules->save ? variant->rules->save(state, end + 1) : 0);
    end += 1 + *end;

    end = put_count(end, repetitions ? repetitions->count : 0);
    if (repetitions) end = put_words(end, repetitions->keys, repetitions->count);
    return (size_t)(end - bytes);
}

/* Bytes that follow a one-byte length. */
static size_t take_part(struct unpacker *in, uint8_t *part, size_t limit)
{
    size_t length = unpack_u8(in);
    if (length > limit) in->damaged = true;
    for (size_t i = 0; i < length && !in->damaged; i++)
        part[i] = unpack_u8(in);
    return length;
}

static void take_common_part(struct unpacker *in, struct game_state *state)
{
    struct position *position = &state->position;
    for (enum colour colour = WHITE; colour <= BLACK; colour++)
        position->colours[colour] = unpack_u64(in);
    for (enum kind kind = PAWN; kind < KIND_COUNT; kind++)
        position->kinds[kind] = unpack_u64(in);
    state->moved = unpack_u64(in);
    position->to_move = unpack_u8(in);
    position->castling = unpack_u8(in);
    position->en_passant = unpack_u8(in);
    state->white_player = unpack_u8(in);
    state->needs = unpack_u8(in);
    state->dice[0] = unpack_u8(in);
    state->dice[1] = unpack_u8(in);
    state->steps_made = unpack_u8(in);
    state->ending = unpack_u8(in);
    state->winner = unpack_u8(in);
    state->turn_has_move = unpack_u8(in);
    state->turn_has_progress = unpack_u8(in);
    state->occurrences = unpack_u8(in);
    state->quiet = unpack_u16(in);
    state->turns = unpack_u16(in);
}

static bool board_is_sound(const struct game_state *state)
{
    const struct position *position = &state->position;
    if (position->to_move > BLACK) return false;
    if (state->variant->has_own_pieces) {
        static const uint64_t no_kinds[KIND_COUNT];
        return !position->castling && position->en_passant == NO_SQUARE &&
               memcmp(position->kinds, no_kinds, sizeof no_kinds) == 0;
    }
    return position_is_sound(position) &&
           (position_has_kings(position) || state->ending == ENDING_KING_CAPTURED);
}

static bool turn_is_sound(const struct game_state *state)
{
    bool has_dice = variant_takes_faces(state->variant, state->dice[0], state->dice[1]);
    bool has_none = !state->dice[0] && !state->dice[1];
    if ((state->white_player != 1 && state->white_player != 2) || state->quiet > QUIET_MAX ||
        state->steps_made > STEPS_MAX || state->turns > GAME_TURN_LIMIT || !(has_dice || has_none))
        return false;
    if (state->ending)
        return state->ending < ENDING_COUNT && state->winner <= 2 && state->needs == NEEDS_NOTHING;
    if (state->winner || state->turns == GAME_TURN_LIMIT) return false;
    if (state->needs == NEEDS_ROLL)
        return state->variant->dice && has_none && !state->steps_made && !state->moved;
    return state->needs == NEEDS_STEP && (has_dice || state->variant->rules->may_skip_roll);
}

static const char *take_state(struct unpacker *in, struct game_state *state, const struct army *const *armies)
{
    uint8_t version = unpack_u8(in), name[NAME_MAX_LENGTH + 1] = {0}, own[VARIANT_SAVE_MAX];
    state->edition = version > 1 ? unpack_u8(in) : EDITION_FIRST;
    if (version > SAVE_VERSION || state->edition > EDITION_NEWEST)
        return "the position was saved by a newer version of Chancellor";
    take_part(in, name, NAME_MAX_LENGTH);
    take_common_part(in, state);
    size_t own_length = take_part(in, own, sizeof own);
    if (!version || !state->edition || in->damaged) return damaged;

    state->variant = variant_find((const char *)name);
    if (!state->variant) return "the saved position is of a game that this version does not know";
    if (state->variant->uses_armies) {
        if (!armies || !armies[WHITE] || !armies[BLACK]) return "the saved position needs its armies";
        state->armies[WHITE] = armies[WHITE];
        state->armies[BLACK] = armies[BLACK];
    }
    const struct variant_rules *rules = state->variant->rules;
    bool sound = board_is_sound(state) && turn_is_sound(state) &&
                 (rules->load ? rules->load(state, own, own_length) : own_length == 0);
    return sound ? NULL : damaged;
}

const char *game_load(struct game_state *state, struct repetitions *repetitions, const uint8_t *bytes,
                      size_t length, const struct army *const *armies)
{
    struct unpacker in = {.rest = {bytes, length}};
    struct game_state loaded;
    memset(&loaded, 0, sizeof loaded);
    const char *fault = take_state(&in, &loaded, armies);
    if (fault) return fault;
    size_t count = unpack_u16(&in);
    if (in.damaged || count > GAME_TURN_LIMIT + 1 || in.rest.length != 8 * count) return damaged;

    *state = loaded;
    if (!repetitions) return NULL;
    repetitions->count = count;
    for (size_t i = 0; i < count; i++)
        repetitions->keys[i] = unpack_u64(&in);
    return NULL;
}
