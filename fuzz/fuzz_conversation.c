// A whole conversation, to a real server and to a real mirror. The input is messages, each after its size
// as a varint; each side gets those of the kinds that it takes.
//
// A chunk is given as its two parts, uncompressed and each after its size, so that mutations reach its
// columns.
#include "fuzz/seed_world.h"
#include "fuzz/support.h"
#include "net/mirror.h"
#include "net/squeeze.h"
#include "server/state.h"

enum { MOST_MESSAGES = 64, SETTLING_TICKS = 150 };

typedef struct {
    Link *link;
    Mirror *mirror;
    bool has_failed;
} Receiver;

static Receiver receiver_on(Pipe *pipe)
{
    Link *link = link_create(pipe, FROM_CLIENT, true);
    return (Receiver){link, mirror_create(link, NULL), false};
}

static void receive(Receiver *receiver, Error *error)
{
    for (Message message; !receiver->has_failed;) {
        const LinkResult result =
            link_receive(receiver->link, mirror_catalog(receiver->mirror), &message, error);
        if (result == LINK_EMPTY)
            break;
        receiver->has_failed = result != LINK_MESSAGE || mirror_take(receiver->mirror, &message, error);
        message_free(&message);
    }
    mirror_catch_up(receiver->mirror);
}

static void receiver_free(Receiver *receiver)
{
    mirror_destroy(receiver->mirror);
    link_close(receiver->link, NULL);
}

static Bytes next_part(Reader *reader)
{
    const uint64_t size = read_varint(reader);
    return read_bytes(reader, size < reader_left(reader) ? size : reader_left(reader));
}

static void send_raw(Link *link, Bytes bytes)
{
    Parcel parcel = {0};
    write_bytes(&parcel.bytes, bytes.data, bytes.size);
    pipe_send(link_pipe(link), parcel);
}

static bool is_from(Sender sender, Bytes bytes)
{
    return bytes.size && bytes.data[0] < MESSAGE_KIND_COUNT && message_sender(bytes.data[0]) == sender;
}

static Receiver join(Server *server, uint32_t id)
{
    Pipe *near, *far;
    pipe_create_pair(&near, &far);
    server_accept(server, far, (Peer){{{id}}, "127.0.0.1"});
    Receiver receiver = receiver_on(near);
    link_send(receiver.link, &(Message){.kind = MESSAGE_HELLO, .hello.name = "Ada"}, NULL);
    server_tick(server);
    receive(&receiver, NULL);
    return receiver;
}

// Whatever one client says, even one who may edit everything, another ends on the server's world.
static void talk_to_a_server(Bytes input)
{
    Server *server;
    Error error = {0};
    fuzz_require(server_create(seed_world(), NULL, NULL, &server, &error) == ERR_NONE, "a server starts",
                 &error);
    const Permission granted[] = {PERMISSION_EDIT_PUBLIC, PERMISSION_IGNORE_TRUST, PERMISSION_CLEAR_ALL};
    for (size_t i = 0; i < COUNT_OF(granted); i++)
        fuzz_require(
            !rules_set_permission(server->rules, CONSOLE, "Default", granted[i], ROLE_ALLOWED, &error),
            "the console may do all", &error);
    Receiver watcher = join(server, 1), talker = join(server, 2);
    Reader reader = reader_of(input);
    for (int i = 0; i < MOST_MESSAGES && reader_left(&reader) && !reader.failed; i++) {
        const Bytes bytes = next_part(&reader);
        if (is_from(FROM_CLIENT, bytes)) {
            send_raw(talker.link, bytes);
            server_tick(server);
        }
    }
    for (int tick = 0; tick < SETTLING_TICKS; tick++)
        server_tick(server);
    receive(&watcher, &error);
    fuzz_require(!watcher.has_failed, "a bystander plays on", &error);
    fuzz_require(world_content_hash(mirror_world(watcher.mirror), NULL) ==
                     world_content_hash(server_world(server), NULL),
                 "a bystander has the server's world", NULL);
    fuzz_require(server_close(server, NULL, &error) == ERR_NONE, "a server stops", &error);
    receiver_free(&watcher);
    receiver_free(&talker);
}

static Blob *squeezed(Bytes bytes)
{
    Buffer buffer = {0};
    squeeze(&bytes, 1, SQUEEZE_QUICKLY, &buffer);
    Blob *blob = blob_create(buffer_bytes(&buffer));
    array_free(&buffer);
    return blob;
}

static void send_chunk(Link *server, Bytes bytes)
{
    Reader reader = reader_of((Bytes){bytes.data + 1, bytes.size - 1});
    Message message = {.kind = MESSAGE_CHUNK,
                       .chunk = {.grid = GRID_MAIN, .content = squeezed(next_part(&reader))}};
    message.chunk.ids = squeezed(next_part(&reader));
    message.chunk.hash = chunk_hash(blob_bytes(message.chunk.content));
    link_send(server, &message, NULL);
    message_free(&message);
}

// Whatever a server says, the player can guess at edits on top of it.
static void talk_to_a_mirror(Bytes input)
{
    Pipe *near, *far;
    pipe_create_pair(&near, &far);
    Link *server = link_create(far, FROM_SERVER, true);
    Receiver receiver = receiver_on(near);
    link_send(server, &(Message){.kind = MESSAGE_WELCOME}, NULL);
    Reader reader = reader_of(input);
    for (BrickId id = 1; id < MOST_MESSAGES && reader_left(&reader) && !reader.failed && !receiver.has_failed;
         id++) {
        const Bytes bytes = next_part(&reader);
        if (!is_from(FROM_SERVER, bytes))
            continue;
        if (bytes.data[0] == MESSAGE_CHUNK)
            send_chunk(server, bytes);
        else
            send_raw(server, bytes);
        receive(&receiver, NULL);
        Edit edit = {0};
        edit_remove(&edit, id % 8);
        mirror_edit(receiver.mirror, &edit);
        edit_free(&edit);
        world_content_hash(mirror_world(receiver.mirror), NULL);
    }
    receiver_free(&receiver);
    link_close(server, NULL);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Reader reader = reader_of((Bytes){data, size});
    if (is_from(FROM_CLIENT, next_part(&reader)))
        talk_to_a_server((Bytes){data, size});
    else
        talk_to_a_mirror((Bytes){data, size});
    return 0;
}
