// What follows from which of a train's couplings are engaged: its freedoms, its teeth's places and their
// loads.
#include "physics/trains/inside.h"

#include <string.h>

#define LEAST_MISFIT 0.004 // teeth
#define SLACK 1e-10        // lets couplings that say the same share their load

static Reduction reduction_create(const Train *train, const bool *left_out, size_t more_drives)
{
    const Freedoms freedoms = drivetrain_freedoms(&train->plan, left_out);
    const size_t size = freedoms.count;
    const Reduction reduction = {
        freedoms,
        NEW_ARRAY(double, size *size),
        NEW_ARRAY(Screw, size),
        NEW_ARRAY(Screw, size),
        NEW_ARRAY(double, size),
        balance_create(freedoms.count, (size_t)train->count * DRIVES_OF_A_LINK + more_drives)};
    for (size_t i = 0; i < (size_t)train->count * DRIVES_OF_A_LINK; i++)
        reduction.balance.drives[i].along = ratios_of(freedoms, i / DRIVES_OF_A_LINK);
    return reduction;
}

static void reduction_free(Reduction *reduction)
{
    void *const arrays[] = {reduction->freedoms.ratios, reduction->mass, reduction->momenta,
                            reduction->recoils, reduction->speeds};
    for (size_t i = 0; i < COUNT_OF(arrays); i++)
        free(arrays[i]);
    balance_free(&reduction->balance);
}

void train_free_gearing(Train *train)
{
    for (size_t i = 0; i < train->worms.count; i++) {
        reduction_free(&train->worms.items[i].alone);
        free(train->worms.items[i].along);
        free(train->worms.items[i].along_alone);
    }
    array_free(&train->worms);
    reduction_free(&train->whole);
    free(train->amounts);
    free(train->overlaps);
    train->overlaps = NULL;
}

double worm_share(const Train *train, const Coupling *coupling, int term)
{
    const Term *own = &coupling->terms[term];
    const bool is_its_spin =
        own->end == coupling_worm(&train->plan, coupling) && fabs(fabs(own->factor) * FULL_TURN - 1) < 1e-6;
    return is_its_spin ? copysign(1, own->factor) : 0;
}

static double *along_worm(const Train *train, const Coupling *coupling, Freedoms freedoms)
{
    double *along = NEW_ARRAY(double, freedoms.count);
    for (int term = 0; term < coupling->term_count; term++)
        for (size_t i = 0; i < freedoms.count; i++)
            along[i] +=
                worm_share(train, coupling, term) * ratios_of(freedoms, coupling->terms[term].link)[i];
    return along;
}

// Marks that worm's mesh, and those of all worms that turn with it by other couplings than a worm's.
static void mark_fellow_worms(const Train *train, const Coupling *own, bool *marks)
{
    bool is_reached[TRAIN_MOST_LINKS] = {0};
    for (int term = 0; term < own->term_count; term++)
        is_reached[own->terms[term].link] = worm_share(train, own, term) != 0;
    for (bool goes_on = true; goes_on;) {
        goes_on = false;
        for (size_t i = 0; i < train->plan.couplings.count; i++) {
            const Coupling *coupling = &train->plan.couplings.items[i];
            const bool has_worm = coupling_worm(&train->plan, coupling) >= 0;
            bool touches = false;
            for (int term = 0; coupling->is_engaged && term < coupling->term_count; term++)
                touches |= is_reached[coupling->terms[term].link] &&
                           (!has_worm || worm_share(train, coupling, term) != 0);
            marks[i] = has_worm && touches;
            for (int term = 0; touches && !has_worm && term < coupling->term_count; term++) {
                goes_on |= !is_reached[coupling->terms[term].link];
                is_reached[coupling->terms[term].link] = true;
            }
        }
    }
}

static void add_worms(Train *train)
{
    bool *left_out = NEW_ARRAY(bool, train->plan.couplings.count);
    Drive *brakes = train->whole.balance.drives + (size_t)train->count * DRIVES_OF_A_LINK;
    for (size_t i = 0; i < train->worms.count; i++) {
        Worm *worm = &train->worms.items[i];
        const Coupling *coupling = &train->plan.couplings.items[worm->coupling];
        mark_fellow_worms(train, coupling, left_out);
        worm->alone = reduction_create(train, left_out, 1);
        brakes[2 * i].along = brakes[2 * i + 1].along = worm->along =
            along_worm(train, coupling, train->whole.freedoms);
        worm->along_alone = along_worm(train, coupling, worm->alone.freedoms);
        worm->alone.balance.drives[(size_t)train->count * DRIVES_OF_A_LINK].along = worm->along_alone;
    }
    free(left_out);
}

static bool links_equal(const TrainLink *a, const TrainLink *b)
{
    return a->parent == b->parent && a->base == b->base && a->entity == b->entity && a->slides == b->slides &&
           poses_equal(a->frame, b->frame) && poses_equal(a->rest, b->rest);
}

static bool is_alike(const Train *train, const Train *older)
{
    const Freedoms own = train->whole.freedoms;
    bool alike = older && older->count == train->count && older->whole.freedoms.count == own.count;
    for (uint32_t i = 0; alike && i < train->count; i++)
        alike = links_equal(&train->plan.links.items[i], &older->plan.links.items[i]);
    for (size_t i = 0; alike && i < (size_t)train->count * own.count; i++)
        alike = own.ratios[i] == older->whole.freedoms.ratios[i];
    return alike;
}

void train_regear(Train *train, const Train *older)
{
    train_free_gearing(train);
    for (uint32_t i = 0; i < train->plan.couplings.count && train->worms.count < TRAIN_MOST_WORMS; i++)
        if (train->plan.couplings.items[i].is_engaged &&
            coupling_worm(&train->plan, &train->plan.couplings.items[i]) >= 0)
            array_push(&train->worms, (Worm){.coupling = i});
    train->whole = reduction_create(train, NULL, 2 * train->worms.count);
    train->shape.freedoms = train->whole.freedoms;
    train->amounts = NEW_ARRAY(double, train->whole.freedoms.count);
    add_worms(train);
    const bool goes_on = is_alike(train, older);
    train->shape.serial = goes_on ? older->shape.serial : ++*train->serials;
    for (uint32_t i = 0; i < train->count; i++)
        train->shape.offsets[i] = goes_on ? older->shape.offsets[i] : train->members[i].travel;
    for (size_t i = 0; goes_on && i < train->whole.freedoms.count; i++) {
        train->amounts[i] = older->amounts[i];
        train->whole.speeds[i] = older->whole.speeds[i];
    }
}

// Its engaged couplings. More than there are links would only repeat what those say.
typedef struct {
    const Coupling *items[TRAIN_MOST_LINKS];
    size_t count;
} Engaged;

static void list_engaged(const Train *train, Engaged *out)
{
    out->count = 0;
    for (size_t i = 0; i < train->plan.couplings.count && out->count < COUNT_OF(out->items); i++)
        if (train->plan.couplings.items[i].is_engaged && train->plan.couplings.items[i].term_count)
            out->items[out->count++] = &train->plan.couplings.items[i];
}

// How far a push by each coupling strains each other, where links give as `gives` has it, or all alike.
static double *factored_overlaps(const Engaged *engaged, const double *gives)
{
    double *overlaps = NEW_ARRAY(double, engaged->count * engaged->count);
    for (size_t row = 0; row < engaged->count; row++) {
        double steps[TRAIN_MOST_LINKS] = {0};
        for (const Term *term = engaged->items[row]->terms;
             term < engaged->items[row]->terms + engaged->items[row]->term_count; term++)
            steps[term->link] += term->factor * (gives ? gives[term->link] : 1);
        for (size_t column = 0; column <= row; column++)
            for (int i = 0; i < engaged->items[column]->term_count; i++)
                overlaps[row * engaged->count + column] +=
                    engaged->items[column]->terms[i].factor * steps[engaged->items[column]->terms[i].link];
        overlaps[row * engaged->count + row] *= 1 + SLACK;
    }
    matrix_factor(overlaps, engaged->count);
    return overlaps;
}

// What is light, and not held by its joint, gives way.
static double give_of(const Member *member)
{
    const double inertia = screw_dot(member->way, inertia_momentum(&member->carried, member->way));
    return (member->axis.least == member->axis.most ? 1e-4 : 1) / inertia;
}

static bool find_fitting_steps(Train *train, double *steps)
{
    Engaged engaged;
    double misfits[TRAIN_MOST_LINKS], gives[TRAIN_MOST_LINKS];
    list_engaged(train, &engaged);
    bool is_off = false;
    for (size_t i = 0; i < engaged.count; i++) {
        Coupling measured = *engaged.items[i];
        coupling_measure(&train->plan, &measured, train->posture);
        misfits[i] = measured.is_engaged ? measured.misfit : 0;
        is_off |= fabs(misfits[i]) > LEAST_MISFIT;
    }
    if (!is_off)
        return false;
    for (uint32_t i = 0; i < train->count; i++)
        gives[i] = give_of(&train->members[i]);
    double *overlaps = factored_overlaps(&engaged, gives);
    matrix_solve(overlaps, engaged.count, misfits);
    for (size_t i = 0; i < engaged.count; i++)
        for (const Term *term = engaged.items[i]->terms;
             term < engaged.items[i]->terms + engaged.items[i]->term_count; term++)
            steps[term->link] -= gives[term->link] * term->factor * misfits[i];
    free(overlaps);
    // The teeth of a loop may not all fit. Then they are as near as they get already.
    is_off = false;
    for (uint32_t i = 0; i < train->count; i++)
        is_off |= fabs(steps[i]) > LEAST_MISFIT / 10;
    return is_off;
}

void train_interlock(Train *train)
{
    double steps[TRAIN_MOST_LINKS] = {0};
    train_place(train);
    train_weigh(train);
    if (!find_fitting_steps(train, steps))
        return;
    for (uint32_t i = 0; i < train->count; i++)
        train->shape.offsets[i] += steps[i];
    train->shape.serial = ++*train->serials;
    train_place(train);
    train_weigh(train);
}

void train_shift(Train *train)
{
    bool has_changed = false;
    for (size_t i = 0; i < train->plan.couplings.count; i++) {
        Coupling *coupling = &train->plan.couplings.items[i];
        const bool was_engaged = coupling->is_engaged;
        if (coupling->may_change && coupling_holds(&train->plan, coupling, train->posture) != was_engaged)
            coupling_measure(&train->plan, coupling, train->posture);
        has_changed |= coupling->is_engaged != was_engaged;
    }
    if (!has_changed)
        return;
    train_regear(train, NULL);
    train_interlock(train);
}

// The teeth's forces are what explains the impulses that no drive gave.
static void find_loads(Train *train)
{
    Engaged engaged;
    list_engaged(train, &engaged);
    train->overlaps = train->overlaps ? train->overlaps : factored_overlaps(&engaged, NULL);
    double forces[TRAIN_MOST_LINKS], sums[TRAIN_MOST_LINKS][2];
    memset(sums, 0, train->count * sizeof sums[0]);
    for (size_t i = 0; i < engaged.count; i++) {
        forces[i] = 0;
        for (int term = 0; term < engaged.items[i]->term_count; term++)
            forces[i] += engaged.items[i]->terms[term].factor *
                         train->members[engaged.items[i]->terms[term].link].applied / TRAIN_STEP;
    }
    matrix_solve(train->overlaps, engaged.count, forces);
    for (size_t i = 0; i < engaged.count; i++)
        for (const Term *term = engaged.items[i]->terms;
             term < engaged.items[i]->terms + engaged.items[i]->term_count; term++)
            sums[term->link][forces[i] * term->factor > 0] += fabs(forces[i] * term->factor);
    for (uint32_t i = 0; i < train->count; i++)
        train->members[i].load = fmax(sums[i][0], sums[i][1]);
    train->knows_loads = true;
}

double train_load(Train *train, uint32_t link)
{
    if (!train->knows_loads)
        find_loads(train);
    return train->members[link].load;
}
