// client/screens.h: describes the interface for whichever screen is open.
#pragma once

#include "client/play.h"
#include "ui/widgets.h"

// What the tools would do now, for the crosshair and the hints.
typedef struct {
    Aim aim;
    bool has_preview;
    Preview preview;
} Prospect;

// One pass, which fills play->ui and acts on `input`. `prospect` may be NULL if it will not be drawn.
void screens_run(Play *play, UiInput input, const Prospect *prospect);
const char *screen_name(Screen screen);

// The parts, for screens.c.
void hud_show(Play *play, const Prospect *prospect);
void hud_show_status(Play *play);
void hud_show_toasts(Play *play);
void quickbar_show(Play *play);
void bricks_screen(Play *play);
void colors_screen(Play *play);

const char *material_title(MaterialId material);
// Draws keys from binding_keys() at the right of `row`, and takes their room off it.
void keys_show(Ui *ui, Rect *row, const char *keys);
