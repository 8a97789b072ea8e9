// The page of the colours screen on which a part's surface is chosen.
#include "base/words.h"
#include "client/screens.h"
#include "ui/widgets.h"
#include "world/parts/surfaces.h"

enum { COLUMNS = 11, ROWS = 5, CAPTION_HEIGHT = 20 };

typedef struct {
    const char *name; // NULL: a part keeps its own
    Rgb color;
} Choice;
typedef ARRAY(Choice) ChoiceList;

const char *surface_title(const Packs *packs, const char *surface)
{
    const int stock = stock_surface_find(surface);
    const PackSurface *packed = packs_surface(packs, surface);
    return stock != STOCK_SURFACE_NONE ? _(stock_surface_title(stock))
           : packed                    ? packed->label.title
           : *surface                  ? surface
                                       : _("Plain");
}

static ChoiceList choices_for(Play *play)
{
    const Packs *packs = &play->replica.store.packs;
    ChoiceList choices = {0};
    if (!toolbox_pattern(&play->toolbox))
        array_push(&choices, (Choice){0});
    array_push(&choices, (Choice){"", {200, 200, 200}});
    for (int i = 0; i < stock_surface_count(); i++)
        array_push(&choices, (Choice){stock_surface_name(i), stock_surface_color(i)});
    for (int i = 0; i < packs->count; i++)
        for (const PackSurface *each = packs->items[i]->surfaces.items;
             each < array_end(&packs->items[i]->surfaces); each++)
            array_push(&choices, (Choice){each->label.name, each->label.color});
    return choices;
}

// A surface comes in the colour that suits it.
static void choose(Play *play, Choice choice)
{
    Paint *paint = toolbox_paint(&play->toolbox);
    paint->has_surface = choice.name;
    snprintf(paint->surface, sizeof paint->surface, "%s", choice.name ? choice.name : "");
    if (*paint->surface) {
        paint->color = choice.color;
        paint->is_linear = false;
    }
    colors_screen_follow_paint(play);
    toasts_note(&play->toasts, "surface: %s", paint->surface);
}

void surfaces_page_show(Play *play, Rect room)
{
    Ui *ui = &play->ui;
    const Paint *paint = toolbox_paint(&play->toolbox);
    const Rect caption = rect_cut_bottom(&room, CAPTION_HEIGHT);
    ChoiceList choices = choices_for(play);
    List *rows = &play->browsing.mixing.surfaces;
    const char *named = paint->has_surface ? paint->surface : NULL;
    ui_scroll(ui, &room, rows, int_ceil_div((int)choices.count, COLUMNS), ROWS);
    for (int i = rows->first * COLUMNS; i < (int)choices.count && i < (rows->first + ROWS) * COLUMNS; i++) {
        const Choice choice = choices.items[i];
        const Rect tile = rect_cell(room, COLUMNS, ROWS, 2, i - rows->first * COLUMNS);
        const float side = float_min(tile.width, tile.height) - 8;
        if (ui_tile(ui, tile,
                    choice.name ? paint->has_surface && strcmp(choice.name, paint->surface) == 0
                                : !paint->has_surface))
            choose(play, choice);
        if (choice.name)
            icons_show_surface(&play->icons, ui, rect_centred(tile, side, side), choice.name, choice.color);
        else
            ui_text(ui, tile, "–", TEXT_STRONG(ALIGN_CENTRE));
        named = ui_is_hovered(ui, tile) ? choice.name : named;
    }
    ui_text(ui, rect_moved(caption, 0, 4),
            named ? surface_title(&play->replica.store.packs, named) : _("Parts keep their surfaces"),
            TEXT_STRONG(ALIGN_CENTRE));
    array_free(&choices);
}
