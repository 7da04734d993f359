#include "storage/tables/network_state.h"

#include "storage/query.h"

void network_state_put(struct db *db, const char *network, const char *key, struct bytes value)
{
    QUERY(db,
          "INSERT INTO network_state (network, key, value) VALUES ($1, $2, $3) "
          "ON CONFLICT (network, key) DO UPDATE SET value = excluded.value",
          as_text(network), as_text(key), as_bytes(value));
}

void network_state_remove(struct db *db, const char *network, const char *key)
{
    QUERY(db, "DELETE FROM network_state WHERE network = $1 AND key = $2", as_text(network), as_text(key));
}

struct stored_values network_state_find(struct db *db, const char *network, const char *prefix)
{
    /* A range uses the index, and unlike LIKE gives no character a meaning. */
    const char *last = arena_format(db_arena(db), "%s\U0010FFFF", prefix);
    struct rows rows = QUERY(
        db, "SELECT key, value FROM network_state WHERE network = $1 AND key BETWEEN $2 AND $3 ORDER BY key",
        as_text(network), as_text(prefix), as_text(last));
    struct stored_values values = {arena_allocate(db_arena(db), rows.count, sizeof *values.items),
                                   rows.count};
    for (size_t i = 0; i < rows.count; i++) {
        struct row row = row_of(rows, i);
        values.items[i] = (struct stored_value){row_text(row, "key"), row_bytes(row, "value")};
    }
    return values;
}
