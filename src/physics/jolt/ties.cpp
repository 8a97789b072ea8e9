// One constraint serves every joint. It has six rows, three of turning and three of moving, and makes them
// independent of each other, so that one pass solves the joint exactly. Jolt's own hinge solves its parts in
// turn, which leaves a long door on a tiny hinge soft, and it has no wheel that steers, springs and spins.
#include "physics/jolt/jolt.hpp"

#include <Jolt/Physics/Constraints/FixedConstraint.h>

namespace
{

constexpr JPH::uint COLD_VELOCITY_STEPS = 250, COLD_TICKS = 30;
constexpr float CORRECTED_SHARE = 0.6F; // of an error, in each position step
constexpr float MOST_CORRECTED = 0.5F;  // metres or radians
enum { TILT_X, TILT_Y, ASIDE_Y, ASIDE_Z, SPIN, SLIDE, ROW_COUNT };

// An impulse along it pushes the child by `linear`, and the parent against that.
struct Row {
    JPH::Vec3 linear, angular[2];
    JPH::Vec3 spin[2]; // that a unit impulse gives each body
    float give;        // the speed that it gives the row
    float error;
};

struct Impulses {
    float locked, motor, spring, limit;
};

// In metres, or radians.
TieAxis in_metres(TieAxis axis, bool slides)
{
    const float length = slides ? METRES_PER_UNIT : 1, lever = slides ? 1 : METRES_PER_UNIT * METRES_PER_UNIT;
    return TieAxis{
        axis.least * length, axis.most * length,     axis.speed * length, axis.strength * length * lever,
        axis.rest * length,  axis.stiffness * lever, axis.damping * lever};
}

} // namespace

struct Tie final : JPH::TwoBodyConstraint {
    JPH::Vec3 points[2]; // from each body's centre of mass
    JPH::Quat frames[2];
    TieAxis axes[2] = {}; // of SPIN and SLIDE
    float steer = 0, seconds = 0, inverse_masses[2] = {};
    JPH::uint cold_ticks = 0; // that are left
    Row rows[ROW_COUNT];
    float values[2] = {};
    Impulses impulses[ROW_COUNT] = {};

    Tie(JPH::Body &parent, JPH::Body &child, const JPH::FixedConstraintSettings &settings)
        : TwoBodyConstraint(parent, child, settings)
    {
    }

    JPH::Body &body(int side) const
    {
        return side ? *mBody2 : *mBody1;
    }

    bool is_locked(int row) const
    {
        return row < SPIN || axes[row - SPIN].least == axes[row - SPIN].most;
    }

    float overlap(const Row &a, const Row &b) const
    {
        return (inverse_masses[0] + inverse_masses[1]) * a.linear.Dot(b.linear) +
               a.angular[0].Dot(b.spin[0]) + a.angular[1].Dot(b.spin[1]);
    }

    void measure()
    {
        const JPH::Quat parent = mBody1->GetRotation() * frames[0] *
                                 JPH::Quat::sRotation(JPH::Vec3::sAxisX(), steer),
                        child = mBody2->GetRotation() * frames[1], relative = parent.Conjugated() * child;
        const JPH::Mat44 frame = JPH::Mat44::sRotation(parent);
        const JPH::Vec3 arm = mBody2->GetRotation() * points[1],
                        reach =
                            JPH::Vec3(mBody2->GetCenterOfMassPosition() - mBody1->GetCenterOfMassPosition()) +
                            arm,
                        apart = reach - mBody1->GetRotation() * points[0],
                        tilt = frame.GetAxisZ().Cross(child.RotateAxisZ());
        const auto turning = [](JPH::Vec3Arg axis, float error) {
            return Row{JPH::Vec3::sZero(), {-axis, axis}, {}, 0, error};
        };
        const auto moving = [&](JPH::Vec3Arg axis) {
            return Row{axis, {-reach.Cross(axis), arm.Cross(axis)}, {}, 0, apart.Dot(axis)};
        };
        rows[TILT_X] = turning(frame.GetAxisX(), tilt.Dot(frame.GetAxisX()));
        rows[TILT_Y] = turning(frame.GetAxisY(), tilt.Dot(frame.GetAxisY()));
        rows[ASIDE_Y] = moving(frame.GetAxisY());
        rows[ASIDE_Z] = moving(frame.GetAxisZ());
        rows[SPIN] = turning(frame.GetAxisZ(), 2 * JPH::ATan2(relative.GetZ(), relative.GetW()));
        rows[SLIDE] = moving(frame.GetAxisX());
        const float middle = std::isinf(axes[0].most) ? 0 : (axes[0].least + axes[0].most) / 2;
        rows[SPIN].error = middle + JPH::CenterAngleAroundZero(rows[SPIN].error - middle);
        for (int i = 0; i < 2; i++) {
            values[i] = rows[SPIN + i].error;
            rows[SPIN + i].error -= JPH::Clamp(values[i], axes[i].least, axes[i].most);
        }
    }

    // Takes from each row what the locked ones before it already do. Locked rows come before free ones.
    void prepare()
    {
        measure();
        for (int side = 0; side < 2; side++) {
            const bool gives = body(side).IsDynamic();
            const JPH::Mat44 inverse_inertia = gives ? body(side).GetInverseInertia() : JPH::Mat44::sZero();
            inverse_masses[side] = gives ? body(side).GetMotionProperties()->GetInverseMass() : 0;
            for (Row &row : rows)
                row.spin[side] = inverse_inertia.Multiply3x3(row.angular[side]);
        }
        const int order[ROW_COUNT] = {TILT_X,
                                      TILT_Y,
                                      ASIDE_Y,
                                      ASIDE_Z,
                                      is_locked(SLIDE) ? SLIDE : SPIN,
                                      is_locked(SLIDE) ? SPIN : SLIDE};
        for (int i = 0; i < ROW_COUNT; i++) {
            Row &row = rows[order[i]];
            for (int j = 0; j < i && is_locked(order[j]); j++) {
                const Row &earlier = rows[order[j]];
                const float share = overlap(row, earlier) / earlier.give;
                row.linear -= earlier.linear * share;
                row.error -= is_locked(order[i]) ? earlier.error * share : 0;
                for (int side = 0; side < 2; side++) {
                    row.angular[side] -= earlier.angular[side] * share;
                    row.spin[side] -= earlier.spin[side] * share;
                }
            }
            row.give = std::max(overlap(row, row), 1e-12F);
        }
    }

    float speed_of(const Row &row) const
    {
        return row.linear.Dot(mBody2->GetLinearVelocity() - mBody1->GetLinearVelocity()) +
               row.angular[0].Dot(mBody1->GetAngularVelocity()) +
               row.angular[1].Dot(mBody2->GetAngularVelocity());
    }

    void push(const Row &row, float impulse) const
    {
        for (int side = 0; side < 2; side++) {
            if (!body(side).IsDynamic())
                continue;
            body(side).GetMotionProperties()->AddLinearVelocityStep(
                row.linear * ((side ? impulse : -impulse) * inverse_masses[side]));
            body(side).GetMotionProperties()->AddAngularVelocityStep(row.spin[side] * impulse);
        }
    }

    // The spring is implicit, so any stiffness is stable. The limits look a step ahead.
    float impulse_of_free(const Row &row, const TieAxis &axis, float value, Impulses &so_far) const
    {
        const float before = so_far.spring + so_far.motor + so_far.limit,
                    hardness = seconds * (axis.damping + seconds * axis.stiffness);
        float speed = speed_of(row) - so_far.spring * row.give;
        so_far.spring =
            -(hardness * speed + seconds * axis.stiffness * (value - axis.rest)) / (1 + hardness * row.give);
        speed += (so_far.spring - so_far.motor) * row.give;
        const float slowest = std::min((axis.least - value) / seconds, 0.0F),
                    fastest = std::max((axis.most - value) / seconds, 0.0F);
        speed -= so_far.limit * row.give;
        // A motor that has reached a limit does not press on it, since the two would only cancel.
        so_far.motor = JPH::Clamp((JPH::Clamp(axis.speed, slowest, fastest) - speed) / row.give,
                                  -axis.strength * seconds, axis.strength * seconds);
        speed += so_far.motor * row.give;
        so_far.limit = (JPH::Clamp(speed, slowest, fastest) - speed) / row.give;
        return so_far.spring + so_far.motor + so_far.limit - before;
    }

    void SetupVelocityConstraint(float step) override
    {
        seconds = step;
        prepare();
    }

    void ResetWarmStart() override
    {
        std::fill(std::begin(impulses), std::end(impulses), Impulses{});
    }

    void WarmStartVelocityConstraint(float ratio) override
    {
        for (int i = 0; i < ROW_COUNT; i++) {
            Impulses &own = impulses[i];
            own = is_locked(i) ? Impulses{own.locked * ratio, 0, 0, 0}
                               : Impulses{0, own.motor * ratio, own.spring * ratio, own.limit * ratio};
            push(rows[i], own.locked + own.motor + own.spring + own.limit);
        }
    }

    bool SolveVelocityConstraint(float) override
    {
        for (int i = ROW_COUNT; i-- > 0;) {
            const float impulse =
                is_locked(i) ? -speed_of(rows[i]) / rows[i].give
                             : impulse_of_free(rows[i], axes[i - SPIN], values[i - SPIN], impulses[i]);
            impulses[i].locked += is_locked(i) ? impulse : 0;
            push(rows[i], impulse);
        }
        return true;
    }

    bool SolvePositionConstraint(float, float) override
    {
        prepare();
        JPH::Vec3 linear = JPH::Vec3::sZero(), turns[2] = {linear, linear};
        for (const Row &row : rows) {
            const float impulse =
                -CORRECTED_SHARE * JPH::Clamp(row.error, -MOST_CORRECTED, MOST_CORRECTED) / row.give;
            linear += row.linear * impulse;
            turns[0] += row.spin[0] * impulse;
            turns[1] += row.spin[1] * impulse;
        }
        for (int side = 0; side < 2; side++) {
            if (!body(side).IsDynamic())
                continue;
            body(side).AddPositionStep(linear * (side ? inverse_masses[1] : -inverse_masses[0]));
            body(side).AddRotationStep(turns[side]);
        }
        return true;
    }

    JPH::EConstraintSubType GetSubType() const override
    {
        return JPH::EConstraintSubType::User1;
    }
    void NotifyShapeChanged(const JPH::BodyID &, JPH::Vec3Arg) override
    {
    } // a body with a tie keeps its shape
    JPH::Ref<JPH::ConstraintSettings> GetConstraintSettings() const override
    {
        return nullptr;
    }
    JPH::Mat44 GetConstraintToBody1Matrix() const override
    {
        return JPH::Mat44::sRotationTranslation(frames[0], points[0]);
    }
    JPH::Mat44 GetConstraintToBody2Matrix() const override
    {
        return JPH::Mat44::sRotationTranslation(frames[1], points[1]);
    }
};

Tie *tie_create(Space *space, BodyId parent, Pose in_parent, BodyId child, Pose in_child, bool closes_loop)
{
    JPH::FixedConstraintSettings settings;
    settings.mNumVelocityStepsOverride = TIE_VELOCITY_STEPS;
    settings.mNumPositionStepsOverride = TIE_POSITION_STEPS;
    Tie *tie = new Tie(parent ? space->body(parent) : JPH::Body::sFixedToWorld, space->body(child), settings);
    const Pose poses[2] = {in_parent, in_child};
    for (int side = 0; side < 2; side++) {
        tie->points[side] = to_metres(poses[side].position) - tie->body(side).GetShape()->GetCenterOfMass();
        tie->frames[side] = to_rotation(poses[side].rotation);
    }
    tie->cold_ticks = closes_loop ? COLD_TICKS : 0;
    space->system.AddConstraint(tie);
    return tie;
}

void tie_destroy(Space *space, Tie *tie)
{
    space->system.RemoveConstraint(tie);
}

void tie_drive(Tie *tie, const TieDrive *drive)
{
    tie->axes[0] = in_metres(drive->spin, false);
    tie->axes[1] = in_metres(drive->slide, true);
    tie->steer = drive->steer;
    tie->SetNumVelocityStepsOverride(tie->cold_ticks ? COLD_VELOCITY_STEPS : TIE_VELOCITY_STEPS);
    tie->cold_ticks -= tie->cold_ticks > 0;
}
