#include "daemon/host/tournaments/pairing_job.h"

#include "common/packing.h"
#include "daemon/tournament/formats/formats.h"

static void pack_number(struct buffer *out, int number)
{
    pack_u16(out, (uint16_t)number);
}

static void pack_fixtures(struct buffer *out, const struct fixture *fixtures, int count)
{
    pack_u32(out, (uint32_t)count);
    for (const struct fixture *fixture = fixtures; fixture < fixtures + count; fixture++) {
        const int fields[] = {fixture->round, fixture->board, fixture->white, fixture->black,
                              (int)fixture->result};
        for (size_t i = 0; i < COUNT_OF(fields); i++)
            pack_number(out, fields[i]);
    }
}

static bool unpack_fixtures(struct unpacker *in, const struct tournament_state *state,
                            struct fixtures *fixtures)
{
    *fixtures = (struct fixtures){0};
    for (uint32_t left = unpack_u32(in); left > 0 && !in->damaged; left--) {
        struct fixture fixture = {.round = unpack_u16(in)};
        fixture.number = fixtures->count + 1;
        fixture.board = unpack_u16(in);
        fixture.white = unpack_u16(in);
        fixture.black = unpack_u16(in);
        fixture.result = (enum fixture_result)unpack_u16(in);
        if (!fixture_is_valid(state, &fixture)) return false;
        fixtures->items =
            arena_make_room(state->arena, fixtures->items, (size_t)fixtures->count, sizeof fixture);
        fixtures->items[fixtures->count++] = fixture;
    }
    return !in->damaged;
}

static void pack_options_and_acts(struct buffer *out, const struct tournament_state *state)
{
    pack_number(out, state->options.count);
    for (int i = 0; i < state->options.count; i++) {
        pack_text(out, state->options.items[i].key);
        pack_text(out, state->options.items[i].value);
    }
    pack_u32(out, (uint32_t)state->acts.count);
    for (int i = 0; i < state->acts.count; i++) {
        const struct act *act = &state->acts.items[i];
        pack_text(out, act->kind);
        for (size_t field = 0; field < ACT_FIELDS; field++) {
            pack_text(out, act->words[field]);
            pack_u64(out, (uint64_t)act->numbers[field]);
        }
        pack_text(out, act->by);
        pack_u32(out, (uint32_t)act->rounds_paired);
        pack_u32(out, (uint32_t)act->fixture_count);
    }
}

static void unpack_options_and_acts(struct unpacker *in, struct tournament_state *state)
{
    for (int left = unpack_u16(in); left > 0 && !in->damaged; left--) {
        const char *key = unpack_text(in);
        option_set(state->arena, &state->options, key, unpack_text(in));
    }
    struct acts *acts = &state->acts;
    for (uint32_t left = unpack_u32(in); left > 0 && !in->damaged; left--) {
        struct act act = {.kind = unpack_text(in)};
        for (size_t field = 0; field < ACT_FIELDS; field++) {
            act.words[field] = unpack_text(in);
            act.numbers[field] = (int64_t)unpack_u64(in);
        }
        act.by = unpack_text(in);
        act.rounds_paired = (int)unpack_u32(in);
        act.fixture_count = (int)unpack_u32(in);
        acts->items = arena_make_room(state->arena, acts->items, (size_t)acts->count, sizeof act);
        acts->items[acts->count++] = act;
    }
}

void pairing_ask(struct buffer *question, const struct tournament_state *state)
{
    pack_number(question, state->rounds);
    pack_number(question, state->rounds_paired);
    pack_u8(question, state->initial_colour == SEAT_WHITE);
    for (size_t i = 0; i < ROLL_DIGEST_BYTES; i++)
        pack_u8(question, state->lot_digest[i]);
    pack_number(question, state->entrant_count);
    for (int i = 0; i < state->entrant_count; i++) {
        pack_text(question, state->entrants[i].person);
        pack_number(question, state->entrants[i].rating);
        pack_u8(question, state->entrants[i].presence == PRESENT);
    }
    pack_fixtures(question, state->fixtures, state->fixture_count);
    pack_number(question, state->format->code);
    pack_number(question, (int)state->version);
    pack_number(question, state->starters);
    pack_options_and_acts(question, state);
}

static bool unpack_state(struct unpacker *in, struct tournament_state *state)
{
    state->rounds = unpack_u16(in);
    state->rounds_paired = unpack_u16(in);
    state->initial_colour = unpack_u8(in) ? SEAT_WHITE : SEAT_BLACK;
    for (size_t i = 0; i < ROLL_DIGEST_BYTES; i++)
        state->lot_digest[i] = unpack_u8(in);
    for (int left = unpack_u16(in); left > 0; left--) {
        struct entrant entrant = {.person = unpack_text(in)};
        if (!entrant.person) return false;
        entrant.rating = unpack_u16(in);
        entrant.presence = unpack_u8(in) ? PRESENT : LEFT;
        entrant_add(state, entrant);
    }
    struct fixtures fixtures;
    if (!unpack_fixtures(in, state, &fixtures)) return false;
    state->fixtures = fixtures.items;
    state->fixture_count = fixtures.count;
    state->format = format_of_code(unpack_u16(in));
    state->version = (enum record_version)unpack_u16(in);
    state->starters = unpack_u16(in);
    unpack_options_and_acts(in, state);
    return state->format && unpacked_whole(in);
}

void pairing_answer(struct bytes question, struct buffer *answer)
{
    struct arena arena = {0};
    struct tournament_state state = {.arena = &arena};
    struct fixtures pairings;
    if (unpack_state(&(struct unpacker){.rest = question}, &state) &&
        state.format->next_pairings(&state, &pairings))
        pack_fixtures(answer, pairings.items, pairings.count);
    arena_free(&arena);
}

bool pairing_read(struct bytes answer, const struct tournament_state *state, struct fixtures *pairings)
{
    return unpack_fixtures(&(struct unpacker){.rest = answer}, state, pairings);
}
