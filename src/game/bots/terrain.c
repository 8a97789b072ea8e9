#include "game/bots/terrain.h"

#include "game/mover.h"
#include "game/player.h"
#include "world/query.h"

enum {
    SIDE = 8,
    COLUMNS = SIDE * SIDE,
    TILE_UNITS = SIDE * TERRAIN_STEP,
    SNAP_STEPS = 3,
    WORK_OF_A_TILE = 24
};
// A little less than the body, which slides round corners: so a turned doorway always holds a row of points.
#define RADIUS (PLAYER_RADIUS - 1.0F)
#define HEIGHT (PLAYER_HEIGHT - 0.25F)
#define LEVEL 0.1F // units within which two tops are one

struct TerrainTile {
    Int3 index;
    uint32_t search;
    uint32_t starts[COLUMNS + 1];
    Floor floors[];
};

// Heights at which feet cannot be, and what its top is like.
typedef struct {
    float low, high;
    bool is_rim, is_steep;
} Span;
typedef ARRAY(Span) SpanList; // ascending, and apart

typedef struct {
    Int3 corner; // units
    SpanList columns[COLUMNS];
    uint64_t tests;
} Survey;

static Span joined(Span a, Span b)
{
    Span top = a.high > b.high ? a : b;
    if (fabsf(a.high - b.high) < LEVEL)
        top = (Span){0, top.high, a.is_rim && b.is_rim, a.is_steep && b.is_steep};
    top.low = float_min(a.low, b.low);
    return top;
}

static void add_span(SpanList *spans, Span span)
{
    size_t first = 0;
    while (first < spans->count && spans->items[first].high < span.low)
        first++;
    size_t end = first;
    while (end < spans->count && spans->items[end].low <= span.high)
        span = joined(span, spans->items[end++]);
    array_reserve(spans, spans->count + 1);
    memmove(spans->items + first + 1, spans->items + end, (spans->count - end) * sizeof span);
    spans->count += first + 1 - end;
    spans->items[first] = span;
}

// A convex part of a brick. A box has no planes.
typedef struct {
    Bounds bounds; // in the world
    const Plane *planes;
    uint32_t plane_count;
    const Brick *brick;
} Lump;

static bool span_at(const Lump *lump, float x, float y, Span *out)
{
    const Bounds bounds = lump->bounds;
    const float aside_x = x - float_clamp(x, bounds.min.x, bounds.max.x),
                aside_y = y - float_clamp(y, bounds.min.y, bounds.max.y),
                aside = aside_x * aside_x + aside_y * aside_y;
    if (aside >= RADIUS * RADIUS)
        return false;
    Span span = {bounds.min.z, bounds.max.z, aside > 0, false};
    const Vec3 centre = vec3_of(lump->brick->position);
    for (uint32_t i = 0; i < lump->plane_count; i++) {
        const Vec3 normal = orient_vec3(lump->brick->orientation, lump->planes[i].normal);
        const float bare = lump->planes[i].offset - normal.x * (x - centre.x) - normal.y * (y - centre.y),
                    room = bare + RADIUS * sqrtf(float_max(1 - normal.z * normal.z, 0));
        if (fabsf(normal.z) < 0.001F) {
            span.is_rim |= bare < 0;
            if (room <= 0)
                return false;
        } else if (normal.z < 0) {
            span.low = float_max(span.low, centre.z + room / normal.z);
        } else if (centre.z + room / normal.z < span.high) {
            span.high = centre.z + room / normal.z;
            span.is_steep = normal.z < WALKABLE_NORMAL_Z;
        }
    }
    *out = span;
    out->low -= HEIGHT;
    return span.low < span.high;
}

static void add_lump(Survey *survey, const Lump *lump)
{
    int first[2], last[2];
    for (int axis = 0; axis < 2; axis++) {
        first[axis] =
            int_max((int)ceilf((lump->bounds.min.axis[axis] - RADIUS - (float)survey->corner.axis[axis]) /
                               TERRAIN_STEP),
                    0);
        last[axis] =
            int_min((int)floorf((lump->bounds.max.axis[axis] + RADIUS - (float)survey->corner.axis[axis]) /
                                TERRAIN_STEP),
                    SIDE - 1);
    }
    Span span;
    for (int y = first[1]; y <= last[1]; y++) {
        for (int x = first[0]; x <= last[0]; x++) {
            survey->tests += 2 + lump->plane_count;
            if (span_at(lump, (float)(survey->corner.x + x * TERRAIN_STEP),
                        (float)(survey->corner.y + y * TERRAIN_STEP), &span))
                add_span(&survey->columns[y * SIDE + x], span);
        }
    }
}

static void add_brick(Survey *survey, const Catalog *catalog, const Brick *brick)
{
    if (catalog_kind(catalog, brick->kind)->is_box) {
        add_lump(survey, &(Lump){bounds_of(brick_box(catalog, brick)), .brick = brick});
        return;
    }
    const Geometry *geometry = catalog_geometry(catalog, brick->kind);
    for (const ConvexPiece *piece = geometry->pieces.items; piece < array_end(&geometry->pieces); piece++) {
        const Vec3 a = vec3_add(vec3_of(brick->position), orient_vec3(brick->orientation, piece->bounds.min)),
                   b = vec3_add(vec3_of(brick->position), orient_vec3(brick->orientation, piece->bounds.max));
        if (leaf_shows(piece->leaf, UINT8_MAX))
            add_lump(survey, &(Lump){{vec3_min(a, b), vec3_max(a, b)},
                                     geometry->planes.items + piece->first_plane,
                                     piece->plane_count,
                                     brick});
    }
}

static Box reach_of_tile(Int3 index)
{
    const Int3 corner = int3_scale(index, TILE_UNITS);
    return (Box){int3(corner.x - PLAYER_RADIUS, corner.y - PLAYER_RADIUS, 0),
                 int3(corner.x + TILE_UNITS, corner.y + TILE_UNITS, LIMIT_BOUNDARY)};
}

static TerrainTile *survey_tile(Terrain *terrain, Int3 index)
{
    Survey survey = {.corner = int3_scale(index, TILE_UNITS)};
    for (int i = 0; i < COLUMNS; i++)
        add_span(&survey.columns[i], (Span){.low = -INFINITY});
    PlaceList places = {0};
    world_find_bricks(terrain->world, GRID_MAIN, reach_of_tile(index), &places);
    for (size_t i = 0; i < places.count; i++) {
        const Brick brick = cell_brick(places.items[i].cell, places.items[i].row);
        if (brick.traits.flags & BRICK_STOPS_PLAYER)
            add_brick(&survey, world_catalog(terrain->world), &brick);
    }
    terrain->work += WORK_OF_A_TILE + places.count / 4 + survey.tests / 32;
    array_free(&places);
    size_t count = 0;
    for (int i = 0; i < COLUMNS; i++)
        count += survey.columns[i].count;
    TerrainTile *tile = mem_alloc(1, sizeof *tile + count * sizeof(Floor));
    tile->index = index;
    for (int i = 0; i < COLUMNS; i++) {
        const SpanList *spans = &survey.columns[i];
        tile->starts[i + 1] = tile->starts[i];
        for (size_t j = 0; j < spans->count; j++)
            if (!spans->items[j].is_steep)
                tile->floors[tile->starts[i + 1]++] =
                    (Floor){index.x * SIDE + i % SIDE, index.y * SIDE + i / SIDE, spans->items[j].high,
                            j + 1 < spans->count ? spans->items[j + 1].low : INFINITY,
                            .is_rim = spans->items[j].is_rim};
        free(spans->items);
    }
    return tile;
}

void terrain_free(Terrain *terrain)
{
    for (size_t i = 0; i < terrain->tiles.count; i++)
        free(terrain->tiles.items[i]);
    array_free(&terrain->tiles);
    map_free(&terrain->tile_places);
    terrain->latest = NULL;
}

// Returns the search that had used it last.
static uint32_t drop_tile(Terrain *terrain, size_t place)
{
    TerrainTile *tile = terrain->tiles.items[place];
    const uint32_t search = tile->search;
    map_remove(&terrain->tile_places, int3_key(tile->index));
    free(tile);
    array_remove_unordered(&terrain->tiles, place);
    if (place < terrain->tiles.count)
        map_put(&terrain->tile_places, int3_key(terrain->tiles.items[place]->index), (uint32_t)place);
    terrain->latest = NULL;
    return search;
}

bool terrain_forget(Terrain *terrain, Box changed, uint32_t search)
{
    const Box box = box_grow(changed, PLAYER_RADIUS),
              span = {int3(int_floor_div(box.min.x, TILE_UNITS), int_floor_div(box.min.y, TILE_UNITS), 0),
                      int3(int_floor_div(box.max.x, TILE_UNITS), int_floor_div(box.max.y, TILE_UNITS), 0)};
    bool was_used = false;
    // Whichever are fewer are gone through: the places that it touches, or the tiles that exist.
    if ((span.max.x - span.min.x + 1.0) * (span.max.y - span.min.y + 1.0) >= (double)terrain->tiles.count) {
        for (size_t i = terrain->tiles.count; i--;)
            if (box_touches(span, (Box){terrain->tiles.items[i]->index, terrain->tiles.items[i]->index}))
                was_used |= drop_tile(terrain, i) == search;
        return was_used;
    }
    for (int32_t y = span.min.y; y <= span.max.y; y++) {
        for (int32_t x = span.min.x; x <= span.max.x; x++) {
            const uint32_t place = map_get(&terrain->tile_places, int3_key(int3(x, y, 0)));
            was_used |= place != MAP_NONE && drop_tile(terrain, place) == search;
        }
    }
    return was_used;
}

Column terrain_column(Terrain *terrain, int32_t x, int32_t y)
{
    const Int3 index = int3(int_floor_div(x, SIDE), int_floor_div(y, SIDE), 0);
    if (!terrain->latest || !int3_equal(terrain->latest->index, index)) {
        uint32_t place = map_get(&terrain->tile_places, int3_key(index));
        if (place == MAP_NONE) {
            map_put(&terrain->tile_places, int3_key(index), place = (uint32_t)terrain->tiles.count);
            array_push(&terrain->tiles, survey_tile(terrain, index));
        }
        terrain->latest = terrain->tiles.items[place];
    }
    TerrainTile *tile = terrain->latest;
    tile->search = terrain->search ? terrain->search : tile->search;
    const int column = (y - index.y * SIDE) * SIDE + x - index.x * SIDE;
    return (Column){tile->floors + tile->starts[column], tile->floors + tile->starts[column + 1]};
}

static int32_t step_at(float units)
{
    return (int32_t)lroundf(units / TERRAIN_STEP);
}

Floor *terrain_nearest(Terrain *terrain, Vec3 feet)
{
    Floor *nearest = NULL;
    float least = INFINITY;
    for (int32_t y = step_at(feet.y) - SNAP_STEPS; y <= step_at(feet.y) + SNAP_STEPS; y++) {
        for (int32_t x = step_at(feet.x) - SNAP_STEPS; x <= step_at(feet.x) + SNAP_STEPS; x++) {
            const Column column = terrain_column(terrain, x, y);
            for (Floor *floor = column.first; floor < column.end; floor++) {
                const Vec3 way = vec3_sub(floor_point(floor), feet);
                const float distance = hypotf(way.x, way.y) + (way.z > 0 ? way.z : -way.z / 4);
                if (distance < least && way.z <= TERRAIN_JUMP && way.z >= -TERRAIN_DROP &&
                    feet.z <= floor->highest + PLAYER_HEIGHT) {
                    nearest = floor;
                    least = distance;
                }
            }
        }
    }
    return nearest;
}

// The floor that is within a stride of that height, unless it is a rim.
static const Floor *plain_floor(Terrain *terrain, int32_t x, int32_t y, float z)
{
    const Column column = terrain_column(terrain, x, y);
    for (const Floor *floor = column.first; floor < column.end; floor++)
        if (fabsf(floor->z - z) <= TERRAIN_STRIDE && z <= floor->highest)
            return floor->is_rim && fabsf(floor->z - z) > TERRAIN_STRIDE / 2 ? NULL : floor;
    return NULL;
}

bool terrain_is_plain(Terrain *terrain, Vec3 from, Vec3 to)
{
    const int samples = (int)(hypotf(to.x - from.x, to.y - from.y) / (0.7F * TERRAIN_STEP)) + 1;
    float z = from.z;
    for (int i = 1; i <= samples; i++) {
        const Vec3 point = vec3_lerp(from, to, (float)i / (float)samples);
        const Floor *floor = NULL;
        for (int corner = 0; corner < 4; corner++) {
            floor = plain_floor(terrain, step_at(point.x + (corner % 2 ? 4.0F : -4.0F)),
                                step_at(point.y + (corner < 2 ? 4.0F : -4.0F)), z);
            if (!floor)
                return false;
        }
        z = floor->z;
    }
    return fabsf(z - to.z) <= TERRAIN_STRIDE;
}
