#include "world/parts/surfaces.h"

#include "base/hash.h"
#include "base/memory.h"
#include "base/words.h"

// A point within one stone, board or tile.
typedef struct {
    float to_edge; // units
    float x, y;    // across it, from 0 to 1
    uint32_t id;
    bool is_turned; // its grain runs the other way
} Spot;

typedef struct Recipe Recipe;
typedef Spot Layout(const Recipe *recipe, float x, float y);
typedef float Relief(const Spot *spot);

struct Recipe {
    const char *name, *title;
    uint32_t color;
    Layout *layout;
    int columns, rows; // in a period
    float stagger;     // of each row against the last; or how far stones stray
    float joint;       // its width in units
    float mortar;      // its grey; zero: it is a dark gap
    float variety;     // of shade, from piece to piece
    Relief *relief;    // may be NULL
    int grain[2];      // how often the mottling changes, along X and Y
    float mottling, roughness, matt;
};

static float chance(uint32_t id, uint32_t which)
{
    return (float)(hash_u64((uint64_t)id << 32 | which) >> 40) / 16777216.0F;
}

static uint32_t cell_id(int column, int row, int columns, int rows)
{
    return (uint32_t)((column % columns + columns) % columns * 1024 + (row % rows + rows) % rows);
}

static float fraction(float value)
{
    return value - floorf(value);
}

static float eased(float value)
{
    value = float_clamp(value, 0, 1);
    return value * value * (3 - 2 * value);
}

// From -1 to 1.
static float noise(float x, float y, int columns, int rows)
{
    x *= (float)columns;
    y *= (float)rows;
    float sum = 0;
    for (int i = 0; i < 4; i++)
        sum += eased(i & 1 ? fraction(x) : 1 - fraction(x)) * eased(i & 2 ? fraction(y) : 1 - fraction(y)) *
               chance(cell_id((int)floorf(x) + (i & 1), (int)floorf(y) + i / 2, columns, rows),
                      (uint32_t)columns);
    return 2 * sum - 1;
}

static Spot whole(const Recipe *recipe, float x, float y)
{
    (void)recipe;
    return (Spot){SURFACE_PERIOD, x, y, 0, false};
}

static Spot in_cell(float x, float y, int columns, int rows)
{
    const float across = fraction(x), up = fraction(y);
    return (Spot){float_min(columns > 1 ? float_min(across, 1 - across) * SURFACE_PERIOD / (float)columns
                                        : SURFACE_PERIOD,
                            rows > 1 ? float_min(up, 1 - up) * SURFACE_PERIOD / (float)rows : SURFACE_PERIOD),
                  across, up, cell_id((int)floorf(x), (int)floorf(y), columns, rows), false};
}

// With a stagger of 1, each row starts anywhere.
static Spot courses(const Recipe *recipe, float x, float y)
{
    const float row = floorf(y * (float)recipe->rows),
                shift = recipe->stagger < 1 ? fraction(row * recipe->stagger) : chance((uint32_t)row, 7);
    return in_cell(x * (float)recipe->columns + shift, y * (float)recipe->rows, recipe->columns,
                   recipe->rows);
}

static Spot diagonals(const Recipe *recipe, float x, float y)
{
    const float count = (float)recipe->columns;
    Spot spot = in_cell((x + y) * count, (x - y) * count, recipe->columns, recipe->columns);
    const int a = (int)floorf((x + y) * count), b = (int)floorf((x - y) * count);
    spot.id = cell_id(a + b, a - b, 2 * recipe->columns, 2 * recipe->columns);
    spot.is_turned = (a + b) & 1;
    return spot;
}

// Squares of `rows` strips each, which lie this way and that by turns.
static Spot weave(const Recipe *recipe, float x, float y)
{
    const float count = (float)recipe->columns;
    const bool is_turned = ((int)(x * count) + (int)(y * count)) & 1;
    Spot spot = in_cell((is_turned ? y : x) * count, (is_turned ? x : y) * count * (float)recipe->rows,
                        recipe->columns, recipe->columns * recipe->rows);
    spot.id += is_turned ? 512 : 0;
    spot.is_turned = is_turned;
    return spot;
}

static Spot herringbone(const Recipe *recipe, float x, float y)
{
    const int count = recipe->columns, column = (int)(x * (float)count), row = (int)(y * (float)count),
              step = (column - row) & 3;
    const bool is_turned = step >= 2;
    const float along = (fraction((is_turned ? y : x) * (float)count) + (float)(step == 1 || step == 2)) / 2,
                across = fraction((is_turned ? x : y) * (float)count);
    return (Spot){float_min(2 * float_min(along, 1 - along), float_min(across, 1 - across)) * SURFACE_PERIOD /
                      (float)count,
                  along, across, cell_id(column - (step == 1), row - (step == 2), count, count), is_turned};
}

// Each point belongs to the nearest seed. Seeds that do not stray make hexagons.
static Spot stones(const Recipe *recipe, float x, float y)
{
    const float width = SURFACE_PERIOD / (float)recipe->columns,
                height = SURFACE_PERIOD / (float)recipe->rows;
    Vec3 seeds[15];
    int nearest = 0;
    Spot spot = {.to_edge = SURFACE_PERIOD};
    for (int i = 0; i < 15; i++) {
        const int column = (int)(x * (float)recipe->columns) + i % 5 - 2,
                  row = (int)(y * (float)recipe->rows) + i / 5 - 1;
        const uint32_t id = cell_id(column, row, recipe->columns, recipe->rows);
        seeds[i] = vec3(
            ((float)column + 0.25F + (float)(row & 1) / 2 + (chance(id, 1) - 0.5F) * recipe->stagger) *
                    width -
                x * SURFACE_PERIOD,
            ((float)row + 0.5F + (chance(id, 2) - 0.5F) * recipe->stagger) * height - y * SURFACE_PERIOD, 0);
        if (!i || vec3_dot(seeds[i], seeds[i]) < vec3_dot(seeds[nearest], seeds[nearest])) {
            nearest = i;
            spot.id = id;
        }
    }
    for (int i = 0; i < 15; i++)
        if (i != nearest)
            spot.to_edge =
                float_min(spot.to_edge, vec3_dot(vec3_lerp(seeds[i], seeds[nearest], 0.5F),
                                                 vec3_normalize(vec3_sub(seeds[i], seeds[nearest]))));
    spot.x = 0.5F - seeds[nearest].x / width;
    spot.y = 0.5F - seeds[nearest].y / height;
    return spot;
}

// Below its round end, a tile shows the row beneath.
static Spot scales(const Recipe *recipe, float x, float y)
{
    Spot spot = courses(recipe, x, y);
    const float height = SURFACE_PERIOD / (float)recipe->rows, side = 2 * spot.x - 1,
                above_end = (spot.y - 0.6F * (1 - sqrtf(1 - side * side))) * height;
    if (above_end < 0)
        spot = courses(recipe, x, fraction(y - (spot.y + 0.01F) / (float)recipe->rows));
    spot.to_edge =
        float_min(fabsf(above_end), float_min(spot.x, 1 - spot.x) * SURFACE_PERIOD / (float)recipe->columns);
    return spot;
}

static float lapped(const Spot *spot)
{
    return float_max(1.2F * (1 - spot->y), 0);
}

static float domed(const Spot *spot)
{
    return 1.4F * eased(spot->to_edge / 4 + 0.3F);
}

static float rounded(const Spot *spot)
{
    return 3 * sinf(PI * spot->y);
}

static float ribbed(const Spot *spot)
{
    return 1.2F * sinf(PI * spot->x) * sinf(PI * spot->x);
}

static float pantiled(const Spot *spot)
{
    return 1.6F * sinf(PI * spot->x) + lapped(spot);
}

static float seamed(const Spot *spot)
{
    return 1.2F * eased(1.2F - spot->to_edge);
}

static float panelled(const Spot *spot)
{
    return 1.2F * (eased(4 - spot->to_edge) + eased(spot->to_edge / 2 - 2.5F));
}

static float riveted(const Spot *spot)
{
    return 0.9F * eased(1.8F - 1.3F * hypotf(spot->to_edge - 2.2F,
                                             (fraction(spot->x * 8) + fraction(spot->y * 8) - 1) * 2.5F));
}

static float treaded(const Spot *spot)
{
    const float a = spot->x + spot->y - 1, b = spot->x - spot->y;
    return 0.7F * eased(2 - 2.4F * (spot->is_turned ? hypotf(a, 3.5F * b) : hypotf(3.5F * a, b)));
}

static float chequered(const Spot *spot)
{
    return (spot->id / 1024 + spot->id) & 1 ? 0 : -1; // below zero, it takes no paint
}

// clang-format off
static const Recipe recipes[] = {
    // name, title, paint                          layout, columns, rows, stagger, joint, mortar, variety, relief, grain, mottling, roughness, matt
    {"brick", N_("Brick"), 0xa85840,                   courses, 8, 20, 0.5F, 0.7F, 0.42F, 0.3F, NULL, {40, 40}, 0.14F, 0.1F, 1},
    {"old_brick", N_("Old brick"), 0x94604c,           courses, 7, 24, 1, 0.8F, 0.25F, 0.5F, NULL, {8, 12}, 0.35F, 0.4F, 1},
    {"glazed_brick", N_("Glazed brick"), 0x3c8878,     courses, 8, 16, 0.5F, 0.5F, 0.7F, 0.12F, domed, {4, 4}, 0.05F, 0, 0},
    {"herringbone", N_("Herringbone"), 0xb06848,       herringbone, 16, 16, 0, 0.6F, 0.3F, 0.3F, NULL, {40, 40}, 0.14F, 0.1F, 1},
    {"ashlar", N_("Ashlar"), 0xc4b8a0,                 courses, 4, 8, 0.5F, 0.6F, 0.25F, 0.16F, NULL, {16, 16}, 0.12F, 0.2F, 1},
    {"sandstone", N_("Sandstone"), 0xd0a870,           courses, 3, 10, 1, 0.6F, 0.35F, 0.22F, NULL, {4, 32}, 0.2F, 0.25F, 1},
    {"castle_stone", N_("Castle stone"), 0x909090,     courses, 4, 6, 1, 1.2F, 0.12F, 0.3F, domed, {12, 12}, 0.25F, 0.8F, 1},
    {"blocks", N_("Concrete blocks"), 0xa8a8a4,        courses, 5, 10, 0.5F, 0.6F, 0.25F, 0.06F, NULL, {60, 60}, 0.14F, 0.12F, 1},
    {"rubble", N_("Rubble"), 0xa09888,                 stones, 6, 10, 0.8F, 1.2F, 0.16F, 0.4F, domed, {20, 20}, 0.2F, 0.4F, 1},
    {"cobbles", N_("Cobbles"), 0x8c8884,               stones, 12, 14, 0.55F, 0.9F, 0.09F, 0.35F, domed, {30, 30}, 0.1F, 0.1F, 0.7F},
    {"flagstones", N_("Flagstones"), 0x98968c,         stones, 4, 4, 0.8F, 1, 0.12F, 0.25F, NULL, {10, 10}, 0.16F, 0.4F, 1},
    {"gravel", N_("Gravel"), 0xb0a490,                 stones, 36, 40, 0.9F, 0.3F, 0.15F, 0.5F, domed, {6, 6}, 0.1F, 0, 1},
    {"limestone", N_("Limestone"), 0xd4ccb8,           whole, 1, 1, 0, 0, 0, 0, NULL, {6, 14}, 0.14F, 0.3F, 1},
    {"granite", N_("Granite"), 0x94908c,               whole, 1, 1, 0, 0, 0, 0, NULL, {48, 48}, 0.45F, 0.04F, 0.5F},
    {"marble", N_("Marble"), 0xe4e0dc,                 stones, 3, 2, 1, 0.25F, 0.4F, 0.05F, NULL, {3, 7}, 0.2F, 0, 0},
    {"concrete", N_("Concrete"), 0xb0b0ac,             courses, 2, 2, 0, 0.3F, 0.25F, 0.05F, NULL, {5, 5}, 0.14F, 0.15F, 1},
    {"plaster", N_("Plaster"), 0xe8dcc0,               whole, 1, 1, 0, 0, 0, 0, NULL, {5, 5}, 0.07F, 0.3F, 1},
    {"stucco", N_("Stucco"), 0xe0c088,                 whole, 1, 1, 0, 0, 0, 0, NULL, {32, 32}, 0.1F, 0.5F, 1},
    {"adobe", N_("Adobe"), 0xc08c60,                   whole, 1, 1, 0, 0, 0, 0, NULL, {4, 7}, 0.22F, 1.4F, 1},
    {"half_timber", N_("Half-timber"), 0xece0c4,       courses, 3, 2, 0, 4, 0.035F, 0.04F, NULL, {8, 8}, 0.08F, 0.3F, 1},
    {"planks", N_("Planks"), 0xb88c58,                 courses, 1, 14, 1, 0.4F, 0, 0.25F, NULL, {3, 56}, 0.22F, 0.08F, 0.8F},
    {"boards", N_("Upright boards"), 0x9c7048,         courses, 14, 1, 0, 0.4F, 0, 0.25F, NULL, {56, 3}, 0.22F, 0.08F, 0.8F},
    {"floorboards", N_("Floorboards"), 0xb88854,       courses, 2, 16, 1, 0.3F, 0, 0.28F, NULL, {4, 64}, 0.18F, 0.03F, 0.4F},
    {"parquet", N_("Parquet"), 0xb07c44,               weave, 4, 4, 0, 0.25F, 0, 0.3F, NULL, {4, 64}, 0.16F, 0.02F, 0.2F},
    {"clapboard", N_("Clapboard"), 0xd8dcd8,           courses, 1, 16, 0, 0.4F, 0, 0.08F, lapped, {3, 48}, 0.1F, 0.04F, 0.7F},
    {"slats", N_("Slats"), 0x3f6f58,                   courses, 1, 32, 0, 0.5F, 0, 0.04F, lapped, {3, 32}, 0.05F, 0, 0.6F},
    {"logs", N_("Logs"), 0x9c6c40,                     courses, 1, 9, 0, 0.8F, 0.2F, 0.2F, rounded, {4, 54}, 0.25F, 0.15F, 1},
    {"panelling", N_("Panelling"), 0x845430,           courses, 4, 2, 0, 0.2F, 0, 0.08F, panelled, {48, 3}, 0.16F, 0.02F, 0.3F},
    {"grain", N_("Wood"), 0xb08050,                    whole, 1, 1, 0, 0, 0, 0, NULL, {4, 60}, 0.22F, 0.03F, 0.5F},
    {"bark", N_("Bark"), 0x74563a,                     stones, 24, 6, 0.9F, 0.7F, 0, 0.2F, domed, {40, 10}, 0.3F, 0.4F, 1},
    {"wicker", N_("Wicker"), 0xc8a868,                 weave, 12, 2, 0, 0.4F, 0, 0.16F, rounded, {8, 8}, 0.08F, 0, 0.8F},
    {"pantiles", N_("Pantiles"), 0xb85c38,             courses, 12, 9, 0, 0.5F, 0, 0.22F, pantiled, {9, 9}, 0.16F, 0.1F, 0.9F},
    {"slates", N_("Slates"), 0x586070,                 courses, 10, 14, 0.5F, 0.4F, 0, 0.3F, lapped, {24, 12}, 0.14F, 0.1F, 0.6F},
    {"shingles", N_("Shingles"), 0x906c48,             courses, 14, 12, 1, 0.4F, 0, 0.4F, lapped, {64, 6}, 0.2F, 0.1F, 1},
    {"scales", N_("Round tiles"), 0x9c4838,            scales, 12, 14, 0.5F, 0.5F, 0, 0.25F, lapped, {9, 9}, 0.1F, 0.05F, 0.8F},
    {"thatch", N_("Thatch"), 0xc0a060,                 courses, 1, 5, 0, 0.6F, 0, 0.1F, lapped, {60, 5}, 0.5F, 0.6F, 1},
    {"tiles", N_("Square tiles"), 0xd8e4e8,            courses, 10, 10, 0, 0.4F, 0.3F, 0.06F, NULL, {4, 4}, 0.03F, 0, 0},
    {"chequers", N_("Chequers"), 0x404448,             courses, 6, 6, 0, 0.2F, 0.3F, 0.04F, chequered, {7, 7}, 0.08F, 0, 0.1F},
    {"diamonds", N_("Diamond tiles"), 0xb87858,        diagonals, 5, 5, 0, 0.7F, 0.4F, 0.25F, NULL, {12, 12}, 0.1F, 0.05F, 0.4F},
    {"hexagons", N_("Hexagons"), 0xb86c4c,             stones, 7, 8, 0, 0.6F, 0.4F, 0.22F, NULL, {12, 12}, 0.1F, 0.05F, 0.5F},
    {"mosaic", N_("Mosaic"), 0x4890c0,                 courses, 28, 28, 0, 0.4F, 0.55F, 0.6F, NULL, {3, 3}, 0.2F, 0, 0.1F},
    {"corrugated", N_("Corrugated iron"), 0x9ca4ac,    courses, 20, 1, 0, 0, 0, 0, ribbed, {12, 3}, 0.14F, 0, 0.3F},
    {"seamed_metal", N_("Seamed metal"), 0x58a088,     courses, 6, 1, 0, 0, 0, 0.1F, seamed, {12, 3}, 0.16F, 0.1F, 0.4F},
    {"riveted", N_("Riveted plates"), 0x8890a0,        courses, 2, 2, 0.5F, 0.4F, 0, 0.12F, riveted, {6, 6}, 0.12F, 0.1F, 0.3F},
    {"tread_plate", N_("Tread plate"), 0xb0b4bc,       diagonals, 8, 8, 0, 0, 0, 0, treaded, {6, 6}, 0.08F, 0, 0.2F},
    {"cast_iron", N_("Cast iron"), 0x50525a,           whole, 1, 1, 0, 0, 0, 0, NULL, {50, 50}, 0.14F, 0.1F, 0.6F},
    {"canvas", N_("Canvas"), 0xd8ccb0,                 weave, 32, 1, 0, 0, 0, 0.08F, NULL, {16, 64}, 0.1F, 0.06F, 1},
    {"stripes", N_("Stripes"), 0xc84038,               courses, 1, 12, 0, 0, 0, 0, chequered, {50, 50}, 0.05F, 0.04F, 1},
    {"foliage", N_("Foliage"), 0x4c9440,               stones, 20, 22, 1, 0.3F, 0, 0.55F, lapped, {5, 5}, 0.3F, 0.5F, 1},
    {"turf", N_("Turf"), 0x60a044,                     whole, 1, 1, 0, 0, 0, 0, NULL, {40, 40}, 0.45F, 0.5F, 1},
};
// clang-format on

int stock_surface_count(void)
{
    return (int)COUNT_OF(recipes);
}

int stock_surface_find(const char *name)
{
    for (int i = 0; *name && i < stock_surface_count(); i++)
        if (strcmp(recipes[i].name, name) == 0)
            return i;
    return STOCK_SURFACE_NONE;
}

const char *stock_surface_name(int index)
{
    return recipes[index].name;
}

const char *stock_surface_title(int index)
{
    return recipes[index].title;
}

Rgb stock_surface_color(int index)
{
    return rgb_hex(recipes[index].color);
}

Texel stock_surface_at(int index, float x, float y)
{
    const Recipe *recipe = &recipes[index];
    const Spot spot = recipe->layout(recipe, x, y);
    const int columns = recipe->grain[spot.is_turned], rows = recipe->grain[!spot.is_turned];
    const float shift = chance(spot.id, 3),
                mottle = 0.7F * noise(x + shift, y + shift, columns, rows) +
                         0.4F * noise(x, y, 2 * columns, 2 * rows),
                relief = recipe->relief ? recipe->relief(&spot) : 0,
                on_piece = recipe->joint > 0 ? eased((spot.to_edge - recipe->joint / 2) * 3 + 0.5F) : 1,
                hollow = recipe->relief == chequered || !recipe->relief ? 1 : 0.8F + 0.2F * eased(relief);
    const float own = relief < 0 ? 0.8F : (1 + recipe->variety * (2 * chance(spot.id, 4) - 1)) * hollow,
                joint = recipe->mortar > 0 ? recipe->mortar : 0.3F;
    return (Texel){float_clamp((joint + (own - joint) * on_piece) * (1 + recipe->mottling * mottle), 0,
                               SURFACE_MOST_SHADE),
                   relief < 0           ? 0
                   : recipe->mortar > 0 ? on_piece
                                        : 1,
                   float_max(relief, 0) + 0.35F * on_piece + recipe->roughness * mottle * 0.5F,
                   recipe->matt + (1 - recipe->matt) * (1 - on_piece)};
}
