// What a shot shows of wires, of the connector, and of open microchips.
#include "client/shot.h"
#include "world/stock_gates.h"
#include "world/survey.h"

#include <math.h>

enum { COLOR_BOARD = 0x2f9a6a, COLOR_HELD = 0xffe27a };

// An arch over both ends, in a few pieces.
static void add_arch(Shot *shot, Vec3 from, Vec3 to, Vec3 up, Decal style, int pieces)
{
    const float rise = float_min(1.5F + vec3_length(vec3_sub(to, from)) * 0.12F, 9);
    style.origin = from;
    for (int i = 1; i <= pieces; i++) {
        const float along = (1 - cosf(PI * (float)i / (float)pieces)) / 2;
        const Vec3 next = vec3_add_scaled(vec3_lerp(from, to, along), up,
                                          rise * sqrtf(float_max(4 * along * (1 - along), 0)));
        style.across = vec3_sub(next, style.origin);
        array_push(&shot->decals, style);
        style.origin = next;
    }
}

static bool has_brick(const IndexList *bricks, BrickId brick)
{
    for (size_t i = 0; i < bricks->count && i < 256; i++)
        if (bricks->items[i] == brick)
            return true;
    return false;
}

// One that carries nothing, or false, is dark.
static Decal style_of(const Play *play, const NearbyWire *near)
{
    const Connecting *connecting = &play->wiring.connecting;
    const WireReading *value = readout_of_wire(play, &near->wire);
    const bool is_known = value && !value->is_hidden,
               is_aimed = connecting->brick &&
                          (near->from_brick == connecting->brick || near->to_brick == connecting->brick);
    const SignalType type = is_known && value->type ? (SignalType)value->type : near->type;
    Rgb color = signal_color(type);
    if (is_known && value->number == 0 && (type <= SIGNAL_BOOL || type == SIGNAL_EXEC))
        color = (Rgb){color.r / 2, color.g / 2, color.b / 2};
    if (has_brick(&connecting->loop, near->wire.source) && has_brick(&connecting->loop, near->target))
        return (Decal){.half_width = 0.6F, .color = rgb_hex(COLOR_HELD), .opacity = 255};
    return (Decal){.half_width = is_aimed ? 0.38F : 0.24F, .color = color, .opacity = 255};
}

static void add_boards(Shot *shot, const Play *play)
{
    const World *world = play->replica.world;
    const Catalog *catalog = world_catalog(world);
    for (size_t i = 0; i < world_entity_count(world); i++) {
        const Entity *entity = world_entity_at(world, i);
        const Grid *grid = world_grid(world, entity->index);
        if ((!grid || !grid_is_collapsed(grid)) && entity_is_microchip(catalog, entity) &&
            !entity_is_collapsed(catalog, entity)) {
            const Pose pose = entity_pose(entity);
            const Box board = microchip_board(world, entity);
            const Vec3 size = vec3_of(int3_sub(board.max, board.min));
            array_push(&shot->decals,
                       (Decal){pose_apply(pose, vec3_add(vec3_of(board.min), vec3(0, 0, -0.4F))),
                               quat_rotate(pose.rotation, vec3(size.x, 0, 0)),
                               quat_rotate(pose.rotation, vec3(0, size.y, 0)), .color = {16, 72, 52},
                               .opacity = 235});
            array_push(&shot->outlines,
                       (Outline){.frame = pose, .box = board, .color = rgb_hex(COLOR_BOARD)});
        }
    }
}

static void add_marker(Shot *shot, Vec3 at, Rgb color)
{
    array_push(&shot->outlines, (Outline){{vec3_add(at, vec3(0, 0, -0.4F)), quat_identity()},
                                          {{{-1, -1, 0}}, {{1, 1, 1}}},
                                          color,
                                          0,
                                          0.3F,
                                          true});
}

void shot_add_connector(Shot *shot, const Play *play, const Sight *sight)
{
    const Connecting *connecting = &play->wiring.connecting;
    const Terminal *chosen = connecting_chosen(connecting);
    const Ray view = play_ray(play);
    const Vec3 end = chosen ? place_on_brick(sight->world, connecting->brick, chosen->place)
                            : vec3_add_scaled(view.origin, view.direction,
                                              sight->aim.is_on_something ? sight->aim.distance : 80);
    if (chosen)
        add_marker(shot, end, rgb_hex(connecting_suits(connecting, chosen) ? COLOR_HELD : COLOR_BLOCKED));
    if (connecting->held.brick) {
        add_marker(shot, connecting->held_at, rgb_hex(COLOR_HELD));
        add_arch(shot, connecting->held_at, end, vec3(0, 0, 1),
                 (Decal){.half_width = 0.38F, .color = signal_color(connecting->held.type), .opacity = 230},
                 16);
    }
    for (size_t i = 0; i < connecting->loop.count && i < 256; i++) {
        GridId grid;
        const BrickState state = world_brick_state(sight->world, connecting->loop.items[i], &grid);
        if (state.exists)
            array_push(&shot->outlines, (Outline){world_grid_pose(sight->world, grid),
                                                  brick_box(world_catalog(sight->world), &state.brick),
                                                  rgb_hex(COLOR_BLOCKED), 0, 0.2F, true});
    }
    if (play->toolbox.has_x_ray)
        shot_add_x_ray(shot, play, sight);
}

void shot_add_circuits(Shot *shot, Play *play)
{
    const Nearby *nearby = &play->wiring.nearby;
    add_boards(shot, play);
    shot_add_lettering(shot, play);
    shot->decals_in_depth = shot->decals.count;
    for (size_t i = nearby->wires.count; !play->hides_hud && !play->wants_screenshot && i--;) {
        const NearbyWire *near = &nearby->wires.items[i];
        add_arch(shot, near->from, near->to, near->up, style_of(play, near), near->distance < 200 ? 12 : 5);
    }
    if (!play->toolbox.has_x_ray || toolbox_tool(&play->toolbox) != TOOL_CONNECTOR)
        shot->decals_in_depth = shot->decals.count;
}
