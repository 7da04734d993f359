#include "storage/tables/conversations.h"

#include <inttypes.h>

#include "storage/query.h"

enum { PRUNED_AT_ONCE = 200 };

#define ONE_MEMO "person = $1 AND place = $2 AND kind = $3"

void memo_store(struct db *db, struct memo_key key, struct memo memo)
{
    QUERY(db,
          "INSERT INTO conversation (person, place, kind, detail, mentions, date) "
          "VALUES ($1, $2, $3, $4, $5, $6) ON CONFLICT (person, place, kind) DO UPDATE SET "
          "detail = excluded.detail, mentions = excluded.mentions, date = excluded.date",
          as_text(key.person), as_text(key.place), as_integer(key.kind), as_bytes(memo.detail),
          as_text(memo.mentions), as_integer(memo.date));
}

bool memo_find(struct db *db, struct memo_key key, struct memo *memo)
{
    struct rows rows = QUERY(db, "SELECT detail, mentions, date FROM conversation WHERE " ONE_MEMO,
                             as_text(key.person), as_text(key.place), as_integer(key.kind));
    if (rows.count == 0) return false;
    struct row row = row_of(rows, 0);
    *memo = (struct memo){row_bytes(row, "detail"), row_text(row, "mentions"), row_integer(row, "date")};
    return true;
}

void memo_drop(struct db *db, struct memo_key key)
{
    QUERY(db, "DELETE FROM conversation WHERE " ONE_MEMO, as_text(key.person), as_text(key.place),
          as_integer(key.kind));
}

struct memo_key waiting_seed_key(struct db *db, int64_t game, const char *person, const char *message)
{
    return (struct memo_key){person, arena_format(db_arena(db), "#%" PRId64 " %s", game, message),
                             MEMO_WAITING_SEED};
}

struct waiting_seeds waiting_seeds_of(struct db *db, int64_t game)
{
    struct rows rows =
        QUERY(db,
              "SELECT person, place, detail FROM conversation WHERE kind = 4 AND place > $1 AND "
              "place < $2 ORDER BY date, place",
              as_text(arena_format(db_arena(db), "#%" PRId64 " ", game)),
              as_text(arena_format(db_arena(db), "#%" PRId64 "!", game)));
    struct waiting_seeds found = {arena_allocate(db_arena(db), rows.count, sizeof *found.items), rows.count};
    for (size_t i = 0; i < rows.count; i++) {
        struct row row = row_of(rows, i);
        found.items[i] = (struct waiting_seed){
            {row_text(row, "person"), row_text(row, "place"), MEMO_WAITING_SEED}, row_bytes(row, "detail")};
    }
    return found;
}

void conversations_forget(struct db *db, const char *person)
{
    QUERY(db, "DELETE FROM conversation WHERE person = $1", as_text(person));
    QUERY(db, "DELETE FROM conversation WHERE mentions IS NOT NULL AND replace(mentions, $1, '') <> mentions",
          as_text(person));
}

bool conversations_prune(struct db *db, int64_t date)
{
    struct rows removed = QUERY(db,
                                "DELETE FROM conversation WHERE (person, place, kind) IN (SELECT person, "
                                "place, kind FROM conversation WHERE date < $1 LIMIT $2) RETURNING kind",
                                as_integer(date - CONVERSATION_KEPT), as_integer(PRUNED_AT_ONCE));
    return removed.count == PRUNED_AT_ONCE;
}
