/* Looks at everything that the daemon depends on, changes none of it, and says how to mend what is wrong. */
#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <unistd.h>

#include "common/moment.h"
#include "common/strings.h"
#include "common/utf8.h"
#include "daemon/cli/operator.h"
#include "daemon/cli/subcommands.h"
#include "daemon/engine/state_keys.h"
#include "daemon/host/games/live_capacity.h"
#include "daemon/web/configuration.h"
#include "daemon/web/server/page_file.h"
#include "storage/snapshot.h"
#include "storage/tables/network_state.h"
#include "storage/tables/set_aside.h"

enum { MEBIBYTE = 1 << 20, LOW_SPACE_MIB = 100 };

#define RESTORE_CURE "stop the daemon, move the data folder aside, and run `chancellor restore BACKUP`"

struct checkup {
    struct doctor doctor; /* first, so that a network's callback can cast it back */
    struct installation installation;
    struct arena arena;
    struct db *db;        /* NULL if there is none that opens */
    struct keyring *keys; /* likewise */
    int findings[FINDING_FAULT + 1];
};

#define FORMATTED(checkup, ...) arena_format(&(checkup)->arena, __VA_ARGS__)

/* `what` may hold a server's text, so control characters are removed. */
static void note(struct checkup *checkup, enum finding finding, const char *what, const char *cure)
{
    static const char *const marks[] = {
        [FINDING_GOOD] = "ok", [FINDING_WARNING] = "warning", [FINDING_FAULT] = "FAULT"};
    struct buffer clean = {.arena = &checkup->arena};
    utf8_add_clean(&clean, what, strlen(what));
    printf("  %-8s %s\n", marks[finding], buffer_text(&clean));
    if (cure) printf("  %-8s to mend it: %s\n", "", cure);
    fflush(stdout);
    checkup->findings[finding]++;
}

static void note_for_network(struct doctor *doctor, enum finding finding, const char *what, const char *cure)
{
    note((struct checkup *)doctor, finding, what, cure);
}

static bool check_configuration(struct checkup *checkup, const char *config, const char *data)
{
    struct problem problem;
    puts("Configuration");
    if (!installation_load(&checkup->installation, config, data, &problem)) {
        note(checkup, FINDING_FAULT, problem.text,
             "correct that, and run doctor again; chancellor.conf(5) lists the keys");
        return false;
    }
    const char *path = checkup->installation.config_path;
    note(checkup, FINDING_GOOD,
         path ? FORMATTED(checkup, "%s is understood", path)
              : "there is no file, so the environment alone is used",
         NULL);
    return true;
}

static void check_private_file(struct checkup *checkup, const char *path)
{
    struct stat status;
    if (stat(path, &status) != 0) return;
    if (access(path, R_OK | W_OK) != 0)
        note(checkup, FINDING_FAULT,
             FORMATTED(checkup, "the daemon cannot use %s: %s", path, strerror(errno)),
             FORMATTED(checkup, "chown --reference=%s %s && chmod 600 %s", checkup->installation.folder, path,
                       path));
    else if (status.st_mode & (S_IRWXG | S_IRWXO))
        note(checkup, FINDING_FAULT, FORMATTED(checkup, "%s holds secrets, and is open to other users", path),
             FORMATTED(checkup, "chmod 600 %s, as the next start would", path));
}

static void check_free_space(struct checkup *checkup)
{
    struct statvfs disk;
    if (statvfs(checkup->installation.folder, &disk) != 0) return;
    unsigned long long free_mib = (unsigned long long)disk.f_bavail * disk.f_frsize / MEBIBYTE;
    enum finding finding = free_mib == 0              ? FINDING_FAULT
                           : free_mib < LOW_SPACE_MIB ? FINDING_WARNING
                                                      : FINDING_GOOD;
    note(checkup, finding, FORMATTED(checkup, "its disk has %llu MiB free", free_mib),
         finding == FINDING_GOOD ? NULL : "free some space; while the disk is full, games wait");
}

/* False if nothing in it can be looked at. */
static bool check_folder(struct checkup *checkup)
{
    const struct installation *installation = &checkup->installation;
    const char *folder = installation->folder;
    struct problem problem;
    puts("Data folder");
    if (!installation_become_owner(installation, &problem)) {
        note(checkup, FINDING_FAULT, problem.text, "run doctor as the daemon's user");
        return false;
    }
    if (access(FORMATTED(checkup, "%s/.", folder), R_OK | W_OK | X_OK) != 0) {
        if (errno == ENOENT)
            note(checkup, FINDING_WARNING, FORMATTED(checkup, "%s does not exist yet", folder),
                 "the first start makes it; if the daemon has run before, correct storage.data");
        else
            note(checkup, FINDING_FAULT, FORMATTED(checkup, "%s cannot be used: %s", folder, strerror(errno)),
                 "run doctor with sudo or as the daemon's user, or correct storage.data");
        return false;
    }
    note(checkup, FINDING_GOOD, FORMATTED(checkup, "%s can be written", folder), NULL);
    check_free_space(checkup);
    check_private_file(checkup, installation->sqlite_path);
    char *keys = keyring_path(folder);
    check_private_file(checkup, keys);
    free(keys);
    return true;
}

static void check_keys(struct checkup *checkup)
{
    struct problem problem;
    checkup->keys = installation_read_keys(&checkup->installation, checkup->db, &problem);
    if (!checkup->keys) {
        note(checkup, FINDING_FAULT, problem.text,
             "`chancellor restore BACKUP --data SPARE` unpacks the file `keys` into a spare folder");
        return;
    }
    const struct key_generation *newest = keyring_newest(checkup->keys);
    note(checkup, FINDING_GOOD,
         FORMATTED(checkup, "the keys fit it; new games are signed by key %u, %s", newest->number,
                   newest->public_key_hex),
         NULL);
}

static bool check_pages(struct checkup *checkup)
{
    struct problem problem;
    if (snapshot_check(checkup->db, &problem)) return true;
    note(checkup, FINDING_FAULT, problem.text, RESTORE_CURE);
    return false;
}

static const char *cure_for_closed_database(const struct installation *installation)
{
    if (!installation->postgres) return "do as that says. To restore: " RESTORE_CURE;
    return installation_has_run(installation)
               ? "do as that says, or check storage.postgres and the server"
               : "if the database is new, start the daemon; else check storage.postgres and the server";
}

static void check_set_aside(struct checkup *checkup)
{
    size_t count = set_aside_all(checkup->db).count;
    if (count == 0) return;
    note(checkup, FINDING_WARNING,
         arena_format(db_arena(checkup->db), "messages, timers, jobs or replies set aside after crashes: %zu",
                      count),
         "report the log's errors as a bug; a newer version tries the timers, jobs and replies again");
}

static void check_database(struct checkup *checkup)
{
    const struct installation *installation = &checkup->installation;
    struct problem problem;
    puts("Database");
    if (!operator_finds_database(installation, &problem)) {
        note(checkup, FINDING_WARNING, "there is none yet",
             "the first start makes it; if the daemon has run before, restore a backup");
        return;
    }
    checkup->db = installation_open_db(installation, DB_READER, &problem);
    if (!checkup->db) {
        note(checkup, FINDING_FAULT, problem.text, cure_for_closed_database(installation));
        return;
    }
    if (!installation->postgres && !check_pages(checkup)) return;
    note(checkup, FINDING_GOOD,
         installation->postgres ? "PostgreSQL answers, with this version's schema"
                                : "every page is sound, with this version's schema",
         NULL);
    check_set_aside(checkup);
    check_keys(checkup);
}

static void pass_stored_state(struct checkup *checkup, const struct network *network)
{
    struct stored_values stored = network_state_find(checkup->db, network->name, "");
    struct state_entry *state = arena_allocate(&checkup->arena, stored.count, sizeof *state);
    for (size_t i = 0; i < stored.count; i++)
        state[i] = (struct state_entry){stored.items[i].key, stored.items[i].value};
    checkup->doctor.state = state;
    checkup->doctor.state_count = stored.count;
    checkup->doctor.state_keys = state_keys_derive(checkup->keys, network);
}

static void check_rate(struct checkup *checkup, const struct network *network)
{
    struct network_rate rate = network_rate_of(checkup->db, network->name);
    if (rate.burst == 0) {
        note(checkup, FINDING_GOOD, "the bot has met no limit on how fast it may post", NULL);
        return;
    }
    const char *what =
        arena_format(db_arena(checkup->db),
                     "the bot may post once in %.1f s %s, which is enough for %" PRId64 " live games %s",
                     (double)rate.interval / SECOND,
                     rate.is_per_channel ? "in each channel or thread" : "in all rooms together",
                     prompts_in_time(rate) * rate.games_a_message,
                     rate.is_per_channel ? "in each" : "at most; more are refused");
    note(checkup, rate.is_per_channel ? FINDING_GOOD : FINDING_WARNING, what,
         rate.is_per_channel ? NULL
                             : "have the homeserver's administrator override the bot's rate limit (see the "
                               "manual's page on Matrix), and then restart the daemon");
}

static void check_network(struct checkup *checkup, const struct network *network)
{
    uv_loop_t loop;
    struct share share;
    struct problem problem;
    printf("Network: %s\n", network->name);
    if (!installation_share(&checkup->installation, network, &share, &problem))
        note(checkup, FINDING_FAULT, problem.text, "correct the configuration");
    if (uv_loop_init(&loop) != 0) {
        note(checkup, FINDING_FAULT, "no event loop can be made", "raise the limit on open files");
        return;
    }
    checkup->doctor = (struct doctor){
        .loop = &loop, .settings = checkup->installation.settings, .report = note_for_network};
    if (checkup->keys) pass_stored_state(checkup, network);
    if (network->run_doctor) network->run_doctor(&checkup->doctor);
    uv_run(&loop, UV_RUN_DEFAULT);
    uv_loop_close(&loop);
    if (checkup->keys) check_rate(checkup, network);
    state_keys_free(&checkup->doctor.state_keys);
}

static void check_networks(struct checkup *checkup)
{
    int configured = 0;
    for (const struct network *const *network = served_networks; *network; network++) {
        if (!(*network)->is_configured(checkup->installation.settings)) continue;
        configured++;
        check_network(checkup, *network);
    }
    if (configured > 0) return;
    puts("Networks");
    note(checkup, FINDING_WARNING, "none is configured, so only the console works",
         "set discord.token, or matrix.user and matrix.password");
}

static void check_web(struct checkup *checkup)
{
    const struct settings *settings = checkup->installation.settings;
    if (!web_is_configured(settings)) return;
    puts("Web page");
    struct problem problem;
    struct page_file page;
    if (page_file_read(&page, settings, &problem))
        note(checkup, FINDING_GOOD, FORMATTED(checkup, "it is read from %s", page.path), NULL);
    else
        note(checkup, FINDING_FAULT, problem.text, "run `make page`, or set web.page to the file");
    arena_free(&page.arena);

    const char *listen = settings_text(settings, "web.listen");
    char *url = web_public_url(settings, (unsigned)strtoul(strrchr(listen, ':') + 1, NULL, 10), &problem);
    if (!url)
        note(checkup, FINDING_FAULT, problem.text, "set web.url");
    else if (!after_prefix(url, "https://"))
        note(checkup, FINDING_WARNING,
             FORMATTED(checkup, "links begin %s, which is not encrypted, so it suits only this machine", url),
             "put a reverse proxy with TLS in front, and set web.url to its address");
    else
        note(checkup, FINDING_GOOD, FORMATTED(checkup, "links begin %s, which must lead to %s", url, listen),
             NULL);
    free(url);
}

enum exit_status cli_doctor(int argc, char **argv)
{
    const char *config = NULL, *data = NULL;
    const struct flag flags[] = {{"config", &config, NULL}, {"data", &data, NULL}, {0}};
    if (!cli_read_arguments(argc, argv, flags, NULL, 0)) return EXIT_USAGE;
    struct checkup checkup = {0};
    if (check_configuration(&checkup, config, data)) {
        if (check_folder(&checkup) || checkup.installation.postgres) check_database(&checkup);
        check_networks(&checkup);
        check_web(&checkup);
        keyring_close(checkup.keys);
        db_close(checkup.db);
        installation_free(&checkup.installation);
    }
    arena_free(&checkup.arena);
    int faults = checkup.findings[FINDING_FAULT], warnings = checkup.findings[FINDING_WARNING];
    printf("%d fault%s, %d warning%s\n", faults, plural(faults), warnings, plural(warnings));
    return faults > 0 ? EXIT_BAD_INPUT : EXIT_DONE;
}
