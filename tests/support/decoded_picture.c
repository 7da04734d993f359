#include "tests/support/decoded_picture.h"

#include <png.h>
#include <stdlib.h>
#include <string.h>

#include "common/utf8.h"
#include "tests/support/unit.h"

struct decoded_picture decode_drawing(struct bytes drawing)
{
    struct picture picture;
    assert_true(drawing_to_png(drawing, NULL, &picture));
    png_image image = {.version = PNG_IMAGE_VERSION};
    assert_true(png_image_begin_read_from_memory(&image, picture.png.data, picture.png.length));
    assert_int_equal(image.width, picture.width);
    assert_int_equal(image.height, picture.height);
    image.format = PNG_FORMAT_RGB;
    struct decoded_picture decoded = {.width = picture.width,
                                      .height = picture.height,
                                      .rgb = allocate((size_t)image.width * image.height, 3),
                                      .file_size = picture.png.length};
    assert_true(png_image_finish_read(&image, NULL, decoded.rgb, 0, NULL));
    assert_int_equal(image.warning_or_error, 0);
    assert_true(*picture.alt && utf8_is_valid(picture.alt, strlen(picture.alt)));
    memcpy(decoded.alt, picture.alt, sizeof decoded.alt);
    picture_free(&picture);
    return decoded;
}

struct decoded_picture decode_scene(const struct scene *scene)
{
    struct buffer drawing = {0};
    drawing_add_board(&drawing, scene);
    struct decoded_picture decoded = decode_drawing(buffer_bytes(&drawing));
    buffer_free(&drawing);
    return decoded;
}

void decoded_free(struct decoded_picture *picture)
{
    free(picture->rgb);
}

static const uint8_t *rgb_at(const struct decoded_picture *picture, int x, int y)
{
    return picture->rgb + 3 * (y * picture->width + x);
}

uint32_t decoded_pixel(const struct decoded_picture *picture, int x, int y)
{
    const uint8_t *rgb = rgb_at(picture, x, y);
    return (uint32_t)(rgb[0] << 16 | rgb[1] << 8 | rgb[2]);
}

bool decoded_differ(const struct decoded_picture *a, const struct decoded_picture *b, int x, int y, int width,
                    int height)
{
    for (int row = y; row < y + height; row++)
        if (memcmp(rgb_at(a, x, row), rgb_at(b, x, row), 3 * (size_t)width) != 0) return true;
    return false;
}
