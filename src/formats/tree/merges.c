#include "formats/tree/merges.h"

#include "base/text.h"
#include "world/component_types.h"
#include "world/edit.h"
#include "world/stock_gates.h"
#include "world/survey.h"

#include <ctype.h>
#include <string.h>

#define GRID_TYPE "Entity_DynamicBrickGrid"
#define GRID_TAG "Brickyard's merged wires"
enum { ROW_LENGTH = 1000 };

typedef struct {
    const World *world;
    Catalog *catalog;
    GridId grid;
    BrickId first_id;
    Edit adds, fits;
    Blob *data[STOCK_COUNT];
} Lowering;

static bool share_input(const Wire *a, const Wire *b)
{
    return a->target_component == b->target_component && a->target_port == b->target_port;
}

static int compare_wires(const void *first, const void *second)
{
    const Wire *a = first, *b = second;
    if (share_input(a, b))
        return COMPARE(a->source, b->source);
    return a->target_component != b->target_component ? COMPARE(a->target_component, b->target_component)
                                                      : COMPARE(a->target_port, b->target_port);
}

static bool may_merge(const Fittings *fittings)
{
    enum { MOST_COMPARED = 16 };
    for (size_t i = 1; i < fittings->wires.count && fittings->wires.count <= MOST_COMPARED; i++)
        for (size_t j = 0; j < i; j++)
            if (share_input(&fittings->wires.items[i], &fittings->wires.items[j]))
                return true;
    return fittings->wires.count > MOST_COMPARED;
}

// Of the output behind any rerouters and pins.
static const char *source_port(const Lowering *lowering, const Wire *wire)
{
    for (int steps = 0; steps < LIMIT_NESTING &&
                        text_starts_with(catalog_text(lowering->catalog, wire->source_port), "RER_");
         steps++) {
        const Fittings *route = world_brick_state(lowering->world, wire->source, NULL).fittings;
        wire = route && route->wires.count ? route->wires.items : wire;
    }
    return catalog_text(lowering->catalog, wire->source_port);
}

static bool names_exec(const char *port)
{
    return strstr(port, "Exec") || text_starts_with(port, "On") ||
           strstr("|Pulse|Expired|Arrived|Body|", port);
}

// An input's field has its type, and only an exec has no field. Where any type will do, the names of the
// outputs tell: those of bools start with a b.
static Stock gate_for(const Lowering *lowering, const Fittings *fittings, const Wire *wires, size_t count)
{
    const char *port = catalog_text(lowering->catalog, wires->target_port);
    const Component *component = fittings_find(fittings, wires->target_component);
    const ValueKind kind = value_field(value_of(component ? component->data : NULL), port).kind;
    if (kind == VALUE_BOOL || (!kind && port[0] == 'b' && isupper((unsigned char)port[1])))
        return STOCK_OR;
    if (!kind && component && component->data && !strchr(port, '.') && !text_starts_with(port, "RER_"))
        return STOCK_UNION;
    bool are_bools = kind == VALUE_VARIANT || text_starts_with(port, "RER_"), are_execs = are_bools;
    for (size_t i = 0; i < count; i++) {
        const char *output = source_port(lowering, &wires[i]);
        are_bools &= output[0] == 'b' && isupper((unsigned char)output[1]);
        are_execs &= names_exec(output);
    }
    return are_bools ? STOCK_OR : are_execs || strstr(port, "Exec") ? STOCK_UNION : STOCK_ADD;
}

// `last` becomes the wire from a gate that joins it and `next`.
static Err add_gate(Lowering *lowering, Stock stock, OwnerId owner, Wire *last, Wire next, Error *error)
{
    StockGate gate;
    TRY(stock_gate(lowering->catalog, stock, &gate, error));
    if (!lowering->data[stock])
        lowering->data[stock] = stock_gate_data(stock, "", false);
    const int32_t index = (int32_t)lowering->adds.steps.count;
    const BrickId id = lowering->first_id + (BrickId)index;
    const Traits unseen = {.intensity = INTENSITY_DEFAULT, .owner = owner, .original_owner = owner};
    edit_add(&lowering->adds, lowering->grid,
             &(Brick){int3(index % ROW_LENGTH * 10 + 5, index / ROW_LENGTH * 10 + 5, GATE_HALF_HEIGHT),
                      gate.kind, unseen, ORIENTATION_UPRIGHT});
    Fittings *fittings = fittings_copy(NULL);
    few_push(&fittings->components, (Component){gate.type, blob_retain(lowering->data[stock])});
    few_push(&fittings->wires,
             (Wire){last->source, last->source_component, last->source_port, gate.type, gate.inputs[0]});
    few_push(&fittings->wires,
             (Wire){next.source, next.source_component, next.source_port, gate.type, gate.inputs[1]});
    edit_fit(&lowering->fits, id, fittings);
    fittings_release(fittings);
    *last = (Wire){id, gate.type, gate.output, last->target_component, last->target_port};
    return ERR_NONE;
}

static Err lower_brick(Lowering *lowering, const Cell *cell, FittedRow row, Error *error)
{
    Fittings *fittings = fittings_copy(row.fittings);
    array_sort(&fittings->wires, compare_wires);
    Wire *wires = fittings->wires.items;
    uint32_t kept = 0;
    Err result = ERR_NONE;
    for (uint32_t first = 0, end; first < fittings->wires.count && !result; first = end) {
        for (end = first + 1; end < fittings->wires.count && share_input(&wires[first], &wires[end]);)
            end++;
        const Stock stock =
            end > first + 1 ? gate_for(lowering, fittings, wires + first, end - first) : STOCK_OR;
        for (uint32_t i = first + 1; i < end && !result; i++)
            result = add_gate(lowering, stock, cell->traits[row.row].owner, &wires[first], wires[i], error);
        wires[kept++] = wires[first];
    }
    if (kept < fittings->wires.count) {
        fittings->wires.count = kept;
        edit_fit(&lowering->fits, cell->ids[row.row], fittings);
    }
    fittings_release(fittings);
    return result;
}

static Err apply_lowering(Lowering *lowering, World *copy, Error *error)
{
    Entity entity = {.index = lowering->grid, .pose = pose_identity(), .is_frozen = true};
    TRY(catalog_add_name(lowering->catalog, GRID_TYPE, &entity.type, error));
    ValueWriter writer = {0};
    value_begin(&writer, NULL, value_struct(""));
    value_put(&writer, "EntityTag", value_text(GRID_TAG));
    value_end(&writer);
    Blob *given = value_finish(&writer);
    entity.data = component_make(GRID_TYPE, value_of(given));
    Edit grid = {0};
    edit_put_entity(&grid, &entity);
    blob_release(given);
    blob_release(entity.data);
    const EditOptions options = {.allow_overlaps = true};
    world_branch(copy);
    Err result = world_apply(copy, &grid, &options, error);
    edit_free(&grid);
    result = result ? result : world_apply(copy, &lowering->adds, &options, error);
    return result ? result : world_apply(copy, &lowering->fits, &options, error);
}

Err merges_lower(const World *world, World **out, Error *error)
{
    const GridId known = world_about(world)->merge_grid;
    Lowering lowering = {world, world_catalog(world),
                         known && !world_entity(world, known) ? known : world_next_entity_index(world, 2),
                         world_next_brick_id(world), .data = {0}};
    CellList cells = world_cells(world);
    Err result = ERR_NONE;
    for (size_t i = 0; i < cells.count; i++)
        for (size_t j = 0; j < cells.items[i]->fitted.count && !result; j++)
            if (may_merge(cells.items[i]->fitted.items[j].fittings))
                result = lower_brick(&lowering, cells.items[i], cells.items[i]->fitted.items[j], error);
    *out = !result && lowering.adds.steps.count ? world_copy(world) : NULL;
    if (*out && (result = apply_lowering(&lowering, *out, error))) {
        world_destroy(*out);
        *out = NULL;
    }
    array_free(&cells);
    edit_free(&lowering.adds);
    edit_free(&lowering.fits);
    for (Stock stock = 0; stock < STOCK_COUNT; stock++)
        blob_release(lowering.data[stock]);
    return result;
}

// Appends the edit of one brick that such gates lead to. Each gate may serve once.
static bool raise_brick(const World *world, GridId grid, BrickId target, Map *used, Edit *edit)
{
    Fittings *fittings = fittings_copy(world_brick_state(world, target, NULL).fittings);
    bool is_sound = true;
    for (size_t i = 0; i < fittings->wires.count && is_sound;) {
        const Wire wire = fittings->wires.items[i];
        GridId source_grid = GRID_MAIN;
        const Fittings *gate = world_brick_state(world, wire.source, &source_grid).fittings;
        if (source_grid != grid) {
            i++;
            continue;
        }
        is_sound = gate && gate->wires.count == 2 && map_get(used, wire.source) == MAP_NONE;
        map_put(used, wire.source, 0);
        array_remove_unordered(&fittings->wires, i);
        for (int side = 0; side < 2 && is_sound; side++) {
            const Wire *in = &gate->wires.items[side];
            few_push(&fittings->wires, (Wire){in->source, in->source_component, in->source_port,
                                              wire.target_component, wire.target_port});
        }
    }
    edit_fit(edit, target, fittings);
    fittings_release(fittings);
    return is_sound;
}

static void raise_grid(World *world, GridId grid)
{
    CellList cells = grid_cells(world_grid(world, grid));
    Map used = {0}, targets = {0};
    Edit edit = {0}, removals = {0};
    bool is_sound = true;
    for (size_t i = 0; i < cells.count; i++)
        for (uint32_t row = 0; row < cells.items[i]->count && is_sound; row++) {
            const Fittings *gate = cell_fittings(cells.items[i], row);
            BrickPlace place;
            is_sound =
                gate && gate->listeners.count == 1 && world_find(world, gate->listeners.items[0], &place);
            if (is_sound && place.grid != grid && map_get(&targets, gate->listeners.items[0]) == MAP_NONE) {
                map_put(&targets, gate->listeners.items[0], 0);
                is_sound = raise_brick(world, grid, gate->listeners.items[0], &used, &edit);
            }
            edit_remove(&removals, cells.items[i]->ids[row]);
        }
    array_free(&cells);
    is_sound &= used.count == removals.steps.count;
    for (size_t i = 0; i < removals.steps.count; i++)
        edit_remove(&edit, removals.steps.items[i].id);
    edit_remove_entity(&edit, grid);
    if (is_sound && world_apply(world, &edit, &(EditOptions){.allow_overlaps = true}, NULL) == ERR_NONE)
        world_edit_about(world)->merge_grid = grid;
    map_free(&used);
    map_free(&targets);
    edit_free(&edit);
    edit_free(&removals);
}

void merges_raise(World *world)
{
    for (size_t i = 0; i < world_entity_count(world); i++) {
        const Entity *entity = world_entity_at(world, i);
        const Value tag = value_field(value_of(entity->data), "EntityTag");
        if (tag.kind == VALUE_TEXT && strcmp(tag.text, GRID_TAG) == 0) {
            raise_grid(world, entity->index);
            return;
        }
    }
}
