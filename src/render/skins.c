#include "render/skins.h"

#include "base/hash.h"
#include "base/map.h"
#include "platform/thread.h"
#include "render/picture.h"
#include "world/parts/surfaces.h"

struct Skins {
    Mutex *mutex; // held to add one
    Map by_name;
    atomic_uint count;
    Skin *items[SKINS_MOST];
};

Skins *skins_create(void)
{
    Skins *skins = NEW(Skins);
    skins->mutex = mutex_create();
    return skins;
}

void skins_destroy(Skins *skins)
{
    for (uint32_t i = 0; i < skins->count; i++)
        free(skins->items[i]);
    map_free(&skins->by_name);
    mutex_destroy(skins->mutex);
    free(skins);
}

static uint8_t byte_of(float share)
{
    return (uint8_t)(float_clamp(share, 0, 1) * 255 + 0.5F);
}

static uint8_t byte_of_shade(float shade)
{
    return byte_of(sqrtf(shade / SURFACE_MOST_SHADE));
}

static Skin *stock_skin(int index)
{
    Skin *skin = NEW(Skin);
    float(*heights)[SKIN_SIZE] = mem_alloc(SKIN_SIZE, sizeof *heights);
    skin->period = SURFACE_PERIOD;
    for (int y = 0; y < SKIN_SIZE; y++)
        for (int x = 0; x < SKIN_SIZE; x++) {
            const Texel texel =
                stock_surface_at(index, ((float)x + 0.5F) / SKIN_SIZE, ((float)y + 0.5F) / SKIN_SIZE);
            memset(skin->layers[0][y][x], byte_of_shade(texel.shade), 3);
            skin->layers[0][y][x][3] = byte_of(texel.tint);
            skin->layers[1][y][x][2] = byte_of(texel.matt);
            heights[y][x] = texel.height;
        }
    const float per_unit = SKIN_SIZE / (2.0F * SURFACE_PERIOD);
    for (int y = 0; y < SKIN_SIZE; y++)
        for (int x = 0; x < SKIN_SIZE; x++) {
            skin->layers[1][y][x][0] = byte_of(
                0.5F + (heights[y][(x + 1) % SKIN_SIZE] - heights[y][(x + SKIN_SIZE - 1) % SKIN_SIZE]) *
                           per_unit / 4);
            skin->layers[1][y][x][1] = byte_of(
                0.5F + (heights[(y + 1) % SKIN_SIZE][x] - heights[(y + SKIN_SIZE - 1) % SKIN_SIZE][x]) *
                           per_unit / 4);
        }
    free(heights);
    return skin;
}

// The mean of the pixels that a texel covers: linear light, and alpha.
static void take_pixels(const Picture *picture, const float light[256], int x, int y, float out[4])
{
    const int left = x * picture->width / SKIN_SIZE, top = (SKIN_SIZE - 1 - y) * picture->height / SKIN_SIZE,
              across = int_max(picture->width / SKIN_SIZE, 1), down = int_max(picture->height / SKIN_SIZE, 1);
    for (int i = 0; i < across * down; i++)
        for (int channel = 0; channel < 4; channel++) {
            const uint8_t byte =
                picture->pixels[4 * ((top + i / across) * picture->width + left + i % across) + channel];
            out[channel] += (channel < 3 ? light[byte] : (float)byte / 255) / (float)(across * down);
        }
}

static Skin *packed_skin(const PackSurface *surface)
{
    Picture picture;
    if (!picture_decode_png(blob_bytes(surface->png), &picture))
        return NULL;
    float light[256];
    for (int byte = 0; byte < 256; byte++)
        light[byte] = srgb_to_linear((float)byte / 255);
    Skin *skin = NEW(Skin);
    skin->period = surface->period;
    for (int y = 0; y < SKIN_SIZE; y++)
        for (int x = 0; x < SKIN_SIZE; x++) {
            float mean[4] = {0};
            take_pixels(&picture, light, x, y, mean);
            memcpy(skin->layers[0][y][x],
                   (uint8_t[]){byte_of_shade(mean[0]), byte_of_shade(mean[1]), byte_of_shade(mean[2]),
                               byte_of(mean[3])},
                   4);
            memcpy(skin->layers[1][y][x], (uint8_t[]){128, 128, 200, 0}, 4);
        }
    free(picture.pixels);
    return skin;
}

static Skin *skin_make(const Packs *packs, const char *surface)
{
    const PackSurface *packed = packs_surface(packs, surface);
    const int stock = stock_surface_find(surface);
    return stock != STOCK_SURFACE_NONE ? stock_skin(stock) : packed ? packed_skin(packed) : NULL;
}

uint32_t skins_find(Skins *skins, const Packs *packs, const char *surface)
{
    if (!*surface)
        return 0;
    mutex_lock(skins->mutex);
    uint32_t number = map_get(&skins->by_name, hash_text(surface));
    if (number == MAP_NONE) {
        Skin *skin = skins->count < SKINS_MOST ? skin_make(packs, surface) : NULL;
        if (skin)
            skins->items[skins->count] = skin;
        number = skin ? ++skins->count : 0;
        map_put(&skins->by_name, hash_text(surface), number);
    }
    mutex_unlock(skins->mutex);
    return number;
}

uint32_t skins_count(const Skins *skins)
{
    return skins->count;
}

const Skin *skins_at(const Skins *skins, uint32_t number)
{
    return skins->items[number - 1];
}

SkinSample skin_sample(const Skin *skin, float x, float y, Vec3 paint)
{
    const int column = (int)((x - floorf(x)) * SKIN_SIZE) % SKIN_SIZE,
              row = (int)((y - floorf(y)) * SKIN_SIZE) % SKIN_SIZE;
    const uint8_t *color = skin->layers[0][row][column], *relief = skin->layers[1][row][column];
    SkinSample sample = {vec3_lerp(vec3(1, 1, 1), paint, (float)color[3] / 255),
                         {(float)relief[0] / 255 * 4 - 2, (float)relief[1] / 255 * 4 - 2},
                         (float)relief[2] / 255};
    for (int channel = 0; channel < 3; channel++)
        sample.color.axis[channel] =
            float_min(sample.color.axis[channel] * (float)(color[channel] * color[channel]) / (255 * 255) *
                          SURFACE_MOST_SHADE,
                      1);
    return sample;
}

void surface_draw_swatch(const Packs *packs, const char *surface, Rgb paint, int size, uint8_t *pixels)
{
    Skin *skin = skin_make(packs, surface);
    const Vec3 light = rgb_light(paint, false);
    for (int i = 0; i < size * size; i++, pixels += 4) {
        const int row = i / size;
        Vec3 sum = skin ? vec3(0, 0, 0) : light;
        for (int part = 0; skin && part < 4; part++) {
            const SkinSample sample =
                skin_sample(skin, (float)(2 * (i % size) + (part & 1)) / (float)(4 * size),
                            (float)(2 * (size - row) - (part >> 1)) / (float)(4 * size), light);
            sum = vec3_add_scaled(
                sum, sample.color,
                float_clamp(1 + 0.3F * sample.slopes[0] - 0.4F * sample.slopes[1], 0.4F, 1.4F) / 4);
        }
        for (int channel = 0; channel < 4; channel++)
            pixels[channel] = channel < 3 ? byte_of(linear_to_srgb(sum.axis[channel])) : UINT8_MAX;
    }
    free(skin);
}
