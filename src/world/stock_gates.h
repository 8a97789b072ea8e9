// world/stock_gates.h: microchips, and the few gates that files and tools make by themselves, as data. What
// gates do is in wires/.
#pragma once

#include "world/entity.h"
#include "world/fittings.h"
#include "world/world.h"

typedef enum {
    STOCK_AND,
    STOCK_NAND,
    STOCK_OR,
    STOCK_NOR,
    STOCK_XOR,
    STOCK_NOT,
    STOCK_ADD,
    STOCK_UNION,
    STOCK_BUFFER,
    STOCK_INPUT_PIN,
    STOCK_OUTPUT_PIN,
    STOCK_MICROCHIP,
    STOCK_COUNT,
} Stock;

// Its rows in a catalog. A port that it lacks is zero.
typedef struct {
    KindId kind;
    Name type, inputs[2], output;
} StockGate;

enum { GATE_HALF_WIDTH = 5, GATE_HALF_HEIGHT = 2 }; // units

MUST_USE Err stock_gate(Catalog *catalog, Stock stock, StockGate *out, Error *error);
bool stock_is(const Catalog *catalog, Name component_type, Stock stock);
// `label` is a pin's name. A buffer takes one tick, and begins with `is_set`.
Blob *stock_gate_data(Stock stock, const char *label, bool is_set);

// A frozen entity for the inside of a microchip, whose gates lie in `bounds`. The caller releases its data.
MUST_USE Err microchip_entity(Catalog *catalog, GridId grid, Pose pose, Box bounds, Entity *out,
                              Error *error);
// Its data with those changed. `bounds` may be NULL.
Blob *microchip_data(const Blob *data, bool is_collapsed, const Box *bounds);
bool entity_is_microchip(const Catalog *catalog, const Entity *entity);
// The board that its gates stand on, with room for more, in its grid's frame. It has no height.
Box microchip_board(const World *world, const Entity *entity);
