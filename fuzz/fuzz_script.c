// Scripts in their sandbox, and the settings of modes.
#include "formats/mode_file.h"
#include "fuzz/support.h"
#include "script/scripts.h"

static void write_and_read(const Mode *mode)
{
    char *text = mode_print(mode);
    Mode again;
    Error error = {0};
    fuzz_require(mode_parse((Bytes){(uint8_t *)text, strlen(text)}, &again, &error) == ERR_NONE &&
                     modes_equal(mode, &again),
                 "a mode comes back as it was written", &error);
    free(text);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const Bytes bytes = {data, size};
    Mode mode;
    if (!mode_parse(bytes, &mode, NULL) || !minigame_parse(bytes, &mode, NULL))
        write_and_read(&mode);
    if (script_check("fuzz", bytes, NULL))
        return 0;
    Game *game = game_create(world_create(), NULL, 20000);
    Scripts *scripts = scripts_create(game, (ScriptOptions){0});
    Member *member;
    (void)!game_join(game, (Uuid){{1}}, "Ada", &member, NULL);
    (void)!scripts_start(scripts, "fuzz", bytes, member->uuid, NULL);
    for (int tick = 0; tick < 3; tick++) {
        game_tick(game);
        scripts_tick(scripts);
    }
    scripts_destroy(scripts);
    game_destroy(game);
    return 0;
}
