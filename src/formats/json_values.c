// Makes JSON's values, for writers.
#include "base/encoding.h"
#include "formats/json_node.h"

#include <math.h>

json_int_t json_append_to(json_t *object, const char *key, json_t *item)
{
    if (!json_object_get(object, key))
        json_object_set_new(object, key, json_array());
    json_t *list = json_object_get(object, key);
    json_array_append_new(list, item);
    return (json_int_t)json_array_size(list) - 1;
}

json_t *json_of_integers(const int32_t *values, size_t count)
{
    json_t *array = json_array();
    for (size_t i = 0; i < count; i++)
        json_array_append_new(array, json_integer(values[i]));
    return array;
}

// Jansson reads and writes its numbers in any locale, so they go through it.
json_t *json_of_float(float value)
{
    json_t *exact = json_real(isfinite(value) ? value : 0), *shorter = NULL;
    for (size_t digits = 6; digits <= 9 && (!shorter || (float)json_number_value(shorter) != value);
         digits++) {
        char text[40];
        json_decref(shorter);
        shorter = json_loadb(
            text, json_dumpb(exact, text, sizeof text, JSON_ENCODE_ANY | JSON_REAL_PRECISION(digits)),
            JSON_DECODE_ANY, NULL);
    }
    json_decref(exact);
    return shorter;
}

json_t *json_of_floats(const float *values, size_t count)
{
    json_t *array = json_array();
    for (size_t i = 0; i < count; i++)
        json_array_append_new(array, json_of_float(values[i]));
    return array;
}

json_t *json_of_hex(const char *lead, Bytes bytes)
{
    Buffer text = {0};
    write_bytes(&text, lead, strlen(lead));
    for (size_t i = 0; i < 2 * bytes.size; i++)
        write_u8(&text, (uint8_t) "0123456789abcdef"[bytes.data[i / 2] >> (i & 1 ? 0 : 4) & 15]);
    write_u8(&text, 0);
    json_t *string = json_string((const char *)text.items);
    array_free(&text);
    return string;
}

json_t *json_of_mended(const char *text)
{
    char *mended = text_from_narrow((Bytes){(const uint8_t *)text, strlen(text)});
    json_t *string = json_string(mended);
    free(mended);
    return string ? string : json_string("?");
}
