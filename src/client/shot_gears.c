// What a shot shows of drivetrains: belts and shafts, what is locked, the inspector, and a preview's mates.
#include "client/shot.h"

#include "base/words.h"
#include "render/linkages.h"
#include "tools/gear_fitting.h"

enum {
    COLOR_MATE = 0x4ade6a,
    COLOR_CHOSEN = 0xffe27a,
    COLOR_SHAFT = 0x5ac8ff,
    MOST_STUCK = 300,
    LABEL_REACH = 900
};

static Pose pose_of(const World *world, const TrainPart *part)
{
    return pose_mul(world_grid_pose(world, part->grid), part->gear.pose);
}

// A circle round a gear's teeth, or a box round what is not round.
static void add_halo(Shot *shot, const Gear *gear, uint32_t color)
{
    enum { FACETS = 32 };
    if (gear->form == GEAR_RACK) {
        array_push(&shot->outlines,
                   (Outline){gear->pose, box_enclosing((Bounds){vec3_scale(gear->half, -1), gear->half}),
                             rgb_hex(color), .tint = 0.2F});
        return;
    }
    const float radius = float_max(gear->half.x, 5) + 0.4F;
    for (int i = 0; i < 2 * FACETS; i++) {
        const Vec3 lift = vec3(0, 0, i < FACETS ? gear->half.z : -gear->half.z),
                   from =
                       pose_apply(gear->pose,
                                  vec3_add_scaled(lift, direction_of((float)i * 2 * PI / FACETS, 0), radius)),
                   to = pose_apply(
                       gear->pose,
                       vec3_add_scaled(lift, direction_of((float)(i + 1) * 2 * PI / FACETS, 0), radius));
        array_push(&shot->decals, (Decal){from, vec3_sub(to, from), .half_width = 0.25F,
                                          .color = rgb_hex(color), .opacity = 255});
    }
}

static void add_label(Shot *shot, const Play *play, Vec3 at, const char *text, const char *note, uint32_t dot)
{
    if (vec3_length(vec3_sub(at, play_ray(play).origin)) < LABEL_REACH)
        shot_add_label(shot, play, at,
                       (Label){text,
                               note && *note ? note : NULL,
                               {246, 248, 252},
                               rgb_hex(dot),
                               .opacity = 1,
                               .stands_clear = true});
}

void shot_add_gears(Shot *shot, const Play *play)
{
    const GearView *view = &play->gear_view;
    const World *world = play->replica.world;
    linkages_add_props(world, &view->trains, &shot->props);
    if (play->wants_screenshot || play->hides_hud)
        return;
    for (size_t i = 0; i < view->stuck.count && i < MOST_STUCK; i++) {
        const StuckPart *stuck = &view->stuck.items[i];
        const Gear gear = {stuck->part.gear.form, stuck->part.gear.half, pose_of(world, &stuck->part)};
        if (!world_get(world, stuck->part.brick, &(Brick){.kind = 0}))
            continue;
        add_halo(shot, &gear, COLOR_BLOCKED);
        if (stuck->cause)
            add_label(shot, play, vec3_add(gear.pose.position, vec3(0, 0, gear.half.x + 2)), stuck->cause,
                      NULL, COLOR_BLOCKED);
    }
    for (size_t i = 0; i < view->shafts.count; i++) {
        const InspectedShaft *shaft = &view->shafts.items[i];
        const Gear gear = {shaft->part.gear.form, shaft->part.gear.half, pose_of(world, &shaft->part)};
        if (shaft->is_chosen)
            add_halo(shot, &gear, COLOR_CHOSEN);
        add_label(shot, play, gear.pose.position, shaft->ratio, shaft->reading,
                  shaft->is_chosen ? COLOR_CHOSEN : COLOR_SHAFT);
    }
}

void shot_add_mates(Shot *shot, const Play *play, const Preview *preview)
{
    const Gear own = gear_of_preview(play->replica.world, preview);
    MateList mates = gear_mates(play->replica.world, preview);
    for (size_t i = 0; i < mates.count; i++) {
        const Gear *mate = &mates.items[i].gear;
        add_halo(shot, mate, COLOR_MATE);
        if (i >= COUNT_OF(shot->measures) || mate->form == GEAR_RACK || own.form == GEAR_RACK)
            continue;
        gear_ratio_text(gear_teeth(&own) / gear_teeth(mate), shot->measures[i], sizeof shot->measures[i]);
        add_label(shot, play, vec3_add(mate->pose.position, vec3(0, 0, 4)), shot->measures[i], _("meshes"),
                  COLOR_MATE);
    }
    array_free(&mates);
}
