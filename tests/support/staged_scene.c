#include "tests/support/staged_scene.h"

#include "tests/support/rules_play.h"
#include "tests/support/unit.h"

struct scene staged_scene(const char *variant, const struct game_setup *setup, const char *script,
                          const struct scene_options *options)
{
    struct game_state state;
    struct rule_events events = {0};
    assert_null(game_start(&state, variant_find(variant), setup, NULL));
    play_events(&state, script, NULL, &events);
    struct scene scene;
    scene_build(&scene, &state, &events, options);
    return scene;
}

void assert_drawing_text(struct bytes drawing, enum text_style style, const char *expected)
{
    struct buffer text = {0};
    assert_true(drawing_to_lines(drawing, NULL, style, &text));
    assert_string_equal(buffer_text(&text), expected);
    buffer_free(&text);
}
