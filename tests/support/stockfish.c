#include "tests/support/stockfish.h"

#include <fcntl.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "rules/notation/notation.h"

/* Counted in nodes, so that a busy machine does not weaken it. */
enum { NODES_A_MOVE = 50000 };

static void require(bool condition, const char *fault)
{
    if (condition) return;
    fprintf(stderr, "stockfish: %s\n", fault);
    abort();
}

bool stockfish_open(struct stockfish *engine, int elo)
{
    static char path[] = "/usr/games/stockfish";
    if (access(path, X_OK) != 0) return false;
    int in[2], out[2];
    require(pipe2(in, O_CLOEXEC) == 0 && pipe2(out, O_CLOEXEC) == 0, "cannot make pipes");
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, in[0], STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, out[1], STDOUT_FILENO);
    require(posix_spawn(&engine->process, path, &actions, NULL, (char *[]){path, NULL}, environ) == 0,
            "cannot start");
    posix_spawn_file_actions_destroy(&actions);
    close(in[0]);
    close(out[1]);
    engine->commands = fdopen(in[1], "w");
    engine->answers = fdopen(out[0], "r");
    require(engine->commands && engine->answers, "cannot open pipes");
    fputs("uci\n", engine->commands);
    if (elo)
        fprintf(engine->commands,
                "setoption name UCI_LimitStrength value true\nsetoption name UCI_Elo value %d\n", elo);
    return true;
}

void stockfish_close(struct stockfish *engine)
{
    fputs("quit\n", engine->commands);
    fclose(engine->commands);
    waitpid(engine->process, NULL, 0);
    fclose(engine->answers);
}

void stockfish_choose(void *context, const struct duel *duel, struct chosen_turn *turn)
{
    struct stockfish *engine = context;
    if (duel->state.turns < 2) fputs("ucinewgame\n", engine->commands);
    fputs("position startpos moves", engine->commands);
    for (size_t turns = 0; turns < duel->state.turns; turns++)
        fprintf(engine->commands, " %s", step_text(duel->first_steps[turns]).text);
    fprintf(engine->commands, "\ngo nodes %d\n", NODES_A_MOVE);
    fflush(engine->commands);

    char line[4096], move[8];
    do {
        require(fgets(line, sizeof line, engine->answers), "no answer");
        require(!strstr(line, "No such option"), line);
    } while (sscanf(line, "bestmove %7s", move) != 1);
    require(step_parse(move, &turn->steps[0]), line);
    turn->count = 1;
}

int stockfish_score(struct stockfish *engine, const struct game_state *state, const struct step *only,
                    int nodes)
{
    enum { MATE = 10000 };
    char fen[GAME_FEN_SIZE], line[4096];
    game_write_fen(state, fen);
    fprintf(engine->commands, "ucinewgame\nposition fen %s\ngo nodes %d%s%s\n", fen, nodes,
            only ? " searchmoves " : "", only ? step_text(*only).text : "");
    fflush(engine->commands);
    int score = 0;
    do {
        require(fgets(line, sizeof line, engine->answers), "no answer");
        const char *pawns = strstr(line, " score cp "), *mate = strstr(line, " score mate ");
        if (pawns) score = (int)strtol(pawns + strlen(" score cp "), NULL, 10);
        if (mate) score = mate[strlen(" score mate ")] == '-' ? -MATE : MATE;
    } while (strncmp(line, "bestmove", strlen("bestmove")) != 0);
    return score;
}
