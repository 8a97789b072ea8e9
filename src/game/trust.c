// Trust between players, and links from other accounts to them.
#include "game/rules_storage.h"

#include <strings.h>

static const char *const trust_names[TRUST_LEVEL_COUNT] = {"none", "build", "full"};

const char *trust_name(Trust trust)
{
    return trust_names[trust];
}

bool trust_find(const char *name, Trust *out)
{
    for (Trust trust = 0; trust < TRUST_LEVEL_COUNT; trust++) {
        if (strcasecmp(trust_names[trust], name) == 0) {
            *out = trust;
            return true;
        }
    }
    return false;
}

static size_t trusted_index(const Person *owner, Uuid player)
{
    size_t at = 0;
    while (at < owner->trusted.count && !uuid_equal(owner->trusted.items[at].player, player))
        at++;
    return at;
}

Trust rules_trust(const Rules *rules, Uuid owner, Uuid player)
{
    if (uuid_equal(owner, player))
        return TRUST_FULL;
    const Person *person = rules_person(rules, owner);
    const size_t at = trusted_index(person, player);
    return at < person->trusted.count ? person->trusted.items[at].level : TRUST_NONE;
}

Err rules_put_trust(Rules *rules, Uuid owner, Uuid player, Trust trust, Error *error)
{
    if (uuid_is_nobody(owner) || uuid_is_nobody(player) || uuid_equal(owner, player))
        return error_set(error, ERR_INVALID, "trust goes from one player to another");
    const Trust before = rules_trust(rules, owner, player);
    if (trust == before)
        return ERR_NONE;
    if (!before && rules_person(rules, owner)->trusted.count >= LIMIT_TRUSTED)
        return error_set(error, ERR_LIMIT, "one can trust at most %d players", LIMIT_TRUSTED);
    Person *person = rules_open_person(rules, owner);
    const size_t at = trusted_index(person, player);
    if (!before) {
        array_push(&person->trusted, (Trusted){player, trust});
        rules->trust_count++;
    } else if (!trust) {
        array_remove_unordered(&person->trusted, at);
        rules->trust_count--;
    } else {
        person->trusted.items[at].level = trust;
    }
    return ERR_NONE;
}

Err rules_set_trust(Rules *rules, Uuid owner, Uuid player, Trust trust, Error *error)
{
    const Trust before = rules_trust(rules, owner, player);
    if (trust > before)
        TRY(rules_check(rules, owner, PERMISSION_TRUST, error));
    const bool is_stranger = uuid_index_find(&rules->index, owner) == MAP_NONE;
    if (trust && !before &&
        (rules->trust_count >= LIMIT_TRUST_IN_ALL ||
         (is_stranger && rules->people.count >= LIMIT_TRUSTING_PEOPLE)))
        return error_set(error, ERR_LIMIT, "this server's trust list is full");
    return rules_put_trust(rules, owner, player, trust, error);
}

UuidList rules_trusted(const Rules *rules, Uuid owner)
{
    const Person *person = rules_person(rules, owner);
    UuidList list = {0};
    for (size_t i = 0; i < person->trusted.count; i++)
        array_push(&list, person->trusted.items[i].player);
    return list;
}

static Err check_link(const Rules *rules, Uuid actor, Uuid account, Uuid player, Error *error)
{
    TRY(rules_check(rules, actor, PERMISSION_MANAGE_ROLES, error));
    if (uuid_is_nobody(account) || uuid_equal(player, uuid_public()) || uuid_equal(account, player))
        return error_set(error, ERR_INVALID, "a link goes from one account to another player");
    const Person *person = rules_person(rules, account);
    if (uuid_is_zero(player) && uuid_is_zero(person->player))
        return error_set(error, ERR_MISSING, "that account is not linked");
    if (person->accounts.count || !uuid_is_zero(rules_person(rules, player)->player))
        return error_set(error, ERR_INVALID, "links cannot form a chain: end the other one first");
    TRY(rules_check_outranks(rules, actor, account, error));
    if (!uuid_is_zero(person->player) && !uuid_equal(person->player, actor))
        TRY(rules_check_outranks(rules, actor, person->player, error));
    if (person->roles.count && !uuid_is_zero(player) && !uuid_equal(player, actor))
        TRY(rules_check_outranks(rules, actor, player, error));
    // It hands the account's work to someone else.
    return rules_check_handout(
        rules, actor, rules_permissions(rules, account) | PERMISSION_BIT(PERMISSION_IGNORE_TRUST), error);
}

Err rules_link(Rules *rules, Uuid actor, Uuid account, Uuid player, Error *error)
{
    TRY(check_link(rules, actor, account, player, error));
    const Uuid former = rules_person(rules, account)->player;
    if (!uuid_is_zero(former)) {
        UuidList *accounts = &rules_open_person(rules, former)->accounts;
        for (size_t i = accounts->count; i--;)
            if (uuid_equal(accounts->items[i], account))
                array_remove_unordered(accounts, i);
    }
    rules_open_person(rules, account)->player = player;
    if (uuid_is_zero(player))
        return ERR_NONE;
    Person *heir = rules_open_person(rules, player);
    Person *giver = rules_open_person(rules, account); // it is there already, so nothing moves
    array_push(&heir->accounts, account);
    for (size_t i = 0; i < giver->roles.count; i++)
        person_add_role(heir, giver->roles.items[i].text);
    array_free(&giver->roles);
    return ERR_NONE;
}

Uuid rules_resolve(const Rules *rules, Uuid account)
{
    const Uuid player = rules_person(rules, account)->player;
    return uuid_is_zero(player) ? account : player;
}

UuidList rules_linked(const Rules *rules, Uuid player)
{
    UuidList list;
    array_copy(&list, &rules_person(rules, player)->accounts);
    return list;
}
