// A hoist whose motor lifts a rack through 32 to 1, while its frame is shoved round on the ground.
#include "bench.h"

#include "game/game.h"
#include "game/garage/shop.h"
#include "physics/stock_gears.h"
#include "platform/clock.h"
#include "world/gears.h"
#include "world/mechanisms.h"

enum {
    STEPS = 10000,
    LOAD_IN_GEARS = 2500,
    FEW_HOISTS = 100,
    MANY_HOISTS = 1000,
    ACROSS = 32,
    PITCH = 400,
    ROUNDS = 9,
    TICKS_OF_A_ROUND = 20
};
enum { FRAME, FIRST_SHAFT, SHAFTS = 4, RACK = FIRST_SHAFT + SHAFTS, BODIES }; // a hoist's entities, in order
enum { PINION = 8, AXLE_HEIGHT = 210, FRAME_KILOGRAMS = 1500 };
#define SHOVE (0.7F * GRAVITY) // a little past friction
#define STOCK_TORQUE 1e8F      // 10,000 newton metres

static const struct {
    int32_t x, teeth;
    const char *wheel;
} shafts[SHAFTS] = {
    {65, 0, NULL}, {40, 32, "B_Gear_Spur_32"}, {15, 32, "B_Gear_Spur_32"}, {0, 16, "B_Gear_Spur_16"}};

static Box moved(Box box, Int3 by)
{
    return (Box){int3_add(box.min, by), int3_add(box.max, by)};
}

static void add_weight(Shop *shop, Int3 centre, double kilograms)
{
    shop_set(shop, shop_put(shop, "B_1x1_Gate_WeightBrick", centre, ORIENTATION_UPRIGHT), "Mass", kilograms);
}

static void add_hoist(Shop *shop, Int3 at, double load)
{
    const GridId frame = shop_begin_grid(shop, at);
    shop_block(shop, moved(SPAN(-100, -100, 0, 100, 100, 8), at));
    shop_block(shop, moved(SPAN(-20, -4, 8, 70, 0, 220), at));
    add_weight(shop, int3_add(at, int3(0, -20, 10)), FRAME_KILOGRAMS);
    for (int32_t i = 0; i < SHAFTS; i++) {
        const Int3 centre = int3_add(at, int3(shafts[i].x, 1, AXLE_HEIGHT));
        shop->grid = frame;
        const BrickId joint = shop_shaft(shop, i ? "B_Joint_Bearing" : "B_Joint_Motor", centre, SIDE_Y_POS);
        shop_axle(shop, int3_add(centre, int3(0, 1, 0)), SIDE_Y_POS, 6 + 6 * i);
        shop_part(shop, "B_Gear_Spur_8", int3_add(centre, int3(0, 5 + 6 * i, 0)), SIDE_Y_POS);
        if (i)
            shop_part(shop, shafts[i].wheel, int3_add(centre, int3(0, 6 * i - 1, 0)), SIDE_Y_POS);
        else
            shop_set(shop, joint, "Power", 1000);
    }
    const Orientation upright = orientation_pointing(SIDE_X_POS, SIDE_Z_POS);
    shop->grid = frame;
    shop_begin_held(shop,
                    shop_fill(shop, "PB_SliderJoint", moved(SPAN(-12, 19, 10, -10, 29, 410), at), upright));
    shop_fill(shop, "PB_Gear_Rack", moved(SPAN(-10, 22, 21, -4, 26, 221), at), upright);
    add_weight(shop, int3_add(at, int3(-5, 24, 19)), load);
}

static Game *start_hoists(int32_t count, double load)
{
    Shop shop = shop_open(world_create());
    for (int32_t i = 0; i < count; i++)
        add_hoist(&shop, int3(i % ACROSS * PITCH, i / ACROSS * PITCH, 0), load);
    return game_create(shop.world, NULL, 0);
}

static double pinion_kilograms(void)
{
    Shop shop = shop_open(world_create());
    const GridId grid = shop_begin_grid(&shop, int3(0, 0, 0));
    shop_part(&shop, "B_Gear_Spur_8", int3(0, 0, 10), SIDE_Z_POS);
    Physics *physics = physics_create(shop.world, CONTACTS_OF_A_CLIENT);
    const double kilograms = entity_facts(physics, world_entity(shop.world, grid)).mass.kilograms;
    physics_destroy(physics);
    world_destroy(shop.world);
    return kilograms;
}

// It goes round in a circle, and is twisted to and fro.
static void shove(Space *space, BodyId frame, float kilograms, uint64_t tick)
{
    const float phase = (float)(tick % 240) * 2 * PI / 240;
    body_wake(space, frame);
    body_push(space, frame, vec3_scale(direction_of(phase, 0), SHOVE * kilograms * MACHINE_TICK),
              body_motion(space, frame).pose.position);
    body_twist(space, frame, vec3(0, 0, 20 * SHOVE * kilograms * MACHINE_TICK * sinf(2 * phase)));
}

static float hoist_kilograms(const Game *game)
{
    BodyFacts facts;
    float sum = 0;
    for (size_t i = 0; i < BODIES; i++)
        sum += machines_facts(game->machines, world_entity_at(game->world, i)->index, &facts)
                   ? facts.mass.kilograms
                   : 0;
    return sum;
}

static void tick_hoists(Game *game)
{
    const float kilograms = hoist_kilograms(game);
    for (size_t i = 0; i < world_entity_count(game->world); i += BODIES)
        shove(physics_space(game->physics),
              physics_body(game->physics, world_entity_at(game->world, i)->index), kilograms, game->tick);
    game_tick(game);
}

// Goes by the poses of a hoist's bodies alone, from its first step on.
typedef struct {
    bool has_begun;
    Pose before[BODIES];
    double turns[SHAFTS], lift, frame_way, drift;
} Gauge;

static void gauge_take(Gauge *gauge, const Pose poses[BODIES])
{
    for (int i = FIRST_SHAFT; gauge->has_begun && i < BODIES; i++) {
        const Pose was = pose_mul(pose_inverse(gauge->before[FRAME]), gauge->before[i]),
                   now = pose_mul(pose_inverse(poses[FRAME]), poses[i]);
        if (i == RACK)
            gauge->lift += (double)now.position.z - was.position.z;
        else
            gauge->turns[i - FIRST_SHAFT] +=
                remainder(2 * (atan2((double)now.rotation.y, (double)now.rotation.w) -
                               atan2((double)was.rotation.y, (double)was.rotation.w)),
                          FULL_TURN) /
                FULL_TURN;
    }
    gauge->frame_way +=
        gauge->has_begun ? vec3_length(vec3_sub(poses[FRAME].position, gauge->before[FRAME].position)) : 0;
    for (int i = 0; i < SHAFTS; i++)
        gauge->drift = fmax(gauge->drift, fabs(PINION * gauge->turns[i] +
                                               (i + 1 < SHAFTS ? shafts[i + 1].teeth * gauge->turns[i + 1]
                                                               : -gauge->lift / RACK_PITCH)));
    for (int i = 0; i < BODIES; i++)
        gauge->before[i] = poses[i];
    gauge->has_begun = true;
}

static Gauge run_ours(Game *game)
{
    Gauge gauge = {0};
    for (int step = 0; step < STEPS; step++) {
        tick_hoists(game);
        Pose poses[BODIES];
        for (size_t i = 0; i < BODIES; i++)
            poses[i] = entity_pose(world_entity_at(game->world, i));
        gauge_take(&gauge, poses);
    }
    return gauge;
}

// The same masses, as `game` has them before its first tick. Only the frame's base collides.
static Gauge run_stock(const Game *game)
{
    const Vec3 axis = vec3(0, 1, 0), up = vec3(0, 0, 1);
    Space *space = space_create(CONTACTS_OF_A_CLIENT);
    Collider *ground = collider_box(vec3(20000, 20000, 50)),
             *base = collider_compound(
                 &(ColliderPart){NULL, vec3(100, 100, 4), {vec3(0, 0, 4), quat_identity()}}, 1);
    body_create(space, &(BodyDef){BODY_STATIC, ground, {vec3(0, 0, -50), quat_identity()}, .tag = GRID_MAIN});
    BodyId bodies[BODIES];
    StockJoint *joints[BODIES] = {0};
    for (uint32_t i = 0; i < BODIES; i++) {
        BodyFacts facts = {.parts = 0};
        machines_facts(game->machines, world_entity_at(game->world, i)->index, &facts);
        bodies[i] = body_create(space, &(BodyDef){BODY_LOOSE, i == FRAME ? base : NULL, facts.motion.pose,
                                                  facts.mass, .tag = GRID_MAIN + 1 + i});
        if (i == RACK)
            joints[i] = stock_slider(space, bodies[FRAME], bodies[i], (Ray){facts.motion.pose.position, up});
        else if (i != FRAME)
            joints[i] = stock_hinge(space, bodies[FRAME], bodies[i], (Ray){facts.motion.pose.position, axis},
                                    -2 * PI, i == FIRST_SHAFT ? STOCK_TORQUE : 0);
    }
    for (int i = 1; i < SHAFTS; i++)
        stock_mesh(space, joints[FIRST_SHAFT + i - 1], joints[FIRST_SHAFT + i], axis,
                   (float)shafts[i].teeth / PINION);
    stock_rack(space, joints[RACK - 1], joints[RACK], axis, up, PINION * RACK_PITCH / (2 * PI));
    Gauge gauge = {0};
    for (uint64_t step = 0; step < STEPS; step++) {
        shove(space, bodies[FRAME], hoist_kilograms(game), step);
        space_step(space, MACHINE_TICK);
        Pose poses[BODIES];
        for (int i = 0; i < BODIES; i++)
            poses[i] = body_motion(space, bodies[i]).pose;
        gauge_take(&gauge, poses);
    }
    space_destroy(space);
    collider_release(ground);
    collider_release(base);
    return gauge;
}

static double tick_ms(Game *game)
{
    tick_hoists(game); // so that the other game's leavings in the cache are not counted
    const int64_t start = clock_thread_cpu();
    for (int tick = 0; tick < TICKS_OF_A_ROUND; tick++)
        tick_hoists(game);
    return (double)(clock_thread_cpu() - start) / 1e6 / TICKS_OF_A_ROUND;
}

static void time_many(Bench *bench, double load)
{
    Game *few = start_hoists(FEW_HOISTS, load), *many = start_hoists(MANY_HOISTS, load);
    double few_ms[ROUNDS], many_ms[ROUNDS], ratios[ROUNDS];
    for (int round = 0; round < ROUNDS; round++) {
        few_ms[round] = tick_ms(few);
        many_ms[round] = tick_ms(many);
        ratios[round] = many_ms[round] / few_ms[round];
        progress_report(bench->progress, round + 1, ROUNDS);
    }
    bench_put_count(bench, "awake_bodies", (int64_t)machines_moved(many->machines)->count);
    bench_put_number(bench, "tick_100_ms", bench_median(few_ms, ROUNDS));
    bench_put_number(bench, "tick_1000_ms", bench_median(many_ms, ROUNDS));
    bench_put_number(bench, "cost_ratio", bench_median(ratios, ROUNDS));
    game_destroy(few);
    game_destroy(many);
}

static Err run_gears(Bench *bench, Error *error)
{
    (void)error;
    const double gear = pinion_kilograms(), load = LOAD_IN_GEARS * gear;
    Game *game = start_hoists(1, load);
    const Gauge stock = run_stock(game), ours = run_ours(game);
    game_destroy(game);
    bench_put_count(bench, "steps", STEPS);
    bench_put_number(bench, "gear_kg", gear);
    bench_put_number(bench, "load_kg", load);
    bench_put_number(bench, "frame_way_units", ours.frame_way);
    bench_put_number(bench, "lift_units", ours.lift);
    bench_put_number(bench, "drift_teeth", ours.drift);
    bench_put_number(bench, "stock_lift_units", stock.lift);
    bench_put_number(bench, "stock_drift_teeth", stock.drift);
    time_many(bench, load);
    return ERR_NONE;
}

const Benchmark gears_benchmark = {
    .name = "gears",
    .summary = "A 32:1 train lifts 2,500 times a gear's mass on a moving frame, against Jolt's own gears.",
    .world = BENCH_NO_WORLD,
    .run = run_gears,
};
