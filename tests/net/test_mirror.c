// A client checks its server as strictly as a server checks its clients.
#include "net/mirror.h"
#include "net/squeeze.h"
#include "support/bricks.h"
#include "support/test.h"
#include "world/builder.h"

typedef struct {
    Link *server, *client;
    Mirror *mirror;
    World *world; // the server's
} Pair;

static Err deliver(const Pair *pair, Error *error)
{
    for (Message message;;) {
        const LinkResult received = link_receive(pair->client, mirror_catalog(pair->mirror), &message, error);
        if (received != LINK_MESSAGE)
            return received == LINK_EMPTY ? ERR_NONE : error->code;
        const Err result = mirror_take(pair->mirror, &message, error);
        message_free(&message);
        TRY(result);
    }
}

static Err tell(const Pair *pair, Message message, Error *error)
{
    link_send(pair->server, &message, world_catalog(pair->world));
    return deliver(pair, error);
}

// One chunk, in which bricks overlap, share centres, and have ids in no order.
static World *heap(uint64_t seed, int bricks)
{
    Builder *builder = builder_create(NULL);
    Random random = {seed};
    for (int i = 0; i < bricks; i++) {
        Brick brick = brick_at_random(builder_catalog(builder), &random, i % 2 ? 2 : 1023);
        brick.position = int3_add(brick.position, int3(1024, 1024, 1024));
        brick.traits.intensity = (uint8_t)(i % 5 ? 5 : i);
        brick.traits.flags = (uint16_t)(i % 7 ? BRICK_DEFAULT_FLAGS : i & BRICK_ALL_FLAGS);
        assert_ok(builder_add_brick(builder, GRID_MAIN, &brick, NULL, &error));
    }
    Name name;
    assert_ok(catalog_add_name(builder_catalog(builder), "Port", &name, &error));
    for (int i = 1; i < bricks; i += 9)
        assert_ok(builder_add_wire(builder, (BrickId)i, (Wire){(BrickId)(bricks - i), name, name, name, name},
                                   &error));
    return builder_finish(builder);
}

static Pair connect_pair(World *world, bool is_welcomed)
{
    Pipe *near, *far;
    pipe_create_pair(&near, &far);
    Pair pair = {link_create(far, FROM_SERVER, true), link_create(near, FROM_CLIENT, true), NULL, world};
    pair.mirror = mirror_create(pair.client, NULL);
    if (is_welcomed)
        assert_ok(tell(&pair, (Message){.kind = MESSAGE_WELCOME}, &error));
    return pair;
}

static void part(Pair *pair)
{
    mirror_destroy(pair->mirror);
    link_close(pair->client, NULL);
    link_close(pair->server, NULL);
    world_destroy(pair->world);
}

static PackedChunk pack(const World *world)
{
    const Chunk *chunk = grid_chunk_at(world_grid(world, GRID_MAIN), 0);
    return chunk_pack(world_catalog(world), GRID_MAIN, chunk->index, &chunk->cells);
}

TEST(a_chunk_arrives_whole_replaces_the_one_before_and_packs_to_the_same_bytes_again)
{
    Pair pair = connect_pair(world_create(), true);
    const int sizes[] = {1, 5000, 40, 2049};
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        World *world = heap(i, sizes[i]);
        PackedChunk chunk = pack(world);
        assert_ok(tell(&pair, (Message){.kind = MESSAGE_CHUNK, .chunk = chunk}, &error));
        assert_int_equal(world_content_hash(mirror_world(pair.mirror), NULL),
                         world_content_hash(world, NULL));
        PackedChunk again = pack(mirror_world(pair.mirror));
        assert_memory_equal(&again.hash, &chunk.hash, sizeof chunk.hash);
        assert_true(bytes_equal(blob_bytes(again.ids), blob_bytes(chunk.ids)));
        packed_chunk_free(&again);
        packed_chunk_free(&chunk);
        world_destroy(world);
    }
    PackedChunk empty = chunk_pack(world_catalog(pair.world), GRID_MAIN, int3(0, 0, 0), &(CellList){0});
    assert_ok(tell(&pair, (Message){.kind = MESSAGE_CHUNK, .chunk = empty}, &error));
    assert_int_equal(world_brick_count(mirror_world(pair.mirror)), 0);
    packed_chunk_free(&empty);
    part(&pair);
}

// Changes one byte beneath the compression, or cuts it off there.
static Blob *damaged(const Blob *blob, size_t at, Random *random)
{
    Buffer plain = {0}, squeezed = {0};
    assert_ok(unsqueeze(blob_bytes(blob), SIZE_MAX, &plain, &error));
    if (at % 10 == 0)
        plain.count = at % plain.count;
    else
        plain.items[at % plain.count] ^= (uint8_t)random_between(random, 1, 255);
    squeeze((Bytes[]){buffer_bytes(&plain)}, 1, SQUEEZE_QUICKLY, &squeezed);
    Blob *result = blob_create(buffer_bytes(&squeezed));
    array_free(&plain);
    array_free(&squeezed);
    return result;
}

TEST(a_damaged_chunk_is_refused_and_changes_nothing_or_is_a_sound_chunk)
{
    Pair pair = connect_pair(heap(1, 30), true);
    PackedChunk sound = pack(pair.world);
    const World *replica = mirror_world(pair.mirror);
    Random random = {2};
    int refusals = 0;
    for (size_t at = 0; at < 1500; at++) {
        PackedChunk chunk = sound;
        Blob **part_of_it = at % 3 ? &chunk.content : &chunk.ids;
        *part_of_it = damaged(*part_of_it, at, &random);
        chunk.hash = chunk_hash(blob_bytes(chunk.content));
        const uint64_t before = world_content_hash(replica, NULL);
        if (tell(&pair, (Message){.kind = MESSAGE_CHUNK, .chunk = chunk}, &(Error){0}) != ERR_NONE) {
            assert_int_equal(world_content_hash(replica, NULL), before);
            refusals++;
        } else {
            assert_int_equal(world_brick_count(replica), 30);
            assert_int_equal(grid_chunk_count(world_grid(replica, GRID_MAIN)), 1);
        }
        blob_release(*part_of_it);
    }
    assert_true(refusals > 500);
    packed_chunk_free(&sound);
    part(&pair);
}

TEST(what_makes_no_sense_from_a_server_is_refused_by_name)
{
    Pair pair = connect_pair(heap(1, 3), false);
    PackedChunk sound = pack(pair.world), chunk = sound;
    assert_refused(tell(&pair, (Message){.kind = MESSAGE_CHUNK, .chunk = chunk}, &error), ERR_CORRUPT,
                   "before the world");
    assert_ok(tell(&pair, (Message){.kind = MESSAGE_WELCOME}, &error));
    chunk.hash.bytes[9] ^= 1;
    assert_refused(tell(&pair, (Message){.kind = MESSAGE_CHUNK, .chunk = chunk}, &error), ERR_CORRUPT,
                   "its hash");
    chunk.content = NULL;
    assert_refused(tell(&pair, (Message){.kind = MESSAGE_CHUNK, .chunk = chunk}, &error), ERR_CORRUPT,
                   "not kept");
    chunk = sound;
    chunk.index.x = 1 << 20;
    assert_refused(tell(&pair, (Message){.kind = MESSAGE_CHUNK, .chunk = chunk}, &error), ERR_CORRUPT,
                   "place");

    Message message = {.kind = MESSAGE_PATCH};
    patch_take_brick(&message.patch, pair.world, 3);
    patch_take_brick(&message.patch, pair.world, 3);
    assert_refused(tell(&pair, message, &error), ERR_CORRUPT, "twice");
    message.patch.bricks.items[1].id = LIMIT_BRICK_IDS;
    assert_refused(tell(&pair, message, &error), ERR_CORRUPT, "id");
    message.patch.bricks.items[1].id = 4;
    message.patch.bricks.items[1].brick.position.x = INT32_MAX;
    assert_refused(tell(&pair, message, &error), ERR_LIMIT, "");
    assert_int_equal(world_brick_count(mirror_world(pair.mirror)), 0);

    assert_ok(tell(&pair, (Message){.kind = MESSAGE_PROGRESS}, &error));
    assert_refused(tell(&pair, (Message){.kind = MESSAGE_PROGRESS, .progress = {1, 1, false}}, &error),
                   ERR_CORRUPT, "whole");
    message_free(&message);
    packed_chunk_free(&sound);
    part(&pair);
}

TEST(compressed_data_cannot_outgrow_its_limit)
{
    enum { SIZE = 8 << 20 };
    uint8_t *zeros = NEW_ARRAY(uint8_t, SIZE);
    Buffer bomb = {0}, out = {0};
    squeeze((Bytes[]){{zeros, SIZE}}, 1, SQUEEZE_QUICKLY, &bomb);
    assert_refused(unsqueeze(buffer_bytes(&bomb), 100000, &out, &error), ERR_LIMIT, "more than 100000");
    assert_true(out.capacity < SIZE / 8);
    assert_refused(unsqueeze((Bytes){bomb.items, bomb.count - 1}, SIZE, &out, &error), ERR_TRUNCATED,
                   "too soon");
    write_u8(&bomb, 0);
    assert_refused(unsqueeze(buffer_bytes(&bomb), SIZE, &out, &error), ERR_CORRUPT, "left over");
    array_free(&bomb);
    array_free(&out);
    free(zeros);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_chunk_arrives_whole_replaces_the_one_before_and_packs_to_the_same_bytes_again),
        cmocka_unit_test(a_damaged_chunk_is_refused_and_changes_nothing_or_is_a_sound_chunk),
        cmocka_unit_test(what_makes_no_sense_from_a_server_is_refused_by_name),
        cmocka_unit_test(compressed_data_cannot_outgrow_its_limit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
