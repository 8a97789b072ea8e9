#include "render/quad.h"

PaintTable paint_table_make(void)
{
    PaintTable table;
    for (int byte = 0; byte < 256; byte++) {
        const float unit = (float)byte / 255;
        table.roots[0][byte] = (uint8_t)lroundf(sqrtf(srgb_to_linear(unit)) * 255);
        table.roots[1][byte] = (uint8_t)lroundf(sqrtf(unit) * 255);
    }
    return table;
}

Paint paint_of(const PaintTable *table, const Traits *traits)
{
    const uint8_t *roots = table->roots[!!(traits->flags & BRICK_LINEAR_COLOR)];
    const unsigned look = traits_look(traits),
                   material = look < MATERIAL_BUILT_IN_COUNT ? look : MATERIAL_PLASTIC;
    const unsigned intensity = traits->intensity < INTENSITY_MAX ? traits->intensity : INTENSITY_MAX;
    return (Paint){{roots[traits->color.r], roots[traits->color.g], roots[traits->color.b]},
                   (uint8_t)(material | intensity << 3)};
}
