#include "ui/list.h"

enum { PADDING = 5, BAR_ROOM = 12, BAR_WIDTH = 5, LEAST_THUMB = 24 };

Rect list_row(const ListView *view, int index)
{
    return rect_moved(view->top_row, 0, view->top_row.height * (float)(index - view->first));
}

static void run_scroll_bar(Ui *ui, Rect track, List *list, int count, int fitting)
{
    const float height = float_max(track.height * (float)fitting / (float)count, LEAST_THUMB);
    const float travel = track.height - height, most = (float)(count - fitting);
    if (ui->input.clicked || !ui->input.is_held)
        list->is_dragged = ui_is_clicked(ui, track);
    if (list->is_dragged && ui->input.has_pointer) {
        const float along = (ui->input.pointer_y / ui->scale - track.y - height / 2) / travel;
        list->first = (int)lroundf(float_clamp(along, 0, 1) * most);
    }
    Rect thumb = rect_centred(track, BAR_WIDTH, height);
    thumb.y = track.y + travel * (float)list->first / most;
    ui_box(ui, thumb, (BoxStyle){.color = COLOR_FAINT, .radius = BAR_WIDTH / 2.0F});
}

static void keep_in_range(Ui *ui, Rect *room, List *list, int count, int fitting)
{
    list->first = int_max(int_min(list->first, count - fitting), 0);
    if (count > fitting)
        run_scroll_bar(ui, rect_cut_right(room, BAR_ROOM), list, count, fitting);
}

void ui_scroll(Ui *ui, Rect *room, List *list, int count, int fitting)
{
    if (!ui->input.has_pointer || ui_is_hovered(ui, *room))
        list->first += int_clamp(ui->input.scroll, -fitting, fitting);
    keep_in_range(ui, room, list, count, fitting);
}

static void follow_keys(Ui *ui, List *list, int count, int fitting, ListView *view)
{
    list->chosen = int_max(int_min(list->chosen + ui->list_step, count - 1), 0);
    view->is_picked = ui->list_step || ui->input.focus_step;
    if (view->is_picked)
        list->first = int_max(int_min(list->first, list->chosen), list->chosen - fitting + 1);
    view->is_opened = ui_take_activation(ui);
}

ListView ui_list(Ui *ui, Rect rect, List *list, int count, float row_height, const char *empty_text)
{
    Rect room = rect_inset(rect, PADDING, PADDING);
    const int fitting = int_max((int)(room.height / row_height), 1);
    const bool has_focus = count > 0 && ui_take_focus(ui, rect, false);
    ListView view = {0};
    ui_well(ui, rect, has_focus);
    if (count == 0)
        ui_paragraph(ui, rect_inset(room, 24, 0), empty_text,
                     (TextStyle){13, WEIGHT_REGULAR, COLOR_FAINT, ALIGN_CENTRE});
    list->chosen = int_max(int_min(list->chosen, count - 1), 0);
    if (has_focus)
        follow_keys(ui, list, count, fitting, &view);
    if (ui->input.has_pointer ? ui_is_hovered(ui, rect) : has_focus)
        list->first += ui->input.scroll;
    keep_in_range(ui, &room, list, count, fitting);

    view.top_row = rect_cut_top(&room, row_height);
    view.first = list->first;
    view.end = int_min(list->first + fitting, count);
    for (int i = view.first; i < view.end; i++) {
        const Rect row = list_row(&view, i);
        if (ui_is_clicked(ui, row)) {
            view.is_opened = list->chosen == i && ui->input.click_count == 2;
            view.is_picked = true;
            list->chosen = i;
        }
        if (i == list->chosen || ui_is_hovered(ui, row))
            ui_box(ui, row, (BoxStyle){.color = {170, 195, 255, i == list->chosen ? 48 : 20}, .radius = 6});
    }
    if (has_focus) {
        ui->list_has_before = list->chosen > 0;
        ui->list_has_after = list->chosen < count - 1;
    }
    return view;
}
