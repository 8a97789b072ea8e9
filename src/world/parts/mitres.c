#include "world/parts/mitres.h"

typedef struct {
    Form *wall;
    int end;
    double bearing; // in which it leaves the corner
} Arm;

static int compare_arms(const void *a, const void *b)
{
    return COMPARE(((const Arm *)a)->bearing, ((const Arm *)b)->bearing);
}

// Along the line on which the two walls' faces meet, so that walls of different thicknesses close too. `turn`
// leads from this arm to the other, from +X toward +Y.
static void cut(Arm arm, const Form *other, double turn)
{
    const double slide = ((double)other->thickness / arm.wall->thickness + cos(turn)) / sin(turn);
    if (fabs(sin(turn)) < 1e-3 || fabs(slide) > 4)
        return;
    arm.wall->mitres[arm.end] = (int32_t)lround(slide * MITRE_UNIT);
    if (form_check(arm.wall, NULL) != ERR_NONE)
        arm.wall->mitres[arm.end] = 0;
}

void walls_mitre(Form *const *walls, size_t count, Int3 corner)
{
    ARRAY(Arm) arms = {0};
    for (size_t i = 0; i < 2 * count; i++) {
        Form *wall = walls[i / 2];
        const int end = i & 1, sign = end ? -1 : 1;
        if (wall->kind != FORM_WALL || !int3_equal(wall_end(wall, end), corner))
            continue;
        wall->mitres[end] = 0;
        array_push(&arms, (Arm){wall, end, atan2(sign * wall->to_y, sign * wall->to_x)});
    }
    array_sort(&arms, compare_arms);
    for (size_t i = 0; arms.count > 1 && i < arms.count; i++) {
        const Arm one = arms.items[i], next = arms.items[(i + 1) % arms.count];
        const double gap = next.bearing - one.bearing + (i + 1 == arms.count ? FULL_TURN : 0);
        if (gap > FULL_TURN / 2) {
            cut(one, next.wall, gap);
            cut(next, one.wall, -gap);
        }
    }
    array_free(&arms);
}
