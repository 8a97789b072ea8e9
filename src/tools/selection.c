#include "tools/selection.h"

#include "tools/ties.h"
#include "world/body_shapes.h"
#include "world/survey.h"

void selection_free(Selection *selection)
{
    array_free(&selection->part.bricks);
    array_free(&selection->part.entities);
    dense_free(&selection->brick_at);
    dense_free(&selection->entity_at);
    *selection = (Selection){0};
}

bool selection_has(const Selection *selection, GridId grid, BrickId id)
{
    return dense_get(&selection->brick_at, id) != MAP_NONE ||
           dense_get(&selection->entity_at, grid) != MAP_NONE;
}

static void selection_add_entity(Selection *selection, uint32_t index)
{
    Part *part = &selection->part;
    part->grid = part->grid ? part->grid : GRID_MAIN;
    uint32_t *at = dense_slot(&selection->entity_at, index);
    if (*at != MAP_NONE || index == part->grid)
        return;
    *at = (uint32_t)part->entities.count;
    array_push(&part->entities, index);
}

bool selection_add(Selection *selection, GridId grid, BrickId id)
{
    Part *part = &selection->part;
    part->grid = selection_is_empty(selection) ? grid : part->grid;
    if (selection_has(selection, grid, id))
        return true;
    if (grid != part->grid && grid != GRID_MAIN) {
        selection_add_entity(selection, grid);
        return true;
    }
    if (grid != part->grid || part->bricks.count >= SELECTION_MAX_BRICKS)
        return false;
    *dense_slot(&selection->brick_at, id) = (uint32_t)part->bricks.count;
    array_push(&part->bricks, id);
    return true;
}

bool selection_merge(Selection *selection, const Selection *more)
{
    bool is_whole = true;
    for (size_t i = 0; i < more->part.bricks.count; i++)
        is_whole &= selection_add(selection, more->part.grid, more->part.bricks.items[i]);
    for (size_t i = 0; i < more->part.entities.count; i++)
        selection_add_entity(selection, more->part.entities.items[i]);
    return is_whole;
}

void selection_subtract(Selection *selection, const Selection *less)
{
    const Part *part = &selection->part;
    Selection rest = {0};
    for (size_t i = 0; i < part->bricks.count; i++)
        if (!selection_has(less, part->grid, part->bricks.items[i]))
            selection_add(&rest, part->grid, part->bricks.items[i]);
    for (size_t i = 0; i < part->entities.count; i++)
        if (!selection_has(less, part->entities.items[i], 0) && less->part.grid != part->entities.items[i])
            selection_add_entity(&rest, part->entities.items[i]);
    selection_free(selection);
    *selection = rest;
}

void selection_rename(Selection *selection, BrickId (*true_id)(const void *context, BrickId id),
                      const void *context)
{
    for (uint32_t i = 0; i < selection->part.bricks.count; i++) {
        BrickId *id = &selection->part.bricks.items[i];
        const BrickId renamed = *id < LIMIT_BRICK_IDS ? *id : true_id(context, *id);
        if (renamed == *id || dense_get(&selection->brick_at, renamed) != MAP_NONE)
            continue;
        *dense_slot(&selection->brick_at, *id) = MAP_NONE;
        *dense_slot(&selection->brick_at, *id = renamed) = i;
    }
}

bool select_box(const World *world, GridId grid, Box box, Selection *out)
{
    CellList cells = {0};
    if (world_grid(world, grid))
        grid_find_cells(world_grid(world, grid), box, &cells);
    bool has_room = true;
    for (size_t i = 0; i < cells.count && has_room; i++)
        for (uint32_t row = 0; row < cells.items[i]->count && has_room; row++)
            if (box_holds(box, cell_brick_box(cells.items[i], world_catalog(world), row)))
                has_room = selection_add(out, grid, cells.items[i]->ids[row]);
    array_free(&cells);
    for (size_t i = 0; grid == GRID_MAIN && i < world_entity_count(world); i++) {
        const Entity *entity = world_entity_at(world, i);
        if (box_holds(box, entity_point(entity)) && !entity_is_collapsed(world_catalog(world), entity))
            selection_add_entity(out, entity->index);
    }
    return has_room;
}

// Along more than an edge.
static bool share_a_face(Box a, Box b)
{
    int overlapping = 0;
    for (int axis = 0; axis < 3; axis++)
        overlapping += a.min.axis[axis] < b.max.axis[axis] && b.min.axis[axis] < a.max.axis[axis];
    return overlapping >= 2;
}

bool select_connected(const World *world, BrickId start, Accepts *accepts, Selection *out)
{
    BrickPlace first;
    if (!world_find(world, start, &first))
        return true;
    const Catalog *catalog = world_catalog(world);
    const Brick start_brick = cell_brick(first.cell, first.row);
    Selection found = {0};
    PlaceList waiting = {0}, near = {0};
    bool has_room = selection_add(&found, first.grid, start);
    array_push(&waiting, first);
    while (waiting.count && has_room) {
        const BrickPlace place = waiting.items[--waiting.count];
        const Box box = cell_brick_box(place.cell, catalog, place.row);
        near.count = 0;
        world_find_bricks(world, first.grid, box, &near);
        for (size_t i = 0; i < near.count && has_room; i++) {
            const BrickId id = near.items[i].cell->ids[near.items[i].row];
            const Brick other = cell_brick(near.items[i].cell, near.items[i].row);
            if (selection_has(&found, first.grid, id) || !share_a_face(box, brick_box(catalog, &other)) ||
                (accepts && !accepts(catalog, &start_brick, &other)))
                continue;
            has_room = selection_add(&found, first.grid, id);
            array_push(&waiting, near.items[i]);
        }
    }
    has_room &= selection_merge(out, &found);
    selection_free(&found);
    array_free(&waiting);
    array_free(&near);
    return has_room;
}

// With `is_mutual`, a moving grid also comes for the sake of what it holds.
static void follow_attachments(Selection *selection, const World *world, const AttachmentList *attachments,
                               bool is_mutual)
{
    Ties ties = {0};
    for (const Attachment *held = attachments->items; held < array_end(attachments); held++) {
        if (!world_entity(world, held->entity))
            continue;
        if (selection_has(selection, held->grid, held->brick))
            selection_add_entity(selection, held->entity);
        ties_add(&ties, held->grid, held->entity);
        if (is_mutual && world_entity(world, held->grid))
            ties_add(&ties, held->entity, held->grid);
    }
    for (size_t i = 0; i < selection->part.entities.count; i++)
        for (const Tie *tie = ties_from(&ties, selection->part.entities.items[i]); tie;
             tie = ties_next(&ties, tie))
            selection_add_entity(selection, tie->to);
    ties_free(&ties);
}

void selection_close(Selection *selection, const World *world)
{
    if (selection_is_empty(selection) || !world_entity_count(world))
        return;
    AttachmentList attachments = world_attachments(world);
    follow_attachments(selection, world, &attachments, false);
    array_free(&attachments);
}

bool select_contraption(const World *world, BrickId start, Selection *out)
{
    BrickPlace place;
    if (!world_find(world, start, &place))
        return true;
    Selection found = {0};
    bool has_room = true;
    if (world_entity(world, place.grid))
        selection_add_entity(&found, place.grid);
    else
        has_room = select_connected(world, start, NULL, &found);
    // What it is jointed to in the main grid comes too, and with that the rest of what hangs there.
    AttachmentList attachments = world_attachments(world);
    for (size_t known = SIZE_MAX; known != found.part.bricks.count;) {
        known = found.part.bricks.count;
        follow_attachments(&found, world, &attachments, true);
        for (const Attachment *held = attachments.items; held < array_end(&attachments) && has_room; held++)
            if (held->grid == GRID_MAIN && selection_has(&found, held->entity, 0) &&
                !selection_has(&found, GRID_MAIN, held->brick))
                has_room = select_connected(world, held->brick, NULL, &found);
    }
    array_free(&attachments);
    has_room &= selection_merge(out, &found);
    selection_free(&found);
    return has_room;
}

PlaceList part_places(const World *world, const Part *part)
{
    PlaceList places = {0};
    BrickPlace place = {0};
    for (size_t i = 0; i < part->bricks.count; i++)
        if (world_find_near(world, part->bricks.items[i], &place))
            array_push(&places, place);
    for (size_t i = 0; i < part->entities.count; i++) {
        CellList cells = grid_cells(world_grid(world, part->entities.items[i]));
        for (size_t at = 0; at < cells.count; at++)
            for (uint32_t row = 0; row < cells.items[at]->count; row++)
                array_push(&places, (BrickPlace){part->entities.items[i], cells.items[at], row});
        array_free(&cells);
    }
    return places;
}

Box part_bounds(const World *world, const Part *part)
{
    const Catalog *catalog = world_catalog(world);
    Box box = box_empty();
    BrickPlace place = {0};
    for (size_t i = 0; i < part->bricks.count; i++)
        if (world_find_near(world, part->bricks.items[i], &place))
            box = box_union(box, cell_brick_box(place.cell, catalog, place.row));
    BodyShapes shapes = {0};
    const Pose to_grid = pose_inverse(world_grid_pose(world, part->grid));
    for (size_t i = 0; i < part->entities.count; i++) {
        const Entity *entity = world_entity(world, part->entities.items[i]);
        const Grid *grid = world_grid(world, part->entities.items[i]);
        if (!entity || entity_is_collapsed(catalog, entity))
            continue;
        const Bounds bricks =
            grid ? bounds_moved(bounds_of(grid_bounds(grid)), entity_pose(entity)) : bounds_empty();
        const Bounds all = bounds_union(bricks, body_bounds(&shapes, catalog, entity));
        if (!bounds_is_empty(all))
            box = box_union(box, box_enclosing(bounds_moved(all, to_grid)));
    }
    body_shapes_free(&shapes);
    return box;
}
