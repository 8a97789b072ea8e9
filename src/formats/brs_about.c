#include "formats/brs_about.h"

#include "base/text.h"
#include "formats/tree/meta.h"
#include "formats/tree/paths.h"
#include "world/uuid.h"

#include <string.h>
#include <time.h>

#define TIME_FORMAT "%Y.%m.%d-%H.%M.%S"
#define TICKS_PER_SECOND UINT64_C(10000000)
#define SECONDS_BEFORE_1970 INT64_C(62135596800)

static const char *const preview_paths[BRS_PREVIEW_KIND_COUNT] = {
    [BRS_PREVIEW_PNG] = "Meta/Thumbnail.png",
    [BRS_PREVIEW_JPEG] = "Meta/Screenshot.jpg",
};

// NULL for a time that is not set. Tools write zero, or noise.
static json_t *json_of_ticks(uint64_t ticks)
{
    const time_t seconds = (time_t)(ticks / TICKS_PER_SECOND) - SECONDS_BEFORE_1970;
    struct tm parts;
    char text[sizeof "YYYY.MM.DD-hh.mm.ss"];
    const bool is_set =
        seconds > 0 && gmtime_r(&seconds, &parts) && strftime(text, sizeof text, TIME_FORMAT, &parts);
    return is_set ? json_string(text) : NULL;
}

static uint64_t ticks_of_text(const char *text)
{
    struct tm parts = {0};
    const time_t seconds = text && strptime(text, TIME_FORMAT, &parts) ? timegm(&parts) : 0;
    return seconds > 0 ? (uint64_t)(seconds + SECONDS_BEFORE_1970) * TICKS_PER_SECOND : 0;
}

// NULL when it is absent or broken; Jansson's getters accept that.
static json_t *get_json(const About *about, const char *path)
{
    json_t *object;
    return meta_parse(about, path, &object, NULL) ? NULL : object;
}

void brs_about_store(const BrsAbout *from, About *to)
{
    to->description = text_copy(from->description);
    json_t *bundle =
        json_pack("{s:[{s:s, s:s}]}", "authors", "iD", uuid_text(from->author_id).text, "name", from->author);
    json_t *saved_at = json_of_ticks(from->saved_at);
    if (saved_at) {
        json_object_set(bundle, "createdAt", saved_at);
        json_object_set_new(bundle, "updatedAt", saved_at);
    }
    meta_store(to, PATH_BUNDLE, bundle);
    // "Unknown" is what tools write for no map.
    if (from->map[0] && strcmp(from->map, "Unknown") != 0)
        meta_store(to, PATH_WORLD, json_pack("{s:s}", "environment", from->map));
    if (from->preview.size && from->preview_kind != BRS_PREVIEW_NONE)
        about_put_file(to, preview_paths[from->preview_kind], from->preview);
}

static char *copy_or(const char *text, const char *otherwise)
{
    return text_copy(text ? text : otherwise);
}

BrsAbout brs_about_fetch(const About *from)
{
    json_t *bundle = get_json(from, PATH_BUNDLE), *world = get_json(from, PATH_WORLD);
    const json_t *author = json_array_get(json_object_get(bundle, "authors"), 0);
    // Old tools wrote an author as a bare name.
    const json_t *author_name = json_is_string(author) ? author : json_object_get(author, "name");
    BrsAbout about = {
        .map = copy_or(json_string_value(json_object_get(world, "environment")), "Plate"),
        .author = copy_or(json_string_value(author_name), "Unknown"),
        .description = copy_or(from->description, ""),
        .saved_at = ticks_of_text(json_string_value(json_object_get(bundle, "updatedAt"))),
    };
    const char *id = json_string_value(json_object_get(author, "iD"));
    if (id)
        uuid_parse(id, &about.author_id);
    json_decref(bundle);
    json_decref(world);
    for (BrsPreview kind = BRS_PREVIEW_PNG; kind < BRS_PREVIEW_KIND_COUNT; kind++) {
        const CarriedFile *file = about_find_file(from, preview_paths[kind]);
        if (file && blob_bytes(file->content).size) {
            about.preview_kind = kind;
            about.preview = blob_bytes(file->content);
        }
    }
    return about;
}

void brs_about_free(BrsAbout *about)
{
    free(about->map);
    free(about->author);
    free(about->description);
    *about = (BrsAbout){0};
}

size_t brs_about_count_dropped(const About *about)
{
    size_t count = 0;
    for (size_t i = 0; i < about->files.count; i++) {
        const char *path = about->files.items[i].path;
        count += !text_starts_with(path, "Meta/") && !text_ends_with_any_case(path, ".schema");
    }
    return count;
}
