#include "net/sound.h"

#include "net/pipe.h"

#include <assert.h>

static_assert(2 + VOICE_MOST_HEARD * (VOICE_MOST_BYTES + 8) <= PIPE_LATEST_MAX_BYTES,
              "voices fit a datagram");

void encode_cues(Buffer *out, const CueList *cues)
{
    write_varint(out, cues->count);
    for (const Cue *cue = cues->items; cue < array_end(cues); cue++) {
        encode_printable(out, cue->sound.text, sizeof cue->sound.text - 1);
        write_varint(out, cue->brick);
        encode_vec3(out, cue->at);
        write_f32(out, cue->volume);
        write_f32(out, cue->pitch);
        write_f32(out, cue->inner);
        write_f32(out, cue->range);
        write_u8(out, cue->is_flat);
    }
}

void decode_cues(Decoder *decoder, CueList *out)
{
    for (uint32_t left = decode_count(decoder, 31, CUES_MAX, "the number of sounds"); left; left--) {
        Cue cue = {0};
        decode_printable_into(decoder, cue.sound.text, sizeof cue.sound.text, "a sound's name");
        cue.brick = decode_number(decoder, UINT32_MAX, "a brick's id");
        cue.at = decode_vec3(decoder, LIMIT_COORDINATE, "a sound's place");
        cue.volume = decode_float(decoder, CUE_MOST_VOLUME, "a volume");
        cue.pitch = decode_float(decoder, CUE_MOST_PITCH, "a pitch");
        cue.inner = decode_float(decoder, CUE_MOST_RANGE, "a sound's range");
        cue.range = decode_float(decoder, CUE_MOST_RANGE, "a sound's range");
        cue.is_flat = decode_bool(decoder, "a sound's flag");
        decoder_require(decoder,
                        cue.volume >= 0 && cue.pitch >= CUE_LEAST_PITCH && cue.inner >= 0 && cue.range >= 0,
                        "a sound");
        array_push(out, cue);
    }
}

void encode_spoken(Buffer *out, const VoiceFrame *frame)
{
    write_u8(out, frame->sequence);
    write_u8(out, frame->is_last);
    write_bytes(out, frame->opus, frame->size);
}

void decode_spoken(Decoder *decoder, VoiceFrame *out)
{
    const Bytes all = read_bytes(&decoder->reader, reader_left(&decoder->reader));
    if (all.size <= 2 || all.size - 2 > VOICE_MOST_BYTES || all.data[1] > 1)
        return;
    *out = (VoiceFrame){.sequence = all.data[0], .is_last = all.data[1], .size = (uint8_t)(all.size - 2)};
    memcpy(out->opus, all.data + 2, out->size);
}

void encode_voices(Buffer *out, const VoiceFrameList *frames)
{
    array_reserve(out, out->count + 1 + frames->count * (VOICE_MOST_BYTES + 8));
    write_varint(out, frames->count);
    for (const VoiceFrame *frame = frames->items; frame < array_end(frames); frame++) {
        write_varint(out, frame->speaker);
        write_u8(out, frame->sequence);
        write_u8(out, (uint8_t)(frame->size << 1 | frame->is_last));
        write_bytes(out, frame->opus, frame->size);
    }
}

void decode_voices(Decoder *decoder, VoiceFrameList *out)
{
    for (uint32_t left = decode_count(decoder, 4, VOICE_MOST_HEARD, "the number of voices"); left; left--) {
        VoiceFrame frame = {.speaker = decode_number(decoder, UINT32_MAX, "a player's id")};
        frame.sequence = read_u8(&decoder->reader);
        const uint8_t both = read_u8(&decoder->reader);
        frame.is_last = both & 1;
        frame.size = both >> 1;
        const Bytes opus = read_bytes(&decoder->reader, frame.size);
        if (!decoder_require(decoder, frame.size && frame.size <= VOICE_MOST_BYTES, "a frame of speech"))
            return;
        memcpy(frame.opus, opus.data, frame.size);
        array_push(out, frame);
    }
}

void encode_ears(Buffer *out, const Ears *ears)
{
    write_u8(out, ears->are_open);
    write_varint(out, ears->muted.count);
    for (size_t i = 0; i < ears->muted.count; i++)
        write_varint(out, ears->muted.items[i]);
}

void decode_ears(Decoder *decoder, Ears *out)
{
    out->are_open = decode_bool(decoder, "the flag for listening");
    for (uint32_t left = decode_count(decoder, 1, VOICE_MOST_MUTED, "the number of muted players"); left;
         left--)
        array_push(&out->muted, decode_number(decoder, UINT32_MAX, "a player's id"));
}

void encode_voice_rules(Buffer *out, const VoiceRules *rules)
{
    write_varint(out, (uint64_t)rules->range);
    write_u8(out, rules->is_by_team);
}

void decode_voice_rules(Decoder *decoder, VoiceRules *out)
{
    out->range = (int32_t)decode_number(decoder, VOICE_MOST_RANGE, "the range of voices");
    out->is_by_team = decode_bool(decoder, "the flag for teams");
}
