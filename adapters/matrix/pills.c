#include "adapters/matrix/pills.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "adapters/matrix/ids.h"
#include "common/strings.h"
#include "common/utf8.h"

enum { LONGEST_LABEL = 512 };

const char *next_whole_word(const char *text, const char *from, const char *word)
{
    size_t length = strlen(word);
    for (const char *at = from; length && (at = strstr(at, word)); at++)
        if ((at == text || !isalnum((unsigned char)at[-1])) && !isalnum((unsigned char)at[length])) return at;
    return NULL;
}

static void add_percent_decoded(struct buffer *out, const char *text)
{
    for (; *text && *text != '?'; text++) {
        if (*text == '%' && isxdigit((unsigned char)text[1]) && isxdigit((unsigned char)text[2])) {
            buffer_add_char(out, (char)strtol((const char[]){text[1], text[2], '\0'}, NULL, 16));
            text += 2;
        } else {
            buffer_add_char(out, *text);
        }
    }
}

const char *pill_target(struct arena *arena, const char *url, size_t length)
{
    struct buffer user = {.arena = arena};
    const char *link = arena_bytes(arena, url, length);
    const char *id = after_prefix_any_case(link, "https://matrix.to/#/");
    if (!id && (id = after_prefix_any_case(link, "matrix:u/"))) buffer_add_char(&user, '@');
    if (id) add_percent_decoded(&user, id);
    return is_user_id(buffer_text(&user)) ? user.data : NULL;
}

/* Adds the character or entity at `at`, and returns what follows it. */
static const char *add_character(struct buffer *out, const char *at)
{
    static const char *const entities[][2] = {{"&amp;", "&"},   {"&lt;", "<"},   {"&gt;", ">"},
                                              {"&quot;", "\""}, {"&apos;", "'"}, {"&nbsp;", " "}};
    for (size_t i = 0; *at == '&' && i < COUNT_OF(entities); i++) {
        if (!after_prefix(at, entities[i][0])) continue;
        buffer_add_text(out, entities[i][1]);
        return at + strlen(entities[i][0]);
    }
    if (after_prefix(at, "&#")) {
        bool is_hex = at[2] == 'x' || at[2] == 'X';
        char *end = NULL;
        unsigned long code = strtoul(at + 2 + is_hex, &end, is_hex ? 16 : 10);
        if (*end == ';' && code > 0 && code <= 0x10FFFF) {
            utf8_add(out, (uint32_t)code);
            return end + 1;
        }
    }
    buffer_add_char(out, *at);
    return at + 1;
}

static const char *anchor_target(struct arena *arena, const char *tag, size_t length)
{
    if (!after_prefix_any_case(tag, "<a") || !isspace((unsigned char)tag[2])) return NULL;
    const char *value = strcasestr(arena_bytes(arena, tag, length), "href=");
    if (!value) return NULL;
    value += strlen("href=");
    value += *value == '"' || *value == '\'';
    return pill_target(arena, value, strcspn(value, "\"' "));
}

static void add_pill(struct pills *pills, const struct buffer *words, size_t start, const char *user)
{
    const char *text = buffer_text(words);
    size_t length = words->length - start;
    char *label = trim_spaces(arena_bytes(words->arena, text + start, length <= LONGEST_LABEL ? length : 0));
    struct pill *pill = &pills->items[pills->count++];
    *pill = (struct pill){.user = user, .label = label};
    for (const char *at = text; (at = next_whole_word(text, at, label)) && at < text + start;
         at += strlen(label))
        pill->earlier++;
}

struct pills pills_read(struct arena *arena, const char *html)
{
    struct pills pills = {0};
    struct buffer words = {.arena = arena};
    const char *quote_end =
        after_prefix(skip_spaces(html), "<mx-reply>") ? strstr(html, "</mx-reply>") : NULL;
    const char *user = NULL;
    size_t start = 0;
    for (const char *at = quote_end ? quote_end : html; *at && pills.count < MOST_MENTIONS;) {
        if (*at != '<') {
            at = add_character(&words, at);
            continue;
        }
        size_t length = strcspn(at, ">");
        if (user && after_prefix_any_case(at, "</a>")) {
            add_pill(&pills, &words, start, user);
            user = NULL;
        } else if (!user) {
            user = anchor_target(arena, at, length);
            buffer_add_char(&words, ' ');
            start = words.length;
        }
        at += length + (at[length] == '>');
    }
    return pills;
}
