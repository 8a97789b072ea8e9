// Reads the component and wire sections.
#include "base/text.h"
#include "formats/brs_fittings.h"
#include "formats/brs_properties.h"
#include "formats/drops.h"
#include "world/component_types.h"

enum { TYPE_LIMIT = 4096, PROPERTY_LIMIT = 256 };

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
