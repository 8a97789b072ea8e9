// What a shot shows of playing together: the other players, and what the server is sending.
#include "client/figure_props.h"
#include "client/shot.h"
#include "game/player.h"

enum {
    TAG_REACH = 4000,
    BOT_TAG_REACH = 300,
    FIGURE_REACH = 12000,
    TAG_LIFT = 10,
    SHADOW_REACH = 120
}; // units

static void add_their_ghost(Shot *shot, const World *world, const Neighbour *neighbour)
{
    const GhostBrick *ghost = &neighbour->player.ghost;
    if (!ghost->shape || (ghost->grid != GRID_MAIN && !world_entity(world, ghost->grid)))
        return;
    const Pose pose = pose_mul(world_grid_pose(world, ghost->grid),
                               (Pose){vec3_of(ghost->position), orientation_quat(ghost->orientation)});
    if (!neighbour->is_ghost_boxed)
        array_push(&shot->props, (Prop){.shape = ghost->shape,
                                        .half = ghost->half,
                                        .pose = pose,
                                        .color = ghost->color,
                                        .is_ghost = true});
    array_push(&shot->outlines, (Outline){.frame = pose,
                                          .box = box_around(int3(0, 0, 0), ghost->half),
                                          .color = shirt_of(neighbour->player.id)});
}

static void add_tag(Shot *shot, const Play *play, const OtherPlayer *player, float distance)
{
    const RosterEntry *entry = &roster_find(&play->replica.roster, player->id)->entry;
    shot_add_label(shot, play,
                   vec3_add(player->state.position, vec3(0, 0, player_height(&player->state) + TAG_LIFT)),
                   (Label){.text = entry->name,
                           .is_speaking = voice_chat_is_speaking(play, player->id),
                           .color = color_for_name(entry->color),
                           .dot = match_view_shirt(&play->replica.match, player->id),
                           .opacity = float_min(4 * (1 - distance / TAG_REACH), 1)});
}

// Within the cone around the picture, or near enough to it for their shadow to be.
static bool may_be_seen(const Shot *shot, const Play *play, Vec3 feet)
{
    const Vec3 way = vec3_sub(feet, camera_eye(&shot->camera)),
               ahead = direction_of(shot->camera.yaw, shot->camera.pitch);
    const float half = atanf(tanf(shot->camera.field_of_view / 2) *
                             hypotf((float)play->width / (float)int_max(play->height, 1), 1));
    return vec3_length(vec3_cross(way, ahead)) * cosf(half) - vec3_dot(way, ahead) * sinf(half) <
           SHADOW_REACH;
}

void shot_add_others(Shot *shot, Play *play)
{
    const bool is_bare = play->wants_screenshot || play->hides_hud;
    const Vec3 eye = play_ray(play).origin;
    for (size_t i = 0; i < play->others.list.count; i++) {
        const Neighbour *neighbour = &play->others.list.items[i];
        const OtherPlayer *player = &neighbour->player;
        const float distance = vec3_length(vec3_sub(player_eye(&player->state), eye));
        if (distance > FIGURE_REACH || neighbour->is_dead)
            continue;
        const Fellow *fellow = roster_find(&play->replica.roster, player->id);
        // Nearer than that, we would look out through their head.
        if (distance > PLAYER_RADIUS && may_be_seen(shot, play, player->state.position) &&
            !matching_add_disguise(play, player->id, player->state.position, neighbour->figure.yaw,
                                   &shot->props))
            figure_add_props(
                &neighbour->figure, &neighbour->gazing,
                &(Looks){match_view_outfit(&play->replica.match, player->id, &fellow->entry.outfit),
                         fellow->tool},
                distance, &shot->props);
        if (!is_bare)
            add_their_ghost(shot, play->replica.world, neighbour);
        if (match_view_hides_name(&play->replica.match, play->replica.player, player->id))
            continue;
        if (fellow->entry.is_a_bot && !match_view_standing(&play->replica.match, player->id).team
                ? distance < BOT_TAG_REACH &&
                      is_in_plain_sight(play->replica.world, eye, player_eye(&player->state))
                : distance < TAG_REACH)
            add_tag(shot, play, player, distance);
    }
}

static void add_pulse(Shot *shot, Pose frame, Box box, int kind, float strength)
{
    const float tint = kind == ARRIVAL_CHUNK || kind == ARRIVAL_KEPT_CHUNK ? 0.12F : 0.5F;
    if (strength > 0)
        array_push(&shot->outlines,
                   (Outline){frame, box, pulse_color(kind), 1 - strength, tint * strength, false});
}

void shot_add_pulses(Shot *shot, const Play *play)
{
    for (size_t i = 0; i < play->gauge.pulses.count; i++) {
        const Pulse *pulse = &play->gauge.pulses.items[i];
        add_pulse(shot, world_grid_pose(play->replica.world, pulse->arrival.grid), pulse->arrival.box,
                  (int)pulse->arrival.kind, pulse_strength(pulse->at, play->now));
    }
    const Box plinth = {{{-PLAYER_RADIUS - 4, -PLAYER_RADIUS - 4, 0}},
                        {{PLAYER_RADIUS + 4, PLAYER_RADIUS + 4, 3}}};
    for (size_t i = 0; i < play->others.list.count; i++) {
        const Neighbour *neighbour = &play->others.list.items[i];
        Pose frame = pose_identity();
        frame.position = neighbour->player.state.position;
        add_pulse(shot, frame, plinth, PULSE_PLAYER, pulse_strength(neighbour->reported_at, play->now));
    }
}
