#include "client/closet.h"

#include "base/words.h"
#include "formats/json_keys.h"
#include "tools/paint.h"
#include "world/wardrobe.h"

static Err read_outfit(json_t *object, Outfit *out, Error *error)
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

Closet closet_read(json_t *settings)
{
    const json_t *list = json_member(settings, "outfits");
    const double worn = json_number_value(json_member(settings, "outfit"));
    Closet closet = {.worn = worn >= 1 && worn <= CLOSET_OUTFITS ? (int)worn - 1 : 0};
    for (size_t i = 0; i < CLOSET_OUTFITS && i < json_array_size(list); i++) {
        Error cause;
        if (!json_is_null(json_array_get(list, i)) &&
            read_outfit(json_array_get(list, i), &closet.outfits[i], &cause) && !closet.problem.code)
            error_record(&closet.problem, cause.code, _("outfit %zu: %s"), i + 1, cause.message);
    }
    return closet;
}

static json_t *json_of_outfit(const Outfit *outfit)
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

static const char *as_spelt(json_t *settings, const char *key)
{
    return json_key_of(settings, key) ? json_key_of(settings, key) : key;
}

void closet_write(const Closet *closet, json_t *settings)
{
    json_object_set_new(settings, as_spelt(settings, "outfit"), json_integer(closet->worn + 1));
    for (size_t i = 0; i < CLOSET_OUTFITS; i++) {
        if (!closet->outfits[i].is_own)
            continue;
        if (!json_is_array(json_member(settings, "outfits")))
            json_object_set_new(settings, as_spelt(settings, "outfits"), json_array());
        json_t *list = json_member(settings, "outfits");
        while (json_array_size(list) <= i)
            json_array_append_new(list, json_null());
        json_array_set_new(list, i, json_of_outfit(&closet->outfits[i]));
    }
}
