/* PKWARE's APPNOTE.TXT, section 4.3. */
#include "common/zip.h"

#define ZLIB_CONST
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

#include "common/packing.h"

enum { FILE_MARK = 0x04034b50, DIRECTORY_MARK = 0x02014b50, END_MARK = 0x06054b50 };
enum { VERSION_NEEDED = 20, FIRST_OF_JANUARY_1980 = 0x21, MEMORY_LEVEL = 8 };

static struct buffer deflated(struct bytes contents)
{
    struct buffer out = {0};
    z_stream stream = {.next_in = contents.data, .avail_in = (uInt)contents.length};
    /* It can fail only for want of memory. */
    if (deflateInit2(&stream, Z_DEFAULT_COMPRESSION, Z_DEFLATED, -MAX_WBITS, MEMORY_LEVEL,
                     Z_DEFAULT_STRATEGY) != Z_OK)
        abort();
    stream.avail_out = (uInt)deflateBound(&stream, contents.length);
    stream.next_out = buffer_extend(&out, stream.avail_out);
    deflate(&stream, Z_FINISH);
    buffer_truncate(&out, stream.total_out);
    deflateEnd(&stream);
    return out;
}

/* The fields that a file's header and its entry in the directory share. */
static struct buffer description(const char *name, struct bytes contents, size_t packed_length)
{
    struct buffer out = {0};
    const uint16_t fields[] = {VERSION_NEEDED, 0 /* flags */, Z_DEFLATED, 0 /* time */,
                               FIRST_OF_JANUARY_1980};
    for (size_t i = 0; i < COUNT_OF(fields); i++)
        pack_u16(&out, fields[i]);
    pack_u32(&out, (uint32_t)crc32_z(0, contents.data, contents.length));
    pack_u32(&out, (uint32_t)packed_length);
    pack_u32(&out, (uint32_t)contents.length);
    pack_u16(&out, (uint16_t)strlen(name));
    pack_u16(&out, 0); /* extra fields */
    return out;
}

void zip_add(struct zip *zip, const char *name, struct bytes contents)
{
    static const uint8_t no_comment_disk_or_attributes[10];
    struct buffer packed = deflated(contents), shared = description(name, contents, packed.length);
    pack_u32(&zip->directory, DIRECTORY_MARK);
    pack_u16(&zip->directory, VERSION_NEEDED);
    buffer_add(&zip->directory, shared.data, shared.length);
    buffer_add(&zip->directory, no_comment_disk_or_attributes, sizeof no_comment_disk_or_attributes);
    pack_u32(&zip->directory, (uint32_t)zip->files.length);
    buffer_add_text(&zip->directory, name);

    pack_u32(&zip->files, FILE_MARK);
    buffer_add(&zip->files, shared.data, shared.length);
    buffer_add_text(&zip->files, name);
    buffer_add(&zip->files, packed.data, packed.length);
    zip->count++;
    buffer_free(&packed);
    buffer_free(&shared);
}

void zip_finish(struct zip *zip, struct buffer *out)
{
    buffer_add(out, buffer_text(&zip->files), zip->files.length);
    buffer_add(out, buffer_text(&zip->directory), zip->directory.length);
    pack_u32(out, END_MARK);
    pack_u32(out, 0);          /* this disk, and the directory's */
    pack_u16(out, zip->count); /* on this disk */
    pack_u16(out, zip->count);
    pack_u32(out, (uint32_t)zip->directory.length);
    pack_u32(out, (uint32_t)zip->files.length);
    pack_u16(out, 0); /* comment */
    buffer_free(&zip->files);
    buffer_free(&zip->directory);
}
