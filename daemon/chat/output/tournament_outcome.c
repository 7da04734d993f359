#include "daemon/chat/output/tournament_outcome.h"

#include <inttypes.h>

#include "daemon/chat/output/looks.h"
#include "daemon/chat/output/team_standings.h"
#include "daemon/chat/output/timed_tournament.h"
#include "daemon/chat/output/tournament_matches.h"
#include "daemon/chat/output/tournament_standings.h"
#include "daemon/chat/output/tournament_words.h"
#include "daemon/render/drawing.h"
#include "daemon/tournament/calendar_options.h"
#include "daemon/tournament/match.h"

enum { MOST_WINNERS_NAMED = 8, PODIUM = 3 };

static const char *winners_template(const struct tournament_state *state, struct standings standings)
{
    /* By whether first place is shared, and whether a tie-break decided it. */
    static const char *const templates[2][2] = {
        {TEMPLATE("🏆 {winners} wins *{name}*, with {points}."),
         TEMPLATE("🏆 {winners} wins *{name}*, with {points} and the better tie-break.")},
        {TEMPLATE("🏆 {winners} share first place in *{name}*, with {points}."),
         TEMPLATE("🏆 {winners} share first place in *{name}*, with {points} and the better tie-break.")}};
    if (state->format->elimination) return TEMPLATE("🏆 {winners} wins *{name}*.");
    const struct standing *next = &standings.rows[standings.winners];
    bool is_close = standings.winners < state->entrant_count && !next->has_dropped_out &&
                    next->score == standings.rows[0].score;
    return templates[standings.winners > 1][is_close];
}

static void add_winners(struct message_builder *builder, const struct loaded_tournament *tournament,
                        struct standings standings)
{
    const struct tournament_state *state = &tournament->state;
    struct buffer winners = {.arena = state->arena};
    for (int i = 0; i < standings.winners && i < MOST_WINNERS_NAMED; i++) {
        list_next(&winners);
        styled_toggle(&winners, STYLE_BOLD);
        styled_add_person(&winners, player_numbered(tournament, standings.rows[i].player), true);
        styled_toggle(&winners, STYLE_BOLD);
    }
    if (standings.winners > MOST_WINNERS_NAMED)
        list_add(&winners, PLURAL("{count} more", "{count} more", standings.winners - MOST_WINNERS_NAMED));
    int halves = standings.rows[0].score;
    const struct sentence *points = PLURAL("{score} point", "{score} points", (halves + 1) / HALVES_PER_WIN,
                                           TEXT("score", halves_text(state->arena, halves)));
    say_line(&builder->text, WORDS_FROM(winners_template(state, standings), ALL_OF("winners", &winners),
                                        NAME_OF(tournament), PHRASE("points", points)));
}

static void add_podium(struct message_builder *builder, const struct loaded_tournament *tournament,
                       struct standings standings)
{
    const struct standing *rows = standings.rows;
    int last =
            tournament->state.format->elimination && !has_third_place_match(&tournament->state) ? 2 : PODIUM,
        count = tournament->state.entrant_count;
    /* A place is left out if it is shared with someone who would not be named. */
    while (last > standings.winners && last < count && rows[last].place == rows[last - 1].place)
        last--;
    for (int i = standings.winners; i < last && i < count && !rows[i].has_dropped_out; i++)
        (i == standings.winners ? say_line : say)(
            &builder->text,
            WORDS_FROM(rows[i].place == 2 ? TEMPLATE("Second: {player}.") : TEMPLATE("Third: {player}."),
                       PERSON("player", player_numbered(tournament, rows[i].player))));
}

static const char *score_label(struct arena *arena, const struct bracket_match *match, int side)
{
    bool has_won = match->winner == match->entrants[side];
    switch (match->decision) {
    case DECIDED_BY_PLAY: return halves_text(arena, match->halves[side]);
    case DECIDED_BY_FORFEIT: return has_won ? NULL : unworded(arena, WORDS_IN("bracket", "forfeit"));
    case DECIDED_BY_LOT: return has_won ? unworded(arena, WORDS_IN("bracket", "by lot")) : NULL;
    default: return NULL;
    }
}

static struct drawn_match drawn_match_of(const struct tournament_state *state,
                                         const struct bracket_match *match)
{
    struct drawn_match drawn = {0};
    for (int side = 0; side < 2; side++) {
        if (match->entrants[side] == NOBODY) continue;
        drawn.names[side] = entrant_numbered(state, match->entrants[side])->name;
        drawn.scores[side] = score_label(state->arena, match, side);
        if (match->winner == match->entrants[side]) drawn.winner = side + 1;
    }
    return drawn;
}

static void draw_bracket(struct buffer *out, const struct loaded_tournament *tournament, enum theme theme)
{
    const struct tournament_state *state = &tournament->state;
    const struct bracket_match *matches = state->format->elimination->bracket(state);
    size_t count = ((size_t)1 << state->rounds) - 1;
    struct drawn_match *drawn = arena_allocate(state->arena, count, sizeof *drawn);
    for (size_t i = 0; i < count; i++)
        drawn[i] = drawn_match_of(state, &matches[i]);
    const char *subtitle = unworded(state->arena, PLURAL("{game}, {count} player", "{game}, {count} players",
                                                         state->entrant_count,
                                                         STYLED("game", variant_title(tournament->variant))));
    drawing_add_bracket(
        out, &(struct drawn_bracket){tournament->row.name, subtitle, (size_t)state->rounds, drawn}, theme);
}

void add_outcome(struct message_builder *builder, const struct loaded_tournament *tournament)
{
    const struct tournament_state *state = &tournament->state;
    if (state->format->most_teams) {
        add_team_outcome(builder, tournament);
        return;
    }
    struct standings standings = state->format->standings(state);
    if (standings.winners > 0) {
        add_winners(builder, tournament, standings);
        add_final_score(builder, tournament);
        add_podium(builder, tournament, standings);
    } else {
        say_line(&builder->text, WORDS("*{name}* ends with no winner.", NAME_OF(tournament)));
    }
    struct looks looks = looks_for(tournament->host, NULL, tournament->row.venue.channel);
    builder->look = looks.look;
    if (state->format->elimination)
        draw_bracket(&builder->drawing, tournament, looks.theme);
    else
        draw_final_standings(&builder->drawing, tournament, standings, looks.theme);
}

static void add_early_end(struct message_builder *builder, const struct loaded_tournament *tournament)
{
    int played = tournament->state.rounds_paired;
    if (played == 0 && tournament->state.format->most_teams)
        say_line(&builder->text, WORDS("*{name}* is called off: it needs two teams with a player each.",
                                       NAME_OF(tournament)));
    else if (played == 0)
        say_line(&builder->text,
                 WORDS("*{name}* is called off: it needs at least {fewest} players, and has {players}.",
                       NAME_OF(tournament), NUMBER("fewest", FEWEST_ENTRANTS),
                       NUMBER("players", entrants_present(&tournament->state))));
    else if (tournament->row.stage == STAGE_DESERTED)
        say_line(&builder->text, WORDS("*{name}* ends after {round}: too few players are left to go on.",
                                       NAME_OF(tournament), ROUND_OF(tournament, played)));
    else
        say_line(
            &builder->text,
            WORDS(
                "*{name}* ends after {round}: round {next} has no legal pairing. Every way to pair it would "
                "repeat a game, give someone a second free point, or break the limits on colours.",
                NAME_OF(tournament), ROUND_OF(tournament, played), NUMBER("next", played + 1)));
}

void add_finish(struct message_builder *builder, const struct tournament_event *event)
{
    const struct loaded_tournament *tournament = event->tournament;
    if (tournament->state.format->is_timed)
        add_time_up(builder, event);
    else if (tournament->row.stage != STAGE_COMPLETE)
        add_early_end(builder, tournament);
    if (tournament->state.rounds_paired == 0) return;
    add_outcome(builder, tournament);
    /* In a series, the name is about to mean the next edition. */
    const char *name = option_text(tournament->state.options, OPTION_EVERY)
                           ? arena_format(tournament->state.arena, "=%" PRId64, tournament->row.number)
                           : tournament->row.name;
    say_line(&builder->text,
             WORDS("<tournament export {name}> has the games and the signed records.", TEXT("name", name)));
    add_tournament_button(builder, tournament, ACTION_PLAIN, WORDS("Standings"), "standings");
    add_tournament_button(builder, tournament, ACTION_PLAIN, WORDS("Export"), "export");
}
