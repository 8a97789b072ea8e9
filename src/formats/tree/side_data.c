#include "formats/tree/side_data.h"

#include "base/text.h"
#include "formats/refusals.h"

#include <string.h>

// What a brick's entry holds.
enum {
    HAS_NO_TOOL_COLLISION = 1 << 0,
    HAS_OTHER_COLOR = 1 << 1, // three bytes, linear if the chunk's are sRGB and the other way round
    HAS_PHYSICAL_MATERIAL = 1 << 2,
    HAS_LOW_ALPHA = 1 << 3,
    HAS_FORM = 1 << 4,
};
_Static_assert(BRICK_ALL_FLAGS == 2 * BRICK_LOW_ALPHA - 1, "a new flag has no column, so it belongs above");

static void begin_entry(SideWriter *side, uint32_t row)
{
    write_varint(&side->entries, row - side->next_row);
    side->next_row = row + 1;
}

// Writes the number of an earlier thing, or else the next free number and then the thing. True if it was new.
static bool put_shared(SideWriter *side, uint64_t key, Bytes content)
{
    const uint32_t earlier = map_get(&side->seen, key), next = (uint32_t)side->seen.count;
    write_varint(&side->entries, earlier != MAP_NONE ? earlier : next);
    if (earlier != MAP_NONE)
        return false;
    map_put(&side->seen, key, next);
    write_varint(&side->entries, content.size);
    write_bytes(&side->entries, content.data, content.size);
    return true;
}

void side_put_brick(SideWriter *side, uint32_t row, const Traits *traits, const char *form,
                    bool chunk_is_linear, const Catalog *catalog)
{
    const bool has_other_color = (bool)(traits->flags & BRICK_LINEAR_COLOR) != chunk_is_linear;
    begin_entry(side, row);
    write_u8(&side->entries, (traits->flags & BRICK_STOPS_TOOL ? 0 : HAS_NO_TOOL_COLLISION) |
                                 (has_other_color ? HAS_OTHER_COLOR : 0) |
                                 (traits->flags & BRICK_LOW_ALPHA ? HAS_LOW_ALPHA : 0) |
                                 (traits->physical_material ? HAS_PHYSICAL_MATERIAL : 0) |
                                 (form ? HAS_FORM : 0));
    if (has_other_color)
        write_bytes(&side->entries, &traits->color, sizeof traits->color);
    if (traits->physical_material) {
        const char *name =
            catalog_text(catalog, catalog_physical_material(catalog, traits->physical_material));
        put_shared(side, traits->physical_material, (Bytes){(const uint8_t *)name, strlen(name)});
    }
    if (form) {
        write_varint(&side->entries, strlen(form));
        write_bytes(&side->entries, form, strlen(form));
        side->has_parts = true;
    }
}

typedef struct {
    const Links *links;
    Buffer written;
    Reader *reader;
} References;

static BrickId put_reference(void *context, BrickId id)
{
    References *references = context;
    RowRef ref;
    if (!references->links->row_of(references->links->context, id, &ref))
        ref = (RowRef){0};
    write_u32(&references->written, ref.chunk.grid);
    for (int axis = 0; axis < 3; axis++)
        write_i32(&references->written, ref.chunk.index.axis[axis]);
    write_u32(&references->written, ref.row);
    return 0;
}

static BrickId get_reference(void *context, BrickId blank)
{
    (void)blank;
    References *references = context;
    RowRef ref = {.chunk.grid = read_u32(references->reader)};
    for (int axis = 0; axis < 3; axis++)
        ref.chunk.index.axis[axis] = read_i32(references->reader);
    ref.row = read_u32(references->reader);
    return references->links->brick_at(references->links->context, ref);
}

void side_put_value(SideWriter *side, uint32_t row, const Blob *value, const Links *links)
{
    References references = {.links = links};
    Blob *blanked = value_renumber(blob_bytes(value), put_reference, &references);
    begin_entry(side, row);
    if (put_shared(side, (uintptr_t)value, blob_bytes(blanked)))
        write_bytes(&side->entries, references.written.items, references.written.count);
    blob_release(blanked);
    array_free(&references.written);
}

Packed side_finish(SideWriter *side, const Packed *game_file, bool is_needed)
{
    Packed packed = {0};
    if (side->entries.count || is_needed) {
        Buffer file = {0};
        write_u8(&file, side->has_parts ? SIDE_VERSION_WITH_PARTS : SIDE_VERSION);
        write_bytes(&file, &game_file->digest, sizeof game_file->digest);
        write_bytes(&file, side->entries.items, side->entries.count);
        packed = packed_create(buffer_bytes(&file));
        array_free(&file);
    }
    array_free(&side->entries);
    map_free(&side->seen);
    return packed;
}

static Err refuse(Error *error)
{
    return error_set(error, ERR_CORRUPT, "its Brickyard data is malformed");
}

static Err find_next_entry(SideReader *side, Error *error)
{
    const uint64_t least = side->has_entry ? side->row + 1 : 0;
    side->has_entry = reader_left(&side->reader) > 0;
    const uint64_t gap = side->has_entry ? read_varint(&side->reader) : 0;
    side->row = least + gap;
    return side->reader.failed || gap > UINT32_MAX ? refuse(error) : ERR_NONE;
}

Err side_open(SideReader *side, Bytes bytes, const Packed *game_file, bool *is_void, Error *error)
{
    *side = (SideReader){.reader = reader_of(bytes)};
    TRY(format_check_version(read_u8(&side->reader), SIDE_VERSION_WITH_PARTS, error));
    *is_void = !bytes_equal(read_bytes(&side->reader, sizeof(Digest)),
                            (Bytes){game_file->digest.bytes, sizeof(Digest)});
    return *is_void ? ERR_NONE : find_next_entry(side, error);
}

void side_close(SideReader *side)
{
    array_free(&side->materials);
    array_free(&side->values);
}

static Err get_physical_material(SideReader *side, Catalog *catalog, MaterialId *out, Error *error)
{
    const uint64_t number = read_varint(&side->reader);
    if (number < side->materials.count) {
        *out = side->materials.items[number];
        return ERR_NONE;
    }
    const Bytes bytes = read_bytes(&side->reader, read_varint(&side->reader));
    if (number > side->materials.count || side->reader.failed)
        return refuse(error);
    char *name = text_from_bytes(bytes.data, bytes.size);
    const Err result = catalog_add_physical_material(catalog, name, out, error);
    free(name);
    array_push(&side->materials, *out);
    return result;
}

static Err get_form(SideReader *side, Catalog *catalog, KindId *kind, Error *error)
{
    const Bytes bytes = read_bytes(&side->reader, read_varint(&side->reader));
    char *asset = text_from_bytes(bytes.data, bytes.size);
    const Err result =
        asset_is_form(asset)
            ? catalog_add_kind(catalog, asset, &catalog_kind(catalog, *kind)->half, kind, error)
            : refuse(error);
    free(asset);
    return result;
}

Err side_get_brick(SideReader *side, Catalog *catalog, Brick *brick, Error *error)
{
    Traits *traits = &brick->traits;
    const uint8_t holds = read_u8(&side->reader);
    if (holds & HAS_NO_TOOL_COLLISION)
        traits->flags &= (uint16_t)~BRICK_STOPS_TOOL;
    if (holds & HAS_LOW_ALPHA)
        traits->flags |= BRICK_LOW_ALPHA;
    if (holds & HAS_OTHER_COLOR) {
        const Bytes color = read_bytes(&side->reader, sizeof traits->color);
        memcpy(&traits->color, color.data, color.size);
        traits->flags ^= BRICK_LINEAR_COLOR;
    }
    if (holds & HAS_PHYSICAL_MATERIAL)
        TRY(get_physical_material(side, catalog, &traits->physical_material, error));
    if (holds & HAS_FORM)
        TRY(get_form(side, catalog, &brick->kind, error));
    return find_next_entry(side, error);
}

Err side_get_value(SideReader *side, const Links *links, BlobPool *pool, Blob **out, Error *error)
{
    const uint64_t number = read_varint(&side->reader);
    if (number > side->values.count)
        return refuse(error);
    if (number == side->values.count) {
        const Bytes bytes = read_bytes(&side->reader, read_varint(&side->reader));
        TRY(value_check(bytes, error));
        References references = {.links = links, .reader = &side->reader};
        Blob *value = value_renumber(bytes, get_reference, &references);
        array_push(&side->values, blob_pool_share(pool, blob_bytes(value)));
        blob_release(value);
    }
    *out = side->values.items[number];
    return find_next_entry(side, error);
}
