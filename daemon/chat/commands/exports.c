/* A game to take away: `pgn` and `replay`. */

#include "daemon/chat/input/command.h"
#include "daemon/chat/output/move_lists.h"
#include "daemon/chat/output/replay.h"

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
    if (expect_end(request) && has_begun(request))
        pgn_order(request->host, request->loaded, request->sender.id, &request->origin);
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
