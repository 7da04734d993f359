#include "daemon/engine/installation.h"

#include <errno.h>
#include <fcntl.h>
#include <grp.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "common/files.h"
#include "common/log.h"
#include "common/strings.h"
#include "daemon/chat/chat.h"
#include "storage/tables/host_keys.h"

const struct network *const served_networks[] = {&discord_network, &matrix_network, NULL};

static enum log_level level_named(const char *name)
{
    if (same_word(name, "error")) return LEVEL_ERROR;
    if (same_word(name, "warning")) return LEVEL_WARNING;
    if (same_word(name, "info")) return LEVEL_INFO;
    return same_word(name, "debug") ? LEVEL_DEBUG : 0;
}

static const char *check_level(const char *value)
{
    return level_named(value) ? NULL : "error, warning, info or debug";
}

static const struct setting storage_settings[] = {
    {.key = "data", .kind = SETTING_TEXT, .initial = "data"},
    {.key = "postgres", .kind = SETTING_SECRET},
    {0},
};

static const struct setting daemon_settings[] = {
    {.key = "workers", .kind = SETTING_INTEGER, .initial = "0", .least = 0, .most = 64},
    {.key = "metrics_port", .kind = SETTING_INTEGER, .least = 0, .most = 65535},
    {0},
};

static const struct setting log_settings[] = {
    {.key = "level", .kind = SETTING_TEXT, .initial = "info", .check = check_level},
    {0},
};

static const struct section storage_section = {"storage", storage_settings};
static const struct section daemon_section = {"daemon", daemon_settings};
static const struct section log_section = {"log", log_settings};

struct settings *installation_reread(const struct installation *installation, struct problem *problem)
{
    const struct section *const own[] = {&storage_section, &daemon_section, &log_section, &games_section,
                                         &limits_section};
    const struct section *sections[COUNT_OF(own) + COUNT_OF(served_networks)] = {0};
    size_t count = 0;
    for (const struct network *const *network = served_networks; *network; network++)
        sections[count++] = &(*network)->section;
    memcpy(sections + count, own, sizeof own);

    struct settings *settings = settings_load(installation->config_path, sections, problem);
    if (settings) log_set_level(level_named(settings_text(settings, "log.level")));
    return settings;
}

static const char *find_config(void)
{
    static const char *const usual[] = {"chancellor.conf", "config/chancellor.conf",
                                        "/etc/chancellor/chancellor.conf"};
    const char *named = getenv("CHANCELLOR_CONFIG");
    if (named && *named) return named;
    for (size_t i = 0; i < COUNT_OF(usual); i++)
        if (access(usual[i], F_OK) == 0) return usual[i];
    return NULL;
}

bool installation_load(struct installation *installation, const char *config, const char *folder,
                       struct problem *problem)
{
    *installation = (struct installation){.config_path = copy_string(config ? config : find_config())};
    installation->settings = installation_reread(installation, problem);
    if (!installation->settings) {
        installation_free(installation);
        return false;
    }
    installation->folder =
        copy_string(folder ? folder : settings_text(installation->settings, "storage.data"));
    installation->sqlite_path = format_string("%s/chancellor.db", installation->folder);
    installation->postgres = settings_text(installation->settings, "storage.postgres");
    return true;
}

void installation_free(struct installation *installation)
{
    settings_free(installation->settings);
    free(installation->config_path);
    free(installation->folder);
    free(installation->sqlite_path);
    *installation = (struct installation){0};
}

int installation_lock(const struct installation *installation, bool is_shared, struct problem *problem)
{
    if (!folder_make(installation->folder, problem)) return -1;
    char *path = format_string("%s/lock", installation->folder);
    int fd = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0600);
    if (fd < 0 || flock(fd, (is_shared ? LOCK_SH : LOCK_EX) | LOCK_NB) != 0) {
        if (errno == EWOULDBLOCK)
            problem_set(problem,
                        "the data folder %s is already in use by another Chancellor; stop that one, or "
                        "choose another folder",
                        installation->folder);
        else
            problem_set(problem, "cannot lock %s: %s", path, strerror(errno));
        if (fd >= 0) close(fd);
        fd = -1;
    }
    free(path);
    return fd;
}

struct db *installation_open_db(const struct installation *installation, enum db_access access,
                                struct problem *problem)
{
    if (installation->postgres) return db_open_postgres(installation->postgres, access, problem);
    return db_open_sqlite(installation->sqlite_path, access, problem);
}

bool installation_share(const struct installation *installation, const struct network *network,
                        struct share *share, struct problem *problem)
{
    *share = (struct share){.count = 1};
    if (network->read_share && !network->read_share(installation->settings, share, problem)) return false;
    return share_is_whole(share) || installation->postgres ||
           problem_set(problem, "%s.own_shards leaves shards to other daemons, which needs storage.postgres",
                       network->name);
}

static bool keys_fit(const struct keyring *keys, struct host_keys known, const char *folder,
                     struct problem *problem)
{
    for (uint32_t number = 1; number <= known.count; number++) {
        const struct key_generation *generation = keyring_generation(keys, number);
        if (generation && same_text(generation->public_key_hex, known.public_keys[number - 1])) continue;
        return problem_set(problem,
                           "%s/keys does not hold the keys that this database's games were played under: key "
                           "%u should be %s. Put the right file there, from a backup or from another daemon",
                           folder, number, known.public_keys[number - 1]);
    }
    return true;
}

/* To begin afresh in PostgreSQL would hide the games, and leave it unfit to receive them. */
static bool may_begin_afresh(const struct installation *installation, struct problem *problem)
{
    if (!installation->postgres || access(installation->sqlite_path, F_OK) != 0) return true;
    return problem_set(
        problem,
        "the PostgreSQL database is empty, and %s has not been copied into it. Run `chancellor "
        "migrate`, or move that file aside to begin with no games",
        installation->sqlite_path);
}

struct keyring *installation_open_keys(const struct installation *installation, struct db *db,
                                       struct problem *problem)
{
    const char *folder = installation->folder;
    db_begin_alone(db);
    struct host_keys known = host_keys_find(db);
    struct keyring *keys = NULL;
    if (db_trouble(db) == DB_FINE && (known.count || may_begin_afresh(installation, problem)))
        keys = known.count ? keyring_open(folder, problem) : keyring_open_or_create(folder, problem);
    bool fit = keys && keys_fit(keys, known, folder, problem);
    for (uint32_t number = (uint32_t)known.count + 1; fit && keyring_generation(keys, number); number++)
        host_key_add(db, number, keyring_generation(keys, number)->public_key_hex);
    if (!db_commit(db)) fit = problem_set(problem, "cannot use the database: %s", db_trouble_text(db));
    if (fit) return keys;
    keyring_close(keys);
    return NULL;
}

void network_state_key(const struct keyring *keys, const struct network *network, uint8_t key[SECRET_BYTES])
{
    char *purpose = format_string("%s state", network->name);
    keyring_derive(keys, purpose, key);
    free(purpose);
}

struct keyring *installation_read_keys(const struct installation *installation, struct db *db,
                                       struct problem *problem)
{
    struct host_keys known = host_keys_find(db);
    if (db_trouble(db) != DB_FINE) {
        problem_set(problem, "cannot use the database: %s", db_trouble_text(db));
        return NULL;
    }
    struct keyring *keys = keyring_open(installation->folder, problem);
    if (keys && keys_fit(keys, known, installation->folder, problem)) return keys;
    keyring_close(keys);
    return NULL;
}

bool installation_become_owner(const struct installation *installation, struct problem *problem)
{
    struct stat folder;
    if (geteuid() != 0 || stat(installation->folder, &folder) != 0 || folder.st_uid == 0) return true;
    if (setgroups(0, NULL) == 0 && setgid(folder.st_gid) == 0 && setuid(folder.st_uid) == 0) return true;
    return problem_set(problem, "cannot become the owner of %s: %s", installation->folder, strerror(errno));
}
