#include "formats/pack/files.h"

#include "base/text.h"
#include "formats/json_node.h"
#include "formats/packs.h"
#include "formats/refusals.h"
#include "platform/file.h"

enum { BUNDLE_VERSION = 1, MOST_FILES = 1024, MOST_PATH_BYTES = 200, FILE_OVERHEAD = MOST_PATH_BYTES + 16 };

static Err check_path(const char *path, Error *error)
{
    static const char *const endings[] = {".glb", ".gltf", ".bin", ".png", ".wav"};
    if (*path == '/' || text_starts_with(path, "../") || strstr(path, "/../") || strpbrk(path, "\\:") ||
        strlen(path) > MOST_PATH_BYTES)
        return error_set(error, ERR_DENIED,
                         "a path must stay inside the pack, and have / between its folders");
    for (size_t i = 0; i < COUNT_OF(endings); i++)
        if (text_ends_with_any_case(path, endings[i]))
            return ERR_NONE;
    return strcmp(path, PACK_MANIFEST) == 0
               ? ERR_NONE
               : error_set(error, ERR_DENIED, "a pack holds only .glb, .gltf, .bin, .png and .wav files");
}

static Err keep(PackFiles *files, const char *path, Bytes content, Error *error)
{
    files->bytes += content.size + FILE_OVERHEAD;
    if (files->bytes > PACK_MOST_BYTES || files->files.count == MOST_FILES)
        return error_set(error, ERR_LIMIT, "a pack holds at most %d files and %d MiB", MOST_FILES,
                         PACK_MOST_BYTES >> 20);
    array_push(&files->files, (PackFile){text_copy(path), blob_create(content)});
    return ERR_NONE;
}

Err pack_files_unbundle(PackFiles *files, Bytes bundle, Error *error)
{
    Reader reader = reader_of(bundle);
    const uint8_t version = read_u8(&reader);
    if (pack_is_bundle(bundle))
        TRY(format_check_version(version, BUNDLE_VERSION, error));
    Err result = version == BUNDLE_VERSION
                     ? ERR_NONE
                     : error_set(error, ERR_UNSUPPORTED, "it is no pack that this release knows");
    while (!result && reader_left(&reader)) {
        const Bytes name = read_bytes(&reader, read_varint(&reader)),
                    content = read_bytes(&reader, read_varint(&reader));
        char *path = text_from_bytes(name.data, name.size);
        result = reader.failed ? error_set(error, ERR_TRUNCATED, "the pack is cut short")
                               : check_path(path, error);
        result = result ? result : keep(files, path, content, error);
        free(path);
    }
    return result;
}

bool pack_is_bundle(Bytes file)
{
    Reader reader = reader_of(file);
    return read_u8(&reader) >= BUNDLE_VERSION &&
           bytes_equal(read_bytes(&reader, read_varint(&reader)),
                       (Bytes){(const uint8_t *)PACK_MANIFEST, strlen(PACK_MANIFEST)});
}

Blob *pack_files_bundle(const PackFiles *files)
{
    Buffer out = {0};
    write_u8(&out, BUNDLE_VERSION);
    for (const PackFile *file = files->files.items; file < array_end(&files->files); file++) {
        write_varint(&out, strlen(file->path));
        write_bytes(&out, file->path, strlen(file->path));
        write_varint(&out, blob_bytes(file->content).size);
        write_bytes(&out, blob_bytes(file->content).data, blob_bytes(file->content).size);
    }
    Blob *bundle = blob_create(buffer_bytes(&out));
    array_free(&out);
    return bundle;
}

static Err read_from_folder(PackFiles *files, const char *path, Error *error)
{
    char *joined = text_format("%s/%s", files->folder, path), *root = realpath(files->folder, NULL),
         *real = realpath(joined, NULL);
    Buffer content = {0};
    Err result = real && !(root && text_starts_with(real, root) && real[strlen(root)] == '/')
                     ? error_set(error, ERR_DENIED, "it is a link that leaves the pack")
                     : file_read(real ? real : joined, PACK_MOST_BYTES, &content, error);
    result = result ? result : keep(files, path, buffer_bytes(&content), error);
    array_free(&content);
    free(real);
    free(root);
    free(joined);
    return result;
}

Err pack_files_get(PackFiles *files, const char *path, Blob **out, Error *error)
{
    size_t at = 0;
    while (at < files->files.count && strcmp(files->files.items[at].path, path) != 0)
        at++;
    Err result = check_path(path, error);
    if (!result && at == files->files.count)
        result = files->folder ? read_from_folder(files, path, error)
                               : error_set(error, ERR_MISSING, "the pack has no such file");
    if (result)
        error_prefix(error, "%.200s", path);
    else
        *out = files->files.items[at].content;
    return result;
}

void pack_files_free(PackFiles *files)
{
    for (size_t i = 0; i < files->files.count; i++) {
        free(files->files.items[i].path);
        blob_release(files->files.items[i].content);
    }
    array_free(&files->files);
}

Err pack_parse_json(Bytes bytes, json_t **out, Error *error)
{
    enum { MOST_PARSED_BYTES = 128 << 20 };
    *out = NULL;
    if (json_parsed_bytes(bytes) > MOST_PARSED_BYTES)
        return error_set(error, ERR_LIMIT, "it has too many values: they would take over %d MiB of memory",
                         MOST_PARSED_BYTES >> 20);
    return json_parse(bytes, out, error);
}
