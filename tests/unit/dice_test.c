/* Keys, chains and faces. */
#include <sodium.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "common/files.h"
#include "daemon/dice/faces.h"
#include "daemon/dice/roll.h"
#include "tests/support/unit.h"

struct folder {
    char path[32];
    char *keys;
    struct problem problem;
};

static int make_folder(void **state)
{
    struct folder *folder = *state = allocate(1, sizeof *folder);
    strcpy(folder->path, "/tmp/chancellor-XXXXXX");
    assert_non_null(mkdtemp(folder->path));
    folder->keys = keyring_path(folder->path);
    return 0;
}

/* It fails if a test has left any other file behind. */
static int remove_folder(void **state)
{
    struct folder *folder = *state;
    char *lock = format_string("%s.lock", folder->keys);
    unlink(lock);
    unlink(folder->keys);
    int status = rmdir(folder->path);
    free(lock);
    free(folder->keys);
    free(folder);
    return status;
}

static struct buffer contents_of(struct folder *folder)
{
    struct buffer text = {0};
    assert_true(file_read(folder->keys, 1 << 20, &text, &folder->problem));
    return text;
}

static void keys_are_made_once_for_the_owner_alone(void **state)
{
    struct folder *folder = *state;
    assert_null(keyring_open(folder->path, &folder->problem));
    assert_non_null(strstr(folder->problem.text, "is missing"));

    mode_t mask = umask(0);
    struct keyring *made = keyring_open_or_create(folder->path, &folder->problem);
    umask(mask);
    struct stat status;
    assert_int_equal(stat(folder->keys, &status), 0);
    assert_int_equal(status.st_mode & 0777, 0600);

    struct keyring *again = keyring_open_or_create(folder->path, &folder->problem);
    assert_int_equal(keyring_newest(again)->number, 1);
    assert_memory_equal(keyring_newest(made), keyring_newest(again), sizeof(struct key_generation));
    keyring_close(made);
    keyring_close(again);
}

static void rotation_keeps_old_keys_and_derived_keys(void **state)
{
    struct folder *folder = *state;
    struct keyring *old = keyring_open_or_create(folder->path, &folder->problem);
    keyring_close(keyring_rotate(folder->path, &folder->problem));
    struct keyring *new = keyring_open(folder->path, &folder->problem);

    const struct key_generation *first = keyring_newest(old), *second = keyring_newest(new);
    assert_int_equal(second->number, 2);
    assert_memory_equal(keyring_generation(new, 1), first, sizeof *first);
    assert_string_not_equal(first->public_key_hex, second->public_key_hex);
    assert_memory_not_equal(first->chain_secret, second->chain_secret, SECRET_BYTES);
    assert_null(keyring_generation(new, 0));
    assert_null(keyring_generation(new, 3));

    uint8_t before[SECRET_BYTES], after[SECRET_BYTES], other[SECRET_BYTES];
    keyring_derive(old, "store", before);
    keyring_derive(new, "store", after);
    keyring_derive(new, "other", other);
    assert_memory_equal(before, after, SECRET_BYTES);
    assert_memory_not_equal(before, other, SECRET_BYTES);
    keyring_close(old);
    keyring_close(new);
}

static void writers_at_once_lose_no_key(void **state)
{
    enum { WRITERS = 6 };
    struct folder *folder = *state;
    for (int i = 0; i < WRITERS; i++) {
        if (fork() != 0) continue;
        _exit(!keyring_open_or_create(folder->path, &folder->problem) ||
              !keyring_rotate(folder->path, &folder->problem));
    }
    for (int i = 0, status; i < WRITERS; i++) {
        assert_true(wait(&status) > 0);
        assert_int_equal(status, 0);
    }
    struct keyring *keyring = keyring_open(folder->path, &folder->problem);
    assert_int_equal(keyring_newest(keyring)->number, 1 + WRITERS);
    keyring_close(keyring);
}

static void expect_refused_and_untouched(struct folder *folder, struct bytes text, const char *why)
{
    assert_true(file_write(folder->keys, text, &folder->problem));
    assert_null(keyring_rotate(folder->path, &folder->problem));
    assert_null(keyring_open_or_create(folder->path, &folder->problem));
    if (why) assert_non_null(strstr(folder->problem.text, why));
    struct buffer after = contents_of(folder);
    assert_int_equal(after.length, text.length);
    assert_memory_equal(buffer_text(&after), text.data, text.length);
    buffer_free(&after);
}

static void damage_anywhere_is_reported_and_left_alone(void **state)
{
    struct folder *folder = *state;
    keyring_close(keyring_open_or_create(folder->path, &folder->problem));
    struct buffer text = contents_of(folder);
    for (size_t i = 0; i + 1 < text.length; i++) {
        expect_refused_and_untouched(folder, (struct bytes){(const uint8_t *)text.data, i}, "is damaged");
        char was = text.data[i];
        text.data[i] = was == '0' ? '1' : '0';
        expect_refused_and_untouched(folder, buffer_bytes(&text), "is damaged");
        text.data[i] = was;
    }
    expect_refused_and_untouched(folder, bytes_of_text("chancellor keys 2\n"), "newer version");
    buffer_free(&text);
}

static const struct key_generation some_keys = {.chain_secret = {1}};

static void no_roll_is_made_from_a_damaged_or_spent_chain(void **state)
{
    (void)state;
    struct chain chain;
    struct link commitment;
    struct roll roll;
    chain_create(&some_keys, &chain, &commitment);
    assert_true(roll_make(&some_keys, &chain, 1, "console:1", 2, &roll));
    assert_false(roll_make(&some_keys, &chain, CHAIN_LENGTH + 1, "console:1", 2, &roll));
    chain.bytes[CHAIN_BYTES - 1] ^= 1;
    assert_false(roll_make(&some_keys, &chain, 2, "console:1", 2, &roll));
}

static void every_link_hashes_to_the_one_before(void **state)
{
    (void)state;
    static struct link links[CHAIN_LENGTH + 1];
    struct chain chain;
    chain_create(&some_keys, &chain, &links[0]);
    const struct chain first = chain;
    for (unsigned k = 1; k <= CHAIN_LENGTH; k++) {
        assert_true(chain_link(&some_keys, &chain, k, &links[k]));
        assert_true(link_follows(&links[k], &links[k - 1]));
        if (k < CHAIN_LENGTH) assert_null(memmem(chain.bytes, CHAIN_BYTES, links[k].bytes, 8));
    }

    struct link link;
    assert_false(chain_link(&some_keys, &chain, 0, &link));
    assert_false(chain_link(&some_keys, &chain, CHAIN_LENGTH + 1, &link));
    for (unsigned k = 1; k <= CHAIN_LENGTH; k += 89) {
        struct chain stale = first;
        assert_true(chain_link(&some_keys, &stale, k, &link));
        assert_memory_equal(&link, &links[k], sizeof link);
        assert_true(chain_link(&some_keys, &chain, CHAIN_LENGTH + 1 - k, &link));
        assert_memory_equal(&link, &links[CHAIN_LENGTH + 1 - k], sizeof link);
    }
}

static void a_chain_is_useless_without_its_secret(void **state)
{
    (void)state;
    struct chain chain, other;
    struct link commitment, link;
    chain_create(&some_keys, &chain, &commitment);
    chain_create(&some_keys, &other, &link);
    assert_memory_not_equal(&commitment, &link, sizeof link);
    assert_false(chain_link(&(struct key_generation){.chain_secret = {2}}, &chain, 1, &link));
    for (size_t i = 0; i < CHAIN_BYTES; i++) {
        other = chain;
        other.bytes[i] ^= 1;
        assert_false(chain_link(&some_keys, &other, 1, &link));
    }
}

/* The figures come from sha256sum, as in docs/players/dice.md. */
static void the_manuals_example_rolls_3_and_4(void **state)
{
    (void)state;
    struct link link;
    sodium_hex2bin(link.bytes, LINK_BYTES, "50d858e0985ecc7f60418aaf0cc5ab587f42c2570a884095a9e8ccacd0f6545c",
                   64, NULL, NULL, NULL);
    struct link before = link_before(&link);
    assert_string_equal(link_text(&before).hex,
                        "96cf46f9e9312ea9ad00f5f9e63b25643f701246357068549a6c2ea3d163bf1e");
    assert_memory_equal(roll_of(&link, "discord:1453012345678901234", 2).faces, "\3\4", 2);
}

static void a_roll_hashes_the_message_as_the_record_spells_it(void **state)
{
    (void)state;
    struct chain chain;
    struct link commitment;
    chain_create(&some_keys, &chain, &commitment);
    for (unsigned k = 1; k <= 20; k++) {
        struct roll roll;
        assert_true(roll_make(&some_keys, &chain, k, "matrix:$a b%\n\xff", 2, &roll));
        assert_memory_equal(roll.faces, roll_of(&roll.link, "matrix:$a%20b%25%0A\uFFFD", 2).faces, 2);
    }
}

static void high_bytes_are_skipped_and_a_spent_digest_is_hashed_again(void **state)
{
    (void)state;
    uint8_t digest[32] = {252, 251, 253, 254, 255, 0};
    uint8_t faces[2];
    dice_faces(digest, 2, faces);
    assert_memory_equal(faces, "\6\1", 2);

    /* The SHA-256 of 32 bytes of ff begins af 96: 175 and 150. */
    memset(digest, 0xff, sizeof digest);
    dice_faces(digest, 2, faces);
    assert_memory_equal(faces, "\2\1", 2);
}

static void each_face_has_the_same_number_of_bytes(void **state)
{
    (void)state;
    int counts[7] = {0};
    for (int byte = 0; byte < 252; byte++) {
        uint8_t face;
        dice_faces((uint8_t[32]){(uint8_t)byte}, 1, &face);
        counts[face]++;
    }
    for (int face = 1; face <= 6; face++)
        assert_int_equal(counts[face], 42);
}

static void pairs_of_faces_are_uniform(void **state)
{
    (void)state;
    enum { EXPECTED = 2000, PAIRS = 36 };
    int counts[PAIRS] = {0};
    struct link link = {{42}};
    for (long i = 0; i < (long)EXPECTED * PAIRS; i++) {
        char message[40];
        snprintf(message, sizeof message, "discord:%ld", 1453012345678901234 + i / 3);
        link = link_before(&link);
        struct roll roll = roll_of(&link, message, 2);
        counts[(roll.faces[0] - 1) * 6 + roll.faces[1] - 1]++;
    }
    double chi_square = 0;
    for (int i = 0; i < PAIRS; i++)
        chi_square += (double)(counts[i] - EXPECTED) * (counts[i] - EXPECTED) / EXPECTED;
    /* With 35 degrees of freedom, fair dice fall outside each bound once in a thousand seeds. */
    assert_true(chi_square > 14.7 && chi_square < 66.6);
}

#define in_a_folder(test) cmocka_unit_test_setup_teardown(test, make_folder, remove_folder)

int main(void)
{
    const struct CMUnitTest tests[] = {
        in_a_folder(keys_are_made_once_for_the_owner_alone),
        in_a_folder(rotation_keeps_old_keys_and_derived_keys),
        in_a_folder(writers_at_once_lose_no_key),
        in_a_folder(damage_anywhere_is_reported_and_left_alone),
        cmocka_unit_test(no_roll_is_made_from_a_damaged_or_spent_chain),
        cmocka_unit_test(every_link_hashes_to_the_one_before),
        cmocka_unit_test(a_chain_is_useless_without_its_secret),
        cmocka_unit_test(the_manuals_example_rolls_3_and_4),
        cmocka_unit_test(a_roll_hashes_the_message_as_the_record_spells_it),
        cmocka_unit_test(high_bytes_are_skipped_and_a_spent_digest_is_hashed_again),
        cmocka_unit_test(each_face_has_the_same_number_of_bytes),
        cmocka_unit_test(pairs_of_faces_are_uniform),
    };
    return sodium_init() < 0 || cmocka_run_group_tests(tests, NULL, NULL);
}
