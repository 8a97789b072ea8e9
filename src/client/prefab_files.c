#include "client/prefab_files.h"

#include "base/text.h"
#include "base/words.h"
#include "client/save_files.h"
#include "platform/file.h"
#include "server/keeping/places.h"
#include "server/save_target.h"

#include <ctype.h>
#include <sodium.h>
#include <string.h>
#include <strings.h>

#define BLANKS " \t\r\n"
#define BYTE_ORDER_MARK "\xef\xbb\xbf"
enum { MOST_MEMORY = 1 << 30 };

// Takes the world.
static Err adopt(World *world, Prefab **out, Error *error)
{
    const Err result = world_settle(world, error);
    if (result == ERR_NONE)
        return prefab_create(world, out, error);
    world_destroy(world);
    return result;
}

Err prefab_read(const char *whole_path, Prefab **out, Error *error)
{
    World *world;
    TRY(world_load(whole_path, &(LoadOptions){.memory_bytes = MOST_MEMORY}, &world, NULL, error));
    world_take_mark(world);
    const Err result = adopt(world, out, error);
    if (result != ERR_NONE)
        error_prefix(error, "%s", path_file_name(whole_path));
    return result;
}

const char *prefab_stock_file(StockMachine machine, char out[ITEM_NAME_BYTES])
{
    snprintf(out, ITEM_NAME_BYTES, "/%s.brz", garage_title(machine));
    return out;
}

Err prefab_open(const char *file, Prefab **out, Error *error)
{
    char stock[ITEM_NAME_BYTES];
    for (StockMachine machine = 0; machine < MACHINE_COUNT; machine++) {
        if (strcmp(file, prefab_stock_file(machine, stock)) != 0)
            continue;
        TRY(prefab_create(garage_build(machine), out, error));
        memcpy((*out)->file, stock, strlen(stock) + 1);
        return ERR_NONE;
    }
    // A server hands these names back, so they are not to be trusted.
    if (*file == '.' || *file == '/' || strstr(file, "/.") || strlen(file) >= ITEM_NAME_BYTES)
        return error_set(error, ERR_INVALID, _("that is not the name of a prefab"));
    char *path = save_file_path(PREFABS_FOLDER, file);
    const Err result = prefab_read(path, out, error);
    free(path);
    if (result == ERR_NONE)
        snprintf((*out)->file, sizeof(*out)->file, "%s", file);
    return result;
}

// A copy that files will know for a prefab, with its middle at the origin as Brickadia has it.
static Err world_for_file(const Prefab *prefab, const char *name, World **out, Error *error)
{
    TRY(world_extract_all(
        prefab->world,
        shift_by(int3(-prefab->centre.x / 10 * 10, -prefab->centre.y / 10 * 10, -prefab->centre.z)), out,
        error));
    About *about = world_edit_about(*out);
    about->is_prefab = true;
    free(about->name);
    about->name = text_copy(name);
    const CarriedFile *thumbnail = about_find_file(world_about(prefab->world), THUMBNAIL_PATH);
    if (thumbnail)
        about_put_file(about, THUMBNAIL_PATH, blob_bytes(thumbnail->content));
    return ERR_NONE;
}

Err prefab_save(Prefab *prefab, const char *name, Format format, Error *error)
{
    TRY(save_name_check(name, error));
    char *file = text_format("%s.%s", name, format_name(format)),
         *path = save_file_path(PREFABS_FOLDER, file), *folder = user_data_path(PREFABS_FOLDER);
    World *world = NULL;
    Err result = file_exists(path) ? error_set(error, ERR_DENIED, _("you have a prefab of that name already"))
                                   : folder_make(folder, error);
    result = result ? result : world_for_file(prefab, name, &world, error);
    result = result ? result : world_write_new(world, path, format, NULL, error);
    if (result == ERR_NONE)
        snprintf(prefab->file, sizeof prefab->file, "%s", file);
    world_destroy(world);
    free(folder);
    free(path);
    free(file);
    return result;
}

Err prefab_to_text(Prefab *prefab, char **out, Error *error)
{
    World *world;
    TRY(world_for_file(prefab, "", &world, error));
    Buffer bytes = {0};
    const Err result = world_write_brz(world, NULL, &bytes, error);
    world_destroy(world);
    TRY(result);
    const size_t lead = strlen(CLIPBOARD_PREFIX),
                 room = sodium_base64_encoded_len(bytes.count, sodium_base64_VARIANT_ORIGINAL);
    *out = mem_alloc(lead + room, 1);
    snprintf(*out, lead + 1, CLIPBOARD_PREFIX);
    sodium_bin2base64(*out + lead, room, bytes.items, bytes.count, sodium_base64_VARIANT_ORIGINAL);
    array_free(&bytes);
    return ERR_NONE;
}

static Err from_bytes(Bytes bytes, Prefab **out, Error *error)
{
    World *world;
    Err result = world_load_bytes(bytes, &(LoadOptions){.memory_bytes = MOST_MEMORY}, &world, NULL, error);
    result = result ? result : adopt(world, out, error);
    if (result != ERR_NONE)
        error_prefix(error, "%s", _("the prefab on the clipboard cannot be used"));
    return result;
}

static Err from_base64(const char *text, Prefab **out, Error *error)
{
    const size_t length = strlen(text);
    uint8_t *bytes = mem_alloc(length + 1, 1);
    size_t size;
    const Err result =
        sodium_base642bin(bytes, length, text, length, BLANKS, &size, NULL, sodium_base64_VARIANT_ORIGINAL) ==
                0
            ? from_bytes((Bytes){bytes, size}, out, error)
            : error_set(error, ERR_CORRUPT, "%s: %s", _("the prefab on the clipboard cannot be used"),
                        _("it is cut short, or has other text in it"));
    free(bytes);
    return result;
}

// Of the first line. The caller frees it.
static char *path_of_address(const char *text)
{
    const bool is_address = strncasecmp(text, "file://", 7) == 0;
    text += is_address ? 7 : 0;
    char *path = text_from_bytes(text, strcspn(text, "\r\n")), *to = path;
    for (const char *from = path; *from; from++) {
        const bool is_escape = is_address && *from == '%' && isxdigit((unsigned char)from[1]) &&
                               isxdigit((unsigned char)from[2]);
        *to++ = is_escape ? (char)strtol((char[]){from[1], from[2], 0}, NULL, 16) : *from;
        from += is_escape ? 2 : 0;
    }
    *to = 0;
    return path;
}

Err prefab_from_text(const char *text, Prefab **out, Error *error)
{
    text += text_starts_with(text, BYTE_ORDER_MARK) ? strlen(BYTE_ORDER_MARK) : 0;
    text += strspn(text, BLANKS);
    if (!*text)
        return error_set(error, ERR_MISSING, _("the clipboard holds no prefab: copy a selection first"));
    if (strncasecmp(text, CLIPBOARD_PREFIX, strlen(CLIPBOARD_PREFIX)) == 0)
        return from_base64(text + strlen(CLIPBOARD_PREFIX), out, error);
    if (*text == '{' && strcasestr(text, "\"schematic\""))
        return from_bytes((Bytes){(const uint8_t *)text, strlen(text)}, out, error);
    // It may be a password, so it is neither shown nor logged.
    char *path = path_of_address(text);
    const Err result =
        *path == '/' && path_is_prefab(path)
            ? prefab_read(path, out, error)
            : error_set(error, ERR_UNSUPPORTED, _("the clipboard holds other text, and not a prefab"));
    free(path);
    return result;
}
