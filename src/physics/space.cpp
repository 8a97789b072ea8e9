// The only file that sees Jolt. Its types are always written with JPH::, since ours have the same names.
#include <Jolt/Jolt.h>

#include <Jolt/Core/Factory.h>
#include <Jolt/Core/JobSystemSingleThreaded.h>
#include <Jolt/Core/TempAllocator.h>
#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Collision/CollideShape.h>
#include <Jolt/Physics/Collision/CollisionCollectorImpl.h>
#include <Jolt/Physics/Collision/CollisionDispatch.h>
#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/Collision/Shape/ConvexHullShape.h>
#include <Jolt/Physics/Collision/Shape/CylinderShape.h>
#include <Jolt/Physics/Collision/Shape/RotatedTranslatedShape.h>
#include <Jolt/Physics/Collision/Shape/StaticCompoundShape.h>
#include <Jolt/Physics/Collision/ShapeCast.h>
#include <Jolt/Physics/PhysicsSystem.h>
#include <Jolt/RegisterTypes.h>

#include <cstdio>
#include <cstdlib>

extern "C" {
#include "physics/processor.h"
#include "physics/space.h"
}

namespace
{

constexpr float METRES_PER_UNIT = 1 / UNITS_PER_METRE;
constexpr float FACE_TOLERANCE = 0.04F * METRES_PER_UNIT; // a float's step at the boundary, and a little
constexpr unsigned MAX_BODY_PAIRS = 8192, MAX_CONTACTS = 4096, SCRATCH_BYTES = 8 << 20;
constexpr JPH::BroadPhaseLayer STILL(0), MOVING(1);

[[noreturn]] void give_up(const char *cause)
{
    fprintf(stderr, "brickyard: %s\n", cause);
    abort();
}

// Jolt's allocator, factory and dispatch tables belong to the process. They are set up once, by whichever
// thread comes first, and never taken down.
void start_jolt()
{
    [[maybe_unused]] static const bool started = [] {
        processor_require();
        if (!JPH::VerifyJoltVersionID())
            give_up("the Jolt library is not the one that this program was built with");
        JPH::RegisterDefaultAllocator();
        JPH::Factory::sInstance = new JPH::Factory;
        JPH::RegisterTypes();
        return true;
    }();
}

JPH::Vec3 to_metres(Vec3 units)
{
    return JPH::Vec3(units.x, units.y, units.z) * METRES_PER_UNIT;
}

Vec3 to_vec3(JPH::Vec3Arg v)
{
    return vec3(v.GetX(), v.GetY(), v.GetZ());
}

Vec3 to_units(JPH::Vec3Arg metres)
{
    return to_vec3(metres * UNITS_PER_METRE);
}

Bounds to_bounds(const JPH::AABox &box)
{
    return Bounds{to_units(box.mMin), to_units(box.mMax)};
}

JPH::Quat to_rotation(Quat q)
{
    return JPH::Quat(q.x, q.y, q.z, q.w).Normalized();
}

JPH::BodyID to_id(BodyId body)
{
    return JPH::BodyID(body - 1);
}

const JPH::Shape *to_shape(const Collider *collider)
{
    return reinterpret_cast<const JPH::Shape *>(collider);
}

Collider *to_collider(JPH::Shape *shape)
{
    shape->AddRef();
    return reinterpret_cast<Collider *>(shape);
}

Collider *to_collider(const JPH::ShapeSettings::ShapeResult &result)
{
    return result.IsValid() ? to_collider(result.Get().GetPtr()) : nullptr;
}

// Jolt places a shape by its centre of mass.
JPH::Mat44 centre_transform(const Collider *collider, Pose pose)
{
    return JPH::Mat44::sRotationTranslation(to_rotation(pose.rotation), to_metres(pose.position))
        .PreTranslated(to_shape(collider)->GetCenterOfMass());
}

// A body's object layer is its BodyKind.
struct Layers final : JPH::BroadPhaseLayerInterface,
                      JPH::ObjectVsBroadPhaseLayerFilter,
                      JPH::ObjectLayerPairFilter {
    JPH::uint GetNumBroadPhaseLayers() const override
    {
        return 2;
    }

    JPH::BroadPhaseLayer GetBroadPhaseLayer(JPH::ObjectLayer layer) const override
    {
        return layer == BODY_STATIC ? STILL : MOVING;
    }

    bool ShouldCollide(JPH::ObjectLayer layer, JPH::BroadPhaseLayer others) const override
    {
        return layer != BODY_WALKER || others == MOVING;
    }

    bool ShouldCollide(JPH::ObjectLayer, JPH::ObjectLayer) const override
    {
        return true;
    }
};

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

    explicit SweepCollector(JPH::Vec3Arg along) : direction(along)
    {
        first.mFraction = 2;
    }

    void AddHit(const JPH::ShapeCastResult &hit) override
    {
        if (hit.mFraction >= first.mFraction || hit.mPenetrationAxis.Dot(direction) <= 0)
            return;
        first = hit;
        UpdateEarlyOutFraction(hit.mFraction);
    }
};

struct DeepestCollector final : JPH::CollideShapeCollector {
    JPH::CollideShapeResult deepest;
    bool has_hit = false;

    void AddHit(const JPH::CollideShapeResult &hit) override
    {
        if (!has_hit || depth_of(hit) > depth_of(deepest))
            deepest = hit;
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
    JPH::Vec3 area = JPH::Vec3::sZero();
    for (JPH::uint i = 2; i < face.size(); i++)
        area += (face[i - 1] - face[0]).Cross(face[i] - face[0]);
    if (area.LengthSq() == 0)
        return Touch{to_vec3(rough), 0, false};
    const JPH::Vec3 exact = area.Normalized() * (area.Dot(rough) < 0 ? -1.0F : 1.0F);
    const float depth_in_plane = reach_along(collider, -exact) - exact.Dot(origin - face[0]);
    const bool is_on_face = depth_in_plane < depth_of(hit) + FACE_TOLERANCE;
    return Touch{to_vec3(is_on_face ? exact : rough), 0, is_on_face};
}

} // namespace

struct Space {
    Layers layers;
    JPH::TempAllocatorImplWithMallocFallback scratch{SCRATCH_BYTES};
    JPH::JobSystemSingleThreaded jobs{JPH::cMaxPhysicsJobs};
    JPH::PhysicsSystem system;
    JPH::uint stepped_bodies = 0;

    JPH::BodyInterface &bodies()
    {
        return system.GetBodyInterfaceNoLock();
    }
};

Space *space_create(void)
{
    start_jolt();
    Space *space = new Space;
    const Layers &layers = space->layers;
    space->system.Init(SPACE_MAX_BODIES, 0, MAX_BODY_PAIRS, MAX_CONTACTS, layers, layers, layers);
    space->system.SetGravity(to_metres(vec3(0, 0, -GRAVITY)));
    JPH::PhysicsSettings settings;
    settings.mPenetrationSlop = PENETRATION_SLOP * METRES_PER_UNIT;
    settings.mNumVelocitySteps =
        20; // with the usual ten, a stack of microbricks walks a quarter of its width
    space->system.SetPhysicsSettings(settings);
    return space;
}

void space_destroy(Space *space)
{
    delete space;
}

void space_step(Space *space, float seconds)
{
    // With nothing awake, a step only tidies up after bodies that came or went.
    const JPH::uint bodies = space->system.GetNumBodies();
    if (space->system.GetNumActiveBodies(JPH::EBodyType::RigidBody) != 0 || bodies != space->stepped_bodies)
        space->system.Update(seconds, 1, &space->scratch, &space->jobs);
    space->stepped_bodies = bodies;
}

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

bool colliders_overlap(const Collider *a, Pose a_pose, const Collider *b, Pose b_pose)
{
    b_pose.position = vec3_sub(b_pose.position, a_pose.position);
    a_pose.position = vec3(0, 0, 0);
    JPH::AnyHitCollisionCollector<JPH::CollideShapeCollector> hits;
    JPH::CollisionDispatch::sCollideShapeVsShape(to_shape(a), to_shape(b), JPH::Vec3::sOne(),
                                                 JPH::Vec3::sOne(), centre_transform(a, a_pose),
                                                 centre_transform(b, b_pose), {}, {}, {}, hits);
    return hits.HadHit();
}

BodyId body_create(Space *space, BodyKind kind, const Collider *collider, Pose pose, float mass)
{
    const bool is_static = kind == BODY_STATIC;
    JPH::BodyCreationSettings settings(to_shape(collider), to_metres(pose.position),
                                       to_rotation(pose.rotation),
                                       is_static ? JPH::EMotionType::Static : JPH::EMotionType::Dynamic,
                                       static_cast<JPH::ObjectLayer>(kind));
    settings.mOverrideMassProperties = JPH::EOverrideMassProperties::CalculateInertia;
    settings.mMassPropertiesOverride.mMass = mass;
    settings.mFriction = 0.6F;
    if (kind == BODY_LOOSE)
        settings.mMotionQuality = JPH::EMotionQuality::LinearCast;
    if (kind == BODY_WALKER) {
        settings.mAllowedDOFs = JPH::EAllowedDOFs::TranslationX | JPH::EAllowedDOFs::TranslationY |
                                JPH::EAllowedDOFs::TranslationZ;
        settings.mGravityFactor = settings.mLinearDamping = settings.mFriction = 0;
        settings.mAllowSleeping = false;
    }
    const JPH::BodyID id = space->bodies().CreateAndAddBody(
        settings, is_static ? JPH::EActivation::DontActivate : JPH::EActivation::Activate);
    if (id.IsInvalid())
        give_up("there are too many physical bodies");
    return id.GetIndexAndSequenceNumber() + 1;
}

void body_destroy(Space *space, BodyId body)
{
    space->bodies().RemoveBody(to_id(body));
    space->bodies().DestroyBody(to_id(body));
}

Vec3 body_position(const Space *space, BodyId body)
{
    return to_units(space->system.GetBodyInterfaceNoLock().GetPosition(to_id(body)));
}

Vec3 body_velocity(const Space *space, BodyId body)
{
    return to_units(space->system.GetBodyInterfaceNoLock().GetLinearVelocity(to_id(body)));
}

void body_launch(Space *space, BodyId body, Vec3 position, Vec3 velocity)
{
    space->bodies().SetPosition(to_id(body), to_metres(position), JPH::EActivation::Activate);
    space->bodies().SetLinearVelocity(to_id(body), to_metres(velocity));
}

void body_set_collider(Space *space, BodyId body, const Collider *collider)
{
    space->bodies().SetShape(to_id(body), to_shape(collider), false, JPH::EActivation::Activate);
}

void space_wake(Space *space, Bounds bounds)
{
    space->bodies().ActivateBodiesInAABox(JPH::AABox(to_metres(bounds.min), to_metres(bounds.max)),
                                          JPH::SpecifiedBroadPhaseLayerFilter(MOVING), {});
}

void space_visit_awake(Space *space, float seconds, void (*visit)(void *context, Bounds reach), void *context)
{
    JPH::BodyIDVector awake;
    space->system.GetActiveBodies(JPH::EBodyType::RigidBody, awake);
    for (const JPH::BodyID id : awake) {
        const JPH::Body *body = space->system.GetBodyLockInterfaceNoLock().TryGetBody(id);
        if (body->GetObjectLayer() != BODY_LOOSE)
            continue;
        JPH::AABox reach = body->GetWorldSpaceBounds(), later = reach;
        later.Translate(body->GetLinearVelocity() * seconds);
        reach.Encapsulate(later);
        reach.ExpandBy(JPH::Vec3::sReplicate(2 * METRES_PER_UNIT));
        visit(context, to_bounds(reach));
    }
}

// Working relative to `origin` keeps a result as exact far from the world's middle as near it.
static JPH::Mat44 transform_from(Vec3 origin, const Collider *collider, Vec3 position)
{
    return JPH::Mat44::sTranslation(to_metres(vec3_sub(position, origin)) +
                                    to_shape(collider)->GetCenterOfMass());
}

bool obstacles_sweep(Obstacles obstacles, const Collider *collider, Ray ray, float reach, Touch *touch)
{
    const JPH::Vec3 direction(ray.direction.x, ray.direction.y, ray.direction.z);
    const JPH::ShapeCast cast(to_shape(collider), JPH::Vec3::sOne(),
                              transform_from(ray.origin, collider, ray.origin),
                              direction * (reach * METRES_PER_UNIT));
    JPH::ShapeCastSettings settings;
    settings.mUseShrunkenShapeAndConvexRadius = settings.mReturnDeepestPoint = true;
    settings.mCollectFacesMode = JPH::ECollectFacesMode::CollectFaces;
    SweepCollector hits(direction);
    for (size_t i = 0; i < obstacles.count; i++) {
        const Obstacle &obstacle = obstacles.items[i];
        JPH::CollisionDispatch::sCastShapeVsShapeWorldSpace(
            cast, settings, to_shape(obstacle.collider), JPH::Vec3::sOne(), {},
            transform_from(ray.origin, obstacle.collider, obstacle.position), {}, {}, hits);
    }
    const JPH::ShapeCastResult &hit = hits.first;
    if (hit.mFraction > 1)
        return false;
    *touch = touch_of(collider, cast.mDirection * hit.mFraction, hit);
    touch->distance = hit.mFraction * reach;
    return true;
}

static void collide(Obstacles obstacles, const Collider *collider, Vec3 position,
                    const JPH::CollideShapeSettings &settings, JPH::CollideShapeCollector &hits)
{
    const JPH::Mat44 transform = transform_from(position, collider, position);
    for (size_t i = 0; i < obstacles.count && !hits.ShouldEarlyOut(); i++) {
        const Obstacle &obstacle = obstacles.items[i];
        JPH::CollisionDispatch::sCollideShapeVsShape(
            to_shape(collider), to_shape(obstacle.collider), JPH::Vec3::sOne(), JPH::Vec3::sOne(), transform,
            transform_from(position, obstacle.collider, obstacle.position), {}, {}, settings, hits);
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
    return true;
}

bool obstacles_overlap(Obstacles obstacles, const Collider *collider, Vec3 position)
{
    JPH::AnyHitCollisionCollector<JPH::CollideShapeCollector> hits;
    collide(obstacles, collider, position, {}, hits);
    return hits.HadHit();
}
