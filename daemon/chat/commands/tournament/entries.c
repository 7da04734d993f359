/* The commands for joining and leaving. */
#include "daemon/host/tournaments/entries.h"

#include "daemon/chat/commands/tournament/handlers.h"
#include "daemon/chat/input/fixture_selection.h"
#include "daemon/chat/input/respond.h"
#include "daemon/chat/input/saved_armies.h"
#include "daemon/chat/input/tournament_selection.h"
#include "daemon/chat/output/tournament_words.h"
#include "daemon/host/tournaments/timed.h"

void run_tournament_join(struct request *request)
{
    struct loaded_tournament *tournament = take_tournament(request, WANT_JOINABLE, "army");
    if (!tournament) return;
    struct army_choice choice = {.is_named = take_if(request, "army")};
    /* In a game without armies, the host refuses any army, so its name need not be read. */
    if (choice.is_named && !tournament->variant->uses_armies)
        request->rest = "";
    else if (choice.is_named && !take_army(request, &choice.text))
        return;
    if (expect_end(request))
        respond(request, host_join_tournament(tournament, request_actor(request), choice));
}

void run_tournament_leave(struct request *request)
{
    struct loaded_tournament *tournament = take_tournament(request, WANT_MINE, NULL);
    if (tournament && expect_end(request))
        respond(request, host_leave_tournament(tournament, request_actor(request)));
}

/* A timed tournament keeps the points of whoever leaves, and takes them back at any moment. */
void run_tournament_pause(struct request *request)
{
    struct loaded_tournament *tournament = take_tournament(request, WANT_MINE, NULL);
    if (!tournament || !expect_end(request)) return;
    const struct entrant *entrant = entrant_of_person(&tournament->state, request->sender.id);
    if (timed_is_running(tournament) && entrant &&
        (entrant->presence == LEFT || entrant->presence == STAYED_AWAY))
        refuse(request,
               WORDS("You are paused already. To play on: <tournament join {name}>", NAME_OF(tournament)));
    else if (tournament->state.format->is_timed)
        respond(request, host_leave_tournament(tournament, request_actor(request)));
    else
        refuse(request, WORDS("*{name}* is played in rounds, so you cannot pause in it. <tournament leave "
                              "{name}> withdraws you.",
                              NAME_OF(tournament)));
}

void run_tournament_remove(struct request *request)
{
    struct person person;
    struct loaded_tournament *tournament = take_people(request, WANT_UNFINISHED, &person, 1);
    if (tournament)
        respond(request,
                host_remove_entrant(tournament, request_actor(request), &person, take_reason(request)));
}

void run_tournament_readmit(struct request *request)
{
    struct person person;
    struct loaded_tournament *tournament = take_people(request, WANT_UNFINISHED, &person, 1);
    if (tournament)
        respond(request,
                host_readmit_entrant(tournament, request_actor(request), &person, take_reason(request)));
}
