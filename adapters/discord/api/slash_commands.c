#include "adapters/discord/api/slash_commands.h"

#include <stdlib.h>
#include <string.h>

#include "adapters/discord/api/guilds.h"
#include "adapters/discord/api/slash_languages.h"
#include "common/strings.h"
#include "common/utf8.h"

enum { IN_GUILDS = 0, IN_DIRECT_CHATS = 1, INSTALLED_IN_GUILD = 0 };

void slash_free(struct slash *slash)
{
    table_free(&slash->ids, free);
}

static enum slash_type type_of(enum option_kind kind)
{
    switch (kind) {
    case OPTION_INTEGER: return SLASH_INTEGER;
    case OPTION_FLAG: return SLASH_BOOLEAN;
    case OPTION_PERSON: return SLASH_USER;
    case OPTION_FILE: return SLASH_ATTACHMENT;
    default: return SLASH_STRING;
    }
}

static void describe_option(struct json_object *described, const struct option_spec *option)
{
    json_set_integer(described, "type", type_of(option->kind));
    json_set_text(described, "name", option->name);
    json_set_text(described, "description", option->about);
    if (option->required) json_set_flag(described, "required", true);
    if (option->kind == OPTION_INTEGER && option->most > option->least) {
        json_set_integer(described, "min_value", option->least);
        json_set_integer(described, "max_value", option->most);
    }
    if (option->completes) json_set_flag(described, "autocomplete", true);
    if (option->completes || !option->choices) return;
    struct json_object *choices = json_set_array(described, "choices");
    for (const char *const *value = option->choices; *value; value++) {
        struct json_object *choice = json_push_object(choices);
        json_set_text(choice, "name", *value);
        json_set_text(choice, "value", *value);
    }
}

static struct json_object *options_of(struct json_object *node)
{
    struct json_object *options = json_get_array(node, "options");
    return options ? options : json_set_array(node, "options");
}

/* A long text is no option, since a form asks for it. */
static void describe_options(struct json_object *node, const struct command_spec *command, bool required)
{
    for (const struct option_spec *option = command->options; option && option->name; option++)
        if (option->required == required && option->kind != OPTION_LONG_TEXT)
            describe_option(json_push_object(options_of(node)), option);
}

static struct json_object *find_or_add(struct json_object *nodes, const char *name, enum slash_type type)
{
    for (size_t i = 0; i < json_count(nodes); i++)
        if (same_text(json_get_text(json_item(nodes, i), "name"), name)) return json_item(nodes, i);
    struct json_object *node = json_push_object(nodes);
    json_set_integer(node, "type", type);
    json_set_text(node, "name", name);
    return node;
}

/* Discord demands a description of what only holds subcommands, and hardly shows it: their names will do. */
static void name_in_parent(struct json_object *parent, const char *name)
{
    const char *so_far = json_get_text(parent, "description");
    char *description = so_far ? format_string("%s, %s", so_far, name) : copy_string(name);
    if (strlen(description) <= SLASH_LONGEST_DESCRIPTION) json_set_text(parent, "description", description);
    free(description);
}

static const char *next_name(const char *path, char name[static SLASH_LONGEST_NAME + 1])
{
    size_t length = strcspn(path, " ");
    utf8_copy(name, (length < SLASH_LONGEST_NAME ? length : SLASH_LONGEST_NAME) + 1, path);
    return skip_spaces(path + length);
}

/* Discord shows a command to those who hold all of the permissions named, so it can name only one of those
 * that make a moderator. A server can show it to other roles. */
static void describe_audience(struct json_object *command, bool is_for_moderators)
{
    struct json_object *contexts = json_set_array(command, "contexts");
    json_object_array_add(contexts, json_object_new_int(IN_GUILDS));
    if (is_for_moderators)
        json_set_integer(command, "default_member_permissions", PERMISSION_MANAGE_MESSAGES);
    else
        json_object_array_add(contexts, json_object_new_int(IN_DIRECT_CHATS));
    json_object_array_add(json_set_array(command, "integration_types"),
                          json_object_new_int(INSTALLED_IN_GUILD));
}

static const struct option_spec *menu_option(const struct command_spec *command)
{
    for (const struct option_spec *option = command->options; option && option->name; option++)
        if (option->menu_name) return option;
    return NULL;
}

static void describe_command(struct json_object *all, const struct command_spec *command)
{
    char name[SLASH_LONGEST_NAME + 1];
    const char *path = next_name(command->slash, name);
    struct json_object *node = find_or_add(all, name, SLASH_COMMAND);
    describe_audience(node, same_text(name, MODERATORS_SLASH));
    while (*path) {
        path = next_name(path, name);
        name_in_parent(node, name);
        node = find_or_add(options_of(node), name, *path ? SLASH_GROUP : SLASH_SUBCOMMAND);
    }
    json_set_text(node, "description", command->about);
    describe_options(node, command, true);
    describe_options(node, command, false);
    const struct option_spec *in_menu = menu_option(command);
    if (in_menu) describe_audience(find_or_add(all, in_menu->menu_name, SLASH_PERSON_COMMAND), false);
}

/* Commands of the kinds that we never make, such as an Activity's entry point, which Discord refuses to drop.
 */
static void keep_foreign(struct json_object *all, struct json_object *registered)
{
    for (size_t i = 0; i < json_count(registered); i++) {
        struct json_object *command = json_item(registered, i);
        if (json_get_integer(command, "type", SLASH_COMMAND) > SLASH_PERSON_COMMAND)
            json_object_array_add(all, json_object_get(command));
    }
}

struct json_object *slash_describe_in_english(const struct command_spec *const *commands)
{
    struct json_object *all = json_object_new_array();
    for (const struct command_spec *const *command = commands; *command; command++)
        if ((*command)->slash) describe_command(all, *command);
    return all;
}

struct json_object *slash_describe(const struct slash *slash, struct json_object *registered)
{
    struct json_object *all = slash_describe_in_english(slash->commands);
    for (const struct language *language = NULL; (language = language_after(language));)
        slash_localise(all, language);
    keep_foreign(all, registered);
    return all;
}

void slash_learn(struct slash *slash, struct json_object *registered)
{
    for (size_t i = 0; i < json_count(registered); i++) {
        const char *name = json_get_text(json_item(registered, i), "name");
        if (!name) continue;
        free(table_remove(&slash->ids, name));
        table_put(&slash->ids, name, copy_string(json_get_text(json_item(registered, i), "id")));
    }
}

const char *slash_id(const struct slash *slash, const struct command_spec *command)
{
    char name[SLASH_LONGEST_NAME + 1];
    next_name(command->slash, name);
    return table_get(&slash->ids, name);
}

const struct command_spec *slash_used_on_person(const struct slash *slash, struct json_object *data)
{
    if (json_get_integer(data, "type", SLASH_COMMAND) != SLASH_PERSON_COMMAND) return NULL;
    for (const struct command_spec *const *command = slash->commands; *command; command++) {
        const struct option_spec *option = menu_option(*command);
        if (option && same_text(option->menu_name, json_get_text(data, "name"))) return *command;
    }
    return NULL;
}

const struct command_spec *slash_used(const struct slash *slash, struct json_object *data,
                                      struct json_object **options)
{
    struct buffer path = {0};
    for (struct json_object *node = data; node;) {
        const char *name = json_get_text(node, "name");
        buffer_format(&path, "%s%s", path.length ? " " : "", name ? name : "?");
        *options = json_get_array(node, "options");
        node = json_item(*options, 0);
        if (json_get_integer(node, "type", SLASH_STRING) > SLASH_GROUP) break;
    }
    const struct command_spec *const *command = slash->commands;
    while (*command && !same_text((*command)->slash, buffer_text(&path)))
        command++;
    buffer_free(&path);
    return *command;
}

const struct command_spec *slash_for_text(const struct slash *slash, const char *text, const char **rest)
{
    const struct command_spec *best = NULL;
    for (const struct command_spec *const *command = slash->commands; *command; command++) {
        const char *after = after_prefix(text, (*command)->name);
        if (!after || (*after && *after != ' ') || !(*command)->slash) continue;
        if (best && strlen(best->name) >= strlen((*command)->name)) continue;
        best = *command;
        *rest = skip_spaces(after);
    }
    return best;
}

/* The option whose lead the text begins with, as "#" leads a game's number. */
static const struct option_spec *option_led_by(const struct command_spec *command, const char *text)
{
    for (const struct option_spec *option = command->options; option && option->name; option++) {
        const char *value = option->lead && *option->lead ? after_prefix(text, option->lead) : NULL;
        if (value && *value && option->kind != OPTION_FLAG) return option;
    }
    return NULL;
}

/* The option that words with no lead must be meant for, if there is just one. */
static const struct option_spec *only_bare_option(const struct command_spec *command)
{
    const struct option_spec *found = NULL;
    for (const struct option_spec *option = command->options; option && option->name; option++) {
        if ((option->lead && *option->lead) || option->kind == OPTION_LONG_TEXT) continue;
        if (found) return NULL;
        found = option;
    }
    return found && found->kind == OPTION_TEXT ? found : NULL;
}

void slash_name_options(struct buffer *out, const struct command_spec *command, const char *text)
{
    for (const struct option_spec *flag = command->options; flag && flag->name; flag++) {
        if (flag->kind != OPTION_FLAG || !same_text(flag->lead, text)) continue;
        buffer_format(out, "%s:True", flag->name);
        return;
    }
    const struct option_spec *option = option_led_by(command, text);
    if (option) {
        text += strlen(option->lead);
        size_t length = option->kind == OPTION_INTEGER ? strcspn(text, " ") : strlen(text);
        buffer_format(out, "%s:%.*s", option->name, (int)length, text);
        text = skip_spaces(text + length);
        if (*text) buffer_add_char(out, ' ');
    }
    /* Brackets are those of a usage line, which describes all the options at once. */
    option = *text && !strchr(text, '[') ? only_bare_option(command) : NULL;
    if (option) buffer_format(out, "%s:", option->name);
    buffer_add_text(out, text);
}
