#include "formats/brs_about.h"

#include "base/text.h"

#include <ctype.h>
#include <jansson.h>
#include <stdio.h>
#include <string.h>
#include <time.h>

#define BUNDLE_PATH "Meta/Bundle.json"
#define WORLD_PATH "Meta/World.json"
#define TIME_FORMAT "%Y.%m.%d-%H.%M.%S"
#define TICKS_PER_SECOND UINT64_C(10000000)
#define SECONDS_BEFORE_1970 INT64_C(62135596800)

static const char *const preview_paths[BRS_PREVIEW_KIND_COUNT] = {
    [BRS_PREVIEW_PNG] = "Meta/Thumbnail.png",
    [BRS_PREVIEW_JPEG] = "Meta/Screenshot.jpg",
};

static json_t *json_of_uuid(Uuid id)
{
    const uint32_t *words = id.words;
    return json_sprintf("%08x-%04x-%04x-%04x-%04x%08x", words[0], words[1] >> 16, words[1] & 0xffff,
                        words[2] >> 16, words[2] & 0xffff, words[3]);
}

static Uuid uuid_of_text(const char *text)
{
    Uuid id = {0};
    for (size_t digits = 0; text && *text && digits < 2 * sizeof id; text++) {
        const int letter = tolower((unsigned char)*text);
        if (isxdigit(letter)) {
            uint32_t *word = &id.words[digits++ / 8];
            *word = *word << 4 | (uint32_t)(isdigit(letter) ? letter - '0' : letter - 'a' + 10);
        }
    }
    return id;
}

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

// Releases `value`.
static void put_json(About *about, const char *path, json_t *value)
{
    char *text = json_dumps(value, JSON_INDENT(2));
    if (text)
        about_put_file(about, path, (Bytes){(const uint8_t *)text, strlen(text)});
    free(text);
    json_decref(value);
}

// NULL when it is absent or broken; Jansson's getters accept that.
static json_t *get_json(const About *about, const char *path)
{
    const CarriedFile *file = about_find_file(about, path);
    const Bytes bytes = file ? blob_bytes(file->content) : (Bytes){0};
    return bytes.size ? json_loadb((const char *)bytes.data, bytes.size, 0, NULL) : NULL;
}

void brs_about_store(const BrsAbout *from, About *to)
{
    to->description = text_copy(from->description);
    json_t *bundle =
        json_pack("{s:[{s:o, s:s}]}", "authors", "iD", json_of_uuid(from->author_id), "name", from->author);
    json_t *saved_at = json_of_ticks(from->saved_at);
    if (saved_at) {
        json_object_set(bundle, "createdAt", saved_at);
        json_object_set_new(bundle, "updatedAt", saved_at);
    }
    put_json(to, BUNDLE_PATH, bundle);
    // "Unknown" is what tools write for no map.
    if (from->map[0] && strcmp(from->map, "Unknown") != 0)
        put_json(to, WORLD_PATH, json_pack("{s:s}", "environment", from->map));
    if (from->preview.size && from->preview_kind != BRS_PREVIEW_NONE)
        about_put_file(to, preview_paths[from->preview_kind], from->preview);
}

static char *copy_or(const char *text, const char *otherwise)
{
    return text_copy(text ? text : otherwise);
}

BrsAbout brs_about_fetch(const About *from)
{
    json_t *bundle = get_json(from, BUNDLE_PATH), *world = get_json(from, WORLD_PATH);
    const json_t *author = json_array_get(json_object_get(bundle, "authors"), 0);
    // Old tools wrote an author as a bare name.
    const json_t *author_name = json_is_string(author) ? author : json_object_get(author, "name");
    BrsAbout about = {
        .map = copy_or(json_string_value(json_object_get(world, "environment")), "Plate"),
        .author = copy_or(json_string_value(author_name), "Unknown"),
        .description = copy_or(from->description, ""),
        .author_id = uuid_of_text(json_string_value(json_object_get(author, "iD"))),
        .saved_at = ticks_of_text(json_string_value(json_object_get(bundle, "updatedAt"))),
    };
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
