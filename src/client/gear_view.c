#include "client/gear_view.h"

#include "client/play.h"
#include "world/survey.h"

#include "base/words.h"
#include "platform/clock.h"
#include <stdio.h>
#include <string.h>

#define FINDING_NS (NS_PER_SECOND / 5)
#define STUD 10.0
enum { REACH = 3000 }; // units

void gear_view_free(GearView *view)
{
    drivetrains_free(&view->trains);
    array_free(&view->stuck);
    array_free(&view->shafts);
    *view = (GearView){0};
}

void gear_view_toggle(Play *play)
{
    GearView *view = &play->gear_view;
    view->inspects = !view->inspects;
    view->shafts.count = view->chosen = 0;
    toasts_show(&play->toasts, TONE_PLAIN, "%s",
                view->inspects ? _("aim at a gear to inspect its train") : _("the gear inspector is off"));
}

const char *shaft_port(const TrainPart *part, bool is_load)
{
    return !is_load ? "Speed" : part->gear.form == GEAR_RACK ? "Force" : "Torque";
}

void gear_ratio_text(double ratio, char *out, size_t size)
{
    snprintf(out, size, "%.4g : %.4g", ratio >= 1 ? ratio : 1, ratio >= 1 ? 1 : 1 / ratio);
}

static void find_stuck(GearView *view, const Drivetrain *train)
{
    const char *cause = _("Too large to turn: too many joints, meshes or worms");
    for (size_t i = 0; train->is_too_large && i < train->parts.count; i++)
        array_push(&view->stuck, (StuckPart){train->parts.items[i], i ? NULL : cause});
    const Freedoms freedoms = drivetrain_freedoms(train, NULL);
    bool *is_jammed = NEW_ARRAY(bool, train->couplings.count),
         *is_listed = NEW_ARRAY(bool, train->parts.count);
    cause = _("Locked: the ratios round this loop disagree");
    const size_t count = drivetrain_find_jams(train, freedoms, is_jammed) ? train->couplings.count : 0;
    for (size_t i = 0; i < count; i++)
        cause = is_jammed[i] && train->couplings.items[i].term_count == 1
                    ? _("Locked: one of these cannot turn")
                    : cause;
    for (size_t i = 0; i < 2 * count; i++) {
        const uint32_t part = train->couplings.items[i / 2].parts[i % 2];
        if (!is_jammed[i / 2] || is_listed[part])
            continue;
        array_push(&view->stuck, (StuckPart){train->parts.items[part], cause});
        is_listed[part] = true;
        cause = NULL;
    }
    free(freedoms.ratios);
    free(is_jammed);
    free(is_listed);
}

// With its clutches as they are set.
static Freedoms working_freedoms(const World *world, const Drivetrain *train)
{
    Drivetrain held = *train;
    array_copy(&held.couplings, &train->couplings);
    for (uint32_t i = 0; i < train->links.count; i++) {
        const Component *component;
        const Mechanism *joint =
            joint_in(world_catalog(world), world_brick_state(world, train->joints.items[i], NULL).fittings,
                     &component);
        if (joint && (joint->role == JOINT_FIXED ||
                      (joint->role == JOINT_CLUTCH &&
                       value_as_real(value_field(value_of(component->data), "Engagement")) > 0)))
            array_push(&held.couplings,
                       (Coupling){.is_engaged = true, .term_count = 1, .terms = {{i, 0, 1}}});
    }
    const Freedoms freedoms = drivetrain_freedoms(&held, NULL);
    array_free(&held.couplings);
    return freedoms;
}

static double share_of(const Coupling *motion, Freedoms freedoms, uint32_t way)
{
    double sum = 0;
    for (int i = 0; i < motion->term_count; i++)
        sum += motion->terms[i].factor * ratios_of(freedoms, motion->terms[i].link)[way];
    return sum;
}

// How far the first goes for each turn or tooth of the second, if that is always the same; else zero.
static double ratio_between(const Coupling *first, const Coupling *second, Freedoms freedoms)
{
    double both = 0, firsts = 0, seconds = 0;
    for (uint32_t way = 0; way < freedoms.count; way++) {
        const double a = share_of(first, freedoms, way), b = share_of(second, freedoms, way);
        both += a * b;
        firsts += a * a;
        seconds += b * b;
    }
    return both != 0 && both * both > (1 - 1e-9) * firsts * seconds ? fabs(both / seconds) : 0;
}

static void name_ratio(InspectedShaft *shaft, double ratio, bool is_from_a_rack)
{
    const bool is_a_rack = shaft->part.gear.form == GEAR_RACK;
    if (ratio == 0)
        snprintf(shaft->ratio, sizeof shaft->ratio, "%s",
                 shaft->is_chosen ? _("locked") : _("no fixed ratio"));
    else if (is_a_rack == is_from_a_rack)
        gear_ratio_text(ratio, shaft->ratio, sizeof shaft->ratio);
    else
        snprintf(shaft->ratio, sizeof shaft->ratio, _("%.4g studs a turn"),
                 (is_a_rack ? 1 / ratio : ratio) * RACK_PITCH / STUD);
}

// The part of a train that stands for a grid: the chosen gear, or else its largest.
static uint32_t part_for(const Drivetrain *train, GridId grid, BrickId chosen)
{
    uint32_t best = NO_LINK;
    for (uint32_t i = 0; i < train->parts.count; i++) {
        const TrainPart *part = &train->parts.items[i];
        if (part->brick == chosen)
            best = part->grid == grid ? i : best;
        else if (part->grid == grid && part->link != NO_LINK &&
                 (best == NO_LINK || (train->parts.items[best].brick != chosen &&
                                      part->gear.half.x > train->parts.items[best].gear.half.x)))
            best = i;
    }
    return best;
}

static void inspect(GearView *view, const World *world, const Drivetrain *train, uint32_t chosen)
{
    const Freedoms freedoms = working_freedoms(world, train);
    Posture posture = posture_of(train, world, (Whereabouts){0});
    const Coupling from = part_motion(train, posture, chosen);
    for (size_t i = 0; i < train->links.count && view->shafts.count < MOST_INSPECTED_SHAFTS; i++) {
        const uint32_t part = part_for(train, train->links.items[i].entity, view->chosen);
        if (part == NO_LINK || !train->parts.items[part].gear.form)
            continue;
        InspectedShaft shaft = {train->parts.items[part], .is_chosen = part == chosen};
        const Coupling own = part_motion(train, posture, part);
        name_ratio(&shaft, ratio_between(&from, &own, freedoms),
                   train->parts.items[chosen].gear.form == GEAR_RACK);
        array_push(&view->shafts, shaft);
    }
    posture_free(&posture);
    free(freedoms.ratios);
}

static void list_shafts(GearView *view, const World *world)
{
    TrainPart chosen;
    view->shafts.count = 0;
    if (!view->inspects || !train_part_of(world, view->chosen, &chosen))
        return;
    for (size_t i = 0; i < view->trains.count && !view->shafts.count; i++) {
        const uint32_t part = part_for(&view->trains.items[i], chosen.grid, view->chosen);
        if (part != NO_LINK)
            inspect(view, world, &view->trains.items[i], part);
    }
    if (view->shafts.count)
        return;
    InspectedShaft alone = {chosen, .is_chosen = true};
    snprintf(alone.ratio, sizeof alone.ratio, "%s", _("not in a train"));
    array_push(&view->shafts, alone);
}

static void read_shaft(const Play *play, InspectedShaft *shaft)
{
    const WireReading *speed = readout_of_shaft(play, &shaft->part, false),
                      *load = readout_of_shaft(play, &shaft->part, true);
    const Entity *entity = world_entity(play->replica.world, shaft->part.grid);
    const InspectedShaft before = *shaft;
    *shaft->reading = '\0';
    if (speed && load && speed->type && !speed->is_hidden)
        snprintf(shaft->reading, sizeof shaft->reading,
                 shaft->part.gear.form == GEAR_RACK ? _("%.4g studs/s, %.3g N") : _("%.4g rpm, %.3g N·m"),
                 entity && entity->is_asleep ? 0 : rint(fabsf(speed->number) * 1e4) / 1e4,
                 rint(load->number * 1e3) / 1e3);
    if (strcmp(before.reading, shaft->reading) != 0)
        toasts_note(&play->toasts, "inspected: %s, %s", shaft->ratio, shaft->reading);
}

static bool is_out_of_date(const GearView *view, const World *world, Vec3 eye)
{
    bool may_change = false;
    for (const Drivetrain *train = view->trains.items; train < array_end(&view->trains); train++)
        for (size_t i = 0; i < train->couplings.count && !may_change; i++)
            may_change = train->couplings.items[i].may_change;
    return view->revision != world_revision(world) || vec3_length(vec3_sub(eye, view->eye)) > REACH / 4.0F ||
           (may_change && view->motion_revision != world_motion_revision(world));
}

void gear_view_advance(Play *play)
{
    GearView *view = &play->gear_view;
    const World *world = play->replica.world;
    const Ray ray = play_ray(play);
    TrainPart aimed;
    const BrickId before = view->chosen;
    if (view->inspects && train_part_of(world, aim_along(world, ray, TOOL_REACH, 0).id, &aimed))
        view->chosen = aimed.brick;
    // What moves may also come into reach.
    const int64_t age = play->now - view->found_at;
    const bool finds = age >= FINDING_NS &&
                       (is_out_of_date(view, world, ray.origin) ||
                        (age >= 10 * FINDING_NS && view->motion_revision != world_motion_revision(world)));
    if (finds) {
        drivetrains_free(&view->trains);
        view->trains =
            drivetrains_around(world, box_grow(box_enclosing((Bounds){ray.origin, ray.origin}), REACH));
        view->revision = world_revision(world);
        view->motion_revision = world_motion_revision(world);
        view->found_at = play->now;
        view->eye = ray.origin;
        view->stuck.count = 0;
        for (size_t i = 0; i < view->trains.count; i++)
            find_stuck(view, &view->trains.items[i]);
    }
    if (finds || view->chosen != before)
        list_shafts(view, world);
    for (size_t i = 0; i < view->shafts.count; i++)
        read_shaft(play, &view->shafts.items[i]);
}
