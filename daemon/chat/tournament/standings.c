#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "common/strings.h"
#include "common/unicode.h"
#include "daemon/chat/tournament/handlers.h"
#include "daemon/chat/tournament/selection.h"
#include "daemon/chat/tournament/tables.h"
#include "daemon/chat/tournament/words.h"
#include "daemon/host/people/preferences.h"
#include "daemon/render/drawing.h"
#include "daemon/tournament/match.h"

enum { PAGE_ROWS = WRITTEN_ROWS_MAX, MOST_SURVIVORS_NAMED = 16 };

enum column {
    PLACE,
    NAME,
    POINTS,
    BUCHHOLZ_CUT,
    BUCHHOLZ,
    BERGER,
    ENCOUNTER,
    WINS,
    REACHED,
    RATING,
    COLUMN_COUNT
};

static const char *const headings[COLUMN_COUNT] = {"#",  "Player", "Pts", "BC1",     "BH",
                                                   "SB", "DE",     "W",   "Reached", "Rating"};

static bool has_column(const struct contest *contest, const struct standing *rows, enum column column)
{
    const struct event *event = &contest->event;
    if (column == NAME) return true;
    if (event->rounds_paired == 0) return column == RATING;
    if (event->format == FORMAT_KNOCKOUT) return column == PLACE || column == REACHED;
    if (column == BUCHHOLZ_CUT || column == BUCHHOLZ) return event->format == FORMAT_SWISS;
    for (int i = 0; column == ENCOUNTER && i < event->entrant_count; i++)
        if (rows[i].encounter) return true;
    return column <= WINS && column != ENCOUNTER;
}

static const char *reached_words(const struct contest *contest, const struct standing *row)
{
    static const char *const last_rounds[] = {"winner", "final", "semi-final", "last 8"};
    const struct event *event = &contest->event;
    if (!stage_is_over(contest->it.stage) && event_entrant(event, row->player)->presence == PRESENT &&
        !is_knocked_out(event, row->player))
        return "still in";
    int round = row->score / HALVES_PER_WIN + 1;
    size_t to_come = (size_t)(event->rounds + 1 - round);
    return to_come < COUNT_OF(last_rounds) ? last_rounds[to_come]
                                           : arena_format(contest->event.arena, "round %d", round);
}

static const char *cell_of(const struct contest *contest, const struct standing *row, enum column column)
{
    struct arena *arena = contest->event.arena;
    const struct entrant *entrant = event_entrant(&contest->event, row->player);
    switch (column) {
    case PLACE: return row->has_dropped_out ? "-" : arena_format(arena, "%d", row->place);
    case NAME: return arena_format(arena, "%s%s", entrant->presence == PRESENT ? "" : "×", entrant->name);
    case POINTS: return halves_text(contest, row->score);
    case BUCHHOLZ_CUT: return halves_text(contest, row->buchholz_cut);
    case BUCHHOLZ: return halves_text(contest, row->buchholz);
    case BERGER: return quarters_text(contest, row->sonneborn_berger);
    case ENCOUNTER: return row->encounter ? arena_format(arena, "%d", row->encounter) : "";
    case WINS: return arena_format(arena, "%d", row->wins);
    case REACHED: return reached_words(contest, row);
    default: return arena_format(arena, "%d", entrant->rating);
    }
}

static struct drawn_table table_of(const struct contest *contest, const struct standing *rows, int first,
                                   int count)
{
    struct arena *arena = contest->event.arena;
    int left = contest->event.entrant_count - first;
    const char **tops = arena_allocate(arena, COLUMN_COUNT, sizeof *tops);
    enum column columns[COLUMN_COUNT];
    struct drawn_table table = {.rows = (size_t)(count < left ? count : left), .headings = tops};
    for (enum column column = PLACE; column < COLUMN_COUNT; column++) {
        if (!has_column(contest, rows, column)) continue;
        if (column == NAME) table.name_column = table.columns;
        columns[table.columns] = column;
        tops[table.columns++] = headings[column];
    }
    table.score_column = table.name_column + 1;
    const char **cells = arena_allocate(arena, table.rows * table.columns, sizeof *cells);
    for (size_t i = 0; i < table.rows * table.columns; i++)
        cells[i] = cell_of(contest, &rows[(size_t)first + i / table.columns], columns[i % table.columns]);
    table.cells = cells;
    return table;
}

void add_standings(struct message_builder *builder, const struct contest *contest,
                   const struct standing *rows, int first, int count)
{
    struct drawn_table table = table_of(contest, rows, first, count);
    struct buffer drawing = {.arena = contest->event.arena}, lines = {.arena = contest->event.arena};
    drawing_add_table(&drawing, &table, THEME_WOOD);
    if (drawing_to_text(buffer_bytes(&drawing), TEXT_UNICODE, &lines))
        styled_add_block(&builder->text, lines.data);
}

void add_survivors(struct message_builder *builder, const struct contest *contest)
{
    const struct event *event = &contest->event;
    const struct standing *rows = event_standings(event);
    int named = 0;
    for (int i = 0; i < event->entrant_count && rows[i].score == event->rounds_paired * HALVES_PER_WIN; i++)
        if (event_entrant(event, rows[i].player)->presence == PRESENT && named++ < MOST_SURVIVORS_NAMED)
            styled_add(&builder->text, "%s%p", named == 1 ? "\nStill in: " : ", ",
                       player_numbered(contest, rows[i].player));
    if (named > MOST_SURVIVORS_NAMED)
        styled_add(&builder->text, " and %d more", named - MOST_SURVIVORS_NAMED);
    if (named > 0) styled_add(&builder->text, ".");
}

void draw_outcome(struct message_builder *builder, const struct contest *contest, const struct standing *rows,
                  int winners)
{
    struct looks looks = looks_for(contest->host, NULL, contest->it.venue.channel);
    builder->look = looks.look;
    if (contest->it.format == FORMAT_KNOCKOUT) {
        draw_bracket(builder, contest, looks.theme);
        return;
    }
    struct drawn_table table = table_of(contest, rows, 0, contest->event.entrant_count);
    table.title = contest->it.name;
    table.subtitle =
        arena_format(contest->event.arena, "Final standings, after round %d", contest->event.rounds_paired);
    table.winners = (size_t)winners;
    drawing_add_table(&builder->drawing, &table, looks.theme);
}

static int by_rating(const void *left, const void *right, void *event)
{
    const struct entrant *a = event_entrant(event, ((const struct standing *)left)->player);
    const struct entrant *b = event_entrant(event, ((const struct standing *)right)->player);
    return a->rating != b->rating ? b->rating - a->rating : compare_names(a->name, b->name);
}

/* Until the lot is drawn there is no seeding to show. */
static const struct standing *entry_list(struct event *event)
{
    struct standing *rows = arena_allocate(event->arena, (size_t)event->entrant_count, sizeof *rows);
    for (int i = 0; i < event->entrant_count; i++)
        rows[i].player = i + 1;
    qsort_r(rows, (size_t)event->entrant_count, sizeof *rows, by_rating, event);
    return rows;
}

static void add_key(struct message_builder *builder, const struct contest *contest,
                    const struct standing *rows)
{
    const struct event *event = &contest->event;
    if (has_column(contest, rows, WINS))
        message_add_line(builder, "_Tie-breaks: %sSonneborn-Berger, %swins._",
                         has_column(contest, rows, BUCHHOLZ) ? "Buchholz cut 1, Buchholz, " : "",
                         has_column(contest, rows, ENCOUNTER) ? "place by direct encounter, " : "");
    if (rows[event->entrant_count - 1].has_dropped_out)
        message_add_line(builder, "_× has withdrawn. Whoever did not finish has no place._");
    else if (event_present(event) < event->entrant_count)
        message_add_line(builder, "_× has withdrawn._");
}

static void add_pager(struct message_builder *builder, const struct request *request,
                      const struct contest *contest, const struct standing *rows, int page, int pages)
{
    const struct event *event = &contest->event;
    int next = page % pages + 1;
    message_add_line(builder, "Page %d of %d. {tournament standings %s page %d}", page, pages,
                     contest->it.name, next);
    message_add_button(builder, ACTION_PLAIN, arena_format(event->arena, "Page %d", next),
                       "tournament standings =%" PRId64 " page %d", contest->it.number, next);
    for (int i = 0; event->rounds_paired > 0 && i < event->entrant_count; i++)
        if (i / PAGE_ROWS + 1 != page && !rows[i].has_dropped_out &&
            same_text(event_entrant(event, rows[i].player)->person, request->sender.id))
            message_add_line(builder, "You are in place %d, on page %d.", rows[i].place, i / PAGE_ROWS + 1);
}

void run_tournament_standings(struct request *request)
{
    struct contest *contest = take_tournament(request, WANT_ANY, "page");
    if (!contest) return;
    struct event *event = &contest->event;
    int players = event->entrant_count, page = 1, pages = players > 0 ? (players - 1) / PAGE_ROWS + 1 : 1;
    if (!take_count(request, "page", 1, pages, &page) || !expect_end(request)) return;

    struct message_builder *builder = answer_new(request);
    message_add_line(builder, "*%s*: ", contest->it.name);
    add_progress(&builder->text, contest);
    styled_add(&builder->text, "; %d player%s.", players, plural(players));
    if (players > 0) {
        const struct standing *rows = event->rounds_paired > 0 ? event_standings(event) : entry_list(event);
        add_standings(builder, contest, rows, (page - 1) * PAGE_ROWS, PAGE_ROWS);
        add_key(builder, contest, rows);
        if (pages > 1) add_pager(builder, request, contest, rows, page, pages);
    }
    if (contest->it.stage == STAGE_OPEN) add_button(builder, contest, ACTION_GOOD, "Join", "join");
    answer_with(request, builder);
}
