#include "physics/jolt/jolt.hpp"

#include <Jolt/Physics/Collision/CollisionCollectorImpl.h>
#include <Jolt/Physics/Collision/CollisionDispatch.h>
#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/Collision/Shape/ConvexHullShape.h>
#include <Jolt/Physics/Collision/Shape/CylinderShape.h>
#include <Jolt/Physics/Collision/Shape/EmptyShape.h>
#include <Jolt/Physics/Collision/Shape/OffsetCenterOfMassShape.h>
#include <Jolt/Physics/Collision/Shape/PlaneShape.h>
#include <Jolt/Physics/Collision/Shape/RotatedTranslatedShape.h>
#include <Jolt/Physics/Collision/Shape/SphereShape.h>
#include <Jolt/Physics/Collision/Shape/StaticCompoundShape.h>

Collider *collider_box(Vec3 half)
{
    start_jolt();
    return to_collider(new JPH::BoxShape(to_metres(half), 0));
}

Collider *collider_cylinder(float radius, float half_height, float rounding)
{
    start_jolt();
    const JPH::Shape *along_y = new JPH::CylinderShape(half_height * METRES_PER_UNIT,
                                                       radius * METRES_PER_UNIT, rounding * METRES_PER_UNIT);
    // Takes Y to Z with no rounding, unlike a quarter turn about X.
    const JPH::Quat cycle_axes(0.5F, 0.5F, 0.5F, 0.5F);
    return to_collider(new JPH::RotatedTranslatedShape(JPH::Vec3::sZero(), cycle_axes, along_y));
}

Collider *collider_hull(const Vec3 *points, size_t count)
{
    start_jolt();
    JPH::ConvexHullShapeSettings settings;
    settings.mMaxConvexRadius = 0;
    for (size_t i = 0; i < count; i++)
        settings.mPoints.push_back(to_metres(points[i]));
    // NOLINTNEXTLINE(clang-analyzer-cplusplus.NewDelete): it does not follow the reference count
    return to_collider(settings.Create());
}

Collider *collider_compound(const ColliderPart *parts, size_t count)
{
    if (count == 0)
        return nullptr;
    start_jolt();
    JPH::StaticCompoundShapeSettings settings;
    settings.mSubShapes.reserve(count);
    for (const ColliderPart *part = parts; part < parts + count; part++) {
        const JPH::Shape *shape =
            part->collider ? to_shape(part->collider) : new JPH::BoxShape(to_metres(part->half), 0);
        settings.AddShape(to_metres(part->pose.position), to_rotation(part->pose.rotation), shape);
    }
    // NOLINTNEXTLINE(clang-analyzer-cplusplus.NewDelete): it does not follow the reference count
    return to_collider(settings.Create());
}

Collider *collider_sphere(float radius)
{
    start_jolt();
    return to_collider(new JPH::SphereShape(radius * METRES_PER_UNIT));
}

Collider *collider_half_space(Vec3 normal, float reach)
{
    start_jolt();
    return to_collider(new JPH::PlaneShape(JPH::Plane(to_jolt(normal), 0), nullptr, reach * METRES_PER_UNIT));
}

Collider *collider_with_centre(const Collider *collider, Vec3 centre)
{
    if (!collider)
        return to_collider(new JPH::EmptyShape(to_metres(centre)));
    const JPH::Vec3 offset = to_metres(centre) - to_shape(collider)->GetCenterOfMass();
    return offset.IsNearZero(1e-10F)
               ? collider_retain(const_cast<Collider *>(collider))
               : to_collider(new JPH::OffsetCenterOfMassShape(to_shape(collider), offset));
}

bool collider_is_shared(const Collider *collider)
{
    return to_shape(collider)->GetRefCount() > 1;
}

Collider *collider_retain(Collider *collider)
{
    if (collider)
        to_shape(collider)->AddRef();
    return collider;
}

void collider_release(Collider *collider)
{
    if (collider)
        to_shape(collider)->Release();
}

Bounds collider_bounds(const Collider *collider, Vec3 position)
{
    const JPH::Mat44 transform = centre_transform(collider, Pose{position, quat_identity()});
    return to_bounds(to_shape(collider)->GetWorldSpaceBounds(transform, JPH::Vec3::sOne()));
}

Mass collider_mass(const Collider *collider)
{
    const JPH::MassProperties own = to_shape(collider)->GetMassProperties();
    const float volume =
        to_shape(collider)->GetVolume() * UNITS_PER_METRE * UNITS_PER_METRE * UNITS_PER_METRE;
    return Mass{volume, to_units(to_shape(collider)->GetCenterOfMass()),
                to_mat3(own.mInertia, volume / own.mMass * UNITS_PER_METRE * UNITS_PER_METRE)};
}

bool colliders_overlap(const Collider *a, Pose a_pose, const Collider *b, Pose b_pose, float depth)
{
    struct Deeper final : JPH::CollideShapeCollector {
        float least = 0;
        void AddHit(const JPH::CollideShapeResult &hit) override
        {
            if (hit.mPenetrationDepth >= least)
                ForceEarlyOut();
        }
    } hits;
    hits.least = depth * METRES_PER_UNIT;
    b_pose.position = vec3_sub(b_pose.position, a_pose.position);
    a_pose.position = vec3(0, 0, 0);
    JPH::CollisionDispatch::sCollideShapeVsShape(to_shape(a), to_shape(b), JPH::Vec3::sOne(),
                                                 JPH::Vec3::sOne(), centre_transform(a, a_pose),
                                                 centre_transform(b, b_pose), {}, {}, {}, hits);
    return hits.ShouldEarlyOut();
}
