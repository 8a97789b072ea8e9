// The pie of tools, and under it what can be done to a selection.
#include "base/words.h"
#include "client/dialogs.h"
#include "client/screens.h"
#include "platform/clock.h"

enum { PIE_RADIUS = 244, RING_RADIUS = 176, HUB_RADIUS = 108, BUTTON_SIZE = 104, LEAST_AWAY = 28 };
enum { PIE_TOOLS = TOOL_DRAFTER }; // eight suit a stick. The drafter has a button under them
#define TAP_NS (NS_PER_SECOND / 4) // a shorter press leaves it open

// TOOL_COUNT while the pointer is in the middle, or past the pie at the buttons under it.
static Tool pointed_tool(const Play *play)
{
    const Ui *ui = &play->ui;
    const float x = play->pointer.pointer_x / ui->scale - ui->width / 2,
                y = play->pointer.pointer_y / ui->scale - ui->height / 2;
    if (!play->pointer.has_pointer || hypotf(x, y) < LEAST_AWAY || y > PIE_RADIUS)
        return TOOL_COUNT;
    return (Tool)((lroundf(atan2f(x, -y) / (2 * PI) * PIE_TOOLS) + PIE_TOOLS) % PIE_TOOLS);
}

static void take(Play *play, Tool tool)
{
    toolbox_take_tool(&play->toolbox, tool);
    toasts_note(&play->toasts, "tool: %s", tool_key(tool));
    play_open(play, SCREEN_PLAYING);
}

void tools_screen_prepare(Play *play)
{
    play->ui.focus = (int)toolbox_tool(&play->toolbox);
}

void tools_screen_release(Play *play)
{
    if (play->screen != SCREEN_TOOLS)
        return;
    if (pointed_tool(play) != TOOL_COUNT)
        take(play, pointed_tool(play));
    else if (play->now - play->browsing.opened_at > TAP_NS)
        play_open(play, SCREEN_PLAYING);
}

static void show_operations(Play *play)
{
    static const struct {
        Action action;
        const char *title;
    } operations[] = {{ACTION_PASTE, N_("Paste")},
                      {ACTION_COPY, N_("Copy")},
                      {ACTION_CUT, N_("Cut")},
                      {ACTION_REPAINT, N_("Repaint")},
                      {ACTION_MIRROR, N_("Mirror")},
                      {ACTION_REORIENT, N_("Tip over")},
                      {ACTION_PREFAB, N_("Save prefab")},
                      {ACTION_MICROCHIP, N_("Microchip")},
                      {ACTION_ERASE, N_("Delete")}};
    Ui *ui = &play->ui;
    const Tool tool = toolbox_tool(&play->toolbox);
    const bool has_selection = (tool == TOOL_SELECTOR || tool == TOOL_RESIZER) &&
                               !selection_is_empty(&play->building.selecting.selector.all);
    const int count = has_selection ? (int)COUNT_OF(operations) : 1;
    const int buttons = count + !has_selection;
    const Rect row =
        rect_moved(rect_centred(ui_screen(ui), (float)buttons * 122 - BUTTON_GAP, 40), 0, PIE_RADIUS + 44);
    if (!has_selection && ui_button(ui, row_part(row, buttons, 0), tool_title(TOOL_DRAFTER)))
        take(play, TOOL_DRAFTER);
    for (int i = 0; i < count; i++) {
        if (ui_button(ui, row_part(row, buttons, i + !has_selection), _(operations[i].title))) {
            play_open(play, SCREEN_PLAYING);
            building_press(play, operations[i].action, 0);
        }
    }
}

void tools_screen(Play *play)
{
    Ui *ui = &play->ui;
    const Rect screen = ui_screen(ui);
    const Tool pointed = pointed_tool(play), held = toolbox_tool(&play->toolbox);
    ui->focus = pointed != TOOL_COUNT ? (int)pointed : ui->focus;
    ui_dot(ui, screen, 2 * PIE_RADIUS, (Rgba){24, 31, 50, 226});
    ui_dot(ui, screen, 2 * HUB_RADIUS, (Rgba){13, 18, 32, 240});
    Tool shown = held, taken = TOOL_COUNT;
    for (Tool tool = 0; tool < (Tool)PIE_TOOLS; tool++) {
        const float angle = 2 * PI * (float)tool / PIE_TOOLS;
        const Rect button = rect_moved(rect_centred(screen, BUTTON_SIZE, BUTTON_SIZE),
                                       RING_RADIUS * sinf(angle), -RING_RADIUS * cosf(angle));
        const bool has_focus = ui_take_focus(ui, button, false);
        shown = has_focus ? tool : shown;
        taken =
            has_focus && (ui_take_activation(ui) || (ui->input.clicked && pointed == tool)) ? tool : taken;
        ui_dot(ui, button, BUTTON_SIZE + 12, has_focus ? COLOR_ACCENT : (Rgba){0});
        ui_dot(ui, button, BUTTON_SIZE + 6, COLOR_RAISED);
        tool_show_picture(ui, rect_moved(rect_centred(button, 72, 72), 0, -12), tool,
                          paint_srgb(play->toolbox.paint));
        ui_text(ui, rect_moved(rect_centred(button, 92, 18), 0, 30), tool_title(tool),
                (TextStyle){12, WEIGHT_BOLD, COLOR_TEXT, ALIGN_CENTRE});
    }
    Rect hub = rect_centred(screen, 176, 136);
    ui_text(ui, rect_cut_top(&hub, 34), tool_title(shown),
            (TextStyle){20, WEIGHT_BOLD, COLOR_ACCENT, ALIGN_CENTRE});
    ui_paragraph(ui, hub, tool_description(shown), (TextStyle){13, WEIGHT_REGULAR, COLOR_TEXT, ALIGN_CENTRE});
    if (taken != TOOL_COUNT)
        take(play, taken);
    else
        show_operations(play);
}
