// wires/engine/source.h: follows a wire back through rerouters and pins, to the gate that drives it.
#pragma once

#include "wires/engine/engine.h"

typedef struct {
    BrickId brick; // zero: nothing drives it
    Name component;
    int8_t output, part;
} Source;

// Remembers what it has followed. All zero but for the first two is ready.
typedef struct {
    Circuit *circuit;
    const World *world;
    BrickPlace near;
    Map route_places;
    ARRAY(Source) routes;
    IndexList ring; // bricks of routes that only lead to each other
} Tracer;

const Fittings *tracer_fittings(Tracer *tracer,
                                BrickId brick); // NULL if it has none, is gone, or is switched off
// The one wire that enters a route which is compiled away; NULL for any other component.
const Wire *route_wire(Circuit *circuit, const Fittings *fittings, Name component);
Source trace(Tracer *tracer, Outlet outlet);
Source trace_wire(Tracer *tracer,
                  const Wire *wire); // its brick may lack that gate, whose net then has no maker
void tracer_free(Tracer *tracer);
