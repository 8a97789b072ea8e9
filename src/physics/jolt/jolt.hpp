// physics/jolt/jolt.hpp: what the files of this folder share. They alone see Jolt. Its types are always
// written with JPH::, since ours have the same names.
#pragma once

extern "C" {
#include "base/map.h"
#include "physics/space.h"
#include "physics/ties.h"
}

#include <Jolt/Jolt.h>

#include <Jolt/Core/JobSystemSingleThreaded.h>
#include <Jolt/Core/JobSystemThreadPool.h>
#include <Jolt/Core/TempAllocator.h>
#include <Jolt/Physics/Collision/CollideShape.h>
#include <Jolt/Physics/Collision/GroupFilter.h>
#include <Jolt/Physics/PhysicsSystem.h>

#include <memory>
#include <vector>

constexpr float METRES_PER_UNIT = 1 / UNITS_PER_METRE;
constexpr JPH::uint TIE_VELOCITY_STEPS = 30, TIE_POSITION_STEPS = 4;

// Jolt's allocator, factory and dispatch tables belong to the process. They are set up once, by whichever
// thread comes first, and never taken down.
void start_jolt();

inline JPH::Vec3 to_jolt(Vec3 v)
{
    return {v.x, v.y, v.z};
}

inline JPH::Vec3 to_metres(Vec3 units)
{
    return to_jolt(units) * METRES_PER_UNIT;
}

inline Vec3 to_vec3(JPH::Vec3Arg v)
{
    return vec3(v.GetX(), v.GetY(), v.GetZ());
}

inline Vec3 to_units(JPH::Vec3Arg metres)
{
    return to_vec3(metres * UNITS_PER_METRE);
}

inline Bounds to_bounds(const JPH::AABox &box)
{
    return Bounds{to_units(box.mMin), to_units(box.mMax)};
}

inline JPH::Quat to_rotation(Quat q)
{
    return JPH::Quat(q.x, q.y, q.z, q.w).Normalized();
}

inline JPH::BodyID to_id(BodyId body)
{
    return JPH::BodyID(body - 1);
}

inline const JPH::Shape *to_shape(const Collider *collider)
{
    return reinterpret_cast<const JPH::Shape *>(collider);
}

inline Collider *to_collider(JPH::Shape *shape)
{
    shape->AddRef();
    return reinterpret_cast<Collider *>(shape);
}

inline Collider *to_collider(const JPH::ShapeSettings::ShapeResult &result)
{
    return result.IsValid() ? to_collider(result.Get().GetPtr()) : nullptr;
}

// Jolt places a shape by its centre of mass.
inline JPH::Mat44 centre_transform(const Collider *collider, Pose pose)
{
    return JPH::Mat44::sRotationTranslation(to_rotation(pose.rotation), to_metres(pose.position))
        .PreTranslated(to_shape(collider)->GetCenterOfMass());
}

inline Quat to_quat(JPH::QuatArg q)
{
    return Quat{q.GetX(), q.GetY(), q.GetZ(), q.GetW()};
}

inline Mat3 to_mat3(JPH::Mat44Arg m, float factor)
{
    return Mat3{{to_vec3(m.GetColumn3(0) * factor), to_vec3(m.GetColumn3(1) * factor),
                 to_vec3(m.GetColumn3(2) * factor)}};
}

// The unit normal of a face, on the side of `rough`. Zero if it has no area.
inline JPH::Vec3 face_normal(const JPH::CollideShapeResult::Face &face, JPH::Vec3Arg rough)
{
    JPH::Vec3 area = JPH::Vec3::sZero();
    for (JPH::uint i = 2; i < face.size(); i++)
        area += (face[i - 1] - face[0]).Cross(face[i] - face[0]);
    return area.LengthSq() == 0 ? area : area.Normalized() * (area.Dot(rough) < 0 ? -1.0F : 1.0F);
}

// A body's object layer is its BodyKind, its group its tag, its subgroup its channel, and its user data its
// `tile_half`.
struct Layers final : JPH::BroadPhaseLayerInterface,
                      JPH::ObjectVsBroadPhaseLayerFilter,
                      JPH::ObjectLayerPairFilter {
    static constexpr JPH::BroadPhaseLayer STILL{0}, MOVING{1}, WALKING{2};

    JPH::uint GetNumBroadPhaseLayers() const override
    {
        return 3;
    }
    JPH::BroadPhaseLayer GetBroadPhaseLayer(JPH::ObjectLayer layer) const override
    {
        return layer == BODY_STATIC ? STILL : layer == BODY_WALKER ? WALKING : MOVING;
    }
    bool ShouldCollide(JPH::ObjectLayer layer, JPH::BroadPhaseLayer others) const override
    {
        return (layer == BODY_WALKER) == (others == WALKING);
    }
    bool ShouldCollide(JPH::ObjectLayer, JPH::ObjectLayer) const override
    {
        return true;
    }
};

struct Partings final : JPH::GroupFilter {
    Map pairs = {}; // a set

    ~Partings() override
    {
        map_free(&pairs);
    }

    static uint64_t key(uint32_t a, uint32_t b)
    {
        return uint64_t{std::min(a, b)} << 32 | std::max(a, b);
    }
    bool CanCollide(const JPH::CollisionGroup &a, const JPH::CollisionGroup &b) const override
    {
        return (!a.GetSubGroupID() || !b.GetSubGroupID() || a.GetSubGroupID() == b.GetSubGroupID()) &&
               map_get(&pairs, key(a.GetGroupID(), b.GetGroupID())) == MAP_NONE;
    }
};

struct SeamFilter final : JPH::ContactListener {
    JPH::ValidateResult OnContactValidate(const JPH::Body &first, const JPH::Body &second, JPH::RVec3Arg base,
                                          const JPH::CollideShapeResult &hit) override;
};

struct Space {
    Layers layers;
    Partings partings;
    SeamFilter seams;
    JPH::TempAllocatorImplWithMallocFallback scratch;
    JPH::JobSystemSingleThreaded own_thread{JPH::cMaxPhysicsJobs};
    std::unique_ptr<JPH::JobSystemThreadPool> pool; // made when it is first worth while
    JPH::PhysicsSystem system;
    static constexpr uint32_t NO_TAG = UINT32_MAX; // a walker's
    std::vector<uint32_t> tags;                    // by a body's index, so that listing them touches no body
    JPH::uint stepped_bodies = 0;
    int threads = 1;

    explicit Space(JPH::uint scratch_bytes) : scratch(scratch_bytes)
    {
    }
    JPH::BodyInterface &bodies()
    {
        return system.GetBodyInterfaceNoLock();
    }
    JPH::Body &body(BodyId id) const
    {
        return *system.GetBodyLockInterfaceNoLock().TryGetBody(to_id(id));
    }
};
