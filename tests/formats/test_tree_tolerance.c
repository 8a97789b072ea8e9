// Trees with the slips and habits of other tools open, and say what they lose.
#include "base/text.h"
#include "formats/forge.h"
#include "support/test.h"

#include <stdio.h>
#include <string.h>

#define FIRST_CHUNK GRIDS "1/Chunks/0_0_0.mps"

// Frees the forge. There must be one warning, which holds `words`, or none if that is NULL.
static World *load_with_warning(Forge *forge, const char *words)
{
    World *world = NULL;
    LoadReport report;
    assert_ok(forge_load(forge, &world, &report, &error));
    assert_int_equal(report.warnings.count, words != NULL);
    if (words)
        assert_non_null(strstr(report.warnings.items[0], words));
    load_report_free(&report);
    about_free(forge);
    return world;
}

TEST(a_brick_whose_owner_is_not_listed_is_public)
{
    Forge forge = forge_minimal();
    forge_mps(&forge, FIRST_CHUNK, "[1 0 1 [0 [0 [1 2 [1 0 0 0 #10 # # # #00 [1 0 0 0 0");
    World *world = load_with_warning(&forge, "owner who is not listed");
    Brick brick;
    assert_true(world_get(world, 1, &brick));
    assert_int_equal(brick.traits.owner, OWNER_PUBLIC);
    assert_int_equal(brick.traits.original_owner, OWNER_PUBLIC);
    world_destroy(world);
}

// The game lists a type again when its struct changes, so the two need not share a row.
TEST(of_two_components_of_one_type_on_a_brick_the_first_is_kept)
{
    Forge forge = forge_minimal();
    forge_components(&forge, "[2 'Thing 'Thing [2 'Data 'Data [0",
                     "[{}, {'Data': {'A': 'u32'}, " COMPONENT_ROOT "}]", "[2 0 3 1 1 [4 0 0 1 1 7 7 8 9");
    World *world = load_with_warning(&forge, "one of that type already: 2");
    for (BrickId id = 1; id <= 2; id++) {
        assert_int_equal(fittings_of_brick(world, id)->components.count, 1);
        assert_int_equal(value_field(data_of(world, id, "Thing"), "A").integer, 6 + id);
    }
    world_destroy(world);
}

TEST(an_unknown_column_is_named_unless_it_is_empty)
{
    Forge forge = forge_minimal();
    forge_schema(&forge, "World/0/Bricks/WiresShared.schema",
                 "[{}, {'BRSavedWireChunkSoA': {'Bare': ['u8'], 'Flat': ['u8', null], 'WireColors': ['u8'],"
                 "'PendingPropagationFlags': ['u8', null]}}]");
    forge_mps(&forge, GRIDS "1/Wires/0_0_0.mps", "[0 # [1 0 #01");
    World *world = NULL;
    LoadReport report;
    assert_ok(forge_load(&forge, &world, &report, &error));
    assert_int_equal(report.drops.count, 1);
    assert_string_equal(report.drops.items[0], "the unknown column WireColors");
    load_report_free(&report);
    world_destroy(world);
    world_destroy(load_with_warning(&forge, "WireColors"));
}

TEST(json_reads_in_any_usual_encoding)
{
    static const char latin1[] = "{\"name\": \"Caf\xe9\", \"type\": \"prefab\"}";
    for (size_t encoding = 0; encoding < 3; encoding++) { // Latin-1, then UTF-16 both ways round
        Buffer text = {0};
        write_bytes(&text, encoding == 1 ? "\xff\xfe" : "\xfe\xff", encoding ? 2 : 0);
        for (const char *at = latin1; *at; at++) {
            const char padded[] = {0, *at, 0};
            write_bytes(&text, encoding == 2 ? padded : padded + 1, encoding ? 2 : 1);
        }
        Forge forge = forge_minimal();
        about_put_file(&forge, PATH_BUNDLE, buffer_bytes(&text));
        World *world = load_with_warning(&forge, NULL);
        assert_string_equal(world_about(world)->name, "Caf\xc3\xa9");
        assert_true(world_about(world)->is_prefab);
        world_destroy(world);
        array_free(&text);
    }
}

// Its markers for a column: `count` rows that are all `row`.
static void append_column(Buffer *markers, const char *start, const char *row, size_t count)
{
    write_bytes(markers, start, strlen(start));
    for (size_t i = 0; i < count; i++)
        write_bytes(markers, row, strlen(row));
}

// Every chunk is the same two blobs, so the file is tiny, though it unpacks to 170 MB.
TEST(a_world_of_equal_chunks_with_much_data_on_each_brick_opens)
{
    enum { CHUNKS = 200, ROWS = 1000, TEXT_BYTES = 850 };
    Buffer bricks = {0}, signs = {0}, index = {0};
    append_column(&bricks, "[1000", " 0", ROWS);
    append_column(&bricks, " 1 [0 [0 [0 [1000", " 0 0 0", ROWS);
    append_column(&bricks, " #", "10", ROWS);
    append_column(&bricks, " # # # #", "00", ROWS);
    append_column(&bricks, " [1000", " 0 0 0 5", ROWS);
    append_column(&signs, "[1 0 1000 [1000", "", 0);
    for (int row = 0; row < ROWS; row++) {
        char number[16];
        write_bytes(&signs, number, (size_t)snprintf(number, sizeof number, " %d", row));
    }
    for (int row = 0; row < ROWS; row++)
        append_column(&signs, " '", "x", TEXT_BYTES);
    write_u8(&bricks, 0);
    write_u8(&signs, 0);
    Forge forge = forge_minimal();
    forge_mps(&forge, FIRST_CHUNK, (const char *)bricks.items);
    forge_components(&forge, "[1 'Sign [1 'Data [0", "[{}, {'Data': {'Text': 'str'}, " COMPONENT_ROOT "}]",
                     (const char *)signs.items);

    append_column(&index, "[200 0 0 0", "", 0);
    for (int x = 1; x < CHUNKS; x++) {
        char place[24];
        write_bytes(&index, place, (size_t)snprintf(place, sizeof place, " %d 0 0", x));
        for (ChunkFile file = FILE_BRICKS; file <= FILE_COMPONENTS; file += FILE_COMPONENTS - FILE_BRICKS) {
            Blob *content = about_find_file(&forge, path_of_chunk(file, (ChunkKey){.grid = 1}).text)->content;
            const TreePath path = path_of_chunk(file, (ChunkKey){1, int3(x, 0, 0)});
            array_push(&forge.files, (CarriedFile){text_copy(path.text), blob_retain(content)});
        }
    }
    append_column(&index, " [0 [200", " 1000", CHUNKS);
    write_u8(&index, 0);
    forge_mps(&forge, GRIDS "1/ChunkIndex.mps", (const char *)index.items);
    World *world = load_with_warning(&forge, NULL);
    assert_int_equal(value_field(data_of(world, CHUNKS * ROWS, "Sign"), "Text").count, TEXT_BYTES);
    world_destroy(world);
    array_free(&bricks);
    array_free(&signs);
    array_free(&index);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_brick_whose_owner_is_not_listed_is_public),
        cmocka_unit_test(of_two_components_of_one_type_on_a_brick_the_first_is_kept),
        cmocka_unit_test(an_unknown_column_is_named_unless_it_is_empty),
        cmocka_unit_test(json_reads_in_any_usual_encoding),
        cmocka_unit_test(a_world_of_equal_chunks_with_much_data_on_each_brick_opens),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
