/* The configuration file, in any encoding. */
#include "daemon/engine/installation.h"
#include "tests/fuzz/support/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct installation installation;
    struct problem problem = {""};
    if (!installation_load(&installation, fuzz_file(data, size), NULL, &problem)) {
        REQUIRE(*problem.text);
        return 0;
    }
    REQUIRE(installation.folder && *installation.folder);
    for (const struct network *const *network = served_networks; *network; network++)
        (*network)->is_configured(installation.settings);
    installation_free(&installation);
    return 0;
}
