#include "world/value_path.h"

#include <stdio.h>
#include <string.h>

// What follows that item's part of the path; NULL if the path is not through it.
static const char *path_after(const char *path, Value parent, const char *field, uint32_t index)
{
    char number[16];
    snprintf(number, sizeof number, "%u", index);
    const char *name = parent.kind == VALUE_STRUCT ? field : number;
    const size_t length = strlen(name);
    if (strncmp(path, name, length) != 0 || (path[length] && path[length] != '.'))
        return NULL;
    return path + length + (path[length] == '.');
}

Value value_at(Value root, const char *path)
{
    if (!*path)
        return root;
    Value item;
    uint32_t index = 0;
    for (ValueWalk walk = value_walk(root); value_next(&walk, &item); index++) {
        const char *rest = path_after(path, root, item.field, index);
        if (rest)
            return value_at(item, rest);
    }
    return (Value){0};
}

static void put_replaced(ValueWriter *writer, Value parent, const char *path, Value value)
{
    value_begin(writer, parent.field, parent);
    Value item;
    uint32_t index = 0;
    for (ValueWalk walk = value_walk(parent); value_next(&walk, &item); index++) {
        const char *rest = path_after(path, parent, item.field, index);
        if (rest && *rest && value_kind_has_items(item.kind))
            put_replaced(writer, item, rest, value);
        else if (!rest || *rest)
            value_put(writer, item.field, item);
        else if (value.kind != VALUE_NONE)
            value_put(writer, item.field, value);
    }
    const char *rest = parent.kind == VALUE_ARRAY ? path_after(path, parent, "", index) : NULL;
    if (rest && !*rest && value.kind != VALUE_NONE)
        value_put(writer, NULL, value);
    value_end(writer);
}

Blob *value_replace(const Blob *data, const char *path, Value value)
{
    if (!data)
        return NULL;
    ValueWriter writer = {0};
    put_replaced(&writer, value_of(data), path, value);
    return value_finish(&writer);
}
