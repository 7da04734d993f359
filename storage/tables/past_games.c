#include "storage/tables/past_games.h"

#include "storage/query.h"

struct past_games past_games_of(struct db *db, const char *person, int64_t before, int64_t most)
{
    struct rows rows =
        QUERY(db,
              "SELECT own.game AS game, own.closed AS closed, own.channel AS channel, variant, "
              "other.person AS person, other.name AS name FROM "
              "(SELECT game, side, closed, channel FROM seat WHERE person = $1 AND closed > 0 AND "
              "closed < $2 ORDER BY closed DESC LIMIT $3) AS own JOIN game ON number = own.game "
              "JOIN seat AS other ON other.game = own.game AND other.side = 1 - own.side "
              "ORDER BY own.closed DESC",
              as_text(person), as_integer(before), as_integer(most));
    struct past_games found = {arena_allocate(db_arena(db), rows.count, sizeof *found.items), rows.count};
    for (size_t i = 0; i < rows.count; i++) {
        struct row row = row_of(rows, i);
        found.items[i] = (struct past_game){
            .game = row_integer(row, "game"),
            .closed = row_integer(row, "closed"),
            .variant = row_text(row, "variant"),
            .channel = row_text(row, "channel"),
            .opponent = {row_text(row, "person"), row_text(row, "name")},
        };
    }
    return found;
}
