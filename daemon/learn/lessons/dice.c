#include "daemon/learn/lesson.h"

static const struct lesson items[] = {
    {
        .title = TEMPLATE("The dice choose the piece"),
        .task = TEMPLATE("Each face names a kind of piece: 1 king, 2 rook, 3 bishop, 4 knight, 5 pawn, 6 "
                         "queen. Make any move that this roll allows."),
        .position = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 45",
        .solution = "g1f3",
    },
    {
        .title = TEMPLATE("One move, with either kind"),
        .task = TEMPLATE("Your knight and your bishop both attack the queen, but the dice name only one of "
                         "them. Take the queen."),
        .position = "4k3/p7/8/3q4/8/2N5/P5B1/4K3 w - - 23",
        .solution = "g2d5",
        .right = "g2d5",
        .hint = TEMPLATE("The queen is still there. Your 3 is a bishop: follow its diagonal from g2 to d5."),
    },
    {
        .title = TEMPLATE("A double"),
        .task =
            TEMPLATE("A double names just one kind, and you still make one move. Win the most that you can."),
        .position = "4k3/p7/8/2r1n3/3P4/8/P7/2Q1K3 w - - 55",
        .solution = "d4c5",
        .right = "d4c5",
        .hint = TEMPLATE("Your pawn on d4 can capture. Which of the two pieces is worth more?"),
        .mistakes = {{"d4e5", TEMPLATE("That wins a knight, but the rook is worth more.")}},
    },
    {
        .title = TEMPLATE("Passing"),
        .task = TEMPLATE("Black rolled a bishop and a knight, has neither, and had to pass. So the rook "
                         "could not run away. Take it."),
        .position = "4k3/p7/8/8/3r4/8/P7/3RK3 b - - 34 12",
        .solution = "d1d4",
        .right = "d1d4",
        .hint = TEMPLATE("The black rook is still there. Your 2 is a rook: move it from d1 to d4."),
        .afterword = TEMPLATE("A threat works only if the dice let it, and so does a defence."),
    },
    {
        .title = TEMPLATE("Check comes first"),
        .task = TEMPLATE("If neither kind on the dice can answer a check, any piece may. Take the attacker."),
        .position = "4k3/p7/8/4r3/8/5N2/P7/4K3 w - - 35",
        .solution = "f3e5",
        .right = "f3e5",
        .hint = TEMPLATE("That gets out of check, but you can do better: your knight can take the rook."),
    },
    {
        .title = TEMPLATE("Castling"),
        .task = TEMPLATE("Castling moves two pieces, so a 1 (king) or a 2 (rook) allows it. Castle."),
        .position = "4k3/pppp4/8/8/8/8/5PPP/4K2R w K - 25",
        .solution = "e1g1",
        .right = "e1g1",
        .hint = TEMPLATE("To castle, move the king from e1 to g1. The rook follows by itself."),
    },
    {
        .title = TEMPLATE("Checkmate"),
        .task = TEMPLATE("Checkmate wins, as in ordinary chess. Give it with this roll."),
        .position = "6k1/5ppp/8/8/8/8/8/R3K3 w - - 24",
        .solution = "a1a8",
        .must_win = true,
        .hint = TEMPLATE(
            "The black king is shut in by its own pawns. Attack it along the far rank with your rook."),
    },
};

const struct lessons lessons_dice = {items, COUNT_OF(items)};
