// world/drivetrain.h: which gears, belts and shafts are coupled, and the trains that they make.
//
// Parts can be coupled if joints hang them from one loose grid, or from anything that does not move.
#pragma once

#include "world/gears.h"
#include "world/train.h"

enum { TRAIN_MOST_COUPLINGS = 2048, TRAIN_MOST_WORMS = 8, COUPLING_MOST_TERMS = 12 };

// A gear, or the end of a coupling that is only a joint's shaft, which has the form GEAR_NONE.
typedef struct {
    BrickId brick;
    GridId grid;
    Gear gear;     // in that
    uint32_t link; // that carries it, or NO_LINK
} TrainPart;

typedef enum {
    COUPLING_MESH,
    COUPLING_BELT,
    COUPLING_CROSSED_BELT,
    COUPLING_CV_JOINT,
    COUPLING_DIFFERENTIAL, // of its two outputs, and its input
    COUPLING_LOCK,         // of a differential's outputs
} CouplingKind;

typedef struct {
    uint32_t link;
    uint8_t end;   // the part that it moves
    double factor; // teeth, or turns, for a radian or a unit of its travel
} Term;

// While it is engaged, the sum of its terms' factors times their links' travels stays as it is.
typedef struct {
    CouplingKind kind;
    uint32_t parts[3];
    float ratio; // of a differential
    bool is_engaged;
    bool may_change; // joints can move its parts into and out of mesh
    uint8_t term_count;
    Term terms[COUPLING_MOST_TERMS];
    float misfit; // teeth by which that sum is past where they interlock
} Coupling;

typedef struct {
    GridId root; // the loose grid that is all its links' base, or GRID_MAIN if none is
    LinkList links;
    ARRAY(BrickId) joints; // of each link
    ARRAY(TrainPart) parts;
    ARRAY(Coupling) couplings;
    bool is_too_large; // then it has only its parts
} Drivetrain;
typedef ARRAY(Drivetrain) DrivetrainList;

typedef ARRAY(BrickId) DrivetrainBricks;
// Where a grid is, if not where the world has it.
typedef struct {
    Pose (*pose_of)(const void *context, GridId grid);
    const void *context;
    bool thaws; // what is frozen counts as loose, to show how it would work
} Whereabouts;

static inline Pose pose_by(Whereabouts whereabouts, const World *world, GridId grid)
{
    return whereabouts.pose_of ? whereabouts.pose_of(whereabouts.context, grid)
                               : world_grid_pose(world, grid);
}

// Of those bricks, which are gears and joints, by ascending id. `whereabouts` may be all zero.
DrivetrainList drivetrains_find(const World *world, const DrivetrainBricks *bricks, Whereabouts whereabouts);
// Those that a world has around a box, as they would work if they were thawed.
DrivetrainList drivetrains_around(const World *world, Box box);
void drivetrain_free(Drivetrain *train);
void drivetrains_free(DrivetrainList *trains);

bool train_part_of(const World *world, BrickId id, TrainPart *out); // false if it is no gear

// couplings.c

// How a train stands, all in one frame.
typedef struct {
    Pose *frames; // of each link
    Pose *grids;  // of each part
} Posture;

Posture posture_of(const Drivetrain *train, const World *world, Whereabouts whereabouts);
void posture_free(Posture *posture);
bool coupling_holds(const Drivetrain *train, const Coupling *coupling, Posture posture);
void coupling_measure(const Drivetrain *train, Coupling *coupling,
                      Posture posture); // sets all after its ratio
// Its terms add up to the turns of a round part about its Z, or to the teeth of a rack.
Coupling part_motion(const Drivetrain *train, Posture posture, uint32_t part);
int coupling_worm(const Drivetrain *train, const Coupling *coupling); // which end is one, or -1

// freedoms.c

// What the engaged couplings leave, without those that `left_out` marks, which may be NULL. Free its ratios.
Freedoms drivetrain_freedoms(const Drivetrain *train, const bool *left_out);
// Marks the couplings that keep links from moving at all: a loop whose ratios disagree, or a mesh with a gear
// that is fixed. Returns whether there are any.
bool drivetrain_find_jams(const Drivetrain *train, Freedoms freedoms, bool *is_jammed);
