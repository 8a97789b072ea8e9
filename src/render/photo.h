// render/photo.h: a progressive path tracer, with the renderer's own meshes, materials, lamps and sky.
#pragma once

#include "render/renderer.h"
#include "render/sky.h"

typedef struct Photo Photo;

typedef struct {
    float aperture; // the lens's radius, in units; zero: all is sharp
    float focus;    // the distance ahead that is sharp; zero: that of what is in the middle
} Lens;

// The sky as the GPU draws it: behind the picture, and small and with no sun toward each Side.
typedef struct {
    Sky sky;
    LightPicture backdrop, sides[SIDE_COUNT];
} Heavens;

Heavens *heavens_capture(Renderer *renderer, const Frame *frame);
void heavens_destroy(Heavens *heavens);

// Of the frame's camera, size and props. It takes the heavens, and keeps nothing of the rest.
MUST_USE Err photo_create(const World *world, const Frame *frame, Heavens *heavens, Lens lens, Jobs *jobs,
                          Photo **out, Error *error);
void photo_destroy(Photo *photo); // NULL is fine

void photo_set_lens(Photo *photo, Lens lens); // it starts again
// One more path through each pixel. The result is the same on any number of threads. Once `stop` is set,
// which may be NULL, it returns soon and the photo is spoilt.
void photo_add_sample(Photo *photo, const atomic_bool *stop);
int photo_samples(const Photo *photo);
// With `denoised`, neighbours on the same surface share their light, the less the more samples there are.
LightPicture photo_develop(const Photo *photo, bool denoised);
