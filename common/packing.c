#include "common/packing.h"

#include <string.h>

static void pack_integer(struct buffer *out, uint64_t value, size_t width)
{
    uint8_t *bytes = buffer_extend(out, width);
    for (size_t i = 0; i < width; i++)
        bytes[i] = (uint8_t)(value >> (8 * i));
}

void pack_u8(struct buffer *out, uint8_t value)
{
    pack_integer(out, value, sizeof value);
}

void pack_u16(struct buffer *out, uint16_t value)
{
    pack_integer(out, value, sizeof value);
}

void pack_u32(struct buffer *out, uint32_t value)
{
    pack_integer(out, value, sizeof value);
}

void pack_u64(struct buffer *out, uint64_t value)
{
    pack_integer(out, value, sizeof value);
}

void pack_bytes(struct buffer *out, struct bytes bytes)
{
    pack_u32(out, (uint32_t)bytes.length);
    buffer_add(out, bytes.data, bytes.length);
}

void pack_text(struct buffer *out, const char *text)
{
    pack_bytes(out, (struct bytes){(const uint8_t *)text, text ? strlen(text) + 1 : 0});
}

static struct bytes take(struct unpacker *in, size_t length)
{
    if (length > in->rest.length) in->damaged = true;
    if (in->damaged || length == 0) return (struct bytes){0};
    struct bytes taken = {in->rest.data, length};
    in->rest.data += length;
    in->rest.length -= length;
    return taken;
}

static uint64_t unpack_integer(struct unpacker *in, size_t width)
{
    struct bytes bytes = take(in, width);
    uint64_t value = 0;
    for (size_t i = 0; i < bytes.length; i++)
        value |= (uint64_t)bytes.data[i] << (8 * i);
    return value;
}

uint8_t unpack_u8(struct unpacker *in)
{
    return (uint8_t)unpack_integer(in, sizeof(uint8_t));
}

uint16_t unpack_u16(struct unpacker *in)
{
    return (uint16_t)unpack_integer(in, sizeof(uint16_t));
}

uint32_t unpack_u32(struct unpacker *in)
{
    return (uint32_t)unpack_integer(in, sizeof(uint32_t));
}

uint64_t unpack_u64(struct unpacker *in)
{
    return unpack_integer(in, sizeof(uint64_t));
}

struct bytes unpack_bytes(struct unpacker *in)
{
    return take(in, unpack_u32(in));
}

const char *unpack_text(struct unpacker *in)
{
    struct bytes bytes = unpack_bytes(in);
    if (bytes.length == 0) return NULL;
    if (bytes.data[bytes.length - 1] == '\0') return (const char *)bytes.data;
    in->damaged = true;
    return NULL;
}

bool unpacked_whole(const struct unpacker *in)
{
    return !in->damaged && in->rest.length == 0;
}
