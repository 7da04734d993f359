/* A game to take away: `pgn` and `replay`. */
#include <inttypes.h>

#include "daemon/chat/commands.h"
#include "daemon/chat/output/announcements.h"
#include "daemon/chat/output/replay.h"
#include "daemon/record/pgn.h"

static bool has_begun(const struct request *request)
{
    const struct game_row *game = &request->loaded->game;
    if (game->state.length > 0) return true;
    return refuse(request, "#%" PRId64 " %s, so it has no moves to show.", game->number,
                  game_is_open(game) ? "has not begun" : "was never played");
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
    message_add_line(builder, "#%" PRId64 ", %p against %p, as PGN%s.", game->number, &players.people[0],
                     &players.people[1], game_is_open(game) ? " so far" : "");
    builder->file = (struct file){
        .contents = buffer_bytes(&pgn),
        .name = arena_format(pgn.arena, "game-%" PRId64 ".pgn", game->number),
        .media_type = "application/vnd.chess-pgn",
    };
    answer_with(request, builder);
}

static void send_replay(struct request *request)
{
    if (expect_end(request) && has_begun(request)) replay_order(request);
}

const struct command export_commands[] = {
    {
        .spec = {"pgn", "chess pgn", "The game as a PGN file, for other chess programs",
                 OPTIONS(GAME_OPTION)},
        .detail = "A variant has a Variant tag, and its rolls as comments.",
        .topic = TOPIC_RECORDS,
        .target = TARGET_RECORD,
        .falls_back = true,
        .run = send_pgn,
    },
    {
        .spec = {"replay", "chess replay", "The game as an animation", OPTIONS(GAME_OPTION)},
        .aliases = "gif",
        .topic = TOPIC_RECORDS,
        .target = TARGET_RECORD,
        .falls_back = true,
        .run = send_replay,
    },
    {.spec.name = NULL},
};
