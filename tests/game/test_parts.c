// Players among free-form parts.
#include "course.h"
#include "game/wiring.h"
#include "support/forms.h"
#include "support/test.h"
#include "world/survey.h"
#include <string.h>

enum { SECOND = 60, FACE = 97 };

// A wall across the way, on a floor, with that in its middle.
static World *wall_with(Filling filling, BrickId *wall_id)
{
    World *world = world_create();
    Form floor = form_over(FORM_FLOOR, 200, 160), wall = wall_to(0, 160);
    floor.origin = int3(100, -80, 0);
    floor.overhang = 3;
    wall.origin = int3(100, -80, 4);
    cut_opening(&wall, HOLE_RECTANGLE, filling, (Int2){64, 0}, (Int2){96, 56});
    add_part(world, GRID_MAIN, &floor);
    *wall_id = add_part(world, GRID_MAIN, &wall);
    return world;
}

static float walk_from(Game *game, float y)
{
    assert_ok(game_teleport(game, game->members.items[0], vec3(40, y, 0), &error));
    return course_hold(game, AHEAD, SECOND).x;
}

TEST(a_hole_lets_a_player_through_and_the_wall_and_a_pane_do_not)
{
    for (Filling filling = 0; filling < FILLING_COUNT; filling++) {
        BrickId wall;
        Game *game = course_start(wall_with(filling, &wall), vec3(0, 0, 0));
        assert_float_equal(walk_from(game, 50), FACE - PLAYER_RADIUS, 0.1);
        assert_int_equal(walk_from(game, 0) > 150, filling == FILLING_NONE);
        game_destroy(game);
    }
}

TEST(a_door_is_opened_and_shut_by_hand_from_near_by)
{
    BrickId wall;
    Game *game = course_start(wall_with(FILLING_DOOR, &wall), vec3(-900, 0, 0));
    Member *ada = game->members.items[0];
    assert_refused(game_interact(game, ada, vec3(99, 0, 40), &error), ERR_MISSING, "in reach");
    assert_true(walk_from(game, 0) < FACE);
    assert_refused(game_interact(game, ada, vec3(97, 40, 40), &error), ERR_MISSING, "in reach");
    assert_ok(game_interact(game, ada, vec3(99, 0, 40), &error));
    assert_true(course_hold(game, AHEAD, SECOND).x > 150);
    World *saved = game_snapshot(game);
    assert_int_equal(leaves_open(world_catalog(saved), world_brick_state(saved, wall, NULL).fittings), 1);
    world_destroy(saved);

    assert_ok(game_teleport(game, ada, vec3(70, 0, 0), &error));
    const Vec3 hinge_sides[] = {vec3(112, -13, 40), vec3(112, 13, 40), vec3(88, -13, 40), vec3(88, 13, 40)};
    size_t tried = 0;
    while (game_interact(game, ada, hinge_sides[tried], NULL) != ERR_NONE)
        assert_true(++tried < COUNT_OF(hinge_sides));
    assert_true(walk_from(game, 0) < FACE);
    game_destroy(game);
}

TEST(stairs_of_every_kind_lead_to_their_top)
{
    Form flight = form_over(FORM_STAIRS, 120, 40), spiral = form_preset(FORM_SPIRAL_STAIRS),
         curve = form_preset(FORM_CURVED_STAIRS);
    memcpy(flight.corners, (Int2[]){{0, 20}, {0, -20}, {120, -20}, {120, 20}}, 4 * sizeof(Int2));
    curve.angle = 180;
    const struct {
        const Form *form;
        Vec3 centre;
        float radius, from, sweep; // degrees. With no radius it is straight
    } cases[] = {{&flight, vec3(0, 0, 0), 0, 0, 0},
                 {&spiral, vec3(0, 0, 0), 30, 0, 300},
                 {&curve, vec3(60, 0, 0), 60, 180, 180}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        World *world = world_create();
        add_part(world, GRID_MAIN, cases[i].form);
        Game *game = NULL;
        for (int step = -2; step < 20; step++) {
            const float share = (float)step / 20;
            const Vec3 at =
                cases[i].radius > 0
                    ? vec3_add_scaled(cases[i].centre,
                                      direction_of(radians(cases[i].from + cases[i].sweep * share), 0),
                                      cases[i].radius)
                    : vec3(120 * share, 0, 0);
            game = game ? game : course_start(world, at);
            assert_true(course_walk_to(game, at.x, at.y));
        }
        assert_float_equal(course_hold(game, STILL, SECOND).z, 76, 0.1);
        game_destroy(game);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_hole_lets_a_player_through_and_the_wall_and_a_pane_do_not),
        cmocka_unit_test(a_door_is_opened_and_shut_by_hand_from_near_by),
        cmocka_unit_test(stairs_of_every_kind_lead_to_their_top),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
