#include "net/wiring.h"

#include "world/limits.h"
#include "world/value.h"

#include <float.h>

void baked_list_free(BakedList *list)
{
    for (size_t i = 0; i < list->count; i++) {
        free(list->items[i].type);
        blob_release(list->items[i].data);
    }
    array_free(list);
}

void encode_interaction(Buffer *out, const Interaction *interaction)
{
    write_u8(out, interaction->is_down);
    write_u8(out, interaction->gets_up);
    encode_vec3(out, interaction->point);
}

void decode_interaction(Decoder *decoder, Interaction *out)
{
    out->is_down = decode_bool(decoder, "the press");
    out->gets_up = decode_bool(decoder, "the press");
    out->point = decode_vec3(decoder, LIMIT_COORDINATE, "the point");
}

void encode_watched(Buffer *out, const WatchList *list)
{
    write_varint(out, list->count);
    for (const Watched *watched = list->items; watched && watched < list->items + list->count; watched++) {
        write_varint(out, watched->brick);
        encode_printable(out, watched->component, WATCH_NAME_BYTES - 1);
        encode_printable(out, watched->port, WATCH_NAME_BYTES - 1);
        write_u8(out, watched->is_probe);
    }
}

void decode_watched(Decoder *decoder, WatchList *out)
{
    int probes = 0;
    for (uint32_t left = decode_count(decoder, 4, WATCH_MOST, "the number of ports"); left; left--) {
        Watched watched = {.brick = decode_number(decoder, UINT32_MAX, "a brick's id")};
        decode_printable_into(decoder, watched.component, sizeof watched.component, "a component");
        decode_printable_into(decoder, watched.port, sizeof watched.port, "a port");
        probes += watched.is_probe = decode_bool(decoder, "a port's flag");
        array_push(out, watched);
    }
    decoder_require(decoder, probes <= WATCH_MOST_PROBES, "the number of probes");
}

void encode_readings(Buffer *out, const Readings *readings)
{
    write_varint(out, readings->tick);
    write_u8(out, readings->is_paused);
    write_varint(out, readings->speed);
    write_varint(out, readings->changes.count);
    for (size_t i = 0; i < readings->changes.count; i++) {
        const WireReading *reading = &readings->changes.items[i];
        write_varint(out, reading->index);
        write_varint(out, reading->age);
        write_u8(out, reading->type);
        write_u8(out, reading->is_hidden);
        write_f32(out, reading->number);
        encode_printable(out, reading->text, READING_TEXT_BYTES - 1);
    }
}

void decode_readings(Decoder *decoder, Readings *out)
{
    out->tick = read_varint(&decoder->reader);
    out->is_paused = decode_bool(decoder, "the clock's flag");
    out->speed = decode_number(decoder, UINT16_MAX, "the clock's speed");
    for (uint32_t left = decode_count(decoder, 9, READINGS_MOST, "the number of values"); left; left--) {
        WireReading reading = {.index = decode_number(decoder, WATCH_MOST - 1, "a value's port")};
        reading.age = decode_number(decoder, UINT32_MAX, "a value's age");
        reading.type = read_u8(&decoder->reader);
        reading.is_hidden = decode_bool(decoder, "a value's flag");
        reading.number = decode_float(decoder, FLT_MAX, "a value");
        decode_printable_into(decoder, reading.text, sizeof reading.text, "a value's text");
        array_push(&out->changes, reading);
    }
}

void encode_screen_text(Buffer *out, const ScreenText *text)
{
    write_varint(out, text->id);
    encode_printable(out, text->text, SCREEN_TEXT_BYTES - 1);
    encode_rgb(out, text->color);
    write_u8(out, text->opacity);
    write_u8(out, text->size);
    for (int axis = 0; axis < 2; axis++) {
        write_f32(out, text->anchor[axis]);
        write_f32(out, text->position[axis]);
    }
    write_f32(out, text->seconds);
}

void decode_screen_text(Decoder *decoder, ScreenText *out)
{
    out->id = read_varint(&decoder->reader);
    decode_printable_into(decoder, out->text, sizeof out->text, "the text");
    out->color = decode_rgb(decoder);
    out->opacity = read_u8(&decoder->reader);
    out->size = read_u8(&decoder->reader);
    for (int axis = 0; axis < 2; axis++) {
        out->anchor[axis] = decode_float(decoder, 1, "the text's anchor");
        out->position[axis] = decode_float(decoder, 4096, "the text's position");
    }
    out->seconds = decode_float(decoder, 1e6F, "the text's time");
}

void encode_baked(Buffer *out, const BakedList *list)
{
    write_varint(out, list->count);
    for (size_t i = 0; i < list->count; i++) {
        write_varint(out, list->items[i].brick);
        encode_printable(out, list->items[i].type, LIMIT_NAME_BYTES);
        encode_bytes(out, blob_bytes(list->items[i].data));
    }
}

void decode_baked(Decoder *decoder, BakedList *out)
{
    for (uint32_t left = decode_count(decoder, 3, BAKE_MOST_BRICKS, "the number of gates"); left; left--) {
        Baked baked = {.brick = decode_number(decoder, UINT32_MAX, "a brick's id")};
        baked.type = decode_printable(decoder, LIMIT_NAME_BYTES, "a component");
        const Bytes data = decode_bytes(decoder, LIMIT_VALUE_BYTES, "a gate's data");
        Error cause;
        baked.data =
            data.size && decoder_adopt(decoder, value_check(data, &cause), &cause) ? blob_create(data) : NULL;
        array_push(out, baked);
    }
}
