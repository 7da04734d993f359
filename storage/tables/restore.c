#include "storage/tables/restore.h"

#include <string.h>

#include "common/moment.h"
#include "storage/driver.h"
#include "storage/tables/games.h"
#include "storage/tables/schedule.h"
#include "storage/tables/tournaments.h"

enum { LEAST_SKIPPED = 100, GAMES_A_DAY = 8640, TOURNAMENTS_A_DAY = 144, GROWTH = 4 };

/* Old buttons, messages and signed records still name the numbers that were lost. How many those are is
 * unknown, so this allows for a busy host. The skip grows with time, so a second restore of one backup passes
 * the first one's too. */
static void skip_numbers(struct db *db, const char *table, int64_t a_day, int64_t lost_time)
{
    int64_t skipped = LEAST_SKIPPED + a_day * (lost_time / SECOND) / (DAY / SECOND);
    db->driver->set_counter(db, table, "number", db->driver->counter(db, table, "number") + skipped);
}

static void set_timers(struct db *db)
{
    struct rows games = QUERY(db,
                              "SELECT game, channel FROM seat JOIN game ON number = game "
                              "WHERE stage <= $1 AND side = CASE WHEN stage = $1 THEN to_act ELSE 0 END",
                              as_integer(GAME_PLAYING));
    for (size_t i = 0; i < games.count; i++) {
        struct row row = row_of(games, i);
        const char *channel = row_text(row, "channel");
        const char *network = arena_bytes(db_arena(db), channel, strcspn(channel, ":"));
        timer_set(db, &(struct timer){RESTORED_TIMER, row_integer(row, "game"), network,
                                      clock_reading(db, network)});
    }
}

/* A notice that the backup waits for may have seeded its lot already, so another is posted. */
static void mark_tournaments(struct db *db)
{
    QUERY(db, "UPDATE tournament SET is_restored = 1, notices = notices + 1 WHERE stage < $1",
          as_integer(STAGE_COMPLETE));
    QUERY(db, "UPDATE timer SET due = 0 WHERE kind = $1", as_text(LOT_TIMER));
}

void restore_mark_games(struct db *db, int64_t saved, int64_t now)
{
    QUERY(db, "UPDATE game SET restore_stage = $1 WHERE stage <= $2", as_integer(RESTORE_REREADING),
          as_integer(GAME_PLAYING));
    set_timers(db);
    mark_tournaments(db);
    /* Any of them may have been revoked since the backup. */
    db_query(db, "DELETE FROM page_link", NULL, 0);

    int64_t lost_time = saved > 0 && now > saved ? now - saved : 0;
    int64_t recent_games =
        only_cell(QUERY(db, "SELECT count(*) FROM game WHERE created > $1", as_integer(saved - DAY))).integer;
    skip_numbers(db, "game", GAMES_A_DAY + GROWTH * recent_games, lost_time);
    skip_numbers(db, "tournament", TOURNAMENTS_A_DAY, lost_time);
}

void restore_await_network(struct db *db, const char *network)
{
    QUERY(db, "UPDATE timer SET due = due + 1 WHERE kind = $1 AND clock = $2", as_text(RESTORED_TIMER),
          as_text(network));
}

int64_t restore_last_activity(struct db *db)
{
    return only_cell(db_query(db,
                              "SELECT max(moment) FROM (SELECT max(handled) AS moment FROM inbox "
                              "UNION SELECT max(created) FROM game) AS latest",
                              NULL, 0))
        .integer;
}
