#include "storage/tables/personal_data.h"

#include "storage/rows_as_json.h"

static const struct {
    const char *table, *sql;
} sources[] = {
    {"preference", "SELECT key, value FROM preference WHERE owner = $1 ORDER BY key"},
    {"vacation", "SELECT ends, renews, used FROM vacation WHERE person = $1"},
    {"army", "SELECT name, price, text FROM army WHERE person = $1 ORDER BY key"},
    {"rating", "SELECT community, variant, name, points, deviation, volatility, wins, draws, losses, "
               "played AS played_at FROM rating WHERE person = $1 ORDER BY community, variant"},
    {"rated_result", "SELECT game, community, variant, opponent, halves, points_before, points_after, "
                     "played AS played_at FROM rated_result WHERE person = $1 ORDER BY game"},
    {"seat", "SELECT game, side, name, community, channel, thread, army, plans, closed AS closed_at "
             "FROM seat WHERE person = $1 ORDER BY game"},
    {"game", "SELECT number, variant, tournament, is_rated, created AS created_at, winner, reason FROM game "
             "WHERE number IN (SELECT game FROM seat WHERE person = $1) ORDER BY number"},
    {"result_total", "SELECT channel, variant, wins, draws, losses FROM result_total WHERE person = $1 "
                     "ORDER BY channel, variant"},
    {"voter", "SELECT game, name, side, is_sponsor, choice, motion, draft, turns, agreed FROM voter WHERE "
              "person = $1 ORDER BY game"},
    {"record_part", "SELECT game, lines FROM record_part WHERE names = $1 ORDER BY number"},
    {"tournament", "SELECT number, name, community, channel, organiser_name, created AS created_at "
                   "FROM tournament WHERE organiser = $1 ORDER BY number"},
    {"entrant",
     "SELECT tournament, number, name, rating, army, presence, team FROM entrant WHERE person = $1 "
     "ORDER BY tournament"},
    {"tournament_act",
     "SELECT tournament, kind, word_1, word_2, word_3, author FROM tournament_act WHERE author = $1 OR "
     "word_1 = $1 OR word_2 = $1 OR word_3 = $1 ORDER BY tournament, number"},
    {"tournament_option",
     "SELECT tournament, name FROM tournament_option WHERE value = $1 ORDER BY tournament"},
    {"team_member",
     "SELECT community, team.name AS team, team_member.name, role, since AS joined_at FROM team_member "
     "JOIN team ON team.number = team_member.team WHERE person = $1 ORDER BY team.number"},
    {"check_in", "SELECT tournament FROM check_in WHERE person = $1 ORDER BY tournament"},
    {"rung", "SELECT channel, name, place, wins, draws, losses FROM rung JOIN ladder ON number = rung.ladder "
             "WHERE person = $1 ORDER BY number"},
    {"ladder_game", "SELECT game, challenger, defender FROM ladder_game WHERE challenger = $1 OR defender = "
                    "$1 ORDER BY game"},
    {"challenge_alert",
     "SELECT channel, variant FROM challenge_alert WHERE person = $1 ORDER BY channel, variant"},
    {"follower", "SELECT game, channel FROM follower WHERE person = $1 ORDER BY game"},
    {"page_link", "SELECT name, community, channel, expires AS expires_at FROM page_link WHERE person = $1 "
                  "ORDER BY expires"},
    {"exercise", "SELECT kind, variant, lesson, draft, asked, is_over, channel, place, date AS played_at "
                 "FROM exercise WHERE person = $1"},
    {"puzzle_rating",
     "SELECT variant, points, deviation, volatility, solved, failed, seen, played AS played_at "
     "FROM puzzle_rating WHERE person = $1 ORDER BY variant"},
    {"daily_score",
     "SELECT channel, name, daily_score.edition AS edition, tries_left, last_solved, streak, best_streak, "
     "points, date AS played_at FROM daily_score JOIN daily_puzzle ON number = daily WHERE person = $1 ORDER "
     "BY date"},
    /* A message that waits may hold the token of an interaction. */
    {"conversation", "SELECT place, kind, CASE WHEN kind <> 4 THEN detail END AS detail, date AS noted_at "
                     "FROM conversation WHERE person = $1"},
    {"outbox", "SELECT number, channel, game, owner_name, owed_since AS owed_at FROM outbox "
               "WHERE owner = $1 OR direct_to = $1 ORDER BY number"},
    {"review", "SELECT game, date AS asked_at FROM review WHERE asker = $1 ORDER BY game"},
    {"job", "SELECT kind, subject FROM job WHERE owner = $1 ORDER BY number"},
    /* A job's detail may hold the token of an interaction. */
    {"set_aside", "SELECT work, name, CASE WHEN work = 'message' THEN detail END AS detail, "
                  "date AS set_aside_at FROM set_aside WHERE person = $1 ORDER BY number"},
    {"rating_gain",
     "SELECT community, variant, identity AS opponent, points, since AS first_at FROM rating_gain "
     "WHERE person = $1 ORDER BY community, variant, identity"},
    {"ban", "SELECT community, name, date AS banned_at, NULLIF(ends, 9223372036854775807) AS ends_at, reason "
            "FROM ban WHERE identity = $1 ORDER BY community"},
    /* Never the blocks against them. */
    {"block", "SELECT identity AS person, name FROM block WHERE blocker = $1 ORDER BY identity"},
    {"no_show", "SELECT community, strikes, date AS last_at, wait_ends AS wait_ends_at FROM no_show "
                "WHERE identity = $1 ORDER BY community"},
    {"moderation_act", "SELECT community, date AS done_at, command, game, tournament, detail, reason "
                       "FROM moderation_act WHERE moderator = $1 OR person = $1 ORDER BY number"},
    {"access_mark", "SELECT kind, date AS marked_at, reason FROM access_mark WHERE subject = $1"},
    {"admin_action",
     "SELECT date AS done_at, command, reason FROM admin_action WHERE subject = $1 ORDER BY number"},
};

struct json_object *personal_data(struct db *db, const char *person)
{
    struct json_object *data = json_object_new_object();
    json_set_text(data, "person", person);
    for (size_t i = 0; i < COUNT_OF(sources); i++)
        json_object_object_add(data, sources[i].table,
                               rows_as_json(QUERY(db, sources[i].sql, as_text(person))));
    return data;
}
