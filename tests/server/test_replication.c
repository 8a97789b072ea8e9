#include "base/text.h"
#include "mischief.h"
#include "platform/file.h"
#include "server/keeping/state.h"
#include "server/state.h"
#include "support/test.h"
#include "world/builder.h"

#include <dirent.h>
#include <string.h>

enum { STREET_CHUNKS = 12, CHUNK_BRICKS = 600 };

// A row of chunks along X, each with bricks of its own, and a place to spawn in the first.
static World *street(void)
{
    Builder *builder = builder_create(NULL);
    Random random = {7};
    for (int i = 0; i < STREET_CHUNKS * CHUNK_BRICKS; i++) {
        Brick brick = brick_at_random(builder_catalog(builder), &random, 800);
        brick.position = int3_add(brick.position, int3(1024 + i / CHUNK_BRICKS * CHUNK_SIZE, 1024, 1024));
        assert_ok(builder_add_brick(builder, GRID_MAIN, &brick, NULL, &error));
    }
    Brick spawn = {int3(100, 100, 2), .traits = traits_of(rgb_hex(0xffffff)),
                   .orientation = ORIENTATION_UPRIGHT};
    assert_ok(catalog_add_kind(builder_catalog(builder), "B_SpawnPoint", NULL, &spawn.kind, &error));
    assert_ok(builder_add_brick(builder, GRID_MAIN, &spawn, NULL, &error));
    return builder_finish(builder);
}

static Server *serve(World *world, int32_t join_rate, int32_t change_rate)
{
    Settings settings = settings_default();
    settings.join_bytes_per_second = join_rate ? join_rate : settings.join_bytes_per_second;
    settings.world_bytes_per_second = change_rate ? change_rate : settings.world_bytes_per_second;
    return server_of(world, NULL, &(ServerOptions){.settings = &settings});
}

typedef struct {
    ARRAY(int32_t) sent; // the X of each chunk that came with its content
    size_t kept, chunk_bytes, patches, progress_reports;
    uint32_t bricks_left;
    size_t chunks_before_walking;
} Seen;

static void see(void *context, const Message *message)
{
    Seen *seen = context;
    if (message->kind == MESSAGE_CHUNK && message->chunk.content) {
        array_push(&seen->sent, message->chunk.index.x);
        seen->chunk_bytes += message->chunk.content->size;
    }
    seen->kept += message->kind == MESSAGE_CHUNK && !message->chunk.content;
    seen->patches += message->kind == MESSAGE_PATCH;
    if (message->kind != MESSAGE_PROGRESS)
        return;
    assert_true(!seen->progress_reports++ || message->progress.bricks_left <= seen->bricks_left);
    seen->bricks_left = message->progress.bricks_left;
    if (message->progress.is_near_whole && !seen->chunks_before_walking)
        seen->chunks_before_walking = seen->sent.count;
}

static Guest *come(Server *server, const char *name, const char *cache_folder, Seen *seen)
{
    Guest *guest = guest_connect(server, (Peer){guest_id(name), "127.0.0.1"}, cache_folder);
    array_free(&seen->sent);
    *seen = (Seen){0};
    guest->watch = see;
    guest->context = seen;
    guest_greet(guest, name, "");
    return guest;
}

static Int3 free_spot(int chunk, int number)
{
    return int3(chunk * CHUNK_SIZE + 300 + 20 * (number % 80), 20, 100 + 12 * (number / 80));
}

static Edit wall(const World *world, int chunk, int first, int count)
{
    Edit edit = {0};
    for (int i = first; i < first + count; i++) {
        Brick brick = brick_of(world, "PB_DefaultBrick", int3(10, 10, 6), free_spot(chunk, i));
        brick.traits.color = rgb_hex((uint32_t)hash_u64((uint64_t)i));
        edit_add(&edit, GRID_MAIN, &brick);
    }
    return edit;
}

TEST(a_join_brings_the_nearest_chunks_first_within_its_budget_and_tells_its_progress)
{
    enum { RATE = 12000 };
    Seen seen = {0};
    Guest *ada = come(serve(street(), RATE, 0), "Ada", NULL, &seen);
    guest_wait_for_world(ada);
    assert_same_world(ada->world, server_world(ada->server));
    assert_int_equal(seen.sent.count, STREET_CHUNKS);
    for (int32_t i = 0; i < STREET_CHUNKS; i++)
        assert_int_equal(seen.sent.items[i], i);
    assert_int_equal(seen.chunks_before_walking, 1);
    assert_true(seen.progress_reports >= STREET_CHUNKS);
    const double rate = (double)seen.chunk_bytes * TICKS_PER_SECOND / (double)ada->server->game->tick;
    assert_in_range(rate, RATE * 3 / 4, RATE * 9 / 8);
    array_free(&seen.sent);
    guest_close_server(ada);
}

TEST(edits_made_during_a_join_reach_the_newcomer)
{
    Seen seen = {0};
    Server *server = serve(street(), 12000, 0);
    Guest *host = guest_join(server, "Host"), *ada = come(server, "Ada", NULL, &seen);
    Random random = {5};
    int applied = 0;
    for (; !ada->world || mirror_progress(ada->mirror).bricks_left; guest_listen(ada))
        applied += guest_edit(host, random_edit(host->world, &random, 20000), &(Error){0}) == ERR_NONE;
    assert_true(applied > 100);
    guest_wait(ada, 200);
    assert_same_world(ada->world, server_world(server));
    array_free(&seen.sent);
    guest_leave(host);
    guest_close_server(ada);
}

static void damage_one_file(const char *folder)
{
    DIR *listing = opendir(folder);
    assert_non_null(listing);
    const struct dirent *entry;
    while ((entry = readdir(listing)) && entry->d_name[0] == '.')
        continue;
    assert_non_null(entry);
    char *path = text_format("%s/%s", folder, entry->d_name);
    assert_ok(file_write(path, (Bytes){(const uint8_t *)"junk", 4}, &error));
    free(path);
    closedir(listing);
}

static size_t chunks_fetched(Server *server, const char *cache, Seen *seen)
{
    Guest *ada = come(server, "Ada", cache, seen);
    guest_wait_for_world(ada);
    assert_same_world(ada->world, server_world(server));
    assert_int_equal(seen->sent.count + seen->kept, STREET_CHUNKS);
    guest_leave(ada);
    return seen->sent.count;
}

TEST(a_returning_player_fetches_only_the_chunks_that_changed_while_they_were_away)
{
    Seen seen = {0};
    char *cache = scratch_create(), *folder = scratch_create(), *path = text_format("%s/street.brdb", folder);
    Server *server = server_of(street(), path, NULL);
    Guest *host = guest_join(server, "Host"), *ada = come(server, "Ada", cache, &seen);
    guest_wait_for_world(ada);
    assert_ok(guest_place(host, free_spot(2, 0), &error));
    guest_wait(ada, 150);
    guest_leave(ada);
    assert_int_equal(chunks_fetched(server, cache, &seen), 0);

    assert_ok(guest_edit(host, wall(host->world, 5, 0, 300), &error));
    assert_int_equal(chunks_fetched(server, cache, &seen), 1);
    assert_int_equal(seen.sent.items[0], 5);

    damage_one_file(cache);
    assert_int_equal(chunks_fetched(server, cache, &seen), 1);

    guest_close_server(host); // which gives every brick another id
    assert_ok(server_open(path, NULL, &server, &error));
    assert_int_equal(chunks_fetched(server, cache, &seen), 0);
    assert_ok(server_close(server, NULL, &error));
    array_free(&seen.sent);
    free(path);
    scratch_remove(folder);
    scratch_remove(cache);
}

static int ticks_until_seen(Guest *host, Guest *watcher, int chunk)
{
    const uint64_t before = world_brick_count(watcher->world);
    assert_ok(guest_place(host, free_spot(chunk, 0), &error));
    int ticks = 0;
    for (guest_listen(watcher); world_brick_count(watcher->world) == before; ticks++) {
        assert_true(ticks < 1000);
        guest_wait(watcher, 1);
    }
    return ticks;
}

TEST(near_changes_come_at_once_and_far_ones_gather_and_an_idle_world_sends_nothing)
{
    Seen seen = {0};
    Server *server = serve(street(), 0, 0);
    Guest *host = guest_join(server, "Host"), *ada = come(server, "Ada", NULL, &seen);
    guest_wait(ada, 300);
    assert_int_equal(seen.patches, 0);
    assert_in_range(ticks_until_seen(host, ada, 0), 0, BEAT_TICKS);
    assert_in_range(ticks_until_seen(host, ada, 4), 30, 70);
    assert_in_range(ticks_until_seen(host, ada, 11), 110, 2 * TICKS_PER_SECOND + BEAT_TICKS);
    seen.patches = 0;
    for (int i = 1; i <= 100; i++)
        assert_ok(guest_place(host, free_spot(11, i), &error));
    guest_wait(ada, 300);
    assert_int_equal(seen.patches, 1);
    assert_int_equal(seen.sent.count, STREET_CHUNKS);
    array_free(&seen.sent);
    guest_leave(host);
    guest_close_server(ada);
}

TEST(a_large_change_comes_as_whole_chunks_nearest_first_within_the_budget)
{
    enum { RATE = 10000 };
    Seen seen = {0};
    Server *server = serve(street(), 0, RATE);
    Guest *host = guest_join(server, "Host"), *ada = come(server, "Ada", NULL, &seen);
    guest_wait_for_world(ada);
    seen.sent.count = seen.chunk_bytes = 0;
    for (int chunk = STREET_CHUNKS; chunk-- > 0;)
        assert_ok(guest_edit(host, wall(host->world, chunk, 0, 2000), &error));
    for (int second = 1; seen.sent.count < STREET_CHUNKS; second++) {
        assert_true(second < 60);
        guest_wait(ada, TICKS_PER_SECOND);
        assert_true(seen.chunk_bytes <= (size_t)RATE * (size_t)(second + 3));
    }
    for (int32_t i = 0; i < STREET_CHUNKS; i++)
        assert_int_equal(seen.sent.items[i], i);
    assert_same_world(ada->world, server_world(server));
    array_free(&seen.sent);
    guest_leave(host);
    guest_close_server(ada);
}

TEST(a_client_that_does_not_read_is_sent_no_more_of_the_world_and_then_catches_up)
{
    Server *server = serve(world_create(), 0, 100 << 20);
    Guest *host = guest_join(server, "Host"), *ada = guest_visit(server, "Ada");
    for (int round = 0; round < 100; round++) { // which would be a megabyte
        assert_ok(guest_edit(host, wall(host->world, 0, 0, 3000), &error));
        guest_wait(host, BEAT_TICKS);
        assert_ok(guest_ask(host, MESSAGE_UNDO, &error));
        guest_wait(host, BEAT_TICKS);
    }
    assert_in_range(pipe_other_unread_bytes(link_pipe(server->clients.items[1]->link)), 200 << 10, 500 << 10);
    assert_ok(guest_place(host, free_spot(0, 0), &error));
    guest_wait(ada, 10);
    assert_same_world(ada->world, server_world(server));
    guest_leave(host);
    guest_close_server(ada);
}

static BrickId guess_brick(Guest *guest, Int3 position)
{
    Edit edit = {0};
    const Brick brick = brick_of(guest->world, "PB_DefaultBrick", int3(10, 10, 6), position);
    edit_add(&edit, GRID_MAIN, &brick);
    mirror_edit(guest->mirror, &edit);
    edit_free(&edit);
    return world_next_brick_id(guest->world) - 1;
}

TEST(an_own_edit_shows_at_once_and_may_be_edited_again_before_it_is_confirmed)
{
    Guest *ada = guest_visit(serve(world_create(), 0, 0), "Ada");
    const BrickId painted = guess_brick(ada, free_spot(0, 0)), removed = guess_brick(ada, free_spot(0, 1));
    Brick brick;
    assert_true(world_get(ada->world, painted, &brick));
    brick.traits.color.r = 1;
    Edit edit = {0};
    edit_change(&edit, painted, &brick);
    edit_remove(&edit, removed);
    mirror_edit(ada->mirror, &edit);
    edit_free(&edit);
    for (int tick = 0; tick < 5; tick++) { // at no moment does it look otherwise
        assert_int_equal(world_brick_count(ada->world), 1);
        assert_int_equal(
            grid_chunk_at(world_grid(ada->world, GRID_MAIN), 0)->cells.items[0]->traits[0].color.r, 1);
        guest_wait(ada, 1);
    }
    assert_int_equal(ada->applied_count, 3);
    assert_same_world(ada->world, server_world(ada->server));
    guest_close_server(ada);
}

TEST(a_guess_that_the_server_refuses_goes_again)
{
    Server *server = serve(world_create(), 0, 0);
    Guest *grace = guest_visit(server, "Grace"), *ada = guest_visit(server, "Ada");
    guess_brick(grace, free_spot(0, 0));
    Edit edit = {0};
    edit_remove(&edit, guess_brick(ada, int3_add(free_spot(0, 0), int3(5, 0, 0))));
    guess_brick(ada, free_spot(0, 5));
    assert_int_equal(world_brick_count(ada->world), 2);
    mirror_edit(ada->mirror, &edit);
    guest_wait(ada, 10);
    assert_int_equal(ada->applied_count, 1);
    assert_int_equal(world_brick_count(ada->world), 2);
    assert_same_world(ada->world, server_world(server));
    edit_free(&edit);
    guest_leave(grace);
    guest_close_server(ada);
}

TEST(a_replaced_world_reaches_everyone_and_takes_no_edit_that_was_meant_for_the_old_one)
{
    Server *server = serve(street(), 0, 0);
    Guest *host = guest_join(server, "Host"), *ada = guest_visit(server, "Ada");
    allow_all(server);
    Edit edit = {0};
    edit_remove(&edit, 1);
    mirror_edit(ada->mirror, &edit);
    edit_free(&edit);
    World *other = scattered_world(3, 200, 3000);
    const uint64_t hash = world_content_hash(other, NULL);
    Session session = session_for(other, NULL, &server->options);
    session.world = other;
    keeper_switch_world(server, &session);
    guest_wait(ada, 10);
    guest_listen(host);
    assert_int_equal(world_content_hash(server_world(server), NULL), hash);
    assert_same_world(ada->world, server_world(server));
    assert_same_world(host->world, server_world(server));
    assert_ok(guest_place(ada, int3(9000, 0, 6), &error));
    guest_leave(host);
    guest_close_server(ada);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_join_brings_the_nearest_chunks_first_within_its_budget_and_tells_its_progress),
        cmocka_unit_test(edits_made_during_a_join_reach_the_newcomer),
        cmocka_unit_test(a_returning_player_fetches_only_the_chunks_that_changed_while_they_were_away),
        cmocka_unit_test(near_changes_come_at_once_and_far_ones_gather_and_an_idle_world_sends_nothing),
        cmocka_unit_test(a_large_change_comes_as_whole_chunks_nearest_first_within_the_budget),
        cmocka_unit_test(a_client_that_does_not_read_is_sent_no_more_of_the_world_and_then_catches_up),
        cmocka_unit_test(an_own_edit_shows_at_once_and_may_be_edited_again_before_it_is_confirmed),
        cmocka_unit_test(a_guess_that_the_server_refuses_goes_again),
        cmocka_unit_test(a_replaced_world_reaches_everyone_and_takes_no_edit_that_was_meant_for_the_old_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
