#include "world/parts/props.h"

#include "world/models/curves.h"
#include "world/parts/modelling.h"
#include "world/parts/prop_table.h"

static const struct {
    uint32_t color;
    MaterialId material;
    const char *surface;
} stuffs[STUFF_COUNT] = {
    [STUFF_WOOD] = {0xb08050, MATERIAL_PLASTIC, "grain"},
    [STUFF_DARK_WOOD] = {0x6a4428, MATERIAL_PLASTIC, "grain"},
    [STUFF_BARK] = {0x74563a, MATERIAL_PLASTIC, "bark"},
    [STUFF_IRON] = {0x3c3e44, MATERIAL_PLASTIC, ""},
    [STUFF_STEEL] = {0xd4dae2, MATERIAL_METALLIC, ""},
    [STUFF_BRASS] = {0xd8b048, MATERIAL_METALLIC, ""},
    [STUFF_STONE] = {0x9c9a94, MATERIAL_PLASTIC, "granite"},
    [STUFF_LINEN] = {0xeee8da, MATERIAL_PLASTIC, "canvas"},
    [STUFF_CHINA] = {0xf4f4f0, MATERIAL_PLASTIC, ""},
    [STUFF_CLAY] = {0xb8603c, MATERIAL_PLASTIC, "stucco"},
    [STUFF_LEAVES] = {0x4c9440, MATERIAL_PLASTIC, "foliage"},
    [STUFF_WATER] = {0x58a8d8, MATERIAL_METALLIC, ""},
    [STUFF_GLOW] = {0xffd890, MATERIAL_GLOW, ""},
    [STUFF_EMBERS] = {0xff6820, MATERIAL_GLOW, ""},
    [STUFF_SOOT] = {0x18181a, MATERIAL_PLASTIC, ""},
    [STUFF_RED] = {0xc03830, MATERIAL_PLASTIC, ""},
    [STUFF_BLUE] = {0x5890c8, MATERIAL_PLASTIC, ""},
    [STUFF_YELLOW] = {0xe8c040, MATERIAL_PLASTIC, ""},
};

int stock_prop_find(const char *name)
{
    for (int i = 0; i < stock_prop_count(); i++)
        if (strcmp(stock_prop_at(i)->name, name) == 0)
            return i;
    return STOCK_PROP_NONE;
}

const char *stock_prop_name(int index)
{
    return stock_prop_at(index)->name;
}

const char *stock_prop_title(int index)
{
    return stock_prop_at(index)->title;
}

Rgb stock_prop_color(int index)
{
    return rgb_hex(stock_prop_at(index)->color);
}

const char *stock_prop_surface(int index)
{
    return stock_prop_at(index)->surface;
}

static void draw_lump(Modeller *m, const Lump *lump)
{
    const float girth = lump->kind == LUMP_BALL ? lump->b.x : float_max(lump->radii[0], lump->radii[1]);
    const int facets = model_count(m, girth > 7 ? 16 : girth > 2 ? 10 : 6, girth > 7 ? 6 : 4);
    m->pen.is_solid = lump->kind == LUMP_BOX && !(lump->flags & DETAIL);
    if (lump->kind == LUMP_BOX)
        model_box(m, lump->a, lump->b);
    else if (lump->kind == LUMP_ROD)
        model_rod(m, lump->a, lump->b, lump->radii[0], lump->radii[1], facets);
    else
        model_ball(m, lump->a, lump->b, facets);
    if (lump->kind == LUMP_ROD && !(lump->flags & DETAIL))
        model_rod_piece(m, lump->a, lump->b, lump->radii[0], lump->radii[1]);
    if (lump->kind == LUMP_BALL && !(lump->flags & DETAIL)) {
        model_move(m, lump->a.x, lump->a.y, lump->a.z);
        model_scale(m, lump->b.x, lump->b.y, lump->b.z);
        for (int half = -1; half <= 1; half += 2)
            model_rod_piece(m, vec3(0, 0, 0), vec3(0, 0, 0.9F * (float)half), 0.95F, 0.45F);
    }
}

static void draw_prop(Modeller *m, const StockProp *prop)
{
    const Pen pen = m->pen;
    for (const Lump *lump = prop->lumps; lump->kind; lump++)
        for (int image = 0; image <= BOTH; image++) {
            if (image & ~lump->flags || (model_is_far(m) && lump->flags & DETAIL))
                continue;
            model_scale(m, image & BOTH_X ? -1 : 1, image & BOTH_Y ? -1 : 1, 1);
            if (lump->stuff != STUFF_PAINT)
                model_dress(m, stuffs[lump->stuff].color, stuffs[lump->stuff].material,
                            stuffs[lump->stuff].surface);
            draw_lump(m, lump);
            m->pen = pen;
        }
}

Geometry *stock_prop_faces(int index)
{
    Geometry *geometry = NEW(Geometry);
    for (Detail detail = 0; detail < DETAIL_COUNT; detail++) {
        Modeller m = modeller_unboxed(geometry, detail);
        m.skips_pieces = true;
        draw_prop(&m, stock_prop_at(index));
    }
    return geometry;
}

Int3 stock_prop_size(int index)
{
    Geometry *geometry = stock_prop_faces(index);
    const Box box = box_enclosing(geometry_bounds(geometry));
    geometry_destroy(geometry);
    return int3(box.max.x - box.min.x, box.max.y - box.min.y, box.max.z);
}

ModelFrame prop_frame(const Form *form)
{
    Modeller m = modeller_unboxed(NULL, DETAIL_FULL);
    const float scale = (float)form->scale / 100;
    m.pen.frame.origin = vec3_of(form->origin);
    model_turn(&m, SIDE_Z_POS, (float)form->yaw);
    model_turn(&m, SIDE_Y_NEG, (float)form->pitch);
    model_turn(&m, SIDE_X_POS, (float)form->roll);
    model_scale(&m, scale, scale, scale);
    return m.pen.frame;
}

// What is in a pack is its box to all but the renderer, so a world works the same without the pack.
void make_prop(Modeller *m, const Form *form)
{
    const int stock = stock_prop_find(form->prop);
    const Vec3 size = vec3_of(form->size);
    m->pen.frame = prop_frame(form);
    if (stock != STOCK_PROP_NONE)
        draw_prop(m, stock_prop_at(stock));
    else
        model_box(m, vec3(-size.x / 2, -size.y / 2, 0), vec3(size.x / 2, size.y / 2, size.z));
}
