#include "daemon/render/deflate.h"

#include <endian.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>
#ifdef __SSE2__
#include <emmintrin.h>
#endif

#include "daemon/render/huffman.h"

enum { SHORTEST_MATCH = 3, LONGEST_MATCH = 258, WINDOW = 32768 };
enum { END_OF_BLOCK = 256, FIRST_LENGTH_SYMBOL = 257, SYMBOLS = 286, DISTANCE_SYMBOLS = 30 };
enum { NO_DISTANCE = DISTANCE_SYMBOLS }; /* a literal's, whose code is empty */
enum { BLOCK_TOKENS = 16384, HASH_BITS = 13 };

/* A literal, or a match as its two symbols and the bits that refine each. */
struct token {
    uint16_t symbol, distance_extra;
    uint8_t distance_symbol, length_extra, length_extra_bits, distance_extra_bits;
};

struct bit_writer {
    uint8_t *at;
    uint64_t pending;
    unsigned count;
};

struct deflater {
    struct bytes input;
    size_t stride;
    uint32_t last_seen[1 << HASH_BITS]; /* where a token last began with these bytes */
    struct token tokens[BLOCK_TOKENS];
    size_t token_count;
    uint32_t frequencies[SYMBOLS], distance_frequencies[DISTANCE_SYMBOLS + 1];
    struct bit_writer writer;
};

static uint64_t load_word(const uint8_t *bytes)
{
    uint64_t word;
    memcpy(&word, bytes, sizeof word);
    return le64toh(word);
}

struct match {
    size_t length, distance;
};

static inline size_t match_length(const uint8_t *here, size_t distance, size_t most)
{
    const uint8_t *earlier = here - distance;
    size_t length = 0;
    for (; length + 8 <= most; length += 8) {
        uint64_t difference = load_word(here + length) ^ load_word(earlier + length);
        if (difference) return length + (size_t)__builtin_ctzll(difference) / 8;
    }
    while (length < most && here[length] == earlier[length])
        length++;
    return length;
}

/* Most matches are shorter than this, and are measured without a branch, since none could be predicted. */
enum { PROBE = 32 };

static inline size_t probe_match(const uint8_t *here, size_t distance)
{
#ifdef __SSE2__
    uint64_t same = 0;
    for (int at = 0; at < PROBE; at += 16) {
        __m128i ours = _mm_loadu_si128((const void *)(here + at));
        __m128i earlier = _mm_loadu_si128((const void *)(here + at - distance));
        same |= (uint64_t)_mm_movemask_epi8(_mm_cmpeq_epi8(ours, earlier)) << at;
    }
    return (size_t)__builtin_ctzll(~same);
#else
    return match_length(here, distance, PROBE);
#endif
}

/* The whole of a match that fills its first probe. */
static inline size_t long_match_length(const uint8_t *here, size_t distance, size_t most)
{
    size_t length = PROBE;
    for (; length + PROBE <= most; length += PROBE) {
        size_t more = probe_match(here + length, distance);
        if (more < PROBE) return length + more;
    }
    return length + match_length(here + length, distance, most - length);
}

static inline size_t choose(bool condition, size_t if_so, size_t if_not)
{
    return if_not ^ ((if_so ^ if_not) & -(size_t)condition);
}

static inline struct match best_of(struct match left, struct match above, struct match alike)
{
    bool is_above = above.length > left.length + 1;
    size_t length = choose(is_above, above.length, left.length);
    size_t distance = choose(is_above, above.distance, left.distance);
    bool is_alike = (alike.length > length + 1) & (alike.length > SHORTEST_MATCH);
    return (struct match){choose(is_alike, alike.length, length), choose(is_alike, alike.distance, distance)};
}

/* The best of three guesses: the pixel to the left, the row above, and the last token that began alike. */
static struct match find_match(struct deflater *deflater, size_t at)
{
    const uint8_t *here = deflater->input.data + at;
    size_t rest = deflater->input.length - at, most = rest < LONGEST_MATCH ? rest : LONGEST_MATCH;
    if (at == 0 || most < PROBE) return (struct match){0, 1};
    uint64_t hash = (load_word(here) << 24) * UINT64_C(0x9E3779B97F4A7C15) >> (64 - HASH_BITS);
    size_t back = at - deflater->last_seen[hash];
    deflater->last_seen[hash] = (uint32_t)at;
    size_t distances[] = {1, at >= deflater->stride ? deflater->stride : 1, choose(back <= WINDOW, back, 1)};
    struct match left = {probe_match(here, 1), 1};
    struct match above = {probe_match(here, distances[1]), distances[1]};
    struct match alike = {probe_match(here, distances[2]), distances[2]};
    if ((left.length | above.length | alike.length) & PROBE) {
        if (left.length == PROBE) left.length = long_match_length(here, 1, most);
        if (above.length == PROBE && left.length < most)
            above.length = long_match_length(here, above.distance, most);
        if (alike.length == PROBE && left.length < most && above.length < most)
            alike.length = long_match_length(here, alike.distance, most);
    }
    return best_of(left, above, alike);
}

/* Lengths and distances are both sent like floating-point numbers: a symbol for the exponent and the first
 * `precision` bits after the leading one, and then the other bits as they are. */
static unsigned extra_bits(size_t value, unsigned precision)
{
    unsigned magnitude = 31U - (unsigned)__builtin_clz((unsigned)value | 1U << precision);
    return magnitude - precision;
}

static struct token match_token(struct match match)
{
    size_t length = match.length - SHORTEST_MATCH, distance = match.distance - 1;
    unsigned length_bits = extra_bits(length, 2), distance_bits = extra_bits(distance, 1);
    struct token token = {
        .symbol = (uint16_t)(FIRST_LENGTH_SYMBOL + 4 * length_bits + (length >> length_bits)),
        .length_extra = (uint8_t)(length & ((1U << length_bits) - 1)),
        .length_extra_bits = (uint8_t)length_bits,
        .distance_symbol = (uint8_t)(2 * distance_bits + (distance >> distance_bits)),
        .distance_extra = (uint16_t)(distance & ((1U << distance_bits) - 1)),
        .distance_extra_bits = (uint8_t)distance_bits,
    };
    if (match.length == LONGEST_MATCH) {
        token.symbol = SYMBOLS - 1;
        token.length_extra = token.length_extra_bits = 0;
    }
    return token;
}

/* Reads until the block is full or the input ends, and returns where it stopped. */
static size_t read_block(struct deflater *deflater, size_t at)
{
    memset(deflater->frequencies, 0, sizeof deflater->frequencies);
    memset(deflater->distance_frequencies, 0, sizeof deflater->distance_frequencies);
    size_t count = 0;
    for (; at < deflater->input.length && count < BLOCK_TOKENS; count++) {
        struct match match = find_match(deflater, at);
        bool is_match = match.length >= SHORTEST_MATCH;
        struct token token = match_token((struct match){choose(is_match, match.length, SHORTEST_MATCH),
                                                        choose(is_match, match.distance, 1)});
        token.symbol = (uint16_t)choose(is_match, token.symbol, deflater->input.data[at]);
        token.distance_symbol = (uint8_t)choose(is_match, token.distance_symbol, NO_DISTANCE);
        at += choose(is_match, match.length, 1);
        deflater->distance_frequencies[token.distance_symbol]++;
        deflater->frequencies[token.symbol]++;
        deflater->tokens[count] = token;
    }
    deflater->token_count = count;
    return at;
}

static inline void put_bits(struct bit_writer *writer, unsigned bits, unsigned count)
{
    writer->pending |= (uint64_t)bits << writer->count;
    writer->count += count;
}

/* Call it before more than 56 bits are put. It writes a whole word, and keeps back the last part of a byte.
 */
static inline void flush_bits(struct bit_writer *writer)
{
    uint64_t word = htole64(writer->pending);
    memcpy(writer->at, &word, sizeof word);
    writer->at += writer->count / 8;
    writer->pending >>= writer->count & ~7U;
    writer->count %= 8;
}

/* The lengths of a block's codes are themselves coded. Here each takes a plain four bits, and none of the
 * three symbols for repeats is used: that would save a few dozen bytes. */
static void write_block_header(struct bit_writer *writer, const struct code *codes, bool last)
{
    enum { DYNAMIC_CODES = 2, LENGTH_SYMBOLS = 19, REPEAT_SYMBOLS = 3 };
    static const uint8_t reversed[16] = {0, 8, 4, 12, 2, 10, 6, 14, 1, 9, 5, 13, 3, 11, 7, 15};
    put_bits(writer, last, 1);
    put_bits(writer, DYNAMIC_CODES, 2);
    put_bits(writer, SYMBOLS - FIRST_LENGTH_SYMBOL, 5);
    put_bits(writer, DISTANCE_SYMBOLS - 1, 5);
    put_bits(writer, LENGTH_SYMBOLS - 4, 4);
    for (int i = 0; i < LENGTH_SYMBOLS; i++) {
        put_bits(writer, i < REPEAT_SYMBOLS ? 0 : 4, 3);
        flush_bits(writer);
    }
    for (int i = 0; i < SYMBOLS + DISTANCE_SYMBOLS; i++) {
        put_bits(writer, reversed[codes[i].length], 4);
        flush_bits(writer);
    }
}

static void write_block(struct deflater *deflater, bool last, struct buffer *out)
{
    /* Each alphabet needs two symbols to make a whole code. */
    deflater->frequencies[0]++;
    deflater->frequencies[END_OF_BLOCK]++;
    deflater->distance_frequencies[0]++;
    deflater->distance_frequencies[1]++;
    struct code codes[SYMBOLS + DISTANCE_SYMBOLS + 1], *distance_codes = codes + SYMBOLS;
    distance_codes[NO_DISTANCE] = (struct code){0};
    huffman_codes(deflater->frequencies, SYMBOLS, codes);
    huffman_codes(deflater->distance_frequencies, DISTANCE_SYMBOLS, distance_codes);

    enum { MOST_FOR_A_TOKEN = 6, MOST_FOR_THE_REST = 256 }; /* bytes */
    struct bit_writer writer = deflater->writer;
    writer.at = buffer_extend(out, deflater->token_count * MOST_FOR_A_TOKEN + MOST_FOR_THE_REST);
    write_block_header(&writer, codes, last);
    for (size_t i = 0; i < deflater->token_count; i++) {
        struct token token = deflater->tokens[i];
        struct code distance = distance_codes[token.distance_symbol];
        put_bits(&writer, codes[token.symbol].bits, codes[token.symbol].length);
        put_bits(&writer, token.length_extra, token.length_extra_bits);
        put_bits(&writer, distance.bits, distance.length);
        put_bits(&writer, token.distance_extra, token.distance_extra_bits);
        flush_bits(&writer);
    }
    put_bits(&writer, codes[END_OF_BLOCK].bits, codes[END_OF_BLOCK].length);
    if (last) put_bits(&writer, 0, 7);
    flush_bits(&writer);
    buffer_truncate(out, (size_t)((char *)writer.at - out->data));
    deflater->writer = writer;
}

/* With this many rows, no lane of sixteen bits can overflow. */
enum { LANES = 32, ROWS = 22, CHUNK = LANES * ROWS, ADLER_MODULUS = 65521 };

/* Adler-32's two sums, added up in lanes that the compiler turns into vector instructions. zlib adds a byte
 * at a time, and takes three times as long. */
static uint32_t checksum_of(struct bytes input)
{
    uint64_t sum = 1, sum_of_sums = 0;
    for (; input.length >= CHUNK; input.data += CHUNK, input.length -= CHUNK) {
        uint16_t sums[LANES] = {0}, sums_of_sums[LANES] = {0};
        for (const uint8_t *row = input.data; row < input.data + CHUNK; row += LANES) {
            for (size_t lane = 0; lane < LANES; lane++) {
                sums[lane] = (uint16_t)(sums[lane] + row[lane]);
                sums_of_sums[lane] = (uint16_t)(sums_of_sums[lane] + sums[lane]);
            }
        }
        uint32_t total = 0, weighted = 0;
        for (uint32_t lane = 0; lane < LANES; lane++) {
            total += sums[lane];
            weighted += LANES * (uint32_t)sums_of_sums[lane] - lane * sums[lane];
        }
        sum_of_sums = (sum_of_sums + CHUNK * sum + weighted) % ADLER_MODULUS;
        sum = (sum + total) % ADLER_MODULUS;
    }
    uLong so_far = sum_of_sums << 16 | sum;
    return (uint32_t)(input.length > 0 ? adler32_z(so_far, input.data, input.length) : so_far);
}

void deflate_picture(struct bytes pixels, size_t stride, struct buffer *out)
{
    static const uint8_t zlib_header[] = {0x78, 0x01};
    buffer_add(out, zlib_header, sizeof zlib_header);
    struct deflater *deflater = allocate(1, sizeof *deflater);
    deflater->input = pixels;
    deflater->stride = stride;
    size_t at = 0;
    do {
        at = read_block(deflater, at);
        write_block(deflater, at == pixels.length, out);
    } while (at < pixels.length);
    free(deflater);
    uint32_t checksum = htobe32(checksum_of(pixels));
    buffer_add(out, &checksum, sizeof checksum);
}
