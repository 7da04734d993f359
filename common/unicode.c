#include "common/unicode.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <unicase.h>
#include <uniconv.h>
#include <unigbrk.h>
#include <uninorm.h>
#include <unistr.h>
#include <uniwidth.h>

#include "common/strings.h"
#include "common/utf8.h"

static void add_folded(struct buffer *out, const char *text, size_t length)
{
    if (length == 0) return;
    size_t folded_length;
    uint8_t *folded = u8_casefold((const uint8_t *)text, length, NULL, UNINORM_NFC, NULL, &folded_length);
    if (!folded) abort();
    for (size_t i = 0; i < folded_length; i++) {
        buffer_add_char(out, (char)folded[i]);
        /* Turkish İ folds to i and a combining dot, but is typed in lower case as a plain i. */
        if (folded_length - i >= 3 && memcmp(folded + i, "i\u0307", 3) == 0) i += 2;
    }
    free(folded);
}

char *fold_case(struct arena *arena, const char *text)
{
    struct buffer folded = {.arena = arena};
    add_folded(&folded, text, strlen(text));
    return buffer_take(&folded);
}

bool same_name(const char *a, const char *b)
{
    return a && b ? same_text(after_name(a, b, strlen(b)), "") : a == b;
}

int compare_names(const char *a, const char *b)
{
    struct arena arena = {0};
    int order = strcmp(fold_case(&arena, a), fold_case(&arena, b));
    arena_free(&arena);
    return order;
}

bool name_contains(const char *text, const char *part)
{
    struct arena arena = {0};
    bool found = strstr(fold_case(&arena, text), fold_case(&arena, part)) != NULL;
    arena_free(&arena);
    return found;
}

/* Folding changes lengths (ß becomes ss), so the text is folded a grapheme at a time until it has covered the
 * name. */
static const char *after_folded(const char *text, const char *name, size_t length)
{
    struct buffer wanted = {0}, found = {0};
    add_folded(&wanted, name, length);
    for (const char *end = strchr(text, '\0'); found.length < wanted.length && text < end;) {
        const char *next = after_grapheme(text, end);
        add_folded(&found, text, (size_t)(next - text));
        text = next;
    }
    bool is_same = same_text(buffer_text(&wanted), buffer_text(&found));
    buffer_free(&wanted);
    buffer_free(&found);
    return is_same ? text : NULL;
}

const char *after_name(const char *text, const char *name, size_t length)
{
    /* Every message is tried against every command, so ASCII is compared without allocating. */
    for (size_t i = 0; i < length; i++) {
        if ((text[i] | name[i]) & 0x80) return after_folded(text, name, length);
        if (tolower(text[i]) != tolower(name[i])) return NULL;
    }
    return text[length] & 0x80 ? after_folded(text, name, length) : text + length;
}

static const char *after_unaccented(const char *text, uint32_t letter)
{
    enum { DIAERESIS = 0x308 };
    ucs4_t parts[UC_DECOMPOSITION_MAX_LENGTH];
    if (uc_canonical_decomposition(letter, parts) != 2) return NULL;
    uint8_t base[4];
    int length = u8_uctomb(base, parts[0], sizeof base);
    const char *end = after_name(text, (const char *)base, (size_t)length);
    return end && parts[1] == DIAERESIS && tolower((unsigned char)*end) == 'e' ? end + 1 : end;
}

/* The first letter, small and without its accents. */
static uint32_t plain_initial(const char *text)
{
    if (!(*text & 0x80)) return (uint32_t)tolower(*text);
    ucs4_t parts[UC_DECOMPOSITION_MAX_LENGTH] = {0};
    u8_strmbtouc(parts, (const uint8_t *)text);
    ucs4_t letter;
    do
        letter = parts[0];
    while (uc_canonical_decomposition(letter, parts) > 0);
    return uc_tolower(letter);
}

const char *after_spelling(const char *text, const char *name, size_t length)
{
    /* Every message is tried against every command in several languages, and folding is slow. */
    if (length > 0 && plain_initial(text) != plain_initial(name)) return NULL;
    for (const char *end = name + length; text && name < end;) {
        const char *next = name;
        while (next < end && !(*next & 0x80))
            next++;
        uint32_t letter = next == name ? utf8_next(&next, end) : 0;
        const char *rest = after_name(text, name, (size_t)(next - name));
        text = rest || !letter ? rest : after_unaccented(text, letter);
        name = next;
    }
    return text;
}

const char *after_grapheme(const char *text, const char *end)
{
    return (const char *)u8_grapheme_next((const uint8_t *)text, (const uint8_t *)end);
}

/* An emoji with a skin tone is made of several wide characters, and is shown as one. */
static int grapheme_columns(const char *start, const char *end)
{
    int columns = u8_width((const uint8_t *)start, (size_t)(end - start), "UTF-8");
    return columns > 2 ? 2 : columns;
}

int text_columns(const char *text)
{
    int columns = 0;
    for (const char *end = strchr(text, '\0'), *next; text < end; text = next) {
        next = after_grapheme(text, end);
        columns += grapheme_columns(text, next);
    }
    return columns;
}

void add_padded(struct buffer *out, const char *text, int columns, bool to_the_right)
{
    int spare = columns - text_columns(text);
    if (spare >= 0) {
        buffer_format(out, "%*s%s%*s", to_the_right ? spare : 0, "", text, to_the_right ? 0 : spare, "");
        return;
    }
    int left = columns - 1;
    for (const char *end = strchr(text, '\0'), *next; text < end; text = next) {
        next = after_grapheme(text, end);
        if (grapheme_columns(text, next) > left) break;
        left -= grapheme_columns(text, next);
        buffer_add(out, text, (size_t)(next - text));
    }
    buffer_format(out, "…%*s", left, "");
}

/* Returns the file's encoding, and takes its byte-order mark off. */
static const char *take_encoding(struct bytes *file)
{
    static const struct {
        const char *mark;
        size_t length;
        const char *encoding;
    } marks[] = {{"\xFF\xFE\0\0", 4, "UTF-32LE"},
                 {"\0\0\xFE\xFF", 4, "UTF-32BE"},
                 {"\xFF\xFE", 2, "UTF-16LE"},
                 {"\xFE\xFF", 2, "UTF-16BE"},
                 {"\xEF\xBB\xBF", 3, "UTF-8"}};
    for (size_t i = 0; i < COUNT_OF(marks); i++) {
        if (file->length < marks[i].length || memcmp(file->data, marks[i].mark, marks[i].length) != 0)
            continue;
        *file = (struct bytes){file->data + marks[i].length, file->length - marks[i].length};
        return marks[i].encoding;
    }
    return utf8_is_valid((const char *)file->data, file->length) ? "UTF-8" : "WINDOWS-1252";
}

void add_decoded_file(struct buffer *out, struct bytes file)
{
    if (file.length == 0) return;
    const char *encoding = take_encoding(&file);
    char *converted = NULL;
    size_t length = file.length;
    if (!same_text(encoding, "UTF-8")) {
        converted = (char *)u8_conv_from_encoding(encoding, iconveh_question_mark, (const char *)file.data,
                                                  file.length, NULL, NULL, &length);
        if (!converted && file.length > 0) abort();
    }
    for (const char *at = converted ? converted : (const char *)file.data, *end = at + length; at < end;) {
        uint32_t character = utf8_next(&at, end);
        if (character == '\r' && at < end && *at == '\n') continue;
        utf8_add(out, character == '\r' ? '\n' : character);
    }
    free(converted);
}
