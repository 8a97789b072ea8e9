// world/fittings.h: what a few bricks have besides a shape: components, wires, a joint, a microchip's grid.
#pragma once

#include "base/bytes.h"
#include "world/catalog.h"

typedef struct __attribute__((packed, aligned(4))) {
    Name type;
    Blob *data; // its fields, as world/value.h encodes them; NULL when it has none
} Component;

// A wire belongs to its target brick, as in files.
typedef struct {
    BrickId source;
    Name source_component, source_port;
    Name target_component, target_port;
} Wire;

// What a joint brick holds.
typedef struct {
    uint32_t entity;
    Pose rest; // the entity's pose in the joint's frame, with the joint at zero
} Joint;

// Its holder fills one in, and then shares it; from then on it never changes. NULL is none throughout.
typedef struct {
    atomic_uint references;
    uint32_t slab_offset;      // bytes from the start of its slab; zero if it has none
    FEW(Component) components; // one of a type at most; owns a reference to each blob
    FEW(Wire) wires;           // those that end here
    FEW(Joint) joints;         // one at most in what the game writes
    GridId chip_grid;          // a microchip's inside; zero: none
    // The bricks with a wire from this one, each once, in ascending order. The world keeps it.
    FEW(BrickId) listeners;
} Fittings;

Fittings *fittings_copy(const Fittings *fittings); // a private one to fill in; NULL gives an empty one
Fittings *fittings_retain(Fittings *fittings);
void fittings_release(Fittings *fittings);
bool fittings_are_empty(const Fittings *fittings);

const Component *fittings_find(const Fittings *fittings, Name type); // NULL when absent

// These refuse missing catalog rows, a component type given twice, and poses that are not finite.
// `index` is the place that a component of this type has, or would get.
MUST_USE Err component_check(const Catalog *catalog, const Fittings *fittings, size_t index, Name type,
                             Error *error);
MUST_USE Err wire_check(const Catalog *catalog, const Wire *wire, Error *error);
MUST_USE Err joint_check(const Joint *joint, Error *error);
MUST_USE Err fittings_check(const Catalog *catalog, const Fittings *fittings, Error *error);

// For making very many: they share allocations, each of which lasts as long as any in it. All zero is ready.
typedef struct {
    struct FittingsSlab *slab;
    size_t used, size;
    Component *shared[16]; // lone components in the slab, which equal ones may point to
} FittingsPacker;

typedef struct {
    uint32_t components, wires, joints, listeners;
} FittingCounts;

// It has those components, whose data it takes, and exactly that much room for the rest. Fill that by
// `items[count++]`: it cannot grow.
Fittings *fittings_pack(FittingsPacker *packer, const Component *components, FittingCounts room);
void fittings_packer_finish(FittingsPacker *packer);
