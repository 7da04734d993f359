/* The rules core for other programs: one JSON request a line, one answer a line. */
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/json.h"
#include "common/strings.h"
#include "common/utf8.h"
#include "daemon/cli/subcommands.h"
#include "daemon/text/army_errors.h"
#include "rules/army/army.h"
#include "rules/notation/notation.h"

/* The longest possible game is about 150 KB of events. */
enum { LONGEST_LINE = 1 << 20, QUOTED_SIZE = 48, NO_EVENT = -1 };

struct referee_session {
    struct game_state state;
    struct repetitions repetitions;
    struct army *armies[2];
    struct problem problem;
    int64_t event; /* the index of the one at fault */
};

struct quoted {
    char text[QUOTED_SIZE];
};

static struct quoted quote(const char *text)
{
    struct quoted quoted;
    utf8_copy(quoted.text, sizeof quoted.text, text);
    return quoted;
}

static bool read_armies(struct referee_session *session, struct json_object *texts)
{
    if (texts && json_count(texts) != 2)
        return problem_set(&session->problem, "\"armies\" must be a list of two texts, White's and Black's");
    for (enum colour colour = WHITE; colour <= BLACK; colour++) {
        const char *side = colour == WHITE ? "White" : "Black";
        const char *text = texts ? json_as_text(json_item(texts, colour)) : army_standard_text();
        if (!text) return problem_set(&session->problem, "%s's army must be a text", side);
        struct army_error error;
        session->armies[colour] = army_parse(text, strlen(text), &error);
        if (session->armies[colour]) continue;
        struct arena arena = {0};
        problem_set(&session->problem, "%s's army is refused. %s", side,
                    army_error_in_english(&arena, &error));
        arena_free(&arena);
        return false;
    }
    return true;
}

static bool refuse_variant(struct referee_session *session)
{
    problem_set(&session->problem, "\"variant\" must be one of");
    for (size_t i = 0; i < variant_count(); i++)
        problem_set(&session->problem, "%s%s %s", session->problem.text, i ? "," : "", variant_at(i)->name);
    return false;
}

static bool read_edition(struct referee_session *session, struct json_object *rules, int *edition)
{
    if (!rules) return true;
    *edition = json_object_is_type(rules, json_type_int) ? json_object_get_int(rules) : 0;
    return (*edition >= EDITION_FIRST && *edition <= EDITION_NEWEST) ||
           problem_set(&session->problem, "\"rules\" must be a number from %d to %d", EDITION_FIRST,
                       EDITION_NEWEST);
}

static bool start_game(struct referee_session *session, struct json_object *request)
{
    const char *name = json_get_text(request, "variant");
    const struct variant *variant = name ? variant_find(name) : NULL;
    struct json_object *armies = json_member(request, "armies");
    if (!variant) return refuse_variant(session);
    if (json_member(request, "fen") && !json_get_text(request, "fen"))
        return problem_set(&session->problem, "\"fen\" must be a text");
    if (armies && !variant->uses_armies) return problem_set(&session->problem, "%s has no armies", name);
    if (variant->uses_armies && !read_armies(session, armies)) return false;

    struct game_setup setup = {
        .fen = json_get_text(request, "fen"),
        .armies = {session->armies[WHITE], session->armies[BLACK]},
    };
    if (!read_edition(session, json_member(request, "rules"), &setup.edition)) return false;
    enum setup_fault fault = game_start(&session->state, variant, &setup, &session->repetitions);
    return !fault ||
           problem_set(&session->problem, "the first position is refused: %s", setup_fault_diagnostic(fault));
}

static int read_face(const char **text)
{
    const char *face = *text;
    if (face[0] != ' ' || face[1] < '1' || face[1] > '6') return 0;
    *text += 2;
    return face[1] - '0';
}

static bool play_roll(struct referee_session *session, const char *event)
{
    const char *faces = after_prefix(event, "roll");
    int first = faces ? read_face(&faces) : 0, second = first ? read_face(&faces) : 0;
    if (first && !*faces && game_roll(&session->state, first, second, &session->repetitions, NULL))
        return true;
    return problem_set(&session->problem, "the game needs \"%s\", with faces from 1 to 6, not \"%s\"",
                       session->state.variant->dice == 1 ? "roll A" : "roll A B", quote(event).text);
}

static bool play_step(struct referee_session *session, const char *event)
{
    struct step step;
    if (!step_parse(event, &step))
        return problem_set(&session->problem,
                           "the game needs a step, written like e2e4, e7e8q, N@f3 or xe2, not \"%s\"",
                           quote(event).text);
    return game_step(&session->state, step, &session->repetitions, NULL, NULL) ||
           problem_set(&session->problem, "%s is not a legal step here", event);
}

static bool play_event(struct referee_session *session, const char *event)
{
    if (!event) return problem_set(&session->problem, "an event must be a text");
    switch (game_needs(&session->state)) {
    case NEEDS_ROLL: return play_roll(session, event);
    case NEEDS_STEP: return play_step(session, event);
    default:
        return problem_set(&session->problem, "the game is already over (%s)",
                           ending_name(game_result(&session->state).reason));
    }
}

static bool play_request(struct referee_session *session, struct json_object *request)
{
    if (!json_object_is_type(request, json_type_object))
        return problem_set(&session->problem, "a request must be a JSON object");
    struct json_object *events = json_get_array(request, "events");
    if (!events && json_member(request, "events"))
        return problem_set(&session->problem, "\"events\" must be a list");
    if (!start_game(session, request)) return false;
    for (size_t i = 0; i < json_count(events); i++) {
        session->event = (int64_t)i;
        if (!play_event(session, json_as_text(json_item(events, i)))) return false;
    }
    return true;
}

static void set_number_or_null(struct json_object *object, const char *key, int64_t number, int64_t none)
{
    if (number == none)
        json_set_text(object, key, NULL);
    else
        json_set_integer(object, key, number);
}

static void set_steps(struct json_object *answer, const struct game_state *state)
{
    struct json_object *list = json_set_array(answer, "steps");
    size_t count;
    struct step *steps = game_all_steps(state, &count);
    for (size_t i = 0; i < count; i++)
        json_push_text(list, step_text(steps[i]).text);
    free(steps);
}

static void set_result(struct json_object *answer, struct game_result result)
{
    if (!result.reason) {
        json_set_text(answer, "result", NULL);
        return;
    }
    struct json_object *object = json_set_object(answer, "result");
    set_number_or_null(object, "winner", result.winner, 0);
    json_set_text(object, "reason", ending_name(result.reason));
}

static void describe(struct json_object *answer, const struct referee_session *session)
{
    static const char *const needs[] = {
        [NEEDS_NOTHING] = "nothing", [NEEDS_ROLL] = "roll", [NEEDS_STEP] = "step"};
    const struct game_state *state = &session->state;
    bool over = game_needs(state) == NEEDS_NOTHING;
    char board[GAME_FEN_SIZE];
    game_write_board(state, board);

    json_set_text(answer, "board", board);
    set_number_or_null(answer, "player", over ? 0 : game_player(state), 0);
    json_set_text(answer, "colour", over ? NULL : game_colour(state) == WHITE ? "w" : "b");
    json_set_text(answer, "needs", needs[game_needs(state)]);
    set_steps(answer, state);
    set_result(answer, game_result(state));
    if (!state->variant->uses_armies) return;
    struct json_object *prices = json_set_array(answer, "prices");
    for (enum colour colour = WHITE; colour <= BLACK; colour++)
        json_object_array_add(prices, json_object_new_int(session->armies[colour]->price));
}

static struct json_object *read_request(const char *line, size_t length, struct problem *problem)
{
    if (length > LONGEST_LINE) {
        problem_set(problem, "a request may have at most %d bytes", LONGEST_LINE);
        return NULL;
    }
    struct problem cause = {"it is not an object"};
    struct json_object *request = json_read(line, length, &cause);
    if (!request) problem_set(problem, "the line is not a JSON request: %s", cause.text);
    return request;
}

static void answer_line(const char *line, size_t length)
{
    struct referee_session session = {.event = NO_EVENT};
    struct json_object *request = read_request(line, length, &session.problem),
                       *answer = json_object_new_object();
    if (request && play_request(&session, request)) {
        describe(answer, &session);
    } else {
        struct buffer error = {0};
        utf8_add_clean(&error, session.problem.text, strlen(session.problem.text));
        json_set_text(answer, "error", buffer_text(&error));
        set_number_or_null(answer, "event", session.event, NO_EVENT);
        buffer_free(&error);
    }
    puts(json_write(answer));
    json_object_put(answer);
    json_object_put(request);
    army_free(session.armies[WHITE]);
    army_free(session.armies[BLACK]);
}

/* Keeps one byte more than the limit, and skips the rest. False at the end of the input. */
static bool read_line(char line[LONGEST_LINE + 2], size_t *length)
{
    int c;
    for (*length = 0; (c = getchar_unlocked()) != EOF && c != '\n';)
        if (*length <= LONGEST_LINE) line[(*length)++] = (char)c;
    line[*length] = '\0';
    return c != EOF || *length > 0;
}

enum exit_status cli_referee(int argc, char **argv)
{
    if (!cli_read_arguments(argc, argv, NULL, NULL, 0)) return EXIT_USAGE;
    char *line = allocate(LONGEST_LINE + 2, 1);
    bool heard = true;
    for (size_t length; heard && read_line(line, &length);) {
        size_t mark = after_prefix(line, "\ufeff") ? strlen("\ufeff") : 0;
        if (length <= LONGEST_LINE && mark + strspn(line + mark, " \t\r") == length) continue;
        answer_line(line + mark, length > LONGEST_LINE ? length : length - mark);
        heard = fflush(stdout) == 0;
    }
    free(line);
    if (!heard) return cli_fail(EXIT_BAD_INPUT, "cannot write an answer: %s", strerror(errno));
    return ferror(stdin) ? cli_fail(EXIT_BAD_INPUT, "cannot read standard input") : EXIT_DONE;
}
