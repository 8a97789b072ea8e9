#include "net/discovery.h"

#include "net/transport/notice.h"

#include <errno.h>
#include <string.h>

enum { MOST_DATAGRAMS_PER_POLL = 1024 };

struct Discovery {
    ENetSocket
        sockets[2]; // by whether the target is loopback, so that asking this machine opens no other port
    uint32_t token;
    size_t count;
    FoundServer servers[DISCOVERY_MOST_SERVERS];
    uint32_t instances[DISCOVERY_MOST_SERVERS];
};

Discovery *discovery_create(void)
{
    Discovery *discovery = NEW(Discovery);
    discovery->sockets[0] = discovery->sockets[1] = ENET_SOCKET_NULL;
    discovery_clear(discovery);
    return discovery;
}

void discovery_destroy(Discovery *discovery)
{
    for (size_t i = 0; discovery && i < COUNT_OF(discovery->sockets); i++) {
        if (discovery->sockets[i] != ENET_SOCKET_NULL)
            enet_socket_destroy(discovery->sockets[i]);
    }
    free(discovery);
}

void discovery_clear(Discovery *discovery)
{
    discovery->count = 0;
    discovery->token = random_token();
}

static Err open_socket(uint32_t target, ENetSocket *out, Error *error)
{
    const ENetSocket socket = enet_socket_create(ENET_SOCKET_TYPE_DATAGRAM);
    if (socket != ENET_SOCKET_NULL &&
        enet_socket_bind(socket, &(ENetAddress){host_to_reach(target), 0}) == 0 &&
        enet_socket_set_option(socket, ENET_SOCKOPT_NONBLOCK, 1) == 0 &&
        enet_socket_set_option(socket, ENET_SOCKOPT_BROADCAST, 1) == 0) {
        *out = socket;
        return ERR_NONE;
    }
    error_record(error, ERR_IO, "cannot open a socket: %s", strerror(errno));
    if (socket != ENET_SOCKET_NULL)
        enet_socket_destroy(socket);
    return ERR_IO;
}

Err discovery_ask(Discovery *discovery, const char *target, uint16_t port, Error *error)
{
    ENetAddress to = {.port = port ? port : DEFAULT_PORT};
    if (enet_address_set_host_ip(&to, target) != 0)
        return error_set(error, ERR_INVALID, "\"%s\" is not an IPv4 address", target);
    ENetSocket *socket = &discovery->sockets[host_is_loopback(to.host)];
    if (*socket == ENET_SOCKET_NULL)
        TRY(open_socket(to.host, socket, error));
    for (int i = 0; i < (port ? 1 : DISCOVERY_PORTS); i++, to.port++) {
        if (!notice_send(*socket, &to, (Notice){.kind = NOTICE_SEARCH, .token = discovery->token}))
            return error_set(error, ERR_IO, "cannot search %s: %s", target, strerror(errno));
    }
    return ERR_NONE;
}

static void list(Discovery *discovery, const ENetAddress *from, const Notice *answer)
{
    FoundServer found = {.address.port = from->port, .info = answer->info, .version = answer->version};
    enet_address_get_host_ip(from, found.address.host, sizeof found.address.host);
    size_t at = 0;
    while (at < discovery->count && !address_equal(&discovery->servers[at].address, &found.address) &&
           discovery->instances[at] != answer->instance)
        at++;
    if (at == DISCOVERY_MOST_SERVERS)
        return;
    if (at == discovery->count)
        discovery->count++;
    else if (!host_is_loopback(from->host) && !address_equal(&discovery->servers[at].address, &found.address))
        return; // Only this machine may change the entry of another address.
    discovery->servers[at] = found;
    discovery->instances[at] = answer->instance;
}

static void receive(Discovery *discovery, ENetSocket socket)
{
    for (int i = 0; i < MOST_DATAGRAMS_PER_POLL; i++) {
        uint8_t data[NOTICE_MOST_BYTES];
        ENetAddress from;
        const int size = enet_socket_receive(socket, &from, &(ENetBuffer){data, sizeof data}, 1);
        if (size == 0)
            return;
        Notice answer;
        if (size > 0 && notice_read((Bytes){data, (size_t)size}, &answer) && answer.kind == NOTICE_FOUND &&
            answer.token == discovery->token)
            list(discovery, &from, &answer);
    }
}

size_t discovery_poll(Discovery *discovery, const FoundServer **out)
{
    for (size_t i = 0; i < COUNT_OF(discovery->sockets); i++) {
        if (discovery->sockets[i] != ENET_SOCKET_NULL)
            receive(discovery, discovery->sockets[i]);
    }
    *out = discovery->servers;
    return discovery->count;
}
