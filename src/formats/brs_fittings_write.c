// Writes the components that version 10 has.
#include "base/text.h"
#include "formats/brs_fittings.h"
#include "formats/brs_properties.h"
#include "formats/drops.h"
#include "world/component_types.h"

enum { COMPONENT_VERSION = 1 };

typedef struct {
    const char *name, *type;
} OldProperty;

typedef struct {
    const char *name; // after either prefix
    const OldProperty *properties;
} OldComponent;

// clang-format off
#define PROPERTIES(...) (const OldProperty[]){__VA_ARGS__, {0}}
#define LIGHT \
    {"Brightness", "Float"}, {"Radius", "Float"}, {"Color", "Color"}, {"bUseBrickColor", "Boolean"}, \
    {"bCastShadows", "Boolean"}

// All that version 10 has.
static const OldComponent old_components[] = {
    {"PointLight", PROPERTIES({"bMatchBrickShape", "Boolean"}, LIGHT)},
    {"SpotLight", PROPERTIES({"Rotation", "Rotator"}, {"InnerConeAngle", "Float"}, {"OuterConeAngle", "Float"}, LIGHT)},
    {"Interact", PROPERTIES({SOUND_SWITCH, "Boolean"}, {"Message", "String"}, {"ConsoleTag", "String"})},
    {"AudioEmitter", PROPERTIES(
        {"AudioDescriptor", "Object"}, {"VolumeMultiplier", "Float"}, {"PitchMultiplier", "Float"},
        {"InnerRadius", "Float"}, {"MaxDistance", "Float"}, {"bSpatialization", "Boolean"})},
    {"ItemSpawn", PROPERTIES(
        {"PickupClass", "Class"}, {"bPickupEnabled", "Boolean"}, {"bPickupRespawnOnMinigameReset", "Boolean"},
        {"PickupMinigameResetRespawnDelay", "Float"}, {"bPickupAutoDisableOnPickup", "Boolean"},
        {"PickupRespawnTime", "Float"}, {"PickupOffsetDirection", "Byte"}, {"PickupOffsetDistance", "Float"},
        {"PickupRotation", "Rotator"}, {"PickupScale", "Float"}, {"bPickupAnimationEnabled", "Boolean"},
        {"PickupAnimationAxis", "Byte"}, {"bPickupAnimationAxisLocal", "Boolean"}, {"PickupSpinSpeed", "Float"},
        {"PickupBobSpeed", "Float"}, {"PickupBobHeight", "Float"}, {"PickupAnimationPhase", "Float"})},
};
// clang-format on

typedef struct {
    uint32_t brick;
    const Blob *data;
} Instance;

typedef struct {
    Name type;
    ARRAY(Instance) instances;
} TypeGroup;

static const OldComponent *find_old_component(const char *type)
{
    for (size_t i = 0; i < COUNT_OF(old_components) && text_starts_with(type, NEW_PREFIX); i++)
        if (strcmp(old_components[i].name, type + strlen(NEW_PREFIX)) == 0)
            return &old_components[i];
    return NULL;
}

static bool is_stored(const OldComponent *old, Value field)
{
    if (strcmp(field.field, SOUND_FIELD) == 0)
        return strcmp(field.text, USUAL_SOUND) == 0;
    const OldProperty *property = old->properties;
    while (property->name && strcmp(property->name, field.field) != 0)
        property++;
    return property->name;
}

// Whether something that version 10 lacks differs from its default.
static bool loses_settings(const OldComponent *old, Value settings, Value defaults)
{
    Value field;
    for (ValueWalk walk = value_walk(settings); value_next(&walk, &field);) {
        const Value usual = value_field(defaults, field.field);
        const bool is_usual = field.kind == usual.kind && field.integer == usual.integer &&
                              field.real == usual.real && strcmp(field.text, usual.text) == 0 &&
                              bytes_equal(field.items, usual.items);
        if (!is_usual && !is_stored(old, field))
            return true;
    }
    return false;
}

static void write_values(BitWriter *bits, const OldComponent *old, Value settings)
{
    for (const OldProperty *property = old->properties; property->name; property++)
        brs_type_find(property->type)
            ->write(bits, strcmp(property->name, SOUND_SWITCH) == 0
                              ? value_bool(value_field(settings, SOUND_FIELD).text[0])
                              : value_field(settings, property->name));
}

// Returns how many instances lost a setting.
static uint64_t write_body(BitWriter *bits, const char *type, const TypeGroup *group, uint32_t brick_count)
{
    const OldComponent *old = find_old_component(type);
    bits_write(bits, COMPONENT_VERSION, 32);
    bits_write(bits, (uint32_t)group->instances.count, 32);
    for (size_t i = 0; i < group->instances.count; i++)
        bits_write_ranged(bits, group->instances.items[i].brick, brs_range(brick_count));
    uint32_t property_count = 0;
    while (old->properties[property_count].name)
        property_count++;
    bits_write(bits, property_count, 32);
    for (uint32_t i = 0; i < property_count; i++) {
        brs_write_string(bits, old->properties[i].name);
        brs_write_string(bits, old->properties[i].type);
    }

    uint64_t lossy = 0;
    Blob *defaults = component_make(type, value_of(NULL));
    for (size_t i = 0; i < group->instances.count; i++) {
        Blob *settings = component_make(type, value_of(group->instances.items[i].data));
        write_values(bits, old, value_of(settings));
        lossy += loses_settings(old, value_of(settings), value_of(defaults));
        blob_release(settings);
    }
    blob_release(defaults);
    bits_pad_to_byte(bits);
    return lossy;
}

static uint64_t write_group(Buffer *out, const char *type, const TypeGroup *group, uint32_t brick_count)
{
    Buffer body = {0};
    const uint64_t lossy = write_body(&(BitWriter){.out = &body}, type, group, brick_count);
    BitWriter bits = {.out = out};
    char *old_name = text_format(OLD_PREFIX "%s", type + strlen(NEW_PREFIX));
    brs_write_string(&bits, old_name);
    bits_pad_to_byte(&bits);
    write_u32(out, (uint32_t)body.count);
    write_bytes(out, body.items, body.count);
    free(old_name);
    array_free(&body);
    return lossy;
}

typedef ARRAY(TypeGroup) TypeGroups;

static TypeGroups group_by_type(const BrsFittedList *fitted)
{
    TypeGroups groups = {0};
    Map by_type = {0};
    for (size_t i = 0; i < fitted->count; i++) {
        const Fittings *fittings = fitted->items[i].fittings;
        for (size_t j = 0; j < fittings->components.count; j++) {
            const Component *component = &fittings->components.items[j];
            uint32_t group = map_get(&by_type, component->type);
            if (group >= groups.count) {
                group = (uint32_t)groups.count;
                map_put(&by_type, component->type, group);
                array_push(&groups, (TypeGroup){.type = component->type});
            }
            array_push(&groups.items[group].instances, (Instance){fitted->items[i].number, component->data});
        }
    }
    map_free(&by_type);
    return groups;
}

void brs_write_components(const Catalog *catalog, const BrsFittedList *fitted, uint32_t brick_count,
                          Buffer *out, DropList *drops)
{
    TypeGroups groups = group_by_type(fitted);
    uint32_t written = 0;
    for (size_t i = 0; i < groups.count; i++)
        written += find_old_component(catalog_text(catalog, groups.items[i].type)) != NULL;
    write_u32(out, written);

    uint64_t lossy = 0, left_out = 0;
    for (size_t i = 0; i < groups.count; i++) {
        const char *type = catalog_text(catalog, groups.items[i].type);
        if (find_old_component(type))
            lossy += write_group(out, type, &groups.items[i], brick_count);
        else
            left_out += groups.items[i].instances.count;
        array_free(&groups.items[i].instances);
    }
    array_free(&groups);
    drop_count(drops, "", left_out, "component", " of newer types, such as gates and seats");
    drop_count(drops, "newer settings of ", lossy, "component", "");
}
