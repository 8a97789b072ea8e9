// Who is in which team, and where and with what they spawn.
#include "game/fray.h"
#include "game/life.h"
#include "game/records.h"
#include "wires/gates/device.h"
#include "world/survey.h"

enum {
    SAME_COLOR = 100,
    MOST_SPAWNS_TRIED = 32,
    SPARE_BOXES = 3,
    SAFE_DISTANCE = 600,
    FREE_CHOICE_TICKS = 20 * TICKS_PER_SECOND
};

const Team *member_team(const Game *game, const Member *member)
{
    return &game->mode.teams[member->standing.team];
}

bool member_is_playing(const Member *member)
{
    return member->standing.team != TEAM_BUILDERS && (!member->bot || member->bot->is_filler);
}

bool members_are_foes(const Game *game, const Member *a, const Member *b)
{
    // A bot from a spawn point or a script is a monster, unless it has been put in a team.
    return !game->mode.is_on || teams_are_foes(&game->mode, a->standing.team, b->standing.team) ||
           (a->standing.team == b->standing.team && !a->standing.team &&
            member_is_playing(a) != member_is_playing(b));
}

static int people_in(const Game *game, TeamId team)
{
    int count = 0;
    for (size_t i = 0; i < game->members.count; i++)
        count += game->members.items[i]->standing.team == team;
    return count;
}

static bool has_room(const Game *game, TeamId team)
{
    const Team *rules = &game->mode.teams[team];
    return rules->is_open && (!rules->size || people_in(game, team) < rules->size);
}

// The emptiest, and of equals the first from that one on.
static TeamId choose_team(const Game *game, int first)
{
    TeamId best = TEAM_NONE;
    for (int i = 0; i < game->mode.team_count; i++) {
        const TeamId team = (TeamId)(1 + (first - 1 + i) % game->mode.team_count);
        best = has_room(game, team) && (!best || people_in(game, team) < people_in(game, best)) ? team : best;
    }
    return best;
}

static void tell_of_move(Game *game, Member *member, TeamId from)
{
    if (member->standing.team == from)
        return;
    game->standings_revision++;
    game->looks_revision++;
    game->records->match.is_unbalanced = true;
    events_tell_of_team(game, member, from, EVENT_LEFT_TEAM);
    events_tell_of_team(game, member, member->standing.team, EVENT_JOINED_TEAM);
    game_report(game, (News){NEWS_TEAM, member->id, member->standing.team, .text = NULL}, NULL);
}

void match_renew_standing(Game *game, Member *member)
{
    member->standing =
        (Standing){.team = member->standing.team, .lives = (uint16_t)member_team(game, member)->lives};
    member->life.checkpoint = 0;
    game->standings_revision++;
}

void match_set_team(Game *game, Member *member, TeamId team)
{
    const Standing was = member->standing;
    if (team == was.team)
        return;
    member->standing.team = team;
    match_renew_standing(game, member);
    member->standing.scores = was.scores;
    tell_of_move(game, member, was.team);
    if (!member->bot || member->bot->is_filler)
        game_respawn(game, member);
}

// Or changing sides would give a beaten player new lives.
static bool is_too_late_for(const Game *game, TeamId team)
{
    return game->round.phase == ROUND_PLAYING && game->mode.teams[team].lives &&
           game->tick > game->records->match.started_at + FREE_CHOICE_TICKS;
}

Err match_ask_team(Game *game, Member *member, TeamId team, Error *error)
{
    const bool is_admin = member_may(game, member, PERMISSION_MODE);
    if (!game->mode.is_on)
        return error_set(error, ERR_INVALID, "no game is being played");
    if (team == TEAM_BUILDERS)
        TRY(member_check(game, member, PERMISSION_MODE, error));
    if (team != member->standing.team && !is_admin) {
        if (member->is_pinned)
            return error_set(error, ERR_DENIED, "the game keeps you in your team");
        if (!has_room(game, team) || (!team && game->mode.team_count))
            return error_set(error, ERR_DENIED, "%s has no room for you", game->mode.teams[team].name);
        if (is_too_late_for(game, team) || is_too_late_for(game, member->standing.team) ||
            (member->standing.scores.of[COLUMN_DEATHS] && member_team(game, member)->lives))
            return error_set(error, ERR_DENIED, "wait for the end of the round");
    }
    match_set_team(game, member, team);
    return ERR_NONE;
}

void match_deal_teams(Game *game)
{
    const size_t count = game->members.count;
    TeamId *before = mem_alloc(count + 1, sizeof *before);
    for (size_t i = 0; i < count; i++) {
        Member *member = game->members.items[i];
        before[i] = member->standing.team;
        if (game->mode.rotates && game->round.round > 1 && member_is_playing(member) && !member->is_pinned)
            member->standing.team = TEAM_NONE;
    }
    for (size_t turn = 0; turn < count; turn++) {
        const size_t i = (turn + game->round.round - 1) % count;
        Member *member = game->members.items[i];
        if (!member->standing.team && !member->is_pinned)
            member->standing.team = choose_team(game, before[i] + 1);
        tell_of_move(game, member, before[i]);
    }
    free(before);
    game->records->match.started_at = game->tick;
}

void match_admit(Game *game, Member *member)
{
    game_report(game, (News){NEWS_JOIN, member->id, .text = NULL}, NULL);
    game->records->match.has_new_people = true;
    game->standings_revision++;
    if (game->mode.is_on && !fillers_make_way(game, member)) {
        member->standing.team = choose_team(game, 1);
        match_renew_standing(game, member);
        game->records->match.is_unbalanced = true;
    }
    tell_of_move(game, member, TEAM_NONE);
}

void match_part(Game *game, Member *member)
{
    game_report(game, (News){NEWS_LEAVE, member->id, .id = member->uuid}, member->name);
    game->standings_revision++;
    game->records->match.is_unbalanced = game->records->match.has_new_people = true;
    if (member->standing.team)
        events_tell_of_team(game, member, member->standing.team, EVENT_LEFT_TEAM);
    if (game->round.phase == ROUND_PLAYING && game->mode.has_stand_ins && member_is_playing(member) &&
        game->members.count)
        fillers_stand_in(game, member);
}

void match_set_lives(Game *game, Member *member, int lives)
{
    member->standing.lives = (uint16_t)int_min(int_max(lives, 0), UINT16_MAX);
    member->standing.is_out = lives <= 0;
    game->standings_revision++;
    if (member->standing.is_out)
        game_defeat(game, member);
}

bool match_is_due_back(const Game *game, const Member *member)
{
    return !member->standing.is_out && game->tick - member->life.hurt_at >=
                                           (uint64_t)member_team(game, member)->respawn * TICKS_PER_SECOND;
}

static Match *with_pads(Game *game)
{
    Match *match = &game->records->match;
    if (!game->spawn.knows_pads) {
        array_free(&match->spawns);
        array_free(&match->goals);
        match->spawns = find_spawn_points(game->world);
        match->goals = find_goal_points(game->world);
        game->spawn.knows_pads = true;
    }
    return match;
}

const SpawnPointList *match_goals(Game *game)
{
    return &with_pads(game)->goals;
}

// That whose colour it has, or none.
static TeamId team_of_pad(const Game *game, BrickId pad)
{
    const Traits traits = world_brick_state(game->world, pad, NULL).brick.traits;
    const Rgb color = traits.flags & BRICK_LINEAR_COLOR ? rgb_to_srgb(traits.color) : traits.color;
    TeamId best = TEAM_NONE;
    int least = SAME_COLOR;
    for (int team = 1; team <= game->mode.team_count; team++) {
        const Rgb own = game->mode.teams[team].color;
        const int apart = abs(own.r - color.r) + abs(own.g - color.g) + abs(own.b - color.b);
        best = apart < least ? (TeamId)team : best;
        least = int_min(apart, least);
    }
    return best;
}

static float distance_to_foes(const Game *game, const Member *member, Vec3 place)
{
    float least = SAFE_DISTANCE;
    for (size_t i = 0; i < game->characters.count; i++) {
        const Member *other = game->characters.items[i];
        if (other != member && !member_is_dead(other) && members_are_foes(game, member, other))
            least = float_min(least, vec3_length(vec3_sub(other->player.state.position, place)));
    }
    return least;
}

bool match_place(Game *game, Member *member)
{
    if (!game->mode.is_on || !member_is_playing(member))
        return false;
    Match *match = with_pads(game);
    const size_t count = match->spawns.count, first = count ? random_next(&match->random) % count : 0;
    const SpawnPoint *best = NULL;
    float best_worth = -1;
    for (size_t i = 0, tried = 0; i < count && tried < MOST_SPAWNS_TRIED; i++) {
        const SpawnPoint *pad = &match->spawns.items[(first + i) % count];
        const TeamId team = team_of_pad(game, pad->id);
        const float rank = team == member->standing.team ? 2.0F : !team,
                    worth = 2 * SAFE_DISTANCE * rank + distance_to_foes(game, member, pad->top);
        tried += team == member->standing.team;
        best = worth > best_worth ? pad : best;
        best_worth = float_max(worth, best_worth);
    }
    if (!best || game_teleport(game, member, best->top, NULL) != ERR_NONE)
        return false;
    member->player.state = player_state_at(member->player.state.position, best->yaw, 0);
    return true;
}

void match_equip(Game *game, Member *member)
{
    const Team *team = member_team(game, member);
    if (!game->mode.is_on || !member_is_playing(member))
        return;
    member->life.toughness = (float)team->health / 100;
    if (member->bot) {
        filler_renew(game, member);
        return;
    }
    WeaponId weapons[BELT_SLOTS];
    const int count = team_weapons(team, weapons, BELT_SLOTS);
    member->arms = (Arms){.taken = member->arms.taken};
    for (int i = 0; i < count; i++) {
        const Armament armament = armament_of(weapons[i]);
        const Ammo ammo = weapon_at(weapons[i])->ammo;
        arms_take(&member->arms, &armament);
        if (ammo)
            arms_take_ammo(&member->arms, ammo, (int64_t)SPARE_BOXES * ammo_kind(ammo)->box);
    }
    member->arms.slot = 0;
    member->arms.is_drawn = count;
    game_note_arms(game, member);
}
