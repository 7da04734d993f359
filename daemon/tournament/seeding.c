#include "daemon/tournament/seeding.h"

#include <pthread.h>
#include <sodium.h>
#include <stdlib.h>
#include <string.h>

#include "daemon/dice/lines.h"

enum { FEWEST_REMEMBERED = 64, LONGEST_REMEMBERED_ID = 63 };

void seeding_take_lot(struct tournament_state *state, const struct roll *lot, const char *spelled_seed)
{
    state->initial_colour = lot->faces[0] % 2 == 1 ? SEAT_WHITE : SEAT_BLACK;
    roll_digest(&lot->link, spelled_seed, state->lot_digest);
}

/* docs/organisers/tournament-record.md describes the hash. */
struct ticket {
    int entrant, rating;
    int lateness; /* 0 for those who are ordered by their hashes */
    uint8_t hash[crypto_hash_sha256_BYTES];
};

static void hash_person(const struct tournament_state *state, const char *person, uint8_t *hash)
{
    char digest[2 * ROLL_DIGEST_BYTES + 1];
    struct buffer text = {0};
    buffer_format(&text, "chancellor seeding 1\n%s\n",
                  sodium_bin2hex(digest, sizeof digest, state->lot_digest, ROLL_DIGEST_BYTES));
    line_escape(&text, person);
    buffer_add_char(&text, '\n');
    crypto_hash_sha256(hash, (const uint8_t *)text.data, text.length);
    buffer_free(&text);
}

/* Hashing a large field takes longer than ranking it, so each thread remembers the last one's hashes. */
struct known_hashes {
    uint8_t lot_digest[ROLL_DIGEST_BYTES];
    struct known_hash {
        char person[LONGEST_REMEMBERED_ID + 1];
        uint8_t hash[crypto_hash_sha256_BYTES];
    } by_index[MOST_ENTRANTS];
};

static _Thread_local struct known_hashes *known_hashes;
static pthread_key_t freed_with_thread;

static void make_thread_key(void)
{
    pthread_key_create(&freed_with_thread, free);
}

/* NULL for a field that is not worth it. */
static struct known_hash *known_hashes_for(const struct tournament_state *state)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    if (state->entrant_count < FEWEST_REMEMBERED || state->entrant_count > MOST_ENTRANTS) return NULL;
    if (!known_hashes) {
        known_hashes = allocate(1, sizeof *known_hashes);
        pthread_once(&once, make_thread_key);
        pthread_setspecific(freed_with_thread, known_hashes);
    }
    if (memcmp(known_hashes->lot_digest, state->lot_digest, ROLL_DIGEST_BYTES) != 0) {
        memset(known_hashes, 0, sizeof *known_hashes);
        memcpy(known_hashes->lot_digest, state->lot_digest, ROLL_DIGEST_BYTES);
    }
    return known_hashes->by_index;
}

/* `known` may be NULL. */
static struct ticket ticket_of(const struct tournament_state *state, const struct entrant *entrant,
                               struct known_hash *known)
{
    struct ticket ticket = {.entrant = entrant->number, .rating = entrant->rating};
    /* A late entrant knows the lot, and could choose an id that suits it. */
    if (state->version >= RECORD_VERSION_2 && state_has_started(state) && entrant->number > state->starters)
        ticket.lateness = entrant->number;
    size_t length = strlen(entrant->person);
    if (!known || length == 0 || length > LONGEST_REMEMBERED_ID) {
        hash_person(state, entrant->person, ticket.hash);
        return ticket;
    }
    if (strcmp(known->person, entrant->person) != 0) {
        memcpy(known->person, entrant->person, length + 1);
        hash_person(state, entrant->person, known->hash);
    }
    memcpy(ticket.hash, known->hash, sizeof ticket.hash);
    return ticket;
}

static int by_seeding(const void *left, const void *right)
{
    const struct ticket *a = left;
    const struct ticket *b = right;
    if (a->rating != b->rating) return b->rating - a->rating;
    return a->lateness != b->lateness ? a->lateness - b->lateness : memcmp(a->hash, b->hash, sizeof a->hash);
}

struct seeding seeding_of(const struct tournament_state *state)
{
    size_t count = (size_t)state->entrant_count;
    struct ticket *tickets = allocate(count + 1, sizeof *tickets);
    struct known_hash *known = known_hashes_for(state);
    for (size_t i = 0; i < count; i++)
        tickets[i] = ticket_of(state, &state->entrants[i], known ? &known[i] : NULL);
    qsort(tickets, count, sizeof *tickets, by_seeding);
    struct seeding seeding = {arena_allocate(state->arena, count + 1, sizeof(int)),
                              arena_allocate(state->arena, count + 1, sizeof(int))};
    for (int rank = 1; rank <= state->entrant_count; rank++) {
        seeding.entrant_at[rank] = tickets[rank - 1].entrant;
        seeding.rank_of[tickets[rank - 1].entrant] = rank;
    }
    free(tickets);
    return seeding;
}
