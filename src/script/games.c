#include "script/games.h"

#include "base/text.h"
#include "base/words.h"
#include "content.h"
#include "formats/mode_file.h"

#include "script/scripts.h"

#include <stdio.h>
#include <strings.h>

#define FILES(key) \
    content_games_##key##_mode_json, content_games_##key##_rules_lua, content_games_##key##_map_lua

static const StockGame games[] = {
    {"deathmatch", N_("Team deathmatch"), FILES(deathmatch)},
    {"deathrun", N_("Deathrun"), content_games_deathrun_mode_json, NULL, content_games_deathrun_map_lua},
    {"prop-hunt", N_("Prop hunt"), FILES(prop_hunt)},
    {"tycoon", N_("Tycoon"), FILES(tycoon)},
    {"dungeon", N_("Dungeon"), FILES(dungeon)},
    {"royale", N_("Battle royale"), FILES(royale)},
    {TUTORIAL_KEY, N_("Tutorial"), FILES(tutorial)},
};

const StockGame *stock_game_at(size_t index)
{
    return index < COUNT_OF(games) ? &games[index] : NULL;
}

const StockGame *stock_game_find(const char *key, Error *error)
{
    char all[128] = "";
    for (size_t i = 0; i < COUNT_OF(games); i++) {
        if (strcasecmp(games[i].key, key) == 0 || strcasecmp(games[i].title, key) == 0)
            return &games[i];
        snprintf(all + strlen(all), sizeof all - strlen(all), "%s%s", i ? ", " : "", games[i].key);
    }
    error_record(error, ERR_MISSING, "there is no game \"%.40s\": those built in are %s", key, all);
    return NULL;
}

static Bytes bytes_of_text(const char *text)
{
    return (Bytes){(const uint8_t *)text, strlen(text)};
}

About stock_game_bundle(const StockGame *game)
{
    About bundle = {0};
    about_put_file(&bundle, MODE_FILE, bytes_of_text(game->settings));
    if (game->rules)
        about_put_file(&bundle, "rules.lua", bytes_of_text(game->rules));
    return bundle;
}

bool stock_game_has_script(Bytes source)
{
    for (size_t i = 0; i < COUNT_OF(games); i++)
        if (games[i].rules && bytes_equal(source, bytes_of_text(games[i].rules)))
            return true;
    return false;
}

Err stock_game_world(const StockGame *stock, uint64_t seed, World **out, Error *error)
{
    Game *game = game_create(world_create(), NULL, 0);
    Scripts *scripts = scripts_create(game, (ScriptOptions){.seed = seed, .is_unhurried = true});
    About bundle = stock_game_bundle(stock);
    Err result = scripts_start(scripts, "map", bytes_of_text(stock->map), CONSOLE, error);
    result = result ? result : bundle_put(game->world, &bundle, error);
    if (result == ERR_NONE) {
        *out = world_copy(game->world);
        world_edit_about(*out)->name = text_copy(stock->title);
    }
    about_free(&bundle);
    scripts_destroy(scripts);
    game_destroy(game);
    return result;
}
