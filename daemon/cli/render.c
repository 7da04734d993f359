#include "common/files.h"
#include "daemon/cli/subcommands.h"
#include "daemon/render/drawing.h"

static bool write_board(const struct game_state *state, const struct scene_options *options, const char *path,
                        struct problem *problem)
{
    struct scene scene;
    scene_build(&scene, state, NULL, options);
    struct buffer drawing = {0};
    drawing_add_board(&drawing, &scene);
    struct picture picture;
    bool drawn = drawing_to_png(buffer_bytes(&drawing), NULL, &picture);
    buffer_free(&drawing);
    if (!drawn) return problem_set(problem, "that position cannot be drawn");
    bool written = file_write(path, buffer_bytes(&picture.png), problem);
    picture_free(&picture);
    return written;
}

enum exit_status cli_render(int argc, char **argv)
{
    struct game_setup setup = {0};
    struct scene_options options = {0};
    const char *output = NULL, *theme = theme_name(THEME_WOOD);
    bool flip = false;
    const struct flag flags[] = {
        {.name = "fen", .value = &setup.fen},
        {.name = "output", .value = &output},
        {.name = "theme", .value = &theme},
        {.name = "flip", .is_set = &flip},
        {0},
    };
    if (!cli_read_arguments(argc, argv, flags, NULL, 0)) return EXIT_USAGE;
    if (!output) return cli_fail(EXIT_USAGE, "say where the picture goes, with --output FILE.png");
    if (!theme_find(theme, &options.theme))
        return cli_fail(EXIT_USAGE, "there is no theme called \"%s\": use " THEME_NAMES, theme);
    options.orientation = flip ? FACING_BLACK : FACING_WHITE;

    struct game_state state;
    enum setup_fault fault = game_start(&state, variant_plain_chess(), &setup, NULL);
    if (fault) return cli_fail(EXIT_BAD_INPUT, "cannot draw that FEN. %s", setup_fault_diagnostic(fault));
    struct problem problem;
    if (!write_board(&state, &options, output, &problem)) return cli_fail(EXIT_BAD_INPUT, "%s", problem.text);
    return EXIT_DONE;
}
