#include "net/link.h"

#include "platform/thread.h"

typedef struct Packet {
    struct Packet *next;
    Buffer bytes;
    World *world; // a WELCOME's
} Packet;

typedef struct Pipe Pipe;

struct Link {
    Pipe *pipe;
    Sender side;
    bool is_closed;
    Packet *first, *last; // waiting to be received here
};

struct Pipe {
    Mutex *mutex; // guards both ends
    Link ends[2]; // by Sender
};

static Link *other_end(const Link *link)
{
    return &link->pipe->ends[link->side == FROM_CLIENT ? FROM_SERVER : FROM_CLIENT];
}

static void free_packets(Packet *packet)
{
    while (packet) {
        Packet *next = packet->next;
        array_free(&packet->bytes);
        if (packet->world)
            world_destroy(packet->world);
        free(packet);
        packet = next;
    }
}

void link_create_pair(Link **client_end, Link **server_end)
{
    Pipe *pipe = NEW(Pipe);
    pipe->mutex = mutex_create();
    *client_end = &pipe->ends[FROM_CLIENT];
    *server_end = &pipe->ends[FROM_SERVER];
    **client_end = (Link){.pipe = pipe, .side = FROM_CLIENT};
    **server_end = (Link){.pipe = pipe, .side = FROM_SERVER};
}

void link_close(Link *link)
{
    Pipe *pipe = link->pipe;
    mutex_lock(pipe->mutex);
    link->is_closed = true;
    Packet *unread = link->first;
    const bool is_last = other_end(link)->is_closed;
    mutex_unlock(pipe->mutex);
    free_packets(unread);
    if (is_last) {
        mutex_destroy(pipe->mutex);
        free(pipe);
    }
}

static void deliver(Link *link, Packet *packet)
{
    mutex_lock(link->pipe->mutex);
    Link *receiver = other_end(link);
    const bool is_wanted = !receiver->is_closed;
    if (is_wanted) {
        *(receiver->first ? &receiver->last->next : &receiver->first) = packet;
        receiver->last = packet;
    }
    mutex_unlock(link->pipe->mutex);
    if (!is_wanted)
        free_packets(packet);
}

void link_send(Link *link, const Message *message, const Catalog *catalog)
{
    Packet *packet = NEW(Packet);
    message_encode(message, catalog, &packet->bytes);
    if (message->kind == MESSAGE_WELCOME && message->world)
        packet->world = world_copy(message->world);
    deliver(link, packet);
}

void link_send_bytes(Link *link, Bytes bytes)
{
    Packet *packet = NEW(Packet);
    write_bytes(&packet->bytes, bytes.data, bytes.size);
    deliver(link, packet);
}

LinkResult link_receive(Link *link, Catalog *catalog, Message *out, Error *error)
{
    *out = (Message){0};
    mutex_lock(link->pipe->mutex);
    Packet *packet = link->first;
    if (packet)
        link->first = packet->next;
    const bool is_alone = other_end(link)->is_closed;
    mutex_unlock(link->pipe->mutex);
    if (!packet)
        return is_alone ? LINK_CLOSED : LINK_EMPTY;

    packet->next = NULL;
    if (packet->world)
        catalog = world_catalog(packet->world);
    const Err result =
        message_decode(buffer_bytes(&packet->bytes), other_end(link)->side, catalog, out, error);
    if (result == ERR_NONE) {
        out->world = packet->world;
        packet->world = NULL;
    }
    free_packets(packet);
    return result == ERR_NONE ? LINK_MESSAGE : LINK_MALFORMED;
}
