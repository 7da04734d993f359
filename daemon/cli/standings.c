#include "daemon/tournament/standings.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/unicode.h"
#include "daemon/cli/subcommands.h"
#include "daemon/cli/trf_file.h"

static void print_table(const struct crosstable *table, const struct standing *rows)
{
    bool has_buchholz = table->system != SYSTEM_ROUND_ROBIN;
    int width = text_columns("Name");
    for (int player = 1; player <= table->player_count; player++)
        if (text_columns(table->players[player].name) > width)
            width = text_columns(table->players[player].name);
    printf("Place   No.  %-*s  Points%s       SB  DE  Wins\n", width, "Name",
           has_buchholz ? "   BH-C1      BH" : "");
    for (const struct standing *row = rows; row < rows + table->player_count; row++) {
        const char *name = table->players[row->player].name;
        printf("%5d  %4d  %s%*s  %6.1f", row->place, row->player, name, width - text_columns(name), "",
               row->score / 2.0);
        if (has_buchholz) printf("  %6.1f  %6.1f", row->buchholz_cut / 2.0, row->buchholz / 2.0);
        printf("  %7.2f  %2d  %4d\n", row->sonneborn_berger / 4.0, row->encounter, row->wins);
    }
}

/* The name comes last, and an apostrophe keeps a spreadsheet from taking it for a formula or a quotation. */
static void print_values(const struct crosstable *table, const struct standing *rows)
{
    puts("place\tstart_rank\tpoints\tBH-C1\tBH\tSB\tDE\twins\tname");
    for (const struct standing *row = rows; row < rows + table->player_count; row++) {
        const char *name = table->players[row->player].name;
        printf("%d\t%d\t%.1f\t%.1f\t%.1f\t%.2f\t%d\t%d\t%s%s\n", row->place, row->player, row->score / 2.0,
               row->buchholz_cut / 2.0, row->buchholz / 2.0, row->sonneborn_berger / 4.0, row->encounter,
               row->wins, strspn(name, "=+-@\"") > 0 ? "'" : "", name);
    }
}

enum exit_status cli_standings(int argc, char **argv)
{
    const char *path = NULL;
    bool tsv = false;
    const struct flag flags[] = {{.name = "tsv", .is_set = &tsv}, {0}};
    if (!cli_read_arguments(argc, argv, flags, &path, 1)) return EXIT_USAGE;
    struct crosstable table;
    if (!cli_read_trf(path, &table)) return EXIT_BAD_INPUT;
    struct standing *rows = standings_compute(&table);
    (tsv ? print_values : print_table)(&table, rows);
    free(rows);
    crosstable_free(&table);
    return EXIT_DONE;
}
