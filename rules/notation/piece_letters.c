#include "rules/notation/piece_letters.h"

#include <ctype.h>
#include <string.h>
#include <unicase.h>

#include "common/memory.h"
#include "common/utf8.h"

static const struct piece_letters languages[] = {
    {"en", {"", "N", "B", "R", "Q", "K"}},  /* English */
    {"de", {"", "S", "L", "T", "D", "K"}},  /* German, whose letters Danish, Norwegian and Swedish share */
    {"es", {"", "C", "A", "T", "D", "R"}},  /* Spanish */
    {"fr", {"", "C", "F", "T", "D", "R"}},  /* French */
    {"it", {"", "C", "A", "T", "D", "R"}},  /* Italian */
    {"nl", {"", "P", "L", "T", "D", "K"}},  /* Dutch */
    {"pl", {"", "S", "G", "W", "H", "K"}},  /* Polish */
    {"pt", {"", "C", "B", "T", "D", "R"}},  /* Portuguese */
    {"ru", {"", "К", "С", "Л", "Ф", "Кр"}}, /* Russian */
    {"uk", {"", "К", "С", "Т", "Ф", "Кр"}}, /* Ukrainian */
};

const struct piece_letters *piece_letters_at(size_t index)
{
    return index < COUNT_OF(languages) ? &languages[index] : NULL;
}

static bool spells(const char *letters, const uint32_t *characters, size_t count)
{
    /* Every move is looked up in every language, so Latin letters are compared without Unicode's tables. */
    if (count == 1 && *characters < 0x80 && !(*letters & 0x80))
        return *letters == toupper((int)*characters) && !letters[1];
    const char *end = letters + strlen(letters);
    for (size_t i = 0; i < count; i++)
        if (letters == end || uc_toupper(utf8_next(&letters, end)) != uc_toupper(characters[i])) return false;
    return letters == end;
}

unsigned foreign_kinds(const uint32_t *characters, size_t count)
{
    unsigned kinds = 0;
    for (enum kind kind = KNIGHT; kind < KIND_COUNT; kind++) {
        if (spells(languages[0].letters[kind], characters, count)) continue;
        for (size_t i = 1; i < COUNT_OF(languages); i++)
            if (spells(languages[i].letters[kind], characters, count)) kinds |= 1U << kind;
    }
    return kinds;
}
