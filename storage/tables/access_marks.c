#include "storage/tables/access_marks.h"

#include "common/tournament.h"
#include "storage/query.h"

#define COLUMNS "subject, kind, date, amount, reason"

void access_mark_store(struct db *db, const struct access_mark *mark)
{
    QUERY(db,
          "INSERT INTO access_mark (" COLUMNS ") VALUES ($1, $2, $3, $4, $5) ON CONFLICT (subject, kind) "
          "DO UPDATE SET date = excluded.date, amount = excluded.amount, reason = excluded.reason",
          as_text(mark->subject), as_text(mark->kind), as_integer(mark->date), as_integer(mark->amount),
          as_text(mark->reason));
}

void access_mark_remove(struct db *db, const char *subject, const char *kind)
{
    QUERY(db, "DELETE FROM access_mark WHERE subject = $1 AND kind = $2", as_text(subject), as_text(kind));
}

static struct access_marks marks_of(struct db *db, struct rows rows)
{
    struct access_marks marks = {arena_allocate(db_arena(db), rows.count, sizeof *marks.items), rows.count};
    for (size_t i = 0; i < rows.count; i++) {
        struct row row = row_of(rows, i);
        marks.items[i] =
            (struct access_mark){row_text(row, "subject"), row_text(row, "kind"), row_integer(row, "date"),
                                 row_integer(row, "amount"), row_text(row, "reason")};
    }
    return marks;
}

struct access_marks access_marks_of(struct db *db, const char *one, const char *other)
{
    /* With IN, SQLite would build a temporary table for every command. */
    return marks_of(db, QUERY(db,
                              "SELECT " COLUMNS " FROM access_mark WHERE subject = $1 UNION ALL "
                              "SELECT " COLUMNS " FROM access_mark WHERE subject = $2 AND subject <> $1",
                              as_text(one), as_text(other)));
}

struct access_marks access_marks_before(struct db *db, const char *kind, int64_t date)
{
    return marks_of(
        db, QUERY(db, "SELECT " COLUMNS " FROM access_mark WHERE kind = $1 AND date < $2 ORDER BY date",
                  as_text(kind), as_integer(date)));
}

int64_t community_open_games(struct db *db, const char *community)
{
    return only_cell(QUERY(db,
                           "SELECT count(DISTINCT game) FROM seat WHERE community = $1 AND closed = 0 AND "
                           "(SELECT tournament FROM game WHERE number = seat.game) = 0",
                           as_text(community)))
        .integer;
}

int64_t community_open_tournaments(struct db *db, const char *community)
{
    return only_cell(QUERY(db, "SELECT count(*) FROM tournament WHERE community = $1 AND stage < $2",
                           as_text(community), as_integer(STAGE_COMPLETE)))
        .integer;
}

bool community_is_owed_replies(struct db *db, const char *community)
{
    return QUERY(db, "SELECT 1 FROM outbox WHERE community = $1 LIMIT 1", as_text(community)).count > 0;
}
