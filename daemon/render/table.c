/* A table, such as a tournament's standings. As bytes:
 *
 *     title and subtitle as text
 *     u8 columns, name column, score column, winners, rows; u32 rows left out
 *     the headings and then each row's cells, as text
 */
#include "common/unicode.h"
#include "daemon/render/heading.h"
#include "daemon/render/lettering.h"

enum { ROW_HEIGHT = 38, CELL_GAP = 18, EDGE = 12, CROWN_WIDTH = 26 };
enum { LEAST_WIDTH = 512, WIDEST_NAME = 280, WIDEST_CELL = 150 };
/* Text has to fit a phone's width, and one message. */
enum { TEXT_WIDEST_NAME = 16, TEXT_NARROWEST_NAME = 7, TEXT_WIDEST_CELL = 12, TEXT_WIDTH = 34 };

struct sheet {
    struct heading heading;
    int columns, name_column, score_column, winners, rows;
    uint32_t left_out;
    const char *cells[1 + DRAWN_ROWS_MAX][DRAWN_COLUMNS_MAX]; /* the headings are row 0 */
};

static uint8_t at_most(size_t value, size_t most)
{
    return (uint8_t)(value < most ? value : most);
}

void drawing_add_table(struct buffer *out, const struct drawn_table *table, enum theme theme)
{
    uint8_t columns = at_most(table->columns, DRAWN_COLUMNS_MAX), rows = at_most(table->rows, DRAWN_ROWS_MAX);
    pack_preamble(out, SUBJECT_TABLE, theme);
    pack_label(out, table->title);
    pack_label(out, table->subtitle);
    const uint8_t shape[] = {columns, at_most(table->name_column, columns),
                             at_most(table->score_column, columns), at_most(table->winners, rows), rows};
    buffer_add(out, shape, sizeof shape);
    pack_u32(out, (uint32_t)(table->rows - rows));
    for (size_t column = 0; column < columns; column++)
        pack_label(out, table->headings[column]);
    for (size_t row = 0; row < rows; row++)
        for (size_t column = 0; column < columns; column++)
            pack_label(out, table->cells[row * table->columns + column]);
}

static bool unpack(struct drawing_reader *reader, void *value)
{
    struct unpacker *in = &reader->in;
    struct sheet *sheet = value;
    sheet->heading = unpack_heading(reader);
    sheet->columns = unpack_below(in, DRAWN_COLUMNS_MAX + 1);
    sheet->name_column = unpack_u8(in);
    sheet->score_column = unpack_u8(in);
    sheet->winners = unpack_u8(in);
    sheet->rows = unpack_below(in, DRAWN_ROWS_MAX + 1);
    sheet->left_out = unpack_u32(in);
    for (int row = 0; row <= sheet->rows; row++)
        for (int column = 0; column < sheet->columns; column++)
            sheet->cells[row][column] = unpack_label(reader);
    return sheet->columns > 0;
}

static int picture_width(const char *cell)
{
    return words_width(cell, FACE_STRONG);
}

static void measure_columns(const struct sheet *sheet, int (*measure)(const char *), int widest_name,
                            int widest_cell, int *widths)
{
    for (int column = 0; column < sheet->columns; column++) {
        int limit = column == sheet->name_column ? widest_name : widest_cell;
        widths[column] = 0;
        for (int row = 0; row <= sheet->rows; row++) {
            int width = measure(sheet->cells[row][column]);
            if (width > widths[column]) widths[column] = width < limit ? width : limit;
        }
    }
}

static struct lettering cell_lettering(const struct sheet *sheet, int row, int column)
{
    bool stands_out = row > 0 && (column == sheet->name_column || column == sheet->score_column);
    enum ink ink = stands_out ? INK_WHITE : INK_MUTED;
    return (struct lettering){stands_out ? FACE_STRONG : FACE_BODY,
                              row > 0 && row <= sheet->winners ? INK_BLACK : ink};
}

static void paint_row(struct canvas *canvas, const struct sheet *sheet, int row, const int *widths)
{
    struct box band = {SHEET_MARGIN, HEADING_HEIGHT + row * ROW_HEIGHT, canvas->width - 2 * SHEET_MARGIN,
                       ROW_HEIGHT - 2};
    bool crowned = row > 0 && row <= sheet->winners;
    if (crowned || row % 2 == 1) canvas_card(canvas, band, 7, crowned ? INK_GOLD : INK_PANEL);
    int x = band.x + EDGE, middle = band.y + band.height / 2;
    for (int column = 0; column < sheet->columns; x += widths[column++] + CELL_GAP) {
        const char *cell = sheet->cells[row][column];
        struct lettering lettering = cell_lettering(sheet, row, column);
        if (column != sheet->name_column) {
            draw_words_before(canvas, cell, lettering, x + widths[column], middle, widths[column]);
            continue;
        }
        int end = x + draw_words(canvas, cell, lettering, x, middle, widths[column] - CROWN_WIDTH);
        if (crowned) canvas_stamp(canvas, &tile_icons[ICON_CROWN], end + 17, middle, solid(INK_BLACK));
    }
}

static const char *more_rows(struct arena *arena, uint32_t count)
{
    return unworded(arena, PLURAL("and {count} more", "and {count} more", count));
}

static void paint_table(struct canvas *canvas, const struct sheet *sheet, struct drawing_reader *reader)
{
    int widths[DRAWN_COLUMNS_MAX] = {0}, width = 2 * EDGE - CELL_GAP;
    measure_columns(sheet, picture_width, WIDEST_NAME, WIDEST_CELL, widths);
    for (int column = 0; column < sheet->columns; column++)
        width += widths[column] + CELL_GAP;
    int spare = width + CROWN_WIDTH < LEAST_WIDTH ? LEAST_WIDTH - width : CROWN_WIDTH;
    if (sheet->name_column < sheet->columns) widths[sheet->name_column] += spare;

    int lines = 1 + sheet->rows + (sheet->left_out > 0);
    open_sheet(canvas, &sheet->heading, width + spare, lines * ROW_HEIGHT);
    for (int row = 0; row <= sheet->rows; row++)
        paint_row(canvas, sheet, row, widths);
    if (sheet->left_out == 0) return;
    const char *more =
        plain_words(&reader->arena, reader->language, more_rows(&reader->arena, sheet->left_out));
    draw_words(canvas, more, (struct lettering){FACE_BODY, INK_MUTED}, SHEET_MARGIN + EDGE,
               HEADING_HEIGHT + lines * ROW_HEIGHT - ROW_HEIGHT / 2, width);
}

static void paint(const void *value, struct drawing_reader *reader, struct picture *picture)
{
    struct canvas canvas;
    paint_table(&canvas, value, reader);
    finish_picture(&canvas, picture);
}

static void describe(const void *value, struct buffer *alt)
{
    const struct sheet *sheet = value;
    describe_heading(alt, &sheet->heading);
    for (int row = 0; row <= sheet->rows; row++) {
        struct buffer cells = {.arena = alt->arena};
        for (int column = 0; column < sheet->columns; column++)
            list_add_text(&cells, sheet->cells[row][column]);
        say(alt, row == 0 ? WORDS("A table of {headings}.", SERIES("headings", &cells))
                          : WORDS_IN("a row, read aloud", "{cells}.", SERIES("cells", &cells)));
    }
}

static void narrow_names(const struct sheet *sheet, int *widths)
{
    int excess = sheet->columns - 1 - TEXT_WIDTH;
    for (int column = 0; column < sheet->columns; column++)
        excess += widths[column];
    if (sheet->name_column >= sheet->columns) return;
    for (int *name = &widths[sheet->name_column]; excess > 0 && *name > TEXT_NARROWEST_NAME; excess--)
        --*name;
}

static void write(const void *value, enum text_style style, struct buffer *out)
{
    (void)style;
    const struct sheet *sheet = value;
    int widths[DRAWN_COLUMNS_MAX];
    measure_columns(sheet, text_columns, TEXT_WIDEST_NAME, TEXT_WIDEST_CELL, widths);
    narrow_names(sheet, widths);
    write_heading(out, &sheet->heading);
    int rows = sheet->rows < WRITTEN_ROWS_MAX ? sheet->rows : WRITTEN_ROWS_MAX;
    uint32_t left_out = sheet->left_out + (uint32_t)(sheet->rows - rows);
    for (int row = 0; row <= rows; row++) {
        for (int column = 0; column < sheet->columns; column++) {
            if (row > 0 || column > 0) buffer_add_char(out, column > 0 ? ' ' : '\n');
            add_padded(out, sheet->cells[row][column], widths[column], column != sheet->name_column);
        }
    }
    if (left_out > 0) buffer_format(out, "\n%s", more_rows(out->arena, left_out));
}

const struct subject table_subject = {"standings.png", sizeof(struct sheet), unpack, paint, describe, write};
