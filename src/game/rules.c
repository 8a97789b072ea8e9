// Keeping the rules, and asking them. roles.c and trust.c change them.
#include "game/rules_storage.h"

#include "base/text.h"

#include <stdio.h>
#include <strings.h>

Role role_blank(const char *name, int32_t rank)
{
    Role role = {.rank = rank};
    snprintf(role.name, sizeof role.name, "%s", name);
    for (QuotaKind kind = 0; kind < QUOTA_KIND_COUNT; kind++)
        role.quotas[kind] = QUOTA_UNSET;
    return role;
}

Role role_built_in(Tier tier)
{
    static const struct {
        const char *name;
        int32_t rank;
        uint32_t color;
    } rows[] = {
        [TIER_EVERYONE] = {"Default", RANK_DEFAULT, 0xffffff},
        [TIER_MODERATOR] = {"Moderator", RANK_MODERATOR, 0x5cc8ff},
        [TIER_ADMIN] = {"Admin", RANK_ADMIN, 0xff7a5c},
    };
    Role role = role_blank(rows[tier].name, rows[tier].rank);
    role.has_color = tier != TIER_EVERYONE;
    role.color = rgb_hex(rows[tier].color);
    role.allowed = permissions_of_tier(tier);
    role.forbidden = tier == TIER_EVERYONE ? PERMISSIONS_ALL & ~role.allowed : 0;
    return role;
}

void role_set(Role *role, Permission permission, RoleState state)
{
    const PermissionSet bit = PERMISSION_BIT(permission);
    role->allowed = state == ROLE_ALLOWED ? role->allowed | bit : role->allowed & ~bit;
    role->forbidden = state == ROLE_FORBIDDEN ? role->forbidden | bit : role->forbidden & ~bit;
}

void role_free(Role *role)
{
    for (size_t i = 0; i < role->foreign.count; i++)
        free(role->foreign.items[i].name);
    array_free(&role->foreign);
}

Err name_check(const char *name, size_t size, const char *of_what, Error *error)
{
    const size_t length = strnlen(name, size);
    if (!length || length == size)
        return error_set(error, ERR_INVALID, "the name of a %s takes 1 to %zu bytes", of_what, size - 1);
    char *printable = text_copy(name);
    text_make_printable(printable);
    const bool is_printable = strcmp(printable, name) == 0;
    free(printable);
    return is_printable ? ERR_NONE
                        : error_set(error, ERR_INVALID, "the name of a %s must be printable", of_what);
}

void rules_put_role(Rules *rules, Role role)
{
    size_t kept = 0;
    for (size_t i = 0; i < rules->roles.count; i++) {
        Role *old = &rules->roles.items[i];
        if (role.rank == RANK_DEFAULT ? i == 0 : strcasecmp(old->name, role.name) == 0)
            role_free(old);
        else
            rules->roles.items[kept++] = *old;
    }
    rules->roles.count = kept;
    array_push(&rules->roles, role);
    for (; kept && rules->roles.items[kept - 1].rank > role.rank; kept--)
        rules->roles.items[kept] = rules->roles.items[kept - 1];
    rules->roles.items[kept] = role;
    rules->revision++;
}

Rules *rules_create(void)
{
    Rules *rules = NEW(Rules);
    *rules =
        (Rules){.default_quotas = {QUOTA_DEFAULT_BRICKS, QUOTA_DEFAULT_ENTITIES, QUOTA_DEFAULT_COMPONENTS}};
    for (Tier tier = TIER_EVERYONE; tier <= TIER_ADMIN; tier++)
        rules_put_role(rules, role_built_in(tier));
    return rules;
}

Rules *rules_copy(const Rules *rules)
{
    Rules *copy = mem_copy(rules, 1, sizeof *rules);
    array_copy(&copy->roles, &rules->roles);
    for (size_t i = 0; i < rules->roles.count; i++) {
        Role *role = &copy->roles.items[i];
        array_copy(&role->foreign, &rules->roles.items[i].foreign);
        for (size_t at = 0; at < role->foreign.count; at++)
            role->foreign.items[at].name = text_copy(role->foreign.items[at].name);
    }
    array_copy(&copy->index.ids, &rules->index.ids);
    copy->index.by_hash = map_copy(&rules->index.by_hash);
    array_copy(&copy->people, &rules->people);
    for (size_t i = 0; i < rules->people.count; i++) {
        array_copy(&copy->people.items[i].roles, &rules->people.items[i].roles);
        array_copy(&copy->people.items[i].trusted, &rules->people.items[i].trusted);
        array_copy(&copy->people.items[i].accounts, &rules->people.items[i].accounts);
    }
    return copy;
}

void rules_destroy(Rules *rules)
{
    if (!rules)
        return;
    for (size_t i = 0; i < rules->roles.count; i++)
        role_free(&rules->roles.items[i]);
    for (size_t i = 0; i < rules->people.count; i++) {
        array_free(&rules->people.items[i].roles);
        array_free(&rules->people.items[i].trusted);
        array_free(&rules->people.items[i].accounts);
    }
    array_free(&rules->roles);
    array_free(&rules->people);
    uuid_index_free(&rules->index);
    free(rules);
}

uint64_t rules_revision(const Rules *rules)
{
    return rules->revision;
}

const Person *rules_person(const Rules *rules, Uuid id)
{
    static const Person stranger;
    const uint32_t at = uuid_index_find(&rules->index, id);
    return at == MAP_NONE ? &stranger : &rules->people.items[at];
}

Person *rules_open_person(Rules *rules, Uuid id)
{
    const uint32_t at = uuid_index_add(&rules->index, id);
    if (at == rules->people.count)
        array_push(&rules->people, (Person){0});
    rules->revision++;
    return &rules->people.items[at];
}

void rules_set_host(Rules *rules, Uuid player, bool is_host)
{
    const uint64_t revision = rules->revision;
    if (rules_is_host(rules, player) != is_host)
        rules_open_person(rules, player)->is_host = is_host;
    rules->revision = revision;
}

bool rules_is_host(const Rules *rules, Uuid player)
{
    return rules_person(rules, player)->is_host;
}

size_t rules_role_count(const Rules *rules)
{
    return rules->roles.count;
}

const Role *rules_role_at(const Rules *rules, size_t index)
{
    return &rules->roles.items[index];
}

const Role *rules_find_role(const Rules *rules, const char *name)
{
    for (size_t i = 0; i < rules->roles.count; i++)
        if (strcasecmp(rules->roles.items[i].name, name) == 0)
            return &rules->roles.items[i];
    return NULL;
}

bool person_has_role(const Person *person, const char *role)
{
    for (size_t i = 0; i < person->roles.count; i++)
        if (strcasecmp(person->roles.items[i].text, role) == 0)
            return true;
    return false;
}

static bool holds(const Person *person, const Role *role)
{
    return role->rank == RANK_DEFAULT || person_has_role(person, role->name);
}

bool rules_has_role(const Rules *rules, Uuid player, const char *role)
{
    const Role *found = rules_find_role(rules, role);
    return found && holds(rules_person(rules, player), found);
}

UuidList rules_holders(const Rules *rules, const char *role)
{
    UuidList holders = {0};
    for (size_t i = 0; i < rules->people.count; i++)
        if (person_has_role(&rules->people.items[i], role))
            array_push(&holders, rules->index.ids.items[i]);
    return holders;
}

PermissionSet rules_permissions(const Rules *rules, Uuid player)
{
    const Person *person = rules_person(rules, player);
    if (uuid_is_zero(player) || person->is_host)
        return PERMISSIONS_ALL;
    PermissionSet set = permissions_of_tier(TIER_EVERYONE);
    for (size_t i = 0; i < rules->roles.count; i++) {
        const Role *role = &rules->roles.items[i];
        if (holds(person, role))
            set = (set | role->allowed) & ~role->forbidden;
    }
    return set;
}

Err rules_check(const Rules *rules, Uuid actor, Permission permission, Error *error)
{
    if (permissions_have(rules_permissions(rules, actor), permission))
        return ERR_NONE;
    return error_set(error, ERR_DENIED, "you may not %s here", permission_info(permission)->help);
}

int32_t rules_rank(const Rules *rules, Uuid player)
{
    const Person *person = rules_person(rules, player);
    if (uuid_is_zero(player) || person->is_host)
        return person->is_host ? RANK_HOST : RANK_CONSOLE;
    size_t highest = rules->roles.count - 1;
    while (!holds(person, &rules->roles.items[highest]))
        highest--;
    return rules->roles.items[highest].rank;
}

Err rules_check_outranks(const Rules *rules, Uuid actor, Uuid target, Error *error)
{
    if (rules_rank(rules, actor) > rules_rank(rules, target))
        return ERR_NONE;
    return error_set(error, ERR_DENIED, "that player's rank is not below yours");
}

bool rules_color(const Rules *rules, Uuid player, Rgb *out)
{
    const Person *person = rules_person(rules, player);
    for (size_t i = rules->roles.count; i--;) {
        const Role *role = &rules->roles.items[i];
        if (role->has_color && holds(person, role)) {
            *out = role->color;
            return true;
        }
    }
    return false;
}

const char *quota_name(QuotaKind kind)
{
    static const char *const names[QUOTA_KIND_COUNT] = {"bricks", "entities", "components"};
    return names[kind];
}

void rules_set_default_quota(Rules *rules, QuotaKind kind, int64_t most)
{
    rules->default_quotas[kind] = most < 0 ? QUOTA_UNLIMITED : most;
}

int64_t rules_quota(const Rules *rules, Uuid player, QuotaKind kind)
{
    if (permissions_have(rules_permissions(rules, player), PERMISSION_IGNORE_QUOTAS))
        return QUOTA_UNLIMITED;
    const Person *person = rules_person(rules, player);
    for (size_t i = rules->roles.count; i--;) {
        const Role *role = &rules->roles.items[i];
        if (role->quotas[kind] != QUOTA_UNSET && holds(person, role))
            return role->quotas[kind];
    }
    return rules->default_quotas[kind];
}
