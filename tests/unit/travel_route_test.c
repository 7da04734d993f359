/* The arrows of turning pieces in Extreme Chess, on boards and in replays. */
#include <stdlib.h>

#include "daemon/chat/output/replay_frames.h"
#include "daemon/record/replayer.h"
#include "daemon/render/drawing.h"
#include "tests/support/random_game.h"
#include "tests/support/unit.h"

static int sign_of(int number)
{
    return (number > 0) - (number < 0);
}

/* Walks the arrow over the board as it stood, and returns its length. */
static int walk(const char *board, const struct trace *trace)
{
    int length = 0, square = trace->from;
    uint64_t visited = 0;
    for (size_t leg = 0; leg <= trace->bends.count; leg++) {
        int end = leg < trace->bends.count ? trace->bends.squares[leg] : trace->to;
        int files = square_file(end) - square_file(square), ranks = square_rank(end) - square_rank(square);
        assert_true(abs(files) == abs(ranks) || (piece_letter(trace->piece) != 'B' && (!files || !ranks)));
        for (; square != end; length++) {
            square += sign_of(files) + 8 * sign_of(ranks);
            assert_false(squares_have(visited, square));
            /* A rook that castles passes its king. */
            assert_true(square == trace->to || !board[square] || piece_letter(trace->piece) == 'R');
            visited |= square_bit(square);
        }
    }
    return length;
}

struct checker {
    struct replay_frames frames;
    size_t frame;
    int bent;
};

static struct scene next_stored_turn(struct checker *checker)
{
    do
        checker->frame++;
    while (checker->frames.scenes[checker->frame].trace_count == 0);
    struct buffer stored = {0};
    struct scene scene;
    drawing_add_board(&stored, &checker->frames.scenes[checker->frame]);
    assert_true(drawing_to_scene(buffer_bytes(&stored), &scene));
    buffer_free(&stored);
    return scene;
}

static void check_play(const struct replayed *replayed, void *context)
{
    struct checker *checker = context;
    if (replayed->play->kind != PLAY_TURN) return;
    struct scene scene = next_stored_turn(checker);
    char board[SQUARE_COUNT];
    for (int square = 0; square < SQUARE_COUNT; square++)
        board[square] = game_piece_at(replayed->before, square);
    int least = 0, most = 0;
    for (const struct trace *trace = scene.traces; trace < scene.traces + scene.trace_count; trace++) {
        if (trace->type == TRACE_MOVE) {
            bool jumps = piece_letter(trace->piece) == 'N';
            int length = jumps ? 1 : walk(board, trace);
            least += length;
            most += jumps ? 3 : length;
            board[trace->to] = trace->piece;
        }
        board[trace->from] = '\0';
        checker->bent += trace->bends.count > 0;
    }
    const struct extreme_state *turn = &replayed->before->extreme;
    bool meets_goal = least <= turn->goal.squares && turn->goal.squares <= most;
    assert_true(meets_goal || (least <= turn->king_goal.squares && turn->king_goal.squares <= most));
}

static void every_arrow_is_lawful_and_each_turn_adds_up(void **state)
{
    (void)state;
    int bent = 0;
    for (uint64_t seed = 1; seed <= 40; seed++) {
        struct random_game *game = random_game_play(variant_find("extreme"), seed, 40);
        struct problem problem;
        struct record record;
        struct checker checker = {0};
        assert_true(record_read(buffer_bytes(&game->record), &record, &problem));
        assert_true(replay_frames_of(&checker.frames, &record, &(struct scene_options){0}, &problem));
        struct replayer replayer;
        replayer_begin(&replayer, &record);
        assert_true(replayer_run(&replayer, check_play, &checker, &problem));
        replayer_end(&replayer);
        bent += checker.bent;
        free(checker.frames.scenes);
        record_free(&record);
        random_game_free(game);
    }
    assert_true(bent > 100);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_arrow_is_lawful_and_each_turn_adds_up)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
