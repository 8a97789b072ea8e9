// Moving bodies as clients see them over a bad link.
#include "client/outing.h"
#include "game/garage.h"
#include "game/garage/shop.h"
#include "game/wiring.h"
#include "server/state.h"
#include "support/test.h"

enum { SECOND = TICKS_PER_SECOND };

static void assert_exactly_alike(const Outing *outing, const Walker *walker)
{
    const World *truth = server_world(outing->server);
    for (size_t i = 0; i < world_entity_count(truth); i++) {
        const Entity *entity = world_entity_at(truth, i),
                     *shown = world_entity(mirror_world(walker->mirror), entity->index);
        assert_true(entity->is_asleep && shown->is_asleep);
        assert_true(poses_equal(shown->pose, entity->pose));
    }
}

TEST(sleepers_lie_exactly_alike_for_all_and_cost_nothing)
{
    for (uint64_t seed = 1; seed <= 3; seed++) {
        Shop shop = shop_open(world_create());
        for (int32_t i = 0; i < 150; i++) {
            const Int3 at = int3(400 + i % 5 * 24 + i / 25 * 3, i / 5 % 5 * 24, 2000 + i / 25 * 200);
            shop_begin_grid(&shop, at);
            shop_block(&shop, box_around(at, int3(10, 10, 6)));
        }
        Outing *outing = outing_start(shop.world, ROUGH_LINK, seed);
        const Walker *early = outing_add(outing, false);
        outing_run(outing, 2 * SECOND);
        const Walker *late = outing_join(outing);
        outing_run(outing, 15 * SECOND);
        assert_exactly_alike(outing, early);
        assert_exactly_alike(outing, late);
        const uint64_t before = simnet_traffic(outing->net, early->socket).bytes_received;
        outing_run(outing, 5 * SECOND);
        assert_below(simnet_traffic(outing->net, early->socket).bytes_received - before, 5 * 3000);
        outing_end(outing);
    }
}

TEST(a_player_on_a_turntable_is_shown_on_their_spot_of_it)
{
    Shop shop = shop_open(world_create());
    const BrickId motor = shop_put(&shop, "B_Joint_Motor", int3(1000, 0, 1), ORIENTATION_UPRIGHT);
    shop_set(&shop, motor, "Speed", 10);
    const GridId table = shop_begin_held(&shop, motor);
    shop_block(&shop, SPAN(800, -200, 2, 1200, 200, 10));
    Outing *outing = outing_start(shop.world, ROUGH_LINK, 1);
    const Walker *rider = outing_join(outing);
    put_at(outing, rider, vec3(1150, 0, 10));
    outing_run(outing, 3 * SECOND);
    const Vec3 spot = pose_unapply(world_grid_pose(server_world(outing->server), table),
                                   member_of(outing, rider)->player.state.position);
    for (int tick = 0; tick < 3 * SECOND; tick++) {
        outing_run(outing, 1);
        assert_below(
            distance_between(
                pose_unapply(world_grid_pose(mirror_world(rider->mirror), table), shown_self(rider)), spot),
            3);
    }
    outing_end(outing);
}

TEST(a_drivers_car_goes_smoothly_and_ends_where_the_others_see_it)
{
    Outing *outing = outing_start(garage_build(MACHINE_CAR), ROUGH_LINK, 2);
    Walker *driver = outing_join(outing);
    const Walker *onlooker = outing_join(outing);
    put_at(outing, driver, vec3(5, 0, 44));
    assert_ok(game_interact(outing->server->game, member_of(outing, driver), vec3(-10, 0, 16), &error));
    outing_run(outing, 2 * SECOND);
    Vec3 before = shown_self(driver), way = vec3(0, 0, 0);
    for (int tick = 0; tick < 8 * SECOND; tick++) {
        const int lock = tick / 50 % 3 - 1;
        movement_put_input(driver->movement, (PlayerInput){.forward = 1, .right = (float)lock});
        outing_run(outing, 1);
        const Vec3 step = vec3_sub(shown_self(driver), before);
        assert_below(distance_between(step, way), 2);
        before = shown_self(driver);
        way = step;
    }
    assert_below(500, vec3_length(before));
    movement_put_input(driver->movement, (PlayerInput){.buttons = BUTTON_JUMP});
    outing_run(outing, 3 * SECOND);
    movement_put_input(driver->movement, (PlayerInput){0});
    outing_run(outing, 5 * SECOND);
    assert_exactly_alike(outing, onlooker);
    assert_below(distance_between(shown_other(onlooker, driver).state.position, shown_self(driver)), 0.01);
    outing_end(outing);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sleepers_lie_exactly_alike_for_all_and_cost_nothing),
        cmocka_unit_test(a_player_on_a_turntable_is_shown_on_their_spot_of_it),
        cmocka_unit_test(a_drivers_car_goes_smoothly_and_ends_where_the_others_see_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
