#include "server/replay.h"

#include "base/text.h"
#include "game/wiring.h"
#include "net/part_codec.h"
#include "platform/folder.h"
#include "server/recording/hooks.h"

#include <inttypes.h>

struct Replay {
    char *path, *folder;
    Tape *tape;
    Server *server;
};

static Err start(Replay *replay, Jobs *jobs, Log log, Error *error)
{
    TapedStep first;
    TRY(tape_next_step(replay->tape, &first, error));
    TRY(folder_make_temporary(&replay->folder, error));
    Decoder decoder = {.reader = reader_of(first.details)};
    decoder_require(&decoder, first.step == TAPE_START, "its start");
    const bool bars_scripts = decode_bool(&decoder, "its start");
    const Settings settings = cargo_decode_settings(&decoder);
    cargo_decode_data_folder(&decoder, replay->folder);
    Session session;
    cargo_decode_world(&decoder, jobs, &session);
    const ServerOptions options = {.jobs = jobs,
                                   .settings = &settings,
                                   .data_folder = replay->folder,
                                   .log = log,
                                   .start_time = first.unix_seconds,
                                   .is_dedicated = true,
                                   .bars_scripts = bars_scripts};
    Err result = decoder_finish(&decoder, error);
    result =
        result ? result : server_create_for_replay(&session, replay->tape, &options, &replay->server, error);
    session_free(&session);
    return result;
}

Err replay_open(const char *path, Jobs *jobs, Log log, Replay **out, Error *error)
{
    Tape *tape;
    *out = NULL;
    TRY(tape_open(path, &tape, error));
    Replay *replay = NEW(Replay);
    *replay = (Replay){text_copy(path), .tape = tape};
    const Err result = start(replay, jobs, log, error);
    if (result) {
        error_prefix(error, "%s", path);
        replay_close(replay);
    }
    *out = result ? NULL : replay;
    return result;
}

void replay_close(Replay *replay)
{
    if (replay->server) {
        replay->server->options.log = (Log){0}; // the rest was not recorded
        (void)!server_close(replay->server, NULL, NULL);
    }
    tape_close(replay->tape);
    if (replay->folder)
        folder_remove(replay->folder);
    free(replay->folder);
    free(replay->path);
    free(replay);
}

// What the server sends them goes nowhere.
static void admit(Server *server, Decoder *decoder)
{
    Peer peer = {.id = decode_uuid(decoder)};
    decode_printable_into(decoder, peer.address, sizeof peer.address, "an address");
    if (!*peer.address) {
        link_close(server_connect(server, peer.id), NULL);
        return;
    }
    Pipe *near, *far;
    pipe_create_pair(&near, &far);
    pipe_close(far, NULL);
    server_accept(server, near, peer);
}

static Err take_step(Server *server, const TapedStep *step, Error *error)
{
    Decoder decoder = {.reader = reader_of(step->details)};
    server_set_time(server, step->unix_seconds);
    if (step->step == TAPE_TICK) {
        server_tick(server);
    } else if (step->step == TAPE_ARRIVAL) {
        admit(server, &decoder);
    } else if (step->step == TAPE_COMMAND) {
        const Bytes bytes = read_bytes(&decoder.reader, step->details.size);
        char *line = text_from_bytes(bytes.size ? (const char *)bytes.data : "", bytes.size);
        server_command(server, line);
        free(line);
    } else if (step->step == TAPE_SETTINGS) {
        const Settings settings = cargo_decode_settings(&decoder);
        server_set_settings(server, &settings);
    } else if (decoder_require(&decoder, step->step == TAPE_END, "a step")) {
        const uint64_t recorded = read_u64(&decoder.reader),
                       hash = game_state_hash(server->game, server->options.jobs);
        if (recorded != hash)
            return error_set(error, ERR_INVALID, "the state_hash is %016" PRIx64 ", and was %016" PRIx64,
                             hash, recorded);
    }
    TRY(decoder_finish(&decoder, error));
    return server->replay_fault.code
               ? error_set(error, server->replay_fault.code, "%s", server->replay_fault.message)
               : ERR_NONE;
}

Err replay_tick(Replay *replay, ReplayProgress *out, Error *error)
{
    TapedStep step = {.step = TAPE_START};
    Err result = ERR_NONE;
    *out = REPLAY_BROKE_OFF;
    while (!result && step.step != TAPE_TICK && step.step != TAPE_END) {
        result = tape_next_step(replay->tape, &step, error);
        if (result == ERR_TRUNCATED)
            return ERR_NONE;
        result = result ? result : take_step(replay->server, &step, error);
    }
    const char *release = tape_release(replay->tape);
    const bool is_foreign = strcmp(release, BRICKYARD_VERSION) != 0;
    if (result)
        error_prefix(error, "%s%s%s: tick %" PRIu64, replay->path,
                     is_foreign ? ", which is from Brickyard " : "", is_foreign ? release : "",
                     replay->server->game->tick);
    *out = step.step == TAPE_END ? REPLAY_CONFIRMED : REPLAY_GOES_ON;
    return result;
}

Game *replay_game(const Replay *replay)
{
    return replay->server->game;
}
