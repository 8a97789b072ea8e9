#include "base/text.h"
#include "formats/forge.h"
#include "formats/random_world.h"
#include "formats/same_world.h"
#include "formats/tree/brdb.h"
#include "formats/tree/packed.h"
#include "formats/world_file.h"
#include "platform/file.h"
#include "support/test.h"

#include <errno.h>
#include <glob.h>
#include <signal.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

typedef struct {
    char *folder, *path;
    World *world;
    WorldFile *file;
} Session;

static Session session_begin(World *world)
{
    Session session = {.folder = scratch_create(), .world = world};
    session.path = text_format("%s/my w\xc3\xb6rld?mode=memory#100%%41.brdb", session.folder);
    session.file = world_file_create(session.path);
    return session;
}

static void session_end(Session *session)
{
    world_file_close(session->file);
    world_destroy(session->world);
    scratch_remove(session->folder);
    free(session->path);
}

static SaveStats save(Session *session)
{
    SaveStats stats;
    World *copy = world_copy(session->world);
    assert_ok(world_file_save(session->file, copy, "It's saved", NULL, &stats, &error));
    world_destroy(copy);
    return stats;
}

static void assert_file_holds(const char *path, int64_t revision, const World *world)
{
    World *loaded = NULL;
    assert_ok(world_load(path, &(LoadOptions){.revision = revision}, &loaded, NULL, &error));
    assert_same_world(world, loaded);
    world_destroy(loaded);
}

static void reopen(Session *session)
{
    world_file_close(session->file);
    world_destroy(session->world);
    session->world = must_load(session->path);
    assert_ok(world_file_resume(session->path, session->world, &session->file, &error));
}

static bool is_ours(const char *path)
{
    World *world = NULL;
    LoadReport report;
    assert_ok(world_load(path, NULL, &world, &report, &error));
    world_destroy(world);
    load_report_free(&report);
    return report.is_ours;
}

static size_t count_files(const char *folder)
{
    char *pattern = text_format("%s/{.b,}*", folder);
    glob_t found;
    const size_t count = glob(pattern, GLOB_BRACE, NULL, &found) == 0 ? found.gl_pathc : 0;
    globfree(&found);
    free(pattern);
    return count;
}

TEST(a_save_writes_only_changed_chunks_and_those_that_name_their_rows)
{
    Session session = session_begin(world_create());
    World *world = session.world;
    BrickId bricks[10];
    for (int i = 0; i < 10; i++)
        bricks[i] = place_plain(world, GRID_MAIN, int3(CHUNK_SIZE * i + 105, 5, 6));
    connect_bricks(world, bricks[3], bricks[7]);
    assert_false(file_exists(session.path));
    assert_int_equal(save(&session).chunks_written, 10);
    assert_int_equal(save(&session).chunks_written, 0);
    place_plain(world, GRID_MAIN, int3(5, 5, 6));
    assert_int_equal(save(&session).chunks_written, 1);
    reopen(&session);
    assert_int_equal(save(&session).chunks_written, 0);
    place_plain(session.world, GRID_MAIN,
                int3(CHUNK_SIZE * 3 + 5, 5, 6)); // moves the wire's source down a row
    assert_int_equal(save(&session).chunks_written, 2);
    assert_file_holds(session.path, 0, session.world);
    assert_int_equal(ask_sql(session.path, "SELECT count(*) FROM files JOIN folders ON folder_id = "
                                           "files.parent_id WHERE folders.name = 'Chunks'"),
                     12);
    session_end(&session);
}

TEST(what_leaves_the_world_leaves_the_file)
{
    static const char count_rows[] = "SELECT (SELECT count(*) FROM files WHERE deleted_at IS NULL) + (SELECT "
                                     "count(*) FROM folders WHERE deleted_at IS NULL)";
    Session session = session_begin(world_create());
    save(&session);
    const int64_t rows_when_empty = ask_sql(session.path, count_rows);
    Edit edit = {0}, inverse = {0};
    edit_put_entity(&edit, &(Entity){.index = 2, .pose = pose_identity()});
    assert_ok(world_apply(session.world, &edit, &(EditOptions){.inverse = &inverse}, &error));
    const BrickId moving = place_plain(session.world, 2, int3(0, 0, 0)),
                  still = place_plain(session.world, GRID_MAIN, int3(5, 5, 6));
    connect_bricks(session.world, moving, still);
    about_put_file(world_edit_about(session.world), "Notes/Plan.txt", (Bytes){(const uint8_t *)"a", 1});
    save(&session);
    assert_true(ask_sql(session.path, count_rows) > rows_when_empty);
    remove_brick(session.world, moving);
    remove_brick(session.world, still);
    about_remove_file(world_edit_about(session.world), "Notes/Plan.txt");
    assert_ok(world_apply(session.world, &inverse, NULL, &error));
    save(&session);
    assert_int_equal(ask_sql(session.path, count_rows), rows_when_empty);
    edit_free(&edit);
    edit_free(&inverse);
    session_end(&session);
}

static void fit_gate(World *world, BrickId id, BrickId target)
{
    ValueWriter writer = {0};
    value_begin(&writer, NULL, value_struct("GateData"));
    value_put(&writer, "Target", (Value){.kind = VALUE_BRICK, .type = "brick_handle", .integer = target});
    value_end(&writer);
    Component gate = {.data = value_finish(&writer)};
    assert_ok(catalog_add_name(world_catalog(world), "Gate", &gate.type, &error));
    Fittings *fittings = fittings_copy(NULL);
    few_push(&fittings->components, gate);
    Edit edit = {0};
    edit_fit(&edit, id, fittings);
    assert_ok(world_apply(world, &edit, NULL, &error));
    edit_free(&edit);
    fittings_release(fittings);
}

TEST(a_reference_follows_its_brick_through_removal_and_undo)
{
    Session session = session_begin(world_create());
    BrickId bricks[4];
    for (int i = 0; i < 4; i++)
        bricks[i] = place_plain(session.world, GRID_MAIN, int3(CHUNK_SIZE * i + 5, 5, 6));
    connect_bricks(session.world, bricks[2], bricks[3]);
    save(&session);
    fit_gate(session.world, bricks[0],
             bricks[1]); // The type had no data until now, so its chunks are all stale.
    assert_int_equal(save(&session).chunks_written, 3);
    assert_file_holds(session.path, 0, session.world);

    Edit edit = {0}, inverse = {0};
    edit_remove(&edit, bricks[1]);
    assert_ok(world_apply(session.world, &edit, &(EditOptions){.inverse = &inverse}, &error));
    assert_int_equal(save(&session).chunks_written, 1);
    assert_file_holds(session.path, 0, session.world);
    assert_ok(world_apply(session.world, &inverse, NULL, &error));
    assert_int_equal(save(&session).chunks_written, 2);
    assert_file_holds(session.path, 0, session.world);
    edit_free(&edit);
    edit_free(&inverse);
    session_end(&session);
}

TEST(an_earlier_revision_is_not_one_to_save_into)
{
    Session session = session_begin(world_create());
    const int64_t revisions[] = {save(&session).revision, 0};
    save(&session);
    for (size_t i = 0; i < COUNT_OF(revisions); i++) {
        World *world = NULL;
        LoadReport report;
        assert_ok(
            world_load(session.path, &(LoadOptions){.revision = revisions[i]}, &world, &report, &error));
        assert_int_equal(report.is_ours, !revisions[i]);
        load_report_free(&report);
        world_destroy(world);
    }
    session_end(&session);
}

static void assert_same_owner_table(const Session *session)
{
    Forge whole = forge_of_world(session->world);
    const Bytes owners = blob_bytes(about_find_file(&whole, PATH_OWNERS)->content);
    Database *database = database_open_to_read(session->path);
    const Digest digest = digest_of(owners);
    assert_non_null(database_query(database,
                                   "SELECT 1 FROM files JOIN blobs ON blob_id = content_id WHERE name = "
                                   "'Owners.mps' AND deleted_at IS NULL AND hash = ?",
                                   sql_bytes(&digest, sizeof digest)));
    database_close(database);
    about_free(&whole);
}

TEST(random_edits_and_saves_reload_equal_at_every_revision)
{
    for (uint64_t seed = 0; seed < 6; seed++) {
        Session session = session_begin(random_world(seed, 30 * (int)seed));
        Random random = {~seed};
        struct {
            World *world;
            int64_t revision;
        } past[16];
        for (size_t i = 0; i < COUNT_OF(past); i++) {
            edit_at_random(session.world, &random, random_between(&random, 0, 1) ? 2 : 25);
            past[i].revision = save(&session).revision;
            past[i].world = world_copy(session.world);
            assert_same_owner_table(&session);
            if (!random_between(&random, 0, 4))
                reopen(&session);
        }
        RevisionList revisions;
        assert_ok(world_file_revisions(session.path, &revisions, &error));
        assert_int_equal(revisions.count, COUNT_OF(past) + 1);
        for (size_t i = 0; i < COUNT_OF(past); i++) {
            assert_int_equal(revisions.items[i + 1].id, past[i].revision);
            assert_string_equal(revisions.items[i + 1].description, "It's saved");
            assert_true(i == 0 || revisions.items[i + 1].created_at > revisions.items[i].created_at);
            assert_file_holds(session.path, past[i].revision, past[i].world);
            world_destroy(past[i].world);
        }
        revision_list_free(&revisions);
        session_end(&session);
    }
}

TEST(a_file_that_anything_else_saved_into_is_left_alone)
{
    static const char *const saves[] = {
        "INSERT INTO revisions (description, created_at) SELECT 'Manual Save', max(created_at) FROM "
        "revisions",
        "INSERT INTO files (name, created_at) VALUES ('Note', 0)",
        "UPDATE revisions SET created_at = created_at + 1; UPDATE files SET created_at = created_at "
        "+ 1", // a copy
    };
    for (size_t i = 0; i < COUNT_OF(saves); i++) {
        Session session = session_begin(random_world(i, 10));
        WorldFile *other = NULL;
        save(&session);
        assert_true(is_ours(session.path));
        run_sql(session.path, saves[i]);
        assert_false(is_ours(session.path));
        assert_refused(world_file_save(session.file, session.world, "", NULL, NULL, &error), ERR_DENIED,
                       "another program");
        assert_refused(world_file_resume(session.path, session.world, &other, &error), ERR_DENIED,
                       "another program");
        session_end(&session);
    }
    Session session = session_begin(random_world(1, 10));
    save(&session);
    WorldFile *late = world_file_create(session.path), *first = session.file;
    assert_refused(world_file_save(late, session.world, "", NULL, NULL, &error), ERR_DENIED, "has appeared");
    session.file = late;
    reopen(&session);
    save(&session);
    assert_refused(world_file_save(first, session.world, "", NULL, NULL, &error), ERR_DENIED,
                   "another Brickyard");
    world_file_close(first);
    session_end(&session);
}

TEST(a_file_that_was_deleted_is_made_again)
{
    Session session = session_begin(random_world(1, 50));
    save(&session);
    assert_int_equal(unlink(session.path), 0);
    save(&session);
    assert_file_holds(session.path, 0, session.world);
    session_end(&session);
}

// Stands between SQLite and the system, and runs out of disk, or dies, at a chosen write.
typedef struct {
    int writes_left;
    bool dies;
} Saboteur;

static const char *const write_calls[] = {"pwrite", "pwrite64"};

static ssize_t sabotaged_write(int descriptor, const void *bytes, size_t size, off_t offset)
{
    Saboteur *saboteur = sqlite3_vfs_find("saboteur")->pAppData;
    if (saboteur->writes_left-- > 0)
        return pwrite(descriptor, bytes, size, offset);
    if (saboteur->dies && pwrite(descriptor, bytes, size / 2, offset) >= 0)
        raise(SIGKILL);
    errno = ENOSPC;
    return -1;
}

static Err save_sabotaged(Session *session, int writes, bool dies, Error *error)
{
    sqlite3_vfs *system = sqlite3_vfs_find(NULL);
    Saboteur saboteur = {.writes_left = writes, .dies = dies};
    sqlite3_vfs holder = {
        .iVersion = 1, .zName = "saboteur", .pAppData = &saboteur}; // only so that it can be found
    sqlite3_vfs_register(&holder, false);
    for (size_t i = 0; i < COUNT_OF(write_calls); i++)
        system->xSetSystemCall(system, write_calls[i], (sqlite3_syscall_ptr)sabotaged_write);
    const Err result = world_file_save(session->file, session->world, "Risky", NULL, NULL, error);
    system->xSetSystemCall(system, NULL, NULL);
    sqlite3_vfs_unregister(&holder);
    return result;
}

TEST(a_full_disk_at_any_write_leaves_the_last_revision_and_the_next_save_makes_up)
{
    Session session = session_begin(random_world(7, 80));
    Error error;
    int writes = 0;
    for (; save_sabotaged(&session, writes, false, &error); writes += 3)
        assert_int_equal(count_files(session.folder), 0);
    assert_true(writes > 0);
    World *before = world_copy(session.world);
    Random random = {7};
    for (writes = 0;
         edit_at_random(session.world, &random, 2), save_sabotaged(&session, writes, false, &error);
         writes++) {
        assert_int_equal(error.code, ERR_IO);
        assert_non_null(strstr(error.message, "full"));
        assert_file_holds(session.path, 0, before);
    }
    assert_true(writes > 10);
    assert_file_holds(session.path, 0, session.world);
    assert_int_equal(ask_sql(session.path, "SELECT count(*) FROM revisions"), 3);
    world_destroy(before);
    session_end(&session);
}

// Returns whether the child was killed.
static bool save_in_child(Session *session, int writes)
{
    const pid_t child = fork();
    if (child == 0)
        _exit(save_sabotaged(session, writes, true, NULL) != ERR_NONE);
    int status;
    assert_int_equal(waitpid(child, &status, 0), child);
    assert_true(WIFSIGNALED(status) ? WTERMSIG(status) == SIGKILL : WEXITSTATUS(status) == 0);
    return WIFSIGNALED(status);
}

TEST(a_kill_at_any_write_leaves_the_last_revision)
{
    Session session = session_begin(random_world(8, 80));
    assert_true(save_in_child(&session, 3));
    assert_false(file_exists(session.path));
    save(&session);
    World *before = world_copy(session.world);
    edit_at_random(session.world, &(Random){8}, 20);
    int writes = 0;
    for (; save_in_child(&session, writes); writes++) {
        assert_file_holds(session.path, 0, before);
        assert_true(is_ours(session.path));
        run_sql(session.path,
                "SELECT count(*) FROM files"); // rolls back, so that the next child starts alike
    }
    assert_true(writes > 10);
    assert_file_holds(session.path, 0, session.world);

    // After a kill just before the end, the game reopens the file and saves on.
    reopen(&session);
    save(&session);
    world_destroy(before);
    before = world_copy(session.world);
    edit_at_random(session.world, &(Random){9}, 200);
    assert_true(save_in_child(&session, writes - 1));
    reopen(&session);
    assert_same_world(before, session.world);
    edit_at_random(session.world, &(Random){10}, 20);
    save(&session);
    assert_file_holds(session.path, 0, session.world);
    world_destroy(before);
    session_end(&session);
}

// Leaves a journal or a log that matters, as a program that dies does.
static void die_after_sql(const char *path, const char *sql)
{
    const pid_t child = fork();
    if (child == 0) {
        sqlite3 *handle;
        _exit(sqlite3_open(path, &handle) || sqlite3_exec(handle, sql, NULL, NULL, NULL));
    }
    int status;
    assert_int_equal(waitpid(child, &status, 0), child);
    assert_int_equal(status, 0);
}

TEST(opening_changes_nothing_whatever_state_the_database_is_in)
{
    static const struct {
        const char *sql;
        size_t files;
        int64_t revisions;
    } states[] = {
        {"SELECT 1", 1, 2},
        {"PRAGMA journal_mode = WAL", 1, 2},
        {"PRAGMA journal_mode = WAL; INSERT INTO revisions VALUES (3, 'In the log', 0)", 3, 3},
        {"PRAGMA cache_size = 1; BEGIN; UPDATE blobs SET content = zeroblob(50000); DELETE FROM revisions", 2,
         2},
    };
    for (size_t i = 0; i < COUNT_OF(states); i++) {
        Session session = session_begin(random_world(i, 30));
        save(&session);
        die_after_sql(session.path, states[i].sql);
        Buffer before = {0}, after = {0};
        assert_ok(file_read(session.path, SIZE_MAX, &before, &error));
        assert_int_equal(chmod(session.path, 0444) | chmod(session.folder, 0555), 0);
        assert_file_holds(session.path, 0, session.world);
        RevisionList revisions;
        assert_ok(world_file_revisions(session.path, &revisions, &error));
        assert_int_equal(revisions.count, states[i].revisions);
        assert_int_equal(chmod(session.path, 0644) | chmod(session.folder, 0755), 0);
        assert_int_equal(count_files(session.folder), states[i].files);
        assert_ok(file_read(session.path, SIZE_MAX, &after, &error));
        assert_true(bytes_equal(buffer_bytes(&before), buffer_bytes(&after)));

        // A file that replaces it must not inherit its journal.
        World *other = random_world(99, 60);
        world_destroy(round_trip(other, session.path, FORMAT_BRDB, NULL));
        assert_int_equal(count_files(session.folder), 1);
        world_destroy(other);
        revision_list_free(&revisions);
        array_free(&before);
        array_free(&after);
        session_end(&session);
    }
}

TEST(a_write_that_hits_the_size_limit_leaves_the_old_file)
{
    Session session = session_begin(random_world(1, 10));
    World *larger = random_world(2, 400);
    struct rlimit old;
    assert_int_equal(getrlimit(RLIMIT_FSIZE, &old), 0);
    signal(SIGXFSZ, SIG_IGN);
    for (Format format = FORMAT_BRZ; format <= FORMAT_BRDB; format++) {
        assert_ok(world_write(session.world, session.path, format, NULL, &error));
        Error error;
        setrlimit(RLIMIT_FSIZE, &(struct rlimit){5000, old.rlim_max});
        const Err result = world_write(larger, session.path, format, NULL, &error);
        setrlimit(RLIMIT_FSIZE, &old);
        assert_int_equal(result, ERR_IO);
        assert_int_equal(count_files(session.folder), 1);
        assert_file_holds(session.path, 0, session.world);
    }
    world_destroy(larger);
    session_end(&session);
}

TEST(a_file_of_a_newer_release_is_refused_by_its_version_and_left_as_it_is)
{
    static const char *const names[] = {"Stamp.bin",
                                        "Homes.bin",
                                        "Water.bin",
                                        "Zones.bin",
                                        "Journal.bin",
                                        "Circuits.bin",
                                        "Grids/1/Chunks/0_0_0.bin"};
    const Bytes newer = {(const uint8_t[]){7, 0, 0, 0}, 4};
    World *world = world_create(), *loaded;
    place_plain(world, GRID_MAIN, int3(5, 5, 6));
    char *folder = scratch_create();
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        char *inner = text_format("World/0/Brickyard/%s", names[i]),
             *path = text_format("%s/%zu.brdb", folder, i);
        const char *const words = "format version 7: a newer version of Brickyard wrote it";
        Forge forge = forge_of_world(world);
        about_put_file(&forge, inner, newer);
        assert_refused(forge_load(&forge, &loaded, NULL, &error), ERR_UNSUPPORTED, words);
        forge_revision(&forge, path, 100);
        if (strcmp(inner, PATH_STAMP) != 0) { // A release may change one file, and not its stamp.
            Database *database = database_open_to_write(path);
            BrdbWriter writer = brdb_writer_begin(database, "Manual Save", 200);
            assert_ok(brdb_writer_commit(&writer, &error));
            brdb_writer_free(&writer);
            database_close(database);
        }
        Buffer before = {0}, after = {0};
        assert_ok(file_read(path, SIZE_MAX, &before, &error));
        assert_refused(world_load(path, NULL, &loaded, NULL, &error), ERR_UNSUPPORTED, words);
        assert_refused(world_load(path, &(LoadOptions){.salvages = true}, &loaded, NULL, &error),
                       ERR_UNSUPPORTED, words);
        assert_refused(world_file_start_over(path, world, "", NULL, &(WorldFile *){0}, &error),
                       ERR_UNSUPPORTED, words);
        assert_refused(world_file_prune(path, 1, &(uint32_t){0}, &error), ERR_UNSUPPORTED, words);
        assert_ok(file_read(path, SIZE_MAX, &after, &error));
        assert_true(bytes_equal(buffer_bytes(&before), buffer_bytes(&after)));
        array_free(&before);
        array_free(&after);
        about_free(&forge);
        free(inner);
        free(path);
    }
    scratch_remove(folder);
    world_destroy(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_save_writes_only_changed_chunks_and_those_that_name_their_rows),
        cmocka_unit_test(what_leaves_the_world_leaves_the_file),
        cmocka_unit_test(a_reference_follows_its_brick_through_removal_and_undo),
        cmocka_unit_test(an_earlier_revision_is_not_one_to_save_into),
        cmocka_unit_test(random_edits_and_saves_reload_equal_at_every_revision),
        cmocka_unit_test(a_file_that_anything_else_saved_into_is_left_alone),
        cmocka_unit_test(a_file_that_was_deleted_is_made_again),
        cmocka_unit_test(a_full_disk_at_any_write_leaves_the_last_revision_and_the_next_save_makes_up),
        cmocka_unit_test(a_kill_at_any_write_leaves_the_last_revision),
        cmocka_unit_test(opening_changes_nothing_whatever_state_the_database_is_in),
        cmocka_unit_test(a_write_that_hits_the_size_limit_leaves_the_old_file),
        cmocka_unit_test(a_file_of_a_newer_release_is_refused_by_its_version_and_left_as_it_is),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
