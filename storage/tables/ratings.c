#include "storage/tables/ratings.h"

#include <math.h>

#include "storage/query.h"

enum { BAND_POINTS = 16 }; /* as in the migration that made `rating_band` */

#define RATING_COLUMNS                                                                                       \
    "community, variant, person, name, points, deviation, volatility, wins, draws, losses, played"
#define RESULT_COLUMNS                                                                                       \
    "game, halves, points_before, points_after, deviation_after, deviation_before, volatility_before, "      \
    "is_against_newcomer"

static struct rating rating_from(struct row row)
{
    return (struct rating){
        .community = row_text(row, "community"),
        .variant = row_text(row, "variant"),
        .person = {row_text(row, "person"), row_text(row, "name")},
        .strength = {row_real(row, "points"), row_real(row, "deviation"), row_real(row, "volatility")},
        .tally = {row_integer(row, "wins"), row_integer(row, "draws"), row_integer(row, "losses")},
        .played = row_integer(row, "played"),
    };
}

static struct ratings ratings_from(struct db *db, struct rows rows)
{
    struct ratings found = {arena_allocate(db_arena(db), rows.count, sizeof *found.items), rows.count};
    for (size_t i = 0; i < rows.count; i++)
        found.items[i] = rating_from(row_of(rows, i));
    return found;
}

bool rating_find(struct db *db, const char *community, const char *variant, const char *person,
                 struct rating *rating)
{
    struct rows rows = QUERY(
        db, "SELECT " RATING_COLUMNS " FROM rating WHERE community = $1 AND variant = $2 AND person = $3",
        as_text(community), as_text(variant), as_text(person));
    if (rows.count > 0) *rating = rating_from(row_of(rows, 0));
    return rows.count > 0;
}

static int64_t band_of(double points)
{
    return (int64_t)floor(points / BAND_POINTS);
}

static void adjust_band(struct db *db, const struct rating *rating, int change)
{
    const struct cell cells[] = {as_text(rating->community), as_text(rating->variant),
                                 as_integer(band_of(rating->strength.points)), as_integer(change)};
    db_query(
        db,
        "INSERT INTO rating_band (community, variant, band, players) VALUES ($1, $2, $3, $4) ON CONFLICT "
        "(community, variant, band) DO UPDATE SET players = rating_band.players + excluded.players",
        cells, COUNT_OF(cells));
    if (change < 0)
        db_query(
            db, "DELETE FROM rating_band WHERE community = $1 AND variant = $2 AND band = $3 AND players = 0",
            cells, COUNT_OF(cells) - 1);
}

/* Call before the rating is stored or dropped. */
static void adjust_total(struct db *db, const struct rating *rating, bool is_dropped)
{
    struct rating old = {0};
    bool was_rated = rating_find(db, rating->community, rating->variant, rating->person.id, &old);
    if (was_rated) adjust_band(db, &old, -1);
    if (!is_dropped) adjust_band(db, rating, 1);
    QUERY(db,
          "INSERT INTO rating_total (community, variant, players, games) VALUES ($1, $2, $3, $4) "
          "ON CONFLICT (community, variant) DO UPDATE SET players = rating_total.players + excluded.players, "
          "games = rating_total.games + excluded.games",
          as_text(rating->community), as_text(rating->variant), as_integer(!is_dropped - was_rated),
          as_integer((is_dropped ? 0 : tally_games(rating->tally)) - tally_games(old.tally)));
    if (is_dropped)
        QUERY(db, "DELETE FROM rating_total WHERE community = $1 AND variant = $2 AND players = 0",
              as_text(rating->community), as_text(rating->variant));
}

void rating_store(struct db *db, const struct rating *rating)
{
    adjust_total(db, rating, false);
    QUERY(db,
          "INSERT INTO rating (" RATING_COLUMNS ") VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11) "
          "ON CONFLICT (community, variant, person) DO UPDATE SET name = excluded.name, "
          "points = excluded.points, deviation = excluded.deviation, volatility = excluded.volatility, "
          "wins = excluded.wins, draws = excluded.draws, losses = excluded.losses, played = excluded.played",
          as_text(rating->community), as_text(rating->variant), as_text(rating->person.id),
          as_text(rating->person.name), as_real(rating->strength.points), as_real(rating->strength.deviation),
          as_real(rating->strength.volatility), as_integer(rating->tally.wins),
          as_integer(rating->tally.draws), as_integer(rating->tally.losses), as_integer(rating->played));
}

void rating_drop(struct db *db, const struct rating *rating)
{
    adjust_total(db, rating, true);
    QUERY(db, "DELETE FROM rating_gain WHERE community = $1 AND variant = $2 AND person = $3",
          as_text(rating->community), as_text(rating->variant), as_text(rating->person.id));
    QUERY(db, "DELETE FROM rating WHERE community = $1 AND variant = $2 AND person = $3",
          as_text(rating->community), as_text(rating->variant), as_text(rating->person.id));
}

struct ratings ratings_of(struct db *db, const char *person, const char *community)
{
    return ratings_from(db, QUERY(db,
                                  "SELECT " RATING_COLUMNS " FROM rating "
                                  "WHERE person = $1 AND community = COALESCE($2, community) "
                                  "ORDER BY wins + draws + losses DESC, played DESC, variant",
                                  as_text(person), as_text(community)));
}

#define IN_TABLE " FROM rating WHERE community = $1 AND variant = $2"
#define IS_PROVISIONAL                                                                                       \
    "deviation * deviation + volatility * volatility * $4 * CASE WHEN played < $3 THEN $3 - played ELSE 0 "  \
    "END > $5"
/* The figure is PROVISIONAL_ABOVE, spelled as in the index `rating_once_settled`. */
#define SETTLED_IN_TABLE IN_TABLE " AND deviation <= 110 AND NOT " IS_PROVISIONAL
#define HIGHEST_FIRST " ORDER BY points DESC, deviation, person LIMIT $6"
#define TABLE_CELLS(table)                                                                                   \
    as_text((table)->community), as_text((table)->variant), as_integer((table)->date),                       \
        as_real((table)->growth), as_real((table)->limit)

struct ratings ratings_leading(struct db *db, const struct rating_table *table, int64_t most)
{
    struct ratings found = ratings_from(db, QUERY(db, "SELECT " RATING_COLUMNS SETTLED_IN_TABLE HIGHEST_FIRST,
                                                  TABLE_CELLS(table), as_integer(most)));
    struct rows others = QUERY(db, "SELECT " RATING_COLUMNS IN_TABLE " AND " IS_PROVISIONAL HIGHEST_FIRST,
                               TABLE_CELLS(table), as_integer(most - (int64_t)found.count));
    struct ratings all = {arena_allocate(db_arena(db), found.count + others.count, sizeof *all.items), 0};
    for (size_t i = 0; i < found.count; i++)
        all.items[all.count++] = found.items[i];
    for (size_t i = 0; i < others.count; i++)
        all.items[all.count++] = rating_from(row_of(others, i));
    return all;
}

static int64_t place_of(struct db *db, const struct rating_table *table, const char *person)
{
    struct rows own = QUERY(db,
                            "SELECT points, deviation, CASE WHEN " IS_PROVISIONAL
                            " THEN 1 ELSE 0 END AS is_provisional" IN_TABLE " AND person = $6",
                            TABLE_CELLS(table), as_text(person));
    if (own.count == 0) return 0;
    struct cell points = row_cell(row_of(own, 0), "points"),
                deviation = row_cell(row_of(own, 0), "deviation");
    if (!row_integer(row_of(own, 0), "is_provisional"))
        return only_cell(QUERY(db,
                               "SELECT COUNT(*)" SETTLED_IN_TABLE
                               " AND points >= $6 AND (points > $6 OR (deviation, person) <= ($7, $8))",
                               TABLE_CELLS(table), points, deviation, as_text(person)))
            .integer;
    /* All who are as high, and the settled who are lower. */
    int64_t band = band_of(points.real);
    return only_cell(QUERY(db,
                           "SELECT (SELECT CAST(COALESCE(SUM(players), 0) AS BIGINT) FROM rating_band "
                           "WHERE community = $1 AND variant = $2 AND band > $9) + "
                           "(SELECT COUNT(*)" IN_TABLE " AND points > $6 AND points < $10) + "
                           "(SELECT COUNT(*)" IN_TABLE " AND points = $6 AND deviation < $7) + "
                           "(SELECT COUNT(*)" IN_TABLE
                           " AND points = $6 AND deviation = $7 AND person <= $8) + "
                           "(SELECT COUNT(*)" SETTLED_IN_TABLE
                           " AND points <= $6 AND (points < $6 OR (deviation, person) > ($7, $8)))",
                           TABLE_CELLS(table), points, deviation, as_text(person), as_integer(band),
                           as_real((double)(band + 1) * BAND_POINTS)))
        .integer;
}

struct ranking_place rating_place(struct db *db, const struct rating_table *table, const char *person)
{
    struct rows total = QUERY(db, "SELECT players FROM rating_total WHERE community = $1 AND variant = $2",
                              as_text(table->community), as_text(table->variant));
    return (struct ranking_place){(size_t)place_of(db, table, person), (size_t)only_cell(total).integer};
}

struct variant_names variants_rated_in(struct db *db, const char *community)
{
    struct rows rows =
        QUERY(db, "SELECT variant FROM rating_total WHERE community = $1 ORDER BY games DESC, variant",
              as_text(community));
    struct variant_names found = {arena_allocate(db_arena(db), rows.count, sizeof *found.items), rows.count};
    for (size_t i = 0; i < rows.count; i++)
        found.items[i] = row_text(row_of(rows, i), "variant");
    return found;
}

void rated_result_add(struct db *db, const struct rating *rating, const char *opponent,
                      const struct rated_result *result)
{
    QUERY(db,
          "INSERT INTO rated_result (" RESULT_COLUMNS ", person, community, variant, opponent, played) "
          "VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13)",
          as_integer(result->game), as_integer(result->halves), as_real(result->points_before),
          as_real(result->points_after), as_real(result->deviation_after), as_real(result->deviation_before),
          as_real(result->volatility_before), as_integer(result->is_against_newcomer),
          as_text(rating->person.id), as_text(rating->community), as_text(rating->variant), as_text(opponent),
          as_integer(rating->played));
}

void rated_result_change(struct db *db, const char *person, const struct rated_result *result)
{
    QUERY(db,
          "UPDATE rated_result SET halves = $3, points_after = $4, deviation_after = $5 "
          "WHERE person = $1 AND game = $2",
          as_text(person), as_integer(result->game), as_integer(result->halves),
          as_real(result->points_after), as_real(result->deviation_after));
}

void rated_result_drop(struct db *db, const char *person, int64_t game)
{
    QUERY(db, "DELETE FROM rated_result WHERE person = $1 AND game = $2", as_text(person), as_integer(game));
}

static struct rated_result result_from(struct row row)
{
    return (struct rated_result){row_integer(row, "game"),           (enum halves)row_integer(row, "halves"),
                                 row_real(row, "points_before"),     row_real(row, "points_after"),
                                 row_real(row, "deviation_after"),   row_real(row, "deviation_before"),
                                 row_real(row, "volatility_before"), row_integer(row, "is_against_newcomer")};
}

bool rated_result_find(struct db *db, const char *person, int64_t game, struct rated_result *result)
{
    struct rows rows =
        QUERY(db, "SELECT " RESULT_COLUMNS " FROM rated_result WHERE person = $1 AND game = $2",
              as_text(person), as_integer(game));
    if (rows.count > 0) *result = result_from(row_of(rows, 0));
    return rows.count > 0;
}

struct rated_results rated_results_latest(struct db *db, const struct rating *rating, int64_t most)
{
    struct rows rows = QUERY(
        db,
        "SELECT " RESULT_COLUMNS " FROM rated_result WHERE person = $1 AND community = $2 AND variant = $3 "
        "ORDER BY played DESC, game DESC LIMIT $4",
        as_text(rating->person.id), as_text(rating->community), as_text(rating->variant), as_integer(most));
    struct rated_results found = {arena_allocate(db_arena(db), rows.count, sizeof *found.items), rows.count};
    for (size_t i = 0; i < rows.count; i++)
        found.items[i] = result_from(row_of(rows, i));
    return found;
}

struct tally head_to_head(struct db *db, const char *person, const char *opponent, const char *community,
                          const char *variant)
{
    /* The inner query needs only the index. Without it, SQLite reads all the person's results. */
    struct rows rows =
        QUERY(db,
              "SELECT halves, COUNT(*) AS games FROM rated_result WHERE person = $2 AND game IN "
              "(SELECT game FROM rated_result WHERE opponent = $1 AND person = $2) "
              "AND community = COALESCE($3, community) AND variant = COALESCE($4, variant) "
              "GROUP BY halves",
              as_text(opponent), as_text(person), as_text(community), as_text(variant));
    struct tally tally = {0};
    for (size_t i = 0; i < rows.count; i++) {
        struct row row = row_of(rows, i);
        if (row_integer(row, "halves") == HALVES_WIN) tally.wins = row_integer(row, "games");
        if (row_integer(row, "halves") == HALVES_DRAW) tally.draws = row_integer(row, "games");
        if (row_integer(row, "halves") == HALVES_LOSS) tally.losses = row_integer(row, "games");
    }
    return tally;
}

struct rivals rivals_of(struct db *db, const char *person, const char *community, const char *variant,
                        int64_t most)
{
    struct rows rows = QUERY(
        db,
        "SELECT opponent, (SELECT name FROM rating WHERE rating.person = rival.opponent "
        "ORDER BY rating.played DESC LIMIT 1) AS name FROM (SELECT opponent, COUNT(*) AS games, MAX(game) AS "
        "last FROM "
        "(SELECT opponent, game FROM rated_result WHERE person = $1 AND opponent IS NOT NULL "
        "AND community = COALESCE($2, community) AND variant = COALESCE($3, variant) ORDER BY game DESC "
        "LIMIT $5) AS recent "
        "GROUP BY opponent ORDER BY games DESC, last DESC LIMIT $4) AS rival ORDER BY games DESC, last DESC",
        as_text(person), as_text(community), as_text(variant), as_integer(most), as_integer(RIVALRY_GAMES));
    struct rivals found = {arena_allocate(db_arena(db), rows.count, sizeof *found.items), rows.count};
    for (size_t i = 0; i < rows.count; i++) {
        struct row row = row_of(rows, i);
        found.items[i] = (struct person){row_text(row, "opponent"), row_text(row, "name")};
    }
    return found;
}

void ratings_forget(struct db *db, const char *person)
{
    struct ratings own = ratings_of(db, person, NULL);
    for (size_t i = 0; i < own.count; i++)
        rating_drop(db, &own.items[i]);
}

bool rated_results_forget(struct db *db, const char *person, int64_t most)
{
    struct rows own = QUERY(db,
                            "DELETE FROM rated_result WHERE person = $1 AND game IN "
                            "(SELECT game FROM rated_result WHERE person = $1 ORDER BY game DESC LIMIT $2)",
                            as_text(person), as_integer(most));
    struct rows others = QUERY(db,
                               "UPDATE rated_result SET opponent = NULL WHERE (person, game) IN "
                               "(SELECT person, game FROM rated_result WHERE opponent = $1 LIMIT $2)",
                               as_text(person), as_integer(most));
    return own.changed == most || others.changed == most;
}
