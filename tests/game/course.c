#include "course.h"

#include "support/test.h"
#include "world/query.h"

Brick block_of(const World *world, Int3 from, Int3 to)
{
    const Int3 size = int3_sub(to, from), half = int3(size.x / 2, size.y / 2, size.z / 2);
    return brick_of(world, "PB_DefaultMicroBrick", half, int3_add(from, half));
}

BrickId place_block(World *world, Int3 from, Int3 to)
{
    return place_brick(world, GRID_MAIN, block_of(world, from, to));
}

Member *course_join(Game *game, const char *name)
{
    Member *member = NULL;
    assert_ok(game_join(game, (Uuid){{1, 2, 3, 4}}, name, &member, &error));
    return member;
}

Game *course_enter(World *world)
{
    Game *game = game_create(world, NULL, 0);
    course_join(game, "Ada");
    return game;
}

Game *course_start(World *world, Vec3 feet)
{
    Game *game = course_enter(world);
    *course_player(game) = player_state_at(feet, 0, 0);
    course_hold(game, STILL, 3);
    return game;
}

PlayerState *course_player(const Game *game)
{
    return &game->members.items[0]->player.state;
}

Vec3 course_hold(Game *game, PlayerInput input, int ticks)
{
    game->members.items[0]->input = (InputLatch){.latest = input};
    for (int tick = 0; tick < ticks; tick++)
        game_tick(game);
    return course_player(game)->position;
}

bool course_walk_to(Game *game, float x, float y)
{
    for (int tick = 0; tick < 20 * TICKS_PER_SECOND; tick++) {
        const Vec3 at = course_player(game)->position;
        if (hypotf(x - at.x, y - at.y) < 4)
            return true;
        course_hold(game, (PlayerInput){.forward = 1, .yaw = atan2f(y - at.y, x - at.x)}, 1);
    }
    return false;
}

PlayerInput random_input(Random *random, uint8_t allowed_buttons)
{
    PlayerInput input = {.forward = random_between(random, 0, 5) ? 1 : 0};
    input.right = (float)random_between(random, -1, 1);
    input.yaw = 2 * PI * random_unit(random);
    input.pitch = 2 * random_unit(random) - 1.2F;
    const uint64_t bits = random_next(random);
    input.buttons = (uint8_t)(bits & bits >> 8 & allowed_buttons);
    return input;
}

static bool lets_players_through(const void *world, BrickId id)
{
    Brick brick;
    return !world_get(world, id, &brick) || !(brick.traits.flags & BRICK_STOPS_PLAYER);
}

bool is_inside_bricks(const World *world, const PlayerState *state)
{
    const int32_t half_height = (int32_t)player_height(state) / 2;
    const Vec3 feet = state->position;
    const Int3 centre =
        int3((int32_t)lroundf(feet.x), (int32_t)lroundf(feet.y), (int32_t)lroundf(feet.z) + half_height);
    const Brick body = brick_of(world, "PB_DefaultPole",
                                int3(PLAYER_RADIUS - 2, PLAYER_RADIUS - 2, half_height - 1), centre);
    return feet.z < -0.5F || world_find_overlap(world, GRID_MAIN, &body, lets_players_through, world);
}
