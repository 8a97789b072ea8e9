// Keeps the seams between bricks from tripping what rolls or slides over them.
//
// A contact with an edge leans toward that edge. Two probes tell whether the edge is real: one just under the
// face's plane beyond it, and one just off the face before it.
#include "physics/jolt/jolt.hpp"

#include <Jolt/Physics/Collision/CollidePointResult.h>
#include <Jolt/Physics/Collision/CollisionCollectorImpl.h>
#include <Jolt/Physics/Collision/Shape/RotatedTranslatedShape.h>

namespace
{

// Both are less than the thinnest brick, and more than any gap that is left between bricks.
constexpr float PROBE_FAR = 0.6F * METRES_PER_UNIT, PROBE_NEAR = 0.35F * METRES_PER_UNIT;
constexpr float SQUARE_ON = 0.9999999F; // a cosine

bool is_solid_at(const JPH::Body &body, JPH::RVec3Arg point)
{
    const JPH::Vec3 local = body.GetInverseCenterOfMassTransform() * point;
    // A tile's bricks are cut off at its sides, and the next tile has what lies beyond.
    const float tile_half = static_cast<float>(body.GetUserData()) * METRES_PER_UNIT;
    if (tile_half > 0 && (local + body.GetShape()->GetCenterOfMass()).Abs().ReduceMax() > tile_half)
        return true;
    JPH::AnyHitCollisionCollector<JPH::CollidePointCollector> hits;
    body.GetShape()->CollidePoint(local, {}, hits);
    return hits.HadHit();
}

// The way out over the face's nearest edge, if the point is at one.
JPH::Vec3 over_edge(const JPH::CollideShapeResult::Face &face, JPH::Vec3Arg normal, JPH::Vec3Arg point)
{
    JPH::Vec3 way = JPH::Vec3::sZero();
    for (JPH::uint i = 0; i < face.size(); i++) {
        const JPH::Vec3 next = face[(i + 1) % face.size()];
        JPH::Vec3 out = (next - face[i]).Cross(normal).NormalizedOr(JPH::Vec3::sZero());
        out = out.Dot(face[(i + 2) % face.size()] - next) > 0 ? -out : out;
        if (out.Dot(point - next) > -PROBE_NEAR)
            way += out;
    }
    return way;
}

// `outward` is the contact's normal, out of the body. Returns false if the contact is with a covered face.
bool mend(const JPH::Body &body, JPH::RVec3Arg base, const JPH::CollideShapeResult::Face &face,
          JPH::Vec3Arg point, JPH::Vec3 &outward)
{
    if (body.GetShape()->GetSubType() != JPH::EShapeSubType::StaticCompound &&
        body.GetShape()->GetSubType() != JPH::EShapeSubType::OffsetCenterOfMass && !body.GetUserData())
        return true;
    const JPH::Vec3 normal = face_normal(face, outward), over = over_edge(face, normal, point);
    if (over.IsNearZero())
        return true;
    const JPH::Vec3 on_face = point - normal * normal.Dot(point - face[0]);
    if (is_solid_at(body, base + on_face + normal * PROBE_FAR - over * PROBE_FAR))
        return false;
    const JPH::Vec3 lean = (outward - normal * normal.Dot(outward)).NormalizedOr(JPH::Vec3::sZero());
    const JPH::Vec3 aside =
        over - lean * lean.Dot(over); // at a corner, this keeps the probe within the face's width
    if (normal.Dot(outward) < SQUARE_ON &&
        is_solid_at(body, base + on_face + lean * PROBE_FAR - (normal + aside) * PROBE_NEAR))
        outward = normal;
    return true;
}

// Were the contact left where a wheel or a ball meets the edge, ahead of its hub, its spin would throw it up.
// So it goes round to where the face's plane touches. `normal` points out of that face.
bool roll_onto_face(const JPH::Body &round, JPH::RVec3Arg base, JPH::Vec3Arg normal, JPH::Vec3 &on_round,
                    JPH::Vec3 &on_face)
{
    const JPH::Shape *shape = round.GetShape();
    const bool is_wheel =
        shape->GetSubType() == JPH::EShapeSubType::RotatedTranslated &&
        static_cast<const JPH::RotatedTranslatedShape *>(shape)->GetInnerShape()->GetSubType() ==
            JPH::EShapeSubType::Cylinder;
    if (!is_wheel && shape->GetSubType() != JPH::EShapeSubType::Sphere)
        return false;
    const JPH::Vec3 axle = is_wheel ? round.GetRotation().RotateAxisZ() : JPH::Vec3::sZero(),
                    centre(round.GetCenterOfMassPosition() - base),
                    hub = centre + axle * axle.Dot(on_round - centre),
                    down = axle * axle.Dot(normal) - normal;
    if (down.LengthSq() < 0.5F) // it lies on its side
        return false;
    on_round = hub + down.Normalized() * (on_round - hub).Length();
    on_face = on_round + normal * normal.Dot(on_face - on_round);
    return true;
}

} // namespace

JPH::ValidateResult SeamFilter::OnContactValidate(const JPH::Body &first, const JPH::Body &second,
                                                  JPH::RVec3Arg base, const JPH::CollideShapeResult &hit)
{
    if (first.GetShape()->GetSubType() == JPH::EShapeSubType::Plane ||
        second.GetShape()->GetSubType() == JPH::EShapeSubType::Plane)
        return JPH::ValidateResult::AcceptAllContactsForThisBodyPair;
    const JPH::Vec3 found = hit.mPenetrationAxis.NormalizedOr(JPH::Vec3::sAxisZ());
    JPH::Vec3 out_of_second = -found;
    if (!mend(second, base, hit.mShape2Face, hit.mContactPointOn2, out_of_second))
        return JPH::ValidateResult::RejectContact;
    JPH::Vec3 out_of_first = -out_of_second;
    if (!mend(first, base, hit.mShape1Face, hit.mContactPointOn1, out_of_first))
        return JPH::ValidateResult::RejectContact;
    // Jolt makes the manifold from this very result. Rejecting a leaning contact instead could leave a wheel
    // that is right on a seam with none.
    auto &mended = const_cast<JPH::CollideShapeResult &>(hit);
    mended.mPenetrationAxis = out_of_first;
    if (out_of_first != found &&
        (roll_onto_face(first, base, -out_of_first, mended.mContactPointOn1, mended.mContactPointOn2) ||
         roll_onto_face(second, base, out_of_first, mended.mContactPointOn2, mended.mContactPointOn1))) {
        mended.mShape1Face.clear();
        mended.mShape2Face.clear();
    }
    return JPH::ValidateResult::AcceptContact;
}
