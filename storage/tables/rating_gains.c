#include "storage/tables/rating_gains.h"

#include "storage/query.h"

#define OF_RATING " WHERE person = $1 AND community = $2 AND variant = $3"
#define RATING_CELLS(rating)                                                                                 \
    as_text((rating)->person.id), as_text((rating)->community), as_text((rating)->variant)

double rating_gain_from(struct db *db, const struct rating *rating, struct identity opponent)
{
    return only_cell(QUERY(db, "SELECT points FROM rating_gain" OF_RATING " AND identity IN ($4, $5)",
                           RATING_CELLS(rating), as_text(opponent.id), as_text(opponent.digest)))
        .real;
}

void rating_gain_store(struct db *db, const struct rating *rating, struct identity opponent, double points,
                       int64_t date)
{
    if (QUERY(db, "UPDATE rating_gain SET points = $6" OF_RATING " AND identity IN ($4, $5)",
              RATING_CELLS(rating), as_text(opponent.id), as_text(opponent.digest), as_real(points))
            .changed == 0)
        QUERY(db,
              "INSERT INTO rating_gain (person, community, variant, identity, points, since) "
              "VALUES ($1, $2, $3, $4, $5, $6)",
              RATING_CELLS(rating), as_text(opponent.id), as_real(points), as_integer(date));
}

struct opponents_met opponents_met(struct db *db, const struct rating *rating)
{
    struct rows rows = QUERY(
        db, "SELECT COUNT(*) AS met, MIN(since) AS since FROM rating_gain" OF_RATING " AND identity <> ''",
        RATING_CELLS(rating));
    if (rows.count == 0) return (struct opponents_met){0};
    return (struct opponents_met){row_integer(row_of(rows, 0), "met"), row_integer(row_of(rows, 0), "since")};
}

void rating_gains_forget(struct db *db, struct identity who)
{
    QUERY(db, "UPDATE rating_gain SET identity = $2 WHERE identity = $1", as_text(who.id),
          as_text(who.digest));
}

struct rated_games rated_games_of(struct db *db, const char *person, const char *community, int64_t since)
{
    struct rows rows = QUERY(
        db,
        "SELECT own.game AS number, other.person AS opponent FROM seat AS own JOIN seat AS other ON "
        "other.game = own.game AND other.side <> own.side WHERE own.person = $1 AND own.closed > $3 AND "
        "EXISTS (SELECT 1 FROM rated_result WHERE rated_result.person IN (own.person, other.person) AND "
        "rated_result.game = own.game AND rated_result.community = $2) ORDER BY own.closed DESC",
        as_text(person), as_text(community), as_integer(since));
    struct rated_games games = {arena_allocate(db_arena(db), rows.count, sizeof *games.items), rows.count};
    for (size_t i = 0; i < rows.count; i++) {
        struct row row = row_of(rows, i);
        games.items[i] = (struct rated_game){row_integer(row, "number"), row_text(row, "opponent")};
    }
    return games;
}
