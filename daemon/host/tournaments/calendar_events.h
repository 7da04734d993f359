/* What can happen to a tournament because of a date. Each is carried by a CALENDAR_NEWS. */
#pragma once

#include "daemon/host/tournaments/events.h"
#include "storage/tables/calendar.h"

/* Each comment names the members of the event that it sets. */
enum calendar_event_type {
    START_NEARS,         /* people */
    CHECK_IN_CALLED,     /* people: those who have yet to */
    CHECKED_IN,          /* person */
    ABSENTEES_DROPPED,   /* people */
    START_PUT_BACK,      /* people, date: the one that was missed */
    START_CALLED_OFF,    /* people */
    START_OVER_CAPACITY, /* people. It is called off */

    EDITIONS_MISSED,    /* count, date: the first */
    EDITION_NOT_OPENED, /* date */
    SERIES_LAPSED,      /* count */
    SERIES_STOPPED,     /* person */
    SEASON_SCORED,      /* series */
    SEASON_ENDED,       /* series, as it was */

    ROUND_DATED,     /* round, date, fixtures */
    ROUND_NEARS_END, /* the same */
    ROUND_PUT_BACK,  /* the same */
    ROUND_OVERDUE,   /* round, fixtures, is_adjourned, date: when the grace ends */
    GAME_SETTLED,    /* round, settlement. It is only ever the cause of a game's end */
    ROUND_SETTLED,   /* round, fixtures, with the results that they are about to have */

    TIMES_OFFERED, /* fixture, appointment, seat, date: the round's end */
    TIME_AGREED,   /* fixture, appointment */
    TIME_NEARS,    /* the same */
    TIME_MISSED,   /* the same, and date: the round's end */
};

enum settlement { SETTLED_BY_RULE, SETTLED_AS_SLOWER, SETTLED_AS_UNBEGUN, SETTLED_BY_OFFERS };

struct people {
    struct person *items;
    int count;
};

struct calendar_event {
    enum calendar_event_type type;
    struct person person;
    struct people people;
    int64_t date;
    int count, round;
    struct series series;
    struct fixtures fixtures;
    bool is_adjourned;
    enum settlement settlement;
    struct fixture fixture;
    struct appointment appointment;
    enum seat seat;
};

static inline struct tournament_event calendar_news(const struct loaded_tournament *tournament,
                                                    struct calendar_event event)
{
    return (struct tournament_event){CALENDAR_NEWS,
                                     .calendar = arena_bytes(tournament->state.arena, &event, sizeof event)};
}

static inline void calendar_add_event(const struct loaded_tournament *tournament, struct host_events *events,
                                      struct calendar_event event)
{
    tournament_add_event(tournament, events, calendar_news(tournament, event));
}
