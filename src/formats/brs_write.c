#include "formats/brs.h"

#include "base/map.h"
#include "formats/brs_about.h"
#include "formats/brs_fittings.h"
#include "formats/drops.h"
#include "world/edit.h"

enum { WRITTEN_VERSION = 10, BRICKS_PER_REPORT = 1 << 16 };

// How a grid's bricks get into the main grid's frame.
typedef struct {
    Orientation turn;
    Int3 shift;
} Baking;

typedef struct {
    const Cell *cell;
    Baking baking;
} BakedCell;

// Row numbers count from 1 here, so that zero is an id without a brick.
typedef struct {
    uint32_t cell, row;
} BakedBrick;

// The catalog rows that bricks use, in the order of the file's list.
typedef struct {
    ARRAY(Name) names;
    Map index_by_name;
} NameList;

// Bricks that lose something, by what they lose.
typedef struct {
    uint64_t grids, grid_bricks, baked_grids;
    uint64_t colors, alphas, channels, intensities, original_owners;
    uint64_t wires, joints;
} Losses;

typedef struct {
    const World *world;
    const Catalog *catalog;
    ARRAY(BakedCell) cells;
    // Bricks are written in the order of their ids, which is that of the file that they came from.
    BakedBrick *by_id;
    BrickId id_count;
    uint32_t brick_count;
    NameList assets, materials, physical_materials;
    uint32_t *owned_counts;
    BrsFittedList fitted;
    uint8_t linear_bytes[256]; // by sRGB byte
    bool survives[256];        // it is the same after going to linear and back
    Losses losses;
} Save;

static bool is_near(Vec3 a, Int3 b, float tolerance)
{
    return vec3_length(vec3_sub(a, vec3_of(b))) <= tolerance;
}

// Finds the quarter turns and whole units that a pose amounts to, give or take a saved float's error.
static bool find_baking(Pose pose, Int3 main_offset, Baking *out)
{
    const Vec3 at = pose.position;
    const Int3 whole = int3((int32_t)lroundf(at.x), (int32_t)lroundf(at.y), (int32_t)lroundf(at.z));
    if (!is_near(at, whole, 0.05F))
        return false;
    for (int code = 0; code < ORIENTATION_COUNT; code++) {
        const Orientation turn = (Orientation)code;
        if (is_near(quat_rotate(pose.rotation, vec3(1, 0, 0)), orient_int3(turn, int3(1, 0, 0)), 0.001F) &&
            is_near(quat_rotate(pose.rotation, vec3(0, 0, 1)), orient_int3(turn, int3(0, 0, 1)), 0.001F)) {
            *out = (Baking){turn, int3_sub(whole, main_offset)};
            return true;
        }
    }
    return false;
}

static Int3 bake_point(Baking baking, Int3 point)
{
    return int3_add(orient_int3(baking.turn, point), baking.shift);
}

static bool is_within_limits(Int3 point)
{
    return abs(point.x) <= LIMIT_COORDINATE && abs(point.y) <= LIMIT_COORDINATE &&
           abs(point.z) <= LIMIT_COORDINATE;
}

static void gather_grid(Save *save, const Grid *grid)
{
    const GridId id = grid_id(grid);
    Baking baking = {.turn = ORIENTATION_UPRIGHT};
    if (id != GRID_MAIN && grid_brick_count(grid)) {
        const Box bounds = grid_bounds(grid);
        if (grid_is_collapsed(grid) ||
            !find_baking(world_grid_pose(save->world, id), world_about(save->world)->prefab_offset,
                         &baking) ||
            !is_within_limits(bake_point(baking, bounds.min)) ||
            !is_within_limits(bake_point(baking, bounds.max))) {
            save->losses.grids++;
            save->losses.grid_bricks += grid_brick_count(grid);
            return;
        }
        save->losses.baked_grids++;
    }
    for (size_t i = 0; i < grid_chunk_count(grid); i++) {
        const CellList *cells = &grid_chunk_at(grid, i)->cells;
        for (size_t j = 0; j < cells->count; j++)
            array_push(&save->cells, (BakedCell){cells->items[j], baking});
    }
}

static uint32_t list_name(NameList *list, Name name)
{
    uint32_t index = map_get(&list->index_by_name, name);
    if (index == MAP_NONE) {
        index = (uint32_t)list->names.count;
        map_put(&list->index_by_name, name, index);
        array_push(&list->names, name);
    }
    return index;
}

// An index's width depends on its list's length, so the lists are complete before a brick is written.
static void gather_bricks(Save *save)
{
    for (uint32_t i = 0; i < save->cells.count; i++) {
        const Cell *cell = save->cells.items[i].cell;
        for (uint32_t row = 0; row < cell->count; row++) {
            const Traits *traits = &cell->traits[row];
            save->by_id[cell->ids[row]] = (BakedBrick){i, row + 1};
            list_name(&save->assets, catalog_kind(save->catalog, cell->placements[row].kind)->asset);
            list_name(&save->materials, catalog_material(save->catalog, traits->material));
            list_name(&save->physical_materials,
                      catalog_physical_material(save->catalog, traits->physical_material));
            save->owned_counts[traits->owner]++;
        }
        save->brick_count += cell->count;
    }
}

static void write_index(BitWriter *bits, const NameList *list, Name name)
{
    bits_write_ranged(bits, map_get(&list->index_by_name, name), brs_range(list->names.count));
}

static void write_traits(Save *save, BitWriter *bits, const Traits *traits)
{
    static const uint16_t stored_flags[] = {BRICK_STOPS_PLAYER, BRICK_STOPS_WEAPON, BRICK_STOPS_INTERACTION,
                                            BRICK_STOPS_TOOL, BRICK_VISIBLE};
    enum { IMPLIED = BRICK_STOPS_PLAYER1 | BRICK_STOPS_PLAYER2 | BRICK_STOPS_PLAYER3 | BRICK_STOPS_PHYSICS };
    for (size_t i = 0; i < COUNT_OF(stored_flags); i++)
        bits_write(bits, (traits->flags & stored_flags[i]) != 0, 1);
    write_index(bits, &save->materials, catalog_material(save->catalog, traits->material));
    write_index(bits, &save->physical_materials,
                catalog_physical_material(save->catalog, traits->physical_material));
    bits_write_ranged(bits, (uint32_t)int_min(traits->intensity, INTENSITY_MAX), INTENSITY_MAX + 1);

    const uint8_t channels[] = {traits->color.r, traits->color.g, traits->color.b};
    const bool is_linear = traits->flags & BRICK_LINEAR_COLOR;
    bool color_survives = true;
    bits_write(bits, 1, 1); // its own colour, not the palette's
    for (size_t i = 0; i < COUNT_OF(channels); i++) {
        bits_write(bits, is_linear ? channels[i] : save->linear_bytes[channels[i]], 8);
        color_survives = color_survives && (is_linear || save->survives[channels[i]]);
    }
    bits_write_packed(bits, traits->owner);

    save->losses.colors += !color_survives;
    save->losses.alphas += traits_look(traits) != traits->material;
    save->losses.channels += (traits->flags & IMPLIED) != (traits->flags & BRICK_STOPS_PLAYER ? IMPLIED : 0);
    save->losses.intensities += traits->intensity > INTENSITY_MAX;
    save->losses.original_owners += traits->original_owner != traits->owner;
}

static void write_brick(Save *save, BitWriter *bits, const Brick *brick, Baking baking)
{
    const Kind *kind = catalog_kind(save->catalog, brick->kind);
    write_index(bits, &save->assets, kind->asset);
    bits_write(bits, kind->is_resizable, 1);
    for (int axis = 0; axis < 3 && kind->is_resizable; axis++)
        bits_write_packed(bits, (uint32_t)kind->half.axis[axis]);
    const Int3 position = bake_point(baking, brick->position);
    for (int axis = 0; axis < 3; axis++)
        bits_write_signed(bits, position.axis[axis]);
    bits_write_ranged(bits, orientation_compose(baking.turn, brick->orientation), ORIENTATION_COUNT);
    write_traits(save, bits, &brick->traits);
    bits_pad_to_byte(bits);
}

static void write_bricks(Save *save, BitWriter *bits, Progress progress)
{
    uint32_t number = 0;
    for (BrickId id = 0; id < save->id_count; id++) {
        const BakedBrick at = save->by_id[id];
        if (!at.row)
            continue;
        const BakedCell *baked = &save->cells.items[at.cell];
        const Brick brick = cell_brick(baked->cell, at.row - 1);
        write_brick(save, bits, &brick, baked->baking);
        const Fittings *fittings = cell_fittings(baked->cell, at.row - 1);
        if (fittings) {
            array_push(&save->fitted, (BrsFitted){number, fittings});
            save->losses.wires += fittings->wires.count;
            save->losses.joints += fittings->joints.count;
        }
        if (number++ % BRICKS_PER_REPORT == 0)
            progress_report(progress, number, save->brick_count);
    }
}

static void write_first_header(const Save *save, BitWriter *bits, const BrsAbout *about)
{
    brs_write_string(bits, about->map);
    brs_write_string(bits, about->author);
    brs_write_string(bits, about->description);
    brs_write_uuid(bits, about->author_id);
    brs_write_string(bits, about->author); // as the host
    brs_write_uuid(bits, about->author_id);
    bits_write_u64(bits, about->saved_at);
    bits_write(bits, save->brick_count, 32);
}

static void write_names(const Save *save, BitWriter *bits, const NameList *list)
{
    bits_write(bits, (uint32_t)list->names.count, 32);
    for (size_t i = 0; i < list->names.count; i++)
        brs_write_string(bits, catalog_text(save->catalog, list->names.items[i]));
}

static void write_second_header(const Save *save, BitWriter *bits, uint32_t owner_count)
{
    bits_write(bits, 0, 32); // mods
    write_names(save, bits, &save->assets);
    bits_write(bits, 0, 32); // palette
    write_names(save, bits, &save->materials);
    // The public owner is implied, so the rest are numbered in the file as in the catalog.
    bits_write(bits, owner_count - 1, 32);
    for (uint32_t i = 1; i < owner_count; i++) {
        const Owner *owner = catalog_owner(save->catalog, (OwnerId)i);
        brs_write_uuid(bits, owner->id);
        brs_write_string(bits, owner->name);
        bits_write(bits, save->owned_counts[i], 32);
    }
    write_names(save, bits, &save->physical_materials);
}

// Packs what has been written as a section of `file`, and empties the writer for the next.
static Err end_section(BitWriter *bits, Buffer *file, Error *error)
{
    bits_pad_to_byte(bits);
    const Err result = brs_write_section(file, buffer_bytes(bits->out), error);
    bits->out->count = 0;
    return result;
}

static Err write_sections(Save *save, const BrsAbout *about, uint32_t owner_count,
                          const WriteOptions *options, BitWriter *bits, Buffer *file, Error *error)
{
    write_bytes(file, BRS_MAGIC, sizeof BRS_MAGIC - 1);
    write_u16(file, WRITTEN_VERSION);
    write_i32(file, 0); // the game's build
    write_first_header(save, bits, about);
    TRY(end_section(bits, file, error));
    write_second_header(save, bits, owner_count);
    TRY(end_section(bits, file, error));
    write_u8(file, (uint8_t)about->preview_kind);
    if (about->preview_kind != BRS_PREVIEW_NONE) {
        write_u32(file, (uint32_t)about->preview.size);
        write_bytes(file, about->preview.data, about->preview.size);
    }
    write_bricks(save, bits, options->progress);
    if (!save->brick_count)
        bits_write(bits, 0, 8); // other readers refuse an empty section
    TRY(end_section(bits, file, error));
    brs_write_components(save->catalog, &save->fitted, save->brick_count, bits->out, options->drops);
    return end_section(bits, file, error);
}

static void list_losses(const Save *save, uint32_t owner_count, DropList *drops)
{
    const Losses *losses = &save->losses;
    uint64_t display_names = 0, other_entities = 0;
    for (uint32_t i = 1; i < owner_count; i++) {
        const Owner *owner = catalog_owner(save->catalog, (OwnerId)i);
        display_names += owner->display_name[0] && strcmp(owner->name, owner->display_name) != 0;
    }
    for (size_t i = 0; i < world_entity_count(save->world); i++) {
        const Grid *grid = world_grid(save->world, world_entity_at(save->world, i)->index);
        other_entities += !grid || !grid_brick_count(grid);
    }
    drop_count(drops, "", losses->grids, "moving grid", " that cannot join the main one");
    drop_count(drops, "", losses->grid_bricks, "brick", " on such grids, with all that is fitted there");
    drop_count(drops, "the motion of ", losses->baked_grids, "grid", ", now part of the main one");
    drop_count(drops, "", other_entities, "loose object", " (wheels, balls)");
    drop_count(drops, "", losses->wires, "wire", "");
    drop_count(drops, "", losses->joints, "joint", "");
    drop_count(drops, "the exact shade of ", losses->colors, "brick", "");
    drop_count(drops, "the see-through colour of ", losses->alphas, "brick", "");
    drop_count(drops, "some collision channels of ", losses->channels, "brick", "");
    drop_count(drops, "the intensity above 10 of ", losses->intensities, "brick", "");
    drop_count(drops, "the original owner of ", losses->original_owners, "brick", "");
    drop_count(drops, "the display name of ", display_names, "owner", "");
    drop_count(drops, "", brs_about_count_dropped(world_about(save->world)), "embedded file", "");
}

static void free_names(NameList *list)
{
    array_free(&list->names);
    map_free(&list->index_by_name);
}

Err brs_write(const World *world, const WriteOptions *options, Buffer *out, Error *error)
{
    const WriteOptions chosen = options ? *options : (WriteOptions){0};
    Save save = {.world = world, .catalog = world_catalog(world), .id_count = world_next_brick_id(world)};
    const uint32_t owner_count = catalog_owner_count(save.catalog); // once: another thread may add more
    save.by_id = NEW_ARRAY(BakedBrick, save.id_count);
    save.owned_counts = NEW_ARRAY(uint32_t, owner_count);
    for (unsigned level = 0; level < COUNT_OF(save.linear_bytes); level++) {
        const Rgb linear = rgb_to_linear((Rgb){.r = (uint8_t)level});
        save.linear_bytes[level] = linear.r;
        save.survives[level] = rgb_to_srgb(linear).r == level;
    }
    for (size_t i = 0; i < world_grid_count(world); i++)
        gather_grid(&save, world_grid_at(world, i));
    gather_bricks(&save);

    Buffer section = {0};
    BrsAbout about = brs_about_fetch(world_about(world));
    const Err result =
        write_sections(&save, &about, owner_count, &chosen, &(BitWriter){.out = &section}, out, error);
    list_losses(&save, owner_count, chosen.drops);

    brs_about_free(&about);
    array_free(&section);
    array_free(&save.cells);
    array_free(&save.fitted);
    free(save.by_id);
    free(save.owned_counts);
    free_names(&save.assets);
    free_names(&save.materials);
    free_names(&save.physical_materials);
    return result;
}
