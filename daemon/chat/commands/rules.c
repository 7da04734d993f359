/* `rules`. */
#include "daemon/chat/commands/rules.h"

#include <inttypes.h>

#include "common/strings.h"
#include "daemon/chat/commands/game_guide.h"
#include "daemon/chat/input/game_options.h"
#include "daemon/chat/input/game_selection.h"
#include "daemon/text/chess_words.h"
#include "daemon/text/narration/narration.h"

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

void add_rules(struct message_builder *builder, const struct variant *variant)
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
    struct message_builder *builder = refusal_new(request);
    struct request in_game = *request;
    if (!game_in_view(&in_game) && !in_game.named && !peek_word(&in_game)) {
        struct seat_summaries own = own_open_games(request);
        if (own.count > 1 && !choose_among(&in_game, own)) return;
    }
    if (in_game.loaded && !peek_word(&in_game)) {
        add_rules_in_play(builder, in_game.loaded);
        answer_with(request, builder);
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
    answer_with(request, builder);
}

const struct command rules_commands[] = {
    {
        {"rules", "chess rules", TEMPLATE("Explain the game that you are in, or another"),
         OPTIONS(VARIANT_OPTION)},
        .usage = TEMPLATE("[GAME | all]"),
        .detail = TEMPLATE("With all, or outside a game, it lists the games."),
        .aliases = "variants",
        .topic = TOPIC_START,
        .run = rules,
        .suggest = suggest_variants,
    },
    {.spec.name = NULL},
};
