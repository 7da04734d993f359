/* `help`, `rules` and `about`. */
#include "daemon/chat/commands/help.h"

#include <string.h>

#include "common/strings.h"
#include "daemon/host/people/preferences.h"
#include "daemon/chat/input/game_selection.h"
#include "daemon/text/narration/words.h"
#include "daemon/chat/input/game_options.h"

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

static void add_overview(struct request *request, struct post *post)
{
    const char *game = house_style_of(request->host, request->cause.venue.channel).game->name;
    post_line(post, "*Chancellor* hosts chess variants, with dice that anyone can check.");
    post_line(post, "{play %s} challenges anyone. Add a mention to name someone.", game);
    post_line(post, "{play %s computer} needs nobody else.", game);
    post_line(post, "{accept} takes up a challenge.");
    post_line(post, "On your turn, {move Nf3}");
    styled_add_typing(&post->text, " or just `Nf3`");
    styled_add(&post->text, ". {moves} lists what you can play.");
    post_line(post, "{board} · {games} · {draw} · {resign} · {proof}");
    post_line(post, "{rules} describes the %zu games.", variant_count());
    post_line(post, "{help TOPIC} explains any command, or: ");
    for (enum topic topic = TOPIC_START; topic < TOPIC_COUNT; topic++)
        styled_add(&post->text, "`%s`, ", topics[topic].names[0]);
    styled_add(&post->text, "`clocks`, `fairness`.");
    post_button(post, ACTION_MAIN, "Challenge anyone", "play %s", game);
    post_button(post, ACTION_PLAIN, "Play the computer", "play %s computer", game);
    post_button(post, ACTION_PLAIN, "The games", "rules");
}

static void add_topic(struct post *post, enum topic topic)
{
    post_line(post, "*%s*", topics[topic].title);
    for (size_t i = 0; i < command_count(); i++) {
        const struct command *command = command_at(i);
        if (command->topic == topic) post_line(post, "{%s}: %s.", command->spec.name, command->spec.about);
    }
    post_line(post, "{help COMMAND} says more of each.");
}

static void add_command(struct post *post, const struct command *command)
{
    post_line(post, "{%s}", command_form(post->text.arena, command));
    post_line(post, "%s.%s%s", command->spec.about, command->detail ? " " : "",
              command->detail ? command->detail : "");
    if (command->target != TARGET_NONE && !command->for_moderators)
        post_line(post, "With several games, add the number, as in {%s #12}, or reply to the game.",
                  command->spec.name);
}

static void add_clocks(struct post *post)
{
    post_line(post, "*Clocks*");
    post_line(post, "{play 10+5}: 10 minutes each, and 5 seconds more for each turn.");
    post_line(
        post,
        "{play 3d} or {play 12h}: that long for each turn, up to 14 days. I remind you when a fifth is left, "
        "and {vacation} stops these clocks.");
    post_line(post, "Your time starts when I have told you that it is your turn, and stands still while I am "
                    "away. Running out loses.");
}

static void add_fairness(struct post *post)
{
    post_line(post, "*Fair dice*");
    post_line(post, "With each challenge I post a signed commitment to a chain of secret numbers. Each roll "
                    "mixes the next of those with the id of the last player's message, which I do not "
                    "choose. So you cannot foresee a roll, and I cannot pick one.");
    post_line(
        post,
        "{proof} gives the record, and `chancellor verify` checks every roll in it. {about} shows my key.");
}

static void add_games(struct post *post)
{
    for (size_t i = 0; i < variant_count(); i++) {
        const struct variant *variant = variant_at(i);
        post_line(post, "`%s` *%s*. %s", variant->name, variant->title, narration_summary(variant));
        const char *command = arena_format(post->text.arena, "rules %s", variant->name);
        post_action(post,
                    &(struct action){variant->title, command, ACTION_PLAIN, "Read a game's rules", NULL});
    }
    post_line(post, "{rules GAME} explains one, and {play GAME} starts it.");
}

static void add_rules(struct post *post, const struct variant *variant)
{
    post_break(post);
    narrate_rules(&post->text, variant);
    post_button(post, ACTION_MAIN, "Challenge anyone", "play %s", variant->name);
    post_button(post, ACTION_PLAIN, "Play the computer", "play %s computer", variant->name);
    if (variant->uses_armies) post_button(post, ACTION_PLAIN, "Choose an army", "army list");
}

static enum topic take_topic(struct request *request)
{
    for (enum topic topic = TOPIC_START; topic < TOPIC_COUNT; topic++)
        if (take_one_of(request, topics[topic].names)) return topic;
    return TOPIC_NONE;
}

static bool add_help(struct request *request, struct post *post)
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
        add_command(post, command);
    else if (topic)
        add_topic(post, topic);
    else if (variant)
        add_rules(post, variant);
    else if (take_one_of(request, CHOICES("clocks", "clock", "time")))
        add_clocks(post);
    else if (take_one_of(request, CHOICES("fairness", "fair", "verify")))
        add_fairness(post);
    return post->text.length > 0;
}

static void answer_alone(struct request *request, struct post *post)
{
    post->is_private = true;
    answer_with(request, post);
}

static void help(struct request *request)
{
    struct post *post = answer_new(request);
    const char *after_prefix = after_command_prefix(request->rest);
    if (after_prefix) request->rest = after_prefix;
    if (!add_help(request, post)) {
        if (peek_word(request)) post_line(post, "I have no help on `%s`.", quoted(request, request->rest));
        add_overview(request, post);
    }
    answer_alone(request, post);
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
static void add_topic_for_unknown(struct request *request, struct post *post, enum topic topic,
                                  const char *typed)
{
    take_if(request, "help");
    const char *word = peek_word(request);
    const struct command *meant = word ? subcommand_misspelt(topic, word) : NULL;
    if (word) post_line(post, "There is no command `%s`.", typed);
    if (meant)
        styled_add(&post->text, " Did you mean {%s}?", meant->spec.name);
    else
        add_topic(post, topic);
}

void help_with_unknown(struct request *request)
{
    const char *word = peek_word(request), *typed = quoted(request, request->rest);
    const struct command *meant = word ? command_misspelt(word) : NULL;
    struct post *post = answer_new(request);
    enum topic topic = take_topic(request);
    if (!word || same_text(word, "?"))
        add_overview(request, post);
    else if (topic)
        add_topic_for_unknown(request, post, topic, typed);
    else if (take_variant(request) || take_mention(request) || take_if(request, "computer"))
        post_line(post, "To start that game, say {play %s}.", typed);
    else if (meant)
        post_line(post, "There is no command `%s`. Did you mean {%s}?", quoted(request, word),
                  meant->spec.name);
    else
        post_line(post, "`%s` is no command or move that I know. {help} lists the commands.", typed);
    answer_alone(request, post);
}

static void rules(struct request *request)
{
    struct post *post = answer_new(request);
    const struct variant *variant = take_variant(request);
    const char *word = peek_word(request);
    if (!variant && word) variant = variant_misspelt(word);
    if (!variant && word)
        post_line(post, "There is no game `%s`. These are the ones there are:", quoted(request, word));
    if (variant)
        add_rules(post, variant);
    else
        add_games(post);
    answer_alone(request, post);
}

static void about(struct request *request)
{
    const struct keyring *keys = request->host->keys;
    const struct key_generation *newest = keyring_newest(keys);
    struct post *post = answer_new(request);
    post_line(post, "*Chancellor %s* hosts chess variants, with dice that anyone can check: {help fairness}",
              CHANCELLOR_VERSION);
    post_line(post, "This host signs its records with the key `%s`", newest->public_key_hex);
    if (newest->number > 1) post_line(post, "Older games were signed with:");
    for (uint32_t number = newest->number - 1; number > 0; number--) {
        post_line(post, "`%s`", keyring_generation(keys, number)->public_key_hex);
        if (number == 1 || (newest->number - number) % KEYS_A_MESSAGE != 0) continue;
        answer_with(request, post);
        post = answer_new(request);
    }
    answer_with(request, post);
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
