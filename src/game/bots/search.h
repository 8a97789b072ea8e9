// game/bots/search.h: A* over the terrain, a little at a time.
#pragma once

#include "game/bots/terrain.h"

enum { MOST_SHUNNED = 6 };

typedef struct {
    Vec3 from, to;
    bool can_jump;
    uint32_t most_work;
    Bounds shunned[MOST_SHUNNED]; // where something that the terrain does not show was in the way
    int shunned_count;
} Question;

typedef struct {
    float estimate;
    Floor *floor;
} Lead;

// All zero is fine to start from.
typedef struct {
    Question question;
    uint32_t number;
    uint64_t work;
    const Floor *goal; // NULL: it has yet to start, or to start again
    ARRAY(Lead) leads; // a heap
} Search;

typedef ARRAY(Vec3) Path;
typedef enum { SEARCH_GOES_ON, SEARCH_FOUND, SEARCH_NO_WAY, SEARCH_TOO_LONG } SearchResult;

void search_ask(Search *search, const Question *question);
void search_follow_change(Search *search, Terrain *terrain, Box changed); // and the terrain forgets it
// Takes its work from `*budget`. A way that is found replaces what `out` holds.
SearchResult search_advance(Search *search, Terrain *terrain, int64_t *budget, Path *out);
