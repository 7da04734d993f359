#include "adapters/http/backoff.h"

#include <sodium.h>

uint32_t backoff_next_ms(struct backoff *backoff)
{
    uint32_t doublings = backoff->failures < 31 ? backoff->failures : 31;
    uint64_t doubled = (uint64_t)backoff->first_ms << doublings;
    uint32_t span = doubled < backoff->longest_ms ? (uint32_t)doubled : backoff->longest_ms;
    backoff->failures++;
    return span - randombytes_uniform(span / 2 + 1);
}

void backoff_reset(struct backoff *backoff)
{
    backoff->failures = 0;
}
