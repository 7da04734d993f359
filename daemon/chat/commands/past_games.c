/* `games finished` and `pgn all`. In a channel they cover that channel alone. */
#include "storage/tables/past_games.h"

#include <inttypes.h>

#include "common/strings.h"
#include "common/unicode.h"
#include "daemon/chat/input/command.h"
#include "daemon/chat/input/game_options.h"
#include "daemon/chat/input/questions.h"
#include "daemon/chat/output/game_titles.h"
#include "daemon/chat/output/pgn_archive.h"
#include "daemon/host/people/preferences.h"

enum { PAGE = 10, SEARCHED_AT_ONCE = 500 };

struct filter {
    const char *channel; /* each may be NULL, for any */
    const struct variant *variant;
    const struct person *opponent;
    const char *name;
    int64_t before;
};

/* A direct chat has nobody to mention, so a name will do. */
static bool take_filter(struct request *request, struct filter *filter)
{
    *filter = (struct filter){.channel = channel_in_view(request), .before = INT64_MAX};
    while (peek_word(request)) {
        const struct variant *variant;
        const struct person *person;
        if (take_one_of(request, CHOICES("against", "with", "vs", "v", "in"))) continue;
        if (take_if(request, "before")) {
            if (!take_integer(request, 1, INT64_MAX, &filter->before)) break;
        } else if (!filter->variant && (variant = take_variant(request))) {
            filter->variant = variant;
        } else if (filter->opponent || filter->name) {
            break;
        } else if ((person = take_mention(request))) {
            filter->opponent = person;
        } else {
            const char *word = take_word(request);
            filter->name = word + (*word == '@');
        }
    }
    return expect_end(request);
}

static bool passes(const struct filter *filter, const struct past_game *past)
{
    return (!filter->channel || same_text(past->channel, filter->channel)) &&
           (!filter->variant || same_text(past->variant, filter->variant->name)) &&
           (!filter->opponent || same_text(past->opponent.id, filter->opponent->id)) &&
           (!filter->name || (past->opponent.name && name_contains(past->opponent.name, filter->name)));
}

static const char *result_words(const struct game_row *game, enum seat seat)
{
    struct outcome outcome = {0};
    outcome_find(game->reason ? game->reason : "", game->winner, &outcome);
    if (game->winner)
        return game->winner == player_of_seat(game, seat) ? UNWORDED_IN("a past game", "won")
                                                          : UNWORDED_IN("a past game", "lost");
    const struct variant *variant = variant_find(game->variant);
    bool is_void = outcome.closing == CLOSED_ABORTED || outcome.closing == CLOSED_FORFEIT ||
                   (variant && !variant->allows_draws);
    return is_void ? UNWORDED_IN("a past game", "no result") : UNWORDED_IN("a past game", "drawn");
}

static void add_past_game(const struct request *request, struct message_builder *builder,
                          const struct past_game *past)
{
    struct arena *arena = host_arena(request->host);
    struct game_row game;
    enum seat seat;
    if (!game_find(request->host->db, past->game, &game) || !seat_of_person(&game, request->sender.id, &seat))
        return;
    message_break_line(builder);
    add_game_link(request->host, &builder->text, &game, seat);
    say(&builder->text, WORDS_IN("in a list of games", "{game}: *{result}*, {date}",
                                 STYLED("game", game_title(arena, &game, request->sender.id)),
                                 STYLED("result", result_words(&game, seat)), DATE("date", past->closed)));
    message_add_action(builder, &(struct action){game_label(arena, &game, request->sender.id),
                                                 arena_format(arena, "board #%" PRId64, game.number),
                                                 ACTION_PLAIN, UNWORDED_IN("button", "Open a game"), NULL});
}

static void offer_older(const struct request *request, struct message_builder *builder, const char *words,
                        int64_t before)
{
    struct question *question = question_new(request);
    /* Of two `before`s, the last counts. */
    const char *command =
        arena_format(host_arena(request->host), "games finished %s before %" PRId64, words, before);
    question_add(
        question,
        (struct answer){.word = "more", .command = command, .label = UNWORDED_IN("button", "Older games")});
    say_typing_line(&builder->text, WORDS("Answer `more` for older ones."));
    question_ask(question, builder);
}

static bool is_listed(const struct request *request, const struct filter *filter,
                      const struct past_game *game)
{
    return passes(filter, game) &&
           channel_is_in_reach(request->host, game->channel, request->origin.venue.channel);
}

/* The newest games often fill the page, and then no more need be read. */
static struct past_games games_to_search(const struct request *request, const struct filter *filter)
{
    struct past_games newest = past_games_of(request->host->db, request->sender.id, filter->before, PAGE + 1);
    for (size_t i = 0; i < newest.count; i++)
        if (!is_listed(request, filter, &newest.items[i]))
            return past_games_of(request->host->db, request->sender.id, filter->before, SEARCHED_AT_ONCE);
    return newest;
}

static void list_finished(struct request *request)
{
    const char *words = request->rest;
    struct filter filter;
    if (!take_filter(request, &filter)) return;
    struct past_games all = games_to_search(request, &filter);
    struct message_builder *builder = refusal_new(request);
    size_t listed = 0, next = 0;
    int64_t first = 0;
    for (; next < all.count; next++) {
        if (!is_listed(request, &filter, &all.items[next])) continue;
        if (listed == PAGE) break;
        if (listed++ == 0) {
            first = all.items[next].game;
            say(&builder->text,
                WORDS("{player}'s finished games, newest first:", PERSON("player", &request->sender)));
        }
        add_past_game(request, builder, &all.items[next]);
    }
    bool has_more = next < all.count || all.count == SEARCHED_AT_ONCE;
    if (listed > 0)
        say_line(&builder->text, WORDS("For any of them: <board #{game}>, <replay #{game}> or <pgn #{game}>.",
                                       NUMBER("game", first)));
    else if (has_more)
        say(&builder->text, WORDS("None of the {searched} games that I looked through fits.",
                                  NUMBER("searched", SEARCHED_AT_ONCE)));
    else
        say(&builder->text, filter.channel ? WORDS("I find no such finished game of yours here. In a direct "
                                                   "chat I look in every channel.")
                                           : WORDS("I find no such finished game of yours."));
    if (has_more) offer_older(request, builder, words, all.items[next - 1].closed);
    answer_with(request, builder);
}

static void send_all_pgn(struct request *request)
{
    const char *channel = channel_in_view(request);
    int64_t newest = game_last_ended(request->host->db, request->sender.id, channel);
    if (!newest)
        refuse(request, channel ? WORDS("You have finished no game here yet.")
                                : WORDS("You have finished no game yet."));
    else if (!pgn_archive_order(request->host, request->sender.id, channel, newest, &request->origin))
        refuse(request, WORDS("Those games are being gathered just now. Ask again in a moment."));
}

const struct command past_game_commands[] = {
    {
        {"games finished", "player finished", TEMPLATE("List your finished games, the newest first"),
         OPTIONS({"opponent", TEMPLATE("Only those against this person"), OPTION_PERSON, .lead = ""},
                 {"game", TEMPLATE("Only those of this game"), OPTION_TEXT, .completes = true})},
        .usage = TEMPLATE("[OPPONENT] [GAME]"),
        .detail = TEMPLATE("Mention the opponent, or give part of their name. In a direct chat it covers "
                           "every channel."),
        .aliases = "finished, finished games, past games, games past, games over, archive",
        .topic = TOPIC_RECORDS,
        .run = list_finished,
        .suggest = suggest_variants,
    },
    {
        {"pgn all", "player pgn", TEMPLATE("All your finished games, as PGN"), NULL},
        .detail = TEMPLATE("In a channel it gives those that you played there, and in a direct chat all."),
        .topic = TOPIC_RECORDS,
        .run = send_all_pgn,
    },
    {.spec.name = NULL},
};
