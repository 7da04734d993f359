/* Looking at one game. */
#include <inttypes.h>

#include "daemon/chat/commands.h"
#include "daemon/text/narration/endings.h"
#include "daemon/text/narration/words.h"
#include "daemon/chat/output/board_view.h"
#include "daemon/chat/input/moves_in_words.h"
#include "daemon/chat/output/move_buttons.h"
#include "daemon/chat/output/announcements.h"

/* A draft is its maker's own, so anyone else sees the turn as it began. So does its maker, once it is whole.
 */
static const struct sitting *as_seen(const struct request *request)
{
    struct sitting *sitting = request->sitting;
    struct game_state after = sitting_after_draft(sitting, NULL);
    if (!is_senders_turn(request) || !game_mid_turn(&after)) sitting->draft.count = 0;
    return sitting;
}

static void add_state_of_play(struct request *request, struct post *post, const struct sitting *sitting)
{
    struct players players = players_of(&sitting->game);
    struct game_state state = sitting_after_draft(sitting, NULL);
    if (sitting->draft.count > 0)
        narrate_draft(&post->text, &players, &sitting->state, sitting->draft.items, sitting->draft.count);
    else
        narrate_prompt(&post->text, &players, &state, false);
    add_footing(request->host, post, sitting);
    offer_first_taps(request->host, post, sitting, &state);
    offer_game_buttons(post, sitting);
    /* If the turn's own message never arrived, this one takes its place. */
    if (is_senders_turn(request) && !sitting->game.is_running) post_asks(post, &sitting->game);
}

static void board(struct request *request)
{
    bool has_preview = is_senders_turn(request) && request->sitting->draft.count > 0;
    const struct sitting *sitting = as_seen(request);
    struct post *post = answer_new(request);
    struct players players = players_of(&sitting->game);
    if (sitting->game.stage == GAME_PLAYING) {
        add_state_of_play(request, post, sitting);
    } else {
        add_verdict(&post->text, &players, sitting->variant, sitting->outcome, false);
        add_afterword(post, sitting);
    }
    if (has_preview && sitting->draft.count == 0) post_line(post, "Your turn waits for your {confirm}.");
    post->is_private = sitting->draft.count > 0;
    post_scene(request->host, post, scene_of_draft(request->host, sitting, 0), request->sender.id,
               request->cause.venue.channel);
    answer_with(request, post);
}

static bool take_square(struct request *request, int *square)
{
    const char *word = peek_word(request);
    *square = word ? square_parse(word) : NO_SQUARE;
    if (*square != NO_SQUARE && !word[2]) take_word(request);
    return expect_end(request);
}

static void moves(struct request *request)
{
    const struct sitting *sitting = as_seen(request);
    if (sitting->game.stage != GAME_PLAYING) {
        refuse(request, "Game #%" PRId64 " is over.", sitting->game.number);
        return;
    }
    struct game_state state = sitting_after_draft(sitting, NULL);
    int square = NO_SQUARE;
    char letter = piece_spoken_of(&state, request->rest);
    if (!letter && !take_square(request, &square)) return;
    enum colour colour = game_orders(&state).colour;
    uint64_t named = letter ? pieces_lettered(&state, colour, letter) : 0;
    if (squares_count(named) == 1) square = squares_first(named);

    struct post *post = refusal_new(request);
    if (!is_senders_turn(request))
        post_line(post, "It is %p's turn.\n", &sitting->game.seats[sitting->game.to_act].person);
    if (letter && square == NO_SQUARE)
        narrate_moves_from(&post->text, &state, named, piece_name(&state, piece_of(colour, letter)));
    else
        narrate_moves(&post->text, &state, square);
    if (square != NO_SQUARE) {
        if (is_senders_turn(request))
            offer_next_taps(request->host, post, sitting, &state, square_text(square).text);
        post_scene(request->host, post, scene_of_draft(request->host, sitting, square_bit(square)),
                   request->sender.id, request->cause.venue.channel);
    } else if (is_senders_turn(request)) {
        offer_first_taps(request->host, post, sitting, &state);
    }
    answer_with(request, post);
}

static void history(struct request *request)
{
    int64_t page = 0;
    take_if(request, "page");
    take_integer(request, 1, INT32_MAX, &page);
    const struct record *record =
        expect_end(request) ? sitting_record(request->host, request->sitting) : NULL;
    if (!record) return;
    struct players players = players_of(&request->sitting->game);
    struct post *post = answer_new(request);
    struct problem problem;
    if (narrate_history(&post->text, &players, record, (int)page, &problem))
        answer_with(request, post);
    else
        db_refuse(request->host->db, "game %" PRId64 " does not replay: %s", record->header.game,
                  problem.text);
}

static void proof(struct request *request)
{
    const struct game *game = &request->sitting->game;
    const struct key_generation *keys = sitting_keys(request->host, request->sitting);
    if (!keys) return;
    struct buffer record = sitting_proof(request->host, request->sitting);
    struct post *post = answer_new(request);
    post->file = (struct file){
        .contents = buffer_bytes(&record),
        .name = arena_format(host_arena(request->host), "game-%" PRId64 ".txt", game->number),
        .media_type = "text/plain",
    };
    post_line(post,
              "The signed record of game #%" PRId64 "%s. Anyone can check it, with no account or network:",
              game->number, game_is_open(game) ? ", so far" : "");
    post_line(post, "`chancellor verify %s --key %s`", post->file.name, keys->public_key_hex);
    answer_with(request, post);
}

const struct command view_commands[] = {
    {
        {"moves", "chess moves", "List what can be played now",
         OPTIONS(GAME_OPTION,
                 {"square", "Only this piece's, such as e2 or knight", OPTION_TEXT, .lead = ""})},
        .usage = "[SQUARE | PIECE]",
        .aliases = "legal",
        .topic = TOPIC_TURNS,
        .target = TARGET_WATCHED,
        .takes_number = true,
        .run = moves,
    },
    {
        {"board", "chess board", "Show the board, the roll and the clocks", OPTIONS(GAME_OPTION)},
        .aliases = "show, status, clock, time",
        .topic = TOPIC_TURNS,
        .target = TARGET_WATCHED,
        .run = board,
    },
    {
        {"history", "chess history", "List the turns so far",
         OPTIONS(GAME_OPTION,
                 {"page", "Which page; the latest if left out", OPTION_INTEGER, .lead = "page "})},
        .usage = "[PAGE]",
        .topic = TOPIC_RECORDS,
        .target = TARGET_RECORD,
        .run = history,
    },
    {
        {"proof", "chess proof", "Get the signed record, which shows that the dice were fair",
         OPTIONS(GAME_OPTION)},
        .detail = "It works in mid-game too. chancellor verify checks every roll and move in it.",
        .aliases = "record",
        .topic = TOPIC_RECORDS,
        .target = TARGET_RECORD,
        .takes_challenges = true,
        .falls_back = true,
        .run = proof,
    },
    {.spec.name = NULL},
};
