// server/match_news.h: tells clients of the game mode, its standings and their widgets.
#pragma once

#include "server/state.h"

void match_news_tick(Server *server);
