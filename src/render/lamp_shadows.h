// render/lamp_shadows.h: a pool of cubes of shadow maps, for the nearest lamps that ask for one. Each is kept
// until its lamp moves, or something within its reach changes.
#pragma once

#include "render/casters.h"
#include "render/emitters.h"
#include "render/graphics.h"

typedef struct {
    Lamp lamp; // in the world. No brick: the row is free
    bool is_damaged;
} ShadowedLamp;

// All zero is empty.
typedef struct {
    GLuint texture, framebuffer; // a row of six faces for each
    ShadowedLamp rows[MOST_LAMP_SHADOWS];
    int used, next_turn;
    bool is_behind;
} LampShadows;

void lamp_shadows_damage(LampShadows *shadows, Bounds bounds);
// `shown` is as from lamps_for_view(). Unless `all`, it draws two at most. It binds them.
void lamp_shadows_update(LampShadows *shadows, const LampList *shown, const View *view, int most,
                         const Casters *casters, bool all);
int lamp_shadow_row(const LampShadows *shadows, const Lamp *lamp); // -1: it has none
void lamp_shadows_destroy(LampShadows *shadows);                   // leaves them empty
