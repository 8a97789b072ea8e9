// Gathers coupled parts, and the joints that carry them, into trains.
#include "world/drivetrain_survey.h"

#include "world/query.h"
#include "world/survey.h"

// What hangs from a train moves with it exactly, however heavy it is, while the train has fewer links than
// this.
enum { ROOM_FOR_LOADS = 64 };

bool train_part_of(const World *world, BrickId id, TrainPart *out)
{
    const Catalog *catalog = world_catalog(world);
    GridId grid;
    const BrickState state = world_brick_state(world, id, &grid);
    if (!mechanism_in(catalog, state.fittings, MECHANISM_GEAR, MECHANISM_GEAR, NULL))
        return false;
    const Kind *kind = catalog_kind(catalog, state.brick.kind);
    *out = (TrainPart){
        id,
        grid,
        {gear_form_of(catalog_text(catalog, kind->asset)), vec3_of(kind->half), brick_pose(&state.brick)},
        NO_LINK};
    return out->gear.form != GEAR_NONE;
}

static uint32_t last_of(Map *chains, uint32_t key)
{
    uint32_t last = key;
    while (map_get(chains, last) != MAP_NONE)
        last = map_get(chains, last);
    for (uint32_t next; key != last; key = next) {
        next = map_get(chains, key);
        map_put(chains, key, last);
    }
    return last;
}

// An entity hangs from its first joint that closes no loop. What is frozen hangs from nothing.
static void find_hangers(DriveSurvey *survey, const DrivetrainBricks *bricks)
{
    ARRAY(Hanger) found = {0};
    Map holders = {0}, trees = {0};
    for (size_t i = 0; i < bricks->count; i++) {
        const Fittings *fittings = world_brick_state(survey->world, bricks->items[i], NULL).fittings;
        const Entity *entity = fittings && fittings->joints.count
                                   ? world_entity(survey->world, fittings->joints.items[0].entity)
                                   : NULL;
        const Mount mount = entity ? mount_of(survey->world, bricks->items[i]) : (Mount){0};
        if (!mount.joint || (entity->is_frozen && !survey->whereabouts.thaws) ||
            map_get(&holders, entity->index) != MAP_NONE || last_of(&trees, mount.grid) == entity->index)
            continue;
        map_put(&trees, entity->index, mount.grid);
        map_put(&holders, entity->index, (uint32_t)found.count);
        array_push(&found, (Hanger){bricks->items[i], mount, fittings->joints.items[0], .group = NO_LINK,
                                    .link = NO_LINK});
    }
    EntityList line = {0};
    for (uint32_t i = 0; i < found.count; i++) {
        for (uint32_t at = i; at != MAP_NONE && survey_hanger(survey, found.items[at].held.entity) == NO_LINK;
             at = map_get(&holders, found.items[at].mount.grid))
            array_push(&line, at);
        while (line.count) {
            Hanger hanger = found.items[line.items[--line.count]];
            hanger.parent = survey_hanger(survey, hanger.mount.grid);
            hanger.root = survey_root(survey, hanger.mount.grid);
            map_put(&survey->hanger_of_entity, hanger.held.entity, (uint32_t)survey->hangers.count);
            array_push(&survey->hangers, hanger);
        }
    }
    array_free(&line);
    array_free(&found);
    map_free(&holders);
    map_free(&trees);
}

static uint32_t group_of(DriveSurvey *survey, uint32_t at)
{
    Hanger *all = survey->hangers.items;
    while (all[at].group != at)
        at = all[at].group = all[all[at].group].group;
    return at;
}

static int end_count(const Coupling *coupling)
{
    return coupling->kind == COUPLING_DIFFERENTIAL ? 3 : 2;
}

static uint32_t any_hanger(const DriveSurvey *survey, const Coupling *coupling)
{
    const uint32_t first = survey_hanger(survey, survey->parts.items[coupling->parts[0]].grid);
    return first != NO_LINK ? first : survey_hanger(survey, survey->parts.items[coupling->parts[1]].grid);
}

// Trains that share a joint or a loose root are one.
static void group_hangers(DriveSurvey *survey)
{
    Hanger *all = survey->hangers.items;
    Map by_root = {0};
    for (size_t i = 0; i < survey->couplings.count; i++) {
        const Coupling *coupling = &survey->couplings.items[i];
        const uint32_t first = any_hanger(survey, coupling);
        const GridId root = all[first].root;
        if (root != GRID_MAIN && map_get(&by_root, root) == MAP_NONE)
            map_put(&by_root, root, first);
        const uint32_t leader = root == GRID_MAIN ? first : map_get(&by_root, root);
        for (int end = 0; end < end_count(coupling); end++) {
            bool is_new = true;
            for (uint32_t at = survey_hanger(survey, survey->parts.items[coupling->parts[end]].grid);
                 at != NO_LINK && is_new; at = all[at].parent) {
                is_new = all[at].group == NO_LINK;
                all[at].group = is_new ? at : all[at].group;
                const uint32_t own = group_of(survey, at);
                all[own].group = group_of(survey, leader);
            }
        }
    }
    map_free(&by_root);
}

static void add_link(Drivetrain *train, BrickId joint, TrainLink link)
{
    array_push(&train->links, link);
    array_push(&train->joints, joint);
}

// A wheel joint slides, steers about that same line, and then spins.
static void add_links(const DriveSurvey *survey, Hanger *hanger, Drivetrain *train)
{
    const uint32_t parent = hanger->parent == NO_LINK ? NO_LINK : survey->hangers.items[hanger->parent].link;
    TrainLink link = {parent,
                      hanger->mount.grid,
                      hanger->held.entity,
                      hanger->mount.joint->slides,
                      hanger->mount.frame,
                      hanger->held.rest};
    if (hanger->mount.joint->role == JOINT_WHEEL) {
        const Pose upright = {vec3(0, 0, 0), quat_about(vec3(0, 1, 0), PI / 2)};
        const uint32_t first = (uint32_t)train->links.count;
        add_link(train, hanger->brick, (TrainLink){parent, link.base, 0, true, link.frame, pose_identity()});
        add_link(train, hanger->brick,
                 (TrainLink){first, link.base, 0, false, upright, pose_inverse(upright)});
        link.parent = first + 1;
        link.frame = pose_identity();
    }
    hanger->link = (uint32_t)train->links.count;
    add_link(train, hanger->brick, link);
}

static Drivetrain *train_of(DriveSurvey *survey, DrivetrainList *trains, Map *places, uint32_t hanger)
{
    const uint32_t group = group_of(survey, hanger);
    if (map_get(places, group) >= trains->count) {
        map_put(places, group, (uint32_t)trains->count);
        array_push(trains, (Drivetrain){.root = survey->hangers.items[hanger].root});
    }
    return &trains->items[map_get(places, group)];
}

static void add_coupling(const DriveSurvey *survey, Drivetrain *train, Map *part_places, Coupling coupling)
{
    for (int end = 0; end < end_count(&coupling); end++) {
        // A part that does not move may be in several trains.
        const uint64_t key = (uint64_t)train->joints.items[0] << 32 | coupling.parts[end];
        if (map_get(part_places, key) == MAP_NONE) {
            TrainPart part = survey->parts.items[coupling.parts[end]];
            const uint32_t hanger = survey_hanger(survey, part.grid);
            part.link = hanger == NO_LINK ? NO_LINK : survey->hangers.items[hanger].link;
            map_put(part_places, key, (uint32_t)train->parts.count);
            array_push(&train->parts, part);
        }
        coupling.parts[end] = map_get(part_places, key);
    }
    array_push(&train->couplings, coupling);
}

// Drops the couplings that will never engage.
static void measure(const DriveSurvey *survey, Drivetrain *train)
{
    Posture posture = posture_of(train, survey->world, survey->whereabouts);
    size_t kept = 0, worms = 0;
    for (size_t i = 0; i < train->couplings.count; i++) {
        Coupling *coupling = &train->couplings.items[i];
        coupling_measure(train, coupling, posture);
        worms += coupling->is_engaged && coupling_worm(train, coupling) >= 0;
        if (coupling->is_engaged || coupling->may_change)
            train->couplings.items[kept++] = *coupling;
    }
    train->couplings.count = kept;
    train->is_too_large =
        train->links.count > TRAIN_MOST_LINKS || kept > TRAIN_MOST_COUPLINGS || worms > TRAIN_MOST_WORMS;
    if (train->is_too_large)
        train->links.count = train->joints.count = train->couplings.count = 0;
    posture_free(&posture);
}

static DrivetrainList gather(DriveSurvey *survey)
{
    DrivetrainList trains = {0};
    Map places = {0}, part_places = {0};
    Hanger *all = survey->hangers.items;
    for (uint32_t i = 0; i < survey->hangers.count; i++)
        if (all[i].group != NO_LINK)
            add_links(survey, &all[i], train_of(survey, &trains, &places, i));
    for (uint32_t i = 0; i < survey->hangers.count; i++) {
        if (all[i].group != NO_LINK || all[i].parent == NO_LINK || all[all[i].parent].group == NO_LINK)
            continue;
        Drivetrain *train = train_of(survey, &trains, &places, all[i].parent);
        if (train->links.count < ROOM_FOR_LOADS) {
            all[i].group = all[i].parent;
            add_links(survey, &all[i], train);
        }
    }
    for (size_t i = 0; i < survey->couplings.count; i++) {
        const Coupling *coupling = &survey->couplings.items[i];
        add_coupling(survey, train_of(survey, &trains, &places, any_hanger(survey, coupling)), &part_places,
                     *coupling);
    }
    size_t kept = 0;
    for (size_t i = 0; i < trains.count; i++) {
        measure(survey, &trains.items[i]);
        if (trains.items[i].couplings.count || trains.items[i].is_too_large)
            trains.items[kept++] = trains.items[i];
        else
            drivetrain_free(&trains.items[i]);
    }
    trains.count = kept;
    map_free(&places);
    map_free(&part_places);
    return trains;
}

DrivetrainList drivetrains_find(const World *world, const DrivetrainBricks *bricks, Whereabouts whereabouts)
{
    DriveSurvey survey = {world, .whereabouts = whereabouts};
    TrainPart part;
    for (size_t i = 0; i < bricks->count; i++) {
        if (!train_part_of(world, bricks->items[i], &part))
            continue;
        map_put(&survey.part_of_brick, part.brick, (uint32_t)survey.parts.count);
        array_push(&survey.parts, part);
    }
    if (survey.parts.count) {
        find_hangers(&survey, bricks);
        survey_couplings(&survey);
        group_hangers(&survey);
    }
    const DrivetrainList trains = gather(&survey);
    array_free(&survey.hangers);
    array_free(&survey.parts);
    array_free(&survey.couplings);
    map_free(&survey.hanger_of_entity);
    map_free(&survey.part_of_brick);
    return trains;
}

DrivetrainList drivetrains_around(const World *world, Box box)
{
    const Catalog *catalog = world_catalog(world);
    DrivetrainBricks bricks = {0};
    CellList cells = {0};
    for (size_t i = 0; world_may_have_gears(world) && i < world_grid_count(world); i++) {
        const Grid *grid = world_grid_at(world, i);
        if (!grid_is_collapsed(grid))
            grid_find_cells(grid,
                            box_enclosing(bounds_moved(bounds_of(box),
                                                       pose_inverse(world_grid_pose(world, grid_id(grid))))),
                            &cells);
    }
    Map verdicts = {0}; // whether a type of component is a gear's
    for (size_t i = 0; i < cells.count; i++)
        for (size_t at = 0; at < cells.items[i]->fitted.count; at++) {
            const FittedRow row = cells.items[i]->fitted.items[at];
            bool is_wanted = row.fittings->joints.count;
            for (const Component *each = row.fittings->components.items;
                 each < array_end(&row.fittings->components); each++) {
                if (map_get(&verdicts, each->type) == MAP_NONE) {
                    const Mechanism *mechanism = mechanism_of_component(catalog_text(catalog, each->type));
                    map_put(&verdicts, each->type, mechanism && mechanism->role == MECHANISM_GEAR);
                }
                is_wanted |= map_get(&verdicts, each->type) == 1;
            }
            if (is_wanted)
                array_push(&bricks, cells.items[i]->ids[row.row]);
        }
    array_sort(&bricks, brick_id_compare);
    const DrivetrainList trains = drivetrains_find(world, &bricks, (Whereabouts){.thaws = true});
    map_free(&verdicts);
    array_free(&cells);
    array_free(&bricks);
    return trains;
}

void drivetrain_free(Drivetrain *train)
{
    array_free(&train->links);
    array_free(&train->joints);
    array_free(&train->parts);
    array_free(&train->couplings);
}

void drivetrains_free(DrivetrainList *trains)
{
    for (size_t i = 0; i < trains->count; i++)
        drivetrain_free(&trains->items[i]);
    array_free(trains);
}
