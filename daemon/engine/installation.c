#include "daemon/engine/installation.h"

#include <errno.h>
#include <libgen.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "common/log.h"
#include "common/strings.h"
#include "daemon/chat/chat.h"
#include "daemon/web/configuration.h"

/* Where systemd puts a service's secrets, and where settings_load() looks for them. */
#define CREDENTIALS_VARIABLE "CREDENTIALS_DIRECTORY"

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

static bool refuse_public(const char *path, struct problem *problem)
{
    return problem_set(problem, "%s holds a secret, and every user can read it. Run: chmod o-rwx %s", path,
                       path);
}

static bool secrets_are_private(const struct installation *installation, const struct settings *settings,
                                const struct section *const *sections, struct problem *problem)
{
    if (settings_file_holds_secret(settings) && file_is_public(installation->config_path))
        return refuse_public(installation->config_path, problem);
    const char *credentials = getenv(CREDENTIALS_VARIABLE);
    bool is_private = true;
    for (; credentials && *sections; sections++)
        for (const struct setting *setting = (*sections)->settings; is_private && setting->key; setting++) {
            char *path = format_string("%s/%s.%s", credentials, (*sections)->name, setting->key);
            is_private =
                setting->kind != SETTING_SECRET || !file_is_public(path) || refuse_public(path, problem);
            free(path);
        }
    return is_private;
}

struct settings *installation_reread(const struct installation *installation, struct problem *problem)
{
    const struct section *const own[] = {&storage_section, &daemon_section,  &log_section, &games_section,
                                         &limits_section,  &privacy_section, &web_section};
    const struct section *sections[COUNT_OF(own) + COUNT_OF(served_networks)] = {0};
    size_t count = 0;
    for (const struct network *const *network = served_networks; *network; network++)
        sections[count++] = &(*network)->section;
    memcpy(sections + count, own, sizeof own);

    struct settings *settings = settings_load(installation->config_path, sections, problem);
    if (!settings || !secrets_are_private(installation, settings, sections, problem)) {
        settings_free(settings);
        return NULL;
    }
    log_set_level(level_named(settings_text(settings, "log.level")));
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

/* Outside systemd, takes the secrets from the files that it would hand to the service. */
static void find_credentials(struct installation *installation)
{
    if (!installation->config_path || getenv(CREDENTIALS_VARIABLE)) return;
    char *path = copy_string(installation->config_path);
    char *credentials = format_string("%s/credentials", dirname(path));
    if (access(credentials, X_OK) == 0)
        setenv(CREDENTIALS_VARIABLE, credentials, true);
    else
        installation->has_closed_credentials = errno == EACCES;
    free(credentials);
    free(path);
}

bool installation_load(struct installation *installation, const char *config, const char *folder,
                       struct problem *problem)
{
    *installation = (struct installation){.config_path = copy_string(config ? config : find_config())};
    find_credentials(installation);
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

char *installation_backup_note(const struct installation *installation)
{
    return format_string("%s/last-backup", installation->folder);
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
