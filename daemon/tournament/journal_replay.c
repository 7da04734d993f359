#include "daemon/tournament/journal_replay.h"

#include "daemon/record/verifier.h"
#include "daemon/tournament/match.h"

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

static struct entrant *read_entrant(struct journal_replay *r)
{
    const char *person = read_person(r->in);
    if (person == NULL) return NULL;
    const int *number = table_get(&r->numbers, person);
    if (number != NULL) return event_entrant(&r->event, *number);
    line_fail(r->in, "this person is not an entrant");
    return NULL;
}

static struct fixture *read_fixture(struct journal_replay *r)
{
    int number = 0;
    return read_count(r->in, "pairing", 1, r->event.fixture_count, &number) ? &r->event.fixtures[number - 1]
                                                                            : NULL;
}

static bool read_result(struct journal_replay *r, enum fixture_result *result)
{
    int index = 0;
    bool read = read_word(r->in, "result", journal_results, COUNT_OF(journal_results), &index);
    *result = (enum fixture_result)index;
    return read;
}

static bool read_lot(struct journal_replay *r, struct roll *lot)
{
    int face = 0;
    *lot = (struct roll){.count = 1};
    if (!read_count(r->in, "face", 1, 6, &face) || !line_hex(r->in, "link", lot->link.bytes, LINK_BYTES))
        return false;
    lot->faces[0] = (uint8_t)face;
    return verify_roll(lot, r->in->number, r->seed, &r->link, r->in->problem);
}

static bool take_note(struct journal_replay *r)
{
    return line_field(r->in, "key") != NULL && line_text(r->in, "text") != NULL;
}

static bool take_entrant(struct journal_replay *r)
{
    struct entrant entrant = {.person = read_person(r->in)};
    if (entrant.person == NULL || !read_count(r->in, "rating", 0, HIGHEST_RATING, &entrant.rating))
        return false;
    if (table_get(&r->numbers, entrant.person) != NULL)
        return line_fail(r->in, "this person has entered already");
    if (r->stage != STAGE_OPEN && r->event.format != FORMAT_SWISS)
        return line_fail(r->in, "only a Swiss takes late entries");
    if (r->event.entrant_count == format_most_entrants(r->event.format))
        return line_fail(r->in, "more than %d entrants", r->event.entrant_count);
    int number = event_add_entrant(&r->event, entrant)->number;
    table_put(&r->numbers, entrant.person, arena_bytes(r->event.arena, &number, sizeof number));
    return true;
}

static bool take_start(struct journal_replay *r)
{
    struct event *event = &r->event;
    struct roll lot;
    if (event->entrant_count < FEWEST_ENTRANTS)
        return line_fail(r->in, "too few entrants come before the seed");
    r->seed = line_id(r->in, "message");
    if (r->seed == NULL || !line_done(r->in) || !line_expect(r->in, "lot") || !read_lot(r, &lot))
        return false;
    event_take_first_lot(event, &lot, r->seed);
    r->stage = STAGE_PLAYING;
    int most = format_rounds(event->format, event->entrant_count);
    return line_done(r->in) && line_expect(r->in, "rounds") &&
           read_count(r->in, "number of rounds", event->format == FORMAT_SWISS ? 1 : most, most,
                      &event->rounds);
}

/* Someone who is out already may still be removed. */
static bool take_withdrawal(struct journal_replay *r)
{
    struct entrant *entrant = read_entrant(r);
    int presence = 0;
    if (entrant == NULL ||
        !read_word(r->in, "reason", journal_presences, COUNT_OF(journal_presences), &presence))
        return false;
    entrant->presence = (enum presence)presence;
    return true;
}

static bool take_return(struct journal_replay *r)
{
    struct entrant *entrant = read_entrant(r);
    if (entrant == NULL) return false;
    if (entrant->presence == PRESENT) return line_fail(r->in, "this entrant has not withdrawn");
    entrant->presence = PRESENT;
    return true;
}

/* The rest of a `pair` or `bye` line, which must be the one that the system gives. */
static bool take_fixture(struct journal_replay *r, struct fixture due)
{
    int number = 0;
    if (!read_count(r->in, "pairing", 1, LINES_MOST, &number)) return false;
    if (number != r->event.fixture_count + 1)
        return line_fail(r->in, "this should be pairing %d", r->event.fixture_count + 1);
    bool is_bye = line_is(r->in, "bye");
    const struct entrant *white = read_entrant(r);
    const struct entrant *black = white != NULL && !is_bye ? read_entrant(r) : NULL;
    if (white == NULL || (black == NULL && !is_bye)) return false;
    if (white->number != due.white || (is_bye ? NOBODY : black->number) != due.black) {
        struct buffer line = {.arena = r->event.arena};
        due.number = number;
        journal_write_pair(&line, &r->event, &due);
        return line_fail(r->in, "the system gives \"%.*s\" here", (int)line.length - 1, line.data);
    }
    if (!is_bye && line_has_field(r->in) && !line_number(r->in, "game", 1, INT64_MAX, &due.game))
        return false;
    event_add_fixture(&r->event, due);
    return true;
}

static bool all_is_settled(const struct event *event)
{
    if (event->format == FORMAT_KNOCKOUT && event->rounds_paired > 0)
        for (int board = 1; board <= matches_in_round(event, event->rounds_paired); board++)
            if (match_on_board(event, event->rounds_paired, board).state != MATCH_SETTLED) return false;
    return event_pending(event) == 0;
}

static bool take_round(struct journal_replay *r)
{
    struct event *event = &r->event;
    int number = 0;
    struct fixtures round;
    if (!read_count(r->in, "round", 1, event->rounds, &number)) return false;
    if (number != event->rounds_paired + 1) return line_fail(r->in, "round %d is not the next", number);
    if (!format_is_round_robin(event->format) && !all_is_settled(event))
        return line_fail(r->in, "round %d is not over", event->rounds_paired);
    if (event->format == FORMAT_SWISS && event_present(event) < FEWEST_ENTRANTS)
        return line_fail(r->in, "too few players are left for a round");
    if (!event_next_round(event, &round)) return line_fail(r->in, "this round has no legal pairing");
    event->rounds_paired = number;
    for (int i = 0; i < round.count; i++)
        if (!line_done(r->in) || !line_expect(r->in, round.items[i].black == NOBODY ? "bye" : "pair") ||
            !take_fixture(r, round.items[i]))
            return false;
    return true;
}

/* The knockout match whose latest game the line names, if it is in that state. */
static bool read_match(struct journal_replay *r, enum match_state state, struct match *match)
{
    const struct fixture *game = read_fixture(r);
    if (game == NULL) return false;
    *match = match_on_board(&r->event, game->round, game->board);
    return (r->event.format == FORMAT_KNOCKOUT && match->state == state && match->last == game) ||
           line_fail(r->in, "pairing %d calls for no %s", game->number,
                     state == MATCH_NEEDS_LOT ? "lot" : "replay");
}

static bool take_replay(struct journal_replay *r)
{
    struct match match;
    return read_match(r, MATCH_NEEDS_REPLAY, &match) && line_done(r->in) && line_expect(r->in, "pair") &&
           take_fixture(r, match_replay(&match));
}

static bool take_tie(struct journal_replay *r)
{
    struct match match;
    struct roll lot;
    if (!read_match(r, MATCH_NEEDS_LOT, &match) || !read_lot(r, &lot)) return false;
    r->event.fixtures[match.last->number - 1].lot = lot.faces[0];
    r->ties++;
    return true;
}

static bool take_result(struct journal_replay *r)
{
    struct fixture *fixture = read_fixture(r);
    if (fixture == NULL) return false;
    if (fixture->result != FIXTURE_PENDING)
        return line_fail(r->in, "pairing %d has a result already", fixture->number);
    return read_result(r, &fixture->result);
}

static bool take_correction(struct journal_replay *r)
{
    struct fixture *fixture = read_fixture(r);
    enum fixture_result result = FIXTURE_PENDING;
    if (fixture == NULL || !read_result(r, &result) || read_person(r->in) == NULL) return false;
    if (fixture->result == FIXTURE_PENDING || fixture->result == FIXTURE_BYE)
        return line_fail(r->in, "pairing %d has no result to correct", fixture->number);
    if (r->event.format == FORMAT_KNOCKOUT && !match_takes_correction(&r->event, fixture, result))
        return line_fail(r->in, "a knockout's correction names a winner, before the next round");
    fixture->result = result;
    r->corrections++;
    return true;
}

static bool end_is_true(const struct journal_replay *r, enum tournament_stage end)
{
    const struct event *event = &r->event;
    struct fixtures round;
    if (end == STAGE_CANCELLED) return true;
    if (r->stage == STAGE_OPEN) return end == STAGE_DESERTED && event->entrant_count < FEWEST_ENTRANTS;
    if (!all_is_settled(event)) return false;
    if (event->rounds_paired == event->rounds) return end == STAGE_COMPLETE;
    if (end == STAGE_DESERTED) return event_present(event) < FEWEST_ENTRANTS;
    return end == STAGE_UNPAIRABLE && !event_next_round(event, &round);
}

static bool take_end(struct journal_replay *r)
{
    int end = 0;
    if (!read_word(r->in, "reason", journal_ends, COUNT_OF(journal_ends), &end)) return false;
    if (!end_is_true(r, (enum tournament_stage)end))
        return line_fail(r->in, "the lines before do not bear out \"%s\"", journal_ends[end]);
    r->stage = (enum tournament_stage)end;
    return true;
}

enum when { BEFORE_START = 1, IN_PLAY = 2, AFTER_END = 4 };

static const struct {
    const char *keyword;
    unsigned when;
    bool (*take)(struct journal_replay *replay);
} lines[] = {
    {"note", BEFORE_START | IN_PLAY | AFTER_END, take_note},
    {"entrant", BEFORE_START | IN_PLAY, take_entrant},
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

bool journal_replay_line(struct journal_replay *replay)
{
    enum when now = replay->stage == STAGE_OPEN      ? BEFORE_START
                    : replay->stage == STAGE_PLAYING ? IN_PLAY
                                                     : AFTER_END;
    for (size_t i = 0; i < COUNT_OF(lines); i++) {
        if (!line_is(replay->in, lines[i].keyword)) continue;
        if ((lines[i].when & now) == 0)
            return line_fail(replay->in, "a `%s` line cannot stand here", lines[i].keyword);
        return lines[i].take(replay) && line_done(replay->in);
    }
    if (line_is(replay->in, "pair") || line_is(replay->in, "bye"))
        return line_fail(replay->in, "the system gives no further pairing here");
    return line_unknown(replay->in);
}
