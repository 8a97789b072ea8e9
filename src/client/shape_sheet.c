#include "client/shape_sheet.h"

#include "client/icons.h"
#include "client/overlay.h"
#include "render/gl.h"
#include "render/headless.h"
#include "ui/widgets.h"

enum { COLUMNS = 14, CELL_WIDTH = 172, CELL_HEIGHT = 180, ICON_SIZE = 116, GAP = 4 }; // pixels

typedef struct {
    Headless *context;
    Renderer *renderer;
    Overlay *overlay;
    Ui ui;
    Icons icons;
    Canvas canvas;
} Sheet;

static void describe_row(Sheet *sheet, int row)
{
    static const uint32_t colors[] = {0xf0564a, 0xffc82e, 0x58c46e, 0x5aa2f5, 0xf4f4f0};
    Ui *ui = &sheet->ui;
    ui_begin_scaled(ui, sheet->canvas.width, sheet->canvas.height, 1, (UiInput){0});
    const Rect strip = {0, (float)(row * CELL_HEIGHT), ui->width, CELL_HEIGHT};
    ui_box(ui, strip, (BoxStyle){.color = COLOR_PANEL});
    const size_t first = (size_t)row * COLUMNS;
    for (int column = 0; column < COLUMNS && first + (size_t)column < shape_count(); column++) {
        const Piece piece = piece_of_shape(shape_at(first + (size_t)column));
        Rect cell = rect_inset(rect_cell(strip, COLUMNS, 1, 0, column), GAP, GAP);
        ui_tile(ui, cell, false);
        cell = rect_inset(cell, GAP, GAP);
        ui_text(ui, rect_cut_bottom(&cell, 14), piece.asset,
                (TextStyle){10, WEIGHT_REGULAR, COLOR_MUTED, ALIGN_CENTRE});
        ui_paragraph(ui, rect_cut_bottom(&cell, 32), piece.shape->title,
                     (TextStyle){12, WEIGHT_BOLD, COLOR_TEXT, ALIGN_CENTRE});
        icons_show(&sheet->icons, ui, rect_centred(cell, ICON_SIZE, ICON_SIZE), &piece,
                   rgb_hex(colors[(size_t)row % COUNT_OF(colors)]));
    }
}

// A row at a time, so that the atlas has room however long the table grows.
static void draw_row(Sheet *sheet, int row)
{
    atlas_free(&sheet->ui.atlas);
    describe_row(sheet, row);
    icons_render(&sheet->icons, sheet->renderer, &sheet->ui.atlas, INT64_MAX);
    describe_row(sheet, row);
    overlay_take(sheet->overlay, &sheet->ui);
    glBindFramebuffer(GL_FRAMEBUFFER, sheet->canvas.framebuffer);
    overlay_draw(sheet->overlay, sheet->canvas.width, sheet->canvas.height);
}

static Err draw(Sheet *sheet, Picture *out, Error *error)
{
    TRY(ui_init(&sheet->ui, error));
    TRY(headless_create(&sheet->context, error));
    TRY(renderer_create(NULL, &sheet->renderer, error));
    TRY(overlay_create(&sheet->overlay, error));
    const int rows = (int)((shape_count() + COLUMNS - 1) / COLUMNS);
    sheet->canvas = canvas_create(COLUMNS * CELL_WIDTH, rows * CELL_HEIGHT);
    for (int row = 0; row < rows; row++)
        draw_row(sheet, row);
    *out = picture_read(sheet->canvas.framebuffer, sheet->canvas.width, sheet->canvas.height);
    canvas_destroy(&sheet->canvas);
    return ERR_NONE;
}

Err shape_sheet_draw(Picture *out, Error *error)
{
    Sheet sheet = {0};
    const Err result = draw(&sheet, out, error);
    if (sheet.overlay)
        overlay_destroy(sheet.overlay);
    if (sheet.renderer)
        renderer_destroy(sheet.renderer);
    if (sheet.context)
        headless_destroy(sheet.context);
    icons_free(&sheet.icons);
    ui_free(&sheet.ui);
    return result;
}
