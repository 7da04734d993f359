#include "daemon/chat/commands/basics.h"

#include "common/sentence.h"
#include "daemon/chat/input/paraphrases.h"

static const struct {
    const char *names, *template;
} terms[] = {
    {"king, kings",
     TEMPLATE("In ordinary chess a king (`K`) moves one square in any direction, but never into attack.")},
    {"queen, queens",
     TEMPLATE("In ordinary chess a queen (`Q`) moves any distance along a clear rank, file or diagonal.")},
    {"rook, rooks",
     TEMPLATE("In ordinary chess a rook (`R`) moves any distance along a clear rank or file.")},
    {"bishop, bishops",
     TEMPLATE("In ordinary chess a bishop (`B`) moves any distance along a clear diagonal.")},
    {"knight, knights, horse",
     TEMPLATE(
         "In ordinary chess a knight (`N`) jumps two squares one way and one to the side, over anything.")},
    {"pawn, pawns",
     TEMPLATE("In ordinary chess a pawn moves one square forward, or two from where it starts. It "
              "takes one square diagonally forward.")},
    {"castle, castling",
     TEMPLATE("To castle, send <move O-O> for the king's side or <move O-O-O> for the queen's. The king and "
              "that rook must not have moved, and the squares between them must be empty. In ordinary chess "
              "the king may not start on, cross or land on an attacked square.")},
    {"en passant", TEMPLATE("A pawn that has just advanced two squares can be taken by a pawn as if it had "
                            "advanced one, on the next move only. Write it as any capture, such as `exd6`.")},
    {"promote, promotion, promote a pawn",
     TEMPLATE("A pawn that reaches the far rank becomes another piece. Write `e8=Q`, or just `e8` and I ask "
              "which.")},
    {"check",
     TEMPLATE("A king that is attacked is in check. In ordinary chess the next move must end that.")},
    {"checkmate, mate", TEMPLATE("Checkmate is a check that no move can end. In ordinary chess it wins.")},
    {"stalemate",
     TEMPLATE("Stalemate is having no legal move while not in check. In ordinary chess it is a draw.")},
    {"notation, write a move, type a move, make a move, capture, take a piece",
     TEMPLATE(
         "Name the piece and where it goes, as in `Nf3` or `knight to f3`, or both squares, as in `g1f3`. "
         "A square alone, such as `e4`, moves a pawn. A capture needs nothing more.")},
};

static const struct {
    const char *phrases, *template;
} missing_commands[] = {
    {"pass, skip, skip turn, skip my turn, i pass, end turn, end my turn, done, im done",
     TEMPLATE("A turn ends by itself once it is complete, and I pass for you when nothing can be played. "
              "<moves> shows what is left to play.")},
    {"stop, quit, exit, leave, end, end game, end the game, stop the game, quit game, i quit",
     TEMPLATE("<resign> gives up a game, <abort> calls one off with no result, and <cancel> withdraws a "
              "challenge.")},
    {"pause, pause the game, pause game, away, brb",
     TEMPLATE("A live clock cannot be paused. <vacation 3d> stops your per-turn clocks, and a game with no "
              "clock just waits.")},
    {"flip, flip board, flip the board, rotate, rotate the board",
     TEMPLATE("<set orientation player> draws the board from the side of the player to act, and <set "
              "orientation white> from White's.")},
    {"harder, easier, make it harder, make it easier, too hard, too easy, difficulty, level, level 1, level "
     "2, "
     "level 3, level 4, level 5",
     TEMPLATE(
         "The computer's level is chosen when a game starts, from <play computer 1> to <play computer 5>.")},
    {"who is winning, whos winning, am i winning, eval, evaluation",
     TEMPLATE(
         "I judge a game only when it is over: <review>. Against the computer, <hint> suggests a move.")},
    {"reset, restart, start over, start again",
     TEMPLATE("To begin afresh, <abort> or <resign> the game and ask for a <rematch>. <try reset> clears a "
              "scratch board.")},
    {"invite, invite a friend, invite someone",
     TEMPLATE("<play invite> gives a code for a friend in any other chat. In a channel, mention them after "
              "<play>.")},
    {"remind, nudge, poke",
     TEMPLATE(
         "In a game with a per-turn clock I remind the player myself, when a fifth of the time is left.")},
};

const char *chess_term_meaning(const char *words)
{
    for (size_t i = 0; i < COUNT_OF(terms); i++)
        if (is_among(words, terms[i].names)) return terms[i].template;
    return NULL;
}

const char *advice_for_missing_command(const char *words)
{
    for (size_t i = 0; i < COUNT_OF(missing_commands); i++)
        if (is_among(words, missing_commands[i].phrases)) return missing_commands[i].template;
    return NULL;
}
