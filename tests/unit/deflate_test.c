/* Whatever our deflater packs, zlib must unpack to the same bytes. */
#include <stdlib.h>
#include <zlib.h>

#include "daemon/render/deflate.h"
#include "daemon/render/huffman.h"
#include "tests/support/unit.h"

static size_t assert_round_trip(const uint8_t *bytes, size_t length, size_t stride)
{
    uint8_t *exact = reallocate(NULL, length ? length : 1, 1); /* so that a sanitizer sees any overrun */
    for (size_t i = 0; i < length; i++)
        exact[i] = bytes[i];
    struct buffer packed = {0};
    deflate_picture((struct bytes){exact, length}, stride, &packed);
    uLongf unpacked_length = length + 1;
    uLong packed_length = packed.length;
    uint8_t *unpacked = allocate(unpacked_length, 1);
    assert_int_equal(uncompress2(unpacked, &unpacked_length, (const Bytef *)packed.data, &packed_length),
                     Z_OK);
    assert_int_equal(packed_length, packed.length);
    assert_int_equal(unpacked_length, length);
    assert_memory_equal(unpacked, bytes, length);
    free(unpacked);
    free(exact);
    buffer_free(&packed);
    return packed_length;
}

enum { SIZE = 200000 };
static uint8_t sample[SIZE];
static unsigned short seed[3] = {4, 5, 6};

static size_t below(size_t limit)
{
    return (size_t)nrand48(seed) % limit;
}

static void flat_input_of_every_short_length(void **unused)
{
    (void)unused;
    for (size_t i = 0; i < SIZE; i++)
        sample[i] = 255;
    for (size_t length = 0; length < 600; length++)
        assert_round_trip(sample, length, 1 + length % 7);
    assert_in_range(assert_round_trip(sample, SIZE, 565), 1, 500);
}

static void noise_fills_many_blocks(void **unused)
{
    (void)unused;
    for (size_t i = 0; i < SIZE; i++)
        sample[i] = (uint8_t)below(256);
    assert_in_range(assert_round_trip(sample, SIZE, 32768), SIZE, SIZE + SIZE / 50);
}

static void repeats_of_every_length_and_distance(void **unused)
{
    (void)unused;
    for (int round = 0; round < 20; round++) {
        size_t stride = 1 + below((size_t)1 << below(16));
        for (size_t at = 0; at < SIZE;) {
            sample[at++] = (uint8_t)below(256);
            size_t distance = below(2) ? stride : 1 + below((size_t)1 << below(17));
            for (size_t left = below((size_t)1 << below(10)); left > 0 && distance <= at && at < SIZE;
                 left--, at++)
                sample[at] = sample[at - distance];
        }
        assert_round_trip(sample, SIZE, stride);
    }
}

static void lopsided_frequencies_get_a_whole_code_of_legal_lengths(void **unused)
{
    (void)unused;
    enum { COUNT = 30 };
    uint32_t fibonacci[COUNT] = {1, 1};
    for (int i = 2; i < COUNT; i++)
        fibonacci[i] = fibonacci[i - 1] + fibonacci[i - 2];
    struct code codes[COUNT];
    huffman_codes(fibonacci, COUNT, codes);
    unsigned room = 0;
    for (int i = 0; i < COUNT; i++) {
        assert_in_range(codes[i].length, 1, HUFFMAN_BITS_MAX);
        room += 1U << (HUFFMAN_BITS_MAX - codes[i].length);
    }
    assert_int_equal(room, 1U << HUFFMAN_BITS_MAX);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(flat_input_of_every_short_length),
        cmocka_unit_test(noise_fills_many_blocks),
        cmocka_unit_test(repeats_of_every_length_and_distance),
        cmocka_unit_test(lopsided_frequencies_get_a_whole_code_of_legal_lengths),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
