// Tarjan's algorithm, with a stack of its own.
#include "wires/graph.h"

typedef struct {
    uint32_t vertex, next, number;
    bool needs_itself;
} Visit;

typedef struct {
    const Graph *graph;
    GraphOrder result;
    uint32_t *low; // zero: not seen. NO_INDEX: placed
    uint32_t seen, placed;
    ARRAY(Visit) path;
    IndexList open;
} Search;

static void enter(Search *search, uint32_t vertex)
{
    search->low[vertex] = ++search->seen;
    array_push(&search->path, (Visit){vertex, search->graph->starts.items[vertex], search->seen, false});
    array_push(&search->open, vertex);
}

static void place_knot(Search *search, Visit root)
{
    const bool is_cycle = root.needs_itself || search->open.items[search->open.count - 1] != root.vertex;
    for (uint32_t vertex = NO_INDEX; vertex != root.vertex;) {
        vertex = search->open.items[--search->open.count];
        search->low[vertex] = NO_INDEX;
        search->result.knot[vertex] = is_cycle ? root.vertex : NO_INDEX;
        search->result.order[search->placed++] = vertex;
    }
}

static void search_from(Search *search, uint32_t first)
{
    const uint32_t *starts = search->graph->starts.items, *needs = search->graph->needs.items;
    uint32_t *low = search->low;
    for (enter(search, first); search->path.count;) {
        Visit *visit = &search->path.items[search->path.count - 1];
        if (visit->next == starts[visit->vertex + 1]) {
            search->path.count--;
            if (low[visit->vertex] == visit->number)
                place_knot(search, *visit);
            continue;
        }
        const uint32_t need = needs[visit->next];
        if (need != NO_INDEX && !low[need]) {
            enter(search, need); // the edge is looked at again on the way back
            continue;
        }
        visit->next++;
        visit->needs_itself |= need == visit->vertex;
        if (need != NO_INDEX && low[need] < low[visit->vertex])
            low[visit->vertex] = low[need];
    }
}

GraphOrder graph_order(const Graph *graph)
{
    const size_t count = graph->starts.count ? graph->starts.count - 1 : 0;
    Search search = {
        graph, {NEW_ARRAY(uint32_t, count), NEW_ARRAY(uint32_t, count)}, .low = NEW_ARRAY(uint32_t, count)};
    for (uint32_t vertex = 0; vertex < count; vertex++)
        if (!search.low[vertex])
            search_from(&search, vertex);
    free(search.low);
    array_free(&search.path);
    array_free(&search.open);
    return search.result;
}

void graph_order_free(GraphOrder *order)
{
    free(order->order);
    free(order->knot);
}

void graph_free(Graph *graph)
{
    array_free(&graph->starts);
    array_free(&graph->needs);
}
