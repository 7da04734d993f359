/*
 * The processor time of `chancellor pair` on every round of simulated Swisses, and on a 200-player file of
 * the outside test data. If $BBP_PAIRINGS names that program, it pairs the same files, and must agree.
 */
#include <fcntl.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "common/files.h"
#include "common/strings.h"
#include "daemon/tournament/formats/swiss/dutch.h"
#include "daemon/tournament/trf/trf.h"
#include "tests/support/simulated_swiss.h"

enum { ROUNDS = 9, UPSETS = 3, PEER_MOST_PLAYERS = 1000 };

struct usage {
    double total, slowest; /* seconds */
    long peak_kib;
};

struct contest {
    struct usage ours, peer;
    bool with_peer;
};

static char trf_path[] = "/tmp/chancellor-pairing-XXXXXX";
static char output_path[] = "/tmp/chancellor-pairs-XXXXXX";
static char *program;

static _Noreturn void stop(const char *why)
{
    fprintf(stderr, "%s; the file is %s\n", why, trf_path);
    exit(1);
}

static char *run_timed(char *const *arguments, struct usage *usage)
{
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, output_path, O_WRONLY | O_TRUNC, 0);
    pid_t child = 0;
    int status = 0;
    struct rusage used;
    if (posix_spawn(&child, arguments[0], &actions, NULL, arguments, environ) != 0 ||
        wait4(child, &status, 0, &used) != child || status != 0)
        stop("a pairing program failed");
    posix_spawn_file_actions_destroy(&actions);

    double seconds = (double)(used.ru_utime.tv_sec + used.ru_stime.tv_sec) +
                     (double)(used.ru_utime.tv_usec + used.ru_stime.tv_usec) / 1e6;
    usage->total += seconds;
    if (seconds > usage->slowest) usage->slowest = seconds;
    if (used.ru_maxrss > usage->peak_kib) usage->peak_kib = used.ru_maxrss;
    struct buffer output = {0};
    struct problem problem;
    if (!file_read_text(output_path, TRF_LARGEST_FILE, &output, &problem)) stop(problem.text);
    return buffer_take(&output);
}

static void time_next_round(const struct crosstable *table, struct contest *contest)
{
    struct buffer trf = {0};
    struct problem problem;
    int *places = allocate((size_t)table->player_count + 1, sizeof *places);
    trf_write(table, places, true, &trf);
    if (!file_write(trf_path, buffer_bytes(&trf), &problem)) stop(problem.text);
    char *ours = run_timed((char *[]){program, "pair", trf_path, NULL}, &contest->ours);
    if (contest->with_peer) {
        char *theirs =
            run_timed((char *[]){getenv("BBP_PAIRINGS"), "--dutch", trf_path, "-p", NULL}, &contest->peer);
        if (!same_text(ours, theirs)) stop("the two programs disagree");
        free(theirs);
    }
    free(ours);
    free(places);
    buffer_free(&trf);
}

static void report(const char *what, int players, const struct contest *contest)
{
    for (int peer = 0; peer <= contest->with_peer; peer++) {
        const struct usage *usage = peer ? &contest->peer : &contest->ours;
        printf("%-9s %5d players  %-11s  all rounds %7.3f s  slowest %7.3f s  %4ld MiB\n", what, players,
               peer ? "bbpPairings" : "chancellor", usage->total, usage->slowest, usage->peak_kib / 1024);
    }
    fflush(stdout);
}

static void time_simulated(int players, bool with_peer)
{
    struct contest contest = {.with_peer = with_peer && players <= PEER_MOST_PLAYERS};
    struct simulated_swiss swiss = simulated_swiss_make(players, ROUNDS, UPSETS, 1);
    while (swiss.table.rounds < ROUNDS) {
        time_next_round(&swiss.table, &contest);
        dutch_pair(&swiss.table, swiss.boards, &swiss.board_count);
        simulated_swiss_play(&swiss);
    }
    simulated_swiss_free(&swiss);
    report("simulated", players, &contest);
}

static void unpair_last_round(struct crosstable *table)
{
    for (int player = 1; player <= table->player_count; player++) {
        struct round_entry entry = crosstable_entry(table, player, table->rounds);
        bool asked_for_bye = entry.opponent == NOBODY && entry.result != ROUND_PAIRING_BYE;
        table->players[player].entry_count = table->rounds - !asked_for_bye;
    }
    table->rounds--;
}

static void time_file(const char *path, bool with_peer)
{
    struct buffer text = {0};
    struct buffer notices = {0};
    struct crosstable table;
    struct problem problem;
    if (!file_read_text(path, TRF_LARGEST_FILE, &text, &problem) ||
        !trf_read(buffer_text(&text), TRF_FOR_PAIRING, &table, &notices, &problem))
        stop(problem.text);
    struct contest contest = {.with_peer = with_peer};
    while (table.rounds > 0) {
        unpair_last_round(&table);
        time_next_round(&table, &contest);
    }
    report("file", table.player_count, &contest);
    crosstable_free(&table);
    buffer_free(&text);
    buffer_free(&notices);
}

int main(void)
{
    const char *build = getenv("CHANCELLOR_BUILD");
    const char *data = getenv("CHANCELLOR_TEST_DATA");
    bool with_peer = getenv("BBP_PAIRINGS") != NULL;
    program = format_string("%s/chancellor", build != NULL ? build : "build");
    if (close(mkstemp(trf_path)) != 0 || close(mkstemp(output_path)) != 0) stop("no scratch file");
    if (!with_peer) puts("SKIPPED the comparison: BBP_PAIRINGS names no program");
    if (data != NULL) {
        char *path = format_string("%s/swiss/s40-p200-r9-mixed.trf", data);
        time_file(path, with_peer);
        free(path);
    } else {
        puts("SKIPPED the 200-player file: CHANCELLOR_TEST_DATA names no folder");
    }
    static const int fields[] = {200, 1000, 2000};
    for (size_t i = 0; i < COUNT_OF(fields); i++)
        time_simulated(fields[i], with_peer);
    unlink(trf_path);
    unlink(output_path);
    free(program);
    return 0;
}
