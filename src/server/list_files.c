#include "server/list_files.h"

#include "base/encoding.h"
#include "base/text.h"
#include "formats/json_keys.h"
#include "platform/file.h"

#include <jansson.h>
#include <sys/stat.h>
#include <time.h>

enum { FILE_MAX_BYTES = 32 << 20 };

// One that is absent is empty.
static Err read_text(json_t *object, const char *key, char *out, size_t size, Error *error)
{
    const json_t *value = json_member(object, key);
    if (value && !json_is_null(value) && !json_is_string(value))
        return error_set(error, ERR_CORRUPT, "\"%s\" is not a text", key);
    snprintf(out, size, "%s", json_is_string(value) ? json_string_value(value) : "");
    text_make_printable(out);
    return ERR_NONE;
}

static json_t *json_of_id(Uuid id)
{
    return json_string(uuid_text(id).text);
}

static json_t *json_of_date(int64_t seconds)
{
    struct tm date;
    gmtime_r(&(time_t){seconds}, &date);
    return json_sprintf("%04d.%02d.%02d-%02d.%02d.%02d", date.tm_year + 1900, date.tm_mon + 1, date.tm_mday,
                        date.tm_hour, date.tm_min, date.tm_sec);
}

// Six numbers, from the year down, whatever stands between them.
static bool parse_date(const char *text, int64_t *out)
{
    int parts[6];
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        const size_t digits = strspn(text, "0123456789");
        if (i ? digits < 1 || digits > 2 : digits != 4)
            return false;
        parts[i] = (int)strtol(text, NULL, 10);
        text += digits;
        text += i + 1 < COUNT_OF(parts) ? *text && strchr(".-:T ", *text) : *text == 'Z';
    }
    const struct tm given = {.tm_year = parts[0] - 1900,
                             .tm_mon = parts[1] - 1,
                             .tm_mday = parts[2],
                             .tm_hour = parts[3],
                             .tm_min = parts[4],
                             .tm_sec = parts[5]};
    struct tm date = given;
    *out = timegm(&date);
    return !*text && date.tm_mon == given.tm_mon && date.tm_mday == given.tm_mday &&
           date.tm_hour == given.tm_hour && date.tm_min == given.tm_min;
}

static Err read_date(json_t *object, const char *key, int64_t *out, Error *error)
{
    char text[64];
    TRY(read_text(object, key, text, sizeof text, error));
    if (!parse_date(text, out))
        return error_set(error, ERR_CORRUPT, "\"%s\" is \"%s\", not a date such as 2024.11.20-13.02.25", key,
                         text);
    return ERR_NONE;
}

static Err read_ban(Lists *lists, Uuid id, json_t *value, Error *error)
{
    if (lists->bans.count >= LIMIT_BANS)
        return error_set(error, ERR_LIMIT, "there are more than %d bans", LIMIT_BANS);
    Ban ban = {.id = id};
    char banner[64];
    TRY(read_date(value, "created", &ban.created, error));
    TRY(read_date(value, "expires", &ban.expires, error));
    TRY(read_text(value, "reason", ban.reason, sizeof ban.reason, error));
    TRY(read_text(value, "address", ban.address, sizeof ban.address, error));
    TRY(read_text(value, "bannerId", banner, sizeof banner, error));
    if (banner[0] && !uuid_parse(banner, &ban.banner))
        return error_set(error, ERR_CORRUPT, "\"bannerId\" is \"%s\", not a player's id", banner);
    lists_put_ban(lists, &ban);
    return ERR_NONE;
}

static void write_bans(const Lists *lists, json_t *entries)
{
    for (size_t i = 0; i < lists->bans.count; i++) {
        const Ban *ban = &lists->bans.items[i];
        json_object_set_new(entries, uuid_text(ban->id).text,
                            json_pack("{so so so ss ss*}", "bannerId", json_of_id(ban->banner), "created",
                                      json_of_date(ban->created), "expires", json_of_date(ban->expires),
                                      "reason", ban->reason, "address",
                                      ban->address[0] ? ban->address : NULL));
    }
}

// The value is a name, for whoever reads the file.
static Err read_allowed(Lists *lists, Uuid id, json_t *value, Error *error)
{
    if (!json_is_string(value))
        return error_set(error, ERR_CORRUPT, "the name is not a text");
    lists_set_allowed(lists, id, true);
    return ERR_NONE;
}

static void write_allowed(const Lists *lists, json_t *entries)
{
    for (size_t i = 0; i < lists->allowed.ids.count; i++) {
        const CachedName *cached = name_cache_find(&lists->names, lists->allowed.ids.items[i]);
        json_object_set_new(entries, uuid_text(lists->allowed.ids.items[i]).text,
                            json_string(cached ? cached->who.name : ""));
    }
}

static Err read_name(Lists *lists, Uuid id, json_t *value, Error *error)
{
    if (!json_is_string(value))
        return error_set(error, ERR_CORRUPT, "the name is not a text");
    char name[NAME_MAX_BYTES + 1];
    name_clean(json_string_value(value), name);
    if (name[0])
        name_cache_put(&lists->names, id, name, true);
    return ERR_NONE;
}

static int by_turn(const void *a, const void *b)
{
    return COMPARE(((const CachedName *)a)->turn, ((const CachedName *)b)->turn);
}

static void write_names(const Lists *lists, json_t *entries)
{
    ARRAY(CachedName) names;
    array_copy(&names, &lists->names.names);
    array_sort(&names, by_turn);
    for (size_t i = 0; i < names.count; i++)
        json_object_set_new(entries, uuid_text(names.items[i].who.id).text,
                            json_string(names.items[i].who.name));
    array_free(&names);
}

// Each file is {key: {id: value}}.
static const struct {
    const char *name, *key;
    Err (*read)(Lists *lists, Uuid id, json_t *value, Error *error);
    void (*write)(const Lists *lists, json_t *entries);
} files[LIST_KIND_COUNT] = {
    [LIST_BANS] = {"BanList.json", "banList", read_ban, write_bans},
    [LIST_ALLOWED] = {"AllowList.json", "allowList", read_allowed, write_allowed},
    [LIST_NAMES] = {"PlayerNameCache.json", "savedPlayerNames", read_name, write_names},
};

// Beside the names: which of them are not our players'. A file without it is Brickadia's own, so all are.
#define ACCOUNTS_KEY "importedAccounts"

const char *list_file_name(ListKind kind)
{
    return files[kind].name;
}

static Err read_entries(Lists *lists, ListKind kind, json_t *entries, Error *error)
{
    if (!json_is_object(entries))
        return error_set(error, ERR_CORRUPT, "\"%s\" is not an object", files[kind].key);
    const char *key;
    json_t *value;
    json_object_foreach(entries, key, value)
    {
        Uuid id;
        if (!uuid_parse(key, &id))
            return error_set(error, ERR_CORRUPT, "\"%s\" is not a player's id", key);
        const Err result = uuid_is_nobody(id) ? ERR_NONE : files[kind].read(lists, id, value, error);
        if (result != ERR_NONE) {
            error_prefix(error, "%s", key);
            return result;
        }
    }
    return ERR_NONE;
}

static Err read_accounts(const json_t *list, UuidIndex *out, Error *error)
{
    if (!json_is_array(list))
        return error_set(error, ERR_CORRUPT, "\"" ACCOUNTS_KEY "\" is not a list");
    for (size_t i = 0; i < json_array_size(list); i++) {
        const char *text = json_string_value(json_array_get(list, i));
        Uuid id;
        if (!text || !uuid_parse(text, &id))
            return error_set(error, ERR_CORRUPT, "entry %zu of \"" ACCOUNTS_KEY "\" is not an id", i + 1);
        uuid_index_add(out, id);
    }
    return ERR_NONE;
}

static bool outlasts(const Ban *a, const Ban *b)
{
    return !ban_is_permanent(b) && (ban_is_permanent(a) || a->expires > b->expires);
}

// `accounts` is NULL if all the names are of accounts.
static Err merge(Lists *lists, const Lists *read, const UuidIndex *accounts, Error *error)
{
    size_t bans = lists->bans.count;
    for (size_t i = 0; i < read->bans.count; i++)
        bans += !lists_find_ban(lists, read->bans.items[i].id);
    if (bans > LIMIT_BANS)
        return error_set(error, ERR_LIMIT, "that would make more than %d bans", LIMIT_BANS);
    for (size_t i = 0; i < read->bans.count; i++) {
        const Ban *ban = &read->bans.items[i], *old = lists_find_ban(lists, ban->id);
        if (!old || outlasts(ban, old))
            lists_put_ban(lists, ban);
    }
    for (size_t i = 0; i < read->allowed.ids.count; i++)
        lists_set_allowed(lists, read->allowed.ids.items[i], true);
    for (size_t i = 0; i < read->names.names.count; i++) {
        const Named *who = &read->names.names.items[i].who;
        name_cache_put(&lists->names, who->id, who->name,
                       !accounts || uuid_index_find(accounts, who->id) != MAP_NONE);
        lists->is_unsaved[LIST_NAMES] = true;
    }
    return ERR_NONE;
}

static Err decode_root(Lists *lists, json_t *root, bool is_import, ListKind *kind, size_t *count,
                       Error *error)
{
    json_t *entries = NULL;
    for (ListKind other = 0; other < LIST_KIND_COUNT && !entries; other++) {
        entries = json_member(root, files[other].key);
        *kind = other;
    }
    if (!entries)
        return error_set(error, ERR_UNSUPPORTED, "it holds no bans, names or allow-list");
    *count = json_object_size(entries);
    const json_t *account_list = is_import ? NULL : json_member(root, ACCOUNTS_KEY);
    Lists read = {0};
    UuidIndex accounts = {0};
    Err result = account_list ? read_accounts(account_list, &accounts, error) : ERR_NONE;
    result = result ? result : read_entries(&read, *kind, entries, error);
    result = result ? result : merge(lists, &read, account_list ? &accounts : NULL, error);
    uuid_index_free(&accounts);
    lists_free(&read);
    return result;
}

Err lists_decode(Lists *lists, Bytes content, bool is_import, ListKind *kind, size_t *count, Error *error)
{
    char *text = text_from_file(content);
    json_error_t fault;
    json_t *root = json_loads(text, JSON_REJECT_DUPLICATES, &fault);
    free(text);
    if (!root)
        return error_set(error, ERR_CORRUPT, "line %d: %s", fault.line, fault.text);
    const Err result = decode_root(lists, root, is_import, kind, count, error);
    json_decref(root);
    return result;
}

char *lists_encode(const Lists *lists, ListKind kind)
{
    json_t *entries = json_object(), *root = json_pack("{so}", files[kind].key, entries);
    files[kind].write(lists, entries);
    if (kind == LIST_NAMES) {
        json_t *accounts = json_array();
        for (size_t i = 0; i < lists->names.names.count; i++)
            if (lists->names.names.items[i].is_imported)
                json_array_append_new(accounts, json_of_id(lists->names.names.items[i].who.id));
        json_object_set_new(root, ACCOUNTS_KEY, accounts);
    }
    char *dumped = json_dumps(root, JSON_INDENT(2)), *text = text_format("%s\n", dumped);
    free(dumped);
    json_decref(root);
    return text;
}

static Err read_file(Lists *lists, const char *path, bool is_import, ListKind *kind, size_t *count,
                     Error *error)
{
    Buffer content = {0};
    Err result = file_read(path, FILE_MAX_BYTES, &content, error);
    result = result ? result : lists_decode(lists, buffer_bytes(&content), is_import, kind, count, error);
    if (result != ERR_NONE)
        error_prefix(error, "%s", path);
    array_free(&content);
    return result;
}

Err lists_load(Lists *lists, const char *folder, Error *error)
{
    Err result = ERR_NONE;
    for (ListKind kind = 0; kind < LIST_KIND_COUNT && result == ERR_NONE; kind++) {
        char *path = text_format("%s/%s", folder, files[kind].name);
        ListKind found = kind;
        size_t count;
        if (file_exists(path))
            result = read_file(lists, path, false, &found, &count, error);
        if (result == ERR_NONE && found != kind)
            result = error_set(error, ERR_CORRUPT, "%s: \"%s\" is missing", path, files[kind].key);
        free(path);
    }
    memset(lists->is_unsaved, 0, sizeof lists->is_unsaved);
    return result;
}

Err lists_save(const Lists *lists, const char *folder, Error *error)
{
    Err result = ERR_NONE;
    for (ListKind kind = 0; kind < LIST_KIND_COUNT && result == ERR_NONE; kind++) {
        if (!lists->is_unsaved[kind])
            continue;
        char *path = text_format("%s/%s", folder, files[kind].name), *text = lists_encode(lists, kind);
        result = file_write(path, (Bytes){(const uint8_t *)text, strlen(text)}, error);
        if (result != ERR_NONE)
            error_prefix(error, "%s", path);
        free(text);
        free(path);
    }
    return result;
}

static Err import_file(Lists *lists, Rules *rules, const char *path, Import *report, Error *error)
{
    ListKind kind;
    size_t count;
    const Err result = read_file(lists, path, true, &kind, &count, error);
    if (result == ERR_NONE)
        report->counts[kind] += count;
    else
        TRY(result == ERR_UNSUPPORTED ? rules_import(rules, path, &report->rules, error) : result);
    report->files++;
    return ERR_NONE;
}

static bool is_folder(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

static Err import_folder(Lists *lists, Rules *rules, const char *folder, Import *report, Error *error)
{
    char *newer_roles = text_format("%s/RoleSetup2.json", folder);
    const char *names[] = {file_exists(newer_roles) ? "RoleSetup2.json" : "RoleSetup.json",
                           "RoleAssignments.json", files[LIST_BANS].name, files[LIST_NAMES].name};
    free(newer_roles);
    Err result = ERR_NONE;
    for (size_t i = 0; i < COUNT_OF(names) && result == ERR_NONE; i++) {
        char *path = text_format("%s/%s", folder, names[i]);
        if (file_exists(path))
            result = import_file(lists, rules, path, report, error);
        free(path);
    }
    if (result == ERR_NONE && !report->files)
        return error_set(error, ERR_MISSING, "%s has none of Brickadia's role, ban and name files", folder);
    return result;
}

Err lists_import(Lists *lists, Rules *rules, const char *path, Import *report, Error *error)
{
    if (!is_folder(path))
        return import_file(lists, rules, path, report, error);
    char *inner = text_format("%s/Server", path);
    const Err result = import_folder(lists, rules, is_folder(inner) ? inner : path, report, error);
    free(inner);
    return result;
}
