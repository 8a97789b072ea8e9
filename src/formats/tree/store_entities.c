// Encodes entities. All go in chunk 0_0_0, as in the game, except that a chunk has one colour space: those
// that differ from the first entity in that go in 0_0_1.
#include "formats/tree/store_state.h"

#include <string.h>

enum { ENTITY_CHUNKS = 2 };

typedef struct {
    const Store *store;
    Instances instances;
    Buffer out;
} EntityChunk;

// One member of an entity.
typedef struct {
    size_t offset, size;
} Field;
#define FIELD(member) ((Field){offsetof(Entity, member), sizeof((Entity *)0)->member})

static const void *field_at(const EntityChunk *chunk, size_t index, Field field)
{
    return (const char *)store_entity_at(chunk->store, chunk->instances.items[index].row) + field.offset;
}

static void write_numbers(EntityChunk *chunk, Field field)
{
    msgpack_write_array(&chunk->out, chunk->instances.count);
    for (size_t i = 0; i < chunk->instances.count; i++) {
        uint64_t number = 0;
        memcpy(&number, field_at(chunk, i, field), field.size);
        msgpack_write_unsigned(&chunk->out, number);
    }
}

static void write_flat(EntityChunk *chunk, Field field)
{
    uint8_t *bytes = msgpack_extend_bin(&chunk->out, chunk->instances.count * field.size);
    for (size_t i = 0; i < chunk->instances.count; i++)
        memcpy(bytes + i * field.size, field_at(chunk, i, field), field.size);
}

static void write_flags(EntityChunk *chunk, Field field)
{
    uint8_t *bytes = msgpack_extend_bin(&chunk->out, (chunk->instances.count + 7) / 8);
    for (size_t i = 0; i < chunk->instances.count; i++)
        bytes[i / 8] |= (uint8_t)(*(const bool *)field_at(chunk, i, field) << i % 8);
}

static void write_columns(EntityChunk *chunk)
{
    store_write_runs(&chunk->instances, &chunk->out);
    write_numbers(chunk, FIELD(index));
    write_numbers(chunk, FIELD(owner));
    write_numbers(chunk, FIELD(original_owner));
    write_flat(chunk, FIELD(pose.position));
    write_flat(chunk, FIELD(pose.rotation));
    msgpack_extend_bin(&chunk->out, 0); // WeldParentFlags
    write_flags(chunk, FIELD(is_frozen));
    write_flags(chunk, FIELD(is_asleep));
    msgpack_write_array(&chunk->out, 0); // WeldParentIndices
    write_flat(chunk, FIELD(velocity));
    write_flat(chunk, FIELD(angular_velocity));
    write_flat(chunk, FIELD(colors));
    write_flat(chunk, FIELD(life_span));
    msgpack_write_bool(&chunk->out, *(const bool *)field_at(chunk, 0, FIELD(colors_are_linear)));
    const Schema *schema = &chunk->store->entities.schema;
    const Type *root = schema_type(schema, schema_find(schema, part_root_struct(PART_ENTITIES)));
    if (names_find(&root->member_names, "PrefabSpawnInstanceIndices") != MAP_NONE)
        write_numbers(chunk, FIELD(spawn_instance));
}

static Err send_chunk(EntityChunk *chunk, TreeSink sink, int32_t number, Error *error)
{
    Packed files[CHUNK_FILE_COUNT] = {0};
    Err result = ERR_NONE;
    if (chunk->instances.count) {
        SideWriter side = {0};
        write_columns(chunk);
        result = store_write_data(chunk->store, TABLE_ENTITY_TYPES, (ChunkKey){0}, &chunk->instances,
                                  &chunk->out, &side, error);
        files[FILE_ENTITIES] = store_pack_buffer(&chunk->out);
        files[FILE_ENTITIES_SIDE] = side_finish(&side, &files[FILE_ENTITIES], false);
    }
    if (!result)
        result = store_send_chunk(chunk->store, sink, (ChunkKey){.index.z = number}, files, FILE_ENTITIES,
                                  CHUNK_FILE_COUNT, error);
    packed_free(&files[FILE_ENTITIES]);
    packed_free(&files[FILE_ENTITIES_SIDE]);
    return result;
}

static Err send_index(const Store *store, const EntityChunk *chunks, TreeSink sink, Error *error)
{
    uint64_t next_index = world_about(store->world)->next_entity_index;
    for (size_t i = 0; i < store->grids.count; i++)
        if (store->grids.items[i].is_present && store->grids.items[i].id >= next_index)
            next_index = (uint64_t)store->grids.items[i].id + 1;
    const size_t used = (size_t)(chunks[0].instances.count > 0) + (chunks[1].instances.count > 0);
    Buffer out = {0};
    msgpack_write_unsigned(&out, next_index);
    msgpack_write_array(&out, used);
    for (size_t i = 0; i < used; i++)
        write_int3(&out, int3(0, 0, (int32_t)i));
    msgpack_write_array(&out, used);
    for (size_t i = 0; i < used; i++)
        msgpack_write_unsigned(&out, chunks[i].instances.count);
    return store_send_buffer(sink, PATH_ENTITY_INDEX, &out, error);
}

Err store_send_entities(const Store *store, TreeSink sink, Error *error)
{
    EntityChunk chunks[ENTITY_CHUNKS] = {{.store = store}, {.store = store}};
    for (uint32_t i = 0; i < store_entity_count(store); i++) {
        const Entity *entity = store_entity_at(store, i);
        Instances *list =
            &chunks[entity->colors_are_linear != store_entity_at(store, 0)->colors_are_linear].instances;
        array_push(list, (Instance){store_row(store, TABLE_ENTITY_TYPES, entity->type), i, entity->data});
    }
    Err result = send_index(store, chunks, sink, error);
    for (int32_t i = 0; i < ENTITY_CHUNKS; i++) {
        result = result ? result : send_chunk(&chunks[i], sink, i, error);
        array_free(&chunks[i].instances);
    }
    return result;
}
