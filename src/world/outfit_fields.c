#include "world/outfit_fields.h"

#include "world/fields.h"
#include "world/wardrobe.h"

static const char *const worn_fields[WORN_COUNT] = {"Face", "Hair", "Hat", "Extra", "Top", "Bottom", "Back"},
                         *const dye_fields[DYE_COUNT] = {"SkinColor",   "HairColor", "HatColor", "TopColor",
                                                         "BottomColor", "ShoeColor", "TrimColor"};

Blob *outfit_fields(const Outfit *outfit)
{
    ValueWriter writer = {0};
    value_begin(&writer, NULL, value_struct("BrickComponentData_BrickyardOutfit"));
    for (Worn worn = 0; worn < WORN_COUNT; worn++)
        value_put(&writer, worn_fields[worn], value_text(garment_at(worn, outfit->garments[worn])->key));
    for (Dye dye = 0; dye < DYE_COUNT; dye++)
        value_put_color(&writer, dye_fields[dye], outfit->dyes[dye], 255);
    value_end(&writer);
    return value_finish(&writer);
}

Outfit outfit_of_fields(Value fields)
{
    Outfit outfit = {.is_own = true};
    for (Worn worn = 0; worn < WORN_COUNT; worn++) {
        const char *key = field_words(fields, worn_fields[worn]);
        const int index = *key ? garment_find(worn, key) : 0;
        if (index < 0)
            return (Outfit){0};
        outfit.garments[worn] = (uint8_t)index;
    }
    for (Dye dye = 0; dye < DYE_COUNT; dye++) {
        const Value color = value_field(fields, dye_fields[dye]);
        outfit.dyes[dye] =
            (Rgb){(uint8_t)field_number(color, "R", 0, 0, 255), (uint8_t)field_number(color, "G", 0, 0, 255),
                  (uint8_t)field_number(color, "B", 0, 0, 255)};
    }
    return outfit;
}
