// Publishing something, or a new version of it.
#include "base/words.h"
#include "client/dialogs.h"
#include "client/screens.h"

static const char *how_to_make(ExhibitKind kind)
{
    return kind == EXHIBIT_WORLD  ? _("You have saved no world yet.")
           : kind == EXHIBIT_MODE ? _("Keep a world's game with /mode save NAME.")
           : kind == EXHIBIT_PACK ? _("You have no content packs.")
                                  : _("Select a build, and save it as a prefab.");
}

static void show_sources(Play *play, Rect room, bool is_busy)
{
    Ui *ui = &play->ui;
    Offering *offering = &play->visit.offering;
    const int before = offering->list.chosen;
    const ListView view =
        ui_list(ui, room, &offering->list, (int)offering->sources.count, 32, how_to_make(offering->kind));
    for (int i = view.first; i < view.end; i++)
        ui_text(ui, rect_inset(list_row(&view, i), 10, 0), offering->sources.items[i].path,
                TEXT_BODY(ALIGN_LEFT));
    if (is_busy)
        offering->list.chosen = before;
    else if (offering->list.chosen != before || (view.is_picked && !offering->file.count))
        offering_choose(play);
}

void publish_screen(Play *play)
{
    Ui *ui = &play->ui;
    Offering *offering = &play->visit.offering;
    const bool is_sending = offering->file.count && chores_in(&play->visit.chores, LANE_TRANSFER);
    Rect room = ui_dialog(ui, offering->former.id ? _("Publish a new version") : _("Publish"), 960, 400);
    Rect footer = footer_row(&room);
    const Rect tabs = rect_cut_top(&room, offering->former.id ? 0 : 34);
    for (ExhibitKind kind = 0; !offering->former.id && kind < EXHIBIT_KIND_COUNT; kind++)
        if (ui_tab(ui, rect_cell(tabs, EXHIBIT_KIND_COUNT, 1, 6, (int)kind), _(exhibit_kind_name(kind).title),
                   kind == offering->kind) &&
            !is_sending)
            offering_list(play, kind);
    room = rect_inset(room, 0, 12);
    show_sources(play, rect_cut_left(&room, 270), is_sending);
    thumbnail_show_png(ui, (Rect){room.x + room.width - 260, room.y, 260, 260},
                       buffer_bytes(&offering->thumbnail));
    rect_cut_right(&room, 260);
    room = rect_inset(room, 20, 0);
    offering->has_own_title |=
        ui_captioned_field(ui, &room, _("Title"), &offering->title, "") == FIELD_CHANGED;
    ui_captioned_field(ui, &room, _("Description"), &offering->description, "");
    ui_captioned_field(ui, &room, _("Tags"), &offering->tags, _("castle, medieval"));
    ui_paragraph(
        ui, room,
        offering->kind == EXHIBIT_WORLD
            ? _("Anybody can download it, as it was last saved, with its scripts and its builders' names.")
            : _("Anybody can download it. Only you and the moderators can change it."),
        TEXT_NOTE(ALIGN_LEFT));

    const Rect buttons = rect_cut_right(&footer, 360);
    problem_show(ui, footer, &play->visit.problem);
    if (transfer_show(play, buttons))
        return;
    if (ui_button(ui, row_part(buttons, 2, 0), _("Back")))
        screen_back(play);
    else if (offering->file.count && !play->icons.model &&
             ui_button(ui, row_part(buttons, 2, 1), _("Publish it")))
        offering_publish(play);
}
