// From a photo's sums to a picture. The denoising blurs the light that falls on surfaces, and not their
// colours, in ever wider steps. Pixels count as far as they are on one surface, and differ by no more than
// their noise explains.
#include "render/photo/inside.h"

enum { ROUNDS = 4 };

typedef struct {
    Vec3 light;
    float variance;
} Lit;

typedef struct {
    const Photo *photo;
    Lit *from, *to;
    int step;
} Blurring;

static Vec3 color_of(const Photo *photo, size_t pixel)
{
    return vec3_add(vec3_scale(photo->sums[pixel].guide.color, 1 / (float)photo->samples), shade_grey(0.03F));
}

static float likeness(const Photo *photo, const Guide *a, const Guide *b, int step)
{
    const float count = (float)photo->samples;
    const Vec3 turn = vec3_sub(a->normal, b->normal), tint = vec3_sub(a->color, b->color);
    return (vec3_dot(turn, turn) * 24 + vec3_dot(tint, tint) * 6) / (count * count) +
           fabsf(a->distance - b->distance) / (a->distance * 0.015F * (float)step);
}

static void blur_row(void *context, size_t row)
{
    const Blurring *blurring = context;
    const Photo *photo = blurring->photo;
    const int width = photo->view.pixels[0], height = photo->view.pixels[1];
    for (int x = 0; x < width; x++) {
        const int pixel = (int)row * width + x;
        const Guide *guide = &photo->sums[pixel].guide;
        const Lit own = blurring->from[pixel];
        Lit sum = own;
        float weights = 1;
        for (int i = 0; i < 9 && guide->distance > 0; i++) {
            const int other_x = x + (i % 3 - 1) * blurring->step,
                      other_y = (int)row + (i / 3 - 1) * blurring->step;
            if (i == 4 || other_x < 0 || other_x >= width || other_y < 0 || other_y >= height)
                continue;
            const Lit other = blurring->from[other_y * width + other_x];
            const float contrast = fabsf(shade_brightness(vec3_sub(own.light, other.light))) /
                                   (2.5F * sqrtf(own.variance + other.variance) + 1e-4F),
                        weight = (i % 2 ? 0.8F : 0.55F) *
                                 expf(-contrast - likeness(photo, guide,
                                                           &photo->sums[other_y * width + other_x].guide,
                                                           blurring->step));
            sum = (Lit){vec3_add_scaled(sum.light, other.light, weight),
                        sum.variance + other.variance * weight * weight};
            weights += weight;
        }
        blurring->to[pixel] = (Lit){vec3_scale(sum.light, 1 / weights), sum.variance / (weights * weights)};
    }
}

static void denoise(const Photo *photo, LightPicture *picture)
{
    const size_t count = (size_t)picture->width * (size_t)picture->height;
    const float samples = (float)photo->samples;
    Blurring blurring = {photo, NEW_ARRAY(Lit, count), NEW_ARRAY(Lit, count), 1};
    for (size_t i = 0; i < count; i++) {
        const Vec3 color = color_of(photo, i), light = picture->pixels[i];
        // A few samples say little of their own spread.
        const float mean = shade_brightness(light),
                    spread = float_max(photo->sums[i].squares / samples - mean * mean, 0) +
                             mean * mean / (samples * samples);
        blurring.from[i] = (Lit){vec3(light.x / color.x, light.y / color.y, light.z / color.z),
                                 spread / samples / (shade_brightness(color) * shade_brightness(color))};
    }
    for (int round = 0; round < ROUNDS; round++) {
        jobs_for_each(photo->jobs, (size_t)picture->height, blur_row, &blurring);
        blurring = (Blurring){photo, blurring.to, blurring.from, 2 * blurring.step};
    }
    for (size_t i = 0; i < count; i++)
        picture->pixels[i] = shade_mul(blurring.from[i].light, color_of(photo, i));
    free(blurring.from);
    free(blurring.to);
}

LightPicture photo_develop(const Photo *photo, bool denoised)
{
    LightPicture picture = light_picture_create(photo->view.pixels[0], photo->view.pixels[1]);
    for (int i = 0; photo->samples && i < picture.width * picture.height; i++)
        picture.pixels[i] = vec3_scale(photo->sums[i].light, 1 / (float)photo->samples);
    if (denoised && photo->samples)
        denoise(photo, &picture);
    return picture;
}
