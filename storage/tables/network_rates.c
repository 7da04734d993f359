#include "storage/tables/network_rates.h"

#include "storage/driver.h"
#include "storage/tables/games.h"

void network_rate_store(struct db *db, const char *network, struct network_rate rate)
{
    QUERY(db,
          "INSERT INTO network_rate (network, burst, message_interval, is_per_channel, games_a_message) "
          "VALUES ($1, $2, $3, $4, $5) ON CONFLICT (network) DO UPDATE SET burst = excluded.burst, "
          "message_interval = excluded.message_interval, is_per_channel = excluded.is_per_channel, "
          "games_a_message = excluded.games_a_message",
          as_text(network), as_integer(rate.burst), as_integer(rate.interval),
          as_integer(rate.is_per_channel), as_integer(rate.games_a_message));
}

struct network_rate network_rate_of(struct db *db, const char *network)
{
    struct rows rows = QUERY(db,
                             "SELECT burst, message_interval, is_per_channel, games_a_message FROM "
                             "network_rate WHERE network = $1",
                             as_text(network));
    if (rows.count == 0) return (struct network_rate){0};
    struct row row = row_of(rows, 0);
    return (struct network_rate){row_integer(row, "burst"), row_integer(row, "message_interval"),
                                 row_integer(row, "is_per_channel"), row_integer(row, "games_a_message")};
}

/* The index game_live is used only by a query that spells its condition out. */
_Static_assert(GAME_PLAYING == 2, "see the index game_live");
#define LIVE_PLACES(tables, condition)                                                                       \
    "SELECT channel, thread, has_thread, count(DISTINCT seat.game) AS games FROM " tables                    \
    " WHERE seat.game = game.number AND stage = 2 AND clock_time > 0 AND clock_is_per_turn = 0 "             \
    "AND NOT EXISTS (SELECT 1 FROM page_turn WHERE page_turn.game = game.number AND page_turn.revision = "   \
    "stamp AND has_both = 1) "                                                                               \
    "AND " condition " GROUP BY channel, thread, has_thread"

static struct live_places places_of(struct db *db, struct rows rows)
{
    struct live_places places = {arena_allocate(db_arena(db), rows.count, sizeof *places.items), rows.count};
    for (size_t i = 0; i < rows.count; i++) {
        struct row row = row_of(rows, i);
        const char *thread = row_text(row, "thread");
        places.items[i] =
            (struct live_place){row_text(row, "channel"), thread, !thread && row_integer(row, "has_thread"),
                                row_integer(row, "games")};
    }
    return places;
}

struct live_places live_places_in_channel(struct db *db, const char *channel)
{
    return places_of(
        db, QUERY(db, LIVE_PLACES("seat CROSS JOIN game", "channel = $1 AND closed = 0"), as_text(channel)));
}

struct live_places live_places_on_network(struct db *db, const char *network)
{
    return places_of(
        db, QUERY(db, LIVE_PLACES("game CROSS JOIN seat", "channel LIKE $1 || ':%'"), as_text(network)));
}
