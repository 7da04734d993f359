#include <stdlib.h>
#include <unistd.h>

#include "common/log.h"
#include "common/strings.h"
#include "daemon/cli/hosting.h"
#include "daemon/engine/engine.h"

static bool wants_colour(void)
{
    const char *refusal = getenv("NO_COLOR");
    return isatty(STDOUT_FILENO) && !(refusal && *refusal) && !same_text(getenv("TERM"), "dumb");
}

enum exit_status host_on_console(const struct installation *installation, struct console_options options,
                                 bool pictures)
{
    options.folder = installation->folder;
    options.is_interactive = !options.is_json && isatty(STDIN_FILENO);
    options.greets |= options.is_interactive;
    options.has_colour = !options.is_json && wants_colour();
    if (!settings_given(installation->settings, "log.level")) log_set_level(LEVEL_WARNING);
    struct engine_plan plan = {
        .installation = installation,
        .networks = (const struct network *const[]){&console_network, NULL},
        .draw_defaults = {.pictures = pictures, .text = options.has_colour ? TEXT_TERMINAL : TEXT_UNICODE},
        .terminal = &options,
        .is_simulated = options.is_simulated,
    };
    struct problem problem;
    if (engine_run(&plan, &problem) != ENGINE_STOPPED) return cli_fail(EXIT_BAD_INPUT, "%s", problem.text);
    return options.has_failed ? EXIT_BAD_INPUT : EXIT_DONE;
}

enum exit_status cli_console(int argc, char **argv)
{
    const char *config = NULL;
    const char *folder = NULL;
    const char *boards = "text";
    struct console_options options = {0};
    const struct flag flags[] = {
        {.name = "config", .value = &config},
        {.name = "data", .value = &folder},
        {.name = "boards", .value = &boards},
        {.name = "json", .is_set = &options.is_json},
        {.name = "simulated-time", .is_set = &options.is_simulated},
        {0},
    };
    if (!cli_read_arguments(argc, argv, flags, NULL, 0)) return EXIT_USAGE;
    if (!same_word(boards, "text") && !same_word(boards, "picture"))
        return cli_fail(EXIT_USAGE, "console: --boards is text or picture, not '%s'", boards);
    struct problem problem;
    struct installation installation;
    if (!installation_load(&installation, config, folder, &problem))
        return cli_fail(EXIT_BAD_INPUT, "%s", problem.text);
    enum exit_status status = host_on_console(&installation, options, same_word(boards, "picture"));
    installation_free(&installation);
    return status;
}
