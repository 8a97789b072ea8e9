#include "formats/tree/loader.h"

#define SLOT(n) "Color" #n ".R Color" #n ".G Color" #n ".B Color" #n ".A"

static const char color_parts[] =
    SLOT(0) " " SLOT(1) " " SLOT(2) " " SLOT(3) " " SLOT(4) " " SLOT(5) " " SLOT(6) " " SLOT(7);

typedef struct {
    Column indices, spawns, owners, original_owners, positions, rotations, velocities, spins, colors,
        life_spans;
    Bytes frozen, asleep;
    bool colors_are_linear;
} EntityColumns;

static Err open_columns(EntityColumns *columns, Record *record, size_t count, Error *error)
{
    column_open_beside(&columns->spawns, record, "PrefabSpawnInstanceIndices", AS_INTEGER, "", count, true);
    column_open_beside(&columns->owners, record, "OwnerIndices", AS_INTEGER, "", count, true);
    column_open_beside(&columns->original_owners, record, "OriginalOwnerIndices", AS_INTEGER, "", count,
                       true);
    column_open_beside(&columns->positions, record, "Locations", AS_REAL, "X Y Z", count, false);
    column_open_beside(&columns->rotations, record, "Rotations", AS_REAL, "X Y Z W", count, false);
    column_open_beside(&columns->velocities, record, "LinearVelocities", AS_REAL, "X Y Z", count, true);
    column_open_beside(&columns->spins, record, "AngularVelocities", AS_REAL, "X Y Z", count, true);
    column_open_beside(&columns->colors, record, "ColorsAndAlphas", AS_INTEGER, color_parts, count, true);
    column_open_beside(&columns->life_spans, record, "RemainingLifeSpans", AS_REAL, "", count, true);
    columns->frozen = record_flags(record, "PhysicsLockedFlags", (Bytes){0});
    columns->asleep = record_flags(record, "PhysicsSleepingFlags", (Bytes){0});
    columns->colors_are_linear = record_integer(record, "bColorsAreLinear", true);
    record_ignore(record, "WeldParentFlags"); // Any weld shows in WeldParentIndices too.
    return record_check(record, error);
}

static void next_entity(Loader *loader, EntityColumns *columns, size_t row, Entity *entity)
{
    entity->index = (uint32_t)column_next_integer(&columns->indices, 0);
    entity->spawn_instance = (uint32_t)column_next_integer(&columns->spawns, 0);
    entity->pose = (Pose){column_next_vec3(&columns->positions), column_next_quat(&columns->rotations)};
    entity->velocity = column_next_vec3(&columns->velocities);
    entity->angular_velocity = column_next_vec3(&columns->spins);
    entity->is_frozen = flag_at(columns->frozen, row);
    entity->is_asleep = flag_at(columns->asleep, row);
    entity->colors_are_linear = columns->colors_are_linear;
    Scalar life_span = {.real = 0}, colors[sizeof entity->colors] = {0};
    column_next(&columns->life_spans, &life_span);
    entity->life_span = life_span.real;
    column_next(&columns->colors, colors);
    for (size_t i = 0; i < COUNT_OF(colors); i++)
        entity->colors[i / 4][i % 4] = columns->colors.count ? (uint8_t)colors[i].integer : UINT8_MAX;
    const int64_t owner = column_next_integer(&columns->owners, 0);
    entity->owner = loader_owner(loader, owner);
    entity->original_owner = loader_owner(loader, column_next_integer(&columns->original_owners, owner));
}

static Err add_entity(Loader *loader, const Entity *entity, Error *error)
{
    TRY(tree_spend(loader->tree, sizeof *entity, error));
    Entity *main_grid = &builder_about(loader->builder)->main_grid_entity;
    if (entity->index != GRID_MAIN || main_grid->index)
        return builder_add_entity(loader->builder, entity, error);
    *main_grid = *entity;
    blob_retain(main_grid->data);
    return ERR_NONE;
}

static Err read_entities(Loader *loader, MpsFile *file, ChunkKey chunk, Error *error)
{
    EntityColumns columns;
    InstanceList instances;
    column_open(&columns.indices, &file->record, "PersistentIndices", AS_INTEGER, "");
    Err result = load_instances(loader, file, chunk, columns.indices.count, &instances, error);
    result = result ? result : open_columns(&columns, &file->record, instances.count, error);
    for (size_t row = 0; row < instances.count && !result; row++) {
        Entity entity = {.type = instances.items[row].type, .data = instances.items[row].data};
        next_entity(loader, &columns, row, &entity);
        result = add_entity(loader, &entity, error);
    }
    array_free(&instances);
    return result;
}

static Err read_entity_index(Loader *loader, MpsFile *file, ChunkKey chunk, Error *error)
{
    (void)chunk;
    Column indices, counts;
    column_open(&indices, &file->record, "Chunk3DIndices", AS_INTEGER, "X Y Z");
    column_open_beside(&counts, &file->record, "NumEntities", AS_INTEGER, "", indices.count, true);
    const int64_t next_index = record_integer(&file->record, "NextPersistentIndex", 0);
    if (next_index > GRID_MAIN && next_index < UINT32_MAX)
        builder_about(loader->builder)->next_entity_index = (uint32_t)next_index;
    TRY(record_check(&file->record, error));
    TRY(tree_spend(loader->tree, indices.count * sizeof(Int3), error));
    for (uint32_t i = 0; i < indices.count; i++) {
        Scalar index[3] = {0};
        column_next(&indices, index);
        if (column_next_integer(&counts, 1))
            array_push(&loader->entity_chunks,
                       int3((int32_t)index[0].integer, (int32_t)index[1].integer, (int32_t)index[2].integer));
    }
    return ERR_NONE;
}

Err load_entities(Loader *loader, Error *error)
{
    const Tree *tree = loader->tree;
    for (size_t i = 0; tree_has_lost(tree, PATH_ENTITY_INDEX) && i < tree->files.count; i++) {
        ChunkFile file;
        ChunkKey chunk;
        if (path_is_chunk(names_at(&tree->paths, i), &file, &chunk) && file == FILE_ENTITIES)
            array_push(&loader->entity_chunks, chunk.index);
    }
    if (tree_find(tree, PATH_ENTITY_INDEX))
        TRY(loader_visit(loader, PART_ENTITY_INDEX, PATH_ENTITY_INDEX, NULL, (ChunkKey){0}, read_entity_index,
                         error));
    for (size_t i = 0; i < loader->entity_chunks.count; i++) {
        const ChunkKey key = {.index = loader->entity_chunks.items[i]};
        if (!tree_has_lost(tree, path_of_chunk(FILE_ENTITIES, key).text))
            TRY(loader_visit(loader, PART_ENTITIES, path_of_chunk(FILE_ENTITIES, key).text,
                             path_of_chunk(FILE_ENTITIES_SIDE, key).text, (ChunkKey){0}, read_entities,
                             error));
    }
    return ERR_NONE;
}
