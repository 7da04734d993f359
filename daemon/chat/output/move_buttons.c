#include "daemon/chat/output/move_buttons.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "adapters/limits.h"
#include "common/strings.h"
#include "daemon/host/games/offers.h"
#include "daemon/host/games/seat_kinds.h"
#include "daemon/text/chess_words.h"
#include "daemon/text/narration/narration.h"
#include "daemon/text/narration/step_lists.h"

/* One row is kept for the game's own buttons, and one for picking another piece. */
enum { RESERVED_ROWS = 2 };
enum { TARGET_LENGTH = 4, PROMOTION_LENGTH = 5, WHOLE_LENGTH = sizeof(struct short_text) };

struct choices {
    struct host *host;
    struct message_builder *builder;
    const struct loaded_game *loaded;
    const struct game_state *state;
    const char *menu; /* NULL for buttons */
};

/* Only the player to act taps a move, so their network's limits are the ones that count. */
static const struct network_limits *limits_of(const struct loaded_game *loaded)
{
    return network_limits(loaded->game.seats[loaded->game.to_act].venue.channel);
}

static size_t rows_for_moves(const struct loaded_game *loaded)
{
    size_t rows = limits_of(loaded)->action_rows;
    return rows > RESERVED_ROWS ? rows - RESERVED_ROWS : 0;
}

static size_t most_buttons(const struct loaded_game *loaded)
{
    return rows_for_moves(loaded) * limits_of(loaded)->buttons_a_row;
}

static void offer(const struct choices *choices, const char *label, const char *verb, const char *guard,
                  const char *what)
{
    const char *command = arena_format(host_arena(choices->host), "%s #%" PRId64 " ^%s %s", verb,
                                       choices->loaded->game.number, guard, what);
    message_add_action(choices->builder, &(struct action){label, command, ACTION_MAIN, choices->menu, NULL});
}

static const char *promoted_name(const struct game_state *state, struct step step)
{
    return piece_words(state, game_colour(state) == WHITE ? step.letter : (char)tolower(step.letter));
}

/* A menu has room for a sentence. A button has room for one word, where the notation would puzzle a newcomer.
 */
static void add_step_label(struct buffer *label, const struct choices *choices, struct step step)
{
    struct short_text san = step_san(choices->state, step);
    if (step.type == STEP_MOVE || !choices->menu) buffer_add_text(label, san.text);
    if (choices->menu) {
        buffer_add_text(label, label->length ? " · " : "");
        narrate_step_plainly(label, choices->state, step);
    } else if (step.type == STEP_MOVE && step.letter) {
        buffer_format(label, " · %s", promoted_name(choices->state, step));
    } else if (after_prefix(san.text, "O-O")) {
        buffer_format(label, " · %s", UNWORDED_IN("button", "castle"));
    }
}

static void offer_step(const struct choices *choices, struct step step)
{
    struct buffer label = {.arena = host_arena(choices->host)};
    add_step_label(&label, choices, step);
    offer(choices, label.data, "move", position_tag(choices->host, choices->loaded), step_text(step).text);
}

/* A pick changes nothing, so it stays good for the whole turn. */
static void offer_pick(const struct choices *choices, const char *label, const char *picked)
{
    const char *revision =
        arena_format(host_arena(choices->host), "%" PRId64, choices->loaded->game.revision);
    offer(choices, label, "pick", revision, picked);
}

static void offer_pieces(struct choices choices, uint64_t movable, const char *prompt)
{
    choices.menu = prompt;
    while (movable) {
        int square = squares_pop(&movable);
        const char *label =
            unworded(host_arena(choices.host),
                     WORDS_IN("button", "{Piece} on {square}",
                              PIECE("piece", choices.state, game_piece_at(choices.state, square)),
                              SQUARE("square", square)));
        offer_pick(&choices, label, square_text(square).text);
    }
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

static void offer_run(const struct choices *choices, struct step first, size_t length)
{
    struct arena *arena = host_arena(choices->host);
    struct short_text square = square_text(first.to), text = step_text(first);
    const char *label = length == PROMOTION_LENGTH ? promoted_name(choices->state, first) : square.text;
    offer_pick(choices, arena_format(arena, "%s…", label), arena_bytes(arena, text.text, length));
}

/* Each of several menus says which squares it holds, so that only one need be opened. */
static const char *range_prompt(const struct choices *choices, const char *prompt, struct steps steps,
                                size_t first, size_t length)
{
    size_t end = first;
    for (size_t runs = 0; runs < limits_of(choices->loaded)->choices_a_menu && end < steps.count; runs++)
        end += run_length(steps, end, length);
    return unworded(host_arena(choices->host),
                    WORDS_IN("button", "{prompt}: {first} to {last}", STYLED("prompt", prompt),
                             SQUARE("first", steps.items[first].to),
                             SQUARE("last", steps.items[end - 1].to)));
}

/* One choice for each run of steps that share their first `length` characters. */
static void offer_runs(struct choices choices, struct steps steps, size_t length)
{
    if (rows_for_moves(choices.loaded) == 0) return;
    const char *prompt = choices.menu;
    size_t most = limits_of(choices.loaded)->choices_a_menu;
    bool has_several_menus = prompt && count_runs(steps, length) > most;
    for (size_t i = 0, offered = 0, run; i < steps.count; i += run, offered++) {
        if (has_several_menus && offered % most == 0)
            choices.menu = range_prompt(&choices, prompt, steps, i, length);
        run = run_length(steps, i, length);
        if (run == 1)
            offer_step(&choices, steps.items[i]);
        else
            offer_run(&choices, steps.items[i], length);
    }
}

static void offer_squares(struct choices choices, const char *prompt)
{
    struct steps steps = legal_steps(choices.state);
    choices.menu = prompt;
    offer_runs(choices, steps, WHOLE_LENGTH);
    free(steps.items);
}

static bool asks_for_a_piece(struct orders orders)
{
    return orders.type != ORDER_PLACE && orders.type != ORDER_TELEPORT && orders.type != ORDER_REMOVE;
}

void offer_first_taps(struct host *host, struct message_builder *builder, const struct loaded_game *loaded,
                      const struct game_state *state)
{
    if (rows_for_moves(loaded) == 0) return;
    struct choices choices = {host, builder, loaded, state, NULL};
    struct orders orders = game_orders(state);
    /* A button is one tap, where a menu on a phone is three. */
    bool are_few = (size_t)__builtin_popcountll(orders.movable) <= limits_of(loaded)->buttons_a_row;
    if (asks_for_a_piece(orders))
        offer_pieces(choices, orders.movable, are_few ? NULL : UNWORDED_IN("button", "Pick a piece"));
    else
        offer_squares(choices, orders.type == ORDER_REMOVE ? UNWORDED_IN("button", "Pick a piece to remove")
                                                           : UNWORDED_IN("button", "Pick a square"));
}

/* Groups by square, and then by promotion, for as long as there are several of those and too many steps. */
static size_t grouping_for(struct steps steps, const char *picked, size_t most_choices)
{
    if (strlen(picked) < TARGET_LENGTH && count_runs(steps, TARGET_LENGTH) > 1) return TARGET_LENGTH;
    bool by_promotion =
        steps.count > most_choices && steps.items[0].letter && count_runs(steps, PROMOTION_LENGTH) > 1;
    return by_promotion ? PROMOTION_LENGTH : WHOLE_LENGTH;
}

/* Returns how many choices there are. */
static size_t offer_moves(struct choices choices, const char *picked)
{
    struct steps steps = legal_steps(choices.state);
    size_t kept = 0;
    for (size_t i = 0; i < steps.count; i++)
        if (after_prefix(step_text(steps.items[i]).text, picked)) steps.items[kept++] = steps.items[i];
    steps.count = kept;

    size_t most_choices = rows_for_moves(choices.loaded) * limits_of(choices.loaded)->choices_a_menu;
    size_t length = kept ? grouping_for(steps, picked, most_choices) : 0, runs = count_runs(steps, length);
    choices.menu = runs > most_buttons(choices.loaded) ? UNWORDED_IN("button", "Pick a move") : NULL;
    offer_runs(choices, steps, length);
    free(steps.items);
    return runs;
}

uint64_t offer_next_taps(struct host *host, struct message_builder *builder, const struct loaded_game *loaded,
                         const struct game_state *state, const char *picked)
{
    struct choices choices = {host, builder, loaded, state, NULL};
    uint64_t movable = game_orders(state).movable;
    int square = square_parse(picked);
    if (square == NO_SQUARE || offer_moves(choices, picked) == 0) {
        offer_first_taps(host, builder, loaded, state);
        return 0;
    }
    say_line(&builder->text,
             WORDS("Choose a move for the {piece} on {square}.",
                   PIECE("piece", state, game_piece_at(state, square)), SQUARE("square", square)));
    /* Past the choice of a square, picking the same piece is the way back. */
    uint64_t chosen = square_bit(square);
    offer_pieces(choices, picked[2] ? movable : movable & ~chosen,
                 UNWORDED_IN("button", "Pick another piece"));
    return chosen;
}

const char *forced_pick(struct host *host, const struct game_state *state)
{
    struct orders orders = game_orders(state);
    if (!asks_for_a_piece(orders) || __builtin_popcountll(orders.movable) != 1) return "";
    return arena_string(host_arena(host), square_text(squares_pop(&orders.movable)).text);
}

void offer_steps(struct host *host, struct message_builder *builder, const struct loaded_game *loaded,
                 const struct game_state *state, const struct step *steps, size_t count)
{
    struct choices choices = {host, builder, loaded, state,
                              count > most_buttons(loaded) ? UNWORDED_IN("button", "Pick a move") : NULL};
    for (size_t i = 0; i < count; i++)
        offer_step(&choices, steps[i]);
}

void offer_game_buttons(struct message_builder *builder, const struct loaded_game *loaded)
{
    const struct game_row *game = &loaded->game;
    int64_t number = game->number, revision = game->revision;
    if (seat_kind_of(game, other_seat(seat_to_show(game)))->allows_hints)
        message_add_button(builder, ACTION_PLAIN, WORDS_IN("button", "Hint"), "hint #%" PRId64 " ^%" PRId64,
                           number, revision);
    if (loaded->variant->allows_draws)
        message_add_button(builder, ACTION_PLAIN, WORDS_IN("button", "Draw"), "draw #%" PRId64 " ^%" PRId64,
                           number, revision);
    if (game_may_be_dropped(game))
        message_add_button(builder, ACTION_PLAIN, WORDS_IN("button", "Abort"), "abort #%" PRId64 " ^%" PRId64,
                           number, revision);
    else if (loaded->variant->dice == 0 && !game->tournament && loaded->state.turns > 0)
        message_add_button(builder, ACTION_PLAIN, WORDS_IN("button", "Take back"),
                           "takeback #%" PRId64 " ^%" PRId64, number, revision);
    message_add_button(builder, ACTION_PLAIN, WORDS_IN("button", "Proof"), "proof #%" PRId64, number);
    message_add_button(builder, ACTION_DANGER, WORDS_IN("button", "Resign"), "resign #%" PRId64 " ^%" PRId64,
                       number, revision);
}
