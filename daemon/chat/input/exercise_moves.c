#include "daemon/chat/input/exercise_moves.h"

#include <inttypes.h>
#include <string.h>

#include "common/strings.h"
#include "daemon/chat/input/game_selection.h"
#include "daemon/chat/input/moves_in_words.h"
#include "daemon/chat/input/opened_game.h"
#include "daemon/chat/input/own_language.h"
#include "daemon/chat/input/questions.h"
#include "daemon/chat/input/stray_moves.h"
#include "daemon/chat/input/terminal_speaker.h"
#include "daemon/chat/input/throttle.h"
#include "daemon/chat/input/turn_input.h"
#include "daemon/chat/output/exercise_view.h"

/* Each costs a reading of its position. With more waiting, it asks without looking at the rest. */
enum { MOST_GAMES_TRIED = 25 };

const struct loaded_game *exercise_as_game(struct host *host, const struct exercise *exercise)
{
    struct loaded_game *board = arena_allocate(host_arena(host), 1, sizeof *board);
    board->variant = exercise->variant;
    board->state = exercise->puzzle.state;
    board->draft = exercise->draft;
    board->question.about = exercise->row.asked;
    return board;
}

static struct memo_key front_key(const struct request *request)
{
    struct memo_key key = memo_key_of(request, MEMO_EXERCISE_IN_FRONT);
    key.person = request->sender.id;
    return key;
}

/* It is noted as an opened game that is none of theirs, so that news of any of those ends it. */
void put_exercise_in_front(const struct request *request, const char *place)
{
    struct memo_key key = front_key(request);
    key.place = place;
    game_note_opened(request->host, key, (struct opened_game){.number = -1});
}

void put_exercise_behind(const struct request *request)
{
    memo_drop(request->host->db, front_key(request));
}

/* A reply to some other message may be meant for an earlier board, or for a person. */
static bool is_in_front(const struct request *request, const struct exercise *exercise)
{
    struct db *db = request->host->db;
    const char *reply_to = request->message->reply_to;
    if (reply_to &&
        !same_text(reply_to, slot_message(db, exercise->row.channel, exercise_slot(db, &exercise->row))))
        return false;
    return game_opened(request->host, front_key(request)).number != 0;
}

static bool can_be_played(const struct request *request, const struct loaded_game *board, const char *text)
{
    struct attempt attempt;
    return board &&
           (attempt_turn(&attempt, board, text, alphabets_for(request, board)) || attempt_asks(&attempt) ||
            attempt_afresh(&attempt, board, text, alphabets_for(request, board)) ||
            with_answer(host_arena(request->host), board, text, alphabets_for(request, board)));
}

static bool looks_like_move(const struct request *request, const struct loaded_game *board, const char *text)
{
    if (text_is_unhyphenated_castling(text)) return can_be_played(request, board, text);
    return text_is_notation(text, board->variant->has_own_pieces) ||
           (!strchr(text, '?') &&
            (text_is_spoken(&board->state, text) ||
             with_answer(host_arena(request->host), board, text, alphabets_for(request, board))));
}

struct fitting_games {
    struct seat_summaries games; /* that could take the move */
    bool has_untried;
};

static struct fitting_games games_that_fit(const struct request *request)
{
    struct seat_summaries own = own_and_crowd_seats(request);
    struct fitting_games fitting = {.games = {own.items, 0}};
    size_t tried = 0;
    for (const struct seat_summary *it = own.items; it < own.items + own.count; it++) {
        /* At the terminal, one person may speak for both sides. */
        if (it->stage != GAME_PLAYING || (it->to_act != it->seat && request->message->sender.id)) continue;
        fitting.has_untried = tried++ == MOST_GAMES_TRIED;
        if (fitting.has_untried) break;
        const struct loaded_game *loaded = loaded_game_read(request->host, it->game);
        if (can_be_played(request, loaded, request->rest)) fitting.games.items[fitting.games.count++] = *it;
    }
    return fitting;
}

static void ask_where(const struct request *request, const struct exercise *exercise,
                      struct seat_summaries games)
{
    struct arena *arena = host_arena(request->host);
    struct message_builder *builder = refusal_new(request);
    const char *typed = quoted(request, request->rest);
    const char *solve = arena_format(arena, "solve ^%" PRId64 " %s", exercise->row.revision, request->rest);
    const char *label =
        exercise->lesson ? UNWORDED_IN("button", "The lesson") : UNWORDED_IN("button", "The puzzle");
    if (games.count == 0) {
        say(&builder->text, WORDS_FROM(exercise->lesson ? TEMPLATE("Is `{steps}` for your lesson?")
                                                        : TEMPLATE("Is `{steps}` for your puzzle?"),
                                       TEXT("steps", typed)));
        ask_to_confirm(request, builder, WORDS_IN("button", "Yes"), solve);
        answer_with(request, builder);
        return;
    }
    struct question *question = question_new(request);
    struct buffer choices = {.arena = arena};
    list_add(&choices, exercise->lesson ? WORDS("`yes` for the lesson") : WORDS("`yes` for the puzzle"));
    question_add(question,
                 (struct answer){"yes", exercise->lesson ? "lesson" : "puzzle", solve, .label = label});
    for (size_t i = 0; i < games.count; i++) {
        struct game_row *game = arena_allocate(arena, 1, sizeof *game);
        if (!game_find(request->host->db, games.items[i].game, game)) continue;
        list_add(&choices, WORDS("`{game}` for game #{game}", NUMBER("game", game->number)));
        question_add(question,
                     (struct answer){
                         .word = arena_format(arena, "%" PRId64, game->number),
                         .command = arena_format(arena, "move #%" PRId64 " %s", game->number, request->rest),
                         .label = unworded(arena, WORDS("Game #{game}", NUMBER("game", game->number))),
                         .game = game});
    }
    say(&builder->text,
        WORDS_FROM(exercise->lesson ? TEMPLATE("Is `{steps}` for your lesson? It has not been played yet.")
                                    : TEMPLATE("Is `{steps}` for your puzzle? It has not been played yet."),
                   TEXT("steps", typed)));
    say_typing(&builder->text, WORDS("Answer {choices}.", ONE_OF("choices", &choices)));
    say_line(&builder->text, WORDS("After <solve stop>, every move goes to your games."));
    question_ask(question, builder);
    answer_with(request, builder);
}

static enum move_route route_steps(struct request *request, const struct exercise *exercise, bool is_talk)
{
    const struct loaded_game *board = exercise_as_game(request->host, exercise);
    /* Talk from someone who has been throttled is not read, and so not played anywhere. */
    if (is_talk && throttle_has_told(request)) return ROUTE_ANSWERED;
    if (is_talk && !looks_like_move(request, board, request->rest)) return ROUTE_GAME;
    bool is_front = is_in_front(request, exercise);
    if (!is_front && (exercise->row.is_over || !can_be_played(request, board, request->rest)))
        return ROUTE_GAME;
    struct fitting_games fitting = games_that_fit(request);
    if (is_front && fitting.games.count == 0 && !fitting.has_untried)
        return exercise->row.is_over ? ROUTE_GAME : ROUTE_EXERCISE;
    if (!throttle_admits(request)) return ROUTE_ANSWERED;
    /* One more try at a puzzle that has just ended must not be played in a game. */
    if (exercise->row.is_over && fitting.games.count > 0)
        offer_stray_move(request, fitting.games);
    else
        ask_where(request, exercise, fitting.games);
    return ROUTE_ANSWERED;
}

/* `solve` takes each of these as its first word. */
static bool is_about_the_board(const struct request *request)
{
    static const char *const names[] = {"undo", "hint", "moves", "board"};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (same_text(request->command->spec.name, names[i])) return true;
    return false;
}

static enum move_route route_command(struct request *request, const struct exercise *exercise)
{
    const char *name = request->command->spec.name;
    bool is_resignation = same_text(name, "resign");
    int64_t number;
    struct request ahead = *request;
    if (exercise->row.is_over || !(is_resignation || is_about_the_board(request)) ||
        take_integer(&ahead, 1, INT64_MAX, &number) || request->message->mention_count > 0 ||
        !is_in_front(request, exercise))
        return ROUTE_GAME;
    if (!is_resignation) {
        request->rest = arena_format(host_arena(request->host), "%s %s", name, request->rest);
        return ROUTE_EXERCISE;
    }
    if (throttle_admits(request))
        refuse(request,
               WORDS("To give up on this position, ask for the <solution>. To resign a game, name it: "
                     "<resign #NUMBER>."));
    return ROUTE_ANSWERED;
}

static bool names_a_game(const struct request *request)
{
    struct request outside_thread = *request;
    outside_thread.origin.thread_game = 0;
    return game_pointed_at(&outside_thread) != 0;
}

/* True the first time for each edition. */
static bool is_first_daily_advice(const struct request *request, const struct daily_puzzle *daily)
{
    struct memo_key key = memo_key_of(request, MEMO_DAILY_PUZZLE_ADVICE);
    struct memo memo;
    if (memo_find(request->host->db, key, &memo) && memo.date >= daily->posted) return false;
    memo_store(request->host->db, key, (struct memo){.date = request->host->date});
    return true;
}

static bool is_any_board_newer(struct host *host, struct seat_summaries games, int64_t date)
{
    struct game_row game;
    for (size_t i = 0; i < games.count; i++)
        if (game_find(host->db, games.items[i].game, &game) && game.revised > date) return true;
    return false;
}

/* A move that replies to the channel's daily puzzle, or that fits it while it is the newest board, is not
 * played unasked. The advice is the same for every move, so it gives nothing away. True if it was such a
 * move.
 */
static bool catch_daily_answer(struct request *request, bool is_talk)
{
    struct host *host = request->host;
    const struct incoming *message = request->message;
    struct daily_puzzle daily;
    if (message->is_direct || message->kind == INCOMING_ACTION || !message->sender.id ||
        !same_text(request->command->spec.name, "move") || request->named ||
        (is_talk && throttle_has_told(request)) || !daily_puzzle_in(host->db, message->channel, &daily))
        return false;
    bool is_reply = message->reply_to &&
                    same_text(message->reply_to,
                              slot_message(host->db, daily.channel, daily_puzzle_slot(host, daily.edition)));
    if (!is_reply && (message->reply_to || message->thread || host->date - daily.posted > DAY)) return false;
    struct exercise shown = {0};
    if (!read_edition(host, &daily, &shown.puzzle)) return false;
    shown.variant = shown.puzzle.state.variant;
    const struct loaded_game *board = exercise_as_game(host, &shown);
    if (!looks_like_move(request, board, request->rest) ||
        !(is_reply || can_be_played(request, board, request->rest)))
        return false;

    struct seat_summaries games = is_reply ? (struct seat_summaries){0} : games_that_fit(request).games;
    if (is_any_board_newer(host, games, daily.posted)) return false;
    bool is_first = is_first_daily_advice(request, &daily);
    if (!is_first && !is_reply) return false;
    if (!throttle_admits(request)) return true;
    struct message_builder *builder = refusal_new(request);
    say(&builder->text,
        WORDS("If that is for the daily puzzle, it does not count here, where it may spoil it for "
              "others. <puzzle daily> lets you try it in private."));
    message_add_button(builder, ACTION_MAIN, WORDS_IN("button", "Solve it"), "puzzle daily");
    answer_with(request, builder);
    if (games.count > 0) offer_stray_move(request, games);
    return true;
}

static enum move_route route_past_exercise(struct request *request, const struct command *solve, bool is_talk)
{
    const struct incoming *message = request->message;
    struct request own = *request;
    if (!message->sender.id) {
        /* The terminal has chosen a game and its player for the line, and they need not be the learner. */
        if (!strchr(message->text, '#')) own.named = 0;
        own.command = solve;
        own.origin.sender = own.sender = whoever_is_to_act(&own);
        own.command = request->command;
    }
    struct exercise_row row;
    if (!exercise_find(own.host->db, own.sender.id, &row) || !same_text(row.place, front_key(&own).place))
        return ROUTE_GAME;
    bool is_aimed = message->kind == INCOMING_ACTION || names_a_game(&own);
    if (row.is_over && game_opened(own.host, front_key(&own)).number == 0) return ROUTE_GAME;
    const struct exercise *exercise = is_aimed ? NULL : exercise_of(own.host, own.sender.id);
    enum move_route route = ROUTE_GAME;
    if (exercise)
        route = same_text(own.command->spec.name, "move") ? route_steps(&own, exercise, is_talk)
                                                          : route_command(&own, exercise);
    if (route == ROUTE_GAME && (is_aimed || !is_talk)) put_exercise_behind(&own);
    if (route != ROUTE_EXERCISE) return route;
    *request = own;
    request->command = solve;
    return route;
}

enum move_route route_move(struct request *request, const struct command *solve, bool is_talk)
{
    if (request->message->is_reread) return ROUTE_GAME;
    enum move_route route = route_past_exercise(request, solve, is_talk);
    return route == ROUTE_GAME && catch_daily_answer(request, is_talk) ? ROUTE_ANSWERED : route;
}
