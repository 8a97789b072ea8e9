// docs/gates.md is made from the table of gates.
#include "platform/file.h"
#include "support/test.h"
#include "wires/gate_names.h"

#include <stdio.h>
#include <string.h>

static void write_ports(FILE *out, const Port *ports, const char **separator, bool only_settings)
{
    for (const Port *port = ports; port->name; port++) {
        if (only_settings &&
            (!port->is_setting || port->name[0] == 'b' || strstr("Buffered StartValue Elapsed", port->name)))
            continue;
        fprintf(out, port->is_setting ? "%s*%s* (%s" : "%s%s (%s", *separator, port_title(port->name).text,
                signal_type_name(port->type));
        if (port->preset[0] != 0 && signal_part_count(port->type) <= 1)
            fprintf(out, ", %g", port->preset[0]);
        fputc(')', out);
        *separator = ", ";
    }
}

static void write_manual(FILE *out)
{
    fputs("# Gates\n\nThis is made from the rows in `src/wires/gates/`. [Wires](wires.md) says how to use "
          "them.\n\n"
          "An input with no wire has the value that the applicator gives it, which at first is zero unless "
          "the table says\n"
          "otherwise. What is in italics takes no wire. A port of type `number` also takes a vector, a "
          "rotation or a colour.\n",
          out);
    for (size_t i = 0; i < gate_family_count(); i++) {
        fprintf(out, "\n## %s\n\n| Gate | Inputs | Outputs | Does |\n|---|---|---|---|\n",
                gate_family_at(i)->title);
        for (const Gate *gate = gate_family_at(i)->gates; gate->key; gate++) {
            const char *separator = "";
            fprintf(out, "| %s | ", gate_title(gate).text);
            write_ports(out, gate->inputs, &separator, false);
            write_ports(out, gate->memory, &separator, true);
            fputs(" | ", out);
            separator = "";
            write_ports(out, gate->outputs, &separator, false);
            fprintf(out, " | %s |\n", gate->help);
        }
    }
}

TEST(the_manual_has_the_table)
{
    char *path = source_path("docs/gates.md"), *text;
    size_t size;
    FILE *out = open_memstream(&text, &size);
    write_manual(out);
    fclose(out);
    const Bytes wanted = {(const uint8_t *)text, size};
    if (getenv("BRICKYARD_UPDATE_DOCS"))
        assert_ok(file_write(path, wanted, &error));
    Buffer present = {0};
    assert_ok(file_read(path, 1 << 20, &present, &error));
    if (!bytes_equal(buffer_bytes(&present), wanted))
        fail_msg("%s differs from the table: run this test with BRICKYARD_UPDATE_DOCS=1", path);
    array_free(&present);
    free(text);
    free(path);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_manual_has_the_table),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
