#include "fuzz/seed_message.h"

#include "base/text.h"
#include "fuzz/seed_world.h"

static void add_building(Message *message, const World *world)
{
    message->edit = seed_edit(world);
    message->applied.cause = MESSAGE_EDIT;
    message->refused = (Refused){MESSAGE_EDIT, ERR_OVERLAP};
    message->environment = environment_default();
    message->inventory = NEW(Inventory);
    message->inventory->items[0] = (Item){ITEM_BRICK, "PB_DefaultBrick", {{5, 10, 6}}, 7};
    array_push(&message->timeline.steps, (DeltaTally){{1}});
    array_push(&message->hashes, (ChunkHash){{1}});
    const Chunk *chunk = grid_chunk_at(world_grid(world, GRID_MAIN), 0);
    message->chunk = chunk_pack(world_catalog(world), GRID_MAIN, chunk->index, &chunk->cells);
    for (BrickId id = 1; id <= world_next_brick_id(world); id++)
        patch_take_brick(&message->patch, world, id);
    for (size_t i = 0; i < world_entity_count(world); i++)
        patch_take_entity(&message->patch, world, world_entity_at(world, i)->index);
}

static void add_motion(Message *message)
{
    const GhostBrick ghost = {shape_find("PB_DefaultBrick"), .half = {{5, 10, 6}}, .grid = GRID_MAIN};
    message->inputs =
        (Inputs){.count = 3, .items = {{.forward = 1}, {.yaw = 9}}, .has_ghost_news = true, .ghost = ghost};
    Players *players = &message->players;
    array_push(&players->others,
               (Glimpse){2, .velocity = {{1, 2, 3}}, .seat = 4, .ghost_news = GHOST_WHOLE, .ghost = ghost});
    array_push(&players->bodies, (BodyNews){2, .change.parts = {{{1 << 27, -3, 0}}, {{1, 1, 1}}}});
    array_push(&players->bodies, (BodyNews){3, .rests = true, .exact = pose_identity()});
    array_push(&players->trains, (TrainNews){2, 1, 1, {5}, {3}});
    message->train = (TrainShape){.freedoms = {1, NEW(double)}, NEW(double), 1};
    array_push(&message->train.links,
               (TrainLink){NO_LINK, GRID_MAIN, 2, false, pose_identity(), pose_identity()});
}

static void add_company(Message *message)
{
    array_push(&message->roster.changed, (RosterEntry){1, .name = "Zoë", .outfit.is_own = true});
    array_push(&message->roster.left, 2);
    array_push(&message->roster.pings, (Ping){1, 30});
    array_push(&message->roster.tools, (ToolInHand){1, 1});
    array_push(&message->completions, (Completion){text_copy("/help"), text_copy("Lists commands")});
    array_push(&message->zones, (ZoneSign){.name = "Plaza"});
    message->piece = (FilePiece){.name = "car", .size = 9};
    write_u8(&message->piece.bytes, 1);
}

static void add_wiring(Message *message)
{
    array_push(&message->watched, (Watched){1, "Gate", "Output", true});
    array_push(&message->readings.changes, (WireReading){.number = 1, .text = "a"});
    array_push(&message->baked, (Baked){1, text_copy("Gate"), NULL});
    message->screen_text = NEW(ScreenText);
}

static void add_game(Message *message)
{
    message->arms = NEW(Arms);
    message->arms->slots[0] = armament_of(1);
    message->wielding =
        (Wielding){WIELD_FIRE, .weapon = 1, .aim.direction = vec3(1, 0, 0), .claims = {{2, 3}}};
    message->mode = NEW(Mode);
    *message->mode = mode_default();
    message->standings = NEW(Standings);
    array_push(&message->standings->rows, (Standing){.id = 1});
    array_push(&message->widgets, (Widget){"a", WIDGET_DIALOG, .choices = {"b"}});
    array_push(&message->happenings, (Happening){HAPPENED_FLIGHT, .weapon = 6});
}

static void add_sound(Message *message)
{
    message->spoken = (VoiceFrame){200, 7, true, 3, {1, 2, 3}};
    array_push(&message->voices, message->spoken);
    array_push(&message->cues, (Cue){.sound.text = "bell", .volume = 1, .pitch = 1});
    array_push(&message->ears.muted, 2);
}

Message seed_message(MessageKind kind, const World *world)
{
    Message message = {.kind = kind, .request = 7, .hello.name = "Zoë", .text = text_copy("Hello")};
    add_building(&message, world);
    add_motion(&message);
    add_company(&message);
    add_wiring(&message);
    add_game(&message);
    add_sound(&message);
    return message;
}
