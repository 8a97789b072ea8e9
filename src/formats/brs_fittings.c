#include "formats/brs_fittings.h"

#include "base/text.h"
#include "formats/brs_properties.h"
#include "formats/drops.h"
#include "world/component_types.h"

#define OLD_PREFIX "BCD_"
#define NEW_PREFIX "Component_"
// Version 10 has a switch where today's component names a sound.
#define SOUND_SWITCH "bPlayInteractSound"
#define SOUND_FIELD "InteractSound"
#define USUAL_SOUND "OBA_UI_Goal_Tune_Cue" // the commonest in real saves

enum { COMPONENT_VERSION = 1, TYPE_LIMIT = 4096, PROPERTY_LIMIT = 256 };

typedef struct {
    char *name;
    const BrsType *type;
} Property;

// All instances of one type.
typedef struct {
    BrsSection body;
    Name type;
    ARRAY(BrickId) bricks;
    ARRAY(Property) properties;
    char *unknown_type; // of a property; then no value can be found
    ValueWriter given;
    BlobPool shared;
} Run;

static Err read_brick_id(const BrsFittings *load, BitReader *bits, BrickId *out, Error *error)
{
    *out = bits_read_ranged(bits, brs_range(load->brick_count)) + 1;
    if (*out > load->brick_count)
        return error_set(error, ERR_CORRUPT, "it is corrupt: a component or wire names a missing brick");
    return ERR_NONE;
}

static Err read_properties(Run *run, Error *error)
{
    uint32_t count;
    TRY(brs_read_count(&run->body, 64, PROPERTY_LIMIT, "properties", &count, error));
    for (uint32_t i = 0; i < count; i++) {
        char *name = brs_read_string(&run->body.bits), *type_name = brs_read_string(&run->body.bits);
        const Property property = {name, brs_type_find(type_name)};
        array_push(&run->properties, property);
        if (!property.type && !run->unknown_type)
            run->unknown_type = text_copy(type_name);
        free(type_name);
        TRY(brs_check_section(&run->body, error));
        if (strlen(name) > LIMIT_NAME_BYTES)
            return error_set(error, ERR_LIMIT, "a property's name is longer than %d bytes", LIMIT_NAME_BYTES);
        for (uint32_t earlier = 0; earlier < i; earlier++)
            if (strcmp(run->properties.items[earlier].name, name) == 0)
                return error_set(error, ERR_CORRUPT, "it is corrupt: a component has two properties '%s'",
                                 name);
    }
    return ERR_NONE;
}

// Leaves the next instance's properties in run->given.
static Err read_values(Run *run, Error *error)
{
    value_restart(&run->given);
    value_begin(&run->given, NULL, value_struct(""));
    for (size_t i = 0; i < run->properties.count && !run->unknown_type; i++) {
        const Property *property = &run->properties.items[i];
        if (property->type->kind == VALUE_BOOL && strcmp(property->name, SOUND_SWITCH) == 0) {
            const bool is_on = bits_read(&run->body.bits, 32);
            value_put(&run->given, SOUND_FIELD, value_asset(VALUE_OBJECT, "", is_on ? USUAL_SOUND : ""));
        } else if (!property->type->read(property->type, &run->body.bits, &run->given, property->name)) {
            return error_set(error, ERR_CORRUPT, "it is corrupt: property '%s' holds no %s", property->name,
                             property->type->name);
        }
    }
    value_end(&run->given);
    return brs_check_section(&run->body, error);
}

static Err read_instances(BrsFittings *load, Run *run, Error *error)
{
    uint32_t count;
    bits_read(&run->body.bits, 32); // its version
    TRY(brs_read_count(&run->body, 1, LIMIT_BRICKS, "components", &count, error));
    if (count > load->brick_count)
        return error_set(error, ERR_CORRUPT, "it is corrupt: it has more components of a type than bricks");
    for (uint32_t i = 0; i < count; i++) {
        BrickId brick;
        TRY(read_brick_id(load, &run->body.bits, &brick, error));
        array_push(&run->bricks, brick);
    }
    TRY(read_properties(run, error));

    const char *type = catalog_text(builder_catalog(load->builder), run->type);
    if (run->unknown_type && count)
        load_report_warn(load->report, "the settings of %s are left out: its property type '%s' is unknown",
                         type, run->unknown_type);
    for (uint32_t i = 0; i < count; i++) {
        TRY(read_values(run, error));
        Blob *made = component_make(type, run->properties.count && !run->unknown_type
                                              ? value_of_bytes(buffer_bytes(&run->given.bytes))
                                              : value_of(NULL));
        // Each value gains its name here, so a small file could otherwise ask for endless work.
        load->data_bytes += blob_bytes(made).size + sizeof(Fittings);
        const Component component = {run->type,
                                     made ? blob_pool_share(&run->shared, blob_bytes(made)) : NULL};
        blob_release(made);
        if (load->data_bytes > LIMIT_BLOB_BYTES)
            return error_set(error, ERR_LIMIT, "its components unpack to more than %d bytes",
                             LIMIT_BLOB_BYTES);
        TRY(builder_add_component(load->builder, run->bricks.items[i], component, error));
    }
    return ERR_NONE;
}

static Err read_name(BrsFittings *load, BitReader *bits, Name *out, Error *error)
{
    char *text = brs_read_string(bits);
    const Err result = catalog_add_name(builder_catalog(load->builder), text, out, error);
    free(text);
    return result;
}

static Err read_type(BrsFittings *load, BitReader *bits, Name *out, Error *error)
{
    Catalog *catalog = builder_catalog(load->builder);
    TRY(read_name(load, bits, out, error));
    const Name as_spelt = *out;
    if (!text_starts_with(catalog_text(catalog, as_spelt), OLD_PREFIX))
        return ERR_NONE;
    char *today = text_format(NEW_PREFIX "%s", catalog_text(catalog, as_spelt) + strlen(OLD_PREFIX));
    const Err result = catalog_add_name(catalog, today, out, error);
    free(today);
    if (result == ERR_NONE)
        array_push(&load->report->spellings, (Spelling){*out, as_spelt});
    return result;
}

static void run_free(Run *run)
{
    for (size_t i = 0; i < run->properties.count; i++)
        free(run->properties.items[i].name);
    array_free(&run->properties);
    array_free(&run->bricks);
    array_free(&run->given.bytes);
    blob_pool_free(&run->shared);
    free(run->unknown_type);
}

Err brs_read_components(BrsFittings *load, BrsSection *section, Error *error)
{
    uint32_t count;
    TRY(brs_read_count(section, 64, TYPE_LIMIT, "component types", &count, error));
    for (uint32_t i = 0; i < count; i++) {
        Run run = {.body.what = section->what};
        TRY(read_type(load, &section->bits, &run.type, error));
        array_push(&load->types, run.type);
        run.body.bits.bytes = bits_read_bytes(&section->bits, bits_read(&section->bits, 32));
        TRY(brs_check_section(section, error));
        const Err result = read_instances(load, &run, error);
        run_free(&run);
        TRY(result);
    }
    return ERR_NONE;
}

static Err read_wire_end(BrsFittings *load, BitReader *bits, BrickId *brick, Name *component, Name *port,
                         Error *error)
{
    TRY(read_brick_id(load, bits, brick, error));
    const uint32_t type = bits_read_ranged(bits, brs_range(load->types.count));
    if (type >= load->types.count)
        return error_set(error, ERR_CORRUPT, "it is corrupt: a wire names a missing component");
    *component = load->types.items[type];
    return read_name(load, bits, port, error);
}

Err brs_read_wires(BrsFittings *load, BrsSection *section, Error *error)
{
    BitReader *bits = &section->bits;
    uint32_t count;
    TRY(brs_read_count(section, 64, LIMIT_BLOB_BYTES / sizeof(Wire), "wires", &count, error));
    for (uint32_t i = 0; i < count; i++) {
        Wire wire;
        BrickId target;
        TRY(read_wire_end(load, bits, &wire.source, &wire.source_component, &wire.source_port, error));
        TRY(read_wire_end(load, bits, &target, &wire.target_component, &wire.target_port, error));
        bits_read(bits, 1); // unused
        bits_skip_to_byte(bits);
        TRY(brs_check_section(section, error));
        TRY(builder_add_wire(load->builder, target, wire, error));
    }
    return ERR_NONE;
}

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
