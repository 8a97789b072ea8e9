#include "client/driving.h"

enum { MOST_REPLAYED_TICKS = 60, MOST_UNCHECKED = 10 };

#define TOLERANCE 0.25F // units
#define TURN_TOLERANCE 0.004F
#define EASING_SECONDS 0.15F
#define MOST_EASED_ERROR 300.0F

void driving_stop(Driving *driving)
{
    machines_destroy(driving->machines);
    if (driving->physics)
        physics_destroy(driving->physics);
    array_free(&driving->bodies);
    *driving = (Driving){0};
}

// A passenger, or the driver of something that is frozen or anchored, is shown the server's vehicle.
static bool is_predicted(const Driving *driving, BodyFacts *vehicle)
{
    return driving->machines && machines_engine_of(driving->machines, driving->seat) &&
           machines_facts(driving->machines, driving->vehicle, vehicle) && vehicle->is_loose &&
           !vehicle->is_anchored;
}

static EntityMotion motion_of(const Driving *driving, uint32_t index)
{
    BodyFacts facts = {.motion.pose = pose_identity()};
    machines_facts(driving->machines, index, &facts);
    return facts.motion;
}

static void note_bodies(Driving *driving)
{
    EntityList all = {0};
    machines_list_assembly(driving->machines, driving->vehicle, &all);
    driving->bodies.count = 0;
    for (size_t i = 0; i < all.count; i++)
        array_push(&driving->bodies, (DrivenBody){all.items[i], motion_of(driving, all.items[i]).pose});
    array_free(&all);
}

bool driving_follow_seat(Driving *driving, const World *world, const PlayerState *state)
{
    const BrickId seat = state->carrier ? state->seat : 0;
    const bool was_driving = driving->seat;
    if (seat == driving->seat)
        return false;
    driving_stop(driving);
    if (!seat)
        return was_driving;
    *driving = (Driving){physics_create(world, CONTACTS_OF_A_CLIENT), .seat = seat, .vehicle = state->carrier,
                         .shown_error = pose_identity(), .unchecked = MOST_UNCHECKED};
    driving->machines = machines_create_around(driving->physics, driving->vehicle);
    note_bodies(driving);
    return was_driving;
}

void driving_world_changed(Driving *driving, const ChangeList *changes)
{
    if (!driving->machines)
        return;
    physics_world_changed(driving->physics, changes);
    machines_world_changed(driving->machines, changes, false);
}

static void note_tick(Driving *driving, uint32_t sequence)
{
    driving->ticks[sequence % PREDICTION_LENGTH].engine =
        machines_engine_state(driving->machines, machines_engine_of(driving->machines, driving->seat));
    driving->ticks[sequence % PREDICTION_LENGTH].pose = motion_of(driving, driving->vehicle).pose;
}

static void run(Driving *driving, const Prediction *player, uint32_t sequence)
{
    note_bodies(driving);
    machines_sit(driving->machines, driving->seat,
                 driver_input_of(&player->ticks[sequence % PREDICTION_LENGTH].input));
    machines_step(driving->machines);
    note_tick(driving, sequence);
}

void driving_step(Driving *driving, const Prediction *player)
{
    BodyFacts vehicle;
    if (is_predicted(driving, &vehicle))
        run(driving, player, player->sequence);
}

// A body that the snapshot had no room for keeps its place on the vehicle.
static void rewind_to(Driving *driving, const BodyTracks *tracks, EntityMotion truth)
{
    machines_place(driving->machines, driving->vehicle, truth.pose);
    machines_set_velocity(driving->machines, driving->vehicle, truth.velocity, truth.angular_velocity);
    note_bodies(driving);
    EntityMotion motion;
    for (size_t i = 0; i < driving->bodies.count; i++)
        if (body_tracks_newest(tracks, driving->bodies.items[i].index, &motion))
            machines_set_motion(driving->machines, driving->bodies.items[i].index, motion);
    note_bodies(driving);
}

void driving_check(Driving *driving, const Prediction *player, const BodyTracks *tracks,
                   uint32_t input_sequence)
{
    BodyFacts vehicle;
    EntityMotion truth;
    if (!is_predicted(driving, &vehicle) || input_sequence > player->sequence ||
        !body_tracks_newest(tracks, driving->vehicle, &truth))
        return;
    const uint32_t from = player->sequence - input_sequence > MOST_REPLAYED_TICKS
                              ? player->sequence - MOST_REPLAYED_TICKS
                              : input_sequence;
    const Pose predicted = driving->ticks[from % PREDICTION_LENGTH].pose;
    const bool agrees = vec3_length(vec3_sub(predicted.position, truth.pose.position)) < TOLERANCE &&
                        vec3_length(turn_between(predicted.rotation, truth.pose.rotation)) < TURN_TOLERANCE;
    if (agrees && driving->unchecked++ < MOST_UNCHECKED)
        return;
    driving->unchecked = 0;
    rewind_to(driving, tracks, truth);
    machines_set_engine_state(driving->machines, machines_engine_of(driving->machines, driving->seat),
                              driving->ticks[from % PREDICTION_LENGTH].engine);
    note_tick(driving, from);
    for (uint32_t sequence = from; sequence++ < player->sequence;)
        run(driving, player, sequence);
    const Pose shown = pose_mul(vehicle.motion.pose, driving->shown_error);
    driving->shown_error = pose_mul(pose_inverse(motion_of(driving, driving->vehicle).pose), shown);
    if (vec3_length(driving->shown_error.position) > MOST_EASED_ERROR)
        driving->shown_error = pose_identity();
}

void driving_show(Driving *driving, World *world, float fraction, float seconds)
{
    BodyFacts vehicle;
    if (!is_predicted(driving, &vehicle))
        return;
    driving->shown_error =
        pose_between(pose_identity(), driving->shown_error, expf(-seconds / EASING_SECONDS));
    const bool is_settled = vec3_length(driving->shown_error.position) < 0.002F &&
                            vec3_length(turn_between(quat_identity(), driving->shown_error.rotation)) < 1e-4F;
    const Pose easing = is_settled ? pose_identity()
                                   : pose_mul(pose_mul(vehicle.motion.pose, driving->shown_error),
                                              pose_inverse(vehicle.motion.pose));
    for (size_t i = 0; i < driving->bodies.count; i++) {
        const DrivenBody *body = &driving->bodies.items[i];
        const Entity *entity = world_entity(world, body->index);
        BodyFacts facts;
        if (!entity || !machines_facts(driving->machines, body->index, &facts))
            continue;
        if (!is_settled || !facts.motion.is_asleep)
            facts.motion.pose = pose_mul(easing, pose_between(body->before, facts.motion.pose, fraction));
        if (!poses_equal(entity->pose, facts.motion.pose))
            world_move_entity(world, body->index, facts.motion);
    }
}
