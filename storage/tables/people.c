#include "storage/tables/people.h"

#include "storage/query.h"

struct preferences preferences_of(struct db *db, const char *owner)
{
    struct rows rows = QUERY(db, "SELECT key, value FROM preference WHERE owner = $1", as_text(owner));
    struct preferences found = {arena_allocate(db_arena(db), rows.count, sizeof *found.items), rows.count};
    for (size_t i = 0; i < rows.count; i++) {
        struct row row = row_of(rows, i);
        found.items[i] = (struct preference){row_text(row, "key"), row_text(row, "value")};
    }
    return found;
}

void preference_store(struct db *db, const char *owner, const char *key, const char *value)
{
    if (value)
        QUERY(db,
              "INSERT INTO preference (owner, key, value) VALUES ($1, $2, $3) "
              "ON CONFLICT (owner, key) DO UPDATE SET value = excluded.value",
              as_text(owner), as_text(key), as_text(value));
    else
        QUERY(db, "DELETE FROM preference WHERE owner = $1 AND key = $2", as_text(owner), as_text(key));
}

void preferences_forget(struct db *db, const char *owner)
{
    QUERY(db, "DELETE FROM preference WHERE owner = $1", as_text(owner));
}

struct vacation vacation_of(struct db *db, const char *person)
{
    struct rows rows =
        QUERY(db, "SELECT ends, renews, used FROM vacation WHERE person = $1", as_text(person));
    if (rows.count == 0) return (struct vacation){0};
    struct row row = row_of(rows, 0);
    return (struct vacation){row_integer(row, "ends"), row_integer(row, "renews"), row_integer(row, "used")};
}

void vacation_store(struct db *db, const char *person, struct vacation vacation)
{
    QUERY(db,
          "INSERT INTO vacation (person, ends, renews, used) VALUES ($1, $2, $3, $4) ON CONFLICT (person) "
          "DO UPDATE SET ends = excluded.ends, renews = excluded.renews, used = excluded.used",
          as_text(person), as_integer(vacation.ends), as_integer(vacation.renews), as_integer(vacation.used));
}

const char *vacation_ending_at(struct db *db, int64_t ends, const char *after)
{
    struct rows rows =
        QUERY(db, "SELECT person FROM vacation WHERE ends = $1 AND person > $2 ORDER BY person LIMIT 1",
              as_integer(ends), as_text(after));
    return rows.count ? row_text(row_of(rows, 0), "person") : NULL;
}
