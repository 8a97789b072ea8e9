// net/part_codec.h: bricks, their fittings and entities as bytes: the parts of edits, patches and chunks.
#pragma once

#include "net/row_codec.h"
#include "world/entity.h"
#include "world/fittings.h"

uint32_t decode_id(Decoder *decoder);

// All but the colour, which more often differs from a neighbour's.
void encode_setting(RowWriter *writer, const Traits *traits);
Traits decode_setting(RowReader *reader);

void encode_brick(RowWriter *writer, const Brick *brick);
Brick decode_brick(RowReader *reader);

// The ids that fittings name go to a stream of their own, which may be the writer's. They are told from
// `near`, the brick's own. Listeners go only where asked for. NULL is none, and the caller releases.
void encode_fittings(RowWriter *writer, const Fittings *fittings, Buffer *ids, BrickId near, bool listeners);
Fittings *decode_fittings(RowReader *reader, Decoder *ids, BrickId near, bool listeners);

void encode_entity(RowWriter *writer, const Entity *entity);
void decode_entity(RowReader *reader, Entity *out); // the caller releases its data

// The step from one id to another, which is short when they are near.
void encode_id_after(Buffer *out, BrickId id, BrickId before);
BrickId decode_id_after(Decoder *decoder, BrickId before);
