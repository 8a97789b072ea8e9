#include "client/closet.h"

#include "base/words.h"
#include "formats/json_keys.h"
#include "formats/outfit_file.h"

Closet closet_read(json_t *settings)
{
    const json_t *list = json_member(settings, "outfits");
    const double worn = json_number_value(json_member(settings, "outfit"));
    Closet closet = {.worn = worn >= 1 && worn <= CLOSET_OUTFITS ? (int)worn - 1 : 0};
    for (size_t i = 0; i < CLOSET_OUTFITS && i < json_array_size(list); i++) {
        Error cause;
        if (!json_is_null(json_array_get(list, i)) &&
            outfit_of_json(json_array_get(list, i), &closet.outfits[i], &cause) && !closet.problem.code)
            error_record(&closet.problem, cause.code, _("outfit %zu: %s"), i + 1, cause.message);
    }
    return closet;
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
