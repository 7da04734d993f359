/* The lines that list players: byes, absences, forbidden pairs and acceleration. */
#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "common/strings.h"
#include "daemon/tournament/trf/reader.h"

enum { CODE_WIDTH = 3, ROUND_WIDTH = 3 };

struct field {
    char text[16];
};

struct range {
    int first, last;
};

/* What follows the code, from that column of the line on. */
static const char *from_column(const char *value, int column)
{
    return value + strnlen(value, (size_t)(column - CODE_WIDTH - 1));
}

/* It takes in the column on either side, so that a shifted number is not read in part. */
static bool read_field(struct trf_reader *r, const char *value, int column, int width, struct field *field)
{
    const char *start = from_column(value, column - 1);
    size_t length = strnlen(start, (size_t)width + 2);
    struct field raw = {0};
    memcpy(raw.text, start, length);
    bool stands_alone =
        length == 0 || (start[0] == ' ' && (length <= (size_t)width + 1 || start[width + 1] == ' '));
    strcpy(field->text, trim_spaces(raw.text)); // NOLINT: no longer than what it came from
    return stands_alone ||
           problem_set(r->problem, "a number should lie within columns %d to %d", column, column + width - 1);
}

static bool read_round(struct trf_reader *r, const char *text, int *round)
{
    int64_t number = 0;
    bool is_valid = read_integer(text, 1, CROSSTABLE_MAX_ROUNDS, &number);
    *round = (int)number;
    return is_valid ||
           problem_set(r->problem, "\"%s\" should be a round from 1 to %d", text, CROSSTABLE_MAX_ROUNDS);
}

static bool read_player(struct trf_reader *r, const char *text, int *player)
{
    int64_t number = 0;
    bool is_valid = read_integer(text, 1, r->table->player_count, &number);
    *player = (int)number;
    return is_valid || problem_set(r->problem, "there is no player \"%.12s\"", text);
}

/* Two neighbouring fields. A blank second one repeats the first. */
static bool read_range(struct trf_reader *r, const char *value, int column, int width,
                       bool (*read)(struct trf_reader *r, const char *text, int *number), struct range *range)
{
    struct field first, last;
    if (!read_field(r, value, column, width, &first) ||
        !read_field(r, value, column + width + 1, width, &last) || !read(r, first.text, &range->first) ||
        !read(r, last.text[0] ? last.text : first.text, &range->last))
        return false;
    return range->first <= range->last ||
           problem_set(r->problem, "the range from %d to %d runs backwards", range->first, range->last);
}

struct players {
    int items[CROSSTABLE_MAX_PLAYERS];
    int count;
};

/* Some programs fill unused fields with zeros. */
static bool read_players(struct trf_reader *r, const char *text, struct players *players)
{
    char *copy = copy_string(text);
    bool is_valid = true;
    players->count = 0;
    for (char *rest = copy; is_valid && rest != NULL;) {
        const char *word = strsep(&rest, " \t,/");
        if (word[strspn(word, "0")] == '\0') continue;
        is_valid = players->count < r->table->player_count
                       ? read_player(r, word, &players->items[players->count++])
                       : problem_set(r->problem, "the line lists more players than there are");
    }
    free(copy);
    return is_valid;
}

bool trf_read_byes(struct trf_reader *r, const char *value)
{
    value = skip_spaces(value);
    char letter = isdigit((unsigned char)*value) ? 'Z' : (char)toupper((unsigned char)*value++);
    if (strchr("FHZ", letter) == NULL) return problem_set(r->problem, "the kind of bye should be F, H or Z");
    enum round_result bye = letter == 'F' ? ROUND_FULL_BYE : letter == 'H' ? ROUND_HALF_BYE : ROUND_ZERO_BYE;

    value = skip_spaces(value);
    size_t length = strcspn(value, " \t");
    struct field field = {0};
    memcpy(field.text, value, length < sizeof field.text ? length : sizeof field.text - 1);
    int round = 0;
    struct players players;
    if (!read_round(r, field.text, &round) || !read_players(r, value + length, &players)) return false;
    for (int i = 0; i < players.count; i++) {
        struct round_entry entry = crosstable_entry(r->table, players.items[i], round);
        if (entry.result != ROUND_BLANK && entry.result != bye && !entry.is_unmarked)
            return problem_set(r->problem, "player %d, on line %d, has something else in round %d",
                               players.items[i], r->table->players[players.items[i]].line, round);
        crosstable_enter(r->table, players.items[i], round, (struct round_entry){.result = bye});
    }
    return true;
}

bool trf_read_absences(struct trf_reader *r, const char *value)
{
    struct players players;
    if (!read_players(r, value, &players)) return false;
    for (int i = 0; i < players.count; i++)
        r->is_absent[players.items[i]] = true;
    return true;
}

/* No two of them may meet. */
static bool forbid(struct trf_reader *r, const char *list, struct range rounds)
{
    struct players players;
    if (!read_players(r, list, &players)) return false;
    if (r->table->forbidden_count + players.count * (players.count - 1) / 2 > TRF_MOST_FORBIDDEN_PAIRS)
        return problem_set(r->problem, "too many forbidden pairs: the limit is %d", TRF_MOST_FORBIDDEN_PAIRS);
    for (int a = 0; a < players.count; a++)
        for (int b = a + 1; b < players.count; b++)
            crosstable_forbid(r->table, (struct forbidden_pair){players.items[a], players.items[b],
                                                                rounds.first, rounds.last});
    return true;
}

bool trf_read_forbidden_in_rounds(struct trf_reader *r, const char *value)
{
    enum { ROUNDS = 5, PLAYERS = 12 };
    struct range rounds;
    return read_range(r, value, ROUNDS, ROUND_WIDTH, read_round, &rounds) &&
           forbid(r, from_column(value, PLAYERS), rounds);
}

bool trf_read_forbidden(struct trf_reader *r, const char *value)
{
    return forbid(r, value, (struct range){1, CROSSTABLE_MAX_ROUNDS});
}

/* The points in that column go to those players in those rounds. */
static bool accelerate(struct trf_reader *r, const char *value, int column, struct range players,
                       struct range rounds)
{
    enum { MOST_ROUNDS_IN_ALL = 2 * CROSSTABLE_MAX_PLAYERS * CROSSTABLE_MAX_ROUNDS };
    struct field field;
    int halves = 0;
    if (!read_field(r, value, column, TRF_NUMBER_WIDTH, &field)) return false;
    if (field.text[0] != '\0' && (!read_half_points(field.text, &halves) || halves > MOST_HALVES_FOR_RESULT))
        return problem_set(r->problem, "columns %d to %d should hold points such as 0.5", column,
                           column + TRF_NUMBER_WIDTH - 1);
    r->accelerated_rounds += (int64_t)(players.last - players.first + 1) * (rounds.last - rounds.first + 1);
    if (r->accelerated_rounds > MOST_ROUNDS_IN_ALL)
        return problem_set(r->problem, "the same players are accelerated too many times over");
    for (int player = players.first; player <= players.last; player++)
        for (int round = rounds.first; round <= rounds.last; round++)
            crosstable_accelerate(r->table, player, round, halves);
    return true;
}

bool trf_read_acceleration(struct trf_reader *r, const char *value)
{
    enum { MATCH_POINTS = 5, POINTS = 10, ROUNDS = 15, PLAYERS = 23 };
    struct field match_points;
    struct range rounds, players;
    if (!read_field(r, value, MATCH_POINTS, TRF_NUMBER_WIDTH, &match_points)) return false;
    if (strpbrk(match_points.text, "123456789") != NULL)
        return problem_set(r->problem, "columns 5 to 8 are for teams; a player's points go in 10 to 13");
    return read_range(r, value, ROUNDS, ROUND_WIDTH, read_round, &rounds) &&
           read_range(r, value, PLAYERS, TRF_NUMBER_WIDTH, read_player, &players) &&
           accelerate(r, value, POINTS, players, rounds);
}

bool trf_read_player_acceleration(struct trf_reader *r, const char *value)
{
    enum { FIRST_ROUND = 10, STEP = TRF_NUMBER_WIDTH + 1 };
    struct field field;
    int player = 0;
    if (!read_field(r, value, TRF_RANK, TRF_NUMBER_WIDTH, &field) || !read_player(r, field.text, &player))
        return false;
    for (int round = 1, column = FIRST_ROUND; *from_column(value, column) != '\0'; round++, column += STEP) {
        if (round > CROSSTABLE_MAX_ROUNDS)
            return problem_set(r->problem, "more than %d rounds", CROSSTABLE_MAX_ROUNDS);
        if (!accelerate(r, value, column, (struct range){player, player}, (struct range){round, round}))
            return false;
    }
    return true;
}
