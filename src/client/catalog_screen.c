// The catalog: every brick, tool and prefab, by category or by a search.
#include "base/text.h"
#include "base/words.h"
#include "client/dialogs.h"
#include "client/phrases.h"
#include "client/prefab_files.h"
#include "client/screens.h"
#include "server/keeping/places.h"
#include <string.h>
#include <strings.h>

enum { COLUMNS = 8, ROWS = 3, CATEGORY_HEIGHT = 23 };
// The shapes' own follow.
enum {
    CATEGORY_ALL,
    CATEGORY_PREFABS,
    CATEGORY_STOCK,
    CATEGORY_TOOLS,
    CATEGORY_GATES,
    CATEGORY_FIRST_PARTS,
    CATEGORY_FIRST_SHAPES = CATEGORY_FIRST_PARTS + FAMILY_COUNT,
    CATEGORY_COUNT = CATEGORY_FIRST_SHAPES + SHAPE_CATEGORY_COUNT
};

// One of these.
typedef struct {
    const Pattern *pattern;
    const Gate *gate;
    const Shape *shape;
    const SaveFile *file;
    const char *stock; // its file
    Tool tool;
} Ware;
typedef ARRAY(Ware) WareList;

static const char *category_title(int category)
{
    static const char *const titles[] = {N_("Everything"), N_("Your prefabs"), N_("Ready-made"), N_("Tools"),
                                         N_("Gates")};
    return category < CATEGORY_FIRST_PARTS    ? _(titles[category])
           : category < CATEGORY_FIRST_SHAPES ? family_title((Family)(category - CATEGORY_FIRST_PARTS))
                                              : shape_category_title(category - CATEGORY_FIRST_SHAPES);
}

void catalog_screen_prepare(Play *play)
{
    Shopping *shopping = &play->browsing.shopping;
    shopping->slot = play->toolbox.piece_slot;
    shopping->search.anchor = 0; // so that typing replaces the last search
    array_free(&shopping->patterns);
    shopping->patterns = patterns_list(&play->replica.store.packs);
    save_files_search(PREFABS_FOLDER, "", &shopping->prefabs);
    for (StockMachine machine = 0; machine < MACHINE_COUNT; machine++)
        prefab_stock_file(machine, shopping->stock[machine]);
}

// A search goes through every category, and its title counts too.
static bool is_offered(const Shopping *shopping, int category, const char *title)
{
    if (!*shopping->search.text)
        return shopping->categories.chosen == CATEGORY_ALL || shopping->categories.chosen == category;
    char *text = text_format("%s %s", title, category_title(category));
    const bool has_words = text_has_words(text, shopping->search.text);
    free(text);
    return has_words;
}

static WareList wares_of(const Shopping *shopping)
{
    WareList wares = {0};
    for (size_t i = 0; i < shape_count(); i++)
        if (!text_starts_with(shape_at(i)->asset, "B_1x1_Gate") &&
            is_offered(shopping, CATEGORY_FIRST_SHAPES + shape_category(shape_at(i)), _(shape_at(i)->title)))
            array_push(&wares, (Ware){.shape = shape_at(i)});
    for (const Pattern *each = shopping->patterns.items; each < array_end(&shopping->patterns); each++)
        if (is_offered(shopping, CATEGORY_FIRST_PARTS + (int)each->family, each->title))
            array_push(&wares, (Ware){.pattern = each});
    for (size_t i = 1; i < wares.count; i++) { // what is called just that comes first
        const Ware ware = wares.items[i];
        if (strcasecmp(ware.shape ? _(ware.shape->title) : ware.pattern->title, shopping->search.text) == 0) {
            memmove(wares.items + 1, wares.items, i * sizeof ware);
            wares.items[0] = ware;
        }
    }
    for (size_t i = 0; i < gate_family_count(); i++)
        for (const Gate *gate = gate_family_at(i)->gates; gate->key; gate++) {
            char *words = text_format("%s %s %s", TOLD(gate_title(gate).text), gate_title(gate).text,
                                      TOLD(gate_family_at(i)->title));
            if (text_starts_with(gate_asset(gate).text, "B_1x1_Gate") &&
                is_offered(shopping, CATEGORY_GATES, words))
                array_push(&wares, (Ware){.gate = gate});
            free(words);
        }
    for (Tool tool = TOOL_PLACER + 1; tool < TOOL_COUNT; tool++)
        if (is_offered(shopping, CATEGORY_TOOLS, tool_title(tool)))
            array_push(&wares, (Ware){.tool = tool});
    for (StockMachine machine = 0; machine < MACHINE_COUNT; machine++)
        if (is_offered(shopping, CATEGORY_STOCK, _(garage_title(machine))))
            array_push(&wares, (Ware){.stock = shopping->stock[machine]});
    for (size_t i = 0; i < shopping->prefabs.count; i++)
        if (is_offered(shopping, CATEGORY_PREFABS, shopping->prefabs.items[i].path))
            array_push(&wares, (Ware){.file = &shopping->prefabs.items[i]});
    return wares;
}

// It borrows the name.
static Piece piece_of_gate(const GateName *asset)
{
    return (Piece){.asset = asset->text,
                   .shape = shape_find(asset->text),
                   .half = shape_fixed_size(asset->text),
                   .orientation = ORIENTATION_UPRIGHT};
}

static Err take(Play *play, Ware ware, Error *error)
{
    Slot slot = {.tool = ware.pattern ? TOOL_DRAFTER : ware.tool,
                 .pattern = ware.pattern ? *ware.pattern : pattern_default()};
    Prefab *prefab;
    if (ware.file || ware.stock) {
        TRY(prefab_open(ware.file ? ware.file->path : ware.stock, &prefab, error));
        slot.piece = carrying_take_prefab(play, prefab);
    } else if (ware.shape) {
        slot.piece = piece_of_shape(ware.shape);
    } else if (ware.gate) {
        const GateName asset = gate_asset(ware.gate);
        slot.piece = piece_of_gate(&asset);
        carrying_keep_asset(&play->carrying, &slot.piece);
    }
    toolbox_put(&play->toolbox, play->browsing.shopping.slot, slot);
    play_open(play, SCREEN_PLAYING);
    return ERR_NONE;
}

// Its family's model, between a dot for each input and one for each output.
static void show_gate(Play *play, Rect square, const Gate *gate, Rgb color)
{
    const GateName asset = gate_asset(gate);
    Piece piece = piece_of_gate(&asset);
    piece.asset = piece.shape->asset;
    icons_show(&play->icons, &play->ui, square, &piece, color);
    for (int is_output = 0; is_output < 2; is_output++) {
        const Port *ports = is_output ? gate->outputs : gate->inputs;
        int count = 0;
        for (int i = 0; ports[i].name; i++)
            count += !ports[i].is_setting;
        const float pitch = float_min(10, square.height / (float)(count + 1));
        Rect dot = {is_output ? square.x + square.width + 2 : square.x - 12,
                    square.y + (square.height - pitch * (float)count) / 2, 10, pitch};
        for (int i = 0; ports[i].name; dot.y += ports[i++].is_setting ? 0 : pitch)
            if (!ports[i].is_setting)
                ui_dot(&play->ui, dot, pitch * 0.7F, rgba_of(signal_color(ports[i].type), 255));
    }
}

static void show_ware(Play *play, Rect tile, Ware ware)
{
    Ui *ui = &play->ui;
    const Rgb color = paint_srgb(play->toolbox.paint);
    const Rect label = rect_inset(rect_cut_bottom(&tile, 38), 3, 0),
               square = rect_moved(rect_centred(tile, 72, 72), 0, 3);
    char *stem = ware.file || ware.stock ? path_stem(ware.file ? ware.file->path : ware.stock) : NULL;
    if (ware.file) {
        icons_show_file(&play->icons, ui, square, ware.file->path,
                        (uint64_t)ware.file->changed_at + (ware.file->bytes << 32));
    } else if (ware.stock) {
        icons_show_file(&play->icons, ui, square, ware.stock, 0);
    } else if (ware.shape) {
        const Piece piece = piece_of_shape(ware.shape);
        icons_show(&play->icons, ui, square, &piece, color);
    } else if (ware.pattern) {
        icons_show_pattern(&play->icons, ui, square, ware.pattern);
    } else if (ware.gate) {
        show_gate(play, square, ware.gate, color);
    } else {
        tool_show_picture(ui, square, ware.tool, color);
    }
    ui_paragraph(ui, label,
                 ware.stock     ? _(stem)
                 : stem         ? stem
                 : ware.pattern ? ware.pattern->title
                 : ware.gate    ? TOLD(gate_title(ware.gate).text)
                                : (ware.shape ? _(ware.shape->title) : tool_title(ware.tool)),
                 (TextStyle){12, WEIGHT_REGULAR, COLOR_TEXT, ALIGN_CENTRE});
    free(stem);
}

// The tiles are one stop for the focus, as a list is. Returns whether Enter was pressed there.
static bool follow_keys(Ui *ui, Rect room, List *tiles, int count)
{
    const bool has_focus = count > 0 && ui_take_focus(ui, room, false);
    const int step = has_focus ? ui->list_step * COLUMNS + ui->input.side_step : 0;
    tiles->chosen = int_max(int_min(tiles->chosen + step, count - 1), 0);
    if (step)
        tiles->first =
            int_max(int_min(tiles->first, tiles->chosen / COLUMNS), tiles->chosen / COLUMNS - ROWS + 1);
    if (has_focus) {
        ui->list_has_before = tiles->chosen >= COLUMNS;
        ui->list_has_after = tiles->chosen / COLUMNS < (count - 1) / COLUMNS;
    }
    return has_focus && ui_take_activation(ui);
}

// Returns the one that is taken, or -1.
static int show_wares(Play *play, Rect room, const WareList *wares, bool is_entered, int *pointed)
{
    Ui *ui = &play->ui;
    Shopping *shopping = &play->browsing.shopping;
    List *tiles = &shopping->tiles;
    const int count = (int)wares->count;
    is_entered |= follow_keys(ui, room, tiles, count);
    int taken = is_entered && count ? tiles->chosen : -1;
    ui_scroll(ui, &room, tiles, int_ceil_div(count, COLUMNS), ROWS);
    for (int i = tiles->first * COLUMNS; i < count && i < (tiles->first + ROWS) * COLUMNS; i++) {
        const Rect tile = rect_cell(room, COLUMNS, ROWS, 6, i - tiles->first * COLUMNS);
        taken = ui_tile(ui, tile, i == tiles->chosen) ? i : taken;
        show_ware(play, tile, wares->items[i]);
        *pointed = ui_is_hovered(ui, tile) || (*pointed < 0 && i == tiles->chosen) ? i : *pointed;
        const Rect corner = {tile.x + tile.width - 24, tile.y + 2, 22, 22};
        if (!wares->items[i].file || !ui_is_hovered(ui, tile))
            continue;
        ui_dot(ui, corner, 20, ui_is_hovered(ui, corner) ? COLOR_BAD : COLOR_RAISED);
        ui_text(ui, corner, "×", TEXT_STRONG(ALIGN_CENTRE));
        if (ui_is_clicked(ui, corner)) {
            discard_screen_open(play, PREFABS_FOLDER, wares->items[i].file->path);
            return -1;
        }
    }
    if (!count)
        ui_paragraph(ui, rect_inset(room, 160, 0),
                     *shopping->search.text ? _("Nothing has those words.")
                                            : _("Select a build with the selector, and save it as a prefab."),
                     TEXT_NOTE(ALIGN_CENTRE));
    return taken;
}

static void show_categories(Ui *ui, Rect room, Shopping *shopping)
{
    const ListView view = ui_list(ui, room, &shopping->categories, CATEGORY_COUNT, CATEGORY_HEIGHT, "");
    for (int i = view.first; i < view.end; i++)
        ui_text(ui, rect_inset(list_row(&view, i), 10, 0), category_title(i), TEXT_BODY(ALIGN_LEFT));
    if (view.is_picked && (ui->input.clicked || ui->list_step)) {
        field_set(&shopping->search, "");
        shopping->tiles = (List){0};
    }
}

void catalog_screen(Play *play)
{
    Ui *ui = &play->ui;
    Shopping *shopping = &play->browsing.shopping;
    Rect room = ui_dialog(ui, _("Catalog"), 1080, 440);
    const Rect footer = rect_moved(rect_cut_bottom(&room, 22), 0, 8);
    const Rect side = rect_cut_left(&room, 190);
    rect_cut_left(&room, 12);
    if (ui->input.typed) // wherever the focus was
        ui->focus = 0;
    const FieldEvent event =
        ui_field(ui, rect_cut_top(&room, FIELD_HEIGHT), &shopping->search, _("Type to search"));
    if (event == FIELD_CHANGED)
        shopping->tiles = (List){0};
    rect_cut_top(&room, 10);
    WareList wares = wares_of(shopping);
    int pointed = -1;
    const int taken = show_wares(play, room, &wares, event == FIELD_ENTERED, &pointed);
    ui_text(
        ui, footer,
        pointed >= 0 && wares.items[pointed].gate
            ? TOLD(wares.items[pointed].gate->help)
            : _("What you choose goes to the slot that is marked below. Click another slot to change that."),
        TEXT_NOTE(ALIGN_LEFT));
    show_categories(ui, side, shopping);
    quickbar_show(play, &shopping->slot);
    Error error;
    if (taken >= 0)
        building_report(play, take(play, wares.items[taken], &error), &error);
    array_free(&wares);
}
