#include "net/known_servers.h"

#include "base/text.h"
#include "net/transport/lines.h"
#include "net/transport/notice.h"
#include "platform/file.h"
#include "platform/file_claim.h"

#include <string.h>

// A file whose lines each start with an address.
typedef struct {
    const char *name, *heading;
    bool has_keys;
} List;

static const List known_servers = {"known-servers.txt", "# Each line: a server's address, and its key.",
                                   true};
static const List favourites = {"favourites.txt", "# Each line: a server's address, and your name for it.",
                                false};

static Err check_line(const List *list, const Line *line, Error *error)
{
    Address address;
    PublicKey key;
    TRY(address_parse(line->word, &address, error));
    if (list->has_keys && !key_from_text(line->rest, &key))
        return error_set(error, ERR_CORRUPT, "a key of 64 hexadecimal digits must follow the address");
    return ERR_NONE;
}

static Err load(const List *list, Lines *out, Error *error)
{
    char *path = user_data_path(list->name);
    *out = (Lines){0};
    Err result = file_exists(path) ? lines_read(path, out, error) : ERR_NONE;
    for (size_t i = 0; i < out->count && result == ERR_NONE; i++) {
        result = out->items[i].word ? check_line(list, &out->items[i], error) : ERR_NONE;
        if (result != ERR_NONE)
            error_prefix(error, "line %zu", i + 1);
    }
    if (result != ERR_NONE) {
        error_prefix(error, "%s", path);
        lines_free(out);
    }
    free(path);
    return result;
}

static bool address_of(const Line *line, Address *out)
{
    return line->word && address_parse(line->word, out, NULL) == ERR_NONE;
}

// The first line about `address`, from `start` on; or the count.
static size_t find(const Lines *lines, const Address *address, size_t start)
{
    Address listed;
    while (start < lines->count &&
           !(address_of(&lines->items[start], &listed) && address_equal(&listed, address)))
        start++;
    return start;
}

static void put(Lines *lines, const Address *address, const char *value)
{
    size_t at = find(lines, address, 0);
    if (value) {
        char *text = text_format("%s %s", address_text(address).text, value);
        if (at < lines->count)
            lines_replace(lines, at, text);
        else
            lines_add(lines, text);
        free(text);
        at++;
    }
    while ((at = find(lines, address, at)) < lines->count)
        lines_replace(lines, at, NULL);
}

// Leaves one line about `address`, or none if `value` is NULL.
static Err change(const List *list, const Address *address, const char *value, Error *error)
{
    char *folder = user_data_path(""), *path = user_data_path(list->name);
    FileClaim *claim = folder_make(folder, NULL) == ERR_NONE ? file_claim_waiting(folder) : NULL;
    Lines lines;
    Err result = load(list, &lines, error);
    if (result == ERR_NONE) {
        if (!lines.count)
            lines_add(&lines, list->heading);
        put(&lines, address, value);
        result = lines_write(path, &lines, error);
        if (result != ERR_NONE)
            error_prefix(error, "%s", path);
    }
    lines_free(&lines);
    file_claim_release(claim);
    free(path);
    free(folder);
    return result;
}

Err known_server_find(const Address *address, bool *is_known, PublicKey *out, Error *error)
{
    *is_known = false;
    Lines lines;
    TRY(load(&known_servers, &lines, error));
    const size_t at = find(&lines, address, 0);
    *is_known = at < lines.count && key_from_text(lines.items[at].rest, out);
    lines_free(&lines);
    return ERR_NONE;
}

Err known_server_remember(const Address *address, const PublicKey *key, Error *error)
{
    return change(&known_servers, address, key_text(key).text, error);
}

Err favourites_load(Favourites *out, Error *error)
{
    *out = (Favourites){0};
    Lines lines;
    TRY(load(&favourites, &lines, error));
    for (size_t i = 0; i < lines.count; i++) {
        const Line *line = &lines.items[i];
        Favourite favourite = {0};
        if (!address_of(line, &favourite.address))
            continue;
        printable_copy(favourite.name, sizeof favourite.name, *line->rest ? line->rest : line->word);
        array_push(out, favourite);
    }
    lines_free(&lines);
    return ERR_NONE;
}

Err favourites_add(const char *name, const Address *address, Error *error)
{
    Favourite favourite;
    printable_copy(favourite.name, sizeof favourite.name, name);
    return change(&favourites, address, favourite.name, error);
}

Err favourites_remove(const Address *address, Error *error)
{
    return change(&favourites, address, NULL, error);
}
