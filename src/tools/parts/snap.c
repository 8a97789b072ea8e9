#include "tools/parts/snap.h"

#include "base/words.h"
#include "world/parts/sheet.h"

enum { STUD = 10, END_REACH = 12, FREE_END_REACH = 4 };

const char *snap_title(Snap snap)
{
    static const char *const titles[SNAP_COUNT] = {N_("studs"), N_("angles"), N_("free")};
    return _(titles[snap]);
}

bool ray_meets_plane(Ray ray, Vec3 point, Vec3 normal, Vec3 *out)
{
    const float distance = vec3_dot(vec3_sub(point, ray.origin), normal) / vec3_dot(ray.direction, normal);
    const bool meets = distance >= 0 && distance <= 2 * TOOL_REACH;
    if (meets)
        *out = vec3_add_scaled(ray.origin, ray.direction, distance);
    return meets;
}

// Gives it the X and Y of the nearest corner of an upright part, if one is near.
static void snap_to_end(const World *world, GridId grid, Vec3 near, Snap snap, const Int3 *ignored,
                        Snapped *out)
{
    const Catalog *catalog = world_catalog(world);
    float reach = snap == SNAP_FREE ? FREE_END_REACH : END_REACH;
    PlaceList places = {0};
    world_find_bricks(world, grid, box_grow(box_enclosing((Bounds){near, near}), END_REACH), &places);
    for (const BrickPlace *place = places.items; place < array_end(&places); place++) {
        const Brick brick = cell_brick(place->cell, place->row);
        if (!brick_is_part(catalog, &brick))
            continue;
        const Placed placed = placed_of(catalog, &brick);
        for (int i = 0; placed.turn == ORIENTATION_UPRIGHT && i < form_corner_count(&placed.form); i++) {
            const Int3 corner = form_corner(&placed.form, i);
            const float distance = hypotf((float)corner.x - near.x, (float)corner.y - near.y);
            if (distance > reach || (ignored && corner.x == ignored->x && corner.y == ignored->y))
                continue;
            reach = distance;
            out->point = int3(corner.x, corner.y, out->point.z);
            out->is_on_end = true;
        }
    }
    array_free(&places);
}

// False unless an upright wall or floor is aimed at. On a wall, the point is on its middle line.
static bool snap_to_part(const World *world, const Aim *aim, Snap snap, Snapped *out)
{
    if (!aim || !aim->id || !brick_is_part(world_catalog(world), &aim->brick))
        return false;
    const Placed placed = placed_of(world_catalog(world), &aim->brick);
    const Form *form = &placed.form;
    const int32_t step = snap == SNAP_FREE ? 1 : STUD;
    if (placed.turn != ORIENTATION_UPRIGHT || (form->kind != FORM_WALL && form->kind != FORM_FLOOR))
        return false;
    *out = (Snapped){
        int3(round_to(aim->point.x, step), round_to(aim->point.y, step), form->origin.z + form->thickness),
        .is_found = true};
    if (form->kind == FORM_WALL) {
        const Vec3 on_sheet = sheet_locate(form, aim->point),
                   at = sheet_point(form, (Point){round_to(on_sheet.x, step), 0});
        out->point = int3(round_to(at.x, 1), round_to(at.y, 1),
                          form->origin.z + (2 * on_sheet.y > (float)form->height ? form->height : 0));
        out->yaw = round_to(atan2f((float)form->to_y, (float)form->to_x) * 180 / PI, 1);
    }
    return true;
}

Snapped snap_first(const World *world, const Aim *aim, Snap snap)
{
    const int32_t step = snap == SNAP_FREE ? 1 : STUD;
    Snapped found = {
        int3(round_to(aim->point.x, step), round_to(aim->point.y, step), round_to(aim->point.z, 1)),
        .is_found = aim->is_on_something};
    snap_to_part(world, aim, snap, &found);
    if (found.is_found)
        snap_to_end(world, aim->grid, aim->point, snap, NULL, &found);
    return found;
}

static Int3 snap_on_level(Vec3 point, Snap snap, Int3 from)
{
    const float x = point.x - (float)from.x, y = point.y - (float)from.y;
    if (snap != SNAP_ANGLES)
        return int3(round_to(point.x, snap == SNAP_STUDS ? STUD : 1),
                    round_to(point.y, snap == SNAP_STUDS ? STUD : 1), from.z);
    const float angle = radians((float)round_to(atan2f(y, x) * 180 / PI, SNAP_DEGREES)),
                length = (float)round_to(hypotf(x, y), STUD);
    return int3_add(from, int3(round_to(length * cosf(angle), 1), round_to(length * sinf(angle), 1), 0));
}

Snapped snap_next(const World *world, GridId grid, const Aim *aim, Ray ray, Snap snap, Int3 from,
                  const Int3 *ignored)
{
    Snapped found = {0};
    Vec3 near = {0};
    const bool is_aimed = aim && aim->is_on_something && aim->grid == grid;
    // A wall stands for its own line, wherever it is hit, so the top of a house can be drawn from the ground.
    if (is_aimed && snap_to_part(world, aim, snap, &found) && fabsf(aim->normal.z) < 0.5F) {
        near = aim->point;
    } else {
        near = is_aimed ? aim->point : near; // unless the ray meets the level
        found.is_found = ray_meets_plane(ray, vec3_of(from), vec3(0, 0, 1), &near) || is_aimed;
        found.point = snap_on_level(near, snap, from);
    }
    found.point.z = from.z;
    if (found.is_found)
        snap_to_end(world, grid, near, snap, ignored, &found);
    return found;
}
