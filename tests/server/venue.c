#include "venue.h"

#include "base/text.h"
#include "platform/file.h"
#include "world/component_types.h"

static void append_line(Buffer *text, char *line)
{
    text->count -= text->count > 0;
    write_bytes(text, line, strlen(line));
    write_bytes(text, "\n", 2);
    free(line);
}

static const char *text_of(const Buffer *text)
{
    return text->count ? (const char *)text->items : "";
}

static void write_log(void *context, const char *topic, const char *line)
{
    Venue *venue = context;
    append_line(&venue->log, text_format("%s: %s", topic, line));
    if (strcmp(topic, "Console") == 0)
        append_line(&venue->console_answer, text_copy(line));
}

Venue *venue_create(void)
{
    Venue *venue = NEW(Venue);
    venue->folder = scratch_create();
    venue->settings = settings_default();
    setenv("XDG_DATA_HOME", venue->folder, 1);
    return venue;
}

Err venue_start(Venue *venue, World *world, Error *error)
{
    const ServerOptions options = {.jobs = venue->jobs,
                                   .settings = &venue->settings,
                                   .data_folder = venue->folder,
                                   .log = {write_log, venue},
                                   .cpu_clock = venue->cpu_clock,
                                   .start_time = VENUE_START_TIME,
                                   .is_dedicated = true};
    char *path = text_format("%s/Venue.brdb", venue->folder);
    const Err result = server_create(world ? world : world_create(), path, &options, &venue->server, error);
    free(path);
    return result;
}

Venue *venue_open(void)
{
    Venue *venue = venue_create();
    assert_ok(venue_start(venue, NULL, &error));
    return venue;
}

static void free_visitor(Visitor *visitor)
{
    guest_leave(visitor->guest);
    array_free(&visitor->heard);
    array_free(&visitor->roster);
    array_free(&visitor->pings);
    array_free(&visitor->zones);
    completion_list_free(&visitor->completions);
    free(visitor);
}

void venue_stop(Venue *venue)
{
    for (size_t i = 0; i < venue->visitors.count; i++)
        free_visitor(venue->visitors.items[i]);
    array_free(&venue->visitors);
    if (venue->server)
        assert_ok(server_close(venue->server, NULL, &error));
    venue->server = NULL;
}

void venue_close(Venue *venue)
{
    venue_stop(venue);
    scratch_remove(venue->folder);
    array_free(&venue->log);
    array_free(&venue->console_answer);
    free(venue);
}

void venue_wait(Venue *venue, int ticks)
{
    for (int tick = 0; tick < ticks; tick++) {
        server_wait_for_save(venue->server);
        server_tick(venue->server);
        for (size_t i = 0; i < venue->visitors.count; i++)
            if (!venue->visitors.items[i]->guest->was_dropped)
                guest_listen(venue->visitors.items[i]->guest);
    }
}

#define FORMAT_INTO(line, format) \
    do { \
        va_list arguments; \
        va_start(arguments, format); \
        vsnprintf(line, sizeof(line), format, arguments); \
        va_end(arguments); \
    } while (0)

const char *venue_run(Venue *venue, const char *format, ...)
{
    char line[1024];
    FORMAT_INTO(line, format);
    venue->console_answer.count = 0;
    server_command(venue->server, line);
    venue_wait(venue, 1);
    return text_of(&venue->console_answer);
}

const char *venue_log(const Venue *venue)
{
    return text_of(&venue->log);
}

void venue_write(const Venue *venue, const char *name, const char *content)
{
    char *path = text_format("%s/%s", venue->folder, name);
    char *folder = text_from_bytes(path, (size_t)(path_file_name(path) - path));
    assert_ok(folder_make(folder, &error));
    assert_ok(file_write(path, (Bytes){(const uint8_t *)content, strlen(content)}, &error));
    free(folder);
    free(path);
}

char *venue_read(const Venue *venue, const char *name)
{
    char *path = text_format("%s/%s", venue->folder, name);
    Buffer content = {0};
    assert_ok(file_read(path, 1 << 24, &content, &error));
    write_u8(&content, 0);
    free(path);
    return (char *)content.items;
}

static void forget_player(Visitor *visitor, PlayerId id)
{
    for (size_t i = visitor->roster.count; i--;)
        if (visitor->roster.items[i].id == id)
            array_remove_unordered(&visitor->roster, i);
}

static void take_roster(Visitor *visitor, const RosterNews *news)
{
    visitor->permissions = news->permissions;
    for (size_t i = 0; i < news->changed.count; i++) {
        forget_player(visitor, news->changed.items[i].id);
        array_push(&visitor->roster, news->changed.items[i]);
    }
    for (size_t i = 0; i < news->left.count; i++)
        forget_player(visitor, news->left.items[i]);
    for (size_t i = 0; i < news->pings.count; i++)
        array_push(&visitor->pings, news->pings.items[i]);
    Buffer bytes = {0};
    encode_roster(&bytes, news);
    visitor->roster_bytes += bytes.count;
    array_free(&bytes);
}

static void watch(void *context, const Message *message)
{
    static const char *const kinds[LINE_KIND_COUNT] = {"SAID", "WHISPER", "NEWS", "ANSWER", "ERROR"};
    Visitor *visitor = context;
    if (message->kind == MESSAGE_LINE) {
        visitor->last_line = message->line;
        append_line(&visitor->heard, text_format("%s %s: %s", kinds[message->line.kind],
                                                 message->line.speaker, message->text));
    } else if (message->kind == MESSAGE_ROSTER) {
        take_roster(visitor, &message->roster);
    } else if (message->kind == MESSAGE_WELCOME) {
        visitor->zones.count = visitor->roster.count = 0;
    } else if (message->kind == MESSAGE_ZONES) {
        array_free(&visitor->zones);
        array_copy(&visitor->zones, &message->zones);
    } else if (message->kind == MESSAGE_DOWNLOAD) {
        visitor->download_bytes += message->piece.bytes.count;
    } else if (message->kind == MESSAGE_COMPLETIONS) {
        completion_list_free(&visitor->completions);
        for (size_t i = 0; i < message->completions.count; i++)
            array_push(&visitor->completions, (Completion){text_copy(message->completions.items[i].line),
                                                           text_copy(message->completions.items[i].hint)});
    }
}

static Visitor *arrive(Venue *venue, Guest *guest, Uuid id, const char *name, const char *password)
{
    Visitor *visitor = NEW(Visitor);
    *visitor = (Visitor){.guest = guest, .id = id};
    guest->watch = watch;
    guest->context = visitor;
    array_push(&venue->visitors, visitor);
    guest_greet(guest, name, password);
    guest_wait_for_world(guest);
    venue_wait(venue, 1);
    return visitor;
}

Visitor *venue_knock(Venue *venue, const char *key, const char *name, const char *address,
                     const char *password)
{
    Peer peer = {.id = guest_id(key)};
    snprintf(peer.address, sizeof peer.address, "%s", address);
    return arrive(venue, guest_connect(venue->server, peer, NULL), peer.id, name, password);
}

Visitor *venue_admit(Venue *venue, const char *name)
{
    Visitor *visitor = venue_knock(venue, name, name, "127.0.0.1", "");
    assert_string_equal(visitor_refusal(visitor), "");
    return visitor;
}

Visitor *venue_admit_as(Venue *venue, const char *name, const char *role)
{
    assert_holds(venue_run(venue, "grantrole %s %s", role, uuid_text(guest_id(name)).text), "Gave");
    return venue_admit(venue, name);
}

Visitor *venue_host(Venue *venue, const char *name)
{
    Guest *guest = guest_on(venue->server, server_connect(venue->server, guest_id(name)), NULL);
    return arrive(venue, guest, guest_id(name), name, "");
}

void venue_dismiss(Venue *venue, Visitor *visitor)
{
    for (size_t i = venue->visitors.count; i--;)
        if (venue->visitors.items[i] == visitor)
            array_remove_unordered(&venue->visitors, i);
    free_visitor(visitor);
    venue_wait(venue, 1);
}

const char *visitor_say(Venue *venue, Visitor *visitor, const char *format, ...)
{
    char line[1024];
    FORMAT_INTO(line, format);
    guest_listen(visitor->guest);
    visitor->heard.count = 0;
    guest_send(visitor->guest, (Message){.kind = MESSAGE_SAY, .text = text_copy(line)});
    venue_wait(venue, 1);
    return visitor_heard(visitor);
}

const char *visitor_heard(const Visitor *visitor)
{
    return text_of(&visitor->heard);
}

const char *visitor_refusal(const Visitor *visitor)
{
    return visitor->guest->was_dropped ? visitor->guest->reason.message : "";
}

const RosterEntry *visitor_sees(const Visitor *visitor, const char *name)
{
    for (size_t i = 0; i < visitor->roster.count; i++)
        if (strcmp(visitor->roster.items[i].name, name) == 0)
            return &visitor->roster.items[i];
    return NULL;
}

Member *visitor_member(const Venue *venue, const Visitor *visitor)
{
    Member *member = game_find_member(venue->server->game, visitor->id);
    assert_non_null(member);
    return member;
}

Err visitor_put_entity(Visitor *visitor, uint32_t index, Vec3 position, Error *error)
{
    Entity entity = entity_of(visitor->guest->world, index, "Entity_Ball", position);
    entity.is_frozen = true;
    entity.data = component_make("Entity_Ball", value_of(NULL));
    Edit edit = {0};
    edit_put_entity(&edit, &entity);
    blob_release(entity.data);
    return guest_edit(visitor->guest, edit, error);
}

Err visitor_remove(Visitor *visitor, BrickId id, Error *error)
{
    Edit edit = {0};
    edit_remove(&edit, id);
    return guest_edit(visitor->guest, edit, error);
}

BrickId visitor_build(Visitor *visitor, Int3 position)
{
    const BrickId id = world_next_brick_id(server_world(visitor->guest->server));
    assert_ok(guest_place(visitor->guest, position, &error));
    return id;
}

void check_holds(const char *text, const char *words, bool is_wanted, const char *file, int line)
{
    if ((strstr(text, words) != NULL) == is_wanted)
        return;
    print_error("expected %s\"%s\" in:\n%s\n", is_wanted ? "" : "no ", words, text);
    _fail(file, line);
}
