#include "render/loose.h"

#include "base/hash.h"

struct LooseMesh {
    uint64_t key;
    bool is_used;
    Mesh mesh;
};

// It is a part if it has no model.
static void show(Loose *loose, Pool *pool, const Model *model, const Shape *part, Paint paint, Pose pose,
                 float scale)
{
    const uint64_t key =
        hash_join(model ? (uintptr_t)model : hash_text(part->asset), hash_bytes(&paint, sizeof paint));
    uint32_t index = map_get(&loose->by_key, key);
    if (index == MAP_NONE) {
        LooseMesh *made = NEW(LooseMesh);
        *made = (LooseMesh){.key = key,
                            .mesh = model ? mesh_model(model, paint) : mesh_part(pool->models, part, paint)};
        pool_upload(pool, &made->mesh);
        index = (uint32_t)loose->meshes.count;
        map_put(&loose->by_key, key, index);
        array_push(&loose->meshes, made);
    }
    LooseMesh *shown = loose->meshes.items[index];
    shown->is_used = true;
    if (shown->mesh.quad_count)
        array_push(&loose->drawables, (Drawable){&shown->mesh, pose, .scale = scale});
}

static void release_unused(Loose *loose, Pool *pool)
{
    size_t kept = 0;
    for (size_t i = 0; i < loose->meshes.count; i++) {
        LooseMesh *mesh = loose->meshes.items[i];
        if (mesh->is_used) {
            mesh->is_used = false;
            map_put(&loose->by_key, mesh->key, (uint32_t)kept);
            loose->meshes.items[kept++] = mesh;
        } else {
            map_remove(&loose->by_key, mesh->key);
            pool_release(pool, &mesh->mesh);
            free(mesh);
        }
    }
    loose->meshes.count = kept;
}

void loose_show_props(Loose *loose, Pool *pool, const Prop *props, size_t count)
{
    const PaintTable paints = paint_table_make();
    loose->drawables.count = 0;
    for (size_t i = 0; i < count; i++) {
        const Prop *prop = &props[i];
        Traits traits = traits_of(prop->color);
        traits.material = prop->material;
        Paint paint = paint_of(&paints, &traits);
        if (prop->is_ghost)
            paint.finish = LOOK_GHOST;
        show(loose, pool,
             shape_is_part(prop->shape) ? NULL : models_for_shape(pool->models, prop->shape, prop->half),
             prop->shape, paint, prop->pose, prop->scale > 0 ? prop->scale : 1);
    }
    release_unused(loose, pool);
}

void loose_show_entities(Loose *loose, Pool *pool, const World *world)
{
    const PaintTable paints = paint_table_make();
    loose->drawables.count = 0;
    for (size_t i = 0; i < world_entity_count(world); i++) {
        const Entity *entity = world_entity_at(world, i);
        const Model *model =
            models_for_entity(pool->models, catalog_text(world_catalog(world), entity->type));
        if (!model)
            continue;
        Traits traits = traits_of((Rgb){entity->colors[0][0], entity->colors[0][1], entity->colors[0][2]});
        if (entity->colors_are_linear)
            traits.flags |= BRICK_LINEAR_COLOR;
        show(loose, pool, model, NULL, paint_of(&paints, &traits), world_grid_pose(world, entity->index),
             entity_scale(entity));
    }
    release_unused(loose, pool);
}

Bounds loose_bounds(const Loose *loose, Layer layer)
{
    Bounds bounds = bounds_empty();
    for (size_t i = 0; i < loose->drawables.count; i++) {
        const Drawable *drawable = &loose->drawables.items[i];
        const Mesh *mesh = drawable->mesh;
        if (mesh->runs.items[0].layer != layer)
            continue;
        const Bounds local = {vec3_scale(vec3_add(mesh->bounds.min, vec3_of(mesh->origin)), drawable->scale),
                              vec3_scale(vec3_add(mesh->bounds.max, vec3_of(mesh->origin)), drawable->scale)};
        bounds = bounds_union(bounds, bounds_moved(local, drawable->pose));
    }
    return bounds;
}

void loose_clear(Loose *loose, Pool *pool)
{
    release_unused(loose, pool);
    array_free(&loose->meshes);
    map_free(&loose->by_key);
    array_free(&loose->drawables);
}

uint64_t loose_signature(const Loose *loose)
{
    uint64_t signature = 0;
    for (size_t i = 0; i < loose->drawables.count; i++) {
        const Drawable *drawable = &loose->drawables.items[i];
        signature = hash_join(signature, hash_bytes(&drawable->pose, sizeof drawable->pose));
        signature = hash_join(signature, hash_bytes(&drawable->scale, sizeof drawable->scale) +
                                             (uintptr_t)drawable->mesh);
    }
    return signature;
}
