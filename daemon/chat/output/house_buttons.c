#include "daemon/chat/output/house_buttons.h"

#include <inttypes.h>

#include "common/strings.h"
#include "daemon/text/chess_words.h"
#include "daemon/text/narration/narration.h"
#include "rules/notation/notation.h"

enum { MOST_TAPPED_CHANGES = 8 }; /* so that they fit in a button's command */

struct house_offer {
    struct arena *arena;
    struct message_builder *builder;
    const struct game_state *before, *after;
    const struct proposal *so_far;
    const char *marks; /* the game and its revision */
};

/* " e2e4 xd5", for the first `count` changes. */
static const char *changes_text(const struct house_offer *offer, size_t count)
{
    struct buffer text = {.arena = offer->arena};
    for (size_t i = 0; i < count; i++)
        buffer_format(&text, " %s", step_text(offer->so_far->changes[i]).text);
    return buffer_text(&text);
}

static bool allows(const struct house_offer *offer, struct step change)
{
    struct proposal longer = *offer->so_far;
    struct game_state trial = *offer->before;
    longer.changes[longer.count++] = change;
    return game_house(&trial, longer.changes, longer.count, false, NULL, NULL, NULL);
}

/* `word` is a whole change, or "+" and the start of one. */
static void offer_word(const struct house_offer *offer, const char *menu, const char *label, const char *word)
{
    const char *command = arena_format(offer->arena, "house pick %s%s %s", offer->marks,
                                       changes_text(offer, offer->so_far->count), word);
    message_add_action(
        offer->builder,
        &(struct action){.label = label, .command = command, .style = ACTION_MAIN, .menu = menu});
}

static const char *piece_menu(enum colour colour)
{
    return colour == WHITE ? UNWORDED_IN("button", "White's pieces")
                           : UNWORDED_IN("button", "Black's pieces");
}

static void offer_pieces(const struct house_offer *offer, bool to_remove)
{
    for (enum colour colour = WHITE; colour <= BLACK; colour++) {
        for (uint64_t pieces = offer->after->position.colours[colour]; pieces;) {
            int square = squares_pop(&pieces);
            if (to_remove && !allows(offer, step_remove(square))) continue;
            const char *label = unworded(
                offer->arena, WORDS_IN("button", "{Piece} on {square}",
                                       PIECE("piece", offer->after, game_piece_at(offer->after, square)),
                                       SQUARE("square", square)));
            offer_word(offer, piece_menu(colour), label,
                       arena_format(offer->arena, "%c%s", to_remove ? 'x' : '+', square_text(square).text));
        }
    }
}

static void offer_kinds(const struct house_offer *offer)
{
    for (enum colour colour = WHITE; colour <= BLACK; colour++) {
        const struct army *army = game_army(offer->after, colour);
        for (const struct army_kind *kind = army->kinds; kind < army->kinds + army->kind_count; kind++) {
            char piece = piece_of(colour, kind->letter);
            if (!kind->leader)
                offer_word(offer, piece_menu(colour), piece_words(offer->after, piece),
                           arena_format(offer->arena, "+%c@", piece));
        }
    }
}

/* `change` lacks only its square. Three files fill a menu. */
static void offer_squares(const struct house_offer *offer, struct step change)
{
    static const char *const menus[] = {UNWORDED_IN("button", "Files a to c"),
                                        UNWORDED_IN("button", "Files d to f"),
                                        UNWORDED_IN("button", "Files g and h")};
    for (int file = 0; file < 8; file++) {
        for (int rank = 0; rank < 8; rank++) {
            change.to = (uint8_t)square_at(file, rank);
            if (allows(offer, change))
                offer_word(offer, menus[file / 3], square_text(change.to).text, step_text(change).text);
        }
    }
}

/* False if `begun` starts no change. */
static bool offer_rest_of_change(const struct house_offer *offer, const char *begun)
{
    struct buffer *text = &offer->builder->text;
    int from = square_parse(begun);
    if (same_text(begun, "move") || same_text(begun, "remove")) {
        say_line(text, *begun == 'm' ? WORDS("Which piece moves?") : WORDS("Which piece is removed?"));
        offer_pieces(offer, *begun == 'r');
    } else if (same_text(begun, "place")) {
        say_line(text, WORDS("Which piece is placed?"));
        offer_kinds(offer);
    } else if (from != NO_SQUARE && game_piece_at(offer->after, from)) {
        say_line(text, WORDS("Where does the {piece} on {square} go?",
                             PIECE("piece", offer->after, game_piece_at(offer->after, from)),
                             SQUARE("square", from)));
        offer_squares(offer, step_move(from, from, '\0'));
    } else if (*begun && begun[1] == '@' && game_army_kind(offer->after, *begun)) {
        say_line(text, WORDS("Where is the {piece} placed?", PIECE("piece", offer->after, *begun)));
        offer_squares(offer, step_place(*begun, 0));
    } else {
        return false;
    }
    return true;
}

static void offer_next_change(const struct house_offer *offer, bool may_spend_turn)
{
    struct message_builder *builder = offer->builder;
    size_t count = offer->so_far->count;
    if (count < MOST_TAPPED_CHANGES) {
        offer_word(offer, NULL, UNWORDED_IN("button", "Move a piece"), "+move");
        offer_word(offer, NULL, UNWORDED_IN("button", "Remove a piece"), "+remove");
        offer_word(offer, NULL, UNWORDED_IN("button", "Place a piece"), "+place");
    }
    if (count == 0) return;
    const char *changes = changes_text(offer, count);
    message_add_button(builder, ACTION_GOOD, WORDS_IN("button", "Propose it"), "house %s keep%s",
                       offer->marks, changes);
    if (may_spend_turn)
        message_add_button(builder, ACTION_GOOD, WORDS_IN("button", "Propose it as my turn"),
                           "house %s spend%s", offer->marks, changes);
    message_add_button(builder, ACTION_PLAIN, WORDS_IN("button", "Undo"), "house pick %s%s", offer->marks,
                       changes_text(offer, count - 1));
}

void offer_house_taps(struct host *host, struct message_builder *builder, const struct loaded_game *loaded,
                      const struct proposal *so_far, const struct game_state *after, const char *begun,
                      bool may_spend_turn)
{
    struct arena *arena = host_arena(host);
    const char *marks =
        arena_format(arena, "#%" PRId64 " ^%" PRId64, loaded->game.number, loaded->game.revision);
    struct house_offer offer = {arena, builder, &loaded->state, after, so_far, marks};
    if (so_far->count > 0) {
        struct buffer changes = {.arena = arena};
        narrate_house_changes(&changes, &loaded->state, so_far->changes, so_far->count);
        say_line(&builder->text,
                 WORDS("Your house ability so far: {changes}.", STYLED("changes", changes.data)));
    } else {
        say_line(
            &builder->text,
            WORDS(
                "Show what your house ability does to the board. Your opponent then allows or refuses it."));
    }
    if (so_far->count < MOST_TAPPED_CHANGES && offer_rest_of_change(&offer, begun))
        message_add_button(builder, ACTION_PLAIN, WORDS_IN("button", "Back"), "house pick %s%s", marks,
                           changes_text(&offer, so_far->count));
    else
        offer_next_change(&offer, may_spend_turn);
}
