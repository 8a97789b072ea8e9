#include "net/edit_codec.h"

#include "world/value.h"

#include <float.h>

static uint32_t decode_id(RowReader *reader)
{
    return decode_number(reader->decoder, UINT32_MAX, "an id");
}

static void encode_brick(RowWriter *writer, const Brick *brick)
{
    const Traits *traits = &brick->traits;
    row_write(writer, ROW_KIND, brick->kind);
    for (int axis = 0; axis < 3; axis++)
        encode_signed(writer->out, brick->position.axis[axis]);
    write_varint(writer->out, brick->orientation);
    write_bytes(writer->out,
                (uint8_t[]){traits->color.r, traits->color.g, traits->color.b, traits->intensity}, 4);
    write_varint(writer->out, traits->flags);
    row_write(writer, ROW_MATERIAL, traits->material);
    row_write(writer, ROW_PHYSICAL_MATERIAL, traits->physical_material);
    row_write(writer, ROW_OWNER, traits->owner);
    row_write(writer, ROW_OWNER, traits->original_owner);
}

static Brick decode_brick(RowReader *reader)
{
    Decoder *decoder = reader->decoder;
    Brick brick = {.kind = row_read(reader, ROW_KIND)};
    Traits *traits = &brick.traits;
    for (int axis = 0; axis < 3; axis++)
        brick.position.axis[axis] = decode_signed(decoder, INT32_MAX, "a brick's position");
    brick.orientation = (Orientation)decode_number(decoder, ORIENTATION_COUNT - 1, "a brick's orientation");
    traits->color.r = read_u8(&decoder->reader);
    traits->color.g = read_u8(&decoder->reader);
    traits->color.b = read_u8(&decoder->reader);
    traits->intensity = read_u8(&decoder->reader);
    traits->flags = (uint16_t)decode_number(decoder, BRICK_ALL_FLAGS, "a brick's set of flags");
    traits->material = (MaterialId)row_read(reader, ROW_MATERIAL);
    traits->physical_material = (MaterialId)row_read(reader, ROW_PHYSICAL_MATERIAL);
    traits->owner = (OwnerId)row_read(reader, ROW_OWNER);
    traits->original_owner = (OwnerId)row_read(reader, ROW_OWNER);
    return brick;
}

static Blob *decode_data(Decoder *decoder)
{
    const Bytes bytes = read_bytes(&decoder->reader, decode_count(decoder, 1, LIMIT_BLOB_BYTES, "a size"));
    Error cause = {0};
    return decoder_adopt(decoder, value_check(bytes, &cause), &cause) ? blob_create(bytes) : NULL;
}

static void encode_add(RowWriter *writer, const Step *step)
{
    write_varint(writer->out, step->grid);
    if (writer->sender == FROM_SERVER)
        write_varint(writer->out, step->id);
    encode_brick(writer, &step->brick);
}

static void decode_add(RowReader *reader, Step *step)
{
    step->grid = decode_id(reader);
    if (reader->sender == FROM_SERVER)
        step->id = decode_id(reader);
    step->brick = decode_brick(reader);
}

static void encode_remove(RowWriter *writer, const Step *step)
{
    write_varint(writer->out, step->id);
}

static void decode_remove(RowReader *reader, Step *step)
{
    step->id = decode_id(reader);
}

static void encode_change(RowWriter *writer, const Step *step)
{
    write_varint(writer->out, step->id);
    encode_brick(writer, &step->brick);
}

static void decode_change(RowReader *reader, Step *step)
{
    step->id = decode_id(reader);
    step->brick = decode_brick(reader);
}

static void encode_fit(RowWriter *writer, const Step *step)
{
    static const Fittings none;
    const Fittings *fittings = step->fittings ? step->fittings : &none;
    write_varint(writer->out, step->id);
    write_varint(writer->out, fittings->chip_grid);
    write_varint(writer->out, fittings->components.count);
    for (size_t i = 0; i < fittings->components.count; i++) {
        row_write(writer, ROW_NAME, fittings->components.items[i].type);
        encode_bytes(writer->out, blob_bytes(fittings->components.items[i].data));
    }
    write_varint(writer->out, fittings->wires.count);
    for (size_t i = 0; i < fittings->wires.count; i++) {
        const Wire *wire = &fittings->wires.items[i];
        write_varint(writer->out, wire->source);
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
}

static Wire decode_wire(RowReader *reader)
{
    Wire wire = {.source = decode_id(reader)};
    wire.source_component = row_read(reader, ROW_NAME);
    wire.source_port = row_read(reader, ROW_NAME);
    wire.target_component = row_read(reader, ROW_NAME);
    wire.target_port = row_read(reader, ROW_NAME);
    return wire;
}

static void decode_fit(RowReader *reader, Step *step)
{
    Decoder *decoder = reader->decoder;
    step->id = decode_id(reader);
    Fittings *fittings = fittings_copy(NULL);
    fittings->chip_grid = decode_id(reader);
    for (uint32_t left = decode_count(decoder, 2, LIMIT_COMPONENTS_PER_BRICK, "the number of components");
         left; left--) {
        const Name type = row_read(reader, ROW_NAME);
        array_push(&fittings->components, (Component){type, decode_data(decoder)});
    }
    for (uint32_t left = decode_count(decoder, 5, UINT32_MAX, "the number of wires"); left; left--)
        array_push(&fittings->wires, decode_wire(reader));
    for (uint32_t left = decode_count(decoder, 29, UINT32_MAX, "the number of joints"); left; left--) {
        const uint32_t entity = decode_id(reader);
        array_push(&fittings->joints, (Joint){entity, decode_pose(decoder, "a joint's pose")});
    }
    if (fittings_are_empty(fittings))
        fittings_release(fittings);
    else
        step->fittings = fittings;
}

static void encode_put_entity(RowWriter *writer, const Step *step)
{
    const Entity *entity = step->entity;
    write_varint(writer->out, entity->index);
    row_write(writer, ROW_NAME, entity->type);
    row_write(writer, ROW_OWNER, entity->owner);
    row_write(writer, ROW_OWNER, entity->original_owner);
    encode_pose(writer->out, entity->pose);
    encode_vec3(writer->out, entity->velocity);
    encode_vec3(writer->out, entity->angular_velocity);
    write_bytes(writer->out, (uint8_t[]){entity->is_frozen, entity->is_asleep, entity->colors_are_linear}, 3);
    write_bytes(writer->out, entity->colors, sizeof entity->colors);
    write_f32(writer->out, entity->life_span);
    write_varint(writer->out, entity->spawn_instance);
    encode_bytes(writer->out, blob_bytes(entity->data));
}

static void decode_put_entity(RowReader *reader, Step *step)
{
    Decoder *decoder = reader->decoder;
    Entity *entity = step->entity = NEW(Entity);
    entity->index = decode_id(reader);
    entity->type = row_read(reader, ROW_NAME);
    entity->owner = (OwnerId)row_read(reader, ROW_OWNER);
    entity->original_owner = (OwnerId)row_read(reader, ROW_OWNER);
    entity->pose = decode_pose(decoder, "an entity's pose");
    entity->velocity = decode_vec3(decoder, FLT_MAX, "an entity's velocity");
    entity->angular_velocity = decode_vec3(decoder, FLT_MAX, "an entity's spin");
    entity->is_frozen = decode_bool(decoder, "an entity's flag");
    entity->is_asleep = decode_bool(decoder, "an entity's flag");
    entity->colors_are_linear = decode_bool(decoder, "an entity's flag");
    for (size_t slot = 0; slot < COUNT_OF(entity->colors); slot++)
        for (size_t channel = 0; channel < COUNT_OF(entity->colors[slot]); channel++)
            entity->colors[slot][channel] = read_u8(&decoder->reader);
    entity->life_span = decode_float(decoder, FLT_MAX, "an entity's life span");
    entity->spawn_instance = decode_id(reader);
    entity->data = decode_data(decoder);
}

static void encode_remove_entity(RowWriter *writer, const Step *step)
{
    write_varint(writer->out, step->entity->index);
}

static void decode_remove_entity(RowReader *reader, Step *step)
{
    step->entity = NEW(Entity);
    step->entity->index = decode_id(reader);
}

static const struct {
    void (*encode)(RowWriter *writer, const Step *step);
    void (*decode)(RowReader *reader, Step *step);
} step_codecs[STEP_KIND_COUNT] = {
    [STEP_ADD] = {encode_add, decode_add},
    [STEP_REMOVE] = {encode_remove, decode_remove},
    [STEP_CHANGE] = {encode_change, decode_change},
    [STEP_FIT] = {encode_fit, decode_fit},
    [STEP_PUT_ENTITY] = {encode_put_entity, decode_put_entity},
    [STEP_REMOVE_ENTITY] = {encode_remove_entity, decode_remove_entity},
};

void edit_encode(RowWriter *writer, const Edit *edit)
{
    write_varint(writer->out, edit->steps.count);
    for (size_t i = 0; i < edit->steps.count; i++) {
        const Step *step = &edit->steps.items[i];
        write_varint(writer->out, step->kind);
        step_codecs[step->kind].encode(writer, step);
    }
}

void edit_decode(RowReader *reader, Edit *out)
{
    Decoder *decoder = reader->decoder;
    const uint32_t most = reader->sender == FROM_CLIENT ? CLIENT_MAX_STEPS : LIMIT_BRICKS;
    for (uint32_t left = decode_count(decoder, 2, most, "the number of steps"); left && decoder_ok(decoder);
         left--) {
        Step step = {.kind = (StepKind)decode_number(decoder, STEP_KIND_COUNT - 1, "a step's kind")};
        step_codecs[step.kind].decode(reader, &step);
        array_push(&out->steps, step);
    }
}
