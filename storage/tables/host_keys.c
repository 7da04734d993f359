#include "storage/tables/host_keys.h"

#include "storage/query.h"

struct host_keys host_keys_find(struct db *db)
{
    struct rows rows = db_query(db, "SELECT public_key FROM host_key ORDER BY generation", NULL, 0);
    struct host_keys keys = {arena_allocate(db_arena(db), rows.count, sizeof *keys.public_keys), rows.count};
    for (size_t i = 0; i < rows.count; i++)
        keys.public_keys[i] = row_text(row_of(rows, i), "public_key");
    return keys;
}

void host_key_add(struct db *db, int64_t generation, const char *public_key)
{
    QUERY(db, "INSERT INTO host_key (generation, public_key) VALUES ($1, $2)", as_integer(generation),
          as_text(public_key));
}
