#include "daemon/tournament/state.h"

#include "common/strings.h"

struct entrant *entrant_add(struct tournament_state *state, struct entrant entrant)
{
    state->entrants =
        arena_make_room(state->arena, state->entrants, (size_t)state->entrant_count, sizeof entrant);
    entrant.number = ++state->entrant_count;
    state->entrants[entrant.number - 1] = entrant;
    return &state->entrants[entrant.number - 1];
}

struct fixture *fixture_add(struct tournament_state *state, struct fixture fixture)
{
    state->fixtures =
        arena_make_room(state->arena, state->fixtures, (size_t)state->fixture_count, sizeof fixture);
    fixture.number = ++state->fixture_count;
    state->fixtures[fixture.number - 1] = fixture;
    return &state->fixtures[fixture.number - 1];
}

struct entrant *entrant_of_person(const struct tournament_state *state, const char *person)
{
    for (int i = 0; i < state->entrant_count; i++)
        if (same_text(state->entrants[i].person, person)) return &state->entrants[i];
    return NULL;
}

bool entrant_is_present(const struct tournament_state *state, int number)
{
    return number != NOBODY && entrant_numbered(state, number)->presence == PRESENT;
}

int entrants_present(const struct tournament_state *state)
{
    int present = 0;
    for (int i = 0; i < state->entrant_count; i++)
        present += state->entrants[i].presence == PRESENT;
    return present;
}

int entrant_no_shows(const struct tournament_state *state, int number)
{
    int missed = 0;
    for (int i = 0; i < state->fixture_count; i++)
        missed += state->fixtures[i].game != 0 && fixture_was_forfeited_by(&state->fixtures[i], number);
    return missed;
}

int fixtures_pending(const struct tournament_state *state)
{
    int pending = 0;
    for (int i = 0; i < state->fixture_count; i++)
        pending += state->fixtures[i].result == FIXTURE_PENDING;
    return pending;
}

bool fixture_is_valid(const struct tournament_state *state, const struct fixture *fixture)
{
    return fixture->white >= 1 && fixture->white <= state->entrant_count && fixture->black >= NOBODY &&
           fixture->black <= state->entrant_count && fixture->result <= FIXTURE_BYE;
}

int fixture_winner(const struct fixture *fixture)
{
    switch (fixture->result) {
    case FIXTURE_WHITE_WON:
    case FIXTURE_BLACK_FORFEITED:
    case FIXTURE_BYE: return fixture->white;
    case FIXTURE_BLACK_WON:
    case FIXTURE_WHITE_FORFEITED: return fixture->black;
    default: return NOBODY;
    }
}

int fixture_lot_winner(const struct fixture *fixture)
{
    return fixture->lot % 2 == 1 ? fixture->white : fixture->black;
}

bool fixture_is_forfeit(const struct fixture *fixture)
{
    return fixture->result == FIXTURE_BLACK_FORFEITED || fixture->result == FIXTURE_WHITE_FORFEITED ||
           fixture->result == FIXTURE_BOTH_FORFEITED;
}

bool fixture_was_forfeited_by(const struct fixture *fixture, int entrant)
{
    return fixture_has(fixture, entrant) && fixture_is_forfeit(fixture) && fixture_winner(fixture) != entrant;
}

enum fixture_result forfeit_result(bool white_came, bool black_came)
{
    return white_came   ? FIXTURE_BLACK_FORFEITED
           : black_came ? FIXTURE_WHITE_FORFEITED
                        : FIXTURE_BOTH_FORFEITED;
}
