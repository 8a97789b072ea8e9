#include "world/stock_gates.h"

#include "world/component_types.h"
#include "world/limits.h"

#include <string.h>

enum { MARGIN = 4 * GATE_HALF_WIDTH }; // around the gates of a microchip: room for more

// clang-format off
#define GATE(key, data) "B_1x1_Gate_" key, "BrickComponentType_WireGraph_" key, "BrickComponentData_WireGraph_" data
#define LOGIC(name) {GATE("Expr_Logical" name, "Expr_BoolBool_Bool"), {"bInputA", "bInputB"}, "bOutput"}
#define PIN(name) {"B_1x1_Gate_" name, "BrickComponentType_Internal_" name, "BrickComponentData_Internal_" name, {"RER_Input", ""}, "RER_Output"}

static const struct {
    const char *asset, *type, *data_type, *inputs[2], *output;
} rows[STOCK_COUNT] = {
    LOGIC("AND"), LOGIC("NAND"), LOGIC("OR"), LOGIC("NOR"), LOGIC("XOR"),
    {GATE("Expr_LogicalNOT", "Expr_Bool_Bool"), {"bInput", ""}, "bOutput"},
    {GATE("Expr_MathAdd", "Expr_PrimMathVariantPrimMathVariant_PrimMathVariant"), {"InputA", "InputB"}, "Output"},
    {GATE("Exec_Union", "ExecUnion"), {"ExecA", "ExecB"}, "ExecOut"},
    {"B_1x1_Gate_Pseudo_BufferTicks", "BrickComponentType_WireGraphPseudo_BufferTicks",
     "BrickComponentData_WireGraphPseudo_BufferTicks", {"Input", ""}, "Output"},
    PIN("MicrochipInput"), PIN("MicrochipOutput"),
    {"B_1x1_Microchip", "Component_Internal_Microchip", "BrickComponentData_Internal_Microchip", {"", ""}, ""},
};
// clang-format on

Err stock_gate(Catalog *catalog, Stock stock, StockGate *out, Error *error)
{
    TRY(catalog_add_kind(catalog, rows[stock].asset, NULL, &out->kind, error));
    TRY(catalog_add_name(catalog, rows[stock].type, &out->type, error));
    for (int i = 0; i < 2; i++)
        TRY(catalog_add_name(catalog, rows[stock].inputs[i], &out->inputs[i], error));
    return catalog_add_name(catalog, rows[stock].output, &out->output, error);
}

bool stock_is(const Catalog *catalog, Name component_type, Stock stock)
{
    return strcmp(catalog_text(catalog, component_type), rows[stock].type) == 0;
}

static void put_in_variant(ValueWriter *writer, const char *field, const char *variant, Value value)
{
    value_begin(writer, field, value_variant(variant, value_type_name(value)));
    value_put(writer, NULL, value);
    value_end(writer);
}

static void put_latch(ValueWriter *writer, bool is_set)
{
    value_put(writer, "TicksToWait", value_integer(VALUE_I32, 1));
    value_put(writer, "ZeroTicksToWait", value_integer(VALUE_I32, -1));
    value_put(writer, "CurrentTicks", value_integer(VALUE_I32, 0));
    static const char *const held[] = {"Input", "Output", "Buffered"};
    for (size_t i = 0; i < COUNT_OF(held); i++)
        put_in_variant(writer, held[i], "WireGraphVariant", value_bool(is_set));
    value_put(writer, "bHasQueued", value_bool(false));
    value_put(writer, "bIsOffTimer", value_bool(false));
}

Blob *stock_gate_data(Stock stock, const char *label, bool is_set)
{
    ValueWriter writer = {0};
    value_begin(&writer, NULL, value_struct(rows[stock].data_type));
    for (int i = 0; i < 2 && stock <= STOCK_ADD && *rows[stock].inputs[i]; i++) {
        if (stock == STOCK_ADD)
            put_in_variant(&writer, rows[stock].inputs[i], "WireGraphPrimMathVariant",
                           value_real(VALUE_F64, 0));
        else
            value_put(&writer, rows[stock].inputs[i], value_bool(false));
    }
    if (stock == STOCK_BUFFER)
        put_latch(&writer, is_set);
    if (stock == STOCK_INPUT_PIN || stock == STOCK_OUTPUT_PIN)
        value_put(&writer, "PortLabel", value_text(label));
    value_end(&writer);
    return value_finish(&writer);
}

Blob *microchip_data(const Blob *data, bool is_collapsed, const Box *bounds)
{
    ValueWriter writer = {0};
    value_begin(&writer, NULL, value_struct(""));
    value_put(&writer, "bCollapsed", value_bool(is_collapsed));
    if (bounds) {
        const Int3 sum = int3_add(bounds->min, bounds->max), size = int3_sub(bounds->max, bounds->min);
        const Int3 centre = int3(sum.x / 2, sum.y / 2, sum.z / 2),
                   extent = int3(size.x / 2 + MARGIN, size.y / 2 + MARGIN, (size.z + 1) / 2);
        value_put_vector(&writer, "PlaneCenter", VALUE_I32, (double[]){centre.x, centre.y, centre.z});
        value_put_vector(&writer, "PlaneExtent", VALUE_I32, (double[]){extent.x, extent.y, extent.z});
    }
    Value field;
    for (ValueWalk walk = value_walk(value_of(data)); value_next(&walk, &field);)
        if (strcmp(field.field, "bCollapsed") != 0 && (!bounds || strncmp(field.field, "Plane", 5) != 0))
            value_put(&writer, field.field, field);
    value_end(&writer);
    Blob *given = value_finish(&writer), *made = component_make(CHIP_ENTITY, value_of(given));
    blob_release(given);
    return made;
}

Err microchip_entity(Catalog *catalog, GridId grid, Pose pose, Box bounds, Entity *out, Error *error)
{
    *out = (Entity){.index = grid, .pose = pose, .is_frozen = true};
    TRY(catalog_add_name(catalog, CHIP_ENTITY, &out->type, error));
    out->data = microchip_data(NULL, true, &bounds);
    return ERR_NONE;
}

bool entity_is_microchip(const Catalog *catalog, const Entity *entity)
{
    return strcmp(catalog_text(catalog, entity->type), CHIP_ENTITY) == 0;
}

static int32_t coordinate_of(Value data, const char *field, int axis)
{
    const int64_t value =
        value_as_integer(value_field(value_field(data, field), (const char *[]){"X", "Y", "Z"}[axis]));
    return (int32_t)(value < -LIMIT_BOUNDARY  ? -LIMIT_BOUNDARY
                     : value > LIMIT_BOUNDARY ? LIMIT_BOUNDARY
                                              : value);
}

Box microchip_board(const World *world, const Entity *entity)
{
    Box board;
    for (int axis = 0; axis < 3; axis++) {
        const int32_t centre = coordinate_of(value_of(entity->data), "PlaneCenter", axis),
                      extent = abs(coordinate_of(value_of(entity->data), "PlaneExtent", axis));
        board.min.axis[axis] = centre - extent;
        board.max.axis[axis] = centre + extent;
    }
    const Grid *grid = world_grid(world, entity->index);
    if (grid && grid_brick_count(grid)) {
        board = box_union(board, box_grow(grid_bounds(grid), MARGIN));
        board.min.z = grid_bounds(grid).min.z;
    }
    board.max.z = board.min.z;
    return board;
}
