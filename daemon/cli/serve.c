#include "daemon/cli/hosting.h"
#include "daemon/engine/engine.h"

static size_t find_configured(const struct installation *installation,
                              const struct network *found[MOST_NETWORKS])
{
    size_t count = 0;
    for (const struct network *const *network = served_networks; *network; network++)
        if ((*network)->is_configured(installation->settings)) found[count++] = *network;
    return count;
}

bool has_a_network(const struct installation *installation)
{
    const struct network *networks[MOST_NETWORKS];
    return find_configured(installation, networks) > 0;
}

enum exit_status host_on_networks(const struct installation *installation)
{
    const struct network *networks[MOST_NETWORKS + 1] = {0};
    if (find_configured(installation, networks) == 0)
        return cli_fail(
            EXIT_BAD_INPUT,
            "no network is configured: set discord.token, or matrix.user and matrix.password, in %s. "
            "`chancellor console` needs neither",
            installation->config_path ? installation->config_path : "chancellor.conf");
    struct problem problem;
    struct engine_plan plan = {
        .installation = installation, .networks = networks, .draw_defaults = {.pictures = true}};
    enum engine_end end = engine_run(&plan, &problem);
    if (end == ENGINE_STOPPED) return EXIT_DONE;
    return cli_fail(end == ENGINE_REFUSED ? EXIT_REFUSED : EXIT_BAD_INPUT, "%s", problem.text);
}

enum exit_status cli_serve(int argc, char **argv)
{
    const char *config = NULL;
    const char *folder = NULL;
    const struct flag flags[] = {
        {.name = "config", .value = &config}, {.name = "data", .value = &folder}, {0}};
    if (!cli_read_arguments(argc, argv, flags, NULL, 0)) return EXIT_USAGE;
    struct problem problem;
    struct installation installation;
    if (!installation_load(&installation, config, folder, &problem))
        return cli_fail(EXIT_BAD_INPUT, "%s", problem.text);
    enum exit_status status = host_on_networks(&installation);
    installation_free(&installation);
    return status;
}
