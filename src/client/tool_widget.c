// The plate above the quickbar: what is in hand, and what it would work on.
#include "base/words.h"
#include "client/dialogs.h"
#include "client/phrases.h"
#include "client/screens.h"
#include "platform/clock.h"
#include "wires/equip.h"
#include "world/survey.h"

#include <string.h>

#define NOTICED_NS (NS_PER_SECOND / 3) // a shorter wait goes unmentioned
enum { DETAIL_BYTES = 256, MOST_WIDTH = 620 };

// Many gates share a shape.
static void name_piece(const Piece *piece, char out[PIECE_NAME_BYTES])
{
    const Gate *gate = piece->prefab ? NULL : gate_of_asset(piece->asset);
    if (gate && gate->role != ROLE_DEVICE)
        snprintf(out, PIECE_NAME_BYTES, "%.*s", PIECE_NAME_BYTES - 1, TOLD(gate_title(gate).text));
    else
        piece_name(piece, out);
}

static void describe_paint(const Play *play, const Prospect *prospect, char *out)
{
    (void)prospect;
    const Tool tool = toolbox_tool(&play->toolbox);
    const Pattern *pattern = &play->toolbox.slots[play->toolbox.selected].pattern;
    const Paint paint = tool == TOOL_DRAFTER ? pattern->paint : play->toolbox.paint;
    const Rgb color = paint_srgb(paint);
    if (tool == TOOL_DRAFTER && pattern->family == FAMILY_OPENINGS)
        return;
    snprintf(out, DETAIL_BYTES, "%s · #%02x%02x%02x",
             tool != TOOL_PLACER && *paint.surface ? surface_title(&play->replica.store.packs, paint.surface)
                                                   : material_title(paint.material),
             color.r, color.g, color.b);
}

static void describe_size(Box box, char *out, size_t room)
{
    const Int3 size = int3_sub(box.max, box.min);
    snprintf(out, room, "%s × %s × %s", length_text(size.x, false).text, length_text(size.y, false).text,
             length_text(size.z, true).text);
}

static void describe_piece(const Play *play, const Prospect *prospect, char *out)
{
    const Piece *piece = &play->toolbox.slots[play->toolbox.selected].piece;
    const Drag *drag = &play->building.placing.drag;
    if (drag->is_active)
        describe_size(drag->layout.bounds, out, DETAIL_BYTES);
    else if (piece->is_loose)
        snprintf(out, DETAIL_BYTES, "%s", _("Loose: it will move"));
    else if (piece->prefab)
        describe_size(piece_box(piece, int3(0, 0, 0)), out, DETAIL_BYTES);
    else
        describe_paint(play, prospect, out);
}

static void describe_aimed(const Play *play, const Prospect *prospect, char *out)
{
    const Resizing *resizing = &play->building.selecting.resizing;
    if (!prospect->aim.id && !resizing->id)
        return;
    const Catalog *catalog = world_catalog(play->replica.world);
    const Piece piece = resizing->id ? resizing->piece : piece_of_brick(catalog, &prospect->aim.brick);
    char name[PIECE_NAME_BYTES];
    name_piece(&piece, name);
    const OwnerId owner = resizing->id ? OWNER_PUBLIC : prospect->aim.brick.traits.owner;
    snprintf(out, DETAIL_BYTES, "%s%s%.80s", name, owner ? " · " : "",
             owner ? catalog_owner(catalog, owner)->display_name : "");
}

static void describe_selection(const Play *play, const Prospect *prospect, char *out)
{
    const Selector *selector = &play->building.selecting.selector;
    if (selection_is_empty(&selector->all) || box_is_empty(selector->bounds)) {
        snprintf(out, DETAIL_BYTES, "%s",
                 selector->box_grid ? _("Click again to widen the box") : _("Nothing is selected"));
        return;
    }
    (void)prospect;
    char size[DETAIL_BYTES / 2];
    describe_size(selector->bounds, size, sizeof size);
    snprintf(out, DETAIL_BYTES, PLURAL("%s brick · %s", "%s bricks · %s", selector->brick_count),
             count_text(selector->brick_count).text, size);
}

static void describe_resized(const Play *play, const Prospect *prospect, char *out)
{
    if (prospect->handle)
        snprintf(out, DETAIL_BYTES, "%s", prospect->handle);
    else
        (play->toolbox.is_resizer_moving && play->building.selecting.selector.brick_count > 1
             ? describe_selection
             : describe_aimed)(play, prospect, out);
}

static void describe_components(const Play *play, const Prospect *prospect, char *out)
{
    const Fittings *fittings = world_brick_state(play->replica.world, prospect->aim.id, NULL).fittings;
    for (size_t i = 0; fittings && i < fittings->components.count; i++) {
        SDL_strlcat(out, i ? ", " : "", DETAIL_BYTES);
        SDL_strlcat(out,
                    fitting_title(
                        catalog_text(world_catalog(play->replica.world), fittings->components.items[i].type))
                        .text,
                    DETAIL_BYTES);
    }
    if (!*out && prospect->aim.id)
        snprintf(out, DETAIL_BYTES, "%s", _("No components"));
}

static void describe_wire(const Play *play, const Prospect *prospect, char *out)
{
    const Terminal *held = &play->wiring.connecting.held;
    const Readout *readout = &play->wiring.readout;
    if (held->brick)
        snprintf(out, DETAIL_BYTES,
                 held->is_output ? _("%s · now click an input") : _("%s · now click an output"),
                 TOLD(held->title.text));
    else if (readout->is_paused)
        snprintf(out, DETAIL_BYTES, _("Circuits are paused at tick %llu"), (unsigned long long)readout->tick);
    else
        describe_aimed(play, prospect, out);
}

static void describe_entity(const Play *play, const Prospect *prospect, char *out)
{
    const Manipulating *manipulating = &play->building.manipulating;
    const Entity *entity = world_entity(
        play->replica.world, manipulating->held.index ? manipulating->held.index : prospect->entity.index);
    char title[ENTITY_TITLE_BYTES];
    if (manipulating->marked || !entity) {
        snprintf(out, DETAIL_BYTES, "%s",
                 manipulating->marked ? _("Now click a joint") : _("Aim at something that moves"));
        return;
    }
    entity_title(play->replica.world, entity, title);
    snprintf(out, DETAIL_BYTES, "%s · %s", title, entity_state_title(entity));
}

static void (*const describers[TOOL_COUNT])(const Play *play, const Prospect *prospect, char *out) = {
    [TOOL_PLACER] = describe_piece,       [TOOL_PAINTER] = describe_paint,
    [TOOL_HAMMER] = describe_aimed,       [TOOL_RESIZER] = describe_resized,
    [TOOL_SELECTOR] = describe_selection, [TOOL_APPLICATOR] = describe_components,
    [TOOL_CONNECTOR] = describe_wire,     [TOOL_MANIPULATOR] = describe_entity,
    [TOOL_DRAFTER] = describe_paint,
};

void tool_widget_show(Play *play, const Prospect *prospect)
{
    Ui *ui = &play->ui;
    const Tool tool = toolbox_tool(&play->toolbox);
    char name[PIECE_NAME_BYTES], detail[DETAIL_BYTES] = "";
    if (tool == TOOL_PLACER)
        name_piece(toolbox_piece(&play->toolbox), name);
    else
        snprintf(name, sizeof name, "%s",
                 tool == TOOL_DRAFTER ? toolbox_pattern(&play->toolbox)->title : tool_title(tool));
    if (play->replica.awaited && play->now - play->building.awaited_since > NOTICED_NS)
        snprintf(detail, sizeof detail, "%s", _("The server is at work…"));
    else
        describers[tool](play, prospect, detail);
    const TextStyle small = {13, WEIGHT_REGULAR, COLOR_MUTED, ALIGN_RIGHT};
    const float name_width =
        float_min(ceilf(ui_text_width(ui, name, TEXT_STRONG(ALIGN_LEFT))) + 1, MOST_WIDTH / 2.0F);
    const float detail_width = *detail ? ceilf(ui_text_width(ui, detail, small)) + 12 : 0;
    const Rect row = {0, ui->height - HUD_MARGIN - QUICKBAR_HEIGHT - 34, ui->width, 28};
    Rect plate = rect_centred(row, float_min(name_width + detail_width, MOST_WIDTH) + 24, 28);
    ui_plate(ui, plate);
    plate = rect_inset(plate, 12, 0);
    ui_text(ui, rect_cut_left(&plate, name_width), name, TEXT_STRONG(ALIGN_LEFT));
    ui_text(ui, plate, detail, small);
}
