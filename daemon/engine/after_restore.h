/* Tells the networks and the games, through the database, that it has been put back to an earlier state. */
#pragma once

#include "storage/db.h"

/* `saved` is the date of that state. */
bool mark_as_restored(struct db *db, int64_t saved, struct problem *problem);

/* The same, if an operator who has put PostgreSQL back by its own tools has asked for it as the manual says.
 */
bool mark_as_restored_if_asked(struct db *db, struct problem *problem);
