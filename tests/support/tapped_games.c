#include "tests/support/tapped_games.h"

#include <stdlib.h>
#include <string.h>

#include "daemon/chat/output/tap_choices.h"
#include "rules/notation/notation.h"
#include "tests/support/duel.h"

enum { MOST_TURNS = 200, EARLY_TURNS = 40 };

struct tapper {
    struct tap_census census;
    unsigned short random[3];
};

static struct game_state after_steps(struct game_state state, const struct step *steps, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (!game_step(&state, steps[i], NULL, NULL, NULL)) abort();
    return state;
}

static bool same_state(const struct game_state *one, const struct game_state *other)
{
    uint8_t first[GAME_STATE_SAVE_MAX], second[GAME_STATE_SAVE_MAX];
    size_t length = game_save(one, NULL, first);
    return length == game_save(other, NULL, second) && memcmp(first, second, length) == 0;
}

/* A whole turn may be offered in another order than the one that was meant. */
static bool leads_toward(const struct tap_choice *choice, const struct game_state *state,
                         const struct step *meant, size_t count)
{
    if (choice->pick)
        return strncmp(step_text(choice->steps[0]).text, step_text(*meant).text, choice->pick) == 0;
    if (choice->count > count) return false;
    struct game_state offered = after_steps(*state, choice->steps, choice->count),
                      wanted = after_steps(*state, meant, choice->count);
    return same_state(&offered, &wanted);
}

/* 0 if the turn cannot be entered. */
static int taps_for(struct tap_census *census, struct game_state state, const struct chosen_turn *turn)
{
    const struct network_limits *limits = network_limits("discord");
    struct arena arena = {0};
    struct short_text picked = {""};
    int taps = 0;
    for (size_t made = 0; made < turn->count;) {
        struct tap_choices choices = *picked.text ? picked_choices(&arena, &state, picked.text, limits)
                                                  : first_choices(&arena, &state, limits);
        census->overflowing +=
            choices.count >
            (limits->action_rows - 1) * (choices.need_menus ? limits->choices_a_menu : limits->buttons_a_row);
        size_t i = 0;
        while (i < choices.count &&
               !leads_toward(&choices.items[i], &state, turn->steps + made, turn->count - made))
            i++;
        if (i == choices.count) {
            taps = 0;
            break;
        }
        const struct tap_choice *choice = &choices.items[i];
        taps += choices.need_menus ? 2 : 1;
        picked = step_text(choice->steps[0]);
        picked.text[choice->pick] = '\0';
        if (choice->pick) continue;
        state = after_steps(state, choice->steps, choice->count);
        made += choice->count;
    }
    arena_free(&arena);
    return taps;
}

static void add_turn(struct tap_count *count, int taps)
{
    count->turns++;
    count->taps += taps;
    if (taps > count->most) count->most = taps;
}

static void choose_and_tap(void *context, const struct duel *duel, struct chosen_turn *turn)
{
    struct tapper *tapper = context;
    struct game_state state = duel->state;
    do {
        size_t count;
        struct step *steps = game_all_steps(&state, &count);
        turn->steps[turn->count] = steps[(size_t)nrand48(tapper->random) % count];
        game_step_unchecked(&state, turn->steps[turn->count++], NULL, NULL);
        free(steps);
    } while (game_mid_turn(&state));
    int taps = taps_for(&tapper->census, duel->state, turn);
    tapper->census.unreachable += taps == 0;
    add_turn(&tapper->census.all, taps);
    if (duel->state.turns < EARLY_TURNS) add_turn(&tapper->census.early, taps);
    if (turn->count == 1) add_turn(&tapper->census.one_step, taps);
}

struct tap_census count_taps(const struct variant *variant, int games)
{
    static struct duel duel;
    struct tapper tapper = {.random = {1, 2, 3}};
    struct duellist player = {.choose = choose_and_tap, .context = &tapper};
    for (int game = 0; game < games; game++) {
        duel = (struct duel){.players = {&player, &player}, .seed = (uint64_t)game};
        duel_start(&duel, variant, NULL);
        duel_play(&duel, MOST_TURNS);
    }
    return tapper.census;
}
