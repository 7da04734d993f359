#include "daemon/tournament/arbitration.h"

#include "common/strings.h"

static bool is_kind(const struct act *act, const char *kind)
{
    return same_text(act->kind, kind);
}

static int index_of(const struct arbiters *arbiters, const char *person)
{
    int index = 0;
    while (index < arbiters->count && !same_text(arbiters->people[index], person))
        index++;
    return index;
}

struct arbiters arbiters_of(const struct tournament_state *state)
{
    struct arbiters arbiters = {0};
    for (int i = 0; i < state->acts.count; i++) {
        const struct act *act = &state->acts.items[i];
        if (is_kind(act, ACT_APPOINT) && arbiters.count < MOST_ARBITERS)
            arbiters.people[arbiters.count++] = act->words[0];
        int index = is_kind(act, ACT_DISMISS) ? index_of(&arbiters, act->words[0]) : arbiters.count;
        if (index < arbiters.count) arbiters.people[index] = arbiters.people[--arbiters.count];
    }
    return arbiters;
}

bool is_appointed(const struct tournament_state *state, const char *person)
{
    struct arbiters arbiters = arbiters_of(state);
    return index_of(&arbiters, person) < arbiters.count;
}

const struct act *open_dispute(const struct tournament_state *state, int fixture)
{
    for (int i = state->acts.count - 1; i >= 0; i--) {
        const struct act *act = &state->acts.items[i];
        if (act->numbers[0] != fixture) continue;
        if (is_kind(act, ACT_DISPUTE)) return act;
        if (is_kind(act, ACT_RULE) || is_kind(act, ACT_UPHOLD) || is_kind(act, ACT_ELSEWHERE) ||
            is_kind(act, ACT_REOPEN))
            break;
    }
    return NULL;
}

int acts_by(const struct tournament_state *state, const char *kind, const char *person, int number)
{
    int count = 0;
    for (const struct act *act = NULL; (act = act_before(state, kind, act));)
        count += same_text(act->by, person) && (number == 0 || act->numbers[0] == number);
    return count;
}

static bool is_last_of(const struct tournament_state *state, const char *kind, const char *opposite)
{
    const struct act *last = act_before(state, kind, NULL), *undone = act_before(state, opposite, NULL);
    return last && (!undone || undone < last);
}

bool tournament_is_paused(const struct tournament_state *state)
{
    return is_last_of(state, ACT_PAUSE, ACT_RESUME);
}

bool round_is_held(const struct tournament_state *state)
{
    return is_last_of(state, ACT_HOLD, ACT_RELEASE);
}

bool format_pairs_freely(const struct tournament_format *format)
{
    return format->lets_choose_rounds && format->bye == BYE_SCORES;
}

bool has_asked_for_bye(const struct tournament_state *state, const char *person, int round)
{
    return acts_by(state, ACT_ASK_BYE, person, round) > acts_by(state, ACT_CANCEL_BYE, person, round);
}

int byes_asked_by(const struct tournament_state *state, const char *person)
{
    return acts_by(state, ACT_ASK_BYE, person, 0) - acts_by(state, ACT_CANCEL_BYE, person, 0);
}

/* For each start rank, a bit for each round. Nobody gets a bye in the last. */
static uint32_t *requested_rounds(const struct tournament_state *state, struct seeding seeding)
{
    _Static_assert(MOST_ROUNDS < 32, "a round needs a bit");
    uint32_t *rounds = arena_allocate(state->arena, (size_t)state->entrant_count + 1, sizeof *rounds);
    for (int i = 0; i < state->acts.count; i++) {
        const struct act *act = &state->acts.items[i];
        if ((!is_kind(act, ACT_ASK_BYE) && !is_kind(act, ACT_CANCEL_BYE)) || act->numbers[0] >= state->rounds)
            continue;
        const struct entrant *entrant = entrant_of_person(state, act->by);
        if (entrant) rounds[seeding.rank_of[entrant->number]] ^= UINT32_C(1) << act->numbers[0];
    }
    return rounds;
}

void enter_requested_byes(const struct tournament_state *state, struct seeding seeding,
                          struct crosstable *table)
{
    const uint32_t *rounds = requested_rounds(state, seeding);
    int next = state->rounds_paired + 1, left_to_pair = 0;
    for (int rank = 1; rank <= table->player_count; rank++)
        left_to_pair += entrant_is_present(state, seeding.entrant_at[rank]) && !(rounds[rank] >> next & 1);
    /* A round must have a game, so then everyone plays. */
    int without_byes = left_to_pair < FEWEST_ENTRANTS ? next : 0;
    for (int rank = 1; rank <= table->player_count; rank++)
        for (int round = 1; round <= state->rounds; round++)
            if (round != without_byes && rounds[rank] >> round & 1 &&
                crosstable_entry(table, rank, round).result == ROUND_BLANK)
                crosstable_enter(table, rank, round, (struct round_entry){.result = ROUND_HALF_BYE});
}

static bool names_both(const struct act *act, const char *one, const char *other)
{
    return (same_text(act->words[0], one) && same_text(act->words[1], other)) ||
           (same_text(act->words[0], other) && same_text(act->words[1], one));
}

static const struct act *last_parting(const struct tournament_state *state, const char *one,
                                      const char *other)
{
    for (int i = state->acts.count - 1; i >= 0; i--) {
        const struct act *act = &state->acts.items[i];
        if ((is_kind(act, ACT_APART) || is_kind(act, ACT_MAY_MEET)) && names_both(act, one, other))
            return act;
    }
    return NULL;
}

bool are_kept_apart(const struct tournament_state *state, const char *one, const char *other)
{
    const struct act *last = last_parting(state, one, other);
    return last && is_kind(last, ACT_APART);
}

struct entrant_pairs pairs_kept_apart(const struct tournament_state *state)
{
    struct entrant_pairs pairs = {0};
    for (const struct act *act = NULL; (act = act_before(state, ACT_APART, act));) {
        const struct entrant *one = entrant_of_person(state, act->words[0]),
                             *other = entrant_of_person(state, act->words[1]);
        if (!one || !other || last_parting(state, one->person, other->person) != act) continue;
        pairs.items = arena_make_room(state->arena, pairs.items, (size_t)pairs.count, sizeof *pairs.items);
        pairs.items[pairs.count++] = (struct board_pair){one->number, other->number};
    }
    return pairs;
}

struct point_system points_of(const struct tournament_state *state)
{
    struct point_system points = usual_point_system();
    const char *text = option_text(state->options, OPTION_POINTS);
    if (text) point_system_read(text, &points);
    return points;
}

void choose_scoring(const struct tournament_state *state, struct crosstable *table)
{
    const char *tie_breaks = option_text(state->options, OPTION_TIE_BREAKS);
    table->points = points_of(state);
    if (tie_breaks) tie_breaks_read(tie_breaks, &table->tie_breaks, &(struct problem){0});
}

struct fixture *unplayed_fixture_of(const struct tournament_state *state, const struct entrant *entrant)
{
    for (int i = state->fixture_count - 1; entrant && i >= 0; i--) {
        struct fixture *it = &state->fixtures[i];
        if (it->round != state->rounds_paired) break;
        if (fixture_has(it, entrant->number))
            return it->result == FIXTURE_PENDING || it->result == FIXTURE_BYE ? it : NULL;
    }
    return NULL;
}

/* `newcomer` would take the place of `leaver`. */
static enum swap_fault judge_place(const struct tournament_state *state, const struct fixture *fixture,
                                   const struct entrant *leaver, const struct entrant *newcomer)
{
    int opponent = fixture->white == leaver->number ? fixture->black : fixture->white;
    if (opponent == NOBODY || opponent == newcomer->number) return SWAP_IS_GOOD;
    for (const struct fixture *it = state->fixtures; it < state->fixtures + state->fixture_count; it++)
        if (fixture_has(it, opponent) && fixture_has(it, newcomer->number) &&
            it->result >= FIXTURE_WHITE_WON && it->result <= FIXTURE_DRAWN)
            return SWAP_REPEATS_GAME;
    return are_kept_apart(state, entrant_numbered(state, opponent)->person, newcomer->person)
               ? SWAP_JOINS_THOSE_APART
               : SWAP_IS_GOOD;
}

enum swap_fault judge_swap(const struct tournament_state *state, const char *one, const char *other)
{
    const struct entrant *a = entrant_of_person(state, one), *b = entrant_of_person(state, other);
    const struct fixture *of_a = unplayed_fixture_of(state, a), *of_b = unplayed_fixture_of(state, b);
    if (!of_a || !of_b || a == b || a->presence != PRESENT || b->presence != PRESENT)
        return SWAP_HAS_NO_PAIRING;
    enum swap_fault fault = judge_place(state, of_a, a, b);
    return fault ? fault : judge_place(state, of_b, b, a);
}

bool can_be_reopened(const struct tournament_state *state, const struct fixture *fixture)
{
    if (state->format->is_timed || !fixture_is_forfeit(fixture) || fixture->lot != 0) return false;
    for (const struct fixture *it = fixture + 1; it < state->fixtures + state->fixture_count; it++)
        if (it->round == fixture->round && it->board == fixture->board) return false;
    return fixture->round == state->rounds_paired || state->format->most_playing_together > 0;
}
