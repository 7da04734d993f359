/* TRF files, in any encoding. One that is accepted can be ranked, and paired or refused with a reason. */
#include "tests/fuzz/support/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const char *path = fuzz_file(data, size);
    if (fuzz_run(cli_standings, path) == EXIT_DONE) fuzz_run(cli_pair, path);
    return 0;
}
