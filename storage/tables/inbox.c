#include "storage/tables/inbox.h"

#include "storage/query.h"

bool inbox_admit(struct db *db, const char *message, int64_t now)
{
    return QUERY(db, "INSERT INTO inbox (message, handled) VALUES ($1, $2) ON CONFLICT DO NOTHING",
                 as_text(message), as_integer(now))
               .changed == 1;
}

bool inbox_has(struct db *db, const char *message)
{
    return QUERY(db, "SELECT 1 FROM inbox WHERE message = $1", as_text(message)).count > 0;
}

int64_t inbox_prune(struct db *db, int64_t before, int64_t most)
{
    return QUERY(db,
                 "DELETE FROM inbox WHERE message IN (SELECT message FROM inbox WHERE handled < $1 LIMIT $2)",
                 as_integer(before), as_integer(most))
        .changed;
}
