// For every permission, a remote client that checks nothing itself is refused without it, and succeeds with
// it. It has all the others throughout. Success is judged by the effect wherever there is one.
#include "base/text.h"
#include "formats/world_file.h"
#include "game/fray.h"
#include "game/wiring.h"
#include "platform/file.h"
#include "server/talk_state.h"
#include "venue.h"
#include "world/component_types.h"
#include "world/water.h"

enum { SCENE_BRICKS = 4, TASK_TICKS = 20 };

typedef struct {
    Venue *venue;
    Visitor *actor, *other;
    BrickId own, own_second, others, public;
    uint32_t own_entity;
} Scene;

static const World *world_of(const Scene *scene)
{
    return server_world(scene->venue->server);
}

static bool applies(const Scene *scene, Edit edit)
{
    Error error;
    return guest_edit(scene->actor->guest, edit, &error) == ERR_NONE;
}

static Brick brick_at(const Scene *scene, BrickId id)
{
    Brick brick;
    assert_true(world_get(scene->actor->guest->world, id, &brick));
    return brick;
}

static bool removes(const Scene *scene, BrickId id)
{
    Edit edit = {0};
    edit_remove(&edit, id);
    return applies(scene, edit);
}

static bool adds(const Scene *scene, const char *asset, Int3 half, Int3 position)
{
    Edit edit = {0};
    const Brick brick = brick_of(scene->actor->guest->world, asset, half, position);
    edit_add(&edit, GRID_MAIN, &brick);
    return applies(scene, edit);
}

static bool changes(const Scene *scene, Brick brick)
{
    Edit edit = {0};
    edit_change(&edit, scene->own, &brick);
    return applies(scene, edit);
}

static Name name_of(const Scene *scene, const char *text)
{
    Name name;
    assert_ok(catalog_add_name(world_catalog(scene->actor->guest->world), text, &name, &error));
    return name;
}

static Fittings *with_light(const Scene *scene)
{
    Fittings *fittings = fittings_copy(NULL);
    few_push(&fittings->components, (Component){name_of(scene, "Component_PointLight"),
                                                component_make("Component_PointLight", value_of(NULL))});
    return fittings;
}

static bool fits(const Scene *scene, BrickId id, Fittings *fittings)
{
    Edit edit = {0};
    edit_fit(&edit, id, fittings);
    fittings_release(fittings);
    return applies(scene, edit);
}

static bool place(const Scene *scene)
{
    return adds(scene, "PB_DefaultBrick", int3(10, 10, 6), int3(3000, 3000, 6));
}

static bool remove_own(const Scene *scene)
{
    return removes(scene, scene->own);
}

static bool paint(const Scene *scene)
{
    Brick brick = brick_at(scene, scene->own);
    brick.traits.color = rgb_hex(0xff0000);
    return changes(scene, brick);
}

static bool move(const Scene *scene)
{
    Brick brick = brick_at(scene, scene->own);
    brick.position.y += 40;
    return changes(scene, brick);
}

static bool fit_component(const Scene *scene)
{
    return fits(scene, scene->own, with_light(scene));
}

static void light_both(const Scene *scene)
{
    assert_true(fits(scene, scene->own, with_light(scene)) &&
                fits(scene, scene->own_second, with_light(scene)));
}

static bool wire(const Scene *scene)
{
    Fittings *fittings = with_light(scene);
    const Name light = fittings->components.items[0].type, port = name_of(scene, "bEnabled");
    few_push(&fittings->wires, (Wire){scene->own_second, light, port, light, port});
    return fits(scene, scene->own, fittings);
}

static void fit_a_switch(const Scene *scene)
{
    Fittings *fittings = fittings_copy(NULL);
    few_push(&fittings->components, (Component){name_of(scene, "Component_Switch"), NULL});
    assert_true(fits(scene, scene->own, fittings));
    venue_run(scene->venue, "tp Actor 2100 60 0");
}

static bool flip_the_switch(const Scene *scene)
{
    Game *game = scene->venue->server->game;
    const uint64_t before = game_state_hash(game, NULL);
    return game_interact(game, game_find_member(game, scene->actor->id), vec3(2100, 0, 6), NULL) ==
               ERR_NONE &&
           game_state_hash(game, NULL) != before;
}

static bool has_a_team(const Scene *scene)
{
    return scene->venue->server->game->mode.team_count;
}

static bool has_a_bot(const Scene *scene)
{
    return scene->venue->server->game->characters.count > scene->venue->server->game->members.count;
}

static bool is_armed(const Scene *scene)
{
    return !arms_are_empty(&game_find_member(scene->venue->server->game, scene->actor->id)->arms);
}

static bool fire_a_pistol(const Scene *scene)
{
    Game *game = scene->venue->server->game;
    Member *member = game_find_member(game, scene->actor->id);
    const Armament pistol = armament_of(weapon_nearest("Pistol"));
    game_give(game, member, &pistol);
    member->arms.is_drawn = true;
    return game_wield(game, member,
                      &(Wielding){WIELD_FIRE, .weapon = pistol.weapon,
                                  .aim = {player_eye(&member->player.state), vec3(0, 0, 1)}},
                      NULL) == ERR_NONE;
}

static bool is_flooded(const Scene *scene)
{
    return world_water_level(scene->venue->server->game->world) == 30;
}

static bool wires_are_paused(const Scene *scene)
{
    return scene->venue->server->game->wire_clock.is_paused;
}

static bool make_entity(const Scene *scene)
{
    Error error;
    return visitor_put_entity(scene->actor, 9000, vec3(2000, 500, 50), &error) == ERR_NONE;
}

static bool move_entity(const Scene *scene)
{
    Error error;
    return visitor_put_entity(scene->actor, scene->own_entity, vec3(2000, 900, 50), &error) == ERR_NONE;
}

static bool undo(const Scene *scene)
{
    Error error;
    return guest_ask(scene->actor->guest, MESSAGE_UNDO, &error) == ERR_NONE;
}

static Vec3 feet_of(const Scene *scene, const Visitor *visitor)
{
    return visitor_member(scene->venue, visitor)->player.state.position;
}

static bool fly(const Scene *scene)
{
    guest_hold(scene->actor->guest, (PlayerInput){.buttons = BUTTON_FLY | BUTTON_JUMP});
    venue_wait(scene->venue, TICKS_PER_SECOND);
    return feet_of(scene, scene->actor).z > 2 * PLAYER_JUMP_HEIGHT;
}

static bool remove_public(const Scene *scene)
{
    return removes(scene, scene->public);
}

static bool remove_others(const Scene *scene)
{
    return removes(scene, scene->others);
}

static void close_a_zone(const Scene *scene)
{
    venue_run(scene->venue, "zone add Closed 2900 2900 0 3100 3100 100");
}

static void use_up_the_quota(const Scene *scene)
{
    venue_run(scene->venue, "set bricks_per_player 2");
}

static bool place_spawn(const Scene *scene)
{
    Brick brick = {
        .position = int3(3000, 3000, 2), .orientation = ORIENTATION_UPRIGHT, .traits = traits_of(rgb_hex(0))};
    assert_ok(catalog_add_kind(world_catalog(scene->actor->guest->world), "B_SpawnPoint", NULL, &brick.kind,
                               &error));
    Edit edit = {0};
    edit_add(&edit, GRID_MAIN, &brick);
    return applies(scene, edit);
}

static void save_a_build(const Scene *scene)
{
    venue_run(scene->venue, "Bricks.Save All");
    venue_wait(scene->venue, TASK_TICKS);
}

static bool world_has_grown(const Scene *scene)
{
    venue_wait(scene->venue, TASK_TICKS);
    return world_brick_count(world_of(scene)) > SCENE_BRICKS;
}

static bool world_has_come(const Scene *scene)
{
    venue_wait(scene->venue, TASK_TICKS);
    return scene->actor->download_bytes > 0;
}

static bool world_is_replaced(const Scene *scene)
{
    venue_wait(scene->venue, TASK_TICKS);
    return world_brick_count(world_of(scene)) == 0;
}

static bool upload(const Scene *scene)
{
    World *empty = world_create();
    Message message = {.kind = MESSAGE_UPLOAD, .piece.name = "Empty"};
    assert_ok(world_write_brz(empty, NULL, &message.piece.bytes, &error));
    world_destroy(empty);
    message.piece.size = message.piece.bytes.count;
    guest_send(scene->actor->guest, message);
    return world_is_replaced(scene);
}

static bool save(const Scene *scene)
{
    Error error;
    const bool is_taken = guest_ask(scene->actor->guest, MESSAGE_SAVE, &error) == ERR_NONE;
    venue_wait(scene->venue, 3);
    return is_taken && scene->actor->guest->saves_done > 0;
}

// What shows that a command has had its effect.

static bool lacks(const Scene *scene, BrickId id)
{
    Brick brick;
    return !world_get(world_of(scene), id, &brick);
}

static bool own_is_gone(const Scene *scene)
{
    return lacks(scene, scene->own);
}

static bool others_is_gone(const Scene *scene)
{
    return lacks(scene, scene->others);
}

static bool public_is_gone(const Scene *scene)
{
    return lacks(scene, scene->public);
}

static bool other_is_trusted(const Scene *scene)
{
    return rules_trust(scene->venue->server->rules, scene->actor->id, scene->other->id) != TRUST_NONE;
}

static bool other_has_heard(const Scene *scene)
{
    return strstr(visitor_heard(scene->other), "ahoy") != NULL;
}

static bool actor_is_far(const Scene *scene)
{
    return feet_of(scene, scene->actor).x > 8000;
}

static bool other_is_far(const Scene *scene)
{
    return feet_of(scene, scene->other).x > 8000;
}

static bool actor_was_answered(const Scene *scene)
{
    return strstr(visitor_heard(scene->actor), "ANSWER") != NULL;
}

static bool other_is_out(const Scene *scene)
{
    return scene->other->guest->was_dropped;
}

static bool there_is_a_zone(const Scene *scene)
{
    return scene->venue->server->game->zones.list.count > 0;
}

static bool other_has_a_role(const Scene *scene)
{
    return rules_has_role(scene->venue->server->rules, scene->other->id, "Helper");
}

static bool other_is_allowed(const Scene *scene)
{
    return lists_allow(&scene->venue->server->talk->lists, scene->other->id);
}

static bool there_is_a_password(const Scene *scene)
{
    return server_settings(scene->venue->server)->password[0] != 0;
}

typedef struct {
    const char *line; // that the actor says first; may be NULL
    bool (*succeeds)(const Scene *scene);
    void (*prepare)(const Scene *scene); // while the actor has every permission; may be NULL
} Trial;

static const Trial trials[PERMISSION_COUNT] = {
    [PERMISSION_PLACE] = {.succeeds = place},
    [PERMISSION_DELETE] = {.succeeds = remove_own},
    [PERMISSION_PAINT] = {.succeeds = paint},
    [PERMISSION_MOVE] = {.succeeds = move},
    [PERMISSION_COMPONENTS] = {.succeeds = fit_component},
    [PERMISSION_WIRES] = {.succeeds = wire, .prepare = light_both},
    [PERMISSION_MAKE_ENTITIES] = {.succeeds = make_entity},
    [PERMISSION_CHANGE_ENTITIES] = {.succeeds = move_entity},
    [PERMISSION_UNDO] = {.succeeds = undo},
    [PERMISSION_FLY] = {.succeeds = fly},
    [PERMISSION_INTERACT] = {.succeeds = flip_the_switch, .prepare = fit_a_switch},
    [PERMISSION_WEAPONS] = {.succeeds = fire_a_pistol},
    [PERMISSION_GIVE] = {"/give pistol", .succeeds = is_armed},
    [PERMISSION_MODE] = {"/team add Red", .succeeds = has_a_team},
    [PERMISSION_SCRIPTS] = {"/lua bots.add{900, 0, 0}", .succeeds = has_a_bot},
    [PERMISSION_WIRE_CLOCK] = {"/wires pause", .succeeds = wires_are_paused},
    [PERMISSION_ENVIRONMENT] = {"/water 30", .succeeds = is_flooded},
    [PERMISSION_CLEAR_OWN] = {"/clearbricks", .succeeds = own_is_gone},
    [PERMISSION_TRUST] = {"/trust Other", .succeeds = other_is_trusted},
    [PERMISSION_CHAT] = {"ahoy", .succeeds = other_has_heard},
    [PERMISSION_TELEPORT_SELF] = {"/tp 9000 0 0", .succeeds = actor_is_far},
    [PERMISSION_BRICK_COUNT] = {"/brickcount", .succeeds = actor_was_answered},
    [PERMISSION_CLEAR_OTHERS] = {"/clearbricks Other", .succeeds = others_is_gone},
    [PERMISSION_ROLLBACK] = {"/rollback Other 5", .succeeds = others_is_gone},
    [PERMISSION_TELEPORT_OTHERS] = {"/tp Other 9000 0 0", .succeeds = other_is_far},
    [PERMISSION_KICK] = {"/kick Other", .succeeds = other_is_out},
    [PERMISSION_BAN] = {"/ban Other 5", .succeeds = other_is_out},
    [PERMISSION_SEE_LAG] = {"/lag", .succeeds = actor_was_answered},
    [PERMISSION_STATUS] = {"/Server.Status", .succeeds = actor_was_answered},
    [PERMISSION_BROADCAST] = {"/Chat.Broadcast ahoy", .succeeds = other_has_heard},
    [PERMISSION_SAVE] = {.succeeds = save},
    [PERMISSION_EDIT_PUBLIC] = {.succeeds = remove_public},
    [PERMISSION_IGNORE_TRUST] = {.succeeds = remove_others},
    [PERMISSION_IGNORE_ZONES] = {.succeeds = place, .prepare = close_a_zone},
    [PERMISSION_IGNORE_QUOTAS] = {.succeeds = place, .prepare = use_up_the_quota},
    [PERMISSION_SET_SPAWN] = {.succeeds = place_spawn},
    [PERMISSION_CLEAR_ALL] = {"/clearallbricks", .succeeds = public_is_gone},
    [PERMISSION_MANAGE_ZONES] = {"/zone add Plot 5", .succeeds = there_is_a_zone},
    [PERMISSION_MANAGE_ROLES] = {"/grantrole Helper Other", .succeeds = other_has_a_role},
    [PERMISSION_MANAGE_ALLOW_LIST] = {"/allow Other", .succeeds = other_is_allowed},
    [PERMISSION_LOAD_BRICKS] = {"/Bricks.Load All 0 5000 0", .succeeds = world_has_grown,
                                .prepare = save_a_build},
    [PERMISSION_DOWNLOAD_WORLD] = {"/download", .succeeds = world_has_come},
    [PERMISSION_UPLOAD_WORLD] = {.succeeds = upload},
    [PERMISSION_WORLD_COMMANDS] = {"/newworld Empty", .succeeds = world_is_replaced},
    [PERMISSION_SETTINGS] = {"/set password mine", .succeeds = there_is_a_password},
};

static Scene scene_open(void)
{
    World *world = world_create();
    Scene scene = {.venue = venue_create()};
    scene.public =
        place_brick(world, GRID_MAIN, brick_of(world, "PB_DefaultBrick", int3(10, 10, 6), int3(0, 0, 6)));
    assert_ok(venue_start(scene.venue, world, &error));
    venue_run(scene.venue, "role add Helper");
    scene.actor = venue_admit_as(scene.venue, "Actor", "Admin");
    scene.other = venue_admit(scene.venue, "Other");
    scene.others = visitor_build(scene.other, int3(2000, 0, 6));
    assert_ok(visitor_put_entity(scene.actor, 9000, vec3(2000, 700, 50), &error));
    scene.own_entity = world_entity_at(world_of(&scene), 0)->index;
    scene.own = visitor_build(scene.actor, int3(2100, 0, 6));
    scene.own_second = visitor_build(scene.actor, int3(2200, 0, 6));
    return scene;
}

static bool attempt(const Scene *scene, const Trial *trial)
{
    if (trial->line)
        visitor_say(scene->venue, scene->actor, "%s", trial->line);
    return trial->succeeds(scene);
}

static void try_permission(void **state)
{
    const Trial *trial = *state;
    const Permission permission = (Permission)(trial - trials);
    const PermissionInfo *info = permission_info(permission);
    if (!trial->succeeds)
        fail_msg("the permission %s has no trial", info->key);
    const Scene scene = scene_open();
    if (trial->prepare)
        trial->prepare(&scene);

    venue_run(scene.venue, "role forbid Admin %s", info->key);
    assert_int_equal(rules_permissions(scene.venue->server->rules, scene.actor->id),
                     PERMISSIONS_ALL & ~PERMISSION_BIT(permission));
    const uint64_t before = world_content_hash(world_of(&scene), NULL);
    assert_false(attempt(&scene, trial));
    assert_int_equal(world_content_hash(world_of(&scene), NULL), before);
    if (trial->line)
        assert_holds(visitor_heard(scene.actor), info->help);

    venue_run(scene.venue, "role allow Admin %s", info->key);
    if (!attempt(&scene, trial))
        fail_msg("refused with the permission: %s%s", scene.actor->guest->refusal.message,
                 visitor_heard(scene.actor));
    venue_close(scene.venue);
}

int main(void)
{
    struct CMUnitTest tests[PERMISSION_COUNT];
    for (Permission permission = 0; permission < PERMISSION_COUNT; permission++)
        tests[permission] = (struct CMUnitTest){.name = permission_info(permission)->key,
                                                .test_func = try_permission,
                                                .initial_state = (void *)&trials[permission]};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
