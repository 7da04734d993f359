#include "daemon/chat/commands/help_topics.h"

#include <string.h>

#include "common/strings.h"
#include "common/unicode.h"
#include "daemon/chat/commands/table.h"

static void add_clocks(struct buffer *text)
{
    say_line(text, WORDS("<play 10+5>: 10 minutes each, and 5 seconds more for each turn."));
    say_line(text, WORDS("<play 3d> or <play 12h>: that long for each turn, up to 14 days. I remind you when "
                         "a fifth is left, and <vacation> stops these clocks."));
    say_line(text,
             WORDS("Your time starts when your turn is shown to you, or 10 seconds after it became yours. "
                   "It stands still while I am away. Running out loses."));
}

static void add_fairness(struct buffer *text)
{
    say_line(text, WORDS("With each challenge I post a signed commitment to a chain of secret numbers. Each "
                         "roll mixes the next of those with the id of the last player's message, which I do "
                         "not choose. So you cannot foresee a roll, and I cannot pick one."));
    say(text, WORDS("`chancellor verify` checks every roll in a record."));
}

static void add_arenas(struct buffer *text)
{
    say_line(text, WORDS("<tournament create Friday arena 3+2 for 45m> opens one. Whoever finishes "
                         "a game is paired again, until the time is up."));
    say_line(text, WORDS("<tournament join> enters it at any time, and <tournament pause> takes a "
                         "rest. A win is 2 points and a draw 1, doubled after two wins running."));
}

static void add_leagues(struct buffer *text)
{
    say_line(text, WORDS("<tournament create Winter league 45+45> opens one, with a round a week. "
                         "You agree with each opponent when to play."));
    say(text, WORDS("<set zone> says where you are."));
}

static void add_series(struct buffer *text)
{
    say_line(text,
             WORDS("<tournament create Blitz swiss 3+2 every friday 19:30 Europe/Berlin> opens a new one "
                   "each week. Add `check-in` to drop those who are absent."));
}

static void add_vote_chess(struct buffer *text)
{
    say_line(text, WORDS("<play channel> starts vote chess, in which everyone here chooses the turns."));
}

static const struct {
    const char *const *names; /* the first is the one shown */
    const char *title;
    void (*add_introduction)(struct buffer *text); /* optional */
    const char *const *see_also;                   /* optional: other topics' names */
} topics[TOPIC_COUNT] = {
    [TOPIC_START] = {CHOICES("starting", "start", "challenges"), UNWORDED_IN("help topic", "Starting a game"),
                     NULL, CHOICES("clocks")},
    [TOPIC_LEARNING] = {CHOICES("learning"), UNWORDED_IN("help topic", "Lessons and puzzles"), NULL, NULL},
    [TOPIC_TURNS] = {CHOICES("turns", "playing", "moving"), UNWORDED_IN("help topic", "Taking turns"), NULL,
                     NULL},
    [TOPIC_ENDINGS] = {CHOICES("endings", "ending"), UNWORDED_IN("help topic", "Ending a game"), NULL, NULL},
    [TOPIC_CLOCKS] = {CHOICES("clocks", "clock", "time"), UNWORDED_IN("help topic", "Clocks"), add_clocks,
                      NULL},
    [TOPIC_FAIRNESS] = {CHOICES("fairness", "verify"), UNWORDED_IN("help topic", "Fair dice"), add_fairness,
                        NULL},
    [TOPIC_RECORDS] = {CHOICES("records"), UNWORDED_IN("help topic", "Records"), NULL, CHOICES("fairness")},
    [TOPIC_ARMIES] = {CHOICES("armies", "army"), UNWORDED_IN("help topic", "Armies, for Chess Evolved"), NULL,
                      NULL},
    [TOPIC_COMMUNITY] = {CHOICES("community", "together"),
                         UNWORDED_IN("help topic", "Playing as a community"), add_vote_chess,
                         CHOICES("teams")},
    [TOPIC_TOURNAMENTS] = {CHOICES("tournaments", "tournament"), UNWORDED_IN("help topic", "Tournaments"),
                           NULL, CHOICES("organising", "arenas", "leagues", "series")},
    [TOPIC_ARENAS] = {CHOICES("arenas", "arena"), UNWORDED_IN("help topic", "Arenas"), add_arenas, NULL},
    [TOPIC_LEAGUES] = {CHOICES("leagues", "league"), UNWORDED_IN("help topic", "Leagues"), add_leagues, NULL},
    [TOPIC_SERIES] = {CHOICES("series", "calendar"), UNWORDED_IN("help topic", "Tournaments that repeat"),
                      add_series, NULL},
    [TOPIC_ORGANISING] = {CHOICES("organising", "organizing", "organisers", "organizers"),
                          UNWORDED_IN("help topic", "Organising a tournament"), NULL,
                          CHOICES("tournaments", "arbiters")},
    [TOPIC_ARBITERS] = {CHOICES("arbiters", "arbiter"), UNWORDED_IN("help topic", "Arbiters"), NULL,
                        CHOICES("organising")},
    [TOPIC_TEAMS] = {CHOICES("teams", "team"), UNWORDED_IN("help topic", "Teams"), NULL, CHOICES("captains")},
    [TOPIC_CAPTAINS] = {CHOICES("captains", "captain"), UNWORDED_IN("help topic", "For team captains"), NULL,
                        CHOICES("teams")},
    [TOPIC_PERSONAL] = {CHOICES("personal", "me", "player"), UNWORDED_IN("help topic", "Your own things"),
                        NULL, NULL},
    [TOPIC_MODERATORS] = {CHOICES("moderators", "moderator", "moderate"),
                          UNWORDED_IN("help topic", "For moderators"), NULL, CHOICES("organising")},
};

const char *help_topic_name(enum topic topic)
{
    return topics[topic].names[0];
}

const char *help_topic_title(enum topic topic)
{
    return topics[topic].title;
}

enum topic take_help_topic(struct request *request)
{
    for (enum topic topic = TOPIC_START; topic < TOPIC_COUNT; topic++)
        if (take_one_of(request, topics[topic].names)) return topic;
    return TOPIC_NONE;
}

enum topic help_topic_like(struct arena *arena, const struct language *language, const char *words)
{
    for (enum topic topic = TOPIC_START; topic < TOPIC_COUNT; topic++)
        if (is_typo_of(words, help_topic_name(topic)) ||
            after_phrase(plain_words(arena, language, topics[topic].title), words, strlen(words)))
            return topic;
    return TOPIC_NONE;
}

void add_help_topics(struct message_builder *builder)
{
    say_line(&builder->text, WORDS("<help TOPIC> explains one of these, or any command:"));
    for (enum topic topic = TOPIC_START; topic < TOPIC_COUNT; topic++) {
        const char *name = help_topic_name(topic), *title = topics[topic].title;
        say_line(&builder->text, WORDS("`{topic}`: {title}", TEXT("topic", name), STYLED("title", title)));
        message_add_action(builder,
                           &(struct action){.label = title,
                                            .command = arena_format(builder->text.arena, "help %s", name),
                                            .menu = UNWORDED_IN("button", "Choose a topic")});
    }
}

void add_command_line(struct message_builder *builder, const struct command *command)
{
    say_line(&builder->text, WORDS("<{command}>: {purpose}.", TEXT("command", command->spec.name),
                                   PHRASE("purpose", WORDS_FROM(command->spec.about))));
}

void add_help_topic(struct message_builder *builder, enum topic topic)
{
    struct buffer *text = &builder->text, others = {.arena = text->arena};
    say_line(text, WORDS_IN("heading", "*{title}*", STYLED("title", topics[topic].title)));
    if (topics[topic].add_introduction) topics[topic].add_introduction(text);
    for (size_t i = 0; i < command_count(); i++)
        if (command_at(i)->topic == topic) add_command_line(builder, command_at(i));
    say_line(text, WORDS("<help COMMAND> says more of each."));
    for (const char *const *name = topics[topic].see_also; name && *name; name++)
        list_add(&others, WORDS("<help {topic}>", TEXT("topic", *name)));
    if (others.length > 0) say(text, WORDS("See also {topics}.", ALL_OF("topics", &others)));
}
