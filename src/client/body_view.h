// client/body_view.h: the debug views of entities and of their colliders.
#pragma once

#include "client/toasts.h"
#include "physics/brick_colliders.h"
#include "physics/machines.h"

typedef enum { BODY_VIEW_OFF, BODY_VIEW_ENTITIES, BODY_VIEW_COLLIDERS, BODY_VIEW_COUNT } BodyViewMode;

typedef struct {
    uint32_t index;
    BodyFacts facts;
    ExtentList parts;
    char text[48];
} ShownCollider;

// All zero is off.
typedef struct {
    BodyViewMode mode;
    ARRAY(ShownCollider *) known;
    uint64_t revision; // of the world that they are of
} BodyView;

void body_view_next(BodyView *view, Toasts *toasts);
void body_view_free(BodyView *view); // keeps the mode
// It is worked out once for each revision of the world, and lasts until that changes.
const ShownCollider *body_view_collider(BodyView *view, Physics *physics, const Entity *entity);
