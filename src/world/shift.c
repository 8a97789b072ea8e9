#include "world/shift.h"

#include "world/value_path.h"

#include "world/parts/part.h"
#include <string.h>

Shift shift_mirroring(int axis)
{
    const Orientation turn =
        orientation_pointing(axis == 2 ? SIDE_Z_NEG : SIDE_Z_POS, axis ? SIDE_X_NEG : SIDE_X_POS);
    return (Shift){true, turn, {{0}}};
}

Orientation quarter_turn(Side from, Side to)
{
    Orientation turn = 0;
    while (orient_side(turn, from) != to || orient_side(turn, to) != (from ^ 1))
        turn++;
    return turn;
}

Int3 shift_point(Shift shift, Int3 point)
{
    point.x = shift.mirrors ? -point.x : point.x;
    return int3_add(shift.turn == ORIENTATION_UPRIGHT ? point : orient_int3(shift.turn, point), shift.offset);
}

Box shift_box(Shift shift, Box box)
{
    const Int3 a = shift_point(shift, box.min), b = shift_point(shift, box.max);
    return (Box){int3_min(a, b), int3_max(a, b)};
}

// What would change nothing is left out, as it would still turn -0 into 0.
Pose shift_pose(Shift shift, Pose pose)
{
    if (shift.mirrors) {
        pose.position.x = -pose.position.x;
        pose.rotation = (Quat){pose.rotation.x, -pose.rotation.y, -pose.rotation.z, pose.rotation.w};
    }
    if (shift.turn != ORIENTATION_UPRIGHT)
        pose = (Pose){orient_vec3(shift.turn, pose.position),
                      quat_mul(orientation_quat(shift.turn), pose.rotation)};
    if (!int3_equal(shift.offset, int3(0, 0, 0)))
        pose.position = vec3_add(pose.position, vec3_of(shift.offset));
    return pose;
}

void shifter_free(Shifter *shifter)
{
    map_free(&shifter->by_shape);
    map_free(&shifter->image_of_kind);
    array_free(&shifter->reflections);
}

static Reflection reflection_of(Shifter *shifter, KindId kind)
{
    const Shape *shape = catalog_kind(shifter->catalog, kind)->shape;
    if (shape_is_part(shape))
        return (Reflection){shape, ORIENTATION_UPRIGHT, true};
    const uint32_t at = map_get(&shifter->by_shape, (uintptr_t)shape);
    if (at < shifter->reflections.count)
        return shifter->reflections.items[at];
    const Reflection reflection = shape_reflection(shape);
    map_put(&shifter->by_shape, (uintptr_t)shape, (uint32_t)shifter->reflections.count);
    array_push(&shifter->reflections, reflection);
    return reflection;
}

static Err find_image(Shifter *shifter, Reflection reflection, KindId *kind, Error *error)
{
    const KindId original = *kind, known = map_get(&shifter->image_of_kind, original);
    if (known != MAP_NONE) {
        *kind = known;
        return ERR_NONE;
    }
    const Kind *row = catalog_kind(shifter->catalog, original);
    const Int3 half = reflection_half(reflection, row->half);
    // Gates of many assets share one shape, so the asset is the kind's.
    const char *asset =
        reflection.shape == row->shape ? catalog_text(shifter->catalog, row->asset) : reflection.shape->asset;
    TRY(catalog_add_kind(shifter->catalog, asset, row->is_resizable ? &half : NULL, kind, error));
    map_put(&shifter->image_of_kind, original, *kind);
    return ERR_NONE;
}

static Side mirror_side(Side side)
{
    return side / 2 == 0 ? side ^ 1 : side;
}

Err shift_brick(Shifter *shifter, Shift shift, Brick *brick, Error *error)
{
    if (shift.mirrors) {
        const Reflection reflection = reflection_of(shifter, brick->kind);
        TRY(shape_is_part(reflection.shape) ? part_mirror(shifter->catalog, brick, error)
                                            : find_image(shifter, reflection, &brick->kind, error));
        const Orientation image =
            orientation_pointing(mirror_side(orient_side(brick->orientation, SIDE_Z_POS)),
                                 mirror_side(orient_side(brick->orientation, SIDE_X_NEG)));
        brick->orientation = orientation_compose(image, reflection.turn);
    }
    if (!shift.mirrors && shift.turn == ORIENTATION_UPRIGHT) {
        brick->position = int3_add(brick->position, shift.offset);
        return ERR_NONE;
    }
    brick->position = shift_point(shift, brick->position);
    if (shift.turn != ORIENTATION_UPRIGHT)
        brick->orientation = orientation_compose(shift.turn, brick->orientation);
    return ERR_NONE;
}

// A spot light points by a yaw and a pitch of its own.
static void mirror_beam(Reflection reflection, Component *component)
{
    static const char yaw_path[] = "Rotation.Yaw";
    const Value yaw = value_at(value_of(component->data), yaw_path);
    if (!value_kind_is_real(yaw.kind) || reflection_point(reflection, vec3(0, 0, 1)).z != 1)
        return;
    const Vec3 ahead = reflection_point(reflection, vec3(1, 0, 0));
    const double twice_mirror = 90 * round((double)(atan2f(ahead.y + 0.0F, ahead.x) / (PI / 2)));
    Blob *old = component->data;
    component->data = value_replace(old, yaw_path, value_real(yaw.kind, twice_mirror - yaw.real));
    blob_release(old);
}

void mirror_fittings(Shifter *shifter, KindId kind, Fittings *fittings)
{
    const Reflection reflection = reflection_of(shifter, kind);
    const Shift into_image = {true, orientation_inverse(reflection.turn), {{0}}};
    for (size_t i = 0; i < fittings->joints.count; i++)
        fittings->joints.items[i].rest = shift_pose(into_image, fittings->joints.items[i].rest);
    for (size_t i = 0; i < fittings->components.count; i++)
        if (strcmp(catalog_text(shifter->catalog, fittings->components.items[i].type),
                   "Component_SpotLight") == 0)
            mirror_beam(reflection, &fittings->components.items[i]);
}
