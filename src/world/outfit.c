#include "world/outfit.h"

#include "base/hash.h"
#include "base/words.h"
#include "world/wardrobe.h"

#include "base/memory.h"
#include <string.h>

_Static_assert(sizeof(Outfit) == 1 + WORN_COUNT + 3 * DYE_COUNT, "its bytes are compared");

OutfitName worn_name(Worn worn)
{
    static const OutfitName names[WORN_COUNT] = {
        {"face", N_("Face")}, {"hair", N_("Hair")},     {"hat", N_("Hat")},  {"extra", N_("Extra")},
        {"top", N_("Top")},   {"bottom", N_("Bottom")}, {"back", N_("Back")}};
    return names[worn];
}

OutfitName dye_name(Dye dye)
{
    static const OutfitName names[DYE_COUNT] = {{"skin_color", N_("Skin")},     {"hair_color", N_("Hair")},
                                                {"hat_color", N_("Hat")},       {"top_color", N_("Top")},
                                                {"bottom_color", N_("Bottom")}, {"shoe_color", N_("Shoes")},
                                                {"trim_color", N_("Trim")}};
    return names[dye];
}

bool outfit_is_sound(const Outfit *outfit)
{
    for (Worn worn = 0; worn < WORN_COUNT; worn++)
        if (outfit->garments[worn] >= garment_count(worn))
            return false;
    return true;
}

bool outfits_equal(const Outfit *a, const Outfit *b)
{
    return memcmp(a, b, sizeof *a) == 0;
}

Rgb skin_tone(int index)
{
    static const uint32_t tones[SKIN_TONES] = {0xffdcc0, 0xf0b98a, 0xe0a070, 0xc08050,
                                               0x9a5c38, 0x70422a, 0x4c2e20};
    return rgb_hex(tones[index]);
}

Outfit outfit_or_usual(const Outfit *outfit, Rgb shirt)
{
    if (outfit->is_own && outfit_is_sound(outfit))
        return *outfit;
    return (Outfit){true, .dyes = {skin_tone(1), rgb_hex(0x6b3f22), rgb_hex(0xffc82e), shirt,
                                   rgb_hex(0x2c62b8), rgb_hex(0x5a3a26), rgb_hex(0xd8342c)}};
}

Outfit outfit_at_random(uint64_t seed)
{
    static const uint32_t hairs[] = {0x24201e, 0x6b3f22, 0xb05a28, 0xe8c468, 0xc8c8cc, 0xe055a8},
                          cloths[] = {0xd8342c, 0xf58220, 0xffc82e, 0x3fae58, 0x1fb5a8,
                                      0x2c62b8, 0x8a5cf0, 0xf4f4f0, 0x4a5060, 0x8a5632};
    Random random = {seed};
    Outfit outfit = {.is_own = true};
    for (Worn worn = 0; worn < WORN_COUNT; worn++)
        outfit.garments[worn] = (uint8_t)random_between(&random, 0, garment_count(worn) - 1);
    outfit.dyes[DYE_SKIN] = skin_tone(random_between(&random, 0, SKIN_TONES - 1));
    outfit.dyes[DYE_HAIR] = rgb_hex(hairs[random_next(&random) % COUNT_OF(hairs)]);
    for (Dye dye = DYE_HAT; dye < DYE_COUNT; dye++)
        outfit.dyes[dye] = rgb_hex(cloths[random_next(&random) % COUNT_OF(cloths)]);
    return outfit;
}

const char *held_tool_key(uint8_t tool)
{
    static const char *const keys[] = {"placer",     "painter",   "hammer",      "resizer", "selector",
                                       "applicator", "connector", "manipulator", "drafter"};
    return tool < COUNT_OF(keys) ? keys[tool] : NULL;
}
