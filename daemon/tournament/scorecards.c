#include "daemon/tournament/scorecards.h"

#include <string.h>

#include "common/memory.h"

static void scorecards_add(const struct tournament_format *format, struct scorecard *cards,
                           const struct fixture *fixture)
{
    format->count_fixture(&cards[fixture->white], fixture->white, fixture);
    format->count_fixture(&cards[fixture->black], fixture->black, fixture);
}

struct scorecard *scorecards_of(const struct tournament_state *state)
{
    size_t count = (size_t)state->entrant_count + 1;
    struct scorecard *cards = allocate(count, sizeof *cards);
    if (state->scorecards) return memcpy(cards, state->scorecards, count * sizeof *cards);
    for (int i = 0; i < state->fixture_count; i++)
        scorecards_add(state->format, cards, &state->fixtures[i]);
    return cards;
}
