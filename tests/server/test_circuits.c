// What circuits remember, through a server's saves.
#include "base/text.h"
#include "game/wiring.h"
#include "server/state.h"
#include "support/bricks.h"
#include "venue.h"
#include "wires/fitted.h"
#include "world/stock_gates.h"
#include "world/survey.h"

static BrickId add_gate(World *world, Stock stock, int32_t x, StockGate *gate)
{
    assert_ok(stock_gate(world_catalog(world), stock, gate, &error));
    const BrickId id = place_brick(
        world, GRID_MAIN, (Brick){int3(x, 5, 2), gate->kind, traits_of(rgb_hex(0)), ORIENTATION_UPRIGHT});
    Fittings *fittings = fittings_copy(NULL);
    few_push(&fittings->components, (Component){gate->type, stock_gate_data(stock, "", true)});
    Edit edit = {0};
    edit_fit(&edit, id, fittings);
    assert_ok(world_apply(world, &edit, NULL, &error));
    edit_free(&edit);
    fittings_release(fittings);
    return id;
}

static Edit wiring_of(const World *world, BrickId target, const Wire *wires, size_t count)
{
    Fittings *fittings = fittings_copy(fittings_of(world, target));
    fittings->wires.count = 0;
    for (size_t i = 0; i < count; i++)
        few_push(&fittings->wires, wires[i]);
    Edit edit = {0};
    edit_fit(&edit, target, fittings);
    fittings_release(fittings);
    return edit;
}

// Two buffers, far apart, feed one input of an Add, which feeds the first. The second stays true.
static World *world_that_counts(void)
{
    World *world = world_create();
    StockGate add, buffer;
    const BrickId sum = add_gate(world, STOCK_ADD, 505, &add),
                  total = add_gate(world, STOCK_BUFFER, 525, &buffer),
                  one = add_gate(world, STOCK_BUFFER, 9005, &buffer);
    Edit edits[] = {
        wiring_of(world, total, &(Wire){sum, add.type, add.output, buffer.type, buffer.inputs[0]}, 1),
        wiring_of(world, sum,
                  (Wire[]){{total, buffer.type, buffer.output, add.type, add.inputs[0]},
                           {one, buffer.type, buffer.output, add.type, add.inputs[0]}},
                  2)};
    for (size_t i = 0; i < COUNT_OF(edits); i++) {
        assert_ok(world_apply(world, &edits[i], NULL, &error));
        edit_free(&edits[i]);
    }
    return world;
}

static Server *reopened(Server *server, const char *path)
{
    const uint64_t state = game_state_hash(server->game, NULL);
    assert_ok(server_close(server, NULL, &error));
    assert_ok(server_open(path, NULL, &server, &error));
    assert_int_equal(game_state_hash(server->game, NULL), state);
    return server;
}

TEST(state_and_merged_wires_outlast_restarts_and_saves_of_changes_alone)
{
    char *folder = scratch_create(), *path = text_format("%s/world.brdb", folder);
    Server *server = server_of(world_that_counts(), path, NULL);
    for (int round = 0; round < 6; round++) {
        Guest *guest = guest_join(server, "Ada");
        if (round != 1 && round != 4) { // else only the circuit has run
            Edit edit = {0};
            const Brick brick = brick_of(guest->world, "PB_DefaultBrick", int3(5, 5, 6),
                                         int3(round % 2 ? 485 : 8985, 5 - 20 * round, 6));
            edit_add(&edit, GRID_MAIN, &brick);
            assert_ok(guest_edit(guest, edit, &error));
        }
        guest_leave(guest);
        for (int i = 0; i < 20; i++)
            server_tick(server);
        server = reopened(server, path);
        assert_int_equal(count_wires(server_world(server)), 3);
        assert_int_equal(world_entity_count(server_world(server)), 0);
    }
    assert_ok(server_close(server, NULL, &error));
    scratch_remove(folder);
    free(path);
}

TEST(a_world_whose_circuits_never_rest_can_be_left_for_another)
{
    Venue *venue = venue_create();
    assert_ok(venue_start(venue, world_that_counts(), &error));
    venue_run(venue, "saveas Counting");
    venue_wait(venue, 30);
    assert_holds(venue_run(venue, "wires status"), "3 gates, running");
    assert_holds(venue_run(venue, "wires speed 65"), "from 1 to 64");
    venue_run(venue, "newworld Empty");
    venue_wait(venue, 30);
    assert_int_equal(world_brick_count(server_world(venue->server)), 0);
    venue_close(venue);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(state_and_merged_wires_outlast_restarts_and_saves_of_changes_alone),
        cmocka_unit_test(a_world_whose_circuits_never_rest_can_be_left_for_another),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
