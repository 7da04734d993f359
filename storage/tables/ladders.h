/* Ladders, their rungs and their recent games. Moments are readings of the clock of the ladder's network. */
#pragma once

#include "storage/tables/games.h"
#include "storage/tables/ratings.h"

struct ladder_row {
    int64_t number;
    struct venue venue; /* with no thread */
    const char *variant;
    int64_t turn_time;
    bool is_rated;
};

bool ladder_find(struct db *db, int64_t number, struct ladder_row *ladder);
/* The number of that channel's ladder, or 0. */
int64_t ladder_in_channel(struct db *db, const char *channel);
/* Gives it a number if it has none. */
void ladder_store(struct db *db, struct ladder_row *ladder);

struct rung {
    struct person person;
    int64_t place; /* as stored: it gives the order, and may have gaps */
    struct tally tally;
    int64_t idle_from;  /* their last ladder game, moved forward by the length of each vacation since */
    int64_t away_until; /* the end of their vacation */
};

struct rungs {
    struct rung *items;
    size_t count;
};

/* From the top down. */
struct rungs rungs_of(struct db *db, int64_t ladder);
void rung_store(struct db *db, int64_t ladder, const struct rung *rung);
void rung_remove(struct db *db, int64_t ladder, const char *person);
/* On every ladder: the person's vacation now ends at `ends`, which is not before `now`. */
void rungs_note_vacation(struct db *db, const char *person, int64_t now, int64_t ends);
void rungs_forget(struct db *db, const char *person);

/* It is kept until the pauses that follow it are over, so that leaving and joining again shortens none. */
struct ladder_game {
    int64_t game;
    const char *challenger, *defender;
    bool is_open;
    int64_t challenger_free; /* when the challenger may challenge again */
    int64_t defender_free;   /* when the defender may be challenged again */
    int64_t pair_free;       /* when these two may meet again; the latest of the three */
};

struct ladder_games {
    struct ladder_game *items;
    size_t count;
};

struct ladder_games ladder_games_of(struct db *db, int64_t ladder);
void ladder_game_store(struct db *db, int64_t ladder, const struct ladder_game *game);
void ladder_games_prune(struct db *db, int64_t ladder, int64_t now);

/* The finished games in that community, since that date, in which the person challenged for a rung and won.
 * Each channel's are together, the newest first. */
struct won_challenges {
    struct won_challenge {
        int64_t game;
        const char *channel, *defender;
    } * items;
    size_t count;
};

struct won_challenges won_challenges_of(struct db *db, const char *person, const char *community,
                                        int64_t since);
