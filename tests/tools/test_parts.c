// The drafter's clicks and the resizer's drags on parts.
#include "support/forms.h"
#include "tools/parts/handles.h"
#include "tools/parts/sketch.h"
#include "workshop.h"
#include "world/parts/sheet.h"
#include "world/survey.h"

#include <string.h>

typedef struct {
    World *world;
    Pattern pattern;
    Sketch sketch;
    Snap snap;
    bool is_by_points;
} Board;

static void hold(Board *board, const char *key)
{
    assert_true(pattern_named(&(Packs){0}, key, &board->pattern));
    board->sketch.count = 0;
}

static Board board_with(const char *key)
{
    Board board = {.world = world_create()};
    hold(&board, key);
    return board;
}

static Ray ray_to(Vec3 from, Vec3 to)
{
    return (Ray){from, vec3_normalize(vec3_sub(to, from))};
}

static Err carry_out(World *world, const PartPlan *plan, Paint paint, Error *error)
{
    Edit edit = {0};
    TRY(part_plan_to_edit(plan, world, paint, NULL, &edit, error));
    apply(world, &edit);
    return ERR_NONE;
}

static Err click_from(Board *board, Vec3 from, Vec3 at, Error *error)
{
    const Ray ray = ray_to(from, at);
    const Aiming aiming = {board->world,
                           aim_along(board->world, ray, TOOL_REACH, 0),
                           ray,
                           &board->pattern,
                           board->snap,
                           board->is_by_points,
                           {.spares_others = false}};
    Outlook outlook = sketch_outlook(&board->sketch, &aiming);
    const Err result = outlook.is_made || outlook.plan.obstacle.code
                           ? carry_out(board->world, &outlook.plan, board->pattern.paint, error)
                           : ERR_NONE;
    board->sketch = result ? board->sketch : outlook.after;
    part_plan_free(&outlook.plan);
    return result;
}

static Err click(Board *board, float x, float y, Error *error)
{
    return click_from(board, vec3(x, y, 500), vec3(x, y, 0), error);
}

static void draw(Board *board, const Int2 *points, size_t count)
{
    for (size_t i = 0; i < count; i++)
        assert_ok(click(board, (float)points[i].x, (float)points[i].y, &error));
}
#define DRAW(board, ...) draw(board, (Int2[]){__VA_ARGS__}, COUNT_OF(((Int2[]){__VA_ARGS__})))

static Form form_at(const World *world, BrickId id)
{
    const Brick brick = world_brick_state(world, id, NULL).brick;
    return placed_of(world_catalog(world), &brick).form;
}

static bool is_covered(const World *world, Vec3 at)
{
    return look_down(world, at.x, at.y).aim.id;
}

TEST(two_clicks_make_each_kind_at_any_angle)
{
    static const char *const keys[] = {"wall",      "floor",  "gable_roof",    "hip_roof",
                                       "shed_roof", "stairs", "curved_stairs", "spiral_stairs"};
    Random random = {1};
    for (size_t i = 0; i < 8 * COUNT_OF(keys); i++) {
        Board board = board_with(keys[i % COUNT_OF(keys)]);
        board.snap = SNAP_FREE;
        const Int2 to = {random_between(&random, 50, 300) * (i & 8 ? -1 : 1),
                         random_between(&random, 50, 300) * (i & 16 ? -1 : 1)};
        DRAW(&board, {3, 7}, {3 + to.x, 7 + to.y});
        assert_int_equal(world_brick_count(board.world), 1);
        const Form form = form_at(board.world, 1);
        assert_int_equal(form.kind, board.pattern.kind);
        assert_true(int3_equal(form.origin, int3(3, 7, 0)));
        const Int2 end = !form.corner_count         ? (Int2){form.to_x, form.to_y}
                         : form.kind == FORM_STAIRS ? (Int2){(form.corners[2].x + form.corners[3].x) / 2,
                                                             (form.corners[2].y + form.corners[3].y) / 2}
                                                    : form.corners[2];
        assert_memory_equal(&end, &to, sizeof to);
        world_destroy(board.world);
    }
}

TEST(points_snap_to_studs_to_angles_and_to_ends)
{
    Board board = board_with("wall");
    DRAW(&board, {2, -3}, {98, 4});
    assert_true(int3_equal(form_at(board.world, 1).origin, int3(0, 0, 0)));
    assert_true(form_at(board.world, 1).to_x == 100 && form_at(board.world, 1).to_y == 0);
    board.snap = SNAP_ANGLES;
    DRAW(&board, {0, 300}, {170, 406});
    const Form slanted = form_at(board.world, 2);
    assert_float_equal(atan2(slanted.to_y, slanted.to_x), radians(30), 0.005);
    board.snap = SNAP_STUDS;
    DRAW(&board, {0, 600}, {slanted.to_x + 4, 300 + slanted.to_y + 4});
    assert_true(int3_equal(form_corner(&slanted, 1),
                           int3(form_at(board.world, 3).to_x, 600 + form_at(board.world, 3).to_y, 0)));
    world_destroy(board.world);
}

TEST(walls_of_any_thickness_meet_at_any_angle_with_no_notch_and_no_horn)
{
    Random random = {2};
    for (int round = 0; round < 60; round++) {
        Board board = board_with("wall");
        board.snap = SNAP_FREE;
        const float turn = radians((float)random_between(&random, 40, 130)) * (round & 1 ? 1 : -1);
        DRAW(&board, {-200, 0}, {0, 0});
        pattern_adjust(&board.pattern, 0, round % 3);
        DRAW(&board, {round_to(200 * cosf(turn), 1), round_to(200 * sinf(turn), 1)}, {0, 0});
        const Form first = form_at(board.world, 1), second = form_at(board.world, 2);
        // Where their outer faces cross, each shifted outward by `margin`.
        for (int side = -1; side <= 1; side += 2) {
            const float margin = 0.3F * (float)side, outward = turn > 0 ? -1 : 1,
                        y = outward * ((float)first.thickness / 2 + margin),
                        x = (y * cosf(turn) - outward * ((float)second.thickness / 2 + margin)) / sinf(turn);
            assert_int_equal(is_covered(board.world, vec3(x, y, 0)), side < 0);
        }
        world_destroy(board.world);
    }
}

TEST(a_polygon_is_drawn_point_by_point_and_a_bad_one_is_refused)
{
    Board board = board_with("floor");
    board.is_by_points = true;
    DRAW(&board, {0, 0}, {200, 0}, {200, 100}, {100, 100}, {100, 200}, {0, 200}, {2, 2});
    assert_int_equal(form_at(board.world, 1).corner_count, 6);
    assert_true(is_covered(board.world, vec3(50, 150, 0)) && !is_covered(board.world, vec3(150, 150, 0)));
    DRAW(&board, {500, 0}, {600, 100}, {600, 0}, {500, 120});
    assert_refused(click(&board, 500, 0, &error), ERR_INVALID, "crosses itself");
    board.sketch.count = 0;
    DRAW(&board, {500, 0}, {600, 0}, {700, 0});
    assert_refused(click(&board, 500, 0, &error), ERR_INVALID, "area");
    assert_int_equal(world_brick_count(board.world), 1);
    world_destroy(board.world);
}

TEST(an_opening_is_cut_where_it_is_aimed_and_removing_it_closes_the_hole)
{
    static const char *const hosts[] = {"wall", "floor", "gable_roof"}, *const openings[] = {
                                                                            "hole", "window", "door",
                                                                            "arched_window", "shutters"};
    for (size_t i = 0; i < COUNT_OF(hosts) * COUNT_OF(openings); i++) {
        Board board = board_with(hosts[i % 3]);
        DRAW(&board, {0, 0}, {300, i % 3 ? 200 : 0});
        const KindId whole = world_brick_state(board.world, 1, NULL).brick.kind;
        const Vec3 at = i % 3 ? vec3(150, 50, 0) : vec3(150, 0, 35),
                   from = vec3_add(at, i % 3 ? vec3(0, 0, 400) : vec3(0, 200, 0));
        hold(&board, openings[i / 3]);
        assert_ok(click_from(&board, from, at, &error));
        const Form form = form_at(board.world, 1);
        const Vec3 on_sheet = sheet_locate(&form, at);
        assert_int_equal(opening_near(&form, (Point){on_sheet.x, on_sheet.y}, 0), 0);
        assert_int_equal(look(board.world, from, at).aim.id, i >= 3);
        // A bare hole is taken by its reveal.
        const Vec3 inside = sheet_point(&form, (Point){on_sheet.x, on_sheet.y}),
                   aside = vec3_add(inside, vec3(50, 0, 0));
        const Aim aim = i < 3 ? look(board.world, inside, aside).aim : look(board.world, from, at).aim;
        Edit edit = {0};
        assert_true(opening_remove(board.world, &aim, &edit));
        apply(board.world, &edit);
        assert_int_equal(world_brick_state(board.world, 1, NULL).brick.kind, whole);
        world_destroy(board.world);
    }
}

TEST(an_opening_is_drawn_and_one_that_leaves_its_part_is_refused)
{
    Board board = board_with("floor");
    DRAW(&board, {0, 0}, {200, 100});
    hold(&board, "hole");
    assert_refused(click(&board, 195, 50, &error), ERR_INVALID, "outside");
    assert_refused(click(&board, 400, 50, &error), ERR_MISSING, "aim at a wall");
    board.is_by_points = true;
    DRAW(&board, {20, 20}, {120, 20}, {20, 80}, {20, 20});
    assert_true(!is_covered(board.world, vec3(40, 40, 0)) && is_covered(board.world, vec3(100, 70, 0)));
    world_destroy(board.world);
}

// Takes the handle of that title which is nearest to `near`, seen from `view`, and moves it by `way`.
static Err drag(Board *board, BrickId id, const char *title, Vec3 near, Vec3 view, Vec3 way, size_t *measures,
                Error *error)
{
    const Brick brick = world_brick_state(board->world, id, NULL).brick;
    const Placed placed = placed_of(world_catalog(board->world), &brick);
    HandleList handles = handles_of(&placed);
    Handle taken = {.at = vec3(1e6F, 0, 0)};
    for (size_t i = 0; i < handles.count; i++)
        if (strcmp(handle_title(&handles.items[i]), title) == 0 &&
            vec3_length(vec3_sub(handles.items[i].at, near)) < vec3_length(vec3_sub(taken.at, near)))
            taken = handles.items[i];
    array_free(&handles);
    assert_true(taken.at.x < 1e6F);
    const Vec3 at = orient_vec3(placed.turn, taken.at), eye = vec3_add(at, view);
    const HeldHandle held = {id, brick.kind, GRID_MAIN, taken, ray_to(eye, at)};
    PartPlan plan = grip_plan(&held, board->world, ray_to(eye, vec3_add(at, way)), board->snap, (Licence){0});
    *measures = plan.measures.count;
    const Err result = carry_out(board->world, &plan, (Paint){0}, error);
    part_plan_free(&plan);
    return result;
}

TEST(a_dragged_corner_takes_the_floor_the_walls_and_their_windows_along)
{
    Board board = board_with("floor");
    DRAW(&board, {0, 0}, {200, 200});
    hold(&board, "wall");
    board.is_by_points = true;
    DRAW(&board, {1, 1}, {200, 0}, {200, 200}, {0, 200}, {0, 0});
    board.is_by_points = false;
    hold(&board, "window");
    assert_ok(click_from(&board, vec3(400, 100, 40), vec3(200, 100, 40), &error));
    size_t measures;
    assert_ok(
        drag(&board, 3, "Corner", vec3(200, 200, 4), vec3(0, 0, 400), vec3(60, 40, 0), &measures, &error));
    assert_true(measures > 0);
    const Form floor = form_at(board.world, 1), wall = form_at(board.world, 3);
    assert_true(int3_equal(form_corner(&floor, 2), int3(260, 240, 0)) &&
                int3_equal(form_corner(&wall, 1), int3(260, 240, 4)));
    assert_true(int3_equal(form_at(board.world, 4).origin, int3(260, 240, 4)));
    const Vec3 window = sheet_point(&wall, (Point){wall.openings[0].corners[0].x, 0});
    assert_float_equal(window.x - 200, window.y / 4, 0.01);
    assert_true(window.x > 215);

    const uint64_t before = world_content_hash(board.world, NULL);
    assert_refused(
        drag(&board, 3, "Corner", vec3(260, 240, 4), vec3(0, 0, 400), vec3(-60, -200, 0), &measures, &error),
        ERR_INVALID, "outside");
    assert_int_equal(world_content_hash(board.world, NULL), before);
    world_destroy(board.world);
}

TEST(a_spinner_is_dragged_to_another_size_and_sweep)
{
    Board board = {.world = world_create(), .snap = SNAP_FREE};
    const Form made = form_preset(FORM_SPINNER);
    add_part(board.world, GRID_MAIN, &made);
    const Vec3 above = vec3(0, 0, 300), anywhere = {0};
    size_t measures;
    assert_ok(drag(&board, 1, "Radius", anywhere, above, vec3_scale(direction_of(radians(60), 0), 13),
                   &measures, &error));
    assert_ok(drag(&board, 1, "Thickness", anywhere, above, vec3(0, 2, 0), &measures, &error));
    assert_ok(drag(&board, 1, "Width", anywhere, vec3(300, 0, 0), vec3(0, 0, 7), &measures, &error));
    assert_ok(drag(&board, 1, "Sweep", anywhere, above, vec3(40, -40, 0), &measures, &error));
    const Form form = form_at(board.world, 1);
    assert_true(form.radius == 37 && form.thickness == 6 && form.width == 23 && form.angle == 270);
    world_destroy(board.world);
}

TEST(a_prop_is_placed_to_the_unit_and_then_moved_turned_and_scaled)
{
    Board board = board_with("prop:chair");
    assert_ok(click_from(&board, vec3(-200, 7, 90), vec3(13, 7, 0), &error));
    assert_true(int3_equal(form_at(board.world, 1).origin, int3(13, 7, 0)) &&
                abs(form_at(board.world, 1).yaw) == 180);
    size_t measures;
    assert_ok(drag(&board, 1, "Move", vec3(13, 7, 900), vec3(300, 0, 0), vec3(0, 0, 9), &measures, &error));
    assert_ok(drag(&board, 1, "Yaw", vec3(0, 0, 0), vec3(0, 0, 300), vec3(10, -4, 0), &measures, &error));
    assert_ok(drag(&board, 1, "Scale", vec3(0, 0, 0), vec3(300, 0, 0), vec3(0, 0, 20), &measures, &error));
    const Form form = form_at(board.world, 1);
    assert_true(int3_equal(form.origin, int3(13, 7, 9)));
    assert_in_range(form.yaw + 180, 10, 60);
    assert_in_range(form.scale, 130, 220);
    world_destroy(board.world);
}

TEST(a_brick_goes_onto_a_floor)
{
    Board board = board_with("floor");
    DRAW(&board, {0, 0}, {200, 200});
    const Sight sight = look_down(board.world, 53, 57);
    const Piece piece = plain(5, 5, 6);
    Preview preview;
    assert_ok(placer_preview(board.world, &sight.aim, &piece, (Alignment){0}, sight.body, &preview, &error));
    assert_int_equal(preview.obstacle.code, ERR_NONE);
    assert_true(int3_equal(preview.brick.position, int3(55, 55, 10)));
    world_destroy(board.world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(two_clicks_make_each_kind_at_any_angle),
        cmocka_unit_test(points_snap_to_studs_to_angles_and_to_ends),
        cmocka_unit_test(walls_of_any_thickness_meet_at_any_angle_with_no_notch_and_no_horn),
        cmocka_unit_test(a_polygon_is_drawn_point_by_point_and_a_bad_one_is_refused),
        cmocka_unit_test(an_opening_is_cut_where_it_is_aimed_and_removing_it_closes_the_hole),
        cmocka_unit_test(an_opening_is_drawn_and_one_that_leaves_its_part_is_refused),
        cmocka_unit_test(a_dragged_corner_takes_the_floor_the_walls_and_their_windows_along),
        cmocka_unit_test(a_spinner_is_dragged_to_another_size_and_sweep),
        cmocka_unit_test(a_prop_is_placed_to_the_unit_and_then_moved_turned_and_scaled),
        cmocka_unit_test(a_brick_goes_onto_a_floor),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
