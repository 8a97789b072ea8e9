#include "ui/atlas.h"

#include "base/integer.h"

// Clear pixels around each sprite, so that filtering never reads a neighbour.
enum { MARGIN = 1 };

bool atlas_find(const Atlas *atlas, uint64_t key, Sprite *out)
{
    const uint32_t index = map_get(&atlas->sprite_of_key, key);
    if (index == MAP_NONE)
        return false;
    *out = atlas->sprites.items[index];
    return true;
}

static bool find_room(Atlas *atlas, Sprite *sprite)
{
    const int width = sprite->width + 2 * MARGIN, height = sprite->height + 2 * MARGIN;
    if (atlas->shelf_x + width > ATLAS_SIZE) {
        atlas->shelf_y += atlas->shelf_height;
        atlas->shelf_x = atlas->shelf_height = 0;
    }
    if (width > ATLAS_SIZE || atlas->shelf_y + height > ATLAS_SIZE)
        return false;
    sprite->x = atlas->shelf_x + MARGIN;
    sprite->y = atlas->shelf_y + MARGIN;
    atlas->shelf_x += width;
    atlas->shelf_height = int_max(atlas->shelf_height, height);
    if (atlas->changed_to == 0)
        atlas->changed_from = atlas->shelf_y;
    atlas->changed_to = atlas->shelf_y + atlas->shelf_height;
    return true;
}

bool atlas_add(Atlas *atlas, uint64_t key, const uint8_t *pixels, Sprite *sprite)
{
    if (!find_room(atlas, sprite)) {
        atlas->is_full = true;
        return false;
    }
    if (!atlas->pixels)
        atlas->pixels = mem_alloc((size_t)ATLAS_SIZE * ATLAS_SIZE, 4);
    for (int row = 0; row < sprite->height; row++) {
        uint8_t *to = atlas->pixels + 4 * ((sprite->y + row) * ATLAS_SIZE + sprite->x);
        for (int column = 0; column < sprite->width; column++, to += 4, pixels += 4) {
            for (int channel = 0; channel < 3; channel++)
                to[channel] = (uint8_t)((pixels[channel] * pixels[3] + 127) / 255);
            to[3] = pixels[3];
        }
    }
    map_put(&atlas->sprite_of_key, key, (uint32_t)atlas->sprites.count);
    array_push(&atlas->sprites, *sprite);
    return true;
}

void atlas_free(Atlas *atlas)
{
    free(atlas->pixels);
    array_free(&atlas->sprites);
    map_free(&atlas->sprite_of_key);
    *atlas = (Atlas){0};
}
