#include "world/graft.h"

#include "base/text.h"
#include "world/query.h"
#include "world/renumber.h"
#include "world/survey.h"

typedef enum {
    TABLE_NAMES,
    TABLE_KINDS,
    TABLE_MATERIALS,
    TABLE_PHYSICAL_MATERIALS,
    TABLE_OWNERS,
    TABLE_COUNT
} Table;

typedef struct {
    const World *world, *source;
    Graft graft;
    const Box *region; // NULL: all of the source
    PlaceList bricks;
    ARRAY(const Entity *) entities;
    Renumbering numbers;
    uint32_t last_entity;
    Map rows[TABLE_COUNT]; // from the source's catalog to the world's
    uint64_t left_out;
    Err failure; // the first; rows are zero from then on
    Error *error;
} Transplant;

static Err add_row(const Catalog *from, Catalog *to, Table table, uint32_t row, uint32_t *out, Error *error)
{
    if (table == TABLE_NAMES)
        return catalog_add_name(to, catalog_text(from, row), out, error);
    if (table == TABLE_KINDS) {
        const Kind *kind = catalog_kind(from, row);
        return catalog_add_kind(to, catalog_text(from, kind->asset), kind->is_resizable ? &kind->half : NULL,
                                out, error);
    }
    if (table == TABLE_OWNERS) {
        const Owner *owner = catalog_owner(from, (OwnerId)row);
        OwnerId added;
        TRY(catalog_add_owner(to, owner->id, owner->name, owner->display_name, &added, error));
        *out = added;
        return ERR_NONE;
    }
    MaterialId added;
    TRY(table == TABLE_MATERIALS
            ? catalog_add_material(to, catalog_text(from, catalog_material(from, (MaterialId)row)), &added,
                                   error)
            : catalog_add_physical_material(
                  to, catalog_text(from, catalog_physical_material(from, (MaterialId)row)), &added, error));
    *out = added;
    return ERR_NONE;
}

static uint32_t translate(Transplant *move, Table table, uint32_t row)
{
    uint32_t found = map_get(&move->rows[table], row);
    if (found == MAP_NONE && !move->failure) {
        move->failure =
            add_row(world_catalog(move->source), world_catalog(move->world), table, row, &found, move->error);
        if (!move->failure)
            map_put(&move->rows[table], row, found);
    }
    return move->failure ? 0 : found;
}

static OwnerId translate_owner(Transplant *move, OwnerId owner)
{
    return move->graft.owner ? *move->graft.owner : (OwnerId)translate(move, TABLE_OWNERS, owner);
}

// A grid without an entity does not move, so its bricks join the main one.
static GridId grid_for(const Transplant *move, GridId grid)
{
    const uint32_t index = map_get(&move->numbers.entities, grid);
    return index == MAP_NONE ? GRID_MAIN : index;
}

static Brick translate_shape(Transplant *move, BrickPlace place)
{
    Brick brick = cell_brick(place.cell, place.row);
    brick.kind = translate(move, TABLE_KINDS, brick.kind);
    if (grid_for(move, place.grid) == GRID_MAIN)
        brick.position = int3_add(brick.position, move->graft.offset);
    return brick;
}

static void choose_entity(Transplant *move, const Entity *entity)
{
    if (!entity || move->failure || map_get(&move->numbers.entities, entity->index) != MAP_NONE)
        return;
    move->last_entity = world_next_entity_index(move->world, move->last_entity + 1);
    if (move->last_entity == UINT32_MAX) {
        move->failure = error_set(move->error, ERR_LIMIT, "this world has used up its entity indices");
        return;
    }
    map_put(&move->numbers.entities, entity->index, move->last_entity);
    array_push(&move->entities, entity);
}

static bool has_room(Transplant *move, BrickPlace place)
{
    if (move->region)
        return box_holds(*move->region, cell_brick_box(place.cell, world_catalog(move->source), place.row));
    const Brick brick = translate_shape(move, place);
    const bool is_free = !move->failure && !world_find_overlap(move->world, GRID_MAIN, &brick, NULL, NULL);
    move->left_out += !is_free;
    return is_free;
}

static void choose_bricks(Transplant *move, const Grid *grid, bool is_fixed)
{
    CellList cells = grid_cells(grid);
    for (size_t i = 0; i < cells.count; i++) {
        const Cell *cell = cells.items[i];
        if (is_fixed && move->region && !box_touches(*move->region, cell->bounds))
            continue;
        for (uint32_t row = 0; row < cell->count; row++) {
            const BrickPlace place = {grid_id(grid), cell, row};
            if (is_fixed && !has_room(move, place))
                continue;
            map_put(&move->numbers.bricks, cell->ids[row],
                    world_next_brick_id(move->world) + (BrickId)move->bricks.count);
            array_push(&move->bricks, place);
            const Fittings *fittings = cell_fittings(cell, row);
            for (size_t at = 0; at < attachment_count(fittings); at++)
                choose_entity(move, world_entity(move->source, attachment_at(fittings, at)));
        }
    }
    array_free(&cells);
}

static void choose(Transplant *move)
{
    const World *source = move->source;
    Map insides = world_chip_insides(source); // which come only with their microchips
    for (size_t i = 0; i < world_entity_count(source); i++) {
        const Entity *entity = world_entity_at(source, i);
        if (map_get(&insides, entity->index) == MAP_NONE &&
            (!move->region || box_holds(*move->region, entity_point(entity))))
            choose_entity(move, entity);
    }
    map_free(&insides);
    for (size_t i = 0; i < world_grid_count(source); i++)
        if (!world_entity(source, grid_id(world_grid_at(source, i))))
            choose_bricks(move, world_grid_at(source, i), true);
    for (size_t i = 0; i < move->entities.count; i++) // which grows
        choose_bricks(move, world_grid(source, move->entities.items[i]->index), false);
}

static void write_entity(Transplant *move, Entity entity, Edit *edit)
{
    entity.index = grid_for(move, entity.index);
    entity.type = translate(move, TABLE_NAMES, entity.type);
    entity.owner = translate_owner(move, entity.owner);
    entity.original_owner = translate_owner(move, entity.original_owner);
    if (!int3_equal(move->graft.offset, int3(0, 0, 0))) // adding would turn -0 into 0
        entity.pose.position = vec3_add(entity.pose.position, vec3_of(move->graft.offset));
    entity.data = renumber_data(&move->numbers, entity.data);
    edit_put_entity(edit, &entity);
    blob_release(entity.data);
}

static void write_fittings(Transplant *move, BrickId id, const Fittings *given, Edit *edit)
{
    Fittings *fittings = renumber_fittings(&move->numbers, given);
    for (size_t i = 0; i < fittings->components.count; i++)
        fittings->components.items[i].type = translate(move, TABLE_NAMES, fittings->components.items[i].type);
    for (size_t i = 0; i < fittings->wires.count; i++) {
        Wire *wire = &fittings->wires.items[i];
        Name *names[] = {&wire->source_component, &wire->source_port, &wire->target_component,
                         &wire->target_port};
        for (size_t at = 0; at < COUNT_OF(names); at++)
            *names[at] = translate(move, TABLE_NAMES, *names[at]);
    }
    if (!fittings_are_empty(fittings))
        edit_fit(edit, id, fittings);
    fittings_release(fittings);
}

static void write_brick(Transplant *move, BrickPlace place, Edit *edit)
{
    Brick brick = translate_shape(move, place);
    Traits *traits = &brick.traits;
    traits->owner = translate_owner(move, traits->owner);
    traits->original_owner = translate_owner(move, traits->original_owner);
    traits->material = (MaterialId)translate(move, TABLE_MATERIALS, traits->material);
    traits->physical_material =
        (MaterialId)translate(move, TABLE_PHYSICAL_MATERIALS, traits->physical_material);
    edit_add(edit, grid_for(move, place.grid), &brick);
    const Fittings *fittings = cell_fittings(place.cell, place.row);
    if (fittings)
        write_fittings(move, map_get(&move->numbers.bricks, place.cell->ids[place.row]), fittings, edit);
}

static Err transplant(Transplant *move, Edit *out)
{
    *out = (Edit){0};
    move->numbers.drops_the_rest = true;
    choose(move);
    for (size_t i = 0; i < move->entities.count; i++)
        write_entity(move, *move->entities.items[i], out);
    for (size_t i = 0; i < move->bricks.count; i++)
        write_brick(move, move->bricks.items[i], out);
    if (move->failure)
        edit_free(out);
    array_free(&move->bricks);
    array_free(&move->entities);
    renumbering_free(&move->numbers);
    for (Table table = 0; table < TABLE_COUNT; table++)
        map_free(&move->rows[table]);
    return move->failure;
}

Err world_graft(const World *world, const World *source, const Graft *graft, Edit *out, uint64_t *left_out,
                Error *error)
{
    *out = (Edit){0};
    for (int axis = 0; axis < 3; axis++)
        if (graft->offset.axis[axis] < -LIMIT_COORDINATE || graft->offset.axis[axis] > LIMIT_COORDINATE)
            return error_set(error, ERR_LIMIT, "an offset is at most %d units either way", LIMIT_COORDINATE);
    Transplant move = {.world = world, .source = source, .graft = *graft, .error = error};
    TRY(transplant(&move, out));
    *left_out = move.left_out;
    return ERR_NONE;
}

// What components may need: their schemas, and the files that they name.
static void copy_about(const About *from, About *to)
{
    to->component_schema = blob_retain(from->component_schema);
    to->entity_schema = blob_retain(from->entity_schema);
    for (size_t i = 0; i < from->files.count; i++) {
        const CarriedFile *file = &from->files.items[i];
        if (!text_starts_with(file->path, "World/") && !text_starts_with(file->path, "Meta/"))
            about_put_file(to, file->path, blob_bytes(file->content));
    }
}

Err world_extract(const World *world, Box region, World **out, Error *error)
{
    World *part = world_create();
    Transplant move = {.world = part, .source = world, .region = &region, .error = error};
    Edit edit;
    Err result = transplant(&move, &edit);
    if (result == ERR_NONE)
        result = world_apply(part, &edit, &(EditOptions){.allow_overlaps = true}, error);
    edit_free(&edit);
    if (result != ERR_NONE) {
        world_destroy(part);
        return result;
    }
    copy_about(world_about(world), world_edit_about(part));
    *out = part;
    return ERR_NONE;
}
