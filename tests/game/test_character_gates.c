// Gates that read and change characters and players, and those that hear of events.
#include "arena.h"
#include "game/bots.h"
#include "world/survey.h"

#include <stdio.h>

// A chat command `/go`, and the gates that it sets off one after another.
typedef struct {
    Shop shop;
    BrickId command, last;
    Game *game;
    Member *ada;
    char words[1024]; // all that gates have told
} Chain;

static void chain_open(Chain *chain)
{
    *chain = (Chain){.shop = shop_open(world_create())};
    chain->last = chain->command = arena_gate(&chain->shop, "Exec_ChatCommand");
    shop_name(&chain->shop, chain->command, "CommandName", "go");
}

// `port` takes whoever typed it, and may be NULL.
static BrickId then(Chain *chain, const char *key, const char *port)
{
    const BrickId gate = arena_gate(&chain->shop, key);
    shop_wire(&chain->shop, chain->last, "ExecOut", gate, "Exec");
    if (port)
        shop_wire(&chain->shop, chain->command, "PlayerState", gate, port);
    return chain->last = gate;
}

static void hear(void *context, const WiredWord *word)
{
    Chain *chain = context;
    const size_t size = strlen(chain->words);
    snprintf(chain->words + size, sizeof chain->words - size, "%d>%u:%s/%s ", word->kind, word->player,
             word->title, word->text);
}

static void chain_start(Chain *chain)
{
    chain->game = proving_start(chain->shop.world);
    chain->game->wire_listener = (WireListener){.tell = hear, .context = chain};
    chain->ada = arena_stand(chain->game, chain->game->members.items[0], vec3(0, 0, 0));
}

static void go(Chain *chain, const Member *member)
{
    assert_true(game_run_wired_command(chain->game, member, "GO  far away"));
    arena_run(chain->game, 2);
}

#define assert_text(game, gate, port, expected) \
    assert_string_equal(signal_text((Signal[]){arena_read(game, gate, port)}), expected)

TEST(gates_read_and_change_health_and_read_aim_and_controls)
{
    Chain chain;
    chain_open(&chain);
    shop_set(&chain.shop, then(&chain, "Exec_Character_SetDamage", "Character"), "Damage", 30);
    shop_set(&chain.shop, then(&chain, "Exec_Character_IncDamage", "Character"), "Amount", -12);
    const BrickId damage = then(&chain, "Exec_Character_GetDamage", "Character"),
                  aim = then(&chain, "Exec_Character_GetAim", "Character"),
                  inputs = then(&chain, "Exec_GetInputs", "Player"),
                  nobody = then(&chain, "Exec_Character_GetDamage", NULL);
    chain_start(&chain);
    course_hold(chain.game, (PlayerInput){.yaw = PI / 2, .buttons = BUTTON_USE}, 2);
    assert_false(game_run_wired_command(chain.game, chain.ada, "gone"));
    go(&chain, chain.ada);
    assert_text(chain.game, chain.command, "Arguments", "far away");
    assert_near(arena_read(chain.game, damage, "Damage").parts[0], 18, 0);
    assert_near(arena_read(chain.game, damage, "DamageLimit").parts[0], 100, 0);
    assert_near(arena_read(chain.game, nobody, "Damage").parts[0], 0, 0);
    assert_near(arena_read(chain.game, aim, "Direction").parts[1], 1, 0.001);
    assert_near(arena_read(chain.game, aim, "Origin").parts[2], PLAYER_EYE_HEIGHT, 0.2);
    assert_true(arena_read(chain.game, inputs, "bPressedLeftMouse").integer &&
                !arena_read(chain.game, inputs, "bPressedQ").integer);
    game_destroy(chain.game);
}

TEST(gates_fill_the_belt_and_the_quickbar_and_count_ammunition)
{
    Chain chain;
    chain_open(&chain);
    Shop *shop = &chain.shop;
    shop_name(shop, then(&chain, "Exec_Character_AddInventoryItem", "Character"), "Item", "Weapon_Pistol");
    const BrickId tuned = then(&chain, "Exec_Character_SetInventoryItemAdv", "Character");
    shop_name(shop, tuned, "ItemType", "Weapon_Revolver");
    shop_name(shop, tuned, "ProjectileOverride", "Projectile_RocketLauncher");
    shop_set(shop, tuned, "Slot", 4);
    shop_set(shop, tuned, "WeaponSpeedMultiplier", 1e300);
    const BrickId lost = then(&chain, "Exec_Character_SetInventoryItem", "Character");
    shop_name(shop, lost, "Item", "Weapon_Bow");
    shop_set(shop, lost, "Slot", -1);
    const BrickId grant = then(&chain, "Exec_Character_GrantAmmo", "Character"),
                  chamber = then(&chain, "Exec_Character_IncWeaponChamberAmmo", "Character"),
                  spare = then(&chain, "Exec_Character_GetAmmo", "Character"),
                  loaded = then(&chain, "Exec_Character_GetWeaponChamberAmmo", "Character"),
                  entry = then(&chain, "Exec_Character_GetInventoryEntry", "Character");
    shop_name(shop, grant, "Resource", "Ammo_Magnum");
    shop_name(shop, spare, "Resource", "Ammo_Magnum");
    shop_set(shop, grant, "Amount", 7);
    shop_set(shop, chamber, "Amount", -5);
    shop_set(shop, entry, "Slot", 4);
    chain_start(&chain);
    go(&chain, chain.ada);
    const Armament *slots = chain.ada->arms.slots;
    assert_true(slots[0].weapon == weapon_nearest("Pistol") && !slots[1].weapon &&
                slots[4].pace == MOST_PACE && slots[4].projectile == weapon_nearest("RocketLauncher"));
    assert_int_equal(arena_read(chain.game, spare, "Amount").integer, 18 + 7);
    assert_int_equal(arena_read(chain.game, loaded, "Amount").integer, 12 - 5);
    assert_text(chain.game, entry, "Item", "Weapon_Revolver");
    game_destroy(chain.game);
}

TEST(gates_name_find_list_and_tell_players)
{
    Chain chain;
    chain_open(&chain);
    Shop *shop = &chain.shop;
    const BrickId name = then(&chain, "Exec_PlayerState_GetDisplayName", "PlayerState"),
                  id = then(&chain, "Exec_PlayerState_GetUserId", "PlayerState"),
                  may = then(&chain, "Exec_PlayerState_HasPermission", "PlayerState"),
                  role = then(&chain, "Exec_PlayerState_HasRole", "PlayerState"),
                  find = then(&chain, "FindPlayer", NULL),
                  all = then(&chain, "Exec_Gamemode_FillArrayFromPlayers", NULL),
                  length = then(&chain, "Exec_ArrayVar_GetLength", NULL),
                  array = arena_gate(shop, "ArrayVar");
    shop_name(shop, may, "PermissionName", "br.permission.fly");
    shop_name(shop, role, "RoleName", "No such role");
    shop_name(shop, find, "Query", "oBB");
    shop_wire(shop, array, "ArrayVarRef", all, "ArrayVarRef");
    shop_wire(shop, array, "ArrayVarRef", length, "ArrayVarRef");
    shop_name(shop, then(&chain, "Exec_PlayerState_ShowChatMessage", "PlayerState"), "Message", "a");
    shop_name(shop, then(&chain, "Exec_PlayerState_ShowStatusMessage", NULL), "Message", "to nobody");
    shop_name(shop, then(&chain, "Exec_Gamemode_BroadcastStatusMessage", NULL), "Message", "b");
    shop_name(shop, then(&chain, "Exec_Character_ShowHint", "Character"), "HintTitle", "c");
    shop_name(shop, then(&chain, "Exec_PlayerState_ShowMessageBox", "PlayerState"), "Message", "d");
    shop_name(shop, then(&chain, "Exec_PrintToConsole", NULL), "Text", "e");
    chain_start(&chain);
    const Member *bob = arena_join(chain.game, "Bobby", vec3(100, 0, 0));
    go(&chain, bob);
    assert_text(chain.game, name, "DisplayName", "Bobby");
    assert_text(chain.game, id, "UserId", uuid_text(bob->uuid).text);
    assert_true(arena_read(chain.game, may, "bHasPermission").integer &&
                !arena_read(chain.game, role, "bHasRole").integer);
    assert_int_equal(arena_read(chain.game, find, "Player").integer, bob->id);
    assert_int_equal(arena_read(chain.game, length, "Length").integer, 2);
    assert_string_equal(chain.words, "0>2:/a 1>0:/b 2>2:c/ 3>2:/d 4>0:/e ");
    game_destroy(chain.game);
}

static void give_all_to(World *world, Uuid owner)
{
    Edit edit = {0};
    for (BrickId id = 1; id <= world_brick_count(world); id++) {
        Brick brick = world_brick_state(world, id, NULL).brick;
        assert_ok(catalog_add_owner(world_catalog(world), owner, "Mallory", "Mallory", &brick.traits.owner,
                                    &error));
        edit_change(&edit, id, &brick);
    }
    assert_ok(world_apply(world, &edit, NULL, &error));
    edit_free(&edit);
}

TEST(only_wires_that_she_trusts_can_keep_her_down_or_take_her_permissions_and_none_can_add_any)
{
    const Uuid mallory = {{6, 6, 6, 6}};
    Chain chain;
    chain_open(&chain);
    then(&chain, "Exec_Character_SetTempPermission", "Character");
    const BrickId promotion = then(&chain, "Exec_Character_SetTempPermission", "Character");
    shop_name(&chain.shop, promotion, "PermissionTagStr", "ban");
    shop_set(&chain.shop, promotion, "bPermissionEnable", 1);
    shop_set(&chain.shop, then(&chain, "Exec_PlayerState_SetCanRespawn", "PlayerState"), "bCanRespawn", 0);
    give_all_to(chain.shop.world, mallory);
    Rules *rules = rules_create();
    Game *game = chain.game = game_create(chain.shop.world, rules, 0);
    Member *ada = arena_join(game, "Ada", vec3(0, 0, 0));
    go(&chain, ada);
    assert_true(member_may(game, ada, PERMISSION_PLACE) && !ada->is_kept_down);
    assert_ok(rules_set_trust(rules, ada->uuid, mallory, TRUST_FULL, &error));
    go(&chain, ada);
    assert_false(member_may(game, ada, PERMISSION_BAN));
    Edit edit = {0};
    const Brick brick = block_of(game->world, int3(900, 0, 0), int3(920, 20, 12));
    edit_add(&edit, GRID_MAIN, &brick);
    assert_refused(game_edit(game, ada, &edit, &error), ERR_DENIED, "wires do not let you place");
    game_hurt(game, ada, FULL_HEALTH, HARM_FALL);
    arena_run(game, 3 * DEAD_TICKS);
    assert_refused(game_ask_respawn(game, ada, &error), ERR_DENIED, "come back");
    game_respawn(game, ada);
    assert_true(member_may(game, ada, PERMISSION_PLACE));
    edit_free(&edit);
    game_destroy(game);
    rules_destroy(rules);
}

// Returns a variable that counts how often that gate has fired.
static BrickId counter_of(Shop *shop, BrickId gate, const char *port)
{
    const BrickId variable = arena_gate(shop, "Var"), add = arena_gate(shop, "Exec_Var_Increment"),
                  one = arena_gate(shop, "Expr_MathExp");
    shop_wire(shop, gate, port, add, "Exec");
    shop_wire(shop, variable, "VarRef", add, "VarRef");
    shop_wire(shop, one, "Output", add, "Value");
    return variable;
}

static int count_of(Game *game, BrickId counter)
{
    return (int)signal_number((Signal[]){arena_read(game, counter, "Value")});
}

TEST(event_gates_hear_of_joining_spawning_shots_wounds_deaths_and_leaving)
{
    enum { JOINED, LEFT, SPAWNED, FIRED, HURT, DIED, COUNT };
    static const char *const keys[COUNT] = {
        "Fake_Gamemode_ControllerJoinedEvent", "Fake_Gamemode_ControllerLeftEvent",
        "Fake_Gamemode_CharacterSpawnedEvent", "Fake_Gamemode_CharacterFiredWeaponEvent",
        "Fake_Gamemode_CharacterDamagedEvent", "Fake_Gamemode_CharacterDiedEvent"};
    Shop shop = shop_open(world_create());
    BrickId gates[COUNT], counters[COUNT];
    for (int i = 0; i < COUNT; i++)
        counters[i] = counter_of(&shop, gates[i] = arena_gate(&shop, keys[i]), "ExecOut");
    Game *game = proving_start(shop.world);
    Member *ada = arena_stand(game, game->members.items[0], vec3(0, 0, 0)),
           *bob = arena_join(game, "Bob", vec3(100, 0, 0));
    arena_arm(game, ada, "SemiAutoRifle");
    for (int i = 0; i < 3; i++) {
        arena_fire(game, ada, chest_of(bob), bob);
        arena_run(game, 20 * i);
    }
    assert_int_equal(arena_read(game, gates[DIED], "Killer").integer, ada->id);
    assert_int_equal(arena_read(game, gates[DIED], "Character").integer, bob->id);
    assert_text(game, gates[DIED], "KillerWeaponName", "Marksman rifle");
    assert_near(arena_read(game, gates[HURT], "Damage").parts[0], 34, 0);
    assert_near(arena_read(game, gates[FIRED], "Direction").parts[0], 1, 0.05);
    arena_run(game, DEAD_TICKS);
    game_leave(game, bob);
    arena_run(game, 2);
    assert_text(game, gates[LEFT], "UserName", "Bob");
    static const int expected[COUNT] = {2, 1, 3, 3, 3, 1};
    for (int i = 0; i < COUNT; i++)
        assert_int_equal(count_of(game, counters[i]), expected[i]);
    game_destroy(game);
}

TEST(zones_hear_of_projectiles_bricks_and_bots)
{
    static const char *const keys[] = {"Internal_ProjectileZoneEvent_Entered",
                                       "Internal_ProjectileZoneEvent_Left", "Internal_ZoneEvent_BrickChanged",
                                       "Internal_ZoneEvent_BrickRemoved",
                                       "Internal_CharacterZoneEvent_Entered"};
    Shop shop = shop_open(world_create());
    const BrickId zone =
        shop_fill(&shop, "BP_ZoneProjector", SPAN(300, -50, 0, 310, 50, 4), ORIENTATION_UPRIGHT);
    BrickId counters[COUNT_OF(keys)];
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        const BrickId gate = arena_gate(&shop, keys[i]);
        shop_wire(&shop, zone, "ZoneRef", gate, "Zone");
        counters[i] = counter_of(&shop, gate, "Exec");
    }
    arena_send(&shop, arena_post(&shop, int3(500, 30, 0), NULL), vec3(200, 30, 0));
    Game *game = proving_start(shop.world);
    Member *ada = arena_stand(game, game->members.items[0], vec3(0, -30, 0));
    arena_run(game, 2 * SECOND);
    arena_arm(game, ada, "Crossbow"); // it crosses the zone within a tick
    arena_fire(game, ada, vec3(300, -30, 40), NULL);
    arena_run(game, SECOND);
    for (int32_t x = 300; x <= 400; x += 100) {
        Edit edit = {0};
        const Brick brick = block_of(game->world, int3(x, -20, 20), int3(x + 10, 0, 32));
        edit_add(&edit, GRID_MAIN, &brick);
        assert_ok(game_edit(game, ada, &edit, &error));
        assert_ok(game_undo(game, ada, NULL, &error));
        edit_free(&edit);
    }
    arena_run(game, 2);
    for (size_t i = 0; i < COUNT_OF(keys); i++)
        assert_int_equal(count_of(game, counters[i]), 1);
    game_destroy(game);
}

TEST(a_whole_grid_is_a_button_and_a_target)
{
    Shop shop = shop_open(world_create());
    shop_begin_grid(&shop, int3(80, 0, 20));
    shop_block(&shop, SPAN(60, -40, 0, 140, 40, 40));
    const BrickId button = shop_put(&shop, "B_1x1_Gate_Exec_WholeGridInteracted", int3(135, 5, 42),
                                    ORIENTATION_UPRIGHT),
                  target = shop_put(&shop, "B_1x1_Gate_Exec_WholeGridTargeted", int3(135, 25, 42),
                                    ORIENTATION_UPRIGHT);
    Game *game = proving_start(shop.world);
    Member *ada = arena_stand(game, game->members.items[0], vec3(0, 0, 0));
    assert_ok(game_interact(game, ada, vec3(61, 0, 20), &error));
    arena_run(game, 2);
    assert_true(arena_read(game, button, "bHeld").integer &&
                arena_read(game, button, "Character").integer == ada->id);
    game_let_go(ada);
    arena_arm(game, ada, "Pistol");
    arena_fire(game, ada, vec3(60, 0, 20), NULL);
    arena_run(game, 3);
    assert_false(arena_read(game, button, "bHeld").integer);
    assert_near(arena_read(game, target, "Damage").parts[0], 20, 0);
    game_destroy(game);
}

TEST(gates_make_explosions_in_somebodys_name_and_respawn_players)
{
    Chain chain;
    chain_open(&chain);
    const BrickId blast = then(&chain, "Exec_SpawnExplosionAt", "Instigator");
    shop_set(&chain.shop, blast, "WorldPosition.X", 700);
    shop_set(&chain.shop, blast, "ScaleMultiplier", 3);
    then(&chain, "Exec_PlayerState_ForceRespawn", "PlayerState");
    chain_start(&chain);
    const Member *bob = arena_join(chain.game, "Bob", vec3(1000, 0, 0));
    const uint32_t teleports = chain.ada->teleports;
    go(&chain, chain.ada);
    assert_true(bob->life.damage > 20 && bob->life.attacker == chain.ada->id &&
                chain.ada->teleports == teleports + 1);
    game_destroy(chain.game);
}

TEST(a_sweep_passes_over_the_players_of_its_array)
{
    Chain chain;
    chain_open(&chain);
    const BrickId all = then(&chain, "Exec_Gamemode_FillArrayFromPlayers", NULL),
                  array = arena_gate(&chain.shop, "ArrayVar"),
                  sweeps[] = {then(&chain, "Exec_Sweep", NULL), then(&chain, "Exec_Sweep", NULL)};
    shop_wire(&chain.shop, array, "ArrayVarRef", all, "ArrayVarRef");
    shop_wire(&chain.shop, array, "ArrayVarRef", sweeps[1], "AdditionalIgnoredEntities");
    for (int i = 0; i < 2; i++) {
        shop_set(&chain.shop, sweeps[i], "Origin.X", -50);
        shop_set(&chain.shop, sweeps[i], "Origin.Z", 20);
    }
    chain_start(&chain);
    go(&chain, chain.ada);
    for (int i = 0; i < 2; i++)
        assert_int_equal(arena_read(chain.game, sweeps[i], "HitEntity").integer, i ? 0 : chain.ada->id);
    game_destroy(chain.game);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(gates_read_and_change_health_and_read_aim_and_controls),
        cmocka_unit_test(gates_fill_the_belt_and_the_quickbar_and_count_ammunition),
        cmocka_unit_test(gates_name_find_list_and_tell_players),
        cmocka_unit_test(
            only_wires_that_she_trusts_can_keep_her_down_or_take_her_permissions_and_none_can_add_any),
        cmocka_unit_test(event_gates_hear_of_joining_spawning_shots_wounds_deaths_and_leaving),
        cmocka_unit_test(zones_hear_of_projectiles_bricks_and_bots),
        cmocka_unit_test(a_whole_grid_is_a_button_and_a_target),
        cmocka_unit_test(gates_make_explosions_in_somebodys_name_and_respawn_players),
        cmocka_unit_test(a_sweep_passes_over_the_players_of_its_array),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
