/* Canonical Huffman codes, as RFC 1951 has them. */
#pragma once

#include <stddef.h>
#include <stdint.h>

enum { HUFFMAN_SYMBOLS_MAX = 286, HUFFMAN_BITS_MAX = 15 };

struct code {
    uint16_t bits; /* in the order in which they are sent, from the lowest */
    uint8_t length;
};

/* Gives each symbol that occurs a code, shorter for the more frequent. At least two must occur. */
void huffman_codes(const uint32_t *frequencies, size_t count, struct code *codes);
