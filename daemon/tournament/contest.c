#include "daemon/tournament/contest.h"

#include <inttypes.h>
#include <string.h>

#include "daemon/host/people/ratings.h"

enum { FIRST_LOT_BYTES = 1 + LINK_BYTES };

static bool is_unreadable(const struct contest *contest, const char *why)
{
    if (why)
        db_refuse(contest->host->db, "tournament %" PRId64 " cannot be read: %s", contest->it.number, why);
    return why != NULL;
}

static struct bytes kept(const struct contest *contest, const void *bytes, size_t length)
{
    return (struct bytes){arena_bytes(contest->event.arena, bytes, length), length};
}

static struct contest *contest_of(struct host *host, const struct tournament *it)
{
    struct arena *arena = host_arena(host);
    struct contest *contest = arena_allocate(arena, 1, sizeof *contest);
    *contest = (struct contest){
        .host = host,
        .it = *it,
        .variant = variant_find(it->variant),
        .event = {.arena = arena,
                  .format = it->format,
                  .rounds = it->rounds,
                  .rounds_paired = it->rounds_paired},
        .lines = {.arena = arena},
    };
    return contest;
}

static void note_terms(struct contest *contest)
{
    const struct tournament *it = &contest->it;
    record_write_date(&contest->lines, contest->host->date);
    record_write_note(&contest->lines, "clock", clock_typed(it->control).text);
    record_write_note(&contest->lines, "channel", it->venue.channel);
    record_write_note(&contest->lines, "organiser", it->organiser.id);
    if (contest->variant->uses_armies)
        record_write_note(&contest->lines, "price", arena_format(contest->event.arena, "%d", it->army_price));
}

struct contest *contest_create(struct host *host, const struct tournament *terms,
                               struct signed_commitment *commitment)
{
    const struct key_generation *keys = keyring_newest(host->keys);
    struct contest *contest = contest_of(host, terms);
    struct tournament *it = &contest->it;
    it->key_generation = keys->number;
    it->created = host->date;
    tournament_add(host->db, it);

    struct chain chain;
    struct journal_header header = {it->number, it->name, it->format, it->variant, {{0}}};
    chain_create(keys, &chain, &header.commitment);
    it->chain = kept(contest, chain.bytes, CHAIN_BYTES);
    *commitment = (struct signed_commitment){link_text(&header.commitment),
                                             journal_write_header(&contest->lines, keys, &header)};
    note_terms(contest);
    contest_save(contest);
    return contest;
}

struct contest *contest_open(struct host *host, int64_t number)
{
    struct tournament it;
    if (!tournament_find(host->db, number, &it)) return NULL;
    struct contest *contest = contest_of(host, &it);
    bool is_known = contest->variant && it.format <= FORMAT_KNOCKOUT && it.stage <= STAGE_CANCELLED;
    return is_unreadable(contest, is_known ? NULL : "its game, system or stage is unknown") ? NULL : contest;
}

static void take_first_lot(struct contest *contest)
{
    if (contest->it.first_lot.length != FIRST_LOT_BYTES || !contest->it.seed) return;
    struct roll lot = {.count = 1, .faces = {contest->it.first_lot.data[0]}};
    memcpy(lot.link.bytes, contest->it.first_lot.data + 1, LINK_BYTES);
    struct buffer seed = {.arena = contest->event.arena};
    line_escape(&seed, contest->it.seed);
    event_take_first_lot(&contest->event, &lot, seed.data);
}

bool contest_read_event(struct contest *contest)
{
    struct db *db = contest->host->db;
    struct event *event = &contest->event;
    struct entrants entrants = entrants_of(db, contest->it.number);
    struct fixtures fixtures = fixtures_of(db, contest->it.number);
    for (int i = 0; i < entrants.count; i++)
        event_add_entrant(event, entrants.items[i]);
    for (int i = 0; i < fixtures.count; i++)
        if (!event_could_have(event, event_add_fixture(event, fixtures.items[i])))
            return !is_unreadable(contest, "a pairing names no entrant");
    take_first_lot(contest);
    return db_trouble(db) == DB_FINE;
}

struct contest *contest_load(struct host *host, int64_t number)
{
    struct contest *contest = contest_open(host, number);
    return contest && contest_read_event(contest) ? contest : NULL;
}

void contest_save(struct contest *contest)
{
    contest->it.rounds = contest->event.rounds;
    contest->it.rounds_paired = contest->event.rounds_paired;
    journal_append(contest->host->db, &contest->it, buffer_text(&contest->lines));
    buffer_truncate(&contest->lines, 0);
    tournament_store(contest->host->db, &contest->it);
}

static int rating_of(const struct contest *contest, const char *person)
{
    struct rating rating = rating_now(contest->host, contest->it.venue.community, contest->variant, person);
    int points = whole_points(rating.strength.points);
    return points < 0 ? 0 : points > HIGHEST_RATING ? HIGHEST_RATING : points;
}

const struct entrant *contest_enter(struct contest *contest, const struct person *person, const char *army)
{
    struct entrant *entrant = event_find(&contest->event, person->id);
    bool is_new = !entrant;
    if (is_new)
        entrant =
            event_add_entrant(&contest->event, (struct entrant){.person = person->id,
                                                                .rating = rating_of(contest, person->id)});
    entrant->name = person->name;
    entrant->army = army;
    entrant->presence = PRESENT;
    entrant_store(contest->host->db, contest->it.number, entrant);
    if (contest->it.stage != STAGE_OPEN)
        (is_new ? journal_write_entrant : journal_write_presence)(&contest->lines, entrant);
    return entrant;
}

void contest_withdraw(struct contest *contest, struct entrant *entrant, enum presence why)
{
    struct event *event = &contest->event;
    entrant->presence = why;
    if (contest->it.stage != STAGE_OPEN) {
        entrant_store(contest->host->db, contest->it.number, entrant);
        journal_write_presence(&contest->lines, entrant);
        return;
    }
    entrant_drop(contest->host->db, contest->it.number, entrant);
    for (int i = entrant->number; i < event->entrant_count; i++) {
        event->entrants[i - 1] = event->entrants[i];
        event->entrants[i - 1].number = i;
    }
    event->entrant_count--;
}

static const struct key_generation *keys_of(const struct contest *contest)
{
    const struct key_generation *keys = keyring_generation(contest->host->keys, contest->it.key_generation);
    is_unreadable(contest, keys ? NULL : "the key file lacks the keys that it began under");
    return keys;
}

bool contest_draw_lot(struct contest *contest, struct roll *lot)
{
    struct tournament *it = &contest->it;
    const struct key_generation *keys = keys_of(contest);
    struct chain chain;
    if (keys && it->chain.length == CHAIN_BYTES && it->seed) {
        memcpy(chain.bytes, it->chain.data, CHAIN_BYTES);
        if (roll_make(keys, &chain, it->lots + 1, it->seed, 1, lot)) {
            it->lots++;
            it->chain = kept(contest, chain.bytes, CHAIN_BYTES);
            return true;
        }
    }
    return !is_unreadable(contest, "its chain is damaged, or was made with other keys");
}

bool contest_start(struct contest *contest, int rounds)
{
    struct event *event = &contest->event;
    struct roll lot;
    if (!contest_draw_lot(contest, &lot)) return false;
    uint8_t stored[FIRST_LOT_BYTES] = {lot.faces[0]};
    memcpy(stored + 1, lot.link.bytes, LINK_BYTES);
    contest->it.first_lot = kept(contest, stored, sizeof stored);
    take_first_lot(contest);

    for (struct entrant *entrant = event->entrants; entrant < event->entrants + event->entrant_count;
         entrant++) {
        int rating = rating_of(contest, entrant->person);
        if (rating != entrant->rating) {
            entrant->rating = rating;
            entrant_store(contest->host->db, contest->it.number, entrant);
        }
        journal_write_entrant(&contest->lines, entrant);
    }
    event->rounds = rounds;
    journal_write_start(&contest->lines, contest->it.seed, &lot, rounds);
    contest->it.stage = STAGE_BREAK;
    return true;
}

void contest_end(struct contest *contest, enum tournament_stage how)
{
    contest->it.stage = how;
    contest->it.chain = (struct bytes){0};
    journal_write_end(&contest->lines, how);
}

struct buffer contest_proof(const struct contest *contest)
{
    struct buffer record = journal_stored(contest->host->db, contest->it.number);
    const struct key_generation *keys = keys_of(contest);
    if (keys && record.length > 0) record_write_closing(&record, keys);
    return record;
}
