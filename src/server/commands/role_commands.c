// Commands for roles, and for bringing them over from Brickadia.
#include "server/admission.h"
#include "server/commands/arguments.h"
#include "server/commands/listing.h"
#include "server/list_files.h"
#include "server/people.h"
#include "server/recording/hooks.h"
#include "server/talk_state.h"

#include <strings.h>

static void list_permissions(const Call *call, const char *title, PermissionSet set, const char *if_empty)
{
    Listing listing = {.call = call, .title = title};
    for (Permission permission = 0; permission < PERMISSION_COUNT; permission++)
        if (permissions_have(set, permission))
            listing_add(&listing, "%s", permission_info(permission)->key);
    listing_end(&listing, if_empty);
}

static void list_quota(Listing *listing, QuotaKind kind, int64_t most)
{
    if (most == QUOTA_UNLIMITED)
        listing_add(listing, "unlimited %s", quota_name(kind));
    else if (most != QUOTA_UNSET)
        listing_add(listing, "%lld %s", (long long)most, quota_name(kind));
}

static Err list_roles(Call *call, Error *error)
{
    (void)error;
    const Rules *rules = call->server->rules;
    Listing listing = {.call = call, .title = "Roles"};
    for (size_t i = rules_role_count(rules); i--;)
        listing_add(&listing, "%s (rank %d)", rules_role_at(rules, i)->name, rules_role_at(rules, i)->rank);
    listing_end(&listing, NULL);
    return ERR_NONE;
}

static Err show_player(Call *call, Error *error)
{
    (void)error;
    const Rules *rules = call->server->rules;
    const Uuid id = call->arguments[0].text ? call->arguments[0].id : call->caller;
    call_answer(call, "%s has the id %s.",
                call->arguments[0].text ? call->arguments[0].text : people_name(call->server, id).name,
                uuid_text(id).text);
    Listing roles = {.call = call, .title = "Roles"}, quotas = {.call = call, .title = "Quotas"};
    for (size_t i = rules_role_count(rules); i--;)
        if (!i || rules_has_role(rules, id, rules_role_at(rules, i)->name))
            listing_add(&roles, "%s", rules_role_at(rules, i)->name);
    listing_end(&roles, NULL);
    list_permissions(call, "Permissions", rules_permissions(rules, id), "none");
    for (QuotaKind kind = 0; kind < QUOTA_KIND_COUNT; kind++)
        list_quota(&quotas, kind, rules_quota(rules, id, kind));
    listing_end(&quotas, NULL);
    return ERR_NONE;
}

static Err show_role(Call *call, Error *error)
{
    (void)error;
    const Role *role = rules_find_role(call->server->rules, call->arguments[0].text);
    call_answer(call, "The role %s has rank %d.", role->name, role->rank);
    list_permissions(call, "Allows", role->allowed, NULL);
    list_permissions(call, "Forbids", role->forbidden, NULL);
    Listing quotas = {.call = call, .title = "Quotas"}, holders = {.call = call, .title = "Held by"};
    for (QuotaKind kind = 0; kind < QUOTA_KIND_COUNT; kind++)
        list_quota(&quotas, kind, role->quotas[kind]);
    listing_end(&quotas, NULL);
    UuidList ids = rules_holders(call->server->rules, role->name);
    for (size_t i = 0; i < ids.count && role->rank != RANK_DEFAULT; i++)
        listing_add(&holders, "%s", people_name(call->server, ids.items[i]).name);
    listing_end(&holders, role->rank == RANK_DEFAULT ? "everybody" : "nobody");
    array_free(&ids);
    return ERR_NONE;
}

static Err grant(Call *call, Error *error)
{
    const Argument *role = &call->arguments[0], *player = &call->arguments[1];
    TRY(rules_grant(call->server->rules, call->caller, role->text, player->id, error));
    if (player->client && player->client != call->client)
        caller_answer(call->server, player->id, LINE_NEWS, "You now have the role %s.", role->text);
    return call_confirm(call, error, "Gave %s the role %s.", player->text, role->text);
}

static Err revoke_role(Call *call, Error *error)
{
    const Argument *role = &call->arguments[0], *player = &call->arguments[1];
    TRY(rules_revoke(call->server->rules, call->caller, role->text, player->id, error));
    if (player->client && player->client != call->client)
        caller_answer(call->server, player->id, LINE_NEWS, "You no longer have the role %s.", role->text);
    return call_confirm(call, error, "Took the role %s from %s.", role->text, player->text);
}

static int32_t rank_of(const Argument *argument)
{
    return argument->number > INT32_MAX ? INT32_MAX : (int32_t)argument->number;
}

static Err add_role(Call *call, Error *error)
{
    const char *name = call->arguments[0].text;
    const int32_t rank = call->arguments[1].text ? rank_of(&call->arguments[1]) : RANK_MODERATOR / 5;
    TRY(rules_add_role(call->server->rules, call->caller, name, rank, error));
    return call_confirm(call, error, "Made the role %s, with rank %d.", name, rank);
}

static Err remove_role(Call *call, Error *error)
{
    TRY(rules_remove_role(call->server->rules, call->caller, call->arguments[0].text, error));
    return call_confirm(call, error, "Removed the role %s.", call->arguments[0].text);
}

static Err set_rank(Call *call, Error *error)
{
    const int32_t rank = rank_of(&call->arguments[1]);
    TRY(rules_set_rank(call->server->rules, call->caller, call->arguments[0].text, rank, error));
    return call_confirm(call, error, "The role %s now has rank %d.", call->arguments[0].text, rank);
}

static Err set_color(Call *call, Error *error)
{
    const char *text = call->arguments[1].text, *digits = text + (*text == '#');
    const bool is_none = strcasecmp(text, "none") == 0;
    if (!is_none && (strlen(digits) != 6 || strspn(digits, "0123456789abcdefABCDEF") != 6))
        return error_set(error, ERR_INVALID, "%s is not a colour such as #ff8800, or none", text);
    const Rgb color = rgb_hex((uint32_t)strtoul(digits, NULL, 16));
    TRY(rules_set_color(call->server->rules, call->caller, call->arguments[0].text, is_none ? NULL : &color,
                        error));
    return call_confirm(call, error, "The colour of the role %s is now %s.", call->arguments[0].text, text);
}

static Err set_permission(Call *call, RoleState state, const char *verb, Error *error)
{
    const Argument *role = &call->arguments[0], *permission = &call->arguments[1];
    TRY(rules_set_permission(call->server->rules, call->caller, role->text, (Permission)permission->number,
                             state, error));
    return call_confirm(call, error, "The role %s now %s %s.", role->text, verb, permission->text);
}

static Err allow_permission(Call *call, Error *error)
{
    return set_permission(call, ROLE_ALLOWED, "allows", error);
}

static Err forbid_permission(Call *call, Error *error)
{
    return set_permission(call, ROLE_FORBIDDEN, "forbids", error);
}

static Err unset_permission(Call *call, Error *error)
{
    return set_permission(call, ROLE_UNCHANGED, "says nothing of", error);
}

static void offer_quotas(const Server *server, Suggestions *suggestions)
{
    (void)server;
    suggest(suggestions, "unlimited");
    suggest(suggestions, "default");
}

static Err set_quota(Call *call, Error *error)
{
    const char *role = call->arguments[0].text, *text = call->arguments[2].text;
    const QuotaKind kind = (QuotaKind)call->arguments[1].number;
    int64_t most = strcasecmp(text, "default") == 0 ? QUOTA_UNSET : QUOTA_UNLIMITED;
    if (most != QUOTA_UNSET && strcasecmp(text, "unlimited") != 0 && !number_parse(text, &most))
        return error_set(error, ERR_INVALID, "%s is not a whole number, unlimited or default", text);
    TRY(rules_set_quota(call->server->rules, call->caller, role, kind, most, error));
    return call_confirm(call, error, "The quota of %s for the role %s is now %s.", quota_name(kind), role,
                        text);
}

static Err save_rules(Call *call, Error *error)
{
    if (!call->server->talk->clerk)
        return error_set(error, ERR_UNSUPPORTED, "this server has no data folder");
    TRY(clerk_save(call->server->talk->clerk, error));
    call_answer(call, "Roles, bans and names are saved.");
    return ERR_NONE;
}

static void list_names(const Call *call, const char *title, char *const *names, size_t count)
{
    Listing listing = {.call = call, .title = title};
    for (size_t i = 0; i < count; i++)
        listing_add(&listing, "%s", names[i]);
    listing_end(&listing, NULL);
}

static Err import(Call *call, Error *error)
{
    Server *server = call->server;
    Import report = {0};
    Error failure;
    const Err result =
        tape_is_replaying(server->tape)
            ? ERR_NONE
            : lists_import(&server->talk->lists, server->rules, call->arguments[0].text, &report, &failure);
    recording_pass_lists(server);
    people_trim_names(server);
    admission_send_away_banned(server);
    Err saved = ERR_NONE;
    if (report.files)
        saved = call_confirm(call, error,
                             "Imported files: %zu, roles: %zu, role holders: %zu, bans: %zu, names: %zu.",
                             report.files, report.rules.roles, report.rules.players, report.counts[LIST_BANS],
                             report.counts[LIST_NAMES]);
    list_names(call, "Permissions that do nothing here", report.rules.unmapped.items,
               report.rules.unmapped.count);
    list_names(call, "Roles that are held but not defined", report.rules.undefined.items,
               report.rules.undefined.count);
    if (report.rules.players)
        call_answer(
            call, "These are Brickadia's accounts: /link ACCOUNT PLAYER gives one's roles to a player here.");
    rules_import_free(&report.rules);
    return result ? error_set(error, result, "%s", failure.message) : saved;
}

static Err link_account(Call *call, Error *error)
{
    const Argument *account = &call->arguments[0], *player = &call->arguments[1];
    // It would pass the ban on.
    if (lists_find_ban(&call->server->talk->lists, account->id))
        TRY(call_check_outranks(call, player, error));
    TRY(rules_link(call->server->rules, call->caller, account->id, player->id, error));
    admission_send_away_banned(call->server);
    return call_confirm(call, error, "Linked the account %s (%s) to %s.", account->text,
                        uuid_text(account->id).text, player->text);
}

static Err unlink_account(Call *call, Error *error)
{
    TRY(rules_link(call->server->rules, call->caller, call->arguments[0].id, (Uuid){0}, error));
    return call_confirm(call, error, "Unlinked the account %s. The player keeps its roles.",
                        call->arguments[0].text);
}

#define ROLE TAKES("ROLE", ARGUMENT_ROLE)
#define PLAYER TAKES("PLAYER", ARGUMENT_PLAYER)
#define ACCOUNT TAKES("ACCOUNT", ARGUMENT_ACCOUNT)
#define PERMISSION TAKES("PERMISSION", ARGUMENT_PERMISSION)
#define CHANGES_ROLES PERMISSION_MANAGE_ROLES, COMMAND_LOGGED

// clang-format off
static const Command rows[] = {
    {"roles|role list", FOR_ANYONE, 0, list_roles, "Lists the roles.", {{0}}},
    {"whois|permissions", FOR_ANYONE, 0, show_player, "Shows the id, roles, permissions and quotas of a player, or yours.",
     {MAY_TAKE("PLAYER", ARGUMENT_PLAYER)}},
    {"grantrole|Permissions.GrantRole", CHANGES_ROLES, grant, "Gives a player a role.", {ROLE, PLAYER}},
    {"revokerole|Permissions.RevokeRole", CHANGES_ROLES, revoke_role, "Takes a role from a player.", {ROLE, PLAYER}},
    {"role show", PERMISSION_MANAGE_ROLES, 0, show_role, "Shows what a role allows, and who holds it.", {ROLE}},
    {"role add", CHANGES_ROLES, add_role, "Makes a role, of rank 10 unless one is given.",
     {TAKES("NAME", ARGUMENT_WORD), MAY_TAKE("RANK", ARGUMENT_NUMBER)}},
    {"role remove", CHANGES_ROLES, remove_role, "Removes a role, also from its holders.", {ROLE}},
    {"role rank", CHANGES_ROLES, set_rank, "Sets a role's rank.", {ROLE, TAKES("RANK", ARGUMENT_NUMBER)}},
    {"role color|role colour", CHANGES_ROLES, set_color, "Sets the colour of its holders' names: #ff8800, or none.",
     {ROLE, TAKES("COLOR", ARGUMENT_WORD)}},
    {"role allow", CHANGES_ROLES, allow_permission, "Has a role give a permission.", {ROLE, PERMISSION}},
    {"role forbid", CHANGES_ROLES, forbid_permission, "Has a role take a permission away.", {ROLE, PERMISSION}},
    {"role unset", CHANGES_ROLES, unset_permission, "Has a role leave a permission to the lower roles.",
     {ROLE, PERMISSION}},
    {"role quota", CHANGES_ROLES, set_quota, "Sets how much each holder may own: a number, unlimited or default.",
     {ROLE, {"KIND", ARGUMENT_CHOICE, .choices = "bricks|entities|components"},
      {"MOST", ARGUMENT_WORD, .offer = offer_quotas}}},
    {"Permissions.Save", PERMISSION_MANAGE_ROLES, 0, save_rules, "Writes roles, bans and names now.", {{0}}},
    {"import", FOR_THE_HOST, COMMAND_LOGGED, import,
     "Reads Brickadia's roles, bans and names from a file, or from a Saved or Server folder.",
     {TAKES("PATH", ARGUMENT_TEXT)}},
    {"link", CHANGES_ROLES, link_account,
     "Gives a player the roles, bricks and ban of a Brickadia account, or of a key that they lost.", {ACCOUNT, PLAYER}},
    {"unlink", CHANGES_ROLES, unlink_account, "Ends an account's link.", {ACCOUNT}},
};
// clang-format on

const CommandGroup role_commands = {"Roles", rows, COUNT_OF(rows)};
