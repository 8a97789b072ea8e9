#include "base/text.h"
#include "game/rules.h"
#include "platform/file.h"
#include "support/test.h"

static const char setup[] =
    "{\"defaultRole\": {\"name\": \"Default\", \"permissions\": [\n"
    "   {\"name\": \"BR.Permission.Building\", \"state\": \"Forbidden\"},\n"
    "   {\"name\": \"Bricks.Paint\", \"state\": \"Allowed\"}]},\n"
    " \"roles\": [{\"name\": \"Builder\", \"bHasColor\": true, \"color\": {\"b\": 3, \"g\": 2, \"r\": 1, "
    "\"a\": 255},\n"
    "   \"permissions\": [{\"name\": \"BR.Permission.Building\", \"state\": \"Allowed\"},\n"
    "                     {\"name\": \"Minigame.Create\", \"state\": \"Allowed\"}]},\n"
    "  {\"name\": \"Admin\", \"permissions\": [{\"name\": \"Players.Ban\", \"state\": \"Forbidden\"}]}]}\n";

static Err import(Rules *rules, const char *folder, const char *text, RulesImport *report, Error *error)
{
    char *path = text_format("%s/theirs.json", folder);
    Err result = file_write(path, (Bytes){(const uint8_t *)text, strlen(text)}, error);
    result = result ? result : rules_import(rules, path, report, error);
    free(path);
    return result;
}

static void assert_same_roles(const Rules *a, const Rules *b)
{
    assert_int_equal(rules_role_count(a), rules_role_count(b));
    for (size_t i = 0; i < rules_role_count(a); i++) {
        const Role *first = rules_role_at(a, i), *second = rules_role_at(b, i);
        assert_string_equal(first->name, second->name);
        assert_true(first->rank == second->rank && first->allowed == second->allowed &&
                    first->forbidden == second->forbidden);
        assert_true(first->has_color == second->has_color && first->color.b == second->color.b);
        assert_memory_equal(first->quotas, second->quotas, sizeof first->quotas);
        assert_int_equal(first->foreign.count, second->foreign.count);
    }
}

TEST(brickadias_roles_map_to_ours_and_all_outlasts_a_restart)
{
    char *folder = scratch_create();
    Rules *rules = rules_create(), *again = rules_create();
    RulesImport report = {0};
    assert_ok(import(rules, folder, setup, &report, &error));
    assert_int_equal(report.unmapped.count, 1);
    assert_string_equal(report.unmapped.items[0], "Minigame.Create");
    const Uuid ada = {{1}}, bob = {{2}}, account = {{3}};
    assert_false(permissions_have(rules_permissions(rules, ada), PERMISSION_PLACE));
    assert_true(permissions_have(rules_permissions(rules, ada), PERMISSION_PAINT));
    assert_ok(rules_grant(rules, CONSOLE, "Builder", ada, &error));
    assert_ok(rules_grant(rules, CONSOLE, "Admin", bob, &error));
    assert_true(permissions_have(rules_permissions(rules, ada), PERMISSION_PLACE));
    assert_true(permissions_have(rules_permissions(rules, bob), PERMISSION_KICK));
    assert_false(permissions_have(rules_permissions(rules, bob), PERMISSION_BAN));

    assert_ok(rules_set_quota(rules, CONSOLE, "Builder", QUOTA_BRICKS, QUOTA_UNLIMITED, &error));
    assert_ok(rules_set_trust(rules, ada, bob, TRUST_BUILD, &error));
    assert_ok(rules_link(rules, CONSOLE, account, ada, &error));
    assert_ok(rules_save(rules, folder, &error));
    assert_ok(rules_load(again, folder, &error));
    assert_same_roles(rules, again);
    assert_int_equal(rules_permissions(again, ada), rules_permissions(rules, ada));
    assert_int_equal(rules_trust(again, ada, bob), TRUST_BUILD);
    assert_true(uuid_equal(rules_resolve(again, account), ada));
    rules_import_free(&report);
    rules_destroy(again);
    rules_destroy(rules);
    scratch_remove(folder);
}

TEST(a_null_reads_as_absent)
{
    char *folder = scratch_create();
    Rules *plain = rules_create(), *with_nulls = rules_create();
    RulesImport report = {0};
    assert_ok(import(plain, folder, "{\"roles\": [{\"name\": \"A\"}]}", &report, &error));
    assert_ok(import(
        with_nulls, folder,
        "{\"savedPlayerRoles\": null, \"roles\": [{\"name\": \"A\", \"Rank\": null, \"permissions\": null}]}",
        &report, &error));
    assert_same_roles(plain, with_nulls);
    rules_destroy(plain);
    rules_destroy(with_nulls);
    scratch_remove(folder);
}

TEST(a_bad_file_names_its_fault_and_changes_nothing)
{
    static const char *const cases[][2] = {
        {"{\"roles\": [\n{\"name\": }]}", "line 2"},
        {"{\"roles\": [{\"name\": \"A\"}, {\"name\": \"B\", \"permissions\": [{\"name\": \"X\", \"state\": "
         "\"Maybe\"}]}]}",
         "state of X"},
        {"{\"roles\": [{\"name\": \"A\", \"rank\": 99999999}]}", "rank"},
        {"{\"savedPlayerRoles\": {\"Ada\": {\"roles\": []}}}", "not a player's id"},
        {"{\"roles\": [], \"brickyardVersion\": 2}", "newer"},
        {"[]", "neither"},
    };
    char *folder = scratch_create();
    Rules *rules = rules_create(), *untouched = rules_create();
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        RulesImport report = {0};
        Error error = {0};
        assert_true(import(rules, folder, cases[i][0], &report, &error) != ERR_NONE);
        if (!strstr(error.message, cases[i][1]) || !strstr(error.message, "theirs.json"))
            fail_msg("'%s' is not in '%s'", cases[i][1], error.message);
        assert_same_roles(rules, untouched);
        rules_import_free(&report);
    }
    rules_destroy(untouched);
    rules_destroy(rules);
    scratch_remove(folder);
}

TEST(the_manual_lists_every_permission_under_its_role)
{
    static const char *const roles[] = {"Default", "Moderator", "Admin"};
    char *path = source_path("docs/permissions.md");
    Buffer manual = {0};
    assert_ok(file_read(path, 1 << 20, &manual, &error));
    for (Permission permission = 0; permission < PERMISSION_COUNT; permission++) {
        const PermissionInfo *info = permission_info(permission);
        char *row = text_format("| `%s` | %s | %s |\n", info->key, info->help, roles[info->tier]);
        if (!memmem(manual.items, manual.count, row, strlen(row)))
            fail_msg("%s lacks the row %s", path, row);
        free(row);
    }
    array_free(&manual);
    free(path);
}

TEST(the_report_of_an_import_lists_at_most_1024_unmapped_permissions)
{
    Buffer text = {0};
    for (int i = 0; i < 1100; i++) {
        char *more = text_format("%s{\"name\": \"P%d\", \"state\": \"Allowed\"}%s",
                                 !i         ? "{\"roles\": [{\"name\": \"A\", \"permissions\": ["
                                 : i == 550 ? "]}, {\"name\": \"B\", \"permissions\": ["
                                            : ", ",
                                 i, i == 1099 ? "]}]}" : "");
        write_bytes(&text, more, strlen(more));
        free(more);
    }
    write_u8(&text, 0);
    char *folder = scratch_create();
    Rules *rules = rules_create();
    RulesImport report = {0};
    assert_ok(import(rules, folder, (const char *)text.items, &report, &error));
    assert_int_equal(report.unmapped.count, 1024);
    assert_int_equal(rules_find_role(rules, "B")->foreign.count, 550);
    rules_import_free(&report);
    rules_destroy(rules);
    scratch_remove(folder);
    array_free(&text);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(brickadias_roles_map_to_ours_and_all_outlasts_a_restart),
        cmocka_unit_test(a_null_reads_as_absent),
        cmocka_unit_test(a_bad_file_names_its_fault_and_changes_nothing),
        cmocka_unit_test(the_manual_lists_every_permission_under_its_role),
        cmocka_unit_test(the_report_of_an_import_lists_at_most_1024_unmapped_permissions),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
