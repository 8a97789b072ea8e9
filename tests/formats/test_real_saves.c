// The .brz and .brdb code against real files and the game's own schemas.
#include "base/text.h"
#include "formats/same_world.h"
#include "formats/tree/brdb.h"
#include "formats/tree/brz.h"
#include "formats/tree/known_types.h"
#include "formats/tree/load.h"
#include "formats/tree/paths.h"
#include "platform/file.h"
#include "support/test.h"
#include "world/component_types.h"

#include <glob.h>
#include <jansson.h>
#include <string.h>

static char *shared_file(const char *folder, const char *name, const char *ending)
{
    free(shared_path(folder));
    char *relative = text_format("%s/%s%s", folder, name, ending), *path = shared_path(relative);
    free(relative);
    return path;
}

static json_t *shared_json(const char *folder, const char *name)
{
    char *path = shared_file(folder, name, ".json");
    json_t *json = json_load_file(path, 0, NULL);
    free(path);
    assert_non_null(json);
    return json;
}

static World *load_corpus(const char *name, int64_t revision, LoadReport *report)
{
    char *path = shared_file("corpus", name, "");
    World *world = NULL;
    assert_ok(world_load(path, &(LoadOptions){.revision = revision}, &world, report, &error));
    free(path);
    return world;
}

static void add_to(json_t *counts, const char *key, size_t amount)
{
    json_object_set_new(counts, key,
                        json_integer(json_integer_value(json_object_get(counts, key)) + (json_int_t)amount));
}

static void count_cell(json_t *facts, const Catalog *catalog, const Cell *cell, Box *centres)
{
    for (uint32_t row = 0; row < cell->count; row++) {
        const Brick brick = cell_brick(cell, row);
        add_to(json_object_get(facts, "brick_assets"),
               catalog_text(catalog, catalog_kind(catalog, brick.kind)->asset), 1);
        add_to(json_object_get(facts, "materials"),
               catalog_text(catalog, catalog_material(catalog, brick.traits.material)), 1);
        *centres = box_union(*centres, (Box){brick.position, brick.position});
    }
    for (size_t i = 0; i < cell->fitted.count; i++) {
        const Fittings *fittings = cell->fitted.items[i].fittings;
        add_to(facts, "wires", fittings->wires.count);
        add_to(facts, "components", fittings->components.count);
        for (size_t j = 0; j < fittings->components.count; j++)
            add_to(json_object_get(facts, "component_types"),
                   catalog_text(catalog, fittings->components.items[j].type), 1);
    }
}

// `shift` takes away the ChunkOffsets that expected.json leaves out.
static json_t *facts_of(const char *name, int32_t shift)
{
    LoadReport report;
    World *world = load_corpus(name, 0, &report);
    const Catalog *catalog = world_catalog(world);
    json_t *facts =
        json_pack("{ss so si si si s{} s{} s{} s{}}", "format", format_name(report.format), "format_version",
                  report.format_version < 0 ? json_null() : json_integer(report.format_version), "wires", 0,
                  "components", 0, "embedded_prefabs", 0, "brick_assets", "materials", "component_types",
                  "entity_types");
    add_to(facts, "bricks", world_brick_count(world));
    add_to(facts, "main_grid_bricks", grid_brick_count(world_grid(world, GRID_MAIN)));
    add_to(facts, "grids", world_grid_count(world));
    add_to(facts, "entities", world_entity_count(world));
    add_to(facts, "owners", report.owner_rows);
    for (size_t i = 0; i < world_about(world)->files.count; i++)
        add_to(facts, "embedded_prefabs",
               text_starts_with(world_about(world)->files.items[i].path, "Prefabs/"));
    for (size_t i = 0; i < world_entity_count(world); i++)
        add_to(json_object_get(facts, "entity_types"), catalog_text(catalog, world_entity_at(world, i)->type),
               1);
    Box centres = box_empty();
    for (size_t i = world_grid_count(world); i-- > 0;) { // The main grid comes last.
        const Grid *grid = world_grid_at(world, i);
        centres = box_empty();
        for (size_t j = 0; j < grid_chunk_count(grid); j++)
            for (size_t k = 0; k < grid_chunk_at(grid, j)->cells.count; k++)
                count_cell(facts, catalog, grid_chunk_at(grid, j)->cells.items[k], &centres);
    }
    const Int3 min = int3_sub(centres.min, int3(shift, shift, shift)),
               max = int3_sub(centres.max, int3(shift, shift, shift));
    json_object_set_new(facts, "position_min", json_pack("[iii]", min.x, min.y, min.z));
    json_object_set_new(facts, "position_max", json_pack("[iii]", max.x, max.y, max.z));
    assert_false(report.is_ours);
    assert_int_equal(report.warnings.count, 0);
    load_report_free(&report);
    world_destroy(world);
    return facts;
}

static void assert_holds(const char *name, json_t *facts, json_t *expected)
{
    const char *key;
    json_t *value;
    assert_true(json_object_size(expected) > 0);
    json_object_foreach(expected, key, value)
    {
        if (!json_equal(value, json_object_get(facts, key)))
            fail_msg("%s: %s is %s", name, key, json_dumps(json_object_get(facts, key), JSON_ENCODE_ANY));
    }
    json_decref(facts);
}

TEST(real_files_hold_what_an_independent_reader_finds)
{
    static const struct {
        const char *name;
        int32_t shift;
    } files[] = {{"prefab-car.brz", 1024},
                 {"prefab-cpu-rom.brz", 0},
                 {"prefab-jail-door.brz", 0},
                 {"world-city-converted.brz", 1024},
                 {"world-parkour.brdb", 0}};
    json_t *expected = shared_json("corpus", "expected");
    for (size_t i = 0; i < COUNT_OF(files); i++)
        assert_holds(files[i].name, facts_of(files[i].name, files[i].shift),
                     json_object_get(expected, files[i].name));
    json_decref(expected);
}

TEST(a_wire_object_without_an_index_reads)
{
    json_t *facts = facts_of("prefab-elevator.brz", 0);
    json_t *declared = json_pack("{si si si si si}", "bricks", 1464, "grids", 24, "entities", 36,
                                 "components", 392, "wires", 280);
    assert_holds("prefab-elevator.brz", facts, declared);
    json_decref(declared);
}

static void assert_carried(const World *from, const World *to, bool is_from_brs)
{
    const About *about = world_about(from);
    for (size_t i = 0; i < about->files.count; i++) {
        const CarriedFile *file = &about->files.items[i],
                          *kept = about_find_file(world_about(to), file->path);
        assert_non_null(kept);
        if (!is_from_brs || strcmp(file->path, PATH_BUNDLE) != 0) // which gains the keys that a .brs lacks
            assert_true(bytes_equal(blob_bytes(file->content), blob_bytes(kept->content)));
    }
    assert_int_equal(catalog_owner_count(world_catalog(from)), catalog_owner_count(world_catalog(to)));
}

TEST(every_real_file_survives_both_containers)
{
    char *pattern = shared_file("corpus", "*.br", "*"), *folder = scratch_create(),
         *path = text_format("%s/copy", folder);
    glob_t files;
    assert_int_equal(glob(pattern, 0, NULL, &files), 0);
    assert_true(files.gl_pathc >= 30);
    Jobs *jobs = jobs_create(2);
    for (size_t i = 0; i < files.gl_pathc; i++) {
        print_message("%s\n", path_file_name(files.gl_pathv[i]));
        World *world = must_load(files.gl_pathv[i]);
        World *archived = round_trip(world, path, FORMAT_BRZ, jobs),
              *stored = round_trip(archived, path, FORMAT_BRDB, jobs);
        assert_carried(world, stored, text_ends_with_any_case(files.gl_pathv[i], ".brs"));
        world_destroy(stored);
        world_destroy(archived);
        world_destroy(world);
    }
    jobs_destroy(jobs);
    globfree(&files);
    scratch_remove(folder);
    free(pattern);
    free(path);
}

TEST(an_old_revision_opens_as_it_was)
{
    World *old = load_corpus("world-parkour.brdb", 2, NULL),
          *last = load_corpus("world-parkour.brdb", 3, NULL);
    World *present = load_corpus("world-parkour.brdb", 0, NULL);
    assert_same_world(last, present);
    assert_int_equal(world_brick_count(old), world_brick_count(present));
    assert_false(bytes_equal(blob_bytes(world_about(old)->component_schema),
                             blob_bytes(world_about(present)->component_schema)));
    world_destroy(old);
    world_destroy(last);
    world_destroy(present);
}

static Part part_of(const char *path)
{
    static const struct {
        const char *words;
        Part part;
    } signs[] = {{"GlobalData", PART_GLOBAL_DATA},
                 {"Owners", PART_OWNERS},
                 {"Entities/ChunkIndex", PART_ENTITY_INDEX},
                 {"Entities/", PART_ENTITIES},
                 {"ChunkIndex", PART_CHUNK_INDEX},
                 {"Components/", PART_COMPONENTS},
                 {"Wires/", PART_WIRES}};
    for (size_t i = 0; i < COUNT_OF(signs); i++)
        if (strstr(path, signs[i].words))
            return signs[i].part;
    return PART_BRICKS;
}

static Blob *echo_value(MpsReader *in, const char *type_name, Buffer *out)
{
    const TypeId type = schema_find(in->schema, type_name);
    assert_true(type != MAP_NONE);
    ValueWriter writer = {0};
    in->out = &writer;
    assert_ok((in->error = &error, mps_read(in, NULL, type)));
    in->out = NULL;
    in->error = NULL;
    Blob *value = value_finish(&writer);
    assert_ok(value_check(blob_bytes(value), &error));
    assert_true(mps_write(in->schema, in->links, type, value_of(value), value_of(NULL), out));
    return value;
}

static void echo_mps(const Schema *schema, const Tables *tables, Part part, Bytes bytes, Buffer *out)
{
    const Links links = {.tables = tables};
    MpsReader in = mps_reader(schema, &links, bytes, NULL);
    Blob *root = echo_value(&in, part_root_struct(part), out);
    const bool are_entities = part == PART_ENTITIES;
    const Names *structs = &tables->names[are_entities ? TABLE_ENTITY_STRUCTS : TABLE_COMPONENT_STRUCTS];
    Value run;
    for (ValueWalk walk =
             value_walk(value_field(value_of(root), are_entities ? "TypeCounters" : "ComponentTypeCounters"));
         value_next(&walk, &run);) {
        const char *name = names_at(structs, (size_t)value_field(run, "TypeIndex").integer);
        const int64_t count = value_field(run, are_entities ? "NumEntities" : "NumInstances").integer;
        for (int64_t i = 0; i < count && strcmp(name, NO_STRUCT) != 0; i++)
            blob_release(echo_value(&in, name, out));
    }
    blob_release(root);
}

static void assert_echoes(Tree *tree, const Tables *tables, const char *path)
{
    const TreeFile *file = tree_find(tree, path);
    Packed data, schema_bytes;
    Schema schema;
    Buffer out = {0};
    assert_ok(tree_read(tree, file, &data, &error));
    assert_ok(
        tree_read(tree, tree_schema_of(tree, part_schema_path(part_of(path)), file), &schema_bytes, &error));
    assert_ok(schema_read(buffer_bytes(&schema_bytes.data), &schema, &error));
    schema_write(&schema, &out);
    if (!bytes_equal(buffer_bytes(&out), buffer_bytes(&schema_bytes.data)))
        fail_msg("the schema of %s came out otherwise", path);
    out.count = 0;
    echo_mps(&schema, tables, part_of(path), buffer_bytes(&data.data), &out);
    if (!bytes_equal(buffer_bytes(&out), buffer_bytes(&data.data)))
        fail_msg("%s came out otherwise", path);
    array_free(&out);
    schema_free(&schema);
    packed_free(&data);
    packed_free(&schema_bytes);
}

TEST(decoding_and_encoding_the_games_files_gives_the_same_bytes)
{
    static const char *const names[] = {"prefab-car.brz", "prefab-cpu-rom.brz", "prefab-elevator.brz",
                                        "prefab-jail-door.brz", "world-parkour.brdb"};
    size_t echoed = 0;
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        char *path = shared_file("corpus", names[i], "");
        Buffer bytes = {0};
        Tree tree;
        Tables tables;
        assert_ok(file_read(path, SIZE_MAX, &bytes, &error));
        Database *database = strstr(names[i], ".brdb") ? database_open_to_read(path) : NULL;
        assert_ok(database ? brdb_open(database, 0, &tree, &error)
                           : brz_open(buffer_bytes(&bytes), &tree, &error));
        assert_ok(tree_load_tables(&tree, &tables, &error));
        for (size_t j = 0; j < tree.files.count; j++) {
            if (text_ends_with_any_case(names_at(&tree.paths, j), ".mps")) {
                assert_echoes(&tree, &tables, names_at(&tree.paths, j));
                echoed++;
            }
        }
        tables_free(&tables);
        tree_close(&tree);
        if (database)
            database_close(database);
        array_free(&bytes);
        free(path);
    }
    print_message("%zu files\n", echoed);
    assert_true(echoed > 400);
}

TEST(the_schemas_in_our_files_are_the_games)
{
    static const char *const names[PART_COUNT] = {
        "global_data",     "owners",     "brick_chunk_index",  "brick_chunk",
        "component_chunk", "wire_chunk", "entity_chunk_index", "entity_chunk"};
    free(shared_path("brickadia"));
    char *folder = scratch_create(), *path = text_format("%s/empty.brdb", folder);
    World *world = world_create();
    world_destroy(round_trip(world, path, FORMAT_BRDB, NULL));
    Database *database = database_open_to_read(path);
    Tree tree;
    assert_ok(brdb_open(database, 0, &tree, &error));
    for (Part part = 0; part < PART_COUNT; part++) {
        char *reference = shared_file("brickadia/schemas", names[part], ".schema");
        Buffer expected = {0};
        Packed ours;
        assert_ok(file_read(reference, SIZE_MAX, &expected, &error));
        assert_ok(tree_read(&tree, tree_find(&tree, part_schema_path(part)), &ours, &error));
        if (!bytes_equal(buffer_bytes(&expected), buffer_bytes(&ours.data)))
            fail_msg("%s differs", names[part]);
        packed_free(&ours);
        array_free(&expected);
        free(reference);
    }
    tree_close(&tree);
    database_close(database);
    world_destroy(world);
    scratch_remove(folder);
    free(path);
}

static void assert_enum_matches(const EnumType *type, json_t *expected)
{
    size_t count = 0;
    for (; type->entries[count]; count++) {
        char *entry = text_format("%s::%s", type->name, type->entries[count]);
        assert_non_null(json_object_get(expected, entry));
        assert_int_equal(json_integer_value(json_object_get(expected, entry)), count);
        free(entry);
    }
    assert_int_equal(json_object_size(expected), count);
}

static void assert_struct_matches(Value value, json_t *catalogue, json_t *defaults)
{
    json_t *fields = json_object_get(json_object_get(catalogue, "structs"), value.type);
    assert_int_equal(json_object_size(fields), value.count);
    void *expected = json_object_iter(fields);
    Value field;
    for (ValueWalk walk = value_walk(value); value_next(&walk, &field);
         expected = json_object_iter_next(fields, expected)) {
        json_t *descriptor = json_object_iter_value(expected),
               *preset = json_object_get(defaults, field.field);
        assert_string_equal(field.field, json_object_iter_key(expected));
        if (field.kind == VALUE_ARRAY)
            assert_string_equal(field.type, json_string_value(json_array_get(descriptor, 0)));
        else
            assert_string_equal(value_type_name(field), json_string_value(descriptor));
        if (field.kind == VALUE_STRUCT)
            assert_struct_matches(field, catalogue, preset);
        else if (field.kind == VALUE_ENUM)
            assert_enum_matches(enum_type_find(field.type),
                                json_object_get(json_object_get(catalogue, "enums"), field.type));
        else
            assert_true((float)value_as_real(field) ==
                        (json_is_true(preset) ? 1 : (float)json_number_value(preset)));
    }
}

TEST(our_component_types_have_the_games_fields_and_defaults)
{
    json_t *components = shared_json("brickadia", "components"),
           *catalogue = shared_json("brickadia/schemas", "component_structs");
    size_t compared = 0;
    for (size_t i = 0; i < component_type_count(); i++) {
        const ComponentType *type = component_type_at(i);
        if (text_starts_with(type->name, "Entity_") || strstr(type->name, "Brickyard"))
            continue;
        json_t *expected = json_object_get(components, type->name);
        Blob *data = component_make(type->name, value_of(NULL));
        assert_string_equal(value_of(data).type, json_string_value(json_object_get(expected, "struct")));
        assert_struct_matches(value_of(data), catalogue, json_object_get(expected, "defaults"));
        blob_release(data);
        compared++;
    }
    assert_true(compared >= 5);
    json_decref(components);
    json_decref(catalogue);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(real_files_hold_what_an_independent_reader_finds),
        cmocka_unit_test(a_wire_object_without_an_index_reads),
        cmocka_unit_test(every_real_file_survives_both_containers),
        cmocka_unit_test(an_old_revision_opens_as_it_was),
        cmocka_unit_test(decoding_and_encoding_the_games_files_gives_the_same_bytes),
        cmocka_unit_test(the_schemas_in_our_files_are_the_games),
        cmocka_unit_test(our_component_types_have_the_games_fields_and_defaults),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
