#include "daemon/host/tournaments/loaded_tournament.h"

#include <inttypes.h>
#include <string.h>

#include "daemon/host/people/ratings.h"
#include "daemon/record/record.h"
#include "daemon/tournament/formats/formats.h"

enum { FIRST_LOT_BYTES = 1 + LINK_BYTES };

/* Returns false. */
static bool fail_to_read(const struct loaded_tournament *tournament, const char *why)
{
    db_refuse(tournament->host->db, "tournament %" PRId64 " cannot be read: %s", tournament->row.number, why);
    return false;
}

static struct bytes copy_of(const struct loaded_tournament *tournament, const void *bytes, size_t length)
{
    return (struct bytes){arena_bytes(tournament->state.arena, bytes, length), length};
}

struct loaded_tournament *loaded_tournament_of(struct host *host, const struct tournament_row *row)
{
    struct arena *arena = host_arena(host);
    const struct loaded_tournament tournament = {
        .host = host,
        .row = *row,
        .variant = variant_find(row->variant),
        .state = {.arena = arena,
                  .format = format_of_code(row->format),
                  .version = (enum record_version)row->record_version,
                  .options = tournament_options_of(host->db, row->number),
                  .starters = row->starters,
                  .rounds = row->rounds,
                  .rounds_paired = row->rounds_paired},
        .lines = {.arena = arena},
    };
    return arena_bytes(arena, &tournament, sizeof tournament);
}

struct loaded_tournament *loaded_tournament_read_row(struct host *host, int64_t number)
{
    struct tournament_row row;
    if (!tournament_find(host->db, number, &row)) return NULL;
    struct loaded_tournament *tournament = loaded_tournament_of(host, &row);
    if (tournament->variant && tournament->state.format && row.stage <= STAGE_CANCELLED) return tournament;
    fail_to_read(tournament, "its game, system or stage is unknown");
    return NULL;
}

static bool seed_from_first_lot(struct loaded_tournament *tournament)
{
    const struct tournament_row *row = &tournament->row;
    if (row->first_lot.length == 0) return true;
    if (row->first_lot.length != FIRST_LOT_BYTES || !row->seed)
        return fail_to_read(tournament, "its first lot is damaged");
    struct roll lot = {.count = 1, .faces = {row->first_lot.data[0]}};
    memcpy(lot.link.bytes, row->first_lot.data + 1, LINK_BYTES);
    struct buffer seed = {.arena = tournament->state.arena};
    line_escape(&seed, row->seed);
    seeding_take_lot(&tournament->state, &lot, seed.data);
    return true;
}

bool loaded_tournament_read_entrants(struct loaded_tournament *tournament)
{
    struct entrants entrants = entrants_of(tournament->host->db, tournament->row.number);
    tournament->state.entrants = entrants.items;
    tournament->state.entrant_count = entrants.count;
    for (int i = 0; i < entrants.count; i++)
        entrants.items[i].number = i + 1;
    return seed_from_first_lot(tournament) && db_trouble(tournament->host->db) == DB_FINE;
}

bool loaded_tournament_read_state(struct loaded_tournament *tournament)
{
    struct db *db = tournament->host->db;
    struct tournament_state *state = &tournament->state;
    if (!loaded_tournament_read_entrants(tournament)) return false;
    struct fixtures fixtures = fixtures_of(db, tournament->row.number);
    state->acts = acts_of(db, tournament->row.number);
    for (int i = 0; i < fixtures.count; i++)
        if (!fixture_is_valid(state, fixture_add(state, fixtures.items[i])))
            return fail_to_read(tournament, "a pairing names no entrant");
    return db_trouble(db) == DB_FINE;
}

struct loaded_tournament *loaded_tournament_read(struct host *host, int64_t number)
{
    struct loaded_tournament *tournament = loaded_tournament_read_row(host, number);
    return tournament && loaded_tournament_read_state(tournament) ? tournament : NULL;
}

void loaded_tournament_save(struct loaded_tournament *tournament)
{
    tournament->row.rounds = tournament->state.rounds;
    tournament->row.starters = tournament->state.starters;
    tournament->row.rounds_paired = tournament->state.rounds_paired;
    tournament_record_append(tournament->host->db, &tournament->row, buffer_text(&tournament->lines));
    buffer_truncate(&tournament->lines, 0);
    tournament_store(tournament->host->db, &tournament->row);
}

const struct key_generation *tournament_keys(const struct loaded_tournament *tournament)
{
    const struct key_generation *keys =
        keyring_generation(tournament->host->keys, tournament->row.key_generation);
    if (!keys) fail_to_read(tournament, "the key file lacks the keys that it began under");
    return keys;
}

struct link tournament_make_chain(struct loaded_tournament *tournament, const struct key_generation *keys)
{
    struct chain chain;
    struct link commitment;
    chain_create(keys, &chain, &commitment);
    tournament->row.chain = copy_of(tournament, chain.bytes, CHAIN_BYTES);
    tournament->row.lots = 0;
    return commitment;
}

bool tournament_draw_lot(struct loaded_tournament *tournament, const char *message, struct roll *lot)
{
    struct tournament_row *row = &tournament->row;
    const struct key_generation *keys = tournament_keys(tournament);
    struct chain chain;
    if (keys && row->chain.length == CHAIN_BYTES && message) {
        memcpy(chain.bytes, row->chain.data, CHAIN_BYTES);
        if (roll_make(keys, &chain, row->lots + 1, message, 1, lot)) {
            row->lots++;
            row->chain = copy_of(tournament, chain.bytes, CHAIN_BYTES);
            return true;
        }
    }
    return fail_to_read(tournament, "its chain is damaged, or was made with other keys");
}

bool tournament_draw_first_lot(struct loaded_tournament *tournament, struct roll *lot)
{
    if (!tournament_draw_lot(tournament, tournament->row.seed, lot)) return false;
    tournament->state.starters = tournament->state.entrant_count;
    uint8_t stored[FIRST_LOT_BYTES] = {lot->faces[0]};
    memcpy(stored + 1, lot->link.bytes, LINK_BYTES);
    tournament->row.first_lot = copy_of(tournament, stored, sizeof stored);
    return seed_from_first_lot(tournament);
}

int tournament_first_face(const struct loaded_tournament *tournament)
{
    return tournament->row.first_lot.length > 0 ? tournament->row.first_lot.data[0] : 0;
}

const char *tournament_record(const struct loaded_tournament *tournament)
{
    struct buffer record = tournament_record_stored(tournament->host->db, tournament->row.number);
    return buffer_text(&record);
}

struct buffer tournament_proof(const struct loaded_tournament *tournament)
{
    struct buffer record = tournament_record_stored(tournament->host->db, tournament->row.number);
    const struct key_generation *keys = tournament_keys(tournament);
    if (keys) record_write_closing(&record, keys);
    return record;
}

int tournament_rating_of(const struct loaded_tournament *tournament, const char *person)
{
    struct rating rating =
        rating_now(tournament->host, tournament->row.venue.community, tournament->variant, person);
    int points = whole_points(rating.strength.points);
    return points < 0 ? 0 : points > HIGHEST_RATING ? HIGHEST_RATING : points;
}

void tournament_update_ratings(struct loaded_tournament *tournament)
{
    for (int i = 0; i < tournament->state.entrant_count; i++) {
        struct entrant *entrant = &tournament->state.entrants[i];
        int before = entrant->rating;
        entrant->rating = tournament_rating_of(tournament, entrant->person);
        if (entrant->rating != before) entrant_store(tournament->host->db, tournament->row.number, entrant);
    }
}
