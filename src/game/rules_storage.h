// game/rules_storage.h: the inside of a Rules, for the code that reads and writes its files.
#pragma once

#include "game/zones.h"

// Keys cost nothing, so strangers could otherwise fill the disk with trust.
enum { LIMIT_TRUSTING_PEOPLE = 1 << 16, LIMIT_TRUST_IN_ALL = 1 << 17 };

typedef struct {
    Uuid player;
    Trust level;
} Trusted;

// Someone of whom the rules say anything.
typedef struct {
    bool is_host;
    ARRAY(RoleName) roles; // by name, since assignments may be imported before their roles
    ARRAY(Trusted) trusted;
    Uuid player;       // that this account is linked to; else zero
    UuidList accounts; // that are linked to this player
} Person;

struct Rules {
    uint64_t revision;
    ARRAY(Role) roles; // by ascending rank. The first is the default, and alone has RANK_DEFAULT
    UuidIndex index;
    ARRAY(Person) people; // in the index's order
    size_t trust_count;
    int64_t default_quotas[QUOTA_KIND_COUNT];
};

Role role_blank(const char *name, int32_t rank);
Role role_built_in(Tier tier);
void role_set(Role *role, Permission permission, RoleState state);
void role_free(Role *role);
MUST_USE Err name_check(const char *name, size_t size, const char *of_what, Error *error);

void rules_put_role(Rules *rules, Role role); // takes it. It replaces its namesake, or at rank 0 the default
const Person *rules_person(const Rules *rules, Uuid id); // an empty one for a stranger
Person *rules_open_person(Rules *rules, Uuid id);        // to change; it lasts until the next call
bool person_has_role(const Person *person, const char *role);
void person_add_role(Person *person, const char *role);
// As rules_set_trust(), whatever the owner's permissions.
MUST_USE Err rules_put_trust(Rules *rules, Uuid owner, Uuid player, Trust trust, Error *error);
// Refuses permissions that the actor lacks.
MUST_USE Err rules_check_handout(const Rules *rules, Uuid actor, PermissionSet handed_out, Error *error);
Rules *rules_copy(const Rules *rules);
