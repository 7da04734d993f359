#include "daemon/cli/hosting.h"

enum exit_status cli_start(int argc, char **argv)
{
    const char *config = NULL;
    const struct flag flags[] = {{.name = "config", .value = &config}, {0}};
    if (!cli_read_arguments(argc, argv, flags, NULL, 0)) return EXIT_USAGE;
    struct problem problem;
    struct installation installation;
    if (!installation_load(&installation, config, NULL, &problem))
        return cli_fail(EXIT_BAD_INPUT, "%s", problem.text);
    enum exit_status status =
        has_a_network(&installation)
            ? host_on_networks(&installation)
            : host_on_console(&installation, (struct console_options){.greets = true}, false);
    installation_free(&installation);
    return status;
}
