/* The byte layout of stored values: integers little-endian, and byte strings after a 32-bit length. */
#pragma once

#include <stdbool.h>

#include "common/buffer.h"

void pack_u8(struct buffer *out, uint8_t value);
void pack_u16(struct buffer *out, uint16_t value);
void pack_u32(struct buffer *out, uint32_t value);
void pack_u64(struct buffer *out, uint64_t value);
void pack_bytes(struct buffer *out, struct bytes bytes);
/* Stored with its NUL, so that it can be read in place. NULL and "" are stored differently. */
void pack_text(struct buffer *out, const char *text);

/* Reading past the end gives zeros and sets `damaged`, so one check at the end will do. */
struct unpacker {
    struct bytes rest;
    bool damaged;
};

uint8_t unpack_u8(struct unpacker *in);
uint16_t unpack_u16(struct unpacker *in);
uint32_t unpack_u32(struct unpacker *in);
uint64_t unpack_u64(struct unpacker *in);
/* These two point into the packed bytes. */
struct bytes unpack_bytes(struct unpacker *in);
const char *unpack_text(struct unpacker *in);

/* Whether everything was read, and no more. */
bool unpacked_whole(const struct unpacker *in);
