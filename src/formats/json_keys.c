#include "formats/json_keys.h"

#include <strings.h>

const char *json_key_of(json_t *object, const char *wanted)
{
    const char *key;
    json_t *value;
    json_object_foreach(object, key, value)
    {
        if (strcasecmp(key, wanted) == 0)
            return key;
    }
    return NULL;
}

json_t *json_member(json_t *object, const char *wanted)
{
    const char *key = json_key_of(object, wanted);
    return key ? json_object_get(object, key) : NULL;
}
