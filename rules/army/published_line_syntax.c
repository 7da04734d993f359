#include "rules/army/published_line_syntax.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "common/strings.h"
#include "rules/army/published.h"

static const char DIGITS[] = "0123456789";

enum { MOST_DIGITS = 9 };

static const char *before_any(const char *start, const char *end, const char *these)
{
    while (end > start && strchr(these, end[-1]))
        end--;
    return end;
}

/* Where a last `x8` begins, or NULL. */
static const char *find_count(const char *start, const char *end)
{
    const char *digits = before_any(start, end, DIGITS), *at = before_any(start, digits, " ");
    if (digits == end || end - digits > MOST_DIGITS) return NULL;
    if (at - start > 2 && after_prefix(at - 2, "×")) return at - 2;
    return at - start > 2 && strchr("xX", at[-1]) && strchr(" )]", at[-2]) ? at - 1 : NULL;
}

static void cut_at(char *line, const char *at)
{
    line[before_any(line, at, " ") - line] = '\0';
}

int published_cut_count(char *line)
{
    const char *at = find_count(line, strchr(line, '\0'));
    if (!at) return -1;
    int count = (int)strtol(at + strcspn(at, DIGITS), NULL, 10);
    cut_at(line, at);
    return count;
}

int published_cut_price(char *line)
{
    const char *open = strrchr(line, '('), *digits = open ? skip_spaces(open + 1) : "";
    size_t length = strspn(digits, DIGITS);
    const char *close = skip_spaces(digits + length), *unit = after_prefix_any_case(close, "point");
    if (unit) close = unit + (tolower((unsigned char)*unit) == 's');
    if (length == 0 || length > MOST_DIGITS || !same_text(close, ")")) return -1;
    int price = (int)strtol(digits, NULL, 10);
    cut_at(line, open);
    return price;
}

char published_cut_letter(char *line)
{
    const char *open = strrchr(line, '[');
    if (!open || !isalpha((unsigned char)open[1]) || !same_text(open + 2, "]")) return '\0';
    char letter = (char)toupper(open[1]);
    cut_at(line, open);
    return letter;
}

char *published_line_trim(char *line)
{
    static const char *const bullets[] = {"- ", "* ", "• ", "> ", "# ", "## ", "### ", "#### "};
    line = trim_spaces(line);
    for (size_t i = 0; i < COUNT_OF(bullets); i++)
        if (after_prefix(line, bullets[i])) line = trim_spaces(line + strlen(bullets[i]));
    char *bold_end = after_prefix(line, "**") ? strstr(line + 2, "**") : NULL;
    if (bold_end) {
        bold_end[0] = bold_end[1] = ' ';
        line += 2;
    }
    cut_at(line, before_any(line, strchr(line, '\0'), " ;,."));
    return line;
}

static const char *after_count(const char *at)
{
    const char *digits = *at == 'x' || *at == 'X' ? at + 1 : after_prefix(at, "×");
    if (!digits) return NULL;
    digits += strspn(digits, " ");
    return isdigit((unsigned char)*digits) ? digits + strspn(digits, DIGITS) : NULL;
}

static bool is_single_line(const char *text)
{
    return !*skip_spaces(strchrnul(skip_spaces(text), '\n'));
}

/* A line ends with its last bracket, or with the count that follows it. */
void published_break_single_line(char *text)
{
    if (!is_single_line(text)) return;
    bool quoted = false;
    for (char *at = text; *at; at++) {
        quoted ^= *at == '"';
        const char *end = quoted ? NULL : *at == ')' ? at + 1 : *at == ' ' ? after_count(at + 1) : NULL;
        if (!end || *end != ' ') continue;
        const char *next = skip_spaces(end);
        if (*next != '(' && *next != '[' && !after_count(next)) text[end - text] = '\n';
    }
}

static bool is_published_line(const char *line)
{
    if (after_prefix_any_case(line, "army") || after_prefix_any_case(line, "piece ")) return false;
    if (find_count(line, before_any(line, strchrnul(line, '\n'), " \r*"))) return true;
    return ability_read_name(&line) != ABILITIES && *line == '(';
}

bool army_text_is_published(const char *text)
{
    if (is_single_line(text))
        return strchr(text, '(') &&
               !(strcasestr(text, "piece ") && strcasestr(text, "front") && strchr(text, ':'));
    for (const char *line = skip_spaces(text); *line; line = skip_spaces(strchrnul(line, '\n')))
        if (is_published_line(line + strspn(line, "-* "))) return true;
    return false;
}
