#include "net/part_codec.h"

#include "world/value.h"

#include <float.h>
#include <string.h>

// Shares a byte with the orientation. Most bricks have the usual setting, and need only their owner.
enum { ORIENTATION_BITS = 0x1f, HAS_OWN_SETTING = 0x20 };

uint32_t decode_id(Decoder *decoder)
{
    return decode_number(decoder, UINT32_MAX, "an id");
}

void encode_id_after(Buffer *out, BrickId id, BrickId before)
{
    encode_signed(out, (int32_t)(id - before));
}

BrickId decode_id_after(Decoder *decoder, BrickId before)
{
    return before + (uint32_t)unfold_signed(decode_id(decoder));
}

void encode_setting(RowWriter *writer, const Traits *traits)
{
    write_u8(writer->out, traits->intensity);
    write_varint(writer->out, traits->flags);
    row_write(writer, ROW_MATERIAL, traits->material);
    row_write(writer, ROW_PHYSICAL_MATERIAL, traits->physical_material);
    row_write(writer, ROW_OWNER, traits->owner);
    row_write(writer, ROW_OWNER, traits->original_owner);
}

Traits decode_setting(RowReader *reader)
{
    Traits traits = {.intensity = read_u8(&reader->decoder->reader)};
    traits.flags = (uint16_t)decode_number(reader->decoder, BRICK_ALL_FLAGS, "a brick's set of flags");
    traits.material = (MaterialId)row_read(reader, ROW_MATERIAL);
    traits.physical_material = (MaterialId)row_read(reader, ROW_PHYSICAL_MATERIAL);
    traits.owner = (OwnerId)row_read(reader, ROW_OWNER);
    traits.original_owner = (OwnerId)row_read(reader, ROW_OWNER);
    return traits;
}

void encode_brick(RowWriter *writer, const Brick *brick)
{
    const Traits *traits = &brick->traits;
    const bool is_usual = traits->intensity == INTENSITY_DEFAULT && traits->flags == BRICK_DEFAULT_FLAGS &&
                          !traits->material && !traits->physical_material &&
                          (traits->owner == traits->original_owner || writer->sender == FROM_CLIENT);
    row_write(writer, ROW_KIND, brick->kind);
    // At one go, as a large edit spends most of its time here.
    uint8_t *at = buffer_extend(writer->out, 3 * VARINT_MAX_BYTES + 4);
    for (int axis = 0; axis < 3; axis++)
        at = put_varint(at, fold_signed(brick->position.axis[axis]));
    const uint8_t rest[] = {brick->orientation | (is_usual ? 0 : HAS_OWN_SETTING), traits->color.r,
                            traits->color.g, traits->color.b};
    memcpy(at, rest, sizeof rest);
    writer->out->count = (size_t)(at - writer->out->items) + sizeof rest;
    if (is_usual)
        row_write(writer, ROW_OWNER, traits->owner);
    else
        encode_setting(writer, traits);
}

Brick decode_brick(RowReader *reader)
{
    Decoder *decoder = reader->decoder;
    Brick brick = {.kind = row_read(reader, ROW_KIND)};
    // With no calls, as a large edit spends most of its time here.
    for (int axis = 0; axis < 3; axis++)
        brick.position.axis[axis] = decode_signed(decoder, INT32_MAX, "a brick's position");
    const Bytes rest = read_bytes(&decoder->reader, 4);
    const uint8_t head = rest.size ? rest.data[0] : 0;
    if ((head & ~HAS_OWN_SETTING) < ORIENTATION_COUNT ||
        decoder_require(decoder, false, "a brick's orientation"))
        brick.orientation = head & ORIENTATION_BITS;
    brick.traits = head & HAS_OWN_SETTING ? decode_setting(reader) : traits_of((Rgb){0});
    if (rest.size)
        memcpy(&brick.traits.color, rest.data + 1, sizeof(Rgb));
    if (!(head & HAS_OWN_SETTING))
        brick.traits.owner = brick.traits.original_owner = (OwnerId)row_read(reader, ROW_OWNER);
    return brick;
}

static Blob *decode_data(Decoder *decoder)
{
    const Bytes bytes = decode_bytes(decoder, LIMIT_BLOB_BYTES, "a size");
    Error cause = {0};
    return decoder_adopt(decoder, value_check(bytes, &cause), &cause) ? blob_create(bytes) : NULL;
}

typedef struct {
    Buffer *out;
    Decoder *in;
    BrickId near;
} References;

static BrickId put_reference(void *context, BrickId id)
{
    const References *references = context;
    encode_id_after(references->out, id, references->near);
    return 0;
}

static BrickId get_reference(void *context, BrickId blank)
{
    (void)blank;
    const References *references = context;
    return decode_id_after(references->in, references->near);
}

static void encode_component_data(Buffer *out, const Blob *data, Buffer *ids, BrickId near)
{
    if (ids == out || !value_has_references(data)) {
        encode_bytes(out, blob_bytes(data));
        return;
    }
    Blob *blanked = value_renumber(blob_bytes(data), put_reference, &(References){ids, NULL, near});
    encode_bytes(out, blob_bytes(blanked));
    blob_release(blanked);
}

static Blob *decode_component_data(Decoder *decoder, Decoder *ids, BrickId near)
{
    Blob *data = decode_data(decoder);
    if (ids == decoder || !value_has_references(data))
        return data;
    Blob *filled = value_renumber(blob_bytes(data), get_reference, &(References){NULL, ids, near});
    blob_release(data);
    return filled;
}

void encode_fittings(RowWriter *writer, const Fittings *fittings, Buffer *ids, BrickId near, bool listeners)
{
    static const Fittings none;
    fittings = fittings ? fittings : &none;
    write_varint(writer->out, fittings->chip_grid);
    write_varint(writer->out, fittings->components.count);
    for (size_t i = 0; i < fittings->components.count; i++) {
        row_write(writer, ROW_NAME, fittings->components.items[i].type);
        encode_component_data(writer->out, fittings->components.items[i].data, ids, near);
    }
    write_varint(writer->out, fittings->wires.count);
    for (size_t i = 0; i < fittings->wires.count; i++) {
        const Wire *wire = &fittings->wires.items[i];
        encode_id_after(ids, wire->source, near);
        row_write(writer, ROW_NAME, wire->source_component);
        row_write(writer, ROW_NAME, wire->source_port);
        row_write(writer, ROW_NAME, wire->target_component);
        row_write(writer, ROW_NAME, wire->target_port);
    }
    write_varint(writer->out, fittings->joints.count);
    for (size_t i = 0; i < fittings->joints.count; i++) {
        write_varint(writer->out, fittings->joints.items[i].entity);
        encode_pose(writer->out, fittings->joints.items[i].rest);
    }
    if (listeners)
        write_varint(ids, fittings->listeners.count);
    for (size_t i = 0; listeners && i < fittings->listeners.count; i++)
        encode_id_after(ids, fittings->listeners.items[i], i ? fittings->listeners.items[i - 1] : near);
}

static Wire decode_wire(RowReader *reader, Decoder *ids, BrickId near)
{
    Wire wire = {.source = decode_id_after(ids, near)};
    wire.source_component = row_read(reader, ROW_NAME);
    wire.source_port = row_read(reader, ROW_NAME);
    wire.target_component = row_read(reader, ROW_NAME);
    wire.target_port = row_read(reader, ROW_NAME);
    return wire;
}

Fittings *decode_fittings(RowReader *reader, Decoder *ids, BrickId near, bool listeners)
{
    Decoder *decoder = reader->decoder;
    Fittings *fittings = fittings_copy(NULL);
    fittings->chip_grid = decode_id(decoder);
    for (uint32_t left = decode_count(decoder, 2, LIMIT_COMPONENTS_PER_BRICK, "the number of components");
         left; left--) {
        const Name type = row_read(reader, ROW_NAME);
        few_push(&fittings->components, (Component){type, decode_component_data(decoder, ids, near)});
    }
    for (uint32_t left = decode_count(decoder, 4, UINT32_MAX, "the number of wires"); left; left--)
        few_push(&fittings->wires, decode_wire(reader, ids, near));
    for (uint32_t left = decode_count(decoder, 29, UINT32_MAX, "the number of joints"); left; left--) {
        const uint32_t entity = decode_id(decoder);
        few_push(&fittings->joints, (Joint){entity, decode_pose(decoder, "a joint's pose")});
    }
    BrickId listener = near;
    for (uint32_t left = listeners ? decode_count(ids, 1, UINT32_MAX, "the number of wires") : 0; left;
         left--) {
        listener = decode_id_after(ids, listener);
        few_push(&fittings->listeners, listener);
    }
    if (!fittings_are_empty(fittings))
        return fittings;
    fittings_release(fittings);
    return NULL;
}

void encode_entity(RowWriter *writer, const Entity *entity)
{
    write_varint(writer->out, entity->index);
    row_write(writer, ROW_NAME, entity->type);
    row_write(writer, ROW_OWNER, entity->owner);
    row_write(writer, ROW_OWNER, entity->original_owner);
    encode_pose(writer->out, entity->pose);
    encode_vec3(writer->out, entity->velocity);
    encode_vec3(writer->out, entity->angular_velocity);
    write_bytes(writer->out,
                (uint8_t[]){(uint8_t)(entity->is_frozen | entity->has_strayed << 1), entity->is_asleep,
                            entity->colors_are_linear},
                3);
    if (entity->has_strayed)
        encode_pose(writer->out, entity->home);
    write_bytes(writer->out, entity->colors, sizeof entity->colors);
    write_f32(writer->out, isfinite(entity->life_span) ? entity->life_span : 0);
    write_varint(writer->out, entity->spawn_instance);
    encode_bytes(writer->out, blob_bytes(entity->data));
}

void decode_entity(RowReader *reader, Entity *out)
{
    Decoder *decoder = reader->decoder;
    out->index = decode_id(decoder);
    out->type = row_read(reader, ROW_NAME);
    out->owner = (OwnerId)row_read(reader, ROW_OWNER);
    out->original_owner = (OwnerId)row_read(reader, ROW_OWNER);
    out->pose = decode_pose(decoder, "an entity's pose");
    out->velocity = decode_vec3(decoder, FLT_MAX, "an entity's velocity");
    out->angular_velocity = decode_vec3(decoder, FLT_MAX, "an entity's spin");
    const uint32_t flags = decode_number(decoder, 3, "an entity's flag");
    out->is_frozen = flags & 1;
    out->has_strayed = flags & 2;
    out->is_asleep = decode_bool(decoder, "an entity's flag");
    out->colors_are_linear = decode_bool(decoder, "an entity's flag");
    out->home = out->has_strayed ? decode_pose(decoder, "an entity's home") : out->pose;
    for (size_t slot = 0; slot < COUNT_OF(out->colors); slot++)
        for (size_t channel = 0; channel < COUNT_OF(out->colors[slot]); channel++)
            out->colors[slot][channel] = read_u8(&decoder->reader);
    out->life_span = decode_float(decoder, FLT_MAX, "an entity's life span");
    out->spawn_instance = decode_id(decoder);
    out->data = decode_data(decoder);
}
