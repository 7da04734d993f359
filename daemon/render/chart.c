/* A review's chart. Chances are player 1's, in whole points. As bytes:
 *
 *     title, subtitle and both names as text, u8 the first chance, u16 turns
 *     for each turn: u16 move, u8 the chance after its roll, u8 the chance after it, u8 marks, u8 moment
 */
#include "daemon/render/chart.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "daemon/render/heading.h"
#include "daemon/render/lettering.h"
#include "daemon/render/shapes.h"
#include "daemon/review/summary.h"

enum {
    AXIS_WIDTH = 52,
    PLOT_WIDTH = 500,
    PLOT_HEIGHT = 260,
    NAME_HEIGHT = 32,
    MOVES_HEIGHT = 28,
    KEY_HEIGHT = 30
};
enum { PLOT_LEFT = SHEET_MARGIN + AXIS_WIDTH, PLOT_TOP = HEADING_HEIGHT + NAME_HEIGHT };
enum { PLOT_BOTTOM = PLOT_TOP + PLOT_HEIGHT, MOST_MOVE_LABELS = 8, TEXT_COLUMNS = 32, DESCRIBED_POINTS = 6 };
enum { MOMENT_RADIUS = 12, MOMENT_SPACING = 2 * MOMENT_RADIUS + 4 };
enum { MARK_MISTAKE = 1, MARK_LUCK = 2, ALL_MARKS = 3 };

struct chart_turn {
    int move, rolled, chance;
    unsigned marks;
    int moment; /* its number in the review's text, or 0 */
};

struct chart {
    struct heading heading;
    const char *names[2];
    int first_chance, count;
    struct chart_turn *turns;
    unsigned marks; /* all that are used */
};

static uint8_t shown_chance(const struct turn_review *turn, double own_chance)
{
    return (uint8_t)chance_points(fmax(0, fmin(1, turn->player == 1 ? own_chance : 1 - own_chance)));
}

void drawing_add_chart(struct buffer *out, const char *title, const char *const names[2],
                       const struct turn_review *turns, size_t count, enum theme theme)
{
    struct review_summary summary = review_summarise(turns, count);
    pack_preamble(out, SUBJECT_CHART, theme);
    pack_label(out, title);
    pack_label(out, UNWORDED("Winning chances, move by move"));
    pack_label(out, names[0]);
    pack_label(out, names[1]);
    pack_u8(out, shown_chance(turns, turns->chance + turns->error - turns->luck));
    pack_u16(out, (uint16_t)count);
    size_t moments = 0;
    for (const struct turn_review *turn = turns; turn < turns + count; turn++) {
        bool is_moment = moments < summary.moment_count && summary.moments[moments] == turn;
        pack_u16(out, (uint16_t)turn->move);
        pack_u8(out, shown_chance(turn, turn->chance + turn->error));
        pack_u8(out, shown_chance(turn, turn->chance));
        pack_u8(out, (chance_points(turn->error) >= MISTAKE_POINTS ? MARK_MISTAKE : 0) |
                         (abs(chance_points(turn->luck)) >= NOTABLE_LUCK_POINTS ? MARK_LUCK : 0));
        pack_u8(out, is_moment ? (uint8_t)++moments : 0);
    }
}

static bool unpack(struct drawing_reader *reader, void *value)
{
    struct unpacker *in = &reader->in;
    struct chart *chart = value;
    chart->heading = unpack_heading(reader);
    chart->names[0] = unpack_label(reader);
    chart->names[1] = unpack_label(reader);
    chart->first_chance = unpack_below(in, 101);
    chart->count = unpack_u16(in);
    if (chart->count == 0 || chart->count > GAME_TURN_LIMIT) return false;
    chart->turns = arena_allocate(&reader->arena, (size_t)chart->count, sizeof *chart->turns);
    for (struct chart_turn *turn = chart->turns; turn < chart->turns + chart->count; turn++) {
        turn->move = unpack_u16(in);
        turn->rolled = unpack_below(in, 101);
        turn->chance = unpack_below(in, 101);
        turn->marks = unpack_below(in, ALL_MARKS + 1);
        turn->moment = unpack_below(in, REVIEW_MOMENTS + 1);
        chart->marks |= turn->marks;
    }
    return true;
}

/* The curve has two points for each turn, after its roll and after its steps, and one before them all. */
static struct point curve_point(const struct chart *chart, int index)
{
    const struct chart_turn *turn = &chart->turns[index ? (index - 1) / 2 : 0];
    int chance = index == 0 ? chart->first_chance : index % 2 ? turn->rolled : turn->chance;
    return (struct point){PLOT_LEFT + (float)(PLOT_WIDTH * index) / (float)(2 * chart->count),
                          PLOT_BOTTOM - (float)(PLOT_HEIGHT * chance) / 100};
}

/* Player 1's share is light, and rises from the bottom. */
static void paint_areas(struct canvas *canvas, const struct chart *chart)
{
    canvas_fill(canvas, (struct box){PLOT_LEFT, PLOT_TOP, PLOT_WIDTH, PLOT_HEIGHT}, INK_PANEL);
    for (int column = 0; column < PLOT_WIDTH; column++) {
        float place = ((float)column + 0.5F) * (float)(2 * chart->count) / PLOT_WIDTH;
        float before = curve_point(chart, (int)place).y, after = curve_point(chart, (int)place + 1).y;
        int top = (int)lroundf(before + (after - before) * (place - floorf(place)));
        canvas_fill(canvas, (struct box){PLOT_LEFT + column, top, 1, PLOT_BOTTOM - top}, INK_LIGHT);
    }
    for (int x = 0; x < PLOT_WIDTH; x += 10)
        canvas_fill(canvas, (struct box){PLOT_LEFT + x, PLOT_TOP + PLOT_HEIGHT / 2, 5, 1}, INK_DARK);
    for (int index = 0; index < 2 * chart->count; index++)
        draw_line(canvas, curve_point(chart, index), curve_point(chart, index + 1), 2, solid(INK_WHITE));
}

/* The two marks differ in shape as well as in colour. */
static void paint_luck(struct canvas *canvas, struct point at)
{
    for (int layer = 0; layer < 2; layer++) {
        float radius = layer ? 6.5F : 9;
        const struct point corners[] = {
            {at.x, at.y - radius}, {at.x + radius, at.y}, {at.x, at.y + radius}, {at.x - radius, at.y}};
        canvas_polygon(canvas, corners, COUNT_OF(corners), solid(layer ? INK_GOLD : INK_BLACK));
    }
}

static void paint_mistake(struct canvas *canvas, struct point at, int moment)
{
    float radius = moment ? MOMENT_RADIUS : 5;
    draw_disc(canvas, at, radius + 1.5F, solid(INK_WHITE));
    draw_disc(canvas, at, radius, solid(INK_DANGER));
    if (moment)
        draw_letter(canvas, (char)('0' + moment), FACE_STRONG, (int)lroundf(at.x), (int)lroundf(at.y),
                    solid(INK_WHITE));
}

static bool covers_any(struct point at, const struct point *others, int count)
{
    for (int i = 0; i < count; i++)
        if (hypotf(at.x - others[i].x, at.y - others[i].y) < MOMENT_SPACING) return true;
    return false;
}

/* Blunders come in runs, so a disc that would hide another moves towards the middle, on a stem. */
static void paint_moments(struct canvas *canvas, const struct chart *chart)
{
    struct point places[REVIEW_MOMENTS];
    int numbers[REVIEW_MOMENTS], count = 0;
    for (int i = 0; i < chart->count && count < REVIEW_MOMENTS; i++) {
        if (!chart->turns[i].moment) continue;
        struct point on_curve = curve_point(chart, 2 * i + 2), at = on_curve;
        while (covers_any(at, places, count))
            at.y += chart->turns[i].chance < 50 ? -1.0F : 1.0F;
        if (at.y != on_curve.y) draw_line(canvas, on_curve, at, 2, solid(INK_DANGER));
        places[count] = at;
        numbers[count++] = chart->turns[i].moment;
    }
    for (int i = 0; i < count; i++)
        paint_mistake(canvas, places[i], numbers[i]);
}

static void paint_marks(struct canvas *canvas, const struct chart *chart)
{
    for (int i = 0; i < chart->count; i++) {
        if (chart->turns[i].marks & MARK_LUCK) paint_luck(canvas, curve_point(chart, 2 * i + 1));
        if (chart->turns[i].marks & MARK_MISTAKE) paint_mistake(canvas, curve_point(chart, 2 * i + 2), 0);
    }
    paint_moments(canvas, chart);
}

static void paint_axes(struct canvas *canvas, const struct chart *chart)
{
    static const char *const chances[] = {"100%", "50%", "0%"};
    struct lettering small = {FACE_SMALL, INK_MUTED};
    for (int i = 0; i < 3; i++)
        draw_words_before(canvas, chances[i], small, PLOT_LEFT - 8, PLOT_TOP + i * PLOT_HEIGHT / 2,
                          AXIS_WIDTH);
    int stride = 1;
    for (int i = 0; chart->count / 2 / stride > MOST_MOVE_LABELS; i++)
        stride = i % 3 == 1 ? stride * 5 / 2 : stride * 2;
    for (int i = 0; i < chart->count; i++) {
        int move = chart->turns[i].move;
        if (move % stride || (i > 0 && move == chart->turns[i - 1].move)) continue;
        char number[16];
        snprintf(number, sizeof number, "%d", move);
        int x = (int)curve_point(chart, 2 * i + 1).x - words_width(number, FACE_SMALL) / 2;
        draw_words(canvas, number, small, x, PLOT_BOTTOM + MOVES_HEIGHT / 2 + 4, AXIS_WIDTH);
    }
}

static void paint_key(struct canvas *canvas, const struct chart *chart)
{
    struct lettering lettering = {FACE_BODY, INK_WHITE};
    int half = PLOT_WIDTH / 2, top = HEADING_HEIGHT + 6,
        bottom = PLOT_BOTTOM + MOVES_HEIGHT + KEY_HEIGHT / 2 + 6;
    for (int side = 0; side < 2; side++) {
        struct box swatch = {PLOT_LEFT + side * half, top - 8, 16, 16};
        canvas_fill(canvas, swatch, INK_MUTED);
        canvas_fill(canvas, box_inset(swatch, 1), side ? INK_PANEL : INK_LIGHT);
        draw_unworded(canvas, chart->names[side], lettering, swatch.x + 24, top, half - 32);
    }
    paint_mistake(canvas, (struct point){PLOT_LEFT + 8, (float)bottom}, 0);
    draw_unworded(canvas, UNWORDED("A mistake"), lettering, PLOT_LEFT + 24, bottom, half - 32);
    if (!(chart->marks & MARK_LUCK)) return;
    paint_luck(canvas, (struct point){(float)(PLOT_LEFT + half + 8), (float)bottom});
    draw_unworded(canvas, UNWORDED("A roll that mattered"), lettering, PLOT_LEFT + half + 24, bottom,
                  half - 24);
}

static void paint(const void *value, struct drawing_reader *reader, struct picture *picture)
{
    const struct chart *chart = value;
    struct canvas canvas;
    open_sheet(&canvas, &chart->heading, AXIS_WIDTH + PLOT_WIDTH,
               NAME_HEIGHT + PLOT_HEIGHT + MOVES_HEIGHT + KEY_HEIGHT);
    canvas.language = reader->language;
    paint_areas(&canvas, chart);
    paint_axes(&canvas, chart);
    paint_key(&canvas, chart);
    paint_marks(&canvas, chart);
    finish_picture(&canvas, picture);
}

static void describe(const void *value, struct buffer *alt)
{
    const struct chart *chart = value;
    struct buffer points = {.arena = alt->arena};
    int parts = chart->count < 2 * DESCRIBED_POINTS ? (chart->count + 1) / 2 : DESCRIBED_POINTS, mistakes = 0,
        rolls = 0;
    for (int part = 1; part <= parts; part++) {
        const struct chart_turn *turn = &chart->turns[chart->count * part / parts - 1];
        list_add(&points, WORDS("{chance} at move {move}",
                                TEXT("chance", arena_format(alt->arena, "%d%%", turn->chance)),
                                NUMBER("move", turn->move)));
    }
    for (int i = 0; i < chart->count; i++) {
        mistakes += (chart->turns[i].marks & MARK_MISTAKE) != 0;
        rolls += (chart->turns[i].marks & MARK_LUCK) != 0;
    }
    describe_label(alt, chart->heading.title);
    say(alt,
        WORDS("A chart of the winning chances of {first} against {second}: {chances}.",
              TEXT("first", chart->names[0]), TEXT("second", chart->names[1]), SERIES("chances", &points)));
    say(alt, PLURAL("It marks {count} mistake.", "It marks {count} mistakes.", mistakes));
    if (rolls)
        say(alt,
            PLURAL("It marks {count} roll that mattered.", "It marks {count} rolls that mattered.", rolls));
}

/* What stands under a column of the text form, which is for the turns from `first` to before `end`. */
static char column_mark(const struct chart *chart, int first, int end)
{
    unsigned marks = 0;
    for (int i = first; i < end; i++) {
        if (chart->turns[i].moment) return (char)('0' + chart->turns[i].moment);
        marks |= chart->turns[i].marks;
    }
    return marks & MARK_MISTAKE ? '?' : marks ? '*' : '-';
}

static void write(const void *value, enum text_style style, struct buffer *out)
{
    static const char *const bars[] = {"▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"};
    static const char *const letters[] = {"_", ".", ":", "-", "=", "+", "%", "#"};
    const struct chart *chart = value;
    int columns = chart->count < TEXT_COLUMNS ? chart->count : TEXT_COLUMNS;
    say(out, WORDS("Winning chances of {player}:", TEXT("player", chart->names[0])));
    buffer_add_char(out, '\n');
    for (int column = 1; column <= columns; column++) {
        int chance = chart->turns[chart->count * column / columns - 1].chance;
        buffer_add_text(out, (style == TEXT_LETTERS ? letters : bars)[chance * (int)COUNT_OF(bars) / 101]);
    }
    buffer_add_char(out, '\n');
    for (int column = 0; column < columns; column++)
        buffer_add_char(
            out, column_mark(chart, chart->count * column / columns, chart->count * (column + 1) / columns));
    if (chart->marks & MARK_MISTAKE) say_line(out, WORDS("{mark} or a number: a mistake", TEXT("mark", "?")));
    if (chart->marks & MARK_LUCK) say_line(out, WORDS("{mark} a roll that mattered", TEXT("mark", "*")));
}

const struct subject chart_subject = {"review.png", sizeof(struct chart), unpack, paint, describe, write};
