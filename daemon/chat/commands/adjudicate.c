/* `adjudicate`. */
#include <inttypes.h>

#include "common/strings.h"
#include "daemon/chat/commands.h"
#include "daemon/chat/input/game_preconditions.h"
#include "daemon/chat/output/announcements.h"

static bool take_outcome(struct request *request, struct outcome *outcome)
{
    const struct loaded_game *loaded = request->loaded;
    enum seat seat;
    *outcome = (struct outcome){.closing = CLOSED_ADJUDICATION};
    if (request->against && seat_of_person(&loaded->game, request->against, &seat))
        outcome->winner = player_of_seat(&loaded->game, seat);
    else if (take_one_of(request, CHOICES("1-0", "1:0")))
        outcome->winner = 1;
    else if (take_one_of(request, CHOICES("0-1", "0:1")))
        outcome->winner = 2;
    else if (take_if(request, "white"))
        outcome->winner = game_player_of(&loaded->state, WHITE);
    else if (take_if(request, "black"))
        outcome->winner = game_player_of(&loaded->state, BLACK);
    else if (take_one_of(request, CHOICES("void", "abort", "aborted")))
        outcome->closing = CLOSED_ABORTED;
    else if (!take_one_of(request, CHOICES("draw", "1/2-1/2", "½-½", "1/2", "½", "0.5-0.5", "=")))
        return refuse_usage(request, "Name the winner, or say `1-0`, `0-1`, `draw` or `void`.");
    else if (!loaded->variant->allows_draws)
        return refuse(request, "%s has no draws. Name a winner, or say `void`.", loaded->variant->title);
    take_one_of(request, CHOICES("wins", "won"));
    return expect_end(request);
}

static bool expect_impartial(const struct request *request)
{
    const struct game_row *game = &request->loaded->game;
    if (!moderates_game(request))
        return refuse(request, "Game #%" PRId64 " can be adjudicated only in its own channel.", game->number);
    if (game->stage != GAME_PLAYING && !game->tournament)
        return refuse(request, "Game #%" PRId64 " has not begun. {abort #%" PRId64 "} calls it off.",
                      game->number, game->number);
    bool has_stakes = game->is_rated || game->tournament || game_has_two_channels(game);
    return !request->is_player || !has_stakes ||
           refuse(request, "You play in that game, and it is rated, in a tournament or shared with another "
                           "channel. Ask another moderator.");
}

static void adjudicate(struct request *request)
{
    struct outcome outcome;
    if (!expect_impartial(request) || !take_outcome(request, &outcome)) return;
    struct message_builder *builder = answer_new(request);
    message_add_line(builder, "%p rules on game #%" PRId64 ".", &request->sender,
                     request->loaded->game.number);
    tell_ending(request->host, request->loaded, outcome, builder, &request->origin);
}

const struct command moderator_commands[] = {
    {
        {"adjudicate", "moderate adjudicate", "End a game with the result that you decide",
         OPTIONS({"number", "Which game", OPTION_INTEGER, .lead = "#", .required = true},
                 {"result", "1-0 is a win for whoever began with White", OPTION_TEXT, .required = true,
                  .choices = CHOICES("1-0", "0-1", "draw", "void")})},
        .usage = "#N @WINNER | 1-0 | 0-1 | draw | void",
        .detail =
            "1-0 is a win for whoever began with White. A void game has no result and changes no rating.",
        .topic = TOPIC_MODERATORS,
        .target = TARGET_OPEN,
        .for_moderators = true,
        .takes_number = true,
        .run = adjudicate,
    },
    {.spec.name = NULL},
};
