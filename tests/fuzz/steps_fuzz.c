/* Steps as people type them. The first byte picks a position, from any of the games; the rest is the message.
 */
#include "common/utf8.h"
#include "daemon/text/narration/narration.h"
#include "rules/army/army.h"
#include "tests/fuzz/support/fuzz.h"

static struct game_state position(uint8_t number)
{
    static struct game_state states[UINT8_MAX + 1];
    static struct army *armies[SHIPPED_ARMIES];
    struct game_state *state = &states[number];
    if (state->variant) return *state;

    const struct variant *variant = variant_at(number % variant_count());
    struct game_setup setup = {0};
    for (size_t colour = 0; variant->uses_armies && colour < 2; colour++) {
        size_t army = (number + colour) % SHIPPED_ARMIES;
        if (!armies[army]) armies[army] = army_parse_shipped(army_shipped(army));
        setup.armies[colour] = armies[army];
    }
    REQUIRE(!game_start(state, variant, &setup, NULL));
    fuzz_play(state, number, number / 3);
    return *state;
}

static void read_turn(struct game_state state, const char *cursor)
{
    for (size_t earlier = 0; game_needs(&state) == NEEDS_STEP; earlier++) {
        const char *before = cursor;
        struct reading reading = step_read(&state, &cursor);
        if (reading.type == READ_STEP) {
            REQUIRE(cursor > before && game_step(&state, reading.step, NULL, NULL, NULL));
            continue;
        }
        struct buffer words = {0};
        narrate_reading(&words, &state, &reading, earlier);
        REQUIRE(words.length > 0 && utf8_is_valid(words.data, words.length));
        buffer_free(&words);
        return;
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (size == 0) return 0;
    char *raw = copy_bytes(data + 1, size - 1);
    struct step step;
    if (step_parse(raw, &step)) REQUIRE(strcmp(step_text(step).text, raw) == 0);
    if (house_change_parse(raw, &step)) REQUIRE(strcmp(step_text(step).text, raw) == 0);
    text_is_steps(raw, data[0] & 1);

    struct buffer clean = {0};
    utf8_add_clean(&clean, raw, size - 1);
    read_turn(position(data[0]), buffer_text(&clean));
    buffer_free(&clean);
    free(raw);
    return 0;
}
