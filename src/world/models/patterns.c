// Resizable shapes that repeat a motif at every stud, and the other resizable odds and ends.
#include "world/models/models.h"

enum { MAX_CELLS = 1024 }; // keeps the costliest motif within GEOMETRY_MAX_FACES

// Stretches the frame so that a whole number of 10-unit cells fills the brick, and returns the size to draw.
static Vec3 fit_cells(Modeller *m, Int3 half, bool repeats_along_y)
{
    int32_t columns = int_max(1, half.x / 5), rows = repeats_along_y ? int_max(1, half.y / 5) : 1;
    while (columns * rows > MAX_CELLS)
        *(columns > rows ? &columns : &rows) /= 2;
    const Vec3 drawn = vec3(5 * (float)columns, 5 * (float)rows, (float)half.z);
    model_scale(m, (float)half.x / drawn.x, (float)half.y / drawn.y, 1);
    return drawn;
}

// Draws the motif with the origin at the centre of each cell.
static void repeat(Modeller *m, Vec3 half, void (*motif)(Modeller *m, float half_height))
{
    const Pen pen = m->pen;
    for (int row = 0; row < (int)half.y / 5; row++)
        for (int column = 0; column < (int)half.x / 5; column++) {
            m->pen.is_bevelled = m->pen.is_solid = false;
            model_move(m, (float)(10 * column + 5) - half.x, (float)(10 * row + 5) - half.y, 0);
            motif(m, half.z);
            m->pen = pen;
        }
}

static void quarter_turn(Modeller *m)
{
    model_axes(m, SIDE_Y_POS, SIDE_X_NEG, SIDE_Z_POS);
}

static float spike_foot(float z)
{
    return float_min(2, z) - z;
}

static void spire(Modeller *m, float z)
{
    m->pen.is_faceted = true;
    model_lathe(m, model_count(m, 8, 4), RINGS({3.9F, spike_foot(z)}, {0, z}));
}

void make_spikes(Modeller *m, Int3 half)
{
    const Vec3 h = fit_cells(m, half, true);
    const float foot = spike_foot(h.z);
    model_brick_style(m, SURFACE_SMOOTH);
    model_box(m, vec3_scale(h, -1), vec3(h.x, h.y, foot));
    repeat(m, h, spire);
    // One piece spans all the spires, so that nothing wedges between them.
    Vec3 points[8];
    for (int i = 0; i < 8; i++) {
        const float inset = i & 4 ? 5 : 1.1F;
        points[i] =
            vec3(i & 1 ? h.x - inset : inset - h.x, i & 2 ? h.y - inset : inset - h.y, i & 4 ? h.z : foot);
    }
    model_piece(m, points, 8);
}

static void pit(Modeller *m, float z)
{
    const float tip = 4.2F, floor = z - float_min(2.75F, 1.5F * z);
    for (int quarter = 0; quarter < 4; quarter++, quarter_turn(m)) {
        m->pen.shade = SHADE_FULL;
        model_polygon(m, POINTS({{tip, 0, z}}, {{5, 0, z}}, {{5, 5, z}}, {{0, 5, z}}, {{0, tip, z}}));
        m->pen.shade = SHADE_SOFT;
        model_polygon(m, POINTS({{0, 0, floor}}, {{tip, 0, z}}, {{0, tip, z}}));
    }
}

void make_spike_plate(Modeller *m, Int3 half)
{
    const Vec3 h = fit_cells(m, half, true);
    model_brick_style(m, SURFACE_SMOOTH);
    model_open_box(m, vec3_scale(h, -1), h, model_is_far(m) ? 0 : 1 << SIDE_Z_POS);
    if (!model_is_far(m))
        repeat(m, h, pit);
}

#define LATTICE_HOLE 3.28F

// Each quarter of a cell is a square with two opposite corners cut off by holes.
static void lattice_cell(Modeller *m, float z)
{
    const float near = LATTICE_HOLE, far = 5 - LATTICE_HOLE;
    const Outline quarter = OUTLINE(near, 0, 5, 0, 5, far, far, 5, 0, 5, 0, near);
    for (int i = 0; i < 4; i++, quarter_turn(m)) {
        for (int side = 0; side < 2; side++) {
            model_patch(m, quarter, z);
            model_scale(m, 1, 1, -1);
        }
        model_polygon(m, POINTS({{0, near, -z}}, {{near, 0, -z}}, {{near, 0, z}}, {{0, near, z}}));
        model_polygon(m, POINTS({{5, far, -z}}, {{far, 5, -z}}, {{far, 5, z}}, {{5, far, z}}));
    }
}

void make_lattice(Modeller *m, Int3 half)
{
    Vec3 h = fit_cells(m, half, true);
    if (model_is_far(m)) { // the holes are too small to see, and only darken it
        m->pen.shade = SHADE_SOFT;
        model_box(m, vec3_scale(h, -1), h);
        return;
    }
    repeat(m, h, lattice_cell);
    model_box_piece(m, vec3_scale(h, -1), h);
    for (int side = 0; side < 4; side++, quarter_turn(m), h = vec3(h.y, h.x, h.z))
        for (int cell = 0; cell < (int)h.y / 5; cell++) {
            const float from = (float)(10 * cell) - h.y + LATTICE_HOLE, to = from + 10 - 2 * LATTICE_HOLE;
            model_polygon(
                m, POINTS({{h.x, from, -h.z}}, {{h.x, to, -h.z}}, {{h.x, to, h.z}}, {{h.x, from, h.z}}));
        }
}

static void picket(Modeller *m, float z)
{
    model_axes(m, SIDE_X_POS, SIDE_Z_POS, SIDE_Y_NEG);
    const Outline board = OUTLINE(-3.4F, 4 - z, 3.4F, 4 - z, 3.4F, z - 3.4F, 0, z, -3.4F, z - 3.4F);
    if (!model_is_far(m)) {
        model_extrude(m, board, -1.65F, 1.65F);
        return;
    }
    model_patch(m, board, 1.65F);
    model_scale(m, 1, 1, -1);
    model_patch(m, board, 1.65F);
}

void make_picket_fence(Modeller *m, Int3 half)
{
    Vec3 h = fit_cells(m, half, false);
    h.z = model_at_least(m, half, int3(1, 1, 12)).z;
    model_brick_style(m, SURFACE_SMOOTH);
    model_box(m, vec3_scale(h, -1), vec3(h.x, h.y, 4 - h.z));
    model_scale(m, 1, 5 / (float)int_max(5, half.y), 1); // only the base grows wider
    repeat(m, h, picket);
    model_box_piece(m, vec3(-h.x, -1.65F, 4 - h.z), vec3(h.x, 1.65F, h.z));
    m->pen.is_solid = false;
    for (int rail = 0; rail < 2; rail++) {
        const float bottom = 8.2F + 8 * (float)rail - h.z;
        model_box(m, vec3(-h.x, -1, bottom), vec3(h.x, 1, bottom + 3));
    }
}

// The loaf has radius 1 here. A score is a pale lens that lies slantwise on its back.
static void score(Modeller *m, float x)
{
    model_polygon_facing(m, vec3(0, 0, 1),
                         POINTS({{x - 3.4F, -0.4F, 0.9F}}, {{x + 0.3F, -0.2F, 0.95F}}, {{x + 1.4F, 0, 1}},
                                {{x - 1.4F, 0, 1}}));
    model_polygon_facing(
        m, vec3(0, 0, 1),
        POINTS({{x + 3.4F, 0.4F, 0.9F}}, {{x - 0.3F, 0.2F, 0.95F}}, {{x - 1.4F, 0, 1}}, {{x + 1.4F, 0, 1}}));
}

void make_baguette(Modeller *m, Int3 half)
{
    const Vec3 h = fit_cells(m, half, false);
    model_scale(m, 1, h.y, h.z);
    for (int cell = 0; cell < (int)h.x / 5 && !model_is_far(m); cell++)
        score(m, ((float)(10 * cell + 5) - h.x) * (h.x - 3) / h.x);
    const Pen pen = m->pen;
    m->pen.shade = SHADE_MID + 20;
    model_move(m, 0, 0, -0.02F);
    model_scale(m, 1, 1, 0.98F);
    model_axes(m, SIDE_Y_POS, SIDE_Z_POS, SIDE_X_POS);
    model_lathe(m, model_count(m, 12, 4),
                RINGS({0, -h.x}, {0.6F, 1 - h.x, CURVE}, {1, 4 - h.x, SOFT}, {1, h.x - 4, SOFT},
                      {0.6F, h.x - 1, CURVE}, {0, h.x}));
    m->pen = pen;
}

static void dish(Modeller *m, Int3 half, Outline section)
{
    const float z = (float)half.z, well = z - 1;
    m->surfaces[SIDE_Z_NEG] = SURFACE_UNDERSIDE;
    model_scale(m, (float)half.x, (float)half.y, 1);
    model_loft(
        m, section,
        RINGS({0, -z}, {0.6F, -z}, {1, z - 0.4F, FINE}, {1, z}, {0.86F, z, FINE}, {0.64F, well}, {0, well}));
    model_loft_piece(m, section, RINGS({0.6F, -z}, {1, z}));
}

void make_round_dish(Modeller *m, Int3 half)
{
    dish(m, half, outline_circle(model_count(m, 24, 8)));
}

void make_square_dish(Modeller *m, Int3 half)
{
    dish(m, half, outline_square());
}

// A sheet in the XY plane that thins to an edge at +X.
static void aerofoil(Modeller *m, float x, float from_y, float to_y)
{
    const float taper = x - float_min(10, x);
    model_axes(m, SIDE_X_POS, SIDE_Z_POS, SIDE_Y_POS);
    model_extrude(m, OUTLINE(-x, -0.65F, taper, -0.65F, x, 0, taper, 0.65F, -x, 0.65F), from_y, to_y);
}

void make_wing(Modeller *m, Int3 half)
{
    m->pen.is_bevelled = m->pen.is_solid = true;
    aerofoil(m, (float)half.x, (float)-half.y, (float)half.y);
}

void make_fin(Modeller *m, Int3 half)
{
    const Vec3 h = model_at_least(m, half, int3(1, 1, 4));
    model_brick_style(m, SURFACE_SMOOTH);
    model_box(m, vec3_scale(h, -1), vec3(h.x, h.y, 4 - h.z));
    model_axes(m, SIDE_X_POS, SIDE_Z_POS, SIDE_Y_POS);
    aerofoil(m, h.x, 4 - h.z, h.z);
}

// A box from -h to h whose top has a rim `border` wide around a floor at `floor`.
static void tray(Modeller *m, Vec3 h, float border, float floor, uint8_t floor_shade)
{
    model_brick_style(m, SURFACE_SMOOTH);
    model_open_box(m, vec3_scale(h, -1), h, 1 << SIDE_Z_POS);
    for (int side = 0; side < 4; side++, quarter_turn(m), h = vec3(h.y, h.x, h.z)) {
        const float x = h.x - border, y = h.y - border;
        model_polygon(m, POINTS({{h.x, -h.y, h.z}}, {{h.x, h.y, h.z}}, {{x, y, h.z}}, {{x, -y, h.z}}));
        model_polygon(m, POINTS({{x, -y, h.z}}, {{x, y, h.z}}, {{x, y, floor}}, {{x, -y, floor}}));
    }
    const float x = h.x - border, y = h.y - border;
    m->pen.shade = floor_shade;
    model_patch(m, OUTLINE(-x, -y, x, -y, x, y, -x, y), floor);
    m->pen.shade = SHADE_FULL;
    m->pen.is_solid = false;
}

void make_zone_projector(Modeller *m, Int3 half)
{
    const Vec3 h = model_at_least(m, half, int3(10, 10, 2));
    tray(m, h, 2, h.z - 2, SHADE_MID);
    model_open_box(m, vec3(-5, -5, h.z - 2), vec3(5, 5, h.z), 1 << SIDE_Z_NEG);
}

void make_slider(Modeller *m, Int3 half)
{
    const Vec3 h = model_at_least(m, half, int3(5, 5, 1));
    tray(m, h, 1.5F, h.z - 1, SHADE_DARK);
    m->surfaces[SIDE_Z_NEG] = SURFACE_SMOOTH;
    model_open_box(m, vec3(1.5F - h.x, -1, h.z - 1), vec3(h.x - 1.5F, 1, h.z),
                   1 << SIDE_X_POS | 1 << SIDE_X_NEG | 1 << SIDE_Z_NEG);
}
