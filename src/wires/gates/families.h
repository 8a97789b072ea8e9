// wires/gates/families.h: the tables of wires/gate.h, and short ways to write their rows.
#pragma once

#include "base/memory.h"
#include "wires/gate.h"

extern const Gate logic_gates[], math_gates[], geometry_gates[], color_gates[], string_gates[],
    choice_gates[];

// clang-format off
#define PORT(port_name, port_type) {.name = (port_name), .type = SIGNAL_##port_type}
#define PRESET(port_name, port_type, ...) {.name = (port_name), .type = SIGNAL_##port_type, .preset = {__VA_ARGS__}}
#define SETTING(port_name, port_type, value) {(port_name), SIGNAL_##port_type, {value}, true}
#define ONE(type) {PORT("Input", type)}
#define TWO(type) {PORT("InputA", type), PORT("InputB", type)}
#define GIVES(type) {PORT("Output", type)}
// clang-format on

#define EVALUATOR(name) \
    static bool name(__attribute__((unused)) const Gate *gate, const Signal *in, Signal *out)

// The type in which two are added or blended: a compound's, else a float if either is one, else an int.
SignalType type_for_math(const Signal *a, const Signal *b);

// A compound of the output's type from its parts, and back.
bool join_parts(const Gate *gate, const Signal *in, Signal *out);
bool split_parts(const Gate *gate, const Signal *in, Signal *out);
