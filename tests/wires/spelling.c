#include "spelling.h"

#include "base/text.h"
#include "wires/gate_names.h"

#include <stdlib.h>
#include <string.h>

Signal signal_spelt(const char *spelling)
{
    static const char *const names[] = {
        [SIGNAL_BOOL] = "bool:",     [SIGNAL_INT] = "int:",         [SIGNAL_FLOAT] = "float:",
        [SIGNAL_VECTOR] = "vector:", [SIGNAL_ROTATOR] = "rotator:", [SIGNAL_QUAT] = "quat:",
        [SIGNAL_COLOR] = "color:",   [SIGNAL_STRING] = "str:",      [SIGNAL_ENUM] = "enum:",
        [SIGNAL_ASSET] = "asset:"};
    if (strcmp(spelling, "unwired") == 0)
        return (Signal){0};
    SignalType type = SIGNAL_BOOL;
    while (type < SIGNAL_ASSET && !text_starts_with(spelling, names[type]))
        type++;
    assert_true(text_starts_with(spelling, names[type]));
    char *at = (char *)spelling + strlen(names[type]);
    Signal signal = type >= SIGNAL_STRING ? signal_string(at) : (Signal){.parts[3] = type == SIGNAL_COLOR};
    signal.type = type;
    signal.integer = type == SIGNAL_INT ? strtoll(at, NULL, 10) : type == SIGNAL_BOOL && *at == 't';
    at += signal_is_compound(&signal) ? strcspn(at, "(") + 1 : 0;
    for (int i = 0; i < signal_part_count(type) && *at != ')'; i++, at += *at == ',')
        signal.parts[i] = strtod(at, &at);
    return signal;
}

const Gate *gate_keyed(const char *key)
{
    const Gate *gate = gate_with_key(key);
    if (!gate)
        fail_msg("there is no gate %s", key);
    return gate;
}

// Floats as the gate that formats them does, and the rest as they become strings.
static void print(const Signal *signal, Buffer *out)
{
    Signal in[GATE_MAX_INPUTS] = {signal_string("{0}"), *signal}, text[GATE_MAX_OUTPUTS];
    if (signal->type == SIGNAL_FLOAT)
        assert_ok(gate_evaluate(gate_keyed("Expr_String_FormatText"), in, text, &error));
    else
        text[0] = signal_convert(signal, SIGNAL_STRING);
    write_bytes(out, signal_text(&text[0]), signal_text_size(&text[0]));
    signal_release(&text[0]);
    signal_release(&in[0]);
}

char *gate_prints(const char *key, const char *inputs)
{
    const Gate *gate = gate_keyed(key);
    Signal in[GATE_MAX_INPUTS] = {0}, out[GATE_MAX_OUTPUTS];
    char *copy = text_copy(inputs), *rest = *copy ? copy : NULL;
    for (int i = 0; i < port_count(gate->inputs); i++)
        in[i] = rest ? signal_spelt(strsep(&rest, "\t")) : port_preset(&gate->inputs[i]);
    assert_null(rest);
    assert_ok(gate_evaluate(gate, in, out, &error));
    Buffer printed = {0};
    for (int i = 0; i < port_count(gate->outputs); i++) {
        print(&out[i], &printed);
        write_u8(&printed, gate->outputs[i + 1].name ? '|' : 0);
        signal_release(&out[i]);
    }
    for (int i = 0; i < GATE_MAX_INPUTS; i++)
        signal_release(&in[i]);
    free(copy);
    return (char *)printed.items;
}
