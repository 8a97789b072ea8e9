#include "server/pack_shelf.h"

#include "base/text.h"
#include "formats/packs.h"
#include "net/file_transfer.h"
#include "platform/clock.h"
#include "platform/file.h"

_Static_assert(sizeof(PackHash) == sizeof(ChunkHash), "they travel alike");

struct PackShelf {
    const Server *server;
    Packs packs; // the first is the game's own, which every client has
    ARRAY(char *) complaints;
};

struct PackDelivery {
    uint32_t owed; // a bit for each pack
    FileSender *sender;
};

static void complain(void *context, const Error *problem)
{
    PackShelf *shelf = context;
    array_push(&shelf->complaints, text_format("A content pack is left out: %s", problem->message));
    server_log(shelf->server, "Packs", "%s", array_end(&shelf->complaints)[-1]);
}

PackShelf *pack_shelf_open(const Server *server)
{
    PackShelf *shelf = NEW(PackShelf);
    *shelf = (PackShelf){server, .packs = {1, {pack_of_the_game()}}};
    if (!server->options.data_folder)
        return shelf;
    char *folder = server->options.is_dedicated ? text_format("%s/" PACKS_FOLDER, server->options.data_folder)
                                                : user_data_path(PACKS_FOLDER);
    packs_read_folder(folder, &shelf->packs, complain, shelf);
    free(folder);
    for (int i = 1; i < shelf->packs.count; i++)
        server_log(server, "Packs", "offers the content pack %s, of %zu bytes", shelf->packs.items[i]->name,
                   shelf->packs.items[i]->bundle->size);
    return shelf;
}

void pack_shelf_close(PackShelf *shelf)
{
    for (size_t i = 0; i < shelf->complaints.count; i++)
        free(shelf->complaints.items[i]);
    array_free(&shelf->complaints);
    packs_free(&shelf->packs);
    free(shelf);
}

void pack_shelf_offer(const Server *server, const Client *client)
{
    const PackShelf *shelf = server->pack_shelf;
    ChunkHash hashes[PACKS_MOST];
    for (int i = 0; i < shelf->packs.count; i++)
        memcpy(&hashes[i], &shelf->packs.items[i]->hash, sizeof *hashes);
    if (shelf->packs.count > 1)
        server_send(
            server, client,
            &(Message){.kind = MESSAGE_PACKS, .hashes = {hashes + 1, (size_t)shelf->packs.count - 1, 0}});
    for (size_t i = 0; client_is_host(client) && i < shelf->complaints.count; i++)
        server_send(server, client, &(Message){.kind = MESSAGE_NOTICE, .text = shelf->complaints.items[i]});
}

void pack_shelf_take_wish(const Server *server, Client *client, const ChunkHashList *hashes)
{
    if (client->pack_delivery)
        return;
    const Packs *packs = &server->pack_shelf->packs;
    client->pack_delivery = NEW(struct PackDelivery);
    for (size_t wish = 0; wish < hashes->count && wish < PACKS_MOST; wish++)
        for (int i = 1; i < packs->count; i++)
            client->pack_delivery->owed |=
                (uint32_t)(memcmp(&hashes->items[wish], &packs->items[i]->hash, sizeof(PackHash)) == 0) << i;
}

static void deliver(const Server *server, const Client *client, struct PackDelivery *delivery)
{
    if (!delivery->sender) {
        const Pack *pack = server->pack_shelf->packs.items[__builtin_ctz(delivery->owed)];
        Buffer bytes = {0};
        write_bytes(&bytes, pack->bundle->data, pack->bundle->size);
        delivery->sender = file_sender_create(MESSAGE_PACK, pack->name, bytes);
    }
    if (!file_progress_is_whole(
            file_sender_pump(delivery->sender, client->link,
                             (int64_t)server->game->tick * (NS_PER_SECOND / TICKS_PER_SECOND))))
        return;
    file_sender_close(delivery->sender);
    *delivery = (struct PackDelivery){delivery->owed & (delivery->owed - 1), NULL};
}

// The ground under a player's feet comes first.
void pack_shelf_tick(const Server *server)
{
    for (size_t i = 0; i < server->clients.count; i++) {
        const Client *client = server->clients.items[i];
        if (client->link && client->can_move && client->pack_delivery && client->pack_delivery->owed)
            deliver(server, client, client->pack_delivery);
    }
}

void pack_shelf_forget(Client *client)
{
    if (client->pack_delivery)
        file_sender_close(client->pack_delivery->sender);
    free(client->pack_delivery);
    client->pack_delivery = NULL;
}
