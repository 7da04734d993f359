#include "daemon/tournament/standings.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/strings.h"
#include "common/unicode.h"
#include "daemon/cli/subcommands.h"
#include "daemon/cli/trf_file.h"

static void print_value(struct tie_break_value value, const char *before, int width)
{
    printf("%s%*.*f", before, width, tie_break_decimals(value.rule.kind),
           (double)value.hundredths / HUNDREDTHS);
}

static struct tie_break_code heading_of(struct tie_break rule)
{
    struct tie_break_code code = tie_break_code(rule);
    for (char *slash = strchr(code.text, '/'); slash != NULL; slash = strchr(slash, '/'))
        *slash = '-';
    return rule.kind == TIE_BREAK_WINS ? (struct tie_break_code){"Wins"} : code;
}

static int width_of(struct tie_break rule)
{
    int least = rule.kind == TIE_BREAK_ENCOUNTER ? 2 : 4, decimals = tie_break_decimals(rule.kind);
    int heading = (int)strlen(heading_of(rule).text), number = least + (decimals > 0 ? decimals + 1 : 0);
    return heading > number ? heading : number;
}

static void print_table(const struct crosstable *table, const struct standing *rows)
{
    int width = text_columns("Name");
    for (int player = 1; player <= table->player_count; player++)
        if (text_columns(table->players[player].name) > width)
            width = text_columns(table->players[player].name);
    printf("Place   No.  %-*s  Points", width, "Name");
    for (int i = 0; i < rows->tie_break_count; i++)
        printf("  %*s", width_of(rows->tie_breaks[i].rule), heading_of(rows->tie_breaks[i].rule).text);
    putchar('\n');
    for (const struct standing *row = rows; row < rows + table->player_count; row++) {
        const char *name = table->players[row->player].name;
        printf("%5d  %4d  %s%*s  %6.1f", row->place, row->player, name, width - text_columns(name), "",
               row->score / 2.0);
        for (int i = 0; i < row->tie_break_count; i++)
            print_value(row->tie_breaks[i], "  ", width_of(row->tie_breaks[i].rule));
        putchar('\n');
    }
}

/* Its index in the list, or -1. */
static int find_tie_break(const struct tie_breaks *list, struct tie_break rule)
{
    for (int i = 0; i < list->count; i++)
        if (same_text(tie_break_code(list->items[i]).text, tie_break_code(rule).text)) return i;
    return -1;
}

/* Every file gives the same first columns, with 0 for a tie-break that it does not use. Its others follow the
 * name. An apostrophe keeps a spreadsheet from taking a name for a formula or a quotation. */
static void print_values(const struct crosstable *table, const struct standing *rows)
{
    struct tie_breaks fixed = usual_tie_breaks(SYSTEM_SWISS);
    struct tie_breaks used = crosstable_tie_breaks(table);
    printf("place\tstart_rank\tpoints\tBH-C1\tBH\tSB\tDE\twins\tname");
    for (int i = 0; i < used.count; i++)
        if (find_tie_break(&fixed, used.items[i]) < 0) printf("\t%s", heading_of(used.items[i]).text);
    putchar('\n');
    for (const struct standing *row = rows; row < rows + table->player_count; row++) {
        const char *name = table->players[row->player].name;
        printf("%d\t%d\t%.1f", row->place, row->player, row->score / 2.0);
        for (int i = 0; i < fixed.count; i++) {
            int at = find_tie_break(&used, fixed.items[i]);
            print_value(at < 0 ? (struct tie_break_value){fixed.items[i], 0} : row->tie_breaks[at], "\t", 0);
        }
        printf("\t%s%s", strspn(name, "=+-@\"") > 0 ? "'" : "", name);
        for (int i = 0; i < used.count; i++)
            if (find_tie_break(&fixed, used.items[i]) < 0) print_value(row->tie_breaks[i], "\t", 0);
        putchar('\n');
    }
}

enum exit_status cli_standings(int argc, char **argv)
{
    const char *path = NULL;
    bool tsv = false;
    const struct flag flags[] = {{.name = "tsv", .is_set = &tsv}, {0}};
    if (!cli_read_arguments(argc, argv, flags, &path, 1)) return EXIT_USAGE;
    struct crosstable table;
    if (!cli_read_trf(path, TRF_FOR_STANDINGS, &table)) return EXIT_BAD_INPUT;
    struct standing *rows = standings_compute(&table);
    (tsv ? print_values : print_table)(&table, rows);
    free(rows);
    crosstable_free(&table);
    return EXIT_DONE;
}
