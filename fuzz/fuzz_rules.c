// Files of roles, and a world's zones. Zones that are read must be written as bytes that read the same.
#include "base/text.h"
#include "fuzz/support.h"
#include "game/zones.h"

#include <sys/mman.h>
#include <unistd.h>

static void check_zones(Bytes bytes)
{
    Zones zones = {0}, again = {0};
    Error error = {0};
    if (zones_decode(bytes, &zones, &error) != ERR_NONE)
        return;
    Buffer first = {0}, second = {0};
    zones_encode(&zones, &first);
    fuzz_require(zones_decode(buffer_bytes(&first), &again, &error) == ERR_NONE, "what we write reads",
                 &error);
    zones_encode(&again, &second);
    fuzz_require(bytes_equal(buffer_bytes(&first), buffer_bytes(&second)), "zones read as they were written",
                 NULL);
    array_free(&second);
    array_free(&first);
    zones_free(&again);
    zones_free(&zones);
}

static void check_roles(Bytes bytes)
{
    const int file = memfd_create("roles", 0);
    fuzz_require(file >= 0 && write(file, bytes.data, bytes.size) == (ssize_t)bytes.size,
                 "the input is stored", NULL);
    char *path = text_format("/proc/self/fd/%d", file);
    Rules *rules = rules_create();
    const uint64_t revision = rules_revision(rules);
    RulesImport report = {0};
    Error error = {0};
    if (rules_import(rules, path, &report, &error) != ERR_NONE)
        fuzz_require(rules_revision(rules) == revision, "a refused file changes nothing", &error);
    for (size_t i = 1; i < rules_role_count(rules); i++)
        fuzz_require(rules_role_at(rules, i)->rank > RANK_DEFAULT &&
                         rules_role_at(rules, i)->rank >= rules_role_at(rules, i - 1)->rank,
                     "roles ascend from the default one", NULL);
    rules_import_free(&report);
    rules_destroy(rules);
    free(path);
    close(file);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    check_zones((Bytes){data, size});
    check_roles((Bytes){data, size});
    return 0;
}
