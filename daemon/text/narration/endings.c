#include "daemon/text/narration/endings.h"

#include "daemon/text/narration/variant_texts.h"
#include "daemon/text/narration/words.h"

struct ending_words {
    const char *title; /* the published name, where there is one */
    const char *why;   /* a template, or NULL if the title says it all */
    const char *why_nobody_won;
    const char *verdict; /* instead of the title and the usual sentence, if that would only repeat itself */
};

static const struct ending_words endings[ENDING_COUNT] = {
    [ENDING_NONE] = {.title = "Game over"},
    [ENDING_CHECKMATE] = {.title = "Checkmate"},
    [ENDING_STALEMATE] = {"Stalemate", .why_nobody_won = "<mover> has no legal move."},
    [ENDING_MATERIAL] = {"Insufficient material", .why_nobody_won = "Too few pieces are left to win with."},
    [ENDING_REPETITION] = {"Repetition", .why_nobody_won = "The same position has come five times."},
    [ENDING_QUIET] = {"A quiet game", .why_nobody_won = "150 turns went by with no <progress>."},
    [ENDING_LENGTH] = {"The turn limit", .why_nobody_won = "The game has reached 2,000 turns."},
    [ENDING_KING_CAPTURED] = {"King captured", .why = "<loser>'s king was left in check."},
    [ENDING_MUTUAL_CHECK] = {"Mutual check", .why_nobody_won = "The spell left both kings attacked."},
    [ENDING_REWIND] = {"A loop in time",
                       .why_nobody_won = "Rewind Time brought back the same check three times in a row."},
    [ENDING_NO_REFUGE] = {"No refuge", .why = "<loser>'s king could not obey the Will of the Gods."},
    [ENDING_SACRIFICE] = {"Sacrifice Accomplished",
                          .why = "<winner> mated their own king with <loser>'s pieces."},
    [ENDING_MERCY] = {"The Libertine's Mercy",
                      .why = "<loser> gave checkmate, and here the mated king wins."},
    [ENDING_NAKEDNESS] = {"Nakedness", .why = "<winner> has nothing left but the king."},
    [ENDING_SWEET_STALEMATE] = {"Sweet Stalemate", .why = "None of <winner>'s own pieces can move."},
    [ENDING_IMPOSSIBILITY] = {"Victory Through Impossibility",
                              .why = "<loser> could not do what the die ordered."},
    [ENDING_LEADER_CAPTURED] = {.title = "Leader captured"},
};

static const struct ending_words closings[CLOSED_COUNT] = {
    [CLOSED_RESIGNATION] = {.verdict = "<second> *resigns*, so <first> wins."},
    [CLOSED_TIME] = {"Out of time",
                     .why_nobody_won = "<mover> ran out of time, but <waiter> had no way left to win."},
    [CLOSED_AGREEMENT] = {.verdict = "<first> and <second> *agree to a draw*."},
    [CLOSED_CLAIM] = {"Draw claimed", .why_nobody_won = "The same position has come three times."},
    [CLOSED_FORFEIT] = {"Forfeit", .why = "<loser> did not play.",
                        .why_nobody_won = "Neither player came to play."},
    [CLOSED_ADJUDICATION] = {.title = "Adjudicated by a moderator"},
    [CLOSED_ABORTED] = {.verdict = "The game between <first> and <second> is *aborted*, with no result."},
};

static const struct ending_words *words_for(struct outcome outcome)
{
    return outcome.closing == CLOSED_BY_RULES ? &endings[outcome.ending] : &closings[outcome.closing];
}

void add_verdict(struct buffer *out, const struct players *players, const struct variant *variant,
                 struct outcome outcome, bool notify)
{
    int first = outcome.winner ? outcome.winner : 1;
    const struct slot slots[] = {
        {"title", .text = words_for(outcome)->title},
        {"first", .person = person_of(players, first), .notifies = notify},
        {"second", .person = person_of(players, 3 - first), .notifies = notify},
        {0},
    };
    const char *template = "*<title>.* The game between <first> and <second> is void.";
    if (words_for(outcome)->verdict)
        template = words_for(outcome)->verdict;
    else if (outcome.winner)
        template = "*<title>.* <first> wins against <second>.";
    else if (variant->allows_draws && outcome.closing != CLOSED_FORFEIT)
        template = "*<title>.* <first> and <second> draw.";
    add_template(out, template, slots);
}

void narrate_ending(struct buffer *out, const struct players *players, const struct game_state *state,
                    struct outcome outcome)
{
    add_verdict(out, players, state->variant, outcome, true);
    const char *why = outcome.winner ? words_for(outcome)->why : words_for(outcome)->why_nobody_won;
    if (outcome.closing == CLOSED_CLAIM && game_draw_claim(state) == ENDING_QUIET)
        why = "100 turns went by with no <progress>.";
    const struct slot slots[] = {
        {"winner", .person = person_of(players, outcome.winner)},
        {"loser", .person = person_of(players, 3 - outcome.winner)},
        {"mover", .person = person_of(players, game_player(state))},
        {"waiter", .person = person_of(players, game_opponent(state))},
        {"progress", .text = progress_words(state)},
        {0},
    };
    if (why) {
        styled_add(out, " ");
        add_template(out, why, slots);
    }
    if (outcome.closing == CLOSED_BY_RULES)
        add_remark(out, remark_for(state, outcome.winner ? CUE_WIN : CUE_DRAW));
}
