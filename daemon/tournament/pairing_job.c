#include "daemon/tournament/pairing_job.h"

#include "common/packing.h"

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

static bool unpack_fixtures(struct unpacker *in, const struct event *event, struct fixtures *fixtures)
{
    *fixtures = (struct fixtures){0};
    for (uint32_t left = unpack_u32(in); left > 0 && !in->damaged; left--) {
        struct fixture fixture = {.round = unpack_u16(in)};
        fixture.board = unpack_u16(in);
        fixture.white = unpack_u16(in);
        fixture.black = unpack_u16(in);
        fixture.result = (enum fixture_result)unpack_u16(in);
        if (!event_could_have(event, &fixture)) return false;
        fixtures->items =
            arena_make_room(event->arena, fixtures->items, (size_t)fixtures->count, sizeof fixture);
        fixtures->items[fixtures->count++] = fixture;
    }
    return unpacked_whole(in);
}

void pairing_ask(struct buffer *question, const struct event *event)
{
    pack_number(question, event->rounds);
    pack_number(question, event->rounds_paired);
    pack_u8(question, event->initial_colour == SEAT_WHITE);
    for (size_t i = 0; i < ROLL_DIGEST_BYTES; i++)
        pack_u8(question, event->lot_digest[i]);
    pack_number(question, event->entrant_count);
    for (int i = 0; i < event->entrant_count; i++) {
        pack_text(question, event->entrants[i].person);
        pack_number(question, event->entrants[i].rating);
        pack_u8(question, event->entrants[i].presence == PRESENT);
    }
    pack_fixtures(question, event->fixtures, event->fixture_count);
}

static bool unpack_event(struct unpacker *in, struct event *event)
{
    event->rounds = unpack_u16(in);
    event->rounds_paired = unpack_u16(in);
    event->initial_colour = unpack_u8(in) ? SEAT_WHITE : SEAT_BLACK;
    for (size_t i = 0; i < ROLL_DIGEST_BYTES; i++)
        event->lot_digest[i] = unpack_u8(in);
    for (int left = unpack_u16(in); left > 0; left--) {
        struct entrant entrant = {.person = unpack_text(in)};
        if (!entrant.person) return false;
        entrant.rating = unpack_u16(in);
        entrant.presence = unpack_u8(in) ? PRESENT : LEFT;
        event_add_entrant(event, entrant);
    }
    struct fixtures fixtures;
    if (!unpack_fixtures(in, event, &fixtures)) return false;
    event->fixtures = fixtures.items;
    event->fixture_count = fixtures.count;
    return true;
}

void pairing_answer(struct bytes question, struct buffer *answer)
{
    struct arena arena = {0};
    struct event event = {.arena = &arena, .format = FORMAT_SWISS};
    struct fixtures round;
    if (unpack_event(&(struct unpacker){.rest = question}, &event) && event_next_round(&event, &round))
        pack_fixtures(answer, round.items, round.count);
    arena_free(&arena);
}

bool pairing_read(struct bytes answer, const struct event *event, struct fixtures *round)
{
    return unpack_fixtures(&(struct unpacker){.rest = answer}, event, round);
}
