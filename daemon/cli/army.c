#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "common/files.h"
#include "daemon/cli/subcommands.h"
#include "daemon/render/drawing.h"
#include "daemon/text/army_errors.h"
#include "rules/army/army.h"
#include "rules/game.h"

/* Above the army's own limit, so that it is the parser that explains it. */
enum { LARGEST_FILE = 4 * ARMY_MAX_TEXT };

static void print_diagrams(const struct army *army)
{
    struct buffer drawing = {0}, text = {0};
    drawing_add_army(&drawing, army, THEME_WOOD);
    if (drawing_to_lines(buffer_bytes(&drawing), NULL, TEXT_LETTERS, &text))
        printf("%s\n\n", buffer_text(&text));
    buffer_free(&drawing);
    buffer_free(&text);
}

static void print_bill(const struct army *army)
{
    for (size_t i = 0; i < army->kind_count; i++) {
        const struct army_kind *kind = &army->kinds[i];
        printf("%c %s: %d x %d = %d\n", kind->letter, kind->name, kind->placed, kind->price,
               kind->placed * kind->price);
        for (size_t item = 0; item < kind->item_count; item++)
            printf("%6d  %s\n", kind->items[item].price, kind->items[item].text);
    }
    putchar('\n');
}

static void print_quick_wins(const struct army *army)
{
    struct army *standard = army_parse_shipped(army_shipped(0));
    for (enum colour colour = WHITE; colour <= BLACK; colour++) {
        struct quick_win win = colour == WHITE ? game_find_quick_win(variant_for_armies(), army, standard)
                                               : game_find_quick_win(variant_for_armies(), standard, army);
        if (win.verdict == QUICK_WIN_FORCED)
            printf("Warning: as %s against the standard army, it %s by force on move %d.\n",
                   colour == WHITE ? "White" : "Black", win.winner == colour ? "wins" : "loses", win.moves);
    }
    army_free(standard);
}

static void print_total(const struct army *army)
{
    const struct misprint *misprint = &army->misprint;
    if (misprint->line)
        printf("Line %d gives a price of %d, but the rules make it %d.\n", misprint->line, misprint->printed,
               misprint->price);
    int excess = army->price - ARMY_STANDARD_PRICE;
    if (excess != 0)
        printf("It costs %d %s than the standard army's %d.\n", abs(excess), excess > 0 ? "more" : "less",
               ARMY_STANDARD_PRICE);
    printf("Total: %d\n", army->price);
}

/* A shipped army's name stands in for a file, unless there is such a file. */
static bool read_text(const char *path, struct buffer *text, struct problem *problem)
{
    const struct shipped_army *shipped = army_find_shipped(path);
    if (!shipped || access(path, F_OK) == 0) return file_read_text(path, LARGEST_FILE, text, problem);
    buffer_add_text(text, shipped->text);
    return true;
}

static enum exit_status refuse_army(const char *path, const struct army_error *error)
{
    struct arena arena = {0};
    enum exit_status status = cli_fail(EXIT_BAD_INPUT, "%s: %s", path, army_error_in_english(&arena, error));
    arena_free(&arena);
    return status;
}

enum exit_status cli_army(int argc, char **argv)
{
    const char *path;
    if (!cli_read_arguments(argc, argv, NULL, &path, 1)) return EXIT_USAGE;
    struct buffer text = {0};
    struct problem problem;
    struct army_error error;
    bool read = read_text(path, &text, &problem);
    struct army *army = read ? army_parse(buffer_text(&text), text.length, &error) : NULL;
    buffer_free(&text);
    if (!read) return cli_fail(EXIT_BAD_INPUT, "%s", problem.text);
    if (!army) return refuse_army(path, &error);

    print_diagrams(army);
    print_bill(army);
    print_quick_wins(army);
    print_total(army);
    army_free(army);
    return EXIT_DONE;
}
