#include "daemon/learn/lesson.h"

static const struct lesson items[] = {
    {
        .title = TEMPLATE("The dice choose the piece"),
        .task = TEMPLATE("Each face names a kind of piece: 1 pawn, 2 knight, 3 bishop, 4 rook, 5 queen, 6 "
                         "king. Make any move that this roll allows."),
        .position = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 12",
        .solution = "e2e4",
    },
    {
        .title = TEMPLATE("One move, with either kind"),
        .task = TEMPLATE("Your knight and your bishop both attack the queen, but the dice name only one of "
                         "them. Take the queen."),
        .position = "4k3/p7/8/3q4/8/2N5/P5B1/4K3 w - - 24",
        .solution = "c3d5",
        .right = "c3d5",
        .hint = TEMPLATE("The queen is still there. Your 2 is a knight: jump from c3 to d5."),
    },
    {
        .title = TEMPLATE("A double"),
        .task = TEMPLATE("On a double you may move any piece, whatever the faces show. Take the queen."),
        .position = "4k3/p7/8/3q4/8/8/P5B1/4K3 w - - 66",
        .solution = "g2d5",
        .right = "g2d5",
        .hint = TEMPLATE("The queen is still there. The double lets your bishop go from g2 to d5."),
    },
    {
        .title = TEMPLATE("Check is dangerous"),
        .task = TEMPLATE(
            "A player whose dice cannot answer a check has to pass, and stays in check. Give check."),
        .position = "4k3/p7/8/8/8/8/P7/R5K1 w - - 14",
        .solution = "a1e1",
        .right = "a1e1",
        .hint = TEMPLATE("That is not check. Put your rook on the king's file, at e1."),
    },
    {
        .title = TEMPLATE("Taking the king"),
        .task = TEMPLATE("Black rolled a knight and a bishop, and had to pass in check. Now your dice name "
                         "the piece that gives it. Take the king, and win."),
        .position = "4k3/p7/8/8/8/8/P7/R5K1 w - - 14 a1e1 23 46",
        .solution = "e1e8",
        .must_win = true,
        .hint = TEMPLATE("That lets the king off. Your rook can take it on e8."),
    },
    {
        .title = TEMPLATE("Checkmate"),
        .task = TEMPLATE("Checkmate wins too, at once and before any roll. Give it."),
        .position = "6k1/5ppp/8/8/8/8/8/R3K3 w - - 24",
        .solution = "a1a8",
        .must_win = true,
        .hint = TEMPLATE(
            "The black king is shut in by its own pawns. Attack it along the far rank with your rook."),
    },
};

const struct lessons lessons_dice_classic = {items, COUNT_OF(items)};
