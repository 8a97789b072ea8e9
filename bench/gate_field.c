#include "bench/gate_field.h"

#include "base/hash.h"
#include "world/stock_gates.h"

enum { WIDTH = 1000, ROWS_BACK = 4, SIDEWAYS = 8 };

typedef struct {
    GateField field;
    Builder *builder;
    Random random;
    StockGate gates[STOCK_COUNT];
    Blob *data[STOCK_COUNT];
    uint8_t *stocks; // by brick, less one
} Sowing;

static Err add_gate(Sowing *sowing, int32_t row, int32_t column, Error *error)
{
    Random *random = &sowing->random;
    const Stock logic = random_between(random, 0, 1) ? STOCK_XOR
                                                     : (Stock)random_between(random, STOCK_AND, STOCK_NOR),
                stock = !row                       ? STOCK_INPUT_PIN
                        : row > sowing->field.rows ? STOCK_OUTPUT_PIN
                        : sowing->field.adds       ? STOCK_ADD
                                                   : logic;
    const StockGate *gate = &sowing->gates[stock];
    BrickId id;
    sowing->stocks[row * WIDTH + column] = (uint8_t)stock;
    TRY(builder_add_brick(sowing->builder, GRID_MAIN,
                          &(Brick){int3(10 * row + 5, 10 * column + 5, 2), gate->kind,
                                   traits_of(rgb_hex(0x808080)), ORIENTATION_UPRIGHT},
                          &id, error));
    TRY(builder_add_component(sowing->builder, id, (Component){gate->type, sowing->data[stock]}, error));
    for (int side = 0; row && side < 2 && gate->inputs[side]; side++) {
        // The first comes from straight behind, so that every gate has a reader.
        const int32_t back = side ? random_between(random, 1, int_min(row, ROWS_BACK)) : 1,
                      aside =
                          side ? random_between(random, 1, SIDEWAYS) * (2 * random_between(random, 0, 1) - 1)
                               : 0,
                      source = (row - back) * WIDTH + (column + aside + WIDTH) % WIDTH;
        const StockGate *from = &sowing->gates[sowing->stocks[source]];
        TRY(builder_add_wire(
            sowing->builder, id,
            (Wire){(BrickId)source + 1, from->type, from->output, gate->type, gate->inputs[side]}, error));
    }
    return ERR_NONE;
}

Err gate_field_build(GateField field, Jobs *jobs, World **out, Error *error)
{
    const int32_t count = (field.rows + 2) * WIDTH;
    Sowing sowing = {field, builder_create(jobs), {1}, .stocks = mem_alloc((size_t)count, 1)};
    Err result = ERR_NONE;
    for (Stock stock = 0; stock < STOCK_COUNT && !result; stock++) {
        result = stock_gate(builder_catalog(sowing.builder), stock, &sowing.gates[stock], error);
        sowing.data[stock] = stock_gate_data(stock, "", false);
    }
    for (int32_t i = 0; i < count && !result; i++)
        result = add_gate(&sowing, i / WIDTH, i % WIDTH, error);
    for (Stock stock = 0; stock < STOCK_COUNT; stock++)
        blob_release(sowing.data[stock]);
    free(sowing.stocks);
    if (result)
        builder_abandon(sowing.builder);
    else
        *out = builder_finish(sowing.builder);
    return result;
}
