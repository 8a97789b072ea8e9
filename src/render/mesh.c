#include "render/mesh.h"

#include "render/mesher.h"
#include "render/voxels.h"
#include "world/cover.h"
#include "world/parts/part.h"

static Run run_of_bin(unsigned bin)
{
    const unsigned tier = bin / FACINGS % TIERS;
    return (Run){
        .layer = (uint8_t)(bin / (BIN_COUNT / LAYER_COUNT)),
        .format = (uint8_t)(bin / (FACINGS * TIERS) % QUAD_FORMAT_COUNT),
        .size_class = (uint8_t)((tier + 1) / 2),
        .detail = tier && tier % 2 == 0 ? DETAIL_FAR : DETAIL_FULL,
    };
}

static Quad box_quad(const ModelFace *face, Orientation orientation)
{
    const Int3 a = orient_int3(orientation, face->rectangle.min),
               b = orient_int3(orientation, face->rectangle.max);
    const Int3 least = int3_min(a, b), size = int3_sub(int3_max(a, b), least);
    const Side side = orient_side(orientation, side_nearest(face->normal));
    // The shader's edges: least and greatest along the first axis, then along the second.
    unsigned bevels = 0;
    for (Side toward = 0; toward < SIDE_COUNT; toward++) {
        const Side turned = orient_side(orientation, toward);
        if (face->bevelled_sides >> toward & 1)
            bevels |= 1U << ((turned / 2 == (side / 2 + 1) % 3 ? 0 : 2) + !(turned & 1));
    }
    return (Quad){
        .position = {(uint16_t)least.x, (uint16_t)least.y,
                     (uint16_t)least.z}, // wraps back when the centre is added
        .size = {(uint16_t)size.axis[(side / 2 + 1) % 3], (uint16_t)size.axis[(side / 2 + 2) % 3]},
        .style = quad_style(side, face->surface, bevels),
    };
}

static Quad model_quad(const ModelFace *face, uint32_t row, Orientation orientation)
{
    return (Quad){
        .face_halves = {(uint16_t)row, (uint16_t)(row >> 16 | (uint32_t)face->shade << 8)},
        .style = quad_style(orientation, face->surface, face->bevels),
    };
}

static StampRange make_stamps(Mesher *mesher, const Model *model, Orientation orientation)
{
    const size_t first = mesher->stamps.count;
    for (Detail detail = mesher->is_far && model->size_class ? DETAIL_FAR : DETAIL_FULL;
         detail < DETAIL_COUNT; detail++) {
        const unsigned tier = tier_of(mesher, model->size_class, detail);
        for (uint32_t i = 0; i < model->face_count[detail]; i++) {
            const ModelFace *face = &model->faces[detail][i];
            const QuadFormat format = box_is_empty(face->rectangle) ? QUAD_MODEL : QUAD_BOX;
            const Vec3 a = orient_vec3(orientation, face->bounds.min),
                       b = orient_vec3(orientation, face->bounds.max);
            const Stamp stamp = {
                .quad = format == QUAD_BOX ? box_quad(face, orientation)
                                           : model_quad(face, model->first_row[detail] + i, orientation),
                .bin = (uint16_t)bin_of(format, tier, orient_int3(orientation, face->facing)),
                .side_mask =
                    (uint8_t)(face->side < SIDE_COUNT ? 1U << orient_side(orientation, (Side)face->side) : 0),
                .normal = orient_vec3(orientation, face->normal),
                .bounds = {vec3_min(a, b), vec3_max(a, b)},
            };
            array_push(&mesher->stamps, stamp);
        }
    }
    return (StampRange){(uint32_t)first, (uint32_t)(mesher->stamps.count - first)};
}

static StampRange stamps_for(Mesher *mesher, Models *models, const Catalog *catalog,
                             const Placement *placement)
{
    const bool is_full = mesher->imprints.count > MOST_DETAILED_QUADS;
    const uint64_t key = (uint64_t)placement->kind << 9 | (uint64_t)is_full << 8 | placement->orientation;
    const uint32_t index = map_get(&mesher->range_by_placement, key);
    if (index != MAP_NONE)
        return mesher->ranges.items[index];
    const Kind *kind = catalog_kind(catalog, placement->kind);
    const StampRange range = make_stamps(
        mesher, models_for_shape(models, is_full ? NULL : kind->shape, kind->half), placement->orientation);
    map_put(&mesher->range_by_placement, key, (uint32_t)mesher->ranges.count);
    array_push(&mesher->ranges, range);
    return range;
}

void mesher_imprint(Mesher *mesher, uint32_t stamp, Int3 centre, Paint paint)
{
    const MaterialId material = paint.finish & 7;
    const bool is_see_through = material == LOOK_GHOST || material_is_see_through(material);
    const uint16_t bin =
        (uint16_t)(mesher->stamps.items[stamp].bin + (is_see_through ? BIN_COUNT / LAYER_COUNT : 0));
    mesher->bin_sizes[bin]++;
    array_push(&mesher->imprints,
               (Imprint){stamp, bin, paint, {(uint16_t)centre.x, (uint16_t)centre.y, (uint16_t)centre.z}});
}

// `centre` is from the mesh's origin.
static void add_brick(Mesher *mesher, StampRange range, Int3 centre, Paint paint, uint8_t hidden)
{
    for (uint32_t i = range.first; i < range.first + range.count; i++)
        if (!(mesher->stamps.items[i].side_mask & hidden))
            mesher_imprint(mesher, i, centre, paint);
}

static void pool_small_bins(Mesher *mesher)
{
    uint16_t pooled[BIN_COUNT];
    for (unsigned bin = 0; bin < BIN_COUNT; bin++)
        pooled[bin] = (uint16_t)(mesher->bin_sizes[bin] < FEW_QUADS ? bin - bin % FACINGS + ANY_FACING : bin);
    for (size_t i = 0; i < mesher->imprints.count; i++) {
        uint16_t *bin = &mesher->imprints.items[i].bin;
        mesher->bin_sizes[*bin]--;
        *bin = pooled[*bin];
        mesher->bin_sizes[*bin]++;
    }
}

// Divides each bin evenly into runs. Their counts start at zero, and `first_runs` says where each bin's
// begin.
static void lay_out_runs(const Mesher *mesher, Mesh *mesh, uint32_t first_runs[BIN_COUNT])
{
    for (uint32_t bin = 0, first = 0; bin < BIN_COUNT; first += mesher->bin_sizes[bin++]) {
        const uint64_t size = mesher->bin_sizes[bin], parts = (size + RUN_MAX_QUADS - 1) / RUN_MAX_QUADS;
        first_runs[bin] = (uint32_t)mesh->runs.count;
        for (uint64_t part = 0; part < parts; part++) {
            Run run = run_of_bin(bin);
            run.first = first + (uint32_t)(size * part / parts);
            run.bounds = run.normals = bounds_empty();
            array_push(&mesh->runs, run);
        }
    }
}

static void add_to_run(Mesh *mesh, Run *run, const Stamp *stamp, const Imprint *imprint)
{
    Quad *quad = &mesh->quads[run->first + run->count++];
    *quad = stamp->quad;
    quad->paint = imprint->paint;
    if (run->format == QUAD_PART) {
        const uint32_t ahead = mesh->quad_count + (quad->position[0] | (uint32_t)quad->position[1] << 16) -
                               (uint32_t)(quad - mesh->quads);
        quad->position[0] = (uint16_t)ahead;
        quad->position[1] = (uint16_t)(ahead >> 16);
    } else {
        for (int axis = 0; axis < 3; axis++)
            quad->position[axis] += imprint->centre[axis];
    }
    const Vec3 centre = vec3(imprint->centre[0], imprint->centre[1], imprint->centre[2]);
    run->bounds.min = vec3_min(run->bounds.min, vec3_add(stamp->bounds.min, centre));
    run->bounds.max = vec3_max(run->bounds.max, vec3_add(stamp->bounds.max, centre));
    run->normals.min = vec3_min(run->normals.min, stamp->faces_anywhere ? vec3(-1, -1, -1) : stamp->normal);
    run->normals.max = vec3_max(run->normals.max, stamp->faces_anywhere ? vec3(1, 1, 1) : stamp->normal);
}

// Sorts the quads into runs, and frees the mesher. Bricks came along a Z-order curve, so runs are compact.
static Mesh finish(Mesher *mesher, Int3 origin, Bounds bounds)
{
    const Vec3 shift = vec3_of(origin);
    Mesh mesh = {
        .origin = origin,
        .bounds = {vec3_sub(bounds.min, shift), vec3_sub(bounds.max, shift)},
        .quad_count = (uint32_t)mesher->imprints.count,
        .texel_count = (uint32_t)(mesher->imprints.count + mesher->records.count),
        .quads = mem_resize(NULL, mesher->imprints.count + mesher->records.count, sizeof(Quad)),
    };
    if (mesher->records.count)
        memcpy(mesh.quads + mesh.quad_count, mesher->records.items, mesher->records.count * sizeof(Quad));
    uint32_t open_runs[BIN_COUNT];
    pool_small_bins(mesher);
    lay_out_runs(mesher, &mesh, open_runs);
    for (size_t i = 0; i < mesher->imprints.count; i++) {
        const Imprint *imprint = &mesher->imprints.items[i];
        Run *run = &mesh.runs.items[open_runs[imprint->bin]];
        add_to_run(&mesh, run, &mesher->stamps.items[imprint->stamp], imprint);
        if (open_runs[imprint->bin] + 1 < mesh.runs.count && run->first + run->count == run[1].first)
            open_runs[imprint->bin]++;
    }

    array_free(&mesher->stamps);
    array_free(&mesher->records);
    array_free(&mesher->ranges);
    map_free(&mesher->range_by_placement);
    array_free(&mesher->imprints);
    free(mesher);
    return mesh;
}

// As near to the bricks as leaves every centre and every box quad's corner within 16 bits of it.
static Int3 origin_for(const CellList *cells, Box bounds)
{
    const Int3 any_centre = cell_position(cells->items[0], 0);
    return int3_max(bounds.min, int3_sub(any_centre, int3(2 * MESH_SPAN, 2 * MESH_SPAN, 2 * MESH_SPAN)));
}

static void add_voxels(Mesher *mesher, Voxels *voxels, Int3 origin)
{
    VoxelFaceList faces = voxels_finish(voxels);
    for (const VoxelFace *face = faces.items; face < array_end(&faces); face++) {
        const Int3 size = int3_sub(face->box.max, face->box.min), corner = int3_sub(face->box.min, origin),
                   normal = side_direction(face->side);
        const uint16_t bin = (uint16_t)bin_of(QUAD_BOX, 0, normal);
        mesher->bin_sizes[bin]++;
        array_push(&mesher->imprints,
                   (Imprint){(uint32_t)mesher->stamps.count,
                             bin,
                             face->paint,
                             {(uint16_t)corner.x, (uint16_t)corner.y, (uint16_t)corner.z}});
        array_push(&mesher->stamps,
                   (Stamp){{.size = {(uint16_t)size.axis[(face->side / 2 + 1) % 3],
                                     (uint16_t)size.axis[(face->side / 2 + 2) % 3]},
                            .style = quad_style(
                                face->side, face->side == SIDE_Z_POS ? SURFACE_STUDS : SURFACE_SMOOTH, 0)},
                           .normal = vec3_of(normal),
                           .bounds = {.max = vec3_of(size)}});
    }
    array_free(&faces);
}

// From afar, glass is as good as opaque.
static Paint far_paint(Paint paint)
{
    paint.finish = (paint.finish & 7) == MATERIAL_GLOW || (paint.finish & 7) == MATERIAL_METALLIC
                       ? paint.finish
                       : MATERIAL_PLASTIC;
    return paint;
}

static void add_annex(Voxels *voxels, const Catalog *catalog, const PaintTable *paints, const Annex *annex)
{
    for (size_t i = 0; i < annex->cells.count; i++) {
        const Cell *cell = annex->cells.items[i];
        for (uint32_t row = 0; row < cell->count; row++)
            if (cell->traits[row].flags & BRICK_VISIBLE)
                voxels_add_turned(voxels, cell_brick_box(cell, catalog, row), annex->pose,
                                  far_paint(paint_of(paints, &cell->traits[row])));
    }
}

Mesh mesh_cells(Models *models, const Catalog *catalog, const CellList *cells, const CellList *around,
                int level, const AnnexList *annexes)
{
    Box bounds = box_empty();
    for (size_t i = 0; i < cells->count; i++)
        bounds = box_union(bounds, cells->items[i]->bounds);
    for (const Annex *annex = annexes->items; annex < array_end(annexes); annex++)
        for (size_t i = 0; i < annex->cells.count; i++)
            bounds = box_union(
                bounds, box_enclosing(bounds_moved(bounds_of(annex->cells.items[i]->bounds), annex->pose)));
    const Int3 origin = origin_for(cells, bounds);
    const PaintTable paints = paint_table_make();

    Mesher *mesher = NEW(Mesher);
    Voxels voxels = {.size = mesh_grain(level)};
    mesher->is_far = level > 0;
    for (size_t i = 0; i < cells->count; i++) {
        const Cell *cell = cells->items[i];
        uint8_t *hidden = mem_alloc(cell->count, 1);
        if (around && cell->part_count < cell->count)
            cover_find(catalog, cell, around, hidden);
        for (uint32_t row = 0; row < cell->count; row++) {
            const Paint paint = paint_of(&paints, &cell->traits[row]);
            const Shape *shape =
                cell->part_count ? catalog_kind(catalog, cell->placements[row].kind)->shape : NULL;
            const Int3 centre = int3_sub(cell_position(cell, row), origin);
            if (!(cell->traits[row].flags & BRICK_VISIBLE))
                continue;
            if (shape_is_part(shape))
                mesher_add_part(mesher, models,
                                &(PartInMesh){shape, cell->placements[row].orientation, centre, paint,
                                              leaves_open(catalog, cell_fittings(cell, row))},
                                level);
            else if (level < MESH_FIRST_VOXELS ||
                     !voxels_add(&voxels, cell_brick_box(cell, catalog, row), far_paint(paint), hidden[row]))
                add_brick(mesher, stamps_for(mesher, models, catalog, &cell->placements[row]), centre, paint,
                          hidden[row]);
        }
        free(hidden);
    }
    for (const Annex *annex = annexes->items; annex < array_end(annexes); annex++)
        add_annex(&voxels, catalog, &paints, annex);
    add_voxels(mesher, &voxels, origin);
    return finish(mesher, origin, bounds_of(bounds));
}

Mesh mesh_model(const Model *model, Paint paint)
{
    const Int3 centre = int3_min(int3_max(int3_scale(box_enclosing(model->bounds).min, -1), int3(0, 0, 0)),
                                 int3(MESH_SPAN, MESH_SPAN, MESH_SPAN));
    Mesher *mesher = NEW(Mesher);
    add_brick(mesher, make_stamps(mesher, model, ORIENTATION_UPRIGHT), centre, paint, 0);
    return finish(mesher, int3_scale(centre, -1), model->bounds);
}

Mesh mesh_part(Models *models, const Shape *shape, Paint paint)
{
    Mesher *mesher = NEW(Mesher);
    mesher_add_part(mesher, models, &(PartInMesh){shape, ORIENTATION_UPRIGHT, shape->size, paint, 0}, 0);
    return finish(mesher, int3_scale(shape->size, -1), bounds_of(box_around(int3(0, 0, 0), shape->size)));
}

void mesh_free(Mesh *mesh)
{
    array_free(&mesh->runs);
    free(mesh->quads);
    *mesh = (Mesh){0};
}
