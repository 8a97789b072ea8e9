#include "render/linkages.h"

enum { COLOR_BELT = 0x24262b, COLOR_SHAFT = 0x74787d, FACETS_OF_A_TURN = 20, MOST_PROPS = 4000 };
#define FINENESS 4.0F // a prop's size is whole, so it is drawn at this many times its size, and scaled down

// A bar between two points, whose width is along about `across`.
static void add_bar(Vec3 from, Vec3 to, Vec3 across, Int3 section, uint32_t color, PropList *out)
{
    const Vec3 way = vec3_normalize(vec3_sub(to, from)), swing = vec3_cross(vec3(0, 0, 1), way);
    const Quat pointing = quat_about(vec3_length(swing) > 1e-4F ? vec3_normalize(swing) : vec3(1, 0, 0),
                                     atan2f(vec3_length(swing), way.z));
    const Vec3 own = quat_rotate(quat_inverse(pointing), across);
    section.z = (int32_t)ceilf(float_min(vec3_length(vec3_sub(to, from)), 4000) * FINENESS / 2);
    array_push(out, (Prop){shape_find("PB_DefaultMicroBrick"),
                           section,
                           {vec3_lerp(from, to, 0.5F),
                            quat_mul(pointing, quat_about(vec3(0, 0, 1), atan2f(own.y, own.x)))},
                           1 / FINENESS,
                           .color = rgb_hex(color)});
}

// From one bite to the other, round the side that is away from `other`.
static void add_wrap(const Gear *pulley, Vec3 from, Vec3 to, Vec3 other, Int3 section, PropList *out)
{
    const Vec3 centre = pulley->pose.position, axis = gear_axis(pulley), first = vec3_sub(from, centre),
               last = vec3_sub(to, centre);
    const float way = copysignf(1, vec3_dot(vec3_cross(vec3_sub(other, centre), first), axis)),
                short_way = way * atan2f(vec3_dot(vec3_cross(first, last), axis), vec3_dot(first, last)),
                angle = short_way < 0 ? short_way + 2 * PI : short_way,
                count = ceilf(angle / (2 * PI) * FACETS_OF_A_TURN);
    for (int i = 1; i <= (int)count; i++) {
        const Vec3 next =
            vec3_add(centre, quat_rotate(quat_about(axis, way * angle * (float)i / count), first));
        add_bar(from, next, axis, section, COLOR_BELT, out);
        from = next;
    }
}

static void add_belt(const Gear pulleys[2], bool is_crossed, PropList *out)
{
    const Int3 section = int3(4, 2, 0);
    Bite runs[2][2];
    for (int i = 0; i < 2; i++) {
        if (!belt_run(&pulleys[0], &pulleys[1], is_crossed, i ? 1 : -1, runs[i]))
            return;
        add_bar(runs[i][0].point, runs[i][1].point, gear_axis(&pulleys[0]), section, COLOR_BELT, out);
    }
    for (int end = 0; end < 2; end++)
        add_wrap(&pulleys[end], runs[0][end].point, runs[1][end].point, pulleys[!end].pose.position, section,
                 out);
}

void linkages_add_props(const World *world, const DrivetrainList *trains, PropList *out)
{
    for (const Drivetrain *train = trains->items; train < array_end(trains); train++)
        for (size_t i = 0; i < train->couplings.count && out->count < MOST_PROPS; i++) {
            const Coupling *coupling = &train->couplings.items[i];
            if (coupling->kind == COUPLING_MESH || coupling->kind > COUPLING_CV_JOINT)
                continue;
            Gear ends[2];
            for (int end = 0; end < 2; end++) {
                const TrainPart *part = &train->parts.items[coupling->parts[end]];
                ends[end] = (Gear){part->gear.form, part->gear.half,
                                   pose_mul(world_grid_pose(world, part->grid), part->gear.pose)};
            }
            if (coupling->kind != COUPLING_CV_JOINT)
                add_belt(ends, coupling->kind == COUPLING_CROSSED_BELT, out);
            else
                add_bar(ends[0].pose.position, ends[1].pose.position,
                        quat_rotate(ends[0].pose.rotation, vec3(1, 0, 0)), int3(5, 5, 0), COLOR_SHAFT, out);
        }
}
