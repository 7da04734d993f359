#include "adapters/discord/api/slash_languages.h"

#include <string.h>
#include <unicase.h>
#include <unictype.h>

#include "adapters/discord/api/slash_commands.h"
#include "common/log.h"
#include "common/strings.h"
#include "common/unicode.h"
#include "common/utf8.h"
#include "common/wording.h"

enum { LONGEST_COMMAND = 8000 }; /* characters, with each field counted in its longest language */

/* Discord refuses the whole list for a locale that it does not know. */
static const char *const locales[] = {
    "bg", "cs", "da", "de", "el", "es-419", "es-ES", "fi", "fr",    "hi", "hr", "hu", "id", "it",    "ja",
    "ko", "lt", "nl", "no", "pl", "pt-BR",  "ro",    "ru", "sv-SE", "th", "tr", "uk", "vi", "zh-CN", "zh-TW",
};

struct localiser {
    struct arena arena;
    const struct language *language;
    size_t refused;
};

static void refuse(struct localiser *localiser, const char *english, const char *why)
{
    log_warning("language %s: the translation of \"%s\" is not used in slash commands: %s",
                language_code(localiser->language), english, why);
    localiser->refused++;
}

static size_t characters(const char *text)
{
    return text ? utf8_count(text, strlen(text)) : 0;
}

/* NULL takes the language's text away again. */
static void set_localised(const struct localiser *localiser, struct json_object *node, const char *field,
                          const char *text)
{
    for (size_t i = 0; i < COUNT_OF(locales); i++) {
        if (!language_suits_locale(localiser->language, locales[i])) continue;
        struct json_object *all = json_get_object(node, field);
        if (text)
            json_set_text(all ? all : json_set_object(node, field), locales[i], text);
        else if (all)
            json_object_object_del(all, locales[i]);
    }
}

static bool is_one_word(const char *name)
{
    for (const char *end = name + strlen(name); name < end;) {
        uint32_t character = utf8_next(&name, end);
        bool is_word = uc_is_general_category(character, UC_LETTER) ||
                       uc_is_general_category(character, UC_NUMBER) || character == '-' || character == '_';
        if (!is_word || uc_tolower(character) != character) return false;
    }
    return true;
}

static const char *own_name(const struct localiser *localiser, struct json_object *node)
{
    const char *english = json_get_text(node, "name");
    bool is_in_menu = !json_get_text(node, "description");
    return language_entry(localiser->language, is_in_menu ? NULL : SLASH_NAME_CONTEXT, english);
}

/* Of two with one translation the first keeps it, but an English name is never another command's. */
static bool is_taken(const struct localiser *localiser, struct json_object *siblings, size_t index,
                     const char *name)
{
    for (size_t i = 0; i < json_count(siblings); i++) {
        struct json_object *other = json_item(siblings, i);
        if (i != index && same_text(json_get_text(other, "name"), name)) return true;
        if (i < index && same_text(own_name(localiser, other), name)) return true;
    }
    return false;
}

static void localise_name(struct localiser *localiser, struct json_object *siblings, size_t index)
{
    struct json_object *node = json_item(siblings, index);
    const char *english = json_get_text(node, "name"), *name = own_name(localiser, node);
    if (!name || same_text(name, english)) return;
    if (characters(name) > SLASH_LONGEST_NAME)
        refuse(localiser, english, "it is over 32 characters");
    else if (json_get_text(node, "description") && !is_one_word(name))
        refuse(localiser, english, "it is not one word in small letters");
    else if (is_taken(localiser, siblings, index, name))
        refuse(localiser, english, "another command in its group has that name");
    else
        set_localised(localiser, node, "name_localizations", name);
}

static bool is_command(struct json_object *node)
{
    return json_get_integer(node, "type", SLASH_COMMAND) <= SLASH_GROUP;
}

/* What only holds subcommands is described by their names. */
static const char *names_of(struct localiser *localiser, struct json_object *subcommands)
{
    struct buffer names = {.arena = &localiser->arena};
    for (size_t i = 0; i < json_count(subcommands); i++) {
        const char *name = own_name(localiser, json_item(subcommands, i));
        if (name && characters(names.data) + strlen(", ") + characters(name) <= SLASH_LONGEST_DESCRIPTION)
            buffer_format(&names, "%s%s", names.length ? ", " : "", name);
    }
    return names.data;
}

static void localise_description(struct localiser *localiser, struct json_object *node)
{
    const char *english = json_get_text(node, "description"), *own = NULL;
    struct json_object *options = json_get_array(node, "options");
    if (json_count(options) > 0 && is_command(json_item(options, 0)))
        own = names_of(localiser, options);
    else if (english && language_entry(localiser->language, NULL, english))
        own = worded(&localiser->arena, localiser->language, WORDS_FROM(english));
    if (characters(own) > SLASH_LONGEST_DESCRIPTION)
        refuse(localiser, english, "it is over 100 characters");
    else if (own && *own)
        set_localised(localiser, node, "description_localizations", own);
}

/* Options keep their English names, because messages show them as they are typed. */
static void localise_node(struct localiser *localiser, struct json_object *siblings, size_t index)
{
    struct json_object *node = json_item(siblings, index), *options = json_get_array(node, "options");
    if (is_command(node)) localise_name(localiser, siblings, index);
    localise_description(localiser, node);
    for (size_t i = 0; i < json_count(options); i++)
        localise_node(localiser, options, i);
}

static size_t longest_form(struct json_object *node, const char *field, const char *localised_field)
{
    size_t longest = characters(json_get_text(node, field));
    struct json_object *all = json_get_object(node, localised_field);
    for (size_t i = 0; all && i < COUNT_OF(locales); i++) {
        size_t length = characters(json_get_text(all, locales[i]));
        if (length > longest) longest = length;
    }
    return longest;
}

static size_t size_of(struct json_object *node)
{
    size_t size = longest_form(node, "name", "name_localizations") +
                  characters(json_get_text(node, "value")) +
                  longest_form(node, "description", "description_localizations");
    struct json_object *parts = json_get_array(node, json_get_array(node, "choices") ? "choices" : "options");
    for (size_t i = 0; i < json_count(parts); i++)
        size += size_of(json_item(parts, i));
    return size;
}

static void take_back(const struct localiser *localiser, struct json_object *node)
{
    struct json_object *options = json_get_array(node, "options");
    set_localised(localiser, node, "name_localizations", NULL);
    set_localised(localiser, node, "description_localizations", NULL);
    for (size_t i = 0; i < json_count(options); i++)
        take_back(localiser, json_item(options, i));
}

size_t slash_localise(struct json_object *commands, const struct language *language)
{
    struct localiser localiser = {.language = language};
    for (size_t i = 0; i < json_count(commands); i++) {
        struct json_object *command = json_item(commands, i);
        localise_node(&localiser, commands, i);
        if (size_of(command) <= LONGEST_COMMAND) continue;
        refuse(&localiser, json_get_text(command, "name"),
               "with all that it holds, it is over 8,000 characters");
        take_back(&localiser, command);
    }
    arena_free(&localiser.arena);
    return localiser.refused;
}

size_t slash_language_check(const struct language *language, const struct command_spec *const *commands)
{
    struct json_object *all = slash_describe_in_english(commands);
    size_t refused = slash_localise(all, language);
    json_object_put(all);
    return refused;
}
