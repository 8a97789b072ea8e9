// The file's frame, its headers and its bricks.
#include "formats/brs.h"

#include "base/map.h"
#include "base/text.h"
#include "formats/brs_about.h"
#include "formats/brs_fittings.h"
#include "formats/drops.h"
#include "formats/refusals.h"

// What versions added. A layout is a set of these.
enum {
    HAS_MATERIALS = 1 << 0,
    HAS_OWNERS = 1 << 1,
    HAS_TIME = 1 << 2,
    HAS_COMPONENTS = 1 << 3,
    HAS_PREVIEW = 1 << 4,
    HAS_HOST = 1 << 5,      // also the game's build, brick counts per owner, and ranged materials
    HAS_INTENSITY = 1 << 6, // also physical materials, and colours without alpha
    HAS_CHANNELS = 1 << 7,
    HAS_WIRES = 1 << 8,
    HAS_DISPLAY_NAMES = 1 << 9,
    HAS_PHYSICS_CHANNEL = 1 << 10,
    // Of the writer, not the version: some spend a bit on the index into a palette of one colour or none.
    HAS_WIDE_PALETTE_INDEX = 1 << 11,
};

// Each version has all that came before it, so a layout is named by its newest feature.
#define UP_TO(feature) (2 * (feature)-1)

// Nothing describes versions 5 to 7, 11 and 12. They get each layout between their neighbours', and the one
// under which every section ends exactly wins.
static const struct {
    unsigned oldest, newest;
} layouts_by_version[] = {
    [1] = {0, 0},
    [2] = {UP_TO(HAS_MATERIALS), UP_TO(HAS_MATERIALS)},
    [3] = {UP_TO(HAS_OWNERS), UP_TO(HAS_OWNERS)},
    [4] = {UP_TO(HAS_TIME), UP_TO(HAS_TIME)},
    [5] = {UP_TO(HAS_TIME), UP_TO(HAS_HOST)},
    [6] = {UP_TO(HAS_TIME), UP_TO(HAS_HOST)},
    [7] = {UP_TO(HAS_TIME), UP_TO(HAS_HOST)},
    [8] = {UP_TO(HAS_HOST), UP_TO(HAS_HOST)},
    [9] = {UP_TO(HAS_INTENSITY), UP_TO(HAS_INTENSITY)},
    [10] = {UP_TO(HAS_CHANNELS), UP_TO(HAS_CHANNELS)},
    [11] = {UP_TO(HAS_CHANNELS), UP_TO(HAS_DISPLAY_NAMES)},
    [12] = {UP_TO(HAS_CHANNELS), UP_TO(HAS_DISPLAY_NAMES)},
    [13] = {UP_TO(HAS_DISPLAY_NAMES), UP_TO(HAS_DISPLAY_NAMES)},
    [14] = {UP_TO(HAS_PHYSICS_CHANNEL), UP_TO(HAS_PHYSICS_CHANNEL)},
};

enum {
    LIST_LIMIT = (1 << 15) - 1, // of assets, materials and mods; an asset's index shares a key with its size
    PALETTE_LIMIT = 1 << 24,
    // These keep a small file from unpacking to far more than it could need.
    HEADER_LIMIT = 80 << 20,
    MOST_BYTES_PER_BRICK = 64,
    MOST_PADDING = 16 << 20,
    DEFAULT_MATERIAL_INDEX = 1,
    LEAST_OPAQUE_ALPHA = 240, // the game's see-through colours have 153, and converted ones less
    RECENT_BITS = 9,
    BRICKS_PER_REPORT = 1 << 16,
};

// A list of the file's. A name joins the catalog when a brick first uses it.
typedef struct {
    BrsStrings names;
    ARRAY(int) ids; // negative: not yet
    Err (*add)(Catalog *catalog, const char *name, MaterialId *out, Error *error);
} Materials;

typedef struct {
    uint64_t key_plus_one;
    KindId kind;
} RecentKind;

// One attempt to read the file under one layout.
typedef struct {
    Reader file;
    unsigned layout;
    Jobs *jobs;
    Progress progress;
    uint64_t memory_bytes; // zero: any
    bool salvages;
    Builder *builder;
    LoadReport report;
    bool is_loose; // something did not end exactly, or named a missing row: perhaps the layout is wrong
    bool used_short_palette;

    BrsAbout about;
    uint32_t declared_bricks;
    BrsStrings assets;
    Map kinds;                                 // by asset and size
    RecentKind recent_kinds[1 << RECENT_BITS]; // in front of that
    ARRAY(uint32_t) palette;
    Materials materials, physical_materials;
    ARRAY(OwnerId) owners; // the public one, then the file's
    uint32_t unowned_bricks;
    BrsFittings fittings;
} Load;

static Err read_names(BrsSection *section, const char *items, BrsStrings *out, Error *error)
{
    uint32_t count;
    TRY(brs_read_count(section, 32, LIST_LIMIT, items, &count, error));
    for (uint32_t i = 0; i < count; i++)
        array_push(out, brs_read_string(&section->bits));
    return ERR_NONE;
}

static Err read_first_header(Load *load, BrsSection *section, Error *error)
{
    BitReader *bits = &section->bits;
    load->about.map = brs_read_string(bits);
    load->about.author = brs_read_string(bits);
    load->about.description = brs_read_string(bits);
    load->about.author_id = brs_read_uuid(bits);
    if (load->layout & HAS_HOST) {
        free(brs_read_string(bits));
        brs_read_uuid(bits);
    }
    if (load->layout & HAS_TIME)
        load->about.saved_at = bits_read_u64(bits);
    return brs_read_count(section, 0, LIMIT_BRICKS, "bricks", &load->declared_bricks, error);
}

static Err read_owners(Load *load, BrsSection *section, Error *error)
{
    BitReader *bits = &section->bits;
    TRY(brs_read_count(section, 8 * sizeof(Uuid) + 32, LIMIT_OWNERS, "owners", &load->report.owner_rows,
                       error));
    for (uint32_t i = 0; i < load->report.owner_rows; i++) {
        const Uuid id = brs_read_uuid(bits);
        char *name = brs_read_string(bits);
        char *display_name = load->layout & HAS_DISPLAY_NAMES ? brs_read_string(bits) : text_copy(name);
        if (load->layout & HAS_HOST)
            bits_read(bits, 32); // how many bricks are theirs
        OwnerId owner;
        const Err result =
            catalog_add_owner(builder_catalog(load->builder), id, name, display_name, &owner, error);
        free(name);
        free(display_name);
        TRY(result);
        array_push(&load->owners, owner);
    }
    return ERR_NONE;
}

// Tools leave a list short and use the default index all the same, so every list gets two rows.
static void pad_materials(Materials *materials, const char *usual)
{
    while (materials->names.count < 2)
        array_push(&materials->names, text_copy(usual));
    for (size_t i = 0; i < materials->names.count; i++)
        array_push(&materials->ids, -1);
}

static Err read_second_header(Load *load, BrsSection *section, Error *error)
{
    static const char *const first_materials[] = {"BMC_Hologram", "BMC_Plastic", "BMC_Glow", "BMC_Metallic"};
    BrsStrings mods = {0};
    const Err mods_result = read_names(section, "mods", &mods, error);
    brs_strings_free(&mods);
    TRY(mods_result);
    TRY(read_names(section, "brick assets", &load->assets, error));

    uint32_t color_count;
    TRY(brs_read_count(section, 32, PALETTE_LIMIT, "colours", &color_count, error));
    for (uint32_t i = 0; i < color_count; i++)
        array_push(&load->palette, bits_read(&section->bits, 32));

    if (load->layout & HAS_MATERIALS)
        TRY(read_names(section, "materials", &load->materials.names, error));
    else
        for (size_t i = 0; i < COUNT_OF(first_materials); i++)
            array_push(&load->materials.names, text_copy(first_materials[i]));
    array_push(&load->owners, OWNER_PUBLIC);
    if (load->layout & HAS_OWNERS)
        TRY(read_owners(load, section, error));
    if (load->layout & HAS_INTENSITY)
        TRY(read_names(section, "physical materials", &load->physical_materials.names, error));
    pad_materials(&load->materials, "BMC_Plastic");
    pad_materials(&load->physical_materials, "BPMC_Default");
    return ERR_NONE;
}

static Err read_preview(Load *load, Error *error)
{
    const uint8_t kind = read_u8(&load->file);
    if (kind >= BRS_PREVIEW_KIND_COUNT)
        return error_set(error, ERR_CORRUPT, "it is corrupt: its preview picture is of unknown kind %u",
                         kind);
    load->about.preview_kind = (BrsPreview)kind;
    if (kind != BRS_PREVIEW_NONE)
        load->about.preview = read_bytes(&load->file, read_u32(&load->file));
    if (load->file.failed)
        return error_set(error, ERR_TRUNCATED, "it is truncated in its preview picture");
    return ERR_NONE;
}

// A brick's fields, with the file's indices still in them.
typedef struct {
    uint32_t asset, material, physical_material, owner;
    uint32_t half[3];
    bool has_size;
    uint32_t color; // blue in the low byte, alpha in the high one
} StoredBrick;

static inline uint16_t read_collision(BitReader *bits, unsigned layout)
{
    enum { PLAYERS = BRICK_STOPS_PLAYER | BRICK_STOPS_PLAYER1 | BRICK_STOPS_PLAYER2 | BRICK_STOPS_PLAYER3 };
    if (!(layout & HAS_CHANNELS))
        return bits_read(bits, 1) ? BRICK_STOPS_ALL : 0;
    const uint32_t stored = bits_read(bits, 4);
    const bool stops_physics = layout & HAS_PHYSICS_CHANNEL ? bits_read(bits, 1) : stored & 1;
    return (uint16_t)((stored & 1 ? PLAYERS : 0) | (stored & 2 ? BRICK_STOPS_WEAPON : 0) |
                      (stored & 4 ? BRICK_STOPS_INTERACTION : 0) | (stored & 8 ? BRICK_STOPS_TOOL : 0) |
                      (stops_physics ? BRICK_STOPS_PHYSICS : 0));
}

static inline uint32_t read_color(Load *load, BitReader *bits)
{
    if (bits_read(bits, 1))
        return load->layout & HAS_INTENSITY ? __builtin_bswap32(bits_read(bits, 24) << 8 | 0xff)
                                            : bits_read(bits, 32);
    const uint32_t count = (uint32_t)load->palette.count;
    const uint32_t index =
        bits_read_ranged(bits, load->layout & HAS_WIDE_PALETTE_INDEX ? brs_range(count) : count);
    load->used_short_palette |= count < 2;
    return index < count ? load->palette.items[index] : UINT32_MAX;
}

static inline void read_brick(Load *load, BitReader *bits, StoredBrick *stored, Brick *brick)
{
    const unsigned layout = load->layout;
    stored->asset = bits_read_ranged(bits, brs_range(load->assets.count));
    stored->has_size = bits_read(bits, 1);
#pragma GCC unroll 3
    for (int axis = 0; axis < 3; axis++)
        stored->half[axis] = stored->has_size ? bits_read_packed(bits) : 0;
#pragma GCC unroll 3
    for (int axis = 0; axis < 3; axis++)
        brick->position.axis[axis] = bits_read_signed(bits);
    brick->orientation = (Orientation)bits_read_ranged(bits, ORIENTATION_COUNT);
    brick->traits.flags = read_collision(bits, layout) | BRICK_LINEAR_COLOR;
    brick->traits.flags |= bits_read(bits, 1) ? BRICK_VISIBLE : 0;

    if (layout & HAS_HOST)
        stored->material = bits_read_ranged(bits, (uint32_t)load->materials.ids.count);
    else if (layout & HAS_MATERIALS && bits_read(bits, 1))
        stored->material = bits_read_packed(bits);
    else
        stored->material = DEFAULT_MATERIAL_INDEX;
    stored->physical_material = 0;
    brick->traits.intensity = INTENSITY_DEFAULT;
    if (layout & HAS_INTENSITY) {
        stored->physical_material = bits_read_ranged(bits, (uint32_t)load->physical_materials.ids.count);
        brick->traits.intensity = (uint8_t)bits_read_ranged(bits, INTENSITY_MAX + 1);
    }
    stored->color = read_color(load, bits);
    stored->owner = layout & HAS_OWNERS ? bits_read_packed(bits) : 0;
    bits_skip_to_byte(bits);
}

static Err look_up_kind(Load *load, const StoredBrick *stored, uint64_t key, KindId *out, Error *error)
{
    *out = map_get(&load->kinds, key);
    if (*out != MAP_NONE)
        return ERR_NONE;
    if (stored->asset >= load->assets.count)
        return error_set(error, ERR_CORRUPT, "it is corrupt: it names a missing asset");
    const char *asset = load->assets.items[stored->asset];
    const Int3 size = int3((int32_t)stored->half[0], (int32_t)stored->half[1], (int32_t)stored->half[2]);
    // Tools give a size to assets that have a fixed one, and the game ignores it.
    const bool is_resizable = stored->has_size && !text_starts_with(asset, "B_");
    TRY(catalog_add_kind(builder_catalog(load->builder), asset, is_resizable ? &size : NULL, out, error));
    map_put(&load->kinds, key, *out);
    return ERR_NONE;
}

static inline Err find_kind(Load *load, const StoredBrick *stored, KindId *out, Error *error)
{
    const uint32_t *half = stored->half;
    if ((half[0] | half[1] | half[2]) > LIMIT_HALF_EXTENT)
        return error_set(error, ERR_LIMIT, "its half extents are %u, %u and %u, and the limit is %d", half[0],
                         half[1], half[2], LIMIT_HALF_EXTENT);
    const uint64_t key = (uint64_t)(stored->asset << 1 | stored->has_size) << 48 | (uint64_t)half[2] << 32 |
                         half[1] << 16 | half[0];
    RecentKind *recent = &load->recent_kinds[key * 0x9e3779b97f4a7c15U >> (64 - RECENT_BITS)];
    if (recent->key_plus_one != key + 1) {
        TRY(look_up_kind(load, stored, key, &recent->kind, error));
        recent->key_plus_one = key + 1;
    }
    *out = recent->kind;
    return ERR_NONE;
}

static inline Err find_material(Load *load, Materials *materials, uint32_t index, MaterialId *out,
                                Error *error)
{
    if (index >= materials->ids.count)
        return error_set(error, ERR_CORRUPT, "it is corrupt: it names a missing material");
    if (materials->ids.items[index] < 0) {
        TRY(materials->add(builder_catalog(load->builder), materials->names.items[index], out, error));
        materials->ids.items[index] = *out;
    }
    *out = (MaterialId)materials->ids.items[index];
    return ERR_NONE;
}

static inline Err add_brick(Load *load, const StoredBrick *stored, Brick *brick, Error *error)
{
    Traits *traits = &brick->traits;
    TRY(find_kind(load, stored, &brick->kind, error));
    TRY(find_material(load, &load->materials, stored->material, &traits->material, error));
    TRY(find_material(load, &load->physical_materials, stored->physical_material, &traits->physical_material,
                      error));
    traits->color = rgb_hex(stored->color);
    traits->flags |=
        stored->color >> 24 < LEAST_OPAQUE_ALPHA && !(load->layout & HAS_INTENSITY) ? BRICK_LOW_ALPHA : 0;
    const bool has_owner = stored->owner < load->owners.count;
    traits->owner = traits->original_owner = has_owner ? load->owners.items[stored->owner] : OWNER_PUBLIC;
    load->unowned_bricks += !has_owner;
    return builder_add_brick(load->builder, GRID_MAIN, brick, NULL, error);
}

static Err read_bricks(Load *load, BrsSection *section, Error *error)
{
    BitReader bits = section->bits; // a copy that can stay in registers
    uint32_t count = 0;
    for (; count < load->declared_bricks && bits_left(&bits); count++) {
        StoredBrick stored;
        Brick brick = {0};
        read_brick(load, &bits, &stored, &brick);
        if (bits_overran(&bits))
            break;
        const Err result = add_brick(load, &stored, &brick, error);
        if (result != ERR_NONE) {
            error_prefix(error, "brick %u", count + 1);
            return result;
        }
        if (count % BRICKS_PER_REPORT == 0)
            progress_report(load->progress, count, load->declared_bricks);
    }
    section->bits = bits;
    load->fittings.brick_count = count;
    load->is_loose |= count < load->declared_bricks || load->unowned_bricks;
    if (count < load->declared_bricks)
        load_report_warn(&load->report, "it declares %u bricks but holds only %u", load->declared_bricks,
                         count);
    if (load->unowned_bricks)
        load_report_warn(&load->report, "bricks that name a missing owner are now public (%u)",
                         load->unowned_bricks);
    return ERR_NONE;
}

static Err read_components(Load *load, BrsSection *section, Error *error)
{
    return section->bits.bytes.size ? brs_read_components(&load->fittings, section, error) : ERR_NONE;
}

static Err read_wires(Load *load, BrsSection *section, Error *error)
{
    return section->bits.bytes.size ? brs_read_wires(&load->fittings, section, error) : ERR_NONE;
}

static Err read_section(Load *load, const char *what, size_t limit,
                        Err (*read)(Load *, BrsSection *, Error *), Error *error)
{
    BrsSection section;
    Err result = brs_read_section(&load->file, what, limit < LIMIT_BLOB_BYTES ? limit : LIMIT_BLOB_BYTES,
                                  load->jobs, &section, error);
    if (result == ERR_NONE)
        result = read(load, &section, error);
    if (result == ERR_NONE)
        result = brs_check_section(&section, error);
    load->is_loose |= bits_left(&section.bits) >= 8;
    free(section.unpacked);
    return result;
}

// Half of the memory may go to the bricks and their section, and half to what the later sections grow into.
static Err check_memory(const Load *load, size_t *fittings_limit, Error *error)
{
    enum { BRICK_BYTES = 40 + MOST_BYTES_PER_BRICK, FITTINGS_GROWTH = 32 };
    const uint64_t half = load->memory_bytes / 2;
    *fittings_limit =
        half && half / FITTINGS_GROWTH < LIMIT_BLOB_BYTES ? half / FITTINGS_GROWTH : LIMIT_BLOB_BYTES;
    return format_check_memory(2 * (uint64_t)load->declared_bricks * BRICK_BYTES, load->memory_bytes, error);
}

static void note_loss(Load *load, const char *what, const Error *cause)
{
    array_push(&load->report.damage, (Damage){text_copy(what), text_copy(cause->message), REMEDY_NONE, 0});
    text_make_printable(load->report.damage.items[load->report.damage.count - 1].cause);
}

// Keeps the bricks before the cut. `load->file` is at the section's start.
static Err salvage_bricks(Load *load, const Error *cause, Error *error)
{
    BrsSection section;
    Err result = brs_read_cut_section(&load->file, "brick section", &section, error);
    result = result ? result : read_bricks(load, &section, error);
    free(section.unpacked);
    TRY(result);
    char *what = text_format("%u of its %u bricks, and any components and wires",
                             load->declared_bricks - load->fittings.brick_count, load->declared_bricks);
    note_loss(load, what, cause);
    free(what);
    return ERR_NONE;
}

static Err read_brick_section(Load *load, Error *error)
{
    const Reader start = load->file;
    const size_t limit = (size_t)load->declared_bricks * MOST_BYTES_PER_BRICK + MOST_PADDING;
    Error cause;
    const Err result = read_section(load, "brick section", limit, read_bricks, &cause);
    if (result != ERR_TRUNCATED || !load->salvages)
        return result ? error_set(error, result, "%s", cause.message) : ERR_NONE;
    load->file = start;
    return salvage_bricks(load, &cause, error);
}

// Tools may end a file before either section.
static Err read_fittings(Load *load, size_t limit, Error *error)
{
    Error cause;
    Err result = ERR_NONE;
    if (load->layout & HAS_COMPONENTS && reader_left(&load->file))
        result = read_section(load, "component section", limit, read_components, &cause);
    const char *what = result ? "its components and wires" : "its wires";
    if (!result && load->layout & HAS_WIRES && reader_left(&load->file))
        result = read_section(load, "wire section", limit, read_wires, &cause);
    if (!load->salvages || (result != ERR_TRUNCATED && result != ERR_CORRUPT))
        return result ? error_set(error, result, "%s", cause.message) : ERR_NONE;
    note_loss(load, what, &cause);
    load->is_loose = true;
    return ERR_NONE;
}

static Err read_sections(Load *load, Error *error)
{
    if (load->layout & HAS_HOST)
        read_i32(&load->file); // the game's build
    TRY(read_section(load, "first header", HEADER_LIMIT, read_first_header, error));
    TRY(read_section(load, "second header", HEADER_LIMIT, read_second_header, error));
    if (load->layout & HAS_PREVIEW)
        TRY(read_preview(load, error));
    size_t fittings_limit;
    TRY(check_memory(load, &fittings_limit, error));
    TRY(read_brick_section(load, error));
    TRY(read_fittings(load, fittings_limit, error));
    load->is_loose |= reader_left(&load->file) > 0;
    brs_about_store(&load->about, builder_about(load->builder));
    return ERR_NONE;
}

static void free_materials(Materials *materials)
{
    brs_strings_free(&materials->names);
    array_free(&materials->ids);
}

// What is left of an attempt once its tables are gone.
typedef struct {
    Builder *builder; // NULL if it failed
    LoadReport report;
    bool is_exact, used_short_palette;
} Attempt;

static void attempt_abandon(Attempt *attempt)
{
    if (attempt->builder)
        builder_abandon(attempt->builder);
    attempt->builder = NULL;
    load_report_free(&attempt->report);
}

static Err attempt_layout(Reader file, unsigned layout, const LoadOptions *options, Attempt *out,
                          Error *error)
{
    Load load = {
        .file = file,
        .layout = layout,
        .jobs = options->jobs,
        .progress = options->progress,
        .memory_bytes = options->memory_bytes,
        .salvages = options->salvages,
        .builder = builder_create(options->jobs),
        .materials.add = catalog_add_material,
        .physical_materials.add = catalog_add_physical_material,
    };
    load.fittings = (BrsFittings){.builder = load.builder, .report = &load.report};
    const Err result = read_sections(&load, error);
    *out =
        (Attempt){load.builder, load.report, result == ERR_NONE && !load.is_loose, load.used_short_palette};
    if (result != ERR_NONE)
        attempt_abandon(out);

    brs_about_free(&load.about);
    brs_strings_free(&load.assets);
    map_free(&load.kinds);
    array_free(&load.palette);
    free_materials(&load.materials);
    free_materials(&load.physical_materials);
    array_free(&load.owners);
    array_free(&load.fittings.types);
    return result;
}

static Err read_layout(Reader file, unsigned layout, const LoadOptions *options, Attempt *out, Error *error)
{
    const Err result = attempt_layout(file, layout, options, out, error);
    if (out->is_exact || !out->used_short_palette)
        return result;
    Attempt wide;
    if (attempt_layout(file, layout | HAS_WIDE_PALETTE_INDEX, options, &wide, NULL) != ERR_NONE)
        return result;
    const bool is_better = wide.is_exact || result != ERR_NONE;
    attempt_abandon(is_better ? out : &wide);
    if (is_better)
        *out = wide;
    return ERR_NONE;
}

static Err read_version(Reader file, unsigned version, const LoadOptions *options, Attempt *out, Error *error)
{
    const unsigned oldest = layouts_by_version[version].oldest, newest = layouts_by_version[version].newest;
    if (oldest == newest)
        return read_layout(file, oldest, options, out, error);
    for (unsigned layout = oldest; layout <= newest; layout = 2 * layout + 1) {
        if (read_layout(file, layout, options, out, NULL) == ERR_NONE && out->is_exact)
            return ERR_NONE;
        attempt_abandon(out);
    }
    return error_set(error, ERR_CORRUPT,
                     "it is truncated or corrupt: it fits no known layout of .brs version %u", version);
}

Err brs_read(Bytes file, const LoadOptions *options, World **out, LoadReport *report, Error *error)
{
    const Bytes magic = {(const uint8_t *)BRS_MAGIC, sizeof BRS_MAGIC - 1};
    Reader reader = reader_of(file);
    if (!bytes_equal(read_bytes(&reader, magic.size), magic))
        return error_set(error, ERR_UNSUPPORTED, "it is not a .brs save");
    const unsigned version = read_u16(&reader);
    if (reader.failed)
        return error_set(error, ERR_TRUNCATED, "it is truncated before its version");
    if (version == 0 || version >= COUNT_OF(layouts_by_version))
        return error_set(error, ERR_UNSUPPORTED, "it is a .brs of version %u, and only 1 to %zu are known",
                         version, COUNT_OF(layouts_by_version) - 1);

    Attempt attempt;
    TRY(read_version(reader, version, options ? options : &(LoadOptions){0}, &attempt, error));
    *out = builder_finish(attempt.builder);
    attempt.report.format = FORMAT_BRS;
    attempt.report.format_version = (int)version;
    if (report)
        *report = attempt.report;
    else
        load_report_free(&attempt.report);
    return ERR_NONE;
}
