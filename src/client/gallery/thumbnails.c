// Items' pictures, fetched a few at a time as they are shown.
#include "base/hash.h"
#include "client/play.h"

enum { AT_ONCE = 3, MOST_KEPT = 100, LARGEST = 320 };

static uint64_t key_of(const GalleryItem *item)
{
    return hash_join(hash_join(hash_text(item->sha256.text), (uint64_t)item->id), (uint64_t)item->version);
}

static Thumbnail *find(Visit *visit, uint64_t key)
{
    for (size_t i = 0; i < visit->thumbnails.count; i++)
        if (visit->thumbnails.items[i].key == key)
            return &visit->thumbnails.items[i];
    return NULL;
}

// It has no pixels if the file is damaged.
static Picture decode(Bytes png)
{
    Picture whole;
    if (!png.size || !picture_decode_png(png, &whole))
        return (Picture){0};
    const int factor = (int_max(whole.width, whole.height) + LARGEST - 1) / LARGEST;
    if (factor == 1)
        return whole;
    const Picture small =
        int_min(whole.width, whole.height) >= factor ? picture_shrink(&whole, factor) : (Picture){0};
    free(whole.pixels);
    return small;
}

static Err fetch(Chore *chore, Error *error)
{
    TRY(gallery_thumbnail(&chore->link, &chore->item, &chore->thumbnail, error));
    chore->picture = decode(buffer_bytes(&chore->thumbnail));
    return ERR_NONE;
}

static void keep(Play *play, Chore *chore)
{
    Thumbnail *kept = find(&play->visit, key_of(&chore->item));
    if (!kept || kept->picture.pixels)
        return;
    kept->picture = chore->picture;
    chore->picture = (Picture){0};
}

void thumbnails_free(Visit *visit)
{
    while (visit->thumbnails.count)
        free(visit->thumbnails.items[--visit->thumbnails.count].picture.pixels);
    array_free(&visit->thumbnails);
}

// `picture` is needed only if the atlas lacks it.
static void show(Ui *ui, Rect square, uint64_t key, const Picture *picture)
{
    ui_box(ui, square,
           (BoxStyle){.color = {143, 184, 232, 255}, .lower_color = {220, 232, 244, 255}, .radius = 8});
    Sprite sprite = {.width = picture->width, .height = picture->height};
    if (!atlas_find(&ui->atlas, key, &sprite) &&
        !(picture->pixels && atlas_add(&ui->atlas, key, picture->pixels, &sprite))) {
        ui_brick(ui, rect_centred(square, square.width * 0.3F, square.width * 0.16F), 2,
                 (Rgba){255, 255, 255, 255});
        return;
    }
    const float scale = 0.94F * square.width / (float)int_max(sprite.width, sprite.height);
    ui_image(ui, rect_centred(square, scale * (float)sprite.width, scale * (float)sprite.height), sprite,
             COLOR_WHITE);
}

void thumbnail_show(Play *play, Rect square, const GalleryItem *item)
{
    Visit *visit = &play->visit;
    const Thumbnail *kept = find(visit, key_of(item));
    show(&play->ui, square, key_of(item), kept ? &kept->picture : &(Picture){0});
    if (kept || !item->has_thumbnail || chores_in(&visit->chores, LANE_PICTURE) >= AT_ONCE)
        return;
    if (visit->thumbnails.count == MOST_KEPT)
        thumbnails_free(visit);
    array_push(&visit->thumbnails, (Thumbnail){.key = key_of(item)});
    Chore *chore = chore_create(play, LANE_PICTURE, fetch, keep);
    chore->item = *item;
    chore_start(&visit->chores, chore);
}

void thumbnail_show_png(Ui *ui, Rect square, Bytes png)
{
    const uint64_t key = hash_join(png.size ? hash_bytes(png.data, png.size) : 0, LARGEST);
    const Picture picture = atlas_find(&ui->atlas, key, &(Sprite){0}) ? (Picture){0} : decode(png);
    show(ui, square, key, &picture);
    free(picture.pixels);
}
