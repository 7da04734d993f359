#include "daemon/record/pgn.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/duration.h"
#include "common/strings.h"
#include "common/utf8.h"
#include "daemon/record/replayer.h"
#include "rules/army/army.h"
#include "rules/fen.h"
#include "rules/notation/notation.h"

enum { LONGEST_LINE = 79, LONGEST_TAG_VALUE = 240 }; /* the standard allows 255 for a whole string */

/* The standard can escape a quote, but many readers cannot, and some look for braces and brackets even in a
 * string. So each of these gives way to its nearest harmless likeness. */
static void make_harmless(char *text)
{
    static const char harmful[] = "\"\\{}[]\n\t", harmless[] = "'/()()  ";
    for (char *at = text; (at = strpbrk(at, harmful)); at++)
        *at = harmless[strchr(harmful, *at) - harmful];
}

static void add_tag(struct buffer *out, const char *name, const char *value)
{
    struct buffer clean = {0};
    if (value) utf8_add_clean(&clean, value, strlen(value));
    char text[LONGEST_TAG_VALUE];
    utf8_copy(text, sizeof text, clean.length > 0 ? clean.data : "?");
    make_harmless(text);
    buffer_format(out, "[%s \"%s\"]\n", name, text);
    buffer_free(&clean);
}

static const char *result_of(const struct record *record)
{
    struct outcome outcome = record->outcome;
    if (!record->result_line) return "*";
    if (outcome.winner) return outcome.winner == 1 ? "1-0" : "0-1";
    bool is_void = outcome.closing == CLOSED_ABORTED || outcome.closing == CLOSED_FORFEIT ||
                   !record->header.variant->allows_draws;
    return is_void ? "*" : "1/2-1/2";
}

static const char *termination_of(const struct record *record)
{
    if (!record->result_line) return "unterminated";
    switch (record->outcome.closing) {
    case CLOSED_TIME: return "time forfeit";
    case CLOSED_FORFEIT:
    case CLOSED_ABORTED: return "abandoned";
    case CLOSED_ADJUDICATION: return "adjudication";
    default: return "normal";
    }
}

static void add_date_tag(struct buffer *out, const char *date)
{
    char year[5], month[3], day[3];
    if (date && sscanf(date, "%4[0-9]-%2[0-9]-%2[0-9]", year, month, day) == 3)
        buffer_format(out, "[Date \"%s.%s.%s\"]\n", year, month, day);
    else
        add_tag(out, "Date", "????.??.??");
}

/* The record's note is "MINUTES+SECONDS" for a live clock, or a time for each turn such as "3d". */
static void add_clock_tag(struct buffer *out, const char *note)
{
    char minutes[16], increment[16];
    int64_t per_turn;
    if (note && sscanf(note, "%15[0-9.]+%15[0-9]", minutes, increment) == 2)
        buffer_format(out, "[TimeControl \"%.0f+%s\"]\n", 60 * strtod(minutes, NULL), increment);
    else if (note && duration_read(note, &per_turn))
        buffer_format(out, "[TimeControl \"1/%" PRId64 "\"]\n", per_turn / SECOND);
    else
        add_tag(out, "TimeControl", "-");
}

static const char *name_of(const struct record *record, int player)
{
    return record_note(record, record_seat_of(record, player) == SEAT_A ? "name-a" : "name-b");
}

static void add_rating_tag(struct buffer *out, const char *name, const struct record *record, int player)
{
    const char *rating =
        record_note(record, record_seat_of(record, player) == SEAT_A ? "rating-a" : "rating-b");
    if (rating) add_tag(out, name, rating);
}

/* The standard's order: its seven tags, and then the rest by name. */
static void add_tags(struct buffer *out, const struct record *record, struct pgn_labels labels,
                     const struct game_state *start)
{
    const struct variant *variant = record->header.variant;
    add_tag(out, "Event", labels.event ? labels.event : "Casual game");
    add_tag(out, "Site", record_note(record, "channel"));
    add_date_tag(out, record_note(record, "date"));
    add_tag(out, "Round", labels.round ? labels.round : "-");
    add_tag(out, "White", name_of(record, 1));
    add_tag(out, "Black", name_of(record, 2));
    add_tag(out, "Result", result_of(record));

    add_rating_tag(out, "BlackElo", record, 2);
    if (labels.black_team) add_tag(out, "BlackTeam", labels.black_team);
    if (record->result_line) add_tag(out, "Ending", outcome_reason(record->outcome));
    if (record->header.fen) {
        char fen[GAME_FEN_SIZE];
        fen_write_numbered(start, record->header.fen, fen);
        add_tag(out, "FEN", fen);
    }
    buffer_format(out, "[GameId \"%" PRId64 "\"]\n", record->header.game);
    if (variant->edition > EDITION_FIRST) buffer_format(out, "[Rules \"%d\"]\n", record->edition);
    if (record->header.fen) add_tag(out, "SetUp", "1");
    add_tag(out, "Termination", termination_of(record));
    add_clock_tag(out, record_note(record, "clock"));
    if (!variant->is_plain_chess) add_tag(out, "Variant", variant->title);
    add_rating_tag(out, "WhiteElo", record, 1);
    if (labels.white_team) add_tag(out, "WhiteTeam", labels.white_team);
}

struct movetext {
    struct buffer text;
    size_t column;
    int skipped;      /* how many turns the numbering has before the first */
    bool interrupted; /* so a move of Black's needs its number again */
};

static void add_word(struct movetext *moves, const char *word)
{
    size_t length = strlen(word);
    /* A line that begins with % is skipped by readers, along with any brace that it holds. */
    bool wraps = moves->column + 1 + length > LONGEST_LINE && *word != '%';
    if (moves->column > 0) buffer_add_char(&moves->text, wraps ? '\n' : ' ');
    moves->column = (wraps || moves->column == 0 ? 0 : moves->column + 1) + length;
    buffer_add_text(&moves->text, word);
}

/* Empties `words`. */
static void add_comment(struct movetext *moves, struct buffer *words)
{
    make_harmless(words->data);
    char *comment = format_string("{%s}", trim_spaces(words->data)), *rest = comment;
    for (const char *word; (word = strsep(&rest, " "));)
        add_word(moves, word);
    free(comment);
    buffer_free(words);
    moves->interrupted = true;
}

static void add_turn(struct movetext *moves, const struct game_state *before, const char *steps)
{
    int ply = before->turns + moves->skipped;
    struct buffer word = {0};
    if (ply % 2 == 0 || moves->interrupted) buffer_format(&word, "%d.%s ", ply / 2 + 1, ply % 2 ? ".." : "");
    buffer_add_text(&word, steps);
    add_word(moves, word.data);
    buffer_free(&word);
    moves->interrupted = false;
}

static void add_steps(struct movetext *moves, const struct replayed *replayed)
{
    struct game_state state = *replayed->before;
    struct buffer sans = {0};
    for (size_t i = 0; i < replayed->play->step_count; i++) {
        buffer_format(&sans, "%s%s", i ? "," : "", step_san(&state, replayed->play->steps[i]).text);
        game_step_unchecked(&state, replayed->play->steps[i], NULL, NULL);
    }
    add_turn(moves, replayed->before, buffer_text(&sans));
    buffer_free(&sans);
}

static void describe_roll(struct buffer *words, const struct replayed *replayed)
{
    const uint8_t *faces = replayed->play->roll.faces;
    const char *name = replayed->before->variant->face_names[faces[0] - 1];
    buffer_format(words, "roll %d", faces[0]);
    if (faces[1]) buffer_format(words, " %d", faces[1]);
    if (name) buffer_format(words, ": %s", name);
}

static void describe_house(struct buffer *words, const struct replayed *replayed)
{
    buffer_format(words, "house ability of %s:", replayed->player == 1 ? "White" : "Black");
    for (size_t i = 0; i < replayed->play->step_count; i++)
        buffer_format(words, " %s", step_text(replayed->play->steps[i]).text);
}

static void add_play(const struct replayed *replayed, void *context)
{
    if (replayed->play->kind == PLAY_TURN) {
        add_steps(context, replayed);
        return;
    }
    struct buffer words = {0};
    (replayed->play->kind == PLAY_ROLL ? describe_roll : describe_house)(&words, replayed);
    add_comment(context, &words);
    if (replayed->after->turns != replayed->before->turns) add_turn(context, replayed->before, "--");
}

static void add_armies(struct movetext *moves, const struct record *record)
{
    for (int player = 1; record->header.variant->uses_armies && player <= 2; player++) {
        struct buffer words = {0};
        buffer_format(&words, "%s: %s", player == 1 ? "White" : "Black",
                      record->armies[record_seat_of(record, player)]->text);
        add_comment(moves, &words);
    }
}

bool pgn_write(struct buffer *out, const struct record *record, struct pgn_labels labels,
               struct problem *problem)
{
    struct replayer replayer;
    replayer_begin(&replayer, record);
    struct game_state start = replayer.state;
    struct movetext moves = {.skipped =
                                 2 * (fen_move_number(record->header.fen) - 1) + (game_player(&start) == 2),
                             .interrupted = true};
    add_armies(&moves, record);
    bool replays = replayer_run(&replayer, add_play, &moves, problem);
    if (replays) {
        add_word(&moves, result_of(record));
        add_tags(out, record, labels, &start);
        buffer_format(out, "\n%s\n\n", moves.text.data);
    }
    replayer_end(&replayer);
    buffer_free(&moves.text);
    return replays;
}
