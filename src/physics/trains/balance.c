// The answer minimises a convex sum of quadratic pieces. Newton's step is followed as far as the first drive
// that meets or leaves a bound, and taken anew from there: Katzenelson's method.
#include "physics/trains/balance.h"

#include <math.h>
#include <string.h>

#define LEAST_PIVOT 1e-15 // of its diagonal entry
#define WORK_OF_A_STEP 4e6
enum { LEAST_FACTORINGS = 4, MOST_FACTORINGS = 400 };

void matrix_factor(double *matrix, size_t size)
{
    for (size_t row = 0; row < size; row++) {
        double *own = matrix + row * size;
        for (size_t column = 0; column <= row; column++) {
            const double *other = matrix + column * size;
            double rest = own[column];
            for (size_t i = 0; i < column; i++)
                rest -= own[i] * other[i];
            own[column] =
                column < row ? rest / other[column] : sqrt(fmax(rest, LEAST_PIVOT * own[row] + 1e-300));
        }
    }
}

void matrix_solve(const double *restrict factor, size_t size, double *restrict values)
{
    for (size_t row = 0; row < size; row++) {
        for (size_t i = 0; i < row; i++)
            values[row] -= factor[row * size + i] * values[i];
        values[row] /= factor[row * size + row];
    }
    for (size_t row = size; row-- > 0;) {
        values[row] /= factor[row * size + row];
        for (size_t i = 0; i < row; i++)
            values[i] -= factor[row * size + i] * values[row];
    }
}

Balance balance_create(uint32_t size, size_t drive_count)
{
    return (Balance){size, drive_count, NEW_ARRAY(Drive, drive_count), NEW_ARRAY(double, (size_t)size *size),
                     .trial = NEW_ARRAY(double, size)};
}

void balance_free(Balance *balance)
{
    free(balance->drives);
    free(balance->factor);
    free(balance->trial);
}

void balance_begin(Balance *balance)
{
    const double size = balance->size;
    balance->is_factored = false;
    balance->factorings_left =
        (int)fmin(LEAST_FACTORINGS + WORK_OF_A_STEP / (size * size * size + 1), MOST_FACTORINGS);
}

static double speed_of(const Drive *drive, uint32_t size, const double *speeds)
{
    double speed = 0;
    for (uint32_t i = 0; i < size; i++)
        speed += drive->along[i] * speeds[i];
    return speed;
}

// Were it not bounded.
static double wish_of(const Drive *drive, uint32_t size, const double *speeds)
{
    return drive->stiffness * (drive->target - speed_of(drive, size, speeds));
}

double drive_impulse(const Drive *drive, uint32_t size, const double *speeds)
{
    return drive->stiffness > 0 ? fmin(fmax(wish_of(drive, size, speeds), drive->least), drive->most) : 0;
}

static int8_t bound_at(const Drive *drive, double wish)
{
    return (int8_t)((wish > drive->most) - (wish < drive->least));
}

static void factor(Balance *balance, const double *mass)
{
    const size_t size = balance->size;
    memcpy(balance->factor, mass, size * size * sizeof *mass);
    for (const Drive *drive = balance->drives; drive < balance->drives + balance->drive_count; drive++)
        for (size_t row = 0; drive->stiffness > 0 && !drive->bound && row < size; row++)
            for (size_t column = 0; drive->along[row] != 0 && column <= row; column++)
                balance->factor[row * size + column] +=
                    drive->stiffness * drive->along[row] * drive->along[column];
    matrix_factor(balance->factor, size);
    balance->is_factored = true;
    balance->factorings_left--;
}

// The answer, were each drive to stay as it is. It is found as a change, which keeps rounding small.
static void try_bounds(Balance *balance, const double *mass, const double *momenta, const double *speeds)
{
    const uint32_t size = balance->size;
    if (!balance->is_factored)
        factor(balance, mass);
    for (size_t row = 0; row < size; row++) {
        double rest = momenta[row];
        for (size_t column = 0; column < size; column++)
            rest -= mass[row * size + column] * speeds[column];
        balance->trial[row] = rest;
    }
    for (const Drive *drive = balance->drives; drive < balance->drives + balance->drive_count; drive++) {
        const double impulse = drive->stiffness <= 0 ? 0
                               : !drive->bound       ? wish_of(drive, size, speeds)
                               : drive->bound > 0    ? drive->most
                                                     : drive->least;
        for (size_t i = 0; impulse != 0 && i < size; i++)
            balance->trial[i] += impulse * drive->along[i];
    }
    matrix_solve(balance->factor, size, balance->trial);
    for (size_t i = 0; i < size; i++)
        balance->trial[i] += speeds[i];
}

// The drive that is first to meet or leave a bound on the way to the trial, if any, and the share of the way.
static Drive *first_change(const Balance *balance, const double *speeds, double *share, int8_t *bound)
{
    Drive *first = NULL;
    *share = 1;
    const Drive *before = NULL; // the drives of a link share `along`, and so their speed
    double speed = 0;
    for (Drive *drive = balance->drives; drive < balance->drives + balance->drive_count; drive++) {
        if (drive->stiffness <= 0)
            continue;
        if (!before || before->along != drive->along)
            speed = speed_of(drive, balance->size, balance->trial);
        before = drive;
        const double to = drive->stiffness * (drive->target - speed);
        const int8_t there = bound_at(drive, to);
        if (there == drive->bound)
            continue;
        const double from = wish_of(drive, balance->size, speeds),
                     edge = (drive->bound ? drive->bound : there) > 0 ? drive->most : drive->least,
                     own = fmin(fmax((edge - from) / (to - from), 0), 1);
        if (first && own >= *share)
            continue;
        first = drive;
        *share = own;
        *bound = (int8_t)(drive->bound ? 0 : there);
    }
    return first;
}

// A bound that it had in the last step may have gone.
static void forget_lost_bounds(Balance *balance)
{
    for (Drive *drive = balance->drives; drive < balance->drives + balance->drive_count; drive++)
        if (drive->bound && isinf(drive->bound > 0 ? drive->most : drive->least))
            drive->bound = 0;
}

void balance_solve(Balance *balance, const double *mass, const double *momenta, double *speeds)
{
    double share;
    int8_t bound = 0;
    if (!balance->is_factored)
        forget_lost_bounds(balance);
    try_bounds(balance, mass, momenta, speeds);
    Drive *change = first_change(balance, speeds, &share, &bound);
    if (change && balance->factorings_left <= 0)
        return;
    for (Drive *drive = balance->drives; change && drive < balance->drives + balance->drive_count; drive++)
        if (drive->stiffness > 0)
            drive->bound = bound_at(drive, wish_of(drive, balance->size, speeds));
    while (change) {
        balance->is_factored = false;
        try_bounds(balance, mass, momenta, speeds);
        change = first_change(balance, speeds, &share, &bound);
        for (size_t i = 0; change && i < balance->size; i++)
            speeds[i] += share * (balance->trial[i] - speeds[i]);
        if (change && balance->factorings_left <= 0)
            return;
        if (change)
            change->bound = bound;
    }
    memcpy(speeds, balance->trial, balance->size * sizeof *speeds);
}
