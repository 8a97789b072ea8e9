#include "physics/jolt/jolt.hpp"

#include <Jolt/Physics/Constraints/FixedConstraint.h>
#include <Jolt/Physics/LargeIslandSplitter.h>

#include <vector>

extern "C" {
#include "physics/yoke.h"
}

namespace
{

// It does nothing but put two bodies in one island.
struct Bond : JPH::TwoBodyConstraint {
    Bond(JPH::Body &first, JPH::Body &second, const JPH::FixedConstraintSettings &settings)
        : TwoBodyConstraint(first, second, settings)
    {
    }
    void SetupVelocityConstraint(float) override
    {
    }
    void ResetWarmStart() override
    {
    }
    void WarmStartVelocityConstraint(float) override
    {
    }
    bool SolveVelocityConstraint(float) override
    {
        return false;
    }
    bool SolvePositionConstraint(float, float) override
    {
        return false;
    }
    JPH::EConstraintSubType GetSubType() const override
    {
        return JPH::EConstraintSubType::User2;
    }
    void NotifyShapeChanged(const JPH::BodyID &, JPH::Vec3Arg) override
    {
    }
    JPH::Ref<JPH::ConstraintSettings> GetConstraintSettings() const override
    {
        return nullptr;
    }
    JPH::Mat44 GetConstraintToBody1Matrix() const override
    {
        return JPH::Mat44::sIdentity();
    }
    JPH::Mat44 GetConstraintToBody2Matrix() const override
    {
        return JPH::Mat44::sIdentity();
    }

    // Jolt shares a large island out among threads by the two bodies of each constraint, and a yoke has more.
    JPH::uint BuildIslandSplits(JPH::LargeIslandSplitter &) const override
    {
        return JPH::LargeIslandSplitter::cNonParallelSplitIdx;
    }
};

} // namespace

struct Yoke final : Bond {
    YokeOwner owner = {};
    std::vector<JPH::Body *> bodies;
    std::vector<YokedBody> states;
    std::vector<JPH::Constraint *> bonds;

    using Bond::Bond;

    void read_velocities()
    {
        for (size_t i = 0; i < bodies.size(); i++) {
            states[i].velocity = to_units(bodies[i]->GetLinearVelocity());
            states[i].spin = to_vec3(bodies[i]->GetAngularVelocity());
        }
    }

    void write_velocities() const
    {
        for (size_t i = 0; i < bodies.size(); i++) {
            bodies[i]->SetLinearVelocityClamped(to_metres(states[i].velocity));
            bodies[i]->SetAngularVelocityClamped(to_jolt(states[i].spin));
        }
    }

    void SetupVelocityConstraint(float) override
    {
        owner.begin(owner.context);
    }

    bool SolveVelocityConstraint(float) override
    {
        read_velocities();
        const bool has_changed = owner.solve(owner.context, states.data());
        if (has_changed)
            write_velocities();
        return has_changed;
    }

    bool SolvePositionConstraint(float, float) override
    {
        read_velocities();
        for (size_t i = 0; i < bodies.size(); i++) {
            states[i].centre = to_units(bodies[i]->GetCenterOfMassPosition());
            states[i].rotation = to_quat(bodies[i]->GetRotation());
        }
        if (!owner.settle(owner.context, states.data()))
            return false;
        write_velocities();
        for (size_t i = 0; i < bodies.size(); i++) {
            const Vec3 turn = turn_between(to_quat(bodies[i]->GetRotation()), states[i].rotation);
            bodies[i]->AddPositionStep(to_metres(states[i].centre) - bodies[i]->GetCenterOfMassPosition());
            bodies[i]->AddRotationStep(to_jolt(turn));
        }
        return true;
    }
};

Yoke *yoke_create(Space *space, const BodyId *bodies, size_t count, YokeOwner owner, bool is_careful)
{
    JPH::FixedConstraintSettings settings;
    settings.mNumVelocityStepsOverride = is_careful ? TIE_VELOCITY_STEPS : 0;
    settings.mNumPositionStepsOverride = is_careful ? TIE_POSITION_STEPS : 0;
    Yoke *yoke = new Yoke(JPH::Body::sFixedToWorld, space->body(bodies[0]), settings);
    yoke->owner = owner;
    yoke->states.resize(count);
    for (size_t i = 0; i < count; i++) {
        yoke->bodies.push_back(&space->body(bodies[i]));
        if (i > 0)
            yoke->bonds.push_back(new Bond(*yoke->bodies[0], *yoke->bodies[i], settings));
    }
    space->system.AddConstraints(yoke->bonds.data(), static_cast<int>(yoke->bonds.size()));
    space->system.AddConstraint(yoke);
    return yoke;
}

void yoke_destroy(Space *space, Yoke *yoke)
{
    space->system.RemoveConstraints(yoke->bonds.data(), static_cast<int>(yoke->bonds.size()));
    space->system.RemoveConstraint(yoke);
}
