/* The host's secrets: the file `keys` in the data folder, outside the database. Call sodium_init() first. */
#pragma once

#include <stdint.h>

#include "common/problem.h"

enum { PUBLIC_KEY_BYTES = 32, SECRET_BYTES = 32, KEYRING_MOST_GENERATIONS = 1000 };

/* A game keeps the generation that it began under, so store `number` with it. */
struct key_generation {
    uint32_t number; /* from 1 */
    uint8_t public_key[PUBLIC_KEY_BYTES];
    char public_key_hex[2 * PUBLIC_KEY_BYTES + 1];
    uint8_t signing_key[64];
    uint8_t chain_secret[SECRET_BYTES];
};

/* Read-only once open, so threads may share it. It does not notice a rotation: open it again. */
struct keyring;

/* Both give NULL, and leave the file as it is, if it is damaged or unreadable. keyring_open() also fails if
 * it is missing: use that one wherever games already depend on the keys. */
struct keyring *keyring_open(const char *folder, struct problem *problem);
struct keyring *keyring_open_or_create(const char *folder, struct problem *problem);

/* Adds a generation to the file, which a daemon may have open, and returns the keyring that includes it. */
struct keyring *keyring_rotate(const char *folder, struct problem *problem);

/* Wipes the secrets. NULL is fine. */
void keyring_close(struct keyring *keyring);

/* The generation for new games. Generations belong to the keyring. */
const struct key_generation *keyring_newest(const struct keyring *keyring);
/* NULL if there is no such generation. */
const struct key_generation *keyring_generation(const struct keyring *keyring, uint32_t number);

/* A key for the named purpose, such as "matrix state". Rotation never changes it. */
void keyring_derive(const struct keyring *keyring, const char *name, uint8_t key[SECRET_BYTES]);

/* A key for the named purpose that belongs to one generation. */
void generation_derive(const struct key_generation *generation, const char *name, uint8_t key[SECRET_BYTES]);

/* Where the file is, for backups and checks. The caller frees the path. */
NEVER_NULL char *keyring_path(const char *folder);
