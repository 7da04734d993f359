#include "storage/fold_names.h"

#include <string.h>

#include "common/strings.h"
#include "common/unicode.h"
#include "common/utf8.h"
#include "rules/army/army.h"
#include "storage/query.h"
#include "storage/tables/armies.h"

/* The name, or the name with the first number after it that none of the person's other armies has. */
static const char *unused_name(struct db *db, const char *person, const char *name)
{
    struct arena *arena = db_arena(db);
    int stem = (int)utf8_prefix(name, ARMY_MAX_NAME - strlen(" 999"));
    const char *unused = name;
    for (int number = 2; saved_army_text(db, person, army_key(arena, unused)); number++)
        unused = arena_format(arena, "%.*s %d", stem, name, number);
    return unused;
}

static void fold_army_key(struct db *db, const char *person, struct saved_army army)
{
    struct arena *arena = db_arena(db);
    if (same_text(army.key, army_key(arena, army.name))) return;
    const char *text = saved_army_text(db, person, army.key);
    if (!text) return;
    army_remove(db, person, army.key);
    army.name = unused_name(db, person, army.name);
    army.key = army_key(arena, army.name);
    army_store(db, person, &army, arena_format(arena, "army %s%s", army.name, strchrnul(text, '\n')));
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
    struct rows armies =
        db_query(db, "SELECT person, key, name, price FROM army ORDER BY person, key", NULL, 0);
    for (size_t i = 0; i < armies.count; i++) {
        struct row row = row_of(armies, i);
        fold_army_key(
            db, row_text(row, "person"),
            (struct saved_army){row_text(row, "key"), row_text(row, "name"), row_integer(row, "price")});
    }
}
