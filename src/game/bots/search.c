#include "game/bots/search.h"

#define GREED 1.4F // so a way may be that much longer than the best, and is found far sooner
// Units of walking that each is worth.
enum { COST_OF_A_RIM = 8, COST_OF_A_JUMP = 60, COST_OF_THE_SHUNNED = 150 };

void search_ask(Search *search, const Question *question)
{
    search->question = *question;
    search->work = 0;
    search->goal = NULL;
}

void search_follow_change(Search *search, Terrain *terrain, Box changed)
{
    if (terrain_forget(terrain, changed, search->number))
        search->goal = NULL;
}

static void push_lead(Search *search, Lead lead)
{
    array_push(&search->leads, lead);
    Lead *leads = search->leads.items;
    size_t at = search->leads.count - 1;
    for (; at && leads[(at - 1) / 2].estimate > lead.estimate; at = (at - 1) / 2)
        leads[at] = leads[(at - 1) / 2];
    leads[at] = lead;
}

static Floor *take_lead(Search *search)
{
    Lead *leads = search->leads.items;
    Floor *best = leads[0].floor;
    const size_t count = --search->leads.count;
    size_t at = 0;
    for (size_t child; (child = 2 * at + 1) < count; at = child) {
        child += child + 1 < count && leads[child + 1].estimate < leads[child].estimate;
        if (leads[child].estimate >= leads[count].estimate)
            break;
        leads[at] = leads[child];
    }
    leads[at] = leads[count];
    return best;
}

static void reach(Search *search, Floor *floor, Floor *from, float cost)
{
    const Vec3 point = floor_point(floor), left = vec3_sub(floor_point(search->goal), point);
    for (int i = 0; i < search->question.shunned_count; i++)
        cost += bounds_hold(search->question.shunned[i], point) ? COST_OF_THE_SHUNNED : 0;
    if (floor->search == search->number && floor->cost <= cost)
        return;
    floor->search = search->number;
    floor->is_done = false;
    floor->cost = cost;
    floor->from = from;
    const float x = fabsf(left.x), y = fabsf(left.y);
    push_lead(search,
              (Lead){cost + GREED * (float_max(x, y) + 0.42F * float_min(x, y) + fabsf(left.z)), floor});
}

static void look_around(Search *search, Terrain *terrain, Floor *here)
{
    for (int way = 0; way < 9; way++) {
        const int x = way % 3 - 1, y = way / 3 - 1;
        const bool is_diagonal = x && y;
        const Column column = terrain_column(terrain, here->x + x, here->y + y);
        for (Floor *there = column.first; there < column.end && there->z <= here->highest; there++) {
            const float rise = there->z - here->z;
            const bool is_a_stride = fabsf(rise) <= TERRAIN_STRIDE;
            if (here->z > there->highest || (there->search == search->number && there->is_done) ||
                (!is_a_stride && (is_diagonal || rise < -TERRAIN_DROP ||
                                  rise > (search->question.can_jump ? TERRAIN_JUMP : 0))))
                continue;
            reach(search, there, here,
                  here->cost + (is_diagonal ? 1.42F : 1) * TERRAIN_STEP + fabsf(rise) +
                      (float)(there->is_rim * COST_OF_A_RIM + !is_a_stride * COST_OF_A_JUMP));
        }
    }
}

static bool start(Search *search, Terrain *terrain)
{
    terrain->search = search->number = search->number % UINT32_MAX + 1;
    search->leads.count = 0;
    search->goal = terrain_nearest(terrain, search->question.to);
    Floor *first = terrain_nearest(terrain, search->question.from);
    if (first && search->goal)
        reach(search, first, NULL, 0);
    return search->leads.count;
}

static void write_path(const Floor *last, Path *out)
{
    size_t count = 0;
    for (const Floor *floor = last; floor; floor = floor->from)
        count++;
    array_reserve(out, count);
    out->count = count;
    for (const Floor *floor = last; floor; floor = floor->from)
        out->items[--count] = floor_point(floor);
}

static SearchResult step(Search *search, Terrain *terrain, Path *out)
{
    if (search->goal ? !search->leads.count : !start(search, terrain))
        return SEARCH_NO_WAY;
    Floor *floor = take_lead(search);
    if (floor == search->goal) {
        write_path(floor, out);
        return SEARCH_FOUND;
    }
    if (!floor->is_done) {
        floor->is_done = true;
        look_around(search, terrain, floor);
        terrain->work++;
    }
    return SEARCH_GOES_ON;
}

SearchResult search_advance(Search *search, Terrain *terrain, int64_t *budget, Path *out)
{
    SearchResult result = SEARCH_GOES_ON;
    terrain->search = search->number;
    while (result == SEARCH_GOES_ON && *budget > 0) {
        const uint64_t before = terrain->work;
        result = search->work < search->question.most_work ? step(search, terrain, out) : SEARCH_TOO_LONG;
        search->work += terrain->work - before;
        *budget -= (int64_t)(terrain->work - before);
    }
    terrain->search = 0;
    return result;
}
