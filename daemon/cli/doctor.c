/* Looks at everything that the daemon depends on, changes none of it, and says how to mend what is wrong. */
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <unistd.h>

#include "common/strings.h"
#include "common/utf8.h"
#include "daemon/cli/operator.h"
#include "daemon/cli/subcommands.h"
#include "daemon/engine/state_keys.h"
#include "storage/snapshot.h"
#include "storage/tables/network_state.h"

enum { MEBIBYTE = 1 << 20, LITTLE_ROOM_MIB = 100 };

struct visit {
    struct doctor doctor; /* first, so that it leads back here */
    struct installation installation;
    struct arena arena;
    struct db *db;        /* NULL if there is none that opens */
    struct keyring *keys; /* likewise */
    int findings[FINDING_FAULT + 1];
};

#define FORMATTED(visit, ...) arena_format(&(visit)->arena, __VA_ARGS__)

/* Some of it is a server's text, which must not steer the terminal. */
static void note(struct visit *visit, enum finding finding, const char *what, const char *cure)
{
    static const char *const marks[] = {
        [FINDING_GOOD] = "ok", [FINDING_WARNING] = "warning", [FINDING_FAULT] = "FAULT"};
    struct buffer clean = {.arena = &visit->arena};
    utf8_add_clean(&clean, what, strlen(what));
    printf("  %-8s %s\n", marks[finding], buffer_text(&clean));
    if (cure) printf("  %-8s to mend it: %s\n", "", cure);
    fflush(stdout);
    visit->findings[finding]++;
}

static void note_for_network(struct doctor *doctor, enum finding finding, const char *what, const char *cure)
{
    note((struct visit *)doctor, finding, what, cure);
}

/* Whether any user at all can read the file: a closed folder around it protects it too. */
static bool is_public(const char *path)
{
    char *whole = realpath(path, NULL);
    struct stat status;
    bool is_open =
        whole && stat(whole, &status) == 0 && S_ISREG(status.st_mode) && (status.st_mode & S_IROTH);
    for (char *slash; is_open && (slash = strrchr(whole, '/')) != whole;) {
        *slash = '\0';
        is_open = stat(whole, &status) == 0 && (status.st_mode & S_IXOTH);
    }
    free(whole);
    return is_open;
}

static bool check_configuration(struct visit *visit, const char *config, const char *data)
{
    struct problem problem;
    puts("Configuration");
    if (!operator_load(&visit->installation, config, data, &problem)) {
        note(visit, FINDING_FAULT, problem.text,
             "correct that, and run doctor again; chancellor.conf(5) lists the keys");
        return false;
    }
    const char *path = visit->installation.config_path;
    note(visit, FINDING_GOOD,
         path ? FORMATTED(visit, "%s is understood", path)
              : "there is no file, so the environment alone is used",
         NULL);
    if (path && settings_file_holds_secret(visit->installation.settings) && is_public(path))
        note(visit, FINDING_WARNING, "the file holds a secret, and every user can read it",
             FORMATTED(visit, "chmod o-r %s", path));
    return true;
}

static void check_private_file(struct visit *visit, const char *path)
{
    struct stat status;
    if (stat(path, &status) != 0) return;
    if (access(path, R_OK | W_OK) != 0)
        note(visit, FINDING_FAULT, FORMATTED(visit, "the daemon cannot use %s: %s", path, strerror(errno)),
             FORMATTED(visit, "chown --reference=%s %s && chmod 600 %s", visit->installation.folder, path,
                       path));
    else if (status.st_mode & (S_IRWXG | S_IRWXO))
        note(visit, FINDING_FAULT, FORMATTED(visit, "%s holds secrets, and is open to other users", path),
             FORMATTED(visit, "chmod 600 %s", path));
}

static void check_room(struct visit *visit)
{
    struct statvfs disk;
    if (statvfs(visit->installation.folder, &disk) != 0) return;
    unsigned long long room = (unsigned long long)disk.f_bavail * disk.f_frsize / MEBIBYTE;
    enum finding finding = room == 0                ? FINDING_FAULT
                           : room < LITTLE_ROOM_MIB ? FINDING_WARNING
                                                    : FINDING_GOOD;
    note(visit, finding, FORMATTED(visit, "its disk has %llu MiB free", room),
         finding == FINDING_GOOD ? NULL : "free some space; while the disk is full, games wait");
}

/* False if nothing in it can be looked at. */
static bool check_folder(struct visit *visit)
{
    const struct installation *installation = &visit->installation;
    const char *folder = installation->folder;
    struct problem problem;
    puts("Data folder");
    if (!installation_become_owner(installation, &problem)) {
        note(visit, FINDING_FAULT, problem.text, "run doctor as the daemon's user");
        return false;
    }
    if (access(FORMATTED(visit, "%s/.", folder), R_OK | W_OK | X_OK) != 0) {
        if (errno == ENOENT)
            note(visit, FINDING_WARNING, FORMATTED(visit, "%s does not exist yet", folder),
                 "the first start makes it; if the daemon has run before, correct storage.data");
        else
            note(visit, FINDING_FAULT, FORMATTED(visit, "%s cannot be used: %s", folder, strerror(errno)),
                 "run doctor with sudo or as the daemon's user, or correct storage.data");
        return false;
    }
    note(visit, FINDING_GOOD, FORMATTED(visit, "%s can be written", folder), NULL);
    check_room(visit);
    check_private_file(visit, installation->sqlite_path);
    char *keys = keyring_path(folder);
    check_private_file(visit, keys);
    free(keys);
    return true;
}

static void check_keys(struct visit *visit)
{
    struct problem problem;
    visit->keys = installation_read_keys(&visit->installation, visit->db, &problem);
    if (!visit->keys) {
        note(visit, FINDING_FAULT, problem.text,
             "`chancellor restore BACKUP --data SPARE` unpacks the file `keys` into a spare folder");
        return;
    }
    const struct key_generation *newest = keyring_newest(visit->keys);
    note(visit, FINDING_GOOD,
         FORMATTED(visit, "the keys fit it; new games are signed by key %u, %s", newest->number,
                   newest->public_key_hex),
         NULL);
}

static const char *cure_for_closed_database(const struct installation *installation)
{
    if (!installation->postgres) return "do as that says";
    return access(installation->sqlite_path, F_OK) == 0
               ? "if the database is new, run `chancellor migrate`; else check storage.postgres and the "
                 "server"
               : "if the database is new, start the daemon; else check storage.postgres and the server";
}

static void check_database(struct visit *visit)
{
    const struct installation *installation = &visit->installation;
    struct problem problem;
    puts("Database");
    if (!operator_finds_database(installation, &problem)) {
        note(visit, FINDING_WARNING, "there is none yet",
             "the first start makes it; if the daemon has run before, restore a backup");
        return;
    }
    if (!installation->postgres && !snapshot_check(installation->sqlite_path, &problem)) {
        note(visit, FINDING_FAULT, problem.text,
             "stop the daemon, move the data folder aside, and run `chancellor restore BACKUP`");
        return;
    }
    visit->db = installation_open_db(installation, DB_READER, &problem);
    if (!visit->db) {
        note(visit, FINDING_FAULT, problem.text, cure_for_closed_database(installation));
        return;
    }
    note(visit, FINDING_GOOD,
         installation->postgres ? "PostgreSQL answers, with this version's schema"
                                : "every page is sound, with this version's schema",
         NULL);
    check_keys(visit);
}

static void lend_state(struct visit *visit, const struct network *network)
{
    struct stored_values stored = network_state_find(visit->db, network->name, "");
    struct state_entry *state = arena_allocate(&visit->arena, stored.count, sizeof *state);
    for (size_t i = 0; i < stored.count; i++)
        state[i] = (struct state_entry){stored.items[i].key, stored.items[i].value};
    visit->doctor.state = state;
    visit->doctor.state_count = stored.count;
    visit->doctor.state_keys = state_keys_derive(visit->keys, network);
}

static void check_network(struct visit *visit, const struct network *network)
{
    uv_loop_t loop;
    struct share share;
    struct problem problem;
    printf("Network: %s\n", network->name);
    if (!installation_share(&visit->installation, network, &share, &problem))
        note(visit, FINDING_FAULT, problem.text, "correct the configuration");
    if (uv_loop_init(&loop) != 0) {
        note(visit, FINDING_FAULT, "no event loop can be made", "raise the limit on open files");
        return;
    }
    visit->doctor =
        (struct doctor){.loop = &loop, .settings = visit->installation.settings, .report = note_for_network};
    if (visit->keys) lend_state(visit, network);
    if (network->run_doctor) network->run_doctor(&visit->doctor);
    uv_run(&loop, UV_RUN_DEFAULT);
    uv_loop_close(&loop);
    state_keys_free(&visit->doctor.state_keys);
}

static void check_networks(struct visit *visit)
{
    int configured = 0;
    for (const struct network *const *network = served_networks; *network; network++) {
        if (!(*network)->is_configured(visit->installation.settings)) continue;
        configured++;
        check_network(visit, *network);
    }
    if (configured > 0) return;
    puts("Networks");
    note(visit, FINDING_WARNING, "none is configured, so only the console works",
         "set discord.token, or matrix.user and matrix.password");
}

enum exit_status cli_doctor(int argc, char **argv)
{
    const char *config = NULL, *data = NULL;
    const struct flag flags[] = {{"config", &config, NULL}, {"data", &data, NULL}, {0}};
    if (!cli_read_arguments(argc, argv, flags, NULL, 0)) return EXIT_USAGE;
    struct visit visit = {0};
    if (check_configuration(&visit, config, data)) {
        if (check_folder(&visit) || visit.installation.postgres) check_database(&visit);
        check_networks(&visit);
        keyring_close(visit.keys);
        db_close(visit.db);
        installation_free(&visit.installation);
    }
    arena_free(&visit.arena);
    int faults = visit.findings[FINDING_FAULT], warnings = visit.findings[FINDING_WARNING];
    printf("%d fault%s, %d warning%s\n", faults, plural(faults), warnings, plural(warnings));
    return faults > 0 ? EXIT_BAD_INPUT : EXIT_DONE;
}
