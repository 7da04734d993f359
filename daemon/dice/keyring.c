#include "daemon/dice/keyring.h"

#include <errno.h>
#include <fcntl.h>
#include <sodium.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "common/files.h"
#include "daemon/dice/lines.h"

enum { KEYRING_FORMAT = 1, KEYRING_MOST_BYTES = 256 * 1024 };

struct keyring {
    uint8_t lasting_secret[SECRET_BYTES];
    uint32_t count;
    struct key_generation *generations;
};

char *keyring_path(const char *folder)
{
    return format_string("%s/keys", folder);
}

static void wipe_buffer(struct buffer *buffer)
{
    if (buffer->data) sodium_memzero(buffer->data, buffer->capacity);
    buffer_free(buffer);
}

static void wipe_generations(struct keyring *keyring)
{
    if (keyring->generations)
        sodium_memzero(keyring->generations, keyring->count * sizeof *keyring->generations);
    free(keyring->generations);
}

void keyring_close(struct keyring *keyring)
{
    if (!keyring) return;
    wipe_generations(keyring);
    sodium_memzero(keyring, sizeof *keyring);
    free(keyring);
}

/* A generation's own secrets, as the file holds them. */
struct seeds {
    uint8_t signing[crypto_sign_SEEDBYTES];
    uint8_t chain[SECRET_BYTES];
};

static void add_generation(struct keyring *keyring, struct seeds *seeds)
{
    /* Not realloc(), which would leave the old secrets lying in freed memory. */
    struct key_generation *grown = allocate(keyring->count + 1, sizeof *grown);
    if (keyring->count > 0) memcpy(grown, keyring->generations, keyring->count * sizeof *grown);
    wipe_generations(keyring);
    keyring->generations = grown;

    struct key_generation *added = &grown[keyring->count++];
    added->number = keyring->count;
    crypto_sign_seed_keypair(added->public_key, added->signing_key, seeds->signing);
    sodium_bin2hex(added->public_key_hex, sizeof added->public_key_hex, added->public_key, PUBLIC_KEY_BYTES);
    memcpy(added->chain_secret, seeds->chain, SECRET_BYTES);
    sodium_memzero(seeds, sizeof *seeds);
}

static void add_random_generation(struct keyring *keyring)
{
    struct seeds seeds;
    randombytes_buf(&seeds, sizeof seeds);
    add_generation(keyring, &seeds);
}

static void write_generation(struct buffer *text, const struct key_generation *generation)
{
    uint8_t seed[crypto_sign_SEEDBYTES];
    crypto_sign_ed25519_sk_to_seed(seed, generation->signing_key);
    line_begin(text, "generation");
    line_add_number(text, generation->number);
    line_add_hex(text, seed, sizeof seed);
    line_add_hex(text, generation->chain_secret, SECRET_BYTES);
    line_end(text);
    sodium_memzero(seed, sizeof seed);
}

static bool save(const struct keyring *keyring, const char *path, struct problem *problem)
{
    struct buffer text = {0};
    buffer_format(&text, "chancellor keys %d\n", KEYRING_FORMAT);
    line_write_hex(&text, "secret", keyring->lasting_secret, SECRET_BYTES);
    for (uint32_t i = 0; i < keyring->count; i++)
        write_generation(&text, &keyring->generations[i]);

    uint8_t check[crypto_hash_sha256_BYTES];
    crypto_hash_sha256(check, (const uint8_t *)text.data, text.length);
    line_write_hex(&text, "check", check, sizeof check);
    bool saved = file_replace(path, buffer_bytes(&text), 0600, problem);
    wipe_buffer(&text);
    return saved;
}

static bool read_generation(struct line_reader *in, struct keyring *keyring)
{
    int64_t expected = keyring->count + 1;
    int64_t number;
    struct seeds seeds;
    if (expected > KEYRING_MOST_GENERATIONS || !line_number(in, "number", expected, expected, &number) ||
        !line_hex(in, "key", seeds.signing, sizeof seeds.signing) ||
        !line_hex(in, "secret", seeds.chain, sizeof seeds.chain) || !line_done(in))
        return false;
    add_generation(keyring, &seeds);
    return true;
}

/* Any 32 bytes make a key, so only the checksum can tell that a digit has changed. */
static bool read_check(struct line_reader *in)
{
    uint8_t stated[crypto_hash_sha256_BYTES];
    uint8_t actual[crypto_hash_sha256_BYTES];
    struct bytes checked = line_bytes_before(in);
    crypto_hash_sha256(actual, checked.data, checked.length);
    return line_is(in, "check") && line_hex(in, "checksum", stated, sizeof stated) && line_done(in) &&
           memcmp(stated, actual, sizeof actual) == 0 && !line_has_next(in);
}

static bool read_secrets(struct line_reader *in, struct keyring *keyring)
{
    if (!line_expect(in, "secret") || !line_hex(in, "secret", keyring->lasting_secret, SECRET_BYTES) ||
        !line_done(in) || !line_expect(in, "generation"))
        return false;
    do {
        if (!read_generation(in, keyring) || !line_next(in)) return false;
    } while (line_is(in, "generation"));
    return read_check(in);
}

static bool parse(struct bytes text, const char *path, struct keyring *keyring, struct problem *problem)
{
    struct problem unsaid; /* it may quote a secret */
    struct line_reader in = line_reader(text, NULL, &unsaid);
    int64_t format = 0;
    bool is_keys = line_expect(&in, "chancellor") && line_take(&in, "keys") &&
                   line_number(&in, "version", 1, INT32_MAX, &format) && line_done(&in);
    if (is_keys && format > KEYRING_FORMAT)
        return problem_set(problem, "%s was made by a newer version of Chancellor: upgrade this one", path);
    if (is_keys && read_secrets(&in, keyring)) return true;
    return problem_set(problem,
                       "%s is damaged (found at line %u) and has been left as it is. Restore it from a "
                       "backup: games in progress cannot go on without it",
                       path, in.number);
}

static struct keyring *load(const char *path, struct problem *problem)
{
    struct keyring *keyring = allocate(1, sizeof *keyring);
    struct buffer text = {0};
    bool loaded = file_read_text(path, KEYRING_MOST_BYTES, &text, problem);
    if (loaded) lines_mend_ending(&text);
    loaded = loaded && parse(buffer_bytes(&text), path, keyring, problem);
    wipe_buffer(&text);
    if (loaded) return keyring;
    keyring_close(keyring);
    return NULL;
}

static bool is_missing(const char *path)
{
    struct stat status;
    return lstat(path, &status) != 0 && errno == ENOENT;
}

/* Keeps two writers from losing each other's keys. Close the result to unlock; it is -1 on failure. */
static int lock(const char *path, struct problem *problem)
{
    char *lock_path = format_string("%s.lock", path);
    int fd = open(lock_path, O_RDWR | O_CREAT | O_CLOEXEC, 0600);
    int status = -1;
    while (fd >= 0 && (status = flock(fd, LOCK_EX)) != 0 && errno == EINTR)
        continue;
    if (status != 0) {
        problem_set(problem, "cannot lock %s: %s", lock_path, strerror(errno));
        if (fd >= 0) close(fd);
        fd = -1;
    }
    free(lock_path);
    return fd;
}

static bool create(const char *path, struct problem *problem)
{
    int held = lock(path, problem);
    if (held < 0) return false;
    bool exists = !is_missing(path);
    if (!exists) {
        struct keyring *keyring = allocate(1, sizeof *keyring);
        randombytes_buf(keyring->lasting_secret, SECRET_BYTES);
        add_random_generation(keyring);
        exists = save(keyring, path, problem);
        keyring_close(keyring);
    }
    close(held);
    return exists;
}

struct keyring *keyring_open(const char *folder, struct problem *problem)
{
    char *path = keyring_path(folder);
    struct keyring *keyring = NULL;
    if (is_missing(path))
        problem_set(problem, "%s is missing. If this host has run before, restore it from a backup", path);
    else
        keyring = load(path, problem);
    free(path);
    return keyring;
}

struct keyring *keyring_open_or_create(const char *folder, struct problem *problem)
{
    char *path = keyring_path(folder);
    bool exists = !is_missing(path) || (folder_make(folder, problem) && create(path, problem));
    struct keyring *keyring = exists ? load(path, problem) : NULL;
    free(path);
    return keyring;
}

/* The new file would belong to whoever wrote it, and the daemon could no longer read it. */
static bool may_replace(const char *path, struct problem *problem)
{
    struct stat status;
    if (stat(path, &status) != 0) return problem_set(problem, "cannot read %s: %s", path, strerror(errno));
    if (status.st_uid == geteuid()) return true;
    return problem_set(problem, "%s belongs to another user (id %u): run this as that user", path,
                       (unsigned)status.st_uid);
}

static bool rotate(struct keyring *keyring, const char *path, struct problem *problem)
{
    if (keyring->count == KEYRING_MOST_GENERATIONS)
        return problem_set(problem, "%s already holds %d keys, which is the limit", path,
                           KEYRING_MOST_GENERATIONS);
    add_random_generation(keyring);
    return save(keyring, path, problem);
}

struct keyring *keyring_rotate(const char *folder, struct problem *problem)
{
    char *path = keyring_path(folder);
    int held = may_replace(path, problem) ? lock(path, problem) : -1;
    struct keyring *keyring = held >= 0 ? load(path, problem) : NULL;
    if (keyring && !rotate(keyring, path, problem)) {
        keyring_close(keyring);
        keyring = NULL;
    }
    if (held >= 0) close(held);
    free(path);
    return keyring;
}

const struct key_generation *keyring_newest(const struct keyring *keyring)
{
    return &keyring->generations[keyring->count - 1];
}

const struct key_generation *keyring_generation(const struct keyring *keyring, uint32_t number)
{
    return number >= 1 && number <= keyring->count ? &keyring->generations[number - 1] : NULL;
}

void keyring_derive(const struct keyring *keyring, const char *name, uint8_t key[SECRET_BYTES])
{
    crypto_generichash(key, SECRET_BYTES, (const uint8_t *)name, strlen(name), keyring->lasting_secret,
                       SECRET_BYTES);
}

void generation_derive(const struct key_generation *generation, const char *name, uint8_t key[SECRET_BYTES])
{
    crypto_generichash(key, SECRET_BYTES, (const uint8_t *)name, strlen(name), generation->chain_secret,
                       SECRET_BYTES);
}
