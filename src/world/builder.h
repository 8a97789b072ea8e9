// world/builder.h: makes a world in bulk, for loaders and generators.
//
// Unlike an edit it allows overlaps, because real files hold them.
#pragma once

#include "world/world.h"

typedef struct Builder Builder;

Builder *builder_create(Jobs *jobs);
void builder_abandon(Builder *builder);
World *builder_finish(Builder *builder); // frees the builder

Catalog *builder_catalog(Builder *builder);
About *builder_about(Builder *builder);

// Only needed for a grid that may stay empty.
void builder_add_grid(Builder *builder, GridId grid);
// Ids count up from 1 in the order of adding, so a loader can turn a row number into an id. `id` may be NULL.
MUST_USE Err builder_add_brick(Builder *builder, GridId grid, const Brick *brick, BrickId *id, Error *error);

// The bricks that these name must have been added. Blobs are retained, not taken.
MUST_USE Err builder_add_component(Builder *builder, BrickId brick, Component component, Error *error);
MUST_USE Err builder_add_wire(Builder *builder, BrickId target, Wire wire, Error *error);
MUST_USE Err builder_add_joint(Builder *builder, BrickId brick, Joint joint, Error *error);
MUST_USE Err builder_set_chip_grid(Builder *builder, BrickId brick, GridId grid, Error *error);

MUST_USE Err builder_add_entity(Builder *builder, const Entity *entity, Error *error);
