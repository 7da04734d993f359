#include "daemon/learn/lesson.h"

static const struct lesson items[] = {
    {
        .title = TEMPLATE("March of Fate"),
        .task = TEMPLATE("Before each move a die casts a spell. On a 1, every piece but the kings steps one "
                         "square toward the enemy, as they just have. Now make your move: take the rook."),
        .position = "4k3/p7/8/3r4/8/8/P7/3RK3 w - - 1",
        .solution = "d2d4",
        .right = "d2d4",
        .hint = TEMPLATE("The black rook has marched to d4, and yours to d2. Take it from there."),
    },
    {
        .title = TEMPLATE("Resonance"),
        .task = TEMPLATE("On a 2 you place a new piece in your half, of the kind that has just moved. Black "
                         "moved a knight. Place yours so that it can take Black's, and then do so."),
        .position = "1n2k3/p7/8/8/8/8/P7/4K3 b - - 2 b8c6 2",
        .solution = "N@d4 d4c6",
        .right = "??c6",
        .hint = TEMPLATE("The black knight is still there. Place yours on d4 or b4, and then jump to c6."),
    },
    {
        .title = TEMPLATE("Inversion of Destiny"),
        .task = TEMPLATE("On a 3 the players swap colours. You had White, and now you have Black. Take the "
                         "bishop that was yours."),
        .position = "4k3/p7/8/3q4/8/8/P5B1/4K3 w - - 3",
        .solution = "d5g2",
        .right = "d5g2",
        .hint = TEMPLATE("The black queen is yours now. Move her from d5 to g2."),
        .afterword = TEMPLATE("One roll in six hands your lead to your opponent, so play for mate."),
    },
    {
        .title = TEMPLATE("Rewind Time"),
        .task = TEMPLATE("On a 4 the last move is undone. Black's rook had taken your queen, and now she is "
                         "back. Take the rook."),
        .position = "r6k/7p/8/8/Q7/8/7P/4K3 b - - 2 a8a4 4",
        .solution = "a4a8",
        .right = "a4a8",
        .hint = TEMPLATE("The rook is back on a8, and would take your queen again. Take it first."),
    },
    {
        .title = TEMPLATE("Phantom Mirror"),
        .task = TEMPLATE("On a 5 you get a copy of the piece that has just moved, on the square that it "
                         "left. Take Black's rook with your new one."),
        .position = "r7/6kp/8/8/8/8/7P/4K3 b - - 2 a8a4 5",
        .solution = "a8a4",
        .right = "a8a4",
        .hint = TEMPLATE("The white rook on a8 is yours. Move it down to a4."),
    },
    {
        .title = TEMPLATE("No spell in check"),
        .task = TEMPLATE(
            "If your turn begins in check, there is no roll: you just answer it. Take the attacker."),
        .position = "4k3/p7/8/4r3/8/5N2/P7/4K3 w - -",
        .solution = "f3e5",
        .right = "f3e5",
        .hint = TEMPLATE("That gets out of check, but you can do better: your knight can take the rook."),
    },
    {
        .title = TEMPLATE("Will of the Gods"),
        .task = TEMPLATE("On a 6 you must put your king on any safe empty square, and then move. Put him "
                         "where he traps Black's king, and give checkmate with the rook."),
        .position = "7k/8/8/8/8/8/8/R3K3 w - - 6",
        .solution = "K@g6 a1a8",
        .must_win = true,
        .hint =
            TEMPLATE("From g6 your king guards g7 and h7. Put him there, and then check on the far rank."),
        .mistakes = {{"K@g6", TEMPLATE("Your king is well placed there. Now the rook must check on a8.")}},
    },
};

const struct lessons lessons_chaos = {items, COUNT_OF(items)};
