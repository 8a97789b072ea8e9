// A mode's settings: ours, and those of Brickadia's minigames.
#include "formats/mode_file.h"

#include "base/text.h"
#include "formats/json_node.h"
#include "platform/file.h"
#include "world/arms.h"

#include <strings.h>

static void read_field(JsonNode node, void *holder, const ModeField *field)
{
    Error cause;
    char *text = json_is_string(node.value) ? text_copy(json_string_value(node.value))
                                            : json_dumps(node.value, JSON_ENCODE_ANY);
    node_blame(&node, mode_field_set(holder, field, text, &cause), &cause);
    free(text);
}

// `others` are keys that are no fields, with a space after each.
static void read_fields(const JsonNode *object, void *holder, const ModeField *fields, const char *others)
{
    char keys[512];
    int length = snprintf(keys, sizeof keys, "%s", others);
    for (const ModeField *field = fields; field->key; field++)
        length += snprintf(keys + length, sizeof keys - (size_t)length, "%s ", field->key);
    node_allow(object, keys);
    for (const ModeField *field = fields; field->key; field++)
        if (node_member(object, field->key).value)
            read_field(node_member(object, field->key), holder, field);
}

static void read_ours(const JsonNode *root, Mode *mode)
{
    const JsonNode teams = node_member(root, "teams"), rest = node_member(root, "everybody");
    node_check_version(node_needed(root, "mode"), MODE_VERSION);
    mode->is_on = true;
    read_fields(root, mode, mode_fields(), "mode teams everybody ");
    read_fields(&rest, &mode->teams[TEAM_NONE], team_fields(), "");
    for (size_t i = 0; i < node_count(&teams, MOST_TEAMS) && !mode_add_team(mode, "", NULL); i++) {
        const JsonNode team = node_item(&teams, i);
        read_fields(&team, &mode->teams[mode->team_count], team_fields(), "");
    }
}

// What does not fit is left as it is: their files hold much that we have no use for.
static void take_text(void *holder, const ModeField *fields, const char *key, const json_t *value)
{
    if (json_string_length(value))
        (void)!mode_field_set(holder, mode_field_find(fields, key, NULL), json_string_value(value), NULL);
}

static int32_t number_within(const json_t *object, const char *key, double scale, int32_t usual, int32_t most)
{
    const json_t *value = json_object_get(object, key);
    return json_is_number(value)
               ? (int32_t)fmin(fmax(round(json_number_value(value) * scale), usual > 0), most)
               : usual;
}

static void read_their_team(const json_t *from, Team *team)
{
    const json_t *color = json_object_get(from, "teamColor"),
                 *building = json_object_get(from, "p_BR.Permission.Building");
    take_text(team, team_fields(), "name", json_object_get(from, "teamName"));
    if (color)
        team->color = (Rgb){(uint8_t)number_within(color, "r", 1, 0, 255),
                            (uint8_t)number_within(color, "g", 1, 0, 255),
                            (uint8_t)number_within(color, "b", 1, 0, 255)};
    team->respawn = number_within(from, "playerRespawnTime", 1, team->respawn, 600);
    team->health = number_within(from, "teamHealthMultiplier", 100, team->health, 10000);
    team->has_friendly_fire = json_is_true(json_object_get(from, "bFriendlyDamage"));
    team->heals = !json_is_false(json_object_get(from, "bEnableTeamHealthRegeneration"));
    team->builds = !(json_is_false(building) ||
                     (json_is_string(building) && strcasecmp(json_string_value(building), "Forbidden") == 0));
    for (int slot = 0; slot < BELT_SLOTS; slot++) {
        char key[32];
        snprintf(key, sizeof key, "startingItem%d", slot);
        const char *item = json_string_value(json_object_get(json_object_get(from, key), "itemTypeIfItem"));
        const WeaponId weapon = item && *item && strcmp(item, "None") != 0 ? weapon_nearest(item) : 0;
        const size_t length = strlen(team->loadout);
        if (weapon)
            snprintf(team->loadout + length, sizeof team->loadout - length, "%s%s", length ? "," : "",
                     weapon_at(weapon)->key);
    }
}

static void read_theirs(const JsonNode *root, Mode *mode)
{
    const json_t *data = node_needed(root, "data").value, *ruleset = json_object_get(data, "rulesetSettings"),
                 *teams = json_object_get(data, "customTeamSettings");
    const char *type = json_string_value(json_object_get(data, "gameTypeDescriptor"));
    take_text(mode, mode_fields(), "name", json_object_get(ruleset, "rulesetName"));
    take_text(mode, mode_fields(), "about", json_object_get(ruleset, "rulesetDescription"));
    read_their_team(json_object_get(data, "unaffiliatedTeamSettings"), &mode->teams[TEAM_NONE]);
    for (size_t i = 0; i < json_array_size(teams) && !mode_add_team(mode, (char[]){(char)('A' + i), 0}, NULL);
         i++)
        read_their_team(json_array_get(teams, i), &mode->teams[mode->team_count]);
    mode->is_on = mode->team_count || (type && strcmp(type, "GM_Sandbox") != 0);
    mode->resets = mode->has_stand_ins = false;
    mode->shows_foes = true;
}

static Err parse_with(void (*read)(const JsonNode *root, Mode *mode), Bytes bytes, Mode *out, Error *error)
{
    json_t *root;
    Error problem = {0};
    Mode mode = mode_default();
    if (bytes.size > MODE_MOST_FILE_BYTES)
        return error_set(error, ERR_LIMIT, "it is larger than %d MiB", MODE_MOST_FILE_BYTES >> 20);
    TRY(json_parse(bytes, &root, error));
    read(&(JsonNode){root, &problem, .parent = NULL}, &mode);
    json_decref(root);
    if (problem.code)
        return error_set(error, problem.code, "%s", problem.message);
    TRY(mode_check(&mode, error));
    *out = mode;
    return ERR_NONE;
}

Err mode_parse(Bytes bytes, Mode *out, Error *error)
{
    return parse_with(read_ours, bytes, out, error);
}

Err minigame_parse(Bytes bytes, Mode *out, Error *error)
{
    return parse_with(read_theirs, bytes, out, error);
}

static json_t *with_fields(json_t *object, const void *holder, const ModeField *fields)
{
    for (const ModeField *field = fields; field->key; field++)
        json_object_set_new(object, field->key,
                            field->kind == MODE_FLAG ? json_boolean(mode_field_number(holder, field))
                            : field->kind == MODE_NUMBER
                                ? json_integer(mode_field_number(holder, field))
                                : json_of_mended(mode_field_text(holder, field).text));
    return object;
}

char *mode_print(const Mode *mode)
{
    json_t *root = with_fields(json_pack("{si}", "mode", MODE_VERSION), mode, mode_fields()),
           *teams = json_array();
    json_object_set_new(root, "everybody",
                        with_fields(json_object(), &mode->teams[TEAM_NONE], team_fields()));
    for (int i = 1; i <= mode->team_count; i++)
        json_array_append_new(teams, with_fields(json_object(), &mode->teams[i], team_fields()));
    json_object_set_new(root, "teams", teams);
    char *text = json_dumps(root, JSON_INDENT(2));
    json_decref(root);
    return text;
}

Err mode_read(const World *world, Mode *out, Error *error)
{
    const CarriedFile *ours = about_find_file(world_about(world), MODE_FOLDER MODE_FILE),
                      *file = ours ? ours : about_find_file(world_about(world), MINIGAME_PATH);
    *out = mode_default();
    const Err result =
        !file ? ERR_NONE : (ours ? mode_parse : minigame_parse)(blob_bytes(file->content), out, error);
    if (result)
        error_prefix(error, "%s", path_file_name(file->path));
    return result;
}

void mode_write(World *world, const Mode *mode)
{
    char *text = mode_print(mode);
    about_put_file(world_edit_about(world), MODE_FOLDER MODE_FILE, (Bytes){(uint8_t *)text, strlen(text)});
    free(text);
}
