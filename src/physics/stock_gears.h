// physics/stock_gears.h: Jolt's own hinges and gear constraints, as a baseline for physics/trains.
// All is in the world's frame, as the bodies stand. The Space owns what is made.
#pragma once

#include "physics/space.h"

typedef struct StockJoint StockJoint;

// A motor, unless its torque is zero.
StockJoint *stock_hinge(Space *space, BodyId frame, BodyId shaft, Ray axis, float speed, float torque);
StockJoint *stock_slider(Space *space, BodyId frame, BodyId rack, Ray way);
void stock_mesh(Space *space, const StockJoint *first, const StockJoint *second, Vec3 axis, float ratio);
void stock_rack(Space *space, const StockJoint *pinion, const StockJoint *rack, Vec3 axis, Vec3 way,
                float radius);
