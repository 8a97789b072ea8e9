// game/rules.h: who may do what on a server: roles, trust and quotas, all by Uuid, so also for players who
// are away. The server owns them and a Game borrows them, so they outlive a change of world.
//
// Functions that take an `actor` check that the actor may do it, and refuse with a line for them. The zero
// Uuid, CONSOLE, may do everything. Names of roles match in any letter case.
#pragma once

#include "base/color.h"
#include "game/permissions.h"
#include "world/uuid.h"

#define CONSOLE ((Uuid){0})

typedef struct Rules Rules;

Rules *rules_create(void); // has the roles Default, Moderator and Admin
void rules_destroy(Rules *rules);

// Grows with each change of what is saved. Watch it to know when to save, and when to tell players their
// permissions.
uint64_t rules_revision(const Rules *rules);

// The person who hosts from inside the game has every permission and no quota, and outranks every role.
// It is not saved. Set it before they join.
void rules_set_host(Rules *rules, Uuid player, bool is_host);
bool rules_is_host(const Rules *rules, Uuid player);

// Asking.

enum { RANK_DEFAULT = 0, RANK_MODERATOR = 50, RANK_ADMIN = 100, RANK_MAX = 1000000, RANK_HOST, RANK_CONSOLE };

// The default role's, as changed by each of the player's roles from the lowest rank to the highest.
PermissionSet rules_permissions(const Rules *rules, Uuid player);
MUST_USE Err rules_check(const Rules *rules, Uuid actor, Permission permission, Error *error);
int32_t rules_rank(const Rules *rules, Uuid player); // of their highest role
// For kicks, bans and the like: refuses unless the actor's rank is above the target's.
MUST_USE Err rules_check_outranks(const Rules *rules, Uuid actor, Uuid target, Error *error);
bool rules_color(const Rules *rules, Uuid player, Rgb *out); // of their highest role that has one

// Quotas.

typedef enum { QUOTA_BRICKS, QUOTA_ENTITIES, QUOTA_COMPONENTS, QUOTA_KIND_COUNT } QuotaKind;
enum { QUOTA_DEFAULT_BRICKS = 200000, QUOTA_DEFAULT_ENTITIES = 50, QUOTA_DEFAULT_COMPONENTS = 5000 };
#define QUOTA_UNSET ((int64_t)-1)
#define QUOTA_UNLIMITED INT64_MAX

const char *quota_name(QuotaKind kind); // "bricks", "entities", "components"
// For players none of whose roles sets one. It is the server's setting, so it is not saved here.
void rules_set_default_quota(Rules *rules, QuotaKind kind, int64_t most);
int64_t rules_quota(const Rules *rules, Uuid player, QuotaKind kind); // the highest role that sets it decides

// Roles.

enum { ROLE_NAME_BYTES = 64, LIMIT_ROLES = 256 };

typedef enum { ROLE_UNCHANGED, ROLE_ALLOWED, ROLE_FORBIDDEN } RoleState;

// A permission from a file that means nothing to us. It is written back as it came.
typedef struct {
    char *name;
    RoleState state;
} ForeignPermission;

typedef struct {
    char name[ROLE_NAME_BYTES];
    int32_t rank;
    bool has_color;
    Rgb color;
    PermissionSet allowed, forbidden; // in neither: unchanged
    int64_t quotas[QUOTA_KIND_COUNT]; // or QUOTA_UNSET
    ARRAY(ForeignPermission) foreign;
} Role;

// By ascending rank, so the default role, which everybody has, is first. They last until the next change.
size_t rules_role_count(const Rules *rules);
const Role *rules_role_at(const Rules *rules, size_t index);
const Role *rules_find_role(const Rules *rules, const char *name); // NULL when absent
bool rules_has_role(const Rules *rules, Uuid player, const char *role);

// These take PERMISSION_MANAGE_ROLES, and work only on roles below the actor's rank. Nobody can hand out a
// permission that they lack.
MUST_USE Err rules_add_role(Rules *rules, Uuid actor, const char *role, int32_t rank, Error *error);
MUST_USE Err rules_remove_role(Rules *rules, Uuid actor, const char *role, Error *error);
MUST_USE Err rules_set_rank(Rules *rules, Uuid actor, const char *role, int32_t rank, Error *error);
MUST_USE Err rules_set_color(Rules *rules, Uuid actor, const char *role, const Rgb *color_or_null,
                             Error *error);
MUST_USE Err rules_set_permission(Rules *rules, Uuid actor, const char *role, Permission permission,
                                  RoleState state, Error *error);
MUST_USE Err rules_set_quota(Rules *rules, Uuid actor, const char *role, QuotaKind kind, int64_t most,
                             Error *error);
// The player is the actor, or ranks below them.
MUST_USE Err rules_grant(Rules *rules, Uuid actor, const char *role, Uuid player, Error *error);
MUST_USE Err rules_revoke(Rules *rules, Uuid actor, const char *role, Uuid player, Error *error);

typedef ARRAY(Uuid) UuidList;
UuidList rules_holders(const Rules *rules, const char *role); // array_free() it

// Trust goes one way: from an owner to another player.

typedef enum {
    TRUST_NONE,
    TRUST_BUILD, // may put things on the owner's grids, and wire from their bricks
    TRUST_FULL,  // may also change and delete their work
    TRUST_LEVEL_COUNT,
} Trust;
enum { LIMIT_TRUSTED = 256 }; // by one owner

const char *trust_name(Trust trust); // "none", "build", "full"
bool trust_find(const char *name, Trust *out);
Trust rules_trust(const Rules *rules, Uuid owner, Uuid player); // full for the owner themself
// The owner is the actor. Raising it takes PERMISSION_TRUST; lowering it is always allowed.
MUST_USE Err rules_set_trust(Rules *rules, Uuid owner, Uuid player, Trust trust, Error *error);
UuidList rules_trusted(const Rules *rules, Uuid owner); // array_free() it

// Links: a Brickadia account, or a lost key, that is one of our players.

// The player gets the roles that were assigned to `account`, and owns whatever a world gives to it. A zero
// player ends the link. It takes PERMISSION_MANAGE_ROLES, and a rank above the account's.
MUST_USE Err rules_link(Rules *rules, Uuid actor, Uuid account, Uuid player, Error *error);
Uuid rules_resolve(const Rules *rules, Uuid account);   // the player that it is linked to, or else itself
UuidList rules_linked(const Rules *rules, Uuid player); // their accounts; array_free() it

// Files. Errors name the file, and change nothing.

// Reads RoleSetup2.json, RoleAssignments.json and Trust.json; any may be missing. After a failure, do not
// save to that folder.
MUST_USE Err rules_load(Rules *rules, const char *folder, Error *error);
MUST_USE Err rules_save(const Rules *rules, const char *folder, Error *error);

typedef struct {
    size_t roles, players;   // that were read
    ARRAY(char *) unmapped;  // names of permissions that are kept but do nothing: each once, up to 1,024
    ARRAY(char *) undefined; // names of roles that are assigned but do not exist. They count once they do
} RulesImport;

// Merges in one of Brickadia's RoleSetup.json, RoleSetup2.json or RoleAssignments.json, told apart by their
// content. It can make anyone an admin, so it is for the console and the host. Adds to `report`.
MUST_USE Err rules_import(Rules *rules, const char *path, RulesImport *report, Error *error);
void rules_import_free(RulesImport *report);
