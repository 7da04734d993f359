/* From a message to its command's handler. */
#include <inttypes.h>
#include <string.h>

#include "adapters/limits.h"
#include "common/strings.h"
#include "daemon/chat/chat.h"
#include "daemon/chat/commands/game_list.h"
#include "daemon/chat/commands/scratch_board.h"
#include "daemon/chat/commands/table.h"
#include "daemon/chat/commands/unknown_words.h"
#include "daemon/chat/input/admission.h"
#include "daemon/chat/input/exercise_moves.h"
#include "daemon/chat/input/game_reference.h"
#include "daemon/chat/input/game_selection.h"
#include "daemon/chat/input/moves_in_words.h"
#include "daemon/chat/input/own_language.h"
#include "daemon/chat/input/own_words.h"
#include "daemon/chat/input/paraphrases.h"
#include "daemon/chat/input/questions.h"
#include "daemon/chat/input/respond.h"
#include "daemon/chat/input/stray_moves.h"
#include "daemon/chat/input/terminal_speaker.h"
#include "daemon/chat/input/throttle.h"
#include "daemon/chat/input/turn_input.h"
#include "daemon/chat/output/announcements.h"
#include "daemon/chat/output/direct_turns.h"
#include "daemon/chat/output/unfinished_turns.h"
#include "daemon/chat/output/welcome.h"
#include "daemon/host/games/deadlines.h"
#include "daemon/host/games/restored.h"
#include "daemon/host/games/seat_kinds.h"
#include "daemon/host/games/turns.h"
#include "daemon/host/people/access.h"
#include "daemon/host/people/preferences.h"
#include "daemon/host/people/ratings.h"
#include "rules/notation/notation.h"

static const char *after_game_number(const char *text)
{
    size_t digits = *text == '#' ? strspn(text + 1, "0123456789") : 0;
    return digits ? text + 1 + digits + strspn(text + 1 + digits, ":,") : text;
}

enum likeness { UNLIKE_A_MOVE, LIKE_A_MOVE_IN_SOME_GAME, LIKE_A_MOVE };

static enum likeness likeness_of(const char *text)
{
    struct clue clue;
    if (strlen(text) > LONGEST_BARE_MOVE) return UNLIKE_A_MOVE;
    text = after_game_number(text);
    if (text_is_notation(text, true) || text_is_spoken(NULL, text)) return LIKE_A_MOVE;
    return clue_read(NULL, text, &clue) || text_may_be_spoken(text) ? LIKE_A_MOVE_IN_SOME_GAME
                                                                    : UNLIKE_A_MOVE;
}

/* The moves in a sentence such as `I'll play d3`; or NULL. A question is not a decision to play them. */
static const char *moves_in_sentence(struct arena *arena, const char *text)
{
    const char *moves = strchr(text, '?') ? NULL : without_filler(arena, text);
    return moves && likeness_of(text) != LIKE_A_MOVE && likeness_of(moves) == LIKE_A_MOVE ? moves : NULL;
}

static bool is_move_or_clue(const char *text)
{
    struct clue clue;
    return likeness_of(text) == LIKE_A_MOVE || clue_read(NULL, text, &clue);
}

/* `Springer nach f3`, or `Dame` in answer to a question. What is such a thing in English is left alone. */
static const char *with_english_moves(struct arena *arena, const char *text)
{
    if (strlen(text) > LONGEST_BARE_MOVE || is_move_or_clue(text)) return text;
    const char *english = move_words_in_english(arena, text, is_move_or_clue);
    return english ? english : text;
}

bool chat_may_answer(const struct incoming *message)
{
    if (message->is_direct || incoming_is_command(message)) return true;
    if (strnlen(message->text, 4 * LONGEST_BARE_MOVE) == 4 * LONGEST_BARE_MOVE) return false;
    struct arena arena = {0};
    const char *text = with_english_moves(&arena, plain_text(&arena, message->text));
    bool may_be_ours =
        may_be_answer(text) || likeness_of(text) != UNLIKE_A_MOVE || moves_in_sentence(&arena, text);
    arena_free(&arena);
    return may_be_ours;
}

static struct origin origin_of(struct host *host, const struct incoming *message)
{
    struct origin origin = {
        .message = message->id,
        .token = message->answer_token,
        .venue = {message->community ? message->community : message->channel, message->channel,
                  message->thread},
        .thread_game = message->game,
        .is_reread = message->is_reread,
    };
    if (!origin.thread_game && message->thread) origin.thread_game = posted_game(host->db, message->thread);
    return origin;
}

/* In a direct chat there is nobody else to talk to, so a command's own name is enough. Its other names are
 * everyday words, and count only alone or before a number. A stray `yes` must not accept a draw. */
static bool is_plainly_named(const struct command *command, const char *text, const char *rest)
{
    if (after_phrase(text, command->spec.name, strlen(command->spec.name))) return true;
    return !is_yes_or_no(text) && !rest[strspn(rest, " #0123456789")];
}

/* What follows the prefix may repeat it, come in quotes, or have the game's number first. */
static const char *tidy_command(struct arena *arena, const char *text)
{
    const char *rest, *repeated = after_command_prefix(text);
    if (repeated) text = repeated;
    size_t length = strlen(text);
    if (length > 2 && strchr("\"'`", *text) && strchr(text + 1, *text) == text + length - 1)
        text = arena_bytes(arena, text + 1, length - 2);
    const char *word = after_game_number(text);
    if (word == text || !command_read(word, &rest)) return text;
    return arena_format(arena, "%s %.*s", skip_spaces(word), (int)(word - text), text);
}

enum intent { MEANT_NOTHING, MEANT_COMMAND, MEANT_PERHAPS_A_MOVE, MEANT_A_MOVE_OR_A_SLIP };

/* Whether the text is a command's name or alias and nothing else, as `give up` is. */
static bool is_whole_command(const char *text, bool is_for_us)
{
    const struct command *command = command_named(text);
    return command && (is_for_us || is_plainly_named(command, text, ""));
}

/* People bring other bots' habits: `/help`, `!help`, `chess help`. */
static const char *after_improvised_prefix(const char *text)
{
    const char *rest, *name = text + (*text == '/' || *text == '!');
    const char *after_chess = after_prefix_any_case(name, "chess ");
    if (after_chess) name = skip_spaces(after_chess);
    return command_read(name, &rest) ? name : text;
}

/* Puts everyday English that is addressed to us in the words of a command or a move. */
static const char *in_our_words(const struct request *request, const char *text, bool is_for_us)
{
    struct arena *arena = host_arena(request->host);
    const char *rest;
    text = after_improvised_prefix(text);
    const struct command *command = command_read(text, &rest);
    /* `move` drops its own filler, once it knows the game's pieces. */
    if (command && command->target == TARGET_MY_TURN) return text;
    const char *moves = moves_in_sentence(arena, text);
    if (moves) return moves;
    struct paraphrase paraphrase = paraphrase_read(arena, text);
    if (!paraphrase.command || paraphrase.needs_yes || is_whole_command(text, is_for_us)) return text;
    /* Options keep their case and punctuation if `play` was typed. */
    bool has_options = after_prefix(paraphrase.command, "play ");
    return has_options && command && (is_for_us || is_plainly_named(command, text, rest))
               ? text
               : paraphrase.command;
}

static const char *read_moves_in_english(struct request *request, const char *text)
{
    const char *english = with_english_moves(host_arena(request->host), text);
    if (english != text) request->own_words = skip_spaces(text);
    return english;
}

/* NULL unless it begins with a command's name in the channel's language or the sender's. */
static const char *with_english_command(const struct request *request, const char *text)
{
    struct host *host = request->host;
    const struct incoming *message = request->message;
    const char *english = command_in_english(host_arena(host), language_of(host, message->channel), text);
    return english ? english
                   : command_in_english(host_arena(host),
                                        language_for(host, message->sender.id, message->channel), text);
}

/* What follows `help` may be a command's name too. */
static const char *with_english_topic(const struct request *request, const char *text)
{
    const char *rest,
        *english = command_read(text, &rest) ? NULL : with_english_command(request, skip_spaces(text));
    return english ? english : text;
}

/* Puts a command's name, an everyday request or a move in English. English commands always come first. */
static const char *in_english(struct request *request, const char *text, bool is_for_us)
{
    struct host *host = request->host;
    const struct incoming *message = request->message;
    const char *rest, *english = NULL;
    if (message->kind == INCOMING_ACTION || !language_after(NULL)) return text;
    if (!is_for_us && !message->is_direct)
        return same_text(phrase_in_english(text), "accept") ? "accept" : read_moves_in_english(request, text);
    if (command_read(text, &rest) || likeness_of(text) == LIKE_A_MOVE) return text;
    const char *moves = read_moves_in_english(request, text);
    if (moves != text) return moves;
    if (is_for_us) english = with_english_command(request, text);
    if (english) return english;
    if (!(english = phrase_in_english(text))) return text;
    /* An everyday phrase that would end a game is asked about, as it is in English. */
    return paraphrase_read(host_arena(host), english).needs_yes
               ? arena_format(host_arena(host), "please %s", english)
               : english;
}

static enum intent read_command(struct request *request)
{
    const char *text = plain_text(host_arena(request->host), request->message->text);
    const char *after_prefix = after_command_prefix(text);
    bool is_for_us = after_prefix || request->message->kind != INCOMING_TALK;
    request->rest = text = after_prefix ? after_prefix : text;

    if (after_prefix) request->rest = text = tidy_command(host_arena(request->host), text);
    request->rest = text = in_english(request, text, is_for_us);
    if ((is_for_us || request->message->is_direct) && request->message->kind != INCOMING_ACTION)
        request->rest = text = in_our_words(request, text, is_for_us);

    const char *rest;
    const struct command *command =
        is_for_us || request->message->is_direct ? command_read(text, &rest) : NULL;
    if (command && (is_for_us || is_plainly_named(command, text, rest))) {
        request->command = command;
        request->rest = command->topic == TOPIC_TURNS || command->topic == TOPIC_LEARNING
                            ? read_moves_in_english(request, rest)
                            : rest;
        if (same_text(command->spec.name, "help")) request->rest = with_english_topic(request, rest);
        return MEANT_COMMAND;
    }
    enum likeness likeness = likeness_of(text);
    if (likeness == UNLIKE_A_MOVE)
        return is_for_us || request->message->is_direct ? MEANT_COMMAND : MEANT_NOTHING;
    request->command = command_named("move");
    if (!is_for_us) return MEANT_PERHAPS_A_MOVE;
    return likeness == LIKE_A_MOVE ? MEANT_COMMAND : MEANT_A_MOVE_OR_A_SLIP;
}

static enum intent read_request(struct request *request, struct host *host, const struct incoming *message)
{
    *request = (struct request){.host = host, .message = message, .origin = origin_of(host, message)};
    enum intent intent = read_command(request);
    if (request->command && request->command->target != TARGET_NONE) take_game_marks(request);
    request->sender =
        message->sender.id ? person_as_shown(host, &message->sender) : whoever_is_to_act(request);
    request->origin.sender = request->sender;
    return intent;
}

/* Messages that are read again after a restore are not throttled, since hours of them come at once. */
static bool is_admitted(const struct request *request)
{
    return request->message->is_reread || throttle_admits(request);
}

/* `Nf3?` is how a move is annotated, but `castle?` is someone thinking aloud. */
static bool suits_game(const struct request *request)
{
    const struct loaded_game *loaded = request->loaded;
    const char *text = request->rest;
    struct attempt attempt;
    if (text_is_unhyphenated_castling(text))
        return loaded && attempt_turn(&attempt, loaded, text, alphabets_for(request, loaded));
    if (text_is_notation(text, loaded && loaded->variant->has_own_pieces)) return true;
    if (strchr(text, '?')) return false;
    return text_is_spoken(loaded ? &loaded->state : NULL, text) ||
           (loaded && with_answer(host_arena(request->host), loaded, text, alphabets_for(request, loaded)));
}

static bool is_a_move(struct request *request, enum intent intent)
{
    bool is_meant = intent == MEANT_PERHAPS_A_MOVE ? bare_move_is_meant(request) : choose_quietly(request);
    is_meant = is_meant && suits_game(request);
    if (is_meant && request->loaded) return true;
    request->loaded = NULL;
    struct clue clue;
    bool may_answer = !strchr(request->rest, '?') && clue_read(NULL, request->rest, &clue);
    return (may_answer && choose_by_question(request)) || is_meant;
}

/* `Bb5 :)` in a channel may be a move or a remark on one, so it is offered and never played. True if the talk
 * was of that kind. */
static bool offer_move_in_talk(struct request *request)
{
    const char *text = plain_text(host_arena(request->host), request->message->text);
    const char *moves = moves_in_sentence(host_arena(request->host), text);
    if (!moves || request->message->is_reread || throttle_has_told(request)) return false;
    struct request bare = *request;
    bare.rest = moves;
    bare.loaded = NULL;
    bare.command = command_named("move");
    take_game_marks(&bare);
    struct seat_summaries games = games_for_move_in_talk(&bare);
    if (games.count == 0)
        throttle_count_talk(request);
    else if (is_admitted(request))
        offer_stray_move(&bare, games);
    return true;
}

/* Finding out takes a look through the sender's games, so talk that is like a move counts as a command. True
 * if it is a move to play. Otherwise it has had whatever answer it gets. */
static bool talk_is_a_move(struct request *request)
{
    bool is_counted = !request->message->is_reread;
    if (is_counted && throttle_has_told(request)) return false;
    if (is_a_move(request, MEANT_PERHAPS_A_MOVE)) return true;
    if (offer_move_in_talk(request)) return false;
    struct seat_summaries games = games_for_stray_move(request);
    if (games.count > 0 && is_admitted(request)) offer_stray_move(request, games);
    if (games.count == 0 && is_counted) throttle_count_talk(request);
    return false;
}

/* Every message in a direct chat is answered. A move that no game waits for is left for `move` to refuse, and
 * a number alone opens that game. */
static void read_direct_words(struct request *request)
{
    if (request->command && is_a_move(request, MEANT_PERHAPS_A_MOVE)) return;
    const char *word = skip_spaces(request->rest);
    bool is_number =
        !*word ? request->named : read_integer(word + (*word == '#'), 1, INT64_MAX, &request->named);
    if (is_number) request->rest = "";
    request->command = is_number                          ? command_named("board")
                       : likeness_of(word) == LIKE_A_MOVE ? request->command
                                                          : NULL;
}

/* Brings the game up to date before the command is read, so that even a late move that is illegal loses. */
static bool catch_up(struct request *request)
{
    const struct actor *actor = request_actor(request);
    enum target target = request->command->target;
    host_update_name(request->host, request->loaded, actor);
    announce_deferred(request->host, request->loaded);
    bool only_looks = target == TARGET_WATCHED || target == TARGET_RECORD;
    if (only_looks) return !actor->is_reread;
    request->origin.confirmation = host_confirmation(request->host, request->loaded, actor);
    return respond(request, host_check_deadline(request->host, request->loaded, actor));
}

/* Someone in a live game, or one against the computer, is about to need that board again. */
static bool can_be_left(const struct request *request)
{
    const struct game_row *game = &request->loaded->game;
    bool is_live = clock_is_live(game->control);
    return !is_live && !is_senders_turn(request) &&
           seat_kind_of(game, other_seat(request->seat))->is_prompted;
}

static void run_on_turn(struct request *request)
{
    const struct loaded_game *loaded = request->loaded;
    int64_t revision = loaded->game.revision;
    const char *before = position_tag(request->host, loaded);
    request->command->run(request);
    if (request->message->is_direct && loaded->game.revision != revision && can_be_left(request))
        open_next_game(request);
    if (!is_in_private(request) && loaded->draft.count > 0 &&
        !same_text(before, position_tag(request->host, loaded)))
        note_draft_seen(request->host, loaded, request->origin.venue.channel);
}

static void run(struct request *request)
{
    const struct command *command = request->command;
    if (!admit_command(request)) return;
    if (command->for_moderators && !request->message->is_moderator) {
        refuse(request,
               WORDS("<{command}> is for this channel's moderators.", TEXT("command", command->spec.name)));
        return;
    }
    if (command->target != TARGET_NONE && !choose_game(request)) return;
    if (command->target == TARGET_WATCHED) note_game_opened(request);
    if (command->target != TARGET_NONE && !catch_up(request)) return;
    if (command->usage || expect_end(request))
        (command->target == TARGET_MY_TURN ? run_on_turn : command->run)(request);
}

/* `ready all`: a round robin may open 19 games for each player at once. */
static void run_for_each_pairing(struct request *request)
{
    if (!expect_end(request)) return;
    struct seat_summaries pairings = pairings_waiting(request);
    if (pairings.count == 0) refuse(request, WORDS("No tournament game here waits for you to be ready."));
    for (size_t i = 0; i < pairings.count; i++) {
        struct request each = *request;
        each.named = pairings.items[i].game;
        run(&each);
    }
}

/* These are what a question sends people to look at. */
static bool leaves_question_open(const struct command *command)
{
    static const char *const names[] = {"help", "rules", "army list", "army show", "tournament list"};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (same_text(command->spec.name, names[i])) return true;
    return false;
}

/* What chat remembers of a place follows each command there. */
static void note_command(const struct request *request)
{
    const struct incoming *message = request->message;
    if (!leaves_question_open(request->command)) question_close(request);
    if (message->is_direct) {
        note_direct_chat(request->host, request_actor(request));
        if (!same_text(request->command->spec.name, "try")) scratch_board_close(request);
    } else if (message->community_name && request->command->topic != TOPIC_TURNS) {
        host_name_community(
            request->host, request->origin.venue.community,
            person_as_shown(request->host, &(struct person){.name = message->community_name}).name);
    }
}

/* Buttons stay on old messages for ever, and so outlive the version that made them. */
static void refuse_unknown_button(struct request *request)
{
    struct message_builder *builder = refusal_new(request);
    take_game_marks(request);
    say(&builder->text, WORDS("That button is from another version of this bot, so nothing has changed."));
    message_add_button(builder, ACTION_MAIN, WORDS_IN("button", "Show the board"), "board%s",
                       request->named ? arena_format(host_arena(request->host), " #%" PRId64, request->named)
                                      : "");
    answer_with(request, builder);
}

static void act(struct request *request, enum intent intent)
{
    const struct incoming *message = request->message;
    if (intent == MEANT_NOTHING) {
        if (!offer_move_in_talk(request)) offer_stray_acceptance(request);
        return;
    }
    if (request->command && request->command->target != TARGET_NONE) {
        enum move_route route = route_move(request, command_named("solve"), intent != MEANT_COMMAND);
        if (route == ROUTE_ANSWERED) return;
        if (route == ROUTE_EXERCISE) intent = MEANT_COMMAND;
    }
    if (message->is_direct && (intent == MEANT_PERHAPS_A_MOVE || !request->command))
        read_direct_words(request);
    else if (intent == MEANT_PERHAPS_A_MOVE && !talk_is_a_move(request))
        return;
    if (intent == MEANT_A_MOVE_OR_A_SLIP && !is_a_move(request, intent)) request->command = NULL;
    if (!is_admitted(request)) return;
    if (message->is_direct) redirect_undo_to_scratch_board(request);
    const struct command *command = request->command;
    bool is_bare_move = intent == MEANT_PERHAPS_A_MOVE && command && command->target == TARGET_MY_TURN;
    if (is_bare_move && message->is_direct && ask_which_board(request)) return;
    if (command) note_command(request);
    if (strnlen(message->text, LONGEST_INCOMING_TEXT + 1) > LONGEST_INCOMING_TEXT)
        refuse(request, WORDS("That is longer than the {size} KiB that I read.",
                              NUMBER("size", LONGEST_INCOMING_TEXT / 1024)));
    else if (command && command->target == TARGET_SET_UP && !request->named && take_if(request, "all"))
        run_for_each_pairing(request);
    else if (command)
        run(request);
    else if (message->kind == INCOMING_ACTION)
        refuse_unknown_button(request);
    else
        help_with_unknown(request);
}

void chat_hear(struct host *host, struct throttle *throttle, const struct incoming *message, int64_t received)
{
    if (message->kind == INCOMING_REMOVED) {
        host_note_removal(host, message->community);
        return;
    }
    if (message->kind == INCOMING_ADDED) {
        host_note_presence(host, message->community ? message->community : message->channel);
        welcome(host, message);
        return;
    }
    if (message->parent_channel) host_note_parent_channel(host, message->channel, message->parent_channel);
    if (message->is_encrypted) host_note_encrypted(host, message->channel);
    if (message->is_direct && message->sender.id)
        host_carry_language(host, message->sender.id, message->channel);
    struct request request;
    enum intent intent = read_request(&request, host, message);
    struct answered answered = question_answer(&request);
    if (answered.completed) intent = read_request(&request, host, answered.completed);
    request.received = received;
    request.throttle = throttle;
    if (!answered.remark)
        act(&request, intent);
    else if (is_admitted(&request))
        answer_privately(&request, answered.remark);
    offer_language(&request);
}

void chat_apologise(struct host *host, const struct incoming *message)
{
    struct request request = {.host = host, .message = message, .origin = origin_of(host, message)};
    refuse(
        &request,
        WORDS("Something went wrong on my side, and nothing has changed. My operator's log has the cause."));
}

size_t chat_suggest(struct host *host, const struct incoming *message, const char *option, const char *typed,
                    struct suggestion **suggestions)
{
    struct request request;
    size_t most = network_limits(message->channel)->suggestions;
    *suggestions = arena_allocate(host_arena(host), most, sizeof **suggestions);
    struct suggestions found = {*suggestions,
                                0,
                                most,
                                option,
                                plain_text(host_arena(host), typed),
                                language_for(host, message->sender.id, message->channel)};
    if (read_request(&request, host, message) == MEANT_COMMAND && request.command && request.command->suggest)
        request.command->suggest(&request, &found);
    return found.count;
}
