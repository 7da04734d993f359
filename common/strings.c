#include "common/strings.h"

#include <ctype.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>

bool same_text(const char *a, const char *b)
{
    return a && b ? strcmp(a, b) == 0 : a == b;
}

bool same_word(const char *a, const char *b)
{
    return a && b ? strcasecmp(a, b) == 0 : a == b;
}

const char *after_prefix(const char *text, const char *prefix)
{
    size_t length = strlen(prefix);
    return strncmp(text, prefix, length) == 0 ? text + length : NULL;
}

const char *after_prefix_any_case(const char *text, const char *prefix)
{
    size_t length = strlen(prefix);
    return strncasecmp(text, prefix, length) == 0 ? text + length : NULL;
}

const char *skip_spaces(const char *text)
{
    while (isspace((unsigned char)*text))
        text++;
    return text;
}

char *trim_spaces(char *text)
{
    size_t length = strlen(text);
    while (length > 0 && isspace((unsigned char)text[length - 1]))
        text[--length] = '\0';
    return text + (skip_spaces(text) - text);
}

void make_lower_case(char *text)
{
    for (; *text; text++)
        *text = (char)tolower((unsigned char)*text);
}

bool read_integer(const char *text, int64_t least, int64_t most, int64_t *value)
{
    if (!isdigit((unsigned char)text[text[0] == '-'])) return false;
    char *end;
    errno = 0;
    long long number = strtoll(text, &end, 10);
    if (errno || *end || number < least || number > most) return false;
    *value = number;
    return true;
}

bool read_switch(const char *text, bool *value)
{
    static const char *const words[] = {"off", "on", "no", "yes", "false", "true", "0", "1"};
    for (size_t i = 0; i < sizeof words / sizeof *words; i++) {
        if (!same_word(text, words[i])) continue;
        *value = i % 2 == 1;
        return true;
    }
    return false;
}

static bool same_letter(char a, char b)
{
    return tolower((unsigned char)a) == tolower((unsigned char)b);
}

static bool within_slips(const char *a, const char *b, int slips)
{
    for (; *a && same_letter(*a, *b); a++)
        b++;
    if (!*a && !*b) return true;
    if (slips-- == 0) return false;
    if (*a && within_slips(a + 1, b, slips)) return true;
    if (*b && within_slips(a, b + 1, slips)) return true;
    if (!*a || !*b) return false;
    bool swapped = same_letter(a[0], b[1]) && same_letter(a[1], b[0]);
    return within_slips(a + 1, b + 1, slips) || (swapped && within_slips(a + 2, b + 2, slips));
}

bool is_typo_of(const char *typed, const char *word)
{
    return within_slips(typed, word, strlen(word) > 6 ? 2 : 1);
}

const char *plural(int64_t count)
{
    return count == 1 ? "" : "s";
}
