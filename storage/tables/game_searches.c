#include "storage/tables/game_searches.h"

#include "common/seat_ids.h"
#include "storage/query.h"

static struct game_numbers numbers_from(struct db *db, struct rows rows)
{
    struct game_numbers found = {arena_allocate(db_arena(db), rows.count, sizeof *found.items), rows.count};
    for (size_t i = 0; i < rows.count; i++)
        found.items[i] = row_integer(row_of(rows, i), "number");
    return found;
}

#define FREE_SEATS                                                                                           \
    "SELECT number FROM seat JOIN game ON game.number = seat.game WHERE community = $1 AND person IS NULL "  \
    "AND closed = 0 AND (channel = $2 OR marks_a & $3 <> 0) AND code IS NULL AND fen IS NULL AND "           \
    "first_seat = $4"

struct game_numbers challenges_wanted(struct db *db, const struct wanted_game *wanted, int64_t most)
{
    const struct cell cells[] = {as_text(wanted->venue->community),
                                 as_text(wanted->venue->channel),
                                 as_integer(wanted->whole_community ? MARK_SEEK : 0),
                                 as_integer(FIRST_BY_LOT),
                                 as_integer(most),
                                 as_text(wanted->variant),
                                 as_integer(wanted->control.time),
                                 as_integer(wanted->control.increment),
                                 as_integer(wanted->control.is_per_turn),
                                 as_integer(wanted->is_rated)};
    if (!wanted->variant)
        return numbers_from(db, db_query(db, FREE_SEATS " ORDER BY seat.game LIMIT $5", cells, 5));
    return numbers_from(db, db_query(db,
                                     FREE_SEATS
                                     " AND variant = $6 AND clock_time = $7 AND clock_increment = $8 AND "
                                     "clock_is_per_turn = $9 AND is_rated = $10 ORDER BY seat.game LIMIT $5",
                                     cells, COUNT_OF(cells)));
}

struct game_numbers games_in_play_in(struct db *db, const char *channel, int64_t skipped, int64_t most)
{
    /* Left to itself, PostgreSQL walks back through every game for the sake of the order. */
    return numbers_from(
        db,
        QUERY(db,
              "WITH here AS MATERIALIZED (SELECT DISTINCT game FROM seat WHERE channel = $1 AND closed = 0) "
              "SELECT game AS number FROM here WHERE (SELECT stage FROM game WHERE game.number = here.game) "
              "= $2 "
              "ORDER BY game DESC LIMIT $3 OFFSET $4",
              as_text(channel), as_integer(GAME_PLAYING), as_integer(most), as_integer(skipped)));
}

/* A range, since LIKE would not use the index. The second bound is the prefix with ':' raised to ';'. */
#define IS_CROWD "person >= '" CROWD_ID_PREFIX "' AND person < 'crowd;'"

struct games_in_play games_in_play_near(struct db *db, const char *variant, const char *person,
                                        const char *channel)
{
    struct rows rows =
        QUERY(db,
              "SELECT state, fen, (SELECT person FROM seat WHERE seat.game = game.number AND side = 0) AS a, "
              "(SELECT person FROM seat WHERE seat.game = game.number AND side = 1) AS b "
              "FROM game WHERE variant = $1 AND stage = 2 AND number IN ("
              "SELECT seat.game FROM seat WHERE person = $2 AND closed = 0 UNION "
              "SELECT seat.game FROM seat WHERE " IS_CROWD " AND closed = 0 UNION "
              "SELECT seat.game FROM seat WHERE channel = $3 AND closed = 0)",
              as_text(variant), as_text(person), as_text(channel));
    struct games_in_play games = {arena_allocate(db_arena(db), rows.count, sizeof *games.items), rows.count};
    for (size_t i = 0; i < rows.count; i++) {
        struct row row = row_of(rows, i);
        games.items[i] = (struct game_in_play){
            row_bytes(row, "state"), {row_text(row, "a"), row_text(row, "b")}, row_text(row, "fen") != NULL};
    }
    return games;
}
