/* `hint`. */
#include "daemon/chat/input/command.h"
#include "daemon/chat/input/respond.h"
#include "daemon/host/games/computer_turns.h"

static void hint(struct request *request)
{
    struct buffer reply_to = {.arena = host_arena(request->host)};
    origin_pack(&reply_to, &request->origin);
    pack_text(&reply_to, request->sender.id);
    respond(request,
            host_ask_hint(request->host, request->loaded, request_actor(request), buffer_bytes(&reply_to)));
}

const struct command computer_commands[] = {
    {
        {"hint", "chess hint", TEMPLATE("Suggest a turn, in a game against the computer"),
         OPTIONS(GAME_OPTION)},
        .topic = TOPIC_TURNS,
        .target = TARGET_MY_TURN,
        .run = hint,
    },
    {.spec.name = NULL},
};
