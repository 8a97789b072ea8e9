#include "formats/exhibit.h"

#include "base/text.h"
#include "base/words.h"
#include "formats/json_keys.h"
#include "formats/json_node.h"
#include "formats/mode_file.h"
#include "formats/outfit_file.h"
#include "formats/pack/files.h"
#include "formats/packs.h"
#include "formats/save.h"
#include "platform/file.h"
#include "platform/folder.h"

#include <errno.h>
#include <strings.h>
#include <sys/stat.h>

enum { MOST_MEMORY = 1 << 30, MOST_OUTFIT_BYTES = 16 << 10, OUTFIT_VERSION = 1 };

ExhibitKindName exhibit_kind_name(ExhibitKind kind)
{
    static const ExhibitKindName names[EXHIBIT_KIND_COUNT] = {
        {"world", N_("World"), N_("Worlds")},
        {"prefab", N_("Prefab"), N_("Prefabs")},
        {"microchip", N_("Microchip"), N_("Microchips")},
        {"mode", N_("Game mode"), N_("Game modes")},
        {"outfit", N_("Outfit"), N_("Outfits")},
        {"pack", N_("Content pack"), N_("Packs")}};
    return kind < EXHIBIT_KIND_COUNT ? names[kind] : (ExhibitKindName){"", N_("Unknown"), N_("All")};
}

ExhibitKind exhibit_kind_find(const char *key)
{
    ExhibitKind kind = 0;
    while (kind < EXHIBIT_KIND_COUNT && strcasecmp(key, exhibit_kind_name(kind).key) != 0)
        kind++;
    return kind;
}

void exhibit_free(Exhibit *exhibit)
{
    world_destroy(exhibit->world);
    pack_release(exhibit->pack);
    *exhibit = (Exhibit){0};
}

// NULL unless it says that it is one.
static json_t *parse_outfit(Bytes file)
{
    json_t *root = NULL;
    if (file.size <= MOST_OUTFIT_BYTES && json_parse(file, &root, NULL) == ERR_NONE &&
        json_is_number(json_member(root, "outfit")))
        return root;
    json_decref(root);
    return NULL;
}

void exhibit_write_outfit(const Outfit *outfit, Buffer *out)
{
    json_t *root = json_pack("{si}", "outfit", OUTFIT_VERSION);
    json_object_update_new(root, json_of_outfit(outfit));
    char *text = json_dumps(root, JSON_INDENT(2));
    write_bytes(out, text, strlen(text));
    free(text);
    json_decref(root);
}

// The words are those of format_check_version(), but the game translates this file's.
static Err open_outfit(json_t *outfit, Outfit *out, Error *error)
{
    if (!outfit)
        return error_set(error, ERR_UNSUPPORTED, "it holds no outfit");
    const double version = json_number_value(json_member(outfit, "outfit"));
    if (version <= OUTFIT_VERSION)
        return outfit_of_json(outfit, out, error);
    error_record(error, ERR_UNSUPPORTED, "a newer version of Brickyard wrote it");
    error_prefix(error, "format version %g", version);
    return ERR_UNSUPPORTED;
}

static bool has_microchip(const World *world)
{
    for (size_t i = 0; i < world_entity_count(world); i++)
        if (strcmp(catalog_text(world_catalog(world), world_entity_at(world, i)->type), CHIP_ENTITY) == 0)
            return true;
    return false;
}

static ExhibitKind likely_kind(const World *world, Format format)
{
    if (!world_brick_count(world) && about_find_file(world_about(world), MODE_FOLDER MODE_FILE))
        return EXHIBIT_MODE;
    if (has_microchip(world) && grid_brick_count(world_grid(world, GRID_MAIN)) == 1)
        return EXHIBIT_MICROCHIP;
    return world_about(world)->is_prefab || format == FORMAT_JSON ? EXHIBIT_PREFAB : EXHIBIT_WORLD;
}

static Err open_save(Bytes file, Exhibit *exhibit, Error *error)
{
    LoadReport report = {0};
    TRY(world_load_bytes(file, &(LoadOptions){.memory_bytes = MOST_MEMORY}, &exhibit->world, &report, error));
    const World *world = exhibit->world;
    const About *about = world_about(world);
    exhibit->extension = format_name(report.format);
    exhibit->kind = exhibit->kind < EXHIBIT_KIND_COUNT ? exhibit->kind : likely_kind(world, report.format);
    load_report_free(&report);
    for (size_t i = 0; i < about->files.count; i++)
        exhibit->scripts += text_ends_with_any_case(about->files.items[i].path, ".lua");
    if (exhibit->kind == EXHIBIT_MODE)
        return about_find_file(about, MODE_FOLDER MODE_FILE)
                   ? mode_read(world, &exhibit->mode, error)
                   : error_set(error, ERR_MISSING, "it holds no game mode");
    if (exhibit->kind == EXHIBIT_MICROCHIP && !has_microchip(world))
        return error_set(error, ERR_MISSING, "it holds no microchip");
    return world_brick_count(world) || world_entity_count(world)
               ? ERR_NONE
               : error_set(error, ERR_MISSING, "nothing is built in it");
}

Err exhibit_open(Bytes file, ExhibitKind kind, Exhibit *out, Error *error)
{
    json_t *outfit = parse_outfit(file);
    if (kind == EXHIBIT_KIND_COUNT && (outfit || pack_is_bundle(file)))
        kind = outfit ? EXHIBIT_OUTFIT : EXHIBIT_PACK;
    *out = (Exhibit){kind, .extension = kind == EXHIBIT_PACK ? "pack" : "json"};
    const Err result = kind == EXHIBIT_PACK     ? pack_read_bundle(file, &out->pack, error)
                       : kind != EXHIBIT_OUTFIT ? open_save(file, out, error)
                                                : open_outfit(outfit, &out->outfit, error);
    json_decref(outfit);
    if (result)
        exhibit_free(out);
    return result;
}

static Err read_mode_folder(const char *folder, Buffer *out, Error *error)
{
    About bundle;
    TRY(bundle_read_folder(folder, &bundle, error));
    World *world = world_create();
    Err result = about_find_file(&bundle, MODE_FILE)
                     ? bundle_put(world, &bundle, error)
                     : error_set(error, ERR_MISSING,
                                 "it is a folder with neither a " MODE_FILE " nor a " PACK_MANIFEST);
    result = result ? result : world_write_brz(world, NULL, out, error);
    world_destroy(world);
    about_free(&bundle);
    return result;
}

Err exhibit_read_path(const char *path, size_t most, Buffer *out, Error *error)
{
    char *manifest = text_format("%s/" PACK_MANIFEST, path);
    const bool is_pack = file_exists(manifest);
    free(manifest);
    if (is_pack) {
        Pack *pack;
        TRY(pack_read_folder(path, &pack, error));
        write_bytes(out, pack->bundle->data, pack->bundle->size);
        pack_release(pack);
        return ERR_NONE;
    }
    struct stat about;
    const Err result = stat(path, &about) == 0 && S_ISDIR(about.st_mode) ? read_mode_folder(path, out, error)
                                                                         : file_read(path, most, out, error);
    if (result)
        error_prefix(error, "%s", path);
    return result;
}

// Unbundling refuses any path that would leave the folder.
static Err write_pack(const Pack *pack, const char *folder, Error *error)
{
    PackFiles files = {0};
    Err result = pack_files_unbundle(&files, blob_bytes(pack->bundle), error);
    for (size_t i = 0; !result && i < files.files.count; i++) {
        char *path = text_format("%s/%s", folder, files.files.items[i].path),
             *parent = text_from_bytes(path, (size_t)(path_file_name(path) - path));
        result = folder_make(parent, error);
        result = result ? result : file_write(path, blob_bytes(files.files.items[i].content), error);
        free(parent);
        free(path);
    }
    pack_files_free(&files);
    return result;
}

Err exhibit_write_folder(const Exhibit *exhibit, const char *folder, Error *error)
{
    if (exhibit->kind != EXHIBIT_MODE && exhibit->kind != EXHIBIT_PACK)
        return error_set(error, ERR_INVALID, "only a game mode or a pack becomes a folder");
    char *draft = text_format("%.*s.unfinished-XXXXXX", (int)(path_file_name(folder) - folder), folder);
    About bundle = exhibit->pack ? (About){0} : bundle_of_world(exhibit->world);
    Err result = file_exists(folder) ? error_set(error, ERR_DENIED, "that name is taken")
                 : !mkdtemp(draft)   ? error_set(error, ERR_IO, "%s", strerror(errno))
                                     : ERR_NONE;
    if (!result) {
        result = exhibit->pack ? write_pack(exhibit->pack, draft, error)
                               : bundle_write_folder(&bundle, draft, error);
        if (!result && (chmod(draft, 0755) != 0 || rename(draft, folder) != 0))
            result = error_set(error, ERR_IO, "%s", strerror(errno));
        folder_remove(draft);
    }
    if (result)
        error_prefix(error, "%s", folder);
    about_free(&bundle);
    free(draft);
    return result;
}
