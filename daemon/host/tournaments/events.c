#include "daemon/host/tournaments/events.h"

#include "daemon/host/tournaments/timed.h"

const struct tournament_event *tournament_event_make(const struct loaded_tournament *tournament,
                                                     struct tournament_event event)
{
    struct arena *arena = tournament->state.arena;
    struct loaded_tournament *copy = arena_bytes(arena, tournament, sizeof *tournament);
    struct tournament_state *state = &copy->state;
    state->entrants =
        arena_bytes(arena, state->entrants, (size_t)state->entrant_count * sizeof(struct entrant));
    state->fixtures =
        arena_bytes(arena, state->fixtures, (size_t)state->fixture_count * sizeof(struct fixture));
    event.tournament = copy;
    return arena_bytes(arena, &event, sizeof event);
}

const struct tournament_event *tournament_add_event(const struct loaded_tournament *tournament,
                                                    struct host_events *events, struct tournament_event event)
{
    const struct tournament_event *made = tournament_event_make(tournament, event);
    host_add_event(tournament->host, events, (struct host_event){.tournament = made});
    return made;
}

struct host_result tournament_finish(struct loaded_tournament *tournament, struct host_events *events)
{
    timed_follow_change(tournament);
    loaded_tournament_save(tournament);
    return host_finish(tournament->host, events);
}
