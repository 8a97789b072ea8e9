// The bots that fill teams, and stand in for those who leave.
#include "game/life.h"
#include "game/records.h"

#include <stdio.h>

void filler_renew(Game *game, Member *member)
{
    const Team *team = member_team(game, member);
    const SpawnPointList *goals = match_goals(game);
    WeaponId weapons[BELT_SLOTS];
    int count = 0;
    for (int i = 0, all = team_weapons(team, weapons, BELT_SLOTS); i < all; i++)
        if (weapon_at(weapons[i])->strike != STRIKE_HEALING && weapon_at(weapons[i])->missile.blast == 0)
            weapons[count++] = weapons[i];
    BotTraits traits = bot_traits_of(value_of(NULL));
    traits.skill = (float)team->skill / 100;
    traits.toughness = (float)team->health / 100;
    traits.weapon = count ? weapons[member->id % (PlayerId)count] : 0;
    traits.hunts_players = traits.hunts_bots = true;
    traits.seeks = team->plan == BOTS_FIGHT;
    traits.restlessness = team->plan == BOTS_FIGHT;
    traits.has_goal = team->plan == BOTS_RACE && goals->count;
    traits.goal = traits.has_goal ? goals->items[member->id % goals->count].top : traits.goal;
    member->bot->home.position = member->player.state.position;
    bot_set_traits(game, member, &traits);
}

// NULL if the world has no room for one.
static Member *add_filler(Game *game, TeamId team, Vec3 place)
{
    static const char *const names[] = {"Rivet",  "Gasket", "Dowel",   "Sprocket", "Mortar", "Shingle",
                                        "Cobble", "Tenon",  "Plinth",  "Girder",   "Trowel", "Lintel",
                                        "Widget", "Pebble", "Bracket", "Spindle"};
    const BotTraits traits = bot_traits_of(value_of(NULL));
    Member *member;
    if (game_add_bot(game, CONSOLE, &traits, (Pose){place, quat_identity()}, &member, NULL))
        return NULL;
    snprintf(member->name, sizeof member->name, "Bot %s", names[member->id % COUNT_OF(names)]);
    member->bot->is_filler = true;
    member->bot->random.state += member->id; // their homes are all alike
    member->looks.outfit = outfit_at_random(member->bot->random.state);
    member->standing.team = team;
    match_renew_standing(game, member);
    return member;
}

static void balance_team(Game *game, TeamId team)
{
    int count = 0;
    for (size_t i = 0; i < game->characters.count; i++)
        count +=
            game->characters.items[i]->standing.team == team && member_is_playing(game->characters.items[i]);
    const int wanted = game->mode.teams[team].bots;
    for (size_t i = game->characters.count; i-- && count > wanted;) {
        Member *member = game->characters.items[i];
        if (member->bot && member->bot->is_filler && uuid_is_zero(member->bot->stands_for) &&
            member->standing.team == team) {
            game_remove_bot(game, member);
            count--;
        }
    }
    for (Member *added; count < wanted && (added = add_filler(game, team, vec3(0, 0, 0))); count++)
        game_respawn(game, added);
}

void fillers_balance(Game *game)
{
    for (int team = 0; team <= game->mode.team_count; team++)
        balance_team(game, (TeamId)team);
    game->records->match.is_unbalanced = false;
}

void fillers_dismiss(Game *game, bool only_stand_ins)
{
    for (size_t i = game->characters.count; i--;) {
        const struct Bot *bot = game->characters.items[i]->bot;
        if (bot && bot->is_filler && !(only_stand_ins && uuid_is_zero(bot->stands_for)))
            game_remove_bot(game, game->characters.items[i]);
    }
}

static void take_over(Game *game, Member *heir, const Member *from)
{
    heir->standing = from->standing;
    match_equip(game, heir);
    heir->player.state = player_state_at(from->player.state.position, from->player.state.yaw, 0);
    heir->life = from->life;
    heir->player.is_absent = member_is_dead(heir);
    heir->teleports++;
    game->standings_revision++;
}

void fillers_stand_in(Game *game, const Member *leaver)
{
    Member *bot = add_filler(game, leaver->standing.team, leaver->player.state.position);
    if (!bot)
        return;
    snprintf(bot->name, sizeof bot->name, "Bot for %.56s", leaver->name);
    bot->bot->stands_for = leaver->uuid;
    bot->looks.outfit = leaver->looks.outfit;
    take_over(game, bot, leaver);
}

bool fillers_make_way(Game *game, Member *returner)
{
    for (size_t i = 0; i < game->characters.count; i++) {
        Member *member = game->characters.items[i];
        if (member->bot && uuid_equal(member->bot->stands_for, returner->uuid)) {
            take_over(game, returner, member);
            game_remove_bot(game, member);
            return true;
        }
    }
    return false;
}
