// Usage: make_seeds FOLDER [SAVE.brz]...
// Fills FOLDER/TARGET/ for each fuzz target. Real saves add what our writers never make, such as older
// schemas.
#include "base/text.h"
#include "formats/brs_sample.h"
#include "formats/world_file.h"
#include "fuzz/seed_message.h"
#include "fuzz/seed_world.h"
#include "fuzz/support.h"
#include "fuzz/transport_steps.h"
#include "game/zones.h"
#include "net/message.h"
#include "net/squeeze.h"
#include "net/transport/notice.h"
#include "platform/file.h"
#include "server/keeping/journal_format.h"

#include "base/hash.h"
#include "content.h"
#include "formats/packs.h"
#include "script/games.h"
#include "server/server.h"
#include <string.h>
#include <zstd.h>

// Frees the seed.
static Err put_seed(const char *folder, const char *target, size_t number, Buffer seed, Error *error)
{
    char *path = text_format("%s/%s/%zu", folder, target, number);
    const Err result = file_write(path, buffer_bytes(&seed), error);
    free(path);
    array_free(&seed);
    return result;
}

static Err loosen(Bytes brz, Buffer *out, Error *error)
{
    Tree tree;
    Err result = brz_open(brz, &tree, error);
    for (uint32_t i = 0; result == ERR_NONE && i < tree.files.count; i++) {
        const char *path = names_at(&tree.paths, i);
        Packed content = {0};
        result = tree_read(&tree, &tree.files.items[i], &content, error);
        write_bytes(out, FUZZ_FILE_MARK, strlen(FUZZ_FILE_MARK));
        write_bytes(out, path, strlen(path) + 1);
        write_bytes(out, content.data.items, content.data.count);
        packed_free(&content);
    }
    tree_close(&tree);
    return result;
}

static Buffer with_stored_index(Bytes brz)
{
    Reader reader = reader_of(brz);
    Buffer file = {0};
    write_bytes(&file, read_bytes(&reader, BRZ_METHOD_AT).data, BRZ_METHOD_AT);
    const bool is_stored = read_u8(&reader) == PACKING_STORED;
    const uint32_t size = read_u32(&reader), packed_size = read_u32(&reader);
    write_u8(&file, PACKING_STORED);
    write_u32(&file, size);
    write_u32(&file, size);
    write_bytes(&file, read_bytes(&reader, sizeof(Digest)).data, sizeof(Digest));
    if (!is_stored)
        ZSTD_decompress(buffer_extend(&file, size), size, read_bytes(&reader, packed_size).data, packed_size);
    write_bytes(&file, reader.at, reader_left(&reader));
    return file;
}

static Err seed_from_brz(const char *folder, const char *path, size_t number, Error *error)
{
    Buffer brz = {0}, loose = {0};
    Err result = file_read(path, LIMIT_BLOB_BYTES, &brz, error);
    result = result ? result : loosen(buffer_bytes(&brz), &loose, error);
    result = result ? result : put_seed(folder, "brz", number, with_stored_index(buffer_bytes(&brz)), error);
    array_free(&brz);
    if (result == ERR_NONE)
        return put_seed(folder, "mps", number, loose, error);
    array_free(&loose);
    return result;
}

// As fuzz_conversation.c reads it.
static Err add_to_conversation(Buffer *conversation, const Message *message, Bytes encoded, Error *error)
{
    if (message->kind == MESSAGE_HELLO)
        return ERR_NONE;
    Buffer chunk = {0};
    Err result = ERR_NONE;
    write_u8(&chunk, MESSAGE_CHUNK);
    for (int i = 0; i < 2 && !result; i++) {
        Buffer part = {0};
        result =
            unsqueeze(blob_bytes(i ? message->chunk.ids : message->chunk.content), SIZE_MAX, &part, error);
        encode_bytes(&chunk, buffer_bytes(&part));
        array_free(&part);
    }
    encode_bytes(conversation, message->kind == MESSAGE_CHUNK ? buffer_bytes(&chunk) : encoded);
    array_free(&chunk);
    return result;
}

static Err seed_messages(const char *folder, const World *world, Error *error)
{
    Err result = ERR_NONE;
    Buffer conversations[2] = {0}; // by Sender
    for (MessageKind kind = 0; kind < MESSAGE_KIND_COUNT && result == ERR_NONE; kind++) {
        Message message = seed_message(kind, world);
        Buffer bytes = {0};
        RowWriter writer = {.out = &bytes, .catalog = world_catalog(world), .sender = message_sender(kind)};
        message_encode(&message, &writer);
        row_writer_free(&writer);
        result = add_to_conversation(&conversations[writer.sender], &message, buffer_bytes(&bytes), error);
        result = result ? result : put_seed(folder, "message", kind, bytes, error);
        message_free(&message);
    }
    for (Sender sender = FROM_CLIENT; sender <= FROM_SERVER && !result; sender++)
        result = put_seed(folder, "conversation", sender, conversations[sender], error);
    return result;
}

// It gets two revisions, so that some files are deleted.
static Err seed_brdb(const char *folder, World *world, Error *error)
{
    char *path = text_format("%s/brdb/ours", folder);
    WorldFile *file = world_file_create(path);
    Edit edit = seed_edit(world);
    Err result = world_file_save(file, world, "First", NULL, NULL, error);
    result = result ? result : world_apply(world, &edit, NULL, error);
    result = result ? result : world_file_save(file, world, "Second", NULL, NULL, error);
    edit_free(&edit);
    world_file_close(file);
    free(path);
    return result;
}

static Err put_texts(const char *folder, const char *target, const char *const *texts, Error *error)
{
    for (size_t i = 0; texts[i]; i++) {
        Buffer seed = {0};
        write_bytes(&seed, texts[i], strlen(texts[i]));
        TRY(put_seed(folder, target, i, seed, error));
    }
    return ERR_NONE;
}

#define ID "\"3f2a91c0-7b1e-45d4-a802-51c07e9d44b6\""

static Err seed_administration(const char *folder, Error *error)
{
    static const char *const lines[] = {
        "/help kick\n/kick Boss rude\n/ban \"Mo\" 1h30m why\n/grantrole Admin Mo\n/role allow Default ban",
        "/tp 1 2 3\n/trust Mo full\n/clearbricks public\n/rollback Boss 5\n/zone add A 0 0 0 9 9 9\n/lag\nhi",
        "{\"banList\":{" ID ":{\"bannerId\":" ID ",\"created\":\"2024.11.20-13.02.25\","
        "\"expires\":\"2025.11.20-13.02.25\",\"reason\":\"x\"}}}",
        "{\"savedPlayerNames\":{" ID ":\"Ada\"}}", NULL};
    static const char *const roles[] = {
        "{\"defaultRole\":{\"permissions\":[{\"name\":\"Self.Fly\",\"state\":\"Forbidden\"}]},\"roles\":[{"
        "\"name\":\"A\","
        "\"rank\":3,\"color\":{\"r\":1},\"bHasColor\":true,\"quotas\":{\"bricks\":5},"
        "\"permissions\":[{\"name\":\"X\",\"bEnabled\":true}]}]}",
        "{\"savedPlayerRoles\":{" ID ":{\"roles\":[\"Admin\",\"B\"]}}}", NULL};
    TRY(put_texts(folder, "commands", lines, error));
    TRY(put_texts(folder, "rules", roles, error));
    Zone zone = {.name = "Plot", .box = box_around(int3(0, 0, 0), int3(9, 9, 9)), .waives_trust = true};
    array_push(&zone.players, (Uuid){{1}});
    array_push(&zone.roles, (RoleName){"Admin"});
    Zones zones = {0};
    array_push(&zones.list, zone);
    Buffer seed = {0};
    zones_encode(&zones, &seed);
    zones_free(&zones);
    return put_seed(folder, "rules", COUNT_OF(roles), seed, error);
}

// Without the frame, which fuzz_journal puts back.
static Err put_record(const char *folder, size_t number, Buffer record, Error *error)
{
    Buffer seed = {0};
    write_bytes(&seed, record.items + 8, record.count - 16);
    array_free(&record);
    return put_seed(folder, "journal", number, seed, error);
}

static Err seed_journal(const char *folder, const World *world, Error *error)
{
    Buffer checkpoint = {0}, deed = {0};
    checkpoint_encode(world, &(SaveMark){.state = 1}, &checkpoint);
    TRY(put_record(folder, 0, checkpoint, error));
    Edit edit = seed_edit(world);
    const Err result =
        entry_encode_deed(&(Deed){.name = "Ada", .edit = &edit}, false, world_catalog(world), &deed, error);
    edit_free(&edit);
    return result ? result : put_record(folder, 1, deed, error);
}

static Err seed_scripts(const char *folder, Error *error)
{
    const char *const texts[] = {
        stock_game_at(0)->settings,
        stock_game_at(1)->settings,
        stock_game_at(0)->rules,
        "{\"data\":{\"unaffiliatedTeamSettings\":{\"teamColor\":{\"r\":1},\"startingItem0\":{"
        "\"itemTypeIfItem\":\"Bow\"}}}}",
        "a=bricks.add{gate='AND',at={0,0,2}} b=bricks.add{at={0,50,6},components={Damage={Damage=1}}} "
        "wires.connect(a,'Output',b,'Damage')",
        "p=players.me() p:give('Bow',9) p:show('a',{bar=.5,icon='key'}) p:teleport{1,2,3} "
        "bots.add({9,9,9},{goal=p.eye}):fire(p.aim)",
        "e=entities.add({prop='cart',at={0,90,0}},{seconds=1}) entities.throw(e,{1,2,3}) "
        "store.set('k',{1,{a='b'}}) print(store.get'k')",
        "for k,v in pairs{('a(b)'):gsub('%f[%a](.-)%b()','%1')} do task(pcall,wait) table.insert({},1,v) end",
        NULL};
    return put_texts(folder, "script", texts, error);
}

static Err seed_parts(const char *folder, const World *world, Error *error)
{
    static const char *const schematics[] = {
        "{\"schematic\":1,\"items\":[{\"part\":\"wall\",\"to_y\":30,\"end_mitre\":500,\"openings\":[{"
        "\"shape\":\"arch\","
        "\"filling\":\"door\",\"corners\":[[10,0],[40,60]]},{\"filling\":\"glass\",\"corners\":[[30,10],[80,"
        "20],[60,50]]}]}]}",
        "{\"schematic\":1,\"items\":[{\"part\":\"roof\",\"style\":\"hip\",\"pitch\":40,\"corners\":[[0,0],["
        "90,0],[90,40],[50,70],[0,60]]},"
        "{\"part\":\"stairs\",\"corners\":[[0,0],[30,0],[30,90],[0,90]]},{\"part\":\"floor\",\"overhang\":3,"
        "\"corners\":[[0,0],[30,0],[9,9],[0,90]]}]}",
        "{\"schematic\":1,\"items\":[{\"part\":\"spinner\",\"profile\":\"domed\",\"radius\":9,\"angle\":200},"
        "{\"part\":\"prop\","
        "\"prop\":\"chair\",\"yaw\":10,\"scale\":150},{\"part\":\"curved_stairs\",\"angle\":-80},{\"part\":"
        "\"spiral_stairs\",\"to_x\":50}]}",
        NULL};
    const char *const manifests[] = {content_compositions_json, NULL};
    TRY(seed_scripts(folder, error));
    TRY(put_texts(folder, "schematic", schematics, error));
    TRY(put_texts(folder, "pack", manifests, error));
    char *json = text_format("%s/schematic/ours", folder);
    Err result = world_write(world, json, FORMAT_JSON, NULL, error);
    free(json);
    TRY(result);

    Pack *pack;
    Buffer bundle = {0}, model = {0};
    TRY(pack_read_folder(SAMPLE_PACK, &pack, error));
    write_bytes(&bundle, blob_bytes(pack->bundle).data, pack->bundle->size);
    pack_release(pack);
    TRY(put_seed(folder, "pack", 1, bundle, error));
    TRY(file_read(SAMPLE_PACK "/models/obelisk.gltf", PACK_MOST_BYTES, &model, error));
    TRY(put_seed(folder, "pack", 2, model, error));
    World *small;
    TRY(world_load_bytes((Bytes){(const uint8_t *)schematics[0], strlen(schematics[0])}, NULL, &small, NULL,
                         error));
    char *glb = text_format("%s/pack/ours", folder);
    result = world_write(small, glb, FORMAT_GLB, NULL, error);
    free(glb);
    world_destroy(small);
    return result;
}

static Err seed_from_world(const char *folder, World *world, Error *error)
{
    char *brs = text_format("%s/brs/ours", folder), *brz = text_format("%s/brz/ours", folder);
    Err result = world_write(world, brs, FORMAT_BRS, NULL, error);
    result = result ? result : world_write(world, brz, FORMAT_BRZ, NULL, error);
    result = result ? result : seed_from_brz(folder, brz, 0, error);
    result = result ? result : seed_messages(folder, world, error);
    result = result ? result : seed_journal(folder, world, error);
    result = result ? result : seed_parts(folder, world, error);
    free(brs);
    free(brz);
    return result ? result : seed_brdb(folder, world, error);
}

// Each seed is one step, at one moment of the handshake or after it.
static Err seed_transport(const char *folder, Error *error)
{
    static const uint8_t messages[] = {0, 2, 'h', 'i', 40, 'l', 'o', 'n', 'g'}, ping[] = {0x85, 0xff, 0, 9};
    static const uint8_t greeting[100] = {9}, answer[] = {0, 0, 0, 0, 0, 0, 9, 0, 1, 2, 'h', 'i'};
    Buffer search = {0};
    notice_write((Notice){.kind = NOTICE_SEARCH}, &search);
    const Bytes payloads[TRANSPORT_STEPS] = {[TRANSPORT_DATAGRAM] = buffer_bytes(&search),
                                             [TRANSPORT_COMMANDS] = {ping, sizeof ping},
                                             [TRANSPORT_UNSEALED] = {greeting, sizeof greeting},
                                             [TRANSPORT_SURE] = {messages, sizeof messages},
                                             [TRANSPORT_LATEST] = {messages, 4},
                                             [TRANSPORT_ANSWER] = {answer, sizeof answer}};
    Err result = ERR_NONE;
    for (size_t i = 0; i < (size_t)2 * TRANSPORT_STEPS * TRANSPORT_MOMENTS && result == ERR_NONE; i++) {
        const uint8_t step = i % ((size_t)2 * TRANSPORT_STEPS);
        Buffer seed = {0};
        write_u8(&seed, (uint8_t)(i / ((size_t)2 * TRANSPORT_STEPS)));
        write_u8(&seed, step);
        write_varint(&seed, payloads[step / 2].size);
        write_bytes(&seed, payloads[step / 2].data, payloads[step / 2].size);
        result = put_seed(folder, "transport", i, seed, error);
    }
    array_free(&search);
    return result;
}

static Err seed_circuits(const char *folder, Error *error)
{
    static const char *const texts[] = {
        ".model top\n.inputs a b \\\n c\n.outputs q y\n.names a b x # and\n11 1\n.latch x q re c 1\n"
        ".subckt half p=a r=q s=y\n.end\n.model half\n.inputs p r\n.outputs s\n.names p r s\n0- 0\n-1 "
        "0\n.end\n",
        ".model m\n.inputs c d e\n.outputs q z\n.subckt $_SDFFE_PP0P_ C=c D=d E=e R=z Q=q\n"
        ".subckt $_MUX_ A=d B=e S=q Y=y\n.conn y z\n.end\n",
        "010\r\n# ticks\n1 1 0\n", NULL};
    TRY(put_texts(folder, "blif", texts, error));
    // Any bytes are steps for fuzz_circuit.
    Random random = {1};
    for (size_t number = 0; number < 32; number++) {
        Buffer seed = {0};
        while (seed.count < 400)
            write_u64(&seed, random_next(&random));
        TRY(put_seed(folder, "circuit", number, seed, error));
    }
    return ERR_NONE;
}

static Err seed_recording(const char *folder, Error *error)
{
    char *path = text_format("%s/recording/0", folder);
    Server *server = NULL;
    const Err result = server_create(
        seed_world(), NULL, &(ServerOptions){.is_dedicated = true, .recording_path = path}, &server, error);
    free(path);
    TRY(result);
    Link *link = server_connect(server, (Uuid){{1}});
    Message messages[] = {{.kind = MESSAGE_HELLO, .hello.name = "Ada"},
                          {.kind = MESSAGE_READY},
                          {.kind = MESSAGE_EDIT, .edit = seed_edit(server_world(server))},
                          {.kind = MESSAGE_UNDO},
                          {.kind = MESSAGE_SAY, .text = text_copy("/mode use deathmatch")},
                          {.kind = MESSAGE_SAY, .text = text_copy("/script add none")}};
    for (size_t i = 0; i < COUNT_OF(messages); i++) {
        link_send(link, &messages[i], world_catalog(server_world(server)));
        message_free(&messages[i]);
        server_tick(server);
    }
    server_command(server, "lua bricks.add{at = {0, 900, 6}}");
    server_set_settings(server, server_settings(server));
    link_close(link, NULL);
    server_tick(server);
    return server_close(server, NULL, error);
}

static Err make_seeds(const char *folder, char **saves, Error *error)
{
    static const char *const targets[] = {"brs",       "brz",          "mps",         "brdb",      "message",
                                          "transport", "conversation", "commands",    "rules",     "journal",
                                          "blif",      "circuit",      "environment", "schematic", "pack",
                                          "script",    "recording"};
    for (size_t i = 0; i < COUNT_OF(targets); i++) {
        char *path = text_format("%s/%s", folder, targets[i]);
        const Err result = folder_make(path, error);
        free(path);
        TRY(result);
    }
    TRY(seed_transport(folder, error));
    TRY(seed_administration(folder, error));
    TRY(seed_circuits(folder, error));
    TRY(seed_recording(folder, error));
    static const char *const skies[] = {
        "{\"data\":{\"groups\":{\"sky\":{\"timeOfDay\":9.5,\"animateTimeOfDay\":true,\"fogColor\":{\"r\":1}},"
        "\"water\":{\"waterHeight\":96}}}}",
        "dusk, rain=0.5 cycle=on fog_color=#ffc82e", NULL};
    TRY(put_texts(folder, "environment", skies, error));
    for (int version = 1; version <= 14; version++)
        TRY(put_seed(folder, "brs", (size_t)version, brs_sample((BrsSample){.version = version}), error));
    for (size_t i = 0; saves[i]; i++)
        TRY(seed_from_brz(folder, saves[i], i + 1, error));
    World *world = seed_world();
    const Err result = seed_from_world(folder, world, error);
    world_destroy(world);
    return result;
}

int main(int argc, char **argv)
{
    Error error = {.message = "usage: make_seeds FOLDER [SAVE.brz]..."};
    if (argc >= 2 && make_seeds(argv[1], argv + 2, &error) == ERR_NONE)
        return 0;
    fprintf(stderr, "make_seeds: %s\n", error.message);
    return 1;
}
