// The gates against what is known of Brickadia's.
#include "base/text.h"
#include "platform/file.h"
#include "spelling.h"

#include <jansson.h>
#include <math.h>
#include <string.h>

static void drop_commas(char *text)
{
    char *to = text;
    for (; *text; text++)
        if (*text != ',')
            *to++ = *text;
    *to = 0;
}

TEST(every_case_that_was_measured_of_a_gate_with_no_state_passes)
{
    char *path = shared_path("brickadia/gate_cases.tsv");
    Buffer bytes = {0};
    assert_ok(file_read(path, 1 << 20, &bytes, &error));
    write_u8(&bytes, 0);
    char *rest = strchr((char *)bytes.items, '\n') + 1;
    int count = 0;
    for (char *line; (line = strsep(&rest, "\n")) && *line;) {
        const char *key = strstr(strsep(&line, "\t"), "Expr_");
        char *wanted = strsep(&line, "\t");
        if (!key) // a branch, which needs a circuit
            continue;
        char *inputs = text_format(strcmp(key, "Expr_Select") == 0 ? "int:222\tint:111\t%s" : "%s", line),
             *printed = gate_prints(key, inputs);
        printed[strcspn(printed, "|")] = 0;
        drop_commas(printed);
        drop_commas(wanted);
        if (strcmp(printed, wanted) != 0)
            fail_msg("%s of %s gives '%s', and not '%s'", key, line, printed, wanted);
        count++;
        free(printed);
        free(inputs);
    }
    assert_int_equal(count, 368);
    array_free(&bytes);
    free(path);
}

static const char *text_of(const json_t *object, const char *key)
{
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : "";
}

static void check_ports(const Gate *gate, const Port *ours, const json_t *theirs)
{
    static const char *const types[] = {"",      "bool",   "int",  "float",  "vector", "rotator", "quat",
                                        "color", "string", "enum", "entity", "math",   "any"};
    size_t wired = 0;
    for (int i = 0; ours[i].name; i++)
        wired += !ours[i].is_setting;
    assert_int_equal(wired, json_array_size(theirs));
    for (size_t i = 0; i < wired; i++) {
        const json_t *port = json_array_get(theirs, i);
        const int at = port_find(ours, text_of(port, "name"));
        // Negation keeps an int an int, as subtraction does.
        if (at < 0 || (strcmp(types[ours[at].type], text_of(port, "type")) != 0 &&
                       strcmp(gate->key, "Expr_MathNegate") != 0))
            fail_msg("%s should have the port %s, of type %s", gate->key, text_of(port, "name"),
                     text_of(port, "type"));
    }
}

static void check_preset(const Gate *gate, const Port *port, const json_t *theirs)
{
    static const char *const parts[SIGNAL_ANY + 1][4] = {[SIGNAL_VECTOR] = {"X", "Y", "Z"},
                                                         [SIGNAL_ROTATOR] = {"Pitch", "Yaw", "Roll"},
                                                         [SIGNAL_QUAT] = {"X", "Y", "Z", "W"},
                                                         [SIGNAL_COLOR] = {"R", "G", "B", "A"}};
    for (int i = 0; i < 4; i++) {
        const json_t *part =
            parts[port->type][i] ? json_object_get(theirs, parts[port->type][i]) : (i ? NULL : theirs);
        if (fabs(port->preset[i] - json_number_value(part) - json_is_true(part)) > 1e-9)
            fail_msg("%s has another default for %s", gate->key, port->name);
    }
}

TEST(each_row_has_the_names_ports_and_defaults_of_its_component)
{
    char *path = shared_path("brickadia/components.json");
    json_t *all = json_load_file(path, 0, NULL), *type;
    const char *name;
    size_t count = 0;
    json_object_foreach(all, name, type)
    {
        const Gate *gate = gate_find(name);
        if (!gate)
            continue;
        count++;
        if (*text_of(type, "name_g3"))
            assert_ptr_equal(gate_find(text_of(type, "name_g3")), gate);
        check_ports(gate, gate->inputs, json_object_get(type, "inputs"));
        check_ports(gate, gate->outputs, json_object_get(type, "outputs"));
        for (const Port *port = gate->inputs; port->name; port++) {
            assert_true(!port->is_setting || json_object_get(json_object_get(type, "fields"), port->name));
            check_preset(gate, port, json_object_get(json_object_get(type, "defaults"), port->name));
        }
    }
    assert_int_equal(count, gate_count());
    json_decref(all);
    free(path);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_case_that_was_measured_of_a_gate_with_no_state_passes),
        cmocka_unit_test(each_row_has_the_names_ports_and_defaults_of_its_component),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
