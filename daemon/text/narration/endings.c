#include "daemon/text/narration/endings.h"

#include "daemon/text/chess_words.h"
#include "daemon/text/narration/variant_texts.h"

struct ending_words {
    const char *title; /* unworded: the published name, where there is one */
    const char *why;   /* this and the rest are optional templates */
    const char *why_nobody_won;
    const char *verdict; /* instead of the title and the usual sentence, if that would only repeat itself */
};

static const struct ending_words endings[ENDING_COUNT] = {
    [ENDING_NONE] = {.title = UNWORDED_IN("title of an ending", "Game over")},
    [ENDING_CHECKMATE] = {.title = UNWORDED_IN("title of an ending", "Checkmate")},
    [ENDING_STALEMATE] = {UNWORDED_IN("title of an ending", "Stalemate"),
                          .why_nobody_won = TEMPLATE("{mover} has no legal move.")},
    [ENDING_MATERIAL] = {UNWORDED_IN("title of an ending", "Insufficient material"),
                         .why_nobody_won = TEMPLATE("Too few pieces are left to win with.")},
    [ENDING_REPETITION] = {UNWORDED_IN("title of an ending", "Repetition"),
                           .why_nobody_won = TEMPLATE("The same position has come five times.")},
    [ENDING_QUIET] = {UNWORDED_IN("title of an ending", "A quiet game"),
                      .why_nobody_won = TEMPLATE("150 turns went by with no {progress}.")},
    [ENDING_LENGTH] = {UNWORDED_IN("title of an ending", "The turn limit"),
                       .why_nobody_won = TEMPLATE("The game has reached 2,000 turns.")},
    [ENDING_KING_CAPTURED] = {UNWORDED_IN("title of an ending", "King captured"),
                              .why = TEMPLATE("{loser}'s king was left in check.")},
    [ENDING_MUTUAL_CHECK] = {UNWORDED_IN("title of an ending", "Mutual check"),
                             .why_nobody_won = TEMPLATE("The spell left both kings attacked.")},
    [ENDING_REWIND] = {UNWORDED_IN("title of an ending", "A loop in time"),
                       .why_nobody_won =
                           TEMPLATE("Rewind Time brought back the same check three times in a row.")},
    [ENDING_NO_REFUGE] = {UNWORDED_IN("title of an ending", "No refuge"),
                          .why = TEMPLATE("{loser}'s king could not obey the Will of the Gods.")},
    [ENDING_SACRIFICE] = {UNWORDED_IN("title of an ending", "Sacrifice Accomplished"),
                          .why = TEMPLATE("{winner} mated their own king with {loser}'s pieces.")},
    [ENDING_MERCY] = {UNWORDED_IN("title of an ending", "The Libertine's Mercy"),
                      .why = TEMPLATE("{loser} gave checkmate, and here the mated king wins.")},
    [ENDING_NAKEDNESS] = {UNWORDED_IN("title of an ending", "Nakedness"),
                          .why = TEMPLATE("{winner} has nothing left but the king.")},
    [ENDING_SWEET_STALEMATE] = {UNWORDED_IN("title of an ending", "Sweet Stalemate"),
                                .why = TEMPLATE("None of {winner}'s own pieces can move.")},
    [ENDING_IMPOSSIBILITY] = {UNWORDED_IN("title of an ending", "Victory Through Impossibility"),
                              .why = TEMPLATE("{loser} could not do what the die ordered.")},
    [ENDING_LEADER_CAPTURED] = {.title = UNWORDED_IN("title of an ending", "Leader captured")},
};

static const struct ending_words closings[CLOSED_COUNT] = {
    [CLOSED_RESIGNATION] = {.verdict = TEMPLATE("{second} *resigns*, so {first} wins.")},
    [CLOSED_TIME] = {UNWORDED_IN("title of an ending", "Out of time"),
                     .why_nobody_won =
                         TEMPLATE("{mover} ran out of time, but {waiter} had no way left to win.")},
    [CLOSED_AGREEMENT] = {.verdict = TEMPLATE("{first} and {second} *agree to a draw*.")},
    [CLOSED_CLAIM] = {UNWORDED_IN("title of an ending", "Draw claimed"),
                      .why_nobody_won = TEMPLATE("The same position has come three times.")},
    [CLOSED_DEAD_POSITION] = {UNWORDED_IN("title of an ending", "Dead position"),
                              .why_nobody_won =
                                  TEMPLATE("No series of legal moves could win for either side.")},
    [CLOSED_FORFEIT] = {UNWORDED_IN("title of an ending", "Forfeit"),
                        .why = TEMPLATE("{loser} did not play."),
                        .why_nobody_won = TEMPLATE("Neither player came to play.")},
    [CLOSED_ADJUDICATION] = {.title = UNWORDED_IN("title of an ending", "Adjudicated")},
    [CLOSED_ABORTED] = {.verdict =
                            TEMPLATE("The game between {first} and {second} is *aborted*, with no result.")},
};

static const struct ending_words *words_for(struct outcome outcome)
{
    return outcome.closing == CLOSED_BY_RULES ? &endings[outcome.ending] : &closings[outcome.closing];
}

void add_verdict(struct buffer *out, const struct players *players, const struct variant *variant,
                 struct outcome outcome, bool notify)
{
    int first = outcome.winner ? outcome.winner : 1;
    const struct ending_words *words = words_for(outcome);
    const char *template = TEMPLATE("*{title}.* The game between {first} and {second} is void.");
    if (words->verdict)
        template = words->verdict;
    else if (outcome.winner)
        template = TEMPLATE("*{title}.* {first} wins against {second}.");
    else if (variant->allows_draws && outcome.closing != CLOSED_FORFEIT)
        template = TEMPLATE("*{title}.* {first} and {second} draw.");
    say(out, WORDS_FROM(template, STYLED("title", words->title),
                        PERSON_OR_MENTION("first", person_of(players, first), notify),
                        PERSON_OR_MENTION("second", person_of(players, 3 - first), notify)));
}

void narrate_ending(struct buffer *out, const struct players *players, const struct game_state *state,
                    struct outcome outcome)
{
    add_verdict(out, players, state->variant, outcome, true);
    const char *why = outcome.winner ? words_for(outcome)->why : words_for(outcome)->why_nobody_won;
    if (outcome.closing == CLOSED_CLAIM && game_draw_claim(state) == ENDING_QUIET)
        why = TEMPLATE("100 turns went by with no {progress}.");
    if (why)
        say(out, WORDS_FROM(why, PERSON("winner", person_of(players, outcome.winner)),
                            PERSON("loser", person_of(players, 3 - outcome.winner)),
                            PERSON("mover", person_of(players, game_player(state))),
                            PERSON("waiter", person_of(players, game_opponent(state))),
                            STYLED("progress", progress_words(state))));
    if (outcome.closing == CLOSED_BY_RULES)
        add_remark(out, remark_for(state, outcome.winner ? CUE_WIN : CUE_DRAW));
}
