#include "daemon/cli/json_tables.h"

#include <stdio.h>
#include <string.h>

#include "common/strings.h"
#include "common/unicode.h"
#include "common/utf8.h"

/* Players choose their names, so nothing in a value may move the cursor or change the terminal. */
static char *text_of(struct arena *arena, struct json_object *value)
{
    const char *text = value ? json_object_get_string(value) : "-";
    if (json_object_is_type(value, json_type_boolean)) text = json_object_get_boolean(value) ? "yes" : "no";
    struct buffer clean = {.arena = arena};
    utf8_add_clean(&clean, text, strlen(text));
    return buffer_take(&clean);
}

static char *without(char *text, const char *characters)
{
    for (char *at = text; (at = strpbrk(at, characters));)
        *at = ' ';
    return text;
}

static const char *label_of(struct arena *arena, const char *key)
{
    const char *flag = after_prefix(key, "is_");
    return without(arena_string(arena, flag ? flag : key), "_");
}

static void print_table(struct arena *arena, struct json_object *rows)
{
    size_t count = 1 + json_count(rows);
    struct buffer *lines = arena_allocate(arena, count, sizeof *lines);
    const char **cells = arena_allocate(arena, count, sizeof *cells);
    for (struct json_walk column = json_walk(json_item(rows, 0)); json_step(&column);) {
        int width = 0;
        for (size_t i = 0; i < count; i++) {
            cells[i] = i ? without(text_of(arena, json_member(json_item(rows, i - 1), column.key)), "\n\t")
                         : label_of(arena, column.key);
            if (text_columns(cells[i]) > width) width = text_columns(cells[i]);
        }
        for (size_t i = 0; i < count; i++) {
            lines[i].arena = arena;
            add_padded(&lines[i], cells[i], width + 2, false);
        }
    }
    for (size_t i = 0; i < count; i++)
        puts(trim_spaces(buffer_take(&lines[i])));
}

static bool is_sentence(const char *key)
{
    return same_text(key, "done") || same_text(key, "note");
}

void print_as_tables(struct json_object *answer)
{
    struct arena arena = {0};
    size_t printed = 0;
    for (struct json_walk at = json_walk(answer); json_step(&at);) {
        if (json_object_is_type(at.value, json_type_array) || is_sentence(at.key)) continue;
        const char *text = text_of(&arena, at.value);
        printf("%s:%c%s\n", label_of(&arena, at.key), strchr(text, '\n') ? '\n' : ' ', text);
        printed++;
    }
    for (struct json_walk at = json_walk(answer); json_step(&at);) {
        if (is_sentence(at.key)) puts(text_of(&arena, at.value));
        if (!json_object_is_type(at.value, json_type_array)) continue;
        if (printed && json_count(at.value)) printf("\n%s:\n", label_of(&arena, at.key));
        if (json_count(at.value))
            print_table(&arena, at.value);
        else if (!printed)
            puts("None.");
    }
    arena_free(&arena);
}
