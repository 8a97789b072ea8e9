#include "game/garage/kit.h"

Orientation kit_facing(Side x)
{
    return orientation_pointing(SIDE_Z_POS, x);
}

void kit_paint(Shop *shop, uint32_t color)
{
    shop->color = color;
    shop->material = color == GLASS ? MATERIAL_GLASS : color == LAMP ? MATERIAL_GLOW : MATERIAL_PLASTIC;
}

Box kit_mirrored(Box box)
{
    return SPAN(box.min.x, -box.max.y, box.min.z, box.max.x, -box.min.y, box.max.z);
}

void kit_blocks(Shop *shop, Box right)
{
    shop_block(shop, right);
    shop_block(shop, kit_mirrored(right));
}

void kit_slope(Shop *shop, Box box, Side side)
{
    shop_fill(shop, "PB_DefaultMicroRamp", box, kit_facing(side));
}

BrickId kit_seat(Shop *shop, int32_t x, int32_t floor, int32_t exit)
{
    const BrickId id = shop_put(shop, "B_Seat", int3(x, 0, floor + 11), kit_facing(SIDE_Y_NEG));
    shop_set(shop, id, "ExitOffset.X", exit);
    return id;
}

BrickId kit_engine(Shop *shop, int32_t x, int32_t floor)
{
    return shop_put(shop, "B_Vehicle_Engine", int3(x, 0, floor + 10), ORIENTATION_UPRIGHT);
}
