// physics/trains/train.h: moves a drivetrain by its degrees of freedom alone, so its teeth cannot slip.
//
// Its parts are still bodies, which collide and take ties. A yoke makes their momenta the train's.
#pragma once

#include "physics/ties.h"
#include "world/drivetrain.h"

#define MOST_SHAFT_SPIN (3600 * PI / 30) // radians a second, on its joint

typedef struct Train Train;

typedef struct {
    BodyId id;
    Mass mass;
} TrainBody;

// Takes the plan. `bodies` has one for each link, of which those with no entity are passed over, and then the
// root's. `serials` counts up as shapes change. It goes on from `older`, which may be NULL, if that is alike.
Train *train_create(Space *space, Drivetrain plan, const TrainBody *bodies, uint32_t *serials,
                    const Train *older, Whereabouts whereabouts);
void train_unyoke(Train *train); // before any of its bodies is destroyed. It then moves no more
void train_destroy(Train *train);

void train_stand(Train *train,
                 Whereabouts whereabouts); // after something else has moved its bodies or its bases
void train_drive(Train *train, uint32_t link, TieAxis axis);
void train_shift(
    Train *train); // before each step: engages what has come into mesh, and lets go what has left

const TrainShape *train_shape(const Train *train);
const double *train_amounts(const Train *train); // of each freedom
const double *train_speeds(const Train *train);
Pose train_pose(const Train *train, uint32_t link); // NO_LINK: of its root
// The torque or force that its couplings passed through a link in the last step.
double train_load(Train *train, uint32_t link);
