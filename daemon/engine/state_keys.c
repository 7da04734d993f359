#include "daemon/engine/state_keys.h"

#include <sodium.h>
#include <stdlib.h>

struct state_keys state_keys_derive(const struct keyring *keyring, const struct network *network)
{
    struct state_keys keys = {.count = keyring_newest(keyring)->number};
    char *purpose = format_string("%s state", network->name);
    keys.items = allocate(keys.count, sizeof *keys.items);
    keyring_derive(keyring, purpose, keys.items[0]);
    for (uint32_t number = 2; number <= keys.count; number++)
        generation_derive(keyring_generation(keyring, number), purpose, keys.items[number - 1]);
    free(purpose);
    return keys;
}

void state_keys_free(struct state_keys *keys)
{
    if (keys->items) sodium_memzero(keys->items, keys->count * sizeof *keys->items);
    free(keys->items);
    *keys = (struct state_keys){0};
}
