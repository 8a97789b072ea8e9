// The world's meshes in Embree: one scene for each mesh, placed as often as it is drawn.
#include "render/loose.h"
#include "render/photo/inside.h"
#include "render/scene.h"

#include "render/part_quad.h"
#include <embree3/rtcore.h>

// A mesh's quads of one layer, at full detail. Each has four corners of its own.
typedef struct {
    ARRAY(Quad) quads;
    ARRAY(uint8_t) skins; // of each
    const Vec3 *corners;  // Embree's
} Sheet;

typedef struct {
    RTCScene scene;
    Sheet sheets[LAYER_COUNT];
} Figure;

typedef struct {
    const Figure *figure;
    Quat rotation;
} Placed;

struct Scenery {
    RTCDevice device;
    RTCScene scene;
    ARRAY(Figure *) figures;
    ARRAY(Placed) placed;
    Buffer model_corners;
    Models *models;
};

typedef struct {
    struct RTCIntersectContext context;
    Vec3 passing;
} ShadowQuery;

static const ModelCorner *model_corners_of(const Scenery *scenery, const Quad *quad)
{
    return (const ModelCorner *)(const void *)scenery->model_corners.items + 4 * quad_row(quad);
}

// A quad's style leaves its top bit free, which here marks a model's.
enum { IS_MODEL = 1 << 15 };

// As in content/shaders/quad.vert.
static Vec3 corner_of(const Scenery *scenery, const Quad *quad, int corner)
{
    Vec3 place = vec3(quad->position[0], quad->position[1], quad->position[2]);
    if (quad->style & IS_MODEL)
        return vec3_add(place, orient_vec3((Orientation)(quad->style & 31),
                                           model_corners_of(scenery, quad)[corner].position));
    const int side = quad->style & 7, ends[] = {(corner + 1) >> 1 & 1, corner >> 1};
    for (int i = 0; i < 2; i++)
        place.axis[(side / 2 + 1 + i) % 3] += (float)(ends[i ^ (side & 1)] * quad->size[i]);
    return place;
}

static void take_paint(Spot *spot, const Quad *quad)
{
    const Vec3 root =
        vec3_scale(vec3(quad->paint.root.r, quad->paint.root.g, quad->paint.root.b), 1 / 255.0F);
    spot->color = vec3_scale(shade_mul(root, root),
                             quad->style & IS_MODEL ? (float)(quad->face_halves[1] >> 8) / 255 : 1);
    spot->material = quad->paint.finish & 7;
    spot->intensity = (float)(quad->paint.finish >> 3 & 15);
}

// Only the front of a face is there, as for the rasteriser.
static bool is_from_behind(const struct RTCFilterFunctionNArguments *arguments)
{
    const struct RTCHit *hit = (const struct RTCHit *)arguments->hit;
    const struct RTCRay *ray = (const struct RTCRay *)arguments->ray;
    return hit->Ng_x * ray->dir_x + hit->Ng_y * ray->dir_y + hit->Ng_z * ray->dir_z > 0;
}

static void pass_backs(const struct RTCFilterFunctionNArguments *arguments)
{
    if (is_from_behind(arguments))
        arguments->valid[0] = 0;
}

static void tint_shadow(const struct RTCFilterFunctionNArguments *arguments)
{
    ShadowQuery *query = (ShadowQuery *)arguments->context;
    Spot spot;
    arguments->valid[0] = 0;
    take_paint(&spot, &((const Sheet *)arguments->geometryUserPtr)
                           ->quads.items[((const struct RTCHit *)arguments->hit)->primID]);
    if (!is_from_behind(arguments))
        query->passing = shade_mul(query->passing, material_passing(&spot));
}

static void add_sheet(const Scenery *scenery, Figure *figure, Layer layer)
{
    Sheet *sheet = &figure->sheets[layer];
    RTCGeometry geometry = rtcNewGeometry(scenery->device, RTC_GEOMETRY_TYPE_QUAD);
    Vec3 *corners = rtcSetNewGeometryBuffer(geometry, RTC_BUFFER_TYPE_VERTEX, 0, RTC_FORMAT_FLOAT3,
                                            sizeof(Vec3), 4 * sheet->quads.count);
    uint32_t *indices = rtcSetNewGeometryBuffer(geometry, RTC_BUFFER_TYPE_INDEX, 0, RTC_FORMAT_UINT4,
                                                4 * sizeof(uint32_t), sheet->quads.count);
    for (uint32_t i = 0; corners && indices && i < 4 * sheet->quads.count; i++)
        corners[indices[i] = i] = corner_of(scenery, &sheet->quads.items[i / 4], (int)(i % 4));
    sheet->corners = corners;
    rtcSetGeometryUserData(geometry, sheet);
    rtcSetGeometryIntersectFilterFunction(geometry, pass_backs);
    if (layer == LAYER_SEE_THROUGH)
        rtcSetGeometryOccludedFilterFunction(geometry, tint_shadow);
    rtcCommitGeometry(geometry);
    rtcAttachGeometryByID(figure->scene, geometry, layer);
    rtcReleaseGeometry(geometry);
}

// A part's face gets a row of its own in the table, and is then as a model's.
static Quad as_model(Scenery *scenery, const Quad *part)
{
    enum { MOST_ROWS = 1 << 24 };
    const size_t row = scenery->model_corners.count / (4 * sizeof(ModelCorner));
    for (int i = 0; i < 4 && row < MOST_ROWS; i++) {
        const ModelCorner corner =
            part_corner(part, (const ModelCorner *)(const void *)scenery->model_corners.items, i);
        write_bytes(&scenery->model_corners, &corner, sizeof corner);
    }
    return row < MOST_ROWS ? (Quad){.face_halves = {(uint16_t)row, (uint16_t)(row >> 16 | 0xff00)},
                                    .style = IS_MODEL | ORIENTATION_UPRIGHT,
                                    .paint = part->paint}
                           : (Quad){0};
}

static Figure *figure_of(Scenery *scenery, const Mesh *mesh)
{
    Figure *figure = NEW(Figure);
    figure->scene = rtcNewScene(scenery->device);
    rtcSetSceneFlags(figure->scene, RTC_SCENE_FLAG_ROBUST);
    for (const Run *run = mesh->runs.items; run < array_end(&mesh->runs); run++)
        for (uint32_t i = 0; run->detail == DETAIL_FULL && i < run->count; i++) {
            Quad quad = mesh->quads[run->first + i];
            quad.style |= run->format == QUAD_MODEL ? IS_MODEL : 0;
            array_push(&figure->sheets[run->layer].skins,
                       run->format == QUAD_PART ? (uint8_t)quad.position[2] : 0);
            quad = run->format == QUAD_PART ? as_model(scenery, &mesh->quads[run->first + i]) : quad;
            array_push(&figure->sheets[run->layer].quads, quad);
        }
    for (Layer layer = 0; layer < LAYER_COUNT; layer++)
        if (figure->sheets[layer].quads.count)
            add_sheet(scenery, figure, layer);
    rtcCommitScene(figure->scene);
    return figure;
}

static void place(Scenery *scenery, Map *known, const View *view, const DrawableList *drawables)
{
    for (const Drawable *drawable = drawables->items; drawable < array_end(drawables); drawable++) {
        uint32_t at = map_get(known, (uintptr_t)drawable->mesh);
        if (at >= scenery->figures.count) {
            map_put(known, (uintptr_t)drawable->mesh, at = (uint32_t)scenery->figures.count);
            Figure *figure = figure_of(scenery, drawable->mesh);
            array_push(&scenery->figures, figure);
        }
        Vec3 columns[4];
        for (int axis = 0; axis < 3; axis++)
            columns[axis] =
                vec3_scale(quat_rotate(drawable->pose.rotation, vec3_of(side_direction((Side)(2 * axis)))),
                           drawable->scale);
        columns[3] =
            view_relative(view, drawable->pose, vec3_scale(vec3_of(drawable->mesh->origin), drawable->scale));
        RTCGeometry instance = rtcNewGeometry(scenery->device, RTC_GEOMETRY_TYPE_INSTANCE);
        rtcSetGeometryInstancedScene(instance, scenery->figures.items[at]->scene);
        rtcSetGeometryTransform(instance, 0, RTC_FORMAT_FLOAT3X4_COLUMN_MAJOR, columns);
        rtcCommitGeometry(instance);
        rtcAttachGeometryByID(scenery->scene, instance, (unsigned)scenery->placed.count);
        rtcReleaseGeometry(instance);
        array_push(&scenery->placed, (Placed){scenery->figures.items[at], drawable->pose.rotation});
    }
}

static void fill(Scenery *scenery, const World *world, const Frame *frame, Jobs *jobs, LampList *lamps)
{
    const View view = view_of(&frame->camera, frame->width, frame->height);
    const Focus focus = focus_of(&frame->camera, 3 * (float)frame->height);
    Pool pool = {.models = scenery->models = models_create(frame->packs)};
    Scene scene = scene_create(&pool, jobs);
    Loose entities = {0}, props = {0};
    PropList solid = {0};
    Map known = {0};
    for (size_t i = 0; i < frame->prop_count; i++)
        if (!frame->props[i].is_ghost)
            array_push(&solid, frame->props[i]);
    scene_prepare(&scene, world, &focus, true);
    loose_show_entities(&entities, &pool, world);
    loose_show_props(&props, &pool, solid.items, solid.count);
    models_take_corners(pool.models, &scenery->model_corners);
    place(scenery, &known, &view, &scene.drawables);
    place(scenery, &known, &view, &entities.drawables);
    place(scenery, &known, &view, &props.drawables);
    array_copy(lamps, &scene.emitters.lamps);
    for (size_t i = 0; i < lamps->count; i++)
        lamps->items[i].position = view_relative(&view, pose_identity(), lamps->items[i].position);
    map_free(&known);
    array_free(&solid);
    loose_clear(&props, &pool);
    loose_clear(&entities, &pool);
    scene_clear(&scene);
}

Err scenery_create(const World *world, const Frame *frame, Jobs *jobs, Scenery **out, LampList *lamps,
                   Error *error)
{
    RTCDevice device = rtcNewDevice("threads=1"); // its own pool would outlive it, and each mesh is small
    if (!device)
        return error_set(error, ERR_UNSUPPORTED, "Embree does not run on this processor");
    Scenery *scenery = NEW(Scenery);
    *scenery = (Scenery){device, .scene = rtcNewScene(device)};
    rtcSetSceneFlags(scenery->scene, RTC_SCENE_FLAG_ROBUST);
    fill(scenery, world, frame, jobs, lamps);
    rtcCommitScene(scenery->scene);
    if (rtcGetDeviceError(device) == RTC_ERROR_NONE) {
        *out = scenery;
        return ERR_NONE;
    }
    scenery_destroy(scenery);
    array_free(lamps);
    return error_set(error, ERR_LIMIT, "there is not enough memory for a photo of this world");
}

void scenery_destroy(Scenery *scenery)
{
    rtcReleaseScene(scenery->scene);
    for (size_t i = 0; i < scenery->figures.count; i++) {
        rtcReleaseScene(scenery->figures.items[i]->scene);
        for (Layer layer = 0; layer < LAYER_COUNT; layer++) {
            array_free(&scenery->figures.items[i]->sheets[layer].quads);
            array_free(&scenery->figures.items[i]->sheets[layer].skins);
        }
        free(scenery->figures.items[i]);
    }
    rtcReleaseDevice(scenery->device);
    array_free(&scenery->figures);
    array_free(&scenery->placed);
    array_free(&scenery->model_corners);
    models_destroy(scenery->models);
    free(scenery);
}

static struct RTCRay ray_of(Ray ray, float reach)
{
    return (struct RTCRay){ray.origin.x,    ray.origin.y,    ray.origin.z,    0,
                           ray.direction.x, ray.direction.y, ray.direction.z, 0,
                           reach,           .mask = ~0U};
}

// Embree parts a quad along the diagonal from its second corner to its fourth.
static void weights_of(const struct RTCHit *hit, float out[4])
{
    const bool is_second = hit->u + hit->v > 1;
    out[0] = is_second ? 0 : 1 - hit->u - hit->v;
    out[1] = is_second ? 1 - hit->v : hit->u;
    out[2] = is_second ? hit->u + hit->v - 1 : 0;
    out[3] = is_second ? 1 - hit->u : hit->v;
}

static void find_nearest_bevel(Facet *facet, const Quad *quad, const Vec3 *corners, Vec3 point, Vec3 normal)
{
    // A box quad's bits go by its axes, and its corners the other way round on the negative sides.
    static const uint8_t box_bits[2][4] = {{2, 1, 3, 0}, {0, 3, 1, 2}};
    facet->to_edge = INFINITY;
    for (int i = 0; i < 4; i++) {
        if (!(quad->style >> (7 + (quad->style & IS_MODEL ? i : box_bits[quad->style & 1][i])) & 1))
            continue;
        const Vec3 outward = vec3_normalize(vec3_cross(vec3_sub(corners[(i + 1) % 4], corners[i]), normal));
        const float distance = vec3_dot(vec3_sub(corners[i], point), outward);
        facet->outward = distance < facet->to_edge ? outward : facet->outward;
        facet->to_edge = float_min(distance, facet->to_edge);
    }
}

// In the mesh's frame. It gives the spot its normals.
static Facet facet_at(const Scenery *scenery, const Quad *quad, const Vec3 *corners, const struct RTCHit *hit,
                      Spot *spot)
{
    const bool is_model = quad->style & IS_MODEL;
    const Orientation turn = is_model ? (Orientation)(quad->style & 31) : ORIENTATION_UPRIGHT;
    Facet facet = {.surface = quad->style >> 5 & 3};
    Vec3 point = vec3(0, 0, 0), smooth = vec3(0, 0, 0);
    float weights[4];
    weights_of(hit, weights);
    spot->flat_normal = vec3_normalize(vec3(hit->Ng_x, hit->Ng_y, hit->Ng_z));
    for (int i = 0; i < 4; i++) {
        point = vec3_add_scaled(point, corners[i], weights[i]);
        if (!is_model)
            continue;
        const ModelCorner *corner = &model_corners_of(scenery, quad)[i];
        smooth = vec3_add_scaled(smooth, vec3(corner->normal[0], corner->normal[1], corner->normal[2]),
                                 weights[i]);
        facet.pattern[0] += corner->pattern[0] * weights[i];
        facet.pattern[1] += corner->pattern[1] * weights[i];
    }
    spot->normal = is_model ? vec3_normalize(orient_vec3(turn, smooth)) : spot->flat_normal;
    const int axis = (int)side_nearest(orient_vec3(orientation_inverse(turn), spot->flat_normal)) / 2;
    for (int i = 0; i < 2; i++) {
        facet.axes[i] = orient_vec3(turn, vec3_of(side_direction((Side)((axis + 1 + i) % 3 * 2))));
        facet.pattern[i] = is_model ? facet.pattern[i] : vec3_dot(vec3_sub(point, corners[0]), facet.axes[i]);
    }
    find_nearest_bevel(&facet, quad, corners, point, spot->flat_normal);
    return facet;
}

bool scenery_meet(const Scenery *scenery, Ray ray, float reach, float spread, Spot *out)
{
    struct RTCIntersectContext context;
    struct RTCRayHit query = {ray_of(ray, reach), {.geomID = RTC_INVALID_GEOMETRY_ID}};
    rtcInitIntersectContext(&context);
    rtcIntersect1(scenery->scene, &context, &query);
    if (query.hit.geomID == RTC_INVALID_GEOMETRY_ID)
        return false;
    const Placed *placed = &scenery->placed.items[query.hit.instID[0]];
    const Sheet *sheet = &placed->figure->sheets[query.hit.geomID];
    const Quad *quad = &sheet->quads.items[query.hit.primID];
    out->distance = query.ray.tfar;
    out->position = vec3_add_scaled(ray.origin, ray.direction, out->distance);
    take_paint(out, quad);
    const Facet facet =
        facet_at(scenery, quad, sheet->corners + 4 * (size_t)query.hit.primID, &query.hit, out);
    relief_apply(out, &facet, quat_rotate(quat_inverse(placed->rotation), ray.direction),
                 spread * out->distance);
    if (sheet->skins.items[query.hit.primID] && query.hit.geomID == LAYER_OPAQUE)
        relief_of_skin(out, skins_at(models_skins(scenery->models), sheet->skins.items[query.hit.primID]),
                       model_corners_of(scenery, quad), facet.pattern);
    out->flat_normal = quat_rotate(placed->rotation, out->flat_normal);
    out->normal = quat_rotate(placed->rotation, out->normal);
    return true;
}

Vec3 scenery_passing(const Scenery *scenery, Ray ray, float reach)
{
    ShadowQuery query = {.passing = shade_grey(1)};
    struct RTCRay shadow = ray_of(ray, reach);
    rtcInitIntersectContext(&query.context);
    rtcOccluded1(scenery->scene, &query.context, &shadow);
    return shadow.tfar < 0 ? shade_grey(0) : query.passing;
}
