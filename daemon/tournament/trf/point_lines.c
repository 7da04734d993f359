/* The lines that give the points for each result: 162, and the older XXS and BB?. */
#include <stdio.h>

#include "common/strings.h"
#include "daemon/tournament/trf/reader.h"

#define RESULT(name) (1U << ROUND_##name)

struct result_code {
    const char *code;
    unsigned results;
};

static const struct result_code letters[] = {
    {"W", RESULT(WIN)},
    {"D", RESULT(DRAW)},
    {"L", RESULT(LOSS)},
    {"P", RESULT(PAIRING_BYE)},
    {"A", RESULT(ZERO_BYE) | RESULT(FORFEIT_LOSS)},
    {"Z", RESULT(ZERO_BYE) | RESULT(FORFEIT_LOSS)},
    {"X", 0}, /* an unknown result, which no player line that is accepted has */
    {0},
};

static const struct result_code names[] = {
    {"W", RESULT(WIN)},           {"WW", RESULT(WIN)},
    {"BW", RESULT(WIN)},          {"D", RESULT(DRAW)},
    {"WD", RESULT(DRAW)},         {"BD", RESULT(DRAW)},
    {"L", RESULT(LOSS)},          {"WL", RESULT(LOSS)},
    {"BL", RESULT(LOSS)},         {"FW", RESULT(FORFEIT_WIN)},
    {"FL", RESULT(FORFEIT_LOSS)}, {"PAB", RESULT(PAIRING_BYE)},
    {"FPB", RESULT(FULL_BYE)},    {"HPB", RESULT(HALF_BYE)},
    {"ZPB", RESULT(ZERO_BYE)},    {0},
};

bool trf_read_points_for(struct trf_reader *r, const char *value, enum round_result result)
{
    int halves = 0, *points = &r->table->points.halves[result];
    if (!read_half_points(skip_spaces(value), &halves) || halves > MOST_HALVES_FOR_RESULT)
        return problem_set(r->problem, "points should be whole or half, and under 100, not \"%.12s\"",
                           skip_spaces(value));
    if (r->has_points_for[result] && *points != halves)
        return problem_set(r->problem,
                           "one result is given both %g and %g points; points that depend on the "
                           "colour are not supported",
                           *points / 2.0, halves / 2.0);
    r->has_points_for[result] = true;
    *points = halves;
    return true;
}

/* Such as "W 3.0  D 1.0" or "WW=3 BW=3". */
static bool read_list(struct trf_reader *r, const char *value, const struct result_code *codes)
{
    for (int used = 0; *skip_spaces(value) != '\0'; value += used) {
        char code[4] = "", number[12] = "";
        if (sscanf(value, " %3[A-Za-z] =%11s%n", code, number, &used) != 2 &&
            sscanf(value, " %3[A-Za-z]%11s%n", code, number, &used) != 2)
            return problem_set(r->problem, "a result's code and its points should follow, as in W 3.0");
        const struct result_code *it = codes;
        while (it->code != NULL && !same_word(it->code, code))
            it++;
        if (it->code == NULL) return problem_set(r->problem, "%s is not the code of a result", code);
        for (enum round_result result = ROUND_WIN; result <= ROUND_ZERO_BYE; result++)
            if ((it->results >> result & 1) != 0 && !trf_read_points_for(r, number, result)) return false;
    }
    return true;
}

bool trf_read_points(struct trf_reader *r, const char *value)
{
    return read_list(r, value, letters);
}

bool trf_read_named_points(struct trf_reader *r, const char *value)
{
    return read_list(r, value, names);
}

bool trf_finish_points(struct trf_reader *r)
{
    int *halves = r->table->points.halves;
    struct point_system implied = point_system_of(halves[ROUND_WIN], halves[ROUND_DRAW], halves[ROUND_LOSS]);
    for (int result = 0; result < TRF_RESULT_KINDS; result++)
        if (!r->has_points_for[result]) halves[result] = implied.halves[result];
    halves[ROUND_BLANK] = halves[ROUND_ZERO_BYE];
    if (halves[ROUND_WIN] > halves[ROUND_LOSS] && halves[ROUND_WIN] >= halves[ROUND_DRAW]) return true;
    return problem_set(r->problem, "a win must be worth more than a loss, and no less than a draw");
}
