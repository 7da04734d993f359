#include "daemon/learn/lesson.h"

static const struct lesson items[] = {
    {
        .title = TEMPLATE("Capture the Leader"),
        .task = TEMPLATE("Each army has pieces of its own, and one Leader, which wears a crown. Capture the "
                         "other Leader and you win. Do it now."),
        .position = "4k3/8/8/8/8/8/8/4R1K1 w standard standard",
        .solution = "e1e8",
        .must_win = true,
        .hint = TEMPLATE("The Leader is still there. Your rook can take it on e8."),
    },
    {
        .title = TEMPLATE("There is no check"),
        .task = TEMPLATE(
            "Nothing stops you from leaving your Leader in danger, and losing it. Get yours to safety."),
        .position = "4r1k1/8/8/8/8/8/P7/4K3 w standard standard",
        .solution = "e1d1",
        .right = "e1d|e1f",
        .hint = TEMPLATE("That is legal, but the rook would take your Leader, and you would lose."),
        .mistakes = {{"e1e2", TEMPLATE("Your Leader is still on the rook's file. Step to the side.")}},
    },
    {
        .title = TEMPLATE("Haste"),
        .task = TEMPLATE("Haste gives a piece more routes for its first move. Your Pikeman steps one square, "
                         "or two with Haste. Use it."),
        .position = "4k3/8/8/8/8/8/3P4/4K3 w siege standard",
        .solution = "d2d4",
        .right = "d2d4",
        .hint = TEMPLATE("Move the Pikeman from d2 to d4. After its first move, that chance is gone."),
    },
    {
        .title = TEMPLATE("Varied Take"),
        .task = TEMPLATE(
            "Your Assassin, A, moves one square, but captures as far as a queen does. Take the black queen."),
        .position = "6k1/3q4/8/8/8/8/8/3AK3 w court standard",
        .solution = "d1d7",
        .right = "d1d7",
        .hint = TEMPLATE("The queen is still there. To capture, the Assassin can go all the way to d7."),
    },
    {
        .title = TEMPLATE("Ranged Take"),
        .task = TEMPLATE("Your Archer, A, steps one square, and may then shoot two squares ahead, straight "
                         "or diagonally. Step to c4 and shoot the knight."),
        .position = "4k3/8/4n3/8/8/2A5/8/4K3 w siege standard",
        .solution = "c3c4xe6",
        .right = "c3c4xe6",
        .hint = TEMPLATE("From c4 the knight is two squares away, diagonally. Step there and shoot."),
        .mistakes = {{"c3c4",
                      TEMPLATE("That is the square, but the shot is part of the same move: `c3c4xe6`.")}},
        .afterword = TEMPLATE("A Leader can never be shot."),
    },
    {
        .title = TEMPLATE("Leap"),
        .task = TEMPLATE(
            "Your Lancer, L, charges forward, and can leap over its own side's pieces. Take the rook."),
        .position = "4k3/r7/8/8/8/8/S7/L3K3 w riders standard",
        .solution = "a1a7",
        .right = "a1a7",
        .hint = TEMPLATE("The rook is still there. The Lancer can pass over your Scout, from a1 to a7."),
    },
    {
        .title = TEMPLATE("Defensive"),
        .task = TEMPLATE("A piece with a shield can neither capture nor be captured. Your Wall, W, moves up "
                         "to two squares any way. Put it between the rook and your Leader."),
        .position = "4r1k1/8/8/8/8/2W5/8/4K3 w siege standard",
        .solution = "c3e3",
        .right = "c3e",
        .hint = TEMPLATE("The rook could still take your Leader. Put the Wall on the e-file."),
        .mistakes = {{"e1d|e1f", TEMPLATE("That is safe too, but try blocking with the Wall.")}},
    },
    {
        .title = TEMPLATE("Cowardice"),
        .task = TEMPLATE("Cowardice gives a piece more routes while it is in danger. Your Khan is attacked, "
                         "so he may jump like a knight. Take the bishop."),
        .position = "4r1k1/8/8/8/8/5b2/8/4K3 w riders standard",
        .solution = "e1f3",
        .right = "e1f3",
        .hint = TEMPLATE("The bishop is still there. Jump from e1 to f3."),
    },
    {
        .title = TEMPLATE("Rookie"),
        .task = TEMPLATE("A Rookie that reaches the far rank becomes any kind in its army but the Leader. "
                         "Make your Pikeman a Marshal, M."),
        .position = "8/1P6/8/8/8/6k1/8/4K3 w siege standard",
        .solution = "b7b8m",
        .right = "b7b8m",
        .hint = TEMPLATE("Push the Pikeman from b7 to b8."),
        .mistakes = {{"b7b8", TEMPLATE("That is allowed, but the Marshal is your strongest piece.")}},
    },
};

const struct lessons lessons_evolved = {items, COUNT_OF(items)};
