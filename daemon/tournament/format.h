/* The seam between a tournament and its format. Each format fills in one `struct tournament_format`, and
 * formats/formats.c lists them. The host, the verifier and chat know a format by nothing else.
 *
 * After the start, and after each result, the host asks:
 *
 *     on_result      does this result call for a replay, a lot or a withdrawal?
 *     is_over        if so, the tournament is complete
 *     is_due         if so, it takes its break, and then asks
 *     has_players    if not, it ends early
 *     next_pairings  for which it sets up games
 *
 * A format that `is_timed` has no rounds to wait for. It is asked for `next_pairings` a moment after each
 * change, while games are in play, and false means only that nobody can be paired yet. Its time running out
 * ends it. rounds.h has the answers of a format that does play in rounds. Every function is pure, and
 * allocates in the state's arena. */
#pragma once

#include "daemon/tournament/seeding.h"
#include "daemon/tournament/standings.h"

/* So that a record's size is bounded, no format gives an entrant more than MOST_ROUNDS pairings in a field
 * of MOST_ENTRANTS, or makes more pairings in all than that does. */
enum { MOST_ROUNDS = 30 };

struct round_counts {
    int fewest, usual, most;
};

enum bye_kind { BYE_SCORES, BYE_RESTS, BYE_ADVANCES, BYE_WINS_BOARD };

/* What must follow a result at once. */
struct sequel {
    enum sequel_kind { SEQUEL_NONE, SEQUEL_REPLAY, SEQUEL_LOT } kind; /* the lot is drawn for that fixture */
    struct fixture replay;
    bool is_last_replay;
    int absentees[2]; /* entrants to withdraw, or NOBODY */
};

struct standings {
    struct standing *rows; /* one for each entrant, best first, with entrants' numbers as the players */
    int winners;           /* how many at the top have won, if it is over */
};

enum correction_rule { CORRECTION_ALLOWED, CORRECTION_TOO_LATE, CORRECTION_NEEDS_WINNER };

/* One match of a bracket. Side 0 is drawn above side 1. */
struct bracket_match {
    int entrants[2]; /* NOBODY for a bye, or a place that is not yet filled */
    int winner;      /* an entrant, or NOBODY */
    enum match_decision { UNDECIDED, DECIDED_BY_PLAY, DECIDED_BY_FORFEIT, DECIDED_BY_LOT } decision;
    int halves[2]; /* DECIDED_BY_PLAY: each side's score */
};

/* For a format in which losers go out. Its standings' scores count the rounds survived, as wins. */
struct elimination {
    bool (*is_out)(const struct tournament_state *state, int entrant);
    /* 2^rounds - 1 matches: the first round from the top down, then the second, and so on. */
    struct bracket_match *(*bracket)(const struct tournament_state *state);
    /* The fixture in play that a correction of this one makes needless, or NULL. */
    const struct fixture *(*needless_replay)(const struct tournament_state *state,
                                             const struct fixture *corrected);
    enum correction_rule (*judge_correction)(const struct tournament_state *state,
                                             const struct fixture *corrected);
};

struct tournament_format {
    int code;            /* stored; never reuse one */
    const char *name;    /* as it is typed and recorded */
    const char *aliases; /* optional: other names, with commas between */
    const char *title;   /* a template of the catalogue: a noun, as it is written in mid-sentence */
    const char *scoring; /* if `is_timed`: a template that tells players how points are earned */

    int most_entrants;
    int most_teams; /* 0, unless entrants play for teams. teams.h then has the matches and their table */
    int most_playing_together;               /* 0, unless every pairing can be made at the start */
    const struct tournament_format *doubled; /* optional: what the word `double` makes of it */
    bool lets_choose_rounds;
    bool takes_late_entries;
    bool plays_by_appointment; /* a round lasts a set time, and each game begins when its players have agreed
                                */
    bool is_timed;             /* it runs for a fixed time. Each batch of pairings is recorded as a round */
    bool pairs_on_worker;      /* next_pairings() can be slow */
    /* If false, the host asks nothing after a game that was played while others are in play, and so need not
     * load the state. */
    bool follows_every_result;
    enum bye_kind bye;
    const struct elimination *elimination; /* optional */

    /* How many rounds a field of that size may play. See field_size(). */
    struct round_counts (*rounds)(int entrants);
    /* If `is_timed`: adds one of that entrant's fixtures, pending or not, to their scorecard. */
    void (*count_fixture)(struct scorecard *card, int entrant, const struct fixture *fixture);
    /* `fixture` has just been given its result. */
    struct sequel (*on_result)(const struct tournament_state *state, const struct fixture *fixture);
    bool (*is_over)(const struct tournament_state *state);
    /* Whether nothing that the next pairings wait for is outstanding. */
    bool (*is_due)(const struct tournament_state *state);
    /* Whether it will ever pair again. If not, nobody can join. */
    bool (*has_more_pairings)(const struct tournament_state *state);
    /* Whether enough entrants are present to go on. */
    bool (*has_players)(const struct tournament_state *state);
    /* Gives fixtures that are not yet numbered. False if no pairing is legal. */
    bool (*next_pairings)(const struct tournament_state *state, struct fixtures *pairings);
    struct standings (*standings)(const struct tournament_state *state);
    /* For TRF, and NULL if `is_timed`. The caller frees it. */
    struct crosstable (*crosstable)(const struct tournament_state *state, struct seeding seeding);
};

/* People may drop in later, so a timed tournament starts even if it is empty. */
static inline int fewest_starters(const struct tournament_format *format)
{
    return format->is_timed ? 0 : FEWEST_ENTRANTS;
}

static inline bool entrant_is_eliminated(const struct tournament_state *state, int entrant)
{
    return state->format->elimination && state->format->elimination->is_out(state, entrant);
}

/* Whether the format lets that fixture's result be changed to this one. */
static inline enum correction_rule judge_correction(const struct tournament_state *state,
                                                    struct fixture fixture, enum fixture_result result)
{
    const struct elimination *elimination = state->format->elimination;
    fixture.result = result;
    return elimination ? elimination->judge_correction(state, &fixture) : CORRECTION_ALLOWED;
}
