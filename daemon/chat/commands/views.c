/* Looking at one game. */
#include "daemon/chat/commands/views.h"

#include <inttypes.h>

#include "daemon/chat/input/command.h"
#include "daemon/chat/input/moves_in_words.h"
#include "daemon/chat/output/announcements.h"
#include "daemon/chat/output/board_view.h"
#include "daemon/chat/output/challenges.h"
#include "daemon/chat/output/earlier_position.h"
#include "daemon/chat/output/move_buttons.h"
#include "daemon/chat/output/move_lists.h"
#include "daemon/chat/output/page_links.h"
#include "daemon/chat/output/reminders.h"
#include "daemon/host/games/access.h"
#include "daemon/host/games/restored.h"
#include "daemon/text/chess_words.h"
#include "daemon/text/narration/endings.h"
#include "daemon/text/narration/narration.h"

enum { LAST_MOVE_NUMBER = 1000000 };

/* A draft is its maker's own, so anyone else sees the turn as it began. So does its maker, once it is whole.
 */
static const struct loaded_game *as_seen(const struct request *request)
{
    struct loaded_game *loaded = request->loaded;
    struct game_state after = loaded_game_after_draft(loaded, NULL);
    if (!is_senders_turn(request) || !game_mid_turn(&after)) loaded->draft.count = 0;
    return loaded;
}

/* If the turn's own message never arrived, this one takes its place. After a restore it must then have the
 * fresh commitment too, where the opponent can see it. */
static void stand_in_for_prompt(struct request *request, struct message_builder *builder,
                                const struct loaded_game *loaded)
{
    const struct game_row *game = &loaded->game;
    if (!is_senders_turn(request) || game->is_prompt_shown ||
        !actor_is_in_channel_of(game, game->to_act, request_actor(request)))
        return;
    const struct signed_commitment *commitment = commitment_unannounced(request->host, loaded);
    if (commitment && builder->is_private) return;
    add_commitment(&builder->text, commitment);
    message_mark_prompt(builder, game);
}

static void add_state_of_play(struct request *request, struct message_builder *builder,
                              const struct loaded_game *loaded)
{
    struct players players = players_of(&loaded->game);
    struct game_state state = loaded_game_after_draft(loaded, NULL);
    if (loaded->draft.count > 0)
        narrate_draft(&builder->text, &players, &loaded->state, loaded->draft.items, loaded->draft.count);
    else
        narrate_prompt(&builder->text, &players, &state, false);
    add_footing(request->host, builder, loaded);
    offer_first_taps(request->host, builder, loaded, &state);
    offer_game_buttons(request->host, builder, loaded);
    stand_in_for_prompt(request, builder, loaded);
}

struct message_builder *board_message(struct request *request)
{
    bool has_preview = is_senders_turn(request) && request->loaded->draft.count > 0;
    const struct loaded_game *loaded = as_seen(request);
    struct message_builder *builder = answer_new(request);
    struct players players = players_of(&loaded->game);
    builder->is_private = loaded->draft.count > 0 || request->message->kind == INCOMING_ACTION;
    if (loaded->game.wait == WAIT_FOR_MODERATOR) {
        add_moderator_awaited(request->host, &builder->text, &loaded->game);
    } else if (loaded->game.stage == GAME_PLAYING) {
        add_state_of_play(request, builder, loaded);
    } else {
        add_verdict(&builder->text, &players, loaded->variant, loaded->outcome, false);
        add_afterword(builder, loaded);
    }
    if (has_preview && loaded->draft.count == 0)
        say_line(&builder->text, WORDS("Your turn waits for your <confirm>."));
    builder->revision = loaded->game.revision;
    message_set_scene(request->host, builder, scene_of_draft(request->host, loaded, 0), request->sender.id,
                      request->origin.venue.channel);
    return builder;
}

/* `move 12`, or `move 12 black` for the reply. */
static void show_earlier(struct request *request)
{
    int64_t move;
    if (!take_integer(request, 0, LAST_MOVE_NUMBER, &move)) {
        refuse_usage(request, WORDS("Give the move's number."));
        return;
    }
    bool is_reply = take_one_of(request, CHOICES("black", "b"));
    if (!is_reply) take_one_of(request, CHOICES("white", "w"));
    if (expect_end(request))
        position_order(request->host, &request->loaded->game, (int)move, is_reply, request->sender.id,
                       &request->origin);
}

static void board(struct request *request)
{
    if (take_one_of(request, CHOICES("move", "turn")))
        show_earlier(request);
    else if (expect_end(request))
        answer_with(request, board_message(request));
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
    const struct loaded_game *loaded = as_seen(request);
    if (loaded->game.stage != GAME_PLAYING) {
        refuse(request, WORDS("Game #{game} is over.", NUMBER("game", loaded->game.number)));
        return;
    }
    struct game_state state = loaded_game_after_draft(loaded, NULL);
    int square = NO_SQUARE;
    char letter = piece_spoken_of(&state, request->rest);
    if (!letter && !take_square(request, &square)) return;
    enum colour colour = game_orders(&state).colour;
    uint64_t named = letter ? pieces_lettered(&state, colour, letter) : 0;
    if (squares_count(named) == 1) square = squares_first(named);

    struct message_builder *builder = refusal_new(request);
    if (!is_senders_turn(request)) {
        say(&builder->text, WORDS("It is {player}'s turn.",
                                  PERSON("player", &loaded->game.seats[loaded->game.to_act].person)));
        message_break_line(builder);
    }
    if (letter && square == NO_SQUARE)
        narrate_moves_from(&builder->text, &state, named, piece_words(&state, piece_of(colour, letter)));
    else
        narrate_moves(&builder->text, &state, square);
    if (square != NO_SQUARE && loaded->variant->has_own_pieces && game_piece_at(&state, square))
        say_line(&builder->text,
                 WORDS("<piece {square}> shows how that piece moves.", SQUARE("square", square)));
    if (square != NO_SQUARE) {
        if (is_senders_turn(request))
            offer_next_taps(request->host, builder, loaded, &state, square_text(square).text);
        message_set_scene(request->host, builder, scene_of_draft(request->host, loaded, square_bit(square)),
                          request->sender.id, request->origin.venue.channel);
    } else if (is_senders_turn(request)) {
        offer_first_taps(request->host, builder, loaded, &state);
    }
    answer_with(request, builder);
}

static void history(struct request *request)
{
    int64_t page = 0;
    if (take_page(request, &page))
        history_order(request->host, request->loaded, (int)page, request->sender.id, &request->origin);
}

static void proof(struct request *request)
{
    const struct game_row *game = &request->loaded->game;
    const struct key_generation *keys = loaded_game_keys(request->host, request->loaded);
    if (!keys) return;
    struct buffer record = loaded_game_proof(request->host, request->loaded);
    struct message_builder *builder = answer_new(request);
    builder->file = (struct file){
        .contents = buffer_bytes(&record),
        .name = arena_format(host_arena(request->host), "game-%" PRId64 ".txt", game->number),
        .media_type = "text/plain",
    };
    say(&builder->text,
        game_is_open(game) ? WORDS("The signed record of game #{game}, so far.", NUMBER("game", game->number))
                           : WORDS("The signed record of game #{game}.", NUMBER("game", game->number)));
    say(&builder->text, WORDS("Anyone can check it, with no account or network:"));
    message_break_line(builder);
    add_code(&builder->text, arena_format(host_arena(request->host), "chancellor verify %s --key %s",
                                          builder->file.name, keys->public_key_hex));
    add_verdict_link(request->host, builder, game, request_actor(request));
    answer_with(request, builder);
}

const struct command view_commands[] = {
    {
        {"moves", "chess moves", TEMPLATE("List what can be played now"),
         OPTIONS(GAME_OPTION,
                 {"square", TEMPLATE("Only this piece's, such as e2 or knight"), OPTION_TEXT, .lead = ""})},
        .usage = TEMPLATE("[SQUARE | PIECE]"),
        .aliases = "legal",
        .topic = TOPIC_TURNS,
        .target = TARGET_WATCHED,
        .takes_number = true,
        .run = moves,
    },
    {
        {"board", "chess board", TEMPLATE("Show the board, the roll and the clocks"),
         OPTIONS(GAME_OPTION, {"move", TEMPLATE("An earlier position, such as 12 or 12 black"), OPTION_TEXT,
                               .lead = "move "})},
        .usage = TEMPLATE("[move NUMBER [black]]"),
        .detail = TEMPLATE("board move 12 shows the position after White's twelfth move, and board move 12 "
                           "black after the reply."),
        .aliases = "show, status, clock, time",
        .topic = TOPIC_TURNS,
        .target = TARGET_WATCHED,
        .takes_number = true,
        .run = board,
    },
    {
        {"history", "chess history", TEMPLATE("List the turns so far"),
         OPTIONS(GAME_OPTION,
                 {"page", TEMPLATE("Which page; the latest if left out"), OPTION_INTEGER, .lead = "page "})},
        .usage = TEMPLATE("[PAGE]"),
        .topic = TOPIC_RECORDS,
        .target = TARGET_RECORD,
        .run = history,
    },
    {
        {"proof", "chess proof", TEMPLATE("Get the signed record, which shows that the dice were fair"),
         OPTIONS(GAME_OPTION)},
        .detail = TEMPLATE("It works in mid-game too. chancellor verify checks every roll and move in it."),
        .aliases = "record",
        .topic = TOPIC_FAIRNESS,
        .target = TARGET_RECORD,
        .takes_challenges = true,
        .falls_back = true,
        .run = proof,
    },
    {.spec.name = NULL},
};
