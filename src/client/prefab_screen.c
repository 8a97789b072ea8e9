// Naming a selection, which is then saved as a prefab.
#include "base/words.h"
#include "client/dialogs.h"
#include "client/prefab_files.h"
#include "client/screens.h"
#include "platform/clock.h"

#define PATIENCE_NS (10 * NS_PER_SECOND) // for its thumbnail, which needs a frame

void prefab_screen_prepare(Play *play)
{
    play->browsing.filing.name = (Field){.most_bytes = 80};
    play->browsing.filing.problem = (Error){0};
    play->browsing.is_prefab_named = false;
    play->icons.sitter = play->building.selecting.unsaved;
}

void prefab_screen_finish(Play *play)
{
    prefab_destroy(play->building.selecting.unsaved);
    play->icons.sitter = play->building.selecting.unsaved = NULL;
}

void prefab_screen_advance(Play *play)
{
    Filing *filing = &play->browsing.filing;
    Prefab *prefab = play->building.selecting.unsaved;
    if (!play->browsing.is_prefab_named ||
        (play->icons.sitter && play->now - play->browsing.opened_at < PATIENCE_NS))
        return;
    play->browsing.is_prefab_named = false;
    if (prefab_save(prefab, filing->name.text, play->browsing.saves_schematic ? FORMAT_JSON : FORMAT_BRZ,
                    &filing->problem) != ERR_NONE)
        return;
    toasts_show(&play->toasts, TONE_GOOD, _("the prefab %s is in your catalog"), filing->name.text);
    play->building.selecting.unsaved = NULL;
    play_open(play, SCREEN_PLAYING);
    toolbox_borrow(&play->toolbox, carrying_take_prefab(play, prefab));
}

void prefab_screen(Play *play)
{
    Ui *ui = &play->ui;
    Filing *filing = &play->browsing.filing;
    const Prefab *prefab = play->building.selecting.unsaved;
    Rect room = ui_dialog(ui, _("Save as a prefab"), 650, 246);
    const Rect picture = rect_cut_left(&room, 246);
    rect_cut_left(&room, 20);
    ui_well(ui, picture, false);
    if (prefab) {
        const Piece piece = piece_of_prefab(prefab);
        icons_show(&play->icons, ui, rect_inset(picture, 8, 8), &piece, (Rgb){0});
    }
    const bool is_entered = ui_captioned_field(ui, &room, _("Name"), &filing->name, "") == FIELD_ENTERED;
    const Rect row = footer_row(&room);
    ui_switch(ui, rect_cut_top(&room, 50), _("As a schematic"), _("JSON, which people and scripts can edit"),
              &play->browsing.saves_schematic);
    if (filing->problem.code)
        problem_show(ui, room, &filing->problem);
    else
        ui_paragraph(ui, room, _("It goes in your catalog, with its components, wires and moving parts."),
                     TEXT_NOTE(ALIGN_LEFT));
    const bool cancels = ui_button(ui, row_part(row, 2, 0), _("Cancel"));
    play->browsing.is_prefab_named |= ui_button(ui, row_part(row, 2, 1), _("Save")) || is_entered;
    if (cancels)
        screen_back(play);
}
