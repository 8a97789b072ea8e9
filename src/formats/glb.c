// The JSON comes first in the file and gives every count, so the faces are measured before they are written.
#include "formats/glb.h"

#include "base/text.h"
#include "formats/drops.h"
#include "formats/glb_scene.h"
#include "world/cover.h"
#include "world/query.h"

#include <string.h>

enum { HEADER_BYTES = 12, CHUNK_HEADER_BYTES = 8, GLTF_VERSION = 2, FLUSH_BYTES = 1 << 16 };

typedef struct {
    const Grid *grid;
    const Cell *cell;
    uint8_t *hidden;
} CoveredCell;

// Where a node's faces come from: a range of cells, or an entity's own body.
typedef struct {
    size_t first_cell, cell_count;
    Geometry *body;
    Traits paint; // of the body
} Source;

typedef enum { PASS_COUNT, PASS_BOUNDS, PASS_VERTICES, PASS_INDICES } Pass;

typedef struct {
    const Catalog *catalog;
    ARRAY(CoveredCell) cells;
    ARRAY(GlbNode) nodes;
    ARRAY(Source) sources; // one for each node
    uint64_t buffer_size, written_size;
    uint64_t invisible_bricks, chip_bricks, components, wires;

    Pass pass;
    GlbPart *part; // that is being measured or written
    uint32_t next_vertex;
    Buffer pending;
    FILE *out;
    Progress progress;
} Model;

static float opacity_of(const Traits *traits)
{
    const float intensity = (float)int_min(traits->intensity, INTENSITY_MAX) / INTENSITY_MAX;
    return material_is_see_through(traits_look(traits)) ? 0.9F - 0.8F * intensity : 1;
}

static void flush(Model *model)
{
    if (model->pending.count)
        fwrite(model->pending.items, 1, model->pending.count, model->out);
    model->written_size += model->pending.count;
    model->pending.count = 0;
    progress_report(model->progress, (double)model->written_size, (double)model->buffer_size);
}

static Vec3 corner_of(const Brick *brick, const Face *face, unsigned corner)
{
    return glb_point(
        vec3_add(vec3_of(brick->position), orient_vec3(brick->orientation, face->corners[corner])));
}

static void write_vertices(Model *model, const Brick *brick, const Face *face, unsigned count, Vec3 light)
{
    GlbVertex vertex = {.color[3] = (uint16_t)lroundf(opacity_of(&brick->traits) * UINT16_MAX)};
    for (int channel = 0; channel < 3; channel++)
        vertex.color[channel] =
            (uint16_t)lroundf(light.axis[channel] * (float)face->shade / UINT8_MAX * UINT16_MAX);
    for (unsigned corner = 0; corner < count; corner++) {
        vertex.position = corner_of(brick, face, corner);
        vertex.normal = glb_direction(orient_vec3(brick->orientation, face->normals[corner]));
        write_bytes(&model->pending, &vertex, sizeof vertex);
    }
}

// Swapping two axes turns a face inside out, so its triangles run backwards.
static void write_indices(Model *model, unsigned corner_count)
{
    const uint32_t first = model->next_vertex;
    const uint32_t indices[] = {first, first + 2, first + 1, first, first + 3, first + 2};
    write_bytes(&model->pending, indices, (corner_count - 2) * 3 * sizeof *indices);
    model->next_vertex += corner_count;
}

static void count_face(Model *model, unsigned corner_count)
{
    GlbPart *part = model->part;
    part->vertex_count += corner_count;
    part->index_count += (corner_count - 2) * 3;
    model->buffer_size += corner_count * sizeof(GlbVertex) + (corner_count - 2) * 3 * sizeof(uint32_t);
}

static void enclose_face(GlbPart *part, const Brick *brick, const Face *face, unsigned corner_count)
{
    for (unsigned corner = 0; corner < corner_count; corner++) {
        const Vec3 point = corner_of(brick, face, corner);
        part->bounds = (Bounds){vec3_min(part->bounds.min, point), vec3_max(part->bounds.max, point)};
    }
}

static bool is_triangle(const Face *face)
{
    const Vec3 last_edge = vec3_sub(face->corners[3], face->corners[2]);
    return vec3_dot(last_edge, last_edge) == 0;
}

static void walk_solid(Model *model, const Geometry *geometry, const Brick *brick, uint8_t hidden)
{
    const Vec3 light = model->pass == PASS_VERTICES
                           ? rgb_light(brick->traits.color, brick->traits.flags & BRICK_LINEAR_COLOR)
                           : vec3(0, 0, 0);
    for (size_t i = 0; i < geometry->faces[DETAIL_FULL].count; i++) {
        const Face *face = &geometry->faces[DETAIL_FULL].items[i];
        if (cover_hides_face(hidden, brick->orientation, face) || !leaf_shows(face->dress.leaf, 0))
            continue;
        const unsigned corner_count = is_triangle(face) ? 3 : 4;
        if (model->pass == PASS_COUNT)
            count_face(model, corner_count);
        else if (model->pass == PASS_BOUNDS)
            enclose_face(model->part, brick, face, corner_count);
        else if (model->pass == PASS_VERTICES)
            write_vertices(model, brick, face, corner_count,
                           face->dress.has_own_look ? rgb_light(face->dress.color, false) : light);
        else
            write_indices(model, corner_count);
    }
    if (model->pending.count >= FLUSH_BYTES)
        flush(model);
}

static bool is_too_large(const Model *model)
{
    return model->buffer_size > UINT32_MAX;
}

static void walk_part(Model *model, const Source *source, GlbPart *part, Pass pass)
{
    model->pass = pass;
    model->part = part;
    model->next_vertex = 0;
    if (source->body)
        walk_solid(model, source->body, &(Brick){.traits = source->paint, .orientation = ORIENTATION_UPRIGHT},
                   0);
    for (size_t i = 0; i < source->cell_count && !ferror(model->out); i++) {
        const CoveredCell *covered = &model->cells.items[source->first_cell + i];
        for (uint32_t row = 0; row < covered->cell->count && !is_too_large(model); row++) {
            const Traits *traits = &covered->cell->traits[row];
            if (traits->flags & BRICK_VISIBLE && traits_look(traits) == part->material) {
                const Brick brick = cell_brick(covered->cell, row);
                walk_solid(model, catalog_geometry(model->catalog, brick.kind), &brick, covered->hidden[row]);
            }
        }
    }
}

// Notes the materials that the source uses, and counts what the model will lack.
static void survey_source(Model *model, const Source *source, bool is_used[LIMIT_MATERIALS])
{
    is_used[source->paint.material] = source->body;
    for (size_t i = 0; i < source->cell_count; i++) {
        const Cell *cell = model->cells.items[source->first_cell + i].cell;
        for (uint32_t row = 0; row < cell->count; row++) {
            is_used[traits_look(&cell->traits[row])] = true;
            model->invisible_bricks += !(cell->traits[row].flags & BRICK_VISIBLE);
        }
        for (size_t j = 0; j < cell->fitted.count; j++) {
            model->components += cell->fitted.items[j].fittings->components.count;
            model->wires += cell->fitted.items[j].fittings->wires.count;
        }
    }
}

static void measure_node(Model *model, const Source *source, GlbNode *node)
{
    bool is_used[LIMIT_MATERIALS] = {0};
    survey_source(model, source, is_used);
    for (unsigned material = 0; material < LIMIT_MATERIALS; material++) {
        GlbPart part = {.material = (MaterialId)material, .bounds = bounds_empty()};
        if (is_used[material])
            walk_part(model, source, &part, PASS_COUNT);
        if (part.vertex_count) {
            walk_part(model, source, &part, PASS_BOUNDS);
            array_push(&node->parts, part);
        }
    }
}

static void add_grid(Model *model, const World *world, const Grid *grid)
{
    const GridId id = grid_id(grid);
    if (grid_is_collapsed(grid)) {
        model->chip_bricks += grid_brick_count(grid);
        return;
    }
    Source source = {.first_cell = model->cells.count};
    for (size_t i = 0; i < grid_chunk_count(grid); i++) {
        const CellList *cells = &grid_chunk_at(grid, i)->cells;
        for (size_t j = 0; j < cells->count; j++)
            array_push(&model->cells,
                       (CoveredCell){grid, cells->items[j], NEW_ARRAY(uint8_t, cells->items[j]->count)});
        source.cell_count += cells->count;
    }
    GlbNode node = {.name = id == GRID_MAIN ? text_copy("Main grid") : text_format("Grid %u", id),
                    .pose = world_grid_pose(world, id),
                    .scale = 1};
    if (id == GRID_MAIN)
        node.pose.position = vec3_of(world_about(world)->prefab_offset);
    array_push(&model->sources, source);
    array_push(&model->nodes, node);
}

static void add_entity(Model *model, const Entity *entity)
{
    const char *type = catalog_text(model->catalog, entity->type);
    const uint8_t *color = entity->colors[0];
    Source source = {.body = entity_geometry(type), .paint = traits_of((Rgb){color[0], color[1], color[2]})};
    if (!source.body)
        return;
    source.paint.flags |= entity->colors_are_linear ? BRICK_LINEAR_COLOR : 0;
    array_push(&model->sources, source);
    array_push(&model->nodes,
               (GlbNode){.name = text_format("%s %u", type, entity->index),
                         .pose = {entity->pose.position, quat_normalize(entity->pose.rotation)},
                         .scale = entity_scale(entity)});
}

static void cover_cell(void *context, size_t index)
{
    const Model *model = context;
    const CoveredCell *covered = &model->cells.items[index];
    CellList around = {0};
    grid_find_cells(covered->grid, covered->cell->bounds, &around);
    cover_find(model->catalog, covered->cell, &around, covered->hidden);
    array_free(&around);
}

static Err write_file(Model *model, const char *json, Error *error)
{
    const size_t json_size = strlen(json), padding = -json_size % 4;
    const uint64_t total = HEADER_BYTES + CHUNK_HEADER_BYTES + json_size + padding +
                           (model->buffer_size ? CHUNK_HEADER_BYTES + model->buffer_size : 0);
    if (total > UINT32_MAX)
        return error_set(error, ERR_LIMIT, "the model is larger than 4 GiB, which is the limit of a .glb");
    Buffer *head = &model->pending;
    write_bytes(head, "glTF", 4);
    write_u32(head, GLTF_VERSION);
    write_u32(head, (uint32_t)total);
    write_u32(head, (uint32_t)(json_size + padding));
    write_bytes(head, "JSON", 4);
    write_bytes(head, json, json_size);
    write_bytes(head, "   ", padding);
    if (model->buffer_size) {
        write_u32(head, (uint32_t)model->buffer_size);
        write_bytes(head, "BIN", 4);
    }
    for (size_t i = 0; i < model->nodes.count; i++) {
        const GlbNode *node = &model->nodes.items[i];
        for (size_t j = 0; j < node->parts.count; j++) {
            walk_part(model, &model->sources.items[i], &node->parts.items[j], PASS_VERTICES);
            walk_part(model, &model->sources.items[i], &node->parts.items[j], PASS_INDICES);
        }
    }
    flush(model);
    return ERR_NONE;
}

static void model_free(Model *model)
{
    for (size_t i = 0; i < model->cells.count; i++)
        free(model->cells.items[i].hidden);
    for (size_t i = 0; i < model->nodes.count; i++) {
        free(model->nodes.items[i].name);
        array_free(&model->nodes.items[i].parts);
        if (model->sources.items[i].body)
            geometry_destroy(model->sources.items[i].body);
    }
    array_free(&model->cells);
    array_free(&model->nodes);
    array_free(&model->sources);
    array_free(&model->pending);
}

Err glb_write(const World *world, const WriteOptions *options, FILE *out, Error *error)
{
    const WriteOptions chosen = options ? *options : (WriteOptions){0};
    Model model = {.catalog = world_catalog(world), .out = out, .progress = chosen.progress};
    for (size_t i = 0; i < world_grid_count(world); i++)
        add_grid(&model, world, world_grid_at(world, i));
    for (size_t i = 0; i < world_entity_count(world); i++)
        add_entity(&model, world_entity_at(world, i));
    jobs_for_each(chosen.jobs, model.cells.count, cover_cell, &model);
    for (size_t i = 0; i < model.nodes.count; i++)
        measure_node(&model, &model.sources.items[i], &model.nodes.items[i]);

    char *json = glb_describe(model.catalog, model.nodes.items, model.nodes.count);
    const Err result = json ? write_file(&model, json, error) : error_set(error, ERR_LIMIT, "out of memory");
    free(json);
    drop_count(chosen.drops, "", model.invisible_bricks, "invisible brick", "");
    drop_count(chosen.drops, "", model.chip_bricks, "brick", " inside microchips");
    drop_count(chosen.drops, "", model.components, "component", "");
    drop_count(chosen.drops, "", model.wires, "wire", "");
    drop_count(chosen.drops, "the studs, owner and collision of ",
               world_brick_count(world) - model.invisible_bricks - model.chip_bricks, "brick", "");
    model_free(&model);
    return result;
}
