#include "net/edit_codec.h"
#include "net/link.h"
#include "platform/thread.h"
#include "support/bricks.h"
#include "support/test.h"
#include "world/component_types.h"
#include "world/value.h"

#include <string.h>

static Name name_of(Catalog *catalog, const char *text)
{
    Name name = 0;
    assert_ok(catalog_add_name(catalog, text, &name, &error));
    return name;
}

static OwnerId add_owner(Catalog *catalog)
{
    OwnerId owner = 0;
    assert_ok(catalog_add_owner(catalog, (Uuid){{9, 8, 7, 6}}, "zoë", "Zoë", &owner, &error));
    return owner;
}

// Applies to an empty world, and leaves two wired bricks and an entity.
static Edit edit_with_every_step(Catalog *catalog)
{
    Edit edit = {0};
    Random random = {1};
    Brick brick;
    for (BrickId id = 1; id <= 3; id++) {
        brick = brick_at_random(catalog, &random, 100000);
        brick.traits.owner = add_owner(catalog);
        brick.traits.material = (MaterialId)id;
        edit_add(&edit, GRID_MAIN, &brick);
        edit.steps.items[id - 1].id = id;
    }
    assert_ok(catalog_add_kind(catalog, "B_FromTheFuture", NULL, &brick.kind, &error));
    edit_change(&edit, 2, &brick);
    edit_remove(&edit, 3);

    ValueWriter writer = {0};
    value_begin(&writer, NULL, value_struct("Lamp"));
    value_put(&writer, "Brightness", value_real(VALUE_F32, 20));
    value_end(&writer);
    const Name lamp = name_of(catalog, "Component_Lamp"), port = name_of(catalog, "Brightness");
    Entity entity = {.index = 7,
                     .type = name_of(catalog, "Entity_Ball"),
                     .owner = add_owner(catalog),
                     .pose = {vec3(1, 2, 3), quat_about(vec3(0, 1, 0), 1)},
                     .velocity = vec3(4, 5, 6),
                     .angular_velocity = vec3(7, 8, 9),
                     .is_frozen = true,
                     .colors = {[7] = {1, 2, 3, 4}},
                     .life_span = 2.5F,
                     .spawn_instance = 300,
                     .data = value_finish(&writer)};
    edit_put_entity(&edit, &entity);
    entity.index = 8;
    edit_put_entity(&edit, &entity);
    edit_remove_entity(&edit, 8);

    Fittings *fittings = fittings_copy(NULL);
    few_push(&fittings->components, (Component){lamp, entity.data});
    edit_fit(&edit, 1, fittings);
    Fittings *wired = fittings_copy(fittings);
    few_push(&wired->wires, (Wire){1, lamp, port, lamp, port});
    few_push(&wired->joints, (Joint){7, entity.pose});
    edit_fit(&edit, 2, wired);
    fittings_release(wired);
    fittings_release(fittings);
    return edit;
}

// Every field is set, whatever the kind uses. message_free() it.
static Message example(MessageKind kind, World *world)
{
    const PlayerState state = {vec3(1, -2, 3), vec3(4, 5, -6), 7, -0.5F, 41, STANCE_FLYING, 3, 4, 9, 12};
    Catalog *catalog = world_catalog(world);
    Message message = {.kind = kind,
                       .request = 70000,
                       .hello = {"Zoë", "sesame"},
                       .edit = edit_with_every_step(catalog),
                       .piece = {.name = "Town", .size = 9, .offset = 5},
                       .welcome = {5, {{1, 2, 3, 4}}, "Zoë", 1ULL << 40, state, 3},
                       .progress = {5, 9, true},
                       .applied = {MESSAGE_UNDO, 300},
                       .refused = {MESSAGE_SAVE, ERR_DENIED},
                       .roster.permissions = 1ULL << 40,
                       .line = {LINE_WHISPER, "Ada", {1, 2, 3}},
                       .save = {SAVE_FAILED, true, false},
                       .manner = {77, true, true},
                       .handling = {HANDLE_ATTACH, 9, 12, vec3(1, 2, 3)},
                       .inventory = NEW(Inventory),
                       .timeline.done = 1,
                       .interaction = {true, vec3(1, 2, 3), true},
                       .readings = {.tick = 1ULL << 40, .is_paused = true, .speed = 8},
                       .screen_text = NEW(ScreenText),
                       .text = strdup("the disk is full")};
    *message.screen_text = (ScreenText){9, "Zoë wins", {1, 2, 3}, 200, 16, {0.5F, 1}, {-20, 40}, 5};
    array_push(&message.watched, (Watched){7, "Gate", "Output.X", true});
    array_push(&message.readings.changes, (WireReading){3, 2, 1, false, 0.5F, "0.5"});
    array_push(&message.baked,
               (Baked){7, strdup("Gate"), component_make("Component_Switch", value_of(NULL))});
    message.inventory->items[3] = (Item){ITEM_BRICK, "PB_DefaultBrick", {{5, 10, 6}}, 7};
    array_push(&message.timeline.steps, (DeltaTally){{1, 2, 3, 4, 500}});
    assert_ok(world_apply(world, &message.edit, NULL, &error));
    for (BrickId id = 1; id <= 3; id++)
        patch_take_brick(&message.patch, world, id);
    patch_take_entity(&message.patch, world, 7);
    patch_take_entity(&message.patch, world, 8);
    const Chunk *chunk = grid_chunk_at(world_grid(world, GRID_MAIN), 0);
    message.chunk = chunk_pack(catalog, GRID_MAIN, chunk->index, &chunk->cells);
    array_push(&message.hashes, message.chunk.hash);
    write_u32(&message.piece.bytes, 77);
    array_push(&message.roster.changed,
               (RosterEntry){5, {{1, 2}}, "Zoë", "Admin", {4, 5, 6}, 1, 2, outfit_at_random(1), true});
    array_push(&message.roster.tools, (ToolInHand){5, 3});
    message.looks = (Looks){outfit_at_random(2), 4};
    message.vitals = (Vitals){5, 40, HARM_FALL};
    message.wielding =
        (Wielding){WIELD_FIRE, 300, 2, 9, 17, {vec3(1, 2, 3), vec3(0, 0.6F, 0.8F)}, {{0}, {4, 70000}}};
    message.arms = NEW(Arms);
    const Armament pistol = armament_tuned(weapon_nearest("pistol"), 2, 0.5, "Zoë's", 3);
    arms_take(message.arms, &pistol);
    for (HappeningKind each = 0; each < HAPPENED_TOLD_COUNT; each++)
        array_push(&message.happenings,
                   (Happening){each, 3, 4, 5, vec3(-6.25F, 7, 8), vec3(900, 0, -1), 12.5F});
    message.mode = NEW(Mode);
    *message.mode = mode_default();
    (void)!mode_add_team(message.mode, "Red", NULL);
    message.standings = NEW(Standings);
    message.standings->round =
        (Round){ROUND_OVER, 2, 300, {1, 0}, "Red won", 2, {"Score", "Flags"}, {{{-3, 4}}}};
    array_push(&message.standings->rows, (Standing){4, 1, true, 2, 3, {{5, -6}}});
    for (WidgetKind each = 0; each < WIDGET_KIND_COUNT; each++)
        array_push(&message.widgets, (Widget){"1:a",
                                              each,
                                              "Text",
                                              "",
                                              "key",
                                              "jump",
                                              {"Yes"},
                                              {1, 2, 3},
                                              16,
                                              true,
                                              vec3(0.5F, 1, 0),
                                              0.25F});
    array_push(&message.roster.left, 4);
    array_push(&message.roster.pings, (Ping){5, 300});
    array_push(&message.completions, (Completion){strdup("/kick "), strdup("PLAYER")});
    array_push(&message.zones, (ZoneSign){"Park", {int3(-1, -2, 0), int3(3, 4, 5)}, true});
    message.environment = environment_default();
    message.train = (TrainShape){.freedoms = {1, mem_copy((double[]){1, -0.25}, 2, sizeof(double))},
                                 mem_copy((double[]){0.5, 7}, 2, sizeof(double)),
                                 9};
    array_push(&message.train.links,
               (TrainLink){NO_LINK, GRID_MAIN, 0, true, pose_identity(), pose_identity()});
    array_push(&message.train.links, (TrainLink){0, GRID_MAIN, 7, false, pose_identity(), pose_identity()});
    array_push(&message.players.trains, (TrainNews){7, 9, 1, {-123456.5}, {3.25}});
    array_push(&message.cues, cue_of(SOUND_DOOR, vec3(1, -2, 3)));
    array_push(&message.ears.muted, 300);
    message.voice_rules = (VoiceRules){1000, true};
    message.spoken = (VoiceFrame){200, 7, true, 3, {1, 2, 3}};
    array_push(&message.voices, message.spoken);
    return message;
}

static void encode(const Message *message, const Catalog *catalog, Buffer *out)
{
    RowWriter writer = {.out = out, .catalog = catalog, .sender = message_sender(message->kind)};
    message_encode(message, &writer);
    row_writer_free(&writer);
}

static Err decode(Bytes bytes, Sender sender, Catalog *catalog, Message *out, Error *error)
{
    RowReader reader = {.catalog = catalog, .sender = sender};
    const Err result = message_decode(bytes, &reader, out, error);
    row_reader_free(&reader);
    return result;
}

static Buffer example_bytes(MessageKind kind)
{
    World *world = world_create();
    Message message = example(kind, world);
    Buffer bytes = {0};
    encode(&message, world_catalog(world), &bytes);
    message_free(&message);
    world_destroy(world);
    return bytes;
}

static Message carried(const Message *message, const Catalog *from, Catalog *to)
{
    Buffer bytes = {0};
    Message received;
    encode(message, from, &bytes);
    assert_ok(decode(buffer_bytes(&bytes), message_sender(message->kind), to, &received, &error));
    array_free(&bytes);
    return received;
}

TEST(every_message_decodes_to_what_encodes_to_the_same_bytes)
{
    for (MessageKind kind = 0; kind < MESSAGE_KIND_COUNT; kind++) {
        Catalog *catalog = catalog_create();
        name_of(catalog, "shifts all later rows");
        Buffer bytes = example_bytes(kind), again = {0};
        Message message;
        assert_ok(decode(buffer_bytes(&bytes), message_sender(kind), catalog, &message, &error));
        assert_int_equal(message.kind, kind);
        encode(&message, catalog, &again);
        assert_true(bytes_equal(buffer_bytes(&bytes), buffer_bytes(&again)));
        message_free(&message);
        array_free(&bytes);
        array_free(&again);
        catalog_release(catalog);
    }
}

TEST(a_patch_does_the_same_to_a_world_with_another_catalog)
{
    World *ours = world_create(), *theirs = world_create();
    brick_of(theirs, "PB_DefaultTile", int3(5, 5, 2), int3(0, 0, 0));
    Message sent = example(MESSAGE_PATCH, ours);
    assert_ok(catalog_add_material(world_catalog(ours), "BMC_Velvet",
                                   &sent.patch.bricks.items[0].brick.traits.material, &error));
    Message received = carried(&sent, world_catalog(ours), world_catalog(theirs));
    assert_ok(world_patch(ours, &sent.patch, NULL, &error));
    assert_ok(world_patch(theirs, &received.patch, NULL, &error));
    assert_int_equal(world_brick_count(theirs), 2);
    assert_int_equal(world_content_hash(theirs, NULL), world_content_hash(ours, NULL));
    message_free(&sent);
    message_free(&received);
    world_destroy(ours);
    world_destroy(theirs);
}

TEST(a_clients_edit_carries_no_ids_owners_or_tolerance)
{
    World *ours = world_create();
    Catalog *theirs = catalog_create();
    Message sent = example(MESSAGE_EDIT, ours);
    sent.edit.tolerated_below = 1000;
    Message received = carried(&sent, world_catalog(ours), theirs);
    assert_int_equal(received.edit.steps.count, sent.edit.steps.count);
    assert_int_equal(received.edit.tolerated_below, 0);
    assert_int_equal(received.edit.steps.items[0].id, EDIT_FIRST_NAME);
    assert_int_equal(catalog_owner_count(theirs), 1);
    message_free(&sent);
    message_free(&received);
    world_destroy(ours);
    catalog_release(theirs);
}

TEST(text_that_would_steer_a_terminal_is_tidied_by_its_sender)
{
    Message message = carried(&(Message){.kind = MESSAGE_NOTICE, .text = "a\x1b[2J\nb"}, NULL, NULL);
    assert_string_equal(message.text, "a?[2J?b");
    message_free(&message);
}

#define BYTES(...) ((Bytes){(const uint8_t[]){__VA_ARGS__}, sizeof((const uint8_t[]){__VA_ARGS__})})

TEST(a_malformed_message_is_refused_by_name)
{
    const struct {
        Bytes bytes;
        Err code;
        const char *words;
    } cases[] = {
        {{0}, ERR_TRUNCATED, "empty"},
        {BYTES(200), ERR_CORRUPT, "no message of kind 200"},
        {BYTES(MESSAGE_NOTICE, 0), ERR_CORRUPT, "a client sends no"},
        {BYTES(MESSAGE_UNDO, 1, 0), ERR_CORRUPT, "1 bytes are left over"},
        {BYTES(MESSAGE_HELLO, 0, 0), ERR_CORRUPT, "name"},
        {BYTES(MESSAGE_HELLO, 1, 0x1b, 0), ERR_CORRUPT, "name"},
        {BYTES(MESSAGE_SAY, 2, 'a', '\n'), ERR_CORRUPT, "the text"},
        {BYTES(MESSAGE_ARRANGE, ITEM_KIND_COUNT), ERR_CORRUPT, "kind"},
        {BYTES(MESSAGE_ARRANGE, ITEM_TOOL, 1, 'h', 2, 2, 2, 0), ERR_CORRUPT, "an item"},
        {BYTES(MESSAGE_READY, 0, 100), ERR_TRUNCATED, "ends too soon"},
        {BYTES(MESSAGE_UPLOAD, 0, 0, 2, 1, 2, 7, 7), ERR_CORRUPT, "piece"},
        {BYTES(MESSAGE_EDIT, 0, 0, 0, 0, 0xff, 0xff, 0xff, 0x7f), ERR_CORRUPT, "number of steps"},
        {BYTES(MESSAGE_EDIT, 0, 0, 0, 0, 0xff, 0xff, 0x03), ERR_TRUNCATED, "ends too soon"},
        {BYTES(MESSAGE_EDIT, 0, 0, 0, 0, 1, STEP_KIND_COUNT, 0), ERR_CORRUPT, "kind"},
        {BYTES(MESSAGE_EDIT, 0, 0, 0, 0, 1, STEP_ADD, 1, 5), ERR_CORRUPT, "reference"},
        {BYTES(MESSAGE_EDIT, 0, 0, 0, 0, 1, STEP_ADD, 1, 0, 1, 'B', 0, 0, 0, 0, 24, 0, 0, 0), ERR_CORRUPT,
         "orientation"},
    };
    Catalog *catalog = catalog_create();
    Message message;
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_refused(decode(cases[i].bytes, FROM_CLIENT, catalog, &message, &error), cases[i].code,
                       cases[i].words);
    assert_refused(decode(BYTES(MESSAGE_EDIT, 0, 0, 0, 0, 0), FROM_CLIENT, NULL, &message, &error),
                   ERR_INVALID, "before the world");
    catalog_release(catalog);
}

TEST(a_cut_message_is_refused_and_a_damaged_one_does_no_harm)
{
    Random random = {3};
    for (MessageKind kind = 0; kind < MESSAGE_KIND_COUNT; kind++) {
        Buffer bytes = example_bytes(kind);
        Message message;
        for (size_t at = 0; at < bytes.count; at++) {
            World *world = world_create();
            Catalog *catalog = world_catalog(world);
            // What is wrong with speech is no fault.
            assert_int_equal(
                decode((Bytes){bytes.items, at}, message_sender(kind), catalog, &message, NULL) == ERR_NONE,
                kind == MESSAGE_SPEAK && at);
            const uint8_t damage = (uint8_t)random_between(&random, 1, 255);
            bytes.items[at] ^= damage;
            if (decode(buffer_bytes(&bytes), message_sender(kind), catalog, &message, NULL) == ERR_NONE &&
                (world_apply(world, &message.edit, NULL, NULL) ||
                 world_patch(world, &message.patch, NULL, NULL)))
                assert_int_equal(world_brick_count(world), 0);
            bytes.items[at] ^= damage;
            message_free(&message);
            world_destroy(world);
        }
        array_free(&bytes);
    }
}

enum { FLOOD = 20000 };

static void flood_and_leave(void *link)
{
    for (uint32_t i = 0; i < FLOOD; i++)
        link_send(link, &(Message){.kind = MESSAGE_UNDO, .request = i}, NULL);
    link_close(link, NULL);
}

TEST(a_link_delivers_everything_in_order_across_threads_before_it_closes)
{
    Pipe *near, *far;
    pipe_create_pair(&near, &far);
    Link *client = link_create(near, FROM_CLIENT, false), *server = link_create(far, FROM_SERVER, false);
    Thread *thread = thread_start(flood_and_leave, client);
    uint32_t received = 0;
    Message message;
    for (LinkResult result; (result = link_receive(server, NULL, &message, NULL)) != LINK_CLOSED;) {
        if (result == LINK_MESSAGE)
            assert_int_equal(message.request, received++);
        link_send(server, &(Message){.kind = MESSAGE_NOTICE, .text = "never read"}, NULL);
    }
    assert_int_equal(received, FLOOD);
    thread_join(thread);
    link_close(server, NULL);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_message_decodes_to_what_encodes_to_the_same_bytes),
        cmocka_unit_test(a_patch_does_the_same_to_a_world_with_another_catalog),
        cmocka_unit_test(a_clients_edit_carries_no_ids_owners_or_tolerance),
        cmocka_unit_test(text_that_would_steer_a_terminal_is_tidied_by_its_sender),
        cmocka_unit_test(a_malformed_message_is_refused_by_name),
        cmocka_unit_test(a_cut_message_is_refused_and_a_damaged_one_does_no_harm),
        cmocka_unit_test(a_link_delivers_everything_in_order_across_threads_before_it_closes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
