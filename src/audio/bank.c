#include "audio/bank.h"

#include "audio/synth.h"

ALuint buffer_of_samples(const SampleList *samples, int rate)
{
    ALuint buffer = 0;
    alGenBuffers(1, &buffer);
    alBufferData(buffer, AL_FORMAT_MONO16, samples->items, (ALsizei)(samples->count * sizeof(int16_t)), rate);
    return buffer;
}

ALuint bank_buffer(Bank *bank, Clip clip)
{
    if (clip.packed) {
        if (map_get(&bank->place_of_hash, clip.packed->hash) == MAP_NONE) {
            map_put(&bank->place_of_hash, clip.packed->hash, (uint32_t)bank->packed.count);
            array_push(&bank->packed, buffer_of_samples(&clip.packed->samples, clip.packed->rate));
        }
        return bank->packed.items[map_get(&bank->place_of_hash, clip.packed->hash)];
    }
    if (!bank->stock[clip.stock]) {
        SampleList samples = synth_render(sound_at(clip.stock));
        bank->stock[clip.stock] = buffer_of_samples(&samples, SYNTH_RATE);
        array_free(&samples);
    }
    return bank->stock[clip.stock];
}

void bank_forget_packs(Bank *bank)
{
    alDeleteBuffers((ALsizei)bank->packed.count, bank->packed.items);
    array_free(&bank->packed);
    map_free(&bank->place_of_hash);
}

void bank_free(Bank *bank)
{
    bank_forget_packs(bank);
    alDeleteBuffers(SOUND_COUNT, bank->stock);
    *bank = (Bank){0};
}
