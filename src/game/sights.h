// game/sights.h: what there is to see in a world, and how well one sees it from a place. For spawning.
#pragma once

#include "world/avatar.h"
#include "world/world.h"

typedef struct {
    BrickId id;
    Vec3 top;  // the middle of it
    float yaw; // of the brick's own +X
} SpawnPoint;
typedef ARRAY(SpawnPoint) SpawnPointList;

bool is_spawn_point(const Catalog *catalog, KindId kind);
bool is_goal_point(const Catalog *catalog, KindId kind);
SpawnPointList find_spawn_points(const World *world); // by ascending id; array_free() it
SpawnPointList find_goal_points(const World *world);  // likewise

enum { SUBJECT_LANDMARKS = 48 };

// The bulk of a build, whatever lies far out.
typedef struct {
    Vec3 focus;
    float radius;
    Vec3 landmarks[SUBJECT_LANDMARKS]; // bricks from all over it
    Vec3 outposts[SUBJECT_LANDMARKS];  // bricks from all over the world
} Showpiece;

Showpiece find_subject(const World *world);

// Higher is better. A good view shows much of the build, at many distances, and has nothing right in front.
// Below zero, it is mostly blocked. `effort` is as for world_cast_ray_sparingly().
float judge_view(const World *world, const PlayerState *viewer, const Showpiece *subject, int64_t *effort);
