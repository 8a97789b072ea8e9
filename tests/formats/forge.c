#include "formats/forge.h"

#include "base/text.h"
#include "formats/tree/brdb.h"
#include "formats/tree/brz.h"
#include "formats/tree/msgpack.h"
#include "formats/tree/store.h"
#include "platform/file.h"
#include "support/test.h"

#include <jansson.h>
#include <string.h>

void forge_text(Forge *forge, const char *path, const char *text)
{
    about_put_file(forge, path, (Bytes){(const uint8_t *)text, strlen(text)});
}

static void write_json(Buffer *out, json_t *json)
{
    const char *key;
    json_t *item;
    if (json_is_object(json)) {
        msgpack_write_map(out, json_object_size(json));
        json_object_foreach(json, key, item)
        {
            msgpack_write_name(out, key);
            write_json(out, item);
        }
    } else if (json_is_array(json)) {
        msgpack_write_array(out, json_array_size(json));
        for (size_t i = 0; i < json_array_size(json); i++)
            write_json(out, json_array_get(json, i));
    } else if (json_is_string(json)) {
        msgpack_write_name(out, json_string_value(json));
    } else if (json_is_null(json)) {
        write_u8(out, MSGPACK_NIL);
    } else {
        msgpack_write_integer(out, json_integer_value(json));
    }
}

void forge_schema(Forge *forge, const char *path, const char *json)
{
    char *quoted = text_copy(json);
    for (char *at = quoted; (at = strchr(at, '\''));)
        *at = '"';
    json_t *parsed = json_loads(quoted, 0, NULL);
    assert_non_null(parsed);
    Buffer bytes = {0};
    write_json(&bytes, parsed);
    about_put_file(forge, path, buffer_bytes(&bytes));
    array_free(&bytes);
    json_decref(parsed);
    free(quoted);
}

static void write_marker(Buffer *out, const char *word)
{
    if (*word == '\'') {
        msgpack_write_name(out, word + 1);
    } else if (*word == '[' || *word == '{') {
        (*word == '[' ? msgpack_write_array : msgpack_write_map)(out, strtoul(word + 1, NULL, 10));
    } else if (*word == '#') {
        uint8_t *bytes = msgpack_extend_bin(out, strlen(word) / 2);
        for (word++; *word; word += 2)
            *bytes++ = (uint8_t)strtoul((char[]){word[0], word[1], 0}, NULL, 16);
    } else if (*word == 't' || *word == 'f') {
        msgpack_write_bool(out, *word == 't');
    } else if (strchr(word, '.')) {
        msgpack_write_f64(out, strtod(word, NULL));
    } else {
        msgpack_write_integer(out, strtoll(word, NULL, 10));
    }
}

void forge_mps(Forge *forge, const char *path, const char *markers)
{
    char *words = text_copy(markers), *rest = NULL;
    Buffer bytes = {0};
    for (char *word = strtok_r(words, " ", &rest); word; word = strtok_r(NULL, " ", &rest))
        write_marker(&bytes, word);
    about_put_file(forge, path, buffer_bytes(&bytes));
    array_free(&bytes);
    free(words);
}

static void forge_tables(Forge *forge, const char *component_tables)
{
    char *markers = text_format("[1 'B_1x1_Round [1 'PB_DefaultBrick [2 'BMC_Glow 'BMC_Future [2 'Out 'In %s",
                                component_tables);
    forge_mps(forge, PATH_GLOBAL_DATA, markers);
    free(markers);
}

Forge forge_minimal(void)
{
    Forge forge = {0};
    forge_schema(
        &forge, "World/0/GlobalData.schema",
        "[{}, {'Asset': {'PrimaryAssetType': 'str', 'PrimaryAssetName': 'str'}, 'BRSavedGlobalDataSoA': {"
        "'BasicBrickAssetNames': ['str'], 'ProceduralBrickAssetNames': ['str'], 'MaterialAssetNames': "
        "['str'],"
        "'ComponentWirePortNames': ['str'], 'ComponentTypeNames': ['str'],"
        "'ComponentDataStructNames': ['str'], 'ExternalAssetReferences': ['Asset']}}]");
    forge_tables(&forge, "[0 [0 [0");
    forge_schema(&forge, "World/0/Owners.schema",
                 "[{}, {'Id': {'A': 'u32', 'B': 'u32', 'C': 'u32', 'D': 'u32'},"
                 "'BRSavedOwnerTableSoA': {'UserIds': ['Id'], 'UserNames': ['str']}}]");
    forge_mps(&forge, PATH_OWNERS, "[2 1 2 3 4 5 6 7 8 [2 'Ann 'Zo\xc3\xab");
    forge_schema(&forge, "World/0/Bricks/ChunkIndexShared.schema",
                 "[{}, {'At': {'X': 'i16', 'Y': 'i16', 'Z': 'i16'}, 'BRSavedBrickChunkIndexSoA': {"
                 "'Chunk3DIndices': ['At'], 'ChunkOffsets': ['At'], 'NumBricks': ['u32']}}]");
    forge_mps(&forge, GRIDS "1/ChunkIndex.mps", "[1 0 0 0 [0 [1 2");
    forge_schema(
        &forge, "World/0/Bricks/ChunksShared.schema",
        "[{}, {'At': {'Z': 'i16', 'Y': 'i16', 'X': 'i16'}, 'Run': {'AssetIndex': 'u32', 'NumSizes': 'u32'},"
        "'Flags': {'Flags': ['u8', null]}, 'Paint': {'R': 'u8', 'G': 'u8', 'B': 'u8', 'A': 'u8'},"
        "'BRSavedBrickChunkSoA': {'BrickTypeIndices': ['u32'], 'ProceduralBrickStartingIndex': 'u32',"
        "'BrickSizeCounters': ['Run'], 'BrickSizes': ['At'], 'OwnerIndices': ['u32'],"
        "'RelativePositions': ['At'], 'Orientations': ['u8', null], 'CollisionFlags_Player': 'Flags',"
        "'CollisionFlags_Tool': 'Flags', 'VisibilityFlags': 'Flags', 'MaterialIndices': ['u8', null],"
        "'ColorsAndAlphas': ['Paint']}}]");
    forge_mps(&forge, GRIDS "1/Chunks/0_0_0.mps",
              "[2 0 1 1 [1 0 1 [1 6 10 20 [2 0 0 [2 -1018 -1000 -900 -1018 -1000 -800 #1011 #01 # #03 #0001"
              " [2 -56 2 3 5 4 5 6 10");
    return forge;
}

void forge_components(Forge *forge, const char *tables, const char *schema, const char *markers)
{
    forge_tables(forge, tables);
    forge_schema(forge, COMPONENT_SCHEMA, schema);
    forge_mps(forge, GRIDS "1/Components/0_0_0.mps", markers);
}

static Err keep(void *context, const char *path, const Packed *content, bool is_forced, Error *error)
{
    (void)is_forced;
    Packed copy = *content;
    array_copy(&copy.data, &content->data);
    const Err result = packed_unpack(&copy, error);
    about_put_file(context, path, buffer_bytes(&copy.data));
    packed_free(&copy);
    return result;
}

Forge forge_of_world(const World *world)
{
    Forge forge = {0};
    Store *store = store_create(world);
    uint32_t chunks;
    assert_ok(store_write(store, world, (TreeSink){.context = &forge, .put = keep}, &(WriteOptions){0},
                          &chunks, &error));
    store_destroy(store);
    return forge;
}

static void send(const Forge *forge, TreeSink sink)
{
    for (size_t i = 0; i < forge->files.count; i++) {
        Packed packed = packed_create(blob_bytes(forge->files.items[i].content));
        assert_ok(sink.put(sink.context, forge->files.items[i].path, &packed, false, &error));
        packed_free(&packed);
    }
}

Buffer forge_brz(const Forge *forge)
{
    BrzWriter *writer = brz_writer_create();
    send(forge, brz_writer_sink(writer));
    char *bytes = NULL;
    size_t size = 0;
    FILE *stream = open_memstream(&bytes, &size);
    brz_writer_write(writer, stream);
    fclose(stream);
    brz_writer_destroy(writer);
    return (Buffer){(uint8_t *)bytes, size, size};
}

Err forge_load(const Forge *forge, World **out, LoadReport *report, Error *error)
{
    Buffer bytes = forge_brz(forge);
    const Err result = world_load_bytes(buffer_bytes(&bytes), NULL, out, report, error);
    array_free(&bytes);
    return result;
}

void forge_revision(const Forge *forge, const char *path, int64_t time)
{
    const bool is_new = !file_exists(path);
    if (is_new)
        assert_ok(file_write(path, (Bytes){0}, &error));
    Database *database = is_new ? database_create(path) : database_open_to_write(path);
    BrdbWriter writer = brdb_writer_begin(database, "Manual Save", time);
    send(forge, brdb_writer_sink(&writer));
    database_execute(database, "COMMIT");
    assert_ok(database_check(database, &error));
    brdb_writer_free(&writer);
    database_close(database);
}

static int keep_answer(void *answer, int count, char **columns, char **names)
{
    (void)names;
    *(int64_t *)answer = count && columns[0] ? strtoll(columns[0], NULL, 10) : 0;
    return 0;
}

int64_t ask_sql(const char *path, const char *sql)
{
    sqlite3 *handle;
    int64_t answer = 0;
    assert_int_equal(sqlite3_open(path, &handle), SQLITE_OK);
    if (sqlite3_exec(handle, sql, keep_answer, &answer, NULL) != SQLITE_OK)
        fail_msg("%s: %s", sql, sqlite3_errmsg(handle));
    sqlite3_close(handle);
    return answer;
}

void run_sql(const char *path, const char *sql)
{
    ask_sql(path, sql);
}

const Fittings *fittings_of_brick(const World *world, BrickId id)
{
    BrickPlace place;
    assert_true(world_find(world, id, &place));
    return cell_fittings(place.cell, place.row);
}

Value data_of(const World *world, BrickId id, const char *component_type)
{
    Name type;
    assert_ok(catalog_add_name(world_catalog(world), component_type, &type, &error));
    const Component *component = fittings_find(fittings_of_brick(world, id), type);
    assert_non_null(component);
    return value_of(component->data);
}
