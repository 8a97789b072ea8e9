#include "render/part_quad.h"

static ModelCorner own_corner(const Quad *record, int index)
{
    OwnFace face;
    memcpy(&face, record, sizeof face);
    ModelCorner corner = {face.corners[index].position,
                          .pattern = {(float)face.patterns[index][0] / PATTERN_STEPS,
                                      (float)face.patterns[index][1] / PATTERN_STEPS}};
    memcpy(corner.normal, face.corners[index].normal, sizeof corner.normal);
    return corner;
}

// A band is unrolled at its own radius, so nothing is stretched.
static void bend(ModelCorner *corner, Vec3 *normal, Morph morph)
{
    const Vec3 at = corner->position, way = vec3_normalize(vec3(0, corner->pattern[0] * morph.thickness,
                                                                corner->pattern[1] * morph.width));
    *normal = morph_normal(morph, at, *normal);
    corner->position = morph_point(morph, at);
    const bool is_end = way.y == 0 && way.z == 0, is_side = !is_end && way.z == 0;
    corner->pattern[0] =
        is_end    ? at.y * morph.thickness
        : is_side ? corner->position.x
                  : at.x * morph.sweep * (morph.radius + corner->edge_distance[0] * morph.thickness);
    corner->pattern[1] = is_end    ? at.z * morph.width
                         : is_side ? corner->position.y
                                   : at.y * morph.thickness * way.y + at.z * morph.width * way.z;
}

static ModelCorner placed_corner(const Quad *record, ModelCorner corner, bool is_bent)
{
    PartPlacing placing;
    memcpy(&placing, record, sizeof placing);
    Vec3 normal = vec3(corner.normal[0], corner.normal[1], corner.normal[2]), position = {0}, turned = {0};
    if (is_bent)
        bend(&corner, &normal, placing.morph);
    for (int axis = 0; axis < 3; axis++) {
        const Vec3 column = placing.columns[axis].axis;
        position = vec3_add_scaled(position, column, corner.position.axis[axis]);
        position.axis[axis] += placing.columns[axis].origin;
        turned = vec3_add_scaled(turned, column, normal.axis[axis] / vec3_dot(column, column));
    }
    corner.position = position;
    for (int axis = 0; axis < 3; axis++)
        corner.normal[axis] = (int8_t)lroundf(vec3_normalize(turned).axis[axis] * 127);
    for (int i = 0; i < 2; i++)
        corner.pattern[i] *= vec3_length(placing.columns[2].axis);
    return corner;
}

ModelCorner part_corner(const Quad *quad, const ModelCorner *table, int corner)
{
    const Quad *record = quad + (quad->position[0] | (uint32_t)quad->position[1] << 16);
    const PartWay way = quad->style & 3;
    ModelCorner found =
        way == PART_OWN ? own_corner(record, corner)
                        : placed_corner(record, table[4 * quad_row(quad) + (size_t)corner], way == PART_BENT);
    for (int i = 0; i < 2; i++)
        found.pattern[i] /= (float)(quad->style >> 2);
    return found;
}
