// Asking for a way, and following it.
#include "game/doors.h"
#include "game/records.h"
#include "world/water.h"

enum {
    WORK_IN_A_TICK = 3000,
    FIRST_WORK = 8000, // a search that needs more is asked again with more, behind the others
    MOST_WORK = 512000,
    MOST_TILES = 12000,
    WORK_TO_A_TICK = 64, // of waiting in line
};
enum { ASKING_TICKS = 20, CHECK_TICKS = 24, DOOR_TICKS = 8, FIRST_RETRY_TICKS = 120 };
enum { ARRIVED = 4, GOAL_SLACK = 16, DOOR_REACH = 34, RETRY_REACH = 4000 }; // units

static float level_distance(Vec3 a, Vec3 b)
{
    return hypotf(a.x - b.x, a.y - b.y);
}

static void ask(const Game *game, Walk *walk)
{
    walk->asked_at = walk->is_asking ? walk->asked_at : game->tick;
    walk->is_asking = true;
    walk->retry_at = 0;
}

void walk_to(const Game *game, Member *member, Vec3 goal, bool is_casual)
{
    Walk *walk = &member->bot->walk;
    const Vec3 feet = member->player.state.position;
    const float moved = vec3_length(vec3_sub(goal, walk->question.to));
    if (!walk->has_goal || (moved > float_max(GOAL_SLACK, 0.2F * level_distance(goal, feet)) &&
                            game->tick >= walk->asked_at + ASKING_TICKS)) {
        walk->has_goal = true;
        walk->is_casual = is_casual;
        walk->failures = walk->question.shunned_count = 0;
        walk->question.to = goal;
        walk->question.most_work = FIRST_WORK;
        ask(game, walk);
    } else if (walk->retry_at ? game->tick >= walk->retry_at
                              : !walk->path.count && !walk->is_asking &&
                                    game->tick >= walk->asked_at + FIRST_RETRY_TICKS &&
                                    level_distance(goal, feet) > 3 * GOAL_SLACK) {
        ask(game, walk); // or it was there, and has been pushed off
    }
}

void walk_stop(Walk *walk)
{
    walk->has_goal = walk->is_asking = false;
    walk->path.count = walk->retry_at = 0;
}

bool walk_has_failed(const Walk *walk)
{
    return walk->retry_at;
}

// It has walked on along its old way while it waited.
static void join_path(Walk *walk, Vec3 feet)
{
    enum { MOST_PASSED = 24 };
    walk->next = 0;
    for (size_t i = 1; i < walk->path.count && i < MOST_PASSED; i++)
        if (vec3_length(vec3_sub(walk->path.items[i], feet)) <
            float_min(vec3_length(vec3_sub(walk->path.items[walk->next], feet)), TERRAIN_STEP))
            walk->next = i;
}

static void conclude(const Game *game, Member *member, const Question *answered, SearchResult result)
{
    Walk *walk = &member->bot->walk;
    if (result == SEARCH_FOUND)
        join_path(walk, member->player.state.position);
    else
        walk->path.count = 0;
    if (!vec3_equal(answered->to, walk->question.to)) { // its goal has moved on
        walk->asked_at = game->tick;
    } else if (result == SEARCH_TOO_LONG && !walk->is_casual && walk->question.most_work < MOST_WORK) {
        walk->question.most_work *= 4;
    } else {
        walk->is_asking = false;
        walk->failures = result == SEARCH_FOUND ? 0 : int_min(walk->failures + 1, 4);
        walk->retry_at =
            walk->failures ? game->tick + ((uint64_t)FIRST_RETRY_TICKS << (walk->failures - 1)) : 0;
    }
}

static Member *next_asker(const Game *game)
{
    Member *next = NULL;
    uint64_t first = UINT64_MAX;
    for (size_t i = 0; i < game->characters.count; i++) {
        const struct Bot *bot = game->characters.items[i]->bot;
        if (bot && bot->walk.is_asking &&
            bot->walk.asked_at + bot->walk.question.most_work / WORK_TO_A_TICK < first) {
            first = bot->walk.asked_at + bot->walk.question.most_work / WORK_TO_A_TICK;
            next = game->characters.items[i];
        }
    }
    return next;
}

void walks_search(Game *game)
{
    Bots *bots = &game->records->bots;
    bots->terrain.world = game->world;
    for (int64_t budget = WORK_IN_A_TICK; budget > 0;) {
        Member *member = game_find_character(game, bots->asker);
        if (!member || !member->bot->walk.is_asking) {
            bots->asker = 0;
            if (bots->terrain.tiles.count > MOST_TILES)
                terrain_free(&bots->terrain);
            if (!(member = next_asker(game)))
                return;
            member->bot->walk.question.from = member->player.state.position;
            member->bot->walk.question.can_jump = member->bot->traits.can_jump;
            search_ask(&bots->search, &member->bot->walk.question);
            bots->asker = member->id;
            bots->searches++;
            budget -= (int64_t)(20 + game->characters.count / 8);
        }
        const SearchResult result =
            search_advance(&bots->search, &bots->terrain, &budget, &member->bot->walk.path);
        if (result == SEARCH_GOES_ON)
            return;
        bots->asker = 0;
        conclude(game, member, &bots->search.question, result);
    }
}

static void follow_change(const Game *game, Member *member, Box box)
{
    Walk *walk = &member->bot->walk;
    if (walk->retry_at > game->tick + ASKING_TICKS &&
        bounds_hold(bounds_of(box_grow(box, RETRY_REACH)), member->player.state.position))
        walk->retry_at = (uint64_t)fmax((double)game->tick + ASKING_TICKS,
                                        (double)walk->asked_at +
                                            4 * floor((double)walk->question.most_work / WORK_IN_A_TICK));
    // It heads straight for its next point, which may be far along the way.
    Bounds near = bounds_of(box_grow(box, 3 * TERRAIN_STEP));
    near.min.z -= PLAYER_HEIGHT;
    for (size_t i = walk->next > 24 ? walk->next - 24 : 0; i < walk->path.count && !walk->is_asking; i++)
        if (bounds_hold(near, walk->path.items[i]))
            ask(game, walk);
}

void walks_follow_changes(Game *game, const ChangeList *changes)
{
    Bots *bots = &game->records->bots;
    Bounds all = bounds_empty();
    for (size_t i = 0; i < changes->count && (bots->count || bots->terrain.tiles.count); i++) {
        if (changes->items[i].grid != GRID_MAIN || box_is_empty(changes->items[i].box))
            continue;
        search_follow_change(&bots->search, &bots->terrain, changes->items[i].box);
        all = bounds_union(all, bounds_of(changes->items[i].box));
    }
    for (size_t i = 0; !bounds_is_empty(all) && i < game->characters.count; i++)
        if (game->characters.items[i]->bot)
            follow_change(game, game->characters.items[i], box_enclosing(all));
}

static bool passes_shunned(const Walk *walk, Vec3 from, Vec3 to)
{
    for (int i = 0; i < walk->question.shunned_count; i++)
        if (ray_enters_box((Ray){from, vec3_normalize(vec3_sub(to, from))},
                           box_enclosing(walk->question.shunned[i]), vec3_length(vec3_sub(to, from)),
                           &(float){0}))
            return true;
    return false;
}

static void look_ahead(Terrain *terrain, Walk *walk, Vec3 feet)
{
    static const size_t leaps[] = {20, 10, 5, 2};
    for (size_t i = 0; i < COUNT_OF(leaps); i++) {
        const size_t far =
            walk->next + leaps[i] < walk->path.count ? walk->next + leaps[i] : walk->path.count - 1;
        if (far > walk->next && !passes_shunned(walk, feet, walk->path.items[far]) &&
            terrain_is_plain(terrain, feet, walk->path.items[far])) {
            walk->next = far;
            return;
        }
    }
}

static void open_door(Game *game, Vec3 feet, Vec3 way)
{
    const Vec3 chest = vec3_add(feet, vec3(0, 0, PLAYER_HEIGHT / 2.0F));
    for (int turn = -1; turn <= 1; turn++) {
        const Door door = door_within(
            game->world, chest,
            vec3_add(chest, quat_rotate(quat_about(vec3(0, 0, 1), 0.6F * (float)turn), way)), DOOR_REACH);
        if (door.brick && !door.is_open) {
            door_swing(game, door);
            return;
        }
    }
}

// Where its feet should keep out of: around the entity that it has run into, or else just ahead.
static Bounds obstacle_ahead(Game *game, const Member *member, Vec3 way)
{
    const Vec3 feet = member->player.state.position, ahead = vec3_add_scaled(feet, way, 2 * PLAYER_RADIUS);
    Touch touch;
    const Entity *entity = physics_nearest_entity(game->physics, member->player.standing,
                                                  stature_middle(member_stature(member)), 2, &touch)
                               ? world_entity(game->world, touch.tag)
                               : NULL;
    Bounds bounds =
        bounds_of(entity ? box_grow(entity_extent(game, entity), PLAYER_RADIUS)
                         : box_grow(box_enclosing((Bounds){ahead, ahead}), 2 * PLAYER_RADIUS - 2));
    bounds.min.z = float_min(bounds.min.z, feet.z - 1);
    return bounds;
}

// First it steps aside, as for another character. Then it asks for another way.
static void check_progress(Game *game, Member *member, Vec3 way)
{
    Walk *walk = &member->bot->walk;
    const Vec3 point = walk->path.items[walk->next];
    const float distance = level_distance(member->player.state.position, point);
    const bool is_stuck = vec3_equal(point, walk->checked_point) &&
                          distance > walk->checked_distance - 10 * float_min(member->bot->traits.speed, 1);
    walk->checked_distance = is_stuck ? float_min(distance, walk->checked_distance) : distance;
    walk->checked_point = point;
    walk->stuck = is_stuck ? walk->stuck + 1 : 0;
    if (walk->stuck % 3 == 2) {
        Question *question = &walk->question;
        memmove(question->shunned + 1, question->shunned, (MOST_SHUNNED - 1) * sizeof(Bounds));
        question->shunned[0] = obstacle_ahead(game, member, way);
        question->shunned_count = int_min(question->shunned_count + 1, MOST_SHUNNED);
        ask(game, walk);
    } else if (is_stuck) {
        walk->sidesteps_until = game->tick + CHECK_TICKS / 3;
        walk->side = bot_by_chance(member->bot, 0.75F) ? 1 : -1;
    }
}

Stride walk_on(Game *game, Member *member)
{
    Walk *walk = &member->bot->walk;
    const PlayerState *state = &member->player.state;
    const Vec3 feet = state->position;
    const bool is_swimming = feet.z < world_water_level(game->world) - PLAYER_HEIGHT / 2.0F;
    while (walk->next < walk->path.count &&
           level_distance(walk->path.items[walk->next], feet) <
               ARRIVED * float_max(member->bot->traits.speed, 1) &&
           walk->path.items[walk->next].z - feet.z <= TERRAIN_STRIDE) {
        walk->next++;
        if (state->stance & STANCE_ON_GROUND)
            look_ahead(&game->records->bots.terrain, walk, feet);
    }
    if (walk->next >= walk->path.count) {
        walk->path.count = 0;
        walk->checked_point.x = INFINITY;
        return (Stride){0};
    }
    const Vec3 next = walk->path.items[walk->next],
               way = vec3_normalize(vec3(next.x - feet.x, next.y - feet.y, 0));
    const uint64_t turn = game->tick + member->id;
    const bool is_held_up = hypotf(state->velocity.x, state->velocity.y) <
                            PLAYER_WALK_SPEED * float_min(member->bot->traits.speed, 1) * 0.7F;
    if (turn % DOOR_TICKS == 0 && is_held_up)
        open_door(game, feet, way);
    if (turn % CHECK_TICKS == 0)
        check_progress(game, member, way);
    if (state->stance & STANCE_ON_GROUND && next.z - feet.z > TERRAIN_JUMP + TERRAIN_STRIDE &&
        level_distance(next, feet) < 3 * TERRAIN_STEP)
        ask(game, walk); // it has fallen off
    if (game->tick < walk->sidesteps_until)
        return (Stride){
            vec3_normalize(vec3_add_scaled(vec3(-way.y * walk->side, way.x * walk->side, 0), way, 0.3F)),
            walk->stuck > 2};
    return (Stride){way, next.z - feet.z > (is_swimming ? 0 : TERRAIN_STRIDE) &&
                             level_distance(next, feet) < 2 * TERRAIN_STEP && (is_held_up || is_swimming)};
}
