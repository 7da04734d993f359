#include "daemon/chat/output/tournament_standings.h"

#include <inttypes.h>
#include <stdlib.h>

#include "common/strings.h"
#include "common/unicode.h"
#include "daemon/chat/output/team_standings.h"
#include "daemon/chat/output/tournament_words.h"
#include "daemon/render/drawing.h"

enum { PAGE_ROWS = WRITTEN_ROWS_MAX, MOST_SURVIVORS_NAMED = 16 };

/* A row's tie-breaks are the columns from FIRST_TIE_BREAK on. */
enum column {
    PLACE,
    NAME,
    POINTS,
    REACHED,
    RATING,
    DOUBLED,
    FIRST_TIE_BREAK,
    GAMES = FIRST_TIE_BREAK + MOST_TIE_BREAKS,
    COLUMN_COUNT
};

static const char *tie_break_heading(struct arena *arena, struct tie_break rule)
{
    const struct {
        const char *code;
        const struct sentence *heading;
    } short_headings[] = {{"BH/C1", WORDS_IN("column: Buchholz cut 1", "BC1")},
                          {"BH", WORDS_IN("column: Buchholz", "BH")},
                          {"SB", WORDS_IN("column: Sonneborn-Berger", "SB")},
                          {"DE", WORDS_IN("column: direct encounter", "DE")},
                          {"WIN", WORDS_IN("column: wins", "W")}};
    struct tie_break_code code = tie_break_code(rule);
    for (size_t i = 0; i < COUNT_OF(short_headings); i++)
        if (same_text(code.text, short_headings[i].code)) return unworded(arena, short_headings[i].heading);
    return arena_format(arena, "%s", code.text);
}

static const char *heading_of(struct arena *arena, const struct standing *rows, enum column column)
{
    const struct sentence *const headings[COLUMN_COUNT] = {
        [PLACE] = WORDS_IN("column: place", "#"),
        [NAME] = WORDS_IN("column", "Player"),
        [POINTS] = WORDS_IN("column: points", "Pts"),
        [REACHED] = WORDS_IN("column: round reached", "Reached"),
        [RATING] = WORDS_IN("column", "Rating"),
        [DOUBLED] = WORDS_IN("column: what the next game is worth", "Next"),
        [GAMES] = WORDS_IN("column: games", "G"),
    };
    return headings[column] ? unworded(arena, headings[column])
                            : tie_break_heading(arena, rows->tie_breaks[column - FIRST_TIE_BREAK].rule);
}

static bool decides_nothing(struct tie_break_value value)
{
    return value.rule.kind == TIE_BREAK_ENCOUNTER && value.hundredths == 0;
}

static bool has_column(const struct tournament_state *state, const struct standing *rows, enum column column)
{
    if (column == NAME) return true;
    if (state->rounds_paired == 0) return column == RATING;
    if (state->format->elimination) return column == PLACE || column == REACHED;
    if (column == GAMES) return state->format->is_timed;
    for (int i = 0; column == DOUBLED && i < state->entrant_count; i++)
        if (rows[i].scores_double) return true;
    if (column < FIRST_TIE_BREAK) return column <= POINTS;
    int index = (int)column - FIRST_TIE_BREAK;
    for (int i = 0; index < rows->tie_break_count && i < state->entrant_count; i++)
        if (!decides_nothing(rows[i].tie_breaks[index])) return true;
    return false;
}

static const char *tie_break_label(struct arena *arena, struct tie_break_value value)
{
    enum { PER_QUARTER = HUNDREDTHS / 4 };
    if (decides_nothing(value)) return "";
    if (value.rule.kind == TIE_BREAK_AVERAGE_BUCHHOLZ)
        return unworded(
            arena, WORDS("{number}", DECIMAL("number", arena_format(arena, "%.2f",
                                                                    (double)value.hundredths / HUNDREDTHS))));
    return quarters_text(arena, (int)(value.hundredths / PER_QUARTER));
}

static const char *reached_label(const struct loaded_tournament *tournament, const struct standing *row)
{
    const struct sentence *const last_rounds[] = {
        WORDS_IN("round reached", "winner"), WORDS_IN("round reached", "final"),
        WORDS_IN("round reached", "semi-final"), WORDS_IN("round reached", "last 8")};
    const struct tournament_state *state = &tournament->state;
    if (!stage_is_over(tournament->row.stage) && entrant_is_present(state, row->player) &&
        !entrant_is_eliminated(state, row->player))
        return unworded(state->arena, WORDS_IN("round reached", "still in"));
    int round = row->score / HALVES_PER_WIN + 1;
    size_t to_come = (size_t)(state->rounds + 1 - round);
    return unworded(state->arena, to_come < COUNT_OF(last_rounds)
                                      ? last_rounds[to_come]
                                      : WORDS_IN("round reached", "round {number}", NUMBER("number", round)));
}

static const char *cell_of(const struct loaded_tournament *tournament, const struct standing *row,
                           enum column column)
{
    struct arena *arena = tournament->state.arena;
    const struct entrant *entrant = entrant_numbered(&tournament->state, row->player);
    /* Leaving a timed tournament costs no place, so at its end it is not worth a mark. */
    bool has_ended_timed = tournament->state.format->is_timed && stage_is_over(tournament->row.stage);
    bool is_marked = has_ended_timed ? entrant->presence == REMOVED : entrant->presence != PRESENT;
    switch (column) {
    case PLACE: return row->has_dropped_out ? "-" : arena_format(arena, "%d", row->place);
    case NAME: return arena_format(arena, "%s%s", is_marked ? "×" : "", entrant->name);
    case POINTS: return halves_text(arena, row->score);
    case REACHED: return reached_label(tournament, row);
    case RATING: return arena_format(arena, "%d", entrant->rating);
    case DOUBLED: return row->scores_double ? "x2" : "";
    case GAMES: return arena_format(arena, "%d", row->games);
    default: return tie_break_label(arena, row->tie_breaks[column - FIRST_TIE_BREAK]);
    }
}

static struct drawn_table table_of(const struct loaded_tournament *tournament, const struct standing *rows,
                                   int first, int count)
{
    struct arena *arena = tournament->state.arena;
    int left = tournament->state.entrant_count - first;
    const char **headings = arena_allocate(arena, COLUMN_COUNT, sizeof *headings);
    enum column columns[COLUMN_COUNT];
    struct drawn_table table = {.rows = (size_t)(count < left ? count : left), .headings = headings};
    for (enum column column = PLACE; column < COLUMN_COUNT; column++) {
        if (!has_column(&tournament->state, rows, column)) continue;
        if (column == DOUBLED && stage_is_over(tournament->row.stage)) continue;
        if (column == NAME) table.name_column = table.columns;
        columns[table.columns] = column;
        headings[table.columns++] = heading_of(arena, rows, column);
    }
    table.score_column = table.name_column + 1;
    const char **cells = arena_allocate(arena, table.rows * table.columns, sizeof *cells);
    for (size_t i = 0; i < table.rows * table.columns; i++)
        cells[i] = cell_of(tournament, &rows[(size_t)first + i / table.columns], columns[i % table.columns]);
    table.cells = cells;
    return table;
}

static void add_rows(struct message_builder *builder, const struct loaded_tournament *tournament,
                     const struct standing *rows, int first, int count)
{
    struct drawn_table table = table_of(tournament, rows, first, count);
    add_written_table(builder, tournament, &table);
}

void add_standings(struct message_builder *builder, const struct loaded_tournament *tournament,
                   const struct standing *rows, int first, int count)
{
    int left_out = tournament->state.entrant_count - first - count;
    add_rows(builder, tournament, rows, first, count);
    if (left_out > 0)
        say_line(&builder->text, PLURAL("And {count} more: <tournament standings {name}> has everyone.",
                                        "And {count} more: <tournament standings {name}> has everyone.",
                                        left_out, NAME_OF(tournament)));
}

void draw_final_standings(struct buffer *drawing, const struct loaded_tournament *tournament,
                          struct standings standings, enum theme theme)
{
    const struct tournament_state *state = &tournament->state;
    struct drawn_table table = table_of(tournament, standings.rows, 0, state->entrant_count);
    table.title = tournament->row.name;
    table.subtitle =
        unworded(state->arena, state->format->is_timed ? WORDS("Final standings")
                                                       : WORDS("Final standings, after round {number}",
                                                               NUMBER("number", state->rounds_paired)));
    table.winners = (size_t)standings.winners;
    drawing_add_table(drawing, &table, theme);
}

void add_survivors(struct message_builder *builder, const struct loaded_tournament *tournament)
{
    const struct tournament_state *state = &tournament->state;
    const struct standing *rows = state->format->standings(state).rows;
    struct buffer names = {.arena = state->arena};
    int count = 0;
    for (int i = 0; i < state->entrant_count && rows[i].score == state->rounds_paired * HALVES_PER_WIN; i++) {
        if (!entrant_is_present(state, rows[i].player) || count++ >= MOST_SURVIVORS_NAMED) continue;
        list_next(&names);
        styled_add_person(&names, player_numbered(tournament, rows[i].player), false);
    }
    if (count > MOST_SURVIVORS_NAMED)
        say_line(&builder->text,
                 PLURAL("Still in: {players} and {count} more.", "Still in: {players} and {count} more.",
                        count - MOST_SURVIVORS_NAMED, SERIES("players", &names)));
    else if (count > 0)
        say_line(&builder->text, WORDS("Still in: {players}.", SERIES("players", &names)));
}

static int by_rating(const void *left, const void *right, void *entrants)
{
    const struct entrant *a = (struct entrant *)entrants + ((const struct standing *)left)->player - 1;
    const struct entrant *b = (struct entrant *)entrants + ((const struct standing *)right)->player - 1;
    return a->rating != b->rating ? b->rating - a->rating : compare_names(a->name, b->name);
}

/* Until the lot is drawn there is no seeding to show. */
static const struct standing *entry_list(const struct tournament_state *state)
{
    struct standing *rows = arena_allocate(state->arena, (size_t)state->entrant_count, sizeof *rows);
    for (int i = 0; i < state->entrant_count; i++)
        rows[i].player = i + 1;
    qsort_r(rows, (size_t)state->entrant_count, sizeof *rows, by_rating, state->entrants);
    return rows;
}

static void list_tie_break(struct buffer *list, struct tie_break rule)
{
    const struct sentence *title = WORDS_FROM(tie_break_title(rule.kind));
    const char *with_cut =
        rule.is_median ? TEMPLATE("{rule} median {count}") : TEMPLATE("{rule} cut {count}");
    list_add(list,
             rule.cut > 0 ? WORDS_FROM(with_cut, PHRASE("rule", title), NUMBER("count", rule.cut)) : title);
}

void add_timed_key(struct message_builder *builder, const struct loaded_tournament *tournament,
                   const struct standing *rows)
{
    const struct tournament_state *state = &tournament->state;
    if (state->rounds_paired == 0) return;
    say_line(&builder->text, WORDS("_Ties go to more wins (W), then fewer games (G)._"));
    if (stage_is_over(tournament->row.stage)) return;
    if (has_column(state, rows, DOUBLED)) say(&builder->text, WORDS("_x2: their next game counts double._"));
    if (entrants_present(state) < state->entrant_count)
        say(&builder->text, WORDS("_× is not being paired._"));
}

static void add_key(struct message_builder *builder, const struct tournament_state *state,
                    const struct standing *rows)
{
    struct buffer tie_breaks = {.arena = state->arena};
    for (enum column column = FIRST_TIE_BREAK; column < COLUMN_COUNT; column++)
        if (has_column(state, rows, column))
            list_tie_break(&tie_breaks, rows->tie_breaks[column - FIRST_TIE_BREAK].rule);
    if (tie_breaks.length > 0)
        say_line(&builder->text, WORDS("_Tie-breaks: {list}._", SERIES("list", &tie_breaks)));
    if (entrants_present(state) < state->entrant_count) say_line(&builder->text, WORDS("_× has withdrawn._"));
    bool has_unfinished = false, has_idle = false, has_annulled = false;
    for (const struct standing *row = rows; row < rows + state->entrant_count; row++) {
        bool is_present = entrant_is_present(state, row->player);
        has_unfinished |= row->has_dropped_out && !is_present;
        has_idle |= row->has_dropped_out && is_present;
        has_annulled |= row->is_annulled;
    }
    if (has_unfinished) say(&builder->text, WORDS("_Whoever did not finish has no place._"));
    if (has_idle) say_line(&builder->text, WORDS("_Whoever has not played has no place._"));
    if (has_annulled)
        say_line(
            &builder->text,
            WORDS("_Results against someone who left with under half their games played do not count._"));
}

int standings_pages(const struct loaded_tournament *tournament)
{
    if (tournament->state.format->most_teams) return team_standings_pages(tournament);
    int players = tournament->state.entrant_count;
    return players > 0 ? (players - 1) / PAGE_ROWS + 1 : 1;
}

/* With `rows`, it also says on which page the reader is. */
static void add_pager(struct message_builder *builder, const struct loaded_tournament *tournament,
                      const struct standing *rows, int page, const char *reader)
{
    const struct tournament_state *state = &tournament->state;
    int pages = standings_pages(tournament), next = page % pages + 1;
    /* Once it is over, a newer one may have its name. */
    const char *name = stage_is_over(tournament->row.stage)
                           ? arena_format(state->arena, "=%" PRId64, tournament->row.number)
                           : tournament->row.name;
    say_line(&builder->text,
             WORDS("Page {page} of {pages}. <tournament standings {name} page {next}>", NUMBER("page", page),
                   NUMBER("pages", pages), TEXT("name", name), NUMBER("next", next)));
    message_add_button(builder, ACTION_PLAIN, WORDS("Page {page}", NUMBER("page", next)),
                       "tournament standings =%" PRId64 " page %d", tournament->row.number, next);
    for (int i = 0; rows && state->rounds_paired > 0 && i < state->entrant_count; i++)
        if (i / PAGE_ROWS + 1 != page && !rows[i].has_dropped_out &&
            same_text(entrant_numbered(state, rows[i].player)->person, reader))
            say_line(&builder->text,
                     WORDS("You are in place {place}, on page {page}.", NUMBER("place", rows[i].place),
                           NUMBER("page", i / PAGE_ROWS + 1)));
}

void add_standings_page(struct message_builder *builder, const struct loaded_tournament *tournament, int page,
                        const char *reader)
{
    const struct tournament_state *state = &tournament->state;
    if (state->format->most_teams) {
        add_team_standings_page(builder, tournament, page);
        if (standings_pages(tournament) > 1) add_pager(builder, tournament, NULL, page, reader);
        return;
    }
    if (state->entrant_count == 0) return;
    const struct standing *rows =
        state->rounds_paired > 0 ? state->format->standings(state).rows : entry_list(state);
    add_rows(builder, tournament, rows, (page - 1) * PAGE_ROWS, PAGE_ROWS);
    if (state->format->is_timed)
        add_timed_key(builder, tournament, rows);
    else
        add_key(builder, state, rows);
    if (standings_pages(tournament) > 1) add_pager(builder, tournament, rows, page, reader);
}
