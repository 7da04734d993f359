/* `help` and `about`. */
#include "daemon/chat/commands/help.h"

#include <ctype.h>
#include <string.h>

#include "common/strings.h"
#include "common/unicode.h"
#include "daemon/chat/commands/game_guide.h"
#include "daemon/chat/commands/help_topics.h"
#include "daemon/chat/commands/rules.h"
#include "daemon/chat/commands/table.h"
#include "daemon/chat/input/game_options.h"
#include "daemon/chat/input/paraphrases.h"
#include "daemon/chat/output/welcome.h"
#include "daemon/host/people/preferences.h"

enum { KEYS_A_MESSAGE = 20, MOST_FOUND = 6, SHORTEST_SEARCH = 3 };

void add_help_overview(const struct request *request, struct message_builder *builder)
{
    const char *channel = request->origin.venue.channel;
    const char *game = channel_settings_of(request->host, channel).game->name;
    struct buffer *text = &builder->text;
    say_line(text, WORDS("*Chancellor* hosts chess variants, with dice that anyone can check."));
    say_line(text, WORDS("<play {game} computer> starts a game against the computer.", TEXT("game", game)));
    message_add_button(builder, ACTION_MAIN, WORDS_IN("button", "Play the computer"), "play %s computer",
                       game);
    if (request->message->is_direct) {
        say_line(text, WORDS("<play invite> gives a code for a friend."));
    } else {
        say_line(text, WORDS("<play {game}> challenges anyone. Add a mention to name someone.",
                             TEXT("game", game)));
        message_add_button(builder, ACTION_PLAIN, WORDS_IN("button", "Challenge anyone"), "play %s", game);
    }
    say_line(text, WORDS("On your turn, <move Nf3>."));
    say_typing(text, WORDS("Or just `Nf3`."));
    say(text, WORDS("<moves> lists what you can play."));
    say_line(text, WORDS("<accept> · <board> · <games> · <draw> · <resign>"));
    say_line(text, PLURAL("<rules all> describes the game.", "<rules all> describes the {count} games.",
                          variant_count()));
    say(text, WORDS("<learn> teaches one, and <puzzle> tests you."));
    say_line(text, WORDS("<help topics> has the rest, such as tournaments and settings."));
    add_missing_words_advice(text, channel);
    message_add_button(builder, ACTION_PLAIN, WORDS_IN("button", "Learn a game"), "learn");
    message_add_button(builder, ACTION_PLAIN, WORDS_IN("button", "The games"), "rules all");
    message_add_button(builder, ACTION_PLAIN, WORDS_IN("button", "More help"), "help topics");
}

void add_option_choices(struct buffer *out, const struct command *command)
{
    for (const struct option_spec *option = command->spec.options; option && option->name; option++) {
        if (!option->choices || !command->usage) continue;
        char *word = arena_string(out->arena, option->name);
        for (char *at = word; *at; at++)
            *at = (char)toupper((unsigned char)*at);
        if (!strstr(command->usage, word)) continue;
        struct buffer choices = {.arena = out->arena};
        for (const char *const *choice = option->choices; *choice; choice++)
            list_add_code(&choices, *choice);
        say(out, WORDS("`{word}` is {choices}.", TEXT("word", word), ONE_OF("choices", &choices)));
    }
}

static void add_command(struct message_builder *builder, const struct command *command)
{
    say_line(&builder->text,
             WORDS("<{command}>", STYLED("command", command_form(builder->text.arena, command))));
    say_line(&builder->text, WORDS_IN("what a command does", "{purpose}.",
                                      PHRASE("purpose", WORDS_FROM(command->spec.about))));
    add_option_choices(&builder->text, command);
    if (command->detail) say(&builder->text, WORDS_FROM(command->detail));
    if (command->target != TARGET_NONE && !command->for_moderators)
        say_line(&builder->text,
                 WORDS("With several games, add the number, as in <{command} #NUMBER>, or reply to the game.",
                       TEXT("command", command->spec.name)));
}

bool add_help(struct request *request, struct message_builder *builder)
{
    const char *rest;
    struct request ahead = *request;
    bool is_index = take_one_of(&ahead, CHOICES("topics", "topic", "all", "more", "commands"));
    if (is_index && !peek_word(&ahead)) {
        add_help_topics(builder);
        return true;
    }
    /* A topic's name may be a command's alias too, as `armies` is. Then it means the topic. */
    ahead = *request;
    enum topic topic = take_help_topic(&ahead);
    const struct command *command = command_read(request->rest, &rest);
    bool means_topic =
        topic && (!command || (rest <= ahead.rest && !same_word(peek_word(request), command->spec.name)));
    const struct variant *variant = topic || command ? NULL : take_variant(request);
    if (means_topic)
        add_help_topic(builder, topic);
    else if (command)
        add_command(builder, command);
    else if (variant)
        add_rules(builder, variant);
    return topic || command || variant;
}

static bool mentions(struct arena *arena, const struct language *language, const char *template,
                     const char *words)
{
    return template && (name_contains(template, words) ||
                        name_contains(worded(arena, language, WORDS_FROM(template)), words));
}

/* Those whose one line mentions the words come before those whose details do. */
static bool add_commands_mentioning(struct message_builder *builder, const struct language *language,
                                    const char *words)
{
    struct arena *arena = builder->text.arena;
    size_t found = 0;
    for (int in_detail = 0; in_detail < 2; in_detail++)
        for (size_t i = 0; i < command_count() && found < MOST_FOUND; i++) {
            const struct command *command = command_at(i);
            bool is_in_line = mentions(arena, language, command->spec.about, words);
            if (!command->topic || is_in_line == in_detail) continue;
            if (in_detail && !mentions(arena, language, command->detail, words)) continue;
            add_command_line(builder, command);
            found++;
        }
    if (found > 0) say_line(&builder->text, WORDS("<help COMMAND> says more of each."));
    return found > 0;
}

/* For words that name nothing: a slip, a topic's title in the reader's language, or a word to search for. */
static bool add_nearest_help(const struct request *request, struct message_builder *builder)
{
    struct arena *arena = host_arena(request->host);
    const struct language *language = language_of_answer(request->host, builder, &request->origin);
    const char *words = simplified(arena, request->rest);
    if (strlen(words) < SHORTEST_SEARCH) return false;
    enum topic topic = help_topic_like(arena, language, words);
    if (topic) {
        add_help_topic(builder, topic);
        return true;
    }
    if (add_commands_mentioning(builder, language, words)) return true;
    const struct command *command = command_misspelt(words);
    if (command) add_command(builder, command);
    return command != NULL;
}

static void help(struct request *request)
{
    struct message_builder *builder = refusal_new(request);
    const char *after_prefix = after_command_prefix(request->rest);
    if (after_prefix) request->rest = after_prefix;
    if (!peek_word(request)) {
        add_help_overview(request, builder);
    } else if (!add_help(request, builder)) {
        if (explain_ability_or_piece(request)) return;
        if (!add_nearest_help(request, builder)) {
            say(&builder->text,
                WORDS("I have no help on `{typed}`.", TEXT("typed", quoted(request, request->rest))));
            add_help_topics(builder);
        }
    }
    answer_with(request, builder);
}

static void about(struct request *request)
{
    const struct keyring *keys = request->host->keys;
    const struct key_generation *newest = keyring_newest(keys);
    struct message_builder *builder = answer_new(request);
    say_line(&builder->text, WORDS("*Chancellor {version}* hosts chess variants, with dice that anyone can "
                                   "check: <help fairness>",
                                   TEXT("version", CHANCELLOR_VERSION)));
    const char *policy = settings_text(request->host->settings, "privacy.policy");
    if (policy) {
        struct buffer link = {.arena = host_arena(request->host)};
        styled_add_web_address(&link, policy);
        say_line(&builder->text, WORDS("Privacy policy: {link}", STYLED("link", buffer_text(&link))));
    }
    say_line(&builder->text, WORDS("<mydata> shows what I hold on you, and <forget> erases it."));
    say_line(&builder->text,
             WORDS("This host signs its records with the key `{key}`", TEXT("key", newest->public_key_hex)));
    if (newest->number > 1) say_line(&builder->text, WORDS("Older games were signed with:"));
    for (uint32_t number = newest->number - 1; number > 0; number--) {
        message_break_line(builder);
        add_code(&builder->text, keyring_generation(keys, number)->public_key_hex);
        if (number == 1 || (newest->number - number) % KEYS_A_MESSAGE != 0) continue;
        answer_with(request, builder);
        builder = answer_new(request);
    }
    answer_with(request, builder);
}

static void suggest_topics(struct request *request, struct suggestions *found)
{
    for (enum topic topic = TOPIC_START; topic < TOPIC_COUNT; topic++)
        suggest(request, found, help_topic_title(topic), help_topic_name(topic));
    for (size_t i = 0; i < command_count(); i++)
        if (command_at(i)->topic) suggest(request, found, command_at(i)->spec.name, command_at(i)->spec.name);
}

const struct command help_commands[] = {
    {
        {"help", "chess help", TEMPLATE("Explain the commands"),
         OPTIONS({"topic", TEMPLATE("A topic, a command or a game"), OPTION_TEXT, .completes = true})},
        .usage = TEMPLATE("[TOPIC]"),
        .aliases = "commands",
        .topic = TOPIC_START,
        .run = help,
        .suggest = suggest_topics,
    },
    {
        {"about", "chess about", TEMPLATE("Show this host's version and the keys that it signs with"), NULL},
        .aliases = "version",
        .topic = TOPIC_FAIRNESS,
        .run = about,
    },
    {.spec.name = NULL},
};
