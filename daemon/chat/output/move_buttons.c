#include "daemon/chat/output/move_buttons.h"

#include <ctype.h>
#include <inttypes.h>
#include <string.h>

#include "common/strings.h"
#include "daemon/chat/output/tap_choices.h"
#include "daemon/host/games/offers.h"
#include "daemon/host/games/seat_kinds.h"
#include "daemon/text/chess_words.h"
#include "daemon/text/narration/narration.h"
#include "daemon/text/narration/step_lists.h"

struct offering {
    struct host *host;
    struct message_builder *builder;
    const struct tap_commands *commands;
    const struct game_state *state;
    bool is_piece_known; /* so labels need not name it */
    const char *menu;    /* NULL for buttons */
};

/* Past this many steps, a label has room only for their notation. */
enum { MOST_STEPS_IN_WORDS = 3 };

static struct tap_commands commands_of(struct host *host, const struct loaded_game *loaded)
{
    const struct game_row *game = &loaded->game;
    return (struct tap_commands){
        /* Only the player to act taps a move, so their network's limits are the ones that count. */
        .limits = network_limits(game->seats[game->to_act].venue.channel),
        .move =
            arena_format(host_arena(host), "move #%" PRId64 " ^%s", game->number, position_tag(host, loaded)),
        /* A pick changes nothing, so it stays good for the whole turn. */
        .pick = arena_format(host_arena(host), "pick #%" PRId64 " ^%" PRId64, game->number, game->revision),
    };
}

static const char *promoted_name(const struct game_state *state, struct step step)
{
    return piece_words(state, game_colour(state) == WHITE ? step.letter : (char)tolower(step.letter));
}

/* As short as a button needs, with words where the notation would puzzle a newcomer. */
static void add_step_label(struct buffer *label, const struct game_state *state, struct step step,
                           bool is_piece_known)
{
    struct short_text san = step_san(state, step);
    const char *shown = notation_words(label->arena, state, san.text);
    if (step.type != STEP_MOVE) {
        narrate_step_plainly(label, state, step);
    } else if (step.letter) {
        buffer_format(label, "%s · %s", shown, promoted_name(state, step));
    } else if (after_prefix(san.text, "O-O")) {
        buffer_format(label, "%s · %s", san.text, UNWORDED_IN("button", "castle"));
    } else if (is_piece_known || step.shot != NO_SQUARE) {
        buffer_add_text(label, shown);
    } else {
        sentence_add(label, WORDS_IN("button", "{Piece} {from}{mark}{to}",
                                     PIECE("piece", state, game_piece_at(state, step.from)),
                                     SQUARE("from", step.from),
                                     TEXT("mark", strchr(san.text, 'x') ? "×" : "→"), SQUARE("to", step.to)));
    }
}

static void add_steps_label(struct buffer *label, const struct offering *offering,
                            const struct tap_choice *choice)
{
    struct game_state state = *offering->state;
    struct step first = choice->steps[0];
    if (choice->count > MOST_STEPS_IN_WORDS) {
        add_sans(label, state, choice->steps, choice->count);
    } else if (choice->count == 1 && offering->menu) {
        if (first.type == STEP_MOVE) buffer_format(label, "%s · ", san_words(label->arena, &state, first));
        narrate_step_plainly(label, &state, first);
    } else {
        for (size_t i = 0; i < choice->count; i++) {
            buffer_add_text(label, i ? ", " : "");
            add_step_label(label, &state, choice->steps[i], offering->is_piece_known && choice->count == 1);
            game_step_unchecked(&state, choice->steps[i], NULL, NULL);
        }
    }
}

static void add_pick_label(struct buffer *label, const struct game_state *state, struct step step,
                           enum pick pick)
{
    if (pick == PICK_PIECE)
        sentence_add(label, WORDS_IN("button", "{Piece} on {square}",
                                     PIECE("piece", state, game_piece_at(state, step.from)),
                                     SQUARE("square", step.from)));
    else
        buffer_format(label, "%s…",
                      pick == PICK_PROMOTION ? promoted_name(state, step) : square_text(step.to).text);
}

static void offer_choice(const struct offering *offering, const struct tap_choice *choice)
{
    struct buffer label = {.arena = host_arena(offering->host)}, command = label;
    if (choice->pick) {
        add_pick_label(&label, offering->state, choice->steps[0], choice->pick);
        buffer_format(&command, "%s %.*s", offering->commands->pick, (int)choice->pick,
                      step_text(choice->steps[0]).text);
    } else {
        add_steps_label(&label, offering, choice);
        buffer_add_text(&command, offering->commands->move);
        for (size_t i = 0; i < choice->count; i++)
            buffer_format(&command, " %s", step_text(choice->steps[i]).text);
    }
    message_add_action(offering->builder, &(struct action){.label = label.data,
                                                           .command = command.data,
                                                           .style = ACTION_MAIN,
                                                           .menu = offering->menu});
}

/* The square that a menu of such choices is in the order of. */
static int sorted_square(const struct offering *offering, const struct tap_choice *choice, size_t deciding)
{
    struct step step = choice->steps[deciding];
    return step.type == STEP_MOVE && !offering->is_piece_known ? step.from : step.to;
}

/* Each of several menus says which squares it holds, so that only one need be opened. */
static const char *menu_prompt(const struct offering *offering, struct tap_choices choices, size_t first)
{
    size_t most = offering->commands->limits->choices_a_menu, deciding = 0;
    const struct tap_choice *last =
        &choices.items[(first + most < choices.count ? first + most : choices.count) - 1];
    /* Forced steps may come before the one that the choices differ in. */
    while (deciding + 1 < choices.items[0].count &&
           step_equal(choices.items[0].steps[deciding], choices.items[1].steps[deciding]))
        deciding++;
    enum step_type type = choices.items[0].steps[deciding].type;
    const char *prompt = type == STEP_REMOVE  ? UNWORDED_IN("button", "Pick a piece to remove")
                         : type == STEP_PLACE ? UNWORDED_IN("button", "Pick a square")
                                              : UNWORDED_IN("button", "Pick a move");
    if (choices.count <= most) return prompt;
    return unworded(host_arena(offering->host),
                    WORDS_IN("button", "{prompt}: {first} to {last}", STYLED("prompt", prompt),
                             SQUARE("first", sorted_square(offering, &choices.items[first], deciding)),
                             SQUARE("last", sorted_square(offering, last, deciding))));
}

static void offer_choices(struct offering offering, struct tap_choices choices)
{
    for (size_t i = 0, next_menu = 0; i < choices.count; i++) {
        if (choices.need_menus && i == next_menu) {
            offering.menu = menu_prompt(&offering, choices, i);
            next_menu += offering.commands->limits->choices_a_menu;
        }
        offer_choice(&offering, &choices.items[i]);
    }
}

static void offer_first_choices(struct offering offering)
{
    const struct network_limits *limits = offering.commands->limits;
    if (most_move_buttons(limits) == 0) return;
    struct tap_choices choices = first_choices(host_arena(offering.host), offering.state, limits);
    offering.is_piece_known = choices.need_menus && squares_count(game_orders(offering.state).movable) == 1 &&
                              choices.items[0].count == 1;
    offer_choices(offering, choices);
}

uint64_t offer_taps(struct host *host, struct message_builder *builder, const struct tap_commands *commands,
                    const struct game_state *state, const char *picked)
{
    struct offering offering = {host, builder, commands, state, true, NULL};
    int square = square_parse(picked);
    struct tap_choices choices = {0};
    if (square != NO_SQUARE) choices = picked_choices(host_arena(host), state, picked, commands->limits);
    if (choices.count == 0) {
        offer_first_choices(offering);
        return 0;
    }
    say_line(&builder->text,
             WORDS("Choose a move for the {piece} on {square}.",
                   PIECE("piece", state, game_piece_at(state, square)), SQUARE("square", square)));
    if (most_move_buttons(commands->limits) > 0) offer_choices(offering, choices);
    message_add_button(builder, ACTION_PLAIN, WORDS_IN("button", "Back"), "%s", commands->pick);
    return square_bit(square);
}

void offer_first_taps(struct host *host, struct message_builder *builder, const struct loaded_game *loaded,
                      const struct game_state *state)
{
    offer_next_taps(host, builder, loaded, state, "");
}

uint64_t offer_next_taps(struct host *host, struct message_builder *builder, const struct loaded_game *loaded,
                         const struct game_state *state, const char *picked)
{
    struct tap_commands commands = commands_of(host, loaded);
    return offer_taps(host, builder, &commands, state, picked);
}

void offer_steps(struct host *host, struct message_builder *builder, const struct loaded_game *loaded,
                 const struct game_state *state, const struct step *steps, size_t count)
{
    struct tap_commands commands = commands_of(host, loaded);
    bool need_menus = count > most_move_buttons(commands.limits);
    struct offering offering = {host,  builder, &commands,
                                state, true,    need_menus ? UNWORDED_IN("button", "Pick a move") : NULL};
    for (size_t i = 0; i < count; i++)
        offer_choice(&offering, &(struct tap_choice){.steps = {steps[i]}, .count = 1});
}

void offer_game_buttons(const struct host *host, struct message_builder *builder,
                        const struct loaded_game *loaded)
{
    const struct game_row *game = &loaded->game;
    int64_t number = game->number, revision = game->revision;
    if (seat_kind_of(game, other_seat(seat_to_show(game)))->allows_hints && !game->vote_window)
        message_add_button(builder, ACTION_PLAIN, WORDS_IN("button", "Hint"), "hint #%" PRId64 " ^%" PRId64,
                           number, revision);
    else if (loaded_game_has_house_abilities(loaded) && !game->vote_window)
        message_add_button(builder, ACTION_PLAIN, WORDS_IN("button", "House ability"),
                           "house pick #%" PRId64 " ^%" PRId64, number, revision);
    if (loaded->variant->allows_draws)
        message_add_button(builder, ACTION_PLAIN, WORDS_IN("button", "Draw"), "draw #%" PRId64 " ^%" PRId64,
                           number, revision);
    if (game_may_be_dropped(game))
        message_add_button(builder, ACTION_PLAIN, WORDS_IN("button", "Abort"), "abort #%" PRId64 " ^%" PRId64,
                           number, revision);
    else if (loaded->variant->dice == 0 && !game->vote_window && !game->tournament && loaded->state.turns > 0)
        message_add_button(builder, ACTION_PLAIN, WORDS_IN("button", "Take back"),
                           "takeback #%" PRId64 " ^%" PRId64, number, revision);
    /* The row has no room for both. */
    if (host->page)
        message_add_button(builder, ACTION_PLAIN, WORDS_IN("button", "Board"), "link #%" PRId64, number);
    else
        message_add_button(builder, ACTION_PLAIN, WORDS_IN("button", "Proof"), "proof #%" PRId64, number);
    message_add_button(builder, ACTION_DANGER, WORDS_IN("button", "Resign"), "resign #%" PRId64 " ^%" PRId64,
                       number, revision);
}
