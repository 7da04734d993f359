#include "daemon/learn/lesson.h"

static const struct lesson items[] = {
    {
        .title = TEMPLATE("Pieces and squares"),
        .task = TEMPLATE("The lower die is how many pieces you move, and the higher is how many squares they "
                         "travel in all. Here that is one piece and four squares. Take the black rook."),
        .position = "4k3/p7/8/3r4/8/8/P7/3RK3 w - - 14",
        .solution = "d1d5",
        .right = "d1d5",
        .hint = TEMPLATE("The black rook is still there. It is four squares up from yours, on d5."),
    },
    {
        .title = TEMPLATE("Sharing the squares"),
        .task = TEMPLATE(
            "Now two pieces share five squares. Take the knight and the bishop, one with each rook."),
        .position = "4k3/8/8/7b/1n6/7R/8/1R2K3 w - - 25",
        .solution = "b1b4 h3h5",
        .right = "b1b4 h3h5",
        .hint =
            TEMPLATE("One rook needs three squares to reach b4, and the other two to reach h5. Play both."),
    },
    {
        .title = TEMPLATE("Turning corners"),
        .task = TEMPLATE("Bishops and queens may turn as they go, and every square counts. Take the rook "
                         "with your bishop, in four squares."),
        .position = "4k3/p7/8/2r5/8/8/P7/2B1K3 w - - 14",
        .solution = "c1c5",
        .right = "c1c5",
        .hint = TEMPLATE("The bishop can go d2, e3, d4, c5. You choose only where it ends, on c5."),
        .afterword = TEMPLATE("A path that turns can capture, but it never gives check."),
    },
    {
        .title = TEMPLATE("A double"),
        .task = TEMPLATE("On a double, each piece goes exactly one square. Take both black pieces."),
        .position = "4k3/8/8/2n1b3/1P3P2/8/8/4K3 w - - 22",
        .solution = "b4c5 f4e5",
        .right = "b4c5 f4e5",
        .hint = TEMPLATE("Each pawn has a capture: b4 takes on c5, and f4 on e5. Play both."),
    },
    {
        .title = TEMPLATE("Knights need a 3"),
        .task = TEMPLATE("A knight moves only if a die shows 3. Its jump counts as 1, 2 or 3 squares, "
                         "whichever you need. Take the queen."),
        .position = "4k3/p7/8/3q4/8/2N5/P7/4K3 w - - 13",
        .solution = "c3d5",
        .right = "c3d5",
        .hint = TEMPLATE("The queen is still there. Jump from c3 to d5."),
    },
    {
        .title = TEMPLATE("The king's step"),
        .task = TEMPLATE("The king may take his one step on any roll, even if squares are left over. Take "
                         "the knight with him."),
        .position = "4k3/p7/8/8/8/8/P2n4/4K2R w - - 15",
        .solution = "e1d2",
        .right = "e1d2",
        .hint = TEMPLATE(
            "The knight is still there. Step from e1 to d2: the other four squares are simply lost."),
    },
    {
        .title = TEMPLATE("Checkmate"),
        .task = TEMPLATE("A player in check loses if their roll gives them no way out. Give a check that no "
                         "roll can answer."),
        .position = "6k1/5ppp/8/R7/8/8/8/4K3 w - - 13",
        .solution = "a5a8",
        .must_win = true,
        .hint = TEMPLATE(
            "The black king is shut in by its own pawns. Attack it along the far rank with your rook."),
        .afterword = TEMPLATE("A bad roll can make even a plain check fatal, so guard your own king."),
    },
};

const struct lessons lessons_extreme = {items, COUNT_OF(items)};
