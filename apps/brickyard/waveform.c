#include "apps/brickyard/waveform.h"

#include <errno.h>
#include <inttypes.h>
#include <string.h>

typedef struct {
    uint64_t tick;
    size_t pin, text_size;
    int64_t integer;
    double number;
} Sample;

Err waveform_begin(const char *path, size_t pin_count, Waveform *out, Error *error)
{
    *out = (Waveform){.count = pin_count};
    TRY(new_file_begin(path, &out->file, error));
    out->changes = tmpfile();
    if (!out->changes) {
        new_file_abandon(&out->file);
        return error_set(error, ERR_IO, "cannot make a temporary file: %s", strerror(errno));
    }
    out->values = NEW_ARRAY(Signal, pin_count);
    out->types = NEW_ARRAY(SignalType, pin_count);
    return ERR_NONE;
}

// A bit, 64 bits, a real or a string. A pin takes the last of these that it ever needs.
static SignalType kind_of(SignalType type)
{
    return type <= SIGNAL_BOOL || type == SIGNAL_EXEC ? SIGNAL_BOOL
           : type <= SIGNAL_FLOAT                     ? type
           : type == SIGNAL_ENUM                      ? SIGNAL_INT
                                                      : SIGNAL_STRING;
}

void waveform_note(Waveform *waveform, uint64_t tick, size_t pin, Signal taken)
{
    if (waveform->types[pin] && signals_are_identical(&taken, &waveform->values[pin])) {
        signal_release(&taken);
        return;
    }
    if (kind_of(taken.type) > waveform->types[pin])
        waveform->types[pin] = kind_of(taken.type);
    Signal text = signal_convert(&taken, SIGNAL_STRING);
    const Sample sample = {tick, pin, signal_text_size(&text), taken.integer,
                           taken.type == SIGNAL_FLOAT ? taken.parts[0] : (double)taken.integer};
    fwrite(&sample, sizeof sample, 1, waveform->changes);
    fwrite(signal_text(&text), 1, sample.text_size, waveform->changes);
    signal_release(&text);
    signal_replace(&waveform->values[pin], taken);
}

static void write_code(FILE *out, size_t pin)
{
    // From `%` on, so that none looks like a keyword or a time.
    enum { FIRST = '%', BASE = '~' + 1 - FIRST };
    do
        fputc(FIRST + (int)(pin % BASE), out);
    while (pin /= BASE);
}

// A word of a VCD file is printable ASCII.
static void write_letter(FILE *out, int letter)
{
    fputc(letter > ' ' && letter <= '~' && letter != '$' ? letter : '_', out);
}

static void write_head(const Waveform *waveform, const PinList *pins, FILE *out)
{
    fputs("$comment One unit of time is one tick. $end\n$timescale 1 ns $end\n", out);
    for (int is_output = 0; is_output < 2; is_output++) {
        fprintf(out, "$scope module %s $end\n", is_output ? "outputs" : "inputs");
        for (size_t pin = 0; pin < pins->count; pin++) {
            const SignalType type = waveform->types[pin];
            const char *label = pins->items[pin].label;
            if (pins->items[pin].is_output != is_output)
                continue;
            fprintf(out, "$var %s ",
                    type <= SIGNAL_BOOL    ? "wire 1"
                    : type == SIGNAL_INT   ? "integer 64"
                    : type == SIGNAL_FLOAT ? "real 64"
                                           : "string 1");
            write_code(out, pin);
            fprintf(out, *label ? " " : " pin%zu", pin);
            for (; *label; label++)
                write_letter(out, *label);
            fputs(" $end\n", out);
        }
        fputs("$upscope $end\n", out);
    }
    fputs("$enddefinitions $end\n", out);
}

static void write_sample(Waveform *waveform, const Sample *sample, FILE *out)
{
    const SignalType type = waveform->types[sample->pin];
    if (waveform->tick != sample->tick + 1)
        fprintf(out, "#%" PRIu64 "\n", sample->tick);
    waveform->tick = sample->tick + 1;
    if (type == SIGNAL_FLOAT)
        fprintf(out, "r%.17g", sample->number);
    else
        fputc(type == SIGNAL_BOOL ? '0' + (sample->integer != 0) : type == SIGNAL_INT ? 'b' : 's', out);
    for (int bit = 63 - __builtin_clzll((uint64_t)sample->integer | 1); type == SIGNAL_INT && bit >= 0; bit--)
        fputc('0' + (int)((uint64_t)sample->integer >> bit & 1), out);
    for (size_t i = 0; i < sample->text_size; i++) {
        const int letter = fgetc(waveform->changes);
        if (type == SIGNAL_STRING)
            write_letter(out, letter);
    }
    fputs(type == SIGNAL_BOOL ? "" : " ", out);
    write_code(out, sample->pin);
    fputc('\n', out);
}

static void free_samples(Waveform *waveform)
{
    for (size_t i = 0; i < waveform->count; i++)
        signal_release(&waveform->values[i]);
    free(waveform->values);
    free(waveform->types);
    fclose(waveform->changes);
}

Err waveform_commit(Waveform *waveform, const PinList *pins, uint64_t ticks, Error *error)
{
    if (fflush(waveform->changes) != 0 || ferror(waveform->changes) ||
        fseek(waveform->changes, 0, SEEK_SET) != 0) {
        waveform_abandon(waveform);
        return error_set(error, ERR_IO, "cannot write a temporary file");
    }
    write_head(waveform, pins, waveform->file.stream);
    for (Sample sample; fread(&sample, sizeof sample, 1, waveform->changes) == 1;)
        write_sample(waveform, &sample, waveform->file.stream);
    fprintf(waveform->file.stream, "#%" PRIu64 "\n", ticks);
    free_samples(waveform);
    return new_file_commit(&waveform->file, error);
}

void waveform_abandon(Waveform *waveform)
{
    free_samples(waveform);
    new_file_abandon(&waveform->file);
}
