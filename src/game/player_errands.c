// Carries out what gates ask about players, and passes on what they have to tell them.
#include "base/text.h"
#include "game/records.h"
#include "game/wiring.h"

#include <strings.h>

enum { WORD_COST = 400, RESPAWN_COST = 4000 };

Member *errand_character(const Game *game, const Errand *errand)
{
    static const char *const ports[] = {"Character", "PlayerState", "Player", "Entity"};
    for (size_t i = 0; i < COUNT_OF(ports); i++)
        if (errand_input(errand, ports[i]))
            return game_find_character(game, signal_player(errand_input(errand, ports[i])));
    return NULL;
}

static Uuid owner_of(const Game *game, const Errand *errand)
{
    return owner_resolve(world_catalog(game->world), game->rules, errand->owner);
}

bool errand_has_authority(const Game *game, const Errand *errand, const Member *member)
{
    const Uuid owner = owner_of(game, errand), subject = member->bot ? bot_owner(member) : member->uuid;
    return uuid_is_nobody(owner) ||
           permissions_have(rules_permissions(game->rules, owner), PERMISSION_IGNORE_TRUST) ||
           rules_trust(game->rules, subject, owner) >= TRUST_FULL;
}

void errand_give_names(Errand *errand, const Member *member)
{
    errand_give(errand, "DisplayName", signal_string(member ? member->name : ""));
    errand_give(errand, "UserName", signal_string(member ? member->name : ""));
    errand_give(errand, "UserId", signal_string(member && !member->bot ? uuid_text(member->uuid).text : ""));
    errand_give(errand, "PlayerState", signal_of_player(member ? member->id : 0));
    errand_give(errand, "Character", signal_of_player(member ? member->id : 0));
}

void errand_tell(const Game *game, Errand *errand, WiredWord word)
{
    word.owner = errand->owner;
    errand->operations += WORD_COST;
    if (game->wire_listener.tell)
        game->wire_listener.tell(game->wire_listener.context, &word);
}

// By our key, or by any of Brickadia's names.
static PermissionSet permissions_named(const char *name)
{
    PermissionSet set = 0;
    for (Permission permission = 0; permission < PERMISSION_COUNT; permission++) {
        const PermissionInfo *info = permission_info(permission);
        bool is_named = strcasecmp(info->key, name) == 0;
        for (int i = 0; i < PERMISSION_MAX_ALIASES && info->aliases[i]; i++)
            is_named |= strcasecmp(info->aliases[i], name) == 0;
        set |= is_named ? PERMISSION_BIT(permission) : 0;
    }
    return set;
}

static void read_player(const Game *game, Errand *errand, const Member *member)
{
    const Signal *permission = errand_input(errand, "PermissionName"),
                 *role = errand_input(errand, "RoleName");
    const PermissionSet asked = permission ? permissions_named(signal_text(permission)) : 0;
    const bool is_a_player = member && !member->bot;
    errand_give_names(errand, member);
    errand_give(errand, "bHasPermission",
                signal_bool(is_a_player && asked && !(asked & ~member_permissions(game, member))));
    errand_give(
        errand, "bHasRole",
        signal_bool(is_a_player && role && rules_has_role(game->rules, member->uuid, signal_text(role))));
    errand_give(errand, "bIsTrusted",
                signal_bool(is_a_player &&
                            rules_trust(game->rules, owner_of(game, errand), member->uuid) >= TRUST_BUILD));
}

// A whole name or id goes before a part of a name.
static PlayerId find_player(const Game *game, const char *query)
{
    PlayerId found = 0;
    for (size_t i = 0; *query && i < game->members.count; i++) {
        const Member *member = game->members.items[i];
        if (strcasecmp(member->name, query) == 0 || strcasecmp(uuid_text(member->uuid).text, query) == 0)
            return member->id;
        found = !found && text_has_words(member->name, query) ? member->id : found;
    }
    return found;
}

static void tell(const Game *game, Errand *errand, const Member *member)
{
    static const char *const titles[] = {"Title", "HintTitle"}, *const texts[] = {"Message", "HintText",
                                                                                  "Text"};
    Signal title = {0}, text = {0};
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        if (i < COUNT_OF(titles) && errand_input(errand, titles[i]))
            signal_replace(&title, signal_cut(errand_input(errand, titles[i]), WIRES_MOST_TEXT_BYTES));
        if (errand_input(errand, texts[i]))
            signal_replace(&text, signal_cut(errand_input(errand, texts[i]), WIRES_MOST_TEXT_BYTES));
    }
    if (member || !(errand_input(errand, "PlayerState") || errand_input(errand, "Character")))
        errand_tell(game, errand,
                    (WiredWord){(WordKind)(errand->kind - ERRAND_CHAT), .player = member ? member->id : 0,
                                signal_text(&title), signal_text(&text)});
    signal_release(&title);
    signal_release(&text);
}

// Wires can take a permission away and give it back, but never add to a role's.
static void overrule(Game *game, Errand *errand, Member *member)
{
    const PermissionSet beyond_wires = ~permissions_of_tier(TIER_EVERYONE) | PERMISSION_BIT(PERMISSION_CHAT) |
                                       PERMISSION_BIT(PERMISSION_TRUST);
    if (errand->kind == ERRAND_RESPAWN) {
        game_respawn(game, member);
        errand->operations += RESPAWN_COST;
    } else if (errand->kind == ERRAND_ALLOW_RESPAWN) {
        member->is_kept_down = !errand_input(errand, "bCanRespawn")->integer;
    } else {
        const PermissionSet named = permissions_named(signal_text(errand_input(errand, "PermissionTagStr"))) &
                                    ~beyond_wires,
                            before = member->life.withheld;
        member->life.withheld =
            errand_input(errand, "bPermissionEnable")->integer ? before & ~named : before | named;
        game->looks_revision += member->life.withheld != before;
    }
}

void errand_for_player(Game *game, Errand *errand)
{
    Member *member = errand_character(game, errand);
    if (errand->kind == ERRAND_READ_PLAYER) {
        read_player(game, errand, member);
    } else if (errand->kind == ERRAND_FIND_PLAYER) {
        errand_give(errand, "Player",
                    signal_of_player(find_player(game, signal_text(errand_input(errand, "Query")))));
        errand->operations +=
            game->members.count * (1 + signal_text_size(errand_input(errand, "Query")) / 64);
    } else if (errand->kind == ERRAND_LIST_PLAYERS) {
        for (size_t i = 0; i < game->members.count; i++)
            if (errand_input(errand, "bIncludeBuilderMode")->integer ||
                !member_is_building(game->members.items[i]))
                array_push(&errand->found, signal_of_player(game->members.items[i]->id));
    } else if (errand->kind >= ERRAND_CHAT) {
        tell(game, errand, member);
    } else if (member && errand_has_authority(game, errand, member)) {
        overrule(game, errand, member);
    }
}
