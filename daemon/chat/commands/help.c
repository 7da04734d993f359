/* `help`, `rules` and `about`. */
#include "daemon/chat/commands/help.h"

#include <ctype.h>
#include <inttypes.h>
#include <string.h>

#include "common/strings.h"
#include "daemon/chat/commands/basics.h"
#include "daemon/chat/commands/game_guide.h"
#include "daemon/chat/commands/table.h"
#include "daemon/chat/input/game_options.h"
#include "daemon/chat/input/game_selection.h"
#include "daemon/chat/output/welcome.h"
#include "daemon/host/people/preferences.h"
#include "daemon/text/chess_words.h"
#include "daemon/text/narration/narration.h"

enum { KEYS_A_MESSAGE = 20 };

static const struct {
    const char *const *names; /* the first is the one shown */
    const char *title;
} topics[TOPIC_COUNT] = {
    [TOPIC_START] = {CHOICES("starting", "start", "challenges"),
                     UNWORDED_IN("help topic", "Starting a game")},
    [TOPIC_LEARNING] = {CHOICES("learning"), UNWORDED_IN("help topic", "Lessons and puzzles")},
    [TOPIC_TURNS] = {CHOICES("turns", "playing", "moving"), UNWORDED_IN("help topic", "Taking turns")},
    [TOPIC_ENDINGS] = {CHOICES("endings", "ending"), UNWORDED_IN("help topic", "Ending a game")},
    [TOPIC_RECORDS] = {CHOICES("records"), UNWORDED_IN("help topic", "Records")},
    [TOPIC_ARMIES] = {CHOICES("armies", "army"), UNWORDED_IN("help topic", "Armies, for Chess Evolved")},
    [TOPIC_TOURNAMENTS] = {CHOICES("tournaments", "tournament"), UNWORDED_IN("help topic", "Tournaments")},
    [TOPIC_PERSONAL] = {CHOICES("personal", "me", "player", "ratings"),
                        UNWORDED_IN("help topic", "Your own things")},
    [TOPIC_ARBITERS] = {CHOICES("arbiters", "arbiter"), UNWORDED_IN("help topic", "Arbiters")},
    [TOPIC_COMMUNITY] = {CHOICES("community", "together"),
                         UNWORDED_IN("help topic", "Playing as a community")},
    [TOPIC_TEAMS] = {CHOICES("teams", "team"), UNWORDED_IN("help topic", "Teams")},
    [TOPIC_MODERATORS] = {CHOICES("moderators", "moderator", "moderate"),
                          UNWORDED_IN("help topic", "For moderators")},
};

void add_help_overview(struct request *request, struct message_builder *builder)
{
    const char *game = channel_settings_of(request->host, request->origin.venue.channel).game->name;
    say_line(&builder->text, WORDS("*Chancellor* hosts chess variants, with dice that anyone can check."));
    say_line(&builder->text,
             WORDS("<play {game}> challenges anyone. Add a mention to name someone.", TEXT("game", game)));
    say_line(&builder->text, WORDS("<play {game} computer> needs nobody else.", TEXT("game", game)));
    say_line(&builder->text, WORDS("<accept> takes up a challenge."));
    say_line(&builder->text, WORDS("On your turn, <move Nf3>."));
    say_typing(&builder->text, WORDS("Or just `Nf3`."));
    say(&builder->text, WORDS("<moves> lists what you can play."));
    say_line(&builder->text, WORDS("<board> · <games> · <draw> · <resign> · <proof>"));
    say_line(&builder->text, PLURAL("<rules all> describes the game.",
                                    "<rules all> describes the {count} games.", variant_count()));
    say(&builder->text, WORDS("<learn> teaches one, and <puzzle> tests you."));
    struct buffer names = {.arena = builder->text.arena};
    for (enum topic topic = TOPIC_START; topic < TOPIC_COUNT; topic++)
        list_add_code(&names, topics[topic].names[0]);
    list_add_code(&names, "clocks");
    list_add_code(&names, "fairness");
    say_line(&builder->text,
             WORDS("<help TOPIC> explains any command, or: {topics}.", SERIES("topics", &names)));
    add_missing_words_advice(&builder->text, request->origin.venue.channel);
    message_add_button(builder, ACTION_MAIN, WORDS_IN("button", "Challenge anyone"), "play %s", game);
    message_add_button(builder, ACTION_PLAIN, WORDS_IN("button", "Play the computer"), "play %s computer",
                       game);
    message_add_button(builder, ACTION_PLAIN, WORDS_IN("button", "The games"), "rules all");
    message_add_button(builder, ACTION_PLAIN, WORDS_IN("button", "Learn a game"), "learn");
}

void add_help_topic(struct message_builder *builder, enum topic topic)
{
    say_line(&builder->text, WORDS_IN("heading", "*{title}*", STYLED("title", topics[topic].title)));
    for (size_t i = 0; i < command_count(); i++) {
        const struct command *command = command_at(i);
        if (command->topic == topic)
            say_line(&builder->text, WORDS("<{command}>: {purpose}.", TEXT("command", command->spec.name),
                                           PHRASE("purpose", WORDS_FROM(command->spec.about))));
    }
    say_line(&builder->text, WORDS("<help COMMAND> says more of each."));
    if (topic == TOPIC_TOURNAMENTS)
        say(&builder->text, WORDS("See also <help arenas>, <help leagues>, <help series> and <help teams>."));
}

/* Lists the values that a word in capitals, such as SYSTEM, stands for in the command's usage. */
static void add_choices(struct buffer *out, const struct command *command)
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
    add_choices(&builder->text, command);
    if (command->detail) say(&builder->text, WORDS_FROM(command->detail));
    if (command->target != TARGET_NONE && !command->for_moderators)
        say_line(&builder->text,
                 WORDS("With several games, add the number, as in <{command} #NUMBER>, or reply to the game.",
                       TEXT("command", command->spec.name)));
}

static void add_clocks(struct message_builder *builder)
{
    say_line(&builder->text, WORDS("*Clocks*"));
    say_line(&builder->text, WORDS("<play 10+5>: 10 minutes each, and 5 seconds more for each turn."));
    say_line(&builder->text,
             WORDS("<play 3d> or <play 12h>: that long for each turn, up to 14 days. I remind you when "
                   "a fifth is left, and <vacation> stops these clocks."));
    say_line(&builder->text,
             WORDS("Your time starts when your turn is shown to you, or 10 seconds after it became yours. "
                   "It stands still while I am away. Running out loses."));
}

static void add_fairness(struct message_builder *builder)
{
    say_line(&builder->text, WORDS("*Fair dice*"));
    say_line(&builder->text,
             WORDS("With each challenge I post a signed commitment to a chain of secret numbers. Each "
                   "roll mixes the next of those with the id of the last player's message, which I do "
                   "not choose. So you cannot foresee a roll, and I cannot pick one."));
    say_line(&builder->text,
             WORDS("<proof> gives the record, and `chancellor verify` checks every roll in it. <about> "
                   "shows my key."));
}

static void add_arenas(struct message_builder *builder)
{
    say_line(&builder->text, WORDS("*Arenas*"));
    say_line(&builder->text, WORDS("<tournament create Friday arena 3+2 for 45m> opens one. Whoever finishes "
                                   "a game is paired again, until the time is up."));
    say_line(&builder->text, WORDS("<tournament join> enters it at any time, and <tournament pause> takes a "
                                   "rest. A win is 2 points and a draw 1, doubled after two wins running."));
}

static void add_leagues(struct message_builder *builder)
{
    say_line(&builder->text, WORDS("*Leagues*"));
    say_line(&builder->text, WORDS("<tournament create Winter league 45+45> opens one, with a round a week. "
                                   "You agree with each opponent when to play."));
    say_line(&builder->text,
             WORDS("<league offer friday 19:30, sunday 3pm> offers times, <league accept> takes one, and "
                   "<league times> shows them. <set zone> says where you are."));
}

static void add_series(struct message_builder *builder)
{
    say_line(&builder->text, WORDS("*Tournaments that repeat*"));
    say_line(&builder->text,
             WORDS("<tournament create Blitz swiss 3+2 every friday 19:30 Europe/Berlin> opens a new one "
                   "each week. Add `check-in` to drop those who are absent."));
    say_line(
        &builder->text,
        WORDS("<series table> shows the season, <series close> ends it, and <series stop> ends the series."));
}

/* For a word by itself, since `league` and `series` begin commands too. */
static bool add_kind_of_event(struct request ahead, struct message_builder *builder)
{
    void (*add)(struct message_builder *) = take_one_of(&ahead, CHOICES("arena", "arenas"))      ? add_arenas
                                            : take_one_of(&ahead, CHOICES("league", "leagues"))  ? add_leagues
                                            : take_one_of(&ahead, CHOICES("series", "calendar")) ? add_series
                                                                                                 : NULL;
    if (!add || peek_word(&ahead)) return false;
    add(builder);
    return true;
}

static void add_games(struct message_builder *builder)
{
    for (size_t i = 0; i < variant_count(); i++) {
        const struct variant *variant = variant_at(i);
        say_line(&builder->text, WORDS("`{name}` *{title}*.", TEXT("name", variant->name),
                                       STYLED("title", variant_title(variant))));
        say(&builder->text, WORDS_FROM(narration_summary(variant)));
        const char *command = arena_format(builder->text.arena, "rules %s", variant->name);
        message_add_action(builder, &(struct action){variant_title(variant), command, ACTION_PLAIN,
                                                     UNWORDED_IN("button", "Read a game's rules"), NULL});
    }
    say_line(&builder->text,
             WORDS("<rules GAME> explains one, <learn GAME> teaches it, and <play GAME> starts it."));
}

static void add_rules(struct message_builder *builder, const struct variant *variant)
{
    message_break_line(builder);
    narrate_rules(&builder->text, variant);
    say_typing_line(&builder->text,
                    WORDS("<learn {game}> teaches it by playing.", TEXT("game", variant->name)));
    message_add_button(builder, ACTION_PLAIN, WORDS_IN("button", "Learn this game"), "learn %s",
                       variant->name);
    message_add_button(builder, ACTION_MAIN, WORDS_IN("button", "Challenge anyone"), "play %s",
                       variant->name);
    message_add_button(builder, ACTION_PLAIN, WORDS_IN("button", "Play the computer"), "play %s computer",
                       variant->name);
    if (variant->uses_armies)
        message_add_button(builder, ACTION_PLAIN, WORDS_IN("button", "Choose an army"), "army list");
}

enum topic take_help_topic(struct request *request)
{
    for (enum topic topic = TOPIC_START; topic < TOPIC_COUNT; topic++)
        if (take_one_of(request, topics[topic].names)) return topic;
    return TOPIC_NONE;
}

bool add_help(struct request *request, struct message_builder *builder)
{
    if (add_kind_of_event(*request, builder)) return true;
    const char *rest;
    /* A topic's name may be a command's alias too, as `armies` is. */
    bool is_topic = false;
    for (enum topic each = TOPIC_START; each < TOPIC_COUNT; each++)
        is_topic |= same_word(peek_word(request), topics[each].names[0]);
    is_topic |= same_word(peek_word(request), "clock") || same_word(peek_word(request), "time");
    const struct command *command = is_topic ? NULL : command_read(request->rest, &rest);
    enum topic topic = command ? TOPIC_NONE : take_help_topic(request);
    const struct variant *variant = command || topic ? NULL : take_variant(request);
    if (command)
        add_command(builder, command);
    else if (topic)
        add_help_topic(builder, topic);
    else if (variant)
        add_rules(builder, variant);
    else if (take_one_of(request, CHOICES("clocks", "clock", "time")))
        add_clocks(builder);
    else if (take_one_of(request, CHOICES("fairness", "fair", "verify")))
        add_fairness(builder);
    return builder->text.length > 0;
}

void answer_alone(struct request *request, struct message_builder *builder)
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
        if (explain_ability_or_piece(request)) return;
        if (peek_word(request))
            say_line(&builder->text,
                     WORDS("I have no help on `{typed}`.", TEXT("typed", quoted(request, request->rest))));
        add_help_overview(request, builder);
    }
    answer_alone(request, builder);
}

static void add_rules_in_play(struct message_builder *builder, const struct loaded_game *loaded)
{
    int64_t number = loaded->game.number;
    narrate_rules(&builder->text, loaded->variant);
    if (loaded->variant->uses_armies) {
        say_line(&builder->text, WORDS("<army sides> shows both armies, <piece e2> how any piece moves, and "
                                       "<ability haste> what an ability means."));
        message_add_button(builder, ACTION_MAIN, WORDS_IN("button", "The armies"), "army sides #%" PRId64,
                           number);
    }
    say_line(&builder->text, WORDS("These are the rules of game #{game}. <rules all> lists the other games.",
                                   NUMBER("game", number)));
    message_add_button(builder, ACTION_PLAIN, WORDS_IN("button", "The games"), "rules all");
}

/* Loads one of the games if they all have the same rules. Otherwise it asks which, and gives false. */
static bool choose_among(struct request *request, struct seat_summaries games)
{
    static const struct command looking_at_rules = {.spec.name = "rules", .target = TARGET_WATCHED};
    struct game_row first, other;
    if (!game_find(request->host->db, games.items[0].game, &first)) return true;
    for (size_t i = 1; i < games.count; i++) {
        if (!game_find(request->host->db, games.items[i].game, &other) ||
            same_text(first.variant, other.variant))
            continue;
        request->command = &looking_at_rules;
        return ask_which_game(request, games);
    }
    request->loaded = loaded_game_read(request->host, first.number);
    return true;
}

static void rules(struct request *request)
{
    struct message_builder *builder = answer_new(request);
    struct request in_game = *request;
    if (!game_in_view(&in_game) && !in_game.named && !peek_word(&in_game)) {
        struct seat_summaries own = own_open_games(request);
        if (own.count > 1 && !choose_among(&in_game, own)) return;
    }
    if (in_game.loaded && !peek_word(&in_game)) {
        add_rules_in_play(builder, in_game.loaded);
        answer_alone(request, builder);
        return;
    }
    if (in_game.named && !in_game.loaded) {
        refuse(request,
               WORDS("There is no game #{game} here. <games> lists yours.", NUMBER("game", in_game.named)));
        return;
    }
    take_if(request, "all");
    const struct variant *variant = take_variant(request);
    if (!variant && explain_ability_or_piece(request)) return;
    const char *word = peek_word(request);
    if (!variant && word) variant = variant_misspelt(word);
    if (!variant && word)
        say_line(&builder->text, WORDS("There is no game `{typed}`. These are the ones there are:",
                                       TEXT("typed", quoted(request, word))));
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
        suggest(request, found, topics[topic].title, topics[topic].names[0]);
    suggest(request, found, UNWORDED_IN("help topic", "Clocks"), "clocks");
    suggest(request, found, UNWORDED_IN("help topic", "Fair dice"), "fairness");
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
    add_cell(out, plain_words(&arena, NULL, command_form(&arena, command)));
    buffer_format(out, "` | `/%s` | %s. ", command->spec.slash, command->spec.about);
    struct buffer choices = {.arena = &arena};
    add_choices(&choices, command);
    if (choices.length > 0)
        add_cell(out, arena_format(&arena, "%s ", plain_words(&arena, NULL, choices.data)));
    if (command->detail) add_cell(out, arena_format(&arena, "%s ", command->detail));
    buffer_add_text(out, "|\n");
    arena_free(&arena);
}

void write_command_reference(struct buffer *out)
{
    struct arena arena = {0};
    buffer_add_text(out, "# Commands\n\nType each after `!chess`, or use its slash command on Discord. "
                         "[Playing](playing.md) says which game a command means.\n"
                         "`chancellor commands` writes this page from the command table.\n");
    for (enum topic topic = TOPIC_START; topic < TOPIC_COUNT; topic++) {
        buffer_format(out, "\n## %s\n\n| Command | On Discord | |\n|---|---|---|\n",
                      plain_words(&arena, NULL, topics[topic].title));
        for (size_t i = 0; i < command_count(); i++)
            if (command_at(i)->topic == topic) add_reference_row(out, command_at(i));
    }
    arena_free(&arena);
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
        {"rules", "chess rules", TEMPLATE("Explain the game that you are in, or another"),
         OPTIONS({"game", TEMPLATE("Which game"), OPTION_TEXT, .completes = true})},
        .usage = TEMPLATE("[GAME | all]"),
        .detail = TEMPLATE("With all, or outside a game, it lists the games."),
        .aliases = "variants",
        .topic = TOPIC_START,
        .run = rules,
        .suggest = suggest_variants,
    },
    {
        {"about", "chess about", TEMPLATE("Show this host's version and the keys that it signs with"), NULL},
        .aliases = "version",
        .topic = TOPIC_RECORDS,
        .run = about,
    },
    {.spec.name = NULL},
};
