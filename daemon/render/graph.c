/* A line graph, such as a rating's. As bytes:
 *
 *     title and subtitle as text
 *     u8 count, at least 2; then each value as a u16
 */
#include <string.h>

#include "daemon/render/heading.h"
#include "daemon/render/lettering.h"
#include "daemon/render/shapes.h"

enum { WIDTH = 592, HEIGHT = 300, AXIS_WIDTH = 64, PADDING = 22, MOST_WITH_DOTS = 30 };
enum { MOST_BANDS = 5, TEXT_COLUMNS = 28, TEXT_ROWS = 8 };

struct graph {
    struct heading heading;
    int count, values[DRAWN_VALUES_MAX];
    int lowest, highest;
};

void drawing_add_graph(struct buffer *out, const struct drawn_graph *graph, enum theme theme)
{
    size_t first = graph->count > DRAWN_VALUES_MAX ? graph->count - DRAWN_VALUES_MAX : 0;
    pack_preamble(out, SUBJECT_GRAPH, theme);
    pack_label(out, graph->title);
    pack_label(out, graph->subtitle);
    pack_u8(out, (uint8_t)(graph->count - first));
    for (size_t i = first; i < graph->count; i++) {
        int value = graph->values[i];
        pack_u16(out, (uint16_t)(value < 0 ? 0 : value > UINT16_MAX ? UINT16_MAX : value));
    }
}

static bool unpack(struct drawing_reader *reader, void *value)
{
    struct graph *graph = value;
    graph->heading = unpack_heading(reader);
    graph->count = unpack_below(&reader->in, DRAWN_VALUES_MAX + 1);
    graph->lowest = UINT16_MAX;
    for (int i = 0; i < graph->count; i++) {
        int it = graph->values[i] = unpack_u16(&reader->in);
        if (it < graph->lowest) graph->lowest = it;
        if (it > graph->highest) graph->highest = it;
    }
    return graph->count >= 2;
}

/* Round figures that hold every value. */
struct axis {
    int bottom, step, bands;
};

static struct axis axis_of(const struct graph *graph)
{
    static const int steps[] = {1, 2, 5};
    for (int scale = 10;; scale *= 10)
        for (size_t i = 0; i < COUNT_OF(steps); i++) {
            int step = steps[i] * scale, bottom = graph->lowest / step * step;
            int bands = (graph->highest - bottom) / step + 1;
            if (bands <= MOST_BANDS) return (struct axis){bottom, step, bands};
        }
}

static const struct box plot = {SHEET_MARGIN + AXIS_WIDTH, HEADING_HEIGHT + PADDING,
                                WIDTH - AXIS_WIDTH - PADDING, HEIGHT - 2 * PADDING};

static float height_of(struct axis axis, int value)
{
    return (float)(plot.y + plot.height) -
           (float)(plot.height * (value - axis.bottom)) / (float)(axis.step * axis.bands);
}

static struct point point_of(const struct graph *graph, struct axis axis, int index)
{
    return (struct point){(float)plot.x + (float)(plot.width * index) / (float)(graph->count - 1),
                          height_of(axis, graph->values[index])};
}

static void paint(const void *value, struct drawing_reader *reader, struct picture *picture)
{
    const struct graph *graph = value;
    struct axis axis = axis_of(graph);
    struct canvas canvas;
    open_sheet(&canvas, &graph->heading, WIDTH, HEIGHT);
    canvas_card(&canvas, (struct box){SHEET_MARGIN, HEADING_HEIGHT, WIDTH, HEIGHT}, 7, INK_PANEL);
    for (int band = 0; band <= axis.bands; band++) {
        int figure = axis.bottom + band * axis.step, y = (int)height_of(axis, figure);
        canvas_fill(&canvas, (struct box){plot.x, y, plot.width, 1}, INK_FRAME);
        draw_words_before(&canvas, arena_format(&reader->arena, "%d", figure),
                          (struct lettering){FACE_SMALL, INK_MUTED}, plot.x - 10, y, AXIS_WIDTH - 10);
    }
    for (int i = 0; i < graph->count; i++) {
        struct point at = point_of(graph, axis, i);
        if (i > 0) draw_line(&canvas, point_of(graph, axis, i - 1), at, 3, solid(INK_GOLD));
        draw_disc(&canvas, at, graph->count <= MOST_WITH_DOTS ? 4 : 1.5F, solid(INK_GOLD));
    }
    draw_disc(&canvas, point_of(graph, axis, graph->count - 1), 6, solid(INK_WHITE));
    finish_picture(&canvas, picture);
}

static void describe(const void *value, struct buffer *alt)
{
    const struct graph *graph = value;
    describe_heading(alt, &graph->heading);
    say(alt, WORDS("A graph that begins at {first} and ends at {last}. Its lowest point is {lowest}, and its "
                   "highest is {highest}.",
                   NUMBER("first", graph->values[0]), NUMBER("last", graph->values[graph->count - 1]),
                   NUMBER("lowest", graph->lowest), NUMBER("highest", graph->highest)));
}

static void write(const void *value, enum text_style style, struct buffer *out)
{
    (void)style;
    const struct graph *graph = value;
    int range = graph->highest - graph->lowest, rows = range < TEXT_ROWS ? range + 1 : TEXT_ROWS;
    int columns = graph->count < TEXT_COLUMNS ? graph->count : TEXT_COLUMNS;
    char marks[TEXT_ROWS][TEXT_COLUMNS];
    int lengths[TEXT_ROWS] = {0};
    memset(marks, ' ', sizeof marks);
    /* Where there are more values than columns, a column shows each of its values. */
    for (int i = 0; i < graph->count; i++) {
        int row = range ? ((graph->highest - graph->values[i]) * (rows - 1) + range / 2) / range : 0;
        int column = i * columns / graph->count;
        marks[row][column] = '*';
        lengths[row] = column + 1;
    }
    write_heading(out, &graph->heading);
    for (int row = 0; row < rows; row++)
        buffer_format(out, "%s%4d |%.*s", row ? "\n" : "",
                      graph->highest - (range ? range * row / (rows - 1) : 0), lengths[row], marks[row]);
}

const struct subject graph_subject = {"graph.png", sizeof(struct graph), unpack, paint, describe, write};
