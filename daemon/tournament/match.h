/* The matches of a knockout: a game, at most two replays, and then a lot. */
#pragma once

#include "daemon/tournament/event.h"

enum match_state { MATCH_SETTLED, MATCH_IN_PLAY, MATCH_NEEDS_REPLAY, MATCH_NEEDS_LOT };

struct match {
    enum match_state state;
    int winner; /* NOBODY until it is settled, and if both forfeited or the board is empty */
    int games;
    const struct fixture *first, *last; /* NULL on an empty board; they last until a fixture is added */
};

struct match match_on_board(const struct event *event, int round, int board);
int matches_in_round(const struct event *event, int round);
/* False in any other system. */
bool is_knocked_out(const struct event *event, int entrant);
/* The same two, with the colours swapped. */
struct fixture match_replay(const struct match *match);

/* A corrected result must name a winner, and come before the next round is drawn. */
bool match_takes_correction(const struct event *event, const struct fixture *fixture,
                            enum fixture_result result);

/* The knockout's share of event_next_round() and event_standings(). A score counts the rounds survived. */
void matches_of_next_round(const struct event *event, struct seeding seeding, struct fixtures *round);
struct standing *matches_standings(const struct event *event, struct seeding seeding);
