#include "server/recording/hooks.h"

#include "base/text.h"

#include "game/records.h"
#include "game/wiring.h"
#include "net/part_codec.h"
#include "server/keeping/state.h"
#include "server/list_files.h"
#include "server/talk_state.h"

#include <inttypes.h>

// A parcel's first byte on the tape.
enum { CAME_LATEST = DELIVERY_LATEST, CAME_THE_END };

static void enter(const Server *server, TapeStep step, Buffer details)
{
    tape_enter(server->tape, step, server->game ? server->game->now : server->time_set_to,
               buffer_bytes(&details));
    array_free(&details);
}

Err recording_start(Server *server, const World *world, Error *error)
{
    const ServerOptions *options = &server->options;
    Buffer details = {0};
    if (options->recording_path) {
        TRY(tape_create(options->recording_path, &server->tape, error));
        const Session *session = &server->keeper->session;
        write_u8(&details, options->bars_scripts);
        cargo_encode_settings(&server->settings, &details);
        cargo_encode_data_folder(options->data_folder, &details);
        cargo_encode_world(world, &session->recovery, session->title, options->jobs, &details);
        server_log(server, "Recording", "all that reaches this server goes into %s", options->recording_path);
    }
    enter(server, TAPE_START, details);
    return ERR_NONE;
}

void recording_enter_arrival(const Server *server, Peer peer)
{
    Buffer details = {0};
    encode_uuid(&details, peer.id);
    encode_text(&details, peer.address);
    enter(server, TAPE_ARRIVAL, details);
}

void recording_enter_settings(const Server *server, const Settings *settings)
{
    Buffer details = {0};
    if (tape_is_recording(server->tape))
        cargo_encode_settings(settings, &details);
    enter(server, TAPE_SETTINGS, details);
}

// Unlike the state's hash, it costs nothing for bricks. It is never zero.
static uint64_t digest_of(Game *game)
{
    uint64_t hash = hash_join(hash_join(world_brick_count(game->world), world_next_brick_id(game->world)),
                              machinery_state_hash(game));
    for (size_t i = 0; i < game->characters.count; i++) {
        const Member *member = game->characters.items[i];
        hash = hash_join(hash_join(hash, hash_bytes(&member->player.state.position, sizeof(Vec3))),
                         hash_bytes(&member->life.damage, sizeof(float)));
    }
    return hash | 1;
}

void recording_end_tick(Server *server)
{
    Error fault;
    if (tape_take_fault(server->tape, &fault))
        server_log(server, "Recording", "it ends here: %s", fault.message);
    if (!server->tape || server->game->tick % TICKS_PER_SECOND)
        return;
    const uint64_t digest = digest_of(server->game),
                   recorded = tape_number(server->tape, SOURCE_DIGEST, digest);
    if (recorded && recorded != digest && !server->replay_fault.code)
        error_record(&server->replay_fault, ERR_INVALID,
                     "the replay has left the recorded game in the second before");
}

void recording_stop(Server *server)
{
    if (!tape_is_recording(server->tape))
        return;
    const uint64_t hash = game_state_hash(server->game, server->options.jobs);
    Buffer details = {0};
    write_u64(&details, hash);
    enter(server, TAPE_END, details);
    server_log(server, "Recording", "it ends after %" PRIu64 " ticks, with the state_hash %016" PRIx64,
               server->game->tick, hash);
    tape_close(server->tape);
    server->tape = NULL;
}

// What people say aloud is not kept: the game never looks inside it.
static void write_parcel(const Parcel *parcel, Buffer *out)
{
    Message speech = {0};
    write_u8(out, (uint8_t)parcel->delivery);
    if (parcel->bytes.count && *parcel->bytes.items == MESSAGE_SPEAK &&
        message_decode(buffer_bytes(&parcel->bytes), &(RowReader){.sender = FROM_CLIENT}, &speech, NULL) ==
            ERR_NONE)
        message_encode(&(Message){.kind = MESSAGE_SPEAK}, &(RowWriter){.out = out, .sender = FROM_CLIENT});
    else
        write_bytes(out, parcel->bytes.items, parcel->bytes.count);
    message_free(&speech);
}

LinkResult recording_receive(const Server *server, Client *client, Catalog *catalog, Message *out,
                             Error *error)
{
    if (!server->tape)
        return link_receive(client->link, catalog, out, error);
    const bool is_replay = tape_is_replaying(server->tape);
    Parcel parcel = {0};
    Buffer taped = {0};
    PipeResult received = is_replay ? PIPE_EMPTY : pipe_receive(link_pipe(client->link), &parcel, error);
    if (received == PIPE_PARCEL)
        write_parcel(&parcel, &taped);
    else if (received == PIPE_CLOSED)
        write_u8(&taped, CAME_THE_END);
    tape_bytes(server->tape, SOURCE_PARCEL, &taped);
    if (is_replay && taped.count) {
        received = *taped.items >= CAME_THE_END ? PIPE_CLOSED : PIPE_PARCEL;
        parcel.delivery = *taped.items == CAME_LATEST ? DELIVERY_LATEST : DELIVERY_SURE;
        write_bytes(&parcel.bytes, taped.items + 1, taped.count - 1);
    }
    array_free(&taped);
    return link_take(client->link, received, parcel, catalog, out, error);
}

static bool finish(Server *server, Decoder *decoder)
{
    Error error;
    const Err result = decoder_finish(decoder, &error);
    if (result && !server->replay_fault.code)
        server->replay_fault = error;
    return !result;
}

Err recording_pass_files(const Server *server, Err live, About *files, Error *error)
{
    Buffer bytes = {0};
    if (tape_is_recording(server->tape))
        cargo_encode_files(files, &bytes);
    const Err result = tape_outcome(server->tape, SOURCE_FILE, live, &bytes, error);
    if (tape_is_replaying(server->tape)) {
        about_free(files);
        *files =
            result ? (About){0} : cargo_decode_files(&(Decoder){.reader = reader_of(buffer_bytes(&bytes))});
    }
    array_free(&bytes);
    return result;
}

void recording_pass_lists(Server *server)
{
    const char *folder = server->options.data_folder;
    Buffer bytes = {0};
    if (tape_is_recording(server->tape) && clerk_save(server->talk->clerk, NULL) == ERR_NONE)
        cargo_encode_data_folder(folder, &bytes);
    tape_bytes(server->tape, SOURCE_FILE, &bytes);
    if (bytes.count && tape_is_replaying(server->tape)) {
        Decoder decoder = {.reader = reader_of(buffer_bytes(&bytes))};
        Error error;
        (void)!clerk_save(server->talk->clerk, NULL); // so that it writes nothing meanwhile
        cargo_decode_data_folder(&decoder, folder);
        decoder_adopt(&decoder, clerk_read(server->talk->clerk, &error), &error);
        finish(server, &decoder);
    }
    array_free(&bytes);
}

void recording_note_world(const Server *server, const Session *session)
{
    Buffer bytes = {0};
    if (!tape_is_recording(server->tape))
        return;
    cargo_encode_world(session->world, &session->recovery, session->title, server->options.jobs, &bytes);
    tape_bytes(server->tape, SOURCE_WORLD, &bytes);
    array_free(&bytes);
}

void recording_note_bricks(const Server *server, Uuid caller, const World *world, const Loading *loading)
{
    Buffer bytes = {0};
    if (!tape_is_recording(server->tape))
        return;
    cargo_encode_world(world, &(Recovery){0}, "", server->options.jobs, &bytes);
    encode_uuid(&bytes, caller);
    encode_int3(&bytes, loading->offset);
    write_u8(&bytes, loading->gives_to_actor);
    tape_bytes(server->tape, SOURCE_BRICKS, &bytes);
    array_free(&bytes);
}

static void replay_task(Server *server, TapeSource source)
{
    Buffer bytes = {0};
    tape_bytes(server->tape, source, &bytes);
    Decoder decoder = {.reader = reader_of(buffer_bytes(&bytes))};
    Session session = {0};
    if (bytes.count) {
        cargo_decode_world(&decoder, server->options.jobs, &session);
        decoder_require(&decoder, !server->game->is_staging, "the time of a load");
    }
    if (bytes.count && source == SOURCE_BRICKS) {
        const Member *actor = game_find_member(server->game, decode_uuid(&decoder));
        Loading loading = {.offset = decode_int3(&decoder, INT32_MAX, "an offset")};
        loading.gives_to_actor = decode_bool(&decoder, "whose it becomes");
        if (finish(server, &decoder))
            (void)!game_load(server->game, actor, session.world, &loading, &(Outcome){0}, NULL);
    } else if (bytes.count && finish(server, &decoder)) {
        keeper_switch_world(server, &session);
    }
    session_free(&session);
    array_free(&bytes);
}

void recording_replay_tasks(Server *server)
{
    replay_task(server, SOURCE_WORLD);
    replay_task(server, SOURCE_BRICKS);
}
