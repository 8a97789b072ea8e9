#include "render/models.h"

#include "base/hash.h"
#include "base/map.h"
#include "platform/thread.h"
#include "world/parts/props.h"
#include "world/parts/spinner.h"

enum {
    MOST_ROWS = 1 << 21,     // 256 MiB
    LARGEST_SMALL_HALF = 12, // units; see Model.size_class
    LARGEST_COARSE_HALF = 48,
    LARGEST_RECTANGLE = 16000, // units from the centre: a box quad's corner must fit 16 bits with its cluster
    STUD = 10,
};

typedef enum { USE_BRICK, USE_PROP, USE_TEMPLATE } Use;

struct Models {
    Packs packs;
    Skins *skins;
    Mutex *mutex; // guards the rest
    ARRAY(Model *) models;
    Map by_key;
    uint32_t row_count;
    uint32_t templates[PROFILE_COUNT][DETAIL_COUNT];
    Buffer new_corners;
};

Vec3 face_normal(const Face *face)
{
    // The diagonals serve triangles too.
    return vec3_normalize(vec3_cross(vec3_sub(face->corners[2], face->corners[0]),
                                     vec3_sub(face->corners[3], face->corners[1])));
}

Int3 facing_of(Vec3 normal)
{
    Int3 facing;
    for (int axis = 0; axis < 3; axis++)
        facing.axis[axis] = (normal.axis[axis] > 0.38F) - (normal.axis[axis] < -0.38F);
    return facing;
}

static Bounds bounds_of_face(const Face *face)
{
    const Vec3 *corners = face->corners;
    return (Bounds){vec3_min(vec3_min(corners[0], corners[1]), vec3_min(corners[2], corners[3])),
                    vec3_max(vec3_max(corners[0], corners[1]), vec3_max(corners[2], corners[3]))};
}

static bool is_whole(Vec3 point)
{
    for (int axis = 0; axis < 3; axis++)
        if (point.axis[axis] != floorf(point.axis[axis]) || fabsf(point.axis[axis]) > LARGEST_RECTANGLE)
            return false;
    return true;
}

// Fills in `rectangle` and `bevelled_sides` if a box quad would look the same.
static void find_rectangle(ModelFace *out, const Face *face, Vec3 pattern_origin)
{
    const int normal_axis = (int)side_nearest(out->normal) / 2;
    const bool has_pattern = face->surface == SURFACE_STUDS || face->surface == SURFACE_UNDERSIDE;
    unsigned bevelled_sides = 0;
    for (int i = 0; i < 4; i++) {
        const Vec3 corner = face->corners[i], edge = vec3_sub(face->corners[(i + 1) % 4], corner);
        if (!is_whole(corner) || (edge.x != 0) + (edge.y != 0) + (edge.z != 0) != 1 ||
            edge.axis[normal_axis] != 0 || vec3_dot(face->normals[i], out->normal) < 0.9999F)
            return;
        for (int axis = 0; axis < 3; axis++)
            if (has_pattern && axis != normal_axis &&
                fmodf(corner.axis[axis] - pattern_origin.axis[axis], STUD) != 0)
                return;
        bevelled_sides |= (face->bevels >> i & 1U) << side_nearest(vec3_cross(edge, out->normal));
    }
    out->rectangle = box_enclosing(out->bounds);
    out->bevelled_sides = (uint8_t)bevelled_sides;
}

static ModelFace describe_face(const Face *face, Vec3 pattern_origin, bool may_be_rectangle)
{
    ModelFace out = {
        .normal = face_normal(face),
        .bounds = bounds_of_face(face),
        .rectangle = box_empty(),
        .side = face->side,
        .surface = face->surface,
        .shade = face->shade,
        .bevels = face->bevels,
        .dress = face->dress,
    };
    out.facing = facing_of(out.normal);
    for (int i = 0; i < 4; i++)
        if (vec3_length(vec3_sub(face->corners[(i + 1) % 4], face->corners[i])) == 0)
            out.bevels &= (uint8_t) ~(1U << i);
    if (may_be_rectangle && face->shade == 255)
        find_rectangle(&out, face, pattern_origin);
    return out;
}

ModelCorner model_corner(const Face *face, Vec3 normal, int index, Vec3 pattern_origin)
{
    const Vec3 position = face->corners[index];
    ModelCorner corner = {.position = position};
    Vec3 outward = vec3(0, 0, 0);
    for (int i = 0; i < 4; i++)
        outward = vec3_add(outward, vec3_sub(position, face->corners[i]));
    for (int axis = 0; axis < 3; axis++) {
        corner.normal[axis] = (int8_t)lroundf(float_clamp(face->normals[index].axis[axis], -1, 1) * 127);
        const int sign = (outward.axis[axis] > 1e-3F) - (outward.axis[axis] < -1e-3F);
        corner.outward |= (uint8_t)((sign + 1) << 2 * axis);
    }
    const int normal_axis = (int)side_nearest(normal) / 2;
    for (int i = 0; i < 2; i++) {
        const Vec3 from = face->corners[(index + 1 + i) % 4], to = face->corners[(index + 2 + i) % 4];
        const Vec3 inward = vec3_normalize(vec3_cross(normal, vec3_sub(to, from)));
        corner.edge_distance[i] = vec3_dot(inward, vec3_sub(position, from));
        const int axis = (normal_axis + 1 + i) % 3;
        corner.pattern[i] = position.axis[axis] - pattern_origin.axis[axis];
    }
    return corner;
}

void surface_place(Vec3 normal, Vec3 along, Vec3 point, float out[2])
{
    const Vec3 level = fabsf(normal.z) > 0.9995F ? along : vec3_normalize(vec3(-normal.y, normal.x, 0));
    out[0] = vec3_dot(level, point);
    out[1] = vec3_dot(vec3_cross(normal, level), point);
}

// A template's corner says how far out its band's middle is, and which way the band runs across the profile.
static ModelCorner corner_for(Use use, const Geometry *geometry, const Face *face, int index)
{
    ModelCorner corner = model_corner(face, face_normal(face), index, geometry->pattern_origin);
    if (use == USE_PROP)
        surface_place(face_normal(face), vec3(0, 1, 0), corner.position, corner.pattern);
    if (use == USE_TEMPLATE) {
        const Vec3 way =
            face->normals[0].x != 0 ? vec3(0, 0, 0) : vec3_sub(face->corners[3], face->corners[0]);
        corner.edge_distance[0] = face->corners[0].y + way.y / 2;
        corner.pattern[0] = way.y;
        corner.pattern[1] = way.z;
    }
    return corner;
}

static Bounds bounds_of_faces(const Geometry *geometry)
{
    Bounds bounds = {0};
    for (size_t i = 0; i < geometry->faces[DETAIL_FULL].count; i++)
        bounds = bounds_union(bounds, bounds_of_face(&geometry->faces[DETAIL_FULL].items[i]));
    return bounds;
}

static uint8_t size_class_of(const Geometry *geometry, Bounds bounds)
{
    const Vec3 size = vec3_sub(bounds.max, bounds.min);
    // The middle extent, so that a long thin pole counts as small.
    const float half = float_max(float_min(size.x, size.y), float_min(float_max(size.x, size.y), size.z)) / 2;
    if (!geometry->faces[DETAIL_FAR].count || half > LARGEST_COARSE_HALF)
        return 0;
    return half <= LARGEST_SMALL_HALF ? 1 : 2;
}

// With the mutex held.
static void add_rows(Models *models, Model *model, const Geometry *geometry, Detail detail, Use use)
{
    bool needs_rows = false;
    for (uint32_t i = 0; i < model->face_count[detail]; i++)
        needs_rows |= box_is_empty(model->faces[detail][i].rectangle);
    model->first_row[detail] = needs_rows ? models->row_count : MODEL_NO_ROW;
    for (uint32_t i = 0; needs_rows && i < model->face_count[detail]; i++, models->row_count++) {
        for (int index = 0; index < 4; index++) {
            const ModelCorner corner = corner_for(use, geometry, &geometry->faces[detail].items[i], index);
            write_bytes(&models->new_corners, &corner, sizeof corner);
        }
    }
}

// With the mutex held. The geometry may be NULL.
static Model *add_model(Models *models, uint64_t key, const Geometry *geometry, Use use)
{
    Model *model = NULL;
    if (geometry) {
        model = NEW(Model);
        model->bounds = bounds_of_faces(geometry);
        model->size_class = use == USE_BRICK                    ? size_class_of(geometry, model->bounds)
                            : geometry->faces[DETAIL_FAR].count ? 2
                                                                : 0;
        for (Detail detail = 0; detail < (model->size_class ? DETAIL_COUNT : 1); detail++) {
            model->face_count[detail] = (uint32_t)geometry->faces[detail].count;
            model->faces[detail] = NEW_ARRAY(ModelFace, model->face_count[detail]);
            for (uint32_t i = 0; i < model->face_count[detail]; i++)
                model->faces[detail][i] =
                    describe_face(&geometry->faces[detail].items[i], geometry->pattern_origin,
                                  use == USE_BRICK && !model->size_class);
            add_rows(models, model, geometry, detail, use);
        }
    }
    map_put(&models->by_key, key, (uint32_t)models->models.count);
    array_push(&models->models, model);
    return model;
}

static Model *adopt(Models *models, uint64_t key, Geometry *geometry, Use use)
{
    Model *model = add_model(models, key, geometry, use);
    geometry_destroy(geometry);
    return model;
}

const Model *models_for_shape(Models *models, const Shape *shape, Int3 half)
{
    const uint64_t key = hash_join((uintptr_t)shape, int3_key(half));
    mutex_lock(models->mutex);
    const uint32_t index = map_get(&models->by_key, key);
    const Shape *drawn = models->row_count < MOST_ROWS ? shape : NULL;
    const Model *model = index != MAP_NONE ? models->models.items[index]
                                           : adopt(models, key, shape_geometry(drawn, half), USE_BRICK);
    mutex_unlock(models->mutex);
    return model;
}

const Model *models_for_entity(Models *models, const char *type)
{
    const uint64_t key = hash_text(type);
    mutex_lock(models->mutex);
    const uint32_t index = map_get(&models->by_key, key);
    const Model *model = NULL;
    if (index != MAP_NONE)
        model = models->models.items[index];
    else if (models->row_count < MOST_ROWS)
        model = adopt(models, key, entity_geometry(type), USE_BRICK);
    mutex_unlock(models->mutex);
    return model;
}

const Model *models_for_prop(Models *models, const char *name)
{
    const uint64_t key = hash_join(USE_PROP, hash_text(name));
    mutex_lock(models->mutex);
    const uint32_t index = map_get(&models->by_key, key);
    const Model *model = index != MAP_NONE ? models->models.items[index] : NULL;
    if (index == MAP_NONE && models->row_count < MOST_ROWS) {
        const PackProp *packed = packs_prop(&models->packs, name);
        const int stock = stock_prop_find(name);
        model = stock != STOCK_PROP_NONE ? adopt(models, key, stock_prop_faces(stock), USE_PROP)
                                         : add_model(models, key, packed ? packed->faces : NULL, USE_PROP);
    }
    mutex_unlock(models->mutex);
    return model;
}

static uint64_t template_key(SpinnerProfile profile, int which)
{
    return hash_join(USE_TEMPLATE, (uint64_t)profile << 8 | (uint64_t)which);
}

const Model *models_for_spinner(Models *models, SpinnerProfile profile, int which)
{
    mutex_lock(models->mutex);
    const uint32_t index = map_get(&models->by_key, template_key(profile, which));
    const Model *model = index != MAP_NONE ? models->models.items[index]
                                           : adopt(models, template_key(profile, which),
                                                   spinner_template(profile, which), USE_TEMPLATE);
    for (Detail detail = 0; index == MAP_NONE && detail < DETAIL_COUNT; detail++)
        models->templates[profile][detail] += model->face_count[detail] > 0;
    mutex_unlock(models->mutex);
    return model;
}

uint32_t models_most_templates(Models *models, Detail detail)
{
    uint32_t most = 0;
    mutex_lock(models->mutex);
    for (SpinnerProfile profile = 0; profile < PROFILE_COUNT; profile++)
        most = models->templates[profile][detail] > most ? models->templates[profile][detail] : most;
    mutex_unlock(models->mutex);
    return most;
}

const Packs *models_packs(const Models *models)
{
    return &models->packs;
}

Skins *models_skins(const Models *models)
{
    return models->skins;
}

void models_take_corners(Models *models, Buffer *out)
{
    mutex_lock(models->mutex);
    write_bytes(out, models->new_corners.items, models->new_corners.count);
    array_free(&models->new_corners);
    mutex_unlock(models->mutex);
}

Models *models_create(const Packs *packs)
{
    Models *models = NEW(Models);
    models->packs = packs_copy(packs);
    models->skins = skins_create();
    models->mutex = mutex_create();
    return models;
}

void models_destroy(Models *models)
{
    for (size_t i = 0; i < models->models.count; i++) {
        Model *model = models->models.items[i];
        for (Detail detail = 0; model && detail < DETAIL_COUNT; detail++)
            free(model->faces[detail]);
        free(model);
    }
    array_free(&models->models);
    map_free(&models->by_key);
    array_free(&models->new_corners);
    skins_destroy(models->skins);
    packs_free(&models->packs);
    mutex_destroy(models->mutex);
    free(models);
}
