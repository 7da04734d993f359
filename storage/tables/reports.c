#include "storage/tables/reports.h"

#include "common/seat_ids.h"
#include "storage/rows_as_json.h"

/* One bound and never an OR, so that a single row is found by its key. */
#define NUMBER_RANGE(filter)                                                                                 \
    as_integer((filter).number), as_integer((filter).number ? (filter).number : INT64_MAX)
#define SEAT_COUNTS                                                                                          \
    "count(DISTINCT CASE WHEN closed = 0 THEN game END) AS open_games, count(DISTINCT game) AS games, "      \
    "max(closed) AS last_game_at"

unsigned id_kinds(struct db *db, const char *id)
{
    struct rows rows = QUERY(db,
                             "SELECT EXISTS (SELECT 1 FROM seat WHERE community = $1 UNION ALL SELECT 1 "
                             "FROM tournament WHERE community = $1 UNION ALL SELECT 1 FROM preference "
                             "WHERE owner = $1 AND key IN ('arrived', 'community-name')) AS is_community, "
                             "EXISTS (SELECT 1 FROM seat WHERE channel = $1 UNION ALL SELECT 1 FROM "
                             "tournament WHERE channel = $1) AS is_channel, EXISTS (SELECT 1 FROM seat "
                             "WHERE person = $1 UNION ALL SELECT 1 FROM preference WHERE owner = $1 UNION "
                             "ALL SELECT 1 FROM army WHERE person = $1 UNION ALL SELECT 1 FROM rating "
                             "WHERE person = $1 UNION ALL SELECT 1 FROM entrant WHERE person = $1 UNION "
                             "ALL SELECT 1 FROM tournament WHERE organiser = $1 UNION ALL SELECT 1 FROM "
                             "conversation WHERE person = $1 UNION ALL SELECT 1 FROM vacation WHERE person "
                             "= $1 UNION ALL SELECT 1 FROM set_aside WHERE person = $1 UNION ALL SELECT 1 "
                             "FROM access_mark WHERE subject = $1) AS has_rows",
                             as_text(id));
    if (rows.count == 0) return 0;
    struct row row = row_of(rows, 0);
    unsigned places = (row_integer(row, "is_community") ? ID_COMMUNITY : 0U) |
                      (row_integer(row, "is_channel") ? ID_CHANNEL : 0U);
    return places || !row_integer(row, "has_rows") ? places : ID_PERSON;
}

struct json_object *report_communities(struct db *db, struct report_filter filter)
{
    return rows_as_json(QUERY(db,
                              "SELECT id, (SELECT value FROM preference WHERE owner = id AND key = "
                              "'community-name') AS name, count(DISTINCT person) AS people, " SEAT_COUNTS
                              ", EXISTS (SELECT 1 FROM access_mark WHERE subject = id AND kind = "
                              "'suspended') AS is_suspended, (SELECT date FROM access_mark WHERE subject = "
                              "id AND kind = 'removed') AS removed_at FROM (SELECT community AS id FROM "
                              "seat UNION SELECT community FROM tournament UNION SELECT owner FROM "
                              "preference WHERE key IN ('arrived', 'community-name')) AS known LEFT JOIN "
                              "seat ON community = id WHERE $1 IN ('', id) GROUP BY id ORDER BY open_games "
                              "DESC, games DESC, id LIMIT $2",
                              as_text(filter.id), as_integer(filter.most)));
}

struct json_object *report_channels(struct db *db, struct report_filter filter)
{
    return rows_as_json(QUERY(
        db,
        "SELECT channel AS id, min(community) AS community, count(DISTINCT person) AS people, " SEAT_COUNTS
        " FROM seat WHERE $1 IN ('', community, channel, person) GROUP BY channel "
        "ORDER BY open_games DESC, games DESC, id LIMIT $2",
        as_text(filter.id), as_integer(filter.most)));
}

#define IS_PERSON "person NOT LIKE '" COMPUTER_ID_PREFIX "%' AND person NOT LIKE '" CROWD_ID_PREFIX "%'"

struct json_object *report_people(struct db *db, struct report_filter filter)
{
    return rows_as_json(QUERY(db,
                              "SELECT person AS id, (SELECT name FROM seat AS own WHERE own.person = "
                              "seat.person ORDER BY game DESC LIMIT 1) AS name, " SEAT_COUNTS
                              ", EXISTS (SELECT 1 FROM access_mark WHERE subject = person AND kind = "
                              "'suspended') AS is_suspended FROM seat WHERE " IS_PERSON
                              " AND $1 IN ('', community, channel, person) GROUP BY person ORDER BY "
                              "open_games DESC, games DESC, id LIMIT $2",
                              as_text(filter.id), as_integer(filter.most)));
}

struct json_object *report_games(struct db *db, struct report_filter filter)
{
    return rows_as_json(QUERY(db,
                              "SELECT number, variant, CASE stage WHEN 0 THEN 'offered' WHEN 1 THEN 'set "
                              "up' WHEN 2 THEN 'playing' WHEN 3 THEN 'over' ELSE 'withdrawn' END AS stage, "
                              "(SELECT coalesce(name, person) FROM seat WHERE game = number AND side = "
                              "player_one) AS player_1, (SELECT coalesce(name, person) FROM seat WHERE game "
                              "= number AND side = 1 - player_one) AS player_2, nullif(winner, 0) AS "
                              "winner, reason, is_rated, clock_time > 0 AND clock_is_per_turn = 0 AS "
                              "is_live, nullif(tournament, 0) AS tournament, created AS created_at FROM "
                              "game WHERE number BETWEEN $1 AND $2 AND stage <= $3 AND EXISTS (SELECT 1 "
                              "FROM seat WHERE game = number AND $4 IN ('', community, channel, person)) "
                              "ORDER BY number DESC LIMIT $5",
                              NUMBER_RANGE(filter),
                              as_integer(filter.takes_closed ? GAME_WITHDRAWN : GAME_PLAYING),
                              as_text(filter.id), as_integer(filter.most)));
}

struct json_object *report_tournaments(struct db *db, struct report_filter filter)
{
    return rows_as_json(QUERY(db,
                              "SELECT number, name, variant, CASE stage WHEN 0 THEN 'open' WHEN 1 THEN "
                              "'pairing' WHEN 2 THEN 'playing' WHEN 3 THEN 'break' WHEN 4 THEN 'complete' "
                              "WHEN 5 THEN 'unpairable' WHEN 6 THEN 'deserted' ELSE 'cancelled' END AS "
                              "stage, (SELECT count(*) FROM entrant WHERE entrant.tournament = "
                              "tournament.number AND entrant.number > 0) AS players, rounds_paired, "
                              "organiser, channel, starts AS starts_at FROM tournament WHERE number BETWEEN "
                              "$1 AND $2 AND (stage < 4 OR $3 = 1) AND ($4 IN ('', community, channel, "
                              "organiser) OR number IN (SELECT tournament FROM entrant WHERE person = $4)) "
                              "ORDER BY number DESC LIMIT $5",
                              NUMBER_RANGE(filter), as_integer(filter.takes_closed), as_text(filter.id),
                              as_integer(filter.most)));
}

struct json_object *report_actions(struct db *db, struct report_filter filter)
{
    return rows_as_json(QUERY(db,
                              "SELECT date AS done_at, operator, command, reason FROM admin_action WHERE $1 "
                              "IN ('', subject) ORDER BY number DESC LIMIT $2",
                              as_text(filter.id), as_integer(filter.most)));
}

struct json_object *report_outbox(struct db *db, struct report_filter filter)
{
    return rows_as_json(QUERY(db,
                              "SELECT number, coalesce(direct_to, channel) AS destination, nullif(game, 0) "
                              "AS game, owed_since AS owed_at FROM outbox WHERE $1 IN ('', community, "
                              "channel, owner, direct_to) ORDER BY number LIMIT $2",
                              as_text(filter.id), as_integer(filter.most)));
}

struct json_object *report_set_aside(struct db *db, struct report_filter filter)
{
    return rows_as_json(QUERY(db,
                              "SELECT number, work, name, nullif(subject, 0) AS subject, person, version, "
                              "date AS set_aside_at FROM set_aside WHERE $1 IN ('', person, name) ORDER BY "
                              "number LIMIT $2",
                              as_text(filter.id), as_integer(filter.most)));
}

struct json_object *report_marks(struct db *db, struct report_filter filter)
{
    return rows_as_json(QUERY(db,
                              "SELECT subject AS id, kind, CASE WHEN kind LIKE 'limits.%' THEN amount END "
                              "AS amount, date AS marked_at, reason FROM access_mark WHERE $1 IN ('', "
                              "subject) ORDER BY date DESC LIMIT $2",
                              as_text(filter.id), as_integer(filter.most)));
}

struct json_object *report_settings(struct db *db, const char *owner)
{
    return rows_as_json(
        QUERY(db, "SELECT key, value FROM preference WHERE owner = $1 ORDER BY key", as_text(owner)));
}

struct json_object *report_seats(struct db *db, int64_t game)
{
    return rows_as_json(QUERY(db,
                              "SELECT CASE WHEN side = player_one THEN 1 ELSE 2 END AS player, person, "
                              "name, community, channel, stage = 2 AND side = to_act AS is_to_act FROM seat "
                              "JOIN game ON number = game WHERE game = $1 ORDER BY player",
                              as_integer(game)));
}

struct json_object *report_entrants(struct db *db, int64_t tournament)
{
    return rows_as_json(QUERY(db,
                              "SELECT number, person, name, rating, presence = 0 AS is_present FROM entrant "
                              "WHERE tournament = $1 AND number > 0 ORDER BY number",
                              as_integer(tournament)));
}

struct json_object *report_totals(struct db *db)
{
    return rows_as_json(db_query(db,
                                 "SELECT (SELECT count(*) FROM game WHERE stage <= 2) AS open_games, (SELECT "
                                 "count(*) FROM tournament WHERE stage < 4) AS open_tournaments, (SELECT "
                                 "count(*) FROM outbox) AS waiting_replies, (SELECT count(*) FROM set_aside) "
                                 "AS set_aside",
                                 NULL, 0));
}

void admin_action_add(struct db *db, const struct admin_action *action)
{
    QUERY(db,
          "INSERT INTO admin_action (date, operator, command, subject, reason) VALUES ($1, $2, $3, $4, $5)",
          as_integer(action->date), as_text(action->operator_name), as_text(action->command),
          as_text(action->subject), as_text(action->reason));
}

static struct venue venue_of(struct row row)
{
    return (struct venue){row_text(row, "community"), row_text(row, "channel"), row_text(row, "thread")};
}

struct audiences audiences_of_games(struct db *db, const char *community, bool is_only_live)
{
    struct rows rows = QUERY(db,
                             "SELECT community, channel, thread, CASE WHEN has_thread = 1 AND thread IS "
                             "NULL THEN game ELSE 0 END AS own_thread, min(side) AS side FROM seat JOIN "
                             "game ON number = game WHERE closed = 0 AND stage = 2 AND $1 IN ('', "
                             "community) AND ($2 = 0 OR (clock_time > 0 AND clock_is_per_turn = 0)) GROUP "
                             "BY community, channel, thread, own_thread",
                             as_text(community), as_integer(is_only_live));
    struct audiences found = {arena_allocate(db_arena(db), rows.count, sizeof *found.items), rows.count};
    for (size_t i = 0; i < rows.count; i++) {
        struct row row = row_of(rows, i);
        found.items[i] = (struct audience){venue_of(row), row_integer(row, "own_thread"),
                                           (enum seat)row_integer(row, "side")};
    }
    return found;
}

bool community_last_venue(struct db *db, const char *community, struct venue *venue)
{
    struct rows rows = QUERY(
        db, "SELECT community, channel, thread FROM seat WHERE community = $1 ORDER BY game DESC LIMIT 1",
        as_text(community));
    if (rows.count) *venue = venue_of(row_of(rows, 0));
    return rows.count > 0;
}
