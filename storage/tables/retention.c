#include "storage/tables/retention.h"

#include <inttypes.h>

#include "storage/query.h"
#include "storage/tables/access_marks.h"
#include "storage/tables/daily_puzzles.h"
#include "storage/tables/people.h"
#include "storage/tables/result_totals.h"
#include "storage/tables/teams.h"

#define FEW_GAMES " LIMIT 16"
/* A tournament reads its games, and so does the receipt of a reply. */
#define GAME_IS_DONE_WITH                                                                                    \
    "stage IN (3, 4) AND NOT EXISTS (SELECT 1 FROM tournament AS its WHERE its.number = game.tournament) "   \
    "AND number NOT IN (SELECT outbox.game FROM outbox)"

/* A series that goes on reads its first and latest editions, and adds up those of its season. */
#define SERIES_NEEDS_TOURNAMENT                                                                              \
    "EXISTS (SELECT 1 FROM edition JOIN series ON series.number = edition.series WHERE edition.tournament "  \
    "= tournament.number AND is_stopped = 0 AND (tournament.number IN (series.number, latest) OR "           \
    "edition.season = series.season))"

static const char *const game_deletions[] = {
    "DELETE FROM record_part WHERE number IN (WITH RECURSIVE part AS (SELECT "
    "last_part AS number FROM game WHERE number = $1 UNION ALL SELECT previous "
    "FROM part JOIN record_part AS later ON later.number = part.number AND "
    "previous < later.number) SELECT number FROM part)",
    "DELETE FROM rated_result WHERE game = $1 AND person IN (SELECT person FROM seat WHERE game = $1)",
    "DELETE FROM posted WHERE game = $1 AND review_at IS NULL",
    "DELETE FROM lines_said WHERE game = $1",
    "DELETE FROM review WHERE game = $1",
    "DELETE FROM voter WHERE game = $1",
    "DELETE FROM proposed_turn WHERE game = $1",
    "DELETE FROM game_view WHERE game = $1",
    "DELETE FROM seat WHERE game = $1",
    "DELETE FROM game WHERE number = $1",
};

static const char *const tournament_deletions[] = {
    "DELETE FROM moderation_act WHERE tournament = $1",
    "DELETE FROM entrant WHERE tournament = $1",
    "DELETE FROM fixture WHERE tournament = $1",
    "DELETE FROM journal_part WHERE tournament = $1",
    "DELETE FROM tournament_option WHERE tournament = $1",
    "DELETE FROM tournament_act WHERE tournament = $1",
    "DELETE FROM check_in WHERE tournament = $1",
    "DELETE FROM edition WHERE tournament = $1",
    "DELETE FROM season_score WHERE tournament = $1",
    "DELETE FROM round_deadline WHERE tournament = $1",
    "DELETE FROM appointment WHERE tournament = $1",
    "DELETE FROM time_used WHERE tournament = $1",
    "DELETE FROM series WHERE $1 IN (number, latest)",
    "DELETE FROM scorecard WHERE tournament = $1",
    "DELETE FROM tournament WHERE number = $1",
};

static bool delete_games(struct db *db, struct rows games)
{
    for (size_t i = 0; i < games.count; i++) {
        int64_t game = row_integer(row_of(games, i), "number");
        struct game_row row;
        if (game_find(db, game, &row)) result_totals_change(db, &row, -1);
        QUERY(db,
              "DELETE FROM slot WHERE channel IN (SELECT channel FROM seat WHERE game = $1) "
              "AND (name = $2 OR name LIKE $3)",
              as_integer(game), as_text(arena_format(db_arena(db), "thread %" PRId64, game)),
              as_text(arena_format(db_arena(db), "draft %" PRId64 " %%", game)));
        for (size_t step = 0; step < COUNT_OF(game_deletions); step++)
            QUERY(db, game_deletions[step], as_integer(game));
    }
    return games.count > 0;
}

static bool delete_tournament(struct db *db, struct rows found)
{
    for (size_t step = 0; found.count && step < COUNT_OF(tournament_deletions); step++)
        QUERY(db, tournament_deletions[step], only_cell(found));
    return found.count > 0;
}

bool retention_delete_finished(struct db *db, int64_t before)
{
    /* Numbers rise with time, so the search ends at the first game that is too young. */
    struct rows young =
        QUERY(db, "SELECT number FROM game WHERE created >= $1 ORDER BY number LIMIT 1", as_integer(before));
    return delete_games(db,
                        QUERY(db,
                              "SELECT number FROM game WHERE number < $2 AND " GAME_IS_DONE_WITH
                              " AND NOT EXISTS (SELECT 1 FROM seat WHERE seat.game = game.number AND closed "
                              ">= $1) ORDER BY number" FEW_GAMES,
                              as_integer(before), young.count ? only_cell(young) : as_integer(INT64_MAX))) ||
           delete_tournament(
               db, QUERY(db,
                         "SELECT number FROM tournament WHERE stage >= 4 AND created < $1 AND starts < "
                         "$1 AND NOT " SERIES_NEEDS_TOURNAMENT
                         " AND NOT EXISTS (SELECT 1 FROM fixture JOIN seat ON seat.game = fixture.game "
                         "WHERE fixture.tournament = tournament.number AND (closed = 0 OR closed >= "
                         "$1)) LIMIT 1",
                         as_integer(before)));
}

static bool is_still_playing(struct db *db, const char *community)
{
    return community_open_tournaments(db, community) > 0 ||
           QUERY(db, "SELECT 1 FROM seat WHERE community = $1 AND closed = 0 LIMIT 1", as_text(community))
                   .count > 0;
}

bool retention_delete_community(struct db *db, const char *community)
{
    if (is_still_playing(db, community) || community_is_owed_replies(db, community)) return false;
    struct cell id = as_text(community);
    preferences_note_change(db);
    /* First, since its channels are known only by their games and tournaments. */
    QUERY(db,
          "DELETE FROM preference WHERE owner IN (SELECT channel FROM seat WHERE "
          "community = $1 UNION SELECT channel FROM tournament WHERE community = $1 "
          "UNION SELECT $1)",
          id);
    if (delete_tournament(db, QUERY(db, "SELECT number FROM tournament WHERE community = $1 LIMIT 1", id)) ||
        delete_games(db, QUERY(db,
                               "SELECT number FROM game WHERE number IN (SELECT seat.game FROM seat WHERE "
                               "community = $1) AND " GAME_IS_DONE_WITH
                               " AND NOT EXISTS (SELECT 1 FROM seat WHERE seat.game = game.number AND "
                               "community <> $1)" FEW_GAMES,
                               id)))
        return true;
    QUERY(db,
          "DELETE FROM rated_result WHERE community = $1 AND person IN (SELECT person "
          "FROM rating WHERE community = $1)",
          id);
    QUERY(db,
          "DELETE FROM rating_gain WHERE community = $1 AND person IN (SELECT person "
          "FROM rating WHERE community = $1)",
          id);
    QUERY(db, "DELETE FROM rating WHERE community = $1", id);
    QUERY(db, "DELETE FROM ban WHERE community = $1", id);
    QUERY(db, "DELETE FROM moderation_act WHERE community = $1", id);
    QUERY(db, "DELETE FROM rating_band WHERE community = $1", id);
    QUERY(db, "DELETE FROM rating_total WHERE community = $1", id);
    daily_puzzles_delete(db, community);
    teams_delete_community(db, community);
    QUERY(db, "DELETE FROM rung WHERE ladder IN (SELECT number FROM ladder WHERE community = $1)", id);
    QUERY(db, "DELETE FROM ladder_game WHERE ladder IN (SELECT number FROM ladder WHERE community = $1)", id);
    QUERY(db, "DELETE FROM ladder WHERE community = $1", id);
    QUERY(db, "DELETE FROM challenge_alert WHERE community = $1", id);
    access_mark_remove(db, community, ACCESS_REMOVED);
    return true;
}
