// The screens on which a player chooses a brick, and its colour and material.
#include "client/screens.h"

#include <string.h>

enum { BRICK_COLUMNS = 9, BRICK_ROWS = 3, BRICKS_PER_PAGE = BRICK_COLUMNS * BRICK_ROWS };
enum { HUE_COUNT = 14, SHADE_COUNT = 7 };

// The middle row of the palette. Those above are lighter and those below darker.
static const uint32_t hues[HUE_COUNT] = {0x8a8f98, 0xd8342c, 0xf58220, 0xffc82e, 0xa3cc39,
                                         0x3fae58, 0x1fb5a8, 0x45b8f0, 0x2c62d8, 0x7a4fd0,
                                         0xe055a8, 0xd9b380, 0x8a5632, 0x6f7d4a};

const char *material_title(MaterialId material)
{
    static const char *const titles[MATERIAL_BUILT_IN_COUNT] = {
        [MATERIAL_PLASTIC] = "Plastic",   [MATERIAL_GLASS] = "Glass", [MATERIAL_TRANSLUCENT] = "Translucent",
        [MATERIAL_METALLIC] = "Metallic", [MATERIAL_GLOW] = "Glow",   [MATERIAL_HOLOGRAM] = "Hologram",
    };
    return material < MATERIAL_BUILT_IN_COUNT ? titles[material] : "Other";
}

static void show_shape(Play *play, Rect tile, const Shape *shape)
{
    Ui *ui = &play->ui;
    Toolbox *toolbox = &play->toolbox;
    const Piece piece = piece_of_shape(shape);
    if (ui_tile(ui, tile, toolbox->slots[toolbox->piece_slot].piece.shape == shape)) {
        toolbox_hold(toolbox, piece);
        play_open(play, SCREEN_PLAYING);
    }
    const Rect label = rect_inset(rect_cut_bottom(&tile, 36), 4, 2);
    icons_show(&play->icons, ui, rect_moved(rect_centred(tile, 70, 70), 0, 3), &piece,
               paint_srgb(toolbox->paint));
    ui_paragraph(ui, label, shape->title, (TextStyle){12, WEIGHT_REGULAR, COLOR_TEXT, ALIGN_CENTRE});
}

void bricks_screen(Play *play)
{
    Ui *ui = &play->ui;
    const int pages = (int)((shape_count() + BRICKS_PER_PAGE - 1) / BRICKS_PER_PAGE);
    play->page = (play->page % pages + pages) % pages;
    Rect room = ui_dialog(ui, "Bricks", 1040, 396);
    Rect footer = rect_cut_bottom(&room, 36);
    rect_cut_bottom(&room, 12);
    const size_t first = (size_t)play->page * BRICKS_PER_PAGE;
    for (size_t i = 0; i < BRICKS_PER_PAGE && first + i < shape_count(); i++)
        show_shape(play, rect_cell(room, BRICK_COLUMNS, BRICK_ROWS, 6, (int)i), shape_at(first + i));

    char text[64];
    snprintf(text, sizeof text, "Page %d of %d", play->page + 1, pages);
    play->page += ui_button(ui, rect_cut_right(&footer, 64), "→");
    ui_text(ui, rect_cut_right(&footer, 120), text, TEXT_BODY(ALIGN_CENTRE));
    play->page -= ui_button(ui, rect_cut_right(&footer, 64), "←");
    snprintf(text, sizeof text, "Click a brick to put it in slot %d of the quickbar.",
             play->toolbox.piece_slot + 1);
    ui_text(ui, footer, text, (TextStyle){14, WEIGHT_REGULAR, COLOR_MUTED, ALIGN_LEFT});
    quickbar_show(play);
}

static Rgb palette_color(int hue, int shade)
{
    // Greys go all the way to white and to black.
    const int from_middle = shade - SHADE_COUNT / 2;
    const float fraction = (float)abs(from_middle) * (hue == 0 ? 1 / 3.0F : 0.24F);
    const Rgba end = from_middle < 0 ? (Rgba){248, 248, 245, 255} : (Rgba){18, 18, 22, 255};
    const Rgba color = rgba_mix(rgba_of(rgb_hex(hues[hue]), 255), end, fraction);
    return (Rgb){color.r, color.g, color.b};
}

static void show_swatches(Ui *ui, Rect room, Paint *paint)
{
    const Rgb current = paint_srgb(*paint);
    for (int i = 0; i < HUE_COUNT * SHADE_COUNT; i++) {
        const Rect swatch = rect_cell(room, HUE_COUNT, SHADE_COUNT, 6, i);
        const Rgb color = palette_color(i % HUE_COUNT, i / HUE_COUNT);
        const bool is_chosen = memcmp(&color, &current, sizeof color) == 0;
        ui_box(ui, swatch, (BoxStyle){.color = rgba_of(color, 255), .radius = 6});
        ui_box(ui, swatch, (BoxStyle){.color = {255, 255, 255, 28}, .radius = 6, .border = 1});
        if (is_chosen || ui_is_hovered(ui, swatch))
            ui_box(ui, rect_inset(swatch, -4, -4),
                   (BoxStyle){.color = is_chosen ? COLOR_WHITE : COLOR_MUTED, .radius = 10, .border = 2});
        if (ui_is_clicked(ui, rect_inset(swatch, -3, -3))) {
            paint->color = color;
            paint->is_linear = false;
        }
    }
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

void colors_screen(Play *play)
{
    Ui *ui = &play->ui;
    Paint *paint = &play->toolbox.paint;
    Rect room = ui_dialog(ui, "Colour and material", 624, 384);
    Rect footer = rect_cut_bottom(&room, 36);
    rect_cut_bottom(&room, 14);
    const Rect materials = rect_cut_bottom(&room, 70);
    rect_cut_bottom(&room, 14);
    show_swatches(ui, room, paint);
    for (int material = 0; material < MATERIAL_BUILT_IN_COUNT; material++) {
        Rect tile = rect_cell(materials, MATERIAL_BUILT_IN_COUNT, 1, 6, material);
        if (ui_tile(ui, tile, paint->material == material)) {
            paint->material = (MaterialId)material;
            paint->intensity = INTENSITY_DEFAULT;
        }
        ui_text(ui, rect_moved(rect_cut_bottom(&tile, 22), 0, -4), material_title((MaterialId)material),
                (TextStyle){13, WEIGHT_REGULAR, COLOR_TEXT, ALIGN_CENTRE});
        show_sample(ui, rect_centred(tile, 40, 24), (MaterialId)material, paint_srgb(*paint));
    }
    if (ui_button(ui, rect_cut_right(&footer, 120), "Done"))
        play_open(play, SCREEN_PLAYING);
    ui_text(ui, footer, "For new bricks, and for the painter.",
            (TextStyle){14, WEIGHT_REGULAR, COLOR_MUTED, ALIGN_LEFT});
    quickbar_show(play);
}
