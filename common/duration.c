#include "common/duration.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "common/memory.h"
#include "common/strings.h"

#define LONGEST_SPAN (365000 * DAY)

static const struct unit {
    int64_t span;
    const char *name;
    const char *abbreviation;
} units[] = {
    {7 * DAY, "week", "wk"},   {DAY, "day", "dy"},        {HOUR, "hour", "hr"},
    {MINUTE, "minute", "min"}, {SECOND, "second", "sec"},
};
/* Weeks are understood, but never written. */
static const struct unit *const largest_written = &units[1], *const smallest = &units[COUNT_OF(units) - 1];

static bool spells(const char *word, size_t length, const char *name)
{
    size_t full = strlen(name);
    bool is_plural = length == full + 1 && tolower((unsigned char)word[full]) == 's';
    return (length == full || is_plural) && strncasecmp(word, name, full) == 0;
}

static const struct unit *unit_named(const char *word, size_t length)
{
    for (const struct unit *unit = units; unit <= smallest; unit++) {
        bool is_initial = length == 1 && tolower((unsigned char)*word) == unit->name[0];
        if (is_initial || spells(word, length, unit->name) || spells(word, length, unit->abbreviation))
            return unit;
    }
    return NULL;
}

bool duration_is_unit(const char *word)
{
    return unit_named(word, strlen(word)) != NULL;
}

/* Returns what follows the number, or NULL if there is none. */
static const char *read_amount(const char *at, double *amount)
{
    if (!isdigit((unsigned char)*at)) return NULL;
    for (*amount = 0; isdigit((unsigned char)*at); at++)
        *amount = *amount * 10 + (*at - '0');
    if ((*at != '.' && *at != ',') || !isdigit((unsigned char)at[1])) return at;
    double place = 1;
    for (at++; isdigit((unsigned char)*at); at++) {
        place /= 10;
        *amount += place * (*at - '0');
    }
    return at;
}

bool duration_read(const char *text, int64_t *span)
{
    double total = 0;
    const char *at = skip_spaces(text);
    do {
        double amount;
        if (!(at = read_amount(at, &amount))) return false;
        const char *word = at = skip_spaces(at);
        while (isalpha((unsigned char)*at))
            at++;
        const struct unit *unit = unit_named(word, (size_t)(at - word));
        if (!unit) return false;
        total += amount * (double)unit->span;
        at = skip_spaces(at);
    } while (*at);
    *span = total < (double)LONGEST_SPAN ? (int64_t)total : LONGEST_SPAN;
    return true;
}

struct duration_text duration_short(int64_t span)
{
    if (span < 0) span = 0;
    const struct unit *unit = largest_written;
    while (unit < smallest && span < unit->span)
        unit++;
    struct duration_text out;
    int length = snprintf(out.text, sizeof out.text, "%" PRId64 "%c", span / unit->span, unit->name[0]);
    int64_t rest = unit < smallest ? span % unit->span / unit[1].span : 0;
    if (rest > 0)
        snprintf(out.text + length, sizeof out.text - (size_t)length, " %" PRId64 "%c", rest,
                 unit[1].name[0]);
    return out;
}
