#include "daemon/cli/backup_file.h"

#include <errno.h>
#include <inttypes.h>
#include <sodium.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "common/files.h"
#include "common/strings.h"

#define OPENING "chancellor backup "

enum {
    DIGITS = 16,
    HASH_DIGITS = 2 * crypto_hash_sha256_BYTES,
    FOOTER_SIZE = sizeof OPENING "1 " - 1 + 2 * (DIGITS + 1) + HASH_DIGITS + 1,
};

struct footer {
    char line[FOOTER_SIZE + 1];
    const char *hash;
    int64_t made, keys_length, database_length;
};

/* Hashes the first `length` bytes, and writes them to `copy` unless that is -1. */
static bool hash_start_of(int fd, int64_t length, int copy, char hex[HASH_DIGITS + 1])
{
    crypto_hash_sha256_state state;
    uint8_t chunk[1 << 16], hash[crypto_hash_sha256_BYTES];
    crypto_hash_sha256_init(&state);
    for (int64_t at = 0; at < length;) {
        ssize_t got =
            pread(fd, chunk, length - at < (int64_t)sizeof chunk ? (size_t)(length - at) : sizeof chunk, at);
        if (got == 0) errno = EIO;
        if (got <= 0 || (copy >= 0 && !write_all(copy, (struct bytes){chunk, (size_t)got}))) return false;
        crypto_hash_sha256_update(&state, chunk, (size_t)got);
        at += got;
    }
    crypto_hash_sha256_final(&state, hash);
    sodium_bin2hex(hex, HASH_DIGITS + 1, hash, sizeof hash);
    return true;
}

bool backup_seal(int fd, struct bytes keys, int64_t made, struct problem *problem)
{
    char hex[HASH_DIGITS + 1];
    bool sealed = lseek(fd, 0, SEEK_END) >= 0 && write_all(fd, keys) &&
                  dprintf(fd, OPENING "1 %0*" PRId64 " %0*zu ", DIGITS, made, DIGITS, keys.length) > 0 &&
                  hash_start_of(fd, lseek(fd, 0, SEEK_CUR), -1, hex) && dprintf(fd, "%s\n", hex) > 0;
    return sealed || problem_set(problem, "%s", strerror(errno));
}

static bool read_footer(int fd, struct footer *footer, struct problem *problem)
{
    *footer = (struct footer){0};
    off_t start = lseek(fd, 0, SEEK_END) - FOOTER_SIZE;
    if (start < 0 || pread(fd, footer->line, FOOTER_SIZE, start) != FOOTER_SIZE ||
        !after_prefix(footer->line, OPENING))
        return problem_set(
            problem, "it is not a backup, or it has been cut short. If it is compressed, unpack it first");
    char *rest = footer->line + strlen(OPENING);
    if (!same_text(strsep(&rest, " "), "1")) return problem_set(problem, "it was made by a newer Chancellor");
    const char *made = strsep(&rest, " "), *keys = strsep(&rest, " ");
    footer->hash = strsep(&rest, "\n");
    if (!footer->hash || !read_integer(made, 0, INT64_MAX, &footer->made) ||
        !read_integer(keys, 1, start < LARGEST_KEYS ? start : LARGEST_KEYS, &footer->keys_length))
        return problem_set(problem, "its last line is damaged");
    footer->database_length = start - footer->keys_length;
    return true;
}

bool backup_is_one(int fd)
{
    return read_footer(fd, &(struct footer){0}, &(struct problem){""});
}

bool backup_unpack(int fd, int database, struct buffer *keys, int64_t *made, struct problem *problem)
{
    struct footer footer;
    if (!read_footer(fd, &footer, problem)) return false;
    char hex[HASH_DIGITS + 1];
    size_t length = (size_t)footer.keys_length;
    int64_t hashed = footer.database_length + footer.keys_length + FOOTER_SIZE - HASH_DIGITS - 1;
    if (!hash_start_of(fd, hashed, database, hex) ||
        (database >= 0 && ftruncate(database, footer.database_length) != 0) ||
        pread(fd, buffer_extend(keys, length), length, footer.database_length) != footer.keys_length)
        return problem_set(problem, "%s", strerror(errno));
    *made = footer.made;
    return same_text(hex, footer.hash) || problem_set(problem, "it is damaged: its checksum does not match");
}
