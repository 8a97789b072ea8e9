// A game's world and members. editing.c, commit.c, machinery.c and zoning.c have the rest of game.h.
#include "game/records.h"

#include "game/climate.h"
#include "game/life.h"
#include "game/machinery.h"
#include "game/noises.h"
#include "game/pads.h"
#include "wires/gates/device.h"
#include <stdio.h>

enum { TELEPORT_REACH = 4096 }; // units within which room is looked for

static void enter_world(Game *game, World *world)
{
    game->world = world;
    game->physics = physics_create(world, CONTACTS_OF_A_SERVER);
    game->census = census_create(world);
    game->records->lineage = lineage_of(world);
    game->records->pads = pad_list_of(world);
    game->spawn = (Spawn){0};
    game_load_zones(game);
    climate_start(game);
    machinery_start(game);
    wiring_start(game);
    match_start(game);
}

static void leave_world(Game *game)
{
    Records *records = game->records;
    bots_stop(game);
    match_stop(game);
    fray_free(&records->fray);
    array_free(&game->happenings);
    array_free(&game->cues);
    array_free(&records->repeaters);
    for (size_t i = 0; i < records->diaries.count; i++)
        history_free(&records->diaries.items[i].history);
    array_free(&records->diaries);
    ledger_free(&records->ledger);
    lineage_free(&records->lineage);
    body_shapes_free(&records->bodies);
    zones_free(&game->zones);
    wiring_stop(game);
    machinery_stop(game);
    census_destroy(game->census);
    physics_destroy(game->physics);
    world_destroy(game->world);
}

Game *game_create(World *world, Rules *rules, uint64_t brick_limit)
{
    Game *game = NEW(Game);
    *game = (Game){.brick_limit = brick_limit, .rules = rules, .records = NEW(Records)};
    if (!rules)
        game->rules = game->records->own_rules = rules_create();
    enter_world(game, world);
    return game;
}

void game_destroy(Game *game)
{
    while (game->members.count)
        game_leave(game, game->members.items[game->members.count - 1]);
    array_free(&game->members);
    leave_world(game);
    array_free(&game->characters);
    array_free(&game->widgets);
    rules_destroy(game->records->own_rules);
    free(game->records);
    free(game);
}

void game_replace_world(Game *game, World *world)
{
    for (size_t i = 0; i < game->members.count; i++)
        player_free(&game->members.items[i]->player);
    leave_world(game);
    enter_world(game, world);
    game->zones_revision++;
    // Out of the way, until each has its turn at the spawn.
    const PlayerState waiting = player_state_at(vec3(0, 0, LIMIT_BOUNDARY - PLAYER_HEIGHT), 0, 0);
    for (size_t i = 0; i < game->members.count; i++) {
        game->members.items[i]->owner = OWNER_PUBLIC;
        game->members.items[i]->grip = (Grip){0};
        game->members.items[i]->life = (Life){0};
        game->members.items[i]->is_kept_down = false;
        game->members.items[i]->arms = (Arms){0};
        game_note_arms(game, game->members.items[i]);
        array_free(&game->members.items[i]->hold.starts);
        game->members.items[i]->hold = (Hold){0};
        player_init(&game->members.items[i]->player, game->physics, waiting);
    }
    for (size_t i = 0; i < game->members.count; i++)
        game_respawn(game, game->members.items[i]);
}

Member *character_add(Game *game, const char *name)
{
    Member *member = NEW(Member);
    member->id = ++game->last_player;
    snprintf(member->name, sizeof member->name, "%s", name);
    player_init(&member->player, game->physics, player_state_at(vec3(0, 0, 0), 0, 0));
    array_push(&game->characters, member);
    return member;
}

static int id_against_character(const void *id, const void *character)
{
    return COMPARE(*(const PlayerId *)id, (*(Member *const *)character)->id);
}

Member *game_find_character(const Game *game, PlayerId id)
{
    Member *const *place =
        id && game->characters.count
            ? (Member *const *)bsearch(&id, (const void *)game->characters.items, game->characters.count,
                                       sizeof(Member *), id_against_character)
            : NULL;
    return place ? *place : NULL;
}

void character_remove(Game *game, Member *member)
{
    size_t kept = 0;
    for (size_t i = 0; i < game->characters.count; i++)
        if (game->characters.items[i] != member)
            game->characters.items[kept++] = game->characters.items[i];
    game->characters.count = kept;
    game->standings_revision += member->standing.team || member_is_playing(member);
    array_free(&member->widgets);
    player_free(&member->player);
    free(member);
}

Err game_join(Game *game, Uuid id, const char *name, Member **out, Error *error)
{
    if (uuid_is_nobody(id))
        return error_set(error, ERR_INVALID, "that identity is reserved");
    if (game->records->own_rules)
        rules_set_host(game->rules, id, true);
    Member *member = *out = character_add(game, name);
    member->uuid = id;
    array_push(&game->members, member);
    match_admit(game, member);
    if (!member->teleports) // else they have taken their stand-in's place
        game_respawn(game, member);
    member->teleports = 0;
    events_tell_of_player(game, member, EVENT_JOINED);
    return ERR_NONE;
}

Member *game_find_member(const Game *game, Uuid id)
{
    for (size_t i = 0; i < game->members.count; i++)
        if (uuid_equal(game->members.items[i]->uuid, id))
            return game->members.items[i];
    return NULL;
}

static size_t diary_index(const Records *records, Uuid player)
{
    size_t at = 0;
    while (at < records->diaries.count && !uuid_equal(records->diaries.items[at].player, player))
        at++;
    return at;
}

Diary *game_diary(Game *game, Uuid player)
{
    const size_t at = diary_index(game->records, player);
    if (at == game->records->diaries.count)
        array_push(&game->records->diaries, (Diary){.player = player});
    return &game->records->diaries.items[at];
}

static Diary take_diary(Records *records, size_t at)
{
    Diary *place = &records->diaries.items[at];
    const Diary diary = *place;
    memmove(place, place + 1, (--records->diaries.count - at) * sizeof diary);
    return diary;
}

static void shelve_diary(Game *game, Uuid player)
{
    Records *records = game->records;
    const size_t at = diary_index(records, player);
    if (at == records->diaries.count)
        return;
    const Diary latest = take_diary(records, at);
    array_push(&records->diaries, latest);
    size_t count = 0, bytes = 0;
    for (size_t i = records->diaries.count; i--;) {
        if (game_find_member(game, records->diaries.items[i].player))
            continue;
        bytes += records->diaries.items[i].history.bytes;
        if (++count > MOST_ABSENT_HISTORIES || bytes > MOST_ABSENT_HISTORY_BYTES) {
            Diary forgotten = take_diary(records, i);
            bytes -= forgotten.history.bytes;
            history_free(&forgotten.history);
        }
    }
}

void game_leave(Game *game, Member *member)
{
    (void)!game_handle(game, member, &(Handling){.kind = HANDLE_DROP}, NULL);
    size_t kept = 0;
    for (size_t i = 0; i < game->members.count; i++)
        if (game->members.items[i] != member)
            game->members.items[kept++] = game->members.items[i];
    game->members.count = kept;
    shelve_diary(game, member->uuid);
    events_tell_of_player(game, member, EVENT_LEFT);
    match_part(game, member);
    character_remove(game, member);
}

static void enter_at_spawn(Game *game, Member *member)
{
    ARRAY(Vec3) others = {0};
    for (size_t i = 0; i < game->characters.count; i++)
        if (game->characters.items[i] != member)
            array_push(&others, game->characters.items[i]->player.state.position);
    member->player.state =
        spawn_enter(&game->spawn, game->world, &member->player, others.items, others.count);
    array_free(&others);
    member->teleports++;
}

void game_respawn(Game *game, Member *member)
{
    if (member->bot)
        bot_forget(game, member);
    if (member->bot && !member->bot->is_filler)
        bot_go_home(game, member);
    else if (!checkpoint_enter(game, member) && !match_place(game, member))
        enter_at_spawn(game, member);
    member->input.latest.yaw = member->player.state.yaw;
    member->input.latest.pitch = member->player.state.pitch;
    member->moved_at = game->tick;
    life_renew(game, member);
    match_equip(game, member);
}

Err game_ask_respawn(Game *game, Member *member, Error *error)
{
    if (member->is_kept_down && member_is_dead(member))
        return error_set(error, ERR_DENIED, "wires do not let you come back yet");
    if (game->round.phase == ROUND_PLAYING && member_is_playing(member)) {
        if (member_is_dead(member))
            return error_set(error, ERR_DENIED, "the game says when you come back");
        game_defeat(game, member); // or it would be a way to heal and to flee
        return ERR_NONE;
    }
    checkpoint_forget_if_near(game, member);
    game_respawn(game, member);
    return ERR_NONE;
}

static bool has_room(const Game *game, const Member *member, Vec3 feet)
{
    const float edge = LIMIT_BOUNDARY - PLAYER_HEIGHT;
    if (fabsf(feet.x) > edge || fabsf(feet.y) > edge || feet.z > edge)
        return false;
    for (size_t i = 0; i < game->characters.count; i++) {
        const Member *other = game->characters.items[i];
        const Vec3 apart = vec3_sub(other->player.state.position, feet);
        if (other != member && !member_is_dead(other) && fabsf(apart.z) < PLAYER_HEIGHT &&
            hypotf(apart.x, apart.y) < 2 * PLAYER_RADIUS + 1)
            return false;
    }
    return player_fits(&member->player, feet);
}

Err game_teleport(Game *game, Member *member, Vec3 feet, Error *error)
{
    static const Int3 ways[] = {{{0, 1, 0}}, {{0, -1, 0}}, {{1, 0, 0}},  {{-1, 0, 0}}, {{0, 0, 1}},
                                {{1, 1, 0}}, {{1, -1, 0}}, {{-1, 1, 0}}, {{-1, -1, 0}}};
    for (int axis = 0; axis < 3; axis++)
        if (!(fabsf(feet.axis[axis]) <= LIMIT_BOUNDARY))
            return error_set(error, ERR_LIMIT, "that is past the edge of the world");
    feet.z = float_max(feet.z, 0) + 0.25F; // clear of the floor
    PlayerState *state = &member->player.state;
    for (int distance = 0; distance <= TELEPORT_REACH; distance += int_max(4, distance / 4)) {
        for (size_t i = 0; i < (distance ? COUNT_OF(ways) : 1); i++) {
            const Vec3 spot = vec3_add(feet, vec3_of(int3_scale(ways[i], distance)));
            if (has_room(game, member, spot)) {
                const bool is_flying = state->stance & STANCE_FLYING;
                *state = player_state_at(spot, state->yaw, state->pitch);
                state->stance |= is_flying ? STANCE_FLYING : 0;
                member->teleports++;
                member->moved_at = game->tick;
                return ERR_NONE;
            }
        }
    }
    return error_set(error, ERR_OVERLAP, "there is no room to stand there");
}

void game_tick(Game *game)
{
    bots_steer(game);
    for (size_t i = 0; i < game->characters.count; i++) {
        Member *member = game->characters.items[i];
        PlayerInput input = input_latch_take(&member->input);
        if (input.buttons & BUTTON_FLY && !member_may(game, member, PERMISSION_FLY))
            input.buttons &= (uint8_t)~BUTTON_FLY;
        if (member_is_dead(member))
            input = (PlayerInput){.yaw = input.yaw, .pitch = input.pitch};
        if (!member->player.is_held)
            member->controls = input;
        player_set_channel(&member->player.state, game->mode.is_on ? member_team(game, member)->channel : 0);
        life_begin_tick(game, member);
        player_steer(&member->player, &input);
    }
    machinery_tick(game);
    for (size_t i = 0; i < game->characters.count; i++) {
        Member *member = game->characters.items[i];
        player_settle(&member->player);
        if (member->player.state.seat)
            seat_follow(game, member);
        life_end_tick(game, member);
        member->trail[game->tick % TRAIL_TICKS] = member_stature(member);
    }
    projectiles_tick(game);
    bot_spawns_tick(game);
    fray_devices_tick(game);
    events_tell(game);
    match_tick(game);
    wiring_tick(game);
    emitters_tick(game);
    spawning_tick(game);
    climate_tick(game);
    news_turn(game);
    ledger_expire(&game->records->ledger, game->now);
    game->tick++;
}

// What a team that does not build goes without.
static PermissionSet barred_by_team(const Game *game, const Member *actor)
{
    const PermissionSet building = PERMISSION_BIT(PERMISSION_FLY + 1) - 1;
    return actor && game->mode.is_on && !member_team(game, actor)->builds
               ? building | PERMISSION_BIT(PERMISSION_TELEPORT_SELF) | PERMISSION_BIT(PERMISSION_CLEAR_OWN)
               : 0;
}

PermissionSet member_permissions(const Game *game, const Member *actor)
{
    return rules_permissions(game->rules, actor_id(actor)) & ~(actor ? actor->life.withheld : 0) &
           ~barred_by_team(game, actor);
}

bool member_may(const Game *game, const Member *actor, Permission permission)
{
    return permissions_have(member_permissions(game, actor), permission);
}

Err member_check(const Game *game, const Member *actor, Permission permission, Error *error)
{
    if (actor && permissions_have(actor->life.withheld, permission))
        return error_set(error, ERR_DENIED, "wires do not let you %s until you respawn",
                         permission_info(permission)->help);
    if (permissions_have(barred_by_team(game, actor), permission))
        return error_set(error, ERR_DENIED, "you may not %s while you play this game",
                         permission_info(permission)->help);
    return rules_check(game->rules, actor_id(actor), permission, error);
}
