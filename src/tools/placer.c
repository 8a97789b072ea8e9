#include "tools/placer.h"

#include "world/convex.h"

enum { MAX_NUDGE = 8 }; // lattice steps either way

#define TOLERANCE 0.05F // units: rounding in rays and poses

typedef struct {
    const World *world;
    const Catalog *catalog;
    const Aim *aim;
    Pose pose; // the grid's
    Bounds keep_clear;
    Box base;   // of the brick aimed at; with none, the aim's anchor
    Side side;  // the way that the surface faces
    Int3 half;  // the piece's, in the grid's frame
    Int3 pitch; // likewise
} Site;

static Solid solid_of(const Catalog *catalog, const Brick *brick)
{
    return (Solid){catalog_geometry(catalog, brick->kind), brick->position, brick->orientation};
}

static bool cuts_base(const Site *site, const Brick *brick)
{
    return site->aim->id != 0 &&
           solids_overlap(solid_of(site->catalog, brick), solid_of(site->catalog, &site->aim->brick));
}

static bool is_in_the_way(Bounds a, Bounds b)
{
    for (int axis = 0; axis < 3; axis++)
        if (a.min.axis[axis] + TOLERANCE >= b.max.axis[axis] ||
            b.min.axis[axis] + TOLERANCE >= a.max.axis[axis])
            return false;
    return true;
}

// What stops a brick wherever the player stands.
static Err check_room(const Site *site, const Brick *brick, Error *error)
{
    TRY(brick_check(site->catalog, brick, error));
    const Bounds bounds = bounds_moved(bounds_of(box_around(brick->position, site->half)), site->pose);
    const bool aims_underground = pose_apply(site->pose, site->aim->point).z < -TOLERANCE;
    if (bounds.min.z < -TOLERANCE && !aims_underground)
        return error_set(error, ERR_OVERLAP, "the ground is in the way");
    if (world_find_overlap(site->world, site->aim->grid, brick, NULL, NULL) != 0)
        return error_set(error, ERR_OVERLAP, "another brick is in the way");
    return ERR_NONE;
}

static Err check_player(const Site *site, const Brick *brick, Error *error)
{
    const Bounds bounds = bounds_moved(bounds_of(box_around(brick->position, site->half)), site->pose);
    if (is_in_the_way(bounds, site->keep_clear))
        return error_set(error, ERR_OVERLAP, "you are standing in the way");
    return ERR_NONE;
}

// Where the lattice starts along an axis of the surface: at the studs if the surface has any.
static int32_t lattice_origin(const Site *site, int axis)
{
    if (site->aim->id == 0)
        return site->aim->anchor.axis[axis];
    const Brick *base = &site->aim->brick;
    const Geometry *geometry = catalog_geometry(site->catalog, base->kind);
    for (size_t i = 0; i < geometry->stud_grids.count && site->pitch.axis[axis] == 10; i++) {
        const StudGrid *studs = &geometry->stud_grids.items[i];
        if (orient_side(base->orientation, (Side)studs->side) == site->side)
            return base->position.axis[axis] - 5 +
                   (int32_t)lroundf(orient_vec3(base->orientation, studs->first).axis[axis]);
    }
    return site->base.min.axis[axis];
}

// The piece's centre along an axis of the surface.
static int32_t snap_across(const Site *site, int axis)
{
    const int32_t half = site->half.axis[axis], pitch = site->pitch.axis[axis];
    const int32_t origin = lattice_origin(site, axis);
    const double wanted = (double)site->aim->point.axis[axis] - half - origin;
    int32_t start = origin + pitch * (int32_t)floor(wanted / pitch + 0.5);
    // One that does not fill its cells may have either end on a line.
    const int32_t by_end = origin + pitch * (int32_t)floor((wanted + 2 * half) / pitch + 0.5) - 2 * half;
    if (fabs(by_end - origin - wanted) < fabs(start - origin - wanted))
        start = by_end;
    if (axis == 2 && site->aim->id != 0) {
        // Beside a brick, stay level with it: within its height, or spanning it.
        const int32_t from_bottom = site->base.min.z, from_top = site->base.max.z - 2 * half;
        start = int_clamp(start, int_min(from_bottom, from_top), int_max(from_bottom, from_top));
        if (site->aim->grid == GRID_MAIN && site->base.min.z >= 0)
            start = int_max(start, 0);
    }
    return start + half;
}

// The centre's height over the surface. A flat face may lie inside its brick's box, as under an arch.
static int32_t rest_on(const Site *site, bool is_on_face)
{
    const int axis = (int)site->side / 2;
    const bool is_negative = site->side & 1;
    int32_t surface = (is_negative ? site->base.min : site->base.max).axis[axis];
    if (is_on_face) {
        const float depth = site->aim->point.axis[axis];
        const int32_t rounded = (int32_t)(is_negative ? floorf(depth + TOLERANCE) : ceilf(depth - TOLERANCE));
        surface = int_clamp(rounded, site->base.min.axis[axis], site->base.max.axis[axis]);
    }
    return surface + (is_negative ? -1 : 1) * site->half.axis[axis];
}

static bool covers_aim(const Site *site, Int3 position, int axis)
{
    return fabsf((float)position.axis[axis] - site->aim->point.axis[axis]) <=
           (float)site->half.axis[axis] + TOLERANCE;
}

// Moves the brick across the surface to the nearest free place, if there is one.
static bool nudge(const Site *site, Brick *brick)
{
    const int u = ((int)site->side / 2 + 1) % 3, v = (u + 1) % 3;
    const Brick start = *brick;
    int32_t least = INT32_MAX;
    for (int i = -MAX_NUDGE; i <= MAX_NUDGE; i++)
        for (int j = -MAX_NUDGE; j <= MAX_NUDGE; j++) {
            const int32_t along_u = i * site->pitch.axis[u], along_v = j * site->pitch.axis[v];
            const int32_t distance = along_u * along_u + along_v * along_v;
            Brick moved = start;
            moved.position.axis[u] += along_u;
            moved.position.axis[v] += along_v;
            if (distance < least && covers_aim(site, moved.position, u) &&
                covers_aim(site, moved.position, v) && check_room(site, &moved, NULL) == ERR_NONE) {
                least = distance;
                *brick = moved;
            }
        }
    return least != INT32_MAX;
}

static bool settle(const Site *site, bool is_on_face, Brick *brick)
{
    for (int axis = 0; axis < 3; axis++)
        brick->position.axis[axis] =
            axis == (int)site->side / 2 ? rest_on(site, is_on_face) : snap_across(site, axis);
    return check_room(site, brick, NULL) == ERR_NONE || nudge(site, brick);
}

// A wedge aimed at the slope of its complement fills the rest of that box.
static bool share_box(const Site *site, Brick *brick)
{
    brick->position = site->aim->brick.position;
    return box_equal(box_around(brick->position, site->half), site->base) &&
           check_room(site, brick, NULL) == ERR_NONE;
}

static void find_place(const Site *site, Brick *brick)
{
    const bool is_flat = fabsf(site->aim->normal.axis[site->side / 2]) > 0.9999F;
    if (is_flat ? settle(site, true, brick) || !cuts_base(site, brick) : share_box(site, brick))
        return;
    settle(site, false, brick); // outside the box, where it cannot cut the brick aimed at
}

Err placer_preview(const World *world, const Aim *aim, const Piece *piece, Int3 cell, Bounds keep_clear,
                   Preview *out, Error *error)
{
    if (!aim->is_on_something)
        return error_set(error, ERR_MISSING, "aim at the ground or a brick nearby");
    Catalog *catalog = world_catalog(world);
    *out = (Preview){.grid = aim->grid,
                     .brick = {.traits = traits_of(rgb_hex(0)), .orientation = piece->orientation}};
    TRY(piece_kind(piece, catalog, &out->brick.kind, error));
    const Site site = {
        .world = world,
        .catalog = catalog,
        .aim = aim,
        .pose = world_grid_pose(world, aim->grid),
        .keep_clear = keep_clear,
        .base = aim->id != 0 ? brick_box(catalog, &aim->brick) : (Box){aim->anchor, aim->anchor},
        .side = side_nearest(aim->normal),
        .half = orient_extents(piece->orientation, catalog_kind(catalog, out->brick.kind)->half),
        .pitch = orient_extents(piece->orientation, cell),
    };
    find_place(&site, &out->brick);
    out->lattice = (Lattice){.cell = site.pitch, .side = site.side};
    const Box box = box_around(out->brick.position, site.half);
    for (int axis = 0; axis < 3; axis++)
        out->lattice.origin.axis[axis] = axis == (int)site.side / 2
                                             ? (site.side & 1 ? box.max : box.min).axis[axis]
                                             : lattice_origin(&site, axis);
    if (check_room(&site, &out->brick, &out->obstacle) == ERR_NONE)
        check_player(&site, &out->brick, &out->obstacle);
    return ERR_NONE;
}

static bool meets_a_box(const World *world, GridId grid, Box box)
{
    PlaceList near = {0};
    world_find_bricks(world, grid, box, &near);
    bool meets = false;
    for (size_t i = 0; i < near.count && !meets; i++)
        meets =
            box_overlaps(box, cell_brick_box(near.items[i].cell, world_catalog(world), near.items[i].row));
    array_free(&near);
    return meets;
}

Err placer_check(const World *world, GridId grid, const Piece *piece, Int3 position, Bounds keep_clear,
                 Error *error)
{
    const Box box = box_around(position, orient_extents(piece->orientation, piece->half));
    const Bounds bounds = bounds_moved(bounds_of(box), world_grid_pose(world, grid));
    if (bounds.min.z < -TOLERANCE && bounds.max.z > TOLERANCE)
        return error_set(error, ERR_OVERLAP, "the ground is in the way");
    if (is_in_the_way(bounds, keep_clear))
        return error_set(error, ERR_OVERLAP, "you are standing in the way");
    if (!meets_a_box(world, grid, box))
        return ERR_NONE;
    Brick brick = {.position = position, .orientation = piece->orientation};
    TRY(piece_kind(piece, world_catalog(world), &brick.kind, error));
    return world_find_overlap(world, grid, &brick, NULL, NULL)
               ? error_set(error, ERR_OVERLAP, "another brick is in the way")
               : ERR_NONE;
}
