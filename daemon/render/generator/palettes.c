/* Each theme's colours, and the shades between those that meet at an edge. */
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>

#include "daemon/render/generator/generator.h"

/* clang-format off */
static const uint32_t themes[THEME_COUNT][INK_COUNT] = {
    [THEME_WOOD] = {
        [INK_FRAME] = 0x262421, [INK_PANEL] = 0x3a3733, [INK_MUTED] = 0xbdb7ad,
        [INK_WHITE] = 0xfffdf8, [INK_BLACK] = 0x171513,
        [INK_LIGHT] = 0xefdbb8, [INK_DARK] = 0xb68a65,
        [INK_LIGHT_PLAYED] = 0xf0dc7e, [INK_DARK_PLAYED] = 0xd2b24c, [INK_READY] = 0xa9d68c,
        [INK_TRAIL] = 0x8a4a12, [INK_OFFER] = 0x1d7340, [INK_DANGER] = 0xdc2620,
        [INK_EFFECT] = 0x6a3cc0, [INK_GOLD] = 0xffc83d,
    },
    [THEME_SLATE] = {
        [INK_FRAME] = 0x1c232b, [INK_PANEL] = 0x2e3945, [INK_MUTED] = 0xafbcc9,
        [INK_WHITE] = 0xfcfdff, [INK_BLACK] = 0x12161b,
        [INK_LIGHT] = 0xdde4ea, [INK_DARK] = 0x87a0b4,
        [INK_LIGHT_PLAYED] = 0xe6e6a0, [INK_DARK_PLAYED] = 0xb6c078, [INK_READY] = 0x93dcb8,
        [INK_TRAIL] = 0x2c4a6b, [INK_OFFER] = 0x0c7556, [INK_DANGER] = 0xdc2630,
        [INK_EFFECT] = 0x7538bd, [INK_GOLD] = 0xffc83d,
    },
    [THEME_CONTRAST] = {
        [INK_FRAME] = 0x000000, [INK_PANEL] = 0x2b2b2b, [INK_MUTED] = 0xe6e6e6,
        [INK_WHITE] = 0xffffff, [INK_BLACK] = 0x000000,
        [INK_LIGHT] = 0xffffff, [INK_DARK] = 0x929292,
        [INK_LIGHT_PLAYED] = 0xfff34d, [INK_DARK_PLAYED] = 0xd9bd00, [INK_READY] = 0xa6dcff,
        [INK_TRAIL] = 0x000000, [INK_OFFER] = 0x0026c9, [INK_DANGER] = 0xd40000,
        [INK_EFFECT] = 0x6a0080, [INK_GOLD] = 0xffd500,
    },
};

#define OVER_SQUARES(ink) {INK_LIGHT, ink}, {INK_DARK, ink}, {INK_LIGHT_PLAYED, ink}, {INK_DARK_PLAYED, ink}

/* The most common edges come first, in case the palette fills up. Any other gets the nearest shades. */
static const enum ink edges[][2] = {
    {INK_WHITE, INK_BLACK}, OVER_SQUARES(INK_BLACK), {INK_FRAME, INK_WHITE}, {INK_FRAME, INK_MUTED},
    {INK_READY, INK_BLACK}, {INK_READY, INK_OFFER}, {INK_READY, INK_DANGER}, {INK_READY, INK_TRAIL},
    {INK_PANEL, INK_WHITE}, OVER_SQUARES(INK_TRAIL), OVER_SQUARES(INK_OFFER), OVER_SQUARES(INK_DANGER),
    OVER_SQUARES(INK_EFFECT), {INK_DANGER, INK_BLACK}, {INK_DANGER, INK_WHITE}, {INK_EFFECT, INK_WHITE},
    {INK_TRAIL, INK_WHITE}, {INK_OFFER, INK_WHITE}, {INK_GOLD, INK_BLACK}, OVER_SQUARES(INK_WHITE),
    {INK_OFFER, INK_BLACK}, {INK_GOLD, INK_WHITE}, {INK_GOLD, INK_PANEL}, {INK_FRAME, INK_PANEL},
};
/* clang-format on */

/* Shades closer than this (by `distance`) look the same, and share an entry. */
enum { SAME_SHADE = 200 };

struct colour {
    int red, green, blue;
};

struct shades {
    struct colour colours[PALETTE_SIZE];
    int count;
};

static int mix_channel(int under, int over, int cover)
{
    return (under * (COVER_FULL - cover) + over * cover + COVER_FULL / 2) / COVER_FULL;
}

static struct colour mix(struct colour under, struct colour over, int cover)
{
    return (struct colour){mix_channel(under.red, over.red, cover),
                           mix_channel(under.green, over.green, cover),
                           mix_channel(under.blue, over.blue, cover)};
}

/* Weighted roughly as the eye weighs the three. */
static int distance(struct colour a, struct colour b)
{
    int red = a.red - b.red, green = a.green - b.green, blue = a.blue - b.blue;
    return 3 * red * red + 4 * green * green + 2 * blue * blue;
}

static int nearest(const struct shades *shades, struct colour colour)
{
    int best = 0, best_distance = INT_MAX;
    for (int i = 0; i < shades->count; i++) {
        int gap = distance(shades->colours[i], colour);
        if (gap < best_distance) {
            best = i;
            best_distance = gap;
        }
    }
    return best;
}

static void choose_shades(struct shades *shades, const uint32_t inks[INK_COUNT])
{
    for (enum ink ink = 0; ink < INK_COUNT; ink++)
        shades->colours[shades->count++] =
            (struct colour){(int)(inks[ink] >> 16), (int)(inks[ink] >> 8 & 255), (int)(inks[ink] & 255)};
    for (size_t i = 0; i < sizeof edges / sizeof *edges; i++) {
        for (int cover = 1; cover < COVER_FULL && shades->count < PALETTE_SPARE; cover++) {
            struct colour shade = mix(shades->colours[edges[i][0]], shades->colours[edges[i][1]], cover);
            if (distance(shade, shades->colours[nearest(shades, shade)]) >= SAME_SHADE)
                shades->colours[shades->count++] = shade;
        }
    }
}

static int blend(const struct shades *shades, enum ink ink, int cover, int under)
{
    if (cover == 0) return under;
    if (cover == COVER_FULL) return (int)ink;
    return nearest(shades, mix(shades->colours[under], shades->colours[ink], cover));
}

static void print_palette(const struct shades *shades)
{
    printf("{{");
    for (int i = 0; i < shades->count; i++)
        printf("{%d,%d,%d},", shades->colours[i].red, shades->colours[i].green, shades->colours[i].blue);
    printf("},{\n");
    for (enum ink ink = 0; ink < INK_COUNT; ink++) {
        printf("{");
        for (int cover = 0; cover <= COVER_FULL; cover++) {
            printf("{");
            for (int under = 0; under < shades->count; under++)
                printf("%d,", blend(shades, ink, cover, under));
            printf("},\n");
        }
        printf("},");
    }
    printf("}},\n");
}

void print_palettes(void)
{
    printf("const struct palette tile_palettes[THEME_COUNT] = {\n");
    for (enum theme theme = 0; theme < THEME_COUNT; theme++) {
        struct shades shades = {0};
        choose_shades(&shades, themes[theme]);
        print_palette(&shades);
    }
    printf("};\n");
}

void print_palette_styles(void)
{
    static const char *const names[INK_COUNT] = {
        [INK_FRAME] = "frame",
        [INK_PANEL] = "panel",
        [INK_MUTED] = "muted",
        [INK_WHITE] = "white",
        [INK_BLACK] = "black",
        [INK_LIGHT] = "light",
        [INK_DARK] = "dark",
        [INK_LIGHT_PLAYED] = "light-played",
        [INK_DARK_PLAYED] = "dark-played",
        [INK_READY] = "ready",
        [INK_TRAIL] = "trail",
        [INK_OFFER] = "offer",
        [INK_DANGER] = "danger",
        [INK_EFFECT] = "effect",
        [INK_GOLD] = "gold",
    };
    for (enum theme theme = 0; theme < THEME_COUNT; theme++) {
        printf(theme == 0 ? ":root{" : ":root[data-theme='%u']{", theme);
        for (enum ink ink = 0; ink < INK_COUNT; ink++)
            printf("--ink-%s:#%06x;", names[ink], themes[theme][ink]);
        printf("}\n");
    }
}
