// Shows who is speaking.
#include "base/words.h"
#include "client/dialogs.h"
#include "client/play.h"

enum { ROW_HEIGHT = 28, WIDTH = 184, TOP = 220 };

void speaker_icon_show(Ui *ui, Rect square, Rgba color, bool is_muted)
{
    static const float heights[] = {6, 12, 16, 10, 5};
    const Rect icon = rect_centred(square, 18, 16);
    for (int i = 0; i < (int)COUNT_OF(heights); i++)
        ui_box(ui, rect_centred(rect_cell(icon, COUNT_OF(heights), 1, 0, i), 2.2F, heights[i]),
               (BoxStyle){.color = is_muted ? COLOR_FAINT : color, .radius = 1.1F});
    if (is_muted)
        ui_box(ui, rect_centred(icon, 22, 2.5F), (BoxStyle){.color = color, .radius = 1, .angle = -PI / 4});
}

static void show_row(Ui *ui, Rect *room, const char *name, Rgba color)
{
    Rect row = rect_cut_top(room, ROW_HEIGHT);
    rect_cut_top(room, 3);
    ui_plate(ui, row);
    speaker_icon_show(ui, rect_cut_left(&row, 36), color, false);
    ui_text(ui, rect_cut_left(&row, row.width - 8), name, TEXT_BODY(ALIGN_LEFT));
}

void voice_hud_show(Play *play)
{
    Ui *ui = &play->ui;
    const Replica *replica = &play->replica;
    Rect room = {ui->width - HUD_MARGIN - WIDTH, TOP, WIDTH, ui->height};
    if (voice_chat_is_speaking(play, replica->player))
        show_row(ui, &room,
                 replica->voice_rules.is_by_team && replica->match.mode.is_on ? _("You, to your team")
                                                                              : _("You"),
                 COLOR_ACCENT);
    for (const HeardVoice *each = play->voice.heard.items; each < array_end(&play->voice.heard); each++) {
        const Fellow *fellow = roster_find(&replica->roster, each->id);
        if (fellow && heard_voice_is_speaking(each))
            show_row(ui, &room, fellow->entry.name, COLOR_GOOD);
    }
}
