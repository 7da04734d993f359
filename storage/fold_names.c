#include "storage/fold_names.h"

#include <string.h>

#include "common/strings.h"
#include "common/unicode.h"
#include "common/utf8.h"
#include "rules/army/army.h"
#include "storage/army_key.h"
#include "storage/query.h"

/* A migration has queries of its own, since those in tables/ follow the newest schema. */
static const char *army_text(struct db *db, const char *person, const char *key)
{
    return only_cell(QUERY(db, "SELECT text FROM army WHERE person = $1 AND key = $2", as_text(person),
                           as_text(key)))
        .text;
}

/* The name, or the name with the first number after it that none of the person's other armies has. */
static const char *unused_name(struct db *db, const char *person, const char *name)
{
    struct arena *arena = db_arena(db);
    int stem = (int)utf8_prefix(name, ARMY_MAX_NAME - strlen(" 999"));
    const char *unused = name;
    for (int number = 2; army_text(db, person, army_key(arena, unused)); number++)
        unused = arena_format(arena, "%.*s %d", stem, name, number);
    return unused;
}

static void fold_army_key(struct db *db, const char *person, const char *key, const char *name)
{
    struct arena *arena = db_arena(db);
    if (same_text(key, army_key(arena, name))) return;
    const char *text = army_text(db, person, key);
    if (!text) return;
    name = unused_name(db, person, name);
    QUERY(db, "UPDATE army SET key = $3, name = $4, text = $5 WHERE person = $1 AND key = $2",
          as_text(person), as_text(key), as_text(army_key(arena, name)), as_text(name),
          as_text(arena_format(arena, "army %s%s", name, strchrnul(text, '\n'))));
}

/* At the console a person's id is their name in one case. Two who now have the same id are not merged: the
 * rows of the one whose id is already in use stay as they are. */
static void fold_console_ids(struct db *db)
{
    static const char *const updates[] = {
        "UPDATE seat SET person = $2 WHERE person = $1",
        "UPDATE record_part SET names = $2 WHERE names = $1",
        "UPDATE preference SET owner = $2 WHERE owner = $1",
        "UPDATE vacation SET person = $2 WHERE person = $1",
        "UPDATE army SET person = $2 WHERE person = $1",
        "UPDATE rating SET person = $2 WHERE person = $1",
        "UPDATE rated_result SET person = $2 WHERE person = $1",
        "UPDATE rated_result SET opponent = $2 WHERE opponent = $1",
        "UPDATE tournament SET organiser = $2 WHERE organiser = $1",
        "UPDATE entrant SET person = $2 WHERE person = $1",
    };
    struct rows people =
        QUERY(db,
              "SELECT person FROM (SELECT person FROM seat UNION SELECT owner FROM preference "
              "UNION SELECT person FROM vacation UNION SELECT person FROM army "
              "UNION SELECT organiser FROM tournament UNION SELECT person FROM entrant) AS known "
              "WHERE person LIKE $1",
              as_text("console:%"));
    for (size_t i = 0; i < people.count; i++) {
        const char *id = people.cells[i].text, *folded = fold_case(db_arena(db), id);
        bool is_taken = false;
        for (size_t other = 0; other < people.count && !is_taken; other++)
            is_taken = same_text(people.cells[other].text, folded);
        if (is_taken) continue;
        for (size_t each = 0; each < COUNT_OF(updates); each++)
            QUERY(db, updates[each], as_text(id), as_text(folded));
        people.cells[i].text = folded;
    }
}

void fold_stored_names(struct db *db)
{
    fold_console_ids(db);
    struct rows armies = db_query(db, "SELECT person, key, name FROM army ORDER BY person, key", NULL, 0);
    for (size_t i = 0; i < armies.count; i++) {
        struct row row = row_of(armies, i);
        fold_army_key(db, row_text(row, "person"), row_text(row, "key"), row_text(row, "name"));
    }
}
