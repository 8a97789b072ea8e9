// Keeps the lists of bodies and fixtures as the world has them.
#include "physics/machines/inside.h"

#include "world/query.h"
#include "world/survey.h"

#include <string.h>

enum { MOST_BODIES = SPACE_MAX_BODIES / 2, PREDICTED_REACH = 2000 };

typedef struct {
    Machines *machines;
    Map members;       // of a prediction's assembly
    Map changed_grids; // a set
    Map plain_names;   // a set of components that are no machine's
    bool is_reshaped, is_retuned;
} Survey;

static bool is_simulated(const Survey *survey, uint32_t index)
{
    return !survey->machines->focus || map_get(&survey->members, index) != MAP_NONE;
}

static void drop_fixture(Machines *machines, size_t at)
{
    Fixture *fixture = &machines->fixtures.items[at];
    fixture_untie(machines, fixture);
    blob_release(fixture->data);
    map_remove(&machines->fixture_places, fixture_key(fixture->brick, fixture->mechanism->role));
    array_remove_unordered(&machines->fixtures, at);
    if (at < machines->fixtures.count)
        map_put(&machines->fixture_places, fixture_key(fixture->brick, fixture->mechanism->role),
                (uint32_t)at);
}

static void drop_body(Machines *machines, size_t at)
{
    Body *body = &machines->bodies.items[at];
    body_unmake(machines, body);
    collider_release(body->hull.collider);
    blob_release(body->data);
    array_free(&body->buoys);
    array_free(&body->riders);
    map_remove(&machines->body_of_entity, body->index);
    array_remove_unordered(&machines->bodies, at);
    if (at < machines->bodies.count)
        map_put(&machines->body_of_entity, body->index, (uint32_t)at);
}

void machines_forget_all(Machines *machines)
{
    while (machines->fixtures.count)
        drop_fixture(machines, machines->fixtures.count - 1);
    while (machines->bodies.count)
        drop_body(machines, machines->bodies.count - 1);
    gearing_start(machines, (DrivetrainList){0});
}

static bool connects_alike(const Tuning *a, const Tuning *b)
{
    return a->discoverable == b->discoverable && a->hub_distance == b->hub_distance &&
           a->finds_wheels == b->finds_wheels && a->finds_thrusters == b->finds_thrusters &&
           a->finds_gyroscopes == b->finds_gyroscopes && a->finds_wings == b->finds_wings &&
           a->suspends == b->suspends && a->ratio == b->ratio && a->is_locked == b->is_locked &&
           a->is_crossed == b->is_crossed;
}

static void retune(Survey *survey, Fixture *fixture, Blob *data)
{
    const Tuning tuning = tuning_of(fixture->mechanism, data);
    survey->is_reshaped |= !connects_alike(&tuning, &fixture->tuning);
    fixture->tuning = tuning;
    blob_release(fixture->data);
    fixture->data = blob_retain(data);
    fixture->is_retuned = survey->is_retuned = true;
}

static void note_fixture(Survey *survey, BrickPlace place, const Fittings *fittings,
                         const Component *component, const Mechanism *mechanism)
{
    Machines *machines = survey->machines;
    const Brick brick = cell_brick(place.cell, place.row);
    const bool is_new = !fixture_of(machines, place.cell->ids[place.row], mechanism->role);
    if (is_new) {
        map_put(&machines->fixture_places, fixture_key(place.cell->ids[place.row], mechanism->role),
                (uint32_t)machines->fixtures.count);
        array_push(&machines->fixtures, (Fixture){place.cell->ids[place.row], component->type, mechanism,
                                                  .grid = place.grid, .assembly = NOTHING});
    }
    Fixture *fixture = fixture_of(machines, place.cell->ids[place.row], mechanism->role);
    if (fixture->component != component->type) // a second joint on one brick
        return;
    const Joint held =
        mechanism->role <= JOINT_WHEEL && fittings->joints.count ? fittings->joints.items[0] : (Joint){0};
    const Kind *kind = catalog_kind(world_catalog(machines->world), brick.kind);
    const Vec3 half = vec3_of(kind->half);
    const GearForm form = mechanism->role == MECHANISM_GEAR
                              ? gear_form_of(catalog_text(world_catalog(machines->world), kind->asset))
                              : GEAR_NONE;
    if (is_new || held.entity != fixture->held.entity || !poses_equal(held.rest, fixture->held.rest) ||
        !poses_equal(brick_pose(&brick), fixture->pose) || !vec3_equal(half, fixture->half) ||
        form != fixture->form) {
        fixture_untie(machines, fixture);
        survey->is_reshaped = true;
    }
    fixture->held = held;
    fixture->pose = brick_pose(&brick);
    fixture->half = half;
    fixture->form = form;
    if (is_new || !bytes_equal(blob_bytes(fixture->data), blob_bytes(component->data)))
        retune(survey, fixture, component->data);
}

static void survey_cell(Survey *survey, GridId grid, const Cell *cell)
{
    for (size_t i = 0; i < cell->fitted.count; i++) {
        const FittedRow row = cell->fitted.items[i];
        for (size_t at = 0; at < row.fittings->components.count; at++) {
            const Component *component = &row.fittings->components.items[at];
            if (map_get(&survey->plain_names, component->type) != MAP_NONE)
                continue;
            const Mechanism *mechanism =
                mechanism_of_component(catalog_text(world_catalog(survey->machines->world), component->type));
            if (mechanism && mechanism->role != MECHANISM_WEIGHT && mechanism->role != MECHANISM_SOCKET)
                note_fixture(survey, (BrickPlace){grid, cell, row.row}, row.fittings, component, mechanism);
            else
                map_put(&survey->plain_names, component->type, 0);
        }
    }
}

static void survey_grid(Survey *survey, const Grid *grid, Box box, Map *seen_cells)
{
    CellList cells = {0};
    if (grid && grid_brick_count(grid) && is_simulated(survey, grid_id(grid)))
        grid_find_cells(grid, box, &cells);
    for (size_t i = 0; i < cells.count; i++) {
        if (map_get(seen_cells, (uintptr_t)cells.items[i]) == MAP_NONE)
            survey_cell(survey, grid_id(grid), cells.items[i]);
        map_put(seen_cells, (uintptr_t)cells.items[i], 0);
    }
    array_free(&cells);
}

static void survey_fixtures(Survey *survey, const ChangeList *changes, bool by_wires)
{
    Machines *machines = survey->machines;
    const World *world = machines->world;
    for (size_t i = by_wires ? 0 : machines->fixtures.count; i-- > 0;) {
        const Fixture *fixture = &machines->fixtures.items[i];
        if (is_simulated(survey, fixture->grid) &&
            (map_get(&survey->changed_grids, fixture->grid) == MAP_NONE ||
             fittings_find(world_brick_state(world, fixture->brick, NULL).fittings, fixture->component)))
            continue;
        drop_fixture(machines, i);
        survey->is_reshaped = true;
    }
    Map seen = {0};
    for (size_t i = 0; changes && i < changes->count; i++)
        survey_grid(survey, world_grid(world, changes->items[i].grid), changes->items[i].box, &seen);
    for (size_t i = 0; (!changes || machines->focus) && i < world_grid_count(world); i++)
        survey_grid(survey, world_grid_at(world, i), grid_bounds(world_grid_at(world, i)), &seen);
    map_free(&seen);
}

// A wire is stored at its target, so no change names the gear that it comes from.
static void survey_listeners(Survey *survey)
{
    for (size_t i = 0; i < survey->machines->fixtures.count; i++) {
        Fixture *fixture = &survey->machines->fixtures.items[i];
        const Fittings *fittings =
            fixture->form ? world_brick_state(survey->machines->world, fixture->brick, NULL).fittings : NULL;
        const bool is_listened_to = fittings && fittings->listeners.count;
        survey->is_reshaped |= is_listened_to != fixture->is_listened_to;
        fixture->is_listened_to = is_listened_to;
    }
}

static bool is_wanted(const Survey *survey, uint32_t index, const Entity *entity)
{
    const Machines *machines = survey->machines;
    if (entity && strcmp(catalog_text(world_catalog(machines->world), entity->type), CHIP_ENTITY) == 0)
        return false;
    if (is_simulated(survey, index))
        return true;
    const Grid *grid = world_grid(machines->world, index);
    const Box box = grid && grid_brick_count(grid) ? grid_bounds(grid) : (Box){0};
    const Vec3 focus = pose_unapply(world_grid_pose(machines->world, index),
                                    world_grid_pose(machines->world, machines->focus).position);
    return box_touches(box_grow(box, PREDICTED_REACH), box_enclosing((Bounds){focus, focus}));
}

static EntityMotion sane_motion(const Entity *entity)
{
    if (!entity)
        return (EntityMotion){.pose = pose_identity(), .is_asleep = true};
    const bool rests = entity->is_frozen || entity->is_asleep;
    const Vec3 still = vec3(0, 0, 0), most = vec3_scale(vec3(1, 1, 1), MOST_BODY_SPEED),
               least = vec3_scale(most, -1);
    return (EntityMotion){entity_pose(entity),
                          rests ? still : vec3_max(vec3_min(entity->velocity, most), least),
                          rests ? still : vec3_max(vec3_min(entity->angular_velocity, most), least), rests};
}

// Whether data of a body's would make another body. Its tag does not.
static bool behaves_alike(const Blob *a, const Blob *b)
{
    static const char *const fields[] = {"Scale",          "MassScale",    "BouyancyScale",
                                         "bEnableGravity", "FrictionMode", "CollisionChannel"};
    for (size_t i = 0; a != b && i < COUNT_OF(fields); i++) {
        const Value first = value_field(value_of(a), fields[i]), second = value_field(value_of(b), fields[i]);
        if (first.kind != second.kind || value_as_real(first) != value_as_real(second))
            return false;
    }
    return true;
}

static void note_body(Survey *survey, uint32_t index, const Entity *entity)
{
    Machines *machines = survey->machines;
    Body *body = body_of(machines, index);
    Blob *data = entity ? entity->data : NULL;
    const bool may_differ = !body || body->data != data || map_get(&survey->changed_grids, index) != MAP_NONE;
    const uint64_t signature =
        !is_wanted(survey, index, entity) ? 0
        : may_differ ? hull_signature(physics_maker(machines->physics), machines->world, index, entity)
                     : body->signature;
    if (!signature || (!body && machines->bodies.count >= MOST_BODIES))
        return;
    const Pose pose = entity ? entity->pose : pose_identity();
    if (!body) {
        map_put(&machines->body_of_entity, index, (uint32_t)machines->bodies.count);
        array_push(&machines->bodies, (Body){.index = index,
                                             .motion = sane_motion(entity),
                                             .published = pose,
                                             .assembly = NOTHING,
                                             .link = NO_LINK,
                                             .is_stale = true});
        body = &machines->bodies.items[machines->bodies.count - 1];
    }
    const bool is_frozen = !entity || entity->is_frozen || !is_simulated(survey, index);
    body->is_stale |= signature != body->signature || !behaves_alike(body->data, data);
    survey->is_reshaped |= body->is_stale || is_frozen != body->is_frozen;
    if (!machines->focus && !poses_equal(pose, body->published)) {
        EntityMotion motion = sane_motion(entity);
        motion.is_asleep = is_frozen;
        body_put(machines, body, motion);
        survey->is_reshaped = true;
    }
    blob_retain(data);
    blob_release(body->data);
    body->data = data;
    body->published = pose;
    body->signature = signature;
    body->is_frozen = is_frozen;
    body->is_seen = true;
}

static void survey_bodies(Survey *survey)
{
    Machines *machines = survey->machines;
    const World *world = machines->world;
    for (size_t i = 0; i < world_entity_count(world); i++)
        note_body(survey, world_entity_at(world, i)->index, world_entity_at(world, i));
    for (size_t i = 1; i < world_grid_count(world); i++)
        if (!world_entity(world, grid_id(world_grid_at(world, i))))
            note_body(survey, grid_id(world_grid_at(world, i)), NULL);
    for (size_t i = machines->bodies.count; i-- > 0;) {
        const bool is_seen = machines->bodies.items[i].is_seen;
        machines->bodies.items[i].is_seen = false;
        survey->is_reshaped |= !is_seen;
        if (!is_seen)
            drop_body(machines, i);
    }
}

void machines_survey(Machines *machines, const ChangeList *changes, bool by_wires)
{
    Survey survey = {.machines = machines};
    EntityList members = {0};
    if (machines->focus)
        world_assembly(machines->world, machines->focus, &members);
    for (size_t i = 0; i < members.count; i++)
        map_put(&survey.members, members.items[i], 0);
    bool has_moving_grid = false;
    for (size_t i = 0; changes && i < changes->count; i++) {
        map_put(&survey.changed_grids, changes->items[i].grid, 0);
        has_moving_grid |= changes->items[i].grid != GRID_MAIN;
    }
    survey.is_reshaped = has_moving_grid && !by_wires; // wires and microchips may have changed
    survey_fixtures(&survey, changes, by_wires);
    if (!by_wires)
        survey_listeners(&survey);
    if (has_moving_grid || !by_wires)
        survey_bodies(&survey);
    if (survey.is_reshaped)
        machines_assemble(machines);
    for (size_t i = 0; survey.is_retuned && i < machines->fixtures.count; i++) {
        if (machines->fixtures.items[i].is_retuned)
            assembly_rouse(machines, machines->fixtures.items[i].assembly, true);
        machines->fixtures.items[i].is_retuned = false;
    }
    array_free(&members);
    map_free(&survey.members);
    map_free(&survey.changed_grids);
    map_free(&survey.plain_names);
}
