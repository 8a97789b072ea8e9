// ui/list.h: rows to choose one from, of which only some may fit.
//
// The list is one stop for the focus. While it has that, the arrows move the choice, and leave at its ends.
#pragma once

#include "ui/widgets.h"

// All zero is at the top.
typedef struct {
    int first, chosen;
    bool is_dragged; // by its scroll bar
} List;

typedef struct {
    Rect top_row;
    int first, end; // the rows that show
    bool is_picked; // the person has just chosen a row, or come to the list
    bool is_opened; // by Enter or a double click
} ListView;

// Draws the backing, and leaves the rows' content to the caller. An empty list shows `empty_text`.
ListView ui_list(Ui *ui, Rect rect, List *list, int count, float row_height, const char *empty_text);
// For rows that the caller lays out: follows the wheel, and takes a scroll bar off `room` if they do not all
// fit.
void ui_scroll(Ui *ui, Rect *room, List *list, int count, int fitting);
Rect list_row(const ListView *view, int index);
