/* A tournament of any format, as JSON. docs/contributors/web.md describes the members. */
#include "daemon/host/sharing/watch_links.h"
#include "daemon/host/tournaments/timed.h"
#include "daemon/tournament/scoring.h"
#include "daemon/tournament/teams.h"
#include "daemon/web/routes/subject.h"

enum { MOST_BOARDS_SHOWN = MOST_ENTRANTS / 2 };

static void set_points(struct json_object *object, const char *key, int64_t amount, int in_a_point)
{
    json_object_object_add(object, key, json_object_new_double((double)amount / in_a_point));
}

static struct json_object *push_entrant(struct json_object *rows, const struct entrant *entrant)
{
    struct json_object *row = json_push_object(rows);
    json_set_integer(row, "entrant", entrant->number);
    json_set_text(row, "name", entrant->name == unnamed_person ? NULL : entrant->name);
    json_set_integer(row, "rating", entrant->rating);
    json_set_flag(row, "present", entrant->presence == PRESENT);
    if (entrant->team) json_set_text(row, "team", entrant->team);
    return row;
}

static void add_standings(struct json_object *rows, const struct tournament_state *state)
{
    if (!state_has_started(state)) {
        for (int i = 0; i < state->entrant_count; i++)
            push_entrant(rows, &state->entrants[i]);
        return;
    }
    const struct standing *standings = state->format->standings(state).rows;
    for (const struct standing *it = standings; it < standings + state->entrant_count; it++) {
        struct json_object *row = push_entrant(rows, entrant_numbered(state, it->player));
        if (!it->has_dropped_out) json_set_integer(row, "place", it->place);
        set_points(row, "score", it->score, 2);
        if (state->format->is_timed) {
            json_set_integer(row, "games", it->games);
            json_set_flag(row, "scores_double", it->scores_double);
        }
        struct json_object *tie_breaks = json_set_object(row, "tie_breaks");
        for (int i = 0; i < it->tie_break_count; i++)
            set_points(tie_breaks, tie_break_code(it->tie_breaks[i].rule).text, it->tie_breaks[i].hundredths,
                       100);
    }
}

static void add_teams(struct json_object *rows, const struct tournament_state *state)
{
    struct teams teams = teams_of(state);
    struct team_standings standings = team_standings_of(state, &teams);
    for (const struct team_standing *it = standings.rows; it < standings.rows + standings.count; it++) {
        struct json_object *row = json_push_object(rows);
        json_set_text(row, "name", it->name);
        json_set_integer(row, "place", it->place);
        json_set_integer(row, "match_points", it->match_points);
        set_points(row, "game_points", it->game_halves, 2);
    }
}

static void add_bracket(struct json_object *array, const struct tournament_state *state)
{
    const struct bracket_match *matches = state->format->elimination->bracket(state);
    for (int i = 0; i < (1 << state->rounds) - 1; i++) {
        struct json_object *match = json_push_object(array);
        json_set_integer(match, "upper", matches[i].entrants[0]);
        json_set_integer(match, "lower", matches[i].entrants[1]);
        json_set_integer(match, "winner", matches[i].winner);
    }
}

/* Those in play, and where there are rounds, the rest of the latest. */
static void add_pairings(struct view *view, const struct tournament_state *state)
{
    static const char *const results[] = {
        [FIXTURE_WHITE_WON] = "1-0",       [FIXTURE_BLACK_WON] = "0-1",
        [FIXTURE_DRAWN] = "1/2-1/2",       [FIXTURE_BLACK_FORFEITED] = "+/-",
        [FIXTURE_WHITE_FORFEITED] = "-/+", [FIXTURE_BOTH_FORFEITED] = "-/-",
        [FIXTURE_VOID] = "void",           [FIXTURE_BYE] = "bye"};
    struct json_object *array = json_set_array(view->object, "pairings");
    view->boards = arena_allocate(state->arena, MOST_BOARDS_SHOWN, sizeof *view->boards);
    for (const struct fixture *it = state->fixtures; it < state->fixtures + state->fixture_count; it++) {
        bool is_of_round = !state->format->is_timed && it->round == state->rounds_paired;
        if (it->result != FIXTURE_PENDING && !is_of_round) continue;
        struct json_object *pairing = json_push_object(array);
        json_set_integer(pairing, "round", it->round);
        json_set_integer(pairing, "board", it->board);
        json_set_integer(pairing, "white", it->white);
        json_set_integer(pairing, "black", it->black);
        json_set_integer(pairing, "game", it->game);
        json_set_text(pairing, "result", (size_t)it->result < COUNT_OF(results) ? results[it->result] : NULL);
        if (it->game && view->board_count < MOST_BOARDS_SHOWN) view->boards[view->board_count++] = it->game;
    }
}

static const char *stage_name(enum tournament_stage stage)
{
    if (stage == STAGE_OPEN) return "open";
    if (stage == STAGE_BREAK) return "break";
    if (stage == STAGE_CANCELLED) return "cancelled";
    return stage_is_over(stage) ? "over" : "playing";
}

struct view tournament_view(struct host *host, int64_t number)
{
    const struct loaded_tournament *tournament = loaded_tournament_read(host, number);
    if (!tournament) return (struct view){0};
    const struct tournament_row *row = &tournament->row;
    const struct tournament_state *state = &tournament->state;
    struct view view = {.event = "tournament", .object = json_object_new_object()};
    struct json_object *object = view.object;
    json_set_text(object, "name", row->name);
    json_set_text(object, "format", state->format->name);
    json_set_text(object, "variant", row->variant);
    json_set_text(object, "stage", stage_name(row->stage));
    json_set_flag(object, "rated", row->is_rated);
    add_time_control(object, row->control);
    if (row->starts) json_set_integer(object, "starts", row->starts);
    if (!state->format->is_timed) {
        json_set_integer(object, "round", state->rounds_paired);
        json_set_integer(object, "rounds", state->rounds);
    } else if (timed_is_running(tournament)) {
        json_set_integer(object, "ends", host->date + timed_time_left(tournament));
    }
    json_set_text(object, "calendar", calendar_token(host, row));
    add_standings(json_set_array(object, "standings"), state);
    if (state->format->elimination && state_has_started(state))
        add_bracket(json_set_array(object, "bracket"), state);
    if (state->format->most_teams && state_has_started(state))
        add_teams(json_set_array(object, "teams"), state);
    add_pairings(&view, state);
    return view;
}
