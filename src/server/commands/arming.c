// Commands that hand out weapons.
#include "game/fray.h"
#include "server/commands/command.h"

static void offer_weapons(const Server *server, Suggestions *suggestions)
{
    (void)server;
    for (WeaponId id = 1; id < weapon_end(); id++)
        suggest(suggestions, weapon_at(id)->key);
}

static Err give(Call *call, Error *error)
{
    const Armament armament = armament_of(weapon_nearest(call->arguments[0].text));
    Member *member = call->arguments[1].client ? call->arguments[1].client->member : call->actor;
    if (!armament.weapon)
        return error_set(error, ERR_MISSING, "there is no weapon like \"%s\": Tab lists them",
                         call->arguments[0].text);
    if (!member)
        return error_set(error, ERR_INVALID, "name the player who is to have it");
    if (!game_give(call->server->game, member, &armament))
        return error_set(error, ERR_LIMIT, "%s has no room for more", member->name);
    call_answer(call, "Gave %s: %s.", member->name, weapon_at(armament.weapon)->title);
    return ERR_NONE;
}

static Err disarm(Call *call, Error *error)
{
    const Argument *player = &call->arguments[0];
    TRY(call_check_self_or_outranks(call, player, error));
    Member *member = player->client->member;
    member->arms = (Arms){.taken = member->arms.taken};
    game_note_arms(call->server->game, member);
    call_answer(call, "Took the weapons of %s.", member->name);
    return ERR_NONE;
}

static Err give_to(Call *call, Error *error)
{
    const Argument player = call->arguments[0];
    call->arguments[0] = call->arguments[1];
    call->arguments[1] = player;
    return give(call, error);
}

static Err take_from(Call *call, Error *error)
{
    Member *member = call->arguments[0].client->member;
    const WeaponId weapon = weapon_nearest(call->arguments[1].text);
    TRY(call_check_self_or_outranks(call, &call->arguments[0], error));
    for (int slot = 0; weapon && slot < BELT_SLOTS; slot++) {
        if (member->arms.slots[slot].weapon != weapon)
            continue;
        member->arms.slots[slot] = (Armament){0};
        game_note_arms(call->server->game, member);
        call_answer(call, "Took from %s: %s.", member->name, weapon_at(weapon)->title);
        return ERR_NONE;
    }
    return error_set(error, ERR_MISSING, "%s has no weapon like \"%s\"", member->name,
                     call->arguments[1].text);
}

// clang-format off
static const Command rows[] = {
    {"give", PERMISSION_GIVE, COMMAND_LOGGED, give, "Gives you, or a player, a weapon and a box of its ammunition.",
     {{"WEAPON", ARGUMENT_WORD, .offer = offer_weapons}, MAY_TAKE("PLAYER", ARGUMENT_PRESENT)}},
    {"Server.Players.GiveItem", PERMISSION_GIVE, COMMAND_LOGGED, give_to, "The same.", {TAKES("PLAYER", ARGUMENT_PRESENT), {"WEAPON", ARGUMENT_WORD, .offer = offer_weapons}}},
    {"Server.Players.RemoveItem", PERMISSION_GIVE, COMMAND_LOGGED, take_from, "Takes one weapon away.",
     {TAKES("PLAYER", ARGUMENT_PRESENT), {"WEAPON", ARGUMENT_WORD, .offer = offer_weapons}}},
    {"disarm", PERMISSION_GIVE, COMMAND_LOGGED, disarm, "Takes a player's weapons away.", {TAKES("PLAYER", ARGUMENT_PRESENT)}},
};
// clang-format on

const CommandGroup arming_commands = {"Weapons", rows, COUNT_OF(rows)};
