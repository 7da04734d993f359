#include "storage/tables/set_aside.h"

#include "storage/query.h"

#define COLUMNS "work, name, subject, network, amount, person, detail, version, date"

void set_aside_add(struct db *db, const struct set_aside *item)
{
    QUERY(db, "INSERT INTO set_aside (" COLUMNS ") VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9)",
          as_text(item->work), as_text(item->name), as_integer(item->subject), as_text(item->network),
          as_integer(item->amount), as_text(item->person), as_bytes(item->detail), as_text(item->version),
          as_integer(item->date));
}

static struct set_aside item_of(struct row row)
{
    return (struct set_aside){
        .number = row_integer(row, "number"),
        .work = row_text(row, "work"),
        .name = row_text(row, "name"),
        .subject = row_integer(row, "subject"),
        .network = row_text(row, "network"),
        .amount = row_integer(row, "amount"),
        .person = row_text(row, "person"),
        .detail = row_bytes(row, "detail"),
        .version = row_text(row, "version"),
        .date = row_integer(row, "date"),
    };
}

struct set_aside_list set_aside_all(struct db *db)
{
    struct rows rows = db_query(db, "SELECT number, " COLUMNS " FROM set_aside ORDER BY number", NULL, 0);
    struct set_aside_list list = {arena_allocate(db_arena(db), rows.count, sizeof *list.items), rows.count};
    for (size_t i = 0; i < rows.count; i++)
        list.items[i] = item_of(row_of(rows, i));
    return list;
}

bool set_aside_find(struct db *db, int64_t number, struct set_aside *item)
{
    struct rows rows = QUERY(db, "SELECT number, " COLUMNS " FROM set_aside WHERE number = $1" SKIP_LOCKED,
                             as_integer(number));
    if (rows.count) *item = item_of(row_of(rows, 0));
    return rows.count > 0;
}

void set_aside_remove(struct db *db, int64_t number)
{
    QUERY(db, "DELETE FROM set_aside WHERE number = $1", as_integer(number));
}

void set_aside_prune(struct db *db, int64_t before)
{
    QUERY(db, "DELETE FROM set_aside WHERE work = '" SET_ASIDE_MESSAGE "' AND date < $1", as_integer(before));
}

void set_aside_forget(struct db *db, const char *person)
{
    QUERY(db, "DELETE FROM set_aside WHERE work = '" SET_ASIDE_MESSAGE "' AND person = $1", as_text(person));
}

bool set_aside_has_reply(struct db *db, int64_t game, int64_t revision)
{
    return QUERY(db,
                 "SELECT 1 FROM set_aside WHERE work = '" SET_ASIDE_REPLY
                 "' AND EXISTS (SELECT 1 FROM outbox "
                 "WHERE outbox.number = set_aside.subject AND game = $1 AND stamp = $2)",
                 as_integer(game), as_integer(revision))
               .count > 0;
}

bool set_aside_has_message(struct db *db, const char *person, int64_t since)
{
    return QUERY(db,
                 "SELECT 1 FROM set_aside WHERE work = '" SET_ASIDE_MESSAGE
                 "' AND person = $1 AND date >= $2",
                 as_text(person), as_integer(since))
               .count > 0;
}
