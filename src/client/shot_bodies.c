// What a shot shows of entities: the manipulator's, the finder's and the debug views'.
#include "client/shot.h"
#include "tools/assembling.h"
#include "world/stock_gates.h"

enum {
    COLOR_AWAKE = 0xff3b30,
    COLOR_ASLEEP = 0x4ade6a,
    COLOR_FROZEN = 0x5ac8ff,
    COLOR_CHOSEN = 0xffe27a,
    COLOR_INERTIA = 0xff70e0
};
enum { MOST_BOXES = 2000, MOST_COLLIDERS = 12, MOST_PARTS = 200, COLLIDER_REACH = 700, AXIS_LENGTH = 12 };

void shot_add_entity(Shot *shot, const World *world, uint32_t entity_index, uint32_t color,
                     bool shows_through)
{
    const Entity *entity = world_entity(world, entity_index);
    if (entity)
        array_push(&shot->outlines, (Outline){entity_pose(entity), entity_box(world, entity), rgb_hex(color),
                                              .shows_through = shows_through});
}

void shot_add_manipulator(Shot *shot, const Play *play, const Sight *sight)
{
    const Manipulating *manipulating = &play->building.manipulating;
    const Entity *aimed = world_entity(sight->world, sight->entity.index);
    if (manipulating->held.index || manipulating->marked)
        shot_add_entity(shot, sight->world, manipulating->held.index | manipulating->marked, COLOR_CHOSEN,
                        false);
    else if (aimed)
        shot_add_entity(shot, sight->world, aimed->index, aimed->is_frozen ? COLOR_FROZEN : 0xffffff, false);
    if (manipulating->marked && joint_aimed_at(sight->world, &sight->aim))
        array_push(&shot->outlines, (Outline){world_grid_pose(sight->world, sight->aim.grid),
                                              brick_box(world_catalog(sight->world), &sight->aim.brick),
                                              rgb_hex(COLOR_ASLEEP), .tint = 0.4F});
}

// The solid box that has the same inertia about those axes.
static Box inertia_box(Mass mass)
{
    const Vec3 moments =
        vec3(mass.inertia.columns[0].x, mass.inertia.columns[1].y, mass.inertia.columns[2].z);
    Int3 half;
    for (int axis = 0; axis < 3; axis++)
        half.axis[axis] = (int32_t)lroundf(sqrtf(float_max(
            1.5F * (moments.x + moments.y + moments.z - 2 * moments.axis[axis]) / mass.kilograms, 0)));
    return box_around(int3(0, 0, 0), half);
}

// With a label, unless `play` is NULL.
static void add_collider(Shot *shot, const Play *play, const Entity *entity, const ShownCollider *shown)
{
    const Pose pose = entity_pose(entity),
               centre = {pose_apply(pose, shown->facts.mass.centre), pose.rotation};
    for (size_t i = 0; i < shown->parts.count && i < MOST_PARTS; i++) {
        Bounds part = shown->parts.items[i].bounds;
        array_push(&shot->outlines, (Outline){pose, box_enclosing(part), rgb_hex(0xffffff), .fade = 0.6F});
    }
    const size_t first_axis = shot->outlines.count;
    shot_add_guides(shot, pose, vec3(0, 0, 0), 1 << SIDE_X_POS | 1 << SIDE_Y_POS | 1 << SIDE_Z_POS,
                    AXIS_LENGTH, -1);
    for (size_t i = first_axis; i < shot->outlines.count; i++) {
        shot->outlines.items[i].fade = 0;
        shot->outlines.items[i].shows_through = true;
    }
    array_push(&shot->outlines,
               (Outline){centre, inertia_box(shown->facts.mass), rgb_hex(COLOR_INERTIA), 0.2F, 0, true});
    array_push(&shot->outlines, (Outline){centre, box_around(int3(0, 0, 0), int3(1, 1, 1)),
                                          rgb_hex(COLOR_CHOSEN), 0, 1, true});
    if (play)
        shot_add_label(
            shot, play, vec3_add(centre.position, vec3(0, 0, 4)),
            (Label){
                .text = shown->text, .color = {246, 248, 252}, .dot = rgb_hex(COLOR_CHOSEN), .opacity = 1});
}

typedef struct {
    const Entity *entity;
    float distance;
} Candidate;

static int nearest_first(const void *a, const void *b)
{
    return COMPARE(((const Candidate *)a)->distance, ((const Candidate *)b)->distance);
}

void shot_add_body_view(Shot *shot, BodyView *view, Physics *physics, Vec3 eye, float reach, Play *labelled)
{
    const World *world = physics_world(physics);
    uint32_t aimed = 0;
    if (labelled)
        aimed = aim_at_entity(world, play_ray(labelled),
                              (Aim[]){aim_along(world, play_ray(labelled), TOOL_REACH, 0)})
                    .index;
    ARRAY(Candidate) all = {0};
    for (size_t i = 0; i < world_entity_count(world); i++) {
        const Entity *entity = world_entity_at(world, i);
        if (!entity_is_microchip(world_catalog(world), entity))
            array_push(&all, (Candidate){entity, vec3_length(vec3_sub(entity->pose.position, eye))});
    }
    array_sort(&all, nearest_first);
    for (size_t i = 0; i < all.count && i < MOST_BOXES; i++) {
        const Entity *entity = all.items[i].entity;
        if (view->mode == BODY_VIEW_ENTITIES)
            shot_add_entity(shot, world, entity->index,
                            entity->is_frozen   ? COLOR_FROZEN
                            : entity->is_asleep ? COLOR_ASLEEP
                                                : COLOR_AWAKE,
                            true);
        else if (i < MOST_COLLIDERS && all.items[i].distance < reach)
            add_collider(shot, (aimed ? entity->index == aimed : i == 0) ? labelled : NULL, entity,
                         body_view_collider(view, physics, entity));
    }
    array_free(&all);
}

void shot_add_bodies(Shot *shot, Play *play)
{
    if (play->screen == SCREEN_FINDER)
        shot_add_entity(shot, play->replica.world, play->browsing.finding.chosen, COLOR_CHOSEN, true);
    if (play->body_view.mode != BODY_VIEW_OFF)
        shot_add_body_view(shot, &play->body_view, movement_physics(play->replica.movement),
                           play->player.position, COLLIDER_REACH, play);
}
