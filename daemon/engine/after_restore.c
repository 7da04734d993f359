#include "daemon/engine/after_restore.h"

#include <string.h>

#include "common/log.h"
#include "common/moment.h"
#include "daemon/engine/installation.h"
#include "storage/tables/network_state.h"
#include "storage/tables/restore.h"

/* The value of RESTORED_STATE once the games are marked too. An operator writes any other. */
static const char MARKED[] = "marked";

static void mark(struct db *db, int64_t saved)
{
    restore_mark_games(db, saved, wall_time());
    for (const struct network *const *network = served_networks; *network; network++) {
        network_state_put(db, (*network)->name, RESTORED_STATE, bytes_of_text(MARKED));
        restore_await_network(db, (*network)->name);
    }
}

static bool commit(struct db *db, struct problem *problem)
{
    return db_commit(db) ||
           problem_set(problem, "cannot mark the database as restored: %s", db_trouble_text(db));
}

bool mark_as_restored(struct db *db, int64_t saved, struct problem *problem)
{
    db_begin_alone(db);
    mark(db, saved);
    return commit(db, problem);
}

static bool is_asked(struct db *db)
{
    for (const struct network *const *network = served_networks; *network; network++) {
        struct stored_values found = network_state_find(db, (*network)->name, RESTORED_STATE);
        if (found.count == 0) continue;
        struct bytes value = found.items[0].value;
        if (value.length != strlen(MARKED) || memcmp(value.data, MARKED, value.length) != 0) return true;
    }
    return false;
}

bool mark_as_restored_if_asked(struct db *db, struct problem *problem)
{
    if (!is_asked(db)) return true;
    db_begin_alone(db);
    /* Asked again under the lock, since another daemon may have got here first. */
    if (is_asked(db)) {
        log_info("the database has been restored: open games will get fresh dice");
        mark(db, restore_last_activity(db));
    }
    return commit(db, problem);
}
