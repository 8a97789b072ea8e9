#include "server/recording/cargo.h"

#include "base/text.h"
#include "platform/file.h"
#include "server/keeping/places.h"
#include "server/lockers.h"
#include "server/scripting.h"

#define LISTS_FOLDER "Server/"
enum { MOST_FILES = 256, MOST_FILE_BYTES = 64 << 20 };

void cargo_encode_world(const World *world, const Recovery *recovery, const char *title, Jobs *jobs,
                        Buffer *out)
{
    Buffer part = {0};
    encode_printable(out, title, LIMIT_NAME_BYTES);
    (void)!world_write_brz(world, &(WriteOptions){.jobs = jobs}, &part, NULL); // else the replay refuses it
    encode_bytes(out, buffer_bytes(&part));
    part.count = 0;
    checkpoint_encode(world, &(SaveMark){0}, &part);
    encode_bytes(out, buffer_bytes(&part));
    part.count = 0;
    for (const JournalEntry *entry = recovery->entries.items; entry < array_end(&recovery->entries);
         entry++) {
        const Deed deed = {entry->kind, entry->author, entry->name, entry->time, .edit = &entry->edit};
        if (entry->is_zones)
            entry_encode_zones(buffer_bytes(&entry->zones), &part);
        else
            (void)!entry_encode_deed(&deed, false, world_catalog(world), &part, NULL); // it was read from one
    }
    encode_bytes(out, buffer_bytes(&part));
    array_free(&part);
}

static Err read_world(Bytes save, Bytes ids, Reader entries, Jobs *jobs, Session *out, Error *error)
{
    TRY(world_load_bytes(save, &(LoadOptions){.jobs = jobs}, &out->world, NULL, error));
    TRY(checkpoint_restore(ids, 0, out->world, &(SaveMark){0}, error));
    while (reader_left(&entries)) {
        JournalEntry entry;
        TRY(segment_read_entry(&entries, world_catalog(out->world), &entry, error));
        array_push(&out->recovery.entries, entry);
    }
    return ERR_NONE;
}

void cargo_decode_world(Decoder *decoder, Jobs *jobs, Session *out)
{
    *out = (Session){.title = decode_printable(decoder, LIMIT_NAME_BYTES, "a world's name")};
    const Bytes save = decode_bytes(decoder, UINT32_MAX, "a world's size"),
                ids = decode_bytes(decoder, UINT32_MAX, "the size of its ids"),
                entries = decode_bytes(decoder, UINT32_MAX, "the size of its journal");
    Error error;
    if (decoder_ok(decoder))
        decoder_adopt(decoder, read_world(save, ids, reader_of(entries), jobs, out, &error), &error);
}

void cargo_encode_files(const About *files, Buffer *out)
{
    write_varint(out, files->files.count);
    for (const CarriedFile *file = files->files.items; file < array_end(&files->files); file++) {
        encode_text(out, file->path);
        encode_bytes(out, blob_bytes(file->content));
    }
}

About cargo_decode_files(Decoder *decoder)
{
    About files = {0};
    for (uint32_t left = decode_count(decoder, 2, MOST_FILES, "the number of files"); left; left--) {
        char *path = decode_text(decoder, LIMIT_NAME_BYTES, "a file's name");
        const Bytes content = decode_bytes(decoder, MOST_FILE_BYTES, "a file's size");
        // A replay may write them out, and must stay in its own folder.
        if (decoder_require(decoder, *path && !strstr(path, "../"), "a file's name"))
            about_put_file(&files, path, content);
        free(path);
    }
    return files;
}

static bool bears_on_the_game(const char *path)
{
    return strcmp(path, LOCKERS_FILE_NAME) == 0 || strcmp(path, APPROVED_FILE_NAME) == 0 ||
           (text_starts_with(path, LISTS_FOLDER) && text_ends_with_any_case(path, ".json") &&
            !strchr(path + strlen(LISTS_FOLDER), '/'));
}

static void gather(const char *folder, const char *inner, About *files)
{
    char *listed = text_format("%s/%s", folder, inner);
    FolderListing names = folder_list(listed);
    for (size_t i = 0; i < names.count && files->files.count < MOST_FILES; i++) {
        char *path = text_format("%s%s", listed, names.items[i]);
        const char *relative = path + strlen(folder) + 1;
        Buffer content = {0};
        if (bears_on_the_game(relative) && file_read(path, MOST_FILE_BYTES, &content, NULL) == ERR_NONE)
            about_put_file(files, relative, buffer_bytes(&content));
        array_free(&content);
        free(path);
    }
    folder_listing_free(&names);
    free(listed);
}

void cargo_encode_data_folder(const char *folder, Buffer *out)
{
    About files = {0};
    if (folder) {
        gather(folder, "", &files);
        gather(folder, LISTS_FOLDER, &files);
    }
    cargo_encode_files(&files, out);
    about_free(&files);
}

void cargo_decode_data_folder(Decoder *decoder, const char *folder)
{
    About files = cargo_decode_files(decoder);
    Error error;
    char *lists = text_format("%s/" LISTS_FOLDER, folder);
    decoder_adopt(decoder, folder_make(lists, &error), &error);
    free(lists);
    for (const CarriedFile *file = files.files.items; file < array_end(&files.files); file++) {
        char *path = text_format("%s/%s", folder, file->path);
        if (decoder_require(decoder, bears_on_the_game(file->path), "a file's name"))
            decoder_adopt(decoder, file_write(path, blob_bytes(file->content), &error), &error);
        free(path);
    }
    about_free(&files);
}

void cargo_encode_settings(const Settings *settings, Buffer *out)
{
    write_varint(out, setting_count());
    for (size_t i = 0; i < setting_count(); i++) {
        encode_text(out, setting_at(i)->key);
        encode_text(out, setting_value(setting_at(i), settings).text);
    }
}

Settings cargo_decode_settings(Decoder *decoder)
{
    Settings settings = settings_dedicated();
    for (uint32_t left = decode_count(decoder, 2, UINT16_MAX, "the number of settings"); left; left--) {
        char *key = decode_text(decoder, LIMIT_NAME_BYTES, "a setting"),
             *value = decode_text(decoder, sizeof(SettingText), "its value");
        Error error;
        if (decoder_ok(decoder))
            decoder_adopt(decoder, settings_set(&settings, key, value, &error), &error);
        free(key);
        free(value);
    }
    return settings;
}
