#include "net/message.h"

#include "base/text.h"
#include "net/edit_codec.h"

#include <assert.h>
#include <float.h>
#include <string.h>

// Text that people will read.

// The caller frees it.
static char *printable_copy(const char *text, size_t most_bytes)
{
    char *copy = text_from_bytes(text, strnlen(text, most_bytes));
    text_make_printable(copy);
    return copy;
}

static void encode_printable(Buffer *out, const char *text, size_t most_bytes)
{
    char *copy = printable_copy(text ? text : "", most_bytes);
    encode_text(out, copy);
    free(copy);
}

static char *decode_printable(Decoder *decoder, uint32_t most_bytes, const char *what)
{
    char *text = decode_text(decoder, most_bytes, what), *clean = printable_copy(text, most_bytes);
    decoder_require(decoder, strcmp(text, clean) == 0, what);
    free(clean);
    return text;
}

static void encode_state(Buffer *out, const PlayerState *state)
{
    encode_vec3(out, state->position);
    encode_vec3(out, state->velocity);
    encode_vec3(out, vec3(state->yaw, state->pitch, state->eye_height));
    write_varint(out, state->stance);
    write_u8(out, state->coyote_ticks);
    write_u8(out, state->jump_ticks);
}

static PlayerState decode_state(Decoder *decoder)
{
    PlayerState state = {.position = decode_vec3(decoder, LIMIT_COORDINATE, "a player's position")};
    state.velocity = decode_vec3(decoder, LIMIT_COORDINATE, "a player's velocity");
    state.yaw = decode_float(decoder, FLT_MAX, "a player's yaw");
    state.pitch = decode_float(decoder, PI / 2, "a player's pitch");
    state.eye_height = decode_float(decoder, LIMIT_HALF_EXTENT, "a player's eye height");
    state.stance = (uint8_t)decode_number(decoder, STANCE_ALL, "a player's stance");
    state.coyote_ticks = read_u8(&decoder->reader);
    state.jump_ticks = read_u8(&decoder->reader);
    return state;
}

// The fields that messages are made of.

static void encode_request(RowWriter *writer, const Message *message)
{
    write_varint(writer->out, message->request);
}

static void decode_request(RowReader *reader, Message *message)
{
    message->request = decode_number(reader->decoder, UINT32_MAX, "the request's number");
}

static void encode_hello(RowWriter *writer, const Message *message)
{
    write_varint(writer->out, PROTOCOL_VERSION);
    encode_uuid(writer->out, message->hello.id);
    encode_printable(writer->out, message->hello.name, PLAYER_NAME_MAX_BYTES);
}

static void decode_hello(RowReader *reader, Message *message)
{
    Decoder *decoder = reader->decoder;
    const uint32_t version = decode_number(decoder, UINT32_MAX, "the version");
    if (version != PROTOCOL_VERSION) {
        Error cause;
        const Err result =
            error_set(&cause, ERR_UNSUPPORTED, "the %s is older: protocol %u against %d",
                      version < PROTOCOL_VERSION ? "client" : "server", version, PROTOCOL_VERSION);
        decoder_adopt(decoder, result, &cause);
    }
    message->hello.id = decode_uuid(decoder);
    char *name = decode_printable(decoder, PLAYER_NAME_MAX_BYTES, "the player's name");
    if (decoder_require(decoder, *name != 0, "the player's name"))
        memcpy(message->hello.name, name, strlen(name) + 1);
    free(name);
}

static float within(float value, float limit)
{
    return isnan(value) ? 0 : float_clamp(value, -limit, limit);
}

static void encode_input(RowWriter *writer, const Message *message)
{
    const PlayerInput *input = &message->input;
    write_f32(writer->out, within(input->forward, 1));
    write_f32(writer->out, within(input->right, 1));
    write_f32(writer->out, within(input->yaw, FLT_MAX));
    write_f32(writer->out, within(input->pitch, PI / 2));
    write_varint(writer->out, input->buttons & BUTTON_ALL);
}

static void decode_input(RowReader *reader, Message *message)
{
    PlayerInput *input = &message->input;
    input->forward = decode_float(reader->decoder, 1, "the move");
    input->right = decode_float(reader->decoder, 1, "the move");
    input->yaw = decode_float(reader->decoder, FLT_MAX, "the yaw");
    input->pitch = decode_float(reader->decoder, PI / 2, "the pitch");
    input->buttons = (uint8_t)decode_number(reader->decoder, BUTTON_ALL, "the set of buttons");
}

static bool has_catalog(RowReader *reader)
{
    Error cause;
    const Err result =
        reader->catalog ? ERR_NONE : error_set(&cause, ERR_INVALID, "it came before the world");
    return decoder_adopt(reader->decoder, result, &cause);
}

static void encode_edit(RowWriter *writer, const Message *message)
{
    edit_encode(writer, &message->edit);
}

static void decode_edit(RowReader *reader, Message *message)
{
    if (has_catalog(reader))
        edit_decode(reader, &message->edit);
}

static void encode_welcome(RowWriter *writer, const Message *message)
{
    write_varint(writer->out, message->welcome.player);
    row_write(writer, ROW_OWNER, message->welcome.owner);
    write_varint(writer->out, message->welcome.tick);
    encode_state(writer->out, &message->welcome.state);
}

static void decode_welcome(RowReader *reader, Message *message)
{
    if (!has_catalog(reader))
        return;
    message->welcome.player = decode_number(reader->decoder, UINT32_MAX, "the player's id");
    message->welcome.owner = (OwnerId)row_read(reader, ROW_OWNER);
    message->welcome.tick = read_varint(&reader->decoder->reader);
    message->welcome.state = decode_state(reader->decoder);
}

static void encode_applied(RowWriter *writer, const Message *message)
{
    write_varint(writer->out, message->applied.author);
    write_varint(writer->out, message->applied.cause);
}

static void decode_applied(RowReader *reader, Message *message)
{
    message->applied.author = decode_number(reader->decoder, UINT32_MAX, "the author");
    message->applied.cause = (MessageKind)decode_number(reader->decoder, MESSAGE_REDO, "the cause");
    decoder_require(reader->decoder, message->applied.cause >= MESSAGE_EDIT, "the cause");
}

static void encode_refused(RowWriter *writer, const Message *message)
{
    write_varint(writer->out, message->refused.cause);
    write_varint(writer->out, message->refused.code);
}

static void decode_refused(RowReader *reader, Message *message)
{
    message->refused.cause = (MessageKind)decode_number(reader->decoder, MESSAGE_RESPAWN, "the cause");
    message->refused.code = (Err)decode_number(reader->decoder, ERR_DENIED, "the error");
    decoder_require(reader->decoder, message->refused.code != ERR_NONE, "the error");
}

static void encode_players(RowWriter *writer, const Message *message)
{
    write_varint(writer->out, message->players.tick);
    write_varint(writer->out, message->players.updates.count);
    for (size_t i = 0; i < message->players.updates.count; i++) {
        const PlayerUpdate *update = &message->players.updates.items[i];
        write_varint(writer->out, update->id);
        write_varint(writer->out, update->teleports);
        write_varint(writer->out, update->input_sequence);
        encode_state(writer->out, &update->state);
    }
}

static void decode_players(RowReader *reader, Message *message)
{
    enum { LEAST_UPDATE_BYTES = 42 };
    Decoder *decoder = reader->decoder;
    message->players.tick = read_varint(&decoder->reader);
    for (uint32_t left = decode_count(decoder, LEAST_UPDATE_BYTES, UINT16_MAX, "the number of players"); left;
         left--) {
        PlayerUpdate update = {.id = decode_number(decoder, UINT32_MAX, "a player's id")};
        update.teleports = decode_number(decoder, UINT32_MAX, "the count of teleports");
        update.input_sequence = decode_number(decoder, UINT32_MAX, "an input's number");
        update.state = decode_state(decoder);
        array_push(&message->players.updates, update);
    }
}

static void encode_save(RowWriter *writer, const Message *message)
{
    write_varint(writer->out, message->save.phase);
    write_u8(writer->out, message->save.is_automatic);
    write_u8(writer->out, message->save.has_unsaved_changes);
}

static void decode_save(RowReader *reader, Message *message)
{
    message->save.phase = (SavePhase)decode_number(reader->decoder, SAVE_PHASE_COUNT - 1, "the save's phase");
    message->save.is_automatic = decode_bool(reader->decoder, "the save's flag");
    message->save.has_unsaved_changes = decode_bool(reader->decoder, "the save's flag");
}

static void encode_words(RowWriter *writer, const Message *message)
{
    encode_printable(writer->out, message->text, MESSAGE_MAX_TEXT_BYTES);
}

static void decode_words(RowReader *reader, Message *message)
{
    message->text = decode_printable(reader->decoder, MESSAGE_MAX_TEXT_BYTES, "the text");
}

// A message is one byte for its kind, and then its fields in order.

typedef struct {
    void (*encode)(RowWriter *writer, const Message *message);
    void (*decode)(RowReader *reader, Message *message);
} Field;

typedef struct {
    const char *name;
    Sender sender;
    Field fields[4]; // ends with an empty one
} MessageDef;

#define FIELD(name) \
    { \
        encode_##name, decode_##name \
    }

static const MessageDef message_defs[MESSAGE_KIND_COUNT] = {
    [MESSAGE_HELLO] = {"hello", FROM_CLIENT, {FIELD(hello)}},
    [MESSAGE_INPUT] = {"input", FROM_CLIENT, {FIELD(request), FIELD(input)}},
    [MESSAGE_EDIT] = {"edit", FROM_CLIENT, {FIELD(request), FIELD(edit)}},
    [MESSAGE_UNDO] = {"undo", FROM_CLIENT, {FIELD(request)}},
    [MESSAGE_REDO] = {"redo", FROM_CLIENT, {FIELD(request)}},
    [MESSAGE_SAVE] = {"save", FROM_CLIENT, {FIELD(request)}},
    [MESSAGE_RESPAWN] = {"respawn", FROM_CLIENT, {FIELD(request)}},
    [MESSAGE_WELCOME] = {"welcome", FROM_SERVER, {FIELD(welcome)}},
    [MESSAGE_APPLIED] = {"applied", FROM_SERVER, {FIELD(request), FIELD(applied), FIELD(edit)}},
    [MESSAGE_REFUSED] = {"refused", FROM_SERVER, {FIELD(request), FIELD(refused), FIELD(words)}},
    [MESSAGE_PLAYERS] = {"players", FROM_SERVER, {FIELD(players)}},
    [MESSAGE_SAVE_STATUS] = {"save status", FROM_SERVER, {FIELD(save), FIELD(words)}},
    [MESSAGE_NOTICE] = {"notice", FROM_SERVER, {FIELD(words)}},
};

const char *message_name(MessageKind kind)
{
    assert(kind < MESSAGE_KIND_COUNT);
    return message_defs[kind].name;
}

void message_free(Message *message)
{
    edit_free(&message->edit);
    if (message->world)
        world_destroy(message->world);
    array_free(&message->players.updates);
    free(message->text);
    *message = (Message){0};
}

void message_encode(const Message *message, const Catalog *catalog, Buffer *out)
{
    assert(message->kind < MESSAGE_KIND_COUNT);
    const MessageDef *def = &message_defs[message->kind];
    RowWriter writer = {.out = out, .catalog = catalog, .sender = def->sender};
    write_u8(out, (uint8_t)message->kind);
    for (const Field *field = def->fields; field->encode; field++)
        field->encode(&writer, message);
    row_writer_free(&writer);
}

Err message_decode(Bytes bytes, Sender sender, Catalog *catalog, Message *out, Error *error)
{
    *out = (Message){0};
    if (bytes.size == 0)
        return error_set(error, ERR_TRUNCATED, "a message is empty");
    if (bytes.size > (sender == FROM_CLIENT ? MESSAGE_MAX_BYTES : (size_t)LIMIT_BLOB_BYTES))
        return error_set(error, ERR_LIMIT, "a message is too large: %zu bytes", bytes.size);
    Decoder decoder = {.reader = reader_of(bytes)};
    const uint8_t kind = read_u8(&decoder.reader);
    if (kind >= MESSAGE_KIND_COUNT || message_defs[kind].sender != sender)
        return error_set(error, ERR_CORRUPT, "a %s sends no message of kind %u",
                         sender == FROM_CLIENT ? "client" : "server", kind);

    out->kind = (MessageKind)kind;
    RowReader reader = {.decoder = &decoder, .catalog = catalog, .sender = sender};
    for (const Field *field = message_defs[kind].fields; field->decode; field++)
        field->decode(&reader, out);
    row_reader_free(&reader);
    const Err result = decoder_finish(&decoder, error);
    if (result != ERR_NONE) {
        error_prefix(error, "message \"%s\"", message_defs[kind].name);
        message_free(out);
    }
    return result;
}
