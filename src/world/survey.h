// world/survey.h: going through a whole world, and where its parts lie.
#pragma once

#include "base/map.h"
#include "world/delta.h"

// Borrowed until the next edit; array_free() the list.
CellList grid_cells(const Grid *grid); // NULL has none
CellList world_cells(const World *world);

// What a brick holds: the entity of each joint, and then its microchip's grid, if it has one.
size_t attachment_count(const Fittings *fittings);
uint32_t attachment_at(const Fittings *fittings, size_t index);

typedef struct {
    BrickId brick;
    GridId grid; // the brick's
    uint32_t entity;
    bool is_chip; // else a joint
} Attachment;
typedef ARRAY(Attachment) AttachmentList;

AttachmentList world_attachments(const World *world); // array_free() it
Map world_chip_insides(const World *world);           // the set of grids that microchips name; map_free() it

// As it stands, with borrowed fittings. `grid` may be NULL.
BrickState world_brick_state(const World *world, BrickId id, GridId *grid);

// Of its bricks and its wheels and balls. Empty if it has none.
Box world_extent(const World *world);

// Encloses, in the world, a box of the grid that `carrier` carries. NULL is a grid that does not move. The
// inside of a closed microchip takes no room, so it is at its entity's position.
Box carried_box(const Catalog *catalog, const Entity *carrier, Box box);

static inline Box entity_point(const Entity *entity)
{
    return box_enclosing((Bounds){entity->pose.position, entity->pose.position});
}

static inline bool box_holds(Box outer, Box inner)
{
    return box_equal(box_union(outer, inner), outer);
}
