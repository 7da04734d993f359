/* Slash commands, made from the command table. */
#pragma once

#include "adapters/command_spec.h"
#include "common/buffer.h"
#include "common/json.h"
#include "common/table.h"

enum slash_type {
    SLASH_COMMAND = 1,
    SLASH_PERSON_COMMAND = 2,
    SLASH_SUBCOMMAND = 1,
    SLASH_GROUP = 2,
    SLASH_STRING = 3,
    SLASH_INTEGER = 4,
    SLASH_BOOLEAN = 5,
    SLASH_USER = 6,
    SLASH_ATTACHMENT = 11,
};

enum { SLASH_LONGEST_NAME = 32, SLASH_LONGEST_DESCRIPTION = 100 };

struct slash {
    const struct command_spec *const *commands;
    struct table ids;  /* of each top-level command, once they are registered */
    bool prefix_works; /* whether the bot can read "!chess" in a guild */
};

void slash_free(struct slash *slash);

/* The body that registers them all, in place of those that are `registered` now. The caller releases it. */
struct json_object *slash_describe(const struct slash *slash, struct json_object *registered);
/* Takes the ids from Discord's answer to that. */
void slash_learn(struct slash *slash, struct json_object *registered);
/* The id to mention this command by, or NULL. */
const char *slash_id(const struct slash *slash, const struct command_spec *command);

/* The command that an interaction's data names, and the array of its options; or NULL. */
const struct command_spec *slash_used(const struct slash *slash, struct json_object *data,
                                      struct json_object **options);

/* The command that was picked from a person's menu; or NULL. */
const struct command_spec *slash_used_on_person(const struct slash *slash, struct json_object *data);

/* Adds the words that follow a command's name as Discord's own box shows them: "#12 e4" as "number:12
 * steps:e4". What could be for several options is left as it is. */
void slash_name_options(struct buffer *out, const struct command_spec *command, const char *text);

/* The slash command that would do what this typed command does, and the words after its name; or NULL. */
const struct command_spec *slash_for_text(const struct slash *slash, const char *text, const char **rest);

/* As slash_describe(), with no translations. */
struct json_object *slash_describe_in_english(const struct command_spec *const *commands);
