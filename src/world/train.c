#include "world/train.h"

void train_shape_free(TrainShape *shape)
{
    array_free(&shape->links);
    free(shape->freedoms.ratios);
    free(shape->offsets);
    *shape = (TrainShape){0};
}

uint32_t train_shape_key(const TrainShape *shape)
{
    for (size_t i = 0; i < shape->links.count; i++)
        if (shape->links.items[i].entity)
            return shape->links.items[i].entity;
    return 0;
}

Pose link_pose(const TrainLink *link, Pose frame, double travel)
{
    const JointTravel own = link->slides ? (JointTravel){(float)travel, 0}
                                         : (JointTravel){0, (float)remainder(travel, FULL_TURN)};
    const Pose pose = pose_mul(pose_mul(frame, mount_motion(own)), link->rest);
    return (Pose){pose.position, quat_normalize(pose.rotation)};
}

void train_move(const TrainShape *shape, const double *amounts, const double *speeds, EntityMotion *motions)
{
    for (size_t i = 0; i < shape->links.count; i++) {
        const TrainLink *link = &shape->links.items[i];
        const EntityMotion parent = motions[link->parent == NO_LINK ? i : link->parent];
        const Pose frame = pose_mul(parent.pose, link->frame),
                   pose = link_pose(link, frame, shape->offsets[i] + link_share(shape->freedoms, i, amounts));
        const Vec3 own = vec3_scale(quat_rotate(frame.rotation, link->slides ? vec3(1, 0, 0) : vec3(0, 0, 1)),
                                    (float)link_share(shape->freedoms, i, speeds));
        motions[i] = (EntityMotion){
            pose,
            vec3_add(motion_velocity_at(parent, pose.position),
                     link->slides ? own : vec3_cross(own, vec3_sub(pose.position, frame.position))),
            link->slides ? parent.angular_velocity : vec3_add(parent.angular_velocity, own), false};
    }
}
