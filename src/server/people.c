#include "server/people.h"

#include "game/moderation.h"
#include "server/commands/command.h"
#include "server/talk_state.h"

#include <stdio.h>

enum { MATCHES_SHOWN = 5, NUMBERED_NAMESAKES = 99 };

typedef void Visit(void *context, Uuid id, const char *name, Acquaintance acquaintance);

static void visit_cached(const NameCache *cache, bool is_imported, Visit *visit, void *context)
{
    for (size_t i = 0; i < cache->names.count; i++) {
        const CachedName *entry = &cache->names.items[i];
        if (entry->is_imported == is_imported)
            visit(context, entry->who.id, entry->who.name, is_imported ? KNOWN_BY_IMPORT : KNOWN_AS_VISITOR);
    }
}

static void visit_workers(const Server *server, Visit *visit, void *context)
{
    HolderList holders = census_list(server->game->census, server->rules);
    for (size_t i = 0; i < holders.count; i++)
        if (!uuid_is_nobody(holders.items[i].id))
            visit(context, holders.items[i].id, holders.items[i].name, KNOWN_BY_WORK);
    array_free(&holders);
    AuthorList authors = game_authors(server->game);
    for (size_t i = 0; i < authors.count; i++)
        if (!uuid_is_nobody(authors.items[i].id))
            visit(context, authors.items[i].id, authors.items[i].name, KNOWN_BY_WORK);
    array_free(&authors);
}

void people_visit(const Server *server, Acquaintance farthest, Visit *visit, void *context)
{
    const Talk *talk = server->talk;
    for (size_t i = 0; i < server->clients.count; i++)
        if (server->clients.items[i]->member)
            visit(context, server->clients.items[i]->peer.id, server->clients.items[i]->name,
                  KNOWN_AS_PRESENT);
    if (farthest >= KNOWN_AS_VISITOR) {
        for (size_t i = 0; i < talk->turned_away.count; i++)
            visit(context, talk->turned_away.items[i].id, talk->turned_away.items[i].name, KNOWN_AS_VISITOR);
        visit_cached(&talk->lists.names, false, visit, context);
    }
    if (farthest >= KNOWN_BY_IMPORT)
        visit_cached(&talk->lists.names, true, visit, context);
    if (farthest >= KNOWN_BY_WORK)
        visit_workers(server, visit, context);
}

typedef struct {
    const char *text;
    bool prefers_accounts;
    int best; // of the fits so far; zero is none
    Named matches[MATCHES_SHOWN];
    size_t count;
    bool has_more;
} Search;

enum { FIT_START_AWAY = 1, FIT_START_PRESENT, FIT_WHOLE };

static Named named(Uuid id, const char *name)
{
    Named person = {.id = id};
    name_clean(name, person.name);
    return person;
}

static void consider(void *context, Uuid id, const char *name, Acquaintance acquaintance)
{
    Search *search = context;
    if (!name_starts_with(name, search->text))
        return;
    int fit = acquaintance == KNOWN_AS_PRESENT ? FIT_START_PRESENT : FIT_START_AWAY;
    if (name_equal(name, search->text))
        fit = FIT_WHOLE + ((acquaintance >= KNOWN_BY_IMPORT) == search->prefers_accounts) * 2 +
              (acquaintance == KNOWN_AS_PRESENT);
    if (fit < search->best)
        return;
    if (fit > search->best)
        *search = (Search){.text = search->text, .prefers_accounts = search->prefers_accounts, .best = fit};
    for (size_t i = 0; i < search->count; i++)
        if (uuid_equal(search->matches[i].id, id))
            return;
    if (search->count < MATCHES_SHOWN)
        search->matches[search->count++] = named(id, name);
    else
        search->has_more = true;
}

static Err refuse_ambiguous(const Search *search, Error *error)
{
    char list[sizeof error->message] = "";
    for (size_t i = 0; i < search->count; i++) {
        const Named *match = &search->matches[i];
        const size_t length = strlen(list);
        snprintf(list + length, sizeof list - length, "%s%s", i ? ", " : "",
                 search->best >= FIT_WHOLE ? uuid_text(match->id).text : match->name);
    }
    return error_set(error, ERR_MISSING, "%s could be %s%s", search->text, list,
                     search->has_more ? " or others" : "");
}

Err people_find(const Server *server, const char *text, bool prefers_accounts, Named *out, Error *error)
{
    Uuid id;
    if (uuid_parse(text, &id)) {
        if (uuid_is_nobody(id))
            return error_set(error, ERR_MISSING, "no player has that id");
        *out = people_name(server, id);
        return ERR_NONE;
    }
    if (!*text)
        return error_set(error, ERR_INVALID, "the name is empty");
    Search search = {.text = text, .prefers_accounts = prefers_accounts};
    people_visit(server, KNOWN_BY_WORK, consider, &search);
    if (!search.count)
        return error_set(error, ERR_MISSING, "nobody called %s is known here", text);
    if (search.count > 1)
        return refuse_ambiguous(&search, error);
    *out = search.matches[0];
    return ERR_NONE;
}

Named people_name(const Server *server, Uuid id)
{
    const Talk *talk = server->talk;
    if (uuid_is_nobody(id))
        return named(id, uuid_is_zero(id) ? "Console" : "public");
    const CachedName *cached = name_cache_find(&talk->lists.names, id);
    if (cached)
        return cached->who;
    for (size_t i = 0; i < talk->turned_away.count; i++)
        if (uuid_equal(talk->turned_away.items[i].id, id))
            return talk->turned_away.items[i];
    return named(id, uuid_text(id).text);
}

static bool is_reserved(const Server *server, Uuid id, const char *name)
{
    static const char *const reserved[] = {"", "Server", "Console", "Brickyard", "public"};
    const uint64_t likeness = name_likeness(name);
    for (size_t i = 0; i < COUNT_OF(reserved); i++)
        if (likeness == name_likeness(reserved[i]))
            return true;
    Uuid parsed;
    return uuid_parse(name, &parsed) ||
           (likeness == name_likeness(server->settings.name) && !rules_is_host(server->rules, id));
}

static bool is_free_for(const Server *server, Uuid id, const char *name)
{
    const CachedName *holder = name_cache_holder(&server->talk->lists.names, name);
    return !holder || uuid_equal(holder->who.id, id) ||
           (uuid_equal(rules_resolve(server->rules, holder->who.id), id) &&
            !caller_client(server, holder->who.id));
}

Named people_choose_name(const Server *server, Uuid id, const char *wanted)
{
    Named plain = named(id, wanted);
    if (is_reserved(server, id, plain.name))
        plain = named(id, "Player");
    Named chosen = plain;
    for (uint32_t number = 2; !is_free_for(server, id, chosen.name); number++) {
        char suffix[16];
        snprintf(suffix, sizeof suffix, "#%u", number <= NUMBERED_NAMESAKES ? number : id.words[0] + number);
        name_with_suffix(plain.name, suffix, chosen.name);
    }
    return chosen;
}

// A flood of fresh keys must not free the names of those who matter here.
static int worth_of(const void *context, Uuid id)
{
    const Server *server = context;
    const Lists *lists = &server->talk->lists;
    if (game_find_member(server->game, id) || rules_rank(server->rules, id) > RANK_DEFAULT ||
        lists_find_ban(lists, id) || lists_allow(lists, id))
        return INT32_MAX;
    const int64_t bricks = census_of(server->game->census, server->rules, id).of[QUOTA_BRICKS];
    return bricks > 0 ? 64 - __builtin_clzll((uint64_t)bricks) : 0;
}

void people_trim_names(Server *server)
{
    name_cache_trim(&server->talk->lists.names, worth_of, server);
}

void people_remember(Server *server, const Named *player)
{
    Lists *lists = &server->talk->lists;
    name_cache_put(&lists->names, player->id, player->name, false);
    lists->is_unsaved[LIST_NAMES] = true;
    people_trim_names(server);
}
