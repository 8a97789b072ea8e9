// One item to a line, so that schematics compare well and are never whole in memory.
#include "base/dense_map.h"
#include "formats/drops.h"
#include "formats/schematic.h"
#include "formats/schematic/fields.h"
#include "formats/schematic/parts.h"
#include "world/parts/modelling.h"
#include "world/parts/part.h"
#include "world/survey.h"
#include "world/uuid.h"

typedef struct {
    const World *world;
    const Catalog *catalog;
    FILE *out;
    size_t bytes, listed; // so far; in the list at hand
    DenseMap numbers;     // of bricks, from 1
    DenseMap owner_numbers;
    ARRAY(OwnerId) owners;
    bool names_bricks; // in data, so any may need its id
} Writing;

static void put(Writing *to, const char *lead, json_t *value)
{
    char *text = value ? json_dumps(value, JSON_ENCODE_ANY | JSON_REAL_PRECISION(9)) : NULL;
    to->bytes += (size_t)int_max(fprintf(to->out, "%s%s", lead, text ? text : ""), 0);
    free(text);
    json_decref(value);
}

static void list(Writing *to, const char *key, json_t *value)
{
    if (!to->listed++)
        put(to, ",\n  ", json_string(key));
    put(to, to->listed == 1 ? ": [\n    " : ",\n    ", value);
}

static void end_list(Writing *to)
{
    put(to, to->listed ? "\n  ]" : "", NULL);
    to->listed = 0;
}

static json_t *json_of_name(const Writing *to, Name name)
{
    return json_of_mended(catalog_text(to->catalog, name));
}

static void set_unless(json_t *item, const char *key, int64_t value, int64_t usual)
{
    if (value != usual)
        json_object_set_new(item, key, json_integer(value));
}

static int64_t owner_number(Writing *to, OwnerId owner)
{
    if (owner != OWNER_PUBLIC && dense_get(&to->owner_numbers, owner) == MAP_NONE) {
        array_push(&to->owners, owner);
        *dense_slot(&to->owner_numbers, owner) = (uint32_t)to->owners.count;
    }
    return owner == OWNER_PUBLIC ? 0 : dense_get(&to->owner_numbers, owner);
}

static void put_owners(Writing *to, json_t *item, OwnerId owner, OwnerId original)
{
    const int64_t number = owner_number(to, owner);
    set_unless(item, "owner", number, 0);
    set_unless(item, "original_owner", owner_number(to, original), number);
}

static BrickId number_of(void *context, BrickId id)
{
    const uint32_t number = dense_get(&((Writing *)context)->numbers, id);
    return number == MAP_NONE ? 0 : number;
}

static json_t *json_of_data(Writing *to, Name type, Blob *data)
{
    Blob *renumbered =
        value_has_references(data) ? value_renumber(blob_bytes(data), number_of, to) : blob_retain(data);
    json_t *fields = json_of_fields(catalog_text(to->catalog, type), renumbered);
    blob_release(renumbered);
    return fields;
}

static void put_pose(json_t *item, Pose pose)
{
    json_object_set_new(item, "position", json_of_floats(pose.position.axis, 3));
    json_object_set_new(
        item, "rotation",
        json_of_floats((float[]){pose.rotation.x, pose.rotation.y, pose.rotation.z, pose.rotation.w}, 4));
}

static void put_fittings(Writing *to, json_t *item, const Fittings *fittings)
{
    for (const Component *each = fittings->components.items; each < array_end(&fittings->components); each++)
        json_append_to(item, "components",
                       json_pack("{so so}", "type", json_of_name(to, each->type), "fields",
                                 json_of_data(to, each->type, each->data)));
    for (const Wire *each = fittings->wires.items; each < array_end(&fittings->wires); each++)
        json_append_to(
            item, "wires",
            json_pack("{sI s[oo] s[oo]}", "source", (json_int_t)number_of(to, each->source), "from",
                      json_of_name(to, each->source_component), json_of_name(to, each->source_port), "to",
                      json_of_name(to, each->target_component), json_of_name(to, each->target_port)));
    for (const Joint *each = fittings->joints.items; each < array_end(&fittings->joints); each++) {
        json_t *joint = json_pack("{sI}", "entity", (json_int_t)each->entity);
        put_pose(joint, each->rest);
        json_append_to(item, "joints", joint);
    }
    set_unless(item, "chip", fittings->chip_grid, 0);
}

// False for a part whose box is not its own, which must be kept as it is spelt.
static bool put_part(json_t *item, const Kind *kind, const Brick *brick)
{
    const Form form = form_of(kind->shape);
    Shape *shape = NULL;
    Int3 centre;
    const bool is_usual = form_shape(&form, &shape, &centre, NULL) == ERR_NONE &&
                          strcmp(shape->asset, kind->shape->asset) == 0 &&
                          int3_equal(shape->size, kind->half);
    free(shape);
    if (is_usual) {
        json_put_form(item, &form);
        json_object_set_new(
            item, "position",
            json_of_integers(int3_add(brick->position, orient_int3(brick->orientation, form.origin)).axis,
                             3));
    }
    for (int i = 0; is_usual && i < form.opening_count; i++)
        if (form.openings[i].leaf) // even if it stays empty, or a reader would add the doors' component
            json_object_set_new(item, "components", json_array());
    return is_usual;
}

static json_t *json_of_brick(Writing *to, GridId grid, const Cell *cell, uint32_t row)
{
    const Brick brick = cell_brick(cell, row);
    const Traits *traits = &brick.traits;
    const Kind *kind = catalog_kind(to->catalog, brick.kind);
    const Fittings *fittings = cell_fittings(cell, row);
    json_t *item = json_object();
    if (!shape_is_part(kind->shape) || !put_part(item, kind, &brick)) {
        json_object_set_new(item, "brick", json_of_name(to, kind->asset));
        if (kind->is_resizable)
            json_object_set_new(item, "half_size", json_of_integers(kind->half.axis, 3));
        json_object_set_new(item, "position", json_of_integers(brick.position.axis, 3));
    }
    set_unless(item, "orientation", brick.orientation, ORIENTATION_UPRIGHT);
    set_unless(item, "grid", grid, GRID_MAIN);
    json_object_set_new(item, "color", json_of_hex("#", (Bytes){&traits->color.r, sizeof(Rgb)}));
    if (traits->material)
        json_object_set_new(item, "material",
                            json_of_name(to, catalog_material(to->catalog, traits->material)));
    if (traits->physical_material)
        json_object_set_new(
            item, "physical_material",
            json_of_name(to, catalog_physical_material(to->catalog, traits->physical_material)));
    set_unless(item, "intensity", traits->intensity, INTENSITY_DEFAULT);
    set_unless(item, "flags", traits->flags, BRICK_DEFAULT_FLAGS);
    put_owners(to, item, traits->owner, traits->original_owner);
    if (to->names_bricks || (fittings && fittings->listeners.count))
        set_unless(item, "id", number_of(to, cell->ids[row]), 0);
    if (fittings)
        put_fittings(to, item, fittings);
    return item;
}

static json_t *json_of_entity(Writing *to, const Entity *entity)
{
    json_t *item = json_pack("{sI so sb sb so so}", "index", (json_int_t)entity->index, "type",
                             json_of_name(to, entity->type), "frozen", entity->is_frozen, "linear_colors",
                             entity->colors_are_linear, "colors",
                             json_of_hex("", (Bytes){entity->colors[0], sizeof entity->colors}), "fields",
                             json_of_data(to, entity->type, entity->data));
    put_pose(item, entity_home(entity));
    put_owners(to, item, entity->owner, entity->original_owner);
    return item;
}

static void number_bricks(Writing *to)
{
    uint32_t count = 0;
    for (size_t grid = 0; grid < world_grid_count(to->world); grid++) {
        CellList cells = grid_cells(world_grid_at(to->world, grid));
        for (size_t i = 0; i < cells.count; i++) {
            for (uint32_t row = 0; row < cells.items[i]->count; row++)
                *dense_slot(&to->numbers, cells.items[i]->ids[row]) = ++count;
            for (const FittedRow *row = cells.items[i]->fitted.items;
                 row < array_end(&cells.items[i]->fitted); row++)
                for (size_t at = 0; at < row->fittings->components.count; at++)
                    to->names_bricks |= value_has_references(row->fittings->components.items[at].data);
        }
        array_free(&cells);
    }
    for (size_t i = 0; i < world_entity_count(to->world); i++)
        to->names_bricks |= value_has_references(world_entity_at(to->world, i)->data);
}

static void put_items(Writing *to)
{
    for (size_t at = 0; at < world_grid_count(to->world); at++) {
        const Grid *grid = world_grid_at(to->world, at);
        CellList cells = grid_cells(grid);
        for (size_t i = 0; i < cells.count && to->bytes <= SCHEMATIC_MOST_BYTES; i++)
            for (uint32_t row = 0; row < cells.items[i]->count; row++)
                list(to, "items", json_of_brick(to, grid_id(grid), cells.items[i], row));
        array_free(&cells);
    }
    end_list(to);
}

static void put_heading(Writing *to, const About *about)
{
    put(to, "{\n  \"schematic\": ", json_integer(SCHEMATIC_VERSION));
    if (about->name && *about->name)
        put(to, ",\n  \"name\": ", json_of_mended(about->name));
    if (about->description && *about->description)
        put(to, ",\n  \"description\": ", json_of_mended(about->description));
    if (about->is_prefab)
        put(to, ",\n  \"prefab\": ",
            json_pack("{so sb}", "offset", json_of_integers(about->prefab_offset.axis, 3), "moves",
                      about->is_moving_prefab));
}

Err schematic_write(const World *world, const WriteOptions *options, FILE *out, Error *error)
{
    Writing to = {world, world_catalog(world), .out = out};
    number_bricks(&to);
    put_heading(&to, world_about(world));
    put_items(&to);
    uint64_t strayed = 0;
    for (size_t i = 0; i < world_entity_count(world); i++) {
        list(&to, "entities", json_of_entity(&to, world_entity_at(world, i)));
        strayed += world_entity_at(world, i)->has_strayed;
    }
    end_list(&to);
    for (size_t i = 0; i < to.owners.count; i++) {
        const Owner *owner = catalog_owner(to.catalog, to.owners.items[i]);
        list(&to, "owners",
             json_pack("{ss so so}", "id", uuid_text(owner->id).text, "name", json_of_mended(owner->name),
                       "display_name", json_of_mended(owner->display_name)));
    }
    end_list(&to);
    put(&to, "\n}\n", NULL);
    drop_count(options->drops, "the motion of ", strayed, "moving part", ", which is at its home instead");
    drop_count(options->drops, "", world_about(world)->files.count, "other file",
               ", such as pictures, the environment and the state of circuits");
    dense_free(&to.numbers);
    dense_free(&to.owner_numbers);
    array_free(&to.owners);
    return to.bytes <= SCHEMATIC_MOST_BYTES
               ? ERR_NONE
               : error_set(error, ERR_LIMIT,
                           "a schematic holds at most %d MiB: take an area, or write a .brz",
                           SCHEMATIC_MOST_BYTES >> 20);
}
