// wires/graph.h: the order and the cycles of a directed graph. Nothing recurses.
#pragma once

#include "base/memory.h"

#include <stdbool.h>
#include <stdint.h>

typedef ARRAY(uint32_t) IndexList;

#define NO_INDEX UINT32_MAX

// Vertex v depends on needs[starts[v]] to needs[starts[v + 1] - 1], among which NO_INDEX is passed over.
typedef struct {
    IndexList starts, needs;
} Graph;

typedef struct {
    uint32_t *order; // each vertex after those that it needs, cycles aside, and near them
    uint32_t *knot;  // by vertex: one vertex of those that share a cycle with it; NO_INDEX if it is on none
} GraphOrder;

GraphOrder graph_order(const Graph *graph);
void graph_order_free(GraphOrder *order);
void graph_free(Graph *graph);
