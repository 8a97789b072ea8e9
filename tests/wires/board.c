#include "board.h"

#include "base/text.h"
#include "formats/save.h"
#include "support/bricks.h"
#include "wires/fitted.h"
#include "wires/gate_fields.h"
#include "wires/gate_names.h"
#include "wires/signal_value.h"

#include <string.h>

Board board_of(World *world)
{
    return (Board){
        .world = world, .circuit = circuit_create(world, CIRCUIT_SERVER_BUDGET), .grid = GRID_MAIN};
}

Board board_create(void)
{
    return board_of(world_create());
}

Board board_saved_and_loaded(Board *board)
{
    World *copy = world_copy(board->world), *loaded;
    circuit_store(board->circuit, copy);
    Buffer bytes = {0};
    assert_ok(world_write_brz(copy, NULL, &bytes, &error));
    assert_ok(world_load_bytes(buffer_bytes(&bytes), NULL, &loaded, NULL, &error));
    array_free(&bytes);
    world_destroy(copy);
    return board_of(loaded);
}

void board_destroy(Board *board)
{
    circuit_destroy(board->circuit);
    world_destroy(board->world);
}

Name board_name(const Board *board, const char *text)
{
    Name name;
    assert_ok(catalog_add_name(world_catalog(board->world), text, &name, &error));
    return name;
}

const Component *board_component(const Board *board, BrickId brick)
{
    return &fittings_of(board->world, brick)->components.items[0];
}

static const Gate *gate_on(const Board *board, BrickId brick)
{
    return gate_find(catalog_text(world_catalog(board->world), board_component(board, brick)->type));
}

void board_apply(Board *board, Edit *edit)
{
    Delta *delta = NULL;
    assert_ok(world_apply(board->world, edit, &(EditOptions){.delta = &delta}, &error));
    circuit_follow(board->circuit, board->world, delta);
    delta_release(delta);
    edit_free(edit);
}

void board_fit(Board *board, BrickId brick, Fittings *fittings)
{
    Edit edit = {0};
    edit_fit(&edit, brick, fittings);
    fittings_release(fittings);
    board_apply(board, &edit);
}

BrickId board_add_component(Board *board, const char *type, Blob *data)
{
    const int32_t place = board->placed++;
    Brick brick = brick_of(board->world, "PB_DefaultBrick", int3(5, 5, 2),
                           int3(place % 90 * 10 + 5, place / 90 * 10 + 5, 2));
    brick.traits.owner = board->owner;
    const BrickId id = place_brick(board->world, board->grid, brick);
    Fittings *fittings = fittings_copy(NULL);
    few_push(&fittings->components, (Component){board_name(board, type), data});
    board_fit(board, id, fittings);
    return id;
}

BrickId board_add(Board *board, const char *spelling)
{
    char *copy = text_copy(spelling), *rest = copy;
    const Gate *gate = gate_keyed(strsep(&rest, "\t"));
    Blob *data = gate_make_data(gate, NULL);
    while (rest) {
        const char *field = strsep(&rest, "=");
        Signal value = signal_spelt(strsep(&rest, "\t"));
        assert_int_not_equal(value_field(value_of(data), field).kind, VALUE_NONE);
        Blob *changed = data_with_signal(data, field, &value);
        blob_release(changed ? data : NULL);
        data = changed ? changed : data;
        signal_release(&value);
    }
    free(copy);
    return board_add_component(board, gate_component_type(gate).text, data);
}

BrickId board_add_pin(Board *board)
{
    return board_add(board, "Internal_MicrochipInput");
}

Fittings *board_wired(Board *board, BrickId source, const char *output, BrickId target, const char *input)
{
    const Gate *from = gate_on(board, source), *to = gate_on(board, target);
    output = output ? output : from->outputs[0].name;
    input = input ? input : to->inputs[0].name;
    if (port_locate(from->outputs, output).index < 0 || (to && port_locate(to->inputs, input).index < 0))
        fail_msg("there is no port %s, or %s", output, input);
    Fittings *fittings = fittings_copy(fittings_of(board->world, target));
    few_push(&fittings->wires, (Wire){source, board_component(board, source)->type, board_name(board, output),
                                      board_component(board, target)->type, board_name(board, input)});
    return fittings;
}

void board_wire(Board *board, BrickId source, const char *output, BrickId target, const char *input)
{
    board_fit(board, target, board_wired(board, source, output, target, input));
}

void board_unwire(Board *board, BrickId target, size_t index)
{
    Fittings *fittings = fittings_copy(fittings_of(board->world, target));
    array_remove_unordered(&fittings->wires, index);
    board_fit(board, target, fittings);
}

void board_remove(Board *board, BrickId brick)
{
    Edit edit = {0};
    edit_remove(&edit, brick);
    board_apply(board, &edit);
}

static Tap tap_of(Board *board, BrickId brick, const char *output)
{
    const Port *outputs = gate_on(board, brick)->outputs;
    assert_true(!output || port_locate(outputs, output).index >= 0);
    return circuit_tap(
        board->circuit, board->world,
        (Outlet){brick, board_component(board, brick)->type, output ? output : outputs[0].name});
}

void board_drive(Board *board, BrickId pin, const char *signal)
{
    circuit_drive(board->circuit, tap_of(board, pin, NULL), signal_spelt(signal));
}

void board_run(Board *board, int ticks)
{
    for (int i = 0; i < ticks; i++)
        circuit_tick(board->circuit, 1800000000);
}

void board_pulse(Board *board, BrickId pin)
{
    board_drive(board, pin, "bool:false");
    board_run(board, 1);
    board_drive(board, pin, "bool:true");
    board_run(board, 1);
}

Signal board_read(Board *board, BrickId brick, const char *output)
{
    return circuit_read(board->circuit, tap_of(board, brick, output));
}

int64_t board_int(Board *board, BrickId brick, const char *output)
{
    Signal value = board_read(board, brick, output);
    const int64_t integer =
        value.type == SIGNAL_EXEC ? value.integer : signal_convert(&value, SIGNAL_INT).integer;
    signal_release(&value);
    return integer;
}

void board_expect(Board *board, BrickId brick, const char *output, const char *signal)
{
    Signal value = board_read(board, brick, output), wanted = signal_spelt(signal),
           text = signal_convert(&value, SIGNAL_STRING);
    if (!signals_are_identical(&value, &wanted))
        fail_msg("%s of %s is %s '%s', and not %s", output ? output : "the output",
                 gate_on(board, brick)->key, signal_type_name(value.type), signal_text(&text), signal);
    signal_release(&value);
    signal_release(&wanted);
    signal_release(&text);
}
