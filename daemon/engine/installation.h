/* An installation: its configuration, its data folder, and the database and keys that those lead to. */
#pragma once

#include "adapters/network.h"
#include "daemon/dice/keyring.h"
#include "storage/db.h"

struct installation {
    struct settings *settings;
    char *config_path;    /* NULL if there is no file */
    char *folder;         /* it may not exist yet */
    char *sqlite_path;    /* in that folder */
    const char *postgres; /* NULL, or the connection string that is used instead; it may hold a password */
    bool has_closed_credentials; /* `credentials` is there, but this user cannot read it */
};

/* `config` and `folder` are from the command line, or NULL. Without `config` the file is CHANCELLOR_CONFIG,
 * or else the first there is of ./chancellor.conf, config/chancellor.conf and
 * /etc/chancellor/chancellor.conf. Secrets also come from systemd or, outside it, from the folder
 * `credentials` beside that file, and are refused if every user can read them. This sets the log level, and
 * writes nothing. After a failure there is nothing to free. */
bool installation_load(struct installation *installation, const char *config, const char *folder,
                       struct problem *problem);
void installation_free(struct installation *installation);

/* Reads the same file again, and sets the log level. */
struct settings *installation_reread(const struct installation *installation, struct problem *problem);

/* Makes the folder if need be, closes its secret files to other users, and keeps every other host out of it
 * until the result is closed. -1 if one is there already. Daemons that share a PostgreSQL database may share
 * a folder too, by `is_shared`. */
int installation_lock(const struct installation *installation, bool is_shared, struct problem *problem);

/* Whether the data folder has had a database, so that an empty one would be a loss. */
bool installation_has_run(const struct installation *installation);

/* Refuses a database that is missing or empty if the installation has run before. */
struct db *installation_open_db(const struct installation *installation, enum db_access access,
                                struct problem *problem);

/* Makes keys at the first start. Refuses keys other than those that its games were played
 * under, and notes new generations in it. */
struct keyring *installation_open_keys(const struct installation *installation, struct db *db,
                                       struct problem *problem);

/* Every network that `serve` knows, ending with NULL. */
extern const struct network *const served_networks[];

/* As installation_open_keys(), but it makes and notes nothing. */
struct keyring *installation_read_keys(const struct installation *installation, struct db *db,
                                       struct problem *problem);

/* Root becomes the user who owns the data folder, for good, and so leaves nothing there that the service
 * could not use. For anyone else it does nothing. */
bool installation_become_owner(const struct installation *installation, struct problem *problem);

/* The path of a file whose date is that of the newest backup. The caller frees it. */
char *installation_backup_note(const struct installation *installation);

/* Whether every user can read the file. A closed folder around it protects it too. */
bool file_is_public(const char *path);

/* What this daemon is to serve of a network that is configured. */
bool installation_share(const struct installation *installation, const struct network *network,
                        struct share *share, struct problem *problem);
