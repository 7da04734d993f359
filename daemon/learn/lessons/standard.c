#include "daemon/learn/lesson.h"

static const struct lesson items[] = {
    {
        .title = TEMPLATE("The rook"),
        .task = TEMPLATE("A rook moves any distance along a rank or a file, and captures by landing on an "
                         "enemy piece. Take the knight on d5."),
        .position = "4k3/p7/8/3n4/8/8/P7/3RK3 w - -",
        .solution = "d1d5",
        .right = "d1d5",
        .hint = TEMPLATE("The knight is still there. Move the rook from d1 straight up to d5."),
    },
    {
        .title = TEMPLATE("The bishop"),
        .task = TEMPLATE("A bishop moves any distance diagonally. Take the rook."),
        .position = "4k3/p7/7r/8/8/8/P7/2B1K3 w - -",
        .solution = "c1h6",
        .right = "c1h6",
        .hint = TEMPLATE("The rook is still there. Follow the diagonal from c1 to h6."),
    },
    {
        .title = TEMPLATE("The queen"),
        .task = TEMPLATE("The queen moves like a rook or like a bishop. Take the black bishop."),
        .position = "6k1/p7/8/7b/8/8/P7/3QK3 w - -",
        .solution = "d1h5",
        .right = "d1h5",
        .hint = TEMPLATE("The bishop is still there. Follow the diagonal from d1 to h5."),
    },
    {
        .title = TEMPLATE("The knight"),
        .task = TEMPLATE("A knight goes two squares one way and one to the side, and jumps over anything. "
                         "Take the rook with it."),
        .position = "4k3/p7/8/8/8/5r2/5PPP/4K1N1 w - -",
        .solution = "g1f3",
        .right = "g1f3",
        .hint = TEMPLATE("Jump from g1 to f3: two squares up, and one to the left."),
        .mistakes = {{"g2f3", TEMPLATE("The pawn can take it too, but try it with the knight.")}},
    },
    {
        .title = TEMPLATE("The pawn"),
        .task = TEMPLATE("A pawn steps one square forward, or two from where it starts, but captures one "
                         "square diagonally. Capture with yours."),
        .position = "4k3/8/8/3np3/4P3/8/8/4K3 w - -",
        .solution = "e4d5",
        .right = "e4d5",
        .hint = TEMPLATE("The pawn on e4 is blocked ahead, but it can take the knight on d5."),
    },
    {
        .title = TEMPLATE("Promotion"),
        .task = TEMPLATE(
            "A pawn that reaches the far rank becomes a queen, rook, bishop or knight. Make a queen."),
        .position = "8/1P6/8/8/8/6k1/8/4K3 w - -",
        .solution = "b7b8q",
        .right = "b7b8q",
        .hint = TEMPLATE("Push the pawn from b7 to b8."),
        .mistakes = {{"b7b8", TEMPLATE("That is allowed, but a queen is worth the most.")}},
    },
    {
        .title = TEMPLATE("Check"),
        .task = TEMPLATE("The king steps one square any way. When it is attacked, that is check, and you "
                         "must move it, block, or take the attacker. Take the attacker."),
        .position = "4k3/p7/8/4r3/8/5N2/P7/4K3 w - -",
        .solution = "f3e5",
        .right = "f3e5",
        .hint = TEMPLATE("That gets out of check, but you can do better: your knight can take the rook."),
    },
    {
        .title = TEMPLATE("Castling"),
        .task = TEMPLATE("If neither has moved, the king may go two squares toward a rook, which jumps to "
                         "its other side. The king may not be in check or pass through it. Castle."),
        .position = "4k3/pppp4/8/8/8/8/5PPP/4K2R w K -",
        .solution = "e1g1",
        .right = "e1g1",
        .hint = TEMPLATE("To castle, move the king from e1 to g1. The rook follows by itself."),
    },
    {
        .title = TEMPLATE("En passant"),
        .task = TEMPLATE("Black's pawn has just stepped two squares, past yours. For this move only, you may "
                         "take it as if it had stepped one. Take it."),
        .position = "4k3/3p4/8/4P3/8/8/8/4K3 b - - d7d5",
        .solution = "e5d6",
        .right = "e5d6",
        .hint = TEMPLATE("Move your pawn to d6, the square that the black pawn skipped."),
    },
    {
        .title = TEMPLATE("Checkmate"),
        .task = TEMPLATE("A check with no way out is checkmate, and wins the game. Give it in one move."),
        .position = "6k1/5ppp/8/8/8/8/8/R3K3 w - -",
        .solution = "a1a8",
        .must_win = true,
        .hint = TEMPLATE(
            "The black king is shut in by its own pawns. Attack it along the far rank with your rook."),
    },
};

const struct lessons lessons_standard = {items, COUNT_OF(items)};
