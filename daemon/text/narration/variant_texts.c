#include "daemon/text/narration/variant_texts.h"

#include "common/strings.h"
#include "daemon/text/narration/words.h"

static const struct voice standard = {
    .variant = "standard",
    .summary = "Ordinary chess, with no dice.",
    .rules = "Ordinary chess. Checkmate wins.\n"
             "• Type a move as `e4`, `Nf3`, `g1f3`, `O-O` or `e8=Q`.\n"
             "• Stalemate, too few pieces to mate, a fifth repetition, and 75 moves each with no capture or "
             "pawn move are draws.\n"
             "• At a third repetition, or after 50 such moves, {draw} claims one.",
};

static const struct voice dice = {
    .variant = "dice",
    .summary = "Two dice name the pieces that you may move.",
    .rules = "Each turn two dice are rolled for you. Make one move with a piece that either names:\n"
             "⚀ king · ⚁ rook · ⚂ bishop · ⚃ knight · ⚄ pawn · ⚅ queen\n"
             "• If neither can move, you pass.\n"
             "• Check must be answered. If the dice offer no answer, any piece may.\n"
             "• Castling needs a king or a rook.\n"
             "• The rest is ordinary chess, and checkmate wins.",
    .faces = {{.kind = "king"},
              {.kind = "rook"},
              {.kind = "bishop"},
              {.kind = "knight"},
              {.kind = "pawn"},
              {.kind = "queen"}},
};

static const struct voice dice_classic = {
    .variant = "dice-classic",
    .summary = "Dice name the pieces, a double frees them, and a king can be taken.",
    .rules = "Each turn two dice are rolled for you. Make one move with a piece that either names:\n"
             "⚀ pawn · ⚁ knight · ⚂ bishop · ⚃ rook · ⚄ queen · ⚅ king\n"
             "• A double allows any move. Castling needs a rook, a king or a double.\n"
             "• If neither piece can move, you pass, even in check.\n"
             "• A king left in check can be captured, if the dice allow. That wins, and so does checkmate.",
    .faces = {{.kind = "pawn"},
              {.kind = "knight"},
              {.kind = "bishop"},
              {.kind = "rook"},
              {.kind = "queen"},
              {.kind = "king"}},
};

/* A sports commentator. */
static const struct voice extreme = {
    .variant = "extreme",
    .summary = "Move several pieces a turn: the dice say how many, and how far.",
    .rules =
        "_Welcome, sports fans!_ Two dice a turn. The *lower* is how many different pieces you move. The "
        "*higher* is how many squares they travel in all. On a double, each goes one square.\n"
        "• Bishops and queens may turn corners. A capture ends the run.\n"
        "• Knights move only if a die shows 3. A jump counts as 1, 2 or 3.\n"
        "• Castling counts as 2 pieces and 4 squares, or 5 on the long side.\n"
        "• If the board cannot take the whole roll, you use all that it can.\n"
        "• The king may step on any roll. Such a turn uses all that it can with the king in it.\n"
        "• No step may leave your king in check. In check with no step on your roll, you lose.\n"
        "On ⚁ ⚄ you might open `e4 Qg4`: 2 squares and 3. Send the steps together or one at a time.",
    .tip = "Bishops and queens may turn corners.",
    .remarks =
        {
            [CUE_START] = {"And we are under way!"},
            [CUE_CHECK] = {"The pressure is on!", "Danger in front of goal!", "It all rides on this roll!"},
            [CUE_CAPTURE] = {"What a tackle!", "That one is off the field!", "The crowd is on its feet!"},
            [CUE_PASS] = {"Possession lost!", "Nowhere to run!"},
            [CUE_DOUBLE] = {"A double! Short passes only.", "A double! Small steps, team."},
            [CUE_WIN] = {"It's all over, folks!", "What a finish!"},
            [CUE_DRAW] = {"All square at the final whistle!"},
        },
};

/* An archmage. */
static const struct voice chaos = {
    .variant = "chaos",
    .summary = "A die casts a spell on the board before every move.",
    .rules = "_Attend, apprentice._ Each turn one die casts a spell. Then you make an ordinary move. "
             "Checkmate wins.\n"
             "⚀ *March of Fate*: all but the kings advance a square, if it is free.\n"
             "⚁ *Resonance*: place a copy of the piece that last moved, in your half.\n"
             "⚂ *Inversion of Destiny*: you swap colours.\n"
             "⚃ *Rewind Time*: the last move is undone.\n"
             "⚄ *Phantom Mirror*: you get a copy of the piece that last moved, on the square it left.\n"
             "⚅ *Will of the Gods*: send your king to any safe empty square. With none, you lose.\n"
             "• In check you do not roll. Kings are never copied.\n"
             "• A spell that gives check ends your turn. If it checks both kings, the game is drawn.",
    .faces =
        {
            {.name = "March of Fate", .remark = "None may linger.", .idle = "No piece has room to advance."},
            {.name = "Resonance", .remark = "Like calls to like."},
            {.name = "Inversion of Destiny", .remark = "What was theirs is yours."},
            {.name = "Rewind Time", .remark = "The sands run upward."},
            {.name = "Phantom Mirror", .remark = "The glass remembers."},
            {.name = "Will of the Gods",
             .remark = "Even kings obey.",
             .unmet = "The king must flee, but every empty square is attacked."},
        },
    .remarks =
        {
            [CUE_START] = {"The weave stirs."},
            [CUE_CHECK] = {"The weave holds its breath.", "A shadow falls on the throne."},
            [CUE_WIN] = {"So it was woven.", "The last thread is cut."},
            [CUE_DRAW] = {"The threads lie in balance."},
        },
};

/* The host of a salon. */
static const struct voice sade = {
    .variant = "sade",
    .summary = "Win by being mated, and move your opponent's pieces to get there.",
    .rules =
        "_Do come in. Here we play to lose._ You *win* by being checkmated, being stalemated or having "
        "only your king, or when your opponent cannot obey the die. There are no draws.\n"
        "⚀ ⚁ ⚂ Move that many of your *opponent's* pieces, never the king. If they cannot, move that many "
        "of your own.\n"
        "⚃ Remove one of your own pieces, then make a move with another.\n"
        "⚄ Put back your opponent's best captured piece, never a pawn. With none, you pass.\n"
        "⚅ Move your pieces that stand next to your king away from it. If none can go, make one move.\n"
        "• No move may give check unless it is mate.",
    .tip = "You win by being mated, or by losing all but your king.",
    .faces =
        {
            {.remark = "Do borrow one, I insist.", .unmet = "No piece can make the move."},
            {.remark = "Guests share everything here.", .unmet = "Neither side's pieces can make 2 moves."},
            {.remark = "Rearrange the furniture, do.", .unmet = "Neither side's pieces can make 3 moves."},
            {.remark = "One guest must leave early.", .unmet = "A piece must be removed, but none may go."},
            {.remark = "An old friend is at the door.",
             .unmet = "A captured piece must return, but no square will do."},
            {.remark = "His Majesty wants some air."},
        },
    .remarks =
        {
            [CUE_START] = {"The salon is open."},
            [CUE_CAPTURE] = {"How very generous.", "One less to look after.", "Such a graceful exit."},
            [CUE_WIN] = {"Exquisitely lost. Bravo!", "A defeat to be envied."},
            [CUE_DRAW] = {"The candles are out. Good night."},
        },
};

/* A general. */
static const struct voice evolved = {
    .variant = "evolved",
    .summary = "Bring an army of pieces that you designed, and capture the Leader.",
    .rules = "_Listen up, commander._ Each side brings 16 pieces of its own design, bought with the same "
             "number of points. One is the *Leader*. Capture theirs and you win.\n"
             "• One move a turn. No dice, check, castling or en passant. You are warned when your Leader is "
             "in danger.\n"
             "• Pieces pay for their routes, and for abilities: Haste, Cowardice, Leap, Ranged Take, "
             "Defensive, Rookie and more.\n"
             "• `e2-e4xd5` moves, then shoots d5. `e8=Q` changes a Rookie's kind.\n"
             "• With no move to make, the game is drawn.\n"
             "{army list} shows armies that are ready for battle, and {army save} keeps one of your own.",
    .tip = "Capture the enemy Leader to win.",
    .remarks =
        {
            [CUE_START] = {"To your posts!"},
            [CUE_CHECK] = {"Protect the command!", "Enemy at headquarters!"},
            [CUE_CAPTURE] = {"Target down.", "Ground gained.", "A gap in their line."},
            [CUE_WIN] = {"The field is won. Stand down.", "Objective taken. Dismissed."},
            [CUE_DRAW] = {"Cease fire. Both armies hold."},
        },
};

const struct voice *voice_of(const struct variant *variant)
{
    static const struct voice *const voices[] = {&standard, &dice, &dice_classic, &extreme,
                                                 &chaos,    &sade, &evolved};
    static const struct voice plain = {.summary = "", .rules = "Each turn's message says what to do."};
    for (size_t i = 0; i < COUNT_OF(voices); i++)
        if (same_text(voices[i]->variant, variant->name)) return voices[i];
    return &plain;
}

const struct face_words *face_words_of(const struct variant *variant, int face)
{
    static const struct face_words none;
    return face > 0 ? &voice_of(variant)->faces[face - 1] : &none;
}

const char *remark_for(const struct game_state *state, enum cue cue)
{
    const char *const *remarks = voice_of(state->variant)->remarks[cue];
    size_t count = 0;
    while (count < REMARKS && remarks[count])
        count++;
    return count > 0 ? remarks[state->turns % count] : NULL;
}

void add_remark(struct buffer *out, const char *remark)
{
    if (remark) styled_add(out, " _%s_", remark);
}

void narrate_rules(struct buffer *out, const struct variant *variant)
{
    styled_add(out, "*%s*\n", variant->title);
    add_marked(out, voice_of(variant)->rules);
    styled_add(out, "\nStart a game with {play %s}.", variant->name);
}

const char *narration_summary(const struct variant *variant)
{
    return voice_of(variant)->summary;
}
