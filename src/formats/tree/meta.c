#include "formats/tree/meta.h"

#include "base/encoding.h"
#include "base/text.h"
#include "formats/drops.h"
#include "formats/tree/paths.h"

#include <string.h>
#include <strings.h>

#define OFFSET_KEY "addedGlobalGridOffset"
#define NEVER "0001.01.01-00.00.00"

enum { MAX_JSON_BYTES = 1 << 22 };

Err meta_parse(const About *about, const char *path, json_t **out, Error *error)
{
    const CarriedFile *file = about_find_file(about, path);
    *out = NULL;
    if (!file)
        return ERR_NONE;
    if (blob_bytes(file->content).size > MAX_JSON_BYTES)
        return error_set(error, ERR_LIMIT, "%s is larger than %d MiB", path, MAX_JSON_BYTES >> 20);
    char *text = text_from_file(blob_bytes(file->content));
    json_error_t fault;
    *out = json_loads(text, JSON_ALLOW_NUL, &fault);
    free(text);
    if (json_is_object(*out))
        return ERR_NONE;
    const char *cause = *out ? "it is not an object" : fault.text;
    json_decref(*out);
    *out = NULL;
    return error_set(error, ERR_CORRUPT, "%s is not valid JSON: %s", path, cause);
}

static const char *text_at(const json_t *object, const char *key)
{
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : "";
}

static char *copy_unless_empty(const char *text)
{
    return *text ? text_copy(text) : NULL;
}

static bool read_offset(const json_t *prefab, Int3 *out)
{
    for (int axis = 0; axis < 3; axis++) {
        const char key[] = {(char)('x' + axis), 0};
        const double offset = json_number_value(json_object_get(json_object_get(prefab, OFFSET_KEY), key));
        if (fabs(offset) > 2.0 * LIMIT_COORDINATE)
            return false;
        out->axis[axis] = (int32_t)lround(offset);
    }
    return true;
}

Err meta_read(About *about, LoadReport *report, Error *error)
{
    json_t *bundle, *prefab;
    TRY(meta_parse(about, PATH_PREFAB, &prefab, error));
    Error fault;
    if (meta_parse(about, PATH_BUNDLE, &bundle, &fault)) // It only describes the build, which is still good.
        load_report_warn(report, "%s", fault.message);
    about->name = copy_unless_empty(text_at(bundle, "name"));
    about->description = copy_unless_empty(text_at(bundle, "description"));
    about->is_prefab = prefab || strcasecmp(text_at(bundle, "type"), "Prefab") == 0;
    const bool is_near = read_offset(prefab, &about->prefab_offset);
    about->is_moving_prefab = json_is_true(json_object_get(prefab, "bIsPhysicsGrid"));
    json_decref(bundle);
    json_decref(prefab);
    if (!is_near)
        return error_set(error, ERR_LIMIT, "the prefab's offset is past the limit for coordinates");
    return ERR_NONE;
}

void meta_store(About *about, const char *path, json_t *object)
{
    char *text = json_dumps(object, JSON_INDENT(2));
    if (text)
        about_put_file(about, path, (Bytes){(const uint8_t *)text, strlen(text)});
    free(text);
    json_decref(object);
}

// Returns whether that changed anything. JSON cannot hold broken UTF-8.
static bool set_text(json_t *object, const char *key, const char *text)
{
    Buffer valid = {0};
    for (const char *at = text ? text : ""; *at;) {
        char encoded[4];
        write_bytes(&valid, encoded, text_encode(text_next(&at), encoded));
    }
    write_u8(&valid, 0);
    const bool differs = strcmp(text_at(object, key), (const char *)valid.items) != 0;
    if (differs)
        json_object_set_new(object, key, json_string((const char *)valid.items));
    array_free(&valid);
    return differs;
}

static void update_bundle(About *about)
{
    json_t *bundle;
    if (meta_parse(about, PATH_BUNDLE, &bundle, NULL) || !bundle)
        bundle = json_object();
    if (!json_object_get(bundle, "type"))
        json_object_update_missing_new(bundle, json_pack("{ss ss ss ss s[] s[] ss ss ss s[] ss}", "type", "",
                                                         "iD", "00000000-0000-0000-0000-000000000000", "name",
                                                         "", "version", "", "tags", "authors", "createdAt",
                                                         NEVER, "updatedAt", NEVER, "description", "",
                                                         "dependencies", "gameVersion", "CL0"));
    bool differs = set_text(bundle, "type", about->is_prefab ? "Prefab" : "World");
    differs |= set_text(bundle, "name", about->name);
    differs |= set_text(bundle, "description", about->description);
    if (differs)
        meta_store(about, PATH_BUNDLE, bundle);
    else
        json_decref(bundle);
}

static json_t *point_json(Vec3 point)
{
    return json_pack("{sf sf sf}", "x", point.x, "y", point.y, "z", point.z);
}

static json_t *new_prefab(const World *world, Int3 offset)
{
    Bounds bounds = bounds_of(grid_bounds(world_grid(world, GRID_MAIN)));
    if (grid_brick_count(world_grid(world, GRID_MAIN)))
        bounds = bounds_moved(bounds, (Pose){vec3_of(offset), quat_identity()});
    else
        bounds = world_brick_count(world) ? world_bounds(world) : (Bounds){0};
    json_t *box = json_pack("{so so}", "center", point_json(vec3_lerp(bounds.min, bounds.max, 0.5F)),
                            "halfExtent", point_json(vec3_scale(vec3_sub(bounds.max, bounds.min), 0.5F)));
    return json_pack("{s{sO sO sO so ss ss sb sb} sb sb}", "pivots", "bottomStudsPivot", box,
                     "studsExpandedPivot", box, "topStudsPivot", box, "boundsPivot", box,
                     "bottomStudsDirection", "Z_Negative", "topStudsDirection", "Z_Positive",
                     "bBottomStudsValid", true, "bTopStudsValid", true, "bIsPhysicsGrid",
                     world_about(world)->is_moving_prefab, "bFreezePhysicsGrid", false);
}

static void update_prefab(About *about, const World *world)
{
    const Int3 offset = about->prefab_offset;
    json_t *prefab;
    Int3 stored;
    if (meta_parse(about, PATH_PREFAB, &prefab, NULL) || !prefab) {
        prefab = new_prefab(world, offset);
    } else if (read_offset(prefab, &stored) && int3_equal(stored, offset)) {
        json_decref(prefab);
        return;
    }
    json_object_set_new(prefab, OFFSET_KEY,
                        json_pack("{si si si}", "x", offset.x, "y", offset.y, "z", offset.z));
    meta_store(about, PATH_PREFAB, prefab);
}

void meta_update(About *about, const World *world)
{
    update_bundle(about);
    if (about->is_prefab) {
        update_prefab(about, world);
        return;
    }
    about_remove_file(about, PATH_PREFAB);
    if (!about_find_file(about, PATH_WORLD))
        meta_store(about, PATH_WORLD, json_pack("{ss}", "environment", "Plate"));
}
