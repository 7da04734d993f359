/* `adjudicate`. */
#include "daemon/chat/input/command.h"
#include "daemon/chat/input/respond.h"
#include "daemon/host/games/rulings.h"

static bool take_ruling(struct request *request, struct ruling *ruling)
{
    const struct loaded_game *loaded = request->loaded;
    enum seat seat;
    if (request->against && seat_of_person(&loaded->game, request->against, &seat))
        ruling->winner = player_of_seat(&loaded->game, seat);
    else if (take_one_of(request, CHOICES("1-0", "1:0")))
        ruling->winner = 1;
    else if (take_one_of(request, CHOICES("0-1", "0:1")))
        ruling->winner = 2;
    else if (take_if(request, "white"))
        ruling->winner = game_player_of(&loaded->state, WHITE);
    else if (take_if(request, "black"))
        ruling->winner = game_player_of(&loaded->state, BLACK);
    else if (take_one_of(request, CHOICES("void", "abort", "aborted")))
        ruling->is_void = true;
    else if (!take_one_of(request, CHOICES("draw", "1/2-1/2", "½-½", "1/2", "½", "0.5-0.5", "=")))
        return refuse_usage(request, WORDS("Name the winner, or say `1-0`, `0-1`, `draw` or `void`."));
    take_one_of(request, CHOICES("wins", "won"));
    return expect_end(request);
}

static void adjudicate(struct request *request)
{
    const struct actor *actor = request_actor(request);
    struct ruling ruling = {0};
    if (respond(request, ruling_check_moderator(request->host, request->loaded, actor)) &&
        take_ruling(request, &ruling))
        respond(request, host_adjudicate(request->host, request->loaded, actor, ruling));
}

const struct command adjudication_commands[] = {
    {
        {"adjudicate", "moderate adjudicate", TEMPLATE("End a game with the result that you decide"),
         OPTIONS({"number", TEMPLATE("Which game"), OPTION_INTEGER, .lead = "#", .required = true},
                 {"result", TEMPLATE("1-0 is a win for whoever began with White"), OPTION_TEXT,
                  .required = true, .choices = CHOICES("1-0", "0-1", "draw", "void")})},
        .usage = TEMPLATE("#N @WINNER | 1-0 | 0-1 | draw | void"),
        .detail =
            TEMPLATE("1-0 is a win for whoever began with White. A void game has no result and changes no "
                     "rating. A game between two communities takes the same ruling from a moderator of each, "
                     "unless it goes against your own side."),
        .topic = TOPIC_MODERATORS,
        .target = TARGET_OPEN,
        .for_moderators = true,
        .takes_number = true,
        .run = adjudicate,
    },
    {.spec.name = NULL},
};
