/* The lines of a TRF file other than the players'. One that would change the answer is followed or refused.
 */
#include <stdlib.h>
#include <string.h>

#include "common/strings.h"
#include "daemon/tournament/trf/reader.h"

static bool read_name(struct trf_reader *r, const char *value)
{
    free(r->table->name);
    r->table->name = copy_string(value);
    return true;
}

static bool read_player_count(struct trf_reader *r, const char *value)
{
    long count = strtol(value, NULL, 10); /* some programs add words */
    r->promised_players = count > 0 && count <= CROSSTABLE_MAX_PLAYERS ? (int)count : 0;
    r->promised_on_line = r->line;
    return true;
}

static bool read_round_count(struct trf_reader *r, const char *value)
{
    int64_t rounds = 0;
    if (!read_integer(value, 0, CROSSTABLE_MAX_ROUNDS, &rounds))
        return problem_set(r->problem, "the number of rounds should be a whole number up to %d",
                           CROSSTABLE_MAX_ROUNDS);
    r->table->planned_rounds = (int)rounds;
    return true;
}

static bool read_initial_colour(struct trf_reader *r, const char *value)
{
    if (same_word(value, "w") || same_word(value, "white"))
        r->table->initial_colour = SEAT_WHITE;
    else if (same_word(value, "b") || same_word(value, "black"))
        r->table->initial_colour = SEAT_BLACK;
    else
        return problem_set(r->problem, "the initial colour should be W or B");
    return true;
}

static bool mentions(const char *value, const char *word)
{
    return strcasestr(value, word) != NULL;
}

static bool lines_are_in_rank_order(const struct crosstable *table)
{
    for (int player = 2; player <= table->player_count; player++)
        if (table->players[player].line < table->players[player - 1].line) return false;
    return true;
}

static bool read_old_options(struct trf_reader *r, const char *value)
{
    if (mentions(value, "white1")) r->table->initial_colour = SEAT_WHITE;
    if (mentions(value, "black1")) r->table->initial_colour = SEAT_BLACK;
    if (r->purpose != TRF_FOR_PAIRING || !mentions(value, "rank") || lines_are_in_rank_order(r->table))
        return true;
    return problem_set(r->problem,
                       "pairing by the order of the lines is not supported; give the players start "
                       "ranks in that order");
}

static bool refuse_teams(struct trf_reader *r, const char *value)
{
    (void)value;
    return problem_set(r->problem, "team events are not supported");
}

static enum tournament_system system_named(const char *value)
{
    if (mentions(value, "robin") || mentions(value, "berger")) return SYSTEM_ROUND_ROBIN;
    return mentions(value, "knockout") ? SYSTEM_KNOCKOUT : SYSTEM_SWISS;
}

static bool refuse_system(struct trf_reader *r, const char *value)
{
    return problem_set(r->problem, "%.60s cannot be paired: only FIDE's Dutch system of 2025 is supported",
                       value);
}

/* Free text, which the code of line 192 overrules. */
static bool read_description(struct trf_reader *r, const char *value)
{
    if (r->has_system_code) return true;
    if (mentions(value, "team")) return refuse_teams(r, value);
    r->table->system = system_named(value);
    r->is_individual = mentions(value, "individual");
    if (mentions(value, "accel") || mentions(value, "baku")) r->accelerated_on_line = r->line;
    bool is_other = mentions(value, "dubov") || mentions(value, "burstein") || mentions(value, " lim") ||
                    mentions(value, "(lim") || mentions(value, "monrad");
    return !is_other || r->purpose != TRF_FOR_PAIRING || refuse_system(r, value);
}

static bool is_dutch(const char *code)
{
    static const char *const editions[] = {"FIDE_DUTCH", "FIDE_DUTCH_2025", "FIDE_DUTCH_2026"};
    for (size_t i = 0; i < COUNT_OF(editions); i++) {
        const char *rest = after_prefix_any_case(code, editions[i]);
        if (rest != NULL && (*rest == '\0' || same_word(rest, "_BAKU"))) return true;
    }
    return false;
}

static bool read_system(struct trf_reader *r, const char *value)
{
    if (mentions(value, "team") || mentions(value, "schiller") || mentions(value, "scheveningen"))
        return refuse_teams(r, value);
    if (mentions(value, "doubleswiss")) return problem_set(r->problem, "a double Swiss is not supported");
    r->has_system_code = r->is_individual = true;
    r->table->system = system_named(value);
    r->baku_on_line = mentions(value, "baku") ? r->line : 0;
    return r->purpose != TRF_FOR_PAIRING || r->table->system != SYSTEM_SWISS || is_dutch(value) ||
           refuse_system(r, value);
}

/* An individual event may list clubs too. */
static bool read_team(struct trf_reader *r, const char *value)
{
    (void)value;
    r->team_on_line = r->line;
    return true;
}

static bool read_tie_breaks(struct trf_reader *r, const char *value)
{
    return r->purpose != TRF_FOR_STANDINGS || tie_breaks_read(value, &r->table->tie_breaks, r->problem);
}

static bool read_standings_order(struct trf_reader *r, const char *value)
{
    if (r->purpose == TRF_FOR_STANDINGS && after_prefix_any_case(value, "PTS") == NULL)
        return problem_set(r->problem, "the list should begin with PTS; line 202 takes tie-breaks alone");
    return read_tie_breaks(r, value);
}

static bool refuse_adjustment(struct trf_reader *r, const char *value)
{
    (void)value;
    return problem_set(r->problem, "points that are given outside the point system are not supported");
}

static const struct header {
    const char *code;
    bool (*read)(struct trf_reader *r, const char *value);
    bool has_columns;
    bool accelerates;
    enum round_result priced; /* in place of `read`: the line gives the points for this */
} headers[] = {
    {"012", .read = read_name},
    {"013", .read = read_team},
    {"062", .read = read_player_count},
    {"092", .read = read_description},
    {"142", .read = read_round_count},
    {"152", .read = read_initial_colour},
    {"162", .read = trf_read_points},
    {"192", .read = read_system},
    {"202", .read = read_tie_breaks},
    {"212", .read = read_standings_order},
    {"240", .read = trf_read_byes},
    {"250", .read = trf_read_acceleration, .has_columns = true, .accelerates = true},
    {"260", .read = trf_read_forbidden_in_rounds, .has_columns = true},
    {"299", .read = refuse_adjustment},
    {"300", .read = refuse_teams},
    {"310", .read = refuse_teams},
    {"320", .read = refuse_teams},
    {"330", .read = refuse_teams},
    {"XXA", .read = trf_read_player_acceleration, .has_columns = true, .accelerates = true},
    {"XXC", .read = read_old_options},
    {"XXP", .read = trf_read_forbidden},
    {"XXR", .read = read_round_count},
    {"XXS", .read = trf_read_named_points},
    {"XXZ", .read = trf_read_absences},
    {"BBW", .priced = ROUND_WIN},
    {"BBD", .priced = ROUND_DRAW},
    {"BBL", .priced = ROUND_LOSS},
    {"BBZ", .priced = ROUND_ZERO_BYE},
    {"BBF", .priced = ROUND_FORFEIT_LOSS},
    {"BBU", .priced = ROUND_PAIRING_BYE},
};

/* Programs' own extensions, and the codes of a draft for team events. */
static bool is_unknown_instruction(const char *line)
{
    static const char *const prefixes[] = {"ACC ", "TSE ", "PAB ", "FPB ", "HPB ", "ZPB ", "MFO ", "OOO "};
    for (size_t i = 0; i < COUNT_OF(prefixes); i++)
        if (after_prefix(line, prefixes[i]) != NULL) return true;
    return after_prefix(line, "XX") != NULL && strlen(line) > 4 && line[3] == ' ';
}

bool trf_read_header(struct trf_reader *r, const char *line)
{
    for (const struct header *it = headers; it < headers + COUNT_OF(headers); it++) {
        const char *value = after_prefix_any_case(line, it->code);
        if (value == NULL || *value == '\0') continue;
        r->has_acceleration |= it->accelerates;
        if (it->read == NULL) return trf_read_points_for(r, value, it->priced);
        return it->read(r, it->has_columns ? value : skip_spaces(value));
    }
    return !is_unknown_instruction(line) ||
           problem_set(r->problem, "%.3s lines are not supported, and this one may change the answer", line);
}

static bool finish_acceleration(struct trf_reader *r)
{
    const int *halves = r->table->points.halves;
    if (r->has_acceleration || r->purpose != TRF_FOR_PAIRING) return true;
    r->line = r->has_system_code ? r->baku_on_line : r->accelerated_on_line;
    if (r->line == 0) return true;
    if (!r->has_system_code || halves[ROUND_WIN] != 2 * halves[ROUND_DRAW] || halves[ROUND_LOSS] != 0)
        return problem_set(r->problem, "the pairing is accelerated, but no line 250 or XXA says how");
    crosstable_accelerate_baku(r->table);
    return true;
}

bool trf_finish_headers(struct trf_reader *r)
{
    r->line = r->is_individual ? 0 : r->team_on_line;
    if (r->line != 0) return refuse_teams(r, NULL);
    return trf_finish_points(r) && finish_acceleration(r);
}
