/* What a tournament's acts and options say about its arbiters, disputes, byes and pauses.
 * record/arbiter_kinds.c has the rules by which they are done. */
#pragma once

#include "common/moment.h"
#include "daemon/tournament/format.h"

/* Keywords of acts. docs/organisers/tournament-record.md gives their fields. */
#define ACT_APPOINT "appoint"
#define ACT_DISMISS "dismiss"
#define ACT_REMOVE "remove"
#define ACT_READMIT "readmit"
#define ACT_DISPUTE "dispute"
#define ACT_UPHOLD "uphold"
#define ACT_RULE "rule"
#define ACT_ELSEWHERE "elsewhere"
#define ACT_RERATE "rerate"
#define ACT_REOPEN "reopen"
#define ACT_ADD_TIME "add-time"
#define ACT_PAUSE_GAME "pause-game"
#define ACT_RESUME_GAME "resume-game"
#define ACT_PAUSE "pause-all"
#define ACT_RESUME "resume-all"
#define ACT_HOLD "hold"
#define ACT_RELEASE "release"
#define ACT_SWAP "swap"
#define ACT_APART "apart"
#define ACT_MAY_MEET "may-meet"
#define ACT_ASK_BYE "ask-bye"
#define ACT_CANCEL_BYE "cancel-bye"
#define ACT_CHANGE "change"

/* Keys of options. */
#define OPTION_READY "ready"
#define OPTION_REVIEW "review"
#define OPTION_BYES "byes"
#define OPTION_LEAST_RATING "least-rating"
#define OPTION_MOST_RATING "most-rating"
#define OPTION_LEAST_GAMES "least-games"
#define OPTION_POINTS "points"
#define OPTION_TIE_BREAKS "tie-breaks"

#define SHORTEST_READY_TIME MINUTE
#define LONGEST_READY_TIME (14 * DAY)
#define LONGEST_REVIEW (7 * DAY)
#define MOST_TIME_ADDED (14 * DAY)

enum {
    MOST_ARBITERS = 10,
    MOST_DISPUTES = 3,      /* by one player, of one pairing */
    MOST_BYE_REQUESTS = 60, /* by one player, those taken back included */
    MOST_GAMES_REQUIRED = 10000,
    USUAL_BYES = 1,
};

struct arbiters {
    const char *people[MOST_ARBITERS];
    int count;
};

/* Those who have been appointed. The creator and the channel's moderators need not be. */
struct arbiters arbiters_of(const struct tournament_state *state);
bool is_appointed(const struct tournament_state *state, const char *person);

/* The newest dispute of that pairing which no ruling has answered, or NULL. */
const struct act *open_dispute(const struct tournament_state *state, int fixture);
/* How many acts of that kind the person has done; with `number` above 0, those whose first number it is. */
int acts_by(const struct tournament_state *state, const char *kind, const char *person, int number);

bool tournament_is_paused(const struct tournament_state *state);
bool round_is_held(const struct tournament_state *state);

/* Whether any two may be paired, so that byes, swaps and keeping people apart do not break the format. */
bool format_pairs_freely(const struct tournament_format *format);

bool has_asked_for_bye(const struct tournament_state *state, const char *person, int round);
int byes_asked_by(const struct tournament_state *state, const char *person);
/* Enters the byes that were asked for in a crosstable, those of rounds to come included. */
void enter_requested_byes(const struct tournament_state *state, struct seeding seeding,
                          struct crosstable *table);

bool are_kept_apart(const struct tournament_state *state, const char *one, const char *other);

struct entrant_pairs {
    struct board_pair *items; /* of entrants' numbers */
    int count;
};

struct entrant_pairs pairs_kept_apart(const struct tournament_state *state);

struct point_system points_of(const struct tournament_state *state);
/* Gives the table the tournament's points and tie-breaks. */
void choose_scoring(const struct tournament_state *state, struct crosstable *table);

/* Where an entrant sits in the present round, if that is a bye or has no result. Otherwise NULL. */
struct fixture *unplayed_fixture_of(const struct tournament_state *state, const struct entrant *entrant);

enum swap_fault { SWAP_IS_GOOD, SWAP_HAS_NO_PAIRING, SWAP_REPEATS_GAME, SWAP_JOINS_THOSE_APART };

/* Whether those two could change places in the present round. */
enum swap_fault judge_swap(const struct tournament_state *state, const char *one, const char *other);
/* Whether a forfeited pairing could still be played: nothing that came after it depends on it. */
bool can_be_reopened(const struct tournament_state *state, const struct fixture *fixture);
