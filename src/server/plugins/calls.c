// What plugins may ask.
#include "game/fray.h"
#include "game/life.h"
#include "game/match.h"
#include "server/chat.h"
#include "server/list_files.h"
#include "server/plugins/state.h"
#include "server/talk_state.h"

#include <strings.h>

enum { NO_SUCH_METHOD = -32601, BAD_PARAMETERS = -32602 };

typedef struct {
    Server *server;
    Plugin *plugin;
    const json_t *parameters;
    const char *text; // the first parameter, if it is one
    Client *client;   // the target of a row that needs one
    json_t *result;   // NULL: null
} Request;

// They may come by name, or in order, or a single one by itself.
static json_t *parameter(const Request *request, size_t index, const char *name)
{
    const json_t *all = request->parameters;
    return json_is_object(all)  ? json_object_get(all, name)
           : json_is_array(all) ? json_array_get(all, index)
           : index              ? NULL
                                : (json_t *)all;
}

static Err second_text(const Request *request, const char *name, const char **out, Error *error)
{
    *out = json_string_value(parameter(request, 1, name));
    return *out ? ERR_NONE : error_set(error, ERR_INVALID, "\"%s\" must be a text", name);
}

#define CALL(name) static Err name(Request *request, __attribute__((unused)) Error *error)

CALL(write_log)
{
    char *text =
        request->text || !request->parameters ? NULL : json_dumps(request->parameters, JSON_ENCODE_ANY);
    plugin_log(request->server, request->plugin, request->text ? request->text : text ? text : "");
    free(text);
    return ERR_NONE;
}

CALL(execute)
{
    server_command(request->server, request->text);
    return ERR_NONE;
}

CALL(broadcast)
{
    chat_announce(request->server, "%s", request->text);
    return ERR_NONE;
}

CALL(whisper)
{
    const char *line;
    TRY(second_text(request, "line", &line, error));
    chat_tell(request->server, request->client, LINE_NEWS, line);
    return ERR_NONE;
}

CALL(middle_print)
{
    const char *line;
    TRY(second_text(request, "line", &line, error));
    const WireListener *listener = &request->server->game->wire_listener;
    listener->tell(listener->context,
                   &(WiredWord){WORD_STATUS, OWNER_PUBLIC, request->client->member->id, "", line, 0});
    return ERR_NONE;
}

CALL(store_get)
{
    request->result = json_incref(json_object_get(request->plugin->store.values, request->text));
    return ERR_NONE;
}

CALL(store_set)
{
    return plugin_store_put(&request->plugin->store, request->text, parameter(request, 1, "value"), error);
}

CALL(store_delete)
{
    return plugin_store_put(&request->plugin->store, request->text, NULL, error);
}

CALL(store_wipe)
{
    plugin_store_wipe(&request->plugin->store);
    return ERR_NONE;
}

CALL(store_count)
{
    request->result = json_integer((json_int_t)json_object_size(request->plugin->store.values));
    return ERR_NONE;
}

CALL(store_keys)
{
    const char *key;
    json_t *value;
    request->result = json_array();
    json_object_foreach(request->plugin->store.values, key, value)
        json_array_append_new(request->result, json_string(key));
    return ERR_NONE;
}

static json_t *position_of(const Member *member)
{
    return json_of_floats(member->player.state.position.axis, 3);
}

static json_t *whereabouts_of(const Member *member)
{
    return json_pack("{so so sb}", "player", json_of_player(member), "pos", position_of(member), "isDead",
                     member_is_dead(member));
}

static Err list_people(Request *request, json_t *(*describe)(const Member *member))
{
    request->result = json_array();
    for (size_t i = 0; i < request->server->game->members.count; i++)
        json_array_append_new(request->result, describe(request->server->game->members.items[i]));
    return ERR_NONE;
}

CALL(get_players)
{
    return list_people(request, json_of_player);
}

CALL(get_positions)
{
    return list_people(request, whereabouts_of);
}

static json_t *role_object(const Role *role)
{
    json_t *permissions = json_array();
    for (Permission each = 0; each < PERMISSION_COUNT; each++)
        if (permissions_have(role->allowed | role->forbidden, each))
            json_array_append_new(
                permissions, json_pack("{ss ss}", "name", permission_info(each)->key, "state",
                                       permissions_have(role->forbidden, each) ? "Forbidden" : "Allowed"));
    return json_pack("{so so}", "name", json_of_mended(role->name), "permissions", permissions);
}

CALL(get_role_setup)
{
    const Rules *rules = request->server->rules;
    json_t *roles = json_array();
    for (size_t i = 1; i < rules_role_count(rules); i++)
        json_array_append_new(roles, role_object(rules_role_at(rules, i)));
    request->result =
        json_pack("{so so}", "defaultRole", role_object(rules_role_at(rules, 0)), "roles", roles);
    return ERR_NONE;
}

CALL(get_bans)
{
    char *text = lists_encode(&request->server->talk->lists, LIST_BANS);
    request->result = json_loads(text, 0, NULL);
    free(text);
    return ERR_NONE;
}

CALL(get_player)
{
    request->result = json_of_player(request->client->member);
    json_object_set_new(request->result, "host", json_boolean(client_is_host(request->client)));
    return ERR_NONE;
}

CALL(get_roles)
{
    const Rules *rules = request->server->rules;
    request->result = json_array();
    for (size_t i = 1; i < rules_role_count(rules); i++)
        if (rules_has_role(rules, request->client->peer.id, rules_role_at(rules, i)->name))
            json_array_append_new(request->result, json_of_mended(rules_role_at(rules, i)->name));
    return ERR_NONE;
}

CALL(get_position)
{
    request->result = position_of(request->client->member);
    return ERR_NONE;
}

CALL(defeat)
{
    game_defeat(request->server->game, request->client->member);
    return ERR_NONE;
}

static Err change_health(const Request *request, float sign, Error *error)
{
    const json_t *amount = parameter(request, 1, "amount");
    if (!json_is_number(amount) || json_number_value(amount) < 0)
        return error_set(error, ERR_INVALID, "\"amount\" must be a number, and not negative");
    game_hurt(request->server->game, request->client->member,
              sign * (float)fmin(json_number_value(amount), 1e9), HARM_WIRES);
    return ERR_NONE;
}

CALL(damage)
{
    return change_health(request, 1, error);
}

CALL(heal)
{
    return change_health(request, -1, error);
}

CALL(give_item)
{
    const char *item;
    TRY(second_text(request, "item", &item, error));
    const Armament armament = armament_of(weapon_nearest(item));
    if (!armament.weapon)
        return error_set(error, ERR_MISSING, "there is no weapon like \"%.40s\"", item);
    request->result = json_boolean(game_give(request->server->game, request->client->member, &armament));
    return ERR_NONE;
}

CALL(set_team)
{
    Game *game = request->server->game;
    const json_t *index = parameter(request, 1, "teamIndex");
    if (!game->mode.is_on || !json_is_integer(index) || json_integer_value(index) < 0 ||
        json_integer_value(index) >= game->mode.team_count)
        return error_set(error, ERR_MISSING,
                         "\"teamIndex\" must number a team of the game that is being played, from 0");
    match_set_team(game, request->client->member, (TeamId)(json_integer_value(index) + 1));
    return ERR_NONE;
}

CALL(emit)
{
    Plugin *other = plugin_called(request->server, request->text);
    const char *event;
    TRY(second_text(request, "event", &event, error));
    if (!other || !other->is_ready)
        return error_set(error, ERR_MISSING, "no plugin \"%.40s\" is running", request->text);
    json_t *rest = json_array();
    json_array_extend(rest, json_object_get(request->parameters, "args"));
    for (size_t i = 2; i < json_array_size(request->parameters); i++)
        json_array_append(rest, json_array_get(request->parameters, i));
    plugin_send(other, json_pack("{ss s[soo]}", "method", "plugin:emit", "params", event,
                                 json_of_mended(request->plugin->name), rest));
    return ERR_NONE;
}

typedef struct {
    const char *name;
    const char *first; // the name of its first parameter, which is a text; NULL: it needs none
    bool is_of_a_player;
    Err (*run)(Request *request, Error *error);
} Method;

#define OF_A_PLAYER "target", true
static const Method methods[] = {
    {"log", NULL, false, write_log},
    {"info", NULL, false, write_log},
    {"warn", NULL, false, write_log},
    {"error", NULL, false, write_log},
    {"exec", "line", false, execute},
    {"writeln", "line", false, execute},
    {"broadcast", "line", false, broadcast},
    {"whisper", OF_A_PLAYER, whisper},
    {"middlePrint", OF_A_PLAYER, middle_print},
    {"store.get", "key", false, store_get},
    {"store.set", "key", false, store_set},
    {"store.delete", "key", false, store_delete},
    {"store.wipe", NULL, false, store_wipe},
    {"store.count", NULL, false, store_count},
    {"store.keys", NULL, false, store_keys},
    {"getPlayers", NULL, false, get_players},
    {"getAllPlayerPositions", NULL, false, get_positions},
    {"getRoleSetup", NULL, false, get_role_setup},
    {"getBanList", NULL, false, get_bans},
    {"player.get", OF_A_PLAYER, get_player},
    {"player.getRoles", OF_A_PLAYER, get_roles},
    {"player.getPosition", OF_A_PLAYER, get_position},
    {"player.kill", OF_A_PLAYER, defeat},
    {"player.damage", OF_A_PLAYER, damage},
    {"player.heal", OF_A_PLAYER, heal},
    {"player.giveItem", OF_A_PLAYER, give_item},
    {"player.setTeam", OF_A_PLAYER, set_team},
    {"plugin.emit", "target", false, emit},
};

static Err run(const Method *method, Request *request, Error *error)
{
    request->text = json_string_value(parameter(request, 0, method->first ? method->first : "line"));
    if (method->first && !request->text)
        return error_set(error, ERR_INVALID, "\"%s\" must be a text", method->first);
    for (size_t i = 0; method->is_of_a_player && i < request->server->clients.count; i++) {
        Client *client = request->server->clients.items[i];
        if (client->member && (strcasecmp(client->name, request->text) == 0 ||
                               strcasecmp(uuid_text(client->peer.id).text, request->text) == 0))
            request->client = client;
    }
    return method->is_of_a_player && !request->client
               ? error_set(error, ERR_MISSING, "no player \"%.64s\" is here", request->text)
               : method->run(request, error);
}

void plugin_answer(Server *server, Plugin *plugin, const json_t *message)
{
    const char *name = json_string_value(json_object_get(message, "method"));
    json_t *id = json_object_get(message, "id");
    const Method *method = NULL;
    for (size_t i = 0; name && i < COUNT_OF(methods); i++)
        method = strcmp(methods[i].name, name) == 0 ? &methods[i] : method;
    Request request = {server, plugin, json_object_get(message, "params"), .result = NULL};
    Error error;
    const Err result =
        method ? run(method, &request, &error)
               : error_set(&error, ERR_UNSUPPORTED, "there is no method \"%.64s\"", name ? name : "");
    if (id && result)
        plugin_send(plugin, json_pack("{sO s{si so}}", "id", id, "error", "code",
                                      method ? BAD_PARAMETERS : NO_SUCH_METHOD, "message",
                                      json_of_mended(error.message)));
    else if (id)
        plugin_send(plugin, json_pack("{sO sO?}", "id", id, "result", request.result));
    else if (result)
        plugin_log(server, plugin, error.message);
    json_decref(request.result);
}
