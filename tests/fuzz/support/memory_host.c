#include "tests/fuzz/support/memory_host.h"

#include <unistd.h>

#include "daemon/host/configuration.h"
#include "tests/fuzz/support/fuzz.h"

static int64_t read_clock(void *context, const char *network)
{
    (void)network;
    return ((const struct host *)context)->date - FIRST_DATE;
}

static const struct keyring *make_keys(void)
{
    char folder[] = "/tmp/chancellor-XXXXXX";
    struct keyring *keys = mkdtemp(folder) ? keyring_open_or_create(folder, &(struct problem){""}) : NULL;
    struct arena arena = {0};
    unlink(arena_format(&arena, "%s/keys", folder));
    unlink(arena_format(&arena, "%s/keys.lock", folder));
    arena_free(&arena);
    rmdir(folder);
    return keys;
}

void memory_host_open(struct host *host)
{
    struct problem problem;
    host->db = db_open_sqlite("", DB_OWNER, &problem);
    host->keys = make_keys();
    host->settings = settings_load(
        NULL, (const struct section *const[]){&games_section, &limits_section, &privacy_section, NULL},
        &problem);
    host->read_clock = read_clock;
    host->context = host;
    REQUIRE(host->db && host->keys && host->settings);
}
