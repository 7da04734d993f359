/* Why the host will not do what was asked of a tournament. */
#pragma once

#include "daemon/host/result.h"
#include "daemon/host/tournaments/loaded_tournament.h"
#include "rules/army/army.h"

enum tournament_reason {
    TOURNAMENT_ALLOWS, /* no refusal */

    /* Who asks, and from where. */
    TOURNAMENT_NEEDS_CHANNEL,
    TOURNAMENT_NEEDS_ORGANISER,
    TOURNAMENT_NEEDS_MANAGER,
    TOURNAMENT_NEEDS_MODERATOR, /* of its channel, and there */
    TOURNAMENT_IS_ELSEWHERE,    /* the actor must not learn anything of it */

    /* Creating. */
    TERMS_NAME_TOO_LONG,
    TERMS_NAME_UNCLEAR, /* commands could not tell it from a number, a mention or a quotation */
    TERMS_NAME_TAKEN,
    TERMS_CHANNEL_FULL,
    TERMS_NEED_CLOCK,
    TERMS_NEED_LIVE_CLOCK,
    TERMS_LEAGUE_NEEDS_LIVE_CLOCK,
    TERMS_PAIR_ON_NEEDS_TURN_CLOCK,
    TERMS_TAKE_NO_BREAK,
    TERMS_OUT_OF_RANGE,
    TERMS_CANNOT_PLAY_TOGETHER,
    TERMS_TOGETHER_NEEDS_TURN_CLOCK,
    TERMS_ROUNDS_ARE_FIXED,
    TERMS_TOO_MANY_PLAYERS,
    TERMS_TOO_MANY_ROUNDS,
    TERMS_PRICE_WITHOUT_ARMIES,
    TERMS_GAME_NOT_ALLOWED,
    TERMS_BREAK_TOO_LONG,
    TERMS_START_TOO_FAR,
    TERMS_START_IS_PAST,
    TERMS_OPTION_NOT_ALLOWED, /* option */

    /* Entering and leaving. */
    ENTRY_IS_IN_ALREADY,
    ENTRY_IS_BARRED,
    ENTRY_TOO_LATE,
    ENTRY_IS_ELIMINATED,
    ENTRY_NO_GAME_LEFT,
    ENTRY_FIELD_FULL,
    ENTRY_ID_TOO_LONG,
    ENTRY_TOO_MANY_COMEBACKS,
    ENTRIES_ARE_CLOSED, /* until the first lot is drawn */
    ENTRY_NETWORK_TOO_SLOW,
    CLOCK_NETWORK_TOO_SLOW,
    ENTRY_TAKES_NO_ARMY,
    ENTRY_ARMY_IS_FIXED,
    ENTRY_ARMY_UNREADABLE,
    ENTRY_ARMY_HAS_HOUSE_ABILITY,
    ENTRY_ARMY_TOO_DEAR,
    ENTRY_ACTOR_NOT_IN,
    ENTRY_PERSON_NOT_IN,
    ENTRY_PERSON_NOT_BARRED,

    /* A challenge to a match. */
    MATCH_AGAINST_SELF,
    MATCH_HAS_OTHER_OPTIONS,
    MATCH_ONE_TOO_MANY,
    MATCH_IS_FOR_OTHERS,

    /* Teams. */
    ENTRY_NEEDS_TEAM,
    TEAM_ENTRY_NOT_TAKEN, /* the format has no teams */
    TEAM_ENTRY_IS_MADE,
    TEAM_ENTRY_IS_MISSING,
    TEAM_ENTRY_IS_FULL,
    TEAM_ENTRY_IS_FOR_OTHERS,
    TEAM_ENTRY_ONE_TOO_MANY,
    TEAM_ENTRY_TOO_OFTEN,
    TEAM_MATCH_NEEDS_MODERATOR,
    START_TOO_FEW_TEAMS,

    /* Starting. */
    START_HAS_HAPPENED,
    START_ROUNDS_ARE_FIXED,
    START_TOO_FEW_PLAYERS,
    START_TOO_MANY_ROUNDS,
    START_BEFORE_COMMITMENT,
    START_NETWORK_TOO_SLOW,

    /* Cancelling, by someone who plays. */
    CANCEL_NEEDS_OTHER_MODERATOR,
    CANCEL_IS_PROPOSED_ALREADY,

    /* Correcting. */
    CORRECTION_OF_NO_GAME, /* a bye, or a pairing or result that does not exist */
    CORRECTION_OF_CANCELLED_GAME,
    CORRECTION_OF_OPEN_GAME,
    CORRECTION_CHANGES_NOTHING,

    CORRECTION_AFTER_NEXT_DRAW,
    CORRECTION_NAMES_NO_WINNER,
    CORRECTION_ONE_TOO_MANY,

    /* An arbiter's tools. */
    ARBITER_NEEDED,
    ARBITER_PLAYS,
    ARBITER_HAS_TEAM,
    ARBITER_BEFORE_START,
    ARBITER_NEEDS_ROUNDS,
    ARBITER_GAVE_NO_REASON,
    ARBITER_ALREADY,
    ARBITER_WOULD_PLAY,
    ARBITER_NOT_APPOINTED,
    ARBITER_ONE_TOO_MANY,
    DISPUTE_OF_OTHERS_GAME,
    DISPUTE_IS_OPEN,
    DISPUTE_ONE_TOO_MANY,
    RULING_OF_DRAW,
    RULING_BEFORE_GAME,
    RULING_ON_GAME_PLAYED_HERE,
    RULING_ON_UNRATED_GAME,
    REOPENING_OF_NO_FORFEIT,
    REOPENING_TOO_LATE,
    HOLD_IS_PAUSED,
    HOLD_IS_NOT_PAUSED,
    HOLD_NO_REVIEW,
    PAIRINGS_ARE_FIXED,
    PAIRINGS_NEED_TWO,
    PAIRINGS_LACK_PLAYER,
    PAIRINGS_WOULD_REPEAT,
    PAIRINGS_WOULD_JOIN_THOSE_APART,
    PAIRINGS_KEEP_THEM_APART,
    PAIRINGS_LET_THEM_MEET,
    BYE_NONE_GIVEN,
    BYE_NONE_LEFT,
    BYE_TOO_LATE,
    BYE_IN_LAST_ROUND,
    BYE_IS_BOOKED,
    BYE_IS_NOT_BOOKED,
    AMENDMENT_TOO_LATE,
    ENTRY_AFTER_JUDGING,
    ENTRY_RATING_TOO_LOW,
    ENTRY_RATING_TOO_HIGH,
    ENTRY_TOO_FEW_GAMES,

    /* Any act. */
    ACT_NEEDS_NEWER_RECORD,
    ACT_REASON_TOO_LONG,
    ACT_NOT_NOW,

    /* Check-ins, series and leagues. */
    CHECK_IN_NOT_NEEDED,
    CHECK_IN_NOT_YET,
    SERIES_IS_NONE,
    SERIES_HAS_STOPPED,
    SEASON_IS_EMPTY,
    TIMES_NEED_LEAGUE,
    TIMES_FOR_NO_GAME,
    TIMES_OFFERED_TOO_OFTEN,
    TIME_NOT_OFFERED,
    TIME_OUTSIDE_ROUND,

    TOURNAMENT_IS_OVER,
    TOURNAMENT_RECORD_IS_FULL,
};

struct tournament_terms; /* create.h */

struct tournament_refusal {
    enum tournament_reason reason;
    const struct loaded_tournament *tournament; /* NULL if it was to be created */

    /* Where the reason concerns one. */
    const struct tournament_terms *terms;
    const char *taken_name;
    struct tournament_option option;
    struct person person;
    const struct army *army;
    int rounds;
    int64_t game;
};

static inline struct host_result tournament_refuse(struct host *host, struct tournament_refusal refusal)
{
    return (struct host_result){.refusal.tournament =
                                    arena_bytes(host_arena(host), &refusal, sizeof refusal)};
}
