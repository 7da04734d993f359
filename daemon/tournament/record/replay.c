#include "daemon/tournament/record/replay.h"

#include "common/strings.h"
#include "daemon/record/verifier.h"
#include "daemon/tournament/record/kinds.h"
#include "daemon/tournament/teams.h"

/* Reads a field that is one of `words`, some of which may be NULL, and gives its index. */
static bool read_word(struct line_reader *in, const char *what, const char *const *words, size_t count,
                      int *index)
{
    for (*index = 0; (size_t)*index < count; ++*index)
        if (words[*index] != NULL && line_take(in, words[*index])) return true;
    return line_fail(in, "the %s is missing or unknown", what);
}

static bool read_count(struct line_reader *in, const char *what, int least, int most, int *count)
{
    int64_t number = 0;
    bool read = line_number(in, what, least, most, &number);
    *count = (int)number;
    return read;
}

static const char *read_person(struct line_reader *in)
{
    const char *spelled = line_id(in, "person");
    return spelled != NULL ? line_unescape(in->arena, spelled) : NULL;
}

static struct entrant *read_entrant(struct tournament_replay *r)
{
    const char *person = read_person(r->in);
    if (person == NULL) return NULL;
    const int *number = table_get(&r->numbers, person);
    if (number != NULL) return entrant_numbered(&r->state, *number);
    line_fail(r->in, "this person is not an entrant");
    return NULL;
}

static struct fixture *read_fixture(struct tournament_replay *r)
{
    int number = 0;
    return read_count(r->in, "pairing", 1, r->state.fixture_count, &number) ? &r->state.fixtures[number - 1]
                                                                            : NULL;
}

static bool read_result(struct tournament_replay *r, enum fixture_result *result)
{
    int index = 0;
    bool read = read_word(r->in, "result", recorded_results, COUNT_OF(recorded_results), &index);
    *result = (enum fixture_result)index;
    return read;
}

static bool read_lot(struct tournament_replay *r, const char *message, struct roll *lot)
{
    int face = 0;
    *lot = (struct roll){.count = 1};
    if (!read_count(r->in, "face", 1, 6, &face) || !line_hex(r->in, "link", lot->link.bytes, LINK_BYTES))
        return false;
    lot->faces[0] = (uint8_t)face;
    return verify_roll(lot, r->in->number, message, &r->link, r->in->problem);
}

static bool take_note(struct tournament_replay *r)
{
    return line_field(r->in, "key") != NULL && line_text(r->in, "text") != NULL;
}

static bool read_team(struct tournament_replay *r, const char **team)
{
    *team = line_field(r->in, "team");
    return *team != NULL &&
           (team_is_entered(&r->state, *team) || line_fail(r->in, "this team has not been entered"));
}

static bool take_entrant(struct tournament_replay *r)
{
    struct entrant entrant = {.person = read_person(r->in)};
    if (entrant.person == NULL || !read_count(r->in, "rating", 0, HIGHEST_RATING, &entrant.rating))
        return false;
    if (r->state.format->most_teams && !read_team(r, &entrant.team)) return false;
    if (table_get(&r->numbers, entrant.person) != NULL)
        return line_fail(r->in, "this person has entered already");
    if (r->stage != STAGE_OPEN && !r->state.format->takes_late_entries)
        return line_fail(r->in, "a %s takes no late entries", r->state.format->name);
    if (r->state.entrant_count == r->state.format->most_entrants)
        return line_fail(r->in, "more than %d entrants", r->state.entrant_count);
    int number = entrant_add(&r->state, entrant)->number;
    table_put(&r->numbers, entrant.person, arena_bytes(r->state.arena, &number, sizeof number));
    return true;
}

static bool take_start(struct tournament_replay *r)
{
    struct tournament_state *state = &r->state;
    struct roll lot;
    if (field_size(state) < fewest_starters(state->format))
        return line_fail(r->in, "too few entrants come before the seed");
    r->seed = line_id(r->in, "message");
    if (r->seed == NULL || !line_done(r->in) || !line_expect(r->in, "lot") || !read_lot(r, r->seed, &lot))
        return false;
    seeding_take_lot(state, &lot, r->seed);
    r->stage = STAGE_PLAYING;
    state->starters = state->entrant_count;
    struct round_counts allowed = state->format->rounds(field_size(state));
    return line_done(r->in) && line_expect(r->in, "rounds") &&
           read_count(r->in, "number of rounds", allowed.fewest, allowed.most, &state->rounds);
}

/* Someone who is out already may still be removed. */
static bool take_withdrawal(struct tournament_replay *r)
{
    struct entrant *entrant = read_entrant(r);
    int presence = 0;
    if (entrant == NULL ||
        !read_word(r->in, "reason", recorded_presences, COUNT_OF(recorded_presences), &presence))
        return false;
    entrant->presence = (enum presence)presence;
    return true;
}

static bool take_return(struct tournament_replay *r)
{
    struct entrant *entrant = read_entrant(r);
    if (entrant == NULL) return false;
    if (entrant->presence == PRESENT) return line_fail(r->in, "this entrant has not withdrawn");
    entrant->presence = PRESENT;
    return true;
}

/* The rest of a `pair` or `bye` line, which must be the one that the system gives. */
static bool take_fixture(struct tournament_replay *r, struct fixture due)
{
    int number = 0;
    if (!read_count(r->in, "pairing", 1, LINES_MOST, &number)) return false;
    if (number != r->state.fixture_count + 1)
        return line_fail(r->in, "this should be pairing %d", r->state.fixture_count + 1);
    bool is_bye = line_is(r->in, "bye");
    const struct entrant *white = read_entrant(r);
    const struct entrant *black = white != NULL && !is_bye ? read_entrant(r) : NULL;
    if (white == NULL || (black == NULL && !is_bye)) return false;
    if (white->number != due.white || (is_bye ? NOBODY : black->number) != due.black) {
        struct buffer line = {.arena = r->state.arena};
        due.number = number;
        tournament_write_pair(&line, &r->state, &due);
        return line_fail(r->in, "the system gives \"%.*s\" here", (int)line.length - 1, line.data);
    }
    if (!is_bye && line_has_field(r->in) && !line_number(r->in, "game", 1, INT64_MAX, &due.game))
        return false;
    fixture_add(&r->state, due);
    return true;
}

static bool take_round(struct tournament_replay *r)
{
    struct tournament_state *state = &r->state;
    int number = 0;
    struct fixtures round;
    if (!read_count(r->in, "round", 1, state->rounds, &number)) return false;
    if (number != state->rounds_paired + 1) return line_fail(r->in, "round %d is not the next", number);
    if (!state->format->most_playing_together && !state->format->is_due(state))
        return line_fail(r->in, "round %d is not over", state->rounds_paired);
    if (!state->format->has_players(state)) return line_fail(r->in, "too few players are left for a round");
    if (!state->format->next_pairings(state, &round))
        return line_fail(r->in, "this round has no legal pairing");
    state->rounds_paired = number;
    for (int i = 0; i < round.count; i++)
        if (!line_done(r->in) || !line_expect(r->in, round.items[i].black == NOBODY ? "bye" : "pair") ||
            !take_fixture(r, round.items[i]))
            return false;
    return true;
}

/* Reads a pairing after which the format calls for that kind of sequel. */
static struct fixture *read_fixture_before(struct tournament_replay *r, enum sequel_kind kind,
                                           struct sequel *sequel)
{
    struct fixture *fixture = read_fixture(r);
    if (fixture == NULL) return NULL;
    *sequel = r->state.format->on_result(&r->state, fixture);
    if (sequel->kind == kind) return fixture;
    line_fail(r->in, "pairing %d calls for no %s", fixture->number, kind == SEQUEL_LOT ? "lot" : "replay");
    return NULL;
}

static bool take_replay(struct tournament_replay *r)
{
    struct sequel sequel;
    return read_fixture_before(r, SEQUEL_REPLAY, &sequel) && line_done(r->in) && line_expect(r->in, "pair") &&
           take_fixture(r, sequel.replay);
}

static const char *read_fresh_message(struct tournament_replay *r)
{
    const char *message = line_id(r->in, "message");
    if (message == NULL) return NULL;
    if (same_text(message, r->seed) || table_get(&r->messages, message) != NULL) {
        line_fail(r->in, "this message has seeded a lot already");
        return NULL;
    }
    table_put(&r->messages, message, r);
    return message;
}

static bool take_tie(struct tournament_replay *r)
{
    struct sequel sequel;
    struct roll lot;
    struct fixture *fixture = read_fixture_before(r, SEQUEL_LOT, &sequel);
    if (fixture == NULL) return false;
    const char *message = r->state.version == RECORD_VERSION_1 ? r->seed : read_fresh_message(r);
    if (message == NULL || !read_lot(r, message, &lot)) return false;
    fixture->lot = lot.faces[0];
    r->ties++;
    return true;
}

static bool take_result(struct tournament_replay *r)
{
    struct fixture *fixture = read_fixture(r);
    if (fixture == NULL) return false;
    if (fixture->result != FIXTURE_PENDING)
        return line_fail(r->in, "pairing %d has a result already", fixture->number);
    if (!read_result(r, &fixture->result)) return false;
    fixture->is_early =
        r->state.format->is_timed && fixture->result == FIXTURE_DRAWN && line_take(r->in, "early");
    return true;
}

static bool skip_reason(struct tournament_replay *r)
{
    return r->state.version < RECORD_VERSION_2 || !line_has_field(r->in) ||
           line_text(r->in, "reason") != NULL;
}

static bool take_correction(struct tournament_replay *r)
{
    struct fixture *fixture = read_fixture(r);
    enum fixture_result result = FIXTURE_PENDING;
    if (fixture == NULL || !read_result(r, &result) || read_person(r->in) == NULL || !skip_reason(r))
        return false;
    if (fixture->result == FIXTURE_PENDING || fixture->result == FIXTURE_BYE)
        return line_fail(r->in, "pairing %d has no result to correct", fixture->number);
    if (judge_correction(&r->state, *fixture, result) != CORRECTION_ALLOWED)
        return line_fail(r->in, "a %s's correction names a winner, before the next round",
                         r->state.format->name);
    fixture->result = result;
    r->corrections++;
    return true;
}

static bool end_is_true(const struct tournament_replay *r, enum tournament_stage end)
{
    const struct tournament_state *state = &r->state;
    struct fixtures round;
    if (end == STAGE_CANCELLED) return true;
    if (r->stage == STAGE_OPEN) return end == STAGE_DESERTED && field_size(state) < FEWEST_ENTRANTS;
    if (state->format->is_timed) return end == (state->fixture_count > 0 ? STAGE_COMPLETE : STAGE_DESERTED);
    if (state->format->is_over(state)) return end == STAGE_COMPLETE;
    if (!state->format->is_due(state)) return false;
    if (!state->format->has_players(state)) return end == STAGE_DESERTED;
    return end == STAGE_UNPAIRABLE && !state->format->next_pairings(state, &round);
}

static bool take_end(struct tournament_replay *r)
{
    int end = 0;
    if (!read_word(r->in, "reason", recorded_ends, COUNT_OF(recorded_ends), &end)) return false;
    if (!end_is_true(r, (enum tournament_stage)end))
        return line_fail(r->in, "the lines before do not bear out \"%s\"", recorded_ends[end]);
    r->stage = (enum tournament_stage)end;
    return true;
}

static bool take_commitment(struct tournament_replay *r)
{
    if (r->state.version < RECORD_VERSION_2) return line_unknown(r->in);
    r->commitments++;
    return line_hex(r->in, "link", r->link.bytes, LINK_BYTES);
}

static bool take_act(struct tournament_replay *r, const struct act_kind *kind)
{
    struct act act = {.kind = kind->keyword};
    size_t words = 0, numbers = 0;
    for (const char *field = kind->fields; *field; field++) {
        if (*field == 'n') {
            if (!line_number(r->in, "number", 0, INT64_MAX, &act.numbers[numbers++])) return false;
        } else {
            act.words[words] = *field == 'p' ? read_person(r->in) : line_field(r->in, "word");
            if (act.words[words++] == NULL) return false;
        }
    }
    if (line_take(r->in, "by")) {
        act.by = read_person(r->in);
        if (act.by == NULL || !skip_reason(r)) return false;
    }
    const char *fault = act_do(&r->state, r->stage, act);
    return fault ? line_fail(r->in, "%s", fault) : line_done(r->in);
}

static const struct {
    const char *keyword;
    unsigned when;
    bool (*take)(struct tournament_replay *replay);
} lines[] = {
    {"note", BEFORE_START | IN_PLAY | AFTER_END, take_note},
    {"entrant", BEFORE_START | IN_PLAY, take_entrant},
    {"commit", BEFORE_START | IN_PLAY, take_commitment},
    {"seed", BEFORE_START, take_start},
    {"withdraw", IN_PLAY, take_withdrawal},
    {"return", IN_PLAY, take_return},
    {"round", IN_PLAY, take_round},
    {"replay", IN_PLAY, take_replay},
    {"tie", IN_PLAY, take_tie},
    {"result", IN_PLAY, take_result},
    {"correct", IN_PLAY | AFTER_END, take_correction},
    {"end", BEFORE_START | IN_PLAY, take_end},
};

bool tournament_replay_line(struct tournament_replay *replay)
{
    enum when now = when_of_stage(replay->stage);
    for (size_t i = 0; i < COUNT_OF(lines); i++) {
        if (!line_is(replay->in, lines[i].keyword)) continue;
        if ((lines[i].when & now) == 0)
            return line_fail(replay->in, "a `%s` line cannot stand here", lines[i].keyword);
        return lines[i].take(replay) && line_done(replay->in);
    }
    if (line_is(replay->in, "pair") || line_is(replay->in, "bye"))
        return line_fail(replay->in, "the system gives no further pairing here");
    const struct line_reader *in = replay->in;
    const struct act_kind *kind =
        act_kind_named(arena_format(in->arena, "%.*s", (int)(in->at - in->line), in->line));
    return kind ? take_act(replay, kind) : line_unknown(replay->in);
}
