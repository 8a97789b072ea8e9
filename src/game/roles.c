// Changing roles and who holds them, never upward.
#include "game/rules_storage.h"

#include <stdio.h>
#include <strings.h>

static Err check_rank(const Rules *rules, Uuid actor, int32_t rank, Error *error)
{
    if (rank <= RANK_DEFAULT || rank > RANK_MAX)
        return error_set(error, ERR_INVALID, "a rank is from 1 to %d", RANK_MAX);
    if (rank >= rules_rank(rules, actor))
        return error_set(error, ERR_DENIED, "that rank is not below yours");
    return ERR_NONE;
}

static Err open_role(Rules *rules, Uuid actor, const char *name, Role **out, Error *error)
{
    TRY(rules_check(rules, actor, PERMISSION_MANAGE_ROLES, error));
    const Role *role = rules_find_role(rules, name);
    if (!role)
        return error_set(error, ERR_MISSING, "there is no role called %s", name);
    if (role->rank >= rules_rank(rules, actor))
        return error_set(error, ERR_DENIED, "the role %s is not below your rank", role->name);
    *out = &rules->roles.items[role - rules->roles.items];
    return ERR_NONE;
}

static Err open_added_role(Rules *rules, Uuid actor, const char *name, Role **out, Error *error)
{
    TRY(open_role(rules, actor, name, out, error));
    if ((*out)->rank == RANK_DEFAULT)
        return error_set(error, ERR_INVALID, "everybody has the role %s, at the lowest rank", (*out)->name);
    return ERR_NONE;
}

Err rules_check_handout(const Rules *rules, Uuid actor, PermissionSet handed_out, Error *error)
{
    const PermissionSet lacking = handed_out & ~rules_permissions(rules, actor);
    if (!lacking)
        return ERR_NONE;
    return error_set(error, ERR_DENIED, "you cannot hand out the permission %s, which you lack yourself",
                     permission_info((Permission)__builtin_ctzll(lacking))->key);
}

// What holders may gain when the role stops forbidding it: all that a lower role allows.
static PermissionSet held_back_by(const Rules *rules, const Role *role)
{
    PermissionSet below = permissions_of_tier(TIER_EVERYONE);
    for (const Role *lower = rules->roles.items; lower < role; lower++)
        below |= lower->allowed;
    return role->forbidden & below;
}

Err rules_add_role(Rules *rules, Uuid actor, const char *role, int32_t rank, Error *error)
{
    TRY(rules_check(rules, actor, PERMISSION_MANAGE_ROLES, error));
    TRY(name_check(role, ROLE_NAME_BYTES, "role", error));
    TRY(check_rank(rules, actor, rank, error));
    if (rules_find_role(rules, role))
        return error_set(error, ERR_INVALID, "there is a role called %s already", role);
    if (rules->roles.count >= LIMIT_ROLES)
        return error_set(error, ERR_LIMIT, "a server has at most %d roles", LIMIT_ROLES);
    rules_put_role(rules, role_blank(role, rank));
    return ERR_NONE;
}

void person_add_role(Person *person, const char *role)
{
    RoleName name = {0};
    snprintf(name.text, sizeof name.text, "%s", role);
    if (!person_has_role(person, role))
        array_push(&person->roles, name);
}

static void person_remove_role(Person *person, const char *role)
{
    for (size_t i = person->roles.count; i--;)
        if (strcasecmp(person->roles.items[i].text, role) == 0)
            array_remove_unordered(&person->roles, i);
}

static Role take_out(Rules *rules, Role *role)
{
    const Role taken = *role;
    rules->roles.count--;
    memmove(role, role + 1, (size_t)(rules->roles.items + rules->roles.count - role) * sizeof *role);
    rules->revision++;
    return taken;
}

Err rules_remove_role(Rules *rules, Uuid actor, const char *role, Error *error)
{
    Role *found;
    TRY(open_added_role(rules, actor, role, &found, error));
    TRY(rules_check_handout(rules, actor, held_back_by(rules, found), error));
    Role taken = take_out(rules, found);
    for (size_t i = 0; i < rules->people.count; i++)
        person_remove_role(&rules->people.items[i], taken.name);
    role_free(&taken);
    return ERR_NONE;
}

Err rules_set_rank(Rules *rules, Uuid actor, const char *role, int32_t rank, Error *error)
{
    Role *found;
    TRY(open_added_role(rules, actor, role, &found, error));
    TRY(check_rank(rules, actor, rank, error));
    TRY(rules_check_handout(rules, actor, found->allowed | held_back_by(rules, found), error));
    Role taken = take_out(rules, found);
    taken.rank = rank;
    rules_put_role(rules, taken);
    return ERR_NONE;
}

Err rules_set_color(Rules *rules, Uuid actor, const char *role, const Rgb *color_or_null, Error *error)
{
    Role *found;
    TRY(open_role(rules, actor, role, &found, error));
    found->has_color = color_or_null != NULL;
    if (color_or_null)
        found->color = *color_or_null;
    rules->revision++;
    return ERR_NONE;
}

Err rules_set_permission(Rules *rules, Uuid actor, const char *role, Permission permission, RoleState state,
                         Error *error)
{
    Role *found;
    TRY(open_role(rules, actor, role, &found, error));
    if (state != ROLE_FORBIDDEN)
        TRY(rules_check_handout(rules, actor, PERMISSION_BIT(permission), error));
    role_set(found, permission, state);
    rules->revision++;
    return ERR_NONE;
}

Err rules_set_quota(Rules *rules, Uuid actor, const char *role, QuotaKind kind, int64_t most, Error *error)
{
    Role *found;
    TRY(open_role(rules, actor, role, &found, error));
    if (most < QUOTA_UNSET)
        return error_set(error, ERR_INVALID, "a quota cannot be negative");
    if (most > rules_quota(rules, actor, kind))
        return error_set(error, ERR_DENIED, "that quota is more than your own");
    found->quotas[kind] = most;
    rules->revision++;
    return ERR_NONE;
}

static Err open_assignment(Rules *rules, Uuid actor, const char *role, Uuid player, Role **out, Error *error)
{
    TRY(open_added_role(rules, actor, role, out, error));
    if (uuid_is_nobody(player))
        return error_set(error, ERR_INVALID, "only a player can hold a role");
    return uuid_equal(actor, player) ? ERR_NONE : rules_check_outranks(rules, actor, player, error);
}

Err rules_grant(Rules *rules, Uuid actor, const char *role, Uuid player, Error *error)
{
    Role *found;
    TRY(open_assignment(rules, actor, role, player, &found, error));
    TRY(rules_check_handout(rules, actor, found->allowed, error));
    if (rules_has_role(rules, player, role))
        return error_set(error, ERR_INVALID, "that player has the role %s already", found->name);
    person_add_role(rules_open_person(rules, player), found->name);
    return ERR_NONE;
}

Err rules_revoke(Rules *rules, Uuid actor, const char *role, Uuid player, Error *error)
{
    Role *found;
    TRY(open_assignment(rules, actor, role, player, &found, error));
    TRY(rules_check_handout(rules, actor, held_back_by(rules, found), error));
    if (!rules_has_role(rules, player, role))
        return error_set(error, ERR_MISSING, "that player does not have the role %s", found->name);
    person_remove_role(rules_open_person(rules, player), found->name);
    return ERR_NONE;
}
