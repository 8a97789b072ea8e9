#include "world/graft.h"

#include "base/text.h"
#include "world/query.h"
#include "world/renumber.h"
#include "world/survey.h"
#include "world/value.h"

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
    Shift shift;
    GridId grid;          // of the world, which the source's fixed bricks join
    const OwnerId *owner; // NULL keeps the owners
    const Box *region;    // or else
    const Part *part;     // or else all of the source
    bool needs_room;      // what has none is left out
    bool is_request;      // new things get a player's names, and not numbers
    BrickId first_id;
    bool has_references; // so any brick may be named, and not only those with fittings
    PlaceList bricks;
    ARRAY(const Entity *) entities;
    Renumbering numbers;
    uint32_t last_entity;
    Shifter shifter;
    ARRAY(uint32_t) rows[TABLE_COUNT]; // from the source's catalog to the world's; MAP_NONE until needed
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

static uint32_t translate_anew(Transplant *move, Table table, uint32_t row)
{
    while (move->rows[table].count <= row)
        array_push(&move->rows[table], MAP_NONE);
    if (!move->failure)
        move->failure = add_row(world_catalog(move->source), world_catalog(move->world), table, row,
                                &move->rows[table].items[row], move->error);
    return move->failure ? 0 : move->rows[table].items[row];
}

static inline uint32_t translate(Transplant *move, Table table, uint32_t row)
{
    const bool is_known = row < move->rows[table].count && move->rows[table].items[row] != MAP_NONE;
    return is_known ? move->rows[table].items[row] : translate_anew(move, table, row);
}

static OwnerId translate_owner(Transplant *move, OwnerId owner)
{
    return move->owner ? *move->owner : (OwnerId)translate(move, TABLE_OWNERS, owner);
}

// A grid without an entity does not move, so its bricks join the fixed ones.
static GridId grid_for(const Transplant *move, GridId grid)
{
    const uint32_t index = grid == GRID_MAIN ? MAP_NONE : map_get(&move->numbers.entities, grid);
    return index == MAP_NONE ? move->grid : index;
}

static void translate_shape(Transplant *move, BrickPlace place, Brick *brick)
{
    *brick = cell_brick(place.cell, place.row);
    brick->kind = translate(move, TABLE_KINDS, brick->kind);
    const Shift inside = {move->shift.mirrors, ORIENTATION_UPRIGHT, {{0}}};
    if (!move->failure)
        move->failure =
            shift_brick(&move->shifter, grid_for(move, place.grid) == move->grid ? move->shift : inside,
                        brick, move->error);
}

static void choose_entity(Transplant *move, const Entity *entity)
{
    if (!entity || move->failure || map_get(&move->numbers.entities, entity->index) != MAP_NONE ||
        (move->part && entity->index == move->part->grid))
        return;
    move->last_entity = move->is_request ? move->last_entity + 1
                                         : world_next_entity_index(move->world, move->last_entity + 1);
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
    if (!move->needs_room)
        return true;
    Brick brick;
    translate_shape(move, place, &brick);
    const bool is_free = !move->failure && !world_find_overlap(move->world, GRID_MAIN, &brick, NULL, NULL);
    move->left_out += !is_free;
    return is_free;
}

static void choose_brick(Transplant *move, BrickPlace place)
{
    const Fittings *fittings = place.cell->fitted.count ? cell_fittings(place.cell, place.row) : NULL;
    if (fittings || move->has_references)
        map_put(&move->numbers.bricks, place.cell->ids[place.row],
                move->first_id + (BrickId)move->bricks.count);
    array_push(&move->bricks, place);
    for (size_t at = 0; fittings && at < attachment_count(fittings); at++)
        choose_entity(move, world_entity(move->source, attachment_at(fittings, at)));
}

static void choose_bricks(Transplant *move, const Grid *grid, bool is_fixed)
{
    CellList cells = grid_cells(grid);
    if (cells.count && !move->region)
        array_reserve(&move->bricks, move->bricks.count + grid_brick_count(grid));
    for (size_t i = 0; i < cells.count; i++) {
        const Cell *cell = cells.items[i];
        if (is_fixed && move->region && !box_touches(*move->region, cell->bounds))
            continue;
        for (uint32_t row = 0; row < cell->count; row++) {
            const BrickPlace place = {grid_id(grid), cell, row};
            if (!is_fixed || has_room(move, place))
                choose_brick(move, place);
        }
    }
    array_free(&cells);
}

static bool has_references(const World *world)
{
    bool has = false;
    CellList cells = world_cells(world);
    for (size_t i = 0; i < cells.count && !has; i++)
        for (size_t at = 0; at < cells.items[i]->fitted.count; at++) {
            const Fittings *fittings = cells.items[i]->fitted.items[at].fittings;
            for (size_t each = 0; each < fittings->components.count; each++)
                has |= value_has_references(fittings->components.items[each].data);
        }
    array_free(&cells);
    for (size_t i = 0; i < world_entity_count(world); i++)
        has |= value_has_references(world_entity_at(world, i)->data);
    return has;
}

static void choose_part(Transplant *move)
{
    const Part *part = move->part;
    for (size_t i = 0; i < part->entities.count; i++)
        choose_entity(move, world_entity(move->source, part->entities.items[i]));
    BrickPlace place;
    for (size_t i = 0; i < part->bricks.count; i++)
        if (world_find(move->source, part->bricks.items[i], &place))
            choose_brick(move, place);
}

static void choose_by_place(Transplant *move)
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
}

static void choose(Transplant *move)
{
    const World *source = move->source;
    move->has_references = has_references(source);
    (move->part ? choose_part : choose_by_place)(move);
    for (size_t i = 0; i < move->entities.count; i++) // which grows
        choose_bricks(move, world_grid(source, move->entities.items[i]->index), false);
}

static void write_entity(Transplant *move, Entity entity, Edit *edit)
{
    entity.index = grid_for(move, entity.index);
    entity.type = translate(move, TABLE_NAMES, entity.type);
    entity.owner = translate_owner(move, entity.owner);
    entity.original_owner = translate_owner(move, entity.original_owner);
    if (move->part && move->part->grid != GRID_MAIN)
        entity.pose =
            pose_mul(pose_inverse(world_grid_pose(move->source, move->part->grid)), entity_pose(&entity));
    entity_place(&entity, shift_pose(move->shift, entity.pose));
    if (move->grid != GRID_MAIN)
        entity.pose = pose_mul(world_grid_pose(move->world, move->grid), entity_pose(&entity));
    if (move->is_request)
        entity.velocity = entity.angular_velocity = vec3(0, 0, 0);
    entity.data = renumber_data(&move->numbers, entity.data);
    edit_put_entity(edit, &entity);
    blob_release(entity.data);
}

static void write_fittings(Transplant *move, BrickId id, KindId kind, const Fittings *given, Edit *edit)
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
    if (move->shift.mirrors && !move->failure)
        mirror_fittings(&move->shifter, kind, fittings);
    if (!fittings_are_empty(fittings))
        edit_fit(edit, id, fittings);
    fittings_release(fittings);
}

static void write_brick(Transplant *move, BrickPlace place, Edit *edit)
{
    // In its place, since a copy would have to wait for each of these small writes.
    edit_add(edit, grid_for(move, place.grid), &(Brick){0});
    Brick *brick = &edit->steps.items[edit->steps.count - 1].brick;
    translate_shape(move, place, brick);
    Traits *traits = &brick->traits;
    traits->owner = translate_owner(move, traits->owner);
    traits->original_owner = translate_owner(move, traits->original_owner);
    traits->material = (MaterialId)translate(move, TABLE_MATERIALS, traits->material);
    traits->physical_material =
        (MaterialId)translate(move, TABLE_PHYSICAL_MATERIALS, traits->physical_material);

    const Fittings *fittings = place.cell->fitted.count ? cell_fittings(place.cell, place.row) : NULL;
    if (fittings)
        write_fittings(move, map_get(&move->numbers.bricks, place.cell->ids[place.row]),
                       translate(move, TABLE_KINDS, place.cell->placements[place.row].kind), fittings, edit);
}

static Err transplant(Transplant *move, Edit *out)
{
    move->numbers.drops_the_rest = true;
    move->shifter.catalog = world_catalog(move->world);
    move->first_id = move->is_request ? move->first_id : world_next_brick_id(move->world);
    choose(move);
    array_reserve(&out->steps,
                  out->steps.count + move->entities.count + move->bricks.count + move->numbers.bricks.count);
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
        array_free(&move->rows[table]);
    shifter_free(&move->shifter);
    return move->failure;
}

Err world_graft(const World *world, const World *source, const Graft *graft, Edit *out, uint64_t *left_out,
                Error *error)
{
    *out = (Edit){0};
    for (int axis = 0; axis < 3; axis++)
        if (graft->offset.axis[axis] < -LIMIT_COORDINATE || graft->offset.axis[axis] > LIMIT_COORDINATE)
            return error_set(error, ERR_LIMIT, "an offset is at most %d units either way", LIMIT_COORDINATE);
    Transplant move = {
        world, source, shift_by(graft->offset), GRID_MAIN, graft->owner, .needs_room = true, .error = error};
    TRY(transplant(&move, out));
    *left_out = move.left_out;
    return ERR_NONE;
}

Err world_paste(const World *world, const World *source, GridId grid, Shift shift, Edit *edit, Error *error)
{
    const OwnerId nobody = OWNER_PUBLIC; // the server says whose they are
    Transplant move = {world, source, shift, grid, &nobody, .is_request = true, .error = error};
    move.first_id = move.last_entity = EDIT_FIRST_NAME;
    for (size_t i = 0; i < edit->steps.count; i++) {
        move.first_id += edit->steps.items[i].kind == STEP_ADD;
        move.last_entity += edit->steps.items[i].kind == STEP_PUT_ENTITY;
    }
    return transplant(&move, edit);
}

// What components may need: their schemas, and the files that they name. `to` has none yet.
static void copy_about(const About *from, About *to)
{
    to->component_schema = blob_retain(from->component_schema);
    to->entity_schema = blob_retain(from->entity_schema);
    for (size_t i = 0; i < from->files.count; i++) {
        const CarriedFile *file = &from->files.items[i];
        if (!text_starts_with(file->path, "World/") && !text_starts_with(file->path, "Meta/"))
            array_push(&to->files, (CarriedFile){text_copy(file->path), blob_retain(file->content)});
    }
}

static Err extract(Transplant move, World **out, Error *error)
{
    World *part = world_create();
    move.world = part;
    move.grid = GRID_MAIN;
    move.error = error;
    Edit edit = {0};
    Err result = transplant(&move, &edit);
    if (result == ERR_NONE)
        result = world_apply(part, &edit, &(EditOptions){.allow_overlaps = true}, error);
    edit_free(&edit);
    if (result != ERR_NONE) {
        world_destroy(part);
        return result;
    }
    copy_about(world_about(move.source), world_edit_about(part));
    *out = part;
    return ERR_NONE;
}

Err world_extract(const World *world, Box region, World **out, Error *error)
{
    return extract((Transplant){.source = world, .shift = shift_by(int3(0, 0, 0)), .region = &region}, out,
                   error);
}

Err world_extract_part(const World *world, const Part *part, Shift shift, World **out, Error *error)
{
    return extract((Transplant){.source = world, .shift = shift, .part = part}, out, error);
}

Err world_extract_all(const World *world, Shift shift, World **out, Error *error)
{
    return extract((Transplant){.source = world, .shift = shift}, out, error);
}
