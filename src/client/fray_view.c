#include "client/fray_view.h"

#include "base/words.h"
#include "client/figure_props.h"
#include "client/play.h"
#include "game/pickups.h"
#include "platform/clock.h"
#include "world/fields.h"
#include "world/query.h"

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

static void find_pickups_in(Play *play, GridId grid, const CellList *cells, Name type)
{
    const World *world = play->replica.world;
    const Vec3 eye = pose_unapply(world_grid_pose(world, grid), play->player.position);
    for (size_t i = 0; i < cells->count; i++) {
        const Cell *cell = cells->items[i];
        for (const FittedRow *row = cell->fitted.items; row < array_end(&cell->fitted); row++) {
            const Component *component = fittings_find(row->fittings, type);
            if (component && play->fray_view.pickups.count < MOST_PICKUPS &&
                vec3_length(vec3_sub(vec3_of(cell_position(cell, row->row)), eye)) < PICKUP_SIGHT)
                array_push(&play->fray_view.pickups,
                           (NearPickup){cell->ids[row->row], type,
                                        goods_in_field(value_of(component->data), "PickupClass")});
        }
    }
}

static void find_pickups(Play *play)
{
    FrayView *view = &play->fray_view;
    const World *world = play->replica.world;
    const Vec3 feet = play->player.position;
    Name type;
    if (play->now - view->searched_at < SEARCH_NS ||
        (view->searched_revision == world_revision(world) + 1 &&
         vec3_length(vec3_sub(feet, view->searched_place)) < PICKUP_SIGHT / 10.0F))
        return;
    view->searched_at = play->now;
    view->searched_revision = world_revision(world) + 1;
    view->searched_place = feet;
    view->pickups.count = 0;
    if (!catalog_has_name(world_catalog(world), ITEM_SPAWN) ||
        catalog_add_name(world_catalog(world), ITEM_SPAWN, &type, NULL) != ERR_NONE)
        return;
    CellList cells = {0};
    for (size_t i = 0; i < world_grid_count(world); i++) {
        const Grid *grid = world_grid_at(world, i);
        const Vec3 eye = pose_unapply(world_grid_pose(world, grid_id(grid)), feet);
        cells.count = 0;
        if (!grid_is_collapsed(grid))
            grid_find_cells(grid, box_grow(box_enclosing((Bounds){eye, eye}), PICKUP_SIGHT), &cells);
        find_pickups_in(play, grid_id(grid), &cells, type);
    }
    array_free(&cells);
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
