#include <stdio.h>

#include "daemon/cli/operator.h"
#include "daemon/cli/subcommands.h"

/* Adding to the wrong file would only make the mistake harder to see. */
static bool keys_are_the_right_ones(const struct installation *installation, struct problem *problem)
{
    struct db *db = installation_open_db(installation, DB_READER, problem);
    bool are_right = db && operator_checks_keys(installation, db, problem);
    db_close(db);
    return are_right;
}

static void explain_matrix(const struct settings *settings)
{
    if (!matrix_network.is_configured(settings)) return;
    if (settings_text(settings, "matrix.password"))
        puts("Matrix then signs all the account's devices out, and takes a new device, token and identity.");
    else
        puts("Matrix then signs its token out and stops, with its clocks, until you put a new one in "
             "matrix.token\n"
             "and restart. Set matrix.password first to have all that done for you.");
}

static bool rotate(const struct installation *installation, struct problem *problem)
{
    if (!installation_become_owner(installation, problem) ||
        !operator_finds_database(installation, problem) || !keys_are_the_right_ones(installation, problem))
        return false;
    struct keyring *keys = keyring_rotate(installation->folder, problem);
    if (!keys) return false;
    const struct key_generation *newest = keyring_newest(keys);
    printf("Key %u is %s\nGames that have begun keep their own keys.\n", newest->number,
           newest->public_key_hex);
    if (installation->postgres) printf("First copy %s/keys to every other daemon.\n", installation->folder);
    puts("New games get this one once the daemon is reloaded (systemctl reload chancellor, or SIGHUP).");
    explain_matrix(installation->settings);
    puts("Older backups do not hold the new key: make a new one.");
    keyring_close(keys);
    return true;
}

enum exit_status cli_rotate_key(int argc, char **argv)
{
    const char *config = NULL, *data = NULL;
    const struct flag flags[] = {{"config", &config, NULL}, {"data", &data, NULL}, {0}};
    if (!cli_read_arguments(argc, argv, flags, NULL, 0)) return EXIT_USAGE;
    struct installation installation;
    struct problem problem;
    if (!installation_load(&installation, config, data, &problem))
        return cli_fail(EXIT_BAD_INPUT, "%s", problem.text);
    bool done = rotate(&installation, &problem);
    installation_free(&installation);
    return done ? EXIT_DONE : cli_fail(EXIT_BAD_INPUT, "%s", problem.text);
}
