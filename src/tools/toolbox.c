#include "tools/toolbox.h"

#include <assert.h>
#include <string.h>

static Traits painted(Traits traits, Paint paint)
{
    traits.color = paint.color;
    traits.material = paint.material;
    traits.intensity = paint.intensity;
    traits.flags = (uint16_t)((traits.flags & ~(BRICK_LINEAR_COLOR | BRICK_LOW_ALPHA)) |
                              (paint.is_linear ? BRICK_LINEAR_COLOR : 0));
    return traits;
}

static Err preview_piece(const Toolbox *toolbox, const Sight *sight, Preview *out, Error *error)
{
    const Piece *piece = &toolbox->slots[toolbox->piece_slot].piece;
    TRY(placer_preview(sight->world, &sight->aim, piece, alignment_cell(toolbox->alignment, piece),
                       sight->body, out, error));
    out->brick.traits = painted(out->brick.traits, toolbox->paint);
    return ERR_NONE;
}

static Err need_brick(const Sight *sight, Error *error)
{
    return sight->aim.id != 0 ? ERR_NONE : error_set(error, ERR_MISSING, "aim at a brick nearby");
}

static Err use_placer(const Toolbox *toolbox, const Sight *sight, Edit *edit, Error *error)
{
    Preview preview;
    TRY(preview_piece(toolbox, sight, &preview, error));
    if (preview.obstacle.code != ERR_NONE)
        return error_set(error, preview.obstacle.code, "%s", preview.obstacle.message);
    edit_add(edit, preview.grid, &preview.brick);
    return ERR_NONE;
}

static Err use_painter(const Toolbox *toolbox, const Sight *sight, Edit *edit, Error *error)
{
    TRY(need_brick(sight, error));
    Brick brick = sight->aim.brick;
    brick.traits = painted(brick.traits, toolbox->paint);
    if (memcmp(&brick.traits, &sight->aim.brick.traits, sizeof brick.traits) != 0)
        edit_change(edit, sight->aim.id, &brick);
    return ERR_NONE;
}

static Err use_hammer(const Toolbox *toolbox, const Sight *sight, Edit *edit, Error *error)
{
    (void)toolbox;
    TRY(need_brick(sight, error));
    edit_remove(edit, sight->aim.id);
    return ERR_NONE;
}

static const struct {
    const char *title, *verb;
    Err (*use)(const Toolbox *toolbox, const Sight *sight, Edit *edit, Error *error);
} tools[TOOL_COUNT] = {
    [TOOL_PLACER] = {"Placer", "Place", use_placer},
    [TOOL_PAINTER] = {"Painter", "Paint", use_painter},
    [TOOL_HAMMER] = {"Hammer", "Delete", use_hammer},
};

static const struct {
    const char *asset;
    Int3 half; // zero for a fixed size
} starting_pieces[] = {
    {"PB_DefaultBrick", {{10, 20, 6}}}, {"PB_DefaultBrick", {{10, 10, 6}}},
    {"PB_DefaultBrick", {{5, 5, 6}}},   {"PB_DefaultBrick", {{20, 20, 2}}},
    {"PB_DefaultTile", {{10, 10, 2}}},  {"PB_DefaultRamp", {{10, 10, 6}}},
    {"PB_DefaultArch", {{5, 20, 6}}},   {"B_2x2_Round", {{0}}},
};
static_assert(COUNT_OF(starting_pieces) + TOOL_COUNT - 1 == QUICKBAR_SLOTS, "the other tools fill the rest");

Toolbox toolbox_default(void)
{
    Toolbox toolbox = {.paint = {.color = rgb_hex(0xffc82e), .intensity = INTENSITY_DEFAULT}};
    Slot *slot = toolbox.slots;
    for (size_t i = 0; i < COUNT_OF(starting_pieces); i++, slot++) {
        slot->piece = piece_of_shape(shape_find(starting_pieces[i].asset));
        if (slot->piece.is_resizable)
            slot->piece.half = starting_pieces[i].half;
    }
    for (Tool tool = TOOL_PLACER + 1; tool < TOOL_COUNT; tool++, slot++)
        slot->tool = tool;
    return toolbox;
}

void toolbox_select(Toolbox *toolbox, int slot)
{
    toolbox->selected = (slot % QUICKBAR_SLOTS + QUICKBAR_SLOTS) % QUICKBAR_SLOTS;
    if (toolbox_tool(toolbox) == TOOL_PLACER)
        toolbox->piece_slot = toolbox->selected;
}

void toolbox_hold(Toolbox *toolbox, Piece piece)
{
    toolbox->selected = toolbox->piece_slot;
    toolbox->slots[toolbox->selected].piece = piece;
}

Tool toolbox_tool(const Toolbox *toolbox)
{
    return toolbox->slots[toolbox->selected].tool;
}

Piece *toolbox_piece(Toolbox *toolbox)
{
    return toolbox_tool(toolbox) == TOOL_PLACER ? &toolbox->slots[toolbox->selected].piece : NULL;
}

const char *tool_title(Tool tool)
{
    return tools[tool].title;
}

const char *tool_verb(Tool tool)
{
    return tools[tool].verb;
}

Rgb paint_srgb(Paint paint)
{
    return paint.is_linear ? rgb_to_srgb(paint.color) : paint.color;
}

Aim toolbox_aim(const Toolbox *toolbox, Tool tool, const World *world, Ray ray)
{
    const Piece *piece = &toolbox->slots[toolbox->piece_slot].piece;
    if (tool == TOOL_PLACER && toolbox->hover.kind != HOVER_NONE)
        return hover_aim(&toolbox->hover, world, ray,
                         orient_extents(piece->orientation, alignment_cell(toolbox->alignment, piece)));
    // Only the hammer finds hidden bricks, which would otherwise catch clicks meant for what shows behind
    // them.
    return aim_along(world, ray, TOOL_REACH, toolbox_tool(toolbox) == TOOL_HAMMER ? 0 : BRICK_VISIBLE);
}

bool toolbox_preview(const Toolbox *toolbox, const Sight *sight, Preview *out)
{
    return toolbox_tool(toolbox) == TOOL_PLACER && preview_piece(toolbox, sight, out, NULL) == ERR_NONE;
}

Err toolbox_use(const Toolbox *toolbox, Tool tool, const Sight *sight, Edit *edit, Error *error)
{
    return tools[tool].use(toolbox, sight, edit, error);
}

Err toolbox_pick(Toolbox *toolbox, const Sight *sight, Error *error)
{
    TRY(need_brick(sight, error));
    const Traits traits = sight->aim.brick.traits;
    toolbox->paint =
        (Paint){traits.color, traits.flags & BRICK_LINEAR_COLOR, traits_look(&traits), traits.intensity};
    if (toolbox_tool(toolbox) != TOOL_PAINTER)
        toolbox_hold(toolbox, piece_of_brick(world_catalog(sight->world), &sight->aim.brick));
    return ERR_NONE;
}
