// The readers of BLIF netlists, and of files of inputs.
#include "formats/pin_inputs.h"
#include "fuzz/support.h"

static void check_inputs(Bytes bytes, size_t pin_count)
{
    PinInputs inputs = {0};
    Error error = {0};
    if (pin_inputs_read(bytes, pin_count, &inputs, &error) == ERR_NONE)
        fuzz_require(inputs.bits.count == inputs.ticks * pin_count, "each tick has a bit for each pin", NULL);
    array_free(&inputs.bits);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    fuzz_open_save((Bytes){data, size});
    check_inputs((Bytes){data, size}, 3);
    return 0;
}
