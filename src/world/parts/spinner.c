#include "world/parts/spinner.h"

#include "world/parts/modelling.h"

enum { MOST_PROFILE_CORNERS = SPINNER_SLICE_POINTS / 2, PIECE_DEGREES = 15 };

// Convex, and wound from +Y toward +Z.
typedef struct {
    int count;
    Vec3 corners[MOST_PROFILE_CORNERS];
    Vec3 normals[MOST_PROFILE_CORNERS]; // where it is curved; else zero
} Section;

static void add_arc(Section *section, Vec3 centre, Vec3 radii, float from, float step, int count)
{
    for (int i = 0; i < count; i++) {
        const float angle = radians(from + step * (float)i);
        section->normals[section->count] =
            vec3_normalize(vec3(0, cosf(angle) / radii.y, sinf(angle) / radii.z));
        section->corners[section->count++] =
            vec3(0, centre.y + radii.y * cosf(angle), centre.z + radii.z * sinf(angle));
    }
}

static Section section_of(SpinnerProfile profile, Detail detail)
{
    static const Section straight[PROFILE_COUNT] = {
        [PROFILE_FLAT] = {4, .corners = {{{0, 0, 0}}, {{0, 1, 0}}, {{0, 1, 1}}, {{0, 0, 1}}}},
        [PROFILE_WEDGE] = {3, .corners = {{{0, 0, 0}}, {{0, 1, 0}}, {{0, 0, 1}}}},
        [PROFILE_BEVELLED] = {6, .corners = {{{0, 0, 0}},
                                             {{0, 0.5F, 0}},
                                             {{0, 1, 0.2F}},
                                             {{0, 1, 0.8F}},
                                             {{0, 0.5F, 1}},
                                             {{0, 0, 1}}}},
    };
    Section section = straight[profile];
    const bool is_far = detail == DETAIL_FAR;
    if (profile == PROFILE_ROUND)
        add_arc(&section, vec3(0, 0.5F, 0.5F), vec3(0, 0.5F, 0.5F), 0, is_far ? 90 : 30, is_far ? 4 : 12);
    if (profile == PROFILE_DOMED)
        add_arc(&section, vec3(0, 0, 0.5F), vec3(0, 1, 0.5F), -90, is_far ? 45 : 22.5F, is_far ? 5 : 9);
    return section;
}

int spinner_template_for(const Form *form)
{
    return (form->angle > 45) + (form->angle > 90) + (form->angle > 180);
}

static void add_band(Geometry *geometry, Detail detail, const Section *section, int edge, int slices)
{
    const int ends[2] = {edge, (edge + 1) % section->count};
    const Vec3 way = vec3_sub(section->corners[ends[1]], section->corners[ends[0]]),
               flat = vec3_normalize(vec3(0, way.z, -way.y));
    for (int slice = 0; slice < slices; slice++) {
        Face face = {.side = SIDE_COUNT, .shade = SHADE_FULL};
        for (int i = 0; i < 4; i++) {
            const int end = ends[i >> 1];
            face.corners[i] = section->corners[end];
            face.corners[i].x = (float)(slice + ((i + 1) >> 1 & 1)) / (float)slices;
            face.normals[i] = vec3_dot(section->normals[end], flat) > 0.5F ? section->normals[end] : flat;
        }
        array_push(&geometry->faces[detail], face);
    }
}

// Bending swaps the roles of X and Y, so all is wound as for its mirror image.
Geometry *spinner_template(SpinnerProfile profile, int which)
{
    Geometry *geometry = NEW(Geometry);
    for (Detail detail = 0; detail < DETAIL_COUNT; detail++) {
        const Section section = section_of(profile, detail);
        for (int edge = 0; edge < section.count; edge++)
            add_band(geometry, detail, &section, edge, (detail == DETAIL_FAR ? 2 : 6) << which);
        Modeller m = modeller_unboxed(geometry, detail);
        for (int end = 0; end < 2; end++) {
            const size_t mark = model_mark(&m);
            m.pen.frame.origin.x = (float)end;
            model_polygon_facing(&m, vec3(end ? -1 : 1, 0, 0), section.corners, section.count);
            for (size_t i = 4 * mark; i < 4 * model_mark(&m); i++)
                geometry->faces[detail].items[i / 4].normals[i % 4] = vec3(end ? 1 : -1, 0, 0);
        }
    }
    return geometry;
}

Morph spinner_morph(const Form *form)
{
    return (Morph){(float)form->radius, (float)form->thickness, (float)form->width,
                   radians((float)form->angle)};
}

Vec3 morph_point(Morph morph, Vec3 point)
{
    const float angle = point.x * morph.sweep, radius = morph.radius + point.y * morph.thickness;
    return vec3(radius * cosf(angle), radius * sinf(angle), point.z * morph.width);
}

Vec3 morph_normal(Morph morph, Vec3 point, Vec3 normal)
{
    const float angle = point.x * morph.sweep, outward = normal.y / morph.thickness;
    return vec3_normalize(vec3(outward * cosf(angle) - normal.x * sinf(angle),
                               outward * sinf(angle) + normal.x * cosf(angle), normal.z / morph.width));
}

int spinner_slice_count(const Form *form)
{
    return int_ceil_div(form->angle, PIECE_DEGREES);
}

int spinner_slice(const Form *form, Vec3 points[SPINNER_SLICE_POINTS])
{
    const Section section =
        section_of((SpinnerProfile)form->style, form->style == PROFILE_ROUND ? DETAIL_FULL : DETAIL_FAR);
    for (int i = 0; i < 2 * section.count; i++) {
        Vec3 corner = section.corners[i < section.count ? i : i - section.count];
        corner.x = (float)(i >= section.count) / (float)spinner_slice_count(form);
        points[i] = morph_point(spinner_morph(form), corner);
    }
    return 2 * section.count;
}

Pose spinner_slice_pose(const Form *form, int slice)
{
    return (Pose){
        vec3_of(form->origin),
        quat_about(vec3(0, 0, 1), radians((float)form->start +
                                          (float)(form->angle * slice) / (float)spinner_slice_count(form)))};
}

static void add_pieces(Modeller *m, const Form *form)
{
    for (int slice = 0; slice < spinner_slice_count(form); slice++) {
        Vec3 points[SPINNER_SLICE_POINTS];
        const int count = spinner_slice(form, points);
        m->pen.frame = frame_of_pose(spinner_slice_pose(form, slice));
        model_prism_piece(m, points, count);
    }
}

void make_spinner(Modeller *m, const Form *form)
{
    const Morph morph = spinner_morph(form);
    const Quat turn = quat_about(vec3(0, 0, 1), radians((float)form->start));
    Geometry *template = spinner_template((SpinnerProfile)form->style, spinner_template_for(form));
    for (const Face *from = template->faces[m->detail].items; from < array_end(&template->faces[m->detail]);
         from++) {
        Face face = *from;
        for (int i = 0; i < 4; i++) {
            face.corners[i] =
                vec3_add(vec3_of(form->origin), quat_rotate(turn, morph_point(morph, from->corners[i])));
            face.normals[i] = quat_rotate(turn, morph_normal(morph, from->corners[i], from->normals[i]));
        }
        if (form->angle < 360 || from->normals[0].x == 0)
            array_push(&m->geometry->faces[m->detail], face);
    }
    geometry_destroy(template);
    if (!m->skips_pieces)
        add_pieces(m, form);
}
