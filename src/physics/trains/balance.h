// physics/trains/balance.h: finds the speeds at which a train's momentum and all its drives agree.
//
// They are solved together and exactly. Solved in turn, an engine and a clutch on one light shaft would take
// thousands of turns to move a car.
#pragma once

#include "base/memory.h"

#include <stdbool.h>
#include <stdint.h>

// Gives an impulse of `stiffness` times what the speed along it lacks of `target`, from `least` to `most`.
typedef struct {
    const double *along;
    double stiffness; // zero: it is not in use
    double target, least, most;
    int8_t bound; // -1 or 1 while it gives its least or its most
} Drive;

typedef struct {
    uint32_t size; // the number of speeds
    size_t drive_count;
    Drive *drives;
    double *factor, *trial;
    bool is_factored;
    int factorings_left;
} Balance;

Balance balance_create(uint32_t size, size_t drive_count);
void balance_free(Balance *balance);
void balance_begin(Balance *balance); // each step, when the mass or a stiffness has changed
// `speeds` has a guess on entry. In a train too large to finish in one step, they only get better.
void balance_solve(Balance *balance, const double *mass, const double *momenta, double *speeds);
double drive_impulse(const Drive *drive, uint32_t size, const double *speeds);

// Of a symmetric, positive matrix: Cholesky's factor, in place, and then a solution with it, in place.
void matrix_factor(double *matrix, size_t size);
void matrix_solve(const double *factor, size_t size, double *values);
