// render/renderer_state.h: the inside of a Renderer, for renderer.c and side_pictures.c.
#pragma once

#include "render/loose.h"
#include "render/passes.h"
#include "render/scene.h"
#include "render/shelter.h"

// A world that is drawn apart from the main one.
typedef struct {
    Scene scene;
    Loose entities;
    uint64_t key; // zero: none
    DrawableList placed;
} Guest;

struct Renderer {
    Guest guest;
    RenderWaste waste;
    Graphics graphics;
    int height;
    Pool pool;
    Scene scene;
    Loose entities, props, icon;
    Bounds entity_bounds;
    float water_level;
    QuadDraws draws, shadow_draws;
    Occlusion occlusion;
    Shadows shadows;
    LampShadows lamp_shadows;
    LampGrid lamps;
    Shelter shelter;
    Particles particles;
    SkyTextures sky, studio_sky;
    Passes passes;
    Film film, side_film;
    double seconds; // of the last frame
    float elapsed;  // before that
    RenderStats last_frame;
};

void guest_clear(Guest *guest);
void guest_place(Guest *guest, const Pose *poses, size_t count, bool as_ghosts);
