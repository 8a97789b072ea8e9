// The quads of parts. Walls and the like bring their own corners; props and spinners share those of the model
// table.
#include "render/mesher.h"
#include "render/part_quad.h"
#include "world/parts/modelling.h"
#include "world/parts/props.h"
#include "world/parts/sheet.h"
#include "world/parts/surfaces.h"

enum { BARE_LEVEL = 3, GLOW_INTENSITY = 2, COLOR_MISSING = 0xe040c0 };

typedef struct {
    Mesher *mesher;
    Models *models;
    const PartInMesh *part;
    Form form;
    uint32_t skin; // the part's own
} Meshing;

static uint32_t add_record(Mesher *mesher, const void *record, size_t size)
{
    const size_t first = mesher->records.count;
    array_reserve(&mesher->records, first + size / sizeof(Quad));
    memcpy(mesher->records.items + first, record, size);
    mesher->records.count += size / sizeof(Quad);
    return (uint32_t)first;
}

static Paint paint_for(const Meshing *job, Dress dress)
{
    if (!dress.has_own_look)
        return job->part->paint;
    const Vec3 light = rgb_light(dress.color, false);
    const unsigned finish =
        dress.material | (uint32_t)(dress.material == MATERIAL_GLOW ? GLOW_INTENSITY : INTENSITY_DEFAULT)
                             << 3;
    return (Paint){
        {(uint8_t)(sqrtf(light.x) * 255), (uint8_t)(sqrtf(light.y) * 255), (uint8_t)(sqrtf(light.z) * 255)},
        (uint8_t)(job->part->paint.finish == LOOK_GHOST ? LOOK_GHOST : finish)};
}

// It completes the stamp's quad.
static void add_face(const Meshing *job, Stamp stamp, PartWay way, uint32_t record, Dress dress)
{
    Skins *skins = models_skins(job->models);
    const uint32_t skin =
        !dress.has_own_look ? job->skin
        : dress.surface ? skins_find(skins, models_packs(job->models), stock_surface_name(dress.surface - 1))
                        : 0;
    memcpy(stamp.quad.position, (uint16_t[]){(uint16_t)record, (uint16_t)(record >> 16), (uint16_t)skin},
           sizeof stamp.quad.position);
    stamp.quad.style =
        (uint16_t)(way | (unsigned)(skin ? skins_at(skins, skin)->period : SURFACE_PERIOD) << 2);
    array_push(&job->mesher->stamps, stamp);
    mesher_imprint(job->mesher, (uint32_t)job->mesher->stamps.count - 1, job->part->centre,
                   paint_for(job, dress));
}

static void add_own_face(const Meshing *job, Face face, unsigned tier, Vec3 along)
{
    const Vec3 flat = face_normal(&face), origin = vec3_of(job->form.origin);
    const float period = job->skin && !face.dress.has_own_look
                             ? skins_at(models_skins(job->models), job->skin)->period
                             : SURFACE_PERIOD;
    float patterns[4][2];
    Stamp stamp = {.normal = orient_vec3(job->part->orientation, flat), .bounds = bounds_empty()};
    for (int i = 0; i < 4; i++) {
        surface_place(flat, along, vec3_sub(face.corners[i], origin), patterns[i]);
        face.corners[i] = orient_vec3(job->part->orientation, face.corners[i]);
        face.normals[i] = orient_vec3(job->part->orientation, face.normals[i]);
        stamp.bounds = bounds_union(stamp.bounds, (Bounds){face.corners[i], face.corners[i]});
    }
    OwnFace own;
    for (int i = 0; i < 4; i++) {
        const ModelCorner corner = model_corner(&face, stamp.normal, i, origin);
        memcpy(&own.corners[i], &corner, sizeof own.corners[i]);
        own.corners[i].position = vec3_add(corner.position, vec3_of(job->part->centre));
        for (int axis = 0; axis < 2; axis++) {
            const float least = float_min(float_min(patterns[0][axis], patterns[1][axis]),
                                          float_min(patterns[2][axis], patterns[3][axis]));
            own.patterns[i][axis] = (uint16_t)float_clamp(
                (patterns[i][axis] - period * floorf(least / period)) * PATTERN_STEPS + 0.5F, 0, UINT16_MAX);
        }
    }
    stamp.bin = (uint16_t)bin_of(QUAD_PART, tier, facing_of(stamp.normal));
    add_face(job, stamp, PART_OWN, add_record(job->mesher, &own, sizeof own), face.dress);
}

static void add_own_faces(const Meshing *job, Dress dress)
{
    Geometry *geometry = form_geometry(&job->form, false);
    const uint8_t size_class = geometry->faces[DETAIL_FAR].count ? 2 : 0;
    const Vec3 way = sheet_frame(&job->form).axes[0], along = vec3_length(way) > 0 ? way : vec3(1, 0, 0);
    for (Detail detail = job->mesher->is_far && size_class ? DETAIL_FAR : DETAIL_FULL; detail < DETAIL_COUNT;
         detail++)
        for (Face *face = geometry->faces[detail].items; face < array_end(&geometry->faces[detail]); face++) {
            face->dress = dress.has_own_look ? dress : face->dress;
            if (leaf_shows(face->dress.leaf, job->part->open_leaves))
                add_own_face(job, *face, tier_of(job->mesher, size_class, detail), along);
        }
    geometry_destroy(geometry);
}

static void add_shared_faces(const Meshing *job, const Model *model, ModelFrame frame, PartWay way)
{
    const Orientation turn = job->part->orientation;
    const Vec3 origin = vec3_add(orient_vec3(turn, frame.origin), vec3_of(job->part->centre));
    PartPlacing placing = {.morph = spinner_morph(&job->form)};
    for (int axis = 0; axis < 3; axis++) {
        placing.columns[axis].axis = orient_vec3(turn, frame.axes[axis]);
        placing.columns[axis].origin = origin.axis[axis];
    }
    const uint32_t record = add_record(job->mesher, &placing, sizeof placing);
    Stamp stamp = {.bounds =
                       bounds_of(box_around(int3(0, 0, 0), orient_extents(turn, job->part->shape->size))),
                   .faces_anywhere = true};
    const bool has_no_ends = way == PART_BENT && job->form.angle == 360;
    for (Detail detail = job->mesher->is_far && model->size_class ? DETAIL_FAR : DETAIL_FULL;
         detail < DETAIL_COUNT; detail++)
        for (uint32_t i = 0, row = model->first_row[detail]; i < model->face_count[detail]; i++, row++) {
            stamp.bin =
                (uint16_t)bin_of(QUAD_PART, tier_of(job->mesher, model->size_class, detail), int3(0, 0, 0));
            memcpy(stamp.quad.face_halves, &row, sizeof row);
            if (!has_no_ends || fabsf(model->faces[detail][i].normal.x) < 0.5F)
                add_face(job, stamp, way, record, model->faces[detail][i].dress);
        }
}

// One of a pack fills the box that it was placed with, even if the pack has changed since.
static void add_prop(const Meshing *job)
{
    const Model *model = models_for_prop(job->models, job->form.prop);
    const PackProp *packed = packs_prop(models_packs(job->models), job->form.prop);
    ModelFrame frame = prop_frame(&job->form);
    for (int axis = 0; packed && axis < 3; axis++)
        frame.axes[axis] =
            vec3_scale(frame.axes[axis], (float)job->form.size.axis[axis] / (float)packed->size.axis[axis]);
    if (model)
        add_shared_faces(job, model, frame, PART_PLACED);
    else
        add_own_faces(job, (Dress){true, rgb_hex(COLOR_MISSING), MATERIAL_TRANSLUCENT, 0, 0});
}

void mesher_add_part(Mesher *mesher, Models *models, const PartInMesh *part, int level)
{
    const Int3 half = part->shape->size;
    if ((level >= MESH_FIRST_VOXELS && 2 * int_max(half.x, int_max(half.y, half.z)) < mesh_grain(level)) ||
        mesher->imprints.count > MOST_DETAILED_QUADS)
        return;
    Meshing job = {mesher, models, part, form_of(part->shape), 0};
    Form *form = &job.form;
    job.skin = skins_find(models_skins(models), models_packs(models), form->surface);
    form->opening_count = level >= BARE_LEVEL ? 0 : form->opening_count;
    if (form->kind == FORM_PROP)
        add_prop(&job);
    else if (form->kind == FORM_SPINNER)
        add_shared_faces(&job,
                         models_for_spinner(models, (SpinnerProfile)form->style, spinner_template_for(form)),
                         frame_of_pose(spinner_slice_pose(form, 0)), PART_BENT);
    else
        add_own_faces(&job, (Dress){0});
}
