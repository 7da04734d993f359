#include "daemon/chat/commands/unknown_words.h"

#include <ctype.h>
#include <inttypes.h>
#include <string.h>

#include "common/strings.h"
#include "daemon/chat/commands/basics.h"
#include "daemon/chat/commands/game_guide.h"
#include "daemon/chat/commands/help.h"
#include "daemon/chat/commands/help_topics.h"
#include "daemon/chat/commands/table.h"
#include "daemon/chat/input/game_options.h"
#include "daemon/chat/input/game_selection.h"
#include "daemon/chat/input/paraphrases.h"
#include "daemon/chat/input/questions.h"
#include "daemon/chat/input/stray_moves.h"

/* The `standing` of "tournament standing", or of "army shwo". */
static const struct command *subcommand_misspelt(const char *first, const char *word)
{
    for (size_t i = 0; i < command_count(); i++) {
        const char *name = command_at(i)->spec.name, *second = strchr(name, ' ');
        if (command_at(i)->topic && second && after_phrase(first, name, (size_t)(second - name)) &&
            is_typo_of(word, second + 1))
            return command_at(i);
    }
    return NULL;
}

/* For `army shwo` or `tournament help`: a topic's name, and then no command of that topic. */
static void add_topic_for_unknown(struct request *request, struct message_builder *builder, enum topic topic,
                                  const char *typed)
{
    take_if(request, "help");
    const char *word = peek_word(request);
    const struct command *meant = word ? subcommand_misspelt(typed, word) : NULL;
    if (word) say_line(&builder->text, WORDS("There is no command `{typed}`.", TEXT("typed", typed)));
    if (!meant) {
        add_help_topic(builder, topic);
        return;
    }
    say(&builder->text, WORDS("Did you mean <{command}>?", TEXT("command", meant->spec.name)));
    ask_to_correct(request, builder, word, strchr(meant->spec.name, ' ') + 1);
}

static void add_game_to_start(struct request *request, struct message_builder *builder, const char *words)
{
    /* Nobody could take up a challenge to anyone in a direct chat. */
    struct request ahead = *request;
    ahead.rest = words;
    if (request->message->is_direct && take_variant(&ahead) && !peek_word(&ahead))
        words = arena_format(host_arena(request->host), "%s computer",
                             simplified(host_arena(request->host), words));
    say_line(&builder->text,
             WORDS("To start that game, say <play {typed}>.", TEXT("typed", quoted(request, words))));
    say(&builder->text, WORDS("Shall I start it?"));
    ask_to_confirm(request, builder, WORDS_IN("button", "Start it"),
                   arena_format(host_arena(request->host), "play %s", words));
}

static void add_correction(struct request *request, struct message_builder *builder, const char *word,
                           const struct command *meant)
{
    say_line(&builder->text, WORDS("There is no command `{typed}`. Did you mean <{command}>?",
                                   TEXT("typed", quoted(request, word)), TEXT("command", meant->spec.name)));
    ask_to_correct(request, builder, word, meant->spec.name);
}

/* Greetings, thanks and questions in plain words. False if it is none of those. */
static bool add_small_talk(struct request *request, struct message_builder *builder)
{
    struct request ahead = *request;
    if (is_yes_or_no(request->rest))
        say(&builder->text,
            WORDS("I have no question open. <games> shows what waits for you, and <accept> or "
                  "<decline> answers a challenge or an offer."));
    else if (after_any(request->rest, "good game, well played, nice game") ||
             take_one_of(&ahead, CHOICES("thanks", "thank", "thx", "ty", "cheers", "gg", "bye", "goodbye")))
        say(&builder->text,
            WORDS("My pleasure. <games> shows what waits for you, and <play> starts a game."));
    else if (take_one_of(&ahead, CHOICES("hi", "hello", "hey", "hiya", "yo", "good", "how", "what", "who",
                                         "where", "can", "i", "let's", "lets", "?")))
        add_help_overview(request, builder);
    return builder->text.length > 0;
}

/* `dice @bo` is, but `dice are fun` is not. */
static bool is_like_a_challenge(struct request ahead)
{
    if (!take_variant(&ahead) && !take_mention(&ahead) && !take_if(&ahead, "computer")) return false;
    const char *next = peek_word(&ahead);
    return !next || !isalpha((unsigned char)*next) || take_variant(&ahead) ||
           after_any(next,
                     "computer, bot, level, easy, medium, hard, white, black, rated, unrated, army, fen, "
                     "invite, with, against, vs, game, anyone, please, bullet, blitz, rapid, daily, "
                     "correspondence");
}

static void add_for_unknown(struct request *request, struct message_builder *builder)
{
    const char *words = request->rest, *word = peek_word(request), *typed = quoted(request, words);
    const struct command *meant = word ? command_misspelt(word) : NULL;
    enum topic topic = take_help_topic(request);
    if (topic == TOPIC_ARMIES && show_armies_in_view(request)) return;
    if (!word)
        add_help_overview(request, builder);
    else if (topic)
        add_topic_for_unknown(request, builder, topic, typed);
    else if (is_like_a_challenge(*request))
        add_game_to_start(request, builder, words);
    else if (meant)
        add_correction(request, builder, word, meant);
    else
        say_line(&builder->text, WORDS("`{typed}` is no command or move that I know. <help> shows how to "
                                       "play, and <help topics> lists the rest.",
                                       TEXT("typed", typed)));
}

/* `start a tournament` is `start tournament`, which is a command's alias. */
static const char *without_articles(struct request words)
{
    struct buffer kept = {.arena = host_arena(words.host)};
    while (peek_word(&words))
        if (!take_one_of(&words, CHOICES("a", "an", "the")))
            buffer_format(&kept, "%s%s", kept.length ? " " : "", take_word(&words));
    return buffer_text(&kept);
}

/* `how do I resign?`, `what is an Archer?` */
static bool answer_question(struct request *request)
{
    static const char openings[] =
        "how do i, how can i, how do you, how to, how does, how do, what is, what's, "
        "whats, what are, what does, explain, tell me about";
    const char *subject = after_any(request->rest, openings);
    if (!subject) return false;
    struct request ahead = *request;
    ahead.rest = subject;
    /* `move` is a command and an ability. */
    bool is_about_doing = after_any(request->rest, "how do i, how can i, how do you, how to");
    if (!is_about_doing && explain_ability_or_piece(&ahead)) return true;
    struct arena *arena = host_arena(request->host);
    const char *command = paraphrase_read(arena, subject).command;
    ahead.rest = subject;
    ahead.rest = command && !strchr(command, ' ') ? command : without_articles(ahead);
    if (command && !same_text(command, ahead.rest) && after_any(ahead.rest, "play")) {
        /* `how do I play chaos?` asks for that game's rules. */
        struct request game = ahead;
        game.rest += strlen("play");
        const struct variant *variant = take_variant(&game);
        if (variant) ahead.rest = variant->name;
    }
    if (same_text(ahead.rest, "play")) return false;
    struct message_builder *builder = refusal_new(request);
    if (add_help(&ahead, builder)) {
        answer_with(request, builder);
        return true;
    }
    ahead.rest = subject;
    return explain_ability_or_piece(&ahead);
}

/* The `yes` is tied to the game as it stands, so that it cannot come to mean another. */
static void ask_whether_meant(struct request *request, const char *command)
{
    const char *rest;
    struct request ahead = *request;
    ahead.command = command_read(command, &rest);
    if (ahead.command->target != TARGET_NONE) choose_quietly(&ahead);
    if (ahead.loaded)
        command = arena_format(host_arena(request->host), "%s #%" PRId64, command, ahead.loaded->game.number);
    struct message_builder *builder = refusal_new(&ahead);
    say(&builder->text, WORDS("Did you mean <{command}>?", TEXT("command", command)));
    ask_to_confirm(&ahead, builder, WORDS_IN("button", "Yes"), command);
    answer_with(&ahead, builder);
}

static bool offer_to_confirm_preview(struct request *request)
{
    struct request ahead = *request;
    ahead.command = command_named("confirm");
    if (!choose_quietly(&ahead) || !draft_is_whole_turn(ahead.loaded)) return false;
    ask_whether_meant(request, "confirm");
    return true;
}

/* False, with nothing said, if the words are none that it knows. */
static bool answer_everyday_words(struct request *request)
{
    struct arena *arena = host_arena(request->host);
    const char *words = simplified(arena, request->rest), *advice = advice_for_missing_command(words);
    struct paraphrase paraphrase = paraphrase_read(arena, request->rest);
    struct request ahead = *request;
    if (advice)
        answer_privately(request, WORDS_FROM(advice));
    else if (paraphrase.needs_yes)
        ask_whether_meant(request, paraphrase.command);
    else if (is_among(
                 words,
                 "yes, y, ok, okay, yep, yeah, sure, send, submit, go, start, begin, lets go, lets start"))
        return offer_to_confirm_preview(request) || answer_go_ahead(request);
    else
        return answer_question(request) || explain_ability_or_piece(&ahead);
    return true;
}

void help_with_unknown(struct request *request)
{
    if (answer_everyday_words(request)) return;
    struct message_builder *builder = refusal_new(request);
    if (!add_small_talk(request, builder)) add_for_unknown(request, builder);
    answer_with(request, builder);
}
