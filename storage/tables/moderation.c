#include "storage/tables/moderation.h"

#include "storage/query.h"

/* With IN, SQLite would build a temporary table for every command. */
#define BY_IDENTITY(select) select " AND identity = $2 UNION ALL " select " AND identity = $3"
#define IDENTITY_CELLS(who) as_text((who).id), as_text((who).digest)

static struct person person_in(struct row row, const char *id_column)
{
    const char *name = row_text(row, "name");
    return name ? (struct person){row_text(row, id_column), name} : (struct person){NULL, unnamed_person};
}

/* A NULL name is the sign of a forgotten person, so someone who has none is stored under their id. */
static struct cell name_cell(const struct person *person)
{
    return as_text(person->name ? person->name : person->id);
}

int64_t ban_ends(struct db *db, const char *community, struct identity who)
{
    return only_cell(QUERY(db, BY_IDENTITY("SELECT ends FROM ban WHERE community = $1"), as_text(community),
                           IDENTITY_CELLS(who)))
        .integer;
}

void ban_add(struct db *db, const char *community, const struct ban *ban)
{
    QUERY(db,
          "INSERT INTO ban (community, identity, name, date, ends, reason) VALUES ($1, $2, $3, $4, $5, $6)",
          as_text(community), as_text(ban->person.id), name_cell(&ban->person), as_integer(ban->date),
          as_integer(ban->ends), as_text(ban->reason));
}

void ban_remove(struct db *db, const char *community, struct identity who)
{
    QUERY(db, "DELETE FROM ban WHERE community = $1 AND identity IN ($2, $3)", as_text(community),
          IDENTITY_CELLS(who));
}

struct bans bans_in(struct db *db, const char *community, int64_t date, int64_t skipped, int64_t most)
{
    struct rows rows = QUERY(db,
                             "SELECT identity, name, date, ends, reason FROM ban WHERE community = $1 AND "
                             "ends > $2 ORDER BY date DESC, identity LIMIT $3 OFFSET $4",
                             as_text(community), as_integer(date), as_integer(most), as_integer(skipped));
    struct bans bans = {arena_allocate(db_arena(db), rows.count, sizeof *bans.items), rows.count};
    for (size_t i = 0; i < rows.count; i++) {
        struct row row = row_of(rows, i);
        bans.items[i] = (struct ban){person_in(row, "identity"), row_integer(row, "date"),
                                     row_integer(row, "ends"), row_text(row, "reason")};
    }
    return bans;
}

bool block_exists(struct db *db, const char *blocker, struct identity other)
{
    return QUERY(db, BY_IDENTITY("SELECT 1 FROM block WHERE blocker = $1"), as_text(blocker),
                 IDENTITY_CELLS(other))
               .count > 0;
}

void block_add(struct db *db, const char *blocker, const struct person *other)
{
    QUERY(db, "INSERT INTO block (blocker, identity, name) VALUES ($1, $2, $3)", as_text(blocker),
          as_text(other->id), name_cell(other));
}

void block_remove(struct db *db, const char *blocker, struct identity other)
{
    QUERY(db, "DELETE FROM block WHERE blocker = $1 AND identity IN ($2, $3)", as_text(blocker),
          IDENTITY_CELLS(other));
}

void blocks_clear(struct db *db, const char *blocker)
{
    QUERY(db, "DELETE FROM block WHERE blocker = $1", as_text(blocker));
}

struct blocked_people blocks_of(struct db *db, const char *blocker)
{
    struct rows rows =
        QUERY(db, "SELECT identity, name FROM block WHERE blocker = $1 ORDER BY identity", as_text(blocker));
    struct blocked_people people = {arena_allocate(db_arena(db), rows.count, sizeof *people.items),
                                    rows.count};
    for (size_t i = 0; i < rows.count; i++)
        people.items[i] = person_in(row_of(rows, i), "identity");
    return people;
}

struct no_shows no_shows_of(struct db *db, const char *community, struct identity who)
{
    struct rows rows =
        QUERY(db, BY_IDENTITY("SELECT strikes, date, wait_ends FROM no_show WHERE community = $1"),
              as_text(community), IDENTITY_CELLS(who));
    if (rows.count == 0) return (struct no_shows){0};
    struct row row = row_of(rows, 0);
    return (struct no_shows){row_integer(row, "strikes"), row_integer(row, "date"),
                             row_integer(row, "wait_ends")};
}

void no_shows_store(struct db *db, const char *community, struct identity who, struct no_shows no_shows)
{
    QUERY(db, "DELETE FROM no_show WHERE community = $1 AND identity IN ($2, $3)", as_text(community),
          IDENTITY_CELLS(who));
    if (no_shows.strikes > 0)
        QUERY(
            db,
            "INSERT INTO no_show (community, identity, strikes, date, wait_ends) VALUES ($1, $2, $3, $4, $5)",
            as_text(community), as_text(who.id), as_integer(no_shows.strikes), as_integer(no_shows.date),
            as_integer(no_shows.wait_ends));
}

#define ACT_COLUMNS                                                                                          \
    "date, moderator, moderator_name, command, person, name, game, tournament, detail, reason, span, "       \
    "channel"
#define NEWEST_ACTS " ORDER BY number DESC LIMIT $2 OFFSET $3"

void moderation_act_add(struct db *db, const char *community, const struct moderation_act *act)
{
    QUERY(db,
          "INSERT INTO moderation_act (community, " ACT_COLUMNS ") "
          "VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13)",
          as_text(community), as_integer(act->date), as_text(act->moderator.id), as_text(act->moderator.name),
          as_text(act->command), as_text(act->person.id), name_cell(&act->person), as_integer(act->game),
          as_integer(act->tournament), as_text(act->detail), as_text(act->reason), as_integer(act->span),
          as_text(act->channel));
}

static struct moderation_act act_from(struct row row)
{
    return (struct moderation_act){
        .date = row_integer(row, "date"),
        .moderator = {row_text(row, "moderator"), row_text(row, "moderator_name")},
        .command = row_text(row, "command"),
        .person = row_text(row, "person") ? person_in(row, "person") : (struct person){0},
        .game = row_integer(row, "game"),
        .tournament = row_integer(row, "tournament"),
        .detail = row_text(row, "detail"),
        .reason = row_text(row, "reason"),
        .span = row_integer(row, "span"),
        .channel = row_text(row, "channel"),
    };
}

struct moderation_acts moderation_acts_in(struct db *db, const char *community, const char *person,
                                          int64_t skipped, int64_t most)
{
    struct rows rows =
        person
            ? QUERY(db,
                    "SELECT " ACT_COLUMNS " FROM moderation_act WHERE community = $1 AND number IN (SELECT "
                    "number FROM moderation_act WHERE moderator = $4 OR person = $4)" NEWEST_ACTS,
                    as_text(community), as_integer(most), as_integer(skipped), as_text(person))
            : QUERY(db, "SELECT " ACT_COLUMNS " FROM moderation_act WHERE community = $1" NEWEST_ACTS,
                    as_text(community), as_integer(most), as_integer(skipped));
    struct moderation_acts acts = {arena_allocate(db_arena(db), rows.count, sizeof *acts.items), rows.count};
    for (size_t i = 0; i < rows.count; i++)
        acts.items[i] = act_from(row_of(rows, i));
    return acts;
}

void moderation_forget(struct db *db, struct identity who)
{
    blocks_clear(db, who.id);
    QUERY(db, "UPDATE block SET identity = $2, name = NULL WHERE identity = $1", IDENTITY_CELLS(who));
    QUERY(db, "UPDATE ban SET identity = $2, name = NULL, reason = NULL WHERE identity = $1",
          IDENTITY_CELLS(who));
    QUERY(db, "UPDATE no_show SET identity = $2 WHERE identity = $1", IDENTITY_CELLS(who));
    QUERY(db, "UPDATE moderation_act SET person = '', name = NULL, reason = NULL WHERE person = $1",
          as_text(who.id));
    QUERY(db, "UPDATE moderation_act SET moderator_name = NULL, reason = NULL WHERE moderator = $1",
          as_text(who.id));
}

void moderation_prune(struct db *db, int64_t date, int64_t no_shows_before, int64_t acts_before)
{
    QUERY(db, "DELETE FROM ban WHERE ends <= $1", as_integer(date));
    QUERY(db, "DELETE FROM no_show WHERE date < $1", as_integer(no_shows_before));
    QUERY(db, "DELETE FROM moderation_act WHERE date < $1", as_integer(acts_before));
}
