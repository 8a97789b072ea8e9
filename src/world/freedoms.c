// The ways in which a train can move: the null space of its couplings.
#include "world/drivetrain.h"

#include <string.h>

// A sum this much smaller than its terms is rounding. A ratio itself may be as small as it likes.
#define CANCELLED 1e-9

// Each of `ways` is a travel for every link. Takes from them the one that the coupling binds most.
static void bind(const Coupling *coupling, double *ways, size_t links, uint32_t *count)
{
    double strains[TRAIN_MOST_LINKS];
    size_t bound = 0;
    for (size_t way = 0; way < *count; way++) {
        double sum = 0, size = 0;
        for (int i = 0; i < coupling->term_count; i++) {
            const double part = coupling->terms[i].factor * ways[way * links + coupling->terms[i].link];
            sum += part;
            size += fabs(part);
        }
        strains[way] = fabs(sum) > CANCELLED * size ? sum : 0;
        bound = fabs(strains[way]) > fabs(strains[bound]) ? way : bound;
    }
    if (!*count || strains[bound] == 0)
        return;
    for (size_t way = 0; way < *count; way++) {
        if (way == bound || strains[way] == 0)
            continue;
        double *own = ways + way * links, fastest = 0;
        for (size_t link = 0; link < links; link++) {
            const double part = strains[way] / strains[bound] * ways[bound * links + link];
            own[link] = fabs(own[link] - part) > CANCELLED * fabs(part) ? own[link] - part : 0;
            fastest = fmax(fastest, fabs(own[link]));
        }
        for (size_t link = 0; link < links && fastest > 0; link++)
            own[link] /= fastest;
    }
    --*count;
    memmove(ways + bound * links, ways + (bound + 1) * links, (*count - bound) * links * sizeof *ways);
}

Freedoms drivetrain_freedoms(const Drivetrain *train, const bool *left_out)
{
    const size_t links = train->links.count;
    double *ways = NEW_ARRAY(double, links *links);
    uint32_t count = (uint32_t)links;
    for (size_t i = 0; i < links; i++)
        ways[i * links + i] = 1;
    for (size_t i = 0; i < train->couplings.count; i++)
        if (train->couplings.items[i].is_engaged && !(left_out && left_out[i]))
            bind(&train->couplings.items[i], ways, links, &count);
    const Freedoms freedoms = {count, NEW_ARRAY(double, links *count)};
    for (size_t link = 0; link < links; link++)
        for (size_t way = 0; way < count; way++)
            freedoms.ratios[link * count + way] = ways[way * links + link];
    free(ways);
    return freedoms;
}

static bool is_stuck(const Coupling *coupling, Freedoms freedoms)
{
    for (int i = 0; i < coupling->term_count; i++)
        for (uint32_t way = 0; way < freedoms.count; way++)
            if (ratios_of(freedoms, coupling->terms[i].link)[way] != 0)
                return false;
    return coupling->is_engaged && coupling->term_count;
}

// Of the couplings that stand still, those that only lead away from the cause are dropped, from their ends.
bool drivetrain_find_jams(const Drivetrain *train, Freedoms freedoms, bool *is_jammed)
{
    uint32_t uses[TRAIN_MOST_LINKS] = {0};
    size_t left = 0;
    for (size_t i = 0; i < train->couplings.count; i++) {
        const Coupling *coupling = &train->couplings.items[i];
        left += is_jammed[i] = is_stuck(coupling, freedoms);
        for (int term = 0; is_jammed[i] && term < coupling->term_count; term++)
            uses[coupling->terms[term].link]++;
    }
    for (size_t before = left + 1; left < before;) {
        before = left;
        for (size_t i = 0; i < train->couplings.count; i++) {
            const Coupling *coupling = &train->couplings.items[i];
            bool is_an_end = false;
            for (int term = 0; is_jammed[i] && coupling->term_count > 1 && term < coupling->term_count;
                 term++)
                is_an_end |= uses[coupling->terms[term].link] == 1;
            for (int term = 0; is_an_end && term < coupling->term_count; term++)
                uses[coupling->terms[term].link]--;
            is_jammed[i] &= !is_an_end;
            left -= is_an_end;
        }
    }
    return left;
}
