#include "rules/notation/alphabets.h"

#include <ctype.h>
#include <string.h>
#include <unicase.h>

#include "common/lookalikes.h"
#include "common/utf8.h"
#include "rules/notation/piece_letters.h"

enum likeness { UNLIKE, LOOKS_ALIKE, SAME };

static enum likeness compare(const char *letter, const struct word *word, size_t index)
{
    enum likeness likeness = SAME;
    for (const char *end = letter + strlen(letter); letter < end; index++) {
        uint32_t wanted = utf8_next(&letter, end);
        if (!word->text[index]) return UNLIKE;
        if (uc_toupper(word->typed[index]) == uc_toupper(wanted)) continue;
        /* Only Latin is taken for another script: Cyrillic С is no Spanish C, nor К an English K. */
        if (wanted < 0x80 || word->typed[index] >= 0x80 ||
            toupper(lookalike_in_move(wanted)) != toupper(word->text[index]))
            return UNLIKE;
        likeness = LOOKS_ALIKE;
    }
    return likeness;
}

struct own_letter own_letter_at(const struct word *word, size_t index, const struct alphabets *alphabets)
{
    struct own_letter found = {.is_capital = uc_tolower(word->typed[index]) != word->typed[index]};
    for (size_t i = 0; alphabets && i < alphabets->count; i++) {
        const char *const *letters = alphabets->letters[i];
        if (!letters) letters = piece_letters_at(0)->letters + KNIGHT;
        for (enum kind kind = KNIGHT; kind < KIND_COUNT; kind++) {
            const char *letter = letters[kind - KNIGHT];
            enum likeness likeness = compare(letter, word, index);
            size_t length = likeness == UNLIKE ? 0 : utf8_count(letter, strlen(letter));
            if (length == 0 || length < found.length) continue;
            if (length > found.length) found.kinds = 0;
            found.length = length;
            found.kinds |= 1U << kind;
            /* In Russian, a Latin K may be the knight that it looks like, or the English king. */
            enum kind english = kind_of_letter(piece_letter(word->text[index]));
            if (likeness == LOOKS_ALIKE && length == 1 && english != KIND_COUNT) found.kinds |= 1U << english;
        }
    }
    return found;
}
