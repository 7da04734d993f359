#include <stdio.h>
#include <stdlib.h>

#include "common/problem.h"
#include "daemon/cli/subcommands.h"
#include "daemon/cli/trf_file.h"
#include "daemon/tournament/formats/swiss/dutch.h"

static bool check_ready(const struct crosstable *table, struct problem *problem)
{
    if (table->system != SYSTEM_SWISS)
        return problem_set(
            problem,
            "line 092 or 192 says that this is not a Swiss, and only a Swiss is paired round by round");
    if (table->planned_rounds == 0)
        return problem_set(problem, "the number of rounds is missing, and the last round has rules of its "
                                    "own; add a line such as \"142 9\"");
    if (table->rounds >= table->planned_rounds)
        return problem_set(
            problem, "all %d rounds have been paired; to play another, raise the number after 142 or XXR",
            table->planned_rounds);
    if (table->initial_colour == SEAT_NONE)
        return problem_set(problem, "the initial colour is missing; add the line \"152 W\" or \"152 B\"");
    for (int player = 1; player <= table->player_count; player++) {
        for (int round = 1; round <= table->rounds; round++) {
            struct round_entry entry = crosstable_entry(table, player, round);
            if (entry.result == ROUND_PENDING)
                return problem_set(problem, "line %d: round %d: the game between %d and %d has no result yet",
                                   table->players[player].line, round, player, entry.opponent);
        }
    }
    return true;
}

static bool print_next_round(const struct crosstable *table, struct problem *problem)
{
    struct board_pair *boards = allocate((size_t)table->player_count, sizeof *boards);
    int count = 0;
    bool paired = dutch_pair(table, boards, &count);
    if (paired) printf("%d\n", count);
    for (int i = 0; i < count; i++)
        printf("%d %d\n", boards[i].white, boards[i].black);
    free(boards);
    return paired ||
           problem_set(problem,
                       "round %d has no legal pairing: each would repeat a game, give a second bye, "
                       "join a forbidden pair or break the colour limits",
                       table->rounds + 1);
}

enum exit_status cli_pair(int argc, char **argv)
{
    const char *path = NULL;
    if (!cli_read_arguments(argc, argv, NULL, &path, 1)) return EXIT_USAGE;
    struct crosstable table;
    if (!cli_read_trf(path, TRF_FOR_PAIRING, &table)) return EXIT_BAD_INPUT;
    struct problem problem;
    bool paired = check_ready(&table, &problem) && print_next_round(&table, &problem);
    crosstable_free(&table);
    return paired ? EXIT_DONE : cli_fail(EXIT_BAD_INPUT, "%s: %s", path, problem.text);
}
