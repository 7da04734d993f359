#include "storage/tables/tournaments.h"

#include <stdlib.h>

#include "common/strings.h"
#include "storage/query.h"
#include "storage/tables/field_cache.h"

void tournament_add(struct db *db, struct tournament_row *tournament)
{
    struct rows rows = QUERY(
        db,
        "INSERT INTO tournament (name, community, channel, organiser, organiser_name, format, variant, "
        "clock_time, clock_increment, clock_is_per_turn, is_rated, allows_vacations, plays_together, "
        "most_players, army_price, break_time, starts, key_generation, created, record_version) "
        "VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14, $15, $16, $17, $18, $19, $20) "
        "RETURNING number",
        as_text(tournament->name), as_text(tournament->venue.community), as_text(tournament->venue.channel),
        as_text(tournament->organiser.id), as_text(tournament->organiser.name),
        as_integer(tournament->format), as_text(tournament->variant), as_integer(tournament->control.time),
        as_integer(tournament->control.increment), as_integer(tournament->control.is_per_turn),
        as_integer(tournament->is_rated), as_integer(tournament->allows_vacations),
        as_integer(tournament->plays_together), as_integer(tournament->most_players),
        as_integer(tournament->army_price), as_integer(tournament->break_time),
        as_integer(tournament->starts), as_integer(tournament->key_generation),
        as_integer(tournament->created), as_integer(tournament->record_version));
    tournament->number = only_cell(rows).integer;
}

void tournament_store(struct db *db, const struct tournament_row *tournament)
{
    db_note_change(db, (struct db_change){.tournament = tournament->number});
    QUERY(db,
          "UPDATE tournament SET stage = $2, rounds = $3, rounds_paired = $4, break_ends = $5, seed = $6, "
          "chain = $7, lots = $8, first_lot = $9, record_parts = $10, starters = $11, awaited_lot = $12, "
          "notices = $13, is_restored = $14 WHERE number = $1",
          as_integer(tournament->number), as_integer(tournament->stage), as_integer(tournament->rounds),
          as_integer(tournament->rounds_paired), as_integer(tournament->break_ends),
          as_text(tournament->seed), as_bytes(tournament->chain), as_integer(tournament->lots),
          as_bytes(tournament->first_lot), as_integer(tournament->record_parts),
          as_integer(tournament->starters), as_integer(tournament->awaited_lot),
          as_integer(tournament->notices), as_integer(tournament->is_restored));
}

void tournament_store_terms(struct db *db, const struct tournament_row *tournament)
{
    db_note_change(db, (struct db_change){.tournament = tournament->number});
    QUERY(db,
          "UPDATE tournament SET clock_time = $2, clock_increment = $3, clock_is_per_turn = $4, starts = $5 "
          "WHERE number = $1",
          as_integer(tournament->number), as_integer(tournament->control.time),
          as_integer(tournament->control.increment), as_integer(tournament->control.is_per_turn),
          as_integer(tournament->starts));
}

static const char *name_in(struct cell cell)
{
    return cell.text ? cell.text : unnamed_person;
}

static struct tournament_row tournament_of(int64_t number, struct row row)
{
    return (struct tournament_row){
        .number = number,
        .name = row_text(row, "name"),
        .venue = {row_text(row, "community"), row_text(row, "channel"), NULL},
        .organiser = {row_text(row, "organiser"), name_in(row_cell(row, "organiser_name"))},
        .format = (int)row_integer(row, "format"),
        .variant = row_text(row, "variant"),
        .control = {row_integer(row, "clock_time"), row_integer(row, "clock_increment"),
                    row_integer(row, "clock_is_per_turn")},
        .is_rated = row_integer(row, "is_rated"),
        .allows_vacations = row_integer(row, "allows_vacations"),
        .plays_together = row_integer(row, "plays_together"),
        .most_players = (int)row_integer(row, "most_players"),
        .army_price = (int)row_integer(row, "army_price"),
        .break_time = row_integer(row, "break_time"),
        .starts = row_integer(row, "starts"),
        .key_generation = (uint32_t)row_integer(row, "key_generation"),
        .stage = (enum tournament_stage)row_integer(row, "stage"),
        .rounds = (int)row_integer(row, "rounds"),
        .rounds_paired = (int)row_integer(row, "rounds_paired"),
        .break_ends = row_integer(row, "break_ends"),
        .seed = row_text(row, "seed"),
        .chain = row_bytes(row, "chain"),
        .lots = (unsigned)row_integer(row, "lots"),
        .first_lot = row_bytes(row, "first_lot"),
        .record_parts = row_integer(row, "record_parts"),
        .created = row_integer(row, "created"),
        .record_version = (int)row_integer(row, "record_version"),
        .starters = (int)row_integer(row, "starters"),
        .awaited_lot = (int)row_integer(row, "awaited_lot"),
        .notices = row_integer(row, "notices"),
        .is_restored = row_integer(row, "is_restored"),
    };
}

bool tournament_find(struct db *db, int64_t number, struct tournament_row *tournament)
{
    struct rows rows = QUERY(
        db,
        "SELECT name, community, channel, organiser, organiser_name, format, variant, clock_time, "
        "clock_increment, clock_is_per_turn, is_rated, allows_vacations, plays_together, most_players, "
        "army_price, break_time, starts, key_generation, stage, rounds, rounds_paired, break_ends, seed, "
        "chain, lots, first_lot, awaited_lot, notices, is_restored, record_parts, created, record_version, "
        "starters FROM tournament WHERE "
        "number = $1",
        as_integer(number));
    if (rows.count > 0) *tournament = tournament_of(number, row_of(rows, 0));
    return rows.count > 0;
}

struct tournament_options tournament_options_of(struct db *db, int64_t tournament)
{
    struct rows rows =
        QUERY(db, "SELECT name, value FROM tournament_option WHERE tournament = $1 ORDER BY name",
              as_integer(tournament));
    struct tournament_options list = {arena_allocate(db_arena(db), rows.count, sizeof *list.items),
                                      (int)rows.count};
    for (size_t i = 0; i < rows.count; i++) {
        struct row row = row_of(rows, i);
        list.items[i] = (struct tournament_option){row_text(row, "name"), row_text(row, "value")};
    }
    return list;
}

void tournament_options_store(struct db *db, int64_t tournament, struct tournament_options options)
{
    for (int i = 0; i < options.count; i++)
        QUERY(db,
              "INSERT INTO tournament_option (tournament, name, value) VALUES ($1, $2, $3) "
              "ON CONFLICT (tournament, name) DO UPDATE SET value = excluded.value",
              as_integer(tournament), as_text(options.items[i].key), as_text(options.items[i].value));
}

#define ACT_COLUMNS                                                                                          \
    "kind, word_1, word_2, word_3, number_1, number_2, number_3, author, rounds_paired, fixture_count"

struct acts acts_of(struct db *db, int64_t tournament)
{
    struct rows rows =
        QUERY(db, "SELECT " ACT_COLUMNS " FROM tournament_act WHERE tournament = $1 ORDER BY number",
              as_integer(tournament));
    struct acts list = {0};
    for (size_t i = 0; i < rows.count; i++) {
        struct row row = row_of(rows, i);
        list.items = arena_make_room(db_arena(db), list.items, i, sizeof *list.items);
        list.items[list.count++] = (struct act){
            .kind = row_text(row, "kind"),
            .words = {row_text(row, "word_1"), row_text(row, "word_2"), row_text(row, "word_3")},
            .numbers = {row_integer(row, "number_1"), row_integer(row, "number_2"),
                        row_integer(row, "number_3")},
            .by = row_text(row, "author"),
            .rounds_paired = (int)row_integer(row, "rounds_paired"),
            .fixture_count = (int)row_integer(row, "fixture_count"),
        };
    }
    return list;
}

void act_store_last(struct db *db, int64_t tournament, struct acts acts)
{
    const struct act *act = &acts.items[acts.count - 1];
    QUERY(db,
          "INSERT INTO tournament_act (tournament, number, " ACT_COLUMNS ") "
          "VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12)",
          as_integer(tournament), as_integer(acts.count), as_text(act->kind), as_text(act->words[0]),
          as_text(act->words[1]), as_text(act->words[2]), as_integer(act->numbers[0]),
          as_integer(act->numbers[1]), as_integer(act->numbers[2]), as_text(act->by),
          as_integer(act->rounds_paired), as_integer(act->fixture_count));
}

#define LISTED "SELECT t.number, t.name, t.format, t.stage, e.presence FROM "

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
        struct row row = row_of(rows, i);
        list.items[i] = (struct listed_tournament){
            .number = row_integer(row, "number"),
            .name = row_text(row, "name"),
            .format = (int)row_integer(row, "format"),
            .stage = (enum tournament_stage)row_integer(row, "stage"),
            .has_person =
                row_cell(row, "presence").type != CELL_NULL && row_integer(row, "presence") == PRESENT,
        };
    }
    return list;
}

static int compare_entrants(const void *a, const void *b)
{
    return ((const struct entrant *)a)->number - ((const struct entrant *)b)->number;
}

static struct entrants read_entrants(struct db *db, int64_t tournament)
{
    struct rows rows = QUERY(db,
                             "SELECT number, person, name, rating, army, presence, team FROM entrant "
                             "WHERE tournament = $1 AND number > 0",
                             as_integer(tournament));
    struct entrants list = {arena_allocate(db_arena(db), rows.count, sizeof *list.items), (int)rows.count};
    for (size_t i = 0; i < rows.count; i++) {
        struct row row = row_of(rows, i);
        list.items[i] = (struct entrant){(int)row_integer(row, "number"),
                                         row_text(row, "person"),
                                         name_in(row_cell(row, "name")),
                                         (int)row_integer(row, "rating"),
                                         row_text(row, "army"),
                                         (enum presence)row_integer(row, "presence"),
                                         row_text(row, "team")};
    }
    /* ORDER BY is slower. */
    qsort(list.items, (size_t)list.count, sizeof *list.items, compare_entrants);
    return list;
}

struct entrants entrants_of(struct db *db, int64_t tournament)
{
    return field_entrants(db, tournament, read_entrants);
}

void entrant_store(struct db *db, int64_t tournament, const struct entrant *entrant)
{
    field_note_entrant(db, tournament, entrant);
    db_note_change(db, (struct db_change){.tournament = tournament});
    QUERY(
        db,
        "INSERT INTO entrant (tournament, person, number, name, rating, army, presence, team) "
        "VALUES ($1, $2, $3, $4, $5, $6, $7, $8) ON CONFLICT (tournament, person) DO UPDATE SET "
        "name = excluded.name, rating = excluded.rating, army = excluded.army, presence = excluded.presence",
        as_integer(tournament), as_text(entrant->person), as_integer(entrant->number), as_text(entrant->name),
        as_integer(entrant->rating), as_text(entrant->army), as_integer(entrant->presence),
        as_text(entrant->team));
}

void entrant_drop(struct db *db, int64_t tournament, const struct entrant *entrant)
{
    field_note_other_change(db, tournament);
    db_note_change(db, (struct db_change){.tournament = tournament});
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

#define FIXTURES "SELECT number, round, board, white, black, game, result, lot, is_early FROM fixture "

static struct fixture fixture_of(struct row row)
{
    return (struct fixture){
        .number = (int)row_integer(row, "number"),
        .round = (int)row_integer(row, "round"),
        .board = (int)row_integer(row, "board"),
        .white = (int)row_integer(row, "white"),
        .black = (int)row_integer(row, "black"),
        .game = row_integer(row, "game"),
        .result = (enum fixture_result)row_integer(row, "result"),
        .lot = (int)row_integer(row, "lot"),
        .is_early = row_integer(row, "is_early"),
    };
}

static struct fixtures fixtures_from(struct db *db, struct rows rows)
{
    struct fixtures list = {arena_allocate(db_arena(db), rows.count, sizeof *list.items), (int)rows.count};
    for (size_t i = 0; i < rows.count; i++)
        list.items[i] = fixture_of(row_of(rows, i));
    return list;
}

static struct fixtures read_fixtures(struct db *db, int64_t tournament)
{
    return fixtures_from(db,
                         QUERY(db, FIXTURES "WHERE tournament = $1 ORDER BY number", as_integer(tournament)));
}

struct fixtures fixtures_of(struct db *db, int64_t tournament)
{
    return field_fixtures(db, tournament, read_fixtures);
}

int fixtures_counted(struct db *db, int64_t tournament)
{
    return (int)only_cell(
               QUERY(db, "SELECT number FROM fixture WHERE tournament = $1 ORDER BY number DESC LIMIT 1",
                     as_integer(tournament)))
        .integer;
}

struct fixtures fixtures_with_games_at(struct db *db, int64_t tournament, enum game_stage stage, int most)
{
    return fixtures_from(
        db, QUERY(db,
                  FIXTURES
                  "WHERE tournament = $1 AND result = 0 AND "
                  "(SELECT stage FROM game WHERE game.number = fixture.game) = $2 ORDER BY game LIMIT $3",
                  as_integer(tournament), as_integer(stage), as_integer(most)));
}

struct fixtures fixtures_with_games_waiting(struct db *db, int64_t tournament, enum wait_state wait, int most)
{
    return fixtures_from(
        db,
        QUERY(db,
              FIXTURES
              "WHERE tournament = $1 AND result = 0 AND "
              "(SELECT is_running FROM game WHERE game.number = fixture.game) = $2 ORDER BY game LIMIT $3",
              as_integer(tournament), as_integer(wait), as_integer(most)));
}

void fixture_store(struct db *db, int64_t tournament, const struct fixture *fixture)
{
    field_note_fixture(db, tournament, fixture);
    db_note_change(db, (struct db_change){.tournament = tournament});
    QUERY(db,
          "INSERT INTO fixture (tournament, number, round, board, white, black, game, result, lot, is_early) "
          "VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10) ON CONFLICT (tournament, number) DO UPDATE SET "
          "white = excluded.white, black = excluded.black, game = excluded.game, result = excluded.result, "
          "lot = excluded.lot, is_early = excluded.is_early",
          as_integer(tournament), as_integer(fixture->number), as_integer(fixture->round),
          as_integer(fixture->board), as_integer(fixture->white), as_integer(fixture->black),
          as_integer(fixture->game), as_integer(fixture->result), as_integer(fixture->lot),
          as_integer(fixture->is_early));
}

bool fixture_awaiting(struct db *db, int64_t tournament, int64_t game, struct fixture *fixture)
{
    /* The inner query needs only the index. Without it, SQLite reads all the tournament's fixtures. */
    struct rows rows = QUERY(
        db,
        FIXTURES "WHERE tournament = $1 AND number = "
                 "(SELECT number FROM fixture WHERE tournament = $1 AND game = $2 AND result = 0 LIMIT 1)",
        as_integer(tournament), as_integer(game));
    if (rows.count > 0) *fixture = fixture_of(row_of(rows, 0));
    return rows.count > 0;
}

bool fixtures_are_pending(struct db *db, int64_t tournament)
{
    return QUERY(db, "SELECT 1 FROM fixture WHERE tournament = $1 AND result = 0 LIMIT 1",
                 as_integer(tournament))
        .count;
}

void tournament_record_append(struct db *db, struct tournament_row *tournament, const char *lines)
{
    if (!*lines) return;
    tournament->record_parts++;
    QUERY(db, "INSERT INTO journal_part (tournament, number, lines) VALUES ($1, $2, $3)",
          as_integer(tournament->number), as_integer(tournament->record_parts), as_text(lines));
}

struct buffer tournament_record_stored(struct db *db, int64_t tournament)
{
    struct buffer record = {.arena = db_arena(db)};
    struct rows rows = QUERY(db, "SELECT lines FROM journal_part WHERE tournament = $1 ORDER BY number",
                             as_integer(tournament));
    for (size_t i = 0; i < rows.count; i++)
        buffer_add_text(&record, row_text(row_of(rows, i), "lines"));
    return record;
}

void tournament_records_change(struct db *db, const char *person,
                               void (*change)(struct buffer *out, const char *lines, const char *person))
{
    struct rows rows =
        QUERY(db,
              "SELECT tournament, number, lines FROM journal_part WHERE tournament IN "
              "(SELECT tournament FROM tournament_act WHERE author = $1) AND lines LIKE '% by %'",
              as_text(person));
    for (size_t i = 0; i < rows.count; i++) {
        struct row row = row_of(rows, i);
        struct buffer changed = {.arena = db_arena(db)};
        change(&changed, row_text(row, "lines"), person);
        if (same_text(buffer_text(&changed), row_text(row, "lines"))) continue;
        QUERY(db, "UPDATE journal_part SET lines = $3 WHERE tournament = $1 AND number = $2",
              as_integer(row_integer(row, "tournament")), as_integer(row_integer(row, "number")),
              as_text(buffer_text(&changed)));
    }
}

void tournaments_forget_name(struct db *db, const char *person)
{
    fields_note_person(db, person);
    QUERY(db, "UPDATE tournament SET organiser_name = NULL WHERE organiser = $1", as_text(person));
    QUERY(db, "UPDATE entrant SET name = NULL WHERE person = $1", as_text(person));
    QUERY(db,
          "UPDATE entrant SET army = NULL WHERE person = $1 AND "
          "(SELECT stage FROM tournament WHERE number = entrant.tournament) >= $2",
          as_text(person), as_integer(STAGE_COMPLETE));
}
