/* `ongoing`, `follow` and `unfollow`. */
#include <inttypes.h>

#include "daemon/chat/input/command.h"
#include "daemon/chat/input/game_reference.h"
#include "daemon/chat/input/game_selection.h"
#include "daemon/chat/input/respond.h"
#include "daemon/chat/output/game_titles.h"
#include "daemon/host/community/followers.h"
#include "daemon/host/community/refusals.h"
#include "daemon/host/games/access.h"
#include "daemon/text/clock_words.h"
#include "storage/tables/game_searches.h"

enum { PAGE = 10 };

static void add_game(const struct request *request, struct message_builder *builder,
                     const struct game_row *game)
{
    struct arena *arena = host_arena(request->host);
    struct buffer link = {.arena = arena};
    enum seat seat;
    add_game_link(request->host, &link, game,
                  actor_is_in_channel_of(game, SEAT_A, request_actor(request)) ? SEAT_A : SEAT_B);
    say_line(&builder->text, WORDS("{link} {title} · ⏱ {clock} · {player} to move", STYLED("link", link.data),
                                   STYLED("title", game_title(arena, game, NULL)),
                                   STYLED("clock", time_control_words(arena, game->control)),
                                   PERSON("player", &game->seats[game->to_act].person)));
    if (seat_of_person(game, request->sender.id, &seat)) return;
    message_add_action(builder, &(struct action){game_label(arena, game, NULL),
                                                 arena_format(arena, "follow #%" PRId64, game->number),
                                                 ACTION_PLAIN, UNWORDED_IN("button", "Follow a game"), NULL});
}

/* This channel's alone: the bot cannot know who may see the community's others. */
static void list_ongoing(struct request *request)
{
    int64_t page = 1;
    if (!take_page(request, &page)) return;
    if (request->message->is_direct) {
        respond(request, community_refuse(request->host, REFUSED_NEEDS_CHANNEL, 0));
        return;
    }
    struct db *db = request->host->db;
    struct game_numbers found =
        games_in_play_in(db, request->origin.venue.channel, (page - 1) * PAGE, PAGE + 1);
    struct message_builder *builder = refusal_new(request);
    say(&builder->text, found.count ? WORDS("Games in progress here, the newest first:")
                        : page > 1  ? WORDS("The list is not that long. <ongoing> shows its first page.")
                                    : WORDS("No game is in progress here. <seek> looks for one."));
    for (size_t i = 0; i < found.count && i < PAGE; i++) {
        struct game_row game;
        if (game_find(db, found.items[i], &game)) add_game(request, builder, &game);
    }
    if (found.count > PAGE)
        say_line(&builder->text, WORDS("More: <ongoing {next}>", NUMBER("next", page + 1)));
    if (found.count)
        say_line(
            &builder->text,
            WORDS("<board #{game}> shows one, and <follow #{game}> brings its turns to your direct chat.",
                  NUMBER("game", found.items[0])));
    answer_with(request, builder);
}

/* 0 unless there is just one that is somebody else's. */
static int64_t only_game_of_others(const struct request *request)
{
    struct game_numbers found =
        games_in_play_in(request->host->db, request->origin.venue.channel, 0, PAGE + 1);
    int64_t only = 0;
    for (size_t i = 0; i < found.count; i++) {
        struct game_row game;
        enum seat seat;
        if (!game_find(request->host->db, found.items[i], &game) ||
            seat_of_person(&game, request->sender.id, &seat))
            continue;
        if (only) return 0;
        only = game.number;
    }
    return found.count > PAGE ? 0 : only;
}

/* It chooses its game itself, since other commands prefer the sender's own. */
static void follow(struct request *request)
{
    take_game_marks(request);
    take_plain_number(request);
    if (!expect_end(request)) return;
    int64_t number = game_pointed_at(request);
    if (!number && !(number = only_game_of_others(request))) {
        list_ongoing(request);
        return;
    }
    struct loaded_game *loaded = loaded_game_read(request->host, number);
    if (!loaded || host_refused(game_check(request->host, loaded, request_actor(request), 0))) {
        refuse(request, WORDS("There is no game #{game} here. <ongoing> lists those that you can follow.",
                              NUMBER("game", number)));
        return;
    }
    const struct game_row *game = &loaded->game;
    if (!respond(request, host_follow(request->host, loaded, request_actor(request)))) return;
    const char *template =
        clock_is_live(game->control)
            ? TEMPLATE("Game #{game} is live, so this channel is the place to see every turn. I will send "
                       "one turn in {apart}, "
                       "and the result, to your direct chat. <unfollow #{game}> stops that.")
            : TEMPLATE("I will send each turn of game #{game} to your direct chat. <unfollow #{game}> stops "
                       "that.");
    answer_privately(request,
                     WORDS_FROM(template, NUMBER("game", game->number), NUMBER("apart", LIVE_TURNS_APART)));
}

/* It reads the number itself, since the game cannot be seen from the direct chat in which it is followed. */
static void unfollow(struct request *request)
{
    take_game_marks(request);
    take_plain_number(request);
    take_if(request, "all");
    if (!expect_end(request) ||
        !respond(request, host_unfollow(request->host, request_actor(request), request->named)))
        return;
    answer_privately(
        request, request->named ? WORDS("You no longer follow game #{game}.", NUMBER("game", request->named))
                                : WORDS("You no longer follow any game."));
}

const struct command follow_commands[] = {
    {
        {"ongoing", "find games", TEMPLATE("List the games in progress in this channel"),
         OPTIONS(PAGE_OPTION)},
        .usage = TEMPLATE("[PAGE]"),
        .aliases = "games all, all games, games in progress",
        .topic = TOPIC_COMMUNITY,
        .run = list_ongoing,
    },
    {
        {"follow", "find follow", TEMPLATE("Get a game's turns in your direct chat"), OPTIONS(GAME_OPTION)},
        .usage = TEMPLATE("[#GAME]"),
        .topic = TOPIC_COMMUNITY,
        .takes_number = true,
        .run = follow,
    },
    {
        {"unfollow", "find unfollow", TEMPLATE("Stop following a game, or all of them"),
         OPTIONS(GAME_OPTION)},
        .usage = TEMPLATE("[#GAME]"),
        .aliases = "follow off",
        .topic = TOPIC_COMMUNITY,
        .takes_number = true,
        .run = unfollow,
    },
    {.spec.name = NULL},
};
