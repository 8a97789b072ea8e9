// Lays gates out in columns inside a microchip: input pins first, and output pins last.
#include "base/text.h"
#include "formats/netlist/netlist.h"
#include "world/builder.h"

#include <math.h>

enum {
    INSIDE = 2,
    PITCH = 4 * GATE_HALF_WIDTH,
    HOVER = 20
}; // the last: units from the ground to the open chip

typedef struct {
    Builder *builder;
    StockGate gates[STOCK_COUNT];
    Blob *data[STOCK_COUNT][2]; // by whether it is set. Not of pins
    Box bounds;
} Placer;

static bool is_pin(Stock stock)
{
    return stock == STOCK_INPUT_PIN || stock == STOCK_OUTPUT_PIN;
}

static Err place(Placer *placer, const NetlistPart *part, GridId grid, Int3 position, BrickId *id,
                 Error *error)
{
    const StockGate *gate = &placer->gates[part->stock];
    const uint32_t color = is_pin(part->stock) ? 0xd9a62e : part->stock == STOCK_BUFFER ? 0x3f7fc4 : 0x4a4f57;
    TRY(builder_add_brick(placer->builder, grid,
                          &(Brick){position, gate->kind, traits_of(rgb_hex(color)), ORIENTATION_UPRIGHT}, id,
                          error));
    Blob *own = is_pin(part->stock) ? stock_gate_data(part->stock, part->label, false) : NULL;
    const Err result = builder_add_component(
        placer->builder, *id, (Component){gate->type, own ? own : placer->data[part->stock][part->is_set]},
        error);
    blob_release(own);
    return result;
}

// Each part becomes the brick whose id is one more than its index.
static Err place_parts(Placer *placer, const PartList *parts, Error *error)
{
    const int32_t rows = (int32_t)ceil(sqrt((double)parts->count));
    int32_t column = 0, row = 0;
    for (size_t i = 0; i < parts->count; i++, row++) {
        const NetlistPart *part = &parts->items[i];
        if (row == rows ||
            (i && part->stock != part[-1].stock && (is_pin(part->stock) || is_pin(part[-1].stock)))) {
            column++;
            row = 0;
        }
        const Int3 position = int3((column - rows / 2) * PITCH + GATE_HALF_WIDTH,
                                   (row - rows / 2) * PITCH + GATE_HALF_WIDTH, GATE_HALF_HEIGHT),
                   half = int3(GATE_HALF_WIDTH, GATE_HALF_WIDTH, GATE_HALF_HEIGHT);
        placer->bounds = box_union(placer->bounds, (Box){int3_sub(position, half), int3_add(position, half)});
        BrickId id;
        TRY(place(placer, part, INSIDE, position, &id, error));
    }
    for (size_t i = 0; i < parts->count; i++)
        for (int side = 0; side < 2 && parts->items[i].sources[side] != NO_PART; side++) {
            const uint32_t source = parts->items[i].sources[side];
            const StockGate *from = &placer->gates[parts->items[source].stock],
                            *to = &placer->gates[parts->items[i].stock];
            TRY(builder_add_wire(placer->builder, (BrickId)i + 1,
                                 (Wire){source + 1, from->type, from->output, to->type, to->inputs[side]},
                                 error));
        }
    return ERR_NONE;
}

static Err place_all(Placer *placer, const PartList *parts, Error *error)
{
    Catalog *catalog = builder_catalog(placer->builder);
    for (Stock stock = 0; stock < STOCK_COUNT; stock++) {
        TRY(stock_gate(catalog, stock, &placer->gates[stock], error));
        for (int is_set = 0; is_set < 2; is_set++)
            placer->data[stock][is_set] = stock_gate_data(stock, "", is_set);
    }
    TRY(place_parts(placer, parts, error));
    BrickId chip;
    TRY(place(placer, &(NetlistPart){.stock = STOCK_MICROCHIP}, GRID_MAIN,
              int3(GATE_HALF_WIDTH, GATE_HALF_WIDTH, GATE_HALF_HEIGHT), &chip, error));
    TRY(builder_set_chip_grid(placer->builder, chip, INSIDE, error));
    Entity entity;
    TRY(microchip_entity(catalog, INSIDE, (Pose){vec3(0, 0, HOVER), quat_identity()}, placer->bounds, &entity,
                         error));
    const Err result = builder_add_entity(placer->builder, &entity, error);
    blob_release(entity.data);
    return result;
}

Err netlist_place(const char *name, const PartList *parts, Jobs *jobs, World **out, Error *error)
{
    Placer placer = {.builder = builder_create(jobs), .bounds = box_empty()};
    About *about = builder_about(placer.builder);
    about->name = text_format("%.200s", name);
    text_make_printable(about->name);
    about->is_prefab = true;
    about->next_entity_index = INSIDE + 1;
    const Err result = place_all(&placer, parts, error);
    for (Stock stock = 0; stock < STOCK_COUNT; stock++)
        for (int is_set = 0; is_set < 2; is_set++)
            blob_release(placer.data[stock][is_set]);
    if (result)
        builder_abandon(placer.builder);
    else
        *out = builder_finish(placer.builder);
    return result;
}
