// Gates that steer an exec chain, and variables.
#include "wires/gates/run.h"

ON_EXEC(branch)
{
    run_fire(run, !run->in[1].integer);
}

ON_EXEC(pass_on)
{
    run_fire(run, 0);
}

static void show_memory(GateRun *run)
{
    run_give(run, 1, signal_copy(&run->memory[0]));
}

ON_EXEC(toggle)
{
    run->memory[0].integer = !run->memory[0].integer;
    show_memory(run);
    run_fire(run, 0);
}

ON_EXEC(cycle)
{
    const bool is_down = step == 1;
    const int64_t last = run->in[2].integer > 0 ? run->in[2].integer - 1 : 0, at = run->memory[0].integer;
    if (is_down)
        run->memory[0].integer = at <= 0 || at > last ? last : at - 1;
    else
        run->memory[0].integer = at < 0 || at >= last ? 0 : at + 1;
    show_memory(run);
    run_fire(run, is_down ? 2 : 0);
}

ON_EXEC(draw)
{
    const SignalType type = type_for_math(&run->in[1], &run->in[2]);
    const Signal a = signal_convert(&run->in[1], type), b = signal_convert(&run->in[2], type);
    Signal drawn = {.type = type};
    if (type == SIGNAL_INT) {
        const uint64_t least = (uint64_t)(a.integer < b.integer ? a : b).integer,
                       span = (uint64_t)(a.integer < b.integer ? b : a).integer - least + 1,
                       number = run_random(run, 0);
        drawn.integer = (int64_t)(least + (span ? number % span : number));
    }
    for (int i = 0; i < signal_part_count(type); i++) {
        const double share = (double)(run_random(run, 0) >> 11) * 0x1p-53;
        drawn.parts[i] = a.parts[i] * (1 - share) + b.parts[i] * share;
    }
    run_give(run, 1, drawn);
    run_fire(run, 0);
}

enum { LOOP_START, LOOP_BREAK, LOOP_OVER };
enum { LOOP_DONE, LOOP_BODY, LOOP_INDEX, LOOP_VALUE };
enum { LOOP_NEXT, LOOP_IS_GOING };
enum { COUNTED, FOR_EACH };

ON_EXEC(loop)
{
    Signal *next = &run->memory[LOOP_NEXT], *is_going = &run->memory[LOOP_IS_GOING];
    if (step != STEP_OWN)
        is_going->integer = step == LOOP_START;
    if (step == LOOP_BREAK)
        return;
    if (step == LOOP_START)
        next->integer = 0;
    const GateState *array = run->gate->variant == FOR_EACH ? run_linked(run, LOOP_OVER) : NULL;
    const int64_t count = run->gate->variant == COUNTED ? run->in[LOOP_OVER].integer
                          : array                       ? (int64_t)array->list.count
                                                        : 0;
    if (!is_going->integer || next->integer >= count || next->integer < 0) {
        is_going->integer = false;
        run_fire(run, LOOP_DONE);
        return;
    }
    if (array)
        run_give(run, LOOP_VALUE, signal_copy(&array->list.items[next->integer]));
    run_give(run, LOOP_INDEX, signal_int(next->integer++));
    run_then(run, STEP_OWN);
    run_fire(run, LOOP_BODY);
}

ON_EXEC(get_variable)
{
    const GateState *variable = run_linked(run, 1);
    run_give(run, 1, variable ? signal_copy(&variable->cells[0]) : (Signal){0});
    run_fire(run, 0);
}

enum { SET, INCREMENT };

ON_EXEC(set_variable)
{
    GateState *variable = run_linked(run, 1);
    if (variable) {
        Signal *value = &variable->cells[0];
        signal_replace(value,
                       run->gate->variant == SET ? storable(&run->in[2]) : signals_added(value, &run->in[2]));
        run_wake_linked(run, 1);
    }
    run_fire(run, 0);
}

static void give_constant(GateRun *run)
{
    run_give(run, 0, signal_copy(&run->in[0]));
}

// clang-format off


const Gate flow_gates[] = {
    {"Exec_Branch", "Fires A if the condition holds, and else B.", {EXEC_IN, PORT("bCond", BOOL)},
     {PORT("ExecOutA", EXEC), PORT("ExecOutB", EXEC)}, DOES(.exec = branch), .data_type = "WireGraph_ExecBranch"},
    {"Exec_Union", "Fires when either does.", {PORT("ExecA", EXEC), PORT("ExecB", EXEC)}, {EXEC_OUT},
     DOES(.exec = pass_on), .data_type = "WireGraph_ExecUnion"},
    {"Exec_Toggle", "Flips each time.", {EXEC_IN}, {EXEC_OUT, PORT("Output", BOOL)},
     DOES(.settle = show_memory, .exec = toggle), .memory = {SETTING("Value", BOOL, 0)}},
    {"Exec_Cycle", "Counts up or down from 0 to one less than its count, and round again.",
     {EXEC_IN, PORT("ExecDown", EXEC), PRESET("Count", INT, 3)}, {EXEC_OUT, PORT("Output", INT), PORT("ExecOutDown", EXEC)},
     DOES(.settle = show_memory, .exec = cycle), .memory = {SETTING("Value", INT, 0)}},
    {"Exec_Random", "Draws a value between the two. Of ints, both ends can come.", {EXEC_IN, PORT("Min", MATH), PORT("Max", MATH)},
     {EXEC_OUT, PORT("Output", ANY)}, DOES(.exec = draw), .memory = {PORT("Seed", INT)}},
    {"Exec_Repeat", "Runs its body that many times within the tick, or until it is broken off, and then goes on.",
     {EXEC_IN, LATE("Break", EXEC, 0), PRESET("Count", INT, 10)}, {EXEC_OUT, PORT("Body", EXEC), PORT("Index", INT)},
     .variant = COUNTED, DOES(.exec = loop), .memory = {PORT("Next", INT), PORT("bGoing", BOOL)}},
    {"Exec_ForEach", "Runs its body for each item of an array within the tick, or until it is broken off, and then goes on.",
     {EXEC_IN, LATE("Break", EXEC, 0), PORT("ArrayVarRef", ARRAY)}, {EXEC_OUT, PORT("Body", EXEC), PORT("Index", INT), PORT("Value", ANY)},
     .variant = FOR_EACH, DOES(.exec = loop), .memory = {PORT("Next", INT), PORT("bGoing", BOOL)}},

    {"Const", "Gives its value. Older saves have it.", {SETTING("Value", ANY, 0)}, {PORT("Value", ANY)},
     DOES(.settle = give_constant), .type = PSEUDO("Const")},
    {"Var", "Holds a value. Its own output shows a change in the next tick.", .outputs = {PORT("VarRef", VARIABLE), PORT("Value", ANY)},
     DOES(.wake = show_memory), .memory = {SETTING("Value", ANY, 0)}, .type = PSEUDO("Var")},
    {"Exec_Var_Get", "Reads a variable as it is now.", {EXEC_IN, PORT("VarRef", VARIABLE)}, {EXEC_OUT, PORT("Value", ANY)},
     DOES(.exec = get_variable)},
    {"Exec_Var_Set", "Stores a value in a variable.", {EXEC_IN, PORT("VarRef", VARIABLE), PORT("Value", ANY)}, {EXEC_OUT},
     .variant = SET, DOES(.exec = set_variable), .data_type = "WireGraph_Exec_Var_EditOrGet"},
    {"Exec_Var_Increment", "Adds to a variable.", {EXEC_IN, PORT("VarRef", VARIABLE), PORT("Value", ANY)}, {EXEC_OUT},
     .variant = INCREMENT, DOES(.exec = set_variable), .data_type = "WireGraph_Exec_Var_EditOrGet"},
    {0},
};
// clang-format on
