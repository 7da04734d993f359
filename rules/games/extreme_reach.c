#include "rules/games/extreme_reach.h"

struct terrain terrain_of(const struct position *position)
{
    enum colour colour = position->to_move;
    return (struct terrain){
        .colour = colour,
        .open = ~position_occupied(position),
        .victims = position->colours[colour_other(colour)] & ~position->kinds[KING],
        .en_passant = position_en_passant_for(position, colour),
    };
}

/* The squares one step from any of these, for a bishop, a rook or a queen. */
static inline uint64_t neighbours(uint64_t squares, enum kind kind)
{
    uint64_t beside = shift_east(squares) | shift_west(squares);
    if (kind == BISHOP) return beside << 8 | beside >> 8;
    uint64_t row = kind == QUEEN ? beside | squares : squares;
    return beside | row << 8 | row >> 8;
}

struct walk {
    struct travels *travels;
    uint64_t open;
    enum kind kind;
    int longest;
};

/*
 * Extends a turning path of `length` squares that ends on `head`. Two steps can be taken for all squares at
 * once, because neither can meet the other; only a third could double back.
 */
static void extend_path(const struct walk *walk, uint64_t head, uint64_t visited, int length)
{
    uint64_t next = neighbours(head, walk->kind) & ~visited;
    walk->travels->by_count[length + 1] |= next;
    next &= walk->open;
    if (length + 2 == walk->longest) {
        walk->travels->by_count[length + 2] |= neighbours(next, walk->kind) & ~visited;
    } else if (length + 2 < walk->longest) {
        while (next) {
            uint64_t square = square_bit(squares_pop(&next));
            extend_path(walk, square, visited | square, length + 1);
        }
    }
}

static void find_rook_ways(struct travels *travels, const struct terrain *terrain, int from, int longest)
{
    uint64_t line = rook_attacks(from, ~terrain->open), reached = square_bit(from), edge = reached;
    for (int count = 1; count <= longest; count++) {
        edge = neighbours(edge, ROOK) & line & ~reached;
        reached |= edge;
        travels->by_count[count] = edge;
    }
}

static void find_pawn_ways(struct travels *travels, const struct terrain *terrain, int from, int longest)
{
    enum colour colour = terrain->colour;
    uint64_t push = shift_forward(square_bit(from), colour) & terrain->open;
    travels->by_count[1] =
        push | (pawn_attacks(square_bit(from), colour) & (terrain->victims | terrain->en_passant));
    if (longest >= 2)
        travels->by_count[2] =
            shift_forward(push & rank_squares(own_rank(colour, 2)), colour) & terrain->open;
}

void travels_find(struct travels *travels, const struct terrain *terrain, enum kind kind, int from,
                  int longest)
{
    *travels = (struct travels){0};
    switch (kind) {
    case PAWN: find_pawn_ways(travels, terrain, from, longest); break;
    case KNIGHT:
        for (int count = 1; count <= longest && count <= LONGEST_JUMP; count++)
            travels->by_count[count] = knight_attacks(from);
        break;
    case ROOK: find_rook_ways(travels, terrain, from, longest); break;
    case KING: travels->by_count[1] = king_attacks(from); break;
    default:
        extend_path(&(struct walk){travels, terrain->open, kind, longest}, square_bit(from), square_bit(from),
                    0);
    }
    for (int count = 1; count <= longest; count++) {
        travels->by_count[count] &= terrain->open | terrain->victims;
        travels->targets |= travels->by_count[count];
    }
}

int travels_distance(const struct terrain *terrain, enum kind kind, int from, int to)
{
    if (kind == KNIGHT || kind == KING) return 1;
    if (kind == PAWN || kind == ROOK) return squares_count(squares_between(from, to)) + 1;
    uint64_t reached = square_bit(from);
    int distance = 1;
    for (uint64_t edge = neighbours(reached, kind); edge; distance++) {
        if (squares_have(edge, to)) return distance;
        reached |= edge;
        edge = neighbours(edge & terrain->open, kind) & ~reached;
    }
    return 0;
}
