/* What `chancellor admin` lists, and its own log. Each report is a new JSON array of objects, whose members
 * the operators' manual names. */
#pragma once

#include "common/json.h"
#include "storage/tables/games.h"

enum id_kind { ID_COMMUNITY = 1, ID_CHANNEL = 2, ID_PERSON = 4 };

/* What the host knows that id as: a set of kinds, since a Matrix room is both a community and a channel. */
unsigned id_kinds(struct db *db, const char *id);

struct report_filter {
    const char *id; /* only what concerns this community, channel or person; or "" */
    int64_t number; /* only the one with this number; or 0 */
    bool takes_closed;
    int64_t most;
};

/* The busiest first. */
struct json_object *report_communities(struct db *db, struct report_filter filter);
struct json_object *report_channels(struct db *db, struct report_filter filter);
struct json_object *report_people(struct db *db, struct report_filter filter);
/* The newest first. */
struct json_object *report_games(struct db *db, struct report_filter filter);
struct json_object *report_tournaments(struct db *db, struct report_filter filter);
struct json_object *report_actions(struct db *db, struct report_filter filter);
/* The oldest first. */
struct json_object *report_outbox(struct db *db, struct report_filter filter);
struct json_object *report_set_aside(struct db *db, struct report_filter filter);

struct json_object *report_marks(struct db *db, struct report_filter filter);
struct json_object *report_settings(struct db *db, const char *owner);
struct json_object *report_seats(struct db *db, int64_t game);
struct json_object *report_entrants(struct db *db, int64_t tournament);
/* One row. */
struct json_object *report_totals(struct db *db);

struct admin_action {
    int64_t date;
    const char *operator_name, *command;
    const char *subject, *reason; /* optional */
};

void admin_action_add(struct db *db, const struct admin_action *action);

/* Somewhere to post a notice. */
struct audience {
    struct venue venue;
    int64_t game; /* if that is the game's own thread; else 0 */
    enum seat seat;
};

struct audiences {
    struct audience *items;
    size_t count;
};

/* Each place where a game is being played, once: in one community or, with "", in all. */
struct audiences audiences_of_games(struct db *db, const char *community, bool is_only_live);
/* Where a game was last set up in that community. False if none ever was. */
bool community_last_venue(struct db *db, const char *community, struct venue *venue);
