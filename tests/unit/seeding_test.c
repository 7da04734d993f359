/* Seeding by rating and lot. */
#include <sodium.h>

#include "daemon/tournament/seeding.h"
#include "tests/support/unit.h"

/* The worked example of docs/organisers/tournament-record.md. */
static void assert_seeding(const struct entrant *entrants, int count, const char *expected)
{
    struct link link;
    sodium_hex2bin(link.bytes, LINK_BYTES, "50d858e0985ecc7f60418aaf0cc5ab587f42c2570a884095a9e8ccacd0f6545c",
                   2 * LINK_BYTES, NULL, NULL, NULL);
    const char *seed = "discord:1453012345678901234";
    struct roll lot = roll_of(&link, seed, 1);
    struct arena arena = {0};
    struct tournament_state tournament = {.arena = &arena};
    for (int i = 0; i < count; i++)
        entrant_add(&tournament, entrants[i]);
    seeding_take_lot(&tournament, &lot, seed);

    struct seeding seeding = seeding_of(&tournament);
    struct buffer order = {.arena = &arena};
    for (int rank = 1; rank <= count; rank++)
        buffer_format(&order, "%s ", entrant_numbered(&tournament, seeding.entrant_at[rank])->name);
    assert_string_equal(buffer_text(&order), expected);
    assert_int_equal(tournament.initial_colour, SEAT_WHITE);
    arena_free(&arena);
}

static void ratings_and_then_the_lot_decide_the_seeding(void **state)
{
    (void)state;
    const struct entrant ada = {.person = "console:ada", .name = "ada", .rating = 1500};
    const struct entrant cy = {.person = "console:cy", .name = "cy", .rating = 1500};
    struct entrant bo = {.person = "console:bo", .name = "bo", .rating = 1500};
    assert_seeding((struct entrant[]){ada, bo, cy}, 3, "ada cy bo ");
    assert_seeding((struct entrant[]){cy, bo, ada}, 3, "ada cy bo ");
    bo.rating++;
    assert_seeding((struct entrant[]){ada, bo, cy}, 3, "bo ada cy ");
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(ratings_and_then_the_lot_decide_the_seeding)};
    return sodium_init() < 0 || cmocka_run_group_tests(tests, NULL, NULL) != 0;
}
