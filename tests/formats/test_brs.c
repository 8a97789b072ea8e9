#include "base/hash.h"
#include "base/text.h"
#include "formats/brs.h"
#include "formats/brs_about.h"
#include "formats/brs_sample.h"
#include "support/test.h"
#include "world/builder.h"
#include "world/component_types.h"

#include <string.h>

static const int documented[] = {1, 2, 3, 4, 8, 9, 10, 13, 14};

// Frees the file.
static Err read_file(Buffer file, World **world, LoadReport *report, Error *error)
{
    const Err result = brs_read(buffer_bytes(&file), NULL, world, report, error);
    array_free(&file);
    return result;
}

static World *load(BrsSample sample, LoadReport *report)
{
    World *world = NULL;
    assert_ok(read_file(brs_sample(sample), &world, report, &error));
    return world;
}

static uint64_t hash_of(BrsSample sample)
{
    World *world = load(sample, NULL);
    const uint64_t hash = world_content_hash(world, NULL);
    world_destroy(world);
    return hash;
}

static Brick brick_of(const World *world, BrickId id)
{
    Brick brick;
    assert_true(world_get(world, id, &brick));
    return brick;
}

static const Fittings *fittings_of(const World *world, BrickId id)
{
    BrickPlace place;
    assert_true(world_find(world, id, &place));
    const Fittings *fittings = cell_fittings(place.cell, place.row);
    assert_non_null(fittings);
    return fittings;
}

static Value settings_of(const World *world, BrickId id)
{
    return value_of(fittings_of(world, id)->components.items[0].data);
}

static uint32_t hex_of(Rgb color)
{
    return (uint32_t)(color.r << 16 | color.g << 8 | color.b);
}

static World *through_version_10(const World *world, DropList *drops)
{
    Buffer file = {0};
    World *again = NULL;
    assert_ok(brs_write(world, &(WriteOptions){.drops = drops}, &file, &error));
    assert_ok(read_file(file, &again, NULL, &error));
    return again;
}

static bool lists(const DropList *drops, const char *line)
{
    for (size_t i = 0; i < drops->count; i++)
        if (text_starts_with(drops->items[i], line))
            return true;
    return false;
}

static void check_sample_bricks(const World *world, int version)
{
    const Catalog *catalog = world_catalog(world);
    const Brick first = brick_of(world, 1), second = brick_of(world, 2), third = brick_of(world, 3);
    assert_true(int3_equal(first.position, int3(10, -20, 6)) &&
                int3_equal(second.position, int3(-70000, 0, 300)));
    assert_true(int3_equal(catalog_kind(catalog, third.kind)->half, int3(1, 200, 3)));
    assert_string_equal(catalog_text(catalog, catalog_kind(catalog, second.kind)->asset), "B_1x1_Round");
    assert_false(catalog_kind(catalog, second.kind)->is_resizable);
    assert_int_equal(second.orientation, 9);
    assert_int_equal(hex_of(first.traits.color), 0x102030);
    assert_int_equal(hex_of(second.traits.color), 0x405060);
    assert_int_equal(first.traits.material, version >= 2 ? MATERIAL_GLOW : MATERIAL_PLASTIC);
    assert_int_equal(first.traits.intensity, version >= 9 ? 7 : 5);
    assert_string_equal(
        catalog_text(catalog, catalog_physical_material(catalog, first.traits.physical_material)),
        version >= 9 ? "BPMC_Ice" : "BPMC_Default");
    assert_int_equal(first.traits.flags, BRICK_DEFAULT_FLAGS | BRICK_LINEAR_COLOR);
    assert_false(second.traits.flags & BRICK_VISIBLE);
    assert_int_equal(third.traits.flags & BRICK_STOPS_ALL,
                     (version >= 10 ? BRICK_STOPS_WEAPON : 0) | (version >= 14 ? BRICK_STOPS_PHYSICS : 0));

    const Owner *owner = catalog_owner(catalog, first.traits.owner);
    assert_string_equal(owner->name, version >= 3 ? "Zoë" : "PUBLIC");
    assert_string_equal(owner->display_name, version >= 13 ? "Shown" : owner->name);
    assert_string_equal(catalog_owner(catalog, second.traits.owner)->name,
                        version >= 3 ? SAMPLE_WIDE_NAME : "PUBLIC");
    assert_int_equal(third.traits.owner, OWNER_PUBLIC);
}

TEST(every_documented_version_gives_its_bricks)
{
    for (size_t i = 0; i < COUNT_OF(documented); i++) {
        LoadReport report;
        World *world = load((BrsSample){.version = documented[i]}, &report);
        assert_int_equal(world_brick_count(world), SAMPLE_BRICKS);
        assert_int_equal(report.format_version, documented[i]);
        assert_int_equal(report.owner_rows, documented[i] >= 3 ? 2 : 0);
        assert_int_equal(report.warnings.count, 0);
        check_sample_bricks(world, documented[i]);
        load_report_free(&report);
        world_destroy(world);
    }
}

TEST(an_undocumented_version_reads_as_the_neighbour_that_fits)
{
    static const int cases[][2] = {{5, 4}, {5, 8},   {6, 4},   {6, 8},   {7, 4},
                                   {7, 8}, {11, 10}, {11, 13}, {12, 10}, {12, 13}};
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_int_equal(hash_of((BrsSample){.version = cases[i][0], .layout = cases[i][1]}),
                         hash_of((BrsSample){.version = cases[i][1]}));
    World *world;
    assert_refused(read_file(brs_sample((BrsSample){.version = 6, .layout = 13}), &world, NULL, &error),
                   ERR_CORRUPT, "no known layout");
}

TEST(a_low_alpha_looks_like_glass_before_version_9_and_keeps_its_material)
{
    for (int version = 8; version <= 9; version++) {
        World *world = load((BrsSample){.version = version}, NULL);
        const Brick window = brick_of(world, 2), solid = brick_of(world, 3);
        assert_int_equal(window.traits.material, MATERIAL_PLASTIC);
        assert_int_equal(traits_look(&window.traits), version == 8 ? MATERIAL_GLASS : MATERIAL_PLASTIC);
        assert_int_equal(traits_look(&solid.traits), MATERIAL_PLASTIC);
        world_destroy(world);
    }
}

TEST(an_old_component_gets_todays_name_and_fields)
{
    LoadReport report;
    World *world = load((BrsSample){.version = 10}, &report);
    const Name type = fittings_of(world, 1)->components.items[0].type;
    assert_string_equal(catalog_text(world_catalog(world), type), "Component_PointLight");
    assert_true(report.spellings.count == 1 && report.spellings.items[0].name == type);
    assert_string_equal(catalog_text(world_catalog(world), report.spellings.items[0].as_spelt),
                        "BCD_PointLight");
    const Value lamp = settings_of(world, 1);
    assert_true(value_as_real(value_field(lamp, "Brightness")) == 33.5);
    assert_int_equal(value_as_integer(value_field(value_field(lamp, "Color"), "R")), 0x11);
    assert_int_equal(value_as_integer(value_field(lamp, "bEnabled")), 1);
    load_report_free(&report);
    world_destroy(world);
}

TEST(every_property_type_keeps_its_value)
{
    World *world = load((BrsSample){.version = 14}, NULL);
    const Value gate = settings_of(world, 2);
    assert_int_equal(value_field(gate, "Boolean").integer, 1);
    assert_int_equal(value_field(gate, "Integer").integer, -5);
    assert_int_equal(value_field(gate, "Integer64").integer, SAMPLE_BIG_INTEGER);
    assert_true(value_field(gate, "Double").real == 0.1);
    assert_int_equal(value_field(gate, "Byte").integer, 200);
    assert_string_equal(value_field(gate, "String").text, SAMPLE_WIDE_NAME);
    assert_string_equal(value_field(gate, "Class").text, "");
    assert_string_equal(value_field(gate, "Object").text, "BA_Tune");
    assert_string_equal(value_field(gate, "BRInventoryEntryPlan").text, "Plan");
    assert_true(value_field(value_field(gate, "Rotator"), "Yaw").real == 2);
    assert_true(value_field(value_field(gate, "Rotator3d"), "Roll").real == 6);
    assert_true(value_field(value_field(gate, "Vector3d"), "X").real == 7);
    assert_int_equal(value_field(value_field(gate, "IntVector"), "X").integer, -1);
    assert_int_equal(value_as_integer(value_field(gate, "WireGraphVariant")), INT64_MAX);
    assert_int_equal(value_unwrap(value_field(gate, "WireGraphPrimMathVariant")).kind, VALUE_BOOL);
    assert_string_equal(value_field(settings_of(world, 3), "WireGraphVariant").text, "WireGraphExec");
    world_destroy(world);
}

TEST(wires_join_the_named_ports)
{
    World *world = load((BrsSample){.version = 13}, NULL);
    const Catalog *catalog = world_catalog(world);
    assert_true(fittings_of(world, 1)->wires.count == 1 && fittings_of(world, 3)->wires.count == 1);
    const Wire wire = fittings_of(world, 1)->wires.items[0];
    assert_int_equal(wire.source, 2);
    assert_string_equal(catalog_text(catalog, wire.source_component), "Gate");
    assert_string_equal(catalog_text(catalog, wire.source_port), "Output");
    assert_string_equal(catalog_text(catalog, wire.target_component), "Component_PointLight");
    assert_string_equal(catalog_text(catalog, wire.target_port), "Brightness");
    world_destroy(world);
}

static World *load_with_warning(BrsSample sample, const char *words)
{
    LoadReport report;
    World *world = load(sample, &report);
    assert_int_equal(report.warnings.count, 1);
    assert_non_null(strstr(report.warnings.items[0], words));
    assert_int_equal(world_brick_count(world), SAMPLE_BRICKS);
    load_report_free(&report);
    return world;
}

TEST(an_unknown_property_type_spoils_only_its_own_settings)
{
    World *world =
        load_with_warning((BrsSample){.version = 13, .unknown_type = "Hologram\033"}, "'Hologram?'");
    assert_int_equal(settings_of(world, 2).kind, VALUE_NONE);
    assert_true(value_as_real(value_field(settings_of(world, 1), "Brightness")) == 33.5);
    world_destroy(world);
}

TEST(what_tools_get_wrong_opens_with_a_warning)
{
    world_destroy(
        load_with_warning((BrsSample){.version = 10, .extra_declared = 99999997}, "declares 100000000"));
    world_destroy(load_with_warning((BrsSample){.version = 4, .third_owner = 3}, "missing owner"));
}

TEST(a_short_palette_reads_alike_whether_or_not_its_index_takes_a_bit)
{
    for (int missing = 1; missing <= 2; missing++)
        assert_int_equal(
            hash_of((BrsSample){.version = 10, .missing_colors = missing}),
            hash_of((BrsSample){.version = 10, .missing_colors = missing, .has_wide_index = true}));
}

TEST(what_is_past_a_limit_is_refused_by_name)
{
    static const struct {
        BrsSample sample;
        Err code;
        const char *words;
    } cases[] = {
        {{.version = 15, .layout = 14}, ERR_UNSUPPORTED, "version 15"},
        {{.version = 0, .layout = 1}, ERR_UNSUPPORTED, "version 0"},
        {{.version = 10, .extra_declared = LIMIT_BRICKS}, ERR_LIMIT, "too many bricks"},
        {{.version = 10, .extra_declared = -4}, ERR_CORRUPT, "-1 bricks"},
        {{.version = 10, .third_x = LIMIT_COORDINATE + 1}, ERR_LIMIT, "brick 3: a brick's coordinate"},
        {{.version = 10, .third_growth = LIMIT_HALF_EXTENT}, ERR_LIMIT, "brick 3: its half extents"},
    };
    World *world;
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_refused(read_file(brs_sample(cases[i].sample), &world, NULL, &error), cases[i].code,
                       cases[i].words);
}

TEST(a_section_cannot_claim_more_than_its_bytes_could_unpack_to)
{
    World *world;
    Buffer file = brs_sample((BrsSample){.version = 4});
    memcpy(file.items + 5, (const uint32_t[]){1 << 20, 20}, 8);
    assert_refused(read_file(file, &world, NULL, &error), ERR_CORRUPT, "cannot unpack to");
}

TEST(a_section_cannot_be_far_larger_than_its_bricks_need)
{
    Buffer file = brs_sample((BrsSample){.version = 4});
    Reader reader = reader_of(buffer_bytes(&file));
    read_bytes(&reader, 5);
    for (int header = 0; header < 2; header++)
        read_bytes(&reader, read_u32(&reader) + 4);
    memcpy(file.items + (reader.at - file.items), &(uint32_t){LIMIT_BLOB_BYTES}, 4);
    World *world;
    assert_refused(read_file(file, &world, NULL, &error), ERR_LIMIT, "brick section is too large");
}

TEST(a_file_that_is_cut_anywhere_but_before_an_optional_section_is_refused)
{
    for (size_t i = 0; i < COUNT_OF(documented); i++) {
        Buffer file = brs_sample((BrsSample){.version = documented[i]});
        int opened = 0;
        for (size_t size = 0; size < file.count; size++) {
            World *world = NULL;
            opened += read_file((Buffer){mem_copy(file.items, size, 1), size, size}, &world, NULL, NULL) ==
                      ERR_NONE;
            world_destroy(world);
        }
        assert_int_equal(opened, (documented[i] >= 8) + (documented[i] >= 13));
        array_free(&file);
    }
}

TEST(the_author_map_description_and_preview_survive_version_10)
{
    World *world = load((BrsSample){.version = 8}, NULL), *again = through_version_10(world, NULL);
    static const char *const wanted[][2] = {{"Meta/Bundle.json", "René"},
                                            {"Meta/Bundle.json", "000000a0-0000-00a1-0000-00a2000000a3"},
                                            {"Meta/Bundle.json", "2020.01.01-00.00.00"},
                                            {"Meta/World.json", "Studio"},
                                            {"Meta/Screenshot.jpg", "JPEG"}};
    for (size_t i = 0; i < COUNT_OF(wanted); i++) {
        const CarriedFile *file = about_find_file(world_about(again), wanted[i][0]);
        assert_non_null(file);
        assert_non_null(memmem(file->content->data, file->content->size, wanted[i][1], strlen(wanted[i][1])));
    }
    assert_string_equal(world_about(again)->description, "Two\r\nlines");
    world_destroy(world);
    world_destroy(again);
}

TEST(the_writer_lists_what_version_10_lacks)
{
    DropList drops = {0};
    World *world = load((BrsSample){.version = 14}, NULL), *again = through_version_10(world, &drops);
    check_sample_bricks(again, 10);
    assert_true(lists(&drops, "2 wires") && lists(&drops, "2 components of newer types"));
    assert_true(lists(&drops, "some collision channels of 1 brick") &&
                lists(&drops, "the display name of 2 owners"));
    assert_int_equal(drops.count, 4);
    drop_list_free(&drops);
    world_destroy(world);
    world_destroy(again);
}

static Brick random_brick(Builder *builder, Random *random)
{
    static const char *const assets[] = {"PB_DefaultBrick", "PB_DefaultRamp", "PB_Ünknown", "B_2x2_Round",
                                         "B_Seat"};
    const char *asset = assets[random_between(random, 0, COUNT_OF(assets) - 1)];
    Int3 half;
    Brick brick = {.traits = traits_of(rgb_hex((uint32_t)random_next(random)))};
    for (int axis = 0; axis < 3; axis++) {
        half.axis[axis] = random_between(random, 0, 3) * (LIMIT_HALF_EXTENT / 3);
        brick.position.axis[axis] =
            random_between(random, -LIMIT_COORDINATE, LIMIT_COORDINATE) / (1 << 8 * axis);
    }
    assert_ok(catalog_add_kind(builder_catalog(builder), asset, asset[0] == 'B' ? NULL : &half, &brick.kind,
                               &error));
    brick.orientation = (Orientation)random_between(random, 0, ORIENTATION_COUNT - 1);
    brick.traits.material = (MaterialId)random_between(random, 0, MATERIAL_BUILT_IN_COUNT - 1);
    brick.traits.intensity = (uint8_t)random_between(random, 0, INTENSITY_MAX);
    brick.traits.flags ^= random_next(random) & (BRICK_VISIBLE | BRICK_STOPS_WEAPON | BRICK_STOPS_TOOL);
    brick.traits.flags |= BRICK_LINEAR_COLOR;
    return brick;
}

static void add_component(Builder *builder, BrickId id, const char *type, const char *field, Value value)
{
    ValueWriter writer = {0};
    value_begin(&writer, NULL, value_struct(""));
    value_put(&writer, field, value);
    value_end(&writer);
    Blob *given = value_finish(&writer);
    Component component = {.data = component_make(type, value_of(given))};
    assert_ok(catalog_add_name(builder_catalog(builder), type, &component.type, &error));
    assert_ok(builder_add_component(builder, id, component, &error));
    blob_release(component.data);
    blob_release(given);
}

TEST(what_version_10_can_hold_comes_back_equal_and_in_order)
{
    Random random = {3};
    for (BrickId count = 0; count < 2000; count = count * 3 + 1) {
        Builder *builder = builder_create(NULL);
        for (BrickId id = 1; id <= count; id++) {
            const Brick brick = random_brick(builder, &random);
            assert_ok(builder_add_brick(builder, GRID_MAIN, &brick, NULL, &error));
            if (id % 7 == 1)
                add_component(builder, id, "Component_Interact", "Message", value_text("Grüße 🧱"));
            if (id % 5 == 1)
                add_component(builder, id, "Component_ItemSpawn", "PickupScale", value_real(VALUE_F32, id));
        }
        DropList drops = {0};
        World *world = builder_finish(builder), *again = through_version_10(world, &drops);
        assert_int_equal(world_content_hash(again, NULL), world_content_hash(world, NULL));
        assert_int_equal(drops.count, 0);
        for (BrickId id = 1; id <= count; id++)
            assert_true(int3_equal(brick_of(world, id).position, brick_of(again, id).position));
        world_destroy(world);
        world_destroy(again);
    }
}

TEST(a_heap_of_bricks_on_one_spot_keeps_each_its_own_component)
{
    enum { COUNT = 3 * CELL_CAPACITY + 5 };
    Builder *builder = builder_create(NULL);
    const Brick brick = random_brick(builder, &(Random){4});
    for (BrickId id = 1; id <= COUNT; id++) {
        assert_ok(builder_add_brick(builder, GRID_MAIN, &brick, NULL, &error));
        add_component(builder, id, "Component_PointLight", "Radius", value_real(VALUE_F32, id));
    }
    World *world = builder_finish(builder), *again = through_version_10(world, NULL);
    for (BrickId id = 1; id <= COUNT; id++)
        assert_int_equal(value_as_integer(value_field(settings_of(again, id), "Radius")), id);
    world_destroy(world);
    world_destroy(again);
}

static void add_grid(Builder *builder, GridId id, const char *type, Pose pose)
{
    Entity entity = {.index = id, .pose = pose};
    Brick brick = {.position = int3(30, 0, 6),
                   .traits = traits_of(rgb_hex(0x808080)),
                   .orientation = ORIENTATION_UPRIGHT};
    assert_ok(catalog_add_name(builder_catalog(builder), type, &entity.type, &error));
    assert_ok(catalog_add_kind(builder_catalog(builder), "B_Seat", NULL, &brick.kind, &error));
    assert_ok(builder_add_entity(builder, &entity, &error));
    assert_ok(builder_add_brick(builder, id, &brick, NULL, &error));
}

TEST(a_moving_grid_joins_the_main_one_only_from_a_pose_on_its_lattice)
{
    const Quat quarter = quat_about(vec3(0, 0, 1), radians(90));
    Builder *builder = builder_create(NULL);
    builder_about(builder)->prefab_offset = int3(1000, 0, 0);
    add_grid(builder, 2, "Entity_DynamicBrickGrid", (Pose){vec3(100, 200.001F, 300), quarter});
    add_grid(builder, 3, "Entity_DynamicBrickGrid", (Pose){vec3(100, 200.5F, 300), quarter});
    add_grid(builder, 4, "Entity_DynamicBrickGrid",
             (Pose){vec3(0, 0, 0), quat_about(vec3(1, 0, 0), radians(2))});
    add_grid(builder, 5, "Entity_MicrochipDynamicBrickGrid", pose_identity());
    add_component(builder, 1, "Component_PointLight", "bEnabled", value_bool(false));

    DropList drops = {0};
    World *world = builder_finish(builder), *again = through_version_10(world, &drops);
    const Brick seat = brick_of(again, 1);
    assert_int_equal(world_brick_count(again), 1);
    assert_true(int3_equal(seat.position, int3(-900, 230, 306)));
    assert_int_equal(seat.orientation, ORIENTATION_UPRIGHT + 1);
    assert_int_equal(hex_of(seat.traits.color), 0x373737); // sRGB grey, as linear light
    assert_true(lists(&drops, "3 moving grids") && lists(&drops, "3 bricks") &&
                lists(&drops, "the motion of 1 grid"));
    assert_true(lists(&drops, "newer settings of 1 component"));
    drop_list_free(&drops);
    world_destroy(world);
    world_destroy(again);
}

TEST(an_author_is_taken_from_json_in_utf_16)
{
    Buffer json = {0};
    write_u16(&json, 0xfeff);
    for (const char *at =
             "{\"authors\": [{\"iD\": \"00000001-0000-0000-0000-0000000000aB\", \"name\": \"Zo\xeb\"}]}";
         *at; at++)
        write_u16(&json, (uint8_t)*at);
    About about = {0};
    about_put_file(&about, "Meta/Bundle.json", buffer_bytes(&json));
    BrsAbout fetched = brs_about_fetch(&about);
    assert_string_equal(fetched.author, "Zo\xc3\xab");
    assert_true(fetched.author_id.words[0] == 1 && fetched.author_id.words[3] == 0xab);
    brs_about_free(&fetched);
    about_free(&about);
    array_free(&json);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_documented_version_gives_its_bricks),
        cmocka_unit_test(an_undocumented_version_reads_as_the_neighbour_that_fits),
        cmocka_unit_test(a_low_alpha_looks_like_glass_before_version_9_and_keeps_its_material),
        cmocka_unit_test(an_old_component_gets_todays_name_and_fields),
        cmocka_unit_test(every_property_type_keeps_its_value),
        cmocka_unit_test(wires_join_the_named_ports),
        cmocka_unit_test(an_unknown_property_type_spoils_only_its_own_settings),
        cmocka_unit_test(what_tools_get_wrong_opens_with_a_warning),
        cmocka_unit_test(a_short_palette_reads_alike_whether_or_not_its_index_takes_a_bit),
        cmocka_unit_test(what_is_past_a_limit_is_refused_by_name),
        cmocka_unit_test(a_section_cannot_claim_more_than_its_bytes_could_unpack_to),
        cmocka_unit_test(a_section_cannot_be_far_larger_than_its_bricks_need),
        cmocka_unit_test(a_file_that_is_cut_anywhere_but_before_an_optional_section_is_refused),
        cmocka_unit_test(the_author_map_description_and_preview_survive_version_10),
        cmocka_unit_test(the_writer_lists_what_version_10_lacks),
        cmocka_unit_test(what_version_10_can_hold_comes_back_equal_and_in_order),
        cmocka_unit_test(a_heap_of_bricks_on_one_spot_keeps_each_its_own_component),
        cmocka_unit_test(a_moving_grid_joins_the_main_one_only_from_a_pose_on_its_lattice),
        cmocka_unit_test(an_author_is_taken_from_json_in_utf_16),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
