/* Why a step is refused: one sentence for each rule. */
#include "daemon/text/narration/refusals.h"

#include "common/strings.h"
#include "daemon/text/narration/words.h"

static const char *const faults[REFUSED_COUNT] = {
    [REFUSED_GAME_OVER] = "The game is over.",
    [REFUSED_ROLL_FIRST] = "The dice have not been rolled yet.",
    [REFUSED_WRONG_STEP_TYPE] = "That is not the sort of step that comes next.",
    [REFUSED_NO_SUCH_PIECE] = "There is no <colour> <piece> that could go to <target>.",
    [REFUSED_NO_PIECE] = "There is no piece on <square>.",
    [REFUSED_NOT_YOURS] = "The <piece> on <square> is your opponent's.",
    [REFUSED_MOVE_OPPONENTS] =
        "The <piece> on <square> is yours, and this roll moves your opponent's pieces.",
    [REFUSED_CANNOT_MOVE_SO] = "The <piece> on <square> cannot reach <target>: it does not move that way.",
    [REFUSED_PAWN_NEEDS_VICTIM] = "A pawn goes diagonally only to capture, and <target> is empty.",
    [REFUSED_OWN_PIECE_THERE] =
        "The <piece> on <square> cannot go to <there>: its own side's <other> is there.",
    [REFUSED_BLOCKED] = "The <piece> on <square> is blocked by the <other> on <there>.",
    [REFUSED_EN_PASSANT_CLOSED] = "En passant is open only straight after the pawn's double step.",
    [REFUSED_KING_CAPTURE] = "A king is never captured in this game.",
    [REFUSED_PINNED] = "The <piece> on <square> is pinned to its king by the <other> on <there>.",
    [REFUSED_IN_CHECK] = "You are in check from the <other> on <there>, and that does not answer it.",
    [REFUSED_INTO_CHECK] = "On <target> the king would be in check from the <other> on <there>.",
    [REFUSED_CASTLING_RIGHT] = "The right to castle on that side is gone: the king or the rook has moved.",
    [REFUSED_CASTLING_BLOCKED] = "Castling is blocked by the <other> on <there>.",
    [REFUSED_CASTLING_IN_CHECK] = "You cannot castle while in check from the <other> on <there>.",
    [REFUSED_CASTLING_ATTACKED] =
        "Castling takes the king to <square>, which the <other> on <there> attacks.",
    [REFUSED_CASTLING_DICE] = "Castling needs a <needed> (king) or a <second> (rook). You rolled <roll>.",
    [REFUSED_CASTLING_COST] =
        "Castling takes 2 pieces and <needed> squares. You have <pieces> and <squares>.",
    [REFUSED_PROMOTION_MISSING] = "Say what the <piece> becomes on <target>.",
    [REFUSED_PROMOTION_INVALID] = "The <piece> cannot become that.",
    [REFUSED_NOT_A_PROMOTION] = "The <piece> does not promote on <target>.",
    [REFUSED_DICE] = "<piece>s need a <needed>. You rolled <roll>.",
    [REFUSED_ALREADY_MOVED] = "The <piece> on <square> has already moved this turn. Each piece moves once.",
    [REFUSED_TOO_FAR] =
        "From <square> to <target> is <distance>, and the <piece> can have at most <squares>.",
    [REFUSED_TOO_SHORT] = "Your last piece must travel <squares>, and <square> to <target> counts <needed>.",
    [REFUSED_DEAD_END] = "That leaves <squares>, and no other piece can use <them>.",
    [REFUSED_KING_MUST_STEP] =
        "This turn uses less than the roll allows, which only a turn with a step of the king may do.",
    [REFUSED_GIVES_CHECK] = "That would give check from the <other>, and only mate may give check here.",
    [REFUSED_OPPONENTS_KING] = "You may move any of your opponent's pieces but the king.",
    [REFUSED_NOT_BESIDE_KING] =
        "This roll moves only pieces next to your king, and not the <piece> on <square>.",
    [REFUSED_STAYS_BESIDE_KING] = "The <piece> must leave the king's side, and <target> is still next to it.",
    [REFUSED_WRONG_PIECE] = "The piece to place is the <other>.",
    [REFUSED_OCCUPIED] = "The square must be empty, and the <other> stands on <there>.",
    [REFUSED_WRONG_HALF] = "The new <piece> goes in your own half, and <target> is not in it.",
    [REFUSED_PAWN_ON_BACK_RANK] = "A pawn cannot be placed on the back rank.",
    [REFUSED_REMOVE_KING] = "The king cannot be removed.",
    [REFUSED_REMOVAL_EXPOSES] = "Without the <piece> on <square>, the <other> on <there> would give check. A "
                                "removal may not do that.",

    [REFUSED_NO_CASTLING] = "This game has no castling.",
    [REFUSED_HASTE_SPENT] =
        "That route is Haste, for a first move only, and the <piece> on <square> has moved.",
    [REFUSED_NOT_IN_DANGER] = "That route is Cowardice, and the <piece> on <square> is not in danger.",
    [REFUSED_ONLY_CAPTURES] = "The <piece> takes that route only to capture, and <target> is empty.",
    [REFUSED_CANNOT_CAPTURE] = "The <piece> moves along that route, but cannot capture along it.",
    [REFUSED_DEFENSIVE_MOVER] = "The <piece> is Defensive, so it cannot capture.",
    [REFUSED_DEFENSIVE_VICTIM] = "The <other> on <there> is Defensive, so it cannot be captured.",
    [REFUSED_LEAP_AT_LEADER] = "A Leap of more than 3 squares over an enemy cannot take a Leader.",
    [REFUSED_NO_RANGED_TAKE] = "The <piece> has no Ranged Take.",
    [REFUSED_SHOT_AFTER_CAPTURE] = "A Ranged Take follows a move to an empty square, never a capture.",
    [REFUSED_SHOT_NO_ENEMY] = "There is no enemy on <there> to shoot.",
    [REFUSED_SHOT_OUT_OF_RANGE] = "From <target>, the <other> on <there> is out of range.",
    [REFUSED_SHOT_BLOCKED] = "The shot is blocked by the <other> on <there>.",
    [REFUSED_SHOT_AT_LEADER] = "A Ranged Take cannot remove a Leader.",
    [REFUSED_TOO_MANY_DEFENSIVE] = "A side may have at most 2 Defensive pieces on the board.",
    [REFUSED_NO_HOUSE_ABILITY] = "No piece in this game has a house ability.",
    [REFUSED_HOUSE_LEADER] = "A house ability never removes or adds a Leader.",
    [REFUSED_UNKNOWN_KIND] = "The <colour> army has no piece with the letter <letter>.",
};

/* Some rules read better in other words when a detail is missing. */
static const char *template_for(const struct game_state *state, const struct refusal *refusal)
{
    enum refusal_reason reason = refusal->reason;
    if (reason == REFUSED_CANNOT_MOVE_SO && refusal->square == refusal->target)
        return "The <piece> is on <square> already. Name the square that it should go to.";
    if (reason == REFUSED_BLOCKED && refusal->other_square == NO_SQUARE)
        return "The <piece> on <square> is blocked: every path to <target> is shut.";
    if (reason == REFUSED_DEAD_END && refusal->squares_left <= 0)
        return "After that, no other piece could finish the turn, which needs <moves>.";
    if (reason == REFUSED_DEAD_END && refusal->pieces_left > 1)
        return "That leaves <squares> for <pieces>, and the others cannot use <them>.";
    if (reason == REFUSED_GIVES_CHECK && refusal->other_square == refusal->square)
        return "From <there> the <other> would attack your king.";
    if (reason == REFUSED_NO_SUCH_PIECE && same_text(piece_name(state, refusal->piece), "piece"))
        return faults[REFUSED_UNKNOWN_KIND];
    return faults[reason] ? faults[reason] : "That is not legal here.";
}

static const char *counted(struct arena *arena, int count, const char *noun)
{
    return arena_format(arena, "%d %s%s", count, noun, plural(count));
}

static const char *square_name(struct arena *arena, int square)
{
    return square < SQUARE_COUNT ? arena_string(arena, square_text(square).text) : "that square";
}

void add_fault(struct buffer *out, const struct game_state *state, const struct refusal *refusal)
{
    struct arena arena = {0};
    const struct slot slots[] = {
        {"piece", .text = piece_name(state, refusal->piece)},
        {"letter", .text = arena_format(&arena, "%c", piece_letter(refusal->piece))},
        {"colour", .text = colour_adjective(piece_colour(refusal->piece))},
        {"square", .text = square_name(&arena, refusal->square)},
        {"target", .text = square_name(&arena, refusal->target)},
        {"other", .text = piece_name(state, refusal->other)},
        {"there", .text = square_name(&arena, refusal->other_square)},
        {"needed", .text = arena_format(&arena, "%d", refusal->needed)},
        {"second", .text = arena_format(&arena, "%d", refusal->second_needed)},
        {"roll", .text = arena_format(&arena, "%d and %d", state->dice[0], state->dice[1])},
        {"distance", .text = counted(&arena, refusal->needed, "square")},
        {"squares", .text = counted(&arena, refusal->squares_left, "square")},
        {"them", .text = refusal->squares_left == 1 ? "it" : "them"},
        {"pieces", .text = counted(&arena, refusal->pieces_left, "piece")},
        {"moves", .text = counted(&arena, refusal->pieces_left, "more move")},
        {0},
    };
    size_t start = out->length;
    add_template(out, template_for(state, refusal), slots);
    capitalise(out, start);
    arena_free(&arena);
}

void narrate_house_refusal(struct buffer *out, const struct game_state *state, const struct refusal *refusal)
{
    add_fault(out, state, refusal);
    if (refusal->reason == REFUSED_NO_HOUSE_ABILITY || refusal->reason == REFUSED_GAME_OVER) return;
    styled_add(out, " `e2e4` moves, `xe2` removes, `N@f3` places for White and `n@f6` for Black.");
}
