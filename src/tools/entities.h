// tools/entities.h: aiming at entities, naming and listing them, and the edits that change one where it is.
#pragma once

#include "tools/aim.h"
#include "tools/paint.h"

// All zero: none.
typedef struct {
    uint32_t index;
    bool is_round; // a wheel or a ball, and no grid
    float distance;
    Vec3 point; // in its frame
} EntityAim;

// The wheel or ball that is in front of what `aim` found along that ray, or else the moving grid of that.
EntityAim aim_at_entity(const World *world, Ray ray, const Aim *aim);

Box entity_box(const World *world, const Entity *entity); // in its own frame
enum { ENTITY_TITLE_BYTES = 128 };
void entity_title(const World *world, const Entity *entity, char out[ENTITY_TITLE_BYTES]);

const char *entity_state_title(const Entity *entity);

typedef struct {
    uint32_t index, depth;
} EntityRow;
typedef ARRAY(EntityRow) EntityRows;
// Replaces them with every entity, each under the one that holds it.
void entity_tree(const World *world, EntityRows *out);

// What can be set of it, with the fields that its file lacked. The caller releases it.
Blob *entity_settings(const World *world, const Entity *entity);

// Send these edits with `keeps_motion`. They append nothing that would change nothing.
void entity_put_settings(const Entity *entity, Blob *settings, Edit *edit);
void entity_repaint(const Entity *entity, Paint paint, Edit *edit);
MUST_USE Err entity_resize(const World *world, const Entity *entity, int steps, Edit *edit, Error *error);
