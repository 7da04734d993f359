/* `help`, `rules` and `about`. */
#include "daemon/chat/commands/help.h"

#include <string.h>

#include "common/strings.h"
#include "daemon/chat/input/game_options.h"
#include "daemon/chat/input/game_selection.h"
#include "daemon/host/people/preferences.h"
#include "daemon/text/narration/words.h"

enum { KEYS_A_MESSAGE = 20 };

static const struct {
    const char *const *names; /* the first is the one shown */
    const char *title;
} topics[TOPIC_COUNT] = {
    [TOPIC_START] = {CHOICES("starting", "start", "challenges"), "Starting a game"},
    [TOPIC_TURNS] = {CHOICES("turns", "playing", "moving"), "Taking turns"},
    [TOPIC_ENDINGS] = {CHOICES("endings", "ending"), "Ending a game"},
    [TOPIC_RECORDS] = {CHOICES("records"), "Records"},
    [TOPIC_ARMIES] = {CHOICES("armies", "army"), "Armies, for Chess Evolved"},
    [TOPIC_TOURNAMENTS] = {CHOICES("tournaments", "tournament"), "Tournaments"},
    [TOPIC_PERSONAL] = {CHOICES("personal", "me", "player", "ratings"), "Your own things"},
    [TOPIC_MODERATORS] = {CHOICES("moderators", "moderator", "moderate"), "For moderators"},
};

static void add_overview(struct request *request, struct message_builder *builder)
{
    const char *game = house_style_of(request->host, request->origin.venue.channel).game->name;
    message_add_line(builder, "*Chancellor* hosts chess variants, with dice that anyone can check.");
    message_add_line(builder, "{play %s} challenges anyone. Add a mention to name someone.", game);
    message_add_line(builder, "{play %s computer} needs nobody else.", game);
    message_add_line(builder, "{accept} takes up a challenge.");
    message_add_line(builder, "On your turn, {move Nf3}");
    styled_add_typing(&builder->text, " or just `Nf3`");
    styled_add(&builder->text, ". {moves} lists what you can play.");
    message_add_line(builder, "{board} · {games} · {draw} · {resign} · {proof}");
    message_add_line(builder, "{rules} describes the %zu games.", variant_count());
    message_add_line(builder, "{help TOPIC} explains any command, or: ");
    for (enum topic topic = TOPIC_START; topic < TOPIC_COUNT; topic++)
        styled_add(&builder->text, "`%s`, ", topics[topic].names[0]);
    styled_add(&builder->text, "`clocks`, `fairness`.");
    message_add_button(builder, ACTION_MAIN, "Challenge anyone", "play %s", game);
    message_add_button(builder, ACTION_PLAIN, "Play the computer", "play %s computer", game);
    message_add_button(builder, ACTION_PLAIN, "The games", "rules");
}

static void add_topic(struct message_builder *builder, enum topic topic)
{
    message_add_line(builder, "*%s*", topics[topic].title);
    for (size_t i = 0; i < command_count(); i++) {
        const struct command *command = command_at(i);
        if (command->topic == topic)
            message_add_line(builder, "{%s}: %s.", command->spec.name, command->spec.about);
    }
    message_add_line(builder, "{help COMMAND} says more of each.");
}

static void add_command(struct message_builder *builder, const struct command *command)
{
    message_add_line(builder, "{%s}", command_form(builder->text.arena, command));
    message_add_line(builder, "%s.%s%s", command->spec.about, command->detail ? " " : "",
                     command->detail ? command->detail : "");
    if (command->target != TARGET_NONE && !command->for_moderators)
        message_add_line(builder, "With several games, add the number, as in {%s #12}, or reply to the game.",
                         command->spec.name);
}

static void add_clocks(struct message_builder *builder)
{
    message_add_line(builder, "*Clocks*");
    message_add_line(builder, "{play 10+5}: 10 minutes each, and 5 seconds more for each turn.");
    message_add_line(
        builder,
        "{play 3d} or {play 12h}: that long for each turn, up to 14 days. I remind you when a fifth is left, "
        "and {vacation} stops these clocks.");
    message_add_line(
        builder, "Your time starts when I have told you that it is your turn, and stands still while I am "
                 "away. Running out loses.");
}

static void add_fairness(struct message_builder *builder)
{
    message_add_line(builder, "*Fair dice*");
    message_add_line(builder,
                     "With each challenge I post a signed commitment to a chain of secret numbers. Each roll "
                     "mixes the next of those with the id of the last player's message, which I do not "
                     "choose. So you cannot foresee a roll, and I cannot pick one.");
    message_add_line(
        builder,
        "{proof} gives the record, and `chancellor verify` checks every roll in it. {about} shows my key.");
}

static void add_games(struct message_builder *builder)
{
    for (size_t i = 0; i < variant_count(); i++) {
        const struct variant *variant = variant_at(i);
        message_add_line(builder, "`%s` *%s*. %s", variant->name, variant->title, narration_summary(variant));
        const char *command = arena_format(builder->text.arena, "rules %s", variant->name);
        message_add_action(
            builder, &(struct action){variant->title, command, ACTION_PLAIN, "Read a game's rules", NULL});
    }
    message_add_line(builder, "{rules GAME} explains one, and {play GAME} starts it.");
}

static void add_rules(struct message_builder *builder, const struct variant *variant)
{
    message_break_line(builder);
    narrate_rules(&builder->text, variant);
    message_add_button(builder, ACTION_MAIN, "Challenge anyone", "play %s", variant->name);
    message_add_button(builder, ACTION_PLAIN, "Play the computer", "play %s computer", variant->name);
    if (variant->uses_armies) message_add_button(builder, ACTION_PLAIN, "Choose an army", "army list");
}

static enum topic take_topic(struct request *request)
{
    for (enum topic topic = TOPIC_START; topic < TOPIC_COUNT; topic++)
        if (take_one_of(request, topics[topic].names)) return topic;
    return TOPIC_NONE;
}

static bool add_help(struct request *request, struct message_builder *builder)
{
    const char *rest;
    /* A topic's name may be a command's alias too, as `armies` is. */
    bool is_topic = false;
    for (enum topic each = TOPIC_START; each < TOPIC_COUNT; each++)
        is_topic |= same_word(peek_word(request), topics[each].names[0]);
    is_topic |= same_word(peek_word(request), "clock") || same_word(peek_word(request), "time");
    const struct command *command = is_topic ? NULL : command_read(request->rest, &rest);
    enum topic topic = command ? TOPIC_NONE : take_topic(request);
    const struct variant *variant = command || topic ? NULL : take_variant(request);
    if (command)
        add_command(builder, command);
    else if (topic)
        add_topic(builder, topic);
    else if (variant)
        add_rules(builder, variant);
    else if (take_one_of(request, CHOICES("clocks", "clock", "time")))
        add_clocks(builder);
    else if (take_one_of(request, CHOICES("fairness", "fair", "verify")))
        add_fairness(builder);
    return builder->text.length > 0;
}

static void answer_alone(struct request *request, struct message_builder *builder)
{
    builder->is_private = true;
    answer_with(request, builder);
}

static void help(struct request *request)
{
    struct message_builder *builder = answer_new(request);
    const char *after_prefix = after_command_prefix(request->rest);
    if (after_prefix) request->rest = after_prefix;
    if (!add_help(request, builder)) {
        if (peek_word(request))
            message_add_line(builder, "I have no help on `%s`.", quoted(request, request->rest));
        add_overview(request, builder);
    }
    answer_alone(request, builder);
}

static const struct command *command_misspelt(const char *word)
{
    for (size_t i = 0; i < command_count(); i++)
        if (command_at(i)->topic && is_typo_of(word, command_at(i)->spec.name)) return command_at(i);
    return NULL;
}

/* The `standing` of "tournament standing", or of "army shwo". */
static const struct command *subcommand_misspelt(enum topic topic, const char *word)
{
    for (size_t i = 0; i < command_count(); i++) {
        const char *second = strchr(command_at(i)->spec.name, ' ');
        if (command_at(i)->topic == topic && second && is_typo_of(word, second + 1)) return command_at(i);
    }
    return NULL;
}

/* What followed a topic's name was none of its commands. */
static void add_topic_for_unknown(struct request *request, struct message_builder *builder, enum topic topic,
                                  const char *typed)
{
    take_if(request, "help");
    const char *word = peek_word(request);
    const struct command *meant = word ? subcommand_misspelt(topic, word) : NULL;
    if (word) message_add_line(builder, "There is no command `%s`.", typed);
    if (meant)
        styled_add(&builder->text, " Did you mean {%s}?", meant->spec.name);
    else
        add_topic(builder, topic);
}

void help_with_unknown(struct request *request)
{
    const char *word = peek_word(request), *typed = quoted(request, request->rest);
    const struct command *meant = word ? command_misspelt(word) : NULL;
    struct message_builder *builder = answer_new(request);
    enum topic topic = take_topic(request);
    if (!word || same_text(word, "?"))
        add_overview(request, builder);
    else if (topic)
        add_topic_for_unknown(request, builder, topic, typed);
    else if (take_variant(request) || take_mention(request) || take_if(request, "computer"))
        message_add_line(builder, "To start that game, say {play %s}.", typed);
    else if (meant)
        message_add_line(builder, "There is no command `%s`. Did you mean {%s}?", quoted(request, word),
                         meant->spec.name);
    else
        message_add_line(builder, "`%s` is no command or move that I know. {help} lists the commands.",
                         typed);
    answer_alone(request, builder);
}

static void rules(struct request *request)
{
    struct message_builder *builder = answer_new(request);
    const struct variant *variant = take_variant(request);
    const char *word = peek_word(request);
    if (!variant && word) variant = variant_misspelt(word);
    if (!variant && word)
        message_add_line(builder,
                         "There is no game `%s`. These are the ones there are:", quoted(request, word));
    if (variant)
        add_rules(builder, variant);
    else
        add_games(builder);
    answer_alone(request, builder);
}

static void about(struct request *request)
{
    const struct keyring *keys = request->host->keys;
    const struct key_generation *newest = keyring_newest(keys);
    struct message_builder *builder = answer_new(request);
    message_add_line(builder,
                     "*Chancellor %s* hosts chess variants, with dice that anyone can check: {help fairness}",
                     CHANCELLOR_VERSION);
    message_add_line(builder, "This host signs its records with the key `%s`", newest->public_key_hex);
    if (newest->number > 1) message_add_line(builder, "Older games were signed with:");
    for (uint32_t number = newest->number - 1; number > 0; number--) {
        message_add_line(builder, "`%s`", keyring_generation(keys, number)->public_key_hex);
        if (number == 1 || (newest->number - number) % KEYS_A_MESSAGE != 0) continue;
        answer_with(request, builder);
        builder = answer_new(request);
    }
    answer_with(request, builder);
}

static void suggest_topics(struct request *request, struct suggestions *found)
{
    for (enum topic topic = TOPIC_START; topic < TOPIC_COUNT; topic++)
        suggest(request, found, topics[topic].title, topics[topic].names[0]);
    suggest(request, found, "Clocks", "clocks");
    suggest(request, found, "Fair dice", "fairness");
    for (size_t i = 0; i < command_count(); i++)
        if (command_at(i)->topic) suggest(request, found, command_at(i)->spec.name, command_at(i)->spec.name);
}

static void add_cell(struct buffer *out, const char *text)
{
    for (; *text; text++)
        buffer_format(out, *text == '|' ? "\\%c" : "%c", *text);
}

static void add_reference_row(struct buffer *out, const struct command *command)
{
    struct arena arena = {0};
    buffer_add_text(out, "| `");
    add_cell(out, command_form(&arena, command));
    buffer_format(out, "` | `/%s` | %s. ", command->spec.slash, command->spec.about);
    if (command->detail) add_cell(out, arena_format(&arena, "%s ", command->detail));
    buffer_add_text(out, "|\n");
    arena_free(&arena);
}

void write_command_reference(struct buffer *out)
{
    buffer_add_text(out, "# Commands\n\nType each after `!chess`, or use its slash command on Discord. "
                         "[Playing](playing.md) says which game a command means.\n"
                         "`chancellor commands` writes this page from the command table.\n");
    for (enum topic topic = TOPIC_START; topic < TOPIC_COUNT; topic++) {
        buffer_format(out, "\n## %s\n\n| Command | On Discord | |\n|---|---|---|\n", topics[topic].title);
        for (size_t i = 0; i < command_count(); i++)
            if (command_at(i)->topic == topic) add_reference_row(out, command_at(i));
    }
}

const struct command help_commands[] = {
    {
        {"help", "chess help", "Explain the commands",
         OPTIONS({"topic", "A topic, a command or a game", OPTION_TEXT, .completes = true})},
        .usage = "[TOPIC]",
        .aliases = "commands",
        .topic = TOPIC_START,
        .run = help,
        .suggest = suggest_topics,
    },
    {
        {"rules", "chess rules", "List the games, or explain one",
         OPTIONS({"game", "Which game", OPTION_TEXT, .completes = true})},
        .usage = "[GAME]",
        .aliases = "variants",
        .topic = TOPIC_START,
        .run = rules,
        .suggest = suggest_variants,
    },
    {
        {"about", "chess about", "Show this host's version and the keys that it signs with", NULL},
        .aliases = "version",
        .topic = TOPIC_RECORDS,
        .run = about,
    },
    {.spec.name = NULL},
};
