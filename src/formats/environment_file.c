#include "formats/environment_file.h"

#include "base/encoding.h"
#include "formats/json_keys.h"
#include "world/water.h"

#include <string.h>

enum { MOST_BYTES = 1 << 20 };

static const char *const channels[] = {"r", "g", "b"};

static json_t *groups_of(json_t *root)
{
    return json_member(json_member(root, "data"), "groups");
}

// `out` is NULL if there is no file.
static Err parse(const World *world, json_t **out, Error *error)
{
    const CarriedFile *file = about_find_file(world_about(world), ENVIRONMENT_PATH);
    *out = NULL;
    if (!file)
        return ERR_NONE;
    if (blob_bytes(file->content).size > MOST_BYTES)
        return error_set(error, ERR_LIMIT, "Environment.bp is larger than 1 MiB");
    char *text = text_from_file(blob_bytes(file->content));
    json_error_t fault;
    json_t *root = json_loads(text, 0, &fault);
    free(text);
    if (!root)
        return error_set(error, ERR_CORRUPT, "Environment.bp, line %d: %s", fault.line, fault.text);
    if (!json_is_object(groups_of(root))) {
        json_decref(root);
        return error_set(error, ERR_CORRUPT, "Environment.bp has no groups of settings");
    }
    *out = root;
    return ERR_NONE;
}

static void take_number(const json_t *value, float *out)
{
    json_t *quoted =
        json_is_string(value) ? json_loads(json_string_value(value), JSON_DECODE_ANY, NULL) : NULL;
    value = quoted ? quoted : value;
    if (json_is_number(value) || json_is_boolean(value))
        *out = json_is_true(value) ? 1 : (float)fmax(fmin(json_number_value(value), 1e9), -1e9);
    json_decref(quoted);
}

static Environment environment_in(json_t *root)
{
    Environment environment = environment_default();
    for (size_t i = 0; i < environment_field_count(); i++) {
        const EnvironmentField *field = environment_field_at(i);
        json_t *value = json_member(json_member(groups_of(root), field->group), field->saved);
        for (int part = 0; part < environment_float_count(field); part++)
            take_number(field->kind == ENVIRONMENT_COLOR ? json_member(value, channels[part]) : value,
                        environment_floats(&environment, field) + part);
    }
    environment_clamp(&environment);
    return environment;
}

static int32_t water_in(json_t *root)
{
    float level = 0;
    take_number(json_member(json_member(groups_of(root), "water"), "waterHeight"), &level);
    return (int32_t)lroundf(float_clamp(level, 0, LIMIT_BOUNDARY));
}

Err environment_read(const World *world, Environment *out, Error *error)
{
    json_t *root;
    const Err result = parse(world, &root, error);
    *out = environment_in(root);
    json_decref(root);
    return result;
}

// Takes the value.
static void put_setting(json_t *root, const char *group_name, const char *key, json_t *value)
{
    json_t *groups = groups_of(root), *group = json_member(groups, group_name);
    if (!json_is_object(group)) {
        const char *name = group ? json_key_of(groups, group_name) : group_name;
        group = json_object();
        json_object_set_new(groups, name, group);
    }
    json_object_set_new(group, json_key_of(group, key) ? json_key_of(group, key) : key, value);
}

void environment_write(World *world, const Environment *environment)
{
    json_t *root;
    About *about = world_edit_about(world);
    if (parse(world, &root, NULL) != ERR_NONE)
        about_put_file(about, ENVIRONMENT_PATH ".damaged",
                       blob_bytes(about_find_file(about, ENVIRONMENT_PATH)->content));
    const bool is_new = !root;
    if (is_new)
        root = json_pack("{ssssss s{s{}}}", "formatVersion", "1", "presetVersion", "1", "type", "Environment",
                         "data", "groups");
    Environment before = environment_in(root), after = *environment;
    for (size_t i = 0; i < environment_field_count(); i++) {
        const EnvironmentField *field = environment_field_at(i);
        const float *value = environment_floats(&after, field);
        if (is_new || memcmp(value, environment_floats(&before, field),
                             sizeof(float) * (size_t)environment_float_count(field)) != 0)
            put_setting(root, field->group, field->saved,
                        field->kind == ENVIRONMENT_COLOR
                            ? json_pack("{sfsfsfsi}", "r", (double)value[0], "g", (double)value[1], "b",
                                        (double)value[2], "a", 1)
                        : field->kind == ENVIRONMENT_FLAG ? json_boolean(*value > 0)
                                                          : json_real(*value));
    }
    if ((float)water_in(root) != world_water_level(world))
        put_setting(root, "water", "waterHeight", json_real(world_water_level(world)));
    char *text = json_dumps(root, JSON_INDENT(1) | JSON_REAL_PRECISION(9));
    about_put_file(about, ENVIRONMENT_PATH, (Bytes){(const uint8_t *)text, strlen(text)});
    free(text);
    json_decref(root);
}

void environment_flood(World *world)
{
    json_t *root;
    if (parse(world, &root, NULL) == ERR_NONE && water_in(root) && world_water_level(world) == 0)
        world_set_water_level(world, water_in(root));
    json_decref(root);
}
