// The .brs reader. Most seeds have stored sections, so that mutations reach what is inside them.
#include "fuzz/support.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    fuzz_open_save((Bytes){data, size});
    return 0;
}
