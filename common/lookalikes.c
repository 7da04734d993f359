#include "common/lookalikes.h"

#include "common/utf8.h"

enum scope { ANYWHERE, IN_MOVES };

struct lookalike {
    uint32_t first, last;
    const char *plain;
    enum scope scope;
};

/* In order of code point. */
static const struct lookalike lookalikes[] = {
    {0x00A0, 0x00A0, " ", ANYWHERE},   /* no-break space */
    {0x00AB, 0x00AB, "\"", ANYWHERE},  /* « */
    {0x00AD, 0x00AD, "", ANYWHERE},    /* soft hyphen */
    {0x00BB, 0x00BB, "\"", ANYWHERE},  /* » */
    {0x00D7, 0x00D7, "x", IN_MOVES},   /* × */
    {0x0410, 0x0410, "A", IN_MOVES},   /* Cyrillic А */
    {0x0412, 0x0412, "B", IN_MOVES},   /* Cyrillic В */
    {0x0415, 0x0415, "E", IN_MOVES},   /* Cyrillic Е */
    {0x041A, 0x041A, "K", IN_MOVES},   /* Cyrillic К */
    {0x041C, 0x041C, "M", IN_MOVES},   /* Cyrillic М */
    {0x041D, 0x041D, "H", IN_MOVES},   /* Cyrillic Н */
    {0x041E, 0x041E, "O", IN_MOVES},   /* Cyrillic О */
    {0x0420, 0x0420, "P", IN_MOVES},   /* Cyrillic Р */
    {0x0421, 0x0421, "C", IN_MOVES},   /* Cyrillic С */
    {0x0422, 0x0422, "T", IN_MOVES},   /* Cyrillic Т */
    {0x0425, 0x0425, "X", IN_MOVES},   /* Cyrillic Х */
    {0x0430, 0x0430, "a", IN_MOVES},   /* Cyrillic а */
    {0x0435, 0x0435, "e", IN_MOVES},   /* Cyrillic е */
    {0x043A, 0x043A, "k", IN_MOVES},   /* Cyrillic к */
    {0x043E, 0x043E, "o", IN_MOVES},   /* Cyrillic о */
    {0x0440, 0x0440, "p", IN_MOVES},   /* Cyrillic р */
    {0x0441, 0x0441, "c", IN_MOVES},   /* Cyrillic с */
    {0x0445, 0x0445, "x", IN_MOVES},   /* Cyrillic х */
    {0x044C, 0x044C, "b", IN_MOVES},   /* Cyrillic ь */
    {0x04BB, 0x04BB, "h", IN_MOVES},   /* Cyrillic һ */
    {0x0501, 0x0501, "d", IN_MOVES},   /* Cyrillic ԁ */
    {0x2000, 0x200A, " ", ANYWHERE},   /* spaces of fixed widths */
    {0x200B, 0x200B, "", ANYWHERE},    /* zero-width space */
    {0x200E, 0x200F, "", ANYWHERE},    /* direction marks */
    {0x2010, 0x2015, "-", ANYWHERE},   /* hyphens and dashes */
    {0x2018, 0x201B, "'", ANYWHERE},   /* curly single quotes */
    {0x201C, 0x201F, "\"", ANYWHERE},  /* curly double quotes */
    {0x2020, 0x2020, "+", IN_MOVES},   /* † */
    {0x2021, 0x2021, "#", IN_MOVES},   /* ‡ */
    {0x2026, 0x2026, "...", ANYWHERE}, /* … */
    {0x202F, 0x202F, " ", ANYWHERE},   /* narrow no-break space */
    {0x2032, 0x2032, "'", ANYWHERE},   /* prime */
    {0x2033, 0x2033, "\"", ANYWHERE},  /* double prime */
    {0x203C, 0x203C, "!", IN_MOVES},   /* ‼ */
    {0x2049, 0x2049, "!", IN_MOVES},   /* ⁉ */
    {0x205F, 0x205F, " ", ANYWHERE},   /* mathematical space */
    {0x2060, 0x2060, "", ANYWHERE},    /* word joiner */
    {0x2192, 0x2192, "-", IN_MOVES},   /* → */
    {0x2212, 0x2212, "-", ANYWHERE},   /* minus */
    {0x2654, 0x2654, "K", IN_MOVES},   /* ♔ */
    {0x2655, 0x2655, "Q", IN_MOVES},   /* ♕ */
    {0x2656, 0x2656, "R", IN_MOVES},   /* ♖ */
    {0x2657, 0x2657, "B", IN_MOVES},   /* ♗ */
    {0x2658, 0x2658, "N", IN_MOVES},   /* ♘ */
    {0x2659, 0x2659, "P", IN_MOVES},   /* ♙ */
    {0x265A, 0x265A, "K", IN_MOVES},   /* ♚ */
    {0x265B, 0x265B, "Q", IN_MOVES},   /* ♛ */
    {0x265C, 0x265C, "R", IN_MOVES},   /* ♜ */
    {0x265D, 0x265D, "B", IN_MOVES},   /* ♝ */
    {0x265E, 0x265E, "N", IN_MOVES},   /* ♞ */
    {0x265F, 0x265F, "P", IN_MOVES},   /* ♟ */
    {0x3000, 0x3000, " ", ANYWHERE},   /* ideographic space */
    {0xFE0E, 0xFE0F, "", ANYWHERE},    /* variation selectors */
    {0xFEFF, 0xFEFF, "", ANYWHERE},    /* byte-order mark */
};

/* Full-width forms repeat ASCII from `!` to `~`, in its order. */
enum { FIRST_FULL_WIDTH = 0xFF01, LAST_FULL_WIDTH = 0xFF5E };

static const char *plain_form(uint32_t character, enum scope scope)
{
    for (size_t i = 0; i < COUNT_OF(lookalikes) && character >= lookalikes[i].first; i++)
        if (character <= lookalikes[i].last && lookalikes[i].scope == scope) return lookalikes[i].plain;
    return NULL;
}

void add_plain_typography(struct buffer *out, const char *text, size_t length)
{
    for (const char *at = text, *end = text + length; at < end;) {
        uint32_t character = utf8_next(&at, end);
        const char *plain = plain_form(character, ANYWHERE);
        if (plain)
            buffer_add_text(out, plain);
        else if (character >= FIRST_FULL_WIDTH && character <= LAST_FULL_WIDTH)
            utf8_add(out, character - FIRST_FULL_WIDTH + '!');
        else
            utf8_add(out, character);
    }
}

char lookalike_in_move(uint32_t character)
{
    const char *plain = plain_form(character, IN_MOVES);
    return *(plain ? plain : "");
}
