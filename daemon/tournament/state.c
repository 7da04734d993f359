#include "daemon/tournament/state.h"

#include <inttypes.h>
#include <stdlib.h>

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
    fixture.number = fixtures_made(state) + 1;
    state->fixtures[state->fixture_count] = fixture;
    return &state->fixtures[state->fixture_count++];
}

const struct act *act_add(struct tournament_state *state, struct act act)
{
    struct acts *acts = &state->acts;
    acts->items = arena_make_room(state->arena, acts->items, (size_t)acts->count, sizeof act);
    act.rounds_paired = state->rounds_paired;
    act.fixture_count = state->fixture_count;
    acts->items[acts->count] = act;
    return &acts->items[acts->count++];
}

const struct act *act_before(const struct tournament_state *state, const char *kind, const struct act *later)
{
    for (int i = (later ? (int)(later - state->acts.items) : state->acts.count) - 1; i >= 0; i--)
        if (same_text(state->acts.items[i].kind, kind)) return &state->acts.items[i];
    return NULL;
}

const char *option_text(struct tournament_options options, const char *key)
{
    for (int i = 0; i < options.count; i++)
        if (same_text(options.items[i].key, key)) return options.items[i].value;
    return NULL;
}

int64_t option_number(struct tournament_options options, const char *key, int64_t usual)
{
    const char *text = option_text(options, key);
    return text ? strtoll(text, NULL, 10) : usual;
}

void option_set(struct arena *arena, struct tournament_options *options, const char *key, const char *value)
{
    struct tournament_options copy = {arena_allocate(arena, (size_t)options->count + 1, sizeof *copy.items),
                                      0};
    for (int i = 0; i < options->count; i++)
        if (!same_text(options->items[i].key, key)) copy.items[copy.count++] = options->items[i];
    copy.items[copy.count++] = (struct tournament_option){key, value};
    *options = copy;
}

void option_set_number(struct arena *arena, struct tournament_options *options, const char *key,
                       int64_t value)
{
    option_set(arena, options, key, arena_format(arena, "%" PRId64, value));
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
