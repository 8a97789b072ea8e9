// Carries out what gates ask of characters' health, aim and inventories, and makes their explosions.
#include "game/life.h"
#include "game/pickups.h"
#include "game/records.h"
#include "world/fields.h"
#include "world/riding.h"

#include <stdio.h>

enum { CHANGE_COST = 200, EXPLOSION_COST = 4000 };

static double number_at(const Errand *errand, const char *port, double absent)
{
    const Signal *input = errand_input(errand, port);
    return input ? signal_number(input) : absent;
}

static const char *text_at(const Errand *errand, const char *port)
{
    const Signal *input = errand_input(errand, port);
    return input ? signal_text(input) : "";
}

// -1 if the gate has none, and BELT_SLOTS if there is no such slot.
static int slot_of(const Errand *errand)
{
    const Signal *slot = errand_input(errand, "Slot");
    return !slot ? -1 : slot->integer < 0 || slot->integer >= BELT_SLOTS ? BELT_SLOTS : (int)slot->integer;
}

static Signal asset_named(const char *name)
{
    Signal signal = signal_string(name);
    signal.type = SIGNAL_ASSET;
    return signal;
}

static void read_slot(Errand *errand, const Member *member, int slot)
{
    const Item *item = slot < BELT_SLOTS && member->quickbar.items[slot].kind == ITEM_BRICK
                           ? &member->quickbar.items[slot]
                           : NULL;
    const bool is_entity = item && strncmp(item->name, "Entity_", strlen("Entity_")) == 0;
    errand_give(errand, "Item", signal_of_weapon(slot < BELT_SLOTS ? member->arms.slots[slot].weapon : 0));
    errand_give(errand, "BrickAsset", asset_named(item && !is_entity ? item->name : ""));
    errand_give(errand, "EntityType", asset_named(is_entity ? item->name : ""));
}

static void read_character(const Game *game, Errand *errand, const Member *member)
{
    const PlayerState *state = &member->player.state;
    const PlayerInput *input = &member->controls;
    Pose frame = world_grid_pose(game->world, state->carrier);
    seat_pose(game->world, state->seat, &frame);
    const Vec3 aim = direction_of(state->yaw, state->pitch),
               local = quat_rotate(quat_inverse(frame.rotation), aim);
    const bool is_local = number_at(errand, "bLocalAim", 0) != 0;
    errand_give(errand, "Origin",
                signal_of_vec3(is_local ? pose_unapply(frame, player_eye(state)) : player_eye(state)));
    errand_give(errand, "Direction", signal_of_vec3(is_local ? local : aim));
    errand_give(errand, "Damage", signal_float(member->life.damage * member_toughness(member)));
    errand_give(errand, "DamageLimit", signal_float(FULL_HEALTH * member_toughness(member)));
    errand_give(errand, "Slot",
                signal_int(member->arms.is_drawn ? member->arms.slot : member->quickbar.selected));
    if (slot_of(errand) >= 0)
        read_slot(errand, member, slot_of(errand));
    static const char *const axes[] = {"InputForward", "InputRight", "InputUp",        "InputPitch",
                                       "InputYaw",     "InputRoll",  "InputMouseWheel"},
                             *const keys[] = {"bPressedC", "bPressedE", "bPressedQ", "bPressedLeftMouse",
                                              "bPressedRightMouse"};
    static const uint8_t buttons[] = {BUTTON_CROUCH, BUTTON_INTERACT, BUTTON_TOOLS, BUTTON_USE,
                                      BUTTON_OTHER_USE};
    const float values[COUNT_OF(axes)] = {input->forward, input->right, driver_input_of(input).climb,
                                          input->pitch / (PI / 2), atan2f(local.y, local.x) / PI};
    for (size_t i = 0; i < COUNT_OF(axes); i++)
        errand_give(errand, axes[i], signal_float(values[i]));
    for (size_t i = 0; i < COUNT_OF(keys); i++)
        errand_give(errand, keys[i], signal_bool(input->buttons & buttons[i]));
}

static void change_damage(Game *game, const Errand *errand, Member *member)
{
    const double amount =
        errand->kind == ERRAND_ADD_DAMAGE
            ? number_at(errand, "Amount", 0)
            : number_at(errand, "Damage", 0) - (double)(member->life.damage * member_toughness(member));
    if (!member_is_building(member) || errand_has_authority(game, errand, member))
        game_hurt(game, member, (float)fmin(fmax(amount, -1e9), 1e9), HARM_WIRES);
}

static void handle_ammo(Errand *errand, Member *member)
{
    const int slot = slot_of(errand);
    const Ammo named = ammo_nearest(text_at(errand, "Resource"));
    const Weapon *weapon = weapon_at(slot < 0            ? arms_held(&member->arms)
                                     : slot < BELT_SLOTS ? member->arms.slots[slot].weapon
                                                         : 0);
    const Ammo ammo = named || !weapon ? named : weapon->ammo;
    uint16_t *count = slot < 0                         ? &member->arms.reserve[ammo]
                      : weapon && ammo == weapon->ammo ? &member->arms.slots[slot].loaded
                                                       : NULL;
    if (count && errand->kind != ERRAND_GET_AMMO) {
        *count = (uint16_t)fmin(
            fmax(number_at(errand, "Amount", 0) + (errand->kind == ERRAND_ADD_AMMO ? *count : 0), 0),
            slot < 0 || !weapon ? ammo_kind(ammo)->most : weapon->magazine);
        member->arms_revision++;
    }
    errand_give(errand, "Amount", signal_int(count ? *count : 0));
}

// What is added is held until they choose something else, so it replaces nothing.
static void give_brick(Game *game, Errand *errand, Member *member, const char *asset, Vec3 size)
{
    const Shape *shape = shape_find(asset);
    const int slot = slot_of(errand) < 0 ? TEMPORARY_SLOT : slot_of(errand);
    Item item = {ITEM_BRICK, .orientation = ORIENTATION_UPRIGHT};
    if (!shape || strlen(asset) >= sizeof item.name || member->bot ||
        !errand_has_authority(game, errand, member))
        return;
    snprintf(item.name, sizeof item.name, "%s", asset);
    const Int3 half = int3((int32_t)size.x, (int32_t)size.y, (int32_t)size.z);
    item.half = !shape->step.x ? int3(0, 0, 0) : shape_allows_size(shape, half) ? half : shape->size;
    member->quickbar.items[slot] = item;
    member->quickbar.selected = slot == TEMPORARY_SLOT ? slot : member->quickbar.selected;
    errand_tell(game, errand, (WiredWord){WORD_QUICKBAR, .player = member->id, "", "", slot});
}

static const char *asset_in(Value fields, const char *name)
{
    const Value asset = value_field(fields, name);
    return value_kind_is_asset(asset.kind) ? asset.text : "";
}

static void give(Game *game, Errand *errand, Member *member)
{
    const Value entry = value_unwrap(value_field(
                    value_field(component_fields(game->world, errand->brick, errand->component), "Entry"),
                    "Item")),
                brick = value_field(entry, "BrickType");
    const char *const assets[] = {text_at(errand, "BrickAsset"), text_at(errand, "EntityType"),
                                  asset_in(brick, "BrickAsset"), asset_in(entry, "EntityType")};
    const int slot = slot_of(errand);
    if (slot == BELT_SLOTS)
        return;
    for (size_t i = 0; i < COUNT_OF(assets); i++) {
        if (*assets[i]) {
            give_brick(game, errand, member, assets[i],
                       i ? field_vector(brick, "ProceduralSize")
                         : vec3_of_signal(errand_input(errand, "ProceduralSize")));
            return;
        }
    }
    if (errand_input(errand, "BrickAsset") || errand_input(errand, "EntityType") || member->bot)
        return;
    const Armament armament =
        entry.kind
            ? armament_of_fields(weapon_nearest(asset_in(entry, "ItemType")), entry)
            : armament_tuned(
                  weapon_nearest(text_at(errand, errand_input(errand, "Item") ? "Item" : "ItemType")),
                  number_at(errand, "DamageMultiplier", 1), number_at(errand, "WeaponSpeedMultiplier", 1),
                  text_at(errand, "ItemNameOverride"), weapon_nearest(text_at(errand, "ProjectileOverride")));
    if (slot >= 0)
        member->arms.slots[slot] = (Armament){0};
    if (slot >= 0 && armament.weapon)
        member->arms.slots[slot] = armament;
    if (slot >= 0 || armament.weapon)
        game_note_arms(game, member);
    arms_take(&member->arms, &armament); // which finds it in its slot, and adds its ammunition
}

// A spawner has fields where a gate has ports.
static void explode(Game *game, Errand *errand)
{
    const Value fields = component_fields(game->world, errand->brick, errand->component);
    const Signal *place = errand_input(errand, "WorldPosition"),
                 *offset = errand_input(errand, "SpawnOffset");
    Pose pose;
    errand_place(game, errand->brick, &pose);
    const Attack attack = {
        errand_input(errand, "ProjectileType") ? weapon_nearest(text_at(errand, "ProjectileType"))
                                               : goods_in_field(fields, "ProjectileType").weapon,
        signal_player(errand_input(errand, "Instigator")),
        owner_resolve(world_catalog(game->world), game->rules, errand->owner),
        (float)fmin(fmax(number_at(errand, "DamageMultiplier",
                                   field_number(fields, "DamageMultiplier", 1, 0, MOST_POWER)),
                         0),
                    MOST_POWER),
        (float)fmin(
            fmax(number_at(errand, "ScaleMultiplier", field_number(fields, "ScaleMultiplier", 1, 0, 8)), 0.1),
            8),
        false};
    errand->operations += EXPLOSION_COST + world_entity_count(game->world);
    const Vec3 at =
        place ? vec3_of_signal(place)
              : pose_apply(pose, offset ? vec3_of_signal(offset) : field_vector(fields, "SpawnOffset"));
    game_explode(game, &attack, at);
}

void errand_for_character(Game *game, Errand *errand)
{
    Member *member = errand_character(game, errand);
    if (errand->kind == ERRAND_EXPLODE) {
        explode(game, errand);
    } else if (errand->kind == ERRAND_READ_CHARACTER) {
        Member *nobody = member ? NULL : NEW(Member);
        read_character(game, errand, member ? member : nobody);
        free(nobody);
    } else if (!member) {
        errand_give(errand, "Amount", signal_int(0));
    } else if (errand->kind == ERRAND_ADD_DAMAGE || errand->kind == ERRAND_SET_DAMAGE) {
        change_damage(game, errand, member);
    } else if (errand->kind == ERRAND_GIVE) {
        give(game, errand, member);
    } else {
        handle_ammo(errand, member);
    }
    errand->operations +=
        errand->kind == ERRAND_READ_CHARACTER || errand->kind == ERRAND_GET_AMMO ? 0 : CHANGE_COST;
}
