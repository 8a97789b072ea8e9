// Gates that play sounds.
#include "wires/gates/device.h"
#include "wires/gates/lists.h"

ON_EXEC(work_emitter)
{
    if (step != STEP_OWN)
        run_errand(run, &(Errand){.kind = step == 0 ? ERRAND_EMIT : ERRAND_HUSH});
}

// clang-format off
#define HOW SETTING("AudioDescriptor", ASSET, 0), PRESET("VolumeMultiplier", FLOAT, 1), PRESET("PitchMultiplier", FLOAT, 1)

const Gate sound_gates[] = {
    {"OneShotAudioEmitter", "Plays its sound at its brick, and perhaps repeats it.", {PORT("Play", EXEC), PORT("Stop", EXEC)},
     .variant = DEVICE_EMITTER, .role = ROLE_DEVICE, .does = {.exec = work_emitter}, .type = "Component_OneShotAudioEmitter"},
    {"Exec_PlayGlobalAudio", "Plays a sound to everybody.", {EXEC_IN, HOW}, {EXEC_OUT}, ERRAND(PLAY)},
    {"Exec_PlayClientAudio", "Plays a sound to one player.", {EXEC_IN, PORT("Player", OBJECT), HOW}, {EXEC_OUT}, ERRAND(PLAY)},
    {"Exec_Entity_PlayAudioAt", "Plays a sound where an entity or a player is.",
     {EXEC_IN, PORT("Entity", OBJECT), HOW, PORT("InnerRadius", FLOAT), PRESET("MaxDistance", FLOAT, 10000), PRESET("bSpatialization", BOOL, 1)},
     {EXEC_OUT}, ERRAND(PLAY), .type = "Component_WireGraph_PlayAudioAt", .data_type = "WireGraph_Exec_Entity_PlayAudioAt"},
    {0},
};
// clang-format on
