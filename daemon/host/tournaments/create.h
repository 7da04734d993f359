/* Creating a tournament. */
#pragma once

#include "common/moment.h"
#include "daemon/host/tournaments/refusals.h"

#define USUAL_BREAK (2 * MINUTE)
#define LONGEST_BREAK (14 * DAY)
#define FARTHEST_START (365 * DAY)

enum {
    LONGEST_TOURNAMENT_NAME = 40,  /* characters */
    MOST_TOURNAMENTS_AT_ONCE = 20, /* in a channel */
    HIGHEST_ARMY_PRICE = 100000,
};

struct tournament_terms {
    const char *name;
    const struct tournament_format *format;
    const struct variant *variant;
    struct time_control control;
    bool is_rated, allows_vacations, plays_together;
    int rounds, most_players, army_price; /* each 0 for the default */
    int64_t break_time;
    int64_t starts; /* a date, or 0 to wait for a manager */
    struct tournament_options options;
};

enum tournament_reason check_tournament_name(const char *name);
/* Its times, format and options. `refused` is set if an option is at fault. */
enum tournament_reason check_tournament_terms(const struct host *host, const struct tournament_terms *terms,
                                              struct tournament_option *refused);
/* The most players that it would take. */
int terms_most_players(const struct tournament_terms *terms);

/* Opens it for entries in the actor's channel, and commits to its lots. */
struct host_result host_create_tournament(struct host *host, const struct actor *actor,
                                          const struct tournament_terms *terms);
/* Its two steps, for a series. The second saves the tournament. */
struct tournament_refusal check_new_tournament(struct host *host, const struct actor *actor,
                                               const struct tournament_terms *terms);
struct loaded_tournament *tournament_open(struct host *host, const struct actor *actor,
                                          const struct tournament_terms *terms, struct host_events *events);
