/* The entrants and fixtures of the last few tournaments that were read, since nearly every command about a
 * tournament needs them all. For storage/ alone.
 *
 * Whatever changes either gives the tournament's row a new random stamp, and a copy is used only while the
 * row has the stamp that it was made under. So a rollback, or another daemon's change, makes the copy be read
 * again. */
#pragma once

#include "storage/tables/tournaments.h"

/* These give a copy in db_arena(), and call `read` only if none is kept. The entrants can grow by
 * arena_make_room(). */
struct entrants field_entrants(struct db *db, int64_t tournament,
                               struct entrants (*read)(struct db *db, int64_t tournament));
struct fixtures field_fixtures(struct db *db, int64_t tournament,
                               struct fixtures (*read)(struct db *db, int64_t tournament));

/* Call one of these with every change to an entrant or a fixture. The first two take the row as it was
 * given to entrant_store() or fixture_store(). */
void field_note_entrant(struct db *db, int64_t tournament, const struct entrant *entrant);
void field_note_fixture(struct db *db, int64_t tournament, const struct fixture *fixture);
void field_note_other_change(struct db *db, int64_t tournament);
/* For a change to all of a person's entries. */
void fields_note_person(struct db *db, const char *person);
