#include "proving.h"

#include "base/text.h"
#include "formats/save.h"
#include "world/survey.h"

#include <stdlib.h>
#include <string.h>

void check_range(const char *what, double value, double least, double most, const char *file, int line)
{
    if (value >= least && value <= most)
        return;
    print_error("%s is %g, and should be from %g to %g\n", what, value, least, most);
    _fail(file, line);
}

Game *proving_start(World *world)
{
    Game *game = course_enter(world);
    *course_player(game) = player_state_at(vec3(-3000, 3000, 0), 0, 0);
    return game;
}

World *corpus_world(const char *name)
{
    char *folder = shared_path("corpus"), *path = text_format("%s/%s", folder, name);
    World *world = NULL;
    assert_ok(world_load(path, NULL, &world, NULL, &error));
    assert_ok(world_settle(world, &error));
    free(path);
    free(folder);
    return world;
}

void keep_scene(Game *game, const char *name)
{
    const char *folder = getenv("BRICKYARD_SCENES");
    if (!folder)
        return;
    char *path = text_format("%s/%s.brz", folder, name);
    World *snapshot = game_snapshot(game);
    assert_ok(world_write(snapshot, path, FORMAT_BRZ, NULL, &error));
    world_destroy(snapshot);
    free(path);
}

BrickId find_component(const World *world, const char *type, int skipped)
{
    for (BrickId id = 1; id < world_next_brick_id(world); id++) {
        const Fittings *fittings = world_brick_state(world, id, NULL).fittings;
        for (size_t i = 0; fittings && i < fittings->components.count; i++)
            if (strstr(catalog_text(world_catalog(world), fittings->components.items[i].type), type) &&
                skipped-- == 0)
                return id;
    }
    return 0;
}

GridId grid_of(const Game *game, BrickId brick)
{
    GridId grid = 0;
    assert_true(world_brick_state(game->world, brick, &grid).exists);
    return grid;
}

Vec3 brick_centre(const Game *game, BrickId brick)
{
    return pose_apply(world_grid_pose(game->world, grid_of(game, brick)),
                      vec3_of(world_brick_state(game->world, brick, NULL).brick.position));
}

uint32_t held_by(const Game *game, BrickId joint)
{
    const Fittings *fittings = world_brick_state(game->world, joint, NULL).fittings;
    return fittings && fittings->joints.count ? fittings->joints.items[0].entity : 0;
}

static Pose offset_of(const World *world, BrickId joint)
{
    const Mount mount = mount_of(world, joint);
    const Joint held = world_brick_state(world, joint, NULL).fittings->joints.items[0];
    return pose_mul(pose_inverse(pose_mul(world_grid_pose(world, mount.grid), mount.frame)),
                    pose_mul(world_grid_pose(world, held.entity), pose_inverse(held.rest)));
}

JointTravel travel_of(const Game *game, BrickId joint)
{
    return travel_toward(offset_of(game->world, joint));
}

float worst_joint_gap(const World *world)
{
    AttachmentList ties = world_attachments(world);
    float worst = 0;
    for (size_t i = 0; i < ties.count; i++) {
        const Mount mount = mount_of(world, ties.items[i].brick);
        if (ties.items[i].is_chip || !mount.joint)
            continue;
        Vec3 off = offset_of(world, ties.items[i].brick).position;
        off.x -= mount.joint->role == JOINT_WHEEL ? off.x : float_clamp(off.x, mount.least, mount.most);
        worst = float_max(worst, vec3_length(off));
    }
    array_free(&ties);
    return worst;
}

float fastest_speed(const World *world)
{
    float fastest = 0;
    for (size_t i = 0; i < world_entity_count(world); i++)
        fastest = float_max(fastest, vec3_length(world_entity_at(world, i)->velocity));
    return fastest;
}

void work(Game *game, BrickId device)
{
    Member *member = game->members.items[0];
    const Vec3 point = brick_centre(game, device);
    const PlayerState before = member->player.state;
    for (int i = 0; i < 26 * 4; i++) {
        const Vec3 eye = vec3_add_scaled(point, direction_of((float)i * PI / 4, (float)(i / 8 % 3) * PI / 5),
                                         (float)(60 >> i / 26));
        member->player.state = player_state_at(vec3_sub(eye, vec3(0, 0, before.eye_height)), 0, 0);
        if (device_in_reach(game->world, player_eye(&member->player.state), point).brick != device)
            continue;
        assert_ok(game_interact(game, member, point, &error));
        if (!member->player.state.seat)
            member->player.state = before;
        return;
    }
    fail_msg("brick %u cannot be reached", device);
}

uint32_t board(Game *game)
{
    work(game, find_component(game->world, "Internal_Seat", 0));
    assert_true(course_player(game)->seat);
    return course_player(game)->carrier;
}

EntityMotion motion_of(const Game *game, uint32_t entity)
{
    assert_non_null(world_entity(game->world, entity));
    return entity_motion(world_entity(game->world, entity));
}

Vec3 axis_of(const Game *game, uint32_t entity, Side side)
{
    return quat_rotate(world_grid_pose(game->world, entity).rotation, vec3_of(side_direction(side)));
}

float speed_along(const Game *game, uint32_t entity, Side side)
{
    return vec3_dot(motion_of(game, entity).velocity, axis_of(game, entity, side));
}
