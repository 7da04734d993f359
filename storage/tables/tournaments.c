#include "storage/tables/tournaments.h"

#include "storage/query.h"

void tournament_add(struct db *db, struct tournament *it)
{
    struct rows rows = QUERY(
        db,
        "INSERT INTO tournament (name, community, channel, organiser, organiser_name, format, variant, "
        "clock_time, clock_increment, clock_is_per_turn, is_rated, allows_vacations, plays_together, "
        "most_players, army_price, break_time, starts, key_generation, created) "
        "VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14, $15, $16, $17, $18, $19) "
        "RETURNING number",
        as_text(it->name), as_text(it->venue.community), as_text(it->venue.channel),
        as_text(it->organiser.id), as_text(it->organiser.name), as_integer(it->format), as_text(it->variant),
        as_integer(it->control.time), as_integer(it->control.increment), as_integer(it->control.is_per_turn),
        as_integer(it->is_rated), as_integer(it->allows_vacations), as_integer(it->plays_together),
        as_integer(it->most_players), as_integer(it->army_price), as_integer(it->break_time),
        as_integer(it->starts), as_integer(it->key_generation), as_integer(it->created));
    it->number = only_cell(rows).integer;
}

void tournament_store(struct db *db, const struct tournament *it)
{
    QUERY(db,
          "UPDATE tournament SET stage = $2, rounds = $3, rounds_paired = $4, break_ends = $5, seed = $6, "
          "chain = $7, lots = $8, first_lot = $9, record_parts = $10 WHERE number = $1",
          as_integer(it->number), as_integer(it->stage), as_integer(it->rounds),
          as_integer(it->rounds_paired), as_integer(it->break_ends), as_text(it->seed), as_bytes(it->chain),
          as_integer(it->lots), as_bytes(it->first_lot), as_integer(it->record_parts));
}

static const char *name_in(struct cell cell)
{
    return cell.text ? cell.text : "someone";
}

static struct tournament tournament_of(int64_t number, const struct cell *row)
{
    return (struct tournament){
        .number = number,
        .name = row[0].text,
        .venue = {row[1].text, row[2].text, NULL},
        .organiser = {row[3].text, name_in(row[4])},
        .format = (enum tournament_format)row[5].integer,
        .variant = row[6].text,
        .control = {row[7].integer, row[8].integer, row[9].integer},
        .is_rated = row[10].integer,
        .allows_vacations = row[11].integer,
        .plays_together = row[12].integer,
        .most_players = (int)row[13].integer,
        .army_price = (int)row[14].integer,
        .break_time = row[15].integer,
        .starts = row[16].integer,
        .key_generation = (uint32_t)row[17].integer,
        .stage = (enum tournament_stage)row[18].integer,
        .rounds = (int)row[19].integer,
        .rounds_paired = (int)row[20].integer,
        .break_ends = row[21].integer,
        .seed = row[22].text,
        .chain = row[23].bytes,
        .lots = (unsigned)row[24].integer,
        .first_lot = row[25].bytes,
        .record_parts = row[26].integer,
        .created = row[27].integer,
    };
}

bool tournament_find(struct db *db, int64_t number, struct tournament *tournament)
{
    struct rows rows = QUERY(
        db,
        "SELECT name, community, channel, organiser, organiser_name, format, variant, clock_time, "
        "clock_increment, clock_is_per_turn, is_rated, allows_vacations, plays_together, most_players, "
        "army_price, break_time, starts, key_generation, stage, rounds, rounds_paired, break_ends, seed, "
        "chain, lots, first_lot, record_parts, created FROM tournament WHERE number = $1",
        as_integer(number));
    if (rows.count > 0) *tournament = tournament_of(number, rows.cells);
    return rows.count > 0;
}

#define LISTED "SELECT t.number, t.name, t.organiser, t.format, t.stage, e.presence FROM "

struct listed_tournaments tournaments_listed(struct db *db, const char *channel, const char *person)
{
    struct rows rows =
        channel
            ? QUERY(db,
                    LISTED "tournament t LEFT JOIN entrant e ON e.tournament = t.number AND e.person = $2 "
                           "WHERE t.channel = $1 ORDER BY t.number DESC",
                    as_text(channel), as_text(person))
            : QUERY(db,
                    LISTED "entrant e JOIN tournament t ON t.number = e.tournament "
                           "WHERE e.person = $1 AND e.number > 0 ORDER BY t.number DESC",
                    as_text(person));
    struct listed_tournaments list = {arena_allocate(db_arena(db), rows.count, sizeof *list.items),
                                      rows.count};
    for (size_t i = 0; i < rows.count; i++) {
        const struct cell *row = row_at(rows, i);
        list.items[i] = (struct listed_tournament){
            .number = row[0].integer,
            .name = row[1].text,
            .organiser = row[2].text,
            .format = (enum tournament_format)row[3].integer,
            .stage = (enum tournament_stage)row[4].integer,
            .has_person = row[5].type != CELL_NULL && row[5].integer == PRESENT,
        };
    }
    return list;
}

struct entrants entrants_of(struct db *db, int64_t tournament)
{
    struct rows rows = QUERY(db,
                             "SELECT number, person, name, rating, army, presence FROM entrant "
                             "WHERE tournament = $1 AND number > 0 ORDER BY number",
                             as_integer(tournament));
    struct entrants list = {arena_allocate(db_arena(db), rows.count, sizeof *list.items), (int)rows.count};
    for (size_t i = 0; i < rows.count; i++) {
        const struct cell *row = row_at(rows, i);
        list.items[i] = (struct entrant){(int)row[0].integer, row[1].text, name_in(row[2]),
                                         (int)row[3].integer, row[4].text, (enum presence)row[5].integer};
    }
    return list;
}

void entrant_store(struct db *db, int64_t tournament, const struct entrant *entrant)
{
    QUERY(
        db,
        "INSERT INTO entrant (tournament, person, number, name, rating, army, presence) "
        "VALUES ($1, $2, $3, $4, $5, $6, $7) ON CONFLICT (tournament, person) DO UPDATE SET "
        "name = excluded.name, rating = excluded.rating, army = excluded.army, presence = excluded.presence",
        as_integer(tournament), as_text(entrant->person), as_integer(entrant->number), as_text(entrant->name),
        as_integer(entrant->rating), as_text(entrant->army), as_integer(entrant->presence));
}

void entrant_drop(struct db *db, int64_t tournament, const struct entrant *entrant)
{
    QUERY(db, "DELETE FROM entrant WHERE tournament = $1 AND person = $2", as_integer(tournament),
          as_text(entrant->person));
    QUERY(db, "UPDATE entrant SET number = number - 1 WHERE tournament = $1 AND number > $2",
          as_integer(tournament), as_integer(entrant->number));
    if (entrant->presence == REMOVED)
        entrant_store(db, tournament, &(struct entrant){.person = entrant->person, .presence = REMOVED});
}

bool entrant_is_barred(struct db *db, int64_t tournament, const char *person)
{
    return QUERY(db, "SELECT 1 FROM entrant WHERE tournament = $1 AND person = $2 AND presence = $3",
                 as_integer(tournament), as_text(person), as_integer(REMOVED))
        .count;
}

void entrant_unbar(struct db *db, int64_t tournament, const char *person)
{
    QUERY(db, "DELETE FROM entrant WHERE tournament = $1 AND person = $2 AND number = 0",
          as_integer(tournament), as_text(person));
}

#define FIXTURES "SELECT number, round, board, white, black, game, result, lot FROM fixture "

static struct fixture fixture_of(const struct cell *row)
{
    return (struct fixture){
        .number = (int)row[0].integer,
        .round = (int)row[1].integer,
        .board = (int)row[2].integer,
        .white = (int)row[3].integer,
        .black = (int)row[4].integer,
        .game = row[5].integer,
        .result = (enum fixture_result)row[6].integer,
        .lot = (int)row[7].integer,
    };
}

struct fixtures fixtures_of(struct db *db, int64_t tournament)
{
    struct rows rows = QUERY(db, FIXTURES "WHERE tournament = $1 ORDER BY number", as_integer(tournament));
    struct fixtures list = {arena_allocate(db_arena(db), rows.count, sizeof *list.items), (int)rows.count};
    for (size_t i = 0; i < rows.count; i++)
        list.items[i] = fixture_of(row_at(rows, i));
    return list;
}

void fixture_store(struct db *db, int64_t tournament, const struct fixture *fixture)
{
    QUERY(db,
          "INSERT INTO fixture (tournament, number, round, board, white, black, game, result, lot) "
          "VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9) ON CONFLICT (tournament, number) DO UPDATE SET "
          "result = excluded.result, lot = excluded.lot",
          as_integer(tournament), as_integer(fixture->number), as_integer(fixture->round),
          as_integer(fixture->board), as_integer(fixture->white), as_integer(fixture->black),
          as_integer(fixture->game), as_integer(fixture->result), as_integer(fixture->lot));
}

bool fixture_awaiting(struct db *db, int64_t tournament, int64_t game, struct fixture *fixture)
{
    struct rows rows = QUERY(db, FIXTURES "WHERE tournament = $1 AND game = $2 AND result = 0",
                             as_integer(tournament), as_integer(game));
    if (rows.count > 0) *fixture = fixture_of(rows.cells);
    return rows.count > 0;
}

bool fixtures_are_pending(struct db *db, int64_t tournament)
{
    return QUERY(db, "SELECT 1 FROM fixture WHERE tournament = $1 AND result = 0 LIMIT 1",
                 as_integer(tournament))
        .count;
}

void journal_append(struct db *db, struct tournament *tournament, const char *lines)
{
    if (!*lines) return;
    tournament->record_parts++;
    QUERY(db, "INSERT INTO journal_part (tournament, number, lines) VALUES ($1, $2, $3)",
          as_integer(tournament->number), as_integer(tournament->record_parts), as_text(lines));
}

struct buffer journal_stored(struct db *db, int64_t tournament)
{
    struct buffer record = {.arena = db_arena(db)};
    struct rows rows = QUERY(db, "SELECT lines FROM journal_part WHERE tournament = $1 ORDER BY number",
                             as_integer(tournament));
    for (size_t i = 0; i < rows.count; i++)
        buffer_add_text(&record, row_at(rows, i)->text);
    return record;
}

void tournaments_forget_name(struct db *db, const char *person)
{
    QUERY(db, "UPDATE tournament SET organiser_name = NULL WHERE organiser = $1", as_text(person));
    QUERY(db, "UPDATE entrant SET name = NULL WHERE person = $1", as_text(person));
    QUERY(db,
          "UPDATE entrant SET army = NULL WHERE person = $1 AND "
          "(SELECT stage FROM tournament WHERE number = entrant.tournament) >= $2",
          as_text(person), as_integer(STAGE_COMPLETE));
}
