#include "daemon/tournament/seeding.h"

#include <sodium.h>
#include <stdlib.h>
#include <string.h>

#include "daemon/dice/lines.h"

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

static struct ticket ticket_of(const struct tournament_state *state, const struct entrant *entrant)
{
    struct ticket ticket = {.entrant = entrant->number, .rating = entrant->rating};
    /* A late entrant knows the lot, and could choose an id that suits it. */
    if (state->version >= RECORD_VERSION_2 && state_has_started(state) && entrant->number > state->starters)
        ticket.lateness = entrant->number;
    char digest[2 * ROLL_DIGEST_BYTES + 1];
    struct buffer text = {0};
    buffer_format(&text, "chancellor seeding 1\n%s\n",
                  sodium_bin2hex(digest, sizeof digest, state->lot_digest, ROLL_DIGEST_BYTES));
    line_escape(&text, entrant->person);
    buffer_add_char(&text, '\n');
    crypto_hash_sha256(ticket.hash, (const uint8_t *)text.data, text.length);
    buffer_free(&text);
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
    for (size_t i = 0; i < count; i++)
        tickets[i] = ticket_of(state, &state->entrants[i]);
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
