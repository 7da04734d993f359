#include "storage/tables/field_cache.h"

#include <sodium.h>
#include <stdlib.h>
#include <string.h>

#include "common/strings.h"
#include "storage/driver.h"

enum { MOST_FIELDS = 8, LARGE_FIELD = 64, MOST_TEXT_BYTES = 512 << 10, MOST_FIXTURES = 16384 };

/* A list that has not been read has NULL items. */
struct field {
    int64_t tournament, stamp;
    int64_t stamped_in; /* the part of a transaction that made the stamp; or 0 */
    int64_t last_use;
    struct entrants entrants;
    struct fixtures fixtures;
    char *texts; /* all that the entrants point to, in one block so that it is copied at once */
    size_t text_bytes;
};

struct field_cache {
    struct field fields[MOST_FIELDS];
    int64_t uses;
};

static void drop_entrants(struct field *field)
{
    free(field->entrants.items);
    free(field->texts);
    field->texts = NULL;
    field->entrants = (struct entrants){0};
    field->text_bytes = 0;
}

static void drop_fixtures(struct field *field)
{
    free(field->fixtures.items);
    field->fixtures = (struct fixtures){0};
}

static void drop_lists(struct field *field)
{
    drop_entrants(field);
    drop_fixtures(field);
}

static void fields_free(struct db *db)
{
    for (size_t i = 0; db->fields && i < MOST_FIELDS; i++)
        drop_lists(&db->fields->fields[i]);
    free(db->fields);
    db->fields = NULL;
}

/* A small field is quick to read again, so a run of matches must not push out a large one. */
static bool goes_sooner(const struct field *field, const struct field *other)
{
    bool is_large = field->entrants.count >= LARGE_FIELD,
         other_is_large = other->entrants.count >= LARGE_FIELD;
    return is_large == other_is_large ? field->last_use < other->last_use : other_is_large;
}

/* It takes the place of another, if need be. */
static struct field *field_of(struct db *db, int64_t tournament)
{
    if (!db->fields) db->fields = allocate(1, sizeof *db->fields);
    db->free_fields = fields_free;
    struct field *fields = db->fields->fields, *field = fields;
    for (struct field *it = fields; it < fields + MOST_FIELDS && field->tournament != tournament; it++)
        if (it->tournament == tournament || goes_sooner(it, field)) field = it;
    if (field->tournament != tournament) {
        drop_lists(field);
        *field = (struct field){.tournament = tournament};
    }
    field->last_use = ++db->fields->uses;
    return field;
}

static struct field *current_field(struct db *db, int64_t tournament)
{
    struct field *field = field_of(db, tournament);
    struct rows rows =
        QUERY(db, "SELECT field_stamp FROM tournament WHERE number = $1", as_integer(tournament));
    if (rows.count > 0 && only_cell(rows).integer == field->stamp) return field;
    drop_lists(field);
    field->stamp = only_cell(rows).integer;
    field->stamped_in = 0;
    return field;
}

/* False if there is no room for it. */
static bool keep_text(struct field *field, const char **text)
{
    if (!*text) return true;
    size_t size = strlen(*text) + 1;
    if (size > MOST_TEXT_BYTES - field->text_bytes) return false;
    /* Pages that are never written take no memory. */
    if (!field->texts) field->texts = reallocate(NULL, MOST_TEXT_BYTES, 1);
    *text = memcpy(field->texts + field->text_bytes, *text, size);
    field->text_bytes += size;
    return true;
}

static void keep_entrant(struct field *field, int index, struct entrant entrant)
{
    if (keep_text(field, &entrant.person) && keep_text(field, &entrant.name) &&
        keep_text(field, &entrant.army) && keep_text(field, &entrant.team))
        field->entrants.items[index] = entrant;
    else
        drop_entrants(field);
}

/* A copy that shares their texts, with the spare room that arena_make_room() expects. */
static struct entrants with_room(struct db *db, struct entrants list)
{
    size_t room = 1;
    while (room < (size_t)list.count)
        room *= 2;
    struct entrant *items = arena_allocate(db_arena(db), room, sizeof *items);
    if (list.count > 0) memcpy(items, list.items, (size_t)list.count * sizeof *items);
    return (struct entrants){items, list.count};
}

static const char *text_in_copy(const struct field *field, const char *copy, const char *text)
{
    return text ? copy + (text - field->texts) : NULL;
}

static struct entrants kept_entrants(struct db *db, const struct field *field)
{
    struct entrants list = with_room(db, field->entrants);
    const char *copy = arena_bytes(db_arena(db), field->texts, field->text_bytes);
    for (struct entrant *it = list.items; it < list.items + list.count; it++) {
        it->person = text_in_copy(field, copy, it->person);
        it->name = text_in_copy(field, copy, it->name);
        it->army = text_in_copy(field, copy, it->army);
        it->team = text_in_copy(field, copy, it->team);
    }
    return list;
}

struct entrants field_entrants(struct db *db, int64_t tournament,
                               struct entrants (*read)(struct db *db, int64_t tournament))
{
    struct field *field = current_field(db, tournament);
    if (field->entrants.items) return kept_entrants(db, field);
    struct entrants list = with_room(db, read(db, tournament));
    if (db_trouble(db) != DB_FINE) return list;
    field->entrants = (struct entrants){allocate((size_t)list.count + 1, sizeof *list.items), list.count};
    for (int i = 0; i < field->entrants.count; i++)
        keep_entrant(field, i, list.items[i]);
    return list;
}

struct fixtures field_fixtures(struct db *db, int64_t tournament,
                               struct fixtures (*read)(struct db *db, int64_t tournament))
{
    struct field *field = current_field(db, tournament);
    struct fixtures list = field->fixtures.items ? field->fixtures : read(db, tournament);
    size_t bytes = (size_t)list.count * sizeof *list.items;
    if (field->fixtures.items)
        list.items = arena_bytes(db_arena(db), list.items, bytes);
    else if (db_trouble(db) == DB_FINE && list.count <= MOST_FIXTURES)
        field->fixtures = (struct fixtures){memcpy(allocate(bytes + 1, 1), list.items, bytes), list.count};
    return list;
}

static int64_t random_stamp(void)
{
    int64_t stamp;
    randombytes_buf(&stamp, sizeof stamp);
    return stamp;
}

/* Once in a part is enough, since nobody can see or roll back to the middle of one. */
static struct field *restamped_field(struct db *db, int64_t tournament)
{
    struct field *field = field_of(db, tournament);
    if (field->stamped_in && field->stamped_in == db->part) return field;
    int64_t stamp = random_stamp();
    if (!QUERY(db, "UPDATE tournament SET field_stamp = $2 WHERE number = $1 AND field_stamp = $3",
               as_integer(tournament), as_integer(stamp), as_integer(field->stamp))
             .changed) {
        drop_lists(field);
        QUERY(db, "UPDATE tournament SET field_stamp = $2 WHERE number = $1", as_integer(tournament),
              as_integer(stamp));
    }
    field->stamp = stamp;
    field->stamped_in = db->part;
    return field;
}

void field_note_entrant(struct db *db, int64_t tournament, const struct entrant *entrant)
{
    struct field *field = restamped_field(db, tournament);
    struct entrants *list = &field->entrants;
    struct entrant stored = *entrant;
    int index = entrant->number - 1;
    if (!stored.name) stored.name = unnamed_person;
    if (!list->items) return;
    if (index == list->count) {
        list->items = reallocate(list->items, (size_t)++list->count, sizeof stored);
        keep_entrant(field, index, stored);
    } else if (index >= 0 && index < list->count && same_text(list->items[index].person, stored.person)) {
        stored.team = list->items[index].team;
        keep_entrant(field, index, stored);
    } else {
        drop_entrants(field);
    }
}

void field_note_fixture(struct db *db, int64_t tournament, const struct fixture *fixture)
{
    struct field *field = restamped_field(db, tournament);
    struct fixtures *list = &field->fixtures;
    struct fixture stored = *fixture;
    int index = fixture->number - 1;
    if (!list->items) return;
    if (index == list->count && index < MOST_FIXTURES) {
        list->items = reallocate(list->items, (size_t)++list->count, sizeof stored);
        list->items[index] = stored;
    } else if (index >= 0 && index < list->count && list->items[index].number == stored.number) {
        stored.round = list->items[index].round;
        stored.board = list->items[index].board;
        list->items[index] = stored;
    } else {
        drop_fixtures(field);
    }
}

void field_note_other_change(struct db *db, int64_t tournament)
{
    drop_lists(restamped_field(db, tournament));
}

void fields_note_person(struct db *db, const char *person)
{
    fields_free(db);
    QUERY(db,
          "UPDATE tournament SET field_stamp = $2 WHERE number IN (SELECT tournament FROM entrant WHERE "
          "person = $1)",
          as_text(person), as_integer(random_stamp()));
}
