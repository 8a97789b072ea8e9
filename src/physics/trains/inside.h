// physics/trains/inside.h: the inside of a Train. All its places are from its `origin`, for precision.
#pragma once

#include "physics/trains/balance.h"
#include "physics/trains/screw.h"
#include "physics/trains/train.h"
#include "physics/yoke.h"
#include "world/avatar.h"

#define TRAIN_STEP (1.0 / TICKS_PER_SECOND)

// A link, or after them all the root, with the body that it carries.
typedef struct {
    uint32_t parent; // the root's place, if it has none
    uint32_t body;   // in the yoke, or NO_LINK
    Mass mass;
    TieAxis axis;
    Pose base, pose;
    double travel;
    Precise centre;
    Screw way;              // that a unit of its speed moves what it carries
    Inertia own, carried;   // of its body; of that and all beyond
    Screw motion, momentum; // of its body; of that and all beyond
    Vec3 velocity, spin;    // as the body was last given them
    double applied;         // the impulse along its way that the train has given in this step
    double load;
} Member;

// The train as some of its couplings leave it.
typedef struct {
    Freedoms freedoms;
    double *mass;   // between freedoms
    Screw *momenta; // that a unit speed of each has, with the root held
    Screw *recoils; // the root's motion, which has the same
    double *speeds;
    Balance balance;
} Reduction;

// A worm turns no faster than it would with no wheel, and never the other way. So a load cannot drive it.
typedef struct {
    uint32_t coupling;
    Reduction alone;
    double *along, *along_alone; // its speed, for a unit of each freedom of the train, and of `alone`
} Worm;

enum { DRIVE_SPRING, DRIVE_MOTOR, DRIVE_LOWER, DRIVE_UPPER, DRIVES_OF_A_LINK };

struct Train {
    Space *space;
    Yoke *yoke;
    Drivetrain plan;
    TrainShape shape; // borrows the plan's links, and the freedoms of `whole`
    uint32_t *serials;
    uint32_t count; // of links
    Member *members;
    bool is_loose; // its root is
    Precise origin;
    Posture posture;
    double *amounts;
    Reduction whole;
    ARRAY(Worm) worms;
    double *overlaps; // between its engaged couplings, factored; made when loads are first asked for
    bool is_solved, has_moved, knows_loads; // in this step
};

static inline Member *train_root(const Train *train)
{
    return &train->members[train->count];
}

// inertia.c
void train_place(Train *train);  // its poses, from its amounts and its root's
void train_weigh(Train *train);  // all that follows from those
void train_gather(Train *train); // momenta, from motions
void train_spread(Train *train, Screw root, const double *speeds); // motions
// From the impulse along each link's way, and the root's momentum.
void reduce_momenta(const Train *train, const Reduction *reduction, const double *impulses, Screw root,
                    double *out);
Screw root_motion(const Train *train, Screw momentum, const double *speeds);
void speeds_for(const Train *train, const double *impulses, Screw root, double *out); // with no drive

// solve.c and advance.c
void train_begin(void *context);
bool train_solve(void *context, YokedBody *bodies);
void train_give_velocities(Train *train, YokedBody *bodies); // from its motions
void train_note_impulses(Train *train); // leaves in `applied` only those of its couplings
bool train_settle(void *context, YokedBody *bodies);

// meshing.c
void train_regear(Train *train, const Train *older); // for the couplings that are engaged now
void train_interlock(Train *train);                  // places it, with its teeth turned into the nearest gaps
void train_free_gearing(Train *train);
double worm_share(const Train *train, const Coupling *coupling,
                  int term); // of that link's speed, in the worm's
