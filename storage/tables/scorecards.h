/* The scorecards of tournaments that run for a fixed time. An entrant who has never been paired has no row.
 */
#pragma once

#include "common/scorecard.h"
#include "storage/db.h"

struct scorecard scorecard_find(struct db *db, int64_t tournament, int entrant);
/* By entrant's number, for a field of that size. */
struct scorecard *scorecards_stored(struct db *db, int64_t tournament, int entrants);
void scorecard_store(struct db *db, int64_t tournament, int entrant, const struct scorecard *card);
void scorecards_drop(struct db *db, int64_t tournament);
