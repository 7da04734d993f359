/* The format is in the GNU gettext manual, under "The Format of GNU MO Files". */
#include "common/language.h"

#include <ctype.h>
#include <dirent.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/files.h"
#include "common/log.h"
#include "common/plural_rule.h"
#include "common/sentence.h"
#include "common/sentence_marks.h"
#include "common/strings.h"
#include "common/template_check.h"
#include "common/utf8.h"

#define MO_MAGIC UINT32_C(0x950412de)
enum {
    MO_COUNT_AT = 8,
    MO_SOURCES_AT = 12,
    MO_TRANSLATIONS_AT = 16,
    MO_ROW_BYTES = 8,
    MO_CONTEXT_END = 0x04
};
enum {
    LARGEST_CATALOGUE = 16 << 20,
    MOST_PLURAL_FORMS = 6,
    COUNTS_TRIED = 200,
    LONGEST_LOGGED = 80,
    LONGEST_KEY = 512
};

/* It points into the file, so that a language costs little more memory than that. */
struct entry {
    struct bytes key;
    struct bytes forms; /* with a NUL after each */
};

struct language {
    struct arena arena;
    const char *code, *plural_rule;
    unsigned plural_forms;
    struct entry *entries; /* sorted by key */
    size_t count, refused;
    const char *name;
    const char *piece_letters[LETTERED_PIECES]; /* all NULL if they are the English ones */
    struct language *next;
};

struct mo_file {
    struct bytes bytes;
    bool is_big_endian, is_damaged;
};

static uint32_t number_at(struct mo_file *file, uint64_t offset)
{
    file->is_damaged |= offset + 4 > file->bytes.length;
    uint32_t number = 0;
    for (unsigned i = 0; i < 4 && !file->is_damaged; i++)
        number = number << 8 | file->bytes.data[offset + (file->is_big_endian ? i : 3 - i)];
    return number;
}

/* It is followed by a NUL, and has one between plural forms. */
static struct bytes string_at(struct mo_file *file, uint64_t table, uint32_t index)
{
    uint64_t row = number_at(file, table) + (uint64_t)MO_ROW_BYTES * index;
    uint64_t length = number_at(file, row), offset = number_at(file, row + 4);
    file->is_damaged |= offset + length >= file->bytes.length || file->bytes.data[offset + length] != '\0';
    return file->is_damaged ? bytes_of_text("") : (struct bytes){file->bytes.data + offset, (size_t)length};
}

/* Returns how many there are, which may be more than were stored. */
static unsigned split_forms(struct bytes string, const char *forms[MOST_PLURAL_FORMS])
{
    unsigned count = 0;
    for (size_t at = 0; at <= string.length; at += strlen((const char *)string.data + at) + 1, count++)
        if (count < MOST_PLURAL_FORMS) forms[count] = (const char *)string.data + at;
    return count;
}

static bool read_plural_rule(struct language *language, const char *header, struct problem *problem)
{
    const char *forms = strstr(header, "nplurals="), *rule = forms ? strstr(forms, "plural=") : NULL;
    if (!rule) return problem_set(problem, "its header has no Plural-Forms");
    unsigned long count = strtoul(forms + strlen("nplurals="), NULL, 10);
    if (count < 1 || count > MOST_PLURAL_FORMS)
        return problem_set(problem, "its nplurals is not from 1 to %d", MOST_PLURAL_FORMS);
    language->plural_forms = (unsigned)count;
    language->plural_rule = rule + strlen("plural=");
    for (uint64_t n = 0, form; n < COUNTS_TRIED; n++)
        if (!plural_rule_apply(language->plural_rule, n, &form) || form >= count)
            return problem_set(problem, "its Plural-Forms gives no form for %u", (unsigned)n);
    return true;
}

static bool check_forms(const struct language *language, const struct source_template *source,
                        struct bytes translated, struct problem *problem)
{
    const char *forms[MOST_PLURAL_FORMS];
    unsigned count = split_forms(translated, forms), needed = source->plural ? language->plural_forms : 1;
    if (count != needed) return problem_set(problem, "it has %u forms, and needs %u", count, needed);
    for (unsigned i = 0; i < count; i++) {
        if (!*forms[i]) return problem_set(problem, "one of its forms is empty");
        if (!template_check(source, forms[i], problem)) return false;
    }
    return true;
}

static void refuse_entry(struct language *language, const char *template, const char *why)
{
    log_warning("language %s: the translation of \"%.*s\" is not used: %s", language->code,
                (int)utf8_prefix(template, LONGEST_LOGGED), template, why);
    language->refused++;
}

static void add_entry(struct language *language, struct bytes english, struct bytes translated)
{
    const char *sources[MOST_PLURAL_FORMS] = {0};
    split_forms(english, sources);
    struct entry entry = {bytes_of_text(sources[0]), translated};
    struct source_template source = {.template = sources[0], .plural = sources[1]};
    const char *context_end = strchr(sources[0], MO_CONTEXT_END);
    if (context_end) {
        source.context = arena_bytes(&language->arena, sources[0], (size_t)(context_end - sources[0]));
        source.template = context_end + 1;
        entry.key = bytes_of_text(
            arena_format(&language->arena, "%s%c%s", source.context, SENTENCE_CONTEXT, source.template));
    }
    struct problem problem;
    if (check_forms(language, &source, translated, &problem))
        language->entries[language->count++] = entry;
    else
        refuse_entry(language, source.template, problem.text);
}

static int compare_entries(const void *first, const void *second)
{
    struct bytes a = ((const struct entry *)first)->key, b = ((const struct entry *)second)->key;
    if (a.length != b.length) return a.length < b.length ? -1 : 1;
    return memcmp(a.data, b.data, a.length);
}

static bool read_entries(struct language *language, struct mo_file *file, struct problem *problem)
{
    file->is_big_endian = number_at(file, 0) != MO_MAGIC;
    if (number_at(file, 0) != MO_MAGIC) return problem_set(problem, "it was not compiled by msgfmt");
    /* The header is the translation of "", which sorts first. */
    const char *header = (const char *)string_at(file, MO_TRANSLATIONS_AT, 0).data;
    if (!file->is_damaged && !read_plural_rule(language, header, problem)) return false;
    uint32_t count = number_at(file, MO_COUNT_AT);
    file->is_damaged |= count > file->bytes.length / MO_ROW_BYTES;
    if (!file->is_damaged) language->entries = arena_allocate(&language->arena, count, sizeof(struct entry));
    for (uint32_t i = 1; i < count && !file->is_damaged; i++) {
        struct bytes english = string_at(file, MO_SOURCES_AT, i);
        struct bytes translated = string_at(file, MO_TRANSLATIONS_AT, i);
        if (!file->is_damaged) add_entry(language, english, translated);
    }
    if (file->is_damaged) return problem_set(problem, "it is damaged or cut short");
    if (language->count > 0) qsort(language->entries, language->count, sizeof(struct entry), compare_entries);
    return true;
}

static const struct sentence
    /* Translators: your language's own name, and then its names in English and other languages, with commas:
       "Deutsch, German, alemán". */
    *const own_names = WORDS_IN("the names of this language", "English"),
           /* Translators: the letters of the knight, bishop, rook, queen and king in moves, in that order. */
    *const own_letters = WORDS_IN("piece letters", "N B R Q K");

/* One letter, or two as in Russian's king. O is for castling, and X for a capture. */
static bool is_piece_letter(const char *letter)
{
    size_t length = letter ? strlen(letter) : 0;
    for (size_t i = 0; i < length; i++)
        if (!(letter[i] & 0x80) && !isalpha((unsigned char)letter[i])) return false;
    return length > 0 && utf8_count(letter, length) <= 2 && !same_word(letter, "O") &&
           !same_word(letter, "X");
}

static void read_piece_letters(struct language *language)
{
    const char *entry = language_entry(language, own_letters->context, own_letters->template);
    if (!entry || same_text(entry, own_letters->template)) return;
    char *rest = arena_string(&language->arena, entry);
    const char *letters[LETTERED_PIECES];
    bool is_good = true;
    for (size_t i = 0; i < LETTERED_PIECES && is_good; i++) {
        is_good = is_piece_letter(letters[i] = strsep(&rest, " "));
        for (size_t j = 0; j < i && is_good; j++)
            is_good = !same_word(letters[i], letters[j]);
    }
    if (is_good && !rest)
        memcpy(language->piece_letters, letters, sizeof letters);
    else
        refuse_entry(language, own_letters->template, "it is not five different letters with spaces between");
}

static struct language *read_language(const char *code, struct bytes file, bool copies,
                                      struct problem *problem)
{
    struct language *language = allocate(1, sizeof *language);
    language->code = arena_string(&language->arena, code);
    if (copies) file.data = arena_bytes(&language->arena, file.data, file.length);
    if (!read_entries(language, &(struct mo_file){.bytes = file}, problem)) {
        language_free(language);
        return NULL;
    }
    const char *names = language_names(language);
    language->name = arena_bytes(&language->arena, names, strcspn(names, ","));
    read_piece_letters(language);
    return language;
}

struct language *language_read(const char *code, struct bytes file, struct problem *problem)
{
    return read_language(code, file, true, problem);
}

struct language *language_read_constant(const char *code, struct bytes file, struct problem *problem)
{
    return read_language(code, file, false, problem);
}

struct language *language_read_file(const char *path, struct problem *problem)
{
    struct arena arena = {0};
    const char *slash = strrchr(path, '/'), *name = slash ? slash + 1 : path;
    struct buffer file = {.arena = &arena};
    struct language *language = NULL;
    if (file_read(path, LARGEST_CATALOGUE, &file, problem))
        language = language_read(arena_bytes(&arena, name, strcspn(name, ".")), buffer_bytes(&file), problem);
    arena_free(&arena);
    return language;
}

size_t language_entry_count(const struct language *language)
{
    return language->count;
}

size_t language_refused_count(const struct language *language)
{
    return language->refused;
}

void language_free(struct language *language)
{
    if (language) arena_free(&language->arena);
    free(language);
}

static struct language *loaded;
static const struct language *_Atomic by_default;

void languages_add(struct language *language)
{
    struct language **place = &loaded;
    while (*place && strcasecmp((*place)->code, language->code) < 0)
        place = &(*place)->next;
    struct language *replaced = *place && same_word((*place)->code, language->code) ? *place : NULL;
    language->next = replaced ? replaced->next : *place;
    *place = language;
    language_free(replaced);
}

static void load_file(const char *folder, const char *name)
{
    if (!same_text(strchr(name, '.'), ".mo")) return;
    char *path = format_string("%s/%s", folder, name);
    struct problem problem;
    struct language *language = language_read_file(path, &problem);
    if (language)
        languages_add(language);
    else
        log_warning("%s is not used: %s", path, problem.text);
    free(path);
}

void languages_load(const char *folder)
{
    DIR *listing = opendir(folder);
    if (!listing) return;
    for (const struct dirent *file; (file = readdir(listing));)
        load_file(folder, file->d_name);
    closedir(listing);
}

const struct language *language_after(const struct language *language)
{
    return language ? language->next : loaded;
}

const struct language *language_named(const char *code)
{
    const struct language *language = loaded;
    while (language && !same_word(language->code, code))
        language = language->next;
    return language;
}

const struct language *default_language(void)
{
    return by_default;
}

void default_language_set(const struct language *language)
{
    by_default = language;
}

const char *language_code(const struct language *language)
{
    return language ? language->code : NULL;
}

const char *language_name(const struct language *language)
{
    return language ? language->name : own_names->template;
}

const char *language_names(const struct language *language)
{
    if (!language) return "English, Englisch, inglés, ingles, английский";
    const char *names = language_entry(language, own_names->context, own_names->template);
    return names ? names : language->code;
}

/* gettext writes pt_BR where Discord and browsers write pt-BR. */
bool language_suits_locale(const struct language *language, const char *locale)
{
    for (const char *code = language ? language->code : "en"; *code; code++, locale++)
        if (tolower((unsigned char)*locale) != (*code == '_' ? '-' : tolower((unsigned char)*code)))
            return false;
    return !*locale || *locale == '-';
}

const char *const *language_piece_letters(const struct language *language)
{
    return language && language->piece_letters[0] ? language->piece_letters : NULL;
}

unsigned language_plural_form(const struct language *language, int64_t count)
{
    uint64_t size = count < 0 ? -(uint64_t)count : (uint64_t)count, form = size != 1;
    if (!language) return (unsigned)form;
    plural_rule_apply(language->plural_rule, size, &form);
    return form < language->plural_forms ? (unsigned)form : 0;
}

const char *language_find(const struct language *language, struct bytes key, unsigned plural_form)
{
    if (!language || language->count == 0) return NULL;
    const struct entry *entry = bsearch(&(struct entry){.key = key}, language->entries, language->count,
                                        sizeof *entry, compare_entries);
    if (!entry) return NULL;
    if (plural_form == 0) return (const char *)entry->forms.data;
    const char *forms[MOST_PLURAL_FORMS] = {0};
    split_forms(entry->forms, forms);
    return forms[plural_form];
}

const char *language_entry(const struct language *language, const char *context, const char *template)
{
    if (!language || !context) return language_find(language, bytes_of_text(template), 0);
    char key[LONGEST_KEY];
    snprintf(key, sizeof key, "%s%c%s", context, SENTENCE_CONTEXT, template);
    return language_find(language, bytes_of_text(key), 0);
}
