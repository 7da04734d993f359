#include "storage/tables/exercises.h"

#include <inttypes.h>

#include "storage/query.h"
#include "storage/tables/outbox.h"

enum { PRUNED_AT_ONCE = 100 };

#define EXERCISE_COLUMNS                                                                                     \
    "person, kind, variant, lesson, line, daily, edition, draft, asked, is_rated, is_over, revision, "       \
    "channel, place, date"
#define RATING_COLUMNS "person, variant, points, deviation, volatility, solved, failed, seen, played"

bool exercise_find(struct db *db, const char *person, struct exercise_row *found)
{
    struct rows rows =
        QUERY(db, "SELECT number, " EXERCISE_COLUMNS " FROM exercise WHERE person = $1", as_text(person));
    if (rows.count == 0) return false;
    struct row row = row_of(rows, 0);
    *found = (struct exercise_row){
        .number = row_integer(row, "number"),
        .person = row_text(row, "person"),
        .kind = (enum exercise_kind)row_integer(row, "kind"),
        .variant = row_text(row, "variant"),
        .lesson = row_integer(row, "lesson"),
        .line = row_text(row, "line"),
        .daily = row_integer(row, "daily"),
        .edition = row_integer(row, "edition"),
        .draft = row_text(row, "draft"),
        .asked = row_text(row, "asked"),
        .is_rated = row_integer(row, "is_rated"),
        .is_over = row_integer(row, "is_over"),
        .revision = row_integer(row, "revision"),
        .channel = row_text(row, "channel"),
        .place = row_text(row, "place"),
        .date = row_integer(row, "date"),
    };
    return true;
}

const char *exercise_slot(struct db *db, const struct exercise_row *row)
{
    return arena_format(db_arena(db), "exercise %" PRId64, row->number);
}

static void clear_slots(struct db *db, struct rows exercises)
{
    for (size_t i = 0; i < exercises.count; i++) {
        struct row row = row_of(exercises, i);
        slot_clear(db, row_text(row, "channel"),
                   exercise_slot(db, &(struct exercise_row){.number = row_integer(row, "number")}));
    }
}

void exercise_store(struct db *db, struct exercise_row *row)
{
    clear_slots(db, QUERY(db, "SELECT number, channel FROM exercise WHERE person = $1 AND place <> $2",
                          as_text(row->person), as_text(row->place)));
    row->number =
        only_cell(
            QUERY(db,
                  "INSERT INTO exercise (" EXERCISE_COLUMNS ") VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, "
                  "$10, $11, $12, $13, $14, $15) ON CONFLICT (person) DO UPDATE SET kind = $2, variant = $3, "
                  "lesson = $4, line = $5, daily = $6, edition = $7, draft = $8, asked = $9, is_rated = $10, "
                  "is_over = $11, revision = $12, channel = $13, place = $14, date = $15 RETURNING number",
                  as_text(row->person), as_integer(row->kind), as_text(row->variant), as_integer(row->lesson),
                  as_text(row->line), as_integer(row->daily), as_integer(row->edition), as_text(row->draft),
                  as_text(row->asked), as_integer(row->is_rated), as_integer(row->is_over),
                  as_integer(row->revision), as_text(row->channel), as_text(row->place),
                  as_integer(row->date)))
            .integer;
}

static void exercise_delete(struct db *db, const char *person)
{
    clear_slots(
        db, QUERY(db, "DELETE FROM exercise WHERE person = $1 RETURNING number, channel", as_text(person)));
}

bool exercises_prune(struct db *db, int64_t before)
{
    struct rows removed =
        QUERY(db,
              "DELETE FROM exercise WHERE number IN (SELECT number FROM exercise WHERE date < $1 "
              "LIMIT $2) RETURNING number, channel",
              as_integer(before), as_integer(PRUNED_AT_ONCE));
    clear_slots(db, removed);
    return removed.count == PRUNED_AT_ONCE;
}

struct puzzle_ratings puzzle_ratings_of(struct db *db, const char *person)
{
    struct rows rows = QUERY(
        db, "SELECT " RATING_COLUMNS " FROM puzzle_rating WHERE person = $1 ORDER BY played DESC, variant",
        as_text(person));
    struct puzzle_ratings ratings = {arena_allocate(db_arena(db), rows.count, sizeof *ratings.items),
                                     rows.count};
    for (size_t i = 0; i < rows.count; i++) {
        struct row row = row_of(rows, i);
        ratings.items[i] = (struct puzzle_rating){
            .person = row_text(row, "person"),
            .variant = row_text(row, "variant"),
            .strength = {row_real(row, "points"), row_real(row, "deviation"), row_real(row, "volatility")},
            .solved = row_integer(row, "solved"),
            .failed = row_integer(row, "failed"),
            .seen = row_bytes(row, "seen"),
            .played = row_integer(row, "played"),
        };
    }
    return ratings;
}

void puzzle_rating_store(struct db *db, const struct puzzle_rating *rating)
{
    QUERY(db,
          "INSERT INTO puzzle_rating (" RATING_COLUMNS ") VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9) "
          "ON CONFLICT (person, variant) DO UPDATE SET points = $3, deviation = $4, volatility = $5, "
          "solved = $6, failed = $7, seen = $8, played = $9",
          as_text(rating->person), as_text(rating->variant), as_real(rating->strength.points),
          as_real(rating->strength.deviation), as_real(rating->strength.volatility),
          as_integer(rating->solved), as_integer(rating->failed), as_bytes(rating->seen),
          as_integer(rating->played));
}

void exercises_forget(struct db *db, const char *person)
{
    exercise_delete(db, person);
    QUERY(db, "DELETE FROM puzzle_rating WHERE person = $1", as_text(person));
    QUERY(db, "DELETE FROM daily_score WHERE person = $1", as_text(person));
}
