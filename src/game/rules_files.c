// The rules as JSON files, in Brickadia's shapes. Ours differ only by further keys.
#include "base/encoding.h"
#include "base/text.h"
#include "formats/json_keys.h"
#include "game/rules_storage.h"
#include "platform/file.h"

#include <jansson.h>
#include <strings.h>

#define OUR_PREFIX "Brickyard."
#define VERSION_KEY "brickyardVersion"

enum { FILE_VERSION = 1, LARGEST_FILE = 64 << 20, MOST_PERMISSIONS = 1024 };

static const char *const state_names[] = {
    [ROLE_UNCHANGED] = "Unchanged", [ROLE_ALLOWED] = "Allowed", [ROLE_FORBIDDEN] = "Forbidden"};

// Reading.

typedef struct {
    Rules *rules;
    RulesImport *report;
    bool is_import; // else the file replaces what there is
    Error *error;
} Reading;

#define REFUSE(reading, ...) error_set((reading)->error, ERR_CORRUPT, __VA_ARGS__)

// A null counts as absent.
static json_t *field(json_t *object, const char *name)
{
    json_t *value = json_member(object, name);
    return json_is_null(value) ? NULL : value;
}

static bool is_listed(char *const *names, size_t count, const char *name)
{
    for (size_t i = 0; i < count; i++)
        if (strcasecmp(names[i], name) == 0)
            return true;
    return false;
}

static char *printable_copy(const char *text)
{
    char *copy = text_copy(text);
    text_make_printable(copy);
    return copy;
}

static Err read_state(const Reading *reading, json_t *entry, const char *name, RoleState *out)
{
    const char *text = json_string_value(field(entry, "state"));
    const json_t *enabled = field(entry, "bEnabled"); // in the oldest files
    for (*out = ROLE_UNCHANGED; text && *out <= ROLE_FORBIDDEN; ++*out)
        if (strcasecmp(text, state_names[*out]) == 0)
            return ERR_NONE;
    if (text || !json_is_boolean(enabled))
        return REFUSE(reading, "the state of %s must be Allowed, Unchanged or Forbidden", name);
    *out = json_is_true(enabled) ? ROLE_ALLOWED : ROLE_UNCHANGED;
    return ERR_NONE;
}

// How particular a name for the permission it is, from 1. Zero if it is none.
static int naming_of(Permission permission, const char *name)
{
    const PermissionInfo *info = permission_info(permission);
    if (strncasecmp(name, OUR_PREFIX, strlen(OUR_PREFIX)) == 0 &&
        strcasecmp(name + strlen(OUR_PREFIX), info->key) == 0)
        return PERMISSION_MAX_ALIASES + 1;
    for (int i = 0; i < PERMISSION_MAX_ALIASES; i++)
        if (info->aliases[i] && strcasecmp(name, info->aliases[i]) == 0)
            return i + 1;
    return 0;
}

static Err read_permission(const Reading *reading, json_t *entry, int namings[PERMISSION_COUNT], Role *role)
{
    const char *name = json_string_value(field(entry, "name"));
    if (!name)
        return REFUSE(reading, "a permission of %s has no name", role->name);
    RoleState state;
    TRY(read_state(reading, entry, name, &state));
    bool is_mapped = false;
    for (Permission permission = 0; permission < PERMISSION_COUNT; permission++) {
        const int naming = naming_of(permission, name);
        is_mapped |= naming > 0;
        if (naming && naming >= namings[permission] && (state != ROLE_UNCHANGED || !namings[permission])) {
            role_set(role, permission, state);
            namings[permission] = state == ROLE_UNCHANGED ? 0 : naming;
        }
    }
    if (is_mapped)
        return ERR_NONE;
    array_push(&role->foreign, (ForeignPermission){text_copy(name), state});
    RulesImport *report = reading->report;
    if (report->unmapped.count < MOST_PERMISSIONS &&
        !is_listed(report->unmapped.items, report->unmapped.count, name))
        array_push(&report->unmapped, printable_copy(name));
    return ERR_NONE;
}

static Err read_number(const Reading *reading, json_t *object, const char *key, int64_t least, int64_t most,
                       int64_t *out)
{
    const json_t *value = field(object, key);
    if (!value)
        return ERR_NONE;
    if (!json_is_integer(value) || json_integer_value(value) < least || json_integer_value(value) > most)
        return REFUSE(reading, "%s must be a whole number from %lld to %lld", key, (long long)least,
                      (long long)most);
    *out = json_integer_value(value);
    return ERR_NONE;
}

static Err fill_role(const Reading *reading, json_t *object, Role *role)
{
    json_t *permissions = field(object, "permissions");
    if (permissions && (!json_is_array(permissions) || json_array_size(permissions) > MOST_PERMISSIONS))
        return REFUSE(reading, "the permissions of %s must be a list of at most %d", role->name,
                      MOST_PERMISSIONS);
    int namings[PERMISSION_COUNT] = {0};
    for (size_t i = 0; i < json_array_size(permissions); i++)
        TRY(read_permission(reading, json_array_get(permissions, i), namings, role));
    int64_t color[] = {role->color.r, role->color.g, role->color.b};
    static const char *const channels[] = {"r", "g", "b"};
    for (size_t i = 0; i < COUNT_OF(channels); i++)
        TRY(read_number(reading, field(object, "color"), channels[i], 0, 255, &color[i]));
    role->color = (Rgb){(uint8_t)color[0], (uint8_t)color[1], (uint8_t)color[2]};
    role->has_color = json_is_true(field(object, "bHasColor"));
    for (QuotaKind kind = 0; kind < QUOTA_KIND_COUNT; kind++)
        TRY(read_number(reading, field(object, "quotas"), quota_name(kind), 0, QUOTA_UNLIMITED,
                        &role->quotas[kind]));
    return ERR_NONE;
}

// The built-in roles start with their usual permissions, as Brickadia's do, so a file need not list them.
static Err read_role(const Reading *reading, json_t *object, int64_t rank)
{
    const char *name = json_string_value(field(object, "name"));
    Role role = role_built_in(TIER_EVERYONE);
    if (!json_is_object(object) || (!name && rank != RANK_DEFAULT))
        return REFUSE(reading, "a role has no name");
    if (rank != RANK_DEFAULT) {
        TRY(name_check(name, ROLE_NAME_BYTES, "role", reading->error));
        TRY(read_number(reading, object, "rank", 1, RANK_MAX, &rank));
        if (strcasecmp(name, role.name) == 0)
            return REFUSE(reading, "only the default role can be called %s", name);
        role = role_blank(name, (int32_t)rank);
        for (Tier tier = TIER_MODERATOR; tier <= TIER_ADMIN; tier++)
            if (strcasecmp(name, role_built_in(tier).name) == 0)
                role.allowed = permissions_of_tier(tier);
    }
    const Err result = fill_role(reading, object, &role);
    if (result == ERR_NONE)
        rules_put_role(reading->rules, role);
    else
        role_free(&role);
    reading->report->roles++;
    return result;
}

static Err read_setup(const Reading *reading, json_t *root)
{
    Rules *rules = reading->rules;
    json_t *roles = field(root, "roles"), *everybody = field(root, "defaultRole");
    if (!json_is_array(roles) || json_array_size(roles) >= LIMIT_ROLES)
        return REFUSE(reading, "it needs a list called roles, of fewer than %d", LIMIT_ROLES);
    while (!reading->is_import && rules->roles.count > 1)
        role_free(&rules->roles.items[--rules->roles.count]);
    if (everybody)
        TRY(read_role(reading, everybody, RANK_DEFAULT));
    // Brickadia lists them from the lowest to the highest. Ranks rise so, through those of built-in roles.
    int64_t rank = RANK_DEFAULT;
    for (size_t i = 0; i < json_array_size(roles); i++) {
        const char *name = json_string_value(field(json_array_get(roles, i), "name"));
        rank++;
        for (Tier tier = TIER_MODERATOR; tier <= TIER_ADMIN && name; tier++)
            if (strcasecmp(name, role_built_in(tier).name) == 0 && role_built_in(tier).rank > rank)
                rank = role_built_in(tier).rank;
        TRY(read_role(reading, json_array_get(roles, i), rank));
    }
    return rules->roles.count > LIMIT_ROLES
               ? error_set(reading->error, ERR_LIMIT, "a server has at most %d roles", LIMIT_ROLES)
               : ERR_NONE;
}

static Err read_uuid(const Reading *reading, const char *text, Uuid *out)
{
    if (!text || !uuid_parse(text, out) || uuid_is_nobody(*out))
        return REFUSE(reading, "'%s' is not a player's id", text ? text : "");
    return ERR_NONE;
}

static Err read_assignment(const Reading *reading, const char *key, json_t *roles)
{
    Uuid player;
    TRY(read_uuid(reading, key, &player));
    if (!json_is_array(roles) || json_array_size(roles) > LIMIT_ROLES)
        return REFUSE(reading, "%s needs a list called roles, of at most %d", key, LIMIT_ROLES);
    RulesImport *report = reading->report;
    for (size_t i = 0; i < json_array_size(roles); i++) {
        const char *role = json_string_value(json_array_get(roles, i));
        TRY(name_check(role ? role : "", ROLE_NAME_BYTES, "role", reading->error));
        person_add_role(rules_open_person(reading->rules, rules_resolve(reading->rules, player)), role);
        if (!rules_find_role(reading->rules, role) && report->undefined.count < LIMIT_ROLES &&
            !is_listed(report->undefined.items, report->undefined.count, role))
            array_push(&report->undefined, printable_copy(role));
    }
    report->players++;
    return ERR_NONE;
}

static Err read_assignments(const Reading *reading, json_t *root)
{
    json_t *players = field(root, "savedPlayerRoles"), *value;
    if (!json_is_object(players))
        return REFUSE(reading, "it needs an object called savedPlayerRoles");
    for (size_t i = 0; i < reading->rules->people.count && !reading->is_import; i++)
        array_free(&reading->rules->people.items[i].roles);
    const char *key;
    json_object_foreach(players, key, value)
    {
        TRY(read_assignment(reading, key, field(value, "roles")));
    }
    return ERR_NONE;
}

static Err read_trusted(const Reading *reading, const char *owner_key, json_t *trusted)
{
    Uuid owner, player;
    TRY(read_uuid(reading, owner_key, &owner));
    if (!json_is_object(trusted))
        return REFUSE(reading, "the trust of %s must be an object", owner_key);
    const char *key;
    json_t *value;
    json_object_foreach(trusted, key, value)
    {
        Trust trust;
        TRY(read_uuid(reading, key, &player));
        if (!json_is_string(value) || !trust_find(json_string_value(value), &trust))
            return REFUSE(reading, "the trust in %s must be none, build or full", key);
        TRY(rules_put_trust(reading->rules, owner, player, trust, reading->error));
    }
    return ERR_NONE;
}

static Err read_trust(const Reading *reading, json_t *root)
{
    json_t *owners = field(root, "trust"), *links = field(root, "links"), *value;
    if (!json_is_object(owners) || (links && !json_is_object(links)))
        return REFUSE(reading, "it needs objects called trust and links");
    const char *key;
    json_object_foreach(owners, key, value)
    {
        TRY(read_trusted(reading, key, value));
    }
    json_object_foreach(links, key, value)
    {
        Uuid account, player;
        TRY(read_uuid(reading, key, &account));
        TRY(read_uuid(reading, json_string_value(value), &player));
        TRY(rules_link(reading->rules, CONSOLE, account, player, reading->error));
    }
    return ERR_NONE;
}

static Err read_either(const Reading *reading, json_t *root)
{
    if (field(root, "savedPlayerRoles"))
        return read_assignments(reading, root);
    return field(root, "roles") ? read_setup(reading, root)
                                : REFUSE(reading, "it holds neither roles nor role assignments");
}

typedef Err RootReader(const Reading *reading, json_t *root);

static Err read_text(const Reading *reading, const char *text, RootReader *read_root)
{
    json_error_t fault;
    json_t *root = json_loads(text, JSON_REJECT_DUPLICATES, &fault);
    if (!root)
        return REFUSE(reading, "line %d: %s", fault.line, fault.text);
    const Err result = json_integer_value(field(root, VERSION_KEY)) > FILE_VERSION
                           ? error_set(reading->error, ERR_UNSUPPORTED, "a newer Brickyard wrote it")
                           : read_root(reading, root);
    json_decref(root);
    return result;
}

static Err read_file(const Reading *reading, const char *path, RootReader *read_root)
{
    Buffer bytes = {0};
    Err result = file_read(path, LARGEST_FILE, &bytes, reading->error);
    if (result == ERR_NONE) {
        char *text = text_from_file(buffer_bytes(&bytes));
        result = read_text(reading, text, read_root);
        free(text);
    }
    if (result != ERR_NONE)
        error_prefix(reading->error, "%s", path);
    array_free(&bytes);
    return result;
}

// Files are read into a copy, which takes the place of the rules only if all went well.
static Err adopt(Rules *rules, Rules *copy, Err result)
{
    if (result == ERR_NONE) {
        const Rules old = *rules;
        *rules = *copy;
        *copy = old;
        rules->revision++;
    }
    rules_destroy(copy);
    return result;
}

Err rules_import(Rules *rules, const char *path, RulesImport *report, Error *error)
{
    const Reading reading = {rules_copy(rules), report, true, error};
    return adopt(rules, reading.rules, read_file(&reading, path, read_either));
}

void rules_import_free(RulesImport *report)
{
    for (size_t i = 0; i < report->unmapped.count; i++)
        free(report->unmapped.items[i]);
    for (size_t i = 0; i < report->undefined.count; i++)
        free(report->undefined.items[i]);
    array_free(&report->unmapped);
    array_free(&report->undefined);
}

// Writing.

static json_t *json_of_role(const Role *role)
{
    json_t *permissions = json_array(), *quotas = json_object();
    for (Permission permission = 0; permission < PERMISSION_COUNT; permission++) {
        const RoleState state = permissions_have(role->allowed, permission)     ? ROLE_ALLOWED
                                : permissions_have(role->forbidden, permission) ? ROLE_FORBIDDEN
                                                                                : ROLE_UNCHANGED;
        json_array_append_new(permissions,
                              json_pack("{s:s+,s:s}", "name", OUR_PREFIX, permission_info(permission)->key,
                                        "state", state_names[state]));
    }
    for (size_t i = 0; i < role->foreign.count; i++)
        json_array_append_new(permissions, json_pack("{s:s,s:s}", "name", role->foreign.items[i].name,
                                                     "state", state_names[role->foreign.items[i].state]));
    for (QuotaKind kind = 0; kind < QUOTA_KIND_COUNT; kind++)
        if (role->quotas[kind] != QUOTA_UNSET)
            json_object_set_new(quotas, quota_name(kind), json_integer(role->quotas[kind]));
    return json_pack("{s:s,s:i,s:{s:i,s:i,s:i,s:i},s:b,s:o,s:o}", "name", role->name, "rank", role->rank,
                     "color", "b", role->color.b, "g", role->color.g, "r", role->color.r, "a", 255,
                     "bHasColor", role->has_color, "quotas", quotas, "permissions", permissions);
}

static json_t *json_of_setup(const Rules *rules)
{
    json_t *roles = json_array();
    for (size_t i = 1; i < rules->roles.count; i++)
        json_array_append_new(roles, json_of_role(&rules->roles.items[i]));
    return json_pack("{s:o,s:o}", "defaultRole", json_of_role(&rules->roles.items[0]), "roles", roles);
}

static json_t *json_of_assignments(const Rules *rules)
{
    json_t *players = json_object();
    for (size_t i = 0; i < rules->people.count; i++) {
        const Person *person = &rules->people.items[i];
        if (!person->roles.count)
            continue;
        json_t *roles = json_array();
        for (size_t at = 0; at < person->roles.count; at++)
            json_array_append_new(roles, json_string(person->roles.items[at].text));
        json_object_set_new(players, uuid_text(rules->index.ids.items[i]).text,
                            json_pack("{s:o}", "roles", roles));
    }
    return json_pack("{s:o}", "savedPlayerRoles", players);
}

static json_t *json_of_trust(const Rules *rules)
{
    json_t *owners = json_object(), *links = json_object();
    for (size_t i = 0; i < rules->people.count; i++) {
        const Person *person = &rules->people.items[i];
        const UuidText id = uuid_text(rules->index.ids.items[i]);
        if (!uuid_is_zero(person->player))
            json_object_set_new(links, id.text, json_string(uuid_text(person->player).text));
        if (!person->trusted.count)
            continue;
        json_t *trusted = json_object();
        for (size_t at = 0; at < person->trusted.count; at++)
            json_object_set_new(trusted, uuid_text(person->trusted.items[at].player).text,
                                json_string(trust_name(person->trusted.items[at].level)));
        json_object_set_new(owners, id.text, trusted);
    }
    return json_pack("{s:o,s:o}", "trust", owners, "links", links);
}

static const struct {
    const char *name;
    RootReader *read;
    json_t *(*write)(const Rules *rules);
} files[] = {
    {"RoleSetup2.json", read_setup, json_of_setup},
    {"RoleAssignments.json", read_assignments, json_of_assignments},
    {"Trust.json", read_trust, json_of_trust},
};

Err rules_load(Rules *rules, const char *folder, Error *error)
{
    RulesImport report = {0};
    const Reading reading = {rules_copy(rules), &report, false, error};
    Err result = ERR_NONE;
    for (size_t i = 0; i < COUNT_OF(files) && !result; i++) {
        char *path = text_format("%s/%s", folder, files[i].name);
        if (file_exists(path))
            result = read_file(&reading, path, files[i].read);
        free(path);
    }
    rules_import_free(&report);
    return adopt(rules, reading.rules, result);
}

// Takes the root.
static Err write_file(const char *path, json_t *root, Error *error)
{
    json_object_set_new(root, VERSION_KEY, json_integer(FILE_VERSION));
    char *text = json_dumps(root, JSON_INDENT(2));
    const Err result = text ? file_write(path, (Bytes){(const uint8_t *)text, strlen(text)}, error)
                            : error_set(error, ERR_IO, "cannot put it into JSON");
    if (result != ERR_NONE)
        error_prefix(error, "%s", path);
    free(text);
    json_decref(root);
    return result;
}

Err rules_save(const Rules *rules, const char *folder, Error *error)
{
    Err result = folder_make(folder, error);
    if (result != ERR_NONE)
        error_prefix(error, "%s", folder);
    for (size_t i = 0; i < COUNT_OF(files) && !result; i++) {
        char *path = text_format("%s/%s", folder, files[i].name);
        result = write_file(path, files[i].write(rules), error);
        free(path);
    }
    return result;
}
