// Browsing and searching a gallery, and choosing which.
#include "base/words.h"
#include "client/dialogs.h"
#include "client/screens.h"

enum { TAB_HEIGHT = 34 };

void gallery_screen_prepare(Play *play)
{
    Visit *visit = &play->visit;
    visit->search.most_bytes = 100;
    visit->problem = (Error){0};
    visit->asks_address = false;
    visit_turn_page(play, 0);
}

static void ask_address(Play *play)
{
    Ui *ui = &play->ui;
    Visit *visit = &play->visit;
    Rect room = ui_dialog(ui, _("Gallery"), 560, 260);
    const Rect row = footer_row(&room);
    ui_paragraph(ui, rect_cut_top(&room, 70),
                 _("A gallery is where people share worlds, prefabs and games, and list their servers. "
                   "Anybody can host one. Nothing is contacted until you choose one."),
                 TEXT_NOTE(ALIGN_LEFT));
    const bool is_entered =
        ui_captioned_field(ui, &room, _("Its address"), &visit->address, "https://") == FIELD_ENTERED;
    problem_show(ui, room, &visit->problem);
    const bool leaves = ui_button(ui, row_part(row, 2, 0), _("Back"));
    if (ui_button(ui, row_part(row, 2, 1), _("Apply")) || is_entered) {
        if (visit_set_address(play, visit->address.text, &visit->problem) == ERR_NONE)
            ui->focus = 0;
    } else if (leaves && visit_has_address(play)) {
        gallery_screen_prepare(play);
    } else if (leaves) {
        screen_back(play);
    }
}

static void show_filters(Play *play, Rect *room)
{
    static const char *const sortings[SORT_COUNT] = {N_("Hot"), N_("Top rated"), N_("New"), N_("Yours")};
    Ui *ui = &play->ui;
    Visit *visit = &play->visit;
    Rect row = rect_cut_top(room, FIELD_HEIGHT);
    const Rect orders = rect_cut_right(&row, 440);
    rect_cut_right(&row, 16);
    bool has_changed =
        ui_field(ui, row, &visit->search, _("Search builds, tags and people")) == FIELD_ENTERED;
    for (Sorting each = 0; each < SORT_COUNT; each++) {
        if (ui_tab(ui, rect_cell(orders, SORT_COUNT, 1, 6, (int)each), _(sortings[each]),
                   each == visit->sorting)) {
            visit->sorting = each;
            has_changed = true;
        }
    }
    rect_cut_top(room, BUTTON_GAP);
    row = rect_cut_top(room, TAB_HEIGHT);
    for (int i = 0; i <= EXHIBIT_KIND_COUNT; i++) {
        if (ui_tab(ui, rect_cell(row, EXHIBIT_KIND_COUNT + 1, 1, 6, i),
                   _(exhibit_kind_name(i ? (ExhibitKind)(i - 1) : EXHIBIT_KIND_COUNT).plural),
                   i == visit->kind)) {
            visit->kind = i;
            has_changed = true;
        }
    }
    if (has_changed)
        visit_search(play);
}

static bool show_card(Play *play, Rect card, const GalleryItem *item)
{
    Ui *ui = &play->ui;
    const bool has_focus = ui_take_focus(ui, card, true), is_chosen = ui_tile(ui, card, has_focus);
    Rect room = rect_inset(card, 6, 6);
    thumbnail_show(play, rect_cut_top(&room, room.width), item);
    room = rect_inset(room, 3, 2);
    ui_text(ui, rect_cut_top(&room, 22), item->title, (TextStyle){14, WEIGHT_BOLD, COLOR_TEXT, ALIGN_LEFT});
    char score[32];
    snprintf(score, sizeof score, "▲ %lld", (long long)item->score);
    const TextStyle style = {12, WEIGHT_BOLD, COLOR_ACCENT, ALIGN_RIGHT};
    ui_text(ui, rect_cut_right(&room, float_min(ui_text_width(ui, score, style) + 6, 80)), score, style);
    ui_text(ui, room, item->author.name, TEXT_SMALL(ALIGN_LEFT));
    return is_chosen || (has_focus && ui_take_activation(ui));
}

static void show_footer(Play *play, Rect row)
{
    Ui *ui = &play->ui;
    Visit *visit = &play->visit;
    if (visit->trail.count && ui_button(ui, row_part(row, 7, 0), _("Previous page")))
        visit_turn_page(play, -1);
    if (*visit->page.next.text && ui_button(ui, row_part(row, 7, 1), _("Next page")))
        visit_turn_page(play, 1);
    const char *address = play->preferences.texts[TEXT_GALLERY].text;
    ui_text(ui,
            rect_inset((Rect){row_part(row, 7, 2).x, row.y, 2 * row_part(row, 7, 2).width, row.height}, 6, 0),
            address, TEXT_SMALL(ALIGN_RIGHT));
    if (ui_button(ui, row_part(row, 7, 4), _("Another gallery"))) {
        field_set(&visit->address, address);
        visit->problem = (Error){0};
        visit->asks_address = true;
        ui->focus = 0;
    }
    if (ui_button(ui, row_part(row, 7, 5), _("Publish…")))
        offering_begin(play, NULL);
    if (ui_button(ui, row_part(row, 7, 6), _("Back")))
        screen_back(play);
}

void gallery_screen(Play *play)
{
    Ui *ui = &play->ui;
    Visit *visit = &play->visit;
    if (visit->asks_address || !visit_has_address(play)) {
        ask_address(play);
        return;
    }
    Rect room = ui_dialog(ui, _("Gallery"), 1060, 586);
    const Rect footer = footer_row(&room);
    show_filters(play, &room);
    rect_cut_top(&room, 12);
    const GalleryItem *chosen = NULL;
    for (size_t i = 0; i < visit->page.items.count; i++)
        if (show_card(play, rect_cell(room, GALLERY_COLUMNS, GALLERY_ROWS, 8, (int)i),
                      &visit->page.items.items[i]))
            chosen = &visit->page.items.items[i];
    if (visit->problem.code && !visit->page.items.count)
        problem_show(ui, rect_centred(room, 600, 80), &visit->problem);
    else if (!visit->page.items.count)
        ui_text(ui, room, chores_in(&visit->chores, LANE_PAGE) ? _("Searching…") : _("Nothing was found."),
                TEXT_NOTE(ALIGN_CENTRE));
    show_footer(play, footer);
    if (chosen)
        visit_open_item(play, chosen);
}

bool transfer_show(Play *play, Rect row)
{
    Chores *chores = &play->visit.chores;
    if (!chores_in(chores, LANE_TRANSFER))
        return false;
    if (ui_button(&play->ui, rect_cut_right(&row, 110), _("Cancel")))
        chores_cancel(chores, LANE_TRANSFER);
    ui_progress_bar(&play->ui, rect_centred(row, row.width - 24, 10), chores_fraction(chores, LANE_TRANSFER));
    return true;
}
