#include "workbench.h"

#include "support/test.h"
#include "tools/applicator.h"
#include "tools/piece.h"
#include "wires/equip.h"
#include "wires/fitted.h"

#include <string.h>

static void apply(World *world, Edit *edit)
{
    assert_ok(world_apply(world, edit, NULL, &error));
    edit_free(edit);
}

BrickId bench_place(World *world, const char *what, int32_t x, int32_t y)
{
    GateName asset = {""};
    for (size_t i = 0; i < gate_count(); i++)
        asset = strcmp(gate_title(gate_at(i)).text, what) == 0 ? gate_asset(gate_at(i)) : asset;
    const char *name = *asset.text ? asset.text : what;
    const Int3 *half = shape_find(name)->step.x ? &(Int3){{5, 5, 6}} : NULL;
    Brick brick = {.traits = traits_of(rgb_hex(0x406080)), .orientation = ORIENTATION_UPRIGHT};
    assert_ok(catalog_add_kind(world_catalog(world), name, half, &brick.kind, &error));
    brick.position = int3(x, y, catalog_kind(world_catalog(world), brick.kind)->half.z);
    const BrickId id = world_next_brick_id(world);
    Edit edit = {0};
    edit_add(&edit, GRID_MAIN, &brick);
    assert_ok(equip_new_bricks(world, &edit, &error));
    if (edit.steps.count > 1)
        edit.steps.items[1].id = id;
    apply(world, &edit);
    return id;
}

static void put(World *world, BrickId brick, const char *type, Blob *data)
{
    Edit edit = {0};
    assert_ok(applicator_put(world, brick, type, data, &edit, &error));
    blob_release(data);
    apply(world, &edit);
}

void bench_add_component(World *world, BrickId brick, const char *type)
{
    put(world, brick, type, component_make(type, value_of(NULL)));
}

void bench_set(World *world, BrickId brick, const char *path, const char *text)
{
    const Fittings *fittings = fittings_of(world, brick);
    const Component component = fittings->components.items[fittings->components.count - 1];
    Blob *data;
    assert_ok(component_set(component.data, path, text, &data, &error));
    put(world, brick, catalog_text(world_catalog(world), component.type), data);
}

Terminal bench_terminal(const World *world, BrickId brick, const char *title, bool is_output)
{
    TerminalList all = {0};
    Terminal found = {0};
    terminals_of(world, brick, &all);
    for (size_t i = 0; i < all.count; i++)
        if (all.items[i].is_output == is_output && strcmp(all.items[i].title.text, title) == 0)
            found = all.items[i];
    array_free(&all);
    if (!found.brick)
        fail_msg("brick %u has no port %s", brick, title);
    return found;
}

void bench_wire(World *world, BrickId source, const char *output, BrickId target, const char *input)
{
    const Terminal from = bench_terminal(world, source, output, true),
                   to = bench_terminal(world, target, input, false);
    Edit edit = {0};
    assert_ok(terminals_join(world, &from, &to, &edit, NULL, &error));
    apply(world, &edit);
}
