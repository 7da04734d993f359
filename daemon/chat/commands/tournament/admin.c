/* The commands of organisers and moderators: start, cancel and correct. */
#include "daemon/host/tournaments/admin.h"

#include "daemon/chat/commands/tournament/handlers.h"
#include "daemon/chat/input/fixture_selection.h"
#include "daemon/chat/input/respond.h"
#include "daemon/chat/input/tournament_selection.h"

void run_tournament_start(struct request *request)
{
    struct loaded_tournament *tournament = take_managed_tournament(request, WANT_UNSTARTED, "rounds");
    int rounds = 0;
    if (tournament && take_count(request, "rounds", 1, MOST_ROUNDS, &rounds) && expect_end(request))
        respond(request, host_start_tournament(tournament, request_actor(request), rounds));
}

void run_tournament_cancel(struct request *request)
{
    struct loaded_tournament *tournament = take_tournament(request, WANT_UNFINISHED, NULL);
    if (tournament && expect_end(request))
        respond(request, host_cancel_tournament(tournament, request_actor(request)));
}

void run_tournament_correct(struct request *request)
{
    struct loaded_tournament *tournament = NULL;
    const struct fixture *fixture = take_fixture(request, &tournament);
    enum fixture_result result;
    if (fixture && take_fixture_result(request, &result) && expect_end(request))
        respond(request, host_correct_result(tournament, request_actor(request), fixture->number, result));
}
