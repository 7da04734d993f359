/* Army text. An army that is accepted has a standard spelling that reads the same, can be drawn, and can
 * play. */
#include "daemon/render/drawing.h"
#include "daemon/text/army_errors.h"
#include "rules/army/army.h"
#include "tests/fuzz/support/fuzz.h"

static void check_spelling(const struct army *army)
{
    struct army_error error;
    struct army *again = army_parse(army->text, strlen(army->text), &error);
    REQUIRE(again && again->price == army->price && strcmp(again->text, army->text) == 0);
    army_free(again);
}

static void draw(const struct army *army)
{
    struct buffer drawing = {0}, text = {0};
    drawing_add_army(&drawing, army, THEME_WOOD);
    REQUIRE(drawing_to_lines(buffer_bytes(&drawing), NULL, TEXT_LETTERS, &text));
    buffer_free(&drawing);
    buffer_free(&text);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct army_error error;
    struct army *army = army_parse((const char *)data, size, &error);
    if (!army) {
        struct arena arena = {0};
        REQUIRE(*army_error_in_english(&arena, &error));
        arena_free(&arena);
        return 0;
    }
    check_spelling(army);
    draw(army);
    struct game_state state;
    if (!game_start(&state, variant_find("evolved"), &(struct game_setup){.armies = {army, army}}, NULL))
        fuzz_play(&state, size, 6);
    army_free(army);
    return 0;
}
