// render/shadows.h: the sun's shadow maps.
//
// The world's cascades are squares around the camera, so turning leaves them valid. They are kept from frame
// to frame: one is drawn again when the camera has moved far across it, and a change redraws only its own
// patch. Props move all the time, so they have a small map of their own.
#pragma once

#include "render/bindings.h"
#include "render/casters.h"

enum { MOST_DAMAGES = 12 };

typedef struct {
    View view;
    bool is_drawn;
    int damage_count;
    Window damaged[MOST_DAMAGES]; // apart, so that two far cars do not cost all that lies between them
} ShadowMap;

typedef struct {
    Axes sun;                          // looking along its light
    GLuint texture, framebuffer;       // a layer for each map
    ShadowMap maps[CASCADE_COUNT + 1]; // the last is the props'
    int next_turn;
    bool is_behind; // a cascade may be waiting for its turn
} Shadows;

Shadows shadows_create(void);
void shadows_destroy(Shadows *shadows);

void shadows_damage(Shadows *shadows, Bounds bounds);
void shadows_forget(Shadows *shadows);
// Turns to light that comes from that way, once it is off by that many radians. All must then be drawn again.
bool shadows_follow(Shadows *shadows, Vec3 toward, float slack);

// Unless `all`, it draws the nearest cascade and at most one other, to bound the frame's cost.
void shadows_update_world(Shadows *shadows, const Casters *casters, Vec3 eye, bool all);
void shadows_update_props(Shadows *shadows, const Casters *casters, Vec3 eye);

// Binds the maps, and says where they lie as seen from this view.
void shadows_bind(const Shadows *shadows, const View *view, SceneUniforms *uniforms);
