#include "net/message.h"

#include "base/text.h"

#include <assert.h>
#include <string.h>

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
    encode_printable(writer->out, message->hello.name, NAME_MAX_BYTES);
    encode_printable(writer->out, message->hello.password, PASSWORD_MAX_BYTES);
}

static void decode_hello(RowReader *reader, Message *message)
{
    Hello *hello = &message->hello;
    decode_printable_into(reader->decoder, hello->name, sizeof hello->name, "the player's name");
    decoder_require(reader->decoder, hello->name[0], "the player's name");
    decode_printable_into(reader->decoder, hello->password, sizeof hello->password, "the password");
}

static ChunkHash decode_hash(Decoder *decoder)
{
    ChunkHash hash = {0};
    const Bytes bytes = read_bytes(&decoder->reader, sizeof hash.bytes);
    if (bytes.size)
        memcpy(hash.bytes, bytes.data, bytes.size);
    return hash;
}

static void encode_hashes(RowWriter *writer, const Message *message)
{
    write_varint(writer->out, message->hashes.count);
    for (size_t i = 0; i < message->hashes.count; i++)
        write_bytes(writer->out, message->hashes.items[i].bytes, sizeof(ChunkHash));
}

static void decode_hashes(RowReader *reader, Message *message)
{
    Decoder *decoder = reader->decoder;
    for (uint32_t left = decode_count(decoder, sizeof(ChunkHash), READY_MAX_HASHES, "the number of chunks");
         left; left--)
        array_push(&message->hashes, decode_hash(decoder));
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
    write_varint(writer->out, message->manner.stroke);
    write_u8(writer->out, message->manner.is_copy);
    write_u8(writer->out, message->manner.keeps_motion);
    if (message->packed.steps)
        write_bytes(writer->out, message->packed.bytes.items, message->packed.bytes.count);
    else
        edit_encode(writer, &message->edit);
}

static void decode_edit(RowReader *reader, Message *message)
{
    message->manner.stroke = decode_number(reader->decoder, UINT32_MAX, "the stroke");
    message->manner.is_copy = decode_bool(reader->decoder, "the edit's flag");
    message->manner.keeps_motion = decode_bool(reader->decoder, "the edit's flag");
    reader->unwelcome = (Error){0};
    if (has_catalog(reader) && !edit_keep_packed(reader->decoder, &message->packed))
        edit_decode(reader, &message->edit);
    if (reader->unwelcome.code != ERR_NONE) {
        edit_free(&message->edit);
        message->text = text_copy(reader->unwelcome.message);
    }
}

static void encode_patch(RowWriter *writer, const Message *message)
{
    patch_encode(writer, &message->patch);
}

static void decode_patch(RowReader *reader, Message *message)
{
    if (has_catalog(reader))
        patch_decode(reader, &message->patch);
}

static void encode_chunk(RowWriter *writer, const Message *message)
{
    const PackedChunk *chunk = &message->chunk;
    write_varint(writer->out, chunk->grid);
    encode_int3(writer->out, chunk->index);
    write_bytes(writer->out, chunk->hash.bytes, sizeof chunk->hash.bytes);
    encode_bytes(writer->out, blob_bytes(chunk->content));
    encode_bytes(writer->out, blob_bytes(chunk->ids));
}

static void decode_chunk(RowReader *reader, Message *message)
{
    Decoder *decoder = reader->decoder;
    PackedChunk *chunk = &message->chunk;
    chunk->grid = decode_number(decoder, UINT32_MAX, "the grid");
    decoder_require(decoder, chunk->grid != 0, "the grid");
    chunk->index = decode_int3(decoder, LIMIT_COORDINATE / CHUNK_SIZE + 1, "the chunk's place");
    chunk->hash = decode_hash(decoder);
    chunk->content = blob_create(decode_bytes(decoder, LIMIT_BLOB_BYTES, "the chunk's size"));
    chunk->ids = blob_create(decode_bytes(decoder, LIMIT_BLOB_BYTES, "the chunk's size"));
}

static void encode_progress(RowWriter *writer, const Message *message)
{
    write_varint(writer->out, message->progress.bricks_in_all);
    write_varint(writer->out, message->progress.bricks_left);
    write_u8(writer->out, message->progress.is_near_whole);
}

static void decode_progress(RowReader *reader, Message *message)
{
    JoinProgress *progress = &message->progress;
    progress->bricks_in_all = decode_number(reader->decoder, UINT32_MAX, "the number of bricks");
    progress->bricks_left = decode_number(reader->decoder, progress->bricks_in_all, "the number of bricks");
    progress->is_near_whole = decode_bool(reader->decoder, "the progress");
}

static void encode_welcome(RowWriter *writer, const Message *message)
{
    write_varint(writer->out, message->welcome.player);
    encode_uuid(writer->out, message->welcome.id);
    encode_printable(writer->out, message->welcome.name, NAME_MAX_BYTES);
    write_varint(writer->out, message->welcome.tick);
    encode_player_state(writer->out, &message->welcome.state);
    write_varint(writer->out, message->welcome.teleports);
}

static void decode_welcome(RowReader *reader, Message *message)
{
    Welcome *welcome = &message->welcome;
    welcome->player = decode_number(reader->decoder, UINT32_MAX, "the player's id");
    welcome->id = decode_uuid(reader->decoder);
    decode_printable_into(reader->decoder, welcome->name, sizeof welcome->name, "the player's name");
    welcome->tick = read_varint(&reader->decoder->reader);
    welcome->state = decode_player_state(reader->decoder);
    welcome->teleports = decode_number(reader->decoder, UINT32_MAX, "the count of teleports");
}

static void encode_applied(RowWriter *writer, const Message *message)
{
    write_varint(writer->out, message->applied.cause);
    write_varint(writer->out, message->applied.first_id);
}

static void decode_applied(RowReader *reader, Message *message)
{
    message->applied.cause = (MessageKind)decode_number(reader->decoder, MESSAGE_REDO, "the cause");
    decoder_require(reader->decoder, message->applied.cause >= MESSAGE_EDIT, "the cause");
    message->applied.first_id = decode_number(reader->decoder, LIMIT_BRICK_IDS, "a brick's id");
}

static void encode_refused(RowWriter *writer, const Message *message)
{
    write_varint(writer->out, message->refused.cause);
    write_varint(writer->out, message->refused.code);
}

static void decode_refused(RowReader *reader, Message *message)
{
    message->refused.cause = (MessageKind)decode_number(reader->decoder, MESSAGE_HANDLE, "the cause");
    message->refused.code = (Err)decode_number(reader->decoder, ERR_DENIED, "the error");
    decoder_require(reader->decoder, message->refused.code != ERR_NONE, "the error");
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

static void encode_environment(RowWriter *writer, const Message *message)
{
    Environment environment = message->environment;
    for (size_t i = 0; i < environment_field_count(); i++)
        for (int part = 0; part < environment_float_count(environment_field_at(i)); part++)
            write_f32(writer->out, environment_floats(&environment, environment_field_at(i))[part]);
}

static void decode_environment(RowReader *reader, Message *message)
{
    for (size_t i = 0; i < environment_field_count(); i++)
        for (int part = 0; part < environment_float_count(environment_field_at(i)); part++)
            environment_floats(&message->environment, environment_field_at(i))[part] =
                read_f32(&reader->decoder->reader);
    Environment clamped = message->environment;
    environment_clamp(&clamped);
    decoder_require(reader->decoder, environments_equal(&clamped, &message->environment), "the environment");
}

// Those that other files know the bytes of.
#define PLAIN_FIELD(name) \
    static void encode_##name##_field(RowWriter *writer, const Message *message) \
    { \
        encode_##name(writer->out, &message->name); \
    } \
    static void decode_##name##_field(RowReader *reader, Message *message) \
    { \
        decode_##name(reader->decoder, &message->name); \
    }

PLAIN_FIELD(inputs)
PLAIN_FIELD(players)
PLAIN_FIELD(roster)
PLAIN_FIELD(line)
PLAIN_FIELD(completions)
PLAIN_FIELD(zones)
PLAIN_FIELD(piece)
PLAIN_FIELD(timeline)
PLAIN_FIELD(interaction)
PLAIN_FIELD(watched)
PLAIN_FIELD(readings)
PLAIN_FIELD(baked)
PLAIN_FIELD(handling)
PLAIN_FIELD(train)
PLAIN_FIELD(looks)
PLAIN_FIELD(vitals)
PLAIN_FIELD(wielding)
PLAIN_FIELD(happenings)
PLAIN_FIELD(widgets)
PLAIN_FIELD(cues)
PLAIN_FIELD(ears)
PLAIN_FIELD(voice_rules)
PLAIN_FIELD(spoken)
PLAIN_FIELD(voices)

// The same, for those that are so large that a Message only points to them.
#define BOXED_FIELD(name, Type) \
    static void encode_##name##_field(RowWriter *writer, const Message *message) \
    { \
        encode_##name(writer->out, message->name); \
    } \
    static void decode_##name##_field(RowReader *reader, Message *message) \
    { \
        decode_##name(reader->decoder, message->name = NEW(Type)); \
    }

BOXED_FIELD(inventory, Inventory)
BOXED_FIELD(arms, Arms)
BOXED_FIELD(screen_text, ScreenText)
BOXED_FIELD(mode, Mode)
BOXED_FIELD(standings, Standings)

// A message is one byte for its kind, and then its fields in order.

typedef struct {
    void (*encode)(RowWriter *writer, const Message *message);
    void (*decode)(RowReader *reader, Message *message);
} Field;

typedef struct {
    const char *name;
    Sender sender;
    Delivery delivery;
    Field fields[4]; // ends with an empty one
} MessageDef;

#define FIELD(name) \
    { \
        encode_##name, decode_##name \
    }
#define UP FROM_CLIENT, DELIVERY_SURE
#define DOWN FROM_SERVER, DELIVERY_SURE

static const MessageDef message_defs[MESSAGE_KIND_COUNT] = {
    [MESSAGE_HELLO] = {"hello", UP, {FIELD(hello)}},
    [MESSAGE_READY] = {"ready", UP, {FIELD(request), FIELD(hashes)}},
    [MESSAGE_INPUT] = {"input", FROM_CLIENT, DELIVERY_LATEST, {FIELD(inputs_field)}},
    [MESSAGE_EDIT] = {"edit", UP, {FIELD(request), FIELD(edit)}},
    [MESSAGE_UNDO] = {"undo", UP, {FIELD(request)}},
    [MESSAGE_REDO] = {"redo", UP, {FIELD(request)}},
    [MESSAGE_SAVE] = {"save", UP, {FIELD(request)}},
    [MESSAGE_RESPAWN] = {"respawn", UP, {FIELD(request)}},
    [MESSAGE_SAY] = {"say", UP, {FIELD(words)}},
    [MESSAGE_COMPLETE] = {"complete", UP, {FIELD(request), FIELD(words)}},
    [MESSAGE_UPLOAD] = {"upload", UP, {FIELD(request), FIELD(piece_field)}},
    [MESSAGE_ARRANGE] = {"arrange", UP, {FIELD(inventory_field)}},
    [MESSAGE_RECALL] = {"recall", UP, {{0}}},
    [MESSAGE_INTERACT] = {"interact", UP, {FIELD(interaction_field)}},
    [MESSAGE_WATCH] = {"watch", UP, {FIELD(request), FIELD(watched_field)}},
    [MESSAGE_BAKE] = {"bake", UP, {FIELD(request), FIELD(baked_field)}},
    [MESSAGE_HANDLE] = {"handle", UP, {FIELD(request), FIELD(handling_field)}},
    [MESSAGE_WELCOME] = {"welcome", DOWN, {FIELD(request), FIELD(welcome), FIELD(words)}},
    [MESSAGE_CHUNK] = {"chunk", DOWN, {FIELD(chunk)}},
    [MESSAGE_PATCH] = {"patch", DOWN, {FIELD(patch)}},
    [MESSAGE_PROGRESS] = {"progress", DOWN, {FIELD(progress)}},
    [MESSAGE_APPLIED] = {"applied", DOWN, {FIELD(request), FIELD(applied), FIELD(words)}},
    [MESSAGE_REFUSED] = {"refused", DOWN, {FIELD(request), FIELD(refused), FIELD(words)}},
    [MESSAGE_PLAYERS] = {"players", FROM_SERVER, DELIVERY_LATEST, {FIELD(players_field)}},
    [MESSAGE_ROSTER] = {"roster", DOWN, {FIELD(roster_field)}},
    [MESSAGE_LINE] = {"line", DOWN, {FIELD(line_field), FIELD(words)}},
    [MESSAGE_COMPLETIONS] = {"completions", DOWN, {FIELD(request), FIELD(completions_field)}},
    [MESSAGE_ZONES] = {"zones", DOWN, {FIELD(zones_field)}},
    [MESSAGE_DOWNLOAD] = {"download", DOWN, {FIELD(piece_field)}},
    [MESSAGE_SAVE_STATUS] = {"save status", DOWN, {FIELD(save), FIELD(words)}},
    [MESSAGE_NOTICE] = {"notice", DOWN, {FIELD(words)}},
    [MESSAGE_INVENTORY] = {"inventory", DOWN, {FIELD(inventory_field)}},
    [MESSAGE_TIMELINE] = {"timeline", DOWN, {FIELD(timeline_field)}},
    [MESSAGE_READINGS] = {"readings", DOWN, {FIELD(request), FIELD(readings_field)}},
    [MESSAGE_SCREEN_TEXT] = {"screen text", DOWN, {FIELD(screen_text_field)}},
    [MESSAGE_BAKED] = {"baked", DOWN, {FIELD(request), FIELD(baked_field)}},
    [MESSAGE_TRAIN] = {"train", DOWN, {FIELD(train_field)}},
    [MESSAGE_ENVIRONMENT] = {"environment", DOWN, {FIELD(environment)}},
    [MESSAGE_PACKS] = {"packs", DOWN, {FIELD(hashes)}},
    [MESSAGE_PACK] = {"pack", DOWN, {FIELD(piece_field)}},
    [MESSAGE_WANT_PACKS] = {"want packs", UP, {FIELD(hashes)}},
    [MESSAGE_DRESS] = {"dress", UP, {FIELD(looks_field)}},
    [MESSAGE_VITALS] = {"vitals", DOWN, {FIELD(vitals_field), FIELD(words)}},
    [MESSAGE_WIELD] = {"wield", UP, {FIELD(wielding_field)}},
    [MESSAGE_ARMS] = {"arms", DOWN, {FIELD(arms_field)}},
    [MESSAGE_HAPPENINGS] = {"happenings", DOWN, {FIELD(happenings_field)}},
    [MESSAGE_MODE] = {"mode", DOWN, {FIELD(mode_field)}},
    [MESSAGE_STANDINGS] = {"standings", DOWN, {FIELD(standings_field)}},
    [MESSAGE_WIDGETS] = {"widgets", DOWN, {FIELD(widgets_field)}},
    [MESSAGE_CUES] = {"cues", DOWN, {FIELD(cues_field)}},
    [MESSAGE_EARS] = {"ears", UP, {FIELD(ears_field)}},
    [MESSAGE_VOICE_RULES] = {"voice rules", DOWN, {FIELD(voice_rules_field)}},
    [MESSAGE_SPEAK] = {"speak", FROM_CLIENT, DELIVERY_LATEST, {FIELD(spoken_field)}},
    [MESSAGE_VOICES] = {"voices", FROM_SERVER, DELIVERY_LATEST, {FIELD(voices_field)}},
};

Sender message_sender(MessageKind kind)
{
    assert(kind < MESSAGE_KIND_COUNT);
    return message_defs[kind].sender;
}

Delivery message_delivery(MessageKind kind)
{
    assert(kind < MESSAGE_KIND_COUNT);
    return message_defs[kind].delivery;
}

const char *message_name(MessageKind kind)
{
    assert(kind < MESSAGE_KIND_COUNT);
    return message_defs[kind].name;
}

void message_free(Message *message)
{
    array_free(&message->hashes);
    edit_free(&message->edit);
    array_free(&message->packed.bytes);
    array_free(&message->piece.bytes);
    world_destroy(message->world);
    packed_chunk_free(&message->chunk);
    patch_free(&message->patch);
    players_free(&message->players);
    roster_news_free(&message->roster);
    completion_list_free(&message->completions);
    array_free(&message->zones);
    free(message->text);
    free(message->inventory);
    array_free(&message->timeline.steps);
    array_free(&message->watched);
    array_free(&message->readings.changes);
    free(message->screen_text);
    free(message->arms);
    free(message->mode);
    if (message->standings)
        array_free(&message->standings->rows);
    free(message->standings);
    array_free(&message->widgets);
    array_free(&message->cues);
    array_free(&message->ears.muted);
    array_free(&message->voices);
    array_free(&message->happenings);
    baked_list_free(&message->baked);
    train_shape_free(&message->train);
    *message = (Message){0};
}

void message_encode(const Message *message, RowWriter *writer)
{
    assert(message_sender(message->kind) == writer->sender);
    write_u8(writer->out, (uint8_t)message->kind);
    for (const Field *field = message_defs[message->kind].fields; field->encode; field++)
        field->encode(writer, message);
}

Err message_decode(Bytes bytes, RowReader *reader, Message *out, Error *error)
{
    *out = (Message){0};
    const Sender sender = reader->sender;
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
    reader->decoder = &decoder;
    for (const Field *field = message_defs[kind].fields; field->decode; field++)
        field->decode(reader, out);
    reader->decoder = NULL;
    const Err result = decoder_finish(&decoder, error);
    if (result != ERR_NONE) {
        error_prefix(error, "message \"%s\"", message_defs[kind].name);
        message_free(out);
    }
    return result;
}
