#include "daemon/chat/input/game_preconditions.h"

#include "daemon/chat/input/respond.h"
#include "daemon/host/games/access.h"

bool refuse_for_want_of_a_game(const struct request *request)
{
    switch (request->command->target) {
    case TARGET_OFFER:
        return refuse(request, WORDS("No challenge or offer waits for you here. <play> makes one."));
    case TARGET_OFFERED: return refuse(request, WORDS("You have no challenge or offer open here."));
    case TARGET_SET_UP: return refuse(request, WORDS("No game here waits for you to be ready."));
    case TARGET_FINISHED: return refuse(request, WORDS("You have finished no game here yet."));
    case TARGET_VOTE:
        return refuse(request, WORDS("This channel has no game to vote in. <play channel> starts one."));
    case TARGET_WATCHED:
    case TARGET_RECORD: return refuse(request, WORDS("There is no game here yet. <play> starts one."));
    default:
        return refuse(
            request, WORDS("You have no game in progress here. <play> starts one, and <games> lists yours."));
    }
}

bool expect_fitting_game(const struct request *request)
{
    static const unsigned needs[] = {
        [TARGET_PLAYING] = NEEDS_IN_PLAY,
        [TARGET_MY_TURN] = NEEDS_OWN_TURN,
        [TARGET_OPEN] = NEED_SEAT_OR_MODERATOR | NEED_OPEN | NEED_CURRENT,
        [TARGET_WATCHED] = NEED_BEGUN,
        [TARGET_RECORD] = NEED_BEGUN,
        [TARGET_FINISHED] = NEEDS_FINISHED,
        [TARGET_OFFER] = NEED_OPEN | NEED_CURRENT,
        [TARGET_OFFERED] = NEED_SEAT | NEED_OPEN | NEED_CURRENT,
        [TARGET_SET_UP] = NEEDS_SET_UP,
        [TARGET_VOTE] = NEED_BEGUN,
    };
    return request->command->takes_challenges || expect_game(request, needs[request->command->target]);
}
