// Content packs, and their glTF models.
#include "base/text.h"
#include "formats/exhibit.h"
#include "formats/mode_file.h"
#include "formats/packs.h"
#include "formats/save.h"
#include "platform/file.h"
#include "support/forms.h"
#include "support/test.h"

#include "base/encoding.h"
#include "base/hash.h"
#include "formats/pack/wav.h"
#include <string.h>
#include <unistd.h>

static void put_file(const char *folder, const char *name, Bytes content)
{
    char *path = text_format("%s/%s", folder, name);
    assert_ok(file_write(path, content, &error));
    free(path);
}

static Bytes bytes_of_text(const char *text)
{
    return (Bytes){(const uint8_t *)text, strlen(text)};
}

// The sample pack's file, with the first `old` in it replaced, if that is not NULL.
static void put_sample(const char *folder, const char *name, const char *sample, const char *old,
                       const char *changed)
{
    char *garden = source_path("tests/support/garden"), *path = text_format("%s/%s", garden, sample);
    Buffer content = {0};
    assert_ok(file_read(path, PACK_MOST_BYTES, &content, &error));
    char *text = text_from_file(buffer_bytes(&content)), *at = old ? strstr(text, old) : NULL;
    assert_true(at || !old);
    char *edited = at ? text_format("%.*s%s%s", (int)(at - text), text, changed, at + strlen(old)) : NULL;
    put_file(folder, name, edited ? bytes_of_text(edited) : buffer_bytes(&content));
    array_free(&content);
    free(edited);
    free(text);
    free(path);
    free(garden);
}

static Err read_with(const char *folder, const char *keys, Pack **out, Error *error)
{
    char *manifest = text_format("\xef\xbb\xbf{\r\n%s,\r\n\r\n\"name\": \"Mine\", \"pack\": 1}\r\n", keys);
    put_file(folder, PACK_MANIFEST, bytes_of_text(manifest));
    free(manifest);
    return pack_read_folder(folder, out, error);
}

#define MODEL(path) "\"props\": [{\"name\": \"a\", \"model\": \"" path "\"}]"

TEST(a_pack_is_read_from_its_folder_and_alike_from_its_bundle)
{
    char *folder = source_path("tests/support/garden");
    Pack *read[2];
    assert_ok(pack_read_folder(folder, &read[0], &error));
    assert_ok(pack_read_bundle(blob_bytes(read[0]->bundle), &read[1], &error));
    assert_memory_equal(&read[0]->hash, &read[1]->hash, sizeof(PackHash));
    for (int i = 0; i < 2; i++) {
        Packs packs = {1, {read[i]}};
        const PackProp *obelisk = packs_prop(&packs, "garden/obelisk");
        assert_true(int3_equal(obelisk->size, int3(20, 40, 80)));
        assert_int_equal(obelisk->faces->faces[DETAIL_FULL].count, 6);
        assert_float_equal(packs_surface(&packs, "garden/tiles")->period, 20, 0);
        assert_string_equal(packs_composition(&packs, "garden/beacon")->prop, "garden/obelisk");
        assert_int_equal(packs_composition(&packs, "garden/beacon")->ingredients.count, 2);
        packs_free(&packs);
    }
    free(folder);
}

TEST(a_build_that_is_exported_as_glb_comes_back_as_a_prop_of_its_size)
{
    char *folder = scratch_create(), *path = text_format("%s/Build.GLB", folder);
    World *world = world_create();
    const Form wall = wall_to(100, 0);
    add_part(world, GRID_MAIN, &wall);
    assert_ok(world_write(world, path, FORMAT_GLB, NULL, &error));
    Pack *pack;
    assert_ok(read_with(folder, MODEL("Build.GLB"), &pack, &error));
    assert_string_equal(pack->props.items[0].label.name, "mine/a");
    assert_true(int3_equal(pack->props.items[0].size, int3(6, 100, 72)));
    pack_release(pack);
    world_destroy(world);
    free(path);
    scratch_remove(folder);
}

TEST(no_path_leaves_the_pack_and_it_holds_no_code)
{
    char *outer = scratch_create(), *folder = text_format("%s/pack", outer),
         *link = text_format("%s/link.gltf", folder),
         *absolute = text_format(MODEL("%s/outside.gltf"), outer);
    Pack *pack;
    assert_ok(folder_make(folder, &error));
    put_sample(outer, "outside.gltf", "models/obelisk.gltf", NULL, NULL);
    assert_int_equal(symlink("../outside.gltf", link), 0);
    assert_refused(read_with(folder, MODEL("../outside.gltf"), &pack, &error), ERR_DENIED, "props[0].model");
    assert_refused(read_with(folder, MODEL("a/../../outside.gltf"), &pack, &error), ERR_DENIED,
                   "inside the pack");
    assert_refused(read_with(folder, absolute, &pack, &error), ERR_DENIED, "inside the pack");
    assert_refused(read_with(folder, MODEL("link.gltf"), &pack, &error), ERR_DENIED, "leaves the pack");
    assert_refused(read_with(folder, MODEL("plugin.so"), &pack, &error), ERR_DENIED, "holds only");
    put_sample(folder, "a.gltf", "models/obelisk.gltf",
               "\"uri\": ", "\"uri\": \"%2e%2e/outside.bin\", \"name\": ");
    assert_refused(read_with(folder, MODEL("a.gltf"), &pack, &error), ERR_DENIED, "inside the pack");
    free(absolute);
    free(link);
    free(folder);
    scratch_remove(outer);
}

static void assert_says(const char *folder, const char *keys, const char *place, const char *words)
{
    Error error;
    assert_int_not_equal(read_with(folder, keys, &(Pack *){0}, &error), ERR_NONE);
    if (!strstr(error.message, PACK_MANIFEST) || !strstr(error.message, place) ||
        !strstr(error.message, words))
        fail_msg("%s and %s are not in: %s", place, words, error.message);
}

TEST(what_is_wrong_is_reported_by_file_and_key_and_sizes_are_capped)
{
    static const char *const damage[][3] = {{"\"count\": 5", "\"count\": 500", "accessors[0]"},
                                            {"\"count\": 5", "\"count\": 4", "meshes[0].primitives[0]"},
                                            {"\"byteOffset\": 60", "\"byteOffset\": 90", "accessors[1]"},
                                            {"{\"mesh\": 0}", "{\"mesh\": 0, \"children\": [0]}", "nodes[0]"},
                                            {"{\"mesh\": 0}", "{\"mesh\": 3}", "nodes[0].mesh"}};
    char *folder = scratch_create();
    for (size_t i = 0; i < COUNT_OF(damage); i++) {
        put_sample(folder, "a.gltf", "models/obelisk.gltf", damage[i][0], damage[i][1]);
        assert_says(folder, MODEL("a.gltf"), "a.gltf", damage[i][2]);
    }
    put_sample(folder, "a.gltf", "models/obelisk.gltf", "{\"mesh\": 0}",
               "{\"mesh\": 0, \"scale\": [90, 90, 90]}");
    assert_says(folder, MODEL("a.gltf"), "props[0]", "at most 1000 units");
    assert_says(folder, MODEL("absent.glb"), "props[0].model", "absent.glb");
    assert_says(folder, "\"prop\": []", "prop", "key");
    Buffer swarm = {0}; // of 3 MiB, which would take 260 to hold
    write_bytes(&swarm, "[{}", 3);
    for (int i = 0; i < 1 << 20; i++)
        write_bytes(&swarm, ",{}", 3);
    write_u8(&swarm, ']');
    put_file(folder, "a.gltf", buffer_bytes(&swarm));
    array_free(&swarm);
    assert_says(folder, MODEL("a.gltf"), "a.gltf", "too many values");
    assert_says(folder, "\"compositions\": [{\"name\": \"a\", \"prop\": \"ufo\", \"components\": []}]",
                "compositions[0].prop", "ufo");
    assert_says(folder,
                "\"compositions\": [{\"name\": \"a\", \"prop\": \"chair\", \"components\": [{\"type\": "
                "\"Component_PointLight\", \"fields\": {\"Radius\": \"far\"}}]}]",
                "components[0].fields.Radius", "number");

    const char *const surface = "\"surfaces\": [{\"name\": \"a\", \"image\": \"a.png\"}]";
    static const uint8_t wide[] = {0x89, 'P', 'N', 'G', '\r', '\n', 0x1a, '\n', 0, 0, 0, 13,
                                   'I',  'H', 'D', 'R', 0,    0,    4,    1,    0, 0, 0, 9};
    put_file(folder, "a.png", (Bytes){wide, sizeof wide});
    assert_says(folder, surface, "surfaces[0].image", "1024 pixels");
    put_file(folder, "a.png", bytes_of_text("JFIF"));
    assert_says(folder, surface, "surfaces[0].image", "not a PNG");
    char *path = text_format("%s/a.png", folder);
    assert_int_equal(truncate(path, PACK_MOST_BYTES - 100), 0);
    assert_says(folder, surface, "a.png", "16 MiB");
    free(path);
    scratch_remove(folder);
}

// Two frames: half of full scale, and then a quarter below zero. A second channel is silent.
static Buffer wav_of(uint16_t encoding, uint16_t bits, uint16_t channels)
{
    Buffer wav = {0};
    write_bytes(&wav, "RIFF\0\0\0\0WAVELIST\3\0\0\0abc\0fmt \20\0\0\0", 32);
    write_u16(&wav, encoding);
    write_u16(&wav, channels);
    write_u32(&wav, 22050);
    write_bytes(&wav, "\0\0\0\0\0\0", 6);
    write_u16(&wav, bits);
    write_bytes(&wav, "data\xff\xff\xff\xff", 8);
    for (int i = 0; i < 2 * channels; i++) {
        const float value = i % channels ? 0 : i ? -0.25F : 0.5F;
        const uint32_t whole = (uint32_t)(int32_t)(value * 2147483648.0F) ^ (bits == 8 ? 1U << 31 : 0);
        if (encoding == 3)
            write_f32(&wav, value);
        for (int shift = 32 - bits; encoding != 3 && shift < 32; shift += 8)
            write_u8(&wav, (uint8_t)(whole >> shift));
    }
    return wav;
}

TEST(a_wav_of_any_plain_kind_is_read_and_a_damaged_one_does_no_harm)
{
    Random random = {5};
    SampleList samples = {0};
    int rate;
    for (int kind = 0; kind < 10; kind++) {
        const int channels = 1 + kind % 2;
        Buffer wav = wav_of(kind < 8 ? 1 : 3, (uint16_t)(8 + 8 * int_min(kind / 2, 3)), (uint16_t)channels);
        assert_ok(wav_read(buffer_bytes(&wav), &samples, &rate, &error));
        assert_true(rate == 22050 && samples.count == 2 && samples.items[0] == 16384 / channels &&
                    samples.items[1] == -8192 / channels);
        for (size_t at = 0; at < wav.count; at++) {
            const uint8_t damage = (uint8_t)random_between(&random, 1, 255);
            wav.items[at] ^= damage;
            for (int is_cut = 0; is_cut < 2; is_cut++) {
                array_free(&samples);
                if (wav_read((Bytes){wav.items, is_cut ? at : wav.count}, &samples, &rate, NULL) == ERR_NONE)
                    assert_true(samples.count && samples.count < wav.count && rate >= 4000);
            }
            wav.items[at] ^= damage;
        }
        array_free(&samples);
        array_free(&wav);
    }
    Buffer wav = wav_of(2, 16, 1);
    char *folder = scratch_create();
    Pack *pack;
    put_file(folder, "a.WAV", buffer_bytes(&wav));
    assert_refused(read_with(folder, "\"sounds\": [{\"name\": \"a\", \"file\": \"a.WAV\"}]", &pack, &error),
                   ERR_UNSUPPORTED, "sounds[0].file: a.WAV: it is compressed");
    scratch_remove(folder);
    array_free(&wav);
}

TEST(a_pack_a_mode_or_an_outfit_of_a_newer_release_is_refused_by_its_version)
{
    static const char *const files[] = {
        "\x07\x09pack.json\x0a{\"pack\":1}",
        "\x01\x09pack.json\x12{\"pack\":7,\"new\":1}",
        "\x01\x09pack.json\x0a{\"pack\":7}\x05s.ogg\x01x",
        "{\"outfit\": 7, \"hat\": \"unheard of\"}",
    };
    const char *const words = "format version 7: a newer version of Brickyard wrote it";
    for (size_t i = 0; i < COUNT_OF(files); i++)
        assert_refused(exhibit_open(bytes_of_text(files[i]), EXHIBIT_KIND_COUNT, &(Exhibit){0}, &error),
                       ERR_UNSUPPORTED, words);
    assert_refused(mode_parse(bytes_of_text("{\"new\": 1, \"mode\": 7}"), &(Mode){0}, &error),
                   ERR_UNSUPPORTED, words);
}

TEST(props_that_share_a_model_have_their_own_sizes)
{
    char *folder = scratch_create();
    Pack *pack;
    put_sample(folder, "a.gltf", "models/obelisk.gltf", NULL, NULL);
    assert_ok(read_with(folder,
                        "\"props\": [{\"name\": \"a\", \"model\": \"a.gltf\", \"height\": 80}, "
                        "{\"name\": \"b\", \"model\": \"a.gltf\", \"height\": 40}]",
                        &pack, &error));
    for (int i = 0; i < 2; i++) {
        assert_true(int3_equal(pack->props.items[i].size, int3(20 >> i, 40 >> i, 80 >> i)));
        assert_float_equal(geometry_bounds(pack->props.items[i].faces).max.z, (80 >> i), 0.01);
    }
    pack_release(pack);
    scratch_remove(folder);
}

TEST(a_modes_files_replace_those_of_the_last_however_many)
{
    enum { MANY = 20000 };
    World *world = world_create();
    About *about = world_edit_about(world), other = {0};
    about_put_file(about, "Meta/Note.json", bytes_of_text("{}"));
    for (int i = 0; i < MANY; i++)
        array_push(&about->files, (CarriedFile){text_format(MODE_FOLDER "%d.lua", i), NULL});
    About before = bundle_of_world(world);
    about_put_file(&other, "7.lua", bytes_of_text("new"));
    assert_ok(bundle_put(world, &other, &error));
    assert_true(about->files.count == 2 && about_find_file(about, "Meta/Note.json"));
    assert_int_equal(blob_bytes(about_find_file(about, MODE_FOLDER "7.lua")->content).size, 3);
    assert_ok(bundle_put(world, &before, &error));
    assert_int_equal(about->files.count, 1 + MANY);
    about_free(&before);
    about_free(&other);
    world_destroy(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_pack_is_read_from_its_folder_and_alike_from_its_bundle),
        cmocka_unit_test(a_build_that_is_exported_as_glb_comes_back_as_a_prop_of_its_size),
        cmocka_unit_test(no_path_leaves_the_pack_and_it_holds_no_code),
        cmocka_unit_test(what_is_wrong_is_reported_by_file_and_key_and_sizes_are_capped),
        cmocka_unit_test(a_wav_of_any_plain_kind_is_read_and_a_damaged_one_does_no_harm),
        cmocka_unit_test(a_pack_a_mode_or_an_outfit_of_a_newer_release_is_refused_by_its_version),
        cmocka_unit_test(props_that_share_a_model_have_their_own_sizes),
        cmocka_unit_test(a_modes_files_replace_those_of_the_last_however_many),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
