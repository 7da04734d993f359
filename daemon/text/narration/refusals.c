/* Why a step is refused: one sentence for each rule. */
#include "daemon/text/narration/refusals.h"

#include "daemon/text/chess_words.h"

static const char *const faults[REFUSED_COUNT] = {
    [REFUSED_GAME_OVER] = TEMPLATE("The game is over."),
    [REFUSED_ROLL_FIRST] = TEMPLATE("The dice have not been rolled yet."),
    [REFUSED_WRONG_STEP_TYPE] = TEMPLATE("That is not the sort of step that comes next."),
    [REFUSED_NO_SUCH_PIECE] = TEMPLATE("There is no {own_piece} that could go to {target}."),
    [REFUSED_NO_PIECE] = TEMPLATE("There is no piece on {square}."),
    [REFUSED_NOT_YOURS] = TEMPLATE("The {piece} on {square} is your opponent's."),
    [REFUSED_MOVE_OPPONENTS] =
        TEMPLATE("The {piece} on {square} is yours, and this roll moves your opponent's pieces."),
    [REFUSED_CANNOT_MOVE_SO] =
        TEMPLATE("The {piece} on {square} cannot reach {target}: it does not move that way."),
    [REFUSED_PAWN_NEEDS_VICTIM] = TEMPLATE("A pawn goes diagonally only to capture, and {target} is empty."),
    [REFUSED_OWN_PIECE_THERE] =
        TEMPLATE("The {piece} on {square} cannot go to {there}: its own side's {other} is there."),
    [REFUSED_BLOCKED] = TEMPLATE("The {piece} on {square} is blocked by the {other} on {there}."),
    [REFUSED_EN_PASSANT_CLOSED] = TEMPLATE("En passant is open only straight after the pawn's double step."),
    [REFUSED_KING_CAPTURE] = TEMPLATE("A king is never captured in this game."),
    [REFUSED_PINNED] = TEMPLATE("The {piece} on {square} is pinned to its king by the {other} on {there}."),
    [REFUSED_IN_CHECK] =
        TEMPLATE("You are in check from the {other} on {there}, and that does not answer it."),
    [REFUSED_INTO_CHECK] = TEMPLATE("On {target} the king would be in check from the {other} on {there}."),
    [REFUSED_CASTLING_RIGHT] =
        TEMPLATE("The right to castle on that side is gone: the king or the rook has moved."),
    [REFUSED_CASTLING_BLOCKED] = TEMPLATE("Castling is blocked by the {other} on {there}."),
    [REFUSED_CASTLING_IN_CHECK] = TEMPLATE("You cannot castle while in check from the {other} on {there}."),
    [REFUSED_CASTLING_ATTACKED] =
        TEMPLATE("Castling takes the king to {square}, which the {other} on {there} attacks."),
    [REFUSED_CASTLING_DICE] = TEMPLATE(
        "Castling needs a {needed} (king) or a {second} (rook). You rolled {first_die} and {second_die}."),
    [REFUSED_CASTLING_COST] =
        TEMPLATE("Castling takes 2 pieces and {needed} squares. You have {pieces_left} and {squares}."),
    [REFUSED_PROMOTION_MISSING] = TEMPLATE("Say what the {piece} becomes on {target}."),
    [REFUSED_PROMOTION_INVALID] = TEMPLATE("The {piece} cannot become that."),
    [REFUSED_NOT_A_PROMOTION] = TEMPLATE("The {piece} does not promote on {target}."),
    [REFUSED_DICE] = TEMPLATE("{Pieces} need a {needed}. You rolled {first_die} and {second_die}."),
    [REFUSED_ALREADY_MOVED] =
        TEMPLATE("The {piece} on {square} has already moved this turn. Each piece moves once."),
    [REFUSED_TOO_FAR] =
        TEMPLATE("From {square} to {target} is {distance}, and the {piece} can have at most {squares}."),
    [REFUSED_TOO_SHORT] =
        TEMPLATE("Your last piece must travel {squares}, and {square} to {target} counts {needed}."),
    [REFUSED_KING_MUST_STEP] = TEMPLATE(
        "This turn uses less than the roll allows, which only a turn with a step of the king may do."),
    [REFUSED_GIVES_CHECK] =
        TEMPLATE("That would give check from the {other}, and only mate may give check here."),
    [REFUSED_OPPONENTS_KING] = TEMPLATE("You may move any of your opponent's pieces but the king."),
    [REFUSED_NOT_BESIDE_KING] =
        TEMPLATE("This roll moves only pieces next to your king, and not the {piece} on {square}."),
    [REFUSED_STAYS_BESIDE_KING] =
        TEMPLATE("The {piece} must leave the king's side, and {target} is still next to it."),
    [REFUSED_WRONG_PIECE] = TEMPLATE("The piece to place is the {other}."),
    [REFUSED_OCCUPIED] = TEMPLATE("The square must be empty, and the {other} stands on {there}."),
    [REFUSED_WRONG_HALF] = TEMPLATE("The new {piece} goes in your own half, and {target} is not in it."),
    [REFUSED_PAWN_ON_BACK_RANK] = TEMPLATE("A pawn cannot be placed on the back rank."),
    [REFUSED_REMOVE_KING] = TEMPLATE("The king cannot be removed."),
    [REFUSED_REMOVAL_EXPOSES] =
        TEMPLATE("Without the {piece} on {square}, the {other} on {there} would give check. A "
                 "removal may not do that."),

    [REFUSED_NO_CASTLING] = TEMPLATE("This game has no castling."),
    [REFUSED_HASTE_SPENT] =
        TEMPLATE("That route is Haste, for a first move only, and the {piece} on {square} has moved."),
    [REFUSED_NOT_IN_DANGER] =
        TEMPLATE("That route is Cowardice, and the {piece} on {square} is not in danger."),
    [REFUSED_ONLY_CAPTURES] =
        TEMPLATE("The {piece} takes that route only to capture, and {target} is empty."),
    [REFUSED_CANNOT_CAPTURE] = TEMPLATE("The {piece} moves along that route, but cannot capture along it."),
    [REFUSED_DEFENSIVE_MOVER] = TEMPLATE("The {piece} is Defensive, so it cannot capture."),
    [REFUSED_DEFENSIVE_VICTIM] = TEMPLATE("The {other} on {there} is Defensive, so it cannot be captured."),
    [REFUSED_LEAP_AT_LEADER] = TEMPLATE("A Leap of more than 3 squares over an enemy cannot take a Leader."),
    [REFUSED_NO_RANGED_TAKE] = TEMPLATE("The {piece} has no Ranged Take."),
    [REFUSED_SHOT_AFTER_CAPTURE] =
        TEMPLATE("A Ranged Take follows a move to an empty square, never a capture."),
    [REFUSED_SHOT_NO_ENEMY] = TEMPLATE("There is no enemy on {there} to shoot."),
    [REFUSED_SHOT_OUT_OF_RANGE] = TEMPLATE("From {target}, the {other} on {there} is out of range."),
    [REFUSED_SHOT_BLOCKED] = TEMPLATE("The shot is blocked by the {other} on {there}."),
    [REFUSED_SHOT_AT_LEADER] = TEMPLATE("A Ranged Take cannot remove a Leader."),
    [REFUSED_TOO_MANY_DEFENSIVE] = TEMPLATE("A side may have at most 2 Defensive pieces on the board."),
    [REFUSED_NO_HOUSE_ABILITY] = TEMPLATE("No piece in this game has a house ability."),
    [REFUSED_HOUSE_LEADER] = TEMPLATE("A house ability never removes or adds a Leader."),
    [REFUSED_UNKNOWN_KIND] = TEMPLATE("{side}'s army has no piece with the letter {letter}."),
};

/* Some rules read better in other words when a detail is missing. */
static const char *template_for(const struct game_state *state, const struct refusal *refusal)
{
    enum refusal_reason reason = refusal->reason;
    if (reason == REFUSED_CANNOT_MOVE_SO && refusal->square == refusal->target)
        return TEMPLATE("The {piece} is on {square} already. Name the square that it should go to.");
    if (reason == REFUSED_BLOCKED && refusal->other_square == NO_SQUARE)
        return TEMPLATE("The {piece} on {square} is blocked: every path to {target} is shut.");
    if (reason == REFUSED_GIVES_CHECK && refusal->other_square == refusal->square)
        return TEMPLATE("From {there} the {other} would attack your king.");
    if (reason == REFUSED_NO_SUCH_PIECE && !kind_name(state, refusal->piece))
        return faults[REFUSED_UNKNOWN_KIND];
    return faults[reason] ? faults[reason] : TEMPLATE("That is not legal here.");
}

static void add_dead_end(struct buffer *out, int pieces, int squares)
{
    if (squares <= 0)
        say(out, PLURAL("After that, no other piece could finish the turn, which needs {count} more move.",
                        "After that, no other piece could finish the turn, which needs {count} more moves.",
                        pieces));
    else if (pieces > 1)
        say(out, PLURAL("That leaves {count} square for {pieces}, and the others cannot use it.",
                        "That leaves {count} squares for {pieces}, and the others cannot use them.", squares,
                        PHRASE("pieces", PLURAL("{count} piece", "{count} pieces", pieces))));
    else
        say(out, PLURAL("That leaves {count} square, and no other piece can use it.",
                        "That leaves {count} squares, and no other piece can use them.", squares));
}

static const char *square_words(struct arena *arena, int square)
{
    return square < SQUARE_COUNT ? arena_string(arena, square_text(square).text) : UNWORDED("that square");
}

void add_fault(struct buffer *out, const struct game_state *state, const struct refusal *refusal)
{
    if (refusal->reason == REFUSED_DEAD_END) {
        add_dead_end(out, refusal->pieces_left, refusal->squares_left);
        return;
    }
    struct arena arena = {0};
    const char letter[] = {piece_letter(refusal->piece), '\0'};
    say(out,
        WORDS_FROM(template_for(state, refusal), PIECE("piece", state, refusal->piece),
                   STYLED("pieces", plural_kind_words(kind_of_letter(*letter))),
                   STYLED("own_piece", owned_piece_words(&arena, state, refusal->piece)),
                   TEXT("letter", letter), STYLED("side", colour_words(piece_colour(refusal->piece))),
                   STYLED("square", square_words(&arena, refusal->square)),
                   STYLED("target", square_words(&arena, refusal->target)),
                   PIECE("other", state, refusal->other),
                   STYLED("there", square_words(&arena, refusal->other_square)),
                   NUMBER("needed", refusal->needed), NUMBER("second", refusal->second_needed),
                   NUMBER("first_die", state->dice[0]), NUMBER("second_die", state->dice[1]),
                   PHRASE("distance", PLURAL("{count} square", "{count} squares", refusal->needed)),
                   PHRASE("squares", PLURAL("{count} square", "{count} squares", refusal->squares_left)),
                   PHRASE("pieces_left", PLURAL("{count} piece", "{count} pieces", refusal->pieces_left))));
    arena_free(&arena);
}

void narrate_house_refusal(struct buffer *out, const struct game_state *state, const struct refusal *refusal)
{
    add_fault(out, state, refusal);
    if (refusal->reason == REFUSED_NO_HOUSE_ABILITY || refusal->reason == REFUSED_GAME_OVER) return;
    say(out, WORDS("`e2e4` moves, `xe2` removes, `N@f3` places for White and `n@f6` for Black."));
}
