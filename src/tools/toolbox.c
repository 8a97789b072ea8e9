#include "tools/toolbox.h"

#include "base/words.h"
#include "tools/microchip.h"
#include "tools/selector.h"

#include "tools/parts/sketch.h"
#include "world/lift.h"
#include "world/outfit.h"
#include <assert.h>

static Err preview_piece(const Toolbox *toolbox, const Sight *sight, Preview *out, Error *error)
{
    const Piece *piece = &toolbox->slots[toolbox->selected].piece;
    if (toolbox_is_steered(toolbox))
        TRY(ghost_preview(&toolbox->ghost, sight->world, piece, sight->body, out, error));
    else
        TRY(placer_preview(sight->world, &sight->aim, piece, toolbox->alignment, sight->body, out, error));
    out->brick.traits = paint_onto(toolbox->paint, out->brick.traits);
    return ERR_NONE;
}

static Err need_brick(const Sight *sight, Error *error)
{
    return sight->aim.id != 0 ? ERR_NONE : error_set(error, ERR_MISSING, _("aim at a brick nearby"));
}

static Err use_placer(const Toolbox *toolbox, const Sight *sight, Edit *edit, Error *error)
{
    Preview preview;
    TRY(preview_piece(toolbox, sight, &preview, error));
    if (preview.obstacle.code != ERR_NONE)
        return error_set(error, preview.obstacle.code, "%s", preview.obstacle.message);
    return piece_add(&preview.piece, sight->world, preview.grid, preview.brick.position, preview.brick.traits,
                     edit, error);
}

static Err use_painter(const Toolbox *toolbox, const Sight *sight, Edit *edit, Error *error)
{
    if (sight->entity.is_round) {
        entity_repaint(world_entity(sight->world, sight->entity.index), toolbox->paint, edit);
        return ERR_NONE;
    }
    TRY(need_brick(sight, error));
    paint_brick(toolbox->paint, world_catalog(sight->world), sight->aim.id, sight->aim.brick, edit);
    return ERR_NONE;
}

static Err use_hammer(const Toolbox *toolbox, const Sight *sight, Edit *edit, Error *error)
{
    (void)toolbox;
    uint32_t entity = sight->entity.index;
    if (!sight->entity.is_round && opening_remove(sight->world, &sight->aim, edit))
        return ERR_NONE;
    if (sight->entity.is_round || (entity && grid_brick_count(world_grid(sight->world, entity)) == 1)) {
        edit_remove_entities(sight->world, &(EntityList){&entity, 1, 1}, edit);
        return ERR_NONE;
    }
    TRY(need_brick(sight, error));
    if (!microchip_inside(sight->world, sight->aim.id)) {
        edit_remove(edit, sight->aim.id);
        return ERR_NONE;
    }
    Selector with_its_gates = {0};
    selector_take(&with_its_gates, sight->world, sight->aim.grid, sight->aim.id);
    selector_delete(&with_its_gates, sight->world, edit);
    selector_clear(&with_its_gates);
    return ERR_NONE;
}

static const struct {
    const char *title, *verb, *description;
    Err (*use)(const Toolbox *toolbox, const Sight *sight, Edit *edit,
               Error *error); // NULL: it has a state of its own
} tools[TOOL_COUNT] = {
    [TOOL_PLACER] = {N_("Placer"), N_("Place"),
                     N_("Places bricks and prefabs. Drag to resize, or to make rows, frames and circles."),
                     use_placer},
    [TOOL_PAINTER] = {N_("Painter"), N_("Paint"),
                      N_("Gives bricks a colour and a material, one by one or a whole patch at once."),
                      use_painter},
    [TOOL_HAMMER] = {N_("Hammer"), N_("Delete"), N_("Deletes bricks, one with each click."), use_hammer},
    [TOOL_RESIZER] = {N_("Resizer"), N_("Drag a face"),
                      N_("Resizes, moves and turns what already stands. Wires stay attached."), NULL},
    [TOOL_SELECTOR] =
        {N_("Selector"), N_("Select"),
         N_("Selects many bricks, to copy, move, turn, mirror, repaint or save them as a prefab."), NULL},
    [TOOL_APPLICATOR] = {N_("Applicator"), N_("Edit components"),
                         N_("Adds lights, sounds and other components to a brick, and edits them."), NULL},
    [TOOL_CONNECTOR] = {N_("Connector"), N_("Connect"),
                        N_("Joins ports with wires, cuts them, and shows what they carry."), NULL},
    [TOOL_MANIPULATOR] = {N_("Manipulator"), N_("Hold: grab"),
                          N_("Grabs, turns, freezes, attaches and detaches what moves."), NULL},
    [TOOL_DRAFTER] =
        {N_("Drafter"), N_("Draw"),
         N_("Draws walls, floors, roofs and stairs, cuts openings, and places spinners and props."), NULL},
};

static const struct {
    const char *asset;
    Int3 half; // zero for a fixed size
} starting_pieces[] = {
    // A car kit, among the plainest bricks.
    {"PB_DefaultBrick", {{10, 20, 6}}},
    {CHASSIS_ASSET, {{40, 20, 6}}},
    {"PB_DefaultBrick", {{5, 5, 6}}},
    {"PB_DefaultBrick", {{20, 20, 2}}},
    {"B_Joint_Wheel", {{0}}},
    {WHEEL_ENTITY, {{0}}},
    {"B_Seat", {{0}}},
    {"B_Vehicle_Engine", {{0}}},
};
static_assert(COUNT_OF(starting_pieces) + TOOL_HAMMER == QUICKBAR_SLOTS, "the first tools fill the rest");

Toolbox toolbox_default(void)
{
    Toolbox toolbox = {.paint = {.color = rgb_hex(0xffc82e), .intensity = INTENSITY_DEFAULT}};
    Slot *slot = toolbox.slots;
    for (size_t i = 0; i < COUNT_OF(starting_pieces); i++, slot++) {
        slot->piece = piece_of_shape(shape_find(starting_pieces[i].asset));
        if (slot->piece.is_resizable)
            slot->piece.half = starting_pieces[i].half;
    }
    for (Tool tool = TOOL_PLACER + 1; tool <= TOOL_HAMMER; tool++, slot++)
        slot->tool = tool;
    return toolbox;
}

void toolbox_select(Toolbox *toolbox, int slot)
{
    toolbox->selected = (slot % QUICKBAR_SLOTS + QUICKBAR_SLOTS) % QUICKBAR_SLOTS;
    if (toolbox_tool(toolbox) == TOOL_PLACER)
        toolbox->piece_slot = toolbox->selected;
}

void toolbox_put(Toolbox *toolbox, int slot, Slot content)
{
    toolbox->slots[slot] = content;
    if (slot == TEMPORARY_SLOT)
        toolbox->selected = slot;
    else
        toolbox_select(toolbox, slot);
}

void toolbox_hold(Toolbox *toolbox, Piece piece)
{
    toolbox_put(toolbox, toolbox->piece_slot, (Slot){TOOL_PLACER, .piece = piece});
}

void toolbox_borrow(Toolbox *toolbox, Piece piece)
{
    toolbox_put(toolbox, TEMPORARY_SLOT, (Slot){TOOL_PLACER, .piece = piece});
}

void toolbox_take_tool(Toolbox *toolbox, Tool tool)
{
    for (int i = 0; i < QUICKBAR_SLOTS && toolbox_tool(toolbox) != tool; i++) {
        const int slot = (toolbox->piece_slot + i) % QUICKBAR_SLOTS;
        if (toolbox->slots[slot].tool == tool)
            toolbox_select(toolbox, slot);
    }
    if (toolbox_tool(toolbox) != tool)
        toolbox_put(toolbox, TEMPORARY_SLOT, (Slot){tool, piece_of_shape(shape_at(0)), pattern_default()});
}

Tool toolbox_tool(const Toolbox *toolbox)
{
    return toolbox->slots[toolbox->selected].tool;
}

Piece *toolbox_piece(Toolbox *toolbox)
{
    return toolbox_tool(toolbox) == TOOL_PLACER ? &toolbox->slots[toolbox->selected].piece : NULL;
}

Pattern *toolbox_pattern(Toolbox *toolbox)
{
    return toolbox_tool(toolbox) == TOOL_DRAFTER ? &toolbox->slots[toolbox->selected].pattern : NULL;
}

Paint *toolbox_paint(Toolbox *toolbox)
{
    return toolbox_pattern(toolbox) ? &toolbox_pattern(toolbox)->paint : &toolbox->paint;
}

bool toolbox_is_steered(const Toolbox *toolbox)
{
    return toolbox_tool(toolbox) == TOOL_PLACER && control_of(toolbox->control)->is_steered &&
           toolbox->ghost.grid;
}

const char *tool_key(Tool tool)
{
    return held_tool_key((uint8_t)tool);
}

const char *tool_title(Tool tool)
{
    return _(tools[tool].title);
}

const char *tool_verb(Tool tool)
{
    return _(tools[tool].verb);
}

const char *tool_description(Tool tool)
{
    return _(tools[tool].description);
}

bool toolbox_sees_through(const Toolbox *toolbox, Tool tool)
{
    return toolbox->has_x_ray && (tool == TOOL_APPLICATOR || tool == TOOL_CONNECTOR);
}

// A part has no studs and seldom fills its box, so bricks go on it as on the ground.
static Aim as_ground(Aim aim)
{
    const Side side = side_nearest(aim.normal);
    aim.id = 0;
    aim.up = SIDE_Z_POS;
    aim.anchor = int3(0, 0, 0);
    aim.anchor.axis[side / 2] = round_to(aim.point.axis[side / 2], 1);
    aim.normal = vec3_of(side_direction(side));
    return aim;
}

Aim toolbox_aim(const Toolbox *toolbox, Tool tool, const World *world, Ray ray)
{
    if (tool == TOOL_PLACER && toolbox->hover.kind != HOVER_NONE)
        return hover_aim(
            &toolbox->hover, world, ray,
            alignment_cell_facing(toolbox->alignment, &toolbox->slots[toolbox->selected].piece, SIDE_Z_POS));
    if (toolbox_sees_through(toolbox, tool))
        return aim_through(world, ray, TOOL_REACH);
    // A hidden brick takes room like any other. Only paint goes through, to what shows behind it.
    const Aim aim =
        aim_along(world, ray, TOOL_REACH, toolbox_tool(toolbox) == TOOL_PAINTER ? BRICK_VISIBLE : 0);
    return tool == TOOL_PLACER && aim.id && brick_is_part(world_catalog(world), &aim.brick) ? as_ground(aim)
                                                                                            : aim;
}

bool toolbox_preview(const Toolbox *toolbox, const Sight *sight, Preview *out)
{
    return toolbox_tool(toolbox) == TOOL_PLACER && preview_piece(toolbox, sight, out, NULL) == ERR_NONE;
}

Err toolbox_use(const Toolbox *toolbox, Tool tool, const Sight *sight, Edit *edit, Error *error)
{
    assert(tools[tool].use);
    return tools[tool].use(toolbox, sight, edit, error);
}

Err toolbox_pick(Toolbox *toolbox, const Sight *sight, Error *error)
{
    if (sight->entity.is_round) {
        const Entity *entity = world_entity(sight->world, sight->entity.index);
        const Shape *shape = shape_find(catalog_text(world_catalog(sight->world), entity->type));
        toolbox->paint.color = (Rgb){entity->colors[0][0], entity->colors[0][1], entity->colors[0][2]};
        toolbox->paint.is_linear = entity->colors_are_linear;
        if (toolbox_tool(toolbox) != TOOL_PAINTER)
            toolbox_borrow(toolbox, piece_of_shape(shape ? shape : shape_find(WHEEL_ENTITY)));
        return ERR_NONE;
    }
    TRY(need_brick(sight, error));
    const Catalog *catalog = world_catalog(sight->world);
    if (toolbox_tool(toolbox) != TOOL_PAINTER && brick_is_part(catalog, &sight->aim.brick)) {
        toolbox_put(toolbox, TEMPORARY_SLOT,
                    (Slot){TOOL_DRAFTER, .pattern = pattern_of_part(sight->packs ? sight->packs : &(Packs){0},
                                                                    catalog, &sight->aim.brick)});
        return ERR_NONE;
    }
    toolbox->paint = paint_of_brick(catalog, &sight->aim.brick);
    if (toolbox_tool(toolbox) != TOOL_PAINTER)
        toolbox_borrow(toolbox, piece_of_brick(catalog, &sight->aim.brick));
    return ERR_NONE;
}
