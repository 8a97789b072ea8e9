#include "game/hamlet.h"

enum { FLOOR = 4, DOOR_WIDTH = 30, DOOR_HEIGHT = 56, STAIR_WIDTH = 30 };

typedef struct {
    Plot *plot;
    Int2 half;       // of its rectangle. The back wall is the last
    Int2 corners[6]; // a bay may cut off a corner of the front
    int corner_count, storeys;
    int32_t height; // of a storey's walls
    Filling windows;
    Hole arches;
} House;

static const char *pick(Plot *plot, const char *const *names, int count)
{
    return names[random_between(&plot->random, 0, count - 1)];
}
#define PICK(plot, ...) \
    pick(plot, (const char *const[]){__VA_ARGS__}, (int)COUNT_OF(((const char *const[]){__VA_ARGS__})))

static void add_windows(const House *house, Form *wall, bool has_door)
{
    const int32_t length = (int32_t)hypot(wall->to_x, wall->to_y), count = int_max(length / 58, 1),
                  sill = house->height / 3;
    for (int32_t i = 0; i < count; i++) {
        const int32_t middle = length * (2 * i + 1) / (2 * count);
        if (has_door && i == count / 2)
            form_try_opening(wall, house->arches, FILLING_DOOR, (Int2){middle - DOOR_WIDTH / 2, 0},
                             (Int2){middle + DOOR_WIDTH / 2, DOOR_HEIGHT});
        else if (length > 40)
            form_try_opening(wall, house->arches, has_door ? FILLING_GLASS : house->windows,
                             (Int2){middle - 11, sill}, (Int2){middle + 11, sill + 30});
    }
    for (int i = 0; i < wall->opening_count; i++) // shutters swing out, and doors in
        wall->openings[i].is_flipped = wall->openings[i].filling == FILLING_SHUTTERS;
}

static int32_t level_of(const House *house, int storey)
{
    return storey * (house->height + FLOOR);
}

static void add_stairs(const House *house, int storey)
{
    const int32_t back = 4 - house->half.x, foot = 40 - house->half.y, head = house->half.y - 34;
    const Int2 corners[] = {
        {back + STAIR_WIDTH, foot}, {back, foot}, {back, head}, {back + STAIR_WIDTH, head}};
    Form stairs = plot_polygon(house->plot, FORM_STAIRS, corners, 4, level_of(house, storey) + FLOOR);
    stairs.height = house->height + FLOOR;
    plot_add(house->plot, &stairs, 0);
}

static BrickId add_storey(const House *house, int storey, const char *surface, uint32_t color)
{
    Plot *plot = house->plot;
    Form floor = plot_polygon(plot, FORM_FLOOR, house->corners, house->corner_count, level_of(house, storey)),
         walls[COUNT_OF(house->corners)];
    floor.overhang = 4;
    form_set_surface(&floor,
                     storey ? "floorboards" : PICK(plot, "flagstones", "chequers", "parquet", "hexagons"));
    if (storey)
        form_try_opening(&floor, HOLE_RECTANGLE, FILLING_NONE, (Int2){4, 40},
                         (Int2){6 + STAIR_WIDTH, 2 * house->half.y - 35});
    plot_add(plot, &floor, storey ? 0x7a5434 : 0);
    for (int i = 0; i < house->corner_count; i++) {
        walls[i] = plot_wall(plot, house->corners[i], house->corners[(i + 1) % house->corner_count],
                             level_of(house, storey) + FLOOR);
        walls[i].height = house->height;
        form_set_surface(&walls[i], surface);
        if (storey || i + 1 < house->corner_count)
            add_windows(house, &walls[i], !storey && i == 1);
    }
    if (storey + 1 < house->storeys)
        add_stairs(house, storey);
    return plot_add_walls(plot, walls, (size_t)house->corner_count, color);
}

static void add_roof(const House *house)
{
    Plot *plot = house->plot;
    const int32_t top = level_of(house, house->storeys);
    Form roof = plot_polygon(plot, FORM_ROOF, house->corners, house->corner_count, top);
    form_set_surface(
        &roof, PICK(plot, "pantiles", "pantiles", "slates", "shingles", "scales", "thatch", "seamed_metal"));
    roof.style = house->corner_count > 4 || random_between(&plot->random, 0, 3) == 0 ? ROOF_HIP : ROOF_GABLE;
    roof.pitch = random_between(&plot->random, 28, 46);
    roof.thickness = strcmp(roof.surface, "thatch") == 0 ? 9 : 4;
    if (roof.style == ROOF_GABLE && roof.thickness == 4)
        form_try_opening(&roof, HOLE_RECTANGLE, FILLING_GLASS, (Int2){house->half.x, 20},
                         (Int2){house->half.x + 22, 42});
    plot_add(plot, &roof, 0);
    plot_add_prop(plot, "chimney",
                  int3(-20, 30,
                       top + (int32_t)((float)(int_min(house->half.y - 30,
                                                       roof.style == ROOF_HIP ? house->half.x - 20 : 1000) -
                                               10) *
                                       tanf(radians((float)roof.pitch)))),
                  0);
}

static void furnish(const House *house)
{
    Plot *plot = house->plot;
    const Int2 half = house->half;
    plot_add_prop(plot, PICK(plot, "table", "round_table", "desk"), int3(0, 20, FLOOR), 0);
    plot_add_prop(plot, PICK(plot, "chair", "stool", "armchair"), int3(0, 42, FLOOR), 270);
    plot_add_prop(plot, "candle", int3(0, 20, FLOOR + 21), 0);
    plot_add_prop(plot, PICK(plot, "bookcase", "wardrobe", "clock", "dresser", "piano"),
                  int3(0, 13 - half.y, FLOOR), 90);
    plot_add_prop(plot, PICK(plot, "barrel", "woodpile", "flower_box", "bench", "bush"),
                  int3(half.x + 16, 24 - half.y, 0), 0);
    if (house->storeys > 1)
        plot_add_prop(plot, "bed", int3(half.x - 40, 22 - half.y, level_of(house, 1) + FLOOR), 180);
}

BrickId house_build(Plot *plot)
{
    static const uint32_t washes[] = {0xf0e4c8, 0xe8c890, 0xe8b8a0, 0xc8d8e0, 0xf4f0e8, 0xd0d8b0};
    Random *random = &plot->random;
    House house = {plot, .half.x = random_between(random, 64, 104)};
    house.half.y = random_between(random, 80, 112);
    house.height = random_between(random, 66, 76);
    house.storeys = 1 + (random_between(random, 0, 3) > 0);
    house.storeys += random_between(random, 0, 6) == 0;
    house.windows = random_between(random, 0, 2) ? FILLING_GLASS : FILLING_SHUTTERS;
    house.arches =
        random_between(random, 0, 3) || house.windows == FILLING_SHUTTERS ? HOLE_RECTANGLE : HOLE_ARCH;
    const int32_t x = house.half.x, y = house.half.y,
                  bay = random_between(random, 0, 2) ? 0 : random_between(random, 36, 54);
    house.corners[house.corner_count++] = (Int2){-x, -y};
    house.corners[house.corner_count++] = (Int2){x, -y};
    house.corners[house.corner_count++] = (Int2){x, y - bay};
    if (bay)
        house.corners[house.corner_count++] = (Int2){x - bay, y};
    house.corners[house.corner_count++] = (Int2){-x, y};
    const BrickId back =
        add_storey(&house, 0, PICK(plot, "brick", "old_brick", "rubble", "ashlar", "sandstone", "logs"), 0);
    const char *upper = PICK(plot, "half_timber", "half_timber", "plaster", "stucco", "clapboard");
    const uint32_t wash = washes[random_between(random, 0, (int32_t)COUNT_OF(washes) - 1)];
    for (int storey = 1; storey < house.storeys; storey++)
        add_storey(&house, storey, upper, wash);
    add_roof(&house);
    furnish(&house);
    return back;
}
