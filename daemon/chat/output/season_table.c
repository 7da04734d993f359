#include "daemon/chat/output/season_table.h"

#include "common/strings.h"
#include "daemon/chat/output/tournament_words.h"
#include "daemon/render/drawing.h"

enum { ROWS_SHOWN = 16 };
enum column { PLACE, NAME, POINTS, WINS, EDITIONS, COLUMNS };

/* Shared by those who are level on points and on wins. */
static int place_of(struct season_table table, int index)
{
    const struct season_row *row = &table.rows[index];
    while (index > 0 && table.rows[index - 1].points == row->points &&
           table.rows[index - 1].wins == row->wins)
        index--;
    return index + 1;
}

static void add_rows(struct message_builder *builder, const struct loaded_tournament *edition,
                     struct season_table table, int shown)
{
    static const char *const headings[COLUMNS] = {
        "#", UNWORDED_IN("season table", "Player"), UNWORDED_IN("season table", "Pts"),
        UNWORDED_IN("season table", "Won"), UNWORDED_IN("season table", "Played")};
    struct arena *arena = builder->text.arena;
    const char **cells = arena_allocate(arena, (size_t)shown * COLUMNS, sizeof *cells), **cell = cells;
    for (int i = 0; i < shown; i++, cell += COLUMNS) {
        cell[PLACE] = arena_format(arena, "%d", place_of(table, i));
        cell[NAME] = table.rows[i].person.name;
        cell[POINTS] = arena_format(arena, "%d", table.rows[i].points);
        cell[WINS] = arena_format(arena, "%d", table.rows[i].wins);
        cell[EDITIONS] = arena_format(arena, "%d", table.rows[i].editions);
    }
    const struct drawn_table drawn = {.columns = COLUMNS,
                                      .rows = (size_t)shown,
                                      .headings = headings,
                                      .cells = cells,
                                      .name_column = NAME,
                                      .score_column = POINTS};
    struct buffer drawing = {.arena = arena}, lines = {.arena = arena};
    drawing_add_table(&drawing, &drawn, THEME_WOOD);
    if (drawing_to_lines(buffer_bytes(&drawing), language_of(edition->host, edition->row.venue.channel),
                         TEXT_UNICODE, &lines))
        styled_add_block(&builder->text, lines.data);
}

void add_season_table(struct message_builder *builder, const struct loaded_tournament *edition,
                      const struct series *series, int season, bool is_final)
{
    struct buffer *out = &builder->text, winners = {.arena = out->arena};
    struct season_table table = season_table_of(edition->host->db, series->number, season);
    int shown = table.count < ROWS_SHOWN ? table.count : ROWS_SHOWN;
    say(out, WORDS_FROM(table.count > 0 ? TEMPLATE("*{name}*, season {season}:")
                                        : TEMPLATE("Nobody has scored in season {season} of *{name}* yet."),
                        NAME_OF(edition), NUMBER("season", season)));
    if (shown > 0) add_rows(builder, edition, table, shown);
    if (table.count > shown)
        say(out, WORDS("These are the first {shown} of {players}.", NUMBER("shown", shown),
                       NUMBER("players", table.count)));
    for (int i = 0; is_final && i < shown && place_of(table, i) == 1; i++) {
        list_next(&winners);
        styled_add_person(&winners, &table.rows[i].person, true);
    }
    if (is_final)
        say(out, WORDS("🏆 The season goes to {winners}. Season {next} begins.", ALL_OF("winners", &winners),
                       NUMBER("next", season + 1)));
}

void add_own_season_place(struct message_builder *builder, struct host *host, const struct series *series,
                          int season, const char *person)
{
    struct season_table table = season_table_of(host->db, series->number, season);
    for (int i = ROWS_SHOWN; i < table.count; i++)
        if (same_text(table.rows[i].person.id, person))
            say(&builder->text, PLURAL("You are in place {place}, with {count} point.",
                                       "You are in place {place}, with {count} points.", table.rows[i].points,
                                       NUMBER("place", place_of(table, i))));
}
