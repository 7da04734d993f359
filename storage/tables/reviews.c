#include "storage/tables/reviews.h"

#include "storage/query.h"

bool review_find(struct db *db, int64_t game, struct stored_review *review)
{
    struct rows rows =
        QUERY(db, "SELECT version, turns, is_whole FROM review WHERE game = $1", as_integer(game));
    if (rows.count == 0) return false;
    struct row row = row_of(rows, 0);
    *review = (struct stored_review){row_integer(row, "version"), row_bytes(row, "turns"),
                                     row_integer(row, "is_whole")};
    return true;
}

void review_begin(struct db *db, int64_t game, int64_t version, const char *asker, int64_t date)
{
    QUERY(db, "DELETE FROM review WHERE game = $1", as_integer(game));
    QUERY(db, "INSERT INTO review (game, version, is_whole, asker, date) VALUES ($1, $2, 0, $3, $4)",
          as_integer(game), as_integer(version), as_text(asker), as_integer(date));
}

void review_store_turns(struct db *db, int64_t game, struct bytes turns, bool is_whole)
{
    QUERY(db, "UPDATE review SET turns = $2, is_whole = $3 WHERE game = $1", as_integer(game),
          as_bytes(turns), as_integer(is_whole));
}

int64_t reviews_asked_since(struct db *db, const char *asker, int64_t date)
{
    return only_cell(QUERY(db, "SELECT count(*) FROM review WHERE asker = $1 AND date > $2", as_text(asker),
                           as_integer(date)))
        .integer;
}

bool review_is_being_made_for(struct db *db, const char *asker, const char *job_kind)
{
    return QUERY(db,
                 "SELECT 1 FROM review WHERE asker = $1 AND is_whole = 0 AND EXISTS "
                 "(SELECT 1 FROM job WHERE kind = $2 AND subject = review.game) LIMIT 1",
                 as_text(asker), as_text(job_kind))
               .count > 0;
}

void reviews_forget(struct db *db, const char *person)
{
    QUERY(db, "UPDATE review SET asker = NULL WHERE asker = $1", as_text(person));
}
