#include <stdlib.h>
#include <string.h>

#include "common/strings.h"
#include "daemon/record/record.h"
#include "rules/army/army.h"
#include "rules/notation/notation.h"

/* The parts of the body, in the order that they come. */
enum part {
    PART_HEADER,
    PART_SEAT_A,
    PART_SEAT_B,
    PART_ARMY_A,
    PART_ARMY_B,
    PART_SEED,
    PART_LOT,
    PART_PLAY,
    PART_RESULT,
    PART_SIGN,
};

static const struct {
    const char *name;
    bool repeats;
} parts[] = {
    [PART_HEADER] = {"the header", false}, [PART_SEAT_A] = {"seat a", false},
    [PART_SEAT_B] = {"seat b", false},     [PART_ARMY_A] = {"army a", true},
    [PART_ARMY_B] = {"army b", true},      [PART_SEED] = {"the seed", false},
    [PART_LOT] = {"the lot", false},       [PART_PLAY] = {"play", true},
    [PART_RESULT] = {"the result", false}, [PART_SIGN] = {"the closing signature", false},
};

struct army_lines {
    struct buffer text;
    unsigned *numbers; /* each line's place in the record */
    size_t count;
};

struct parser {
    struct line_reader in;
    struct record *record;
    enum part part;
    struct army_lines armies[2];
    size_t *standing; /* indexes of the plays that no takeback has undone */
    size_t standing_count;
};

static bool read_version(struct line_reader *in, const char *what, int newest, int *version)
{
    int64_t number;
    if (!line_number(in, what, 1, INT32_MAX, &number) || !line_done(in)) return false;
    *version = (int)number;
    return number <= newest ||
           line_fail(in, "this program knows no %s after %d: a newer one is needed", what, newest);
}

static bool read_title(struct line_reader *in)
{
    int format;
    if (line_expect(in, "chancellor") && line_take(in, "record"))
        return read_version(in, "record format", 1, &format);
    return problem_at_line(in->problem, 1, "this is not a record: it should begin \"chancellor record 1\"");
}

static bool read_variant(struct line_reader *in, struct record_header *header)
{
    const char *name = line_expect(in, "variant") ? line_field(in, "variant") : NULL;
    if (!name || !line_done(in)) return false;
    header->variant = variant_find(name);
    return header->variant || line_fail(in, "this program knows no such variant");
}

static bool read_fen(struct line_reader *in, struct record_header *header)
{
    if (!header->variant->takes_fen) return line_fail(in, "%s takes no FEN", header->variant->title);
    header->fen = line_text(in, "FEN");
    if (!header->fen) return false;
    enum setup_fault fault = game_check_fen(header->variant, header->fen);
    return !fault || line_fail(in, "the FEN is refused: %s", setup_fault_diagnostic(fault));
}

static bool read_first(struct line_reader *in, struct record_header *header)
{
    if (!line_is(in, "first")) return line_fail(in, "expected a \"first\" line");
    if (line_take(in, "a"))
        header->first = FIRST_A;
    else if (line_take(in, "b"))
        header->first = FIRST_B;
    else if (line_take(in, "lot"))
        header->first = FIRST_BY_LOT;
    else
        return line_fail(in, "\"first\" takes a, b or lot");
    return line_done(in);
}

static bool read_commitment(struct line_reader *in, struct record_header *header)
{
    return !record_needs_chain(header) ||
           (line_expect(in, "commit") && line_hex(in, "commitment", header->commitment.bytes, LINK_BYTES) &&
            line_done(in));
}

static bool read_header(struct line_reader *in, struct record *record)
{
    struct record_header *header = &record->header;
    if (!read_title(in)) return false;
    if (!line_expect(in, "host") || !line_hex(in, "key", record->host_key, PUBLIC_KEY_BYTES) ||
        !line_done(in))
        return false;
    if (!line_expect(in, "game") || !line_number(in, "game's number", 0, INT64_MAX, &header->game) ||
        !line_done(in))
        return false;
    if (!read_variant(in, header) || !line_expect(in, "rules") ||
        !read_version(in, "rules edition", EDITION_NEWEST, &record->edition) || !line_next(in))
        return false;
    if (line_is(in, "fen") && !(read_fen(in, header) && line_next(in))) return false;
    if (!read_first(in, header) || !read_commitment(in, header)) return false;
    record->first_seat = header->first == FIRST_B ? SEAT_B : SEAT_A;
    return line_expect(in, "sign") && line_signature(in, &record->header_signature);
}

/* The army parser forgives much, but a record has one spelling. The order of the lines is free. */
static bool check_army_spelling(struct parser *parser, const struct army_lines *lines,
                                const struct army *army)
{
    const char *standard = arena_format(parser->in.arena, "\n%s", army->text);
    const char *line = buffer_text(&lines->text);
    for (size_t i = 0; i < lines->count; i++) {
        int length = (int)strcspn(line, "\n");
        if (!strstr(standard, arena_format(parser->in.arena, "\n%.*s\n", length, line)))
            return problem_at_line(parser->in.problem, lines->numbers[i],
                                   "this army line is not spelled and spaced in the standard way");
        line += length + 1;
    }
    return true;
}

static bool finish_army(struct parser *parser, enum seat seat)
{
    const struct army_lines *lines = &parser->armies[seat];
    const char *text = lines->count > 0 ? buffer_text(&lines->text) : army_standard_text();
    struct army_error *error = &parser->record->army_error;
    struct army *army = parser->record->armies[seat] = army_parse(text, strlen(text), error);
    if (army) return check_army_spelling(parser, lines, army);

    unsigned line = parser->in.number;
    if (lines->count > 0) {
        bool names_a_line = error->line > 0 && (size_t)error->line <= lines->count;
        line = lines->numbers[names_a_line ? error->line - 1 : 0];
    }
    return problem_at_line(parser->in.problem, line, "this army is refused.");
}

/* Parses each army whose lines are over once the record has reached `part`. */
static bool finish_armies(struct parser *parser, enum part part)
{
    const struct record *record = parser->record;
    if (!record->header.variant->uses_armies) return true;
    return (part <= PART_ARMY_A || record->armies[SEAT_A] || finish_army(parser, SEAT_A)) &&
           (part <= PART_ARMY_B || record->armies[SEAT_B] || finish_army(parser, SEAT_B));
}

static bool enter(struct parser *parser, enum part part)
{
    struct line_reader *in = &parser->in;
    const char *reached = parts[parser->part].name;
    if (part == parser->part && !parts[part].repeats)
        return line_fail(in, "%s is given twice", parts[part].name);
    if (part < parser->part) return line_fail(in, "%s cannot come after %s", parts[part].name, reached);
    if (part > PART_SEAT_A && parser->part < PART_SEAT_A) return line_fail(in, "seat a is missing");
    parser->part = part;
    return finish_armies(parser, part);
}

static bool read_seat_name(struct line_reader *in, enum seat *seat)
{
    *seat = line_take(in, "a") ? SEAT_A : SEAT_B;
    return *seat == SEAT_A || line_take(in, "b") || line_fail(in, "the seat must be a or b");
}

static bool read_seat(struct parser *parser)
{
    struct line_reader *in = &parser->in;
    enum seat seat;
    if (!read_seat_name(in, &seat) || !enter(parser, seat == SEAT_A ? PART_SEAT_A : PART_SEAT_B))
        return false;
    const char *person = line_id(in, "person");
    if (!person || !line_done(in)) return false;
    parser->record->people[seat] = line_unescape(in->arena, person);
    return true;
}

static bool read_army(struct parser *parser)
{
    struct line_reader *in = &parser->in;
    const struct variant *variant = parser->record->header.variant;
    if (!variant->uses_armies) return line_fail(in, "%s has no armies", variant->title);
    enum seat seat;
    if (!read_seat_name(in, &seat) || !enter(parser, seat == SEAT_A ? PART_ARMY_A : PART_ARMY_B))
        return false;
    const char *text = line_text(in, "army's text");
    if (!text) return false;
    if (strchr(text, '\n')) return line_fail(in, "each line of an army needs a line of its own");

    struct army_lines *lines = &parser->armies[seat];
    buffer_format(&lines->text, "%s\n", text);
    lines->numbers = arena_make_room(in->arena, lines->numbers, lines->count, sizeof *lines->numbers);
    lines->numbers[lines->count++] = in->number;
    return true;
}

static bool read_note(struct parser *parser)
{
    struct line_reader *in = &parser->in;
    struct record *record = parser->record;
    if (parser->part >= PART_RESULT)
        return line_fail(in, "a note cannot come after %s", parts[parser->part].name);
    struct note note = {.key = line_field(in, "note's key")};
    if (!note.key || !(note.text = line_text(in, "note's text"))) return false;
    record->notes = arena_make_room(in->arena, record->notes, record->note_count, sizeof note);
    record->notes[record->note_count++] = note;
    return true;
}

static bool read_seed(struct parser *parser)
{
    struct line_reader *in = &parser->in;
    if (!enter(parser, PART_SEED)) return false;
    if (!record_needs_chain(&parser->record->header))
        return line_fail(in, "a game with no commitment has no seed");
    parser->record->seed_line = in->number;
    parser->record->seed = line_id(in, "message");
    return parser->record->seed && line_done(in);
}

static bool read_dice(struct line_reader *in, size_t count, struct roll *roll)
{
    size_t fields = 0;
    for (const char *at = in->at; at < in->line_end; at++)
        fields += *at == ' ';
    if (fields != count + 1)
        return line_fail(in, "expected %zu face%s and a link", count, plural((int64_t)count));
    for (roll->count = 0; roll->count < count; roll->count++) {
        int64_t face;
        if (!line_number(in, "face", 1, 6, &face)) return false;
        roll->faces[roll->count] = (uint8_t)face;
    }
    return line_hex(in, "link", roll->link.bytes, LINK_BYTES);
}

static bool read_lot(struct parser *parser)
{
    struct line_reader *in = &parser->in;
    struct record *record = parser->record;
    if (!enter(parser, PART_LOT)) return false;
    if (record->header.first != FIRST_BY_LOT) return line_fail(in, "the header asks for no lot");
    if (!record->seed) return line_fail(in, "the seed is missing before the lot");
    if (!read_dice(in, 1, &record->lot)) return false;
    record->lot_line = in->number;
    record->first_seat = record_lot_seat(&record->lot);
    return true;
}

static bool enter_play(struct parser *parser)
{
    const struct record *record = parser->record;
    if (!enter(parser, PART_PLAY)) return false;
    if (record_is_seated(record)) return true;
    const char *missing = !record->people[SEAT_B] ? "seat b" : !record->seed ? "the seed" : "the lot";
    return line_fail(&parser->in, "play has begun, but %s is missing", missing);
}

/* Before the seed it may stand between any two lines. After it, the verifier checks whose turn is awaited. */
static bool read_fresh_commitment(struct parser *parser)
{
    struct line_reader *in = &parser->in;
    struct record *record = parser->record;
    if (!record_needs_chain(&record->header))
        return line_fail(in, "a game with no commitment has no fresh one");
    if (parser->part < PART_SEAT_A) return line_fail(in, "seat a is missing");
    if (parser->part >= PART_SEED && !enter_play(parser)) return false;
    struct fresh_commitment fresh = {.line = in->number};
    if (!line_hex(in, "commitment", fresh.link.bytes, LINK_BYTES) || !line_done(in)) return false;
    record->commitments =
        arena_make_room(in->arena, record->commitments, record->commitment_count, sizeof fresh);
    record->commitments[record->commitment_count++] = fresh;
    return true;
}

static bool add_play(struct parser *parser, struct play play)
{
    struct record *record = parser->record;
    if (play.kind != PLAY_TAKEBACK) {
        parser->standing = make_room(parser->standing, parser->standing_count, sizeof(size_t));
        parser->standing[parser->standing_count++] = record->play_count;
    }
    play.line = parser->in.number;
    record->plays = arena_make_room(parser->in.arena, record->plays, record->play_count, sizeof play);
    record->plays[record->play_count++] = play;
    return true;
}

static bool read_roll(struct parser *parser)
{
    const struct variant *variant = parser->record->header.variant;
    if (variant->dice == 0) return line_fail(&parser->in, "%s has no dice", variant->title);
    struct play play = {.kind = PLAY_ROLL};
    return enter_play(parser) && read_dice(&parser->in, (size_t)variant->dice, &play.roll) &&
           add_play(parser, play);
}

static bool read_steps(struct line_reader *in, const char *what, bool (*parse)(const char *, struct step *),
                       struct play *play)
{
    struct step steps[RECORD_MOST_STEPS];
    size_t count = 0;
    do {
        if (count == RECORD_MOST_STEPS) return line_fail(in, "a line holds at most %zu %ss", count, what);
        const char *text = line_field(in, what);
        if (!text) return false;
        if (!parse(text, &steps[count++]))
            return line_fail(in, "%s %zu is not written like e2e4, N@f3 or xe2", what, count);
    } while (line_has_field(in));
    play->steps = arena_bytes(in->arena, steps, count * sizeof *steps);
    play->step_count = count;
    return true;
}

static bool read_turn(struct parser *parser)
{
    struct line_reader *in = &parser->in;
    struct play play = {.kind = PLAY_TURN, .spends_turn = true};
    if (!enter_play(parser)) return false;
    if (!line_take(in, "-") && !(play.message = line_id(in, "message"))) return false;
    return read_steps(in, "step", step_parse, &play) && add_play(parser, play);
}

static bool read_takeback(struct parser *parser)
{
    struct line_reader *in = &parser->in;
    int64_t turns;
    if (!enter_play(parser)) return false;
    if (parser->record->header.variant->dice > 0) return line_fail(in, "a game with dice has no takeback");
    if (!line_number(in, "number of turns", 1, GAME_TURN_LIMIT, &turns) || !line_done(in)) return false;
    for (int64_t left = turns; left > 0;) {
        if (parser->standing_count == 0) return line_fail(in, "this takes back more turns than stand");
        struct play *last = &parser->record->plays[parser->standing[--parser->standing_count]];
        last->undone = true;
        left -= last->spends_turn;
    }
    return add_play(parser, (struct play){.kind = PLAY_TAKEBACK, .turns = (int)turns});
}

static bool read_house(struct parser *parser)
{
    struct line_reader *in = &parser->in;
    int64_t player;
    if (!enter_play(parser) || !line_number(in, "player", 1, 2, &player)) return false;
    struct play play = {.kind = PLAY_HOUSE, .player = (int)player, .spends_turn = line_take(in, "spend")};
    if (!play.spends_turn && !line_take(in, "keep")) return line_fail(in, "expected keep or spend");
    return read_steps(in, "change", house_change_parse, &play) && add_play(parser, play);
}

static bool read_result(struct parser *parser)
{
    struct line_reader *in = &parser->in;
    if (!enter(parser, PART_RESULT)) return false;
    int winner = line_take(in, "1") ? 1 : line_take(in, "2") ? 2 : 0;
    if (winner == 0 && !line_take(in, "-")) return line_fail(in, "the winner must be 1, 2 or -");
    const char *reason = line_field(in, "reason");
    if (!reason || !line_done(in)) return false;
    if (!outcome_find(reason, winner, &parser->record->outcome))
        return line_fail(in, "no game ends for that reason");
    parser->record->result_line = in->number;
    return true;
}

static bool read_closing(struct parser *parser)
{
    return enter(parser, PART_SIGN) && line_signature(&parser->in, &parser->record->closing_signature);
}

static bool read_body_line(struct parser *parser)
{
    static const struct {
        const char *keyword;
        bool (*read)(struct parser *parser);
    } readers[] = {
        {"turn", read_turn},   {"roll", read_roll},     {"note", read_note},
        {"seat", read_seat},   {"army", read_army},     {"seed", read_seed},
        {"lot", read_lot},     {"result", read_result}, {"takeback", read_takeback},
        {"house", read_house}, {"sign", read_closing},  {"commit", read_fresh_commitment},
    };
    if (!line_next(&parser->in)) return false;
    for (size_t i = 0; i < COUNT_OF(readers); i++)
        if (line_is(&parser->in, readers[i].keyword)) return readers[i].read(parser);
    return line_unknown(&parser->in);
}

bool record_read(struct bytes text, struct record *record, struct problem *problem)
{
    *record = (struct record){0};
    struct parser parser = {
        .in = line_reader(text, &record->arena, problem),
        .record = record,
        .armies = {{.text.arena = &record->arena}, {.text.arena = &record->arena}},
    };
    bool good = read_header(&parser.in, record);
    while (good && line_has_next(&parser.in))
        good = read_body_line(&parser);
    free(parser.standing);
    return good && finish_armies(&parser, PART_SIGN);
}
