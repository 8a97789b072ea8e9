// Sweeps and overlaps against a list of colliders, with no Space.
#include "physics/jolt/jolt.hpp"

#include <Jolt/Physics/Collision/CollisionCollectorImpl.h>
#include <Jolt/Physics/Collision/CollisionDispatch.h>
#include <Jolt/Physics/Collision/Shape/ConvexShape.h>
#include <Jolt/Physics/Collision/Shape/RotatedTranslatedShape.h>
#include <Jolt/Physics/Collision/ShapeCast.h>

namespace
{

constexpr float FACE_TOLERANCE = 0.04F * METRES_PER_UNIT; // a float's step at the boundary, and a little

// Negative for a gap. Jolt's own figure is the distance between the two points, and where a round shape lies
// along an edge they may be far apart, so that a gap passes for an overlap.
float depth_of(const JPH::CollideShapeResult &hit)
{
    return (hit.mContactPointOn1 - hit.mContactPointOn2)
        .Dot(hit.mPenetrationAxis.NormalizedOr(JPH::Vec3::sZero()));
}

// Keeps the first hit that the cast moves into.
struct SweepCollector final : JPH::CastShapeCollector {
    JPH::Vec3 direction;
    JPH::ShapeCastResult first;
    uint32_t tag = 0, first_tag = 0;

    void SetUserData(JPH::uint64 data) override
    {
        tag = static_cast<uint32_t>(data);
    }

    explicit SweepCollector(JPH::Vec3Arg along) : direction(along)
    {
        first.mFraction = 2;
    }

    void AddHit(const JPH::ShapeCastResult &hit) override
    {
        if (hit.mFraction >= first.mFraction || hit.mPenetrationAxis.Dot(direction) <= 0)
            return;
        first = hit;
        first_tag = tag;
        UpdateEarlyOutFraction(hit.mFraction);
    }
};

struct DeepestCollector final : JPH::CollideShapeCollector {
    JPH::CollideShapeResult deepest;
    bool has_hit = false;
    uint32_t tag = 0, deepest_tag = 0;

    void SetUserData(JPH::uint64 data) override
    {
        tag = static_cast<uint32_t>(data);
    }

    void AddHit(const JPH::CollideShapeResult &hit) override
    {
        if (!has_hit || depth_of(hit) > depth_of(deepest)) {
            deepest = hit;
            deepest_tag = tag;
        }
        has_hit = true;
    }
};

// How far a convex collider reaches from its origin along a unit direction, in metres.
float reach_along(const Collider *collider, JPH::Vec3Arg direction)
{
    const JPH::Shape *shape = to_shape(collider);
    JPH::Vec3 local = direction;
    if (shape->GetSubType() == JPH::EShapeSubType::RotatedTranslated) {
        const auto *turned = static_cast<const JPH::RotatedTranslatedShape *>(shape);
        local = turned->GetRotation().Conjugated() * direction;
        shape = turned->GetInnerShape();
    }
    JPH::ConvexShape::SupportBuffer buffer;
    const JPH::ConvexShape::Support *support =
        static_cast<const JPH::ConvexShape *>(shape)->GetSupportFunction(
            JPH::ConvexShape::ESupportMode::ExcludeConvexRadius, buffer, JPH::Vec3::sOne());
    return (support->GetSupport(local) + shape->GetCenterOfMass()).Dot(local) + support->GetConvexRadius();
}

// Against a round collider, Jolt's normal can be ten degrees off, which would bounce a player off a flat
// wall. But when the plane of the face that was hit parts the two as well as that normal does, its normal is
// exact.
Touch touch_of(const Collider *collider, JPH::Vec3Arg origin, const JPH::CollideShapeResult &hit)
{
    const JPH::Vec3 rough = -hit.mPenetrationAxis.NormalizedOr(-JPH::Vec3::sAxisZ());
    const JPH::CollideShapeResult::Face &face = hit.mShape2Face;
    const JPH::Vec3 exact = face_normal(face, rough);
    if (exact.LengthSq() == 0)
        return Touch{to_vec3(rough), 0, false, 0, to_units(hit.mContactPointOn2)};
    const float depth_in_plane = reach_along(collider, -exact) - exact.Dot(origin - face[0]);
    const bool is_on_face = depth_in_plane < depth_of(hit) + FACE_TOLERANCE;
    return Touch{to_vec3(is_on_face ? exact : rough), 0, is_on_face, 0, to_units(hit.mContactPointOn2)};
}

} // namespace

// Working relative to `origin` keeps a result as exact far from the world's middle as near it.
static JPH::Mat44 transform_from(Vec3 origin, const Collider *collider, Pose pose)
{
    return centre_transform(collider, Pose{vec3_sub(pose.position, origin), pose.rotation});
}

bool obstacles_sweep(Obstacles obstacles, const Collider *collider, Ray ray, float reach, Touch *touch)
{
    const JPH::Vec3 direction = to_jolt(ray.direction);
    const JPH::ShapeCast cast(to_shape(collider), JPH::Vec3::sOne(),
                              centre_transform(collider, pose_identity()),
                              direction * (reach * METRES_PER_UNIT));
    JPH::ShapeCastSettings settings;
    settings.mUseShrunkenShapeAndConvexRadius = settings.mReturnDeepestPoint = true;
    settings.mCollectFacesMode = JPH::ECollectFacesMode::CollectFaces;
    SweepCollector hits(direction);
    for (size_t i = 0; i < obstacles.count; i++) {
        const Obstacle &obstacle = obstacles.items[i];
        hits.SetUserData(obstacle.tag);
        JPH::CollisionDispatch::sCastShapeVsShapeWorldSpace(
            cast, settings, to_shape(obstacle.collider), JPH::Vec3::sOne(), {},
            transform_from(ray.origin, obstacle.collider, obstacle.pose), {}, {}, hits);
    }
    const JPH::ShapeCastResult &hit = hits.first;
    if (hit.mFraction > 1)
        return false;
    *touch = touch_of(collider, cast.mDirection * hit.mFraction, hit);
    touch->distance = hit.mFraction * reach;
    touch->tag = hits.first_tag;
    touch->point = vec3_add(touch->point, ray.origin);
    return true;
}

static void collide(Obstacles obstacles, const Collider *collider, Vec3 position,
                    const JPH::CollideShapeSettings &settings, JPH::CollideShapeCollector &hits)
{
    const JPH::Mat44 transform = centre_transform(collider, pose_identity());
    for (size_t i = 0; i < obstacles.count && !hits.ShouldEarlyOut(); i++) {
        const Obstacle &obstacle = obstacles.items[i];
        hits.SetUserData(obstacle.tag);
        JPH::CollisionDispatch::sCollideShapeVsShape(
            to_shape(collider), to_shape(obstacle.collider), JPH::Vec3::sOne(), JPH::Vec3::sOne(), transform,
            transform_from(position, obstacle.collider, obstacle.pose), {}, {}, settings, hits);
    }
}

bool obstacles_nearest(Obstacles obstacles, const Collider *collider, Vec3 position, float margin,
                       Touch *touch)
{
    JPH::CollideShapeSettings settings;
    settings.mMaxSeparationDistance = margin * METRES_PER_UNIT;
    settings.mCollectFacesMode = JPH::ECollectFacesMode::CollectFaces;
    DeepestCollector hits;
    collide(obstacles, collider, position, settings, hits);
    if (!hits.has_hit)
        return false;
    *touch = touch_of(collider, JPH::Vec3::sZero(), hits.deepest);
    touch->distance = -depth_of(hits.deepest) * UNITS_PER_METRE;
    touch->tag = hits.deepest_tag;
    touch->point = vec3_add(touch->point, position);
    return true;
}

bool obstacles_overlap(Obstacles obstacles, const Collider *collider, Vec3 position)
{
    JPH::AnyHitCollisionCollector<JPH::CollideShapeCollector> hits;
    collide(obstacles, collider, position, {}, hits);
    return hits.HadHit();
}
