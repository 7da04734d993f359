#include "daemon/chat/input/game_preconditions.h"

#include <inttypes.h>
#include <stdlib.h>

#include "common/strings.h"

bool refuse_for_want_of_a_game(const struct request *request)
{
    switch (request->command->target) {
    case TARGET_OFFER: return refuse(request, "No challenge or offer waits for you here. {play} makes one.");
    case TARGET_OFFERED: return refuse(request, "You have no challenge or offer open here.");
    case TARGET_SET_UP: return refuse(request, "No game here waits for you to be ready.");
    case TARGET_FINISHED: return refuse(request, "You have finished no game here yet.");
    case TARGET_WATCHED:
    case TARGET_RECORD: return refuse(request, "There is no game here yet. {play} starts one.");
    default:
        return refuse(request,
                      "You have no game in progress here. {play} starts one, and {games} lists yours.");
    }
}

bool moderates_game(const struct request *request)
{
    return request->message->is_moderator && !origin_is_elsewhere(&request->origin, &request->loaded->game);
}

bool expect_player(const struct request *request)
{
    const struct game_row *game = &request->loaded->game;
    if (request->is_player) return true;
    if (!game->seats[SEAT_B].person.id)
        return refuse(request, "Challenge #%" PRId64 " is %p's. To play in it: {accept #%" PRId64 "}",
                      game->number, &game->seats[SEAT_A].person, game->number);
    return refuse(request, "Game #%" PRId64 " is between %p and %p. {play} starts one of your own.",
                  game->number, &game->seats[SEAT_A].person, &game->seats[SEAT_B].person);
}

static bool expect_open(const struct request *request)
{
    const struct game_row *game = &request->loaded->game;
    if (game->stage == GAME_WITHDRAWN)
        return refuse(request, "Challenge #%" PRId64 " is no longer open. {play} makes a new one.",
                      game->number);
    return game->stage != GAME_OVER || refuse(request, "Game #%" PRId64 " is over.", game->number);
}

static bool expect_begun(const struct request *request)
{
    const struct game_row *game = &request->loaded->game;
    const struct person *awaited = &game->seats[game_waits_for(game, SEAT_A) ? SEAT_A : SEAT_B].person;
    if (game->stage == GAME_PLAYING || game->stage == GAME_OVER) return true;
    if (!expect_open(request)) return false;
    if (!awaited->id)
        return refuse(request, "Game #%" PRId64 " has not begun: it waits for someone to {accept}.",
                      game->number);
    return refuse(request, "Game #%" PRId64 " has not begun: it waits for %p to say {%s}.", game->number,
                  awaited, game->stage == GAME_OFFERED ? "accept" : "ready");
}

static bool expect_turn(const struct request *request)
{
    const struct game_row *game = &request->loaded->game;
    const struct person *actor = &game->seats[game->to_act].person;
    if (game->to_act == request->seat) return true;
    if (computer_level(actor)) return refuse(request, "It is not your turn: the computer is thinking.");
    return refuse(request, "It is not your turn: game #%" PRId64 " waits for %p.", game->number, actor);
}

static bool refuse_stale(const struct request *request)
{
    const struct game_row *game = &request->loaded->game;
    struct message_builder *builder = refusal_new(request);
    message_add_line(builder,
                     "That is from an earlier turn. Use the newest message, or {board #%" PRId64 "}.",
                     game->number);
    if (is_senders_turn(request))
        message_add_button(builder, ACTION_MAIN, "Take my turn", "pick #%" PRId64, game->number);
    answer_with(request, builder);
    return false;
}

/* A guard's part after the stamp is the draft's, which its own commands check. */
static bool expect_fresh(const struct request *request)
{
    const struct game_row *game = &request->loaded->game;
    if (request->guard && strtoll(request->guard, NULL, 10) != game->revision) return refuse_stale(request);
    if (request->offer_seen && request->offer_seen != game->offers_made)
        return refuse(request, "That is from an earlier offer. Use the newest message.");
    return true;
}

static bool expect_set_up(const struct request *request)
{
    const struct game_row *game = &request->loaded->game;
    if (game->stage == GAME_OFFERED) return expect_begun(request);
    return game->stage == GAME_SET_UP ||
           refuse(request, "Game #%" PRId64 " has begun already.", game->number);
}

bool expect_fitting_game(struct request *request)
{
    const struct game_row *game = &request->loaded->game;
    switch (request->command->target) {
    case TARGET_NONE: return true;
    case TARGET_PLAYING:
        return expect_player(request) && expect_open(request) && expect_begun(request) &&
               expect_fresh(request);
    case TARGET_MY_TURN:
        return expect_player(request) && expect_open(request) && expect_begun(request) &&
               expect_fresh(request) && expect_turn(request);
    case TARGET_OPEN:
        return (moderates_game(request) || expect_player(request)) && expect_open(request) &&
               expect_fresh(request);
    case TARGET_WATCHED: return expect_begun(request);
    case TARGET_RECORD: return request->command->takes_challenges || expect_begun(request);
    case TARGET_FINISHED:
        return expect_player(request) && expect_begun(request) &&
               (game->stage == GAME_OVER ||
                refuse(request, "Game #%" PRId64 " is not over yet.", game->number));
    case TARGET_OFFER: return expect_open(request) && expect_fresh(request);
    case TARGET_OFFERED: return expect_player(request) && expect_open(request) && expect_fresh(request);
    case TARGET_SET_UP: return expect_player(request) && expect_open(request) && expect_set_up(request);
    }
    return false;
}
