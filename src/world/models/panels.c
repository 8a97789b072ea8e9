// Gates and pads: a plate that carries a dark panel with an emblem.
//
// Emblems are drawn from -1 to 1, with x to the right and y up. On the brick, right is +Y and up is +X.
#include "world/models/models.h"

#define LINE 0.26F

// Leaves the pen ready for the emblem.
static void panel(Modeller *m, Vec3 margin, bool has_pins)
{
    // Gates of one family differ in length, so this draws for the brick's own box and is never stretched.
    m->pen.frame = frame_identity();
    const Vec3 h = model_at_least(m, int3((int)m->half.x, (int)m->half.y, (int)m->half.z), int3(5, 5, 2));
    const float deck = h.z - margin.z, top = h.z - 0.06F, x = h.x - margin.x, y = h.y - margin.y;
    m->surfaces[SIDE_Z_NEG] = SURFACE_UNDERSIDE;
    m->pen.is_bevelled = true;
    model_box(m, vec3_scale(h, -1), vec3(h.x, h.y, deck));
    model_box_piece(m, vec3_scale(h, -1), h);
    m->pen.shade = SHADE_DARK - 20;
    model_open_box(m, vec3(-x, -y, deck), vec3(x, y, top), 1 << SIDE_Z_NEG);
    m->pen.is_bevelled = false;

    const int pins = has_pins ? int_min((int)(x / 1.4F), 16) : 0;
    m->pen.shade = SHADE_MID;
    for (int i = 0; i < 2 * pins; i++) {
        const float at = x * ((float)(i | 1) / (float)pins - 1), side = i % 2 ? 1.0F : -1.0F;
        const float near = side * y, far = side * (h.y - 0.3F);
        model_polygon_facing(m, vec3(0, 0, 1),
                             POINTS({{at - 0.6F, near, top - 0.3F}}, {{at + 0.6F, near, top - 0.3F}},
                                    {{at + 0.6F, far, deck}}, {{at - 0.6F, far, deck}}));
    }
    const float size = float_min(x, y) * 0.78F;
    m->pen.shade = SHADE_FULL;
    model_move(m, 0, 0, h.z);
    model_axes(m, SIDE_Y_POS, SIDE_X_POS, SIDE_Z_POS);
    model_scale(m, size, size, 1);
}

// An emblem's numbers are pairs of x and y. A FILL or a DRAW ends a run of them: it fills that outline, or
// draws a line through it.
#define FILL 8
#define DRAW 9
#define EMBLEM(...) LIST(float, __VA_ARGS__)

static void draw_emblem(Modeller *m, const float *numbers, int count)
{
    for (int first = 0, end = 0; end < count; end++) {
        if (numbers[end] < FILL)
            continue;
        const Outline outline = outline_of(numbers + first, end - first);
        if (numbers[end] == FILL)
            model_patch(m, outline, 0);
        else
            model_stroke(m, outline, LINE, 0);
        first = end + 1;
    }
}

// The emblem leaves room for the pads and the name, which the client draws from the gate's row.
static void gate(Modeller *m, const float *emblem, int count)
{
    panel(m, vec3(0.4F, 0.4F, 1.4F), false);
    model_scale(m, 0.6F, 0.6F, 1);
    if (!model_is_far(m))
        draw_emblem(m, emblem, count);
}

static void chip(Modeller *m, const float *emblem, int count)
{
    panel(m, vec3(0.6F, 1.6F, 1.4F), !model_is_far(m));
    if (!model_is_far(m))
        draw_emblem(m, emblem, count);
}

static void pad(Modeller *m, const float *emblem, int count)
{
    panel(m, vec3(3, 3, 0.6F), false);
    draw_emblem(m, emblem, count);
}

// Defines a model that is only its emblem.
#define PANEL_MODEL(name, kind, ...) \
    void name(Modeller *m, Int3 half) \
    { \
        (void)half; \
        kind(m, EMBLEM(__VA_ARGS__)); \
    }

// clang-format off
#define AND_BODY -1, -0.75F, -0.1F, -0.75F, 0.35F, -0.48F, 0.55F, 0, 0.35F, 0.48F, -0.1F, 0.75F, -1, 0.75F, FILL
#define OR_BODY -0.85F, -0.75F, -0.05F, -0.6F, 0.6F, 0, -0.05F, 0.6F, -0.85F, 0.75F, -0.55F, 0, FILL
#define BUBBLE 0.52F, 0, 0.8F, -0.28F, 1.08F, 0, 0.8F, 0.28F, FILL
#define OUTPUT 0.5F, 0, 0.95F, 0, DRAW
#define MINUS -0.75F, 0, 0.75F, 0, DRAW
#define EQUALS -0.75F, 0.3F, 0.75F, 0.3F, DRAW, -0.75F, -0.3F, 0.75F, -0.3F, DRAW
PANEL_MODEL(make_and_gate, gate, AND_BODY, OUTPUT)
PANEL_MODEL(make_nand_gate, gate, AND_BODY, BUBBLE)
PANEL_MODEL(make_or_gate, gate, OR_BODY, OUTPUT)
PANEL_MODEL(make_nor_gate, gate, OR_BODY, BUBBLE)
PANEL_MODEL(make_xor_gate, gate, OR_BODY, OUTPUT, -1.2F, -0.75F, -1.03F, -0.75F, -0.73F, 0, -1.03F, 0.75F, -1.2F, 0.75F,
            -0.9F, 0, FILL)
PANEL_MODEL(make_not_gate, gate, -0.9F, -0.8F, 0.6F, 0, -0.9F, 0.8F, FILL, BUBBLE)
PANEL_MODEL(make_add_gate, gate, MINUS, 0, -0.75F, 0, 0.75F, DRAW)
PANEL_MODEL(make_subtract_gate, gate, MINUS)
PANEL_MODEL(make_multiply_gate, gate, -0.6F, -0.6F, 0.6F, 0.6F, DRAW, -0.6F, 0.6F, 0.6F, -0.6F, DRAW)
PANEL_MODEL(make_divide_gate, gate, MINUS, 0, 0.5F, 0, 0.6F, DRAW, 0, -0.5F, 0, -0.6F, DRAW)
PANEL_MODEL(make_maths_gate, gate, -0.9F, 0, -0.45F, -0.8F, 0.05F, 0.8F, 0.9F, 0.8F, DRAW)
PANEL_MODEL(make_equal_gate, gate, EQUALS)
PANEL_MODEL(make_unequal_gate, gate, EQUALS, -0.35F, -0.85F, 0.35F, 0.85F, DRAW)
PANEL_MODEL(make_greater_gate, gate, -0.65F, 0.7F, 0.65F, 0, -0.65F, -0.7F, DRAW)
PANEL_MODEL(make_less_gate, gate, 0.65F, 0.7F, -0.65F, 0, 0.65F, -0.7F, DRAW)
PANEL_MODEL(make_vector_gate, gate, -0.8F, -0.8F, 0.4F, 0.4F, DRAW, 0.9F, 0.9F, -0.1F, 0.65F, 0.65F, -0.1F, FILL)
PANEL_MODEL(make_text_gate, gate, -0.7F, -0.85F, 0, 0.85F, 0.7F, -0.85F, DRAW, -0.4F, -0.3F, 0.4F, -0.3F, DRAW)
PANEL_MODEL(make_variable_gate, gate, -0.65F, 0.75F, 0, -0.75F, 0.65F, 0.75F, DRAW)
PANEL_MODEL(make_time_gate, gate, -0.7F, 0.95F, 0, -0.1F, 0.7F, 0.95F, FILL, -0.7F, -0.95F, 0, 0.1F, 0.7F, -0.95F, FILL)
PANEL_MODEL(make_exec_gate, gate, -0.95F, -0.75F, 0.05F, 0, -0.95F, 0.75F, FILL, 0, -0.75F, 1, 0, 0, 0.75F, FILL)
PANEL_MODEL(make_event_gate, gate, 0.35F, 1, -0.65F, -0.15F, 0.1F, -0.15F, FILL,
            -0.35F, -1, 0.65F, 0.15F, -0.1F, 0.15F, FILL)
PANEL_MODEL(make_entity_gate, gate, -0.35F, 0.3F, 0.35F, 0.3F, 0.35F, 1, -0.35F, 1, FILL,
            -0.8F, -0.95F, 0.8F, -0.95F, 0.55F, 0.15F, -0.55F, 0.15F, FILL)
PANEL_MODEL(make_plain_gate, gate, 0, -0.7F, 0.7F, 0, 0, 0.7F, -0.7F, 0, FILL)
PANEL_MODEL(make_microchip, chip, -0.8F, -0.8F, 0.8F, -0.8F, 0.8F, 0.8F, -0.8F, 0.8F, -0.8F, -0.8F, DRAW,
            -0.35F, -0.35F, 0.35F, -0.35F, 0.35F, 0.35F, -0.35F, 0.35F, FILL)

// A player appears facing +X, where the arrow points.
PANEL_MODEL(make_spawn_pad, pad, 0, 1, -0.9F, 0, 0.9F, 0, FILL, -0.38F, 0, -0.38F, -0.95F, 0.38F, -0.95F, 0.38F, 0, FILL)
PANEL_MODEL(make_bot_pad, pad, -0.8F, -0.8F, 0.8F, -0.8F, 0.8F, 0.5F, -0.8F, 0.5F, -0.8F, -0.8F, DRAW,
            0, 0.6F, 0, 0.95F, DRAW, -0.35F, 0, -0.35F, 0.08F, DRAW, 0.35F, 0, 0.35F, 0.08F, DRAW,
            -0.3F, -0.4F, 0.3F, -0.4F, DRAW)
PANEL_MODEL(make_prefab_pad, pad, 0, 1, -0.8F, 0.55F, 0, 0.1F, 0.8F, 0.55F, FILL,
            -0.87F, 0.43F, -0.87F, -0.5F, -0.07F, -0.95F, -0.07F, -0.02F, FILL,
            0.87F, 0.43F, 0.87F, -0.5F, 0.07F, -0.95F, 0.07F, -0.02F, FILL)
PANEL_MODEL(make_checkpoint_pad, pad, -0.6F, -0.9F, -0.6F, 0.9F, DRAW, -0.47F, 0.98F, -0.47F, -0.1F, 0.9F, 0.44F, FILL)
PANEL_MODEL(make_goal_pad, pad, 0, 1, -0.25F, 0.3F, -1, 0.3F, -0.4F, -0.17F, -0.62F, -0.9F, 0, -0.46F, 0.62F, -0.9F,
            0.4F, -0.17F, 1, 0.3F, 0.25F, 0.3F, FILL)
PANEL_MODEL(make_destination_pad, pad, 0, -0.9F, 0.9F, 0, 0, 0.9F, -0.9F, 0, 0, -0.9F, DRAW,
            0, -0.35F, 0.35F, 0, 0, 0.35F, -0.35F, 0, FILL)
// clang-format on

// Circuits hold thousands, so it is only a stubby pyramid.
void make_reroute_node(Modeller *m, Int3 half)
{
    const float r = (float)half.x;
    m->pen.is_solid = true;
    model_loft(m, outline_square(), RINGS({0, -r}, {r, -r}, {r * 0.6F, r}, {0, r, 0, SHADE_MID}));
}
