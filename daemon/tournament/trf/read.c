#include <stdlib.h>
#include <string.h>

#include "common/strings.h"
#include "daemon/tournament/trf/player_line.h"

struct reader {
    struct crosstable *table;
    struct buffer *notices;
    struct problem *problem;
    int line;
    int *stated_scores; /* by player */
    int promised_players, promised_on_line;
    const char *noticed; /* the last thing that was not honoured */
};

static bool read_player(struct reader *r, const char *line)
{
    struct trf_player player;
    if (!trf_read_player(line, &player, r->problem)) return false;
    if (r->table->players[player.rank].line != 0)
        return problem_set(r->problem, "start rank %d is already on line %d", player.rank,
                           r->table->players[player.rank].line);
    r->table->players[player.rank].line = r->line;
    r->stated_scores[player.rank] = player.score;
    if (player.rank > r->table->player_count) r->table->player_count = player.rank;
    r->table->players[player.rank].name = copy_string(player.name);
    r->table->players[player.rank].rating = player.rating;
    for (int round = player.entry_count; round >= 1; round--)
        crosstable_enter(r->table, player.rank, round, player.entries[round - 1]);
    return true;
}

static void notice(struct reader *r, const char *what)
{
    if (what != r->noticed) buffer_format(r->notices, "line %d: %s\n", r->line, what);
    r->noticed = what;
}

static bool read_name(struct reader *r, const char *value)
{
    free(r->table->name);
    r->table->name = copy_string(value);
    return true;
}

static bool read_player_count(struct reader *r, const char *value)
{
    long count = strtol(value, NULL, 10); /* some programs add words */
    r->promised_players = count > 0 && count <= CROSSTABLE_MAX_PLAYERS ? (int)count : 0;
    r->promised_on_line = r->line;
    return true;
}

static bool read_round_count(struct reader *r, const char *value)
{
    int64_t rounds = 0;
    if (!read_integer(value, 0, CROSSTABLE_MAX_ROUNDS, &rounds))
        return problem_set(r->problem, "the number of rounds should be a whole number up to %d",
                           CROSSTABLE_MAX_ROUNDS);
    r->table->planned_rounds = (int)rounds;
    return true;
}

static bool read_initial_colour(struct reader *r, const char *value)
{
    if (same_word(value, "w") || same_word(value, "white"))
        r->table->initial_colour = SEAT_WHITE;
    else if (same_word(value, "b") || same_word(value, "black"))
        r->table->initial_colour = SEAT_BLACK;
    else
        return problem_set(r->problem, "the initial colour should be W or B");
    return true;
}

static bool read_old_options(struct reader *r, const char *value)
{
    if (strcasestr(value, "white1") != NULL) r->table->initial_colour = SEAT_WHITE;
    if (strcasestr(value, "black1") != NULL) r->table->initial_colour = SEAT_BLACK;
    if (strcasestr(value, "rank") != NULL) notice(r, "pairing by the order of the lines is not supported");
    return true;
}

static bool read_description(struct reader *r, const char *value)
{
    if (strcasestr(value, "robin") != NULL || strcasestr(value, "berger") != NULL)
        r->table->system = SYSTEM_ROUND_ROBIN;
    else if (strcasestr(value, "knockout") != NULL)
        r->table->system = SYSTEM_KNOCKOUT;
    return true;
}

static bool read_system(struct reader *r, const char *value)
{
    r->table->system = SYSTEM_SWISS;
    read_description(r, value);
    bool dutch = same_word(value, "FIDE_DUTCH") || same_word(value, "FIDE_DUTCH_2025") || *value == '\0';
    if (r->table->system == SYSTEM_SWISS && !dutch)
        notice(r, "this is not FIDE_DUTCH_2025, which is used instead");
    return true;
}

static const char acceleration[] = "acceleration is not supported, and is ignored";
static const char prohibition[] = "forbidden pairs are not supported, and are ignored";
static const char scoring[] = "another scoring is not supported; a win counts 1 and a draw 1/2";
static const char absence[] = "a bye listed here is ignored; write it in the player's own line";

static const struct header {
    const char *code;
    bool (*read)(struct reader *r, const char *value);
    const char *unsupported;
} headers[] = {
    {"012", read_name, NULL},        {"062", read_player_count, NULL}, {"092", read_description, NULL},
    {"142", read_round_count, NULL}, {"XXR", read_round_count, NULL},  {"152", read_initial_colour, NULL},
    {"XXC", read_old_options, NULL}, {"192", read_system, NULL},       {"250", NULL, acceleration},
    {"XXA", NULL, acceleration},     {"260", NULL, prohibition},       {"XXP", NULL, prohibition},
    {"162", NULL, scoring},          {"XXS", NULL, scoring},           {"240", NULL, absence},
    {"XXZ", NULL, absence},
};

static bool read_line(struct reader *r, char *line)
{
    line = trim_spaces(line);
    if (after_prefix(line, "001") != NULL) return read_player(r, line);
    for (size_t i = 0; i < COUNT_OF(headers); i++) {
        const char *value = after_prefix_any_case(line, headers[i].code);
        if (value == NULL || *value == '\0') continue;
        if (headers[i].read != NULL) return headers[i].read(r, skip_spaces(value));
        notice(r, headers[i].unsupported);
    }
    return true;
}

static bool read_lines(struct reader *r, const char *text)
{
    char *copy = copy_string(text);
    bool read = true;
    for (char *rest = copy; read && rest != NULL;) {
        r->line++;
        read = r->line <= TRF_MOST_LINES
                   ? read_line(r, strsep(&rest, "\n"))
                   : problem_set(r->problem, "too many lines: the limit is %d", TRF_MOST_LINES);
    }
    free(copy);
    return read;
}

static bool check_field(struct reader *r)
{
    int count = r->table->player_count;
    r->line = 0;
    if (count == 0)
        return problem_set(r->problem, "no player line (one that starts with 001); is this a TRF file?");
    for (int player = count - 1; player >= 1; player--) {
        r->line = r->table->players[player + 1].line;
        if (r->table->players[player].line == 0)
            return problem_set(r->problem, "there is a start rank %d, but no %d", player + 1, player);
    }
    r->line = r->promised_on_line;
    if (count < r->promised_players)
        return problem_set(r->problem, "%d players are announced, but the file has %d", r->promised_players,
                           count);
    return true;
}

/* A round has been paired if it has a game, or if nobody is left to pair in it. */
static int count_rounds(const struct crosstable *table)
{
    int rounds = 0;
    for (int round = 1; round <= CROSSTABLE_MAX_ROUNDS; round++) {
        bool all_entered = true;
        for (int player = 1; player <= table->player_count; player++) {
            struct round_entry entry = crosstable_entry(table, player, round);
            if (entry.opponent != NOBODY) rounds = round;
            all_entered = all_entered && entry.result != ROUND_BLANK;
        }
        if (all_entered && rounds == round - 1) rounds = round;
    }
    return rounds;
}

static bool results_agree(enum round_result a, enum round_result b)
{
    return round_result_is_played(a) == round_result_is_played(b) &&
           (a == ROUND_PENDING) == (b == ROUND_PENDING) &&
           usual_point_system().halves[a] + usual_point_system().halves[b] <= HALVES_PER_WIN;
}

static bool check_game(struct reader *r, int player, int round)
{
    struct round_entry own = crosstable_entry(r->table, player, round);
    if (own.opponent == NOBODY) return true;
    if (own.opponent == player)
        return problem_set(r->problem, "round %d: a player cannot be their own opponent", round);
    if (own.opponent > r->table->player_count)
        return problem_set(r->problem, "round %d: there is no player %d", round, own.opponent);

    struct round_entry other = crosstable_entry(r->table, own.opponent, round);
    const char *fault = NULL;
    if (other.opponent != player)
        fault = "does not name this player as the opponent";
    else if (own.colour == other.colour && own.colour != SEAT_NONE)
        fault = "has the same colour";
    else if (!results_agree(own.result, other.result))
        fault = "has a result that contradicts this one";
    if (fault != NULL)
        return problem_set(r->problem, "round %d: player %d, on line %d, %s", round, own.opponent,
                           r->table->players[own.opponent].line, fault);
    /* An arbiter can rule 0-0 or 1/2-0, but a slip is likelier. */
    if (round_result_is_played(own.result) &&
        usual_point_system().halves[own.result] + usual_point_system().halves[other.result] <
            HALVES_PER_WIN &&
        player < own.opponent)
        notice(r, "a game here gave less than one point in all");
    return true;
}

/* Programs differ on whether a bye that is entered in advance is in the points yet. */
static bool check_score(struct reader *r, int player)
{
    const struct crosstable *table = r->table;
    int stated = r->stated_scores[player];
    int earned = crosstable_score(table, player, table->rounds);
    if (stated == POINTS_NOT_GIVEN || stated == earned ||
        stated == crosstable_score(table, player, table->rounds + 1) ||
        stated == crosstable_score(table, player, table->players[player].entry_count))
        return true;
    return problem_set(r->problem, "the points are %.1f, but the results add up to %.1f", stated / 2.0,
                       earned / 2.0);
}

/* Points come first: they show which of two lines that disagree is the wrong one. */
static bool check_players(struct reader *r)
{
    for (int player = 1; player <= r->table->player_count; player++) {
        r->line = r->table->players[player].line;
        if (!check_score(r, player)) return false;
    }
    for (int player = 1; player <= r->table->player_count; player++) {
        r->line = r->table->players[player].line;
        for (int round = 1; round <= r->table->rounds; round++)
            if (!check_game(r, player, round)) return false;
    }
    return true;
}

/* In round 1 the initial colour went to the odd pairing numbers of the upper half. */
static enum seat_colour colour_of_first_round(const struct crosstable *table)
{
    int pairing_number = 0;
    for (int player = 1; player <= table->player_count; player++) {
        struct round_entry entry = crosstable_entry(table, player, 1);
        pairing_number += entry.opponent != NOBODY || entry.result == ROUND_PAIRING_BYE;
        if (entry.colour != SEAT_NONE)
            return pairing_number % 2 == 1 ? entry.colour : seat_colour_other(entry.colour);
    }
    return SEAT_NONE;
}

bool trf_read(const char *text, struct crosstable *table, struct buffer *notices, struct problem *problem)
{
    *table = crosstable_make(CROSSTABLE_MAX_PLAYERS);
    table->player_count = 0;
    struct reader r = {.table = table, .notices = notices, .problem = problem};
    r.stated_scores = allocate(CROSSTABLE_MAX_PLAYERS + 1, sizeof *r.stated_scores);

    bool read = read_lines(&r, text) && check_field(&r);
    if (read) table->rounds = count_rounds(table);
    read = read && check_players(&r);
    free(r.stated_scores);
    if (!read) {
        crosstable_free(table);
        return r.line > 0 && problem_set(problem, "line %d: %s", r.line, problem->text);
    }
    if (table->initial_colour == SEAT_NONE) table->initial_colour = colour_of_first_round(table);
    return true;
}
