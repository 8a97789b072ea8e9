// Free-form parts as a player makes and uses them, as the host and from afar.
#include "base/text.h"
#include "formats/save.h"
#include "platform/file.h"
#include "rig.h"
#include "server/state.h"
#include "support/bricks.h"
#include "support/forms.h"
#include "workbench.h"
#include "world/survey.h"

#include "client/markup.h"
#include <string.h>

enum { CART = 2 };

static void choose(Rig *rig, const char *words)
{
    rig_press(rig, SDL_SCANCODE_B, SDL_KMOD_NONE);
    rig_type(rig, words);
    rig_press(rig, SDL_SCANCODE_RETURN, SDL_KMOD_NONE);
}

static void click(Rig *rig, float x, float y, float z)
{
    rig_use_at(rig, vec3(x, y, z), SDL_KMOD_NONE);
}

// As the server has it, once the player has the same.
static BrickState state_of(Rig *rig, BrickId id, GridId *grid)
{
    assert_int_equal(rig_hash(rig), world_content_hash(rig->play.replica.world, NULL));
    return world_brick_state(server_world(rig->server), id, grid);
}

static Form form_at(Rig *rig, BrickId id)
{
    const BrickState state = state_of(rig, id, NULL);
    assert_true(state.exists);
    return placed_of(world_catalog(server_world(rig->server)), &state.brick).form;
}

static Form wall_with_door(void)
{
    Form wall = wall_to(0, 160);
    wall.origin = int3(1100, -80, 0);
    cut_opening(&wall, HOLE_RECTANGLE, FILLING_DOOR, (Int2){64, 0}, (Int2){96, 56});
    return wall;
}

static Rig *start_before(void **state, World *world)
{
    Rig *rig = rig_start_as(state, world);
    rig_fly_to(rig, vec3(950, 0, 60));
    return rig;
}

TEST(each_step_of_drawing_cutting_dragging_and_painting_is_undone_and_redone)
{
    Rig *rig = start_before(state, world_create());
    uint64_t hashes[8] = {rig_hash(rig)};
    size_t steps = 0;
    choose(rig, "wall");
    click(rig, 1100, -80, 0);
    rig_look_at(rig, vec3(1100, 80, 0));
    assert_true(rig_shows_text(rig, "16 studs"));
    click(rig, 1100, 80, 0);
    hashes[++steps] = rig_hash(rig);
    click(rig, 1000, -80, 0);
    click(rig, 1098, -81, 0);
    assert_int_not_equal(form_at(rig, 1).mitres[0], 0);
    hashes[++steps] = rig_hash(rig);
    choose(rig, "door");
    click(rig, 1097, 0, 30);
    assert_int_equal(state_of(rig, 1, NULL).fittings->components.count, 1);
    hashes[++steps] = rig_hash(rig);

    rig_take_tool(rig, TOOL_RESIZER);
    click(rig, 1097, 50, 30);
    rig_look_at(rig, vec3(1100, 80, 0));
    rig_button(rig, true);
    rig_drag_to(rig, vec3(1100, 140, 0));
    assert_true(rig_shows_text(rig, "22 studs"));
    rig_button(rig, false);
    assert_int_equal(form_at(rig, 1).to_y, 220);
    hashes[++steps] = rig_hash(rig);

    rig_take_tool(rig, TOOL_PAINTER);
    click(rig, 1097, 50, 30);
    hashes[++steps] = rig_hash(rig);
    rig_take_tool(rig, TOOL_HAMMER);
    click(rig, 1099, 0, 30);
    assert_int_equal(form_at(rig, 1).opening_count, 0);
    hashes[++steps] = rig_hash(rig);
    for (size_t i = steps; i--;) {
        assert_int_not_equal(hashes[i], hashes[i + 1]);
        rig_press(rig, SDL_SCANCODE_Z, SDL_KMOD_LCTRL);
        assert_int_equal(rig_hash(rig), hashes[i]);
    }
    for (size_t i = 1; i <= steps; i++) {
        rig_press(rig, SDL_SCANCODE_Y, SDL_KMOD_LCTRL);
        assert_int_equal(rig_hash(rig), hashes[i]);
    }
    rig_stop(rig);
}

static float walk_at_the_door(Rig *rig)
{
    rig_fly_to(rig, vec3(1040, 0, 0));
    rig_look_at(rig, vec3(2000, 0, 43));
    rig_key(rig, SDL_SCANCODE_W, true);
    rig_run(rig, 60);
    rig_key(rig, SDL_SCANCODE_W, false);
    rig_run(rig, 40);
    return rig->play.player.position.x;
}

TEST(a_door_opens_by_hand)
{
    World *world = world_create();
    const Form wall = wall_with_door();
    add_part(world, GRID_MAIN, &wall);
    Rig *rig = start_before(state, world);
    assert_true(walk_at_the_door(rig) < 1097);
    rig_press(rig, SDL_SCANCODE_E, SDL_KMOD_NONE);
    rig_run(rig, 30);
    assert_true(walk_at_the_door(rig) > 1130);
    rig_stop(rig);
}

TEST(a_door_opens_and_shuts_by_wire)
{
    World *world = world_create();
    const Form wall = wall_with_door();
    const BrickId door = add_part(world, GRID_MAIN, &wall),
                  lever = bench_place(world, "B_Switch_Test", 1045, -35);
    bench_wire(world, lever, "Switch: Enabled", door, "Doors: Open 1");
    Rig *rig = start_before(state, world);
    for (int flips = 0; flips < 3; flips++) {
        assert_int_equal(walk_at_the_door(rig) > 1130, flips == 1);
        rig_fly_to(rig, vec3(1020, -35, 10));
        rig_look_at(rig, place_on_brick(rig->play.replica.world, lever, vec3(0, 0, 1.9F)));
        rig_run(rig, 1);
        rig_press(rig, SDL_SCANCODE_E, SDL_KMOD_NONE);
        rig_run(rig, 30);
    }
    rig_stop(rig);
}

TEST(a_wall_is_drawn_on_a_moving_grid_and_belongs_to_it)
{
    World *world = world_create();
    Entity cart = entity_of(world, CART, "Entity_DynamicBrickGrid", vec3(1100, 0, 10));
    cart.pose.rotation = quat_about(vec3(0, 0, 1), radians(30));
    cart.is_frozen = true;
    place_entity(world, cart);
    place_brick(world, CART, brick_of(world, "PB_DefaultBrick", int3(80, 80, 2), int3(0, 0, 0)));
    Rig *rig = start_before(state, world);
    choose(rig, "wall");
    rig_use_at(rig, pose_apply(cart.pose, vec3(0, -50, 2)), SDL_KMOD_NONE);
    rig_use_at(rig, pose_apply(cart.pose, vec3(0, 50, 2)), SDL_KMOD_NONE);
    GridId grid;
    state_of(rig, 2, &grid);
    const Form wall = form_at(rig, 2);
    assert_true(grid == CART && int3_equal(wall.origin, int3(0, -50, 2)) && wall.to_x == 0 &&
                wall.to_y == 100);
    rig_stop(rig);
}

TEST(a_torch_comes_with_its_light_flames_and_sound)
{
    Rig *rig = start_before(state, world_create());
    choose(rig, "torch");
    click(rig, 1053, 7, 0);
    assert_string_equal(form_at(rig, 1).prop, "torch");
    assert_int_equal(state_of(rig, 1, NULL).fittings->components.count, 3);
    rig_stop(rig);
}

TEST(a_part_is_copied_turned_mirrored_and_pasted_with_its_door)
{
    World *world = world_create();
    const Form wall = wall_with_door();
    add_part(world, GRID_MAIN, &wall);
    Rig *rig = start_before(state, world);
    rig_take_tool(rig, TOOL_SELECTOR);
    click(rig, 1097, 50, 30);
    rig_press(rig, SDL_SCANCODE_C, SDL_KMOD_LCTRL);
    rig_press(rig, SDL_SCANCODE_V, SDL_KMOD_LCTRL);
    rig_press(rig, SDL_SCANCODE_R, SDL_KMOD_NONE);
    rig_press(rig, SDL_SCANCODE_M, SDL_KMOD_NONE);
    click(rig, 1000, -200, 0);
    const Form copy = form_at(rig, 2);
    assert_true(abs(copy.to_x) == 160 && copy.to_y == 0 && copy.openings[0].filling == FILLING_DOOR);
    assert_int_equal(state_of(rig, 2, NULL).fittings->components.count, 1);
    rig_stop(rig);
}

TEST(anothers_wall_is_not_cut_or_mitred)
{
    World *world = world_create();
    const Form wall = wall_with_door();
    Brick brick = part_brick(world_catalog(world), &wall);
    assert_ok(catalog_add_owner(world_catalog(world), (Uuid){{9, 9, 9, 9}}, "Bob", "Bob", &brick.traits.owner,
                                &error));
    place_brick(world, GRID_MAIN, brick);
    Rig *rig = rig_join(world, RIG_LAG_MS);
    rig_fly_to(rig, vec3(950, 0, 60));
    choose(rig, "window");
    click(rig, 1097, 50, 40);
    assert_true(rig_shows_toast(rig, "Bob"));
    choose(rig, "wall");
    click(rig, 1000, -80, 0);
    click(rig, 1098, -81, 0);
    assert_int_equal(rig_bricks(rig), 2);
    assert_int_equal(state_of(rig, 1, NULL).brick.kind, brick.kind);
    rig_stop(rig);
}

TEST(a_schematic_is_previewed_turned_placed_and_undone_in_one_step)
{
    Rig *rig = start_before(state, world_create());
    char *path = text_format("%s/hut.json", rig->folder);
    const char text[] =
        "{\"schematic\": 1, \"items\": [{\"part\": \"wall\", \"to_x\": 120},"
        "{\"brick\": \"PB_DefaultBrick\", \"half_size\": [5, 5, 6], \"position\": [5, 25, 6]}]}";
    assert_ok(file_write(path, (Bytes){(const uint8_t *)text, strlen(text)}, &error));
    array_push(&rig->events, (SDL_Event){.drop = {.type = SDL_EVENT_DROP_FILE, .data = path}});
    rig_look_at(rig, vec3(1150, 0, 0));
    rig_press(rig, SDL_SCANCODE_R, SDL_KMOD_NONE);
    shot_compose(&rig->shot, &rig->play);
    assert_int_equal(rig->shot.prefab_poses.count, 1);
    assert_int_equal(rig_bricks(rig), 0);
    click(rig, 1150, 0, 0);
    assert_int_equal(rig_bricks(rig), 2);
    const BrickState first = state_of(rig, 1, NULL);
    assert_int_equal(
        abs(form_at(rig, brick_is_part(world_catalog(server_world(rig->server)), &first.brick) ? 1 : 2).to_y),
        120);
    rig_press(rig, SDL_SCANCODE_Z, SDL_KMOD_LCTRL);
    assert_int_equal(rig_bricks(rig), 0);
    free(path);
    rig_stop(rig);
}

TEST(a_selection_is_saved_as_a_schematic)
{
    World *world = world_create(), *saved;
    const Form wall = wall_with_door();
    add_part(world, GRID_MAIN, &wall);
    Rig *rig = start_before(state, world);
    rig_take_tool(rig, TOOL_SELECTOR);
    click(rig, 1097, 50, 30);
    rig_press(rig, SDL_SCANCODE_P, SDL_KMOD_LCTRL);
    rig_type(rig, "Gate");
    rig_choose(rig, "As a schematic");
    rig->play.icons.sitter = NULL; // there are no frames here to draw its thumbnail
    rig_choose(rig, "Save");
    char *path = user_data_path("prefabs/Gate.json");
    assert_ok(world_load(path, NULL, &saved, NULL, &error));
    const Brick brick = world_brick_state(saved, 1, NULL).brick;
    assert_int_equal(placed_of(world_catalog(saved), &brick).form.opening_count, 1);
    world_destroy(saved);
    free(path);
    rig_stop(rig);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        HERE_AND_AFAR(each_step_of_drawing_cutting_dragging_and_painting_is_undone_and_redone),
        HERE_AND_AFAR(a_door_opens_by_hand),
        HERE_AND_AFAR(a_door_opens_and_shuts_by_wire),
        HERE_AND_AFAR(a_wall_is_drawn_on_a_moving_grid_and_belongs_to_it),
        HERE_AND_AFAR(a_torch_comes_with_its_light_flames_and_sound),
        HERE_AND_AFAR(a_part_is_copied_turned_mirrored_and_pasted_with_its_door),
        cmocka_unit_test(anothers_wall_is_not_cut_or_mitred),
        HERE_AND_AFAR(a_schematic_is_previewed_turned_placed_and_undone_in_one_step),
        cmocka_unit_test(a_selection_is_saved_as_a_schematic),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
