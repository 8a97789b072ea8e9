// game/permissions.h: the things that a role may allow or forbid. One row of permissions.c defines each.
// Those that this layer cannot enforce, such as chat and bans, the server asks member_check() about first.
#pragma once

#include <stdbool.h>
#include <stdint.h>

// Files hold the keys, so the order is free, except that those up to flying are what a builder needs.
typedef enum {
    PERMISSION_PLACE,
    PERMISSION_DELETE,
    PERMISSION_PAINT,
    PERMISSION_MOVE,
    PERMISSION_COMPONENTS,
    PERMISSION_WIRES,
    PERMISSION_MAKE_ENTITIES,
    PERMISSION_CHANGE_ENTITIES,
    PERMISSION_UNDO,
    PERMISSION_FLY,
    PERMISSION_INTERACT,
    PERMISSION_WEAPONS,
    PERMISSION_CLEAR_OWN,
    PERMISSION_TRUST,
    PERMISSION_CHAT,
    PERMISSION_TELEPORT_SELF,
    PERMISSION_BRICK_COUNT,

    PERMISSION_CLEAR_OTHERS,
    PERMISSION_ROLLBACK,
    PERMISSION_TELEPORT_OTHERS,
    PERMISSION_KICK,
    PERMISSION_BAN,
    PERMISSION_SEE_LAG,
    PERMISSION_STATUS,
    PERMISSION_BROADCAST,
    PERMISSION_SAVE,
    PERMISSION_WIRE_CLOCK,
    PERMISSION_GIVE,

    PERMISSION_EDIT_PUBLIC,
    PERMISSION_IGNORE_TRUST,
    PERMISSION_IGNORE_ZONES,
    PERMISSION_IGNORE_QUOTAS,
    PERMISSION_SET_SPAWN,
    PERMISSION_CLEAR_ALL,
    PERMISSION_LOAD_BRICKS,
    PERMISSION_MANAGE_ZONES,
    PERMISSION_ENVIRONMENT,
    PERMISSION_MODE,
    PERMISSION_SCRIPTS,
    PERMISSION_MANAGE_ROLES,
    PERMISSION_MANAGE_ALLOW_LIST,
    PERMISSION_DOWNLOAD_WORLD,
    PERMISSION_UPLOAD_WORLD,
    PERMISSION_WORLD_COMMANDS,
    PERMISSION_SETTINGS,
    PERMISSION_COUNT,
} Permission;

typedef uint64_t PermissionSet;
_Static_assert(PERMISSION_COUNT < 64, "a PermissionSet has a bit for each");

#define PERMISSION_BIT(permission) ((PermissionSet)1 << (permission))
#define PERMISSIONS_ALL (PERMISSION_BIT(PERMISSION_COUNT) - 1)

// The built-in roles. Each has what those before it have.
typedef enum { TIER_EVERYONE, TIER_MODERATOR, TIER_ADMIN } Tier;

enum { PERMISSION_MAX_ALIASES = 3 };

typedef struct {
    const char *key;  // in commands and files: never renamed
    const char *help; // completes "you may not ..."
    Tier tier;        // who has it by default
    // Brickadia's names for it, the general before the particular, which overrides. Unused ones are NULL.
    const char *aliases[PERMISSION_MAX_ALIASES];
} PermissionInfo;

const PermissionInfo *permission_info(Permission permission);
bool permission_find(const char *key, Permission *out); // in any letter case
PermissionSet permissions_of_tier(Tier tier);

static inline bool permissions_have(PermissionSet set, Permission permission)
{
    return set & PERMISSION_BIT(permission);
}
