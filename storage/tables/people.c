#include "storage/tables/people.h"

#include <string.h>

#include "common/packing.h"
#include "common/strings.h"
#include "storage/driver.h"

enum { OWNERS_KNOWN = 4, KNOWN_BYTES = 512 };

/* One turn asks a dozen times about the same few owners, so answers are kept for one part of a transaction.
 */
struct known_preferences {
    struct known_owner {
        int64_t part;
        size_t length;
        uint8_t packed[KNOWN_BYTES]; /* the owner, and then each key and value */
    } owners[OWNERS_KNOWN];
    size_t stored;
};

static struct bytes known_of(struct db *db, const char *owner)
{
    for (size_t i = 0; db->preferences && db->trouble == DB_FINE && i < OWNERS_KNOWN; i++) {
        const struct known_owner *known = &db->preferences->owners[i];
        struct unpacker in = {.rest = {known->packed, known->length}};
        if (known->length && known->part == db->part && same_text(unpack_text(&in), owner))
            return (struct bytes){arena_bytes(db_arena(db), known->packed, known->length), known->length};
    }
    return (struct bytes){0};
}

static struct bytes read_and_keep(struct db *db, const char *owner)
{
    struct rows rows = QUERY(db, "SELECT key, value FROM preference WHERE owner = $1", as_text(owner));
    struct buffer packed = {.arena = db_arena(db)};
    pack_text(&packed, owner);
    for (size_t i = 0; i < rows.count; i++) {
        pack_text(&packed, row_text(row_of(rows, i), "key"));
        pack_text(&packed, row_text(row_of(rows, i), "value"));
    }
    if (db->trouble == DB_FINE && packed.length <= KNOWN_BYTES) {
        if (!db->preferences)
            db->preferences = arena_allocate(&db->lasting_arena, 1, sizeof *db->preferences);
        struct known_owner *known = &db->preferences->owners[db->preferences->stored++ % OWNERS_KNOWN];
        known->part = db->part;
        known->length = packed.length;
        memcpy(known->packed, packed.data, packed.length);
    }
    return buffer_bytes(&packed);
}

struct preferences preferences_of(struct db *db, const char *owner)
{
    struct unpacker in = {.rest = known_of(db, owner)};
    if (in.rest.length == 0) in.rest = read_and_keep(db, owner);
    unpack_text(&in);
    struct preferences found = {arena_allocate(db_arena(db), 1, sizeof *found.items), 0};
    while (in.rest.length > 0) {
        found.items = arena_make_room(db_arena(db), found.items, found.count, sizeof *found.items);
        found.items[found.count].key = unpack_text(&in);
        found.items[found.count++].value = unpack_text(&in);
    }
    return found;
}

void preferences_note_change(struct db *db)
{
    if (db->preferences) *db->preferences = (struct known_preferences){0};
}

void preference_store(struct db *db, const char *owner, const char *key, const char *value)
{
    preferences_note_change(db);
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
    preferences_note_change(db);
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
