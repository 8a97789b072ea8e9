// Trees that are sound but unlike those of the corpus: old, new, written by tools, or holding our own data.
#include "base/text.h"
#include "formats/forge.h"
#include "formats/random_world.h"
#include "formats/same_world.h"
#include "platform/file.h"
#include "support/test.h"

#include <string.h>

#define SIDE_COMPONENTS "World/0/Brickyard/Grids/1/Components/0_0_0.bin"
#define ENTITY_SCHEMA "World/0/Entities/ChunksShared.schema"
#define STILL "#000000000000000000000000 #0000000000000000000000000000803f"

static World *load_forged(const Forge *forge)
{
    World *world = NULL;
    assert_ok(forge_load(forge, &world, NULL, &error));
    return world;
}

static void assert_survives(const World *world)
{
    char *folder = scratch_create(), *path = text_format("%s/copy", folder);
    World *stored = round_trip(world, path, FORMAT_BRDB, NULL);
    world_destroy(round_trip(stored, path, FORMAT_BRZ, NULL));
    world_destroy(stored);
    scratch_remove(folder);
    free(path);
}

static bool holds(const About *about, const char *path, const char *words)
{
    const CarriedFile *file = about_find_file(about, path);
    return file &&
           memmem(blob_bytes(file->content).data, blob_bytes(file->content).size, words, strlen(words));
}

// Also checks that Brickadia's own files hold all of the components, and returns their schema's first byte.
static uint8_t assert_survives_natively(const World *world)
{
    assert_survives(world);
    Forge written = forge_of_world(world);
    assert_null(about_find_file(&written, SIDE_COMPONENTS));
    const uint8_t first = about_find_file(&written, COMPONENT_SCHEMA)->content->data[0];
    about_free(&written);
    return first;
}

TEST(columns_are_found_by_name_and_absent_ones_get_their_defaults)
{
    Forge forge = forge_minimal();
    World *world = load_forged(&forge);
    const Catalog *catalog = world_catalog(world);
    Brick round, plain;
    assert_true(world_get(world, 1, &round));
    assert_true(world_get(world, 2, &plain));
    assert_true(int3_equal(round.position, int3(124, 24, 6)));
    assert_true(int3_equal(catalog_kind(catalog, plain.kind)->half, int3(20, 10, 6)));
    assert_string_equal(catalog_text(catalog, catalog_kind(catalog, round.kind)->asset), "B_1x1_Round");
    assert_int_equal(round.traits.flags, (BRICK_DEFAULT_FLAGS | BRICK_LINEAR_COLOR) & ~BRICK_STOPS_TOOL);
    assert_int_equal(plain.traits.flags,
                     BRICK_STOPS_WEAPON | BRICK_STOPS_INTERACTION | BRICK_VISIBLE | BRICK_LINEAR_COLOR);
    assert_int_equal(round.traits.color.r, 200);
    assert_int_equal(plain.traits.intensity, 10);
    assert_int_equal(plain.orientation, 17);
    assert_string_equal(catalog_text(catalog, catalog_material(catalog, plain.traits.material)),
                        "BMC_Future");
    assert_string_equal(catalog_owner(catalog, plain.traits.original_owner)->display_name, "Ann");
    assert_string_equal(catalog_owner(catalog, 2)->name, "Zo\xc3\xab"); // who owns nothing
    assert_survives(world);
    world_destroy(world);
    about_free(&forge);
}

TEST(an_object_in_an_old_wire_variant_reads_with_or_without_its_index)
{
    static const char *const forms[] = {"[1 0 2 [2 0 1 3 1 -9007199254740993",
                                        "[1 0 2 [4 0 1 0 1 3 0 1 -9007199254740993"};
    for (size_t has_index = 0; has_index < COUNT_OF(forms); has_index++) {
        Forge forge = forge_minimal();
        forge_components(&forge, "[1 'Gate [1 'GateData [1 'BRItemBase 'Bow",
                         "[{}, {'GateData': {'Input': 'wire_graph_variant'}," COMPONENT_ROOT "}]",
                         forms[has_index]);
        World *world = load_forged(&forge);
        const Value input = value_field(data_of(world, 1, "Gate"), "Input");
        assert_string_equal(input.type, "WireGraphVariant");
        assert_string_equal(value_unwrap(input).text, has_index ? "Bow" : "");
        assert_true(value_as_integer(value_field(data_of(world, 2, "Gate"), "Input")) == -9007199254740993);
        assert_int_equal(assert_survives_natively(world), 0x93);
        world_destroy(world);
        about_free(&forge);
    }
}

TEST(a_struct_that_the_schema_lacks_is_empty_if_no_bytes_are_left_over)
{
    Forge forge = forge_minimal();
    forge_components(&forge, "[2 'Unused 'Marker [2 'UnusedData 'MarkerData [0", "[{}, {" COMPONENT_ROOT "}]",
                     "[2 0 0 1 1 [1 1");
    World *world = load_forged(&forge);
    assert_int_equal(data_of(world, 2, "Marker").kind, VALUE_NONE);
    assert_survives_natively(world);
    world_destroy(world);
    about_free(&forge);
}

static Forge forge_generation_3(void)
{
    Forge forge = forge_minimal();
    forge_components(
        &forge, "[2 'Vertex 'Other [2 'VertexData 'None [0",
        "{'types': ['str', 'Mood', 'Vector'], 'structs': {" COMPONENT_ROOT ","
        "'Vector': {'X': 'f64', 'Y': 'f64', 'Z': 'f64'}, 'Padded': {'A': 'u8', 'B': 'u32', 'C': 'u16'},"
        "'At': {'X': 'i16', 'Y': 'i16', 'Z': 'i16'},"
        "'BRSavedBrickRef': {'BrickIndexInChunk': 'u32', 'GridPersistentIndex': 'u32', 'ChunkIndex': 'At'},"
        "'VertexData': {'Byte': 'u8', 'Nothing': 'nil', 'Choice': 'WireValue', 'Near': 'WireValue',"
        " 'Far': 'component_handle', 'Gone': 'brick_handle', 'List': 'dynamic_array', 'Table': 'dynamic_map',"
        " 'Weak': 'weak_object', 'Flat': ['Padded', null], 'Pair': ['i8', 2], 'Plain': {'Str': 'Bool'}}},"
        "'variants': {'WireValue': ['Bool', 'dynamic_enum', 'BRSavedBrickRef']},"
        "'enums': {'Mood': {'Mood::Calm': 0, 'Mood::Wild': 7, 'Mood::MAX': 8}}}",
        "[2 0 1 1 1 [2 0 1  200  1 1 7  2 1 0 0 0 0  1 1 0 0 0 1  99 0 0 0 0  2 [1 1.5 2 3  0 1 {1 'k 0"
        " 5 #010000000200000003000000 -1 1 {1 'yes true");
    return forge;
}

TEST(generation_3_reads_and_is_written_as_generation_3)
{
    Forge forge = forge_generation_3();
    World *world = load_forged(&forge);
    const Value data = data_of(world, 1, "Vertex");
    assert_int_equal(value_field(data, "Byte").integer, 200);
    assert_string_equal(value_unwrap(value_field(data, "Choice")).text, "Mood::Wild");
    assert_int_equal(value_unwrap(value_field(data, "Near")).kind, VALUE_BRICK);
    assert_int_equal(value_unwrap(value_field(data, "Near")).integer, 2);
    assert_int_equal(value_field(data, "Far").integer, 2);
    assert_string_equal(value_field(data, "Far").text, "Other");
    assert_int_equal(value_field(data, "Gone").integer, 0);
    assert_string_equal(value_field(data, "Weak").text, "");
    assert_int_equal(value_field(data, "Pair").count, 2);
    assert_string_equal(value_unwrap(value_field(data, "Table")).type, "Mood");
    Value item;
    ValueWalk list = value_walk(value_unwrap(value_field(data, "List"))),
              flat = value_walk(value_field(data, "Flat"));
    assert_true(value_next(&list, &item) && value_field(item, "X").real == 1.5);
    assert_true(value_next(&flat, &item) && value_field(item, "B").integer == 2 &&
                value_field(item, "C").integer == 3);
    assert_int_equal(assert_survives_natively(world), 0x84);

    place_plain(world, GRID_MAIN, int3(5, 5, 6)); // It takes row 0, so every reference must move.
    assert_survives_natively(world);
    Forge written = forge_of_world(world);
    assert_true(holds(&written, COMPONENT_SCHEMA, "Mood::MAX"));
    about_free(&written);
    world_destroy(world);
    about_free(&forge);
}

static void forge_entities(Forge *forge)
{
    forge_schema(
        forge, "World/0/GlobalData.schema",
        "[{}, {}, {'BRSavedGlobalDataSoA': {'BasicBrickAssetNames': ['str'], 'ProceduralBrickAssetNames': "
        "['str'],"
        "'MaterialAssetNames': ['str'], 'ComponentWirePortNames': ['str'], 'ComponentTypeNames': ['str'],"
        "'ComponentDataStructNames': ['str'], 'EntityTypeNames': ['str'], 'GlobalGridEntityTypeIndex': 'i32',"
        "'PrefabSpawnInstanceIndices': ['u32']}}]");
    forge_schema(forge, "World/0/Entities/ChunkIndex.schema",
                 "[{}, {'At': {'X': 'i16', 'Y': 'i16', 'Z': 'i16'}, 'BRSavedEntityChunkIndexSoA': {"
                 "'NextPersistentIndex': 'u32', 'Chunk3DIndices': ['At'], 'NumEntities': ['u32']}}]");
    forge_mps(forge, PATH_ENTITY_INDEX, "40 [3 0 0 0 -1 0 2 5 5 5 [3 1 1 0");
    forge_schema(
        forge, ENTITY_SCHEMA,
        "[{}, {'Run': {'TypeIndex': 'u32', 'NumEntities': 'u32'}, 'V': {'X': 'f32', 'Y': 'f32', 'Z': 'f32'},"
        "'Q': {'X': 'f32', 'Y': 'f32', 'Z': 'f32', 'W': 'f32'}, 'BP_BrickGrid_Global_C': {'Tag': 'str'},"
        "'BP_Entity_MicrochipDynamicBrickGrid_C': {'bCollapsed': 'bool'},"
        "'BRSavedEntityChunkSoA': {'TypeCounters': ['Run'], 'PersistentIndices': ['u32'],"
        "'PrefabSpawnInstanceIndices': ['u32'], 'Locations': ['V', null], 'Rotations': ['Q', null]}}]");
    forge_mps(forge, "World/0/Entities/Chunks/0_0_0.mps", "[1 0 1 [1 7 [1 3 " STILL " false");
    forge_mps(forge, "World/0/Entities/Chunks/-1_0_2.mps", "[1 1 1 [1 1 [1 0 " STILL " 'main");
}

static Forge forge_microchip(const char *wires)
{
    Forge forge = forge_minimal();
    forge_components(
        &forge, "[1 'Chip [1 'None [2 'Entity_MicrochipDynamicBrickGrid 'Entity_GlobalBrickGrid 1 [1 3",
        "[{}, {}, {'Run': {'TypeIndex': 'u32', 'NumInstances': 'u32'}, 'BRSavedComponentChunkSoA': {"
        "'ComponentTypeCounters': ['Run'], 'ComponentBrickIndices': ['u32'],"
        "'MicrochipBrickIndices': ['u32'], 'MicrochipBrickGridReferences': ['u32']}}]",
        "[1 0 1 [1 1 [1 1 [1 7");
    forge_entities(&forge);
    forge_mps(&forge, GRIDS "7/ChunkIndex.mps", "[1 -1 -1 -1 [0 [1 2");
    about_put_file(&forge, GRIDS "7/Chunks/-1_-1_-1.mps",
                   blob_bytes(about_find_file(&forge, GRIDS "1/Chunks/0_0_0.mps")->content));
    forge_schema(
        &forge, "World/0/Bricks/WiresShared.schema",
        "[{}, {'At': {'X': 'i16', 'Y': 'i16', 'Z': 'i16'},"
        "'End': {'BrickIndexInChunk': 'u32', 'Note': 'str', 'ComponentTypeIndex': 'u16', 'PortIndex': 'u16'},"
        "'Far': {'GridPersistentIndex': 'u32', 'ChunkIndex': 'At', 'BrickIndexInChunk': 'u32',"
        " 'ComponentTypeIndex': 'u16', 'PortIndex': 'u16'},"
        "'BRSavedWireChunkSoA': {'RemoteWireSources': ['Far'], 'RemoteWireTargets': ['End']}}]");
    forge_mps(&forge, GRIDS "1/Wires/0_0_0.mps", wires);
    return forge;
}

TEST(a_microchip_keeps_its_grid_its_entity_and_the_wires_across)
{
    Forge forge = forge_microchip("[1 7 -1 -1 -1 0 0 0 [1 1 'new 0 1");
    World *world = load_forged(&forge);
    const Fittings *chip = fittings_of_brick(world, 2);
    Brick inner;
    assert_int_equal(chip->chip_grid, 7);
    assert_string_equal(catalog_text(world_catalog(world), chip->wires.items[0].target_port), "In");
    assert_true(world_get(world, chip->wires.items[0].source, &inner));
    assert_true(int3_equal(inner.position, int3(-900, -1000, -1018)));
    assert_int_equal(world_entity_count(world), 1);
    assert_int_equal(world_entity(world, 7)->spawn_instance, 3);
    const About *about = world_about(world);
    assert_int_equal(about->next_entity_index, 40);
    assert_string_equal(value_field(value_of(about->main_grid_entity.data), "Tag").text, "main");
    assert_int_equal(value_field(value_of(about->other_global_data), "PrefabSpawnInstanceIndices").count, 1);
    assert_survives_natively(world);
    world_destroy(world);
    about_free(&forge);
}

TEST(a_wire_from_a_chunk_that_is_gone_is_left_out_with_a_warning)
{
    Forge forge = forge_microchip("[1 7 3 3 3 0 0 0 [1 1 ' 0 1");
    World *world = NULL;
    LoadReport report;
    assert_ok(forge_load(&forge, &world, &report, &error));
    assert_int_equal(fittings_of_brick(world, 2)->wires.count, 0);
    assert_int_equal(report.warnings.count, 1);
    load_report_free(&report);
    world_destroy(world);
    about_free(&forge);
}

TEST(unknown_files_and_json_keys_are_carried_through)
{
    static const char *const paths[] = {"Prefabs/Uploads/AB12.brz", "World/0/Brickyard/Later.bin",
                                        "World/0/Bricks/Grids/1/Notes/0_0_0.mps", "Empty", "\xc3\xa9/a b"};
    Forge forge = forge_minimal();
    for (size_t i = 0; i < COUNT_OF(paths); i++)
        forge_text(&forge, paths[i], i == 3 ? "" : paths[i]);
    forge_text(&forge, PATH_BUNDLE,
               "\xef\xbb\xbf{\r\n\t\"type\": \"Prefab\", \"name\": \"Caf\xc3\xa9\", \"future\": "
               "9007199254740993\r\n}\r\n");
    forge_text(&forge, PATH_PREFAB,
               "{\"addedGlobalGridOffset\": {\"x\": -120, \"y\": 30.0, \"z\": 4}, \"later\": true}");
    World *world = load_forged(&forge);
    About *about = world_edit_about(world);
    assert_string_equal(about->name, "Caf\xc3\xa9");
    assert_true(about->is_prefab && int3_equal(about->prefab_offset, int3(-120, 30, 4)));
    assert_survives(world);
    Forge written = forge_of_world(world);
    for (size_t i = 0; i < about->files.count; i++)
        assert_true(bytes_equal(blob_bytes(about->files.items[i].content),
                                blob_bytes(about_find_file(&written, about->files.items[i].path)->content)));
    assert_int_equal(about->files.count, COUNT_OF(paths) + 2);
    assert_null(about_find_file(&written, PATH_WORLD));
    about_free(&written);

    assert_ok(world_settle(world, &error));
    about->description = text_copy("broken \xff text");
    written = forge_of_world(world);
    assert_null(about_find_file(&written, PATH_PREFAB));
    assert_true(holds(&written, PATH_WORLD, "Plate") && holds(&written, PATH_BUNDLE, "\"World\""));
    assert_true(holds(&written, PATH_BUNDLE, "9007199254740993") &&
                holds(&written, PATH_BUNDLE, "broken \xef\xbf\xbd text"));
    about_free(&written);
    world_destroy(world);
    about_free(&forge);
}

TEST(a_new_prefab_gets_its_pivots_from_its_bricks)
{
    World *world = world_create();
    place_plain(world, GRID_MAIN, int3(105, 5, 6));
    world_edit_about(world)->is_prefab = true;
    world_edit_about(world)->prefab_offset = int3(-28, 0, 0);
    Forge written = forge_of_world(world);
    assert_true(holds(&written, PATH_PREFAB, "\"x\": 77.0") && holds(&written, PATH_BUNDLE, "\"Prefab\""));
    assert_survives(world);
    about_free(&written);
    world_destroy(world);
}

TEST(each_chunk_of_a_database_is_read_by_the_schema_of_its_time)
{
    char *folder = scratch_create(), *path = text_format("%s/old.brdb", folder);
    Forge forge = forge_minimal();
    forge_components(&forge, "[1 'Lamp [1 'LampData [0",
                     "[{}, {'LampData': {'Power': 'f32', 'Old': 'bool'}," COMPONENT_ROOT "}]",
                     "[1 0 1 [1 0 2.5 true");
    forge_revision(&forge, path, 1000);
    forge_schema(&forge, COMPONENT_SCHEMA,
                 "[{}, {}, {'LampData': {'Label': 'str', 'Power': 'i64'}," COMPONENT_ROOT "}]");
    forge_mps(&forge, GRIDS "1/ChunkIndex.mps", "[2 0 0 0 1 0 0 [0 [2 2 2");
    about_put_file(&forge, GRIDS "1/Chunks/1_0_0.mps",
                   blob_bytes(about_find_file(&forge, GRIDS "1/Chunks/0_0_0.mps")->content));
    forge_mps(&forge, GRIDS "1/Components/1_0_0.mps", "[1 0 1 [1 0 'new 9");
    forge_revision(&forge, path, 2000);

    World *world = must_load(path), *old = NULL;
    assert_true(value_field(data_of(world, 1, "Lamp"), "Power").real == 2.5);
    assert_int_equal(value_field(data_of(world, 3, "Lamp"), "Power").integer, 9);
    assert_ok(world_load(path, &(LoadOptions){.revision = 2}, &old, NULL, &error));
    assert_int_equal(world_brick_count(old), 2);
    world_destroy(old);
    assert_refused(world_load(path, &(LoadOptions){.revision = 9}, &old, NULL, &error), ERR_MISSING,
                   "no revision 9");
    assert_survives(world);

    // Without our side data, other programs see one layout that has the fields of both.
    Forge written = forge_of_world(world);
    about_remove_file(&written, "World/0/Brickyard/Grids/1/Components/1_0_0.bin");
    World *seen = load_forged(&written);
    assert_string_equal(value_field(data_of(seen, 3, "Lamp"), "Label").text, "new");
    assert_true(value_as_real(value_field(data_of(seen, 3, "Lamp"), "Power")) == 9);
    assert_int_equal(value_field(data_of(seen, 3, "Lamp"), "Old").kind, VALUE_BOOL);
    world_destroy(seen);
    about_free(&written);
    world_destroy(world);
    about_free(&forge);
    scratch_remove(folder);
    free(path);
}

// The game lists a type again when it renames its struct, and leaves old chunks as they are.
TEST(a_type_with_an_old_and_a_new_struct_is_written_under_the_new)
{
    char *folder = scratch_create(), *path = text_format("%s/old.brdb", folder);
    Forge forge = forge_minimal();
    forge_components(&forge, "[2 'Hinge 'Hinge [2 'OldData 'NewData [0",
                     "[{}, {'OldData': {'Angle': 'f32'}," COMPONENT_ROOT "}]", "[1 0 1 [1 0 2.5");
    forge_revision(&forge, path, 1000);
    forge_schema(&forge, COMPONENT_SCHEMA, "[{}, {'NewData': {'Angle': 'f32'}," COMPONENT_ROOT "}]");
    forge_mps(&forge, GRIDS "1/ChunkIndex.mps", "[2 0 0 0 1 0 0 [0 [2 2 2");
    about_put_file(&forge, GRIDS "1/Chunks/1_0_0.mps",
                   blob_bytes(about_find_file(&forge, GRIDS "1/Chunks/0_0_0.mps")->content));
    forge_mps(&forge, GRIDS "1/Components/1_0_0.mps", "[1 1 1 [1 0 9");
    forge_revision(&forge, path, 2000);

    World *world = must_load(path);
    assert_survives(world);
    Forge written = forge_of_world(world);
    assert_true(holds(&written, PATH_GLOBAL_DATA, "NewData") &&
                !holds(&written, COMPONENT_SCHEMA, "OldData"));
    about_free(&written);
    world_destroy(world);
    about_free(&forge);
    scratch_remove(folder);
    free(path);
}

TEST(side_data_is_ignored_once_another_program_rewrites_its_chunk)
{
    Forge forge = forge_minimal();
    World *world = load_forged(&forge), *seen = NULL;
    place_plain(world, GRID_MAIN, int3(5, 5, 6)); // sRGB, among linear bricks
    Forge written = forge_of_world(world);
    Blob *chunk = about_find_file(&written, GRIDS "1/Chunks/0_0_0.mps")->content;
    chunk->data[chunk->size - 2] ^= 1; // the last brick's intensity
    LoadReport report;
    assert_ok(forge_load(&written, &seen, &report, &error));
    assert_int_equal(report.warnings.count, 1);
    Brick brick;
    assert_true(world_get(seen, 1, &brick));
    assert_true(brick.traits.flags & BRICK_LINEAR_COLOR);
    assert_int_equal(brick.traits.color.r, rgb_to_linear(rgb_hex(0x804020)).r);
    load_report_free(&report);
    world_destroy(seen);
    about_free(&written);
    world_destroy(world);
    about_free(&forge);
}

TEST(any_world_at_all_survives_both_containers)
{
    for (uint64_t seed = 0; seed < 40; seed++) {
        World *world = random_world(seed, 10 * (int)seed);
        assert_survives(world);
        world_destroy(world);
    }
}

static void fit_sign(World *world, Edit *edit, BrickId id, const char *field, Value value)
{
    ValueWriter writer = {0};
    value_begin(&writer, NULL, value_struct("SignData"));
    value_put(&writer, field, value);
    value_end(&writer);
    Component sign = {.data = value_finish(&writer)};
    assert_ok(catalog_add_name(world_catalog(world), "Sign", &sign.type, &error));
    Fittings *fittings = fittings_copy(NULL);
    few_push(&fittings->components, sign);
    edit_fit(edit, id, fittings);
    fittings_release(fittings);
}

// It needs every sort of side data.
static World *world_of_version_1(void)
{
    Forge forge = forge_microchip("[1 7 -1 -1 -1 0 0 0 [1 1 ' 0 1");
    World *world = load_forged(&forge);
    const BrickId icy = place_plain(world, GRID_MAIN, int3(5, 5, 6));
    Brick brick;
    assert_true(world_get(world, icy, &brick));
    brick.traits.flags |= BRICK_LOW_ALPHA;
    assert_ok(catalog_add_physical_material(world_catalog(world), "BPMC_Ice", &brick.traits.physical_material,
                                            &error));
    Edit edit = {0};
    edit_change(&edit, icy, &brick);
    fit_sign(world, &edit, icy, "Text", value_text("Hello"));
    fit_sign(world, &edit, 1, "Target", (Value){.kind = VALUE_BRICK, .type = "brick_handle", .integer = 4});
    assert_ok(world_apply(world, &edit, NULL, &error));
    edit_free(&edit);
    about_free(&forge);
    return world;
}

// These two were written by the first release. They must open for ever, so never make them again.
TEST(files_of_version_1_still_open)
{
    char *folder = text_from_bytes(__FILE__, (size_t)(path_file_name(__FILE__) - __FILE__));
    char *archive = text_format("%ssaves/version1.brz", folder),
         *database = text_format("%ssaves/version1.brdb", folder);
    World *from_archive = must_load(archive), *from_database = NULL;
    LoadReport report;
    assert_ok(world_load(database, NULL, &from_database, &report, &error));
    assert_true(report.is_ours);
    assert_int_equal(report.warnings.count, 0);
    assert_same_world(from_archive, from_database);
    World *expected = world_of_version_1();
    assert_same_world(expected, from_archive);
    world_destroy(expected);
    load_report_free(&report);
    world_destroy(from_archive);
    world_destroy(from_database);
    free(folder);
    free(archive);
    free(database);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(columns_are_found_by_name_and_absent_ones_get_their_defaults),
        cmocka_unit_test(an_object_in_an_old_wire_variant_reads_with_or_without_its_index),
        cmocka_unit_test(a_struct_that_the_schema_lacks_is_empty_if_no_bytes_are_left_over),
        cmocka_unit_test(generation_3_reads_and_is_written_as_generation_3),
        cmocka_unit_test(a_microchip_keeps_its_grid_its_entity_and_the_wires_across),
        cmocka_unit_test(a_wire_from_a_chunk_that_is_gone_is_left_out_with_a_warning),
        cmocka_unit_test(unknown_files_and_json_keys_are_carried_through),
        cmocka_unit_test(a_new_prefab_gets_its_pivots_from_its_bricks),
        cmocka_unit_test(each_chunk_of_a_database_is_read_by_the_schema_of_its_time),
        cmocka_unit_test(a_type_with_an_old_and_a_new_struct_is_written_under_the_new),
        cmocka_unit_test(side_data_is_ignored_once_another_program_rewrites_its_chunk),
        cmocka_unit_test(any_world_at_all_survives_both_containers),
        cmocka_unit_test(files_of_version_1_still_open),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
