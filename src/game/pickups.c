#include "game/pickups.h"

#include "game/records.h"
#include "world/fields.h"
#include "world/mechanisms.h"
#include "world/survey.h"

enum { MOST_OFFSET = 2000 }; // units

bool pickup_place(const World *world, BrickId brick, Value fields, Pickup *out)
{
    GridId grid;
    const BrickState state = world_brick_state(world, brick, &grid);
    if (!state.exists || grid_is_collapsed(world_grid(world, grid)))
        return false;
    const Side side = field_side(fields, "PickupOffsetDirection");
    const int32_t half = catalog_kind(world_catalog(world), state.brick.kind)->half.axis[side / 2];
    const float offset =
        (float)half + field_number(fields, "PickupOffsetDistance", 5, -MOST_OFFSET, MOST_OFFSET);
    const Pose frame = world_grid_pose(world, grid);
    out->pose = (Pose){pose_apply(pose_mul(frame, brick_pose(&state.brick)),
                                  vec3_scale(vec3_of(side_direction(side)), offset)),
                       quat_mul(frame.rotation, quat_of_field(fields, "PickupRotation"))};
    out->scale = field_number(fields, "PickupScale", 1, 0.1F, 10);
    out->is_there = field_flag(fields, "bPickupEnabled", true);
    return true;
}

Armament armament_of_fields(WeaponId weapon, Value fields)
{
    return armament_tuned(weapon, field_number(fields, "DamageMultiplier", 1, 0, MOST_POWER),
                          field_number(fields, "WeaponSpeedMultiplier", 1, LEAST_PACE, MOST_PACE),
                          field_words(fields, "ItemNameOverride"),
                          goods_in_field(fields, "ProjectileOverride").weapon);
}
