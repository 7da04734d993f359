#include "daemon/text/narration/variant_texts.h"

#include "common/strings.h"
#include "daemon/text/chess_words.h"

static const struct variant_texts standard = {
    .variant = "standard",
    .title = UNWORDED_IN("game", "Standard Chess"),
    .summary = TEMPLATE("Ordinary chess, with no dice."),
    .rules = TEMPLATE(
        "Ordinary chess. Checkmate wins.\n"
        "• Type a move as `e4`, `Nf3`, `g1f3`, `O-O` or `e8=Q`.\n"
        "• Stalemate, too few pieces to mate, a fifth repetition, and 75 moves each with no capture or "
        "pawn move are draws.\n"
        "• At a third repetition, or after 50 such moves, <draw> claims one."),
};

static const struct variant_texts dice = {
    .variant = "dice",
    .title = UNWORDED_IN("game", "Dice Chess"),
    .summary = TEMPLATE("Two dice name the pieces that you may move."),
    .rules = TEMPLATE("Each turn two dice are rolled for you. Make one move with a piece that either names:\n"
                      "⚀ king · ⚁ rook · ⚂ bishop · ⚃ knight · ⚄ pawn · ⚅ queen\n"
                      "• If neither can move, you pass.\n"
                      "• Check must be answered. If the dice offer no answer, any piece may.\n"
                      "• Castling needs a king or a rook.\n"
                      "• The rest is ordinary chess, and checkmate wins."),
    .faces = {{.kind = UNWORDED_IN("piece", "king")},
              {.kind = UNWORDED_IN("piece", "rook")},
              {.kind = UNWORDED_IN("piece", "bishop")},
              {.kind = UNWORDED_IN("piece", "knight")},
              {.kind = UNWORDED_IN("piece", "pawn")},
              {.kind = UNWORDED_IN("piece", "queen")}},
};

static const struct variant_texts dice_classic = {
    .variant = "dice-classic",
    .title = UNWORDED_IN("game", "Classic Dice Chess"),
    .summary = TEMPLATE("Dice name the pieces, a double frees them, and a king can be taken."),
    .rules = TEMPLATE(
        "Each turn two dice are rolled for you. Make one move with a piece that either names:\n"
        "⚀ pawn · ⚁ knight · ⚂ bishop · ⚃ rook · ⚄ queen · ⚅ king\n"
        "• A double allows any move. Castling needs a rook, a king or a double.\n"
        "• If neither piece can move, you pass, even in check.\n"
        "• A king left in check can be captured, if the dice allow. That wins, and so does checkmate."),
    .faces = {{.kind = UNWORDED_IN("piece", "pawn")},
              {.kind = UNWORDED_IN("piece", "knight")},
              {.kind = UNWORDED_IN("piece", "bishop")},
              {.kind = UNWORDED_IN("piece", "rook")},
              {.kind = UNWORDED_IN("piece", "queen")},
              {.kind = UNWORDED_IN("piece", "king")}},
};

/* Told as by a sports commentator. */
static const struct variant_texts extreme = {
    .variant = "extreme",
    .title = UNWORDED_IN("game", "Extreme Chess"),
    .summary = TEMPLATE("Move several pieces a turn: the dice say how many, and how far."),
    .rules = TEMPLATE(
        "_Welcome, sports fans!_ Two dice a turn. The *lower* is how many different pieces you move. The "
        "*higher* is how many squares they travel in all. On a double, each goes one square.\n"
        "• Bishops and queens may turn corners. A capture ends the run.\n"
        "• Knights move only if a die shows 3. A jump counts as 1, 2 or 3.\n"
        "• Castling counts as 2 pieces and 4 squares, or 5 on the long side.\n"
        "• If the board cannot take the whole roll, you use all that it can.\n"
        "• The king may step on any roll. Such a turn uses all that it can with the king in it.\n"
        "• No step may leave your king in check. In check with no step on your roll, you lose.\n"
        "On ⚁ ⚄ you might open `e4 Qg4`: 2 squares and 3. Send the steps together or one at a time."),
    .tip = TEMPLATE("Bishops and queens may turn corners."),
    .remarks =
        {
            [CUE_START] = {TEMPLATE("And we are under way!")},
            [CUE_CHECK] = {TEMPLATE("The pressure is on!"), TEMPLATE("Danger in front of goal!"),
                           TEMPLATE("It all rides on this roll!")},
            [CUE_CAPTURE] = {TEMPLATE("What a tackle!"), TEMPLATE("That one is off the field!"),
                             TEMPLATE("The crowd is on its feet!")},
            [CUE_PASS] = {TEMPLATE("Possession lost!"), TEMPLATE("Nowhere to run!")},
            [CUE_DOUBLE] = {TEMPLATE("A double! Short passes only."),
                            TEMPLATE("A double! Small steps, team.")},
            [CUE_WIN] = {TEMPLATE("It's all over, folks!"), TEMPLATE("What a finish!")},
            [CUE_DRAW] = {TEMPLATE("All square at the final whistle!")},
        },
};

/* Told as by an archmage. */
static const struct variant_texts chaos = {
    .variant = "chaos",
    .title = UNWORDED_IN("game", "Chaosweaver Chess"),
    .summary = TEMPLATE("A die casts a spell on the board before every move."),
    .rules =
        TEMPLATE("_Attend, apprentice._ Each turn one die casts a spell. Then you make an ordinary move. "
                 "Checkmate wins.\n"
                 "⚀ *March of Fate*: all but the kings advance a square, if it is free.\n"
                 "⚁ *Resonance*: place a copy of the piece that last moved, in your half.\n"
                 "⚂ *Inversion of Destiny*: you swap colours.\n"
                 "⚃ *Rewind Time*: the last move is undone.\n"
                 "⚄ *Phantom Mirror*: you get a copy of the piece that last moved, on the square it left.\n"
                 "⚅ *Will of the Gods*: send your king to any safe empty square. With none, you lose.\n"
                 "• In check you do not roll. Kings are never copied.\n"
                 "• A spell that gives check ends your turn. If it checks both kings, the game is drawn."),
    .faces =
        {
            {.name = TEMPLATE("March of Fate"),
             .remark = TEMPLATE("None may linger."),
             .idle = TEMPLATE("No piece has room to advance.")},
            {.name = TEMPLATE("Resonance"), .remark = TEMPLATE("Like calls to like.")},
            {.name = TEMPLATE("Inversion of Destiny"), .remark = TEMPLATE("What was theirs is yours.")},
            {.name = TEMPLATE("Rewind Time"), .remark = TEMPLATE("The sands run upward.")},
            {.name = TEMPLATE("Phantom Mirror"), .remark = TEMPLATE("The glass remembers.")},
            {.name = TEMPLATE("Will of the Gods"),
             .remark = TEMPLATE("Even kings obey."),
             .unmet = TEMPLATE("The king must flee, but every empty square is attacked.")},
        },
    .remarks =
        {
            [CUE_START] = {TEMPLATE("The weave stirs.")},
            [CUE_CHECK] = {TEMPLATE("The weave holds its breath."),
                           TEMPLATE("A shadow falls on the throne.")},
            [CUE_WIN] = {TEMPLATE("So it was woven."), TEMPLATE("The last thread is cut.")},
            [CUE_DRAW] = {TEMPLATE("The threads lie in balance.")},
        },
};

/* Told as by the host of a salon. */
static const struct variant_texts sade = {
    .variant = "sade",
    .title = UNWORDED_IN("game", "The Marquis de Sade Chess"),
    .summary = TEMPLATE("Win by being mated, and move your opponent's pieces to get there."),
    .rules = TEMPLATE(
        "_Do come in. Here we play to lose._ You *win* by being checkmated, being stalemated or having "
        "only your king, or when your opponent cannot obey the die. There are no draws.\n"
        "⚀ ⚁ ⚂ Move that many of your *opponent's* pieces, never the king. If they cannot, move that many "
        "of your own.\n"
        "⚃ Remove one of your own pieces, then make a move with another.\n"
        "⚄ Put back your opponent's best captured piece, never a pawn. With none, you pass.\n"
        "⚅ Move your pieces that stand next to your king away from it. If none can go, make one move.\n"
        "• No move may give check unless it is mate."),
    .tip = TEMPLATE("You win by being mated, or by losing all but your king."),
    .faces =
        {
            {.remark = TEMPLATE("Do borrow one, I insist."),
             .unmet = TEMPLATE("No piece can make the move.")},
            {.remark = TEMPLATE("Guests share everything here."),
             .unmet = TEMPLATE("Neither side's pieces can make 2 moves.")},
            {.remark = TEMPLATE("Rearrange the furniture, do."),
             .unmet = TEMPLATE("Neither side's pieces can make 3 moves.")},
            {.remark = TEMPLATE("One guest must leave early."),
             .unmet = TEMPLATE("A piece must be removed, but none may go.")},
            {.remark = TEMPLATE("An old friend is at the door."),
             .unmet = TEMPLATE("A captured piece must return, but no square will do.")},
            {.remark = TEMPLATE("His Majesty wants some air.")},
        },
    .remarks =
        {
            [CUE_START] = {TEMPLATE("The salon is open.")},
            [CUE_CAPTURE] = {TEMPLATE("How very generous."), TEMPLATE("One less to look after."),
                             TEMPLATE("Such a graceful exit.")},
            [CUE_WIN] = {TEMPLATE("Exquisitely lost. Bravo!"), TEMPLATE("A defeat to be envied.")},
            [CUE_DRAW] = {TEMPLATE("The candles are out. Good night.")},
        },
};

/* Told as by a general. */
static const struct variant_texts evolved = {
    .variant = "evolved",
    .title = UNWORDED_IN("game", "Chess Evolved"),
    .summary = TEMPLATE("Bring an army of pieces that you designed, and capture the Leader."),
    .rules = TEMPLATE(
        "_Listen up, commander._ Each side brings 16 pieces of its own design, bought with the same "
        "number of points. One is the *Leader*. Capture theirs and you win.\n"
        "• One move a turn. No dice, check, castling or en passant. You are warned when your Leader is "
        "in danger.\n"
        "• Pieces pay for their routes, and for abilities: Haste, Cowardice, Leap, Ranged Take, "
        "Defensive, Rookie and more.\n"
        "• `e2-e4xd5` moves, then shoots d5. `e8=Q` changes a Rookie's kind.\n"
        "• With no move to make, the game is drawn.\n"
        "<army list> shows armies that are ready for battle, and <army save> keeps one of your own."),
    .tip = TEMPLATE("Capture the enemy Leader to win."),
    .remarks =
        {
            [CUE_START] = {TEMPLATE("To your posts!")},
            [CUE_CHECK] = {TEMPLATE("Protect the command!"), TEMPLATE("Enemy at headquarters!")},
            [CUE_CAPTURE] = {TEMPLATE("Target down."), TEMPLATE("Ground gained."),
                             TEMPLATE("A gap in their line.")},
            [CUE_WIN] = {TEMPLATE("The field is won. Stand down."), TEMPLATE("Objective taken. Dismissed.")},
            [CUE_DRAW] = {TEMPLATE("Cease fire. Both armies hold.")},
        },
};

const struct variant_texts *texts_of(const struct variant *variant)
{
    static const struct variant_texts *const rows[] = {&standard, &dice, &dice_classic, &extreme,
                                                       &chaos,    &sade, &evolved};
    static const struct variant_texts plain = {.summary = "",
                                               .rules = TEMPLATE("Each turn's message says what to do.")};
    for (size_t i = 0; i < COUNT_OF(rows); i++)
        if (same_text(rows[i]->variant, variant->name)) return rows[i];
    return &plain;
}

const struct face_words *face_words_of(const struct variant *variant, int face)
{
    static const struct face_words none;
    return face > 0 ? &texts_of(variant)->faces[face - 1] : &none;
}

const char *remark_for(const struct game_state *state, enum cue cue)
{
    const char *const *remarks = texts_of(state->variant)->remarks[cue];
    size_t count = 0;
    while (count < REMARKS && remarks[count])
        count++;
    return count > 0 ? remarks[state->turns % count] : NULL;
}

void add_remark(struct buffer *out, const char *remark)
{
    if (remark) say(out, WORDS_IN("a remark in passing", "_{remark}_", PHRASE("remark", WORDS_FROM(remark))));
}

void narrate_rules(struct buffer *out, const struct variant *variant)
{
    say(out, WORDS_IN("heading", "*{title}*", STYLED("title", variant_title(variant))));
    say_line(out, WORDS_FROM(texts_of(variant)->rules));
    say_line(out, WORDS("Start a game with <play {name}>.", TEXT("name", variant->name)));
}

const char *variant_title(const struct variant *variant)
{
    const char *title = texts_of(variant)->title;
    return title ? title : variant->name;
}

const char *narration_summary(const struct variant *variant)
{
    return texts_of(variant)->summary;
}
