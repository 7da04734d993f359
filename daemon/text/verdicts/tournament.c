#include <string.h>

#include "daemon/text/verdicts/report.h"
#include "daemon/text/verdicts/verdicts.h"
#include "daemon/tournament/formats/formats.h"
#include "daemon/tournament/record/verify.h"
#include "daemon/tournament/teams.h"

enum { PLACES_SHOWN = 10 };

/* People stay escaped, so that a name cannot add lines to the report. */
static void write_places(struct buffer *out, const struct tournament_state *state)
{
    const struct standing *rows = state->format->standings(state).rows;
    if (!rows[0].has_dropped_out) report_heading(out, WORDS("Leading places:"));
    for (int i = 0; i < state->entrant_count && i < PLACES_SHOWN && !rows[i].has_dropped_out; i++) {
        buffer_format(out, "  %2d. ", rows[i].place);
        line_escape(out, entrant_numbered(state, rows[i].player)->person);
        if (!state->format->elimination) buffer_format(out, " (%g)", rows[i].score / 2.0);
        buffer_add_char(out, '\n');
    }
}

static void write_team_places(struct buffer *out, const struct tournament_state *state)
{
    struct teams teams = teams_of(state);
    struct team_standings standings = team_standings_of(state, &teams);
    report_heading(out, WORDS("Teams, with match points and game points:"));
    for (const struct team_standing *row = standings.rows; row < standings.rows + standings.count; row++) {
        buffer_format(out, "  %2d.", row->place);
        line_add_text(out, row->name, strlen(row->name));
        buffer_format(out, " (%d, %g)\n", row->match_points, row->game_halves / 2.0);
    }
}

static const struct sentence *const ends[] = {
    [STAGE_COMPLETE] = WORDS_IN("how a tournament ended", "complete"),
    [STAGE_UNPAIRABLE] = WORDS_IN("how a tournament ended", "no-pairing"),
    [STAGE_DESERTED] = WORDS_IN("how a tournament ended", "too-few"),
    [STAGE_CANCELLED] = WORDS_IN("how a tournament ended", "cancelled"),
};

static void write_count(struct buffer *out, const struct sentence *label, int count)
{
    report_label(out, label);
    buffer_format(out, " %d\n", count);
}

static void write_summary(struct buffer *out, const struct signed_header *header,
                          const struct tournament_replay *replay)
{
    const struct tournament_state *state = &replay->state;
    struct buffer name = {.arena = state->arena}, game = {.arena = state->arena};
    line_add_text(&name, header->fields.name, strlen(header->fields.name));
    line_escape(&game, header->fields.variant);
    report_add(out, WORDS("The record is good: tournament {number}, {name}.",
                          NUMBER("number", header->fields.number), TEXT("name", name.data + 1)));
    buffer_add_text(out, "\n\n");
    report_fact(out, WORDS_IN("in a verdict", "System"),
                WORDS_IN("in a verdict", "{system}, of {game}", TEXT("system", state->format->name),
                         TEXT("game", buffer_text(&game))));
    write_count(out, WORDS_IN("in a verdict", "Entrants"), state->entrant_count);
    if (state->format->is_timed)
        write_count(out, WORDS_IN("in a verdict", "Pairings"), state->fixture_count);
    else
        report_fact(out, WORDS_IN("in a verdict", "Rounds"),
                    WORDS("{paired} of {rounds} paired", NUMBER("paired", state->rounds_paired),
                          NUMBER("rounds", state->rounds)));
    report_fact(out, WORDS_IN("in a verdict", "End"),
                stage_is_over(replay->stage) ? ends[replay->stage] : WORDS_IN("in a verdict", "none yet"));
    report_key(out, header->host_key, header->fields.commitment.bytes);
    if (state->rounds_paired > 0) (state->format->most_teams ? write_team_places : write_places)(out, state);
}

static void write_checks(struct buffer *out, const struct tournament_replay *replay, bool key_given)
{
    int fixtures = replay->state.fixture_count;
    report_checked(out, key_given);
    if (replay->seed != NULL) report_item(out, WORDS("The lot for the seeding and the first colour."));
    if (fixtures > 0)
        report_item(out, PLURAL("{count} pairing: each is the one that the system gives, colours included.",
                                "{count} pairings: each is the one that the system gives, colours included.",
                                fixtures));
    if (replay->ties > 0)
        report_item(out,
                    PLURAL("{count} lot for a tied match.", "{count} lots for a tied match.", replay->ties));

    report_unchecked(out, key_given);
    report_item(out, WORDS("That the commitment is the one posted when the tournament was created."));
    if (replay->seed != NULL)
        report_item(
            out,
            WORDS("The seed's message id, the ratings and the withdrawals. Compare them with the channel."));
    if (replay->state.format->most_teams) report_item(out, WORDS("Who belongs to which team."));
    if (fixtures > 0) report_item(out, WORDS("The results. Each game has a record of its own."));
    if (replay->state.format->is_timed)
        report_item(out, WORDS("The moments at which it paired and ended, and which draws were early."));
    if (replay->corrections > 0)
        report_item(out, PLURAL("{count} correction, on a moderator's word.",
                                "{count} corrections, on a moderator's word.", replay->corrections));
    int acts = 0;
    for (int i = 0; i < replay->state.acts.count; i++)
        acts += replay->state.acts.items[i].by != NULL;
    if (acts > 0)
        report_item(out, PLURAL("{count} act of an arbiter or a player. Each line names its author.",
                                "{count} acts of an arbiter or a player. Each line names its author.", acts));
    if (replay->commitments > 0)
        report_item(out, PLURAL("{count} fresh commitment, after a restore. Each is fair only if it was "
                                "posted before the next lot's message.",
                                "{count} fresh commitments, after a restore. Each is fair only if it was "
                                "posted before the next lot's message.",
                                replay->commitments));
}

bool verify_tournament(struct bytes text, const uint8_t *key, struct buffer *report, struct problem *problem)
{
    struct arena arena = {0};
    struct signed_header header;
    struct tournament_replay replay;
    bool good = tournament_record_verify(&arena, text, key, &header, &replay, problem);
    if (good) {
        write_summary(report, &header, &replay);
        write_checks(report, &replay, key != NULL);
    }
    arena_free(&arena);
    return good;
}
