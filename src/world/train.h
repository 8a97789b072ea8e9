// world/train.h: a gear train as its few degrees of freedom, from which the poses of all its parts follow.
//
// Its joints form trees of links. Each link's travel is its offset, plus its ratios times the freedoms.
#pragma once

#include "world/mechanisms.h"

enum { TRAIN_MOST_LINKS = 256 };
#define NO_LINK UINT32_MAX

// One way in which a joint moves: along its frame's X, or about its Z. A wheel joint has three.
typedef struct {
    uint32_t parent; // an earlier link, or NO_LINK
    GridId base;     // its joint's, which is what carries it if no link does
    uint32_t entity; // that it carries; zero: only another link
    bool slides;
    Pose frame, rest; // as in world/mechanisms.h
} TrainLink;
typedef ARRAY(TrainLink) LinkList;

// How many ways links can move, and how. In each, the fastest link has a ratio of 1 or -1.
typedef struct {
    uint32_t count;
    double *ratios; // `count` for each link
} Freedoms;

typedef struct {
    LinkList links;
    Freedoms freedoms;
    double *offsets; // one for each link
    uint32_t serial; // tells it from those that the same links had before
} TrainShape;

void train_shape_free(TrainShape *shape);          // leaves it empty
uint32_t train_shape_key(const TrainShape *shape); // its first entity

static inline const double *ratios_of(Freedoms freedoms, size_t link)
{
    return freedoms.ratios + link * freedoms.count;
}

// A link's share of an amount or a speed of each freedom.
static inline double link_share(Freedoms freedoms, size_t link, const double *values)
{
    double sum = 0;
    for (uint32_t i = 0; i < freedoms.count; i++)
        sum += ratios_of(freedoms, link)[i] * values[i];
    return sum;
}

// Of what the link carries, when its frame is there.
Pose link_pose(const TrainLink *link, Pose frame, double travel);
// Gives each link's motion. On entry, `motions` has that of the base of each link that has one.
void train_move(const TrainShape *shape, const double *amounts, const double *speeds, EntityMotion *motions);
