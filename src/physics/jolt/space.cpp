#include "physics/jolt/jolt.hpp"

extern "C" {
#include "physics/processor.h"
}

#include <Jolt/Core/Factory.h>
#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/RegisterTypes.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>

namespace
{

constexpr JPH::uint AWAKE_WORTH_THREADS = 48, MANY_NEW_BODIES = 128;
constexpr float MOST_CARRIED = 8; // times a body's own mass
constexpr float SQUARE_METRES = METRES_PER_UNIT * METRES_PER_UNIT;

[[noreturn]] void give_up(const char *cause)
{
    fprintf(stderr, "brickyard: %s\n", cause);
    abort();
}

// The caller gets a reference.
Collider *collider_for(const BodyDef &def)
{
    return def.collider && def.kind != BODY_LOOSE ? collider_retain(const_cast<Collider *>(def.collider))
                                                  : collider_with_centre(def.collider, def.mass.centre);
}

void give_mass(JPH::BodyCreationSettings &settings, const Mass &mass)
{
    settings.mOverrideMassProperties = JPH::EOverrideMassProperties::MassAndInertiaProvided;
    settings.mMassPropertiesOverride.mMass = mass.kilograms;
    settings.mMassPropertiesOverride.mInertia = JPH::Mat44::sIdentity();
    for (JPH::uint i = 0; i < 3; i++)
        settings.mMassPropertiesOverride.mInertia.SetColumn3(i, to_metres(mass.inertia.columns[i]) *
                                                                    METRES_PER_UNIT);
}

} // namespace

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

Space *space_create(uint32_t most_contacts)
{
    start_jolt();
    // Jolt takes about a kilobyte of scratch for each contact that there may be.
    Space *space = new Space((2 << 20) + most_contacts * 1024);
    const Layers &layers = space->layers;
    space->partings.SetEmbedded();
    space->system.Init(SPACE_MAX_BODIES, 0, 2 * most_contacts, most_contacts, layers, layers, layers);
    space->system.SetGravity(to_metres(vec3(0, 0, -GRAVITY)));
    space->system.SetContactListener(&space->seams);
    JPH::PhysicsSettings settings;
    settings.mPenetrationSlop = PENETRATION_SLOP * METRES_PER_UNIT;
    settings.mNumVelocitySteps = 10;
    space->system.SetPhysicsSettings(settings);
    return space;
}

void space_destroy(Space *space)
{
    delete space;
}

void space_set_threads(Space *space, int threads)
{
#ifdef __SANITIZE_THREAD__
    threads = 1; // the library is not built for it, so it would not see how Jolt's jobs wait for each other
#endif
    space->threads = threads;
    space->pool.reset();
}

void space_keep_seams(Space *space)
{
    space->system.SetContactListener(nullptr);
}

void space_step(Space *space, float seconds)
{
    // With nothing awake, a step only tidies up after bodies that came or went.
    const JPH::uint bodies = space->system.GetNumBodies(),
                    awake = space->system.GetNumActiveBodies(JPH::EBodyType::RigidBody);
    const bool shares = space->threads > 1 && awake >= AWAKE_WORTH_THREADS;
    if (shares && !space->pool)
        space->pool = std::make_unique<JPH::JobSystemThreadPool>(
            JPH::cMaxPhysicsJobs, JPH::cMaxPhysicsBarriers, space->threads - 1);
    // Bodies that come one by one make a chain of the broad phase's tree, which each of them would walk.
    if (bodies > space->stepped_bodies + MANY_NEW_BODIES)
        space->system.OptimizeBroadPhase();
    if (awake != 0 || bodies != space->stepped_bodies)
        space->system.Update(seconds, 1, &space->scratch,
                             shares ? static_cast<JPH::JobSystem *>(space->pool.get()) : &space->own_thread);
    space->stepped_bodies = bodies;
}

void space_part(Space *space, uint32_t tag, uint32_t other_tag, bool are_parted)
{
    if (are_parted)
        map_put(&space->partings.pairs, Partings::key(tag, other_tag), 0);
    else
        map_remove(&space->partings.pairs, Partings::key(tag, other_tag));
}

void space_wake(Space *space, Bounds bounds)
{
    space->bodies().ActivateBodiesInAABox(JPH::AABox(to_metres(bounds.min), to_metres(bounds.max)),
                                          JPH::SpecifiedBroadPhaseLayerFilter(Layers::MOVING),
                                          JPH::SpecifiedObjectLayerFilter(BODY_LOOSE));
}

static JPH::BodyIDVector awake_in(const Space *space)
{
    JPH::BodyIDVector awake;
    if (space->system.GetNumActiveBodies(JPH::EBodyType::RigidBody))
        space->system.GetActiveBodies(JPH::EBodyType::RigidBody, awake);
    if (!std::is_sorted(awake.begin(), awake.end())) // threads leave them in any order
        std::sort(awake.begin(), awake.end());
    return awake;
}

void space_visit_awake_tags(Space *space, void (*visit)(void *context, uint32_t tag), void *context)
{
    for (const JPH::BodyID id : awake_in(space))
        if (space->tags[id.GetIndex()] != Space::NO_TAG)
            visit(context, space->tags[id.GetIndex()]);
}

void space_visit_awake(Space *space, float seconds, void (*visit)(void *context, Bounds reach), void *context)
{
    const JPH::BodyIDVector awake = awake_in(space);
    const JPH::BodyLockInterfaceNoLock &all = space->system.GetBodyLockInterfaceNoLock();
    JPH::Array<const JPH::Body *> bodies(awake.size());
    // In a loop of its own, so that the misses of the cache overlap.
    std::transform(awake.begin(), awake.end(), bodies.begin(), [&](JPH::BodyID id) {
        const JPH::Body *body = all.TryGetBody(id);
        __builtin_prefetch(body->GetMotionPropertiesUnchecked());
        return body;
    });
    for (const JPH::Body *body : bodies) {
        if (body->GetObjectLayer() == BODY_WALKER)
            continue;
        JPH::AABox reach = body->GetWorldSpaceBounds(), later = reach;
        later.Translate(body->GetLinearVelocity() * seconds);
        reach.Encapsulate(later);
        reach.ExpandBy(JPH::Vec3::sReplicate(2 * METRES_PER_UNIT));
        visit(context, to_bounds(reach));
    }
}

BodyId body_create(Space *space, const BodyDef *def)
{
    const JPH::EMotionType motion = def->kind == BODY_STATIC ? JPH::EMotionType::Static
                                    : def->kind == BODY_LED  ? JPH::EMotionType::Kinematic
                                                             : JPH::EMotionType::Dynamic;
    Collider *collider = collider_for(*def);
    JPH::BodyCreationSettings settings(to_shape(collider), to_metres(def->pose.position),
                                       to_rotation(def->pose.rotation), motion,
                                       static_cast<JPH::ObjectLayer>(def->kind));
    collider_release(collider);
    give_mass(settings, def->mass);
    settings.mCollisionGroup = JPH::CollisionGroup(&space->partings, def->tag, def->channel);
    settings.mUserData = def->tile_half;
    // Jolt takes the root of the product of two bodies' frictions.
    settings.mFriction = def->grip > 0 ? def->grip * def->grip / USUAL_GRIP : USUAL_GRIP;
    settings.mRestitution = def->bounce;
    settings.mGravityFactor = def->is_weightless ? 0 : 1;
    settings.mLinearDamping = 0;
    settings.mAngularDamping = def->rolling_drag;
    settings.mMaxLinearVelocity = MOST_BODY_SPEED * METRES_PER_UNIT;
    settings.mMaxAngularVelocity = MOST_BODY_SPIN;
    if (def->is_small) {
        settings.mMotionQuality = JPH::EMotionQuality::LinearCast;
        settings.mNumVelocityStepsOverride =
            20; // with the usual ten, a stack of microbricks walks a quarter of its width
    }
    if (def->kind == BODY_WALKER) {
        settings.mAllowedDOFs = JPH::EAllowedDOFs::TranslationX | JPH::EAllowedDOFs::TranslationY |
                                JPH::EAllowedDOFs::TranslationZ;
        settings.mGravityFactor = settings.mFriction = 0;
        settings.mAllowSleeping = false;
    }
    const bool moves = motion == JPH::EMotionType::Dynamic && !def->is_asleep;
    const JPH::BodyID id = space->bodies().CreateAndAddBody(settings, moves ? JPH::EActivation::Activate
                                                                            : JPH::EActivation::DontActivate);
    if (id.IsInvalid())
        give_up("there are too many physical bodies");
    space->tags.resize(std::max<size_t>(space->tags.size(), id.GetIndex() + 1));
    space->tags[id.GetIndex()] = def->kind == BODY_WALKER ? Space::NO_TAG : def->tag;
    return id.GetIndexAndSequenceNumber() + 1;
}

void body_destroy(Space *space, BodyId body)
{
    space->bodies().RemoveBody(to_id(body));
    space->bodies().DestroyBody(to_id(body));
}

EntityMotion body_motion(const Space *space, BodyId body)
{
    const JPH::Body &own = space->body(body);
    const JPH::Vec3 to_origin = -(own.GetRotation() * own.GetShape()->GetCenterOfMass());
    return EntityMotion{Pose{to_units(own.GetPosition()), to_quat(own.GetRotation())},
                        to_units(own.GetPointVelocityCOM(to_origin)), to_vec3(own.GetAngularVelocity()),
                        !own.IsActive()};
}

Bounds body_extent(const Space *space, BodyId body)
{
    return to_bounds(space->body(body).GetWorldSpaceBounds());
}

void body_set_velocity(Space *space, BodyId body, Vec3 velocity, Vec3 angular_velocity)
{
    JPH::Body &own = space->body(body);
    own.SetAngularVelocityClamped(to_jolt(angular_velocity));
    own.SetLinearVelocityClamped(
        to_metres(velocity) +
        own.GetAngularVelocity().Cross(own.GetRotation() * own.GetShape()->GetCenterOfMass()));
    if (!own.GetLinearVelocity().IsNearZero() || !own.GetAngularVelocity().IsNearZero())
        body_wake(space, body);
}

void body_place(Space *space, BodyId body, Pose pose)
{
    space->bodies().SetPositionAndRotation(to_id(body), to_metres(pose.position), to_rotation(pose.rotation),
                                           JPH::EActivation::DontActivate);
}

void body_lead(Space *space, BodyId body, Pose pose, float seconds)
{
    space->bodies().MoveKinematic(to_id(body), to_metres(pose.position), to_rotation(pose.rotation), seconds);
}

void body_set_collider(Space *space, BodyId body, const Collider *collider)
{
    Collider *nothing = collider ? nullptr : collider_with_centre(nullptr, vec3(0, 0, 0));
    space->bodies().SetShape(to_id(body), to_shape(collider ? collider : nothing), false,
                             JPH::EActivation::Activate);
    collider_release(nothing);
}

void body_wake(Space *space, BodyId body)
{
    space->bodies().ActivateBody(to_id(body));
}

void body_stop(Space *space, BodyId body)
{
    space->bodies().DeactivateBody(to_id(body));
}

bool body_is_awake(const Space *space, BodyId body)
{
    return space->body(body).IsActive();
}

void body_push(Space *space, BodyId body, Vec3 impulse, Vec3 point)
{
    JPH::Body &own = space->body(body);
    if (own.IsDynamic() && own.IsActive() && vec3_is_finite(impulse))
        own.AddImpulse(to_metres(impulse), to_metres(point));
}

void body_twist(Space *space, BodyId body, Vec3 angular_impulse)
{
    JPH::Body &own = space->body(body);
    if (own.IsDynamic() && own.IsActive() && vec3_is_finite(angular_impulse))
        own.AddAngularImpulse(to_jolt(angular_impulse) * SQUARE_METRES);
}

// The velocity that a unit impulse at that point gives the point.
static Mat3 give_at(const JPH::Body &own, Vec3 point)
{
    const JPH::Mat44 arm = JPH::Mat44::sCrossProduct(to_metres(point) - own.GetCenterOfMassPosition());
    return to_mat3(JPH::Mat44::sScale(own.GetMotionProperties()->GetInverseMass()) -
                       arm.Multiply3x3(own.GetInverseInertia()).Multiply3x3(arm),
                   1);
}

Vec3 body_carry(Space *space, BodyId body, Vec3 point, float kilograms, Vec3 velocity)
{
    const JPH::Body &own = space->body(body);
    if (!own.IsActive())
        return vec3(0, 0, 0);
    const float give = std::max(1 / kilograms, own.GetMotionProperties()->GetInverseMass() / MOST_CARRIED);
    const Vec3 impulse = mat3_solve(mat3_add_scaled(give_at(own, point), mat3_diagonal(vec3(1, 1, 1)), give),
                                    vec3_sub(velocity, to_units(own.GetPointVelocity(to_metres(point)))));
    body_push(space, body, impulse, point);
    return vec3_add_scaled(velocity, impulse, -give);
}

float body_meet(Space *space, BodyId body, Vec3 point, Vec3 direction, float kilograms, float speed)
{
    const JPH::Body &own = space->body(body);
    const float closing = speed - vec3_dot(to_units(own.GetPointVelocity(to_metres(point))), direction);
    const float impulse =
        closing / (1 / kilograms + vec3_dot(direction, mat3_apply(give_at(own, point), direction)));
    body_wake(space, body);
    body_push(space, body, vec3_scale(direction, impulse), point);
    return speed - impulse / kilograms;
}
