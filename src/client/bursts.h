// client/bursts.h: the splashes, sparks and dust that motion throws up. Each client finds its own.
#pragma once

#include "render/emitters.h"
#include "world/avatar.h"
#include "world/world.h"

typedef struct {
    uint32_t entity;
    Vec3 position, velocity;
    int64_t dusted_at;
} Mover;

typedef struct {
    Spray spray;
    int64_t at;
} Burst;

// All zero is empty. Times are nanoseconds.
typedef struct {
    ARRAY(Mover) movers; // as they last were: the player, and then the entities in the world's order
    ARRAY(Burst) recent; // oldest first
    uint64_t motion_revision;
    uint32_t made;
} Bursts;

void bursts_add(Bursts *bursts, Effect effect, Vec3 position, Vec3 direction, float scale, int64_t now);
void bursts_advance(Bursts *bursts, const World *world, const PlayerState *player, int64_t now);
void bursts_show(const Bursts *bursts, int64_t now, SprayList *out);
void bursts_free(Bursts *bursts); // leaves it empty
