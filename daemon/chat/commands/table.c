#include "daemon/chat/commands/table.h"

#include <assert.h>
#include <ctype.h>
#include <pthread.h>
#include <string.h>

#include "common/strings.h"
#include "daemon/chat/commands/tournament/table.h"
#include "daemon/chat/input/paraphrases.h"

enum { MOST_COMMANDS = 150 };

extern const struct command exercise_commands[], daily_puzzle_commands[], ban_commands[], block_commands[],
    help_commands[], rules_commands[], guide_commands[], play_commands[], turn_commands[], view_commands[],
    house_commands[], listing_commands[], plan_commands[], computer_commands[], offer_commands[],
    vacation_commands[], setting_commands[], army_commands[], export_commands[], rating_commands[],
    my_data_commands[], forget_commands[], adjudication_commands[], calendar_commands[], arbiter_commands[],
    vote_commands[], team_commands[], scratch_commands[], past_game_commands[], page_commands[],
    ladder_commands[], seek_commands[], follow_commands[], say_commands[], profile_commands[];

/* Each subject keeps its rows beside their handlers, and ends them with a NULL name. */
static const struct command *const command_groups[] = {
    play_commands,     offer_commands,      rules_commands,        help_commands,    turn_commands,
    view_commands,     listing_commands,    plan_commands,         scratch_commands, vote_commands,
    computer_commands, house_commands,      vacation_commands,     setting_commands, army_commands,
    guide_commands,    exercise_commands,   daily_puzzle_commands, export_commands,  past_game_commands,
    rating_commands,   profile_commands,    seek_commands,         follow_commands,  say_commands,
    ladder_commands,   my_data_commands,    block_commands,        forget_commands,  adjudication_commands,
    ban_commands,      tournament_commands, calendar_commands,     arbiter_commands, team_commands,
    page_commands,
};

static const struct command_spec *table[MOST_COMMANDS + 1];
static size_t table_length;
/* By row, a bit for each letter that its name or an alias begins with. Every message is tried against every
 * row. */
static uint32_t initials[MOST_COMMANDS];

/* What is not a Latin letter may match anything. */
static uint32_t initial_of(const char *text)
{
    int letter = *text | 0x20;
    return letter >= 'a' && letter <= 'z' ? UINT32_C(1) << (letter - 'a') : UINT32_MAX;
}

static uint32_t initials_of(const struct command *command)
{
    uint32_t found = initial_of(command->spec.name);
    for (const char *alias = command->aliases; alias; alias = strchr(alias, ',')) {
        alias += strspn(alias, ", ");
        found |= initial_of(alias);
    }
    return found;
}

static void join_groups(void)
{
    for (size_t i = 0; i < COUNT_OF(command_groups); i++)
        for (const struct command *command = command_groups[i]; command->spec.name; command++) {
            assert(table_length < MOST_COMMANDS);
            initials[table_length] = initials_of(command);
            table[table_length++] = &command->spec;
        }
}

const struct command_spec *const *command_specs(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, join_groups);
    return table;
}

size_t command_count(void)
{
    command_specs();
    return table_length;
}

const struct command *command_at(size_t index)
{
    return (const struct command *)command_specs()[index];
}

const struct command *command_read(const char *text, const char **rest)
{
    const struct command *best = NULL;
    text = skip_spaces(text);
    for (size_t i = 0, count = command_count(); i < count; i++) {
        if (!(initials[i] & initial_of(text))) continue;
        const struct command *command = command_at(i);
        const char *ends[] = {after_phrase(text, command->spec.name, strlen(command->spec.name)),
                              after_any(text, command->aliases)};
        for (size_t j = 0; j < COUNT_OF(ends); j++) {
            if (!ends[j] || (best && ends[j] <= *rest)) continue;
            best = command;
            *rest = ends[j];
        }
    }
    if (best) *rest += strspn(*rest, ".!?:");
    return best;
}

const struct command *command_named(const char *name)
{
    const char *rest;
    const struct command *command = command_read(name, &rest);
    return command && !*skip_spaces(rest) ? command : NULL;
}

/* What follows the translation of each word of the name, or NULL. */
static const char *after_translated(struct arena *arena, const struct language *language, const char *text,
                                    const char *name)
{
    for (char *rest = arena_string(arena, name), *word; text && (word = strsep(&rest, " "));) {
        const char *own = language_entry(language, SLASH_NAME_CONTEXT, word);
        if (!own) own = word;
        text = after_phrase(skip_spaces(text), own, strlen(own));
    }
    return text;
}

const char *command_in_english(struct arena *arena, const struct language *language, const char *text)
{
    const char *name = NULL, *rest = text;
    for (size_t i = 0; language && i < command_count(); i++) {
        const struct command_spec *spec = command_specs()[i];
        const char *end = after_translated(arena, language, text, spec->name);
        if (!end && spec->slash) end = after_translated(arena, language, text, spec->slash);
        if (!end || end <= rest) continue;
        name = spec->name;
        rest = end;
    }
    return name ? arena_format(arena, "%s%s", name, rest) : NULL;
}

/* Many ordinary words are one letter from a short name: `is` from `if`, `get` from `set`. */
static bool is_slip_for(const char *word, const char *name)
{
    bool is_distinct = strlen(name) > 3 || (strlen(word) >= 3 && tolower((unsigned char)*word) == *name);
    return is_distinct && is_typo_of(word, name);
}

const struct command *command_misspelt(const char *word)
{
    for (size_t i = 0; i < command_count(); i++)
        if (command_at(i)->topic && is_slip_for(word, command_at(i)->spec.name)) return command_at(i);
    return NULL;
}
