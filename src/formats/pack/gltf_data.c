#include "formats/pack/gltf_data.h"

#include "base/text.h"
#include "formats/glb_scene.h"
#include "platform/file.h"

#include <ctype.h>

JsonNode gltf_member(const JsonNode *object, const char *key)
{
    json_t *value = json_object_get(object->value, key);
    return (JsonNode){json_is_null(value) ? NULL : value, object->problem, object, key, 0};
}

JsonNode gltf_needed(const JsonNode *object, const char *key)
{
    const JsonNode node = gltf_member(object, key);
    if (!node.value)
        node_complain(&node, ERR_MISSING, "it is missing");
    return node;
}

static Blob *from_base64(const char *text)
{
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    Buffer bytes = {0};
    for (uint32_t bits = 0, count = 0; *text && strchr(digits, *text); text++) {
        bits = bits << 6 | (uint32_t)(strchr(digits, *text) - digits);
        count += 6;
        if (count >= 8)
            write_u8(&bytes, (uint8_t)(bits >> (count -= 8)));
    }
    Blob *blob = blob_create(buffer_bytes(&bytes));
    array_free(&bytes);
    return blob;
}

static Blob *buffer_at(JsonNode node, PackFiles *files, const char *model)
{
    const char *uri = node_text(node, "");
    if (text_starts_with(uri, "data:") && strchr(uri, ','))
        return from_base64(strchr(uri, ',') + 1);
    char *path = text_format("%.*s%s", *uri == '/' ? 0 : (int)(path_file_name(model) - model), model, uri),
         *to = path;
    for (const char *from = path; *from; from++) {
        const bool is_escape =
            *from == '%' && isxdigit((unsigned char)from[1]) && isxdigit((unsigned char)from[2]);
        *to++ = is_escape ? (char)strtol((char[]){from[1], from[2], 0}, NULL, 16) : *from;
        from += is_escape ? 2 : 0;
    }
    *to = 0;
    Blob *content = NULL;
    Error cause;
    node_blame(&node, pack_files_get(files, path, &content, &cause), &cause);
    free(path);
    return blob_retain(content);
}

static Bytes next_chunk(Reader *reader)
{
    const uint32_t size = read_u32(reader);
    read_u32(reader);
    return read_bytes(reader, size);
}

void gltf_open(Gltf *gltf, PackFiles *files, const char *path, Bytes file)
{
    *gltf = (Gltf){.root.problem = &gltf->problem};
    Reader reader = reader_of(file);
    const bool is_binary = bytes_equal(read_bytes(&reader, 4), (Bytes){(const uint8_t *)"glTF", 4});
    read_u64(&reader); // its version and size
    if (pack_parse_json(is_binary ? next_chunk(&reader) : file, &gltf->root.value, &gltf->problem) !=
        ERR_NONE)
        return;
    const JsonNode buffers = gltf_member(&gltf->root, "buffers"),
                   needs = gltf_member(&gltf->root, "extensionsRequired");
    for (size_t i = 0; i < node_count(&needs, SIZE_MAX); i++)
        if (!strstr(node_text(node_item(&needs, i), ""), "_materials_") &&
            !strstr(node_text(node_item(&needs, i), ""), "_texture_"))
            node_complain(&needs, ERR_UNSUPPORTED, "export it without %.80s",
                          node_text(node_item(&needs, i), ""));
    for (size_t i = 0; i < node_count(&buffers, GLTF_MOST_BUFFERS); i++) {
        const JsonNode buffer = node_item(&buffers, i), uri = gltf_member(&buffer, "uri");
        gltf->buffers[i] = uri.value   ? buffer_at(uri, files, path)
                           : is_binary ? blob_create(next_chunk(&reader))
                                       : NULL;
    }
}

void gltf_close(Gltf *gltf)
{
    json_decref(gltf->root.value);
    for (int i = 0; i < GLTF_MOST_BUFFERS; i++)
        blob_release(gltf->buffers[i]);
}

JsonNode gltf_entry(const Gltf *gltf, const char *key, JsonNode number, JsonNode *list)
{
    *list = gltf_member(&gltf->root, key);
    const int64_t index = node_integer(number, -1, 0, (int64_t)node_count(list, SIZE_MAX) - 1);
    return node_item(list, (size_t)index);
}

static size_t size_of(int type)
{
    return type == TYPE_U8 ? 1 : type == TYPE_U16 ? 2 : type == TYPE_U32 || type == TYPE_FLOAT ? 4 : 0;
}

Accessor gltf_accessor(const Gltf *gltf, JsonNode number, int least_width)
{
    static const char *const widths[] = {"SCALAR", "VEC2", "VEC3", "VEC4"};
    JsonNode accessors, views;
    const JsonNode node = gltf_entry(gltf, "accessors", number, &accessors);
    if (!node.value)
        return (Accessor){0};
    const JsonNode view = gltf_entry(gltf, "bufferViews", gltf_needed(&node, "bufferView"), &views);
    const int type = (int)node_integer(gltf_needed(&node, "componentType"), 0, 0, INT32_MAX),
              width = 1 + node_choice(gltf_needed(&node, "type"), 0, widths, 4);
    const Bytes buffer =
        blob_bytes(gltf->buffers[node_integer(gltf_member(&view, "buffer"), 0, 0, GLTF_MOST_BUFFERS - 1)]);
    const size_t size = size_of(type) * (size_t)width,
                 count = (size_t)node_integer(gltf_needed(&node, "count"), 1, 1, INT32_MAX),
                 stride = (size_t)node_integer(gltf_member(&view, "byteStride"), (int64_t)size, 1, 255),
                 start = (size_t)(node_integer(gltf_member(&view, "byteOffset"), 0, 0, INT32_MAX) +
                                  node_integer(gltf_member(&node, "byteOffset"), 0, 0, INT32_MAX));
    if (!size || width < least_width)
        node_complain(&node, ERR_UNSUPPORTED, "its numbers are of a type that does not suit their use");
    if (start + stride * (count - 1) + size > buffer.size)
        node_complain(&node, ERR_TRUNCATED, "it reaches past the end of its buffer");
    return node_is_sound(&node) ? (Accessor){buffer.data + start, count, stride, type} : (Accessor){0};
}

double accessor_number(const Accessor *accessor, size_t index, int part)
{
    const size_t size = size_of(accessor->type);
    Reader reader =
        reader_of((Bytes){accessor->first + index * accessor->stride + (size_t)part * size, size});
    if (accessor->type == TYPE_FLOAT)
        return read_f32(&reader);
    return size == 1 ? read_u8(&reader) : size == 2 ? read_u16(&reader) : read_u32(&reader);
}

Vec3 accessor_vector(const Accessor *accessor, size_t index)
{
    const double unit = accessor->type == TYPE_U8 ? UINT8_MAX : accessor->type == TYPE_U16 ? UINT16_MAX : 1;
    Vec3 vector;
    for (int axis = 0; axis < 3; axis++)
        vector.axis[axis] = (float)(accessor_number(accessor, index, axis) / unit);
    return vector;
}
