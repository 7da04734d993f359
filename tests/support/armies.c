#include "tests/support/armies.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/buffer.h"

struct army *army_of(const char *text)
{
    struct army_error error;
    struct army *army = army_parse(text, strlen(text), &error);
    if (army) return army;
    fprintf(stderr, "%s\nhas fault %d on line %d\n", text, (int)error.fault, error.line);
    abort();
}

static struct army *army_from(struct buffer *text)
{
    struct army *army = army_of(buffer_text(text));
    buffer_free(text);
    return army;
}

static bool one_in(unsigned *seed, int chances)
{
    return rand_r(seed) % chances == 0;
}

static void add_ability(struct buffer *text, const char *ability, unsigned *seed)
{
    static const char *const forms[] = {
        "forward 1",       "forward 5",     "all 1", "cardinal 3", "diagonal 7", "sideways exactly 2",
        "all exactly 4",   "backward 2",    "L 2:1", "L 3:3",      "ne 3",       "path n e n w",
        "path w n n ne n", "path s e ne n",
    };
    buffer_format(text, "; %s %s", ability, forms[(size_t)rand_r(seed) % COUNT_OF(forms)]);
    while (one_in(seed, 2))
        buffer_format(text, ", %s", forms[(size_t)rand_r(seed) % COUNT_OF(forms)]);
}

static void add_captures(struct buffer *text, unsigned *seed)
{
    if (one_in(seed, 4)) {
        add_ability(text, one_in(seed, 2) ? "take only" : "ranged only", seed);
        return;
    }
    if (one_in(seed, 3)) add_ability(text, "take", seed);
    if (one_in(seed, 3)) add_ability(text, "ranged", seed);
}

struct army *random_army(unsigned *seed)
{
    struct buffer text = {0};
    buffer_add_text(&text, "army Random\nfront FFFFFFFF\nback WABBLAAB");
    for (const char *letter = "FABWL"; *letter; letter++) {
        buffer_format(&text, "\npiece %c Kind %c:", *letter, *letter);
        add_ability(&text, "move", seed);
        if (one_in(seed, 2)) add_ability(&text, "haste", seed);
        if (one_in(seed, 2)) add_ability(&text, "cowardice", seed);
        if (one_in(seed, 2)) buffer_add_text(&text, one_in(seed, 2) ? "; leap own" : "; leap all");
        if (*letter == 'W')
            buffer_add_text(&text, "; defensive");
        else
            add_captures(&text, seed);
        buffer_add_text(&text, *letter == 'L' ? "; leader" : one_in(seed, 2) ? "; rookie" : "");
    }
    return army_from(&text);
}

/* 448 routes, which lead from any square to any other, and `paths` more. */
static void add_every_route(struct buffer *text, const char *ability, int paths)
{
    buffer_format(text, "; %s all 7", ability);
    for (int one = 1; one <= 7; one++)
        for (int other = 1; other <= one; other++)
            buffer_format(text, ", L %d:%d", one, other);
    for (int path = 0; path < paths; path++) {
        buffer_add_text(text, ", path ne");
        for (int step = 0; step < 6; step++)
            buffer_add_text(text, path >> step & 1 ? " n" : " e");
    }
}

struct army *army_with_most_routes(void)
{
    static const char *const abilities[] = {"move", "haste", "cowardice", "take", "ranged"};
    struct buffer text = {0};
    buffer_add_text(&text, "army Most Routes\nfront AAAAAAAA\nback AAAAKAAA");
    for (const char *letter = "AK"; *letter; letter++) {
        buffer_format(&text, "\npiece %c Giant: leap all; %s", *letter, *letter == 'K' ? "leader" : "rookie");
        for (size_t i = 0; i < COUNT_OF(abilities); i++)
            add_every_route(&text, abilities[i], ARMY_MAX_ROUTES - 448);
    }
    return army_from(&text);
}

struct army *army_with_most_steps(void)
{
    static const char *const abilities[] = {"move", "cowardice", "take", "ranged"};
    struct buffer text = {0};
    buffer_add_text(&text, "army Most Steps\nfront ABCDEFGH\nback IJLMKNOP");
    for (int letter = 'A'; letter <= 'P'; letter++) {
        buffer_format(&text, "\npiece %c Giant: leap all; %s", letter, letter == 'K' ? "leader" : "rookie");
        for (size_t i = 0; i < COUNT_OF(abilities); i++)
            add_every_route(&text, abilities[i], 0);
    }
    return army_from(&text);
}
