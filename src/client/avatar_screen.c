// The avatar's editor.
#include "base/words.h"
#include "client/dialogs.h"
#include "client/screens.h"

enum { PANEL_WIDTH = 560, TAB_HEIGHT = 32, GARMENT_COLUMNS = 4, GARMENT_ROWS = 4, SHADES = 5 };

// The colour that a page mostly wants.
static Dye dye_of(Worn worn)
{
    static const Dye dyes[WORN_COUNT] = {DYE_SKIN, DYE_HAIR,   DYE_HAT, DYE_TRIM,
                                         DYE_TOP,  DYE_BOTTOM, DYE_TRIM};
    return dyes[worn];
}

static void show_closet(Play *play, Rect row)
{
    Closet *closet = &play->preferences.closet;
    ui_text(&play->ui, rect_cut_left(&row, 76), _("Outfit"), TEXT_STRONG(ALIGN_LEFT));
    for (int i = 0; i < CLOSET_OUTFITS; i++) {
        if (!ui_tab(&play->ui, rect_cell(row, CLOSET_OUTFITS, 1, 6, i), (char[]){(char)('1' + i), 0},
                    i == closet->worn))
            continue;
        closet->worn = i;
        play->fitting.undoable = 0;
        play_save_preferences(play);
    }
}

static void show_garments(Play *play, Rect room)
{
    Ui *ui = &play->ui;
    Fitting *fitting = &play->fitting;
    Outfit outfit = own_looks(play).outfit;
    const Rect tabs = rect_cut_top(&room, TAB_HEIGHT);
    for (Worn worn = 0; worn < WORN_COUNT; worn++) {
        if (!ui_tab(ui, rect_cell(tabs, WORN_COUNT, 1, 4, (int)worn), _(worn_name(worn).title),
                    worn == fitting->page))
            continue;
        fitting->page = worn;
        fitting->dye = dye_of(worn);
        fitting->turn = worn == WORN_BACK ? PI : 0;
    }
    room = rect_inset(room, 0, 10);
    for (int i = 0; i < garment_count(fitting->page); i++) {
        const Rect cell = rect_cell(room, GARMENT_COLUMNS, GARMENT_ROWS, 6, i);
        if (ui_tab(ui, cell, _(garment_at(fitting->page, i)->title), i == outfit.garments[fitting->page])) {
            outfit.garments[fitting->page] = (uint8_t)i;
            fitting_wear(play, outfit);
        }
    }
}

static void show_swatch(Play *play, Rect cell, Rgb color)
{
    Outfit outfit = own_looks(play).outfit;
    Rgb *dye = &outfit.dyes[play->fitting.dye];
    if (ui_tile(&play->ui, cell, dye->r == color.r && dye->g == color.g && dye->b == color.b)) {
        *dye = color;
        fitting_wear(play, outfit);
    }
    ui_box(&play->ui, rect_inset(cell, 3, 3), (BoxStyle){.color = rgba_of(color, 255), .radius = 5});
}

static void show_dyes(Play *play, Rect room)
{
    Ui *ui = &play->ui;
    Fitting *fitting = &play->fitting;
    const Outfit outfit = own_looks(play).outfit;
    ui_caption(ui, &room, _("Colours"));
    const Rect tabs = rect_cut_top(&room, TAB_HEIGHT), chips = rect_cut_top(&room, 10);
    for (Dye dye = 0; dye < DYE_COUNT; dye++) {
        if (ui_tab(ui, rect_cell(tabs, DYE_COUNT, 1, 4, (int)dye), _(dye_name(dye).title),
                   dye == fitting->dye))
            fitting->dye = dye;
        ui_box(ui, rect_inset(rect_cell(chips, DYE_COUNT, 1, 4, (int)dye), 8, 2),
               (BoxStyle){.color = rgba_of(outfit.dyes[dye], 255), .radius = 3});
    }
    room = rect_inset(room, 0, 6);
    for (int i = 0; i < PALETTE_HUES * SHADES; i++)
        show_swatch(
            play, rect_cell(room, PALETTE_HUES, SHADES + 1, 2, i),
            palette_color(0, i % PALETTE_HUES, i / PALETTE_HUES * (PALETTE_SHADES - 1) / (SHADES - 1)));
    // The last row has skin tones, and then their own colours.
    for (int i = 0; i < int_min(SKIN_TONES + play->preferences.color_count, PALETTE_HUES); i++)
        show_swatch(play, rect_cell(room, PALETTE_HUES, SHADES + 1, 2, PALETTE_HUES * SHADES + i),
                    i < SKIN_TONES ? skin_tone(i) : rgb_hex(play->preferences.colors[i - SKIN_TONES]));
}

static void show_footer(Play *play, Rect row)
{
    Ui *ui = &play->ui;
    if (ui_button(ui, row_part(row, 4, 0), _("Surprise me")))
        fitting_wear(play, outfit_at_random((uint64_t)play->now + play->fitting.steps));
    if (ui_button(ui, row_part(row, 4, 1), _("Start over")))
        fitting_wear(play, outfit_or_usual(&(Outfit){0}, shirt_of(1)));
    if (ui_button(ui, row_part(row, 4, 2), _("Undo")))
        fitting_undo(play);
    if (ui_button(ui, row_part(row, 4, 3), _("Done")))
        screen_back(play);
}

static void show_turntable(Play *play)
{
    Ui *ui = &play->ui;
    Fitting *fitting = &play->fitting;
    const Rect plate = {HUD_MARGIN, ui->height - HUD_MARGIN - 88, ui->width - PANEL_WIDTH - 3 * HUD_MARGIN,
                        88};
    ui_plate(ui, plate);
    Rect room = rect_inset(plate, 12, 10);
    const Rect tabs = rect_cut_top(&room, TAB_HEIGHT);
    for (Showing showing = 0; showing < SHOW_COUNT; showing++)
        if (ui_tab(ui, rect_cell(tabs, SHOW_COUNT, 1, 4, (int)showing), showing_title(showing),
                   showing == fitting->showing))
            fitting->showing = showing;
    rect_cut_top(&room, 6);
    ui_text(ui, rect_cut_left(&room, 60), _("Turn"), TEXT_BODY(ALIGN_LEFT));
    ui_slider(ui, room, &fitting->turn, -PI, PI, PI / 12);
}

void avatar_screen(Play *play)
{
    Rect room = side_panel(&play->ui, _("Your avatar"), PANEL_WIDTH, 600);
    const Rect footer = footer_row(&room);
    show_closet(play, rect_cut_top(&room, TAB_HEIGHT));
    rect_cut_top(&room, 14);
    show_garments(play, rect_cut_top(&room, 220));
    show_dyes(play, room);
    show_footer(play, footer);
    show_turntable(play);
}
