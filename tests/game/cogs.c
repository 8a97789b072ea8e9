#include "cogs.h"

#include "base/text.h"
#include "world/drivetrain.h"
#include "world/survey.h"
#include "world/value_path.h"

BrickId cog_shaft(Shop *shop, GridId grid, const char *joint, int32_t x, int32_t z)
{
    shop->grid = grid;
    const BrickId id = shop_shaft(shop, joint, int3(x, 1, HIGH + z), SIDE_Y_POS);
    if (!strstr(joint, "Rigid"))
        shop_set(shop, id, "Damping", 0);
    shop_axle(shop, int3(x, 2, HIGH + z), SIDE_Y_POS, 2);
    return id;
}

BrickId cog_gear(Shop *shop, const char *kind, int32_t x, int32_t y, int32_t z)
{
    char *asset = text_format("B_Gear_%s", kind);
    const BrickId id = shop_part(shop, asset, int3(x, y, HIGH + z), SIDE_Y_POS);
    free(asset);
    return id;
}

BrickId cog_rack(Shop *shop, GridId grid, int32_t x, int32_t y, double kilograms)
{
    const Orientation upright = orientation_pointing(SIDE_X_POS, SIDE_Z_POS);
    shop->grid = grid;
    const BrickId slider =
        shop_fill(shop, "PB_SliderJoint", SPAN(x - 7, y - 5, HIGH - 200, x - 5, y + 5, HIGH + 200), upright);
    shop_set(shop, slider, "Damping", 0);
    shop_begin_held(shop, slider);
    shop_fill(shop, "PB_Gear_Rack", SPAN(x - 5, y - 2, HIGH - 200, x + 1, y + 2, HIGH + 200), upright);
    shop_set(shop, shop_put(shop, "B_1x1_Gate_WeightBrick", int3(x + 2, y, HIGH + 202), ORIENTATION_UPRIGHT),
             "Mass", kilograms);
    return slider;
}

double rpm_of(const Game *game, BrickId joint)
{
    const Mount mount = mount_of(game->world, joint);
    const Vec3 axis = quat_rotate(
                   quat_mul(world_grid_pose(game->world, mount.grid).rotation, mount.frame.rotation),
                   vec3(0, 0, 1)),
               frame = mount.grid == GRID_MAIN ? vec3(0, 0, 0) : motion_of(game, mount.grid).angular_velocity;
    return vec3_dot(vec3_sub(frame, motion_of(game, held_by(game, joint)).angular_velocity), axis) * 60 /
           FULL_TURN;
}

double output_of(Game *game, BrickId brick, const char *port)
{
    const Outlet outlet = {
        brick, world_brick_state(game->world, brick, NULL).fittings->components.items[0].type, port};
    Tap tap;
    circuit_tap_all(game->circuit, game->world, &outlet, 1, &tap);
    Signal value = circuit_read(game->circuit, tap);
    assert_int_equal(value.type, SIGNAL_FLOAT);
    return signal_number(&value);
}

void set_field(Game *game, BrickId brick, const char *field, double number)
{
    Fittings *fittings = fittings_copy(world_brick_state(game->world, brick, NULL).fittings);
    Blob *data = fittings->components.items[0].data;
    Value value = value_at(value_of(data), field);
    assert_int_not_equal(value.kind, VALUE_NONE);
    value.real = number;
    value.integer = number != 0;
    fittings->components.items[0].data = value_replace(data, field, value);
    blob_release(data);
    Edit edit = {0};
    edit_fit(&edit, brick, fittings);
    assert_ok(game_edit(game, game->members.items[0], &edit, &error));
    edit_free(&edit);
    fittings_release(fittings);
}

double misfit_of(const World *world, BrickId a, BrickId b)
{
    TrainPart parts[2];
    for (int i = 0; i < 2; i++) {
        assert_true(train_part_of(world, i ? b : a, &parts[i]));
        parts[i].gear.pose = pose_mul(world_grid_pose(world, parts[i].grid), parts[i].gear.pose);
    }
    Bite bites[2];
    assert_true(gears_mesh(&parts[0].gear, &parts[1].gear, bites));
    return fabsf(remainderf(bites[0].phase - bites[1].phase - 0.5F, 1));
}

Tally tally_start(const Game *game, BrickId joint)
{
    return (Tally){joint, 0, travel_of(game, joint).spin};
}

void tally_run(Game *game, Tally *tallies, size_t count, int ticks)
{
    for (int tick = 0; tick < ticks; tick++) {
        course_hold(game, STILL, 1);
        for (size_t i = 0; i < count; i++) {
            const float spin = travel_of(game, tallies[i].joint).spin;
            tallies[i].turns -= remainder((double)spin - tallies[i].spin, FULL_TURN) / FULL_TURN;
            tallies[i].spin = spin;
        }
    }
}
