#include "site.h"

#include "base/text.h"
#include "platform/file.h"
#include "platform/folder.h"
#include "platform/process.h"
#include "server/state.h"

#include <string.h>
#include <unistd.h>

enum { SETTLING_TICKS = 30 };

static void add_line(Buffer *text, const char *line)
{
    text->count -= text->count > 0;
    write_bytes(text, line, strlen(line));
    write_bytes(text, "\n", 2);
}

static void log_line(void *context, const char *topic, const char *line)
{
    (void)topic;
    add_line(&((Site *)context)->log, line);
}

static void watch_lines(void *context, const Message *message)
{
    if (message->text && *message->text)
        add_line(&((Site *)context)->lines, message->text);
}

static void free_site(Site *site)
{
    array_free(&site->log);
    array_free(&site->lines);
    free(site);
}

Err site_try(const char *world, bool is_dedicated, Site **out, Error *error)
{
    Site *site = NEW(Site);
    site->settings = settings_default();
    site->settings.autosave_seconds = 0;
    const ServerOptions options = {.settings = &site->settings,
                                   .data_folder = is_dedicated ? "data" : NULL,
                                   .log = {log_line, site},
                                   .start_time = 1800000000,
                                   .is_dedicated = is_dedicated};
    assert_true(!is_dedicated || folder_make("data", NULL) == ERR_NONE);
    const Err result = server_open(world, &options, &site->server, error);
    if (result) {
        free_site(site);
        return result;
    }
    site->host = guest_join(site->server, "Ada");
    guest_wait(site->host, 2);
    *out = site;
    return ERR_NONE;
}

Site *site_open(const char *world, bool is_dedicated)
{
    Site *site = NULL;
    assert_ok(site_try(world, is_dedicated, &site, &error));
    return site;
}

void site_close(Site *site)
{
    assert_ok(server_close(site->server, NULL, &error));
    guest_leave(site->host);
    free_site(site);
}

void run_program(const char *const *words)
{
    ProcessResult result;
    assert_ok(process_run(words, &result, &error));
    assert_int_equal(result.status, 0);
    array_free(&result.output);
}

void site_crash(Site *site)
{
    char *snapshot = scratch_create(), *content = text_format("%s/.", snapshot);
    server_wait_for_save(site->server);
    RUN("cp", "-a", ".", snapshot);
    site_close(site);
    RUN("find", ".", "-mindepth", "1", "-delete");
    RUN("cp", "-a", content, ".");
    free(content);
    scratch_remove(snapshot);
}

Guest *site_visit(Site *site, const char *name, const char *role_or_null)
{
    if (role_or_null)
        assert_ok(rules_grant(site->server->rules, CONSOLE, role_or_null, guest_id(name), &error));
    Guest *guest = guest_connect(site->server, (Peer){guest_id(name), "127.0.0.1"}, NULL);
    guest->watch = watch_lines;
    guest->context = site;
    guest_greet(guest, name, "");
    guest_wait_for_world(guest);
    guest_wait(guest, 2);
    return guest;
}

void site_run(Site *site, Guest *guest, const char *line)
{
    site->log.count = site->lines.count = 0;
    if (guest)
        guest_send(guest, (Message){.kind = MESSAGE_SAY, .text = text_copy(line)});
    else if (*line)
        server_command(site->server, line);
    for (int tick = 0; tick < (guest ? 4 : 1) * SETTLING_TICKS; tick++) { // a player's commands are paced
        guest_wait(site->host, 1);
        if (guest)
            guest_listen(guest);
    }
}

void site_build(Site *site, int count)
{
    for (int i = 0; i < count; i++) // downward, so that ids are not in row order
        assert_ok(guest_place(site->host, int3(-5000, 0, 9006 - 12 * (int32_t)site_bricks(site)), &error));
}

uint64_t site_hash(const Site *site)
{
    return world_content_hash(server_world(site->server), NULL);
}

uint64_t site_bricks(const Site *site)
{
    return world_brick_count(server_world(site->server));
}

void check_has(const Buffer *text, const char *words, bool expected, const char *file, int line)
{
    const char *all = text->count ? (const char *)text->items : "";
    if ((strstr(all, words) != NULL) != expected)
        fail_msg("%s:%d: \"%s\" is %s: %s", file, line, words, expected ? "missing from" : "in", all);
}

void check_folder_holds(const char *folder, const char *names)
{
    FolderListing listing = folder_list(folder);
    char all[1024] = "";
    for (size_t i = 0; i < listing.count; i++)
        snprintf(all + strlen(all), sizeof all - strlen(all), "%s%s", i ? "," : "", listing.items[i]);
    folder_listing_free(&listing);
    assert_string_equal(all, names);
}

void write_bricks(const char *path, Format format, int count)
{
    World *world = world_create();
    for (int32_t i = count; i-- > 0;)
        place_brick(world, GRID_MAIN,
                    brick_of(world, "PB_DefaultBrick", int3(10, 10, 6), int3(40 * i, 0, 6)));
    assert_ok(world_write(world, path, format, NULL, &error));
    world_destroy(world);
}

uint64_t bricks_in(const char *path)
{
    World *world = NULL;
    assert_ok(world_load(path, NULL, &world, NULL, &error));
    const uint64_t count = world_brick_count(world);
    world_destroy(world);
    return count;
}

uint64_t hash_of_file(const char *path)
{
    Buffer bytes = {0};
    assert_ok(file_read(path, SIZE_MAX, &bytes, &error));
    const uint64_t hash = hash_bytes(bytes.items, bytes.count);
    array_free(&bytes);
    return hash;
}
