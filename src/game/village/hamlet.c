#include "game/hamlet.h"

#include "formats/packs.h"

#include <assert.h>

enum {
    GREEN_X = 760,
    GREEN_RADIUS = 330,
    HOUSES = 9,
    TOWER_SIDES = 10,
    TOWER_RADIUS = 76,
    TOWER_STOREY = 90
};

static Int2 at_bearing(int32_t degrees, int32_t radius)
{
    return (Int2){(int32_t)lround(radius * cos(degrees * FULL_TURN / 360)),
                  (int32_t)lround(radius * sin(degrees * FULL_TURN / 360))};
}

// Its +X faces the middle of the green.
static void move_to(Plot *plot, int32_t bearing, int32_t radius)
{
    const Int2 at = at_bearing(bearing, radius);
    plot->origin = int3(GREEN_X + at.x, at.y, 0);
    plot->yaw = radius ? bearing + 180 : 0;
}

static void pave(Plot *plot, const Int2 *corners, int count, const char *surface, int32_t thickness)
{
    Form floor = plot_polygon(plot, FORM_FLOOR, corners, count, 0);
    form_set_surface(&floor, surface);
    floor.thickness = thickness;
    plot_add(plot, &floor, 0);
}

static void build_green(Plot *plot)
{
    static const struct {
        const char *name;
        int32_t bearing, radius;
    } things[] = {{"fountain", 0, 0},   {"stall", 50, 210},      {"stall", 80, 220},
                  {"cart", 120, 230},   {"barrel", 64, 250},     {"crate", 68, 262},
                  {"sack", 96, 240},    {"well", -60, 200},      {"bench", -110, 90},
                  {"bench", 110, 90},   {"bench", 0, 90},        {"hay_bale", 130, 262},
                  {"anvil", -130, 250}, {"campfire", -112, 222}, {"signpost", 165, 290}};
    Int2 rim[FORM_MOST_CORNERS], lawn[FORM_MOST_CORNERS];
    move_to(plot, 0, 0);
    for (int i = 0; i < FORM_MOST_CORNERS; i++) {
        rim[i] = at_bearing(i * 360 / FORM_MOST_CORNERS, GREEN_RADIUS + 110);
        lawn[i] = at_bearing(i * 360 / FORM_MOST_CORNERS, 1000 - 40 * (i % 3));
    }
    pave(plot, lawn, FORM_MOST_CORNERS, "turf", 1);
    pave(plot, rim, FORM_MOST_CORNERS, "cobbles", 2);
    pave(plot, (Int2[]){{-GREEN_X - 60, -44}, {-GREEN_RADIUS, -44}, {-GREEN_RADIUS, 44}, {-GREEN_X - 60, 44}},
         4, "flagstones", 3);
    for (size_t i = 0; i < COUNT_OF(things) + HOUSES; i++) {
        const bool is_lamp = i >= COUNT_OF(things);
        move_to(plot, is_lamp ? (int32_t)i * 360 / HOUSES + 10 : things[i].bearing,
                is_lamp ? GREEN_RADIUS : things[i].radius);
        plot_add_prop(plot, is_lamp ? "street_lamp" : things[i].name, int3(0, 0, 2), 0);
    }
}

static void build_tower(Plot *plot)
{
    Int2 corners[TOWER_SIDES];
    Form walls[TOWER_SIDES];
    for (int i = 0; i < TOWER_SIDES; i++)
        corners[i] = at_bearing((2 * i - 1) * 180 / TOWER_SIDES, TOWER_RADIUS);
    for (int storey = 0; storey < 3; storey++) {
        for (int i = 0; i < TOWER_SIDES; i++) {
            walls[i] = plot_wall(plot, corners[i], corners[(i + 1) % TOWER_SIDES], storey * TOWER_STOREY);
            walls[i].height = TOWER_STOREY;
            walls[i].thickness = 10;
            form_set_surface(&walls[i], "castle_stone");
            if (storey == 2 || (!storey && !i))
                form_try_opening(&walls[i], HOLE_ARCH, storey ? FILLING_NONE : FILLING_DOOR,
                                 (Int2){8, storey ? 24 : 0}, (Int2){39, storey ? 76 : 62});
            else if (i % 2 == storey)
                form_try_opening(&walls[i], HOLE_ARCH, FILLING_GLASS, (Int2){16, 36}, (Int2){31, 68});
        }
        plot_add_walls(plot, walls, TOWER_SIDES, 0xb0a898);
    }
    Form stairs = form_preset(FORM_SPIRAL_STAIRS),
         roof = plot_polygon(plot, FORM_ROOF, corners, TOWER_SIDES, 3 * TOWER_STOREY);
    stairs.origin = plot->origin;
    stairs.to_x = -TOWER_RADIUS + 8;
    stairs.height = 2 * TOWER_STOREY;
    stairs.angle = 720;
    plot_add(plot, &stairs, 0);
    roof.style = ROOF_HIP;
    roof.pitch = 62;
    form_set_surface(&roof, "scales");
    plot_add(plot, &roof, 0x48788c);
}

static void build_gate(Plot *plot)
{
    Form wall = plot_wall(plot, (Int2){0, -190}, (Int2){0, 190}, 0);
    wall.height = 120;
    wall.thickness = 20;
    form_set_surface(&wall, "castle_stone");
    form_try_opening(&wall, HOLE_ARCH, FILLING_NONE, (Int2){140, 0}, (Int2){240, 104});
    for (int32_t x = 18; x < 360; x += 36)
        form_try_opening(&wall, HOLE_RECTANGLE, FILLING_NONE, (Int2){x, 108}, (Int2){x + 20, 120});
    plot_add(plot, &wall, 0xb0a898);
    for (int32_t side = -1; side <= 1; side += 2) {
        plot_add_prop(plot, "torch", int3(-13, 68 * side, 34), 0);
        plot_add_prop(plot, "bush", int3(-30, 120 * side, 1), 0);
    }
}

World *hamlet_create(void)
{
    Pack *compositions = pack_of_the_game();
    Plot plot = {builder_create(NULL), compositions, .random = {11}};
    build_green(&plot);
    for (int32_t i = 0; i < HOUSES; i++) {
        move_to(&plot, 36 * i - 144, GREEN_RADIUS + 190 + 30 * (i % 3));
        if (i == HOUSES / 2)
            build_tower(&plot);
        else
            house_build(&plot);
    }
    move_to(&plot, 180, GREEN_RADIUS + 200);
    build_gate(&plot);
    for (int32_t i = 0; i < 34; i++) {
        move_to(&plot, 10 * i - 165, random_between(&plot.random, 760, 900));
        plot_add_prop(&plot, i % 3 ? "tree" : "fir", int3(0, 0, 1), 47 * i);
    }
    Brick spawn = {int3(0, 0, 3 + shape_fixed_size("B_SpawnPoint").z), .traits = traits_of(rgb_hex(0x2c62d8)),
                   .orientation = ORIENTATION_UPRIGHT};
    const bool has_spawn = catalog_add_kind(builder_catalog(plot.builder), "B_SpawnPoint", NULL, &spawn.kind,
                                            NULL) == ERR_NONE &&
                           builder_add_brick(plot.builder, GRID_MAIN, &spawn, NULL, NULL) == ERR_NONE;
    assert(has_spawn);
    (void)has_spawn;
    pack_release(compositions);
    return builder_finish(plot.builder);
}
