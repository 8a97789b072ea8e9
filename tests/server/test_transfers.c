#include "base/text.h"
#include "net/file_transfer.h"
#include "platform/clock.h"
#include "platform/file.h"
#include "server/state.h"
#include "site.h"

#include <string.h>

#define TOWN "data/Worlds/Town.brdb"

enum { PICTURE_BYTES = 1 << 20 };

// Its picture does not compress, so it takes many pieces.
static uint64_t write_heavy_world(const char *path, Format format)
{
    World *world = world_create();
    place_brick(world, GRID_MAIN, brick_of(world, "PB_DefaultBrick", int3(10, 10, 6), int3(500, 0, 6)));
    Buffer picture = {0};
    for (Random random = {1}; picture.count < PICTURE_BYTES;)
        write_u64(&picture, random_next(&random));
    about_put_file(world_edit_about(world), "Meta/Screenshot.jpg", buffer_bytes(&picture));
    assert_ok(world_write(world, path, format, NULL, &error));
    const uint64_t hash = world_content_hash(world, NULL);
    array_free(&picture);
    world_destroy(world);
    return hash;
}

static void take_pieces(void *receiver, const Message *message)
{
    if (message->kind == MESSAGE_DOWNLOAD)
        assert_ok(file_receiver_take(receiver, &message->piece, &error));
}

TEST(a_download_is_paced_whole_and_not_to_be_had_again_at_once)
{
    write_heavy_world("heavy.brdb", FORMAT_BRDB);
    Site *site = site_open("heavy.brdb", true);
    site_build(site, 2);
    Guest *mo = site_visit(site, "Mo", "Admin");
    FileReceiver *receiver = file_receiver_create("downloads");
    mo->watch = take_pieces;
    mo->context = receiver;
    guest_send(mo, (Message){.kind = MESSAGE_SAY, .text = text_copy("/download")});
    guest_wait(site->host, 100); // Mo reads nothing meanwhile
    guest_listen(mo);
    assert_in_range(file_receiver_progress(receiver).done, 1, PICTURE_BYTES / 4);
    guest_wait(mo, 100);
    assert_string_equal(file_receiver_path(receiver), "downloads/heavy.brz");
    World *world = NULL;
    assert_ok(world_load("downloads/heavy.brz", NULL, &world, NULL, &error));
    assert_int_equal(world_content_hash(world, NULL), site_hash(site));
    world_destroy(world);
    file_receiver_close(receiver);
    guest_leave(mo);

    mo = site_visit(site, "Mo", NULL);
    site_run(site, mo, "/download");
    assert_has(site->lines, "again in");
    guest_wait(mo, 60 * TICKS_PER_SECOND);
    guest_send(mo, (Message){.kind = MESSAGE_SAY, .text = text_copy("/download")});
    guest_wait(site->host, 31 * TICKS_PER_SECOND);
    assert_has(site->log, "the download is given up");
    guest_leave(mo);
    site_close(site);
}

static void upload(Site *site, Guest *guest, const char *path)
{
    FileSender *sender = NULL;
    assert_ok(file_sender_open(path, ++guest->last_request, &sender, &error));
    guest->refusal = (Error){0};
    site->lines.count = 0;
    for (int64_t now = 0;
         !guest->refusal.code && !file_progress_is_whole(file_sender_pump(sender, guest->link, now));
         now += NS_PER_SECOND / TICKS_PER_SECOND)
        guest_wait(guest, 1);
    file_sender_close(sender);
    guest_wait(guest, 20);
    guest_wait(site->host, 2);
}

TEST(an_upload_replaces_the_world_and_is_kept_only_when_it_is_named)
{
    const uint64_t hash = write_heavy_world("Town.brz", FORMAT_BRZ);
    Site *site = site_open(TOWN, true);
    site->settings.autosave_seconds = 1;
    server_set_settings(site->server, &site->settings);
    site_build(site, 2);
    Guest *mo = site_visit(site, "Mo", "Admin");
    upload(site, mo, "Town.brz");
    assert_int_equal(world_content_hash(mo->world, NULL), hash);
    assert_non_null(strstr(mo->notice, "will not be kept"));
    assert_int_equal(bricks_in(TOWN), 2);
    const uint64_t file = hash_of_file(TOWN);
    site_build(site, 2);
    site_run(site, mo, "/save");
    assert_has(site->lines, "no file to be saved to");
    site_run(site, mo, "/saveas Town");
    assert_has(site->lines, "is not overwritten");
    check_folder_holds("data/Worlds", "Town.brdb");
    site_run(site, mo, "/saveas Kept");
    assert_has(site->lines, "saved to Kept.brdb");
    guest_leave(mo);
    site_build(site, 1);
    site_crash(site);
    assert_int_equal(hash_of_file(TOWN), file);
    site = site_open("Kept", true);
    assert_int_equal(site_bricks(site), 4);
    site_close(site);
}

static FilePiece piece_of(const char *name, uint64_t size, uint64_t offset, size_t count)
{
    FilePiece piece = {.size = size, .offset = offset};
    snprintf(piece.name, sizeof piece.name, "%s", name);
    for (size_t i = 0; i < count; i++)
        write_u8(&piece.bytes, 'x');
    return piece;
}

static Err send_piece(Guest *guest, uint64_t size, uint64_t offset, size_t count, Error *error)
{
    guest_send(guest, (Message){.kind = MESSAGE_UPLOAD, .piece = piece_of("x", size, offset, count)});
    guest_wait(guest, 3);
    *error = guest->refusal;
    return error->code;
}

TEST(a_bad_or_forbidden_upload_is_refused_and_the_world_stays)
{
    Site *site = site_open(TOWN, true);
    site_build(site, 1);
    Guest *eve = site_visit(site, "Eve", NULL), *mo = site_visit(site, "Mo", "Admin");
    write_bricks("three.brs", FORMAT_BRS, 3);
    upload(site, eve, "three.brs");
    assert_int_equal(eve->refusal.code, ERR_DENIED);

    assert_refused(send_piece(mo, UPLOAD_MAX_BYTES + 1, 0, 9, &error), ERR_LIMIT, "128 MiB");
    assert_refused(send_piece(mo, 30, 10, 10, &error), ERR_INVALID, "out of order");
    assert_ok(send_piece(mo, 30, 0, 10, &error));
    assert_refused(send_piece(mo, 40, 10, 10, &error), ERR_INVALID, "out of order");
    assert_ok(send_piece(mo, 10, 0, 10, &error));
    assert_has(site->lines, "the upload cannot be used: it is not a save");
    site->settings.brick_limit = 2;
    server_set_settings(site->server, &site->settings);
    upload(site, mo, "three.brs");
    assert_has(site->lines, "this server's limit is 2");

    assert_ok(send_piece(mo, 30, 0, 10, &error));
    assert_refused(send_piece(site->host, 30, 0, 10, &error), ERR_LIMIT, "another upload");
    guest_wait(mo, 30 * TICKS_PER_SECOND);
    assert_has(site->lines, "took too long");
    assert_ok(send_piece(mo, 30, 0, 10, &error));
    assert_ok(rules_revoke(site->server->rules, CONSOLE, "Admin", guest_id("Mo"), &error));
    assert_refused(send_piece(mo, 30, 10, 10, &error), ERR_DENIED, "you may not");
    assert_ok(send_piece(site->host, 30, 0, 10, &error));
    assert_int_equal(site_bricks(site), 1);
    guest_leave(eve);
    guest_leave(mo);
    site_close(site);
}

TEST(a_brs_is_held_to_a_memory_limit_too)
{
    write_bricks("many.brs", FORMAT_BRS, 500);
    World *world = NULL;
    assert_refused(world_load("many.brs", &(LoadOptions){.memory_bytes = 20000}, &world, NULL, &error),
                   ERR_LIMIT, "memory");
}

static Err receive(FileReceiver *receiver, FilePiece piece, Error *error)
{
    const Err result = file_receiver_take(receiver, &piece, error);
    array_free(&piece.bytes);
    return result;
}

TEST(a_received_file_gets_a_harmless_unused_name_or_leaves_nothing)
{
    const char *const names[] = {"Town.BRZ", "Town", "../../up", "", "-rf $(x)", ".bashrc"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        FileReceiver *receiver = file_receiver_create("in");
        assert_ok(receive(receiver, piece_of(names[i], 4, 0, 3), &error));
        assert_null(file_receiver_path(receiver));
        assert_ok(receive(receiver, piece_of("other", 4, 3, 1), &error));
        assert_refused(receive(receiver, piece_of("", 4, 4, 1), &error), ERR_INVALID, "past its end");
        file_receiver_close(receiver);
    }
    FileReceiver *receiver = file_receiver_create("in");
    assert_refused(receive(receiver, piece_of("a", UINT64_MAX, 0, 1), &error), ERR_LIMIT, "limit");
    assert_ok(receive(receiver, piece_of("a", 9, 0, 1), &error));
    assert_refused(receive(receiver, piece_of("a", 9, 2, 1), &error), ERR_INVALID, "out of order");
    file_receiver_close(receiver);
    check_folder_holds("in", "Town 2.brz,Town.brz,World.brz,______up.brz,_bashrc.brz,_rf __x_.brz");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        IN_SCRATCH(a_download_is_paced_whole_and_not_to_be_had_again_at_once),
        IN_SCRATCH(an_upload_replaces_the_world_and_is_kept_only_when_it_is_named),
        IN_SCRATCH(a_bad_or_forbidden_upload_is_refused_and_the_world_stays),
        IN_SCRATCH(a_brs_is_held_to_a_memory_limit_too),
        IN_SCRATCH(a_received_file_gets_a_harmless_unused_name_or_leaves_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
