#include "common/template_check.h"

#include <string.h>

#include "common/strings.h"
#include "common/template.h"
#include "common/utf8.h"

enum { LONGEST_TEMPLATE = 8000 /* bytes */, LONGEST_BUTTON = 80 /* characters */, MOST_NAMES = 64 };

struct names {
    struct slice items[MOST_NAMES];
    size_t count;
};

/* What a template holds besides words. */
struct contents {
    struct names slots;    /* whose values are shown */
    struct names choosers; /* slots whose values choose between alternatives */
    struct names commands; /* the first word of each */
    bool has_token[TOKEN_UNCLOSED + 1];
};

static bool has_name(const struct names *names, struct slice name)
{
    for (size_t i = 0; i < names->count; i++)
        if (same_slot_name(names->items[i], name)) return true;
    return false;
}

static void add_name(struct names *names, struct slice name)
{
    if (names->count < MOST_NAMES && !has_name(names, name)) names->items[names->count++] = name;
}

static struct slice first_word(struct slice text)
{
    const char *space = memchr(text.at, ' ', slice_length(text));
    return (struct slice){text.at, space ? space : text.end};
}

static void list_contents(struct contents *contents, struct slice template, bool is_in_code)
{
    bool is_bold = false, is_italic = false;
    struct token token, alternative;
    while (template_next(&template, is_in_code, &token)) {
        contents->has_token[token.kind] = true;
        is_bold ^= token.kind == TOKEN_BOLD;
        is_italic ^= token.kind == TOKEN_ITALIC;
        if (token.kind == TOKEN_SLOT) add_name(&contents->slots, token.name);
        if (token.kind == TOKEN_COMMAND) add_name(&contents->commands, first_word(token.text));
        if (token.kind == TOKEN_CODE || token.kind == TOKEN_COMMAND)
            list_contents(contents, token.text, true);
        if (token.kind != TOKEN_CHOICE) continue;
        if (slice_length(token.name) > 0) add_name(&contents->choosers, token.name);
        while (template_next_alternative(&token.text, &alternative))
            list_contents(contents, alternative.text, is_in_code);
    }
    contents->has_token[TOKEN_UNCLOSED] |= is_bold || is_italic;
}

/* `fault` goes before the first of `names` that is not allowed. */
static bool all_among(const struct names *names, const struct names *allowed, const char *fault,
                      struct problem *problem)
{
    for (const struct slice *name = names->items; name < names->items + names->count; name++)
        if (!has_name(allowed, *name))
            return problem_set(problem, "%s \"%.*s\"", fault, (int)slice_length(*name), name->at);
    return true;
}

static bool check_characters(const struct source_template *source, const char *translation,
                             struct problem *problem)
{
    size_t length = strlen(translation);
    if (length > LONGEST_TEMPLATE) return problem_set(problem, "it is over %d bytes", LONGEST_TEMPLATE);
    struct buffer clean = {0};
    utf8_add_clean(&clean, translation, length);
    bool is_clean = same_text(buffer_text(&clean), translation);
    buffer_free(&clean);
    if (!is_clean) return problem_set(problem, "it is not UTF-8, or has a control character");
    if (strchr(translation, '\n') && !strchr(source->template, '\n'))
        return problem_set(problem, "it has a line break, and the English has none");
    if (strchr(translation, '@') && !strchr(source->template, '@'))
        return problem_set(problem, "it has a mention, and the English has none");
    if (same_text(source->context, "button") && utf8_count(translation, length) > LONGEST_BUTTON)
        return problem_set(problem, "it is too long for a button, which takes %d characters", LONGEST_BUTTON);
    return true;
}

static bool check_styles(const struct contents *english, const struct contents *own, struct problem *problem)
{
    static const enum token_kind styles[] = {TOKEN_BOLD, TOKEN_ITALIC, TOKEN_CODE};
    if (own->has_token[TOKEN_UNCLOSED]) return problem_set(problem, "a brace or a style is never closed");
    for (size_t i = 0; i < COUNT_OF(styles); i++)
        if (own->has_token[styles[i]] && !english->has_token[styles[i]])
            return problem_set(problem, "it has markup that the English has not");
    return true;
}

bool template_check(const struct source_template *source, const char *translation, struct problem *problem)
{
    if (!check_characters(source, translation, problem)) return false;
    struct contents english = {0}, own = {0};
    list_contents(&english, slice_of(source->template), false);
    list_contents(&own, slice_of(translation), false);
    if (source->plural) {
        /* Any form may show the count, or leave it out as in "a move". */
        list_contents(&english, slice_of(source->plural), false);
        add_name(&english.slots, slice_of("count"));
        add_name(&own.slots, slice_of("count"));
    }
    return check_styles(&english, &own, problem) &&
           all_among(&own.slots, &english.slots, "there is no slot", problem) &&
           all_among(&own.choosers, &english.slots, "there is no slot", problem) &&
           all_among(&english.slots, &own.slots, "it leaves out the slot", problem) &&
           all_among(&own.commands, &english.commands, "the English has no command", problem) &&
           all_among(&english.commands, &own.commands, "it leaves out the command", problem);
}
