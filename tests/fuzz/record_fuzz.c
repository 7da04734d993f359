/* Games' records, through `chancellor verify`. One that verifies can be told as a history. */
#include "daemon/text/narration/narration.h"
#include "tests/fuzz/support/dishonest_host.h"

static void tell(struct bytes text)
{
    static const struct players players = {{{"console:ada", "ada"}, {"console:bo", "bo"}}};
    struct record record;
    struct problem problem;
    struct buffer history = {0};
    if (record_read(text, &record, &problem))
        REQUIRE(narrate_history(&history, &players, &record, 0, &problem));
    buffer_free(&history);
    record_free(&record);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (fuzz_run(cli_verify, fuzz_file(data, size)) == EXIT_DONE) tell((struct bytes){data, size});
    return 0;
}
