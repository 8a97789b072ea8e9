// The screen on which a player chooses a colour, from a palette or by mixing, and a material.
#include "base/words.h"
#include "client/dialogs.h"
#include "client/screens.h"

#include <string.h>

const char *material_title(MaterialId material)
{
    static const char *const titles[MATERIAL_BUILT_IN_COUNT] = {
        [MATERIAL_PLASTIC] = N_("Plastic"),
        [MATERIAL_GLASS] = N_("Glass"),
        [MATERIAL_TRANSLUCENT] = N_("Translucent"),
        [MATERIAL_METALLIC] = N_("Metallic"),
        [MATERIAL_GLOW] = N_("Glow"),
        [MATERIAL_HOLOGRAM] = N_("Hologram"),
    };
    return material < MATERIAL_BUILT_IN_COUNT ? _(titles[material]) : _("Other");
}

static void show_code(Mixing *mixing, Rgb color)
{
    char code[8];
    snprintf(code, sizeof code, "#%02x%02x%02x", color.r, color.g, color.b);
    mixing->code.most_bytes = 16;
    field_set(&mixing->code, code);
}

void colors_screen_follow_paint(Play *play)
{
    const Rgb color = paint_srgb(*toolbox_paint(&play->toolbox));
    play->browsing.mixing.mixed = hsv_of_rgb(color);
    show_code(&play->browsing.mixing, color);
}

void colors_screen_prepare(Play *play)
{
    play->browsing.mixing.shows_surfaces = toolbox_pattern(&play->toolbox);
    colors_screen_follow_paint(play);
}

static void set_color(Play *play, Rgb color)
{
    toolbox_paint(&play->toolbox)->color = color;
    toolbox_paint(&play->toolbox)->is_linear = false;
}

static void show_swatch(Play *play, Rect swatch, Rgb color)
{
    Ui *ui = &play->ui;
    const Rgb current = paint_srgb(*toolbox_paint(&play->toolbox));
    const bool is_chosen = memcmp(&color, &current, sizeof color) == 0;
    ui_box(ui, swatch, (BoxStyle){.color = rgba_of(color, 255), .radius = 6});
    ui_box(ui, swatch, (BoxStyle){.color = {255, 255, 255, 28}, .radius = 6, .border = 1});
    if (is_chosen || ui_is_hovered(ui, swatch))
        ui_box(ui, rect_inset(swatch, -4, -4),
               (BoxStyle){.color = is_chosen ? COLOR_WHITE : COLOR_MUTED, .radius = 10, .border = 2});
    if (ui_is_clicked(ui, rect_inset(swatch, -3, -3))) {
        set_color(play, color);
        colors_screen_follow_paint(play);
    }
}

static void show_palettes(Play *play, Rect room)
{
    Ui *ui = &play->ui;
    Mixing *mixing = &play->browsing.mixing;
    const Rect tabs = rect_cut_top(&room, 32), own = rect_cut_bottom(&room, 28);
    for (int palette = 0; palette < PALETTE_COUNT; palette++)
        if (ui_tab(ui, rect_cell(tabs, PALETTE_COUNT, 1, 6, palette), palette_title(palette),
                   palette == mixing->palette))
            mixing->palette = palette;
    Rect caption = rect_cut_bottom(&room, 22);
    ui_caption(ui, &caption, _("Your own"));
    room = rect_inset(room, 0, 10);
    for (int i = 0; i < PALETTE_HUES * PALETTE_SHADES; i++)
        show_swatch(play, rect_cell(room, PALETTE_HUES, PALETTE_SHADES, 6, i),
                    palette_color(mixing->palette, i % PALETTE_HUES, i / PALETTE_HUES));
    for (int i = 0; i < OWN_COLORS; i++) {
        if (i < play->preferences.color_count)
            show_swatch(play, rect_cell(own, OWN_COLORS, 1, 6, i), rgb_hex(play->preferences.colors[i]));
        else
            ui_box(ui, rect_cell(own, OWN_COLORS, 1, 6, i),
                   (BoxStyle){.color = COLOR_RAISED, .radius = 6, .border = 1});
    }
}

// It goes first, and the oldest makes room.
static void keep_color(Play *play)
{
    Preferences *preferences = &play->preferences;
    const Rgb color = paint_srgb(*toolbox_paint(&play->toolbox));
    const uint32_t hex = (uint32_t)color.r << 16 | (uint32_t)color.g << 8 | color.b;
    int at = 0;
    while (at < preferences->color_count && at < OWN_COLORS - 1 && preferences->colors[at] != hex)
        at++;
    preferences->color_count += at == preferences->color_count;
    memmove(preferences->colors + 1, preferences->colors, (size_t)at * sizeof hex);
    preferences->colors[0] = hex;
    play_save_preferences(play);
}

static Rgba opaque(Hsv color)
{
    return rgba_of(rgb_of_hsv(color), 255);
}

// Boxes fade only from top to bottom, so both parts are made of strips.
static void draw_mixer(Ui *ui, Rect square, Rect bar, Hsv mixed)
{
    enum { STRIPS = 48, HUES = 6 };
    for (int i = 0; i < STRIPS; i++)
        ui_box(ui, rect_cell(square, STRIPS, 1, 0, i),
               (BoxStyle){.color = opaque((Hsv){mixed.hue, (float)i / (STRIPS - 1), 1}),
                          .lower_color = {0, 0, 0, 255}});
    for (int i = 0; i < HUES; i++)
        ui_box(ui, rect_cell(bar, 1, HUES, 0, i),
               (BoxStyle){.color = opaque((Hsv){(float)i / HUES, 1, 1}),
                          .lower_color = opaque((Hsv){(float)(i + 1) / HUES, 1, 1})});
    const Rect spot = {square.x + mixed.saturation * square.width,
                       square.y + (1 - mixed.value) * square.height, 0, 0};
    ui_dot(ui, spot, 16, COLOR_INK);
    ui_dot(ui, spot, 14, COLOR_WHITE);
    ui_dot(ui, spot, 10, opaque(mixed));
    ui_box(ui, (Rect){bar.x - 3, bar.y + mixed.hue * bar.height - 4, bar.width + 6, 8},
           (BoxStyle){.color = COLOR_WHITE, .radius = 4, .border = 2});
}

static void show_mixer(Play *play, Rect room)
{
    Ui *ui = &play->ui;
    Mixing *mixing = &play->browsing.mixing;
    const Rect row = rect_cut_bottom(&room, FIELD_HEIGHT);
    rect_cut_bottom(&room, 12);
    const Rect bar = rect_cut_right(&room, 26);
    rect_cut_right(&room, 12);
    float across, down;
    const bool moves_hue = ui_is_dragged(ui, bar, &across, &down);
    mixing->mixed.hue = moves_hue ? down : mixing->mixed.hue;
    const bool moves_spot = ui_is_dragged(ui, room, &across, &down);
    mixing->mixed = moves_spot ? (Hsv){mixing->mixed.hue, across, 1 - down} : mixing->mixed;
    if (moves_hue || moves_spot) {
        set_color(play, rgb_of_hsv(mixing->mixed));
        show_code(mixing, toolbox_paint(&play->toolbox)->color);
    }
    draw_mixer(ui, room, bar, mixing->mixed);
    Rgb typed;
    if (ui_field(ui, row_part(row, 2, 0), &mixing->code, "#rrggbb") != FIELD_IDLE &&
        rgb_parse(mixing->code.text, &typed)) {
        set_color(play, typed);
        mixing->mixed = hsv_of_rgb(typed);
    }
    if (ui_button(ui, row_part(row, 2, 1), _("Keep")))
        keep_color(play);
}

// A sketch of the material, in the current colour.
static void show_sample(Ui *ui, Rect rect, MaterialId material, Rgb color)
{
    static const struct {
        uint8_t alpha, halo;
        float gleam;
    } looks[MATERIAL_BUILT_IN_COUNT] = {
        [MATERIAL_PLASTIC] = {255, 0, 0.05F},     [MATERIAL_GLASS] = {70, 0, 0.3F},
        [MATERIAL_TRANSLUCENT] = {150, 0, 0.05F}, [MATERIAL_GLOW] = {255, 230, 0.45F},
        [MATERIAL_METALLIC] = {255, 0, 0.85F},    [MATERIAL_HOLOGRAM] = {60, 110, 0.4F},
    };
    const Rgba body = rgba_of(color, looks[material].alpha);
    Rgba light = rgba_mix(body, COLOR_WHITE, looks[material].gleam);
    light.a = body.a;
    ui_box(ui, rect_inset(rect, -2, -2),
           (BoxStyle){.color = rgba_of(color, looks[material].halo), .radius = 8, .blur = 8});
    ui_box(ui, rect, (BoxStyle){light, looks[material].halo ? light : body, .radius = 5});
    ui_box(ui, rect, (BoxStyle){.color = {255, 255, 255, 90}, .radius = 5, .border = 1});
}

static void show_materials(Ui *ui, Rect room, Paint *paint)
{
    for (int material = 0; material < MATERIAL_BUILT_IN_COUNT; material++) {
        Rect tile = rect_cell(room, MATERIAL_BUILT_IN_COUNT, 1, 6, material);
        if (ui_tile(ui, tile, paint->material == material)) {
            paint->material = (MaterialId)material;
            paint->intensity = INTENSITY_DEFAULT;
        }
        ui_text(ui, rect_moved(rect_cut_bottom(&tile, 22), 0, -4), material_title((MaterialId)material),
                (TextStyle){13, WEIGHT_REGULAR, COLOR_TEXT, ALIGN_CENTRE});
        show_sample(ui, rect_centred(tile, 40, 24), (MaterialId)material, paint_srgb(*paint));
    }
}

static void show_intensity(Ui *ui, Rect room, Paint *paint)
{
    char caption[64];
    float intensity = paint->intensity;
    snprintf(caption, sizeof caption, _("The material's strength: %d"), paint->intensity);
    rect_cut_top(&room, 10);
    ui_caption(ui, &room, caption);
    if (ui_slider(ui, rect_cut_top(&room, 28), &intensity, 0, INTENSITY_MAX, 1) &&
        (ui->input.is_held || ui->input.side_step))
        paint->intensity = (uint8_t)intensity;
}

void colors_screen(Play *play)
{
    Ui *ui = &play->ui;
    Rect room = ui_dialog(ui, _("Colour and material"), 880, 430);
    Rect footer = rect_cut_bottom(&room, 36);
    if (ui_button(ui, rect_cut_right(&footer, 120), _("Done")))
        play_open(play, SCREEN_PLAYING);
    bool *shows_surfaces = &play->browsing.mixing.shows_surfaces;
    rect_cut_right(&footer, BUTTON_GAP);
    if (ui_button(ui, rect_cut_right(&footer, 160), *shows_surfaces ? _("Colours") : _("Surfaces")))
        *shows_surfaces = !*shows_surfaces;
    ui_text(ui, footer,
            toolbox_pattern(&play->toolbox) ? _("For new parts from this slot.")
            : *shows_surfaces ? _("The painter gives a surface to walls, roofs and other parts.")
                              : _("For new bricks, and for the painter."),
            TEXT_NOTE(ALIGN_LEFT));
    rect_cut_bottom(&room, 12);
    Rect right = rect_cut_right(&room, 260);
    rect_cut_right(&room, 24);
    const Rect materials = rect_cut_bottom(&room, 66), intensity = rect_cut_bottom(&right, 66);
    rect_cut_bottom(&room, 14);
    rect_cut_bottom(&right, 14);
    (*shows_surfaces ? surfaces_page_show : show_palettes)(play, room);
    show_materials(ui, materials, toolbox_paint(&play->toolbox));
    show_mixer(play, right);
    show_intensity(ui, intensity, toolbox_paint(&play->toolbox));
    quickbar_show(play, NULL);
}
