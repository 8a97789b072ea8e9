// wires/gates/families.h: the tables of wires/gate.h, and short ways to write their rows.
#pragma once

#include "base/memory.h"
#include "wires/gate.h"

extern const Gate logic_gates[], math_gates[], geometry_gates[], color_gates[], string_gates[],
    choice_gates[], time_gates[], detector_gates[], flow_gates[], queue_gates[], array_gates[], map_gates[],
    device_gates[], machine_gates[], entity_gates[], character_gates[], player_gates[], event_gates[],
    fray_gates[], match_gates[], pad_gates[], sound_gates[];

// clang-format off
#define PORT(port_name, port_type) {.name = (port_name), .type = SIGNAL_##port_type}
#define PRESET(port_name, port_type, ...) {.name = (port_name), .type = SIGNAL_##port_type, .preset = {__VA_ARGS__}}
#define SETTING(port_name, port_type, value) {.name = (port_name), .type = SIGNAL_##port_type, .preset = {value}, .is_setting = true}
#define LATE(port_name, port_type, value) {.name = (port_name), .type = SIGNAL_##port_type, .preset = {value}, .is_late = true}
#define CHOICE(port_name, enum_type) {.name = (port_name), .type = SIGNAL_ENUM, .is_setting = true, .text = (enum_type)}
#define KEPT(port_name, port_type) {.name = (port_name), .type = SIGNAL_##port_type, .is_kept = true}
#define WAIT(port_name, port_type, value) {.name = (port_name), .type = SIGNAL_##port_type, .preset = {value}, .is_late = true, .is_narrow = true}
#define EXEC_IN PORT("Exec", EXEC)
#define EXEC_OUT PORT("ExecOut", EXEC)
#define DOES(...) .role = ROLE_STATEFUL, .does = {__VA_ARGS__}
#define PSEUDO(key) "BrickComponentType_WireGraphPseudo_" key
#define ONE(type) {PORT("Input", type)}
#define TWO(type) {PORT("InputA", type), PORT("InputB", type)}
#define GIVES(type) {PORT("Output", type)}
// clang-format on

#define EVALUATOR(name) \
    static bool name(__attribute__((unused)) const Gate *gate, const Signal *in, Signal *out)

// The type in which two are added or blended: a compound's, else a float if either is one, else an int.
SignalType type_for_math(const Signal *a, const Signal *b);

Signal signals_added(const Signal *a, const Signal *b); // as MathAdd

// A compound of the output's type from its parts, and back.
bool join_parts(const Gate *gate, const Signal *in, Signal *out);
bool split_parts(const Gate *gate, const Signal *in, Signal *out);
