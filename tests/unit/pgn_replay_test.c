/* Replays PGN files made by other programs, reading each move as if a player had typed it. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/files.h"
#include "common/strings.h"
#include "rules/notation/notation.h"
#include "tests/support/rules_play.h"
#include "tests/support/unit.h"

struct replay {
    struct game_state state;
    bool in_moves, stuck;
    int plies, spelled_alike;
};

static const char *skip_past(const char *text, char closer)
{
    const char *end = strchr(text, closer);
    return end ? end + 1 : text + strlen(text);
}

static const char *skip_variation(const char *text)
{
    for (text++; *text && *text != ')';)
        text = *text == '(' ? skip_variation(text) : *text == '{' ? skip_past(text, '}') : text + 1;
    return *text ? text + 1 : text;
}

static const char *read_tag(struct replay *replay, const char *text)
{
    char fen[GAME_FEN_SIZE];
    if (replay->in_moves) replay->state = state_from("standard", NULL, NULL);
    replay->in_moves = false;
    if (sscanf(text, "[FEN \"%99[^\"]", fen) == 1) replay->state = state_from("standard", fen, NULL);
    return skip_past(text, '\n');
}

static void play_word(struct replay *replay, const char *word)
{
    replay->in_moves = true;
    if (strchr("$*", word[0]) || same_text(word, "1-0") || same_text(word, "0-1") ||
        same_text(word, "1/2-1/2"))
        return;
    struct reading reading = step_read(&replay->state, &word);
    if (reading.type != READ_STEP) {
        replay->stuck = reading.type != READ_END;
        return;
    }
    replay->plies++;
    replay->spelled_alike += same_text(step_san(&replay->state, reading.step).text, reading.text);
    assert_true(game_step(&replay->state, reading.step, NULL, NULL, NULL));
}

static struct replay replay_text(const char *text)
{
    struct replay replay = {.in_moves = true};
    while (*(text += strspn(text, " \t\n")) && !replay.stuck) {
        if (*text == '[') {
            text = read_tag(&replay, text);
        } else if (*text == '{' || *text == ';') {
            text = skip_past(text, *text == '{' ? '}' : '\n');
        } else if (*text == '(') {
            text = skip_variation(text);
        } else {
            char *word = strndup(text, strcspn(text, " \t\n{("));
            text += strlen(word);
            play_word(&replay, word);
            free(word);
        }
    }
    return replay;
}

static struct replay replay_file(const char *name)
{
    const char *data = getenv("CHANCELLOR_TEST_DATA");
    if (!data) {
        print_message("CHANCELLOR_TEST_DATA names no folder\n");
        skip();
    }
    char *path = format_string("%s/chess/pgn/%s.pgn", data, name);
    struct buffer text = {0};
    struct problem problem;
    if (!file_read_text(path, 1 << 20, &text, &problem)) fail_msg("%s", problem.text);
    struct replay replay = replay_text(buffer_text(&text));
    buffer_free(&text);
    free(path);
    return replay;
}

static void every_legal_game_replays(void **unused)
{
    (void)unused;
    static const struct {
        const char *name;
        int plies;
    } files[] = {
        {"kasparov-deep-blue-1997", 519},
        {"molinari-bordais-1979", 10},
        {"stockfish-learning", 154},
        {"utf8-bom", 0},
        {"chessbase-empty-line", 134},
        {"uci-moves", 113},
        {"castling", 6},
        {"variations", 108},
        {"comment_before_moves", 139},
        {"lichess-annotated", 41},
        {"lichess-study", 33},
        {"Morphy_UTF8", 13835},
        {"promoting", 77},
        {"oo", 93},
    };
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        struct replay replay = replay_file(files[i].name);
        if (replay.stuck || replay.plies != files[i].plies)
            fail_msg("%s: %d plies", files[i].name, replay.plies);
    }
}

static void an_illegal_game_stops_at_its_fault(void **unused)
{
    (void)unused;
    struct replay null_move = replay_file("anastasian-lewis"), blocked_castling = replay_file("black2move");
    assert_true(null_move.stuck && blocked_castling.stuck);
    assert_int_equal(null_move.plies, 81);
    assert_int_equal(blocked_castling.plies, 0);
}

static void our_san_is_spelled_as_other_programs_spell_it(void **unused)
{
    (void)unused;
    assert_int_equal(replay_file("kasparov-deep-blue-1997").spelled_alike, 519);
    assert_int_equal(replay_file("stockfish-learning").spelled_alike, 154);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_legal_game_replays),
        cmocka_unit_test(an_illegal_game_stops_at_its_fault),
        cmocka_unit_test(our_san_is_spelled_as_other_programs_spell_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
