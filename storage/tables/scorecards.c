#include "storage/tables/scorecards.h"

#include "storage/query.h"

#define COLUMNS                                                                                              \
    "entrant, points, games, wins, wins_running, colour_balance, last_fixture, last_opponent, drew_last, "   \
    "had_white_last, is_playing"

static struct scorecard scorecard_of(struct row row)
{
    return (struct scorecard){
        .points = (int)row_integer(row, "points"),
        .games = (int)row_integer(row, "games"),
        .wins = (int)row_integer(row, "wins"),
        .wins_running = (int)row_integer(row, "wins_running"),
        .colour_balance = (int)row_integer(row, "colour_balance"),
        .last_fixture = (int)row_integer(row, "last_fixture"),
        .last_opponent = (int)row_integer(row, "last_opponent"),
        .drew_last = row_integer(row, "drew_last"),
        .had_white_last = row_integer(row, "had_white_last"),
        .is_playing = row_integer(row, "is_playing"),
    };
}

struct scorecard scorecard_find(struct db *db, int64_t tournament, int entrant)
{
    struct rows rows = QUERY(db, "SELECT " COLUMNS " FROM scorecard WHERE tournament = $1 AND entrant = $2",
                             as_integer(tournament), as_integer(entrant));
    return rows.count > 0 ? scorecard_of(row_of(rows, 0)) : (struct scorecard){0};
}

struct scorecard *scorecards_stored(struct db *db, int64_t tournament, int entrants)
{
    struct rows rows =
        QUERY(db, "SELECT " COLUMNS " FROM scorecard WHERE tournament = $1 AND entrant BETWEEN 1 AND $2",
              as_integer(tournament), as_integer(entrants));
    struct scorecard *cards = arena_allocate(db_arena(db), (size_t)entrants + 1, sizeof *cards);
    for (size_t i = 0; i < rows.count; i++)
        cards[row_integer(row_of(rows, i), "entrant")] = scorecard_of(row_of(rows, i));
    return cards;
}

void scorecard_store(struct db *db, int64_t tournament, int entrant, const struct scorecard *card)
{
    QUERY(db,
          "INSERT INTO scorecard (tournament, " COLUMNS ") "
          "VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12) "
          "ON CONFLICT (tournament, entrant) DO UPDATE SET points = excluded.points, games = excluded.games, "
          "wins = excluded.wins, wins_running = excluded.wins_running, "
          "colour_balance = excluded.colour_balance, last_fixture = excluded.last_fixture, "
          "last_opponent = excluded.last_opponent, drew_last = excluded.drew_last, "
          "had_white_last = excluded.had_white_last, is_playing = excluded.is_playing",
          as_integer(tournament), as_integer(entrant), as_integer(card->points), as_integer(card->games),
          as_integer(card->wins), as_integer(card->wins_running), as_integer(card->colour_balance),
          as_integer(card->last_fixture), as_integer(card->last_opponent), as_integer(card->drew_last),
          as_integer(card->had_white_last), as_integer(card->is_playing));
}

void scorecards_drop(struct db *db, int64_t tournament)
{
    QUERY(db, "DELETE FROM scorecard WHERE tournament = $1", as_integer(tournament));
}
