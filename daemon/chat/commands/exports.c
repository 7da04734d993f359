/* A game to take away: `pgn` and `replay`. */
#include <inttypes.h>

#include "daemon/chat/input/command.h"
#include "daemon/chat/output/announcements.h"
#include "daemon/chat/output/replay.h"
#include "daemon/host/games/game_pgn.h"

static bool has_begun(const struct request *request)
{
    const struct game_row *game = &request->loaded->game;
    if (game->state.length > 0) return true;
    return refuse(request, game_is_open(game) ? WORDS("#{game} has not begun, so it has no moves to show.",
                                                      NUMBER("game", game->number))
                                              : WORDS("#{game} was never played, so it has no moves to show.",
                                                      NUMBER("game", game->number)));
}

static void send_pgn(struct request *request)
{
    if (!expect_end(request) || !has_begun(request)) return;
    const struct game_row *game = &request->loaded->game;
    struct buffer pgn = {.arena = host_arena(request->host)};
    bool is_rated = game->is_rated && request->loaded->outcome.closing != CLOSED_ABORTED;
    struct pgn_labels labels = {.event = game->tournament ? "Tournament game"
                                         : is_rated       ? "Rated game"
                                                          : NULL};
    if (!pgn_add_game(request->host, &pgn, request->loaded, labels)) return;

    struct players players = players_of(game);
    struct message_builder *builder = answer_new(request);
    const char *template = game_is_open(game) ? TEMPLATE("#{game}, {first} against {second}, as PGN so far.")
                                              : TEMPLATE("#{game}, {first} against {second}, as PGN.");
    say(&builder->text,
        WORDS_FROM(template, NUMBER("game", game->number), PERSON("first", &players.people[0]),
                   PERSON("second", &players.people[1])));
    builder->file = (struct file){
        .contents = buffer_bytes(&pgn),
        .name = arena_format(pgn.arena, "game-%" PRId64 ".pgn", game->number),
        .media_type = "application/vnd.chess-pgn",
    };
    answer_with(request, builder);
}

static void send_replay(struct request *request)
{
    const struct game_row *game = &request->loaded->game;
    if (!expect_end(request) || !has_begun(request)) return;
    if (!replay_order(request->host, game, request->sender.id, &request->origin))
        refuse(request, WORDS("A replay of #{game} is being made just now. Ask again in a moment.",
                              NUMBER("game", game->number)));
}

const struct command export_commands[] = {
    {
        .spec = {"pgn", "chess pgn", TEMPLATE("The game as a PGN file, for other chess programs"),
                 OPTIONS(GAME_OPTION)},
        .detail = TEMPLATE("A variant has a Variant tag, and its rolls as comments."),
        .topic = TOPIC_RECORDS,
        .target = TARGET_RECORD,
        .falls_back = true,
        .run = send_pgn,
    },
    {
        .spec = {"replay", "chess replay", TEMPLATE("The game as an animation"), OPTIONS(GAME_OPTION)},
        .aliases = "gif",
        .topic = TOPIC_RECORDS,
        .target = TARGET_RECORD,
        .falls_back = true,
        .run = send_replay,
    },
    {.spec.name = NULL},
};
