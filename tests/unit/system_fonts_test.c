/* Names in scripts that are not compiled in. The tests run in this order, since fonts stay loaded. */
#include <dlfcn.h>
#include <pthread.h>
#include <string.h>

#include "common/memory.h"
#include "daemon/render/lettering.h"
#include "tests/support/unit.h"

enum { WIDTH = 300, HEIGHT = 48, THREADS = 4 };

struct strip {
    int width;
    uint8_t pixels[HEIGHT][WIDTH];
};

static struct strip draw(const char *text, enum face face, int room)
{
    struct canvas canvas;
    canvas_open(&canvas, WIDTH, HEIGHT, THEME_WOOD);
    struct strip strip = {
        .width = draw_words(&canvas, text, (struct lettering){face, INK_WHITE}, 0, HEIGHT / 2, room)};
    for (int y = 0; y < HEIGHT; y++)
        memcpy(strip.pixels[y], canvas_row(&canvas, y), WIDTH);
    canvas_close(&canvas);
    return strip;
}

static bool begin_alike(const char *a, const char *b, int columns)
{
    struct strip first = draw(a, FACE_STRONG, WIDTH), second = draw(b, FACE_STRONG, WIDTH);
    for (int y = 0; y < HEIGHT; y++)
        if (memcmp(first.pixels[y], second.pixels[y], (size_t)columns) != 0) return false;
    return true;
}

static const char *const names[] = {"王小明", "محمد علي", "प्रिया शर्मा", "สมชาย ใจดี",
                                    "שרה",    "김민수",   "さくら"};

static void nothing_is_loaded_for_compiled_in_letters_or_emoji(void **state)
{
    (void)state;
    draw("Zoë Ольга ♞ 🎲 Ａ", FACE_STRONG, WIDTH);
    assert_null(dlopen("libfontconfig.so.1", RTLD_NOW | RTLD_NOLOAD));
    assert_null(dlopen("libharfbuzz.so.0", RTLD_NOW | RTLD_NOLOAD));
}

static void *draw_all(void *result)
{
    struct strip *strips = result;
    for (size_t i = 0; i < 20 * COUNT_OF(names); i++)
        strips[i % COUNT_OF(names)] =
            draw(names[i % COUNT_OF(names)], i / COUNT_OF(names) % 2 ? FACE_STRONG : FACE_TITLE, WIDTH);
    return NULL;
}

static void threads_draw_alike_from_the_first_name(void **state)
{
    (void)state;
    static struct strip strips[THREADS][COUNT_OF(names)];
    pthread_t threads[THREADS];
    for (int i = 0; i < THREADS; i++)
        assert_int_equal(pthread_create(&threads[i], NULL, draw_all, strips[i]), 0);
    for (int i = 0; i < THREADS; i++)
        pthread_join(threads[i], NULL);
    for (size_t name = 0; name < COUNT_OF(names); name++) {
        struct strip alone = draw(names[name], FACE_STRONG, WIDTH);
        assert_true(words_are_drawable(names[name]));
        for (int i = 0; i < THREADS; i++)
            assert_memory_equal(&strips[i][name], &alone, sizeof alone);
    }
}

static void letters_are_joined_and_put_in_order(void **state)
{
    (void)state;
    assert_false(begin_alike("王", "明", 20));
    assert_true(words_width("ببب", FACE_STRONG) < 2 * words_width("ب", FACE_STRONG));
    assert_true(begin_alike("שרה", "ה", 10));
    assert_true(begin_alike("שרה 42", "42", 20));
    assert_true(begin_alike("שרה wins", "שרה", 30));
    /* The vowel sign is written after its consonant, and drawn before it. */
    assert_false(begin_alike("कि", "क", 10));
}

static void a_long_name_is_cut_to_its_room(void **state)
{
    (void)state;
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        for (int room = 0; room < 100; room += 7)
            assert_in_range(draw(names[i], FACE_STRONG, room).width, 0, room);
        assert_int_equal(draw(names[i], FACE_STRONG, WIDTH).width, words_width(names[i], FACE_STRONG));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(nothing_is_loaded_for_compiled_in_letters_or_emoji),
        cmocka_unit_test(threads_draw_alike_from_the_first_name),
        cmocka_unit_test(letters_are_joined_and_put_in_order),
        cmocka_unit_test(a_long_name_is_cut_to_its_room),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
