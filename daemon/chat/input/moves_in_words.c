#include "daemon/chat/input/moves_in_words.h"

#include <ctype.h>
#include <string.h>

#include "common/strings.h"
#include "daemon/chat/input/own_words.h"
#include "daemon/text/chess_words.h"
#include "daemon/text/narration/step_lists.h"
#include "rules/notation/alphabets.h"

/* Enough for a long name and both squares: "The Old Iron Guard from a1 to b2". */
enum { MOST_WORDS_SPOKEN = 8 };

#define PHRASES(...) ((const char *const[]){__VA_ARGS__, NULL})

static const char capitals[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZ";

struct listener {
    const struct game_state *state; /* optional */
    const char *at;
};

/* Each of these reads nothing unless it matches. */
static bool hear_english(struct listener *listener, const char *phrase)
{
    const char *at = listener->at;
    /* Every move is tried against dozens of phrases, and the first letter rules out nearly all. */
    unsigned char first = (unsigned char)at[strspn(at, " ")], wanted_first = (unsigned char)*phrase;
    if (first < 0x80 && wanted_first < 0x80 && isalpha(first) && isalpha(wanted_first) &&
        tolower(first) != tolower(wanted_first))
        return false;
    for (struct word wanted = word_read(phrase); wanted.text[0]; wanted = word_read(wanted.end)) {
        struct word word = word_read(at);
        if (!words_equal(&word, &wanted)) return false;
        at = word.end;
    }
    bool has_words = at != listener->at;
    listener->at = at;
    return has_words;
}

/* With the usual pieces, a move has been put in English by now. An army's names are known only here. */
static bool hear(struct listener *listener, const char *phrase)
{
    if (hear_english(listener, phrase)) return true;
    if (!listener->state || !listener->state->variant->has_own_pieces) return false;
    const char *end = after_own_move_word(skip_spaces(listener->at), phrase);
    if (end) listener->at = end;
    return end != NULL;
}

static bool hear_one_of(struct listener *listener, const char *const *phrases)
{
    for (; *phrases; phrases++)
        if (hear(listener, *phrases)) return true;
    return false;
}

static int hear_square(struct listener *listener)
{
    struct word word = word_read(listener->at);
    int square = strlen(word.text) == 2 ? square_parse(word.text) : NO_SQUARE;
    if (square != NO_SQUARE) listener->at = word.end;
    return square;
}

enum side { OWN_SIDE, OTHER_SIDE };

static const char *name_of(const struct game_state *state, enum side side, char letter)
{
    if (!state) return kind_name(NULL, letter);
    enum colour colour = game_colour(state);
    return kind_name(state, piece_of(side == OWN_SIDE ? colour : colour_other(colour), letter));
}

/* The longest name wins, since an army may have both a Guard and a Guard Captain. */
static char hear_piece_of(struct listener *listener, enum side side)
{
    struct listener best = *listener;
    char found = '\0';
    for (const char *letter = capitals; *letter; letter++) {
        struct listener ahead = *listener;
        const char *name = name_of(listener->state, side, *letter);
        bool is_named = name && (hear(&ahead, name) || (same_text(name, "knight") && hear(&ahead, "horse")));
        if (!is_named || ahead.at <= best.at) continue;
        best = ahead;
        found = *letter;
    }
    *listener = best;
    return found;
}

static char hear_piece(struct listener *listener)
{
    return hear_piece_of(listener, OWN_SIDE);
}

static char hear_wing(struct listener *listener)
{
    if (hear_one_of(listener, PHRASES("kingside", "king-side", "king side", "short"))) return 'k';
    return hear_one_of(listener, PHRASES("queenside", "queen-side", "queen side", "long")) ? 'q' : '\0';
}

static size_t hear_castling(struct listener *listener, struct pattern patterns[PATTERNS_MAX])
{
    char wing = hear_wing(listener);
    if (!hear_one_of(listener, PHRASES("castle", "castles", "castling"))) return 0;
    if (!wing) wing = hear_wing(listener);
    size_t count = 0;
    if (wing != 'q') patterns[count++] = pattern_of(PATTERN_CASTLE_SHORT);
    if (wing != 'k') patterns[count++] = pattern_of(PATTERN_CASTLE_LONG);
    return count;
}

static bool hear_taking(struct listener *listener)
{
    return hear_one_of(listener, PHRASES("takes", "take", "captures", "capture", "x"));
}

static bool hear_link(struct listener *listener, struct pattern *pattern)
{
    pattern->takes = hear_taking(listener);
    if (pattern->takes) hear(listener, "on");
    return pattern->takes || hear_one_of(listener, PHRASES("to", "moves to", "-", "->"));
}

/* In `knight f3 e4` the first square is where the knight starts only if one stands there. */
static bool hear_way(struct listener *listener, struct pattern *pattern)
{
    struct listener ahead = *listener;
    hear_one_of(&ahead, PHRASES("from", "on", "at"));
    int from = hear_square(&ahead);
    if (from != NO_SQUARE) {
        const struct game_state *state = listener->state;
        bool is_origin = hear_link(&ahead, pattern) || !state ||
                         piece_letter(game_piece_at(state, from)) == pattern->letter;
        pattern->to = hear_square(&ahead);
        if (is_origin && pattern->to != NO_SQUARE) {
            pattern->from_file = square_file(from);
            pattern->from_rank = square_rank(from);
            *listener = ahead;
            return true;
        }
    }
    hear_link(listener, pattern);
    pattern->to = hear_square(listener);
    return pattern->to != NO_SQUARE;
}

static bool hear_becoming(struct listener *listener)
{
    return hear_one_of(listener, PHRASES("promote to", "promotes to", "promoting to", "="));
}

/* In `pawn e4 queen g4` the queen begins the next step. */
static char hear_promotion(struct listener *listener)
{
    struct listener ahead = *listener;
    hear_becoming(&ahead);
    hear(&ahead, "a");
    char letter = hear_piece(&ahead);
    struct listener next = ahead;
    struct pattern next_step = pattern_of(PATTERN_MOVE);
    if (!letter || hear_way(&next, &next_step) || next_step.takes) return '\0';
    *listener = ahead;
    return letter;
}

static size_t hear_move(struct listener *listener, struct pattern *pattern)
{
    *pattern = pattern_of(PATTERN_MOVE);
    pattern->letter = hear_piece(listener);
    if (!pattern->letter) pattern->to = hear_square(listener);
    if (pattern->letter ? !hear_way(listener, pattern) : pattern->to == NO_SQUARE) return 0;
    pattern->promotion = hear_promotion(listener);
    /* A square alone is notation, but `e8 queen` is not. */
    return pattern->letter || pattern->promotion;
}

/* `the knight`, `my pawn on e4` or `e4`. Whatever is left out is '\0' or NO_SQUARE. */
static bool hear_piece_or_square(struct listener *listener, enum side side, char *letter, int *square)
{
    struct listener ahead = *listener;
    if (!(*letter = hear_piece_of(&ahead, side))) {
        hear_one_of(&ahead, PHRASES("the", "a", "my", "your", "his", "her", "their", "that"));
        *letter = hear_piece_of(&ahead, side);
    }
    if (*letter) *listener = ahead;
    hear_one_of(&ahead, PHRASES("from", "on", "at"));
    *square = hear_square(&ahead);
    if (*square != NO_SQUARE) *listener = ahead;
    return *letter || *square != NO_SQUARE;
}

/* `bishop takes knight`, `take the queen with the rook`, `knight takes`. */
static size_t hear_capture(struct listener *listener, struct pattern *pattern)
{
    *pattern = pattern_of(PATTERN_CAPTURE);
    int from;
    bool names_mover = hear_piece_or_square(listener, OWN_SIDE, &pattern->letter, &from);
    if (!hear_taking(listener)) return 0;
    bool names_victim = hear_piece_or_square(listener, OTHER_SIDE, &pattern->victim, &pattern->to);
    if (!names_victim && !(names_mover && steps_at_end(listener->at))) return 0;
    /* `bishop takes c6` and `e4 x d5` name the whole move, and so can be told what is wrong with it. */
    if (names_mover && !pattern->victim && pattern->to != NO_SQUARE) return 0;
    if (!names_mover && hear(listener, "with") &&
        !hear_piece_or_square(listener, OWN_SIDE, &pattern->letter, &from))
        return 0;
    if (from != NO_SQUARE) {
        pattern->from_file = square_file(from);
        pattern->from_rank = square_rank(from);
    }
    pattern->promotion = hear_promotion(listener);
    return 1;
}

/* Returns how many readings the next step has, if it is in words. */
static size_t hear_step(struct listener *listener, struct pattern patterns[PATTERNS_MAX])
{
    struct listener ahead = *listener;
    size_t count = hear_castling(&ahead, patterns);
    if (!count) {
        ahead = *listener;
        count = hear_capture(&ahead, patterns);
    }
    if (!count) {
        ahead = *listener;
        count = hear_move(&ahead, patterns);
    }
    if (!count) return 0;
    hear_one_of(&ahead, PHRASES("check", "checkmate", "mate"));
    *listener = ahead;
    return count;
}

struct reading step_hear(const struct game_state *state, const char **cursor,
                         const struct alphabets *alphabets)
{
    struct listener listener = {state, *cursor};
    struct pattern patterns[PATTERNS_MAX];
    size_t count = hear_step(&listener, patterns);
    if (!count) return step_read_in(state, cursor, alphabets);
    struct reading reading = patterns_read(state, patterns, count);
    reading.text = word_read(*cursor).start;
    reading.length = (size_t)(listener.at - reading.text);
    *cursor = listener.at;
    return reading;
}

bool text_is_spoken(const struct game_state *state, const char *text)
{
    struct listener listener = {state, text};
    struct pattern patterns[PATTERNS_MAX];
    bool has_words = false;
    for (struct word word; (word = word_read(listener.at)).text[0];) {
        if (hear_step(&listener, patterns))
            has_words = true;
        else if (word_patterns(&word, false, patterns))
            listener.at = word.end;
        else
            return false;
    }
    return has_words;
}

bool text_may_be_spoken(const char *text)
{
    struct listener listener = {NULL, text};
    if (hear_taking(&listener)) return !steps_at_end(listener.at);
    listener.at = word_read(text).end;
    for (int words = 1; words < MOST_WORDS_SPOKEN && !steps_at_end(listener.at); words++) {
        if (hear_taking(&listener) || after_own_move_word(skip_spaces(listener.at), "takes")) return true;
        if (hear_square(&listener) == NO_SQUARE)
            listener.at = word_read(listener.at).end;
        else if (steps_at_end(listener.at))
            return true;
    }
    return false;
}

char piece_spoken_of(const struct game_state *state, const char *text)
{
    struct listener listener = {state, text};
    char singular = hear_piece(&listener);
    if (singular && steps_at_end(listener.at)) return singular;
    for (const char *letter = capitals; *letter; letter++) {
        const char *name = name_of(state, OWN_SIDE, *letter);
        const char *end = name ? after_prefix_any_case(skip_spaces(text), name) : NULL;
        if (end && tolower((unsigned char)*end) == 's' && steps_at_end(end + 1)) return *letter;
    }
    return '\0';
}

static bool hear_letter(struct listener *listener, struct clue *clue)
{
    struct word word = word_read(listener->at);
    size_t at = word.text[0] == '=';
    char letter = word.text[at];
    if (!letter || word.text[at + 1]) return false;
    bool is_army = listener->state && listener->state->variant->has_own_pieces;
    unsigned foreign = is_army ? 0 : word_foreign_kinds(&word, at);
    if (!isalpha((unsigned char)letter) && !foreign) return false;
    clue->letter = piece_letter(letter);
    clue->foreign_kinds = foreign;
    clue->file = (char)tolower((unsigned char)letter);
    listener->at = word.end;
    return true;
}

static bool hear_clue(struct listener *listener, struct clue *clue)
{
    if ((clue->wing = hear_wing(listener))) return true;
    struct listener start = *listener;
    hear_becoming(listener);
    hear(listener, "with");
    hear_one_of(listener, PHRASES("the one", "the", "a", "an"));
    clue->letter = hear_piece(listener);
    hear_one_of(listener, PHRASES("from", "on", "at"));
    clue->square = hear_square(listener);
    if (!clue->letter && clue->square != NO_SQUARE) clue->letter = hear_piece(listener);
    if (clue->letter || clue->square != NO_SQUARE) return true;
    *listener = start;
    return hear_letter(listener, clue);
}

bool clue_read(const struct game_state *state, const char *text, struct clue *clue)
{
    struct listener listener = {state, text};
    *clue = (struct clue){.square = NO_SQUARE};
    if (!hear_clue(&listener, clue)) return false;
    hear(&listener, "please");
    return steps_at_end(listener.at);
}

static bool clue_names(const struct clue *clue, char letter)
{
    return letter && (clue->letter == letter || clue->foreign_kinds & 1U << kind_of_letter(letter));
}

static bool clue_fits(const struct clue *clue, const struct game_state *state, enum reading_type asked,
                      struct step step)
{
    if (step.type != STEP_MOVE) return false;
    char mover = piece_letter(game_piece_at(state, step.from));
    if (asked == READ_PROMOTION) return clue->square == NO_SQUARE && clue_names(clue, step.letter);
    if (clue->wing) return mover == 'K' && step.to - step.from == (clue->wing == 'k' ? 2 : -2);
    if (clue->file) return clue->file == 'a' + square_file(step.from) || clue_names(clue, mover);
    if (clue->square == step.to && game_piece_at(state, step.to)) return !clue->letter;
    return (clue->square == NO_SQUARE || clue->square == step.from) &&
           (!clue->letter || clue->letter == mover);
}

void clue_apply(const struct clue *clue, const struct game_state *state, struct reading *question)
{
    size_t kept = 0;
    for (size_t i = 0; i < question->candidate_count; i++)
        if (clue_fits(clue, state, question->type, question->candidates[i]))
            question->candidates[kept++] = question->candidates[i];
    question->candidate_count = kept;
}

void clue_use_alphabets(struct clue *clue, const char *text, enum reading_type asked,
                        const struct alphabets *alphabets)
{
    struct word word = word_read(text);
    unsigned kinds = clue->file ? own_letter_at(&word, word.text[0] == '=', alphabets).kinds : 0;
    if (asked == READ_PROMOTION) kinds &= ~(1U << KING);
    if (!kinds) return;
    clue->letter = '\0';
    clue->foreign_kinds = kinds;
}

const char *clue_example(struct arena *arena, const struct game_state *state, const struct reading *question)
{
    struct step first = question->candidates[0], last = question->candidates[question->candidate_count - 1];
    if (question->type == READ_PROMOTION) return notation_words(arena, state, (char[]){first.letter, '\0'});
    char mover = game_piece_at(state, first.from);
    if (mover != game_piece_at(state, last.from) && !state->variant->has_own_pieces)
        return piece_words(state, mover);
    if (first.from != last.from) return arena_string(arena, square_text(first.from).text);
    if (first.to != last.to && game_piece_at(state, first.to))
        return arena_string(arena, square_text(first.to).text);
    /* Translators: one of the words that you gave for "kingside" in the context "typed in a move". */
    return first.to != last.to && state->variant->has_castling ? UNWORDED_IN("an answer", "kingside") : NULL;
}
