#include "daemon/text/army_errors.h"

#include "common/wording.h"

static const struct expectation {
    const char *wanted; /* a noun phrase */
    const char *cure;
} expectations[ARMY_FAULT_COUNT] = {
    [ARMY_EXPECTED_LINE_START] =
        {UNWORDED_IN("expected in an army", "how a line begins"),
         TEMPLATE("Begin each with army, piece, front or back, and keep a piece's abilities on its line.")},
    [ARMY_EXPECTED_KIND_LETTER] = {UNWORDED_IN("expected in an army", "a letter from A to Z"),
                                   TEMPLATE("Begin like \"piece R Rook: move cardinal 7\".")},
    [ARMY_EXPECTED_RANK_LETTER] = {UNWORDED_IN("expected in an army", "a piece's letter"),
                                   TEMPLATE("Fill all 8 squares of the rank, as in \"back RNBQKBNR\".")},
    [ARMY_EXPECTED_ABILITY] =
        {UNWORDED_IN("expected in an army", "an ability"),
         TEMPLATE(
             "They are move, haste, cowardice, take, ranged, leap, defensive, rookie, leader and house.")},
    [ARMY_EXPECTED_ABILITY_BEFORE_ROUTE] =
        {UNWORDED_IN("expected in an army", "an ability"),
         TEMPLATE("Put an ability such as \"move\" before a route, and commas between routes.")},
    [ARMY_EXPECTED_ABILITY_END] = {UNWORDED_IN("expected in an army", "the end of the ability"),
                                   TEMPLATE(
                                       "Put a semicolon between abilities, and a comma between routes.")},
    [ARMY_EXPECTED_ROUTE] = {UNWORDED_IN("expected in an army", "a route"),
                             TEMPLATE("Write one like \"forward 2\", \"L 2:1\" or \"path n n ne\". The "
                                      "directions are forward, backward, sideways, cardinal, diagonal, "
                                      "diagonal-forward, diagonal-backward, all, and n ne e se s sw w nw.")},
    [ARMY_EXPECTED_DISTANCE] = {UNWORDED_IN("expected in an army", "a distance from 1 to 7"),
                                TEMPLATE("Write it like \"diagonal-forward 2\" or \"cardinal exactly 3\".")},
    [ARMY_EXPECTED_LEG] = {UNWORDED_IN("expected in an army", "a leg"),
                           TEMPLATE("An L has two legs from 1 to 7, as in \"L 2:1\".")},
    [ARMY_EXPECTED_LEG_COLON] = {UNWORDED_IN("expected in an army", "a colon"),
                                 TEMPLATE("An L has two legs from 1 to 7, as in \"L 2:1\".")},
    [ARMY_EXPECTED_PATH_STEP] = {UNWORDED_IN("expected in an army", "a step of a path"),
                                 TEMPLATE("Each is one of n ne e se s sw w nw, as in \"path n n ne\".")},
    [ARMY_EXPECTED_LEAP] = {UNWORDED_IN("expected in an army", "what it leaps"),
                            TEMPLATE("Write \"leap own\" or \"leap all\".")},
    [ARMY_EXPECTED_HOUSE_PRICE] = {UNWORDED_IN("expected in an army", "a price from 0 to 1000000"),
                                   TEMPLATE("Write a one-word name, a price and a quoted text: house Swap 6 "
                                            "\"Trades places with a friend.\"")},
    [ARMY_EXPECTED_HOUSE_TEXT] = {UNWORDED_IN("expected in an army", "a text in quotes"),
                                  TEMPLATE("Write a one-word name, a price and a quoted text: house Swap 6 "
                                           "\"Trades places with a friend.\"")},
    [ARMY_EXPECTED_PUBLISHED_ABILITY] =
        {UNWORDED_IN("expected in an army", "an ability"),
         TEMPLATE(
             "They are Move, Haste, Cowardice, Varied Take, Ranged Take, Leap, Defensive, Rookie, Leader and "
             "House Ability. A piece's own line ends with how many there are, as in \"Rook (28) x2\".")},
    [ARMY_EXPECTED_PUBLISHED_ROUTE] =
        {UNWORDED_IN("expected in an army", "a route"),
         TEMPLATE(
             "Write one in brackets, like (Forward 2), (All Cardinal up to 7), (Fixed, 2:1 or 1:2 L Shape) "
             "or (Fixed, Path N N NE). The directions are Forward, Backward, Sideways, All Cardinal, All "
             "Diagonal, Diagonal Forward, Diagonal Backward, All Directions, and North to North West.")},
    [ARMY_EXPECTED_PUBLISHED_DISTANCE] = {UNWORDED_IN("expected in an army", "a distance from 1 to 7"),
                                          TEMPLATE("Write it like (Forward 2) or (All Cardinal up to 7).")},
    [ARMY_EXPECTED_PUBLISHED_LEAP] = {UNWORDED_IN("expected in an army", "what it leaps"),
                                      TEMPLATE("Write \"Leap (Own)\" or \"Leap (All)\".")},
};

static const char *const faults[ARMY_FAULT_COUNT] = {
    [ARMY_TEXT_TOO_LONG] = TEMPLATE("The text is too long for an army. Keep it to {number} bytes."),
    [ARMY_NO_HEADING] = TEMPLATE("The army has no name. Begin with a line like \"army Iron Guard\"."),
    [ARMY_SECOND_HEADING] = TEMPLATE("There is a second \"army\" line. Send one army at a time."),
    [ARMY_UNNAMED] = TEMPLATE("The army has no name. Give it one."),
    [ARMY_NAME_TOO_LONG] = TEMPLATE("The army has too long a name. Keep it to {number} characters."),
    [ARMY_KIND_UNNAMED] = TEMPLATE("The piece has no name. Give it one."),
    [ARMY_KIND_NAME_TOO_LONG] = TEMPLATE("The piece has too long a name. Keep it to {number} characters."),
    [ARMY_HOUSE_UNNAMED] = TEMPLATE("A house ability has no name. Give it one."),
    [ARMY_HOUSE_NAME_TOO_LONG] =
        TEMPLATE("A house ability has too long a name. Keep it to {number} characters."),
    [ARMY_TOO_MANY_KINDS] =
        TEMPLATE("An army has {number} pieces, so it has no room for another kind. Drop one."),
    [ARMY_LETTER_X] = TEMPLATE("X marks a capture in moves, so no kind may have it. Choose another letter."),
    [ARMY_LETTER_TAKEN] = TEMPLATE("{name} already has the letter {letter}. Choose another."),
    [ARMY_NO_COLON] =
        TEMPLATE("There is no colon after the name. Write it like \"piece R Rook: move cardinal 7\"."),
    [ARMY_MISSPELLED_ABILITY] = TEMPLATE("\"{word}\" is not an ability. Did you mean \"{keyword}\"?"),
    [ARMY_MISSPELLED_DIRECTION] = TEMPLATE("\"{word}\" is not a direction. Did you mean \"{keyword}\"?"),
    [ARMY_ABILITY_AMONG_ROUTES] = TEMPLATE("\"{word}\" stands where a route should be. Put a semicolon "
                                           "between abilities, and commas only between routes."),
    [ARMY_ABILITY_TWICE] = TEMPLATE("{name} has \"{keyword}\" twice. Write it once."),
    [ARMY_ROUTES_TWICE] =
        TEMPLATE("{name} has \"{keyword}\" twice. Write it once, with commas between its routes."),
    [ARMY_PATH_TOO_LONG] = TEMPLATE("A path is too long. Keep it to {number} steps."),
    [ARMY_PATH_LOOPS] =
        TEMPLATE("A path visits a square twice, or comes back to its start. Take out the loop."),
    [ARMY_TOO_MANY_ROUTES] = TEMPLATE("An ability has too many routes. Keep each to {number}."),
    [ARMY_TOO_MANY_HOUSE] = TEMPLATE("A kind has too many house abilities. Keep it to {number}."),
    [ARMY_HOUSE_TEXT_OPEN] =
        TEMPLATE("A house ability's text is not closed. End it with \" on the same line."),
    [ARMY_HOUSE_TEXT_TOO_LONG] =
        TEMPLATE("A house ability's text is too long. Keep it to {number} characters."),
    [ARMY_DEFENSIVE_LEADER] =
        TEMPLATE("{name} is the Leader, which cannot be Defensive. Drop \"defensive\"."),
    [ARMY_ROOKIE_LEADER] = TEMPLATE("{name} is the Leader, which cannot be a Rookie. Drop \"rookie\"."),
    [ARMY_ROOKIE_WITHOUT_MOVE] =
        TEMPLATE("{name} is a Rookie, which is priced by its \"move\". Give it one, or drop \"rookie\"."),
    [ARMY_DEFENSIVE_CAPTURES] = TEMPLATE(
        "{name} is Defensive, so it never captures. Drop \"defensive\", or its \"take\" and \"ranged\"."),
    [ARMY_NOT_THE_ONLY_CAPTURE] = TEMPLATE("{name} has both \"take\" and \"ranged\", so neither is its only "
                                           "way to capture. Drop one, or the word \"only\"."),
    [ARMY_NO_RANK] = TEMPLATE("The army has no {keyword} rank. Add a line with \"{keyword}\" and 8 letters, "
                              "from the a-file to the h-file."),
    [ARMY_SECOND_RANK] = TEMPLATE("Line {number} already gives the {keyword} rank. Keep one of them."),
    [ARMY_UNKNOWN_LETTER] =
        TEMPLATE("No kind has the letter {letter}. Use another, or add a \"piece\" line for it."),
    [ARMY_KIND_NOT_PLACED] =
        TEMPLATE("{name} is not placed. Put {letter} in the front or back rank, or drop this line."),
    [ARMY_NO_LEADER] =
        TEMPLATE("The army has no Leader. Add \"leader\" to the abilities of a kind that is placed once."),
    [ARMY_TOO_MANY_LEADERS] =
        TEMPLATE("With {name} there are {number} Leaders. Place exactly one piece that has \"leader\"."),
    [ARMY_TOO_MANY_DEFENSIVE] = TEMPLATE("With {name} there are {number} Defensive pieces. Place at most 2."),
    [ARMY_NO_PUBLISHED_HEADING] =
        TEMPLATE("The army has no name. Begin with a line like \"Iron Guard (268)\"."),
    [ARMY_BRACKETS] = TEMPLATE(
        "A bracket is left open, or something follows the last one. Write the line like \"Leap (All) (4)\"."),
    [ARMY_COLON_IN_NAME] = TEMPLATE("A piece's name cannot hold a colon. Take it out."),
    [ARMY_ABILITY_BEFORE_KIND] =
        TEMPLATE("This ability belongs to no piece. Put a line like \"Rook (28) x2\" above it."),
    [ARMY_ABILITY_HAS_NO_TERMS] =
        TEMPLATE("Only a price may follow \"{keyword}\". Give each ability a line of its own."),
    [ARMY_DISTANCE_IN_DOUBT] = TEMPLATE("A plain {number} means exactly that far, which costs less than this "
                                        "line says. Write \"up to {number}\" or \"exactly {number}\"."),
    [ARMY_ONLY_IN_PART] = TEMPLATE("\"Only\" means that the piece captures in no other way. Put it on every "
                                   "line of this ability, or on none."),
    [ARMY_HOUSE_FORM] = TEMPLATE("A house ability needs a name, a text and a price. Write it like: House "
                                 "Ability (Swap: \"Trades places with a friend.\") (6)"),
    [ARMY_PIECE_COUNT] = TEMPLATE(
        "The count of pieces comes to {number}. Change the numbers after each x, so that they add up to 16."),
    [ARMY_PLACED_AMISS] = TEMPLATE(
        "{name} is marked x{number}, but the ranks hold another number of {letter}. Make them agree."),
};

static void say_fault(struct buffer *out, const struct army_error *error)
{
    const struct expectation *expected = &expectations[error->fault];
    if (expected->wanted) {
        say(out, *error->word
                     ? WORDS("\"{word}\" is not {wanted}.", TEXT("word", error->word),
                             STYLED("wanted", expected->wanted))
                     : WORDS("It ends where {wanted} should be.", STYLED("wanted", expected->wanted)));
        say(out, WORDS_FROM(expected->cure));
    } else if (error->fault == ARMY_RANK_LENGTH) {
        say(out,
            PLURAL("The {keyword} rank has {count} piece. Give it 8 letters, from the a-file to the h-file.",
                   "The {keyword} rank has {count} pieces. Give it 8 letters, from the a-file to the h-file.",
                   error->number, TEXT("keyword", error->keyword)));
    } else {
        const char letter[] = {error->letter, '\0'};
        say(out, WORDS_FROM(faults[error->fault], TEXT("word", error->word), TEXT("name", error->name),
                            TEXT("keyword", error->keyword ? error->keyword : ""), TEXT("letter", letter),
                            NUMBER("number", error->number)));
    }
}

const char *army_error_words(struct arena *arena, const struct army_error *error)
{
    struct buffer fault = {.arena = arena};
    say_fault(&fault, error);
    if (error->line == 0) return buffer_text(&fault);
    return unworded(arena, WORDS("Line {line}: {fault}", NUMBER("line", error->line),
                                 STYLED("fault", buffer_text(&fault))));
}

const char *army_error_in_english(struct arena *arena, const struct army_error *error)
{
    return plain_words(arena, NULL, army_error_words(arena, error));
}
