// Photo mode: the view stands still, and is traced ever more finely.
#include "base/words.h"
#include "client/darkroom.h"
#include "client/dialogs.h"
#include "client/screens.h"

enum { PANEL_WIDTH = 340, ROW_HEIGHT = 34, NEAREST_FOCUS = 20 };
#define FOCUS_DOUBLINGS 10.0F

void photo_screen_prepare(Play *play)
{
    Photographing *photographing = &play->photographing;
    photographing->camera = camera_at(play_ray(play).origin, play->controls.yaw, play->controls.pitch);
    photographing->camera.field_of_view = radians((float)play->preferences.values[PREFERENCE_FIELD_OF_VIEW]);
    photographing->environment =
        play->replica.knows_environment ? play->replica.environment : environment_default();
}

static bool show_slider(Ui *ui, Rect *room, const char *title, const char *text, float *value, float most)
{
    Rect row = rect_cut_top(room, ROW_HEIGHT);
    ui_text(ui, rect_cut_left(&row, 56), title, TEXT_BODY(ALIGN_LEFT));
    ui_text(ui, rect_cut_right(&row, 76), text, TEXT_NOTE(ALIGN_RIGHT));
    return ui_slider(ui, row, value, 0, most, most / 100);
}

void photo_screen(Play *play)
{
    Ui *ui = &play->ui;
    Photographing *photographing = &play->photographing;
    Lens *lens = &photographing->lens;
    Rect room = side_panel(ui, _("Photo"), PANEL_WIDTH, 3 * ROW_HEIGHT + rows_height(1) + 10);
    const Rect footer = footer_row(&room);
    char text[64];
    snprintf(text, sizeof text, "%.1f", (double)lens->aperture);
    show_slider(ui, &room, _("Blur"), text, &lens->aperture, 10);
    float doublings = lens->focus > 0 ? log2f(lens->focus / NEAREST_FOCUS) : 0;
    snprintf(text, sizeof text, lens->focus > 0 ? _("%.0f studs") : _("the middle"),
             (double)lens->focus / 10);
    if (show_slider(ui, &room, _("Focus"), text, &doublings, FOCUS_DOUBLINGS))
        lens->focus = doublings > 0 ? NEAREST_FOCUS * exp2f(doublings) : 0;

    Rect row = rect_cut_top(&room, ROW_HEIGHT);
    snprintf(text, sizeof text,
             !photographing->samples ? _("Preparing…")
                                     : PLURAL("%d sample", "%d samples", photographing->samples),
             photographing->samples);
    if (photographing->failure.code != ERR_NONE) {
        problem_show(ui, row, &photographing->failure);
    } else {
        ui_progress_bar(ui, rect_centred(rect_cut_right(&row, 190), 190, 6),
                        log2f((float)photographing->samples + 1) / log2f(DARKROOM_MOST_SAMPLES + 1));
        ui_text(ui, row, text, TEXT_NOTE(ALIGN_LEFT));
    }
    for (int i = 0; i < 2; i++)
        if (ui_button(ui, row_part(footer, 3, i), i ? _("Save HDR") : _("Save PNG"))) {
            play->wants_screenshot = true;
            play->wants_hdr = i;
        }
    if (ui_button(ui, row_part(footer, 3, 2), _("Done")))
        screen_back(play);
}
