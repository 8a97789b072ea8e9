// formats/forge.h: makes a save's tree by hand, as the game or some other tool might have written it.
#pragma once

#include "formats/save.h"
#include "formats/tree/paths.h"

#define GRIDS "World/0/Bricks/Grids/"
#define COMPONENT_SCHEMA "World/0/Bricks/ComponentsShared.schema"

// The structs that a file of components starts with, for a schema's map of structs.
#define COMPONENT_ROOT \
    "'Run': {'TypeIndex': 'u32', 'NumInstances': 'u32'}," \
    "'BRSavedComponentChunkSoA': {'ComponentTypeCounters': ['Run'], 'ComponentBrickIndices': ['u32']}"

// The tree is the list of carried files. about_free() it.
typedef About Forge;

// Of generation 1, with the fewest columns that any build wrote: two bricks in chunk 0_0_0, owned by Ann.
Forge forge_minimal(void);
Forge forge_of_world(const World *world); // what we write for it

void forge_text(Forge *forge, const char *path, const char *text);
// JSON in which ' stands for ".
void forge_schema(Forge *forge, const char *path, const char *json);
// Markers, apart by spaces: 7, -1.5, true, false, 'text, [3 for an array, {2 for a map, #00ff for a bin.
void forge_mps(Forge *forge, const char *path, const char *markers);
// Gives the minimal tree components. The tables are markers for the type names, struct names and assets.
void forge_components(Forge *forge, const char *tables, const char *schema, const char *markers);

Buffer forge_brz(const Forge *forge);
MUST_USE Err forge_load(const Forge *forge, World **out, LoadReport *report, Error *error);
// Saves it as a revision at that time, making the database if need be. Unchanged files keep their rows.
void forge_revision(const Forge *forge, const char *path, int64_t time);

void run_sql(const char *path, const char *sql);
int64_t ask_sql(const char *path, const char *sql);

const Fittings *fittings_of_brick(const World *world, BrickId id);
Value data_of(const World *world, BrickId id, const char *component_type);
