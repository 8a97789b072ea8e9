#include "bench/town.h"

#include "base/hash.h"
#include "base/map.h"
#include "base/text.h"
#include "world/builder.h"
#include "world/component_types.h"

enum { STUD = 10, PLATE = 4, COURSE = 12, LOT_STUDS = 56, COURSES_PER_STOREY = 7, BUILDERS = 40 };

typedef enum { BRICK, TILE, MICRO, MICRO_WEDGE, POLE, RAMP, CREST, ARCH, FIRST_PLANT } Asset;

static const char *const assets[] = {
    [BRICK] = "PB_DefaultBrick",
    [TILE] = "PB_DefaultTile",
    [MICRO] = "PB_DefaultMicroBrick",
    [MICRO_WEDGE] = "PB_DefaultMicroWedge",
    [POLE] = "PB_DefaultPole",
    [RAMP] = "PB_DefaultRamp",
    [CREST] = "PB_DefaultRampCrest",
    [ARCH] = "PB_DefaultArch",
    [FIRST_PLANT] = "B_Pine_Tree",
    "B_Bush",
    "B_Flower",
    "B_Fern",
    "B_2x2_Round",
    "B_1x1_Cone",
};

typedef struct {
    Builder *builder;
    Random random;
    uint32_t wanted, added;
    Map kinds;
    OwnerId owners[BUILDERS];
    Component lamp;
    Err result; // after a failure nothing more is added
    Error *error;
    // Of the house that is going up.
    OwnerId owner;
    Rgb wall, trim, roof;
} Town;

// A rectangle of the ground, in studs.
typedef struct {
    int x, y, width, depth;
} Plot;

static int between(Town *town, int least, int most)
{
    return random_between(&town->random, least, most);
}

static Rgb any_color(Town *town)
{
    return rgb_hex((uint32_t)random_next(&town->random));
}

// One of a few shades, as builders use to make a wall look weathered.
static Traits paint(Town *town, Rgb color, MaterialId material)
{
    const int level = between(town, 13, 16);
    Traits traits = traits_of((Rgb){(uint8_t)(color.r * level / 16), (uint8_t)(color.g * level / 16),
                                    (uint8_t)(color.b * level / 16)});
    traits.material = material;
    traits.owner = traits.original_owner = town->owner;
    return traits;
}

// `size` is the brick's own, before its quarter turns; a plant ignores it. Returns zero once the town is
// full.
static BrickId place(Town *town, Asset asset, Int3 corner, Int3 size, int turns, Traits traits)
{
    if (town->result != ERR_NONE || town->added == town->wanted)
        return 0;
    const Int3 half =
        asset >= FIRST_PLANT ? shape_fixed_size(assets[asset]) : int3(size.x / 2, size.y / 2, size.z / 2);
    const uint64_t key = hash_join(asset, int3_key(half));
    Brick brick = {.kind = map_get(&town->kinds, key),
                   .traits = traits,
                   .orientation = (Orientation)(ORIENTATION_UPRIGHT + turns)};
    if (brick.kind == MAP_NONE) {
        town->result = catalog_add_kind(builder_catalog(town->builder), assets[asset],
                                        asset >= FIRST_PLANT ? NULL : &half, &brick.kind, town->error);
        if (town->result != ERR_NONE)
            return 0;
        map_put(&town->kinds, key, brick.kind);
    }
    brick.position = int3_add(corner, orient_extents(brick.orientation, half));
    BrickId id = 0;
    town->result = builder_add_brick(town->builder, GRID_MAIN, &brick, &id, town->error);
    town->added++;
    return id;
}

static void lay_floor(Town *town, Plot plot, int z, Asset asset, Rgb color)
{
    for (int y = 0, depth; y < plot.depth; y += depth) {
        depth = int_min(between(town, 1, 4), plot.depth - y);
        for (int x = 0, width; x < plot.width; x += width) {
            width = int_min(between(town, 2, 8), plot.width - x);
            place(town, asset, int3((plot.x + x) * STUD, (plot.y + y) * STUD, z),
                  int3(width * STUD, depth * STUD, PLATE), 0, paint(town, color, MATERIAL_PLASTIC));
        }
    }
}

// One course of one wall, `length` studs along X or Y from `start`. Windows come every `bay` studs.
static void lay_course(Town *town, Int3 start, int length, bool along_y, int course, int bay)
{
    enum { WINDOW_STUDS = 3, SILL_COURSE = 2, LINTEL_COURSE = 5 };
    const bool has_windows = course >= SILL_COURSE && course <= LINTEL_COURSE;
    for (int at = 0, run; at < length; at += run) {
        const int to_window = (bay - WINDOW_STUDS - at % bay + bay) % bay;
        const bool is_window = has_windows && to_window == 0 && at + WINDOW_STUDS < length;
        run = int_min(between(town, 1, 4), length - at);
        run = is_window ? WINDOW_STUDS : has_windows && to_window ? int_min(run, to_window) : run;
        const Int3 corner = int3_add(start, along_y ? int3(0, at * STUD, 0) : int3(at * STUD, 0, 0));
        const Int3 size = int3(STUD, run * STUD, COURSE);
        if (!is_window)
            place(town, BRICK, corner, size, !along_y, paint(town, town->wall, MATERIAL_PLASTIC));
        else if (course == LINTEL_COURSE)
            place(town, ARCH, corner, size, !along_y, paint(town, town->trim, MATERIAL_PLASTIC));
        else
            place(town, TILE, corner, size, !along_y, paint(town, rgb_hex(0xa8d8f0), MATERIAL_GLASS));
    }
}

// Stacks of microbricks stand about the room, one to a 4 x 4 patch at most. Some are lamps.
static void furnish(Town *town, Plot room, int floor_z)
{
    for (int patch = 0; patch < room.width / 4 * (room.depth / 4); patch++) {
        if (between(town, 0, 3))
            continue;
        Int3 corner = int3((room.x + patch % (room.width / 4) * 4) * STUD + between(town, 0, 14),
                           (room.y + patch / (room.width / 4) * 4) * STUD + between(town, 0, 14), floor_z);
        const Rgb color = any_color(town);
        for (int layer = between(town, 2, 9); layer > 0; layer--) {
            const Int3 size =
                int3(2 * between(town, 1, 12), 2 * between(town, 1, 12), 2 * between(town, 1, 3));
            const Asset asset = (Asset)between(town, MICRO, POLE);
            const int turns = between(town, 0, 3);
            const bool is_lamp = layer == 1 && between(town, 0, 9) == 0;
            const MaterialId material = is_lamp         ? MATERIAL_GLOW
                                        : asset == POLE ? MATERIAL_METALLIC
                                                        : MATERIAL_PLASTIC;
            const BrickId id = place(town, asset, corner, size, turns, paint(town, color, material));
            if (id && is_lamp)
                town->result = builder_add_component(town->builder, id, town->lamp, town->error);
            corner.z += size.z;
        }
    }
}

// Returns the height of its top.
static int build_storey(Town *town, Plot plot, int z, int bay)
{
    lay_floor(town, plot, z, BRICK, town->trim);
    z += PLATE;
    furnish(town, (Plot){plot.x + 1, plot.y + 1, plot.width - 2, plot.depth - 2}, z);
    for (int course = 0; course < COURSES_PER_STOREY; course++, z += COURSE) {
        for (int far = 0; far < 2; far++) {
            lay_course(town, int3(plot.x * STUD, (plot.y + far * (plot.depth - 1)) * STUD, z), plot.width,
                       false, course, bay);
            lay_course(town, int3((plot.x + far * (plot.width - 1)) * STUD, (plot.y + 1) * STUD, z),
                       plot.depth - 2, true, course, bay);
        }
    }
    return z;
}

static void lay_roof_row(Town *town, Asset asset, Int3 corner, int length, int turns)
{
    for (int at = 0, run; at < length; at += run) {
        run = int_min(between(town, 1, 4), length - at);
        place(town, asset, int3_add(corner, int3(0, at * STUD, 0)), int3(2 * STUD, run * STUD, COURSE), turns,
              paint(town, town->roof, MATERIAL_PLASTIC));
    }
}

// The plot's width is even.
static void build_pitched_roof(Town *town, Plot plot, int z)
{
    for (; plot.width > 2; plot.x++, plot.width -= 2, z += COURSE) {
        lay_roof_row(town, RAMP, int3(plot.x * STUD, plot.y * STUD, z), plot.depth, 2);
        lay_roof_row(town, RAMP, int3((plot.x + plot.width - 2) * STUD, plot.y * STUD, z), plot.depth, 0);
        for (int far = 0; far < 2; far++)
            lay_course(town, int3((plot.x + 2) * STUD, (plot.y + far * (plot.depth - 1)) * STUD, z),
                       plot.width - 4, false, 0, LOT_STUDS);
    }
    lay_roof_row(town, CREST, int3(plot.x * STUD, plot.y * STUD, z), plot.depth, 0);
}

// A pavement along the lot's front, and a strip of plants behind it.
static void plant_garden(Town *town, int lot_x, int lot_y)
{
    lay_floor(town, (Plot){lot_x, lot_y, LOT_STUDS, 4}, 0, TILE, rgb_hex(0xb0aca4));
    for (int x = 0; x + 6 < LOT_STUDS; x += between(town, 6, 12)) {
        const Asset plant = (Asset)between(town, FIRST_PLANT, COUNT_OF(assets) - 1);
        const int turns = between(town, 0, 3);
        place(town, plant, int3((lot_x + x) * STUD, (lot_y + 4) * STUD, 0), int3(0, 0, 0), turns,
              paint(town, rgb_hex(0x4f9a3c), MATERIAL_PLASTIC));
    }
}

static void build_lot(Town *town, int lot_x, int lot_y)
{
    town->owner = town->owners[between(town, 0, BUILDERS - 1)];
    town->wall = any_color(town);
    town->trim = any_color(town);
    town->roof = any_color(town);
    plant_garden(town, lot_x, lot_y);

    Plot plot = {.width = 2 * between(town, 6, 22)};
    plot.depth = between(town, 12, 42);
    plot.x = lot_x + between(town, 1, LOT_STUDS - 1 - plot.width);
    plot.y = lot_y + between(town, 11, LOT_STUDS - 1 - plot.depth);
    const int bay = between(town, 5, 9),
              storeys = between(town, 0, 9) ? between(town, 1, 6) : between(town, 8, 30);
    int z = 0;
    for (int storey = 0; storey < storeys; storey++) {
        z = build_storey(town, plot, z, bay);
        if (plot.width >= 20 && between(town, 0, 4) == 0) { // the rest is narrower, beside a terrace
            const int terrace = 2 * between(town, 2, 4);
            plot.width -= terrace;
            lay_floor(town, (Plot){plot.x + plot.width, plot.y, terrace, plot.depth}, z, TILE, town->roof);
        }
    }
    if (storeys < 8 && between(town, 0, 3))
        build_pitched_roof(town, plot, z);
    else
        lay_floor(town, plot, z, TILE, town->roof);
}

static Err add_catalog_rows(Town *town, Error *error)
{
    Catalog *catalog = builder_catalog(town->builder);
    for (uint32_t i = 0; i < BUILDERS; i++) {
        char *name = text_format("Builder %u", i + 1);
        const Err result = catalog_add_owner(catalog, (Uuid){{i + 1}}, name, name, &town->owners[i], error);
        free(name);
        TRY(result);
    }
    town->lamp.data = component_make("Component_PointLight", value_of(NULL));
    return catalog_add_name(catalog, "Component_PointLight", &town->lamp.type, error);
}

Err town_add(Builder *builder, uint32_t brick_count, Progress progress, Error *error)
{
    Town town = {.builder = builder, .wanted = brick_count, .error = error};
    town.result = add_catalog_rows(&town, error);
    // Lots follow a square spiral outward.
    Int3 lot = {0}, heading = int3(1, 0, 0);
    while (town.result == ERR_NONE && town.added < brick_count) {
        build_lot(&town, lot.x * LOT_STUDS, lot.y * LOT_STUDS);
        lot = int3_add(lot, heading);
        if (lot.x == lot.y || (lot.x < 0 && lot.x == -lot.y) || (lot.x > 0 && lot.x == 1 - lot.y))
            heading = int3(-heading.y, heading.x, 0);
        progress_report(progress, town.added, brick_count);
    }
    map_free(&town.kinds);
    blob_release(town.lamp.data);
    return town.result;
}

Err town_build(uint32_t brick_count, Jobs *jobs, Progress progress, World **out, Error *error)
{
    Builder *builder = builder_create(jobs);
    const Err result = town_add(builder, brick_count, progress, error);
    if (result == ERR_NONE)
        *out = builder_finish(builder);
    else
        builder_abandon(builder);
    return result;
}
