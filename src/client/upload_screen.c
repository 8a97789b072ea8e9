// Choosing a save to take the place of a server's world.
#include "base/text.h"
#include "base/words.h"
#include "client/dialogs.h"
#include "client/screens.h"
#include "platform/file.h"
#include "server/keeping/places.h"

enum { ROW_HEIGHT = 30 };

void upload_screen_prepare(Play *play)
{
    Uploading *uploading = &play->uploading;
    uploading_free(uploading);
    uploading->problem = (Error){0};
    char *folder = user_data_path(WORLDS_FOLDER);
    FolderListing names = save_list(folder);
    for (size_t i = 0; i < names.count; i++)
        array_push(&uploading->worlds, text_format("%s/%s", folder, names.items[i]));
    folder_listing_free(&names);
    free(folder);
}

static Err start_upload(Play *play, Error *error)
{
    const char *path = play->uploading.path.text;
    if (!*path)
        return error_set(error, ERR_INVALID, _("choose a world, or type the path of a save"));
    TRY(transfers_start_upload(&play->replica.transfers, path, error));
    play_open(play, SCREEN_PLAYING);
    return ERR_NONE;
}

void upload_screen(Play *play)
{
    Ui *ui = &play->ui;
    Uploading *uploading = &play->uploading;
    Rect room = ui_dialog(ui, _("Upload a world"), 520, 400);
    ui_paragraph(
        ui, rect_cut_top(&room, 40),
        _("The server saves its world, and takes everyone to yours. What is built there is not kept, "
          "unless /saveas gives it a name."),
        TEXT_NOTE(ALIGN_LEFT));
    rect_cut_top(&room, 12);
    bool starts = ui_captioned_field(ui, &room, _("File"), &uploading->path, _("A .brdb, .brz or .brs")) ==
                  FIELD_ENTERED;
    const Rect row = rect_cut_bottom(&room, BUTTON_HEIGHT);
    problem_show(ui, rect_cut_bottom(&room, PROBLEM_HEIGHT), &uploading->problem);
    ui_caption(ui, &room, _("Your worlds"));
    const ListView view = ui_list(ui, room, &uploading->list, (int)uploading->worlds.count, ROW_HEIGHT,
                                  _("You have saved none yet."));
    for (int i = view.first; i < view.end; i++)
        ui_text(ui, rect_inset(list_row(&view, i), 10, 0), path_file_name(uploading->worlds.items[i]),
                TEXT_BODY(ALIGN_LEFT));
    if (view.is_picked || view.is_opened)
        field_set(&uploading->path, uploading->worlds.items[uploading->list.chosen]);
    if (ui_button(ui, row_part(row, 2, 0), _("Cancel")))
        screen_back(play);
    starts |= ui_danger_button(ui, row_part(row, 2, 1), _("Replace the server's world"));
    if (starts)
        start_upload(play, &uploading->problem);
}
