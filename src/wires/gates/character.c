// Gates that read and change characters and players. Their circuit's host does the work.
#include "wires/gates/lists.h"

// clang-format off
#define WHO PORT("Character", OBJECT)
#define PLAYER PORT("PlayerState", OBJECT)
#define SLOT PORT("Slot", INT)
#define RESOURCE PORT("Resource", ASSET)
#define INPUTS(...) {EXEC_IN, __VA_ARGS__}
#define READ(key, help, inputs, ...) {"Exec_Character_" key, help, inputs, {EXEC_OUT, __VA_ARGS__}, ERRAND(READ_CHARACTER)}
#define CHANGE(key, help, kind, ...) {"Exec_Character_" key, help, {EXEC_IN, WHO, __VA_ARGS__}, {EXEC_OUT}, ERRAND(kind)}
#define TUNED PORT("ItemType", ASSET), PRESET("DamageMultiplier", FLOAT, 1), PRESET("WeaponSpeedMultiplier", FLOAT, 1), \
    PRESET("ItemScale", FLOAT, 1), PORT("ItemNameOverride", STRING), PORT("ProjectileOverride", ASSET)
#define BRICK PORT("BrickAsset", ASSET), PRESET("ProceduralSize", VECTOR, 5, 5, 6)

const Gate character_gates[] = {
    READ("GetAim", "Gives its eye and the way that it looks: in the world, or on what carries it.", INPUTS(WHO, SETTING("bLocalAim", BOOL, 0)),
         PORT("Origin", VECTOR), PORT("Direction", VECTOR)),
    {"Exec_GetInputs", "Gives the controls that it holds. Roll and the wheel are zero.", {EXEC_IN, PORT("Player", OBJECT)},
     {EXEC_OUT, PORT("InputForward", FLOAT), PORT("InputRight", FLOAT), PORT("InputUp", FLOAT), PORT("InputPitch", FLOAT), PORT("InputYaw", FLOAT),
      PORT("InputRoll", FLOAT), PORT("InputMouseWheel", FLOAT), PORT("bPressedC", BOOL), PORT("bPressedE", BOOL), PORT("bPressedQ", BOOL),
      PORT("bPressedLeftMouse", BOOL), PORT("bPressedRightMouse", BOOL)}, ERRAND(READ_CHARACTER)},
    READ("GetDamage", "Gives the damage that it has taken, and how much is deadly.", INPUTS(WHO), PORT("Damage", FLOAT), PORT("DamageLimit", FLOAT)),
    CHANGE("IncDamage", "Hurts it, or with less than zero heals it.", ADD_DAMAGE, PORT("Amount", FLOAT)),
    CHANGE("SetDamage", "Sets the damage that it has taken.", SET_DAMAGE, PORT("Damage", FLOAT)),
    READ("GetCurrentInventorySlot", "Gives the slot in hand, from 0: of the belt if a weapon is drawn, and else of the quickbar.", INPUTS(WHO), SLOT),
    READ("GetInventoryEntry", "Gives what that slot of the belt, and of the quickbar, holds.", INPUTS(WHO, SLOT),
         PORT("Item", ASSET), PORT("BrickAsset", ASSET), PORT("EntityType", ASSET)),
    CHANGE("AddInventoryItem", "Gives a player a weapon, with a box of its ammunition.", GIVE, PORT("Item", ASSET)),
    CHANGE("SetInventoryItem", "Puts a weapon, or none, in a slot of the belt.", GIVE, SLOT, PORT("Item", ASSET)),
    CHANGE("AddInventoryItemAdv", "Gives a tuned weapon. Its scale has no effect.", GIVE, TUNED),
    CHANGE("SetInventoryItemAdv", "Puts a tuned weapon in a slot.", GIVE, SLOT, TUNED),
    CHANGE("AddInventoryBrick", "Puts a brick in a player's hand.", GIVE, BRICK),
    CHANGE("SetInventoryBrick", "Puts a brick in a slot of the quickbar.", GIVE, SLOT, BRICK),
    CHANGE("AddInventoryEntity", "Puts a wheel or a ball in a player's hand.", GIVE, PORT("EntityType", ASSET)),
    CHANGE("SetInventoryEntity", "Puts a wheel or a ball in a slot of the quickbar.", GIVE, SLOT, PORT("EntityType", ASSET)),
    CHANGE("AddInventoryEntry", "Gives the weapon, brick or entity that it was saved with.", GIVE, ),
    CHANGE("SetInventoryEntry", "Puts that in a slot. One that was saved with none empties that slot of the belt.", GIVE, SLOT),
    {"Exec_Character_GetAmmo", "Gives the spare rounds of that kind, or with none, for the weapon in hand.", INPUTS(WHO, RESOURCE),
     {EXEC_OUT, PORT("Amount", INT)}, ERRAND(GET_AMMO)},
    CHANGE("GrantAmmo", "Adds to those.", ADD_AMMO, RESOURCE, PRESET("Amount", INT, 1)),
    CHANGE("SetAmmo", "Sets those.", SET_AMMO, RESOURCE, PORT("Amount", INT)),
    {"Exec_Character_GetWeaponChamberAmmo", "Gives the rounds in the weapon of that slot.", INPUTS(WHO, SLOT, RESOURCE),
     {EXEC_OUT, PORT("Amount", INT)}, ERRAND(GET_AMMO)},
    CHANGE("IncWeaponChamberAmmo", "Adds to those.", ADD_AMMO, SLOT, RESOURCE, PRESET("Amount", INT, 1)),
    CHANGE("SetWeaponChamberAmmo", "Sets those.", SET_AMMO, SLOT, RESOURCE, PORT("Amount", INT)),
    CHANGE("SetTempPermission", "Takes a permission from a player until they respawn, or gives it back. It never adds to their roles.", SET_PERMISSION,
           {"PermissionTagStr", SIGNAL_STRING, .is_setting = true, .text = "BR.Permission.Building"}, PORT("bPermissionEnable", BOOL)),
    CHANGE("ShowHint", "Shows a player a title and a text for a while.", HINT, SETTING("HintTitle", STRING, 0), SETTING("HintText", STRING, 0)),
    {"Exec_Character_GetFromController", "Gives a player's character, which here is the same object.", INPUTS(PLAYER), {EXEC_OUT, WHO}, ERRAND(READ_PLAYER)},
    {0},
};

#define ASK(key, help, inputs, ...) {"Exec_PlayerState_" key, help, inputs, {EXEC_OUT, __VA_ARGS__}, ERRAND(READ_PLAYER)}
#define ORDER(key, help, kind, ...) {"Exec_PlayerState_" key, help, {EXEC_IN, PLAYER, __VA_ARGS__}, {EXEC_OUT}, ERRAND(kind)}
#define MESSAGE PORT("Message", STRING)

const Gate player_gates[] = {
    ASK("GetFromEntity", "Gives the player or bot that an object is, or none.", INPUTS(PORT("Entity", OBJECT)), PLAYER),
    ASK("GetDisplayName", "Gives their name.", INPUTS(PLAYER), PORT("DisplayName", STRING)),
    ASK("GetUserName", "The same.", INPUTS(PLAYER), PORT("UserName", STRING)),
    ASK("GetUserId", "Gives their lasting id. A bot has none.", INPUTS(PLAYER), PORT("UserId", STRING)),
    ASK("HasPermission", "Tells whether they have a permission, by our key or Brickadia's name.",
        INPUTS(PLAYER, {"PermissionName", SIGNAL_STRING, .is_setting = true, .text = "BR.Permission.AlwaysSave"}), PORT("bHasPermission", BOOL)),
    ASK("HasRole", "Tells whether they have a role.", INPUTS(PLAYER, SETTING("RoleName", STRING, 0)), PORT("bHasRole", BOOL)),
    ASK("IsTrustedByBrickOwner", "Tells whether the gate's owner trusts them.", INPUTS(PLAYER), PORT("bIsTrusted", BOOL)),
    {"FindPlayer", "Gives the player of that name, part of a name, or id.", INPUTS(PORT("Query", STRING)), {EXEC_OUT, PORT("Player", OBJECT)}, ERRAND(FIND_PLAYER)},
    {"Exec_Gamemode_FillArrayFromPlayers", "Fills an array with the players. A builder is one who flies with no weapon drawn.",
     INPUTS(PORT("ArrayVarRef", ARRAY), PORT("bIncludeBuilderMode", BOOL)), {EXEC_OUT}, ERRAND(LIST_PLAYERS)},
    ORDER("ForceRespawn", "Respawns them.", RESPAWN, ),
    ORDER("SetCanRespawn", "Sets whether they come back from the dead.", ALLOW_RESPAWN, PRESET("bCanRespawn", BOOL, 1)),
    ORDER("ShowChatMessage", "Puts a line in their chat.", CHAT, MESSAGE),
    ORDER("ShowStatusMessage", "Shows them a line under the crosshair.", STATUS, MESSAGE),
    ORDER("ShowMessageBox", "Shows them a title and a text in the middle of the screen.", BOX, PORT("Title", STRING), MESSAGE),
    {"Exec_Gamemode_BroadcastChatMessage", "Puts a line in everybody's chat.", INPUTS(MESSAGE), {EXEC_OUT}, ERRAND(CHAT)},
    {"Exec_Gamemode_BroadcastStatusMessage", "Shows everybody a line under the crosshair.", INPUTS(MESSAGE, PRESET("bFlashIfUnchanged", BOOL, 1)), {EXEC_OUT}, ERRAND(STATUS)},
    {"Exec_PrintToConsole", "Writes a line to the server's log.", INPUTS(PORT("Text", STRING)), {EXEC_OUT}, ERRAND(LOG)},
    {0},
};
// clang-format on
