#include "daemon/chat/output/team_standings.h"

#include "common/strings.h"
#include "daemon/chat/output/looks.h"
#include "daemon/chat/output/tournament_words.h"
#include "daemon/render/drawing.h"
#include "daemon/tournament/teams.h"

enum { MOST_PLAYERS_ON_FIRST_PAGE = 32 };

enum column { PLACE, NAME, MATCH_POINTS, GAME_POINTS, ENCOUNTER, BERGER, PLAYERS, RATING, COLUMN_COUNT };

struct view {
    const struct loaded_tournament *tournament;
    struct teams teams;
    struct team_standings standings;
};

static struct view view_of(const struct loaded_tournament *tournament)
{
    struct view view = {tournament, .teams = teams_of(&tournament->state)};
    view.standings = team_standings_of(&tournament->state, &view.teams);
    return view;
}

static bool are_level_on_points(const struct team_standing *a, const struct team_standing *b)
{
    return a->match_points == b->match_points && a->game_halves == b->game_halves;
}

/* A tie-break is shown only where it decides a place. */
static bool has_column(const struct view *view, enum column column)
{
    const struct tournament_state *state = &view->tournament->state;
    const struct team_standing *rows = view->standings.rows;
    if (column == NAME) return true;
    if (state->rounds_paired == 0) return column >= PLAYERS;
    if (column == MATCH_POINTS) return !is_team_match(state->format);
    for (int i = 1; i < view->standings.count; i++) {
        if (!are_level_on_points(&rows[i - 1], &rows[i]) || rows[i - 1].place == rows[i].place) continue;
        if (column == (rows[i - 1].encounter_points != rows[i].encounter_points ? ENCOUNTER : BERGER))
            return true;
    }
    return column <= GAME_POINTS;
}

static const char *cell_of(const struct view *view, const struct team_standing *row, enum column column)
{
    struct arena *arena = view->tournament->state.arena;
    const struct team *team = &view->teams.items[row->team];
    switch (column) {
    case PLACE: return arena_format(arena, "%d", row->place);
    case NAME: return row->name;
    case MATCH_POINTS: return arena_format(arena, "%d", row->match_points);
    case GAME_POINTS: return halves_text(arena, row->game_halves);
    case ENCOUNTER: return arena_format(arena, "%d", row->encounter_points);
    case BERGER: return halves_text(arena, row->berger_halves);
    case PLAYERS: return arena_format(arena, "%d", team->player_count);
    default: return arena_format(arena, "%d", team->rating);
    }
}

static struct drawn_table table_of(const struct view *view)
{
    const struct sentence *const titles[COLUMN_COUNT] = {
        [PLACE] = WORDS_IN("column: place", "#"),
        [NAME] = WORDS_IN("column", "Team"),
        [MATCH_POINTS] = WORDS_IN("column: match points", "MP"),
        [GAME_POINTS] = WORDS_IN("column: game points", "GP"),
        [ENCOUNTER] = WORDS_IN("column: direct encounter", "DE"),
        [BERGER] = WORDS_IN("column: Sonneborn-Berger", "SB"),
        [PLAYERS] = WORDS_IN("column", "Players"),
        [RATING] = WORDS_IN("column", "Rating"),
    };
    struct arena *arena = view->tournament->state.arena;
    const char **headings = arena_allocate(arena, COLUMN_COUNT, sizeof *headings);
    enum column columns[COLUMN_COUNT];
    struct drawn_table table = {.rows = (size_t)view->standings.count, .headings = headings};
    for (enum column column = PLACE; column < COLUMN_COUNT; column++) {
        if (!has_column(view, column)) continue;
        if (column == NAME) table.name_column = table.columns;
        columns[table.columns] = column;
        headings[table.columns++] = unworded(arena, titles[column]);
    }
    table.score_column = table.name_column + 1;
    const char **cells = arena_allocate(arena, table.rows * table.columns, sizeof *cells);
    for (size_t i = 0; i < table.rows * table.columns; i++)
        cells[i] = cell_of(view, &view->standings.rows[i / table.columns], columns[i % table.columns]);
    table.cells = cells;
    return table;
}

void add_team_table(struct message_builder *builder, const struct loaded_tournament *tournament)
{
    struct view view = view_of(tournament);
    struct drawn_table table = table_of(&view);
    if (table.rows > 0) add_written_table(builder, tournament, &table);
    if (tournament->state.rounds_paired == 0) return;
    say_line(&builder->text, has_column(&view, MATCH_POINTS) ? WORDS("_MP: match points. GP: game points._")
                                                             : WORDS("_GP: game points._"));
    if (has_column(&view, ENCOUNTER)) say(&builder->text, WORDS("_DE: match points among level teams._"));
    if (has_column(&view, BERGER)) say(&builder->text, WORDS("_SB: Sonneborn-Berger._"));
}

/* `rows` has each entrant's points and games, with a team's players together and in board order. */
static void add_players(struct message_builder *builder, const struct loaded_tournament *tournament,
                        const struct standing *rows, const char *team)
{
    const struct tournament_state *state = &tournament->state;
    struct buffer players = {.arena = state->arena};
    for (const struct standing *row = rows; row < rows + state->entrant_count; row++) {
        const struct entrant *entrant = entrant_numbered(state, row->player);
        if (!same_text(entrant->team, team)) continue;
        const char *template = state->rounds_paired == 0 ? TEMPLATE("{player} {rating}")
                               : entrant->presence == PRESENT
                                   ? TEMPLATE("{player} {points}/{games}")
                                   : TEMPLATE("{player} {points}/{games} (withdrawn)");
        list_add(&players, WORDS_FROM(template, PERSON("player", player_numbered(tournament, row->player)),
                                      NUMBER("rating", entrant->rating), NUMBER("games", row->games),
                                      TEXT("points", halves_text(state->arena, row->score))));
    }
    say_line(&builder->text, WORDS("*{team}*: {players}", TEXT("team", team), SERIES("players", &players)));
}

static void add_teams_without_players(struct message_builder *builder, const struct tournament_state *state)
{
    struct team_names entered = teams_entered(state);
    struct buffer names = {.arena = state->arena};
    for (int i = 0; i < entered.count; i++)
        if (players_of_team(state, entered.items[i]) == 0) list_add_text(&names, entered.items[i]);
    if (names.length > 0)
        say_line(&builder->text, WORDS("Entered, with no player yet: {teams}.", SERIES("teams", &names)));
}

int team_standings_pages(const struct loaded_tournament *tournament)
{
    const struct tournament_state *state = &tournament->state;
    return state->entrant_count <= MOST_PLAYERS_ON_FIRST_PAGE ? 1 : 1 + field_size(state);
}

void add_team_standings_page(struct message_builder *builder, const struct loaded_tournament *tournament,
                             int page)
{
    const struct tournament_state *state = &tournament->state;
    struct view view = view_of(tournament);
    const struct standing *rows = state->format->standings(state).rows;
    bool is_only_page = team_standings_pages(tournament) == 1;
    if (page == 1) add_team_table(builder, tournament);
    for (int i = 0; i < view.standings.count; i++)
        if (is_only_page || page == i + 2)
            add_players(builder, tournament, rows, view.standings.rows[i].name);
    if (page == 1 && tournament->row.stage == STAGE_OPEN) add_teams_without_players(builder, state);
}

static void add_match_result(struct buffer *out, const struct view *view)
{
    const struct team_standing *rows = view->standings.rows;
    say_line(out, WORDS_FROM(
                      view->standings.winners == 1
                          ? TEMPLATE("🏆 *{first}* beats *{second}* {first_score}–{second_score} in *{name}*.")
                          : TEMPLATE("*{first}* and *{second}* draw *{name}*, {first_score}–{second_score}."),
                      TEXT("first", rows[0].name), TEXT("second", rows[1].name),
                      TEXT("first_score", halves_text(out->arena, rows[0].game_halves)),
                      TEXT("second_score", halves_text(out->arena, rows[1].game_halves)),
                      NAME_OF(view->tournament)));
}

static void add_winners(struct buffer *out, const struct view *view)
{
    const struct team_standings *standings = &view->standings;
    const struct team_standing *first = standings->rows, *next = first + standings->winners;
    struct buffer winners = {.arena = out->arena};
    for (const struct team_standing *row = first; row < next; row++)
        list_add(&winners, WORDS("*{name}*", TEXT("name", row->name)));
    say_line(out, standings->winners == 1
                      ? PLURAL("🏆 {winners} wins *{name}*, with {count} match point.",
                               "🏆 {winners} wins *{name}*, with {count} match points.", first->match_points,
                               ALL_OF("winners", &winners), NAME_OF(view->tournament))
                      : PLURAL("🏆 {winners} share first place in *{name}*, with {count} match point.",
                               "🏆 {winners} share first place in *{name}*, with {count} match points.",
                               first->match_points, ALL_OF("winners", &winners), NAME_OF(view->tournament)));
    if (standings->winners < standings->count && next->match_points == first->match_points)
        say(out, are_level_on_points(first, next) ? WORDS("A tie-break decides it.")
                                                  : WORDS("Game points decide it."));
}

void add_team_outcome(struct message_builder *builder, const struct loaded_tournament *tournament)
{
    struct view view = view_of(tournament);
    if (view.standings.winners == 0)
        say_line(&builder->text, WORDS("*{name}* ends with no winner.", NAME_OF(tournament)));
    else
        (is_team_match(tournament->state.format) ? add_match_result : add_winners)(&builder->text, &view);
    struct drawn_table table = table_of(&view);
    table.title = tournament->row.name;
    table.subtitle = unworded(tournament->state.arena, WORDS("Final standings"));
    table.winners = (size_t)view.standings.winners;
    struct looks looks = looks_for(tournament->host, NULL, tournament->row.venue.channel);
    builder->look = looks.look;
    drawing_add_table(&builder->drawing, &table, looks.theme);
}
