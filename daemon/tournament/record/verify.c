/* `chancellor verify` for a tournament's record: the header, the signatures and the report. */
#include <inttypes.h>
#include <string.h>

#include "common/strings.h"
#include "daemon/record/verifier.h"
#include "daemon/tournament/formats/formats.h"
#include "daemon/tournament/record/kinds.h"
#include "daemon/tournament/record/replay.h"
#include "daemon/tournament/teams.h"

enum { PLACES_SHOWN = 10 };

struct signed_header {
    enum record_version version;
    struct tournament_header fields;
    uint8_t host_key[PUBLIC_KEY_BYTES];
    struct signature signature;
};

static bool read_opening(struct line_reader *in, enum record_version *version)
{
    if (!line_expect(in, "chancellor")) return false;
    bool is_tournament = line_take(in, "tournament");
    *version = line_take(in, "1") ? RECORD_VERSION_1 : RECORD_VERSION_2;
    return (is_tournament && (*version == RECORD_VERSION_1 || line_take(in, "2"))) ||
           line_fail(in, "this version reads only \"" TOURNAMENT_RECORD_OPENING "1\" and 2");
}

static bool read_format(struct line_reader *in, const struct tournament_format **format)
{
    for (size_t i = 0; (*format = tournament_formats[i]) != NULL; i++)
        if (line_take(in, (*format)->name)) return true;
    return line_fail(in, "the system is missing or unknown");
}

static bool next_is(struct line_reader *in, const char *keyword)
{
    return line_done(in) && line_expect(in, keyword);
}

static bool option_is_next(const struct line_reader *in)
{
    struct line_reader ahead = *in;
    ahead.problem = &(struct problem){0};
    return line_has_next(&ahead) && line_next(&ahead) && line_is(&ahead, "option");
}

static bool read_options(struct line_reader *in, struct tournament_header *header)
{
    while (option_is_next(in)) {
        if (!next_is(in, "option")) return false;
        struct tournament_option option = {.key = line_field(in, "key")};
        if (option.key != NULL) option.value = line_field(in, "value");
        if (option.value == NULL) return false;
        if (option_text(header->options, option.key)) return line_fail(in, "this option is set already");
        if (!option_is_allowed(header->format, option))
            return line_fail(in, "a %s has no such option, or not with that value", header->format->name);
        option_set(in->arena, &header->options, option.key, option.value);
    }
    return true;
}

static bool read_header(struct line_reader *in, struct signed_header *header)
{
    struct tournament_header *fields = &header->fields;
    if (!read_opening(in, &header->version) || !next_is(in, "host") ||
        !line_hex(in, "key", header->host_key, PUBLIC_KEY_BYTES) || !next_is(in, "tournament") ||
        !line_number(in, "number", 1, INT64_MAX, &fields->number) || !next_is(in, "name"))
        return false;
    fields->name = line_text(in, "name");
    if (fields->name == NULL || !next_is(in, "system") || !read_format(in, &fields->format) ||
        !next_is(in, "variant"))
        return false;
    fields->variant = line_field(in, "game");
    return fields->variant != NULL && (header->version == RECORD_VERSION_1 || read_options(in, fields)) &&
           next_is(in, "commit") && line_hex(in, "link", fields->commitment.bytes, LINK_BYTES) &&
           next_is(in, "sign") && line_signature(in, &header->signature);
}

static bool read_body(struct tournament_replay *replay, struct signature *closing)
{
    while (line_has_next(replay->in)) {
        if (!line_next(replay->in)) return false;
        if (closing->line != 0) return line_fail(replay->in, "nothing may follow the closing signature");
        if (!(line_is(replay->in, "sign") ? line_signature(replay->in, closing)
                                          : tournament_replay_line(replay)))
            return false;
    }
    return true;
}

/* People stay escaped, so that a name cannot add lines to the report. */
static void write_places(struct buffer *out, const struct tournament_state *state)
{
    const struct standing *rows = state->format->standings(state).rows;
    if (!rows[0].has_dropped_out) buffer_add_text(out, "\nLeading places:\n");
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
    buffer_add_text(out, "\nTeams, with match points and game points:\n");
    for (const struct team_standing *row = standings.rows; row < standings.rows + standings.count; row++) {
        buffer_format(out, "  %2d.", row->place);
        line_add_text(out, row->name, strlen(row->name));
        buffer_format(out, " (%d, %g)\n", row->match_points, row->game_halves / 2.0);
    }
}

static void write_summary(struct buffer *out, const struct signed_header *header,
                          const struct tournament_replay *replay)
{
    const struct tournament_state *state = &replay->state;
    buffer_format(out, "The record is good: tournament %" PRId64 ",", header->fields.number);
    line_add_text(out, header->fields.name, strlen(header->fields.name));
    buffer_format(out, ".\n\n  System:    %s, of ", state->format->name);
    line_escape(out, header->fields.variant);
    buffer_format(out, "\n  Entrants:  %d\n", state->entrant_count);
    if (state->format->is_timed)
        buffer_format(out, "  Pairings:  %d\n", state->fixture_count);
    else
        buffer_format(out, "  Rounds:    %d of %d paired\n", state->rounds_paired, state->rounds);
    buffer_format(out, "  End:       %s\n",
                  stage_is_over(replay->stage) ? recorded_ends[replay->stage] : "none yet");
    line_write_hex(out, "  Host key: ", header->host_key, PUBLIC_KEY_BYTES);
    line_write_hex(out, "  Commit:   ", header->fields.commitment.bytes, LINK_BYTES);
    if (state->rounds_paired > 0) (state->format->most_teams ? write_team_places : write_places)(out, state);
}

static void write_checks(struct buffer *out, const struct tournament_replay *replay, bool key_given)
{
    int fixtures = replay->state.fixture_count;
    buffer_format(out, "\nChecked:\n  - Both signatures%s.\n", key_given ? ", by the key that you gave" : "");
    if (replay->seed != NULL) buffer_add_text(out, "  - The lot for the seeding and the first colour.\n");
    if (fixtures > 0)
        buffer_format(out, "  - %d pairing%s: each is the one that the system gives, colours included.\n",
                      fixtures, plural(fixtures));
    if (replay->ties > 0)
        buffer_format(out, "  - %d lot%s for a tied match.\n", replay->ties, plural(replay->ties));

    buffer_add_text(out, "\nCould not check:\n  - Whose key this is. ");
    buffer_add_text(out, key_given ? "That rests on where you got it.\n"
                                   : "Compare it with the host's `about`, or give that with --key.\n");
    buffer_add_text(out, "  - That the commitment is the one posted when the tournament was created.\n");
    if (replay->seed != NULL)
        buffer_add_text(
            out,
            "  - The seed's message id, the ratings and the withdrawals. Compare them with the channel.\n");
    if (replay->state.format->most_teams) buffer_add_text(out, "  - Who belongs to which team.\n");
    if (fixtures > 0) buffer_add_text(out, "  - The results. Each game has a record of its own.\n");
    if (replay->state.format->is_timed)
        buffer_add_text(out, "  - The moments at which it paired and ended, and which draws were early.\n");
    if (replay->corrections > 0)
        buffer_format(out, "  - %d correction%s, on a moderator's word.\n", replay->corrections,
                      plural(replay->corrections));
    int acts = 0;
    for (int i = 0; i < replay->state.acts.count; i++)
        acts += replay->state.acts.items[i].by != NULL;
    if (acts > 0)
        buffer_format(out, "  - %d act%s of an arbiter or a player. Each line names its author.\n", acts,
                      plural(acts));
    if (replay->commitments > 0)
        buffer_format(out,
                      "  - %d fresh commitment%s, after a restore. Each is fair only if it was posted before "
                      "the next lot's message.\n",
                      replay->commitments, plural(replay->commitments));
}

bool verify_tournament(struct bytes text, const uint8_t *key, struct buffer *report, struct problem *problem)
{
    struct arena arena = {0};
    struct line_reader in = line_reader(text, &arena, problem);
    struct signed_header header = {0};
    struct signature closing = {0};
    bool good = read_header(&in, &header) && verify_host(&header.signature, header.host_key, key, problem);
    struct tournament_replay replay = {.in = &in,
                                       .state = {.arena = &arena,
                                                 .format = header.fields.format,
                                                 .version = header.version,
                                                 .options = header.fields.options},
                                       .link = header.fields.commitment};
    good = good && read_body(&replay, &closing) && verify_closing(&closing, text, header.host_key, problem);
    if (good) {
        write_summary(report, &header, &replay);
        write_checks(report, &replay, key != NULL);
    }
    table_free(&replay.numbers, NULL);
    table_free(&replay.messages, NULL);
    arena_free(&arena);
    return good;
}
