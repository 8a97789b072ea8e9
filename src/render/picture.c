#include "render/picture.h"

#include "base/color.h"
#include "platform/file.h"
#include "render/gl.h"

#include <png.h>
#include <stb_image_write.h>
#include <string.h>

static uint8_t *pixel_at(const Picture *picture, int x, int y)
{
    return picture->pixels + ((size_t)y * (size_t)picture->width + (size_t)x) * 4;
}

Picture picture_create(int width, int height)
{
    return (Picture){width, height, mem_alloc((size_t)width * (size_t)height, 4)};
}

Picture picture_read(unsigned framebuffer, int width, int height)
{
    const Picture picture = picture_create(width, height);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, framebuffer);
    glReadPixels(0, 0, width, height, GL_RGBA, GL_UNSIGNED_BYTE, picture.pixels);

    const size_t row_size = (size_t)width * 4;
    uint8_t *spare = mem_alloc(row_size, 1);
    for (int y = 0; y < height / 2; y++) {
        memcpy(spare, pixel_at(&picture, 0, y), row_size);
        memcpy(pixel_at(&picture, 0, y), pixel_at(&picture, 0, height - 1 - y), row_size);
        memcpy(pixel_at(&picture, 0, height - 1 - y), spare, row_size);
    }
    free(spare);
    return picture;
}

Err picture_encode_png(const Picture *picture, Buffer *out, Error *error)
{
    png_image image = {
        .version = PNG_IMAGE_VERSION,
        .width = (png_uint_32)picture->width,
        .height = (png_uint_32)picture->height,
        .format = PNG_FORMAT_RGBA,
    };
    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
    array_reserve(out, size);
    if (!png_image_write_to_memory(&image, out->items, &size, 0, picture->pixels, 0, NULL))
        return error_set(error, ERR_IO, "cannot encode it: %s", image.message);
    out->count = size;
    return ERR_NONE;
}

bool picture_decode_png(Bytes file, Picture *out)
{
    enum { LARGEST = 4096 };
    png_image image = {.version = PNG_IMAGE_VERSION};
    if (!png_image_begin_read_from_memory(&image, file.data, file.size) || image.width > LARGEST ||
        image.height > LARGEST) {
        png_image_free(&image);
        return false;
    }
    image.format = PNG_FORMAT_RGBA;
    *out = picture_create((int)image.width, (int)image.height);
    const bool is_read = png_image_finish_read(&image, NULL, out->pixels, 0, NULL);
    if (!is_read)
        free(out->pixels);
    return is_read;
}

Err picture_write_png(const Picture *picture, const char *path, Error *error)
{
    Buffer encoded = {0};
    Err result = picture_encode_png(picture, &encoded, error);
    result = result ? result : file_write(path, buffer_bytes(&encoded), error);
    array_free(&encoded);
    if (result != ERR_NONE)
        error_prefix(error, "%s", path);
    return result;
}

Picture picture_shrink(const Picture *picture, int factor)
{
    float light_of[256];
    for (int byte = 0; byte < 256; byte++)
        light_of[byte] = srgb_to_linear((float)byte / 255);

    const Picture small = picture_create(picture->width / factor, picture->height / factor);
    for (int y = 0; y < small.height; y++) {
        for (int x = 0; x < small.width; x++) {
            float light[3] = {0}, weight = 0;
            for (int i = 0; i < factor * factor; i++) {
                const uint8_t *from = pixel_at(picture, x * factor + i % factor, y * factor + i / factor);
                weight += from[3];
                for (int channel = 0; channel < 3; channel++)
                    light[channel] += light_of[from[channel]] * from[3];
            }
            uint8_t *to = pixel_at(&small, x, y);
            for (int channel = 0; channel < 3 && weight > 0; channel++)
                to[channel] = (uint8_t)lroundf(linear_to_srgb(light[channel] / weight) * 255);
            to[3] = (uint8_t)lroundf(weight / (float)(factor * factor));
        }
    }
    return small;
}

double picture_difference(const Picture *a, const Picture *b)
{
    const size_t count = (size_t)a->width * (size_t)a->height;
    size_t differing = 0;
    for (size_t pixel = 0; pixel < count; pixel++) {
        bool differs = false;
        for (size_t at = pixel * 4; at < pixel * 4 + 4; at++)
            differs |= abs(a->pixels[at] - b->pixels[at]) > 8;
        differing += differs;
    }
    return (double)differing / (double)count;
}

LightPicture light_picture_create(int width, int height)
{
    return (LightPicture){width, height, NEW_ARRAY(Vec3, (size_t)width * (size_t)height)};
}

LightPicture light_picture_shrink(const LightPicture *picture, int factor)
{
    const LightPicture small = light_picture_create(picture->width / factor, picture->height / factor);
    for (int y = 0; y < small.height * factor; y++)
        for (int x = 0; x < small.width * factor; x++) {
            Vec3 *sum = &small.pixels[y / factor * small.width + x / factor];
            *sum =
                vec3_add_scaled(*sum, picture->pixels[y * picture->width + x], 1 / (float)(factor * factor));
        }
    return small;
}

static void append(void *context, void *bytes, int count)
{
    write_bytes(context, bytes, (size_t)count);
}

Err light_picture_write_hdr(const LightPicture *picture, const char *path, Error *error)
{
    const size_t width = (size_t)picture->width, count = width * (size_t)picture->height;
    Vec3 *rows = NEW_ARRAY(Vec3, count);
    for (size_t i = 0; i < count; i++)
        rows[i] = vec3_max(picture->pixels[count - width - i / width * width + i % width], vec3(0, 0, 0));
    Buffer encoded = {0};
    const Err result =
        stbi_write_hdr_to_func(append, &encoded, picture->width, picture->height, 3, rows->axis)
            ? file_write(path, buffer_bytes(&encoded), error)
            : error_set(error, ERR_IO, "cannot encode it");
    array_free(&encoded);
    free(rows);
    if (result != ERR_NONE)
        error_prefix(error, "%s", path);
    return result;
}
