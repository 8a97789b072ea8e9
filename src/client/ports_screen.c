// The list of all of a brick's ports, with a search that forgives gaps: "bcr" finds "Brick: Color R".
#include "base/text.h"
#include "base/words.h"
#include "client/dialogs.h"
#include "client/phrases.h"
#include "client/screens.h"

enum { ROW_HEIGHT = 28 };

typedef struct {
    size_t index;
    int gaps;
} Match;

static int compare_matches(const void *first, const void *second)
{
    const Match *a = first, *b = second;
    return a->gaps != b->gaps ? COMPARE(a->gaps, b->gaps) : COMPARE(a->index, b->index);
}

void ports_screen_prepare(Play *play)
{
    Connecting *connecting = &play->wiring.connecting;
    field_set(&connecting->search, "");
    connecting->list = (List){0};
}

void ports_screen(Play *play)
{
    Ui *ui = &play->ui;
    Connecting *connecting = &play->wiring.connecting;
    Rect room = ui_dialog(ui,
                          !connecting->held.brick      ? _("Start a wire at")
                          : connecting->held.is_output ? _("Wire it to")
                                                       : _("Wire it from"),
                          480, 420);
    if (ui->input.typed) // wherever the focus was
        ui->focus = 0;
    const FieldEvent event =
        ui_field(ui, rect_cut_top(&room, FIELD_HEIGHT), &connecting->search, _("Type to search"));
    if (event == FIELD_CHANGED)
        connecting->list = (List){0};
    rect_cut_top(&room, 10);
    ARRAY(Match) matches = {0};
    for (size_t i = 0; i < connecting->all.count; i++) {
        const Terminal *terminal = &connecting->all.items[i];
        const int gaps = text_gaps(TOLD(terminal->title.text), connecting->search.text);
        if (gaps >= 0 && (!connecting->held.brick || terminal->is_output != connecting->held.is_output))
            array_push(&matches, (Match){i, gaps + (connecting_suits(connecting, terminal) ? 0 : 1000)});
    }
    array_sort(&matches, compare_matches);
    const ListView view =
        ui_list(ui, room, &connecting->list, (int)matches.count, ROW_HEIGHT, _("No port has those letters."));
    for (int i = view.first; i < view.end && matches.items; i++) {
        const Terminal *terminal = &connecting->all.items[matches.items[i].index];
        ui->opacity = connecting_suits(connecting, terminal) ? 1 : 0.45F;
        terminal_show(play, rect_inset(list_row(&view, i), 10, 0), terminal);
    }
    ui->opacity = 1;
    if (matches.items &&
        (event == FIELD_ENTERED || view.is_opened || (view.is_picked && ui->input.clicked))) {
        const Terminal terminal = connecting->all.items[matches.items[connecting->list.chosen].index];
        Error error;
        play_open(play, SCREEN_PLAYING);
        building_report(play, connecting_take(play, &terminal, false, &error), &error);
    }
    array_free(&matches);
}
