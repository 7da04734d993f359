#include "daemon/learn/lesson.h"

static const struct lesson items[] = {
    {
        .title = TEMPLATE("Play to lose"),
        .task = TEMPLATE("Here you want to lose your pieces and your king. On a 1, 2 or 3 you move that many "
                         "of your opponent's pieces. Make Black's rook take your queen."),
        .position = "4k3/p7/8/3r4/8/8/P2Q4/6K1 w - - 1",
        .solution = "d5d2",
        .right = "d5d2",
        .hint = TEMPLATE("You still have your queen. Move the black rook from d5 to d2."),
    },
    {
        .title = TEMPLATE("Nakedness"),
        .task = TEMPLATE("You win when your king is all that you have left. Be rid of your last piece."),
        .position = "4k3/p7/8/1b6/8/8/4N3/6K1 w - - 1",
        .solution = "b5e2",
        .must_win = true,
        .hint = TEMPLATE("You still have your knight. The black bishop can take it on e2."),
    },
    {
        .title = TEMPLATE("Sacrifice Accomplished"),
        .task = TEMPLATE("You also win by checkmating your own king. No move may give a check that is not "
                         "mate. Mate yourself with Black's rook."),
        .position = "r3k3/8/8/8/8/8/5PPP/6K1 w - - 1",
        .solution = "a8a1",
        .must_win = true,
        .hint = TEMPLATE("Your king is shut in by his own pawns. Bring the black rook to the first rank."),
    },
    {
        .title = TEMPLATE("Two moves"),
        .task = TEMPLATE("On a 2 you move two different pieces. Open a way for Black's queen, and then mate "
                         "yourself with her."),
        .position = "rnbqkbnr/pppppppp/8/8/6P1/5P2/PPPPP2P/RNBQKBNR w KQkq - 2",
        .solution = "e7e5 d8h4",
        .must_win = true,
        .hint = TEMPLATE("Move the pawn on e7 first. The queen can then reach h4."),
        .mistakes = {{"e7", TEMPLATE("That opens the way. Now the queen has to go to h4.")}},
    },
    {
        .title = TEMPLATE("A 4: give one up"),
        .task = TEMPLATE("On a 4 you remove one of your own pieces, and then move one of your own. Remove "
                         "your queen, and make any move."),
        .position = "4k3/p7/8/8/8/8/P6Q/4K3 w - - 4",
        .solution = "xh2 a2a3",
        .right = "xh2",
        .hint = TEMPLATE("You still have your queen. Remove the piece on h2 first."),
    },
    {
        .title = TEMPLATE("A 5: give one back"),
        .task = TEMPLATE("On a 5 you put your opponent's best captured piece back, anywhere that it gives no "
                         "check. That is your whole turn. Put the rook back."),
        .position = "4k3/p7/8/3r4/8/8/P7/3QK3 b - - 1 d1d5 5",
        .solution = "R@h5",
        .afterword = TEMPLATE("With nothing to put back, you pass."),
    },
    {
        .title = TEMPLATE("A 6: leave the king alone"),
        .task = TEMPLATE(
            "On a 6, each of your pieces next to your king must move away from him. Move both pawns."),
        .position = "4k3/p7/8/8/8/8/3PP3/4K3 w - - 6",
        .solution = "d2d3 e2e3",
        .afterword =
            TEMPLATE("A player who cannot do what the die orders loses, and one who is stalemated wins."),
    },
};

const struct lessons lessons_sade = {items, COUNT_OF(items)};
