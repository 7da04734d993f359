#include <stdlib.h>
#include <string.h>

#include "common/strings.h"
#include "daemon/tournament/trf/player_line.h"
#include "daemon/tournament/trf/reader.h"

static bool read_player(struct trf_reader *r, const char *line)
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

static void notice(struct trf_reader *r, const char *what)
{
    if (what != r->noticed) buffer_format(r->notices, "line %d: %s\n", r->line, what);
    r->noticed = what;
}

static bool is_player_line(const char *line)
{
    return after_prefix(line, "001") != NULL;
}

/* Either the players' lines, or the others. */
static bool read_lines(struct trf_reader *r, const char *text, bool of_players)
{
    char *copy = copy_string(text);
    bool read = true;
    r->line = 0;
    for (char *rest = copy; read && rest != NULL;) {
        const char *line = trim_spaces(strsep(&rest, "\n"));
        if (++r->line > TRF_MOST_LINES)
            read = problem_set(r->problem, "too many lines: the limit is %d", TRF_MOST_LINES);
        else if (is_player_line(line) == of_players)
            read = of_players ? read_player(r, line) : trf_read_header(r, line);
    }
    free(copy);
    return read;
}

static bool check_field(struct trf_reader *r)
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
    return true;
}

static bool check_player_count(struct trf_reader *r)
{
    int count = r->table->player_count;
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

static bool check_game(struct trf_reader *r, int player, int round)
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

/* Some programs show a bye only in the points. It can be placed if one unmarked round, or all of them, would
 * account for what is missing. Rounds with "0000 -" are likelier than those with nothing. */
static bool infer_byes(struct trf_reader *r, int player, int missing)
{
    struct crosstable *table = r->table;
    int unmarked = 0, blank = 0;
    for (int round = 1; round <= table->rounds; round++) {
        unmarked += crosstable_entry(table, player, round).is_unmarked;
        blank += crosstable_entry(table, player, round).result == ROUND_BLANK;
    }
    const int *halves = table->points.halves;
    int count = unmarked > 0 ? unmarked : blank;
    bool is_half = count == 1 && missing == halves[ROUND_HALF_BYE] - halves[ROUND_ZERO_BYE];
    if (!is_half && missing != count * (halves[ROUND_FULL_BYE] - halves[ROUND_ZERO_BYE])) return false;
    for (int round = 1; round <= table->rounds; round++) {
        struct round_entry entry = crosstable_entry(table, player, round);
        if (unmarked > 0 ? !entry.is_unmarked : entry.result != ROUND_BLANK) continue;
        crosstable_enter(table, player, round,
                         (struct round_entry){.result = is_half ? ROUND_HALF_BYE : ROUND_FULL_BYE});
        buffer_format(r->notices,
                      "line %d: round %d is blank, and is taken for a %s bye, as the points suggest\n",
                      r->line, round, is_half ? "half-point" : "full-point");
    }
    return true;
}

/* Programs differ on whether the points hold a bye that is entered in advance, and the acceleration. */
static bool is_some_total(const struct crosstable *table, int player, int stated)
{
    int earned = crosstable_score(table, player, table->rounds);
    return stated == earned || stated == crosstable_score(table, player, table->rounds + 1) ||
           stated == crosstable_score(table, player, table->players[player].entry_count);
}

static bool check_score(struct trf_reader *r, int player)
{
    const struct crosstable *table = r->table;
    int stated = r->stated_scores[player];
    int earned = crosstable_score(table, player, table->rounds);
    if (stated == POINTS_NOT_GIVEN || is_some_total(table, player, stated) ||
        is_some_total(table, player, stated - crosstable_acceleration(table, player, table->rounds + 1)) ||
        infer_byes(r, player, stated - earned))
        return true;
    return problem_set(r->problem, "the points are %.1f, but the results add up to %.1f%s", stated / 2.0,
                       earned / 2.0,
                       stated > earned ? "; mark each bye, and give other points in a line 162" : "");
}

/* Points come first: they show which of two lines that disagree is the wrong one. */
static bool check_players(struct trf_reader *r)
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

static void enter_absences(struct trf_reader *r)
{
    int round = r->table->rounds + 1;
    for (int player = 1; player <= r->table->player_count; player++)
        if (r->is_absent[player] && crosstable_entry(r->table, player, round).result == ROUND_BLANK)
            crosstable_enter(r->table, player, round, (struct round_entry){.result = ROUND_ZERO_BYE});
}

bool trf_read(const char *text, enum trf_purpose purpose, struct crosstable *table, struct buffer *notices,
              struct problem *problem)
{
    *table = crosstable_make(CROSSTABLE_MAX_PLAYERS);
    table->player_count = 0;
    struct trf_reader r = {.table = table, .purpose = purpose, .notices = notices, .problem = problem};
    r.stated_scores = allocate(CROSSTABLE_MAX_PLAYERS + 1, sizeof *r.stated_scores);
    r.is_absent = allocate(CROSSTABLE_MAX_PLAYERS + 1, sizeof *r.is_absent);

    bool read = read_lines(&r, text, true) && check_field(&r) && read_lines(&r, text, false) &&
                check_player_count(&r) && trf_finish_headers(&r);
    if (read) table->rounds = count_rounds(table);
    read = read && check_players(&r);
    if (read) enter_absences(&r);
    free(r.stated_scores);
    free(r.is_absent);
    if (!read) {
        crosstable_free(table);
        return r.line > 0 && problem_set(problem, "line %d: %s", r.line, problem->text);
    }
    if (table->initial_colour == SEAT_NONE) table->initial_colour = colour_of_first_round(table);
    return true;
}
