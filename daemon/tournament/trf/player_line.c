#include "daemon/tournament/trf/player_line.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

#include "common/strings.h"
#include "common/utf8.h"

enum { LAST_COLUMN = TRF_FIRST_ROUND + CROSSTABLE_MAX_ROUNDS * TRF_ROUND_WIDTH - 1, NO_BREAK_SPACE = 0xA0 };

/* A line with one ASCII character a column, and spaces beyond its end. */
struct columns {
    char at[LAST_COLUMN + 2];
    int used;
    const char *name, *name_end;
};

struct field {
    char text[TRF_ROUND_WIDTH + 1];
};

static bool lay_out(const char *line, bool by_bytes, struct columns *columns, struct problem *problem)
{
    const char *end = line + strlen(line);
    *columns = (struct columns){.name = end, .name_end = end};
    memset(columns->at, ' ', sizeof columns->at);
    for (int column = 1; line < end; column++) {
        if (column > LAST_COLUMN) return problem_set(problem, "more than %d rounds", CROSSTABLE_MAX_ROUNDS);
        if (column == TRF_NAME) columns->name = line;
        if (column == TRF_NAME + TRF_NAME_WIDTH) columns->name_end = line;
        uint32_t character = by_bytes ? (uint8_t)*line++ : utf8_next(&line, end);
        if (character == ' ' || character == NO_BREAK_SPACE) continue;
        columns->at[column] = character > ' ' && character < 0x7F ? (char)character : '?';
        columns->used = column;
    }
    return true;
}

static struct field field_at(const struct columns *columns, int first, int width)
{
    struct field raw = {0};
    struct field field;
    memcpy(raw.text, &columns->at[first], (size_t)width);
    strcpy(field.text, trim_spaces(raw.text)); // NOLINT: no longer than what it came from
    return field;
}

/* A number that overflows its field, or a shifted line, shows in the column on either side. */
static bool stands_alone(const struct columns *columns, int first)
{
    return columns->at[first - 1] == ' ' && columns->at[first + TRF_NUMBER_WIDTH] == ' ';
}

static bool read_number(const struct columns *columns, int first, int *number)
{
    struct field field = field_at(columns, first, TRF_NUMBER_WIDTH);
    int64_t value = 0;
    bool valid = field.text[0] == '\0' || read_integer(field.text, 0, CROSSTABLE_MAX_PLAYERS, &value);
    *number = (int)value;
    return valid && stands_alone(columns, first);
}

/* From 100 points on, the field takes in the column before it. */
static bool read_score(const struct columns *columns, int *score)
{
    struct field field = field_at(columns, TRF_POINTS - 1, TRF_NUMBER_WIDTH + 2);
    *score = POINTS_NOT_GIVEN;
    return field.text[0] == '\0' || read_half_points(field.text, score);
}

static enum round_result game_result(char code)
{
    switch (code) {
    case '1':
    case 'W': return ROUND_WIN;
    case '=':
    case 'D': return ROUND_DRAW;
    case '0':
    case 'L': return ROUND_LOSS;
    case '+': return ROUND_FORFEIT_WIN;
    case '-': return ROUND_FORFEIT_LOSS;
    case ' ':
    case '*': return ROUND_PENDING;
    default: return ROUND_BLANK;
    }
}

/* Files older than the letters write a bye as a result against nobody. */
static enum round_result bye_result(char code)
{
    switch (code) {
    case 'U':
    case '+': return ROUND_PAIRING_BYE;
    case 'F': return ROUND_FULL_BYE;
    case 'H':
    case '=': return ROUND_HALF_BYE;
    case 'Z':
    case '0':
    case '-':
    case ' ': return ROUND_ZERO_BYE;
    default: return ROUND_BLANK;
    }
}

static bool read_entry(const struct columns *columns, int first, struct round_entry *entry,
                       struct problem *problem)
{
    *entry = (struct round_entry){0};
    struct field whole = field_at(columns, first - 1, TRF_ROUND_WIDTH);
    if (whole.text[0] == '\0') return true;
    const char *at = &columns->at[first];
    char colour = (char)tolower(at[5]);
    char code = (char)toupper(at[7]);
    if (!read_number(columns, first, &entry->opponent) || at[6] != ' ' || at[8] != ' ')
        return problem_set(problem, "columns %d to %d should read like \"  12 w 1\", not \"%.8s\"", first,
                           first + 7, at);
    if (strchr("wb- ", colour) == NULL) return problem_set(problem, "the colour is w, b or -, not %c", at[5]);

    if (entry->opponent == NOBODY) {
        entry->result = bye_result(code);
        entry->is_unmarked = code == ' ';
        return entry->result != ROUND_BLANK ||
               problem_set(problem, "with no opponent the result is U, F, H or Z, not %c", at[7]);
    }
    entry->colour = colour == 'w' ? SEAT_WHITE : colour == 'b' ? SEAT_BLACK : SEAT_NONE;
    entry->result = game_result(code);
    if (entry->result == ROUND_BLANK)
        return problem_set(problem, "the result of a game is 1, =, 0, W, D, L, + or -, not %c", at[7]);
    if (entry->colour == SEAT_NONE && round_result_is_played(entry->result))
        return problem_set(problem, "a game that was played needs a colour, w or b");
    return true;
}

static void copy_name(const struct columns *columns, struct trf_player *player)
{
    struct buffer name = {0};
    buffer_add_text(&name, " ");
    utf8_add_clean(&name, columns->name, (size_t)(columns->name_end - columns->name));
    utf8_copy(player->name, sizeof player->name, trim_spaces(name.data));
    buffer_free(&name);
}

static bool read_columns(const char *line, bool by_bytes, struct trf_player *player, struct problem *problem)
{
    struct columns columns;
    if (!lay_out(line, by_bytes, &columns, problem)) return false;
    if (!read_number(&columns, TRF_RANK, &player->rank) || player->rank == NOBODY)
        return problem_set(problem, "columns 5 to 8 should hold a start rank from 1 to %d",
                           CROSSTABLE_MAX_PLAYERS);
    if (!read_score(&columns, &player->score))
        return problem_set(problem, "columns 81 to 84 should hold points such as 4.5, not \"%s\"",
                           field_at(&columns, TRF_POINTS - 1, TRF_NUMBER_WIDTH + 2).text);
    if (!read_number(&columns, TRF_RATING, &player->rating)) player->rating = 0; /* nothing depends on it */
    copy_name(&columns, player);

    player->entry_count = 0;
    for (int first = TRF_FIRST_ROUND; first - 1 <= columns.used; first += TRF_ROUND_WIDTH) {
        if (player->entry_count == CROSSTABLE_MAX_ROUNDS)
            return problem_set(problem, "more than %d rounds", CROSSTABLE_MAX_ROUNDS);
        if (!read_entry(&columns, first, &player->entries[player->entry_count++], problem))
            return problem_set(problem, "round %d: %s", player->entry_count, problem->text);
    }
    return true;
}

bool trf_read_player(const char *line, struct trf_player *player, struct problem *problem)
{
    if (strchr(line, '\t') != NULL)
        return problem_set(problem, "a tab hides the columns of a player line; use spaces");
    /* Some programs pad a name to 33 bytes instead of 33 characters. */
    struct problem ignored;
    return read_columns(line, false, player, problem) || read_columns(line, true, player, &ignored);
}
