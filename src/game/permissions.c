#include "game/permissions.h"

#include <strings.h>

#define BUILDING "BR.Permission.Building"

// clang-format off
static const PermissionInfo table[PERMISSION_COUNT] = {
    [PERMISSION_PLACE] = {"place", "place bricks", .tier = TIER_EVERYONE,
        .aliases = {BUILDING, BUILDING ".Placer", "Bricks.Place"}},
    [PERMISSION_DELETE] = {"delete", "delete bricks", .tier = TIER_EVERYONE, .aliases = {BUILDING, "Bricks.Delete"}},
    [PERMISSION_PAINT] = {"paint", "paint bricks", .tier = TIER_EVERYONE, .aliases = {BUILDING, "Bricks.Paint"}},
    [PERMISSION_MOVE] = {"move", "move or resize bricks", .tier = TIER_EVERYONE, .aliases = {BUILDING, "Bricks.Edit"}},
    [PERMISSION_COMPONENTS] = {"components", "change components", .tier = TIER_EVERYONE,
        .aliases = {BUILDING, BUILDING ".Applicator", BUILDING ".Applicator.EditBricks"}},
    [PERMISSION_WIRES] = {"wires", "connect or cut wires", .tier = TIER_EVERYONE, .aliases = {BUILDING}},
    [PERMISSION_MAKE_ENTITIES] = {"entities.make", "make entities", .tier = TIER_EVERYONE, .aliases = {BUILDING}},
    [PERMISSION_CHANGE_ENTITIES] = {"entities.change", "change, attach or remove entities", .tier = TIER_EVERYONE,
        .aliases = {BUILDING, BUILDING ".Applicator", BUILDING ".Applicator.EditEntities"}},
    [PERMISSION_UNDO] = {"undo", "undo or redo", .tier = TIER_EVERYONE},
    [PERMISSION_FLY] = {"fly", "fly", .tier = TIER_EVERYONE, .aliases = {"BR.Permission.Fly", "Self.Fly"}},
    [PERMISSION_INTERACT] = {"interact", "work buttons or switches", .tier = TIER_EVERYONE},
    [PERMISSION_WEAPONS] = {"weapons", "pick up or use weapons", .tier = TIER_EVERYONE},
    [PERMISSION_CLEAR_OWN] = {"clear.own", "clear your own work", .tier = TIER_EVERYONE, .aliases = {"Bricks.ClearOwn"}},
    [PERMISSION_TRUST] = {"trust", "trust other players", .tier = TIER_EVERYONE},
    [PERMISSION_CHAT] = {"chat", "chat", .tier = TIER_EVERYONE},
    [PERMISSION_TELEPORT_SELF] = {"teleport.self", "teleport", .tier = TIER_EVERYONE,
        .aliases = {"Players.TPSelf"}},
    [PERMISSION_BRICK_COUNT] = {"brickcount", "see brick counts", .tier = TIER_EVERYONE},

    [PERMISSION_CLEAR_OTHERS] = {"clear.others", "clear another player's work", .tier = TIER_MODERATOR,
        .aliases = {"Bricks.ClearAll"}},
    [PERMISSION_ROLLBACK] = {"rollback", "roll players back", .tier = TIER_MODERATOR},
    [PERMISSION_TELEPORT_OTHERS] = {"teleport.others", "teleport other players", .tier = TIER_MODERATOR, .aliases = {"Players.TPOthers"}},
    [PERMISSION_KICK] = {"kick", "kick players", .tier = TIER_MODERATOR, .aliases = {"Players.Kick"}},
    [PERMISSION_BAN] = {"ban", "ban or unban players", .tier = TIER_MODERATOR,
        .aliases = {"Players.Ban"}},
    [PERMISSION_SEE_LAG] = {"lag", "see who causes lag", .tier = TIER_MODERATOR},
    [PERMISSION_STATUS] = {"status", "see the server's status", .tier = TIER_MODERATOR},
    [PERMISSION_BROADCAST] = {"broadcast", "speak as the server", .tier = TIER_MODERATOR},
    [PERMISSION_SAVE] = {"save", "save the world", .tier = TIER_MODERATOR},

    [PERMISSION_WIRE_CLOCK] = {"wires.clock", "pause, step or speed up all circuits", .tier = TIER_MODERATOR},
    [PERMISSION_GIVE] = {"weapons.give", "hand out weapons", .tier = TIER_MODERATOR},
    [PERMISSION_EDIT_PUBLIC] = {"edit.public", "change public bricks or entities", .tier = TIER_ADMIN},
    [PERMISSION_IGNORE_TRUST] = {"ignore.trust", "change others' work without their trust", .tier = TIER_ADMIN,
        .aliases = {"Bricks.IgnoreTrust"}},
    [PERMISSION_IGNORE_ZONES] = {"ignore.zones", "build in every zone and outside them", .tier = TIER_ADMIN},
    [PERMISSION_IGNORE_QUOTAS] = {"ignore.quotas", "go past quotas and size limits", .tier = TIER_ADMIN,
        .aliases = {"Tools.Selector.BypassLimits"}},
    [PERMISSION_SET_SPAWN] = {"spawn", "place spawn points or build over the spawn", .tier = TIER_ADMIN,
        .aliases = {"Map.SetSpawn"}},
    [PERMISSION_CLEAR_ALL] = {"clear.all", "clear everyone's work", .tier = TIER_ADMIN, .aliases = {"Bricks.ClearAll"}},
    [PERMISSION_LOAD_BRICKS] = {"load", "load a save into the world", .tier = TIER_ADMIN, .aliases = {"Bricks.Load"}},
    [PERMISSION_MANAGE_ZONES] = {"zones", "manage zones", .tier = TIER_ADMIN},
    [PERMISSION_ENVIRONMENT] = {"environment", "change the sky, the weather and the water", .tier = TIER_ADMIN},
    [PERMISSION_MODE] = {"mode", "change the game mode, its teams and its rounds", .tier = TIER_ADMIN},
    [PERMISSION_SCRIPTS] = {"scripts", "run scripts", .tier = TIER_ADMIN},
    [PERMISSION_MANAGE_ROLES] = {"roles", "manage roles", .tier = TIER_ADMIN,
        .aliases = {"Roles.Grant", "Server.ChangeRoles"}},
    [PERMISSION_MANAGE_ALLOW_LIST] = {"allowlist", "manage the allow-list", .tier = TIER_ADMIN},
    [PERMISSION_DOWNLOAD_WORLD] = {"world.download", "download the world", .tier = TIER_ADMIN},
    [PERMISSION_UPLOAD_WORLD] = {"world.upload", "upload a world", .tier = TIER_ADMIN},
    [PERMISSION_WORLD_COMMANDS] = {"world.manage", "load, create or copy worlds", .tier = TIER_ADMIN,
        .aliases = {"Map.Change"}},
    [PERMISSION_SETTINGS] = {"settings", "change settings or stop the server", .tier = TIER_ADMIN,
        .aliases = {"Server.ChangeSettings"}},
};
// clang-format on

const PermissionInfo *permission_info(Permission permission)
{
    return &table[permission];
}

bool permission_find(const char *key, Permission *out)
{
    for (Permission permission = 0; permission < PERMISSION_COUNT; permission++) {
        if (strcasecmp(table[permission].key, key) == 0) {
            *out = permission;
            return true;
        }
    }
    return false;
}

PermissionSet permissions_of_tier(Tier tier)
{
    PermissionSet set = 0;
    for (Permission permission = 0; permission < PERMISSION_COUNT; permission++)
        if (table[permission].tier <= tier)
            set |= PERMISSION_BIT(permission);
    return set;
}
