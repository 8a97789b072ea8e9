#include "net/server_list.h"

#include "base/integer.h"
#include "net/gallery_items.h"
#include "net/pipe.h"
#include "net/transport/notice.h"
#include "platform/clock.h"

static uint16_t small_number(const json_t *object, const char *key)
{
    const int64_t number = answer_number(object, key);
    return number > 0 && number <= UINT16_MAX ? (uint16_t)number : 0;
}

static bool where_is(const ListedServer *listed, ENetAddress *out)
{
    *out = (ENetAddress){.port = listed->server.address.port};
    return out->port && enet_address_set_host_ip(out, listed->server.address.host) == 0;
}

static void read_server(const json_t *from, ListedServers *out)
{
    ListedServer listed = {
        .server = {.address.port = small_number(from, "port"),
                   .info = {"", small_number(from, "players"), small_number(from, "max_players"),
                            json_is_true(json_object_get(from, "password"))},
                   .version = small_number(from, "protocol")},
        .ping = -1};
    answer_text(from, "address", listed.server.address.host, sizeof listed.server.address.host);
    answer_text(from, "name", listed.server.info.name, sizeof listed.server.info.name);
    answer_text(from, "mode", listed.mode, sizeof listed.mode);
    if (where_is(&listed, &(ENetAddress){0}))
        array_push(out, listed);
}

// A knock's token is the first one plus its server's place.
static void await_doors(ENetSocket socket, uint32_t token, int64_t start, size_t awaited, ListedServers *list)
{
    while (awaited && clock_now() - start < NS_PER_SECOND) {
        uint8_t data[NOTICE_MOST_BYTES];
        ENetAddress from;
        Notice door;
        enet_socket_wait(socket, &(enet_uint32){ENET_SOCKET_WAIT_RECEIVE}, 50);
        const int size = enet_socket_receive(socket, &from, &(ENetBuffer){data, sizeof data}, 1);
        if (size <= 0 || !notice_read((Bytes){data, (size_t)size}, &door) || door.kind != NOTICE_DOOR ||
            door.token - token >= list->count || list->items[door.token - token].ping >= 0)
            continue;
        list->items[door.token - token].ping = (int)((clock_now() - start) * 1000 / NS_PER_SECOND);
        awaited--;
    }
}

static void knock_at_all(ListedServers *list)
{
    const ENetSocket socket = enet_socket_create(ENET_SOCKET_TYPE_DATAGRAM);
    if (socket == ENET_SOCKET_NULL)
        return;
    enet_socket_set_option(socket, ENET_SOCKOPT_NONBLOCK, 1);
    const uint32_t token = random_token();
    const int64_t start = clock_now();
    size_t awaited = 0;
    for (uint32_t i = 0; i < list->count; i++) {
        ENetAddress to;
        awaited += list->items[i].server.version == PROTOCOL_VERSION && where_is(&list->items[i], &to) &&
                   notice_send(socket, &to, (Notice){.kind = NOTICE_KNOCK, .token = token + i});
    }
    await_doors(socket, token, start, awaited, list);
    enet_socket_destroy(socket);
}

Err server_list_fetch(const GalleryLink *link, ListedServers *out, Error *error)
{
    json_t *answer = NULL;
    TRY(gallery_ask(link, "GET", "/servers", NULL, &answer, error));
    const json_t *servers = json_object_get(answer, "servers");
    for (size_t i = 0; i < json_array_size(servers) && i < SERVER_LIST_MOST; i++)
        read_server(json_array_get(servers, i), out);
    json_decref(answer);
    knock_at_all(out);
    return ERR_NONE;
}
