#include "rules/mate_search.h"

#include <stdlib.h>
#include <string.h>

#include "common/memory.h"
#include "rules/games/chess.h"

/* The search gives up at either limit. */
enum { MOST_POSITIONS = 8192, MOST_MOVES = 60000 };
enum { SLOTS = 2 * MOST_POSITIONS, QUIET_DRAW = 150 };

/* What is assumed of a game. It may allow more than the rules do, which can only leave a win unrefuted. */
struct model {
    const struct variant_rules *rules;
    bool one_move_a_turn; /* otherwise only locked pawns are looked at */
    bool may_pass;
    bool check_may_stand; /* a player may pass in check, and so lose the king */
};

/* In the other games pieces appear, vanish or leap in ways that no wall of pawns can stop. */
static const struct model models[] = {
    {&rules_standard, .one_move_a_turn = true},
    {&rules_dice, .one_move_a_turn = true, .may_pass = true},
    {&rules_dice_classic, .one_move_a_turn = true, .may_pass = true, .check_may_stand = true},
    {&rules_extreme, .one_move_a_turn = false},
};

/* Where a piece can ever stand, and what it can ever attack, while the pawns stay as they are. */
struct range {
    uint64_t stands, attacks;
};

static struct range range_of(enum kind kind, uint64_t from, uint64_t pawns, uint64_t barred)
{
    struct range range = {from, 0};
    for (uint64_t unvisited = from; unvisited;) {
        range.attacks |= piece_attacks(kind, squares_pop(&unvisited), pawns);
        uint64_t fresh = range.attacks & ~(pawns | barred | range.stands);
        range.stands |= fresh;
        unvisited |= fresh;
    }
    return range;
}

/* Whether no pawn can ever move, take or be taken, and `colour` can never give check across them. */
static bool is_walled_off(const struct position *position, enum colour colour)
{
    uint64_t pawns = position->kinds[PAWN], attacks[2] = {0}, king_squares[2];
    if (position_en_passant_captors(position, position->to_move)) return false;
    for (enum colour side = WHITE; side <= BLACK; side++)
        if (shift_forward(position_pieces(position, side, PAWN), side) & ~pawns) return false;
    for (enum colour side = WHITE; side <= BLACK; side++) {
        uint64_t enemy_pawns = position_pieces(position, colour_other(side), PAWN);
        uint64_t guarded = pawn_attacks(enemy_pawns, colour_other(side));
        struct range king = range_of(KING, position_pieces(position, side, KING), pawns, guarded);
        if (guarded & position->colours[side] || king.attacks & enemy_pawns & ~guarded) return false;
        king_squares[side] = king.stands;
        for (enum kind kind = KNIGHT; kind < KING; kind++) {
            struct range range = range_of(kind, position_pieces(position, side, kind), pawns, 0);
            if (range.attacks & enemy_pawns || range.stands & guarded) return false;
            attacks[side] |= range.attacks;
        }
    }
    return !(attacks[colour] & king_squares[colour_other(colour)]);
}

struct node {
    struct position position;
    uint16_t quiet;
    bool has_changed; /* by more than a piece's step, so the tests that need no search are worth making again
                       */
};

/* Breadth first, through every position that can come. */
struct search {
    const struct model *model;
    struct game_state state; /* the first, and then scratch for game_cannot_win() */
    enum colour winner;
    size_t count, moves;
    struct node nodes[MOST_POSITIONS];
    uint64_t keys[SLOTS];
    uint8_t turns_left[SLOTS]; /* the most that the position has been reached with; 0 for an empty slot */
};

static bool is_mated(const struct position *position)
{
    return position_checkers(position, position->to_move) && !position_has_move(position, position->to_move);
}

static bool may_be_won(const struct search *search, const struct position *position)
{
    enum colour loser = colour_other(search->winner);
    if (search->model->check_may_stand) return position_checkers(position, loser);
    return position->to_move == loser && is_mated(position);
}

/* This and the next two return false as soon as a win cannot be ruled out. */
static bool reach(struct search *search, struct node node)
{
    node.position.to_move = (uint8_t)colour_other(node.position.to_move);
    if (may_be_won(search, &node.position) || ++search->moves > MOST_MOVES) return false;
    if (node.quiet >= QUIET_DRAW) return true;
    uint64_t key = position_key(&node.position);
    size_t slot = key % SLOTS;
    while (search->turns_left[slot] && search->keys[slot] != key)
        slot = (slot + 1) % SLOTS;
    if (search->turns_left[slot] >= QUIET_DRAW - node.quiet) return true;
    if (search->count == MOST_POSITIONS) return false;
    search->keys[slot] = key;
    search->turns_left[slot] = (uint8_t)(QUIET_DRAW - node.quiet);
    search->nodes[search->count++] = node;
    return true;
}

static bool follow_moves(struct search *search, const struct node *node, const struct step *moves,
                         size_t count)
{
    const struct position *position = &node->position;
    bool in_check = position_checkers(position, position->to_move);
    for (size_t i = 0; i < count; i++) {
        /* That can only be the winner's own king. */
        if (squares_have(position->kinds[KING], moves[i].to)) continue;
        struct node next = *node;
        bool is_progress = position_move(&next.position, moves[i]) != KIND_COUNT ||
                           squares_have(position->kinds[PAWN], moves[i].from);
        next.quiet = is_progress ? 0 : (uint16_t)(node->quiet + 1);
        next.has_changed = is_progress || in_check || position->en_passant != NO_SQUARE;
        if (!reach(search, next)) return false;
    }
    return true;
}

static bool is_plainly_hopeless(const struct game_state *state, enum colour colour)
{
    return game_cannot_win(state, game_player_of(state, colour)) || is_walled_off(&state->position, colour);
}

static bool follow_turns(struct search *search, const struct node *node)
{
    const struct position *position = &node->position;
    search->state.position = *position;
    if (node->has_changed && is_plainly_hopeless(&search->state, search->winner)) return true;

    struct moves found;
    struct step moves[MOVES_MAX];
    struct step_sink sink = {moves, MOVES_MAX, 0};
    moves_find(&found, position, position->to_move, ALL_SQUARES);
    moves_list(&found, &sink);
    if (!follow_moves(search, node, moves, sink.count)) return false;

    const struct model *model = search->model;
    if (!model->may_pass || (!model->check_may_stand && position_checkers(position, position->to_move)))
        return true;
    struct node passed = {*position, node->quiet, position->en_passant != NO_SQUARE};
    passed.position.en_passant = NO_SQUARE;
    return reach(search, passed);
}

static bool search_finds_no_win(const struct model *model, const struct game_state *state, enum colour winner)
{
    /* Most of it is written before it is read. */
    struct search *search = reallocate(NULL, 1, sizeof *search);
    memset(search->turns_left, 0, sizeof search->turns_left);
    search->count = search->moves = 0;
    search->model = model;
    search->state = *state;
    search->winner = winner;
    struct node first = {state->position, state->quiet, false};
    /* Dice that are on the table bind the first move. */
    struct step moves[MOVES_MAX];
    size_t count = game_list_steps(state, moves, MOVES_MAX);
    bool is_hopeless =
        !may_be_won(search, &state->position) && count <= MOVES_MAX &&
        (count > 0 ? follow_moves(search, &first, moves, count) : follow_turns(search, &first));
    for (size_t i = 0; is_hopeless && i < search->count; i++)
        is_hopeless = follow_turns(search, &search->nodes[i]);
    free(search);
    return is_hopeless;
}

bool game_proves_no_win(const struct game_state *state, int player)
{
    if (state->ending) return state->winner != player;
    enum colour colour = game_colour_of(state, player);
    for (const struct model *model = models; model < models + COUNT_OF(models); model++)
        if (model->rules == state->variant->rules)
            return is_plainly_hopeless(state, colour) ||
                   (model->one_move_a_turn && search_finds_no_win(model, state, colour));
    return game_cannot_win(state, player);
}

bool game_proves_dead(const struct game_state *state)
{
    return state->variant->allows_draws && game_proves_no_win(state, 1) && game_proves_no_win(state, 2);
}
