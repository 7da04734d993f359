#include "adapters/http/health.h"

#include <sodium.h>
#include <string.h>

/* Longer than any wait before a request is tried again. */
#define FAULT_LASTS (90 * SECOND)
/* On a quiet host, no other request may come to show that only one place is broken. */
#define LONGEST_DOUBT (2 * MINUTE)

bool is_server_fault(enum http_failure failure, int status)
{
    if (failure == HTTP_ANSWERED) return status == 408 || status >= 500;
    return failure != HTTP_TOO_LARGE && failure != HTTP_FORBIDDEN;
}

static uint64_t hash_of(const char *place)
{
    static const unsigned char key[crypto_shorthash_KEYBYTES];
    uint64_t hash;
    crypto_shorthash((unsigned char *)&hash, (const unsigned char *)place, strlen(place), key);
    return hash;
}

static void note_success(struct health *health, uint64_t place)
{
    if (place == health->broken_place) health->broken_place = 0;
    if (health->faults > 0 && !health->is_widespread && place != health->place)
        health->broken_place = health->place;
    health->faults = 0;
}

static void note_fault(struct health *health, uint64_t place, int64_t now)
{
    if (place == health->broken_place) return;
    if (health->faults == 0 || now - health->last_fault > FAULT_LASTS)
        *health = (struct health){.first_fault = now, .place = place, .broken_place = health->broken_place};
    health->faults++;
    health->last_fault = now;
    health->is_widespread |= place != health->place;
}

void health_note(struct health *health, const char *place, bool is_fault, int64_t now)
{
    if (is_fault)
        note_fault(health, hash_of(place), now);
    else
        note_success(health, hash_of(place));
}

void health_note_ban(struct health *health, int64_t now)
{
    *health = (struct health){.faults = 2, .last_fault = now, .is_widespread = true};
}

bool health_is_failing(const struct health *health, int64_t now)
{
    return health->faults > 1 && now - health->last_fault <= FAULT_LASTS &&
           (health->is_widespread || now - health->first_fault <= LONGEST_DOUBT);
}
