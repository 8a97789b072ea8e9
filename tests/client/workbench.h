// Short ways to put gates and wires into a world, by the connector's own means, before a game starts.
#pragma once

#include "wires/terminals.h"

// A gate by its title, or any other brick by its asset. It stands on the ground.
BrickId bench_place(World *world, const char *what, int32_t x, int32_t y);
void bench_add_component(World *world, BrickId brick, const char *type);
void bench_set(World *world, BrickId brick, const char *path, const char *text); // in its last component
Terminal bench_terminal(const World *world, BrickId brick, const char *title, bool is_output);
void bench_wire(World *world, BrickId source, const char *output, BrickId target, const char *input);
