#include "client/fray_view.h"

#include "base/words.h"
#include "client/figure_props.h"
#include "client/nearby_components.h"
#include "client/play.h"
#include "game/pickups.h"
#include "platform/clock.h"

enum {
    MOST_STREAKS = 256,
    MOST_FLIGHTS = 512,
    MOST_PICKUPS = 256,
    PUFF_TICKS = 3,
    MOST_UNHEARD = 10 * TICKS_PER_SECOND
};
enum { PICKUP_SIGHT = 2500, HAND_REACH = 120 }; // units
#define SEARCH_NS (NS_PER_SECOND / 4)

void fray_view_free(FrayView *view)
{
    array_free(&view->streaks);
    array_free(&view->flights);
    array_free(&view->pickups);
    *view = (FrayView){0};
}

// Where it should seem to come from. Their figure makes its stroke.
static Vec3 muzzle_for(Play *play, const Happening *happening)
{
    if (happening->by == play->replica.player &&
        vec3_length(vec3_sub(happening->at, play->player.position)) < HAND_REACH)
        return own_muzzle(play);
    for (Neighbour *each = play->others.list.items; each < array_end(&play->others.list); each++) {
        if (each->player.id != happening->by ||
            vec3_length(vec3_sub(happening->at, each->gazing.position)) > HAND_REACH)
            continue;
        each->figure.stroke = 1;
        return pose_apply(
            figure_pose(&each->figure, &each->gazing).bones[BONE_HAND][1],
            vec3_scale(
                bits_tip(weapon_at(each->figure.weapon ? each->figure.weapon : happening->weapon)->bits),
                WEAPON_SCALE));
    }
    return happening->at;
}

static void take_trace(Play *play, const Happening *trace)
{
    const Weapon *weapon = weapon_at(trace->weapon);
    const Vec3 from = trace->number ? muzzle_for(play, trace) : trace->at,
               to = vec3_add(trace->at, trace->way), back = vec3_scale(vec3_normalize(trace->way), -1);
    if (weapon->strike == STRIKE_HEALING)
        bursts_add(&play->bursts, EFFECT_HEALING, vec3_add(trace->at, vec3(0, 0, -22)), vec3(0, 0, 1), 1,
                   play->now);
    if (trace->amount > 0)
        bursts_add(&play->bursts, weapon->strike == STRIKE_BLOW ? EFFECT_DUST : EFFECT_SPARKS,
                   vec3_add(to, back), back, 0.4F, play->now);
    if (weapon->strike == STRIKE_BULLET && play->fray_view.streaks.count < MOST_STREAKS)
        array_push(&play->fray_view.streaks, (Streak){from, to, trace->weapon, play->now});
}

static ShownFlight *find_flight(const FrayView *view, uint32_t number)
{
    for (size_t i = 0; i < view->flights.count; i++)
        if (view->flights.items[i].flight.number == number)
            return &view->flights.items[i];
    return NULL;
}

// Only a guided one can differ from what is foreseen.
static void take_flight(Play *play, const Happening *news)
{
    ShownFlight *known = find_flight(&play->fray_view, news->number);
    const Flight flight = {news->number, news->weapon, news->at, news->way, 0};
    if (weapon_at(news->weapon)->strike != STRIKE_PROJECTILE)
        return;
    if (!known && play->fray_view.flights.count < MOST_FLIGHTS)
        array_push(&play->fray_view.flights,
                   (ShownFlight){flight, .error = vec3_sub(muzzle_for(play, news), news->at)});
    else if (known && weapon_at(news->weapon)->missile.agility > 0)
        *known = (ShownFlight){flight,
                               .error = vec3_add(known->error, vec3_sub(known->flight.position, news->at))};
}

static void take_blast(Play *play, const Happening *blast)
{
    const Vec3 up = vec3(0, 0, 1);
    bursts_add(&play->bursts, EFFECT_BLAST, blast->at, up, blast->amount / 100, play->now);
    bursts_add(&play->bursts, EFFECT_FUMES, blast->at, up, blast->amount / 100, play->now);
    bursts_add(&play->bursts, EFFECT_SPARKS, blast->at, up, blast->amount / 50, play->now);
}

static const char *name_of(const Play *play, PlayerId id)
{
    const Fellow *fellow = roster_find(&play->replica.roster, id);
    return fellow ? fellow->entry.name : NULL;
}

static void take_defeat(Play *play, const Happening *defeat)
{
    FrayView *view = &play->fray_view;
    const char *victim = name_of(play, defeat->number),
               *victor = defeat->by != defeat->number ? name_of(play, defeat->by) : NULL;
    if (!victim || !defeat->weapon)
        return;
    memmove(view->feed + 1, view->feed, (FEED_LINES - 1) * sizeof(FeedLine));
    view->feed[0] =
        (FeedLine){.is_own = defeat->by == play->replica.player || defeat->number == play->replica.player,
                   .at = play->now};
    const char *weapon = goods_title((Goods){defeat->weapon, AMMO_NONE});
    if (victor)
        snprintf(view->feed[0].text, sizeof view->feed[0].text, _("%s defeated %s · %s"), victor, victim,
                 weapon);
    else
        snprintf(view->feed[0].text, sizeof view->feed[0].text, _("%s fell to pieces · %s"), victim, weapon);
    toasts_note(&play->toasts, "%s", view->feed[0].text);
    view->defeated_at = victor && defeat->by == play->replica.player ? play->now : view->defeated_at;
}

void fray_view_take(Play *play, const Happening *happening)
{
    FrayView *view = &play->fray_view;
    foley_take(play, happening, happening->kind == HAPPENED_FLIGHT && find_flight(view, happening->number));
    ShownFlight *landed = happening->kind == HAPPENED_LANDING ? find_flight(view, happening->number) : NULL;
    if (landed) {
        array_remove_unordered(&view->flights, (size_t)(landed - view->flights.items));
        bursts_add(&play->bursts, EFFECT_DUST, happening->at, vec3(0, 0, 1), 0.4F, play->now);
    } else if (happening->kind == HAPPENED_TRACE) {
        take_trace(play, happening);
    } else if (happening->kind == HAPPENED_FLIGHT) {
        take_flight(play, happening);
    } else if (happening->kind == HAPPENED_BLAST) {
        take_blast(play, happening);
    } else if (happening->kind == HAPPENED_DEFEAT) {
        take_defeat(play, happening);
    } else if (happening->kind == HAPPENED_HURT && happening->number != play->replica.player) {
        view->hit_at = play->now;
        toasts_note(&play->toasts, "hit for %.0f", (double)happening->amount);
    } else if (happening->kind == HAPPENED_HURT && happening->weapon) {
        view->hurt_at = play->now;
        view->hurt_from = happening->at;
    }
}

static void move_flights(Play *play)
{
    FrayView *view = &play->fray_view;
    for (size_t i = view->flights.count; i--;) {
        ShownFlight *shown = &view->flights.items[i];
        const Weapon *weapon = weapon_at(shown->flight.weapon);
        shown->error = vec3_scale(shown->error, 0.85F);
        shown->has_ended = shown->has_ended || flight_advance(play->replica.world, &shown->flight).is_hit ||
                           shown->flight.age >= weapon->missile.life;
        if (!shown->has_ended && weapon->glow && shown->unheard % PUFF_TICKS == PUFF_TICKS - 1)
            bursts_add(&play->bursts, EFFECT_TRAIL, vec3_add(shown->flight.position, shown->error),
                       vec3_normalize(shown->flight.velocity), 1, play->now);
        if (++shown->unheard > MOST_UNHEARD)
            array_remove_unordered(&view->flights, i);
    }
}

static void find_pickups(Play *play)
{
    FrayView *view = &play->fray_view;
    const World *world = play->replica.world;
    const Vec3 feet = play->player.position;

    if (play->now - view->searched_at < SEARCH_NS ||
        (view->searched_revision == world_revision(world) + 1 &&
         vec3_length(vec3_sub(feet, view->searched_place)) < PICKUP_SIGHT / 10.0F))
        return;
    view->searched_at = play->now;
    view->searched_revision = world_revision(world) + 1;
    view->searched_place = feet;
    view->pickups.count = 0;
    NearComponentList near = components_near(world, ITEM_SPAWN, feet, PICKUP_SIGHT);
    for (const NearComponent *each = near.items;
         each < array_end(&near) && view->pickups.count < MOST_PICKUPS; each++)
        array_push(&view->pickups,
                   (NearPickup){each->brick, each->component->type,
                                goods_in_field(value_of(each->component->data), "PickupClass")});
    array_free(&near);
}

void fray_view_advance(Play *play, float seconds)
{
    FrayView *view = &play->fray_view;
    for (size_t i = view->streaks.count; i--;)
        if ((float)(play->now - view->streaks.items[i].at) > STREAK_SECONDS * NS_PER_SECOND)
            array_remove_unordered(&view->streaks, i);
    view->tick_share += seconds * TICKS_PER_SECOND;
    for (int ticks = (int)view->tick_share; ticks > 0; ticks--)
        move_flights(play);
    view->tick_share -= floorf(view->tick_share);
    for (size_t i = 0; i < play->replica.happenings.count; i++)
        fray_view_take(play, &play->replica.happenings.items[i]);
    play->replica.happenings.count = 0;
    find_pickups(play);
}
