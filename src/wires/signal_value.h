// wires/signal_value.h: signals as the fields of components hold them.
#pragma once

#include "wires/signal.h"
#include "world/value.h"

// Finite. What no wire can carry gives none. The caller releases it.
Signal signal_of_value(Value value);

// In the signal's own type. A vector has two parts and a number 32 bits if `is_narrow`.
void put_signal(ValueWriter *writer, const char *field, const Signal *signal, bool is_narrow);
// In a variant of that name.
void put_signal_variant(ValueWriter *writer, const char *field, const char *variant, const Signal *signal);
// In the type of `like`, and within its range. What no signal converts to is put as it is.
void put_signal_like(ValueWriter *writer, Value like, const Signal *signal);

// A component's data with one field, or a part as in `Color.R`, set as a wire sets it. NULL if it has no such
// field, or that has the value already.
Blob *data_with_signal(const Blob *data, const char *port, const Signal *signal);
