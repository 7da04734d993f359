#include "storage/tables/armies.h"

#include "storage/query.h"

struct saved_armies armies_of(struct db *db, const char *person)
{
    struct rows rows = QUERY(db, "SELECT key, name, price FROM army WHERE person = $1", as_text(person));
    struct saved_armies found = {arena_allocate(db_arena(db), rows.count, sizeof *found.items), rows.count};
    for (size_t i = 0; i < rows.count; i++) {
        struct row row = row_of(rows, i);
        found.items[i] =
            (struct saved_army){row_text(row, "key"), row_text(row, "name"), row_integer(row, "price")};
    }
    return found;
}

const char *saved_army_text(struct db *db, const char *person, const char *key)
{
    return only_cell(QUERY(db, "SELECT text FROM army WHERE person = $1 AND key = $2", as_text(person),
                           as_text(key)))
        .text;
}

void army_store(struct db *db, const char *person, const struct saved_army *army, const char *text)
{
    QUERY(db,
          "INSERT INTO army (person, key, name, price, text) VALUES ($1, $2, $3, $4, $5) "
          "ON CONFLICT (person, key) "
          "DO UPDATE SET name = excluded.name, price = excluded.price, text = excluded.text",
          as_text(person), as_text(army->key), as_text(army->name), as_integer(army->price), as_text(text));
}

void army_remove(struct db *db, const char *person, const char *key)
{
    QUERY(db, "DELETE FROM army WHERE person = $1 AND key = $2", as_text(person), as_text(key));
}

void armies_forget(struct db *db, const char *person)
{
    QUERY(db, "DELETE FROM army WHERE person = $1", as_text(person));
}
