// Fixed building bricks with odd outlines or studs in odd places.
#include "world/models/models.h"

// Outlines then lie in the brick's XZ plane, and are extruded along its Y.
static void draw_from_side(Modeller *m)
{
    model_axes(m, SIDE_X_POS, SIDE_Z_POS, SIDE_Y_POS);
}

// Gives a surface to the faces so far that look one way.
static void resurface(Modeller *m, Side facing, float least_level, float most_level, Surface surface)
{
    for (size_t i = 0; i < model_mark(m); i++) {
        Face *face = &m->geometry->faces[m->detail].items[i];
        const float level = face->corners[0].axis[facing / 2] / m->half.axis[facing / 2];
        if (side_nearest(face->normals[0]) == facing && level >= least_level && level <= most_level)
            face->surface = (uint8_t)surface;
    }
}

// A stud on -X, set back above a lip, and a socket behind it.
void make_side_stud_lip(Modeller *m, Int3 half)
{
    model_brick_style(m, SURFACE_STUDS);
    m->surfaces[SIDE_X_POS] = SURFACE_UNDERSIDE;
    draw_from_side(m);
    model_extrude(m, OUTLINE(-5, -6, 5, -6, 5, 6, -3, 6, -3, -4, -5, -4), (float)-half.y, (float)half.y);
    resurface(m, SIDE_X_NEG, -0.9F, 0, SURFACE_STUDS);
}

void make_corner(Modeller *m, Int3 half)
{
    model_brick_style(m, SURFACE_STUDS);
    model_extrude(m, OUTLINE(-10, -10, 10, -10, 10, 0, 0, 0, 0, 10, -10, 10), (float)-half.z, (float)half.z);
}

// Tiles the top of a plate around one cell in its middle.
static void top_with_centre_cell(Modeller *m, Vec3 h, Surface surface)
{
    model_centre_stud(m);
    model_patch(m, OUTLINE(5, -h.y, h.x, -h.y, h.x, h.y, 5, h.y), h.z);
    model_patch(m, OUTLINE(-5, -h.y, -h.x, -h.y, -h.x, h.y, -5, h.y), h.z);
    model_patch(m, OUTLINE(-5, 5, 5, 5, 5, h.y, -5, h.y), h.z);
    model_patch(m, OUTLINE(-5, -5, 5, -5, 5, -h.y, -5, -h.y), h.z);
    m->pen.surface = (uint8_t)surface;
    model_patch(m, OUTLINE(-5, -5, 5, -5, 5, 5, -5, 5), h.z);
}

void make_centre_stud(Modeller *m, Int3 half)
{
    const Vec3 h = vec3_of(half);
    model_brick_style(m, SURFACE_SMOOTH);
    model_open_box(m, vec3_scale(h, -1), h, 1 << SIDE_Z_POS);
    top_with_centre_cell(m, h, SURFACE_STUDS);
}

void make_centre_socket(Modeller *m, Int3 half)
{
    const Vec3 h = vec3_of(half);
    model_brick_style(m, SURFACE_SMOOTH);
    model_open_box(m, vec3_scale(h, -1), h, 1 << SIDE_Z_POS);
    top_with_centre_cell(m, h, SURFACE_UNDERSIDE);
}

// A bracket: a plate on top, and a studded panel that hangs from its +X edge.
void make_overhang(Modeller *m, Int3 half)
{
    const Vec3 h = vec3_of(half);
    model_brick_style(m, SURFACE_STUDS);
    m->surfaces[SIDE_X_POS] = SURFACE_STUDS;
    m->surfaces[SIDE_Z_NEG] = SURFACE_SMOOTH;
    draw_from_side(m);
    model_extrude(m, OUTLINE(6, -h.z, 4, -h.z, 4, h.z - 4, -6, h.z - 4, -6, h.z, 6, h.z), -h.y, h.y);
    resurface(m, SIDE_Z_NEG, 0, 1, SURFACE_UNDERSIDE);
}

// A curved slope that falls toward +X.
void make_slipper(Modeller *m, Int3 half)
{
    const Vec3 h = vec3_of(half);
    Outline outline = OUTLINE(-h.x, -h.z, h.x, -h.z);
    outline_add_arc(&outline, (Corner){-h.x, 2 - h.z}, (Corner){2 * h.x, 2 * h.z - 2}, 0, 90,
                    model_count(m, 8, 3));
    model_brick_style(m, SURFACE_SMOOTH);
    draw_from_side(m);
    model_extrude(m, outline, -h.y, h.y);
}

void make_door_frame(Modeller *m, Int3 half)
{
    const Vec3 h = vec3_of(half);
    const float post = h.y - 2, sill = 4 - h.z, lintel = h.z - 2;
    const Corner outer[] = {{-h.y, -h.z}, {h.y, -h.z}, {h.y, h.z}, {-h.y, h.z}};
    const Corner inner[] = {{-post, sill}, {post, sill}, {post, lintel}, {-post, lintel}};
    model_brick_style(m, SURFACE_STUDS);
    for (int i = 0; i < 4; i++) {
        const Corner member[] = {outer[i], outer[(i + 1) % 4], inner[(i + 1) % 4], inner[i]};
        Vec3 points[8];
        for (int j = 0; j < 8; j++)
            points[j] = vec3(j < 4 ? h.x : -h.x, member[j % 4].x, member[j % 4].y);
        model_polygon(m, points, 4);
        model_polygon_facing(m, vec3(-1, 0, 0), points + 4, 4);
        model_polygon(m, POINTS(points[1], points[0], points[4], points[5]));
        model_polygon(m, POINTS(points[3], points[2], points[6], points[7]));
        model_piece(m, points, 8);
    }
}

// A frame around a grille of square holes.
void make_lattice_plate(Modeller *m, Int3 half)
{
    const Vec3 h = vec3_of(half);
    const float inner = h.x - 3;
    const unsigned ends = 1 << SIDE_X_POS | 1 << SIDE_X_NEG, flanks = 1 << SIDE_Y_POS | 1 << SIDE_Y_NEG;
    model_box_piece(m, vec3_scale(h, -1), h);
    m->pen.is_bevelled = true;
    model_scale(m, h.x, h.y, 1);
    model_loft(m, outline_square(),
               RINGS({inner / h.x, -h.z}, {1, -h.z}, {1, h.z}, {inner / h.x, h.z}, {inner / h.x, -h.z}));
    model_scale(m, 1 / h.x, 1 / h.y, 1);
    m->pen.is_bevelled = false;
    for (int way = 0; way < 2; way++) {
        const float depth = way ? 1.4F : 1.5F; // crossing bars never share a plane
        for (int bar = -3; bar <= 3; bar++) {
            const float y = 10 * (float)bar;
            model_open_box(m, vec3(-inner, y - 1.5F, -depth), vec3(inner, y + 1.5F, depth),
                           model_is_far(m) ? ends | flanks : ends);
        }
        model_axes(m, SIDE_Y_POS, SIDE_X_NEG, SIDE_Z_POS);
    }
}

// Climbs toward -X. The next section sits one stud along and two bricks up.
void make_ladder(Modeller *m, Int3 half)
{
    const Vec3 h = vec3_of(half);
    const Outline stringer = OUTLINE(-2, -h.z, h.x, -h.z, 2, h.z, -h.x, h.z);
    m->pen.is_bevelled = m->pen.is_solid = true;
    for (int step = 0; step < 2; step++) {
        const float x = 2.5F - 5 * (float)step, top = 12 * (float)step - 5;
        model_open_box(m, vec3(x - 5, 2 - h.y, top - 2), vec3(x + 5, h.y - 2, top),
                       1 << SIDE_Y_POS | 1 << SIDE_Y_NEG);
    }
    draw_from_side(m);
    model_extrude(m, stringer, -h.y, 2 - h.y);
    model_extrude(m, stringer, h.y - 2, h.y);
}

// A bar that spans Y, on two round feet.
void make_handle(Modeller *m, Int3 half)
{
    const float z = (float)half.z, bar = z - 2;
    const Pen pen = m->pen;
    if (model_is_far(m))
        model_tube(m, 2, 4, POINTS({{0, -5, -z}}, {{0, -5, bar}}, {{0, 5, bar}}, {{0, 5, -z}}));
    else
        model_tube(m, 2, 8,
                   POINTS({{0, -5, 2 - z}}, {{0, -5, bar - 2.5F}}, {{0, -4.3F, bar - 0.7F}},
                          {{0, -2.5F, bar}}, {{0, 2.5F, bar}}, {{0, 4.3F, bar - 0.7F}}, {{0, 5, bar - 2.5F}},
                          {{0, 5, 2 - z}}));
    for (int foot = -1; foot <= 1 && !model_is_far(m); foot += 2) {
        model_move(m, 0, 5 * (float)foot, 0);
        model_lathe(m, 12, RINGS({0, -z}, {5, -z}, {4.4F, 2 - z}, {0, 2 - z}));
        m->pen = pen;
    }
}
