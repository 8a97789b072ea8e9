// What plugins are told.
#include "base/text.h"
#include "server/plugins/state.h"
#include "world/survey.h"

#include <ctype.h>

static json_t *player_object(const char *name, Uuid id)
{
    return json_pack("{so so ss ss ss}", "name", json_of_mended(name), "displayName", json_of_mended(name),
                     "id", uuid_text(id).text, "controller", uuid_text(id).text, "state", uuid_text(id).text);
}

json_t *json_of_player(const Member *member)
{
    return player_object(member->name, member->uuid);
}

static json_t *raw_players(const Game *game)
{
    json_t *rows = json_array();
    for (size_t i = 0; i < game->members.count; i++) {
        const Member *member = game->members.items[i];
        json_t *id = json_string(uuid_text(member->uuid).text);
        json_array_append_new(rows, json_pack("[ooOOo]", json_of_mended(member->name),
                                              json_of_mended(member->name), id, id, id));
    }
    return rows;
}

static json_t *map_object(const Server *server)
{
    return json_pack("[{so}]", "map", json_of_mended(server_title(server)));
}

void plugin_greet(const Server *server, Plugin *plugin)
{
    plugin_send(plugin,
                json_pack("{ss s[{ss sb so so}]}", "method", "bootstrap", "params", "version",
                          BRICKYARD_VERSION, "started", true, "currentMap",
                          json_of_mended(server_title(server)), "players", raw_players(server->game)));
    plugin_send(plugin, json_pack("{ss so}", "method", "start", "params", map_object(server)));
}

// "LEADname", in lower case, with the words after the name added to the parameters, which it takes.
static void notify_with_words(const Server *server, const char *lead, json_t *parameters, const char *text,
                              const char *gaps)
{
    char *event = text_format("%s%.*s", lead, (int)strcspn(text, gaps), text);
    for (char *letter = event; *letter; letter++)
        *letter = (char)tolower((unsigned char)*letter);
    for (text += strcspn(text, gaps); *(text += strspn(text, gaps)); text += strcspn(text, gaps)) {
        char *word = text_from_bytes(text, strcspn(text, gaps));
        json_array_append_new(parameters, json_of_mended(word));
        free(word);
    }
    plugins_notify(server, event, parameters);
    free(event);
}

static void tell_of_use(const Server *server, const Member *member, const News *news)
{
    const Catalog *catalog = world_catalog(server->game->world);
    const BrickState state = world_brick_state(server->game->world, news->number, NULL);
    if (!state.exists)
        return;
    plugins_notify(
        server, "interact",
        json_pack("[{so so so so}]", "player", json_of_player(member), "position",
                  json_of_integers(state.brick.position.axis, 3), "message", json_of_mended(news->text),
                  "brick_asset",
                  json_of_mended(catalog_text(catalog, catalog_kind(catalog, state.brick.kind)->asset))));
    if (text_starts_with(news->text, "event:"))
        notify_with_words(server, "event:", json_pack("[o]", json_of_player(member)),
                          news->text + strlen("event:"), ":,");
}

static void tell(const Server *server, const News *news)
{
    const Member *member = game_find_character(server->game, news->who);
    if (news->kind == NEWS_LEAVE || (news->kind == NEWS_JOIN && member)) {
        plugins_notify(server, "plugin:players:raw", json_pack("[o]", raw_players(server->game)));
        plugins_notify(
            server, member ? "join" : "leave",
            json_pack("[o]", member ? json_of_player(member) : player_object(news->text, news->id)));
    } else if (news->kind == NEWS_COMMAND && (member || !news->who)) {
        notify_with_words(server, "cmd:", json_pack("[o]", json_of_mended(member ? member->name : "")),
                          news->text, " ");
    } else if (news->kind == NEWS_CHAT && member) {
        plugins_notify(server, "chat",
                       json_pack("[oo]", json_of_mended(member->name), json_of_mended(news->text)));
        if (*news->text == '!')
            notify_with_words(server, "chatcmd:", json_pack("[o]", json_of_mended(member->name)),
                              news->text + 1, " ");
    } else if (news->kind == NEWS_INTERACT && member) {
        tell_of_use(server, member, news);
    }
}

void plugins_tell_news(const Server *server)
{
    for (size_t i = 0; i < server->game->news.count; i++)
        tell(server, &server->game->news.items[i]);
}

// Not plugins' own lines, or one that logs what it hears would never stop.
void plugins_hear_line(const Server *server, const char *topic, const char *line)
{
    if (!server->plugins || strcmp(topic, "Plugin") == 0)
        return;
    char *text = text_format("Log%s: %s", topic, line);
    plugins_notify(server, "line", json_pack("[o]", json_of_mended(text)));
    free(text);
}

void plugins_hear_of_wire(const Server *server, const char *text)
{
    if (!server->plugins)
        return;
    plugins_notify(server, "wirelog", json_pack("[o]", json_of_mended(text)));
    notify_with_words(server, "wirecmd:", json_array(), text, " ");
}

void plugins_hear_of_world(const Server *server)
{
    if (server->plugins)
        plugins_notify(server, "mapchange", map_object(server));
}
