// formats/environment_file.h: a world's environment is its Environment.bp, so that Brickadia shows the same.
#pragma once

#include "world/environment.h"
#include "world/world.h"

#define ENVIRONMENT_PATH "World/0/Environment.bp"

// What the file lacks has its default, and the rest is clamped. If it cannot be read, all has.
MUST_USE Err environment_read(const World *world, Environment *out, Error *error);
// Writes what differs from the file, and the water's level. All else in it is kept. One that cannot be read
// is kept under another name.
void environment_write(World *world, const Environment *environment);
// Gives a world that has no water of ours that of the file.
void environment_flood(World *world);
