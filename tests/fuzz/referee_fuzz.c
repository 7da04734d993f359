/* The referee's requests. Whatever they hold, it answers and goes on. */
#include <stdio.h>

#include "tests/fuzz/support/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    REQUIRE(freopen(fuzz_file(data, size), "r", stdin));
    REQUIRE(fuzz_run(cli_referee, NULL) == EXIT_DONE);
    return 0;
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t capacity, unsigned seed)
{
    return fuzz_mutate_json(data, size, capacity, seed);
}
