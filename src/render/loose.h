// render/loose.h: meshes for things that are not bricks of a grid: props, wheels and balls.
#pragma once

#include "base/map.h"
#include "render/pool.h"
#include "render/quad_draws.h"
#include "render/renderer.h"

typedef struct LooseMesh LooseMesh;

// Things of one model and paint share a mesh. All zero is empty.
typedef struct {
    ARRAY(LooseMesh *) meshes;
    Map by_key;
    DrawableList drawables;
} Loose;

// Each of these replaces the drawables, and lets go of the meshes that they no longer use.
void loose_show_props(Loose *loose, Pool *pool, const Prop *props, size_t count);
void loose_show_entities(Loose *loose, Pool *pool, const World *world);

Bounds loose_bounds(const Loose *loose, Layer layer); // in the world's frame
uint64_t loose_signature(const Loose *loose);         // changes when what is shown does
void loose_clear(Loose *loose, Pool *pool);
