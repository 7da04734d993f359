/* The second half of reading a typed step: which legal steps a word could mean here, or why none. */
#include <stdlib.h>
#include <string.h>

#include "rules/legality.h"
#include "rules/notation/notation.h"
#include "rules/notation/typed.h"
#include "rules/variant_rules.h"

struct reader {
    const struct game_state *state;
    const char *word; /* as in `struct word`; empty for a step that the caller has taken apart */
    const struct alphabets *alphabets; /* optional */
    struct orders orders;
    struct reading reading;
    bool lacks_promotion; /* some candidates come from filling one in */
    bool is_exact;        /* they are what the word says in English, so no other reading counts */
    bool is_foreign;      /* all of them come from another language's letter */
};

enum { NO_REFUSAL, FAR_FETCHED = 2, NEAR_MISS = 5 };

/* Of several pieces that cannot make a step, the player most likely meant the one that comes closest. */
static int likelihood(enum refusal_reason reason)
{
    switch (reason) {
    case REFUSED_NOTHING: return NO_REFUSAL;
    case REFUSED_NO_SUCH_PIECE: return 1;
    case REFUSED_CANNOT_MOVE_SO:
    case REFUSED_NO_PIECE: return FAR_FETCHED;
    case REFUSED_BLOCKED:
    case REFUSED_PAWN_NEEDS_VICTIM: return 3;
    case REFUSED_ALREADY_MOVED:
    case REFUSED_NOT_BESIDE_KING:
    case REFUSED_OWN_PIECE_THERE: return 4;
    case REFUSED_TOO_FAR: return NEAR_MISS;
    default: return 6;
    }
}

static void note_refusal(struct reader *reader, struct refusal refusal)
{
    const struct refusal *best = &reader->reading.refusal;
    bool nearer =
        refusal.reason == REFUSED_TOO_FAR && best->reason == REFUSED_TOO_FAR && refusal.needed < best->needed;
    if (nearer || likelihood(refusal.reason) > likelihood(best->reason)) reader->reading.refusal = refusal;
}

static void note_missing(struct reader *reader, enum refusal_reason reason, char letter, int target)
{
    struct refusal refusal = refusal_of(reason);
    refusal.piece = piece_of(reader->orders.colour, letter);
    refusal.target = (uint8_t)target;
    note_refusal(reader, refusal);
}

static void add_candidate(struct reading *reading, struct step step)
{
    for (size_t i = 0; i < reading->candidate_count; i++)
        if (step_equal(reading->candidates[i], step)) return;
    if (reading->candidate_count < READING_CANDIDATES_MAX)
        reading->candidates[reading->candidate_count++] = step;
}

static void try_promotions(struct reader *reader, struct step move)
{
    reader->lacks_promotion = true;
    for (const char *letter = "QRBNACDEFGHIJKLMOPSTUVWYZ"; *letter; letter++) {
        move.letter = *letter;
        if (game_check_step(reader->state, move, NULL)) add_candidate(&reader->reading, move);
    }
}

static void try_step(struct reader *reader, struct step step)
{
    struct refusal refusal;
    if (game_check_step(reader->state, step, &refusal))
        add_candidate(&reader->reading, step);
    else if (refusal.reason == REFUSED_PROMOTION_MISSING)
        try_promotions(reader, step);
    else
        note_refusal(reader, refusal);
}

static void try_castling(struct reader *reader, bool king_side)
{
    struct castling castling = castling_of(reader->orders.colour, king_side);
    struct step move = step_move(castling.king_from, castling.king_to, '\0');
    if (!reader->state->variant->has_castling)
        note_missing(reader, REFUSED_NO_CASTLING, 'K', move.to);
    else if (game_piece_at(reader->state, move.from) == piece_of(reader->orders.colour, 'K'))
        try_step(reader, move);
    else
        note_missing(reader, REFUSED_CASTLING_RIGHT, 'K', move.to);
}

static bool names_origin(const struct pattern *pattern)
{
    return pattern->from_file != ANY_LINE && pattern->from_rank != ANY_LINE;
}

uint64_t pieces_lettered(const struct game_state *state, enum colour colour, char letter)
{
    uint64_t pieces = 0;
    for (uint64_t rest = state->position.colours[colour]; rest;) {
        int square = squares_pop(&rest);
        if (piece_letter(game_piece_at(state, square)) == letter) pieces |= square_bit(square);
    }
    return pieces;
}

/* The pieces of one colour that a pattern could be about. */
static uint64_t find_subjects(const struct game_state *state, const struct pattern *pattern,
                              enum colour colour)
{
    uint64_t squares = state->position.colours[colour];
    if (pattern->from_file != ANY_LINE) squares &= FILE_A << pattern->from_file;
    if (pattern->from_rank != ANY_LINE) squares &= rank_squares(pattern->from_rank);
    if (pattern->letter) return squares & pieces_lettered(state, colour, pattern->letter);

    /* With no letter it is a pawn, unless it is any capture (xd5) or the army has no P. */
    uint64_t pawns = pieces_lettered(state, colour, 'P');
    if ((pattern->takes && pattern->from_file == ANY_LINE) || (state->variant->has_own_pieces && !pawns))
        return squares;
    return squares & pawns & (pattern->from_file == ANY_LINE ? FILE_A << square_file(pattern->to) : squares);
}

static struct step move_from(const struct pattern *pattern, int from)
{
    struct step move = step_move(from, pattern->to, pattern->promotion);
    move.shot = (uint8_t)pattern->shot;
    return move;
}

/* Some interfaces write castling as the king taking its own rook. */
static struct step as_castling(const struct position *position, struct step move)
{
    enum colour colour = position_colour_at(position, move.from);
    struct castling castling = castling_of(colour, move.to > move.from);
    if (move.from == castling.king_from && move.to == castling.rook_from &&
        squares_have(position->kinds[KING], move.from) &&
        squares_have(position_pieces(position, colour, ROOK), move.to))
        move.to = (uint8_t)castling.king_to;
    return move;
}

static void try_from_square(struct reader *reader, const struct pattern *pattern)
{
    int from = square_at(pattern->from_file, pattern->from_rank);
    char piece = game_piece_at(reader->state, from);
    if (piece && pattern->letter && piece_letter(piece) != pattern->letter)
        note_missing(reader, REFUSED_NO_SUCH_PIECE, pattern->letter, pattern->to);
    else if (reader->orders.type == ORDER_TELEPORT && piece == reader->orders.piece)
        try_step(reader, step_place('K', pattern->to));
    else
        try_step(reader, as_castling(&reader->state->position, move_from(pattern, from)));
}

/* Only for a better refusal: the step may be a good one, but for the wrong colour. */
static void try_other_colour(struct reader *reader, const struct pattern *pattern)
{
    const struct game_state *state = reader->state;
    enum colour colour = colour_other(reader->orders.colour);
    if (state->variant->has_own_pieces || likelihood(reader->reading.refusal.reason) > FAR_FETCHED) return;
    for (uint64_t rest = find_subjects(state, pattern, colour); rest;) {
        struct step move = move_from(pattern, squares_pop(&rest));
        if (!judge_way(&state->position, move, &(struct refusal){0})) try_step(reader, move);
    }
}

static void try_subjects(struct reader *reader, const struct pattern *pattern)
{
    uint64_t subjects = find_subjects(reader->state, pattern, reader->orders.colour);
    if (!subjects)
        note_missing(reader, REFUSED_NO_SUCH_PIECE, (char)(pattern->letter ? pattern->letter : 'P'),
                     pattern->to);
    while (subjects)
        try_step(reader, move_from(pattern, squares_pop(&subjects)));
    if (!reader->reading.candidate_count && reader->orders.colour != game_colour(reader->state))
        try_other_colour(reader, pattern);
}

/* A square, perhaps with a letter, where the orders are not for a move. */
static void try_square(struct reader *reader, const struct pattern *pattern)
{
    char standing = piece_letter(game_piece_at(reader->state, pattern->to));
    if (pattern->type == PATTERN_PLACE || reader->orders.type != ORDER_REMOVE) {
        char ordered = piece_letter((char)(reader->orders.piece ? reader->orders.piece : 'P'));
        try_step(reader, step_place((char)(pattern->letter ? pattern->letter : ordered), pattern->to));
    } else if (pattern->letter && pattern->letter != standing) {
        note_missing(reader, REFUSED_WRONG_STEP_TYPE, pattern->letter, pattern->to);
    } else {
        try_step(reader, step_remove(pattern->to));
    }
}

/* The square of the piece that a step takes, or NO_SQUARE. */
static int victim_square(const struct game_state *state, struct step step)
{
    if (step.type != STEP_MOVE) return NO_SQUARE;
    if (step.shot != NO_SQUARE) return step.shot;
    int square = position_victim_square(&state->position, step);
    return game_piece_at(state, square) ? square : NO_SQUARE;
}

static bool fits_capture(const struct game_state *state, const struct pattern *pattern, struct step step)
{
    int square = victim_square(state, step);
    return square != NO_SQUARE &&
           (pattern->to == NO_SQUARE || pattern->to == square || pattern->to == step.to) &&
           (!pattern->victim || pattern->victim == piece_letter(game_piece_at(state, square))) &&
           (!pattern->letter || pattern->letter == piece_letter(game_piece_at(state, step.from))) &&
           (!names_origin(pattern) || step.from == square_at(pattern->from_file, pattern->from_rank)) &&
           (!pattern->promotion || pattern->promotion == step.letter);
}

static void try_captures(struct reader *reader, const struct pattern *pattern)
{
    size_t count;
    struct step *steps = game_all_steps(reader->state, &count);
    for (size_t i = 0; i < count; i++) {
        if (!fits_capture(reader->state, pattern, steps[i])) continue;
        add_candidate(&reader->reading, steps[i]);
        if (steps[i].letter) reader->lacks_promotion = true;
    }
    free(steps);
}

static void try_pattern(struct reader *reader, const struct pattern *pattern)
{
    if (pattern->type == PATTERN_CAPTURE) {
        try_captures(reader, pattern);
        return;
    }
    bool only_square = pattern->from_file == ANY_LINE && pattern->from_rank == ANY_LINE &&
                       !pattern->promotion && pattern->shot == NO_SQUARE;
    bool stray_x = pattern->takes && !pattern->letter && !game_piece_at(reader->state, pattern->to);
    if (pattern->type == PATTERN_CASTLE_SHORT || pattern->type == PATTERN_CASTLE_LONG)
        try_castling(reader, pattern->type == PATTERN_CASTLE_SHORT);
    else if (only_square && stray_x)
        try_step(reader, step_remove(pattern->to));
    else if (pattern->type == PATTERN_PLACE || (only_square && orders_ask_for_a_square(&reader->orders)))
        try_square(reader, pattern);
    else if (names_origin(pattern))
        try_from_square(reader, pattern);
    else if (orders_ask_for_a_square(&reader->orders))
        note_refusal(reader, refusal_of(REFUSED_WRONG_STEP_TYPE));
    else
        try_subjects(reader, pattern);
}

/* Readings are tried in this order: as written before the other case, a capture before a ranged take, and
 * English before other languages. */
enum { AS_WRITTEN = 0, WITH_SHOT = 1, OTHER_CASE = 2, FOREIGN = 4 };

static int precedence(const struct pattern *pattern)
{
    if (pattern->is_foreign) return FOREIGN;
    return (pattern->as_written ? AS_WRITTEN : OTHER_CASE) + (pattern->shot != NO_SQUARE ? WITH_SHOT : 0);
}

static enum reading_type conclude(const struct reader *reader)
{
    const struct reading *reading = &reader->reading;
    const struct step *steps = reading->candidates;
    if (reading->candidate_count == 0) return reading->refusal.reason ? READ_REFUSED : READ_NO_FIT;
    if (reading->candidate_count == 1) return reader->is_foreign ? READ_OFFER : READ_STEP;
    for (size_t i = 1; i < reading->candidate_count; i++)
        if (steps[i].from != steps[0].from || steps[i].to != steps[0].to || steps[i].shot != steps[0].shot)
            return READ_AMBIGUOUS;
    return reader->lacks_promotion ? READ_PROMOTION : READ_AMBIGUOUS;
}

/* Whether the pattern is just how the writer's language writes the candidates that it has found. */
static bool is_exact(const struct reader *reader, const struct pattern *pattern)
{
    const struct reading *reading = &reader->reading;
    if (reading->candidate_count == 0 || precedence(pattern) != AS_WRITTEN) return false;
    struct step step = reading->candidates[0];
    /* A phone may have given d2d4 its capital, so a rank alone counts only where SAN needs it. */
    if (pattern->is_own)
        return pattern->from_rank == ANY_LINE || names_origin(pattern) ||
               step_san(reader->state, step).text[1] == '1' + pattern->from_rank;
    /* `d1xc2` is no more a way to write a rook's capture than it is German for Q1xc2. */
    if (names_origin(pattern))
        return !pattern->takes || pattern->letter ||
               squares_have(reader->state->position.kinds[PAWN], step.from);
    struct short_text san = step_san(reader->state, step);
    san.text[strcspn(san.text, "+#")] = '\0';
    return reading->candidate_count == 1 && strcmp(san.text, reader->word) == 0;
}

/* An army's letters can be anything, so there the first kind of reading that is legal stands. */
static void try_patterns(struct reader *reader, const struct pattern *patterns, size_t count, int wanted)
{
    const struct variant *variant = reader->state->variant;
    if (variant->has_own_pieces && reader->reading.candidate_count) return;
    for (size_t i = 0; i < count && !reader->is_exact; i++) {
        bool stray_shot = patterns[i].shot != NO_SQUARE && !variant->has_ranged_takes && i > 0;
        if (precedence(&patterns[i]) != wanted || stray_shot) continue;
        try_pattern(reader, &patterns[i]);
        reader->is_exact = !variant->has_own_pieces && count > 1 && is_exact(reader, &patterns[i]);
    }
}

/* Whoever writes Bc3 and has a bishop means the bishop, unless the b-pawn only just fails to get there. */
static void try_other_case(struct reader *reader, const struct pattern *patterns, size_t count)
{
    char initial = reader->word[0];
    struct refusal as_written = reader->reading.refusal;
    try_patterns(reader, patterns, count, OTHER_CASE);
    try_patterns(reader, patterns, count, OTHER_CASE + WITH_SHOT);
    bool names_piece = initial >= 'A' && initial <= 'Z' && likelihood(as_written.reason) >= FAR_FETCHED;
    if (names_piece && likelihood(reader->reading.refusal.reason) < NEAR_MISS)
        reader->reading.refusal = as_written;
}

/* `Axe6` or `c3xe6` names a victim, and leaves out the square that it is shot from. */
static void try_shots_at(struct reader *reader, const struct pattern *pattern)
{
    if (pattern->is_foreign || !pattern->takes || pattern->shot != NO_SQUARE ||
        !(pattern->letter || names_origin(pattern)))
        return;
    size_t count;
    struct step *steps = game_all_steps(reader->state, &count);
    for (const struct step *step = steps; step < steps + count; step++)
        if (step->shot == pattern->to && fits_capture(reader->state, pattern, *step) &&
            (pattern->from_file == ANY_LINE || pattern->from_file == square_file(step->from)) &&
            (pattern->from_rank == ANY_LINE || pattern->from_rank == square_rank(step->from)))
            add_candidate(&reader->reading, *step);
    free(steps);
}

/* If nothing is legal, the English reading explains why, unless it is a far-fetched one about a pawn. */
static void try_foreign(struct reader *reader, const struct pattern *patterns, size_t count)
{
    struct refusal english = reader->reading.refusal;
    bool is_plainly_english = likelihood(english.reason) > FAR_FETCHED;
    for (size_t i = 0; i < count; i++)
        if (!patterns[i].is_foreign && (patterns[i].as_written || patterns[i].letter))
            is_plainly_english = true;
    reader->is_foreign = reader->reading.candidate_count == 0;
    reader->reading.refusal = refusal_of(REFUSED_NOTHING);
    try_patterns(reader, patterns, count, FOREIGN);
    if (is_plainly_english || !reader->reading.refusal.reason) reader->reading.refusal = english;
}

static enum reading_type read_patterns(struct reader *reader, const struct pattern *patterns, size_t count)
{
    const struct game_state *state = reader->state;
    if (state->needs != NEEDS_STEP) {
        note_refusal(reader, refusal_of(state->needs == NEEDS_ROLL ? REFUSED_ROLL_FIRST : REFUSED_GAME_OVER));
        return READ_REFUSED;
    }
    try_patterns(reader, patterns, count, AS_WRITTEN);
    try_patterns(reader, patterns, count, AS_WRITTEN + WITH_SHOT);
    try_other_case(reader, patterns, count);
    for (size_t i = 0; state->variant->has_ranged_takes && i < count && !reader->reading.candidate_count; i++)
        try_shots_at(reader, &patterns[i]);
    try_foreign(reader, patterns, count);
    return conclude(reader);
}

static enum reading_type read_word(struct reader *reader, const struct word *word)
{
    struct pattern patterns[PATTERNS_MAX];
    size_t count =
        word_patterns_in(word, reader->state->variant->has_own_pieces, reader->alphabets, patterns);
    if (!count) return word->text[0] ? READ_NOT_A_STEP : READ_END;
    reader->word = word->text;
    return read_patterns(reader, patterns, count);
}

/* `e2 e4` is one step if a piece stands on e2 that no pawn move or other order could be about. */
static bool is_one_step(const struct reader *reader, const struct word *first, int square)
{
    char piece = game_piece_at(reader->state, square);
    if (reader->orders.type == ORDER_REMOVE || reader->orders.type == ORDER_PLACE) return false;
    if (piece && piece_colour(piece) == reader->orders.colour) return true;
    struct reader alone = *reader;
    enum reading_type type = read_word(&alone, first);
    bool plain_square = !first->text[2];
    return type == READ_REFUSED && plain_square && (piece || !reader->state->variant->several_steps);
}

static struct reader reader_for(const struct game_state *state)
{
    return (struct reader){.state = state,
                           .word = "",
                           .orders = game_bare_orders(state),
                           .reading.refusal = refusal_of(REFUSED_NOTHING)};
}

static struct reading *finish(struct reader *reader, enum reading_type type)
{
    struct reading *reading = &reader->reading;
    reading->type = type;
    reading->step = reading->candidates[0];
    if (type != READ_REFUSED) reading->refusal = refusal_of(REFUSED_NOTHING);
    return reading;
}

struct reading patterns_read(const struct game_state *state, const struct pattern *patterns, size_t count)
{
    struct reader reader = reader_for(state);
    return *finish(&reader, read_patterns(&reader, patterns, count));
}

struct reading step_read(const struct game_state *state, const char **cursor)
{
    return step_read_in(state, cursor, NULL);
}

/* Buttons send it, and it is put in a message in place of a step that was in doubt. */
static bool is_referees_form(const struct game_state *state, const struct word *word)
{
    struct step step;
    return strncmp(word->start, word->text, strlen(word->text)) == 0 && step_parse(word->text, &step) &&
           state->needs == NEEDS_STEP && game_check_step(state, step, NULL);
}

struct reading step_read_in(const struct game_state *state, const char **cursor,
                            const struct alphabets *alphabets)
{
    struct reader reader = reader_for(state);
    struct word word = word_read(*cursor), joined;
    if (alphabets && !is_referees_form(state, &word)) reader.alphabets = alphabets;
    int square = word_join(&word, &joined);
    if (square != NO_SQUARE && is_one_step(&reader, &word, square)) word = joined;

    struct reading *reading = finish(&reader, read_word(&reader, &word));
    reading->text = word.start;
    reading->length = (size_t)(word.end - word.start);
    *cursor = word.end;
    return *reading;
}
