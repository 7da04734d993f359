/* What the computer thinks: `hint` and `review`. */
#include "daemon/chat/input/command.h"
#include "daemon/chat/input/respond.h"
#include "daemon/host/games/computer_turns.h"
#include "daemon/host/games/reviews.h"

static struct bytes reply_to(const struct request *request)
{
    struct buffer packed = {.arena = host_arena(request->host)};
    origin_pack(&packed, &request->origin);
    pack_text(&packed, request->sender.id);
    return buffer_bytes(&packed);
}

static void hint(struct request *request)
{
    respond(request,
            host_ask_hint(request->host, request->loaded, request_actor(request), reply_to(request)));
}

static void review(struct request *request)
{
    if (expect_end(request))
        respond(request,
                host_ask_review(request->host, request->loaded, request_actor(request), reply_to(request)));
}

const struct command computer_commands[] = {
    {
        {"hint", "chess hint", TEMPLATE("Suggest a turn, in a game against the computer"),
         OPTIONS(GAME_OPTION)},
        .topic = TOPIC_TURNS,
        .target = TARGET_MY_TURN,
        .run = hint,
    },
    {
        {"review", "player review", TEMPLATE("Was it the dice? Luck and mistakes in a finished game"),
         OPTIONS(GAME_OPTION)},
        .detail = TEMPLATE("It charts the winning chances, says who was luckier and who played better, and "
                           "gives the better turn at three moments. A point is one percent of a win."),
        .aliases = "was it the dice, was it luck",
        .topic = TOPIC_RECORDS,
        .target = TARGET_RECORD,
        .means_finished = true,
        .run = review,
    },
    {.spec.name = NULL},
};
