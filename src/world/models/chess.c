// Chess pieces. Heights are measured from the board.
#include "world/models/models.h"

static int facets(const Modeller *m)
{
    return model_count(m, 12, 4);
}

// The foot that all the pieces share ends 2.4 up, at radius 3.2.
static void stand(Modeller *m, Int3 half)
{
    model_move(m, 0, 0, (float)-half.z);
    model_lathe(m, facets(m), RINGS({0, 0}, {5, 0}, {5, 1.2F, FINE}, {3.2F, 2.4F}));
    model_loft_piece(m, outline_circle(8), RINGS({5, 0}, {3, 2 * (float)half.z}));
}

// A slender stem from the foot to a collar, which ends 1 above `top` at radius 1.6.
static void stem(Modeller *m, float top)
{
    model_lathe(m, facets(m),
                RINGS({3.2F, 2.4F}, {2, 1.5F + top * 0.35F, CURVE}, {1.5F, top - 0.5F, FINE},
                      {3.2F, top + 0.2F, FINE}, {1.6F, top + 1}));
}

void make_pawn(Modeller *m, Int3 half)
{
    stand(m, half);
    stem(m, 6.2F);
    model_lathe(m, facets(m), RINGS({1.6F, 7.2F}, {2.7F, 9.2F, SOFT}, {2, 11.2F, CURVE}, {0, 12}));
}

void make_rook(Modeller *m, Int3 half)
{
    const float rim = model_is_far(m) ? 12 : 10.4F;
    stand(m, half);
    model_lathe(m, facets(m), RINGS({3.2F, 2.4F}, {2.8F, 7.4F}, {4.2F, 8.6F, FINE}, {4.2F, rim}, {0, rim}));
    for (int merlon = 0; merlon < 4 && !model_is_far(m); merlon++) {
        model_extrude(m, OUTLINE(2.3F, -1.3F, 3.63F, -2.1F, 4.2F, 0, 3.63F, 2.1F, 2.3F, 1.3F), rim, 12);
        model_axes(m, SIDE_Y_POS, SIDE_X_NEG, SIDE_Z_POS);
    }
}

// It looks toward +Y.
void make_knight(Modeller *m, Int3 half)
{
    stand(m, half);
    model_lathe(m, facets(m), RINGS({3.2F, 2.4F}, {0, 2.4F}));
    model_axes(m, SIDE_Y_POS, SIDE_Z_POS, SIDE_X_POS);
    if (model_is_far(m)) {
        model_extrude(m, OUTLINE(-3, 2, 3, 2, 0.5F, 9.5F, 5, 10, 0, 16, -4, 11), -1.7F, 1.7F);
        return;
    }
    model_extrude(m,
                  OUTLINE(-3, 2, 3, 2, 2.9F, 4.6F, 0.6F, 8.6F, 0.9F, 10, 4, 8.6F, 5, 10.3F, 2, 13.6F, 0.5F,
                          14.3F, 0.2F, 16, -1.2F, 14.3F, -3, 12, -3.6F, 8),
                  -1.7F, 1.7F);
    m->pen.shade = SHADE_MID;
    model_extrude(m, OUTLINE(-3, 4, -2, 12, -0.8F, 14.8F, -3.8F, 13.2F, -4.9F, 8.4F), -0.6F, 0.6F);
    m->pen.shade = SHADE_DARK;
    model_box(m, vec3(0.6F, 12, -1.8F), vec3(1.4F, 12.7F, 1.8F));
}

void make_bishop(Modeller *m, Int3 half)
{
    stand(m, half);
    stem(m, 10.5F);
    model_lathe(m, facets(m),
                RINGS({1.6F, 11.5F}, {2.8F, 13.6F, SOFT}, {2.2F, 16, CURVE}, {0.5F, 18.4F, FINE},
                      {1, 19.2F, CURVE}, {0, 20}));
}

void make_queen(Modeller *m, Int3 half)
{
    stand(m, half);
    stem(m, 14.5F);
    model_lathe(
        m, facets(m),
        RINGS({1.6F, 15.5F}, {2, 18, CURVE}, {3.3F, 20.4F}, {0.6F, 22, FINE}, {1.1F, 23, CURVE}, {0, 24}));
    for (int point = 0; point < 6 && !model_is_far(m); point++) {
        model_hull(
            m, POINTS({{2.85F, -1.65F, 20.4F}}, {{2.85F, 1.65F, 20.4F}}, {{2, 0, 20.4F}}, {{4, 0, 22.6F}}));
        model_turn(m, SIDE_Z_POS, 60);
    }
}

void make_king(Modeller *m, Int3 half)
{
    stand(m, half);
    stem(m, 13.5F);
    model_lathe(m, facets(m), RINGS({1.6F, 14.5F}, {2, 16.2F, CURVE}, {3.3F, 18.6F}, {0, 19.8F}));
    model_open_box(m, vec3(-0.7F, -0.6F, 19), vec3(0.7F, 0.6F, 24), 1 << SIDE_Z_NEG);
    if (!model_is_far(m))
        model_box(m, vec3(-2, -0.55F, 21.3F), vec3(2, 0.55F, 22.7F));
}
