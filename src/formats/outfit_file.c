#include "formats/outfit_file.h"

#include "base/words.h"
#include "formats/json_keys.h"
#include "world/wardrobe.h"

Err outfit_of_json(json_t *object, Outfit *out, Error *error)
{
    if (!json_is_object(object))
        return error_set(error, ERR_INVALID, _("it must be an object"));
    Outfit outfit = outfit_or_usual(&(Outfit){0}, rgb_hex(0xf58220));
    for (Worn worn = 0; worn < WORN_COUNT; worn++) {
        const json_t *value = json_member(object, worn_name(worn).key);
        const char *key = json_is_string(value) ? json_string_value(value) : "?";
        const int found = value ? garment_find(worn, key) : 0;
        if (found < 0)
            return error_set(error, ERR_INVALID, _("there is no %s called \"%s\""), worn_name(worn).key, key);
        outfit.garments[worn] = (uint8_t)found;
    }
    for (Dye dye = 0; dye < DYE_COUNT; dye++) {
        const json_t *value = json_member(object, dye_name(dye).key);
        if (value && !(json_is_string(value) && rgb_parse(json_string_value(value), &outfit.dyes[dye])))
            return error_set(error, ERR_INVALID, _("%s must be a colour, such as #ffc82e"),
                             dye_name(dye).key);
    }
    *out = outfit;
    return ERR_NONE;
}

json_t *json_of_outfit(const Outfit *outfit)
{
    json_t *object = json_object();
    for (Worn worn = 0; worn < WORN_COUNT; worn++)
        json_object_set_new(object, worn_name(worn).key,
                            json_string(garment_at(worn, outfit->garments[worn])->key));
    for (Dye dye = 0; dye < DYE_COUNT; dye++)
        json_object_set_new(
            object, dye_name(dye).key,
            json_sprintf("#%02x%02x%02x", outfit->dyes[dye].r, outfit->dyes[dye].g, outfit->dyes[dye].b));
    return object;
}
