/* Tournaments' records. Any face will do for a lot, so that a changed line does not end the check. */
#include "daemon/record/verifier.h"
#include "daemon/text/verdicts/verdicts.h"
#include "daemon/tournament/record/record.h"
#include "tests/fuzz/support/dishonest_host.h"

INSTEAD_OF(verify_roll);

bool __wrap_verify_roll(const struct roll *roll, unsigned line, const char *spelled_message,
                        struct link *previous, struct problem *problem)
{
    __real_verify_roll(roll, line, spelled_message, previous, problem);
    return true;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct buffer report = {0};
    struct problem problem = {""};
    bool good = verify_tournament((struct bytes){data, size}, NULL, &report, &problem);
    REQUIRE(good ? report.length > 0 : *problem.text != '\0');
    buffer_free(&report);
    return 0;
}
