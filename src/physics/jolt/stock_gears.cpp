#include "physics/jolt/jolt.hpp"

#include <Jolt/Physics/Constraints/GearConstraint.h>
#include <Jolt/Physics/Constraints/HingeConstraint.h>
#include <Jolt/Physics/Constraints/RackAndPinionConstraint.h>
#include <Jolt/Physics/Constraints/SliderConstraint.h>

extern "C" {
#include "physics/stock_gears.h"
}

namespace
{

const JPH::TwoBodyConstraint *to_constraint(const StockJoint *joint)
{
    return reinterpret_cast<const JPH::TwoBodyConstraint *>(joint);
}

} // namespace

StockJoint *stock_hinge(Space *space, BodyId frame, BodyId shaft, Ray axis, float speed, float torque)
{
    JPH::HingeConstraintSettings settings;
    settings.mPoint1 = settings.mPoint2 = to_metres(axis.origin);
    settings.mHingeAxis1 = settings.mHingeAxis2 = to_jolt(axis.direction);
    settings.mNormalAxis1 = settings.mNormalAxis2 = settings.mHingeAxis1.GetNormalizedPerpendicular();
    settings.mMotorSettings.SetTorqueLimit(torque * METRES_PER_UNIT * METRES_PER_UNIT);
    auto *hinge = new JPH::HingeConstraint(space->body(frame), space->body(shaft), settings);
    hinge->SetMotorState(torque > 0 ? JPH::EMotorState::Velocity : JPH::EMotorState::Off);
    hinge->SetTargetAngularVelocity(speed);
    space->system.AddConstraint(hinge);
    return reinterpret_cast<StockJoint *>(static_cast<JPH::TwoBodyConstraint *>(hinge));
}

StockJoint *stock_slider(Space *space, BodyId frame, BodyId rack, Ray way)
{
    JPH::SliderConstraintSettings settings;
    settings.mPoint1 = settings.mPoint2 = to_metres(way.origin);
    settings.SetSliderAxis(to_jolt(way.direction));
    JPH::TwoBodyConstraint *slider = settings.Create(space->body(frame), space->body(rack));
    space->system.AddConstraint(slider);
    return reinterpret_cast<StockJoint *>(slider);
}

void stock_mesh(Space *space, const StockJoint *first, const StockJoint *second, Vec3 axis, float ratio)
{
    JPH::GearConstraintSettings settings;
    settings.mHingeAxis1 = settings.mHingeAxis2 = to_jolt(axis);
    settings.mRatio = ratio;
    auto *mesh = new JPH::GearConstraint(*to_constraint(first)->GetBody2(),
                                         *to_constraint(second)->GetBody2(), settings);
    mesh->SetConstraints(to_constraint(first), to_constraint(second));
    space->system.AddConstraint(mesh);
}

void stock_rack(Space *space, const StockJoint *pinion, const StockJoint *rack, Vec3 axis, Vec3 way,
                float radius)
{
    JPH::RackAndPinionConstraintSettings settings;
    settings.mHingeAxis = to_jolt(axis);
    settings.mSliderAxis = to_jolt(way);
    settings.mRatio = UNITS_PER_METRE / radius;
    auto *mesh = new JPH::RackAndPinionConstraint(*to_constraint(pinion)->GetBody2(),
                                                  *to_constraint(rack)->GetBody2(), settings);
    mesh->SetConstraints(to_constraint(pinion), to_constraint(rack));
    space->system.AddConstraint(mesh);
}
