#include "common/settings.h"

#include <assert.h>
#include <ctype.h>
#include <ini.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "common/files.h"
#include "common/lookalikes.h"
#include "common/strings.h"
#include "common/utf8.h"

enum { LARGEST_FILE = 256 * 1024, LONGEST_LINE = 8192 };

struct value {
    const struct setting *setting;
    const char *name; /* section.key */
    const char *text;
    bool given;
    int line;
};

struct settings {
    struct arena arena;
    struct value *values;
    size_t count;
};

static struct value *find(const struct settings *settings, const char *name)
{
    for (size_t i = 0; i < settings->count; i++)
        if (same_word(settings->values[i].name, name)) return &settings->values[i];
    return NULL;
}

static void declare(struct settings *settings, const struct section *section)
{
    for (const struct setting *setting = section->settings; setting->key; setting++) {
        settings->values =
            arena_make_room(&settings->arena, settings->values, settings->count, sizeof *settings->values);
        settings->values[settings->count++] = (struct value){
            .setting = setting,
            .name = arena_format(&settings->arena, "%s.%s", section->name, setting->key),
            .text = setting->initial,
        };
    }
}

/* NULL if the text will do. */
static const char *what_it_must_be(struct arena *arena, const struct setting *setting, const char *text)
{
    if (setting->kind == SETTING_SWITCH && !read_switch(text, &(bool){false})) return "on or off";
    if (setting->kind == SETTING_INTEGER && !read_integer(text, setting->least, setting->most, &(int64_t){0}))
        return arena_format(arena, "a whole number from %" PRId64 " to %" PRId64, setting->least,
                            setting->most);
    return setting->check ? setting->check(text) : NULL;
}

static bool give(struct settings *settings, struct value *value, const char *text, struct problem *problem)
{
    if (!*text) return true;
    const char *wanted = what_it_must_be(&settings->arena, value->setting, text);
    if (wanted) return problem_set(problem, "%s must be %s", value->name, wanted);
    value->text = arena_string(&settings->arena, text);
    value->given = true;
    return true;
}

struct reading {
    struct settings *settings;
    char *rest;
    int line;
    int fault_line;
    struct problem fault;
};

static char *plain_copy(struct arena *arena, const char *text)
{
    struct buffer plain = {.arena = arena};
    add_plain_typography(&plain, text, strlen(text));
    return trim_spaces(buffer_take(&plain));
}

/* Lines go to inih without their indentation, which it would take for the rest of the value before. */
static char *next_line(char *out, int size, void *context)
{
    struct reading *reading = context;
    char *line = reading->fault_line ? NULL : strsep(&reading->rest, "\n");
    if (!line) return NULL;
    reading->line++;
    if (strlen(line) + 2 >= (size_t)size) {
        reading->fault_line = reading->line;
        problem_set(&reading->fault, "the line is longer than %d bytes", size - 3);
        return NULL;
    }
    const char *plain = plain_copy(&reading->settings->arena, line);
    bool holds_value = isalpha((unsigned char)*plain);
    utf8_copy(out, (size_t)size, holds_value ? skip_spaces(line) : plain);
    return out;
}

/* A comment begins with # or ; after a space, and not within quotes. A secret may hold " #1", so there a
 * space must follow the mark too. */
static const char *without_comment(struct arena *arena, const struct setting *setting, const char *written)
{
    char *text = arena_string(arena, written);
    char *closing = *text && strchr("\"'", *text) ? strchr(text + 1, *text) : NULL;
    for (char *at = closing ? closing : text; (at = strpbrk(at, "#;")); at++) {
        bool stands_alone = !at[1] || isspace((unsigned char)at[1]);
        bool is_meant = stands_alone || closing || setting->kind != SETTING_SECRET;
        if (!is_meant || (at > text && !isspace((unsigned char)at[-1]))) continue;
        *at = '\0';
        break;
    }
    return trim_spaces(text);
}

/* A secret is taken exactly as written, but for spaces and quotes around it. */
static const char *value_as_meant(struct arena *arena, const struct setting *setting, const char *written)
{
    char *text = plain_copy(arena, written);
    size_t length = strlen(text);
    bool quoted = length >= 2 && strchr("\"'", text[0]) && text[length - 1] == text[0];
    if (setting->kind == SETTING_SECRET) {
        while (after_prefix(written, "\u00A0"))
            written = skip_spaces(written + 2);
        text = arena_string(arena, written);
        length = strlen(text);
    }
    if (!quoted) return text;
    size_t quote = utf8_prefix(text, 1);
    text[length - quote] = '\0';
    return text + quote;
}

static bool unknown_key(const struct settings *settings, const char *name, struct problem *problem)
{
    if (name[0] == '.') return problem_set(problem, "%s needs a [section] line above it", name + 1);
    for (size_t i = 0; i < settings->count; i++)
        if (is_typo_of(name, settings->values[i].name))
            return problem_set(problem, "there is no key %s; did you mean %s?", name,
                               settings->values[i].name);
    return problem_set(problem, "there is no key %s; chancellor.conf.example lists them all", name);
}

static bool take_line(struct reading *reading, const char *section, const char *key, const char *text)
{
    struct arena *arena = &reading->settings->arena;
    char *name = arena_format(arena, "%s.%s", plain_copy(arena, section), plain_copy(arena, key));
    for (char *at = name; (at = strchr(at, '-'));)
        *at = '_';
    struct value *value = find(reading->settings, name);
    if (!value) return unknown_key(reading->settings, name, &reading->fault);
    if (value->line)
        return problem_set(&reading->fault, "%s was already set on line %d", value->name, value->line);
    value->line = reading->line;
    text = without_comment(arena, value->setting, text);
    return give(reading->settings, value, value_as_meant(arena, value->setting, text), &reading->fault);
}

static int on_line(void *context, const char *section, const char *key, const char *text)
{
    struct reading *reading = context;
    if (!take_line(reading, section, key, text)) reading->fault_line = reading->line;
    return !reading->fault_line;
}

static bool read_file(struct settings *settings, const char *path, struct problem *problem)
{
    struct buffer text = {.arena = &settings->arena};
    if (!file_read_text(path, LARGEST_FILE, &text, problem)) return false;
    if (strlen(buffer_text(&text)) != text.length) return problem_set(problem, "%s is not a text file", path);

    /* Debian's inih takes its options at run time. */
    ini_max_line = LONGEST_LINE;
    ini_use_stack = false;
    ini_allow_inline_comments = false;
    ini_initial_alloc = LONGEST_LINE;
    struct reading reading = {.settings = settings, .rest = buffer_take(&text)};
    int bad_line = ini_parse_stream(next_line, &reading, on_line, &reading);
    if (bad_line > 0 && bad_line != reading.fault_line)
        return problem_set(problem, "%s, line %d: expected [section] or key = value", path, bad_line);
    return !reading.fault_line ||
           problem_set(problem, "%s, line %d: %s", path, reading.fault_line, reading.fault.text);
}

/* systemd's LoadCredential=matrix.password:FILE puts that file here. */
static bool read_credential(struct settings *settings, struct value *value, struct problem *problem)
{
    const char *folder = getenv("CREDENTIALS_DIRECTORY");
    if (!folder || value->setting->kind != SETTING_SECRET) return true;
    const char *path = arena_format(&settings->arena, "%s/%s", folder, value->name);
    if (access(path, F_OK) != 0) return true;
    struct buffer text = {.arena = &settings->arena};
    if (!file_read_text(path, LONGEST_LINE, &text, problem)) return false;
    return give(settings, value, trim_spaces(buffer_take(&text)), problem) ||
           problem_set(problem, "%s: %s", path, problem->text);
}

static bool read_variable(struct settings *settings, struct value *value, struct problem *problem)
{
    char *variable = arena_format(&settings->arena, "CHANCELLOR_%s", value->name);
    for (char *at = variable; *at; at++)
        *at = *at == '.' ? '_' : (char)toupper((unsigned char)*at);
    char *text = arena_string(&settings->arena, getenv(variable));
    return !text || give(settings, value, trim_spaces(text), problem) ||
           problem_set(problem, "%s: %s", variable, problem->text);
}

struct settings *settings_load(const char *path, const struct section *const *sections,
                               struct problem *problem)
{
    struct settings *settings = allocate(1, sizeof *settings);
    for (; *sections; sections++)
        declare(settings, *sections);

    bool ok = !path || read_file(settings, path, problem);
    for (size_t i = 0; ok && i < settings->count; i++)
        ok = read_credential(settings, &settings->values[i], problem) &&
             read_variable(settings, &settings->values[i], problem);
    if (ok) return settings;
    settings_free(settings);
    return NULL;
}

void settings_free(struct settings *settings)
{
    if (settings) arena_free(&settings->arena);
    free(settings);
}

static const struct value *declared(const struct settings *settings, const char *name)
{
    const struct value *value = find(settings, name);
    assert(value);
    return value;
}

const char *settings_text(const struct settings *settings, const char *name)
{
    return declared(settings, name)->text;
}

bool settings_switch(const struct settings *settings, const char *name)
{
    const char *text = settings_text(settings, name);
    bool on = false;
    return text && read_switch(text, &on) && on;
}

int64_t settings_integer(const struct settings *settings, const char *name)
{
    const char *text = settings_text(settings, name);
    int64_t number = 0;
    if (text) read_integer(text, INT64_MIN, INT64_MAX, &number);
    return number;
}

bool settings_given(const struct settings *settings, const char *name)
{
    return declared(settings, name)->given;
}

bool settings_file_holds_secret(const struct settings *settings)
{
    for (const struct value *value = settings->values; value < settings->values + settings->count; value++)
        if (value->setting->kind == SETTING_SECRET && value->line && value->given) return true;
    return false;
}
