#include "daemon/render/png.h"

#include <png.h>
#include <stdlib.h>

#include "common/log.h"
#include "daemon/render/deflate.h"

/* Writing to memory fails only when memory runs out, which is fatal throughout the program. */
static void give_up(png_structp png, png_const_charp message)
{
    (void)png;
    log_error("Cannot write a PNG: %s", message);
    abort();
}

static void add_bytes(png_structp png, png_bytep bytes, size_t length)
{
    buffer_add(png_get_io_ptr(png), bytes, length);
}

void canvas_to_png(const struct canvas *canvas, struct buffer *out)
{
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, give_up, NULL);
    png_infop info = png_create_info_struct(png);
    if (!info) give_up(png, "out of memory");
    png_set_write_fn(png, out, add_bytes, NULL);
    png_set_IHDR(png, info, (png_uint_32)canvas->width, (png_uint_32)canvas->height, 8,
                 PNG_COLOR_TYPE_PALETTE, PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT,
                 PNG_FILTER_TYPE_DEFAULT);
    png_set_PLTE(png, info, (png_const_colorp)canvas->palette->colours, PALETTE_SIZE);
    png_write_info(png, info);

    struct buffer packed = {0};
    size_t stride = canvas_stride(canvas);
    deflate_picture((struct bytes){canvas->rows, stride * (size_t)canvas->height}, stride, &packed);
    png_write_chunk(png, (png_const_bytep) "IDAT", (png_const_bytep)packed.data, packed.length);
    png_write_chunk(png, (png_const_bytep) "IEND", NULL, 0);
    buffer_free(&packed);
    png_destroy_write_struct(&png, &info);
}
