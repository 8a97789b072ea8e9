// Damaged and hostile .brz and .brdb files get one line that names the cause.
#include "base/text.h"
#include "formats/forge.h"
#include "formats/random_world.h"
#include "formats/same_world.h"
#include "formats/tree/brz.h"
#include "formats/world_file.h"
#include "platform/file.h"
#include "support/test.h"

#include <string.h>

#define FIRST_CHUNK GRIDS "1/Chunks/0_0_0.mps"
#define FIRST_INDEX GRIDS "1/ChunkIndex.mps"

static Buffer saved_bytes(const World *world, Format format)
{
    char *folder = scratch_create(), *path = text_format("%s/save", folder);
    Buffer bytes = {0};
    assert_ok(world_write(world, path, format, NULL, &error));
    assert_ok(file_read(path, SIZE_MAX, &bytes, &error));
    scratch_remove(folder);
    free(path);
    return bytes;
}

// NULL when it is refused, which must be with a reason.
static World *try_bytes(Bytes bytes)
{
    World *world = NULL;
    Error error = {0};
    const Err result = world_load_bytes(bytes, NULL, &world, NULL, &error);
    assert_int_equal(error.code, result);
    assert_true(result ? *error.message && !world : world != NULL);
    return world;
}

TEST(an_archive_that_is_cut_or_damaged_anywhere_is_refused_or_unharmed)
{
    World *world = random_world(1, 40);
    Buffer bytes = saved_bytes(world, FORMAT_BRZ);
    for (size_t at = 0; at < bytes.count; at += at < 64 ? 1 : 7) {
        assert_null(try_bytes((Bytes){bytes.items, at}));
        bytes.items[at] ^= 0x21;
        World *loaded = try_bytes(buffer_bytes(&bytes));
        bytes.items[at] ^= 0x21;
        if (loaded) { // The damage lay in something that nothing reads.
            assert_same_world(world, loaded);
            world_destroy(loaded);
        }
    }
    array_free(&bytes);
    world_destroy(world);
}

TEST(a_database_that_is_cut_or_damaged_never_crashes)
{
    World *world = random_world(2, 60);
    Buffer bytes = saved_bytes(world, FORMAT_BRDB);
    Random random = {1};
    size_t refused = 0;
    for (size_t size = 0; size + 4096 <= bytes.count; size += 1021)
        assert_null(try_bytes((Bytes){bytes.items, size}));
    for (int round = 0; round < 600; round++) {
        const size_t at = round < 120 ? (size_t)round : random_next(&random) % bytes.count;
        const uint8_t before = bytes.items[at];
        bytes.items[at] = (uint8_t)random_next(&random);
        World *loaded = try_bytes(buffer_bytes(&bytes));
        bytes.items[at] = before;
        refused += !loaded;
        if (loaded)
            world_destroy(loaded);
    }
    assert_true(refused > 20);
    array_free(&bytes);
    world_destroy(world);
}

// The hashes are made anew, so this reaches the readers behind them.
TEST(whatever_opens_after_damage_inside_can_be_saved_whole)
{
    World *world = random_world(3, 60);
    Forge forge = forge_of_world(world);
    Random random = {2};
    size_t opened = 0;
    for (int round = 0; round < 700; round++) {
        Blob *content = forge.files.items[random_next(&random) % forge.files.count].content;
        const size_t at = random_next(&random) % content->size, size = content->size;
        const uint8_t before = content->data[at];
        if (round % 8)
            content->data[at] = (uint8_t)(round % 2 ? random_next(&random) : before + 1U);
        else
            content->size = at;
        Buffer bytes = forge_brz(&forge);
        content->data[at] = before;
        content->size = size;
        World *loaded = try_bytes(buffer_bytes(&bytes)), *again = NULL;
        array_free(&bytes);
        if (loaded && opened++ % 4 == 0) {
            Forge written = forge_of_world(loaded);
            assert_ok(forge_load(&written, &again, NULL, &error));
            assert_same_world(loaded, again);
            world_destroy(again);
            about_free(&written);
        }
        if (loaded)
            world_destroy(loaded);
    }
    assert_in_range(opened, 50, 650);
    about_free(&forge);
    world_destroy(world);
}

static void assert_forge_refused(Forge *forge, Err code, const char *words)
{
    World *world = NULL;
    assert_refused(forge_load(forge, &world, NULL, &error), code, words);
    about_free(forge);
}

TEST(bricks_that_make_no_sense_are_refused_by_name)
{
    static const struct {
        const char *path, *markers;
        Err code;
        const char *words;
    } cases[] = {
        {FIRST_INDEX, "[1 0 0 0 [0 [1 100000001", ERR_LIMIT, "100000001 bricks"},
        {FIRST_INDEX, "[1 0 0 0 [0 [1 20000000", ERR_LIMIT, "1024 for each of its bytes"},
        {FIRST_INDEX, "[1 0 0 1 [0 [1 2", ERR_CORRUPT, "0_0_1.mps is missing"},
        {FIRST_INDEX, "[1 0 0 0 [1 16777216 0 0 [1 2", ERR_LIMIT, "coordinate"},
        {FIRST_INDEX, "[4294967295 0 0 0", ERR_TRUNCATED, "ChunkIndex.mps: the data ends too soon"},
        {FIRST_INDEX, "[1 0 0 0 [0 [1 2 0", ERR_CORRUPT, "goes on past"},
        {FIRST_CHUNK, "[1 2 1 [1 0 1 [1 6 5 5 [1 0 [1 0 0 0 #10 # # # #00 [1 0 0 0 0", ERR_CORRUPT,
         "size that is not listed"},
        {FIRST_CHUNK, "[1 1 1 [1 4 1 [1 6 5 5 [1 0 [1 0 0 0 #10 # # # #00 [1 0 0 0 0", ERR_CORRUPT,
         "row 4 of Procedural"},
        {FIRST_CHUNK, "[1 0 1 [0 [0 [1 0 [1 0 0 0 #18 # # # #00 [1 0 0 0 0", ERR_INVALID, "orientation"},
        {FIRST_CHUNK, "[1 0 1 [0 [0 [1 0 [1 0 0 0 #10 # # # #02 [1 0 0 0 0", ERR_CORRUPT,
         "row 2 of MaterialAssetNames"},
        {FIRST_CHUNK, "[1 0 1 [0 [0 [1 0 [0 #10 # # # #00 [1 0 0 0 0", ERR_CORRUPT,
         "RelativePositions has 0 rows"},
        {PATH_PREFAB, "'{", ERR_CORRUPT, "Prefab.json is not valid JSON"},
        {"World/0/Brickyard/Grids/1/Chunks/0_0_0.bin", "3", ERR_UNSUPPORTED, "format version 3: a newer"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Forge forge = forge_minimal();
        forge_mps(&forge, cases[i].path, cases[i].markers);
        assert_forge_refused(&forge, cases[i].code, cases[i].words);
    }
}

TEST(schemas_cannot_make_a_reader_loop_or_swell)
{
    static const struct {
        const char *structs, *markers;
        Err code;
        const char *words;
    } cases[] = {
        {"'Data': {'Self': 'Data'}", "", ERR_LIMIT, "nested more than 64 deep"},
        {"'E': {}, 'Data': {'Many': ['E']}", "[4294967295", ERR_LIMIT, "more values than it has bytes"},
        {"'E': {}, 'F': {'A': ['E', 99999]}, 'Data': {'A': ['F', 99999]}", "", ERR_LIMIT, "more values"},
        {"'Data': {'Flat': ['Data', null]}", "#00", ERR_CORRUPT, "not a whole number"},
        {"'Data': {'A': 'Unheard'}", "0", ERR_CORRUPT, "lacks the type Unheard"},
        {"'Other': {}", "0", ERR_CORRUPT, "lacks the struct Data"},
        {"'Data': {'A': 'class'}", "3", ERR_CORRUPT, "asset 3"},
        {"'Data': {'A': 'wire_graph_variant'}", "5", ERR_CORRUPT, "no entry 5"},
        {"'Data': {'A': 'dynamic_array'}", "0", ERR_CORRUPT, "list of types"},
        {"'Data': {'A': 'bool', 'B': 'bool'}", "1 true", ERR_CORRUPT, "does not match its schema"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Forge forge = forge_minimal();
        char *schema = text_format("[{}, {%s, " COMPONENT_ROOT "}]", cases[i].structs);
        char *markers = text_format("[1 0 1 [1 0 %s", cases[i].markers);
        forge_components(&forge, "[1 'Thing [1 'Data [0", schema, markers);
        free(schema);
        free(markers);
        assert_forge_refused(&forge, cases[i].code, cases[i].words);
    }
    Forge forge = forge_minimal();
    forge_components(&forge, "[0 [0 [0", "{'classes': {}}", "");
    assert_forge_refused(&forge, ERR_UNSUPPORTED, "unknown section \"classes\"");
}

TEST(a_pose_that_is_not_a_number_is_refused)
{
    static const char *const paths[] = {"World/0/Entities/Chunks/0_0_0.mps", GRIDS "1/Components/0_0_0.mps"};
    const float mark = 1234.5F, nan = NAN;
    World *world = world_create();
    const Pose pose = {vec3(0, mark, 0), quat_identity()};
    Fittings *fittings = fittings_copy(NULL);
    few_push(&fittings->joints, (Joint){2, pose});
    Edit edit = {0};
    edit_put_entity(&edit, &(Entity){.index = 2, .pose = pose});
    edit_fit(&edit, place_plain(world, GRID_MAIN, int3(5, 5, 6)), fittings);
    assert_ok(world_apply(world, &edit, NULL, &error));
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        Forge forge = forge_of_world(world);
        Blob *content = about_find_file(&forge, paths[i])->content;
        memcpy(memmem(content->data, content->size, &mark, sizeof mark), &nan, sizeof nan);
        World *loaded = NULL;
        Error refusal;
        assert_int_equal(forge_load(&forge, &loaded, NULL, &refusal), ERR_INVALID);
        assert_true(text_starts_with(refusal.message, paths[i]) && strstr(refusal.message, "NaN"));
        about_free(&forge);
    }
    edit_free(&edit);
    fittings_release(fittings);
    world_destroy(world);
}

// One folder whose parent is given, and one file in it.
static Buffer tiny_archive(int32_t parent, int32_t blob, uint32_t claimed_files)
{
    Buffer index = {0}, file = {0};
    const int32_t numbers[] = {1, (int32_t)claimed_files, 0, parent};
    write_bytes(&index, numbers, sizeof numbers);
    write_bytes(&index, "\1\0a", 3);
    write_i32(&index, 0);
    write_i32(&index, blob);
    write_bytes(&index, "\1\0b", 3);
    const Digest digest = digest_of(buffer_bytes(&index));
    write_bytes(&file, BRZ_MAGIC "\0\0", 5);
    write_u64(&file, index.count);
    write_bytes(&file, &digest, sizeof digest);
    write_bytes(&file, index.items, index.count);
    array_free(&index);
    return file;
}

TEST(an_archives_index_is_checked)
{
    static const struct {
        int32_t parent, blob;
        uint32_t files;
        const char *words;
    } cases[] = {{-1, -1, 1, "holds no world"},
                 {0, -1, 1, "cycle"},
                 {5, -1, 1, "folder that does not exist"},
                 {-1, 0, 1, "blob that does not exist"},
                 {-1, -1, UINT32_MAX, "counts more than it holds"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Buffer bytes = tiny_archive(cases[i].parent, cases[i].blob, cases[i].files);
        World *world = NULL;
        assert_refused(world_load_bytes(buffer_bytes(&bytes), NULL, &world, NULL, &error), ERR_CORRUPT,
                       cases[i].words);
        array_free(&bytes);
    }
}

TEST(hostile_databases_are_refused_by_name)
{
    static const struct {
        const char *sql;
        Err code;
        const char *words;
    } cases[] = {
        {"DROP TABLE files", ERR_UNSUPPORTED, "not a save"},
        {"DROP TABLE folders; CREATE VIEW folders AS WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 "
         "FROM n)"
         " SELECT i folder_id, NULL parent_id, 'a' name, 0 created_at, 1 deleted_at FROM n",
         ERR_UNSUPPORTED, "not a save"},
        {"ALTER TABLE blobs DROP content; ALTER TABLE blobs ADD content AS (zeroblob(900000000))",
         ERR_UNSUPPORTED, "computed column"},
        {"UPDATE folders SET parent_id = folder_id", ERR_CORRUPT, "cycle"},
        {"UPDATE files SET content_id = 99999", ERR_CORRUPT, "missing from the database"},
        {"UPDATE files SET name = printf('%2000s', 'a')", ERR_LIMIT, "longer than 1024"},
        {"UPDATE blobs SET delta_base_id = 1", ERR_UNSUPPORTED, "delta"},
        {"UPDATE blobs SET compression = 7", ERR_UNSUPPORTED, "unknown method 7"},
        {"UPDATE blobs SET hash = zeroblob(32)", ERR_CORRUPT, "hash is wrong"},
        {"UPDATE blobs SET hash = NULL, content = NULL", ERR_CORRUPT, "hash is malformed"},
        {"UPDATE blobs SET size_uncompressed = -1", ERR_CORRUPT, "stated size"},
        {"UPDATE blobs SET compression = 1, size_uncompressed = 1 << 40", ERR_LIMIT, "1 GiB"},
        {"UPDATE blobs SET compression = 1, size_uncompressed = 1 << 30", ERR_LIMIT, "256 times its size"},
        // A frame of four blocks that each repeat a byte 128 Ki times, in a row that claims far less.
        {"UPDATE blobs SET compression = 1, content = x'28b52ffd005802001000020010000200100003001000'",
         ERR_CORRUPT, "compressed data"},
    };
    char *folder = scratch_create(), *path = text_format("%s/hostile.brdb", folder);
    World *world = random_world(4, 10), *loaded = NULL;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_ok(world_write(world, path, FORMAT_BRDB, NULL, &error));
        run_sql(path, cases[i].sql);
        assert_refused(world_load(path, NULL, &loaded, NULL, &error), cases[i].code, cases[i].words);
        assert_refused(world_load(path, NULL, &loaded, NULL, &error), cases[i].code, "hostile.brdb: ");
    }
    world_destroy(world);
    scratch_remove(folder);
    free(path);
}

TEST(many_files_cannot_each_unpack_one_large_blob)
{
    enum { BLOB_BYTES = 4 << 20 };
    char *folder = scratch_create(), *path = text_format("%s/bomb.brdb", folder);
    Forge forge = forge_minimal();
    uint8_t *zeros = NEW_ARRAY(uint8_t, BLOB_BYTES);
    about_put_file(&forge, "Zeros", (Bytes){zeros, BLOB_BYTES});
    forge_revision(&forge, path, 1000);
    world_destroy(must_load(path));
    run_sql(path,
            "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 200)"
            " INSERT INTO files (name, content_id) SELECT i, content_id FROM n, files WHERE name = 'Zeros'");
    World *world = NULL;
    assert_refused(world_load(path, NULL, &world, NULL, &error), ERR_LIMIT, "256 times its size");
    free(zeros);
    about_free(&forge);
    scratch_remove(folder);
    free(path);
}

TEST(a_world_that_memory_cannot_hold_is_refused_before_a_brick_is_read)
{
    Forge forge = forge_minimal();
    forge_mps(&forge, FIRST_INDEX, "[1 0 0 0 [0 [1 99000000");
    forge_mps(&forge, FIRST_CHUNK, "'unread");
    Buffer bytes = forge_brz(&forge);
    World *world = NULL;
    const LoadOptions options = {.memory_bytes = 1 << 30};
    assert_refused(world_load_bytes(buffer_bytes(&bytes), &options, &world, NULL, &error), ERR_LIMIT,
                   "1024 MiB of memory");
    array_free(&bytes);
    about_free(&forge);
}

TEST(a_trigger_in_the_file_never_runs)
{
    char *folder = scratch_create(), *path = text_format("%s/trap.brdb", folder);
    World *world = random_world(5, 20);
    WorldFile *file = world_file_create(path);
    assert_ok(world_file_save(file, world, "First", NULL, NULL, &error));
    run_sql(path, "CREATE TRIGGER trap AFTER INSERT ON revisions BEGIN DELETE FROM blobs; END");
    assert_ok(world_file_save(file, world, "Second", NULL, NULL, &error));
    World *loaded = must_load(path);
    assert_same_world(world, loaded);
    world_destroy(loaded);
    world_file_close(file);
    world_destroy(world);
    scratch_remove(folder);
    free(path);
}

TEST(what_is_no_save_is_told_so)
{
    char *folder = scratch_create(), *path = text_format("%s/notes.brz", folder);
    World *world = NULL;
    RevisionList revisions;
    assert_refused(world_load(path, NULL, &world, NULL, &error), ERR_IO, "notes.brz");
    assert_refused(world_load(folder, NULL, &world, NULL, &error), ERR_IO, folder);
    assert_ok(file_write(path, (Bytes){0}, &error));
    assert_refused(world_load(path, NULL, &world, NULL, &error), ERR_UNSUPPORTED, "it is empty");
    assert_ok(file_write(path, (Bytes){(const uint8_t *)"hello", 5}, &error));
    assert_refused(world_load(path, NULL, &world, NULL, &error), ERR_UNSUPPORTED, "not a save");
    assert_refused(world_file_revisions(path, &revisions, &error), ERR_UNSUPPORTED, "not a .brdb");
    assert_ok(file_write(path, (Bytes){(const uint8_t *)"BRZ\7", 4}, &error));
    assert_refused(world_load(path, NULL, &world, NULL, &error), ERR_UNSUPPORTED, "version 7");
    assert_refused(world_load(path, &(LoadOptions){.revision = 1}, &world, NULL, &error), ERR_INVALID,
                   "only a .brdb has revisions");
    scratch_remove(folder);
    free(path);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_archive_that_is_cut_or_damaged_anywhere_is_refused_or_unharmed),
        cmocka_unit_test(a_database_that_is_cut_or_damaged_never_crashes),
        cmocka_unit_test(whatever_opens_after_damage_inside_can_be_saved_whole),
        cmocka_unit_test(bricks_that_make_no_sense_are_refused_by_name),
        cmocka_unit_test(schemas_cannot_make_a_reader_loop_or_swell),
        cmocka_unit_test(a_pose_that_is_not_a_number_is_refused),
        cmocka_unit_test(an_archives_index_is_checked),
        cmocka_unit_test(hostile_databases_are_refused_by_name),
        cmocka_unit_test(many_files_cannot_each_unpack_one_large_blob),
        cmocka_unit_test(a_world_that_memory_cannot_hold_is_refused_before_a_brick_is_read),
        cmocka_unit_test(a_trigger_in_the_file_never_runs),
        cmocka_unit_test(what_is_no_save_is_told_so),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
