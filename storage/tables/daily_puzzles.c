#include "storage/tables/daily_puzzles.h"

#include "storage/query.h"

#define DAILY_COLUMNS                                                                                        \
    "channel, community, is_on, chosen_variant, time_of_day, zone, edition, variant, line, solvers, posted"
#define SELECT_DAILY "SELECT number, " DAILY_COLUMNS " FROM daily_puzzle WHERE "
#define SCORE_COLUMNS                                                                                        \
    "daily, person, name, edition, tries_left, last_solved, streak, best_streak, points, date"
#define OF_COMMUNITY " IN (SELECT number FROM daily_puzzle WHERE community = $1)"

static bool read_daily(struct rows rows, struct daily_puzzle *daily)
{
    if (rows.count == 0) return false;
    struct row row = row_of(rows, 0);
    *daily = (struct daily_puzzle){
        .number = row_integer(row, "number"),
        .channel = row_text(row, "channel"),
        .community = row_text(row, "community"),
        .is_on = row_integer(row, "is_on"),
        .chosen_variant = row_text(row, "chosen_variant"),
        .time_of_day = row_integer(row, "time_of_day"),
        .zone = row_text(row, "zone"),
        .edition = row_integer(row, "edition"),
        .variant = row_text(row, "variant"),
        .line = row_text(row, "line"),
        .solvers = row_integer(row, "solvers"),
        .posted = row_integer(row, "posted"),
    };
    return true;
}

bool daily_puzzle_find(struct db *db, int64_t number, struct daily_puzzle *daily)
{
    return read_daily(QUERY(db, SELECT_DAILY "number = $1", as_integer(number)), daily);
}

bool daily_puzzle_in(struct db *db, const char *channel, struct daily_puzzle *daily)
{
    return read_daily(QUERY(db, SELECT_DAILY "channel = $1", as_text(channel)), daily);
}

bool daily_puzzle_last_tried(struct db *db, const char *person, struct daily_puzzle *daily)
{
    return read_daily(
        QUERY(db,
              SELECT_DAILY
              "number = (SELECT daily FROM daily_score WHERE person = $1 ORDER BY date DESC LIMIT 1)",
              as_text(person)),
        daily);
}

void daily_puzzle_store(struct db *db, struct daily_puzzle *daily)
{
    daily->number =
        only_cell(
            QUERY(
                db,
                "INSERT INTO daily_puzzle (" DAILY_COLUMNS
                ") VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, "
                "$11) ON CONFLICT (channel) DO UPDATE SET is_on = $3, chosen_variant = $4, time_of_day = $5, "
                "zone = $6, edition = $7, variant = $8, line = $9, solvers = $10, posted = $11 RETURNING "
                "number",
                as_text(daily->channel), as_text(daily->community), as_integer(daily->is_on),
                as_text(daily->chosen_variant), as_integer(daily->time_of_day), as_text(daily->zone),
                as_integer(daily->edition), as_text(daily->variant), as_text(daily->line),
                as_integer(daily->solvers), as_integer(daily->posted)))
            .integer;
}

void daily_puzzles_delete(struct db *db, const char *community)
{
    QUERY(db, "DELETE FROM timer WHERE kind = $2 AND subject" OF_COMMUNITY, as_text(community),
          as_text(DAILY_PUZZLE_TIMER));
    QUERY(db, "DELETE FROM daily_score WHERE daily" OF_COMMUNITY, as_text(community));
    QUERY(db, "DELETE FROM slot WHERE channel IN (SELECT channel FROM daily_puzzle WHERE community = $1)",
          as_text(community));
    QUERY(db, "DELETE FROM daily_puzzle WHERE community = $1", as_text(community));
}

static struct daily_score score_of(struct row row)
{
    return (struct daily_score){
        .daily = row_integer(row, "daily"),
        .person = {row_text(row, "person"), row_text(row, "name")},
        .edition = row_integer(row, "edition"),
        .tries_left = row_integer(row, "tries_left"),
        .last_solved = row_integer(row, "last_solved"),
        .streak = row_integer(row, "streak"),
        .best_streak = row_integer(row, "best_streak"),
        .points = row_integer(row, "points"),
        .date = row_integer(row, "date"),
    };
}

bool daily_score_find(struct db *db, int64_t daily, const char *person, struct daily_score *score)
{
    struct rows rows = QUERY(db, "SELECT " SCORE_COLUMNS " FROM daily_score WHERE daily = $1 AND person = $2",
                             as_integer(daily), as_text(person));
    if (rows.count > 0) *score = score_of(row_of(rows, 0));
    return rows.count > 0;
}

void daily_score_store(struct db *db, const struct daily_score *score)
{
    QUERY(db,
          "INSERT INTO daily_score (" SCORE_COLUMNS ") VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10) "
          "ON CONFLICT (daily, person) DO UPDATE SET name = $3, edition = $4, tries_left = $5, last_solved = "
          "$6, "
          "streak = $7, best_streak = $8, points = $9, date = $10",
          as_integer(score->daily), as_text(score->person.id), as_text(score->person.name),
          as_integer(score->edition), as_integer(score->tries_left), as_integer(score->last_solved),
          as_integer(score->streak), as_integer(score->best_streak), as_integer(score->points),
          as_integer(score->date));
}

struct daily_scores daily_scores_leading(struct db *db, int64_t daily, int64_t most)
{
    struct rows rows = QUERY(db,
                             "SELECT " SCORE_COLUMNS " FROM daily_score WHERE daily = $1 AND points > 0 "
                             "ORDER BY points DESC, person LIMIT $2",
                             as_integer(daily), as_integer(most));
    struct daily_scores scores = {arena_allocate(db_arena(db), rows.count, sizeof *scores.items), rows.count};
    for (size_t i = 0; i < rows.count; i++)
        scores.items[i] = score_of(row_of(rows, i));
    return scores;
}
