#include "base/hash.h"
#include "base/text.h"
#include "content.h"
#include "formats/pack/gltf.h"
#include "formats/pack/wav.h"
#include "formats/packs.h"
#include "formats/schematic/fields.h"
#include "formats/schematic/parts.h"
#include "formats/tree/packed.h"
#include "platform/folder.h"
#include "world/parts/props.h"
#include "world/parts/surfaces.h"
#include "world/value.h"

#include <assert.h>
#include <sys/stat.h>

enum {
    PACK_VERSION = 1,
    MOST_PROPS = 128,
    MOST_SURFACES = 32,
    MOST_SOUNDS = 128,
    MOST_SAMPLES = 16 << 20,
    MOST_COMPOSITIONS = 128,
    MOST_INGREDIENTS = 8,
    MOST_NAME_BYTES = 30,
    MOST_PIXELS = 1024,
    MOST_TRIANGLES = 1 << 17,
    LARGEST_PROP = 1000
};

typedef struct {
    const char *path; // the manifest's
    Geometry *faces;
} ReadModel;

typedef struct {
    PackFiles *files;
    ARRAY(ReadModel) models;
    Pack *pack;
    size_t triangles, samples;
    Error cause; // scratch
} Manifest;

static void read_own_name(const JsonNode *item, char out[FORM_NAME_BYTES])
{
    const JsonNode node = node_needed(item, "name");
    node_name(node, out);
    if (!*out || strlen(out) > MOST_NAME_BYTES || strchr(out, '/'))
        node_complain(&node, ERR_INVALID, "a name has from 1 to %d letters, digits, _ and -",
                      MOST_NAME_BYTES);
}

static PackLabel read_label(const Manifest *in, const JsonNode *item)
{
    PackLabel label = {.color = node_color(node_member(item, "color"), (Rgb){240, 240, 240})};
    char own[FORM_NAME_BYTES] = "";
    read_own_name(item, own);
    snprintf(label.name, sizeof label.name, "%.30s/%.30s", in->pack->name, own);
    snprintf(label.title, sizeof label.title, "%s", node_text(node_member(item, "title"), own));
    text_make_printable(label.title);
    for (size_t i = 0; i < item->index; i++) {
        const JsonNode earlier = node_item(item->parent, i);
        char other[FORM_NAME_BYTES] = "";
        read_own_name(&earlier, other);
        if (strcmp(other, own) == 0)
            node_complain(item, ERR_INVALID, "an earlier entry is called %s too", own);
    }
    return label;
}

// It is stood on the origin, and a glTF model's front, which is +Z there, is turned toward +X.
static void stand_up(PackProp *prop, const JsonNode *item)
{
    const Bounds bounds = geometry_bounds(prop->faces);
    const Vec3 size = vec3_sub(bounds.max, bounds.min),
               foot = vec3(bounds.min.x + size.x / 2, bounds.min.y + size.y / 2, bounds.min.z);
    const float height = (float)node_integer(node_member(item, "height"), 0, 1, LARGEST_PROP),
                scale = height > 0 ? height / float_max(size.z, 1e-3F) : 1;
    if (float_max(size.x, float_max(size.y, size.z)) * scale > LARGEST_PROP + 0.5F) {
        node_complain(item, ERR_LIMIT, "a prop is at most %d units across: give it a smaller \"height\"",
                      LARGEST_PROP);
        return;
    }
    const Orientation turn = orientation_pointing(SIDE_Z_POS, SIDE_Y_NEG);
    for (size_t i = 0; i < 4 * prop->faces->faces[DETAIL_FULL].count; i++) {
        Face *face = &prop->faces->faces[DETAIL_FULL].items[i / 4];
        face->corners[i % 4] = orient_vec3(turn, vec3_scale(vec3_sub(face->corners[i % 4], foot), scale));
        face->normals[i % 4] = orient_vec3(turn, face->normals[i % 4]);
    }
    for (int axis = 0; axis < 3; axis++)
        prop->size.axis[axis == 2 ? 2 : 1 - axis] =
            int_max((int32_t)ceilf(size.axis[axis] * scale - 0.01F), 1);
}

// Each file is parsed once, however many props have it. `out` is the caller's own copy.
static Err read_model(Manifest *in, const char *path, Geometry **out, Error *error)
{
    size_t at = 0;
    while (at < in->models.count && strcmp(in->models.items[at].path, path) != 0)
        at++;
    if (at == in->models.count) {
        ReadModel model = {.path = path};
        TRY(gltf_read(in->files, path, &model.faces, error));
        array_push(&in->models, model);
    }
    *out = NEW(Geometry);
    array_copy(&(*out)->faces[DETAIL_FULL], &in->models.items[at].faces->faces[DETAIL_FULL]);
    return ERR_NONE;
}

static void read_prop(Manifest *in, JsonNode item)
{
    node_allow(&item, "name title color model height ");
    PackProp prop = {.label = read_label(in, &item)};
    const JsonNode model = node_needed(&item, "model");
    const char *path = node_text(model, NULL);
    if (path)
        node_blame(&model, read_model(in, path, &prop.faces, &in->cause), &in->cause);
    if (!prop.faces)
        return;
    stand_up(&prop, &item);
    array_push(&in->pack->props, prop);
    in->triangles += prop.faces->faces[DETAIL_FULL].count;
    if (in->triangles > MOST_TRIANGLES)
        node_complain(&item, ERR_LIMIT, "a pack has at most %d triangles", MOST_TRIANGLES);
}

static void read_surface(Manifest *in, JsonNode item)
{
    static const uint8_t start[] = {0x89, 'P', 'N', 'G', '\r', '\n', 0x1a, '\n',
                                    0,    0,   0,   13,  'I',  'H',  'D',  'R'};
    node_allow(&item, "name title color image size ");
    PackSurface surface = {
        read_label(in, &item),
        .period = (float)node_integer(node_member(&item, "size"), SURFACE_PERIOD, 1, FORM_REACH)};
    const JsonNode image = node_needed(&item, "image");
    const char *path = node_text(image, "");
    node_blame(&image, pack_files_get(in->files, path, &surface.png, &in->cause), &in->cause);
    Reader reader = reader_of(blob_bytes(surface.png));
    if (!bytes_equal(read_bytes(&reader, sizeof start), (Bytes){start, sizeof start}))
        node_complain(&image, ERR_UNSUPPORTED, "%.200s: it is not a PNG picture", path);
    for (int side = 0; side < 2; side++)
        if (__builtin_bswap32(read_u32(&reader)) - 1 >= MOST_PIXELS)
            node_complain(&image, ERR_LIMIT, "%.200s: a picture has from 1 to %d pixels on a side", path,
                          MOST_PIXELS);
    blob_retain(surface.png);
    array_push(&in->pack->surfaces, surface);
}

static void read_sound(Manifest *in, JsonNode item)
{
    node_allow(&item, "name title file music ");
    PackSound sound = {read_label(in, &item), .is_music = node_flag(node_member(&item, "music"), false)};
    const JsonNode file = node_needed(&item, "file");
    const char *path = node_text(file, "");
    Blob *wav = NULL;
    Err result = pack_files_get(in->files, path, &wav, &in->cause);
    if (!result && (result = wav_read(blob_bytes(wav), &sound.samples, &sound.rate, &in->cause)))
        error_prefix(&in->cause, "%.200s", path);
    node_blame(&file, result, &in->cause);
    sound.hash = hash_join(hash_bytes(sound.samples.items, sound.samples.count * sizeof(int16_t)),
                           (uint64_t)sound.rate);
    array_push(&in->pack->sounds, sound);
    if ((in->samples += sound.samples.count) > MOST_SAMPLES)
        node_complain(&item, ERR_LIMIT, "a pack's sounds have at most %d samples", MOST_SAMPLES);
}

static void read_ingredient(Composition *composition, JsonNode node)
{
    node_allow(&node, "type fields ");
    const char *type = node_text(node_needed(&node, "type"), "");
    const Ingredient ingredient = {text_copy(type), node_fields(node_member(&node, "fields"), type)};
    if (!ingredient.data || value_has_references(ingredient.data) || strlen(type) > LIMIT_NAME_BYTES)
        node_complain(&node, ERR_UNSUPPORTED,
                      "there is no component called %.80s that a composition can have", type);
    for (size_t i = 0; i < composition->ingredients.count; i++)
        if (strcmp(composition->ingredients.items[i].type, type) == 0)
            node_complain(&node, ERR_INVALID, "it has that component already");
    array_push(&composition->ingredients, ingredient);
}

static void read_composition(Manifest *in, JsonNode item)
{
    node_allow(&item, "name title color prop hearth components ");
    Composition composition = {.label = read_label(in, &item)};
    const JsonNode prop = node_needed(&item, "prop"), components = node_needed(&item, "components");
    char name[FORM_NAME_BYTES] = "";
    node_name(prop, name);
    snprintf(composition.prop, sizeof composition.prop, "%.30s/%.30s", in->pack->name, name);
    if (!packs_prop(&(Packs){1, {in->pack}}, composition.prop)) {
        const int stock = stock_prop_find(name);
        snprintf(composition.prop, sizeof composition.prop, "%s", name);
        if (stock == STOCK_PROP_NONE)
            node_complain(&prop, ERR_MISSING, "neither this pack nor the game has a prop called %s", name);
        else if (!node_member(&item, "color").value)
            composition.label.color = stock_prop_color(stock);
    }
    node_integers(node_member(&item, "hearth"), composition.hearth.axis, 3, LARGEST_PROP);
    for (size_t i = 0; i < node_count(&components, MOST_INGREDIENTS); i++)
        read_ingredient(&composition, node_item(&components, i));
    array_push(&in->pack->compositions, composition);
}

static void read_manifest(Manifest *in, const JsonNode *root)
{
    static const struct {
        const char *key;
        size_t most;
        void (*read)(Manifest *in, JsonNode item);
    } lists[] = {{"props", MOST_PROPS, read_prop},
                 {"surfaces", MOST_SURFACES, read_surface},
                 {"sounds", MOST_SOUNDS, read_sound},
                 {"compositions", MOST_COMPOSITIONS, read_composition}};
    node_check_version(node_needed(root, "pack"), PACK_VERSION);
    node_allow(root, "pack name description props surfaces sounds compositions ");
    read_own_name(root, in->pack->name);
    for (size_t each = 0; each < COUNT_OF(lists); each++) {
        const JsonNode list = node_member(root, lists[each].key);
        for (size_t i = 0; i < node_count(&list, lists[each].most); i++)
            lists[each].read(in, node_item(&list, i));
    }
}

PackHash pack_hash_of(Bytes bundle)
{
    PackHash hash;
    const Digest digest = digest_of(bundle);
    memcpy(hash.bytes, digest.bytes, sizeof hash.bytes);
    return hash;
}

static Err read_pack(PackFiles *files, Pack **out, Error *error)
{
    Blob *manifest;
    TRY(pack_files_get(files, PACK_MANIFEST, &manifest, error));
    json_t *root;
    Error problem = {0};
    Manifest in = {files, .pack = NEW(Pack)};
    in.pack->references = 1;
    if (pack_parse_json(blob_bytes(manifest), &root, &problem) == ERR_NONE)
        read_manifest(&in, &(JsonNode){root, &problem, .parent = NULL});
    json_decref(root);
    for (size_t i = 0; i < in.models.count; i++)
        geometry_destroy(in.models.items[i].faces);
    array_free(&in.models);
    if (problem.code) {
        pack_release(in.pack);
        return error_set(error, problem.code, PACK_MANIFEST ": %s", problem.message);
    }
    in.pack->bundle = pack_files_bundle(files);
    in.pack->hash = pack_hash_of(blob_bytes(in.pack->bundle));
    *out = in.pack;
    return ERR_NONE;
}

Err pack_read_folder(const char *folder, Pack **out, Error *error)
{
    PackFiles files = {.folder = folder};
    const Err result = read_pack(&files, out, error);
    pack_files_free(&files);
    if (result)
        error_prefix(error, "%s", folder);
    return result;
}

// A newer pack may hold files of new kinds. Its manifest comes before them, and gives the better reason.
static Err explain_refusal(PackFiles *files, Err result, Error *error)
{
    Blob *manifest;
    json_t *json = NULL;
    Error problem = {0};
    if (!pack_files_get(files, PACK_MANIFEST, &manifest, NULL) &&
        !pack_parse_json(blob_bytes(manifest), &json, NULL))
        node_check_version(node_member(&(JsonNode){json, &problem, .parent = NULL}, "pack"), PACK_VERSION);
    json_decref(json);
    return problem.code == ERR_UNSUPPORTED
               ? error_set(error, problem.code, PACK_MANIFEST ": %s", problem.message)
               : result;
}

Err pack_read_bundle(Bytes bundle, Pack **out, Error *error)
{
    PackFiles files = {0};
    Err result = pack_files_unbundle(&files, bundle, error);
    result = result ? explain_refusal(&files, result, error) : read_pack(&files, out, error);
    pack_files_free(&files);
    return result;
}

Pack *pack_of_the_game(void)
{
    PackFiles files = {0};
    Pack *pack = NULL;
    array_push(&files.files, (PackFile){text_copy(PACK_MANIFEST),
                                        blob_create((Bytes){(const uint8_t *)content_compositions_json,
                                                            strlen(content_compositions_json)})});
    const Err result = read_pack(&files, &pack, NULL);
    assert(result == ERR_NONE);
    (void)result;
    pack_files_free(&files);
    return pack;
}

void packs_read_folder(const char *folder, Packs *packs,
                       void (*complain)(void *context, const Error *problem), void *context)
{
    FolderListing listing = folder_list(folder);
    for (size_t i = 0; i < listing.count; i++) {
        char *path = text_format("%s/%s", folder, listing.items[i]);
        struct stat about;
        Pack *pack;
        Error problem;
        if (*listing.items[i] != '.' && stat(path, &about) == 0 && S_ISDIR(about.st_mode) &&
            (pack_read_folder(path, &pack, &problem) != ERR_NONE ||
             packs_add(packs, pack, &problem) != ERR_NONE))
            complain(context, &problem);
        free(path);
    }
    folder_listing_free(&listing);
}
