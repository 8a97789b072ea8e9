// A mode's files, between a folder and a world.
#include "base/text.h"
#include "formats/mode_file.h"
#include "platform/file.h"
#include "platform/folder.h"

#include <strings.h>

static bool is_of_a_bundle(const char *name)
{
    return *name != '.' && (text_ends_with_any_case(name, ".lua") || text_ends_with_any_case(name, ".json") ||
                            text_ends_with_any_case(name, ".brz"));
}

static Err read_one(const char *folder, const char *inner, const char *name, About *out, Error *error)
{
    char *relative = text_format("%s%s", inner, strcasecmp(name, MODE_FILE) == 0 ? MODE_FILE : name),
         *path = text_format("%s/%s%s", folder, inner, name);
    Buffer bytes = {0};
    const Err result = out->files.count < MODE_MOST_FILES
                           ? file_read(path, MODE_MOST_FILE_BYTES, &bytes, error)
                           : error_set(error, ERR_LIMIT, "a mode has at most %d files", MODE_MOST_FILES);
    if (result)
        error_prefix(error, "%s", relative);
    else
        about_put_file(out, relative, buffer_bytes(&bytes));
    array_free(&bytes);
    free(relative);
    free(path);
    return result;
}

static const char *const inner_folders[] = {"", MODE_CHIPS, PLAYER_CHIPS};

Err bundle_read_folder(const char *folder, About *out, Error *error)
{
    Err result = ERR_NONE;
    *out = (About){0};
    for (size_t i = 0; i < COUNT_OF(inner_folders); i++) {
        char *path = text_format("%s/%s", folder, inner_folders[i]);
        FolderListing listing = folder_list(path);
        for (size_t j = 0; j < listing.count && !result; j++)
            if (is_of_a_bundle(listing.items[j]))
                result = read_one(folder, inner_folders[i], listing.items[j], out, error);
        folder_listing_free(&listing);
        free(path);
    }
    if (result)
        about_free(out);
    return result;
}

// A world's paths are untrusted, so only those that could have come from a folder go into one.
static const char *inner_folder_of(const char *path)
{
    for (size_t i = 0; i < COUNT_OF(inner_folders); i++)
        if (text_starts_with(path, inner_folders[i]) &&
            path + strlen(inner_folders[i]) == path_file_name(path) && is_of_a_bundle(path_file_name(path)) &&
            !strchr(path, '\\'))
            return inner_folders[i];
    return NULL;
}

Err bundle_write_folder(const About *bundle, const char *folder, Error *error)
{
    Err result = ERR_NONE;
    for (const CarriedFile *file = bundle->files.items; file < array_end(&bundle->files) && !result; file++) {
        const char *inner = inner_folder_of(file->path);
        if (!inner)
            continue;
        char *parent = text_format("%s/%s", folder, inner), *path = text_format("%s/%s", folder, file->path);
        result = folder_make(parent, error);
        result = result ? result : file_write(path, blob_bytes(file->content), error);
        free(parent);
        free(path);
    }
    return result;
}

About bundle_of_world(const World *world)
{
    About bundle = {0};
    const About *about = world_about(world);
    for (const CarriedFile *file = about->files.items; file < array_end(&about->files); file++)
        if (text_starts_with(file->path, MODE_FOLDER))
            array_push(&bundle.files, (CarriedFile){text_copy(file->path + strlen(MODE_FOLDER)),
                                                    blob_retain(file->content)});
    return bundle;
}

Err bundle_put(World *world, const About *bundle, Error *error)
{
    const CarriedFile *settings = about_find_file(bundle, MODE_FILE);
    const Err result = settings ? mode_parse(blob_bytes(settings->content), &(Mode){0}, error) : ERR_NONE;
    if (result) {
        error_prefix(error, MODE_FILE);
        return result;
    }
    // In one pass: a world may carry very many, and about_remove_file() searches for each.
    About *about = world_edit_about(world);
    for (size_t i = about->files.count; i-- > 0;) {
        if (!text_starts_with(about->files.items[i].path, MODE_FOLDER))
            continue;
        free(about->files.items[i].path);
        blob_release(about->files.items[i].content);
        array_remove_unordered(&about->files, i);
    }
    for (const CarriedFile *file = bundle->files.items; file < array_end(&bundle->files); file++)
        array_push(&about->files,
                   (CarriedFile){text_format(MODE_FOLDER "%s", file->path), blob_retain(file->content)});
    return ERR_NONE;
}
