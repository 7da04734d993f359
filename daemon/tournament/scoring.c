#include "daemon/tournament/scoring.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/memory.h"
#include "common/sentence.h"
#include "common/strings.h"

struct point_system point_system_of(int win, int draw, int loss)
{
    return (struct point_system){{[ROUND_WIN] = win,
                                  [ROUND_FORFEIT_WIN] = win,
                                  [ROUND_PAIRING_BYE] = win,
                                  [ROUND_FULL_BYE] = win,
                                  [ROUND_DRAW] = draw,
                                  [ROUND_HALF_BYE] = draw,
                                  [ROUND_LOSS] = loss}};
}

struct point_system usual_point_system(void)
{
    return point_system_of(HALVES_PER_WIN, 1, 0);
}

/* Returns what follows the number, or NULL if there is none. */
static const char *after_half_points(const char *text, int *halves)
{
    enum { MOST_DIGITS = 6 };
    const char *at = text;
    for (*halves = 0; isdigit((unsigned char)*at) && at < text + MOST_DIGITS; at++)
        *halves = *halves * 10 + (*at - '0') * 2;
    const char *after_half = after_prefix(at, "½");
    if (after_half != NULL) {
        ++*halves;
        return after_half;
    }
    if (*at == '.' || *at == ',') {
        at++;
        *halves += *at == '5';
        at += *at == '5';
        at += strspn(at, "0");
    }
    return at == text ? NULL : at;
}

bool read_half_points(const char *text, int *halves)
{
    const char *rest = after_half_points(text, halves);
    return rest != NULL && *rest == '\0';
}

bool point_system_read(const char *text, struct point_system *points)
{
    int halves[3];
    for (size_t i = 0; i < COUNT_OF(halves); i++) {
        if (i > 0 && *text != '-' && *text != '/') return false;
        text = after_half_points(text + (i > 0), &halves[i]);
        if (text == NULL) return false;
    }
    if (*text != '\0' || halves[0] > MOST_HALVES_FOR_RESULT || halves[0] <= halves[1] ||
        halves[1] < halves[2])
        return false;
    *points = point_system_of(halves[0], halves[1], halves[2]);
    return true;
}

static const struct {
    const char *code, *alias, *title;
    const char *modifiers; /* Cut, Median, and forfeits as Played */
    int decimals;
} kinds[] = {
    [TIE_BREAK_BUCHHOLZ] = {"BH", "buchholz", TEMPLATE("Buchholz"), "CMP", 1},
    [TIE_BREAK_AVERAGE_BUCHHOLZ] = {"AOB", "average-buchholz", TEMPLATE("opponents' average Buchholz"), "",
                                    2},
    [TIE_BREAK_SONNEBORN_BERGER] = {"SB", "sonneborn-berger", TEMPLATE("Sonneborn-Berger"), "CP", 2},
    [TIE_BREAK_ENCOUNTER] = {"DE", "direct-encounter", TEMPLATE("place by direct encounter"), "P", 0},
    [TIE_BREAK_WINS] = {"WIN", "wins", TEMPLATE("wins"), "", 0},
    [TIE_BREAK_GAMES_WON] = {"WON", "games-won", TEMPLATE("games won by play"), "", 0},
    [TIE_BREAK_BLACK_GAMES] = {"BPG", "black-games", TEMPLATE("games with Black"), "", 0},
    [TIE_BREAK_BLACK_WINS] = {"BWG", "black-wins", TEMPLATE("wins with Black"), "", 0},
    [TIE_BREAK_PROGRESSIVE] = {"PS", "progressive", TEMPLATE("progressive score"), "C", 1},
    [TIE_BREAK_KOYA] = {"KS", "koya", TEMPLATE("Koya"), "", 1},
    [TIE_BREAK_ROUNDS_ELECTED] = {"REP", "GE", TEMPLATE("rounds not given up"), "", 0},
    [TIE_BREAK_OPPONENTS_RATING] = {"ARO", "average-rating", TEMPLATE("opponents' average rating"), "CM", 0},
    [TIE_BREAK_PERFORMANCE] = {"TPR", "performance", TEMPLATE("performance rating"), "", 0},
    [TIE_BREAK_OPPONENTS_PERFORMANCE] = {"APRO", "average-performance",
                                         TEMPLATE("opponents' average performance"), "", 0},
    [TIE_BREAK_RATING] = {"RTNG", "rating", TEMPLATE("rating"), "", 0},
    [TIE_BREAK_START_RANK] = {"TPN", "SNO", TEMPLATE("start rank"), "", 0},
};

/* Such as /C1 or -M2/P. */
static bool read_modifiers(const char *at, struct tie_break *rule)
{
    while (*at != '\0') {
        if (strchr("/-#", *at++) == NULL || *at == '\0') return false;
        char letter = (char)toupper((unsigned char)*at++);
        if (strchr(kinds[rule->kind].modifiers, letter) == NULL) return false;
        if (letter == 'P') {
            rule->counts_forfeits = true;
            continue;
        }
        if (rule->cut > 0 || !isdigit((unsigned char)*at)) return false;
        rule->cut = *at++ - '0';
        rule->is_median = letter == 'M';
    }
    return true;
}

static bool read_tie_break(const char *word, struct tie_break *rule)
{
    for (size_t i = 0; i < 2 * COUNT_OF(kinds); i++) {
        const char *rest = after_prefix_any_case(word, i % 2 == 0 ? kinds[i / 2].code : kinds[i / 2].alias);
        *rule = (struct tie_break){.kind = (enum tie_break_kind)(i / 2)};
        if (rest != NULL && read_modifiers(rest, rule)) return true;
    }
    return false;
}

static bool add_tie_break(const char *word, struct tie_breaks *list, struct problem *problem)
{
    if (same_word(word, "PTS") || same_word(word, "points"))
        return list->count == 0 || problem_set(problem, "the points must come before every tie-break");
    if (list->count == MOST_TIE_BREAKS)
        return problem_set(problem, "too many tie-breaks: the limit is %d", MOST_TIE_BREAKS);
    return read_tie_break(word, &list->items[list->count++]) ||
           problem_set(problem, "the tie-break %.40s is not supported", word);
}

bool tie_breaks_read(const char *text, struct tie_breaks *list, struct problem *problem)
{
    struct tie_breaks read = {.is_chosen = true};
    char *copy = copy_string(text);
    bool is_valid = true;
    for (char *rest = copy; is_valid && rest != NULL;) {
        const char *word = strsep(&rest, ",; \t");
        is_valid = *word == '\0' || add_tie_break(word, &read, problem);
    }
    free(copy);
    if (is_valid) *list = read;
    return is_valid;
}

void tie_breaks_write(const struct tie_breaks *list, struct buffer *out)
{
    buffer_add_text(out, "PTS");
    for (int i = 0; i < list->count; i++)
        buffer_format(out, ",%s", tie_break_code(list->items[i]).text);
}

struct tie_break_code tie_break_code(struct tie_break rule)
{
    const char cut[] = {'/', rule.is_median ? 'M' : 'C', (char)('0' + rule.cut), '\0'};
    struct tie_break_code code;
    snprintf(code.text, sizeof code.text, "%.4s%s%s", kinds[rule.kind].code, rule.cut > 0 ? cut : "",
             rule.counts_forfeits ? "/P" : "");
    return code;
}

const char *tie_break_title(enum tie_break_kind kind)
{
    return kinds[kind].title;
}

int tie_break_decimals(enum tie_break_kind kind)
{
    return kinds[kind].decimals;
}
