// server/health_news.h: tells players of their health and checkpoints, and everyone of deaths.
#pragma once

#include "server/state.h"

void health_news_tick(Server *server);
