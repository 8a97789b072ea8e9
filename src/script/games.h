// script/games.h: the games that come with Brickyard. Each is a mode's folder in content/games/, and a script
// that builds its map.
#pragma once

#include "world/world.h"

#define TUTORIAL_KEY "tutorial" // the last of them, and of no use on another map

typedef struct {
    const char *key, *title;            // the second is not yet translated
    const char *settings, *rules, *map; // `rules` may be NULL
} StockGame;

const StockGame *stock_game_at(size_t index);                    // NULL past the last
const StockGame *stock_game_find(const char *key, Error *error); // in any letter case
About stock_game_bundle(const StockGame *game);                  // about_free() it
bool stock_game_has_script(Bytes source);

// Its map, with its mode. The same seed gives the same map.
MUST_USE Err stock_game_world(const StockGame *game, uint64_t seed, World **out, Error *error);
