#include "storage/tables/page.h"

#include "storage/query.h"

void page_link_add(struct db *db, const struct page_link *link, int64_t most)
{
    struct cell person = as_text(link->person.id);
    struct rows dropped =
        QUERY(db,
              "DELETE FROM page_link WHERE person = $1 AND hash NOT IN "
              "(SELECT hash FROM page_link WHERE person = $1 ORDER BY expires DESC LIMIT $2)",
              person, as_integer(most - 1));
    if (dropped.changed) db_note_change(db, (struct db_change){.links_of = link->person.id});
    QUERY(db,
          "INSERT INTO page_link (hash, person, name, community, channel, expires) "
          "VALUES ($1, $2, $3, $4, $5, $6)",
          as_text(link->hash), person, as_text(link->person.name), as_text(link->venue.community),
          as_text(link->venue.channel), as_integer(link->expires));
}

bool page_link_find(struct db *db, const char *hash, int64_t date, struct page_link *link)
{
    struct rows rows = QUERY(db,
                             "SELECT hash, person, name, community, channel, expires FROM page_link "
                             "WHERE hash = $1 AND expires > $2",
                             as_text(hash), as_integer(date));
    if (rows.count == 0) return false;
    struct row row = row_of(rows, 0);
    *link = (struct page_link){.hash = row_text(row, "hash"),
                               .person = {row_text(row, "person"), row_text(row, "name")},
                               .venue = {row_text(row, "community"), row_text(row, "channel"), NULL},
                               .expires = row_integer(row, "expires")};
    return true;
}

int64_t page_links_remove(struct db *db, const char *person, const char *hash)
{
    db_note_change(db, (struct db_change){.links_of = person});
    return hash ? QUERY(db, "DELETE FROM page_link WHERE hash = $1", as_text(hash)).changed
                : QUERY(db, "DELETE FROM page_link WHERE person = $1", as_text(person)).changed;
}

int64_t watch_revocations(struct db *db, char kind, int64_t number)
{
    const char letter[] = {kind, '\0'};
    return only_cell(QUERY(db, "SELECT times FROM watch_revocation WHERE kind = $1 AND number = $2",
                           as_text(letter), as_integer(number)))
        .integer;
}

void watch_revocation_add(struct db *db, char kind, int64_t number)
{
    const char letter[] = {kind, '\0'};
    QUERY(db,
          "INSERT INTO watch_revocation (kind, number, times) VALUES ($1, $2, 1) "
          "ON CONFLICT (kind, number) DO UPDATE SET times = watch_revocation.times + 1",
          as_text(letter), as_integer(number));
}

void page_turn_store(struct db *db, const struct game_row *game, const char *network, bool has_both)
{
    QUERY(db,
          "INSERT INTO page_turn (game, revision, network, has_both) VALUES ($1, $2, $3, $4) "
          "ON CONFLICT (game) DO UPDATE SET revision = excluded.revision, network = excluded.network, "
          "has_both = excluded.has_both",
          as_integer(game->number), as_integer(game->revision), as_text(network), as_integer(has_both));
}

bool page_turn_is_current(struct db *db, const struct game_row *game)
{
    return QUERY(db, "SELECT 1 FROM page_turn WHERE game = $1 AND revision = $2", as_integer(game->number),
                 as_integer(game->revision))
               .count > 0;
}

_Static_assert(WAIT_RUNNING == 1, "see RUNNING_TURNS");
#define RUNNING_TURNS                                                                                        \
    "(SELECT page_turn.game FROM page_turn CROSS JOIN game AS its WHERE its.number = page_turn.game AND "    \
    "its.stamp = revision AND network = $1 AND its.is_running = 1 AND its.clock_time > 0 AND its.began <= "  \
    "$3)"

void page_turns_bring_forward(struct db *db, const char *network, const char *timer_kind, int64_t span,
                              int64_t latest)
{
    QUERY(db, "UPDATE timer SET due = due - $2 WHERE kind = $4 AND subject IN " RUNNING_TURNS,
          as_text(network), as_integer(span), as_integer(latest), as_text(timer_kind));
    QUERY(db, "UPDATE game SET began = began - $2, alarm = alarm - $2 WHERE number IN " RUNNING_TURNS,
          as_text(network), as_integer(span), as_integer(latest));
}

void page_prune(struct db *db, int64_t date)
{
    QUERY(db, "DELETE FROM page_link WHERE expires <= $1", as_integer(date));
    db_query(db,
             "DELETE FROM page_turn WHERE NOT EXISTS "
             "(SELECT 1 FROM game WHERE number = page_turn.game AND stamp = page_turn.revision)",
             NULL, 0);
    db_query(
        db,
        "DELETE FROM watch_revocation WHERE CASE WHEN kind = 'g' "
        "THEN NOT EXISTS (SELECT 1 FROM game WHERE game.number = watch_revocation.number) "
        "ELSE NOT EXISTS (SELECT 1 FROM tournament WHERE tournament.number = watch_revocation.number) END",
        NULL, 0);
}
