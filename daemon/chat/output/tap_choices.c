#include "daemon/chat/output/tap_choices.h"

#include <stdlib.h>
#include <string.h>

#include "common/strings.h"
#include "daemon/text/narration/step_lists.h"

enum {
    FEW_TURNS = 10,
    MOST_POSITIONS_SEARCHED = 64, /* in looking for whole turns */
    WHOLE_STEP = sizeof(struct short_text),
};

static size_t rows_for_moves(const struct network_limits *limits)
{
    return limits->action_rows > 0 ? limits->action_rows - 1 : 0;
}

size_t most_move_buttons(const struct network_limits *limits)
{
    return rows_for_moves(limits) * limits->buttons_a_row;
}

static size_t most_in_menus(const struct network_limits *limits)
{
    return rows_for_moves(limits) * limits->choices_a_menu;
}

static void add_choice(struct arena *arena, struct tap_choices *choices, struct tap_choice choice)
{
    choices->items = arena_make_room(arena, choices->items, choices->count, sizeof choice);
    choices->items[choices->count++] = choice;
}

static struct tap_choice followed_by(struct tap_choice choice, struct step step)
{
    choice.steps[choice.count++] = step;
    return choice;
}

static struct game_state state_after(struct game_state state, const struct step *steps, size_t count)
{
    for (size_t i = 0; i < count; i++)
        game_step_unchecked(&state, steps[i], NULL, NULL);
    return state;
}

/* Adds the steps that then leave the player no choice. `state` is before all of them. */
static struct tap_choice with_forced_steps(const struct game_state *state, struct tap_choice choice)
{
    struct game_state after = state_after(*state, choice.steps, choice.count);
    struct step only;
    while (choice.count < MOST_STEPS_A_CHOICE && (choice.count == 0 || game_mid_turn(&after)) &&
           game_list_steps(&after, &only, 1) == 1) {
        choice = followed_by(choice, only);
        game_step_unchecked(&after, only, NULL, NULL);
    }
    return choice;
}

struct turn_search {
    struct arena *arena;
    struct tap_choices turns;
    struct bytes seen[MOST_POSITIONS_SEARCHED]; /* so that the same steps in another order are one turn */
    size_t seen_count;
};

/* False if it has been seen before. */
static bool note_position(struct turn_search *search, const struct game_state *state)
{
    uint8_t saved[GAME_STATE_SAVE_MAX];
    size_t length = game_save(state, NULL, saved);
    for (size_t i = 0; i < search->seen_count; i++)
        if (search->seen[i].length == length && memcmp(search->seen[i].data, saved, length) == 0)
            return false;
    search->seen[search->seen_count++] = (struct bytes){arena_bytes(search->arena, saved, length), length};
    return true;
}

/* False as soon as they turn out not to be few. */
static bool find_whole_turns(struct turn_search *search, const struct game_state *state,
                             struct tap_choice so_far)
{
    struct steps steps = legal_steps(state);
    bool are_few = steps.count <= FEW_TURNS && so_far.count < MOST_STEPS_A_CHOICE;
    for (size_t i = 0; are_few && i < steps.count; i++) {
        struct game_state after = state_after(*state, &steps.items[i], 1);
        struct tap_choice turn = followed_by(so_far, steps.items[i]);
        if (!note_position(search, &after)) continue;
        if (search->seen_count == MOST_POSITIONS_SEARCHED) {
            are_few = false;
        } else if (game_mid_turn(&after)) {
            are_few = find_whole_turns(search, &after, turn);
        } else {
            add_choice(search->arena, &search->turns, turn);
            are_few = search->turns.count <= FEW_TURNS;
        }
    }
    free(steps.items);
    return are_few;
}

/* How many steps from `first` on begin with the same `length` characters. They are in byte order. */
static size_t run_length(struct steps steps, size_t first, size_t length)
{
    struct short_text text = step_text(steps.items[first]);
    size_t end = first + 1;
    while (end < steps.count && strncmp(text.text, step_text(steps.items[end]).text, length) == 0)
        end++;
    return end - first;
}

static size_t count_runs(struct steps steps, size_t length)
{
    size_t runs = 0;
    for (size_t i = 0; i < steps.count; i += run_length(steps, i, length))
        runs++;
    return runs;
}

/* One choice for each run of steps that share their first `length` characters, each after the steps of
 * `lead`. */
static struct tap_choices choice_for_each_run(struct arena *arena, const struct game_state *state,
                                              struct tap_choice lead, struct steps steps, size_t length)
{
    struct tap_choices choices = {0};
    for (size_t i = 0, run; i < steps.count; i += run) {
        struct tap_choice choice = followed_by(lead, steps.items[i]);
        run = run_length(steps, i, length);
        if (run > 1) choice.pick = (enum pick)length;
        add_choice(arena, &choices, run > 1 ? choice : with_forced_steps(state, choice));
    }
    return choices;
}

/* Groups by square, and then by promotion, for as long as there are several of those and too many steps. */
static struct tap_choices choices_of_one_piece(struct arena *arena, const struct game_state *state,
                                               struct steps steps, size_t picked_length,
                                               const struct network_limits *limits)
{
    size_t length = WHOLE_STEP;
    if (picked_length < PICK_TARGET && count_runs(steps, PICK_TARGET) > 1)
        length = PICK_TARGET;
    else if (steps.count > most_in_menus(limits) && steps.items[0].letter &&
             count_runs(steps, PICK_PROMOTION) > 1)
        length = PICK_PROMOTION;
    return choice_for_each_run(arena, state, (struct tap_choice){0}, steps, length);
}

static bool may_take_several_steps(const struct game_state *state, struct steps steps)
{
    bool is_mid_turn = game_mid_turn(state);
    for (size_t i = 0; !is_mid_turn && i < steps.count; i++) {
        struct game_state after = state_after(*state, &steps.items[i], 1);
        is_mid_turn = game_mid_turn(&after);
    }
    return is_mid_turn;
}

/* The pieces that get a button for each of their moves: those with the fewest moves, while there is room. */
static uint64_t pieces_to_spread(struct steps steps, size_t room)
{
    size_t moves[SQUARE_COUNT] = {0}, buttons = 0;
    for (size_t i = 0; i < steps.count; i++)
        buttons += moves[steps.items[i].from]++ == 0;
    uint64_t spread = 0;
    for (size_t count = 1; count == 1 || count <= room; count++) {
        for (int square = 0; square < SQUARE_COUNT; square++) {
            if (moves[square] != count || (count > 1 && buttons + count - 1 > room)) continue;
            buttons += count - 1;
            spread |= square_bit(square);
        }
    }
    return spread;
}

/* A piece and then its move is two taps, and shows the moves on the board. That is too slow for several
 * steps. */
static struct tap_choices choices_of_pieces(struct arena *arena, const struct game_state *state,
                                            struct steps steps, const struct network_limits *limits)
{
    uint64_t spread =
        pieces_to_spread(steps, may_take_several_steps(state, steps) ? most_move_buttons(limits) : 0);
    struct tap_choices choices = {0};
    for (size_t i = 0; i < steps.count; i++) {
        struct tap_choice choice = {.steps = {steps.items[i]}, .count = 1};
        if (spread & square_bit(steps.items[i].from)) {
            add_choice(arena, &choices, with_forced_steps(state, choice));
        } else if (i == 0 || steps.items[i - 1].from != steps.items[i].from) {
            choice.pick = PICK_PIECE;
            add_choice(arena, &choices, choice);
        }
    }
    return choices;
}

/* The turn begins with steps that are forced, so each choice is those and one more. */
static struct tap_choices choices_after(struct arena *arena, const struct game_state *state,
                                        struct tap_choice forced, const struct network_limits *limits)
{
    struct game_state after = state_after(*state, forced.steps, forced.count);
    struct steps steps = legal_steps(&after);
    struct tap_choices choices = {0};
    if (forced.count < MOST_STEPS_A_CHOICE && steps.count <= most_in_menus(limits))
        choices = choice_for_each_run(arena, state, forced, steps, WHOLE_STEP);
    else
        add_choice(arena, &choices, forced);
    free(steps.items);
    return choices;
}

static struct tap_choices choices_of_steps(struct arena *arena, const struct game_state *state,
                                           struct steps steps, const struct network_limits *limits)
{
    struct turn_search search = {.arena = arena};
    struct tap_choice none = {0};
    if (steps.count <= FEW_TURNS && find_whole_turns(&search, state, none)) return search.turns;
    if (steps.count == 1) return choices_after(arena, state, with_forced_steps(state, none), limits);
    if (steps.items[0].type != STEP_MOVE) return choice_for_each_run(arena, state, none, steps, WHOLE_STEP);
    if (steps.items[0].from == steps.items[steps.count - 1].from)
        return choices_of_one_piece(arena, state, steps, PICK_PIECE, limits);
    return choices_of_pieces(arena, state, steps, limits);
}

struct tap_choices first_choices(struct arena *arena, const struct game_state *state,
                                 const struct network_limits *limits)
{
    struct steps steps = legal_steps(state);
    struct tap_choices choices = choices_of_steps(arena, state, steps, limits);
    choices.need_menus = choices.count > most_move_buttons(limits);
    free(steps.items);
    return choices;
}

struct tap_choices picked_choices(struct arena *arena, const struct game_state *state, const char *picked,
                                  const struct network_limits *limits)
{
    struct steps steps = legal_steps(state);
    size_t kept = 0;
    for (size_t i = 0; i < steps.count; i++)
        if (after_prefix(step_text(steps.items[i]).text, picked)) steps.items[kept++] = steps.items[i];
    steps.count = kept;
    struct tap_choices choices = choices_of_one_piece(arena, state, steps, strlen(picked), limits);
    choices.need_menus = choices.count > most_move_buttons(limits);
    free(steps.items);
    return choices;
}
