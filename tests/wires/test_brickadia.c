// The gates against what is known of Brickadia's.
#include "base/text.h"
#include "board.h"
#include "formats/save.h"
#include "platform/file.h"
#include "wires/fitted.h"
#include "wires/gate_fields.h"
#include "wires/gate_names.h"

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

static char *branch_taken(const char *condition)
{
    Board board = board_create();
    const BrickId go = board_add_pin(&board), value = board_add_pin(&board),
                  branch = board_add(&board, "Exec_Branch");
    board_wire(&board, go, NULL, branch, "Exec");
    if (strcmp(condition, "unwired") != 0)
        board_wire(&board, value, NULL, branch, "bCond");
    board_drive(&board, value, condition);
    board_pulse(&board, go);
    char *taken = text_format("%s%s", board_int(&board, branch, "ExecOutA") ? "A" : "",
                              board_int(&board, branch, "ExecOutB") ? "B" : "");
    board_destroy(&board);
    return taken;
}

TEST(every_case_that_was_measured_passes)
{
    char *path = shared_path("brickadia/gate_cases.tsv");
    Buffer bytes = {0};
    assert_ok(file_read(path, 1 << 20, &bytes, &error));
    write_u8(&bytes, 0);
    char *rest = strchr((char *)bytes.items, '\n') + 1;
    int count = 0;
    for (char *line; (line = strsep(&rest, "\n")) && *line;) {
        const char *key = strstr(strsep(&line, "\t"), "Graph_") + strlen("Graph_");
        char *wanted = strsep(&line, "\t");
        char *inputs = text_format(strcmp(key, "Expr_Select") == 0 ? "int:222\tint:111\t%s" : "%s", line),
             *printed = strcmp(key, "Exec_Branch") == 0 ? branch_taken(line) : gate_prints(key, inputs);
        printed[strcspn(printed, "|")] = 0;
        drop_commas(printed);
        drop_commas(wanted);
        if (strcmp(printed, wanted) != 0)
            fail_msg("%s of %s gives '%s', and not '%s'", key, line, printed, wanted);
        count++;
        free(printed);
        free(inputs);
    }
    assert_int_equal(count, 383);
    array_free(&bytes);
    free(path);
}

static const char *text_of(const json_t *object, const char *key)
{
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : "";
}

static const json_t *port_named(const json_t *theirs, const Port *ours, int index)
{
    for (size_t i = 0; i < json_array_size(theirs); i++)
        if (port_find(ours, text_of(json_array_get(theirs, i), "name")) == index)
            return json_array_get(theirs, i);
    return NULL;
}

// Devices, zones and the HUD's text have more ports in Brickadia than have an effect here.
// The second is in older saves.
static bool is_ours_alone(const char *port)
{
    return strcmp(port, "Template") == 0 || strcmp(port, "bPressedJump") == 0;
}

static void check_ports(const Gate *gate, const Port *ours, const json_t *theirs)
{
    static const char *const types[] = {
        "",
        "bool",
        "int",
        "float",
        "vector vector2",
        "rotator",
        "quat",
        "color",
        "string",
        "enum:EBREasingFunction enum:EBREasingDirection enum:EBRSweepCollisionChannel",
        "entity asset",
        "entity character controller playerState",
        "exec",
        "varRef",
        "arrayVarRef",
        "mapVarRef",
        "zoneRef",
        "control",
        "destination",
        "math",
        "any"};
    size_t wired = 0;
    for (int i = 0; ours[i].name; i++) {
        const char *type = text_of(port_named(theirs, ours, i), "type");
        wired += !ours[i].is_setting && !is_ours_alone(ours[i].name);
        // Negation keeps an int an int, as subtraction does.
        const json_t *port = port_named(theirs, ours, i);
        if (!ours[i].is_setting && (!port || !strstr(types[ours[i].type], type)) &&
            strcmp(gate->key, "Expr_MathNegate") != 0 && !is_ours_alone(ours[i].name))
            fail_msg("%s's port %s should be of type '%s'", gate->key, ours[i].name, type);
    }
    if (wired != json_array_size(theirs) && gate->role != ROLE_DEVICE && !strstr(gate->key, "DisplayText") &&
        !strstr(gate->key, "Zone"))
        fail_msg("%s should have %zu ports on one side", gate->key, json_array_size(theirs));
}

static void check_fields(const Gate *gate, const json_t *theirs)
{
    Blob *data = gate_make_data(gate, NULL);
    Value field;
    for (ValueWalk walk = value_walk(value_of(data)); value_next(&walk, &field);)
        if (strcmp(value_type_name(field), text_of(json_object_get(theirs, "fields"), field.field)) != 0)
            fail_msg("%s's field %s should be '%s', and not %s", gate->key, field.field,
                     text_of(json_object_get(theirs, "fields"), field.field), value_type_name(field));
    if (*text_of(theirs, "struct") && strcmp(value_of(data).type, text_of(theirs, "struct")) != 0)
        fail_msg("%s's struct should be %s", gate->key, text_of(theirs, "struct"));
    const json_t *bricks = json_object_get(theirs, "bricks");
    bool has_brick = gate->role == ROLE_DEVICE || !json_array_size(bricks);
    for (size_t i = 0; i < json_array_size(bricks); i++)
        has_brick |= strcmp(json_string_value(json_array_get(bricks, i)), gate_asset(gate).text) == 0;
    if (!has_brick)
        fail_msg("%s's brick should be %s", gate->key, json_string_value(json_array_get(bricks, 0)));
    blob_release(data);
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

static bool is_for_characters(const char *family)
{
    return strstr(" character player event world_action zone gamemode entity ", family);
}

TEST(each_row_has_the_names_ports_and_defaults_of_its_component)
{
    char *path = shared_path("brickadia/components.json");
    json_t *all = json_load_file(path, 0, NULL), *type;
    const char *name;
    const char *families = " math string rotation asset_reference bitwise vector colour compare logic "
                           "select_convert detector array time map flow variable routing early_gate ";
    size_t count = 0, current = 0;
    json_object_foreach(all, name, type)
    {
        const Gate *gate = gate_find(name);
        char *family = text_format(" %s ", text_of(type, "family"));
        if (!gate && is_for_characters(family))
            fail_msg("there is no gate for %s", name);
        // A microchip only groups gates.
        if (strstr(families, family) && !strstr(name, "Component_Internal_Microchip")) {
            if (!gate)
                fail_msg("there is no gate for %s", name);
            current += strcmp(text_of(type, "status"), "current") == 0;
        }
        free(family);
        if (!gate || strcmp(gate_component_type(gate).text, name) != 0)
            continue;
        count++;
        if (strcmp(text_of(type, "status"), "current") == 0)
            check_fields(gate, type);
        if (*text_of(type, "name_g3") && gate_find(text_of(type, "name_g3")) != gate)
            fail_msg("%s should be found as %s", gate->key, text_of(type, "name_g3"));
        check_ports(gate, gate->inputs, json_object_get(type, "inputs"));
        check_ports(gate, gate->outputs, json_object_get(type, "outputs"));
        for (const Port *port = gate->inputs; port->name; port++) {
            assert_true(!port->is_setting || json_object_get(json_object_get(type, "fields"), port->name));
            check_preset(gate, port, json_object_get(json_object_get(type, "defaults"), port->name));
        }
    }
    assert_int_equal(current, 131 + 59 - 1);
    // The loops, the springs, the seven parts of drivetrains and the script are ours, and only old saves have
    // constants.
    assert_int_equal(count, gate_count() - 5 - 7 - 1);
    json_decref(all);
    free(path);
}

// The rerouter at that place, on the ROM's front edge.
static BrickId rom_port(const Board *board, int32_t x)
{
    for (FittedWalk walk = {.world = board->world}; fitted_next(&walk);)
        if (int3_equal(cell_position(walk.place.cell, walk.place.row), int3(x, 11, 5)))
            return walk.brick;
    fail_msg("there is no port at %d", x);
    return 0;
}

static void drive_int(Board *board, BrickId pin, int value)
{
    char *spelling = text_format("int:%d", value);
    board_drive(board, pin, spelling);
    free(spelling);
}

TEST(the_real_rom_takes_writes_and_reads_them_back)
{
    char *path = shared_path("corpus/prefab-cpu-rom.brz");
    World *world;
    assert_ok(world_load(path, NULL, &world, NULL, &error));
    Board board = board_of(world);
    assert_int_equal(circuit_fault_count(board.circuit), 0);
    const BrickId address = board_add_pin(&board), data = board_add_pin(&board),
                  write = board_add_pin(&board), clear = board_add_pin(&board), out = rom_port(&board, -159);
    board_wire(&board, address, NULL, rom_port(&board, -161), NULL);
    board_wire(&board, data, NULL, rom_port(&board, -151), NULL);
    board_wire(&board, write, NULL, rom_port(&board, -141), NULL);
    board_wire(&board, clear, NULL, rom_port(&board, -131), NULL);
    for (int i = 0; i < 256; i++) {
        drive_int(&board, address, i);
        drive_int(&board, data, 1000 + 7 * i);
        board_run(&board, 1);
        board_drive(&board, write, "bool:true");
        board_run(&board, 1);
        board_drive(&board, write, "bool:false");
    }
    for (int i = 255; i >= 0; i--) {
        drive_int(&board, address, i);
        board_run(&board, 1);
        assert_int_equal(board_int(&board, out, NULL), 1000 + 7 * i);
    }
    board_pulse(&board, clear);
    board_run(&board, 1);
    assert_int_equal(board_int(&board, out, NULL), 0);
    board_destroy(&board);
    free(path);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_case_that_was_measured_passes),
        cmocka_unit_test(each_row_has_the_names_ports_and_defaults_of_its_component),
        cmocka_unit_test(the_real_rom_takes_writes_and_reads_them_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
