#include "daemon/chat/input/game_selection.h"

#include <inttypes.h>
#include <string.h>

#include "common/strings.h"
#include "daemon/chat/input/game_preconditions.h"
#include "daemon/chat/input/game_reference.h"
#include "daemon/chat/input/match_answers.h"
#include "daemon/chat/input/opened_game.h"
#include "daemon/chat/input/own_language.h"
#include "daemon/chat/input/questions.h"
#include "daemon/chat/input/turn_input.h"
#include "daemon/chat/output/game_titles.h"
#include "daemon/host/games/access.h"
#include "daemon/host/games/crowds.h"
#include "daemon/host/people/preferences.h"
#include "daemon/text/clock_words.h"
#include "storage/tables/outbox.h"

enum { MOST_BUTTONS = 5, MOST_TO_TAP = 25, MOST_ASKED_ABOUT = 200 };
enum { MOST_LISTED = 8, MOST_QUESTIONS = 3, QUESTION_IS_FRESH = 10 * 60 * 1000 };

struct seat_summaries own_seats_in_view(const struct request *request)
{
    struct seat_summaries all = seat_summaries_of(request->host->db, request->sender.id,
                                                  channel_in_view(request)),
                          kept = {all.items, 0};
    const char *reached = NULL;
    for (size_t i = 0; i < all.count; i++) {
        const char *channel = all.items[i].channel;
        if (!same_text(channel, reached) &&
            !channel_is_in_reach(request->host, channel, request->origin.venue.channel))
            continue;
        reached = channel;
        kept.items[kept.count++] = all.items[i];
    }
    return kept;
}

const struct sentence *const out_of_reach =
    WORDS("Games of an encrypted room are shown and played only there, or in an encrypted direct chat.");

int64_t game_pointed_at(const struct request *request)
{
    if (request->named) return request->named;
    const char *reply_to = request->message->reply_to;
    int64_t replied = reply_to ? posted_game(request->host->db, reply_to) : 0;
    if (reply_to && !replied)
        replied = posted_game_for(request->host->db, reply_to, request->message->sender.id);
    return replied ? replied : request->origin.thread_game;
}

static void take_up(struct request *request, struct loaded_game *loaded)
{
    request->loaded = loaded;
    const struct actor *actor = request_actor(request);
    request->is_player = seat_of_actor(&loaded->game, actor, &request->seat) ||
                         voter_take_up(request->host, loaded, actor, &request->seat);
}

/* A game that the sender may not see is no different from one that does not exist. */
static bool take_up_if_visible(struct request *request, int64_t number)
{
    struct loaded_game *loaded = loaded_game_read(request->host, number);
    if (!loaded || !game_is_visible(&loaded->game, request_actor(request)) ||
        !game_is_in_reach(request->host, &loaded->game, request_actor(request)))
        return false;
    take_up(request, loaded);
    return true;
}

typedef bool summary_test(const struct request *request, const struct seat_summary *summary);

static struct seat_summaries those(const struct request *request, struct seat_summaries all,
                                   summary_test *passes)
{
    struct seat_summaries kept = {arena_allocate(host_arena(request->host), all.count, sizeof *all.items), 0};
    for (size_t i = 0; i < all.count; i++) {
        bool is_repeat = kept.count > 0 && kept.items[kept.count - 1].game == all.items[i].game;
        if (!is_repeat && passes(request, &all.items[i])) kept.items[kept.count++] = all.items[i];
    }
    return kept;
}

static struct seat_summaries preferring(const struct request *request, struct seat_summaries all,
                                        summary_test *passes)
{
    struct seat_summaries kept = all.count > 1 ? those(request, all, passes) : all;
    return kept.count > 0 ? kept : all;
}

static bool waits(const struct request *request, const struct seat_summary *summary)
{
    (void)request;
    return stage_waits_for(summary->stage, summary->to_act, summary->seat, summary->marks[summary->seat]);
}

/* An offer waits for its answer, whoever is to act. */
static bool waits_or_offers(const struct request *request, const struct seat_summary *summary)
{
    return waits(request, summary) || summary->marks[other_seat(summary->seat)] & request->command->agrees_to;
}

static bool is_at_rest(const struct request *request, const struct seat_summary *summary)
{
    return !waits(request, summary);
}

static bool shares_thread(const struct request *request, const struct seat_summary *summary)
{
    return summary->thread && same_text(summary->thread, request->origin.venue.thread);
}

static bool fits(const struct request *request, const struct seat_summary *summary)
{
    unsigned mine = summary->marks[summary->seat], theirs = summary->marks[other_seat(summary->seat)];
    bool is_playing = summary->stage == GAME_PLAYING;
    switch (request->command->target) {
    case TARGET_OPEN: return summary->stage != GAME_OFFERED || summary->seat == SEAT_A;
    case TARGET_OFFER: return is_playing ? theirs & ALL_OFFERS : waits(request, summary);
    case TARGET_OFFERED:
        return is_playing ? mine & ALL_OFFERS : summary->stage == GAME_SET_UP || summary->seat == SEAT_A;
    case TARGET_SET_UP: return summary->stage == GAME_SET_UP;
    case TARGET_FINISHED: return false;
    default: return is_playing && !request->command->means_finished;
    }
}

static bool is_own_unbegun(const struct request *request, const struct seat_summary *summary)
{
    (void)request;
    return summary->stage == GAME_SET_UP || (summary->stage == GAME_OFFERED && summary->seat == SEAT_A);
}

static bool is_any(const struct request *request, const struct seat_summary *summary)
{
    (void)request;
    (void)summary;
    return true;
}

static bool is_in_play(const struct request *request, const struct seat_summary *summary)
{
    (void)request;
    return summary->stage == GAME_PLAYING;
}

struct seat_summaries own_and_crowd_seats(const struct request *request)
{
    struct seat_summaries own = own_seats_in_view(request);
    if (request->message->is_direct || those(request, own, is_in_play).count > 0) return own;
    struct seat_summaries crowds = crowd_seats_of(request->host, request_actor(request));
    if (crowds.count == 0) return own;
    struct seat_summaries all = {
        arena_allocate(host_arena(request->host), own.count + crowds.count, sizeof *own.items), 0};
    for (size_t i = 0; i < own.count + crowds.count; i++)
        all.items[all.count++] = i < own.count ? own.items[i] : crowds.items[i - own.count];
    return all;
}

static bool is_anothers(const struct request *request, const struct seat_summary *summary)
{
    struct game_row game;
    return game_find(request->host->db, summary->game, &game) &&
           !same_text(game.seats[SEAT_A].person.id, request->sender.id);
}

static bool seats_mention(const struct request *request, const struct seat_summary *summary)
{
    struct game_row game;
    enum seat seat;
    return !request->against || (game_find(request->host->db, summary->game, &game) &&
                                 seat_of_person(&game, request->against, &seat));
}

static struct seat_summaries only(const struct request *request, int64_t game)
{
    struct seat_summary summary = {.game = game};
    return (struct seat_summaries){arena_bytes(host_arena(request->host), &summary, sizeof summary),
                                   game != 0};
}

/* A caller that `needs_one` only guesses at the game, so a busy channel is not read through for it. */
static struct seat_summaries in_play_here(const struct request *request, bool needs_one)
{
    enum { MANY_SEATS = 40 };
    struct db *db = request->host->db;
    const char *channel = request->origin.venue.channel;
    if (needs_one && !request->against && !request->origin.venue.thread &&
        seat_summaries_newest_in(db, channel, MANY_SEATS).count == MANY_SEATS)
        return only(request, 0);
    struct seat_summaries all =
        request->against ? seat_summaries_of(db, request->against, channel) : seat_summaries_in(db, channel);
    return preferring(request, those(request, all, is_in_play), shares_thread);
}

static struct seat_summaries last_ended(const struct request *request, bool is_own)
{
    const char *channel = is_own ? channel_in_view(request) : request->origin.venue.channel;
    struct db *db = request->host->db;
    if (is_own && request->against && !same_text(request->against, request->sender.id))
        return only(request, game_last_between(db, request->sender.id, request->against, channel));
    return only(request, game_last_ended(db, is_own ? request->sender.id : request->against, channel));
}

static struct seat_summaries challenges_to_anyone(const struct request *request)
{
    struct seat_summaries all = seat_summaries_free_in(request->host->db, request->origin.venue.channel);
    return preferring(request, preferring(request, those(request, all, seats_mention), is_anothers),
                      shares_thread);
}

/* Where to look next, when the sender has no open game that fits. */
static struct seat_summaries next_best(const struct request *request, struct seat_summaries own,
                                       bool needs_one)
{
    struct seat_summaries found = {0};
    switch (request->command->target) {
    case TARGET_OFFER: return challenges_to_anyone(request);
    case TARGET_FINISHED: return last_ended(request, true);
    case TARGET_OPEN:
        found = those(request, own, is_any);
        return found.count == 0 && request->message->is_moderator ? in_play_here(request, needs_one) : found;
    case TARGET_RECORD:
        if (request->command->takes_challenges) found = those(request, own, is_own_unbegun);
        if (found.count == 0) found = last_ended(request, true);
        if (found.count == 0) found = in_play_here(request, needs_one);
        if (found.count == 0) found = own;
        return found.count > 0 ? found : last_ended(request, false);
    case TARGET_WATCHED:
        found = own.count > 0 ? own : in_play_here(request, needs_one);
        return found.count > 0 ? found : last_ended(request, true);
    default: return own.count == 1 ? own : found; /* so that the refusal can say what that one needs */
    }
}

/* A move means the opened game only until that game moves on. */
static struct seat_summaries just_opened(const struct request *request, struct seat_summaries own)
{
    enum target target = request->command->target;
    bool only_looks = target == TARGET_WATCHED || target == TARGET_RECORD;
    if (request->against || (own.count < 2 && !only_looks && target != TARGET_FINISHED))
        return only(request, 0);
    struct opened_game opened = game_opened(request->host, memo_key_of(request, MEMO_OPENED_GAME));
    struct game_row game;
    enum seat seat;
    if (!opened.number || !game_find(request->host->db, opened.number, &game) ||
        (target == TARGET_MY_TURN && game.revision != opened.revision))
        return only(request, 0);
    for (size_t i = 0; i < own.count; i++)
        if (own.items[i].game == game.number && fits(request, &own.items[i]))
            return (struct seat_summaries){&own.items[i], 1};
    bool is_own_finished = game.stage == GAME_OVER && seat_of_person(&game, request->sender.id, &seat);
    return only(request, only_looks || (target == TARGET_FINISHED && is_own_finished) ? game.number : 0);
}

void note_game_opened(const struct request *request)
{
    const struct game_row *game = &request->loaded->game;
    game_note_opened(request->host, memo_key_of(request, MEMO_OPENED_GAME),
                     (struct opened_game){game->number, game->revision});
}

/* A crowd's opponent has no seat to vote for, and may still see the tally. */
static struct seat_summaries games_to_vote_in(const struct request *request)
{
    struct seat_summaries seats =
        those(request, crowd_seats_of(request->host, request_actor(request)), is_in_play);
    if (seats.count > 0) return preferring(request, preferring(request, seats, shares_thread), waits);
    return those(request, crowd_games_in(request->host, request->origin.venue.channel), is_in_play);
}

static struct seat_summaries candidates(const struct request *request, bool needs_one)
{
    enum target target = request->command->target;
    if (target == TARGET_VOTE) return games_to_vote_in(request);
    struct seat_summaries own = those(request, own_and_crowd_seats(request), seats_mention);
    struct seat_summaries found = just_opened(request, own);
    if (found.count > 0) return found;
    found = preferring(request, those(request, own, fits), shares_thread);
    if (target != TARGET_OFFER && target != TARGET_OFFERED)
        found = preferring(request, found, request->command->is_for_waiting ? is_at_rest : waits_or_offers);
    if (found.count > 1 && request->command->falls_back) {
        struct seat_summaries last = last_ended(request, true);
        if (last.count > 0) return last;
    }
    return found.count > 0 ? found : next_best(request, own, needs_one);
}

static const char *game_line(struct arena *arena, const struct game_row *game, const char *reader)
{
    /* Challenges between the same people may differ in nothing but their terms. */
    const char *template = game->stage != GAME_OFFERED ? TEMPLATE("#{game} {title}")
                           : game->is_rated            ? TEMPLATE("#{game} {title} ({clock}, rated)")
                                                       : TEMPLATE("#{game} {title} ({clock})");
    return unworded(arena, WORDS_FROM(template, NUMBER("game", game->number),
                                      STYLED("title", game_title(arena, game, reader)),
                                      STYLED("clock", time_control_words(arena, game->control))));
}

bool ask_which_game(const struct request *request, struct seat_summaries found)
{
    struct message_builder *builder = refusal_new(request);
    struct question *question = question_new(request);
    struct arena *arena = host_arena(request->host);
    enum target target = request->command->target;
    const char *name = request->command->spec.name, *rest = skip_spaces(request->rest);
    size_t most = strlen(rest) > LONGEST_BARE_MOVE ? MOST_LISTED : MOST_ASKED_ABOUT;
    say(&builder->text, WORDS("Which game?"));
    say_typing(&builder->text,
               WORDS("Answer with its number, such as `{game}`.", NUMBER("game", found.items[0].game)));
    for (size_t i = 0; i < found.count && i < most; i++) {
        struct game_row game;
        if (!game_find(request->host->db, found.items[i].game, &game)) continue;
        if (i < MOST_LISTED) message_add_lines(builder, game_line(arena, &game, request->sender.id));
        question_add(question,
                     (struct answer){
                         .word = arena_format(arena, "%" PRId64, game.number),
                         .command = arena_format(arena, "%s #%" PRId64 " %s", name, game.number, rest),
                         .label = i < MOST_TO_TAP ? game_label(arena, &game, request->sender.id) : NULL,
                         .menu = found.count > MOST_BUTTONS ? UNWORDED_IN("button", "Choose the game") : NULL,
                         .game = &game,
                         .only_looks = target == TARGET_WATCHED || target == TARGET_RECORD,
                     });
    }
    if (found.count > MOST_LISTED)
        say_line(&builder->text, PLURAL("…and {count} more: <games>", "…and {count} more: <games>",
                                        found.count - MOST_LISTED));
    question_ask(question, builder);
    answer_with(request, builder);
    return false;
}

static bool take_up_invitation(struct request *request, const char *code)
{
    struct loaded_game *loaded = loaded_game_read(request->host, game_with_code(request->host->db, code));
    if (!loaded || loaded->game.stage != GAME_OFFERED)
        return refuse(request,
                      WORDS("No open invitation has that code. It may be mistyped, taken or out of date."));
    request->invitation = code;
    take_up(request, loaded);
    return true;
}

/* The thread of a finished game is where its rematch is talked about. */
static bool points_past_its_game(const struct request *request)
{
    enum target target = request->command->target;
    return !request->named && request->loaded->game.stage == GAME_OVER &&
           request->loaded->game.number == request->origin.thread_game &&
           (target == TARGET_OFFER || target == TARGET_OFFERED || target == TARGET_SET_UP) &&
           !request->loaded->game.tournament;
}

static bool is_rematch(const struct request *request, const struct seat_summary *summary)
{
    return summary->rematch_of == request->origin.thread_game;
}

static bool take_up_pointed(struct request *request, int64_t number)
{
    if (!take_up_if_visible(request, number)) {
        struct game_row game;
        if (game_find(request->host->db, number, &game) &&
            !game_is_in_reach(request->host, &game, request_actor(request)))
            return refuse(request, out_of_reach);
        return refuse(request,
                      WORDS("There is no game #{game} here. <games> lists yours.", NUMBER("game", number)));
    }
    if (!points_past_its_game(request)) return true;
    struct seat_summaries rematches =
        those(request, seat_summaries_of(request->host->db, request->sender.id, NULL), is_rematch);
    return rematches.count == 0 || take_up_if_visible(request, rematches.items[0].game);
}

/* Other people's games are ended only by number, since the sender's own may have ended a moment ago. */
static bool is_moderating(const struct request *request, const struct seat_summary *summary)
{
    struct game_row game;
    enum seat seat;
    return request->command->target == TARGET_OPEN && !request->against && request->message->is_moderator &&
           game_find(request->host->db, summary->game, &game) &&
           !seat_of_person(&game, request->sender.id, &seat);
}

static bool expect_mention_seated(const struct request *request)
{
    const struct game_row *game = &request->loaded->game;
    enum seat seat;
    return !request->against || seat_of_person(game, request->against, &seat) ||
           refuse(request, WORDS("The person that you mention does not play in game #{game}.",
                                 NUMBER("game", game->number)));
}

/* The 1 of `move 1 d4`, if the sender has such a game. With a dot it is the move's number. */
static void take_number_before_steps(struct request *request)
{
    const char *text = skip_spaces(request->rest);
    size_t digits = strspn(text, "0123456789");
    int64_t number;
    if (request->command->target != TARGET_MY_TURN || text[digits] != ' ' || !*skip_spaces(text + digits) ||
        !read_integer(arena_bytes(host_arena(request->host), text, digits), 1, INT64_MAX, &number) ||
        game_pointed_at(request))
        return;
    struct seat_summaries own = own_seats_in_view(request);
    for (size_t i = 0; i < own.count; i++) {
        if (own.items[i].game != number || own.items[i].stage != GAME_PLAYING) continue;
        request->named = number;
        request->rest = text + digits;
    }
}

static bool has_own_among(const struct request *request, struct seat_summaries games)
{
    struct seat_summaries own = own_seats_in_view(request);
    for (size_t i = 0; i < games.count; i++)
        for (size_t j = 0; j < own.count; j++)
            if (own.items[j].game == games.items[i].game) return true;
    return false;
}

static bool find_game(struct request *request)
{
    const char *code = request->command->target == TARGET_OFFER ? take_code(request) : NULL;
    if (code) return take_up_invitation(request, code);
    if (request->names_several)
        return refuse(request, WORDS("That names several games. Send one command for each."));
    take_plain_number(request);
    take_number_before_steps(request);
    const struct person *against = take_mention(request);
    if (against && !same_text(against->id, "self")) request->against = against->id;

    int64_t pointed = game_pointed_at(request);
    if (pointed) return take_up_pointed(request, pointed) && expect_mention_seated(request);
    struct seat_summaries found = candidates(request, false);
    /* A match that names the sender comes before a challenge that is open to all. */
    if (request->command->target == TARGET_OFFER && !request->message->is_reread &&
        !has_own_among(request, found) && answer_match_challenge(request))
        return false;
    if (found.count > 1 || (found.count == 1 && is_moderating(request, found.items)))
        return ask_which_game(request, found);
    return (found.count == 1 && take_up_if_visible(request, found.items[0].game)) ||
           refuse_for_want_of_a_game(request);
}

bool choose_game(struct request *request)
{
    return (request->loaded || find_game(request)) && expect_fitting_game(request);
}

bool choose_quietly(struct request *request)
{
    int64_t pointed = game_pointed_at(request);
    struct seat_summaries found = pointed ? only(request, pointed) : candidates(request, true);
    return found.count == 1 && take_up_if_visible(request, found.items[0].game) && is_senders_turn(request);
}

/* Days of other talk go by in a correspondence game, so there a move has to be aimed at it. */
static bool takes_bare_move(const struct request *request, const struct seat_summary *summary)
{
    return summary->stage == GAME_PLAYING && waits(request, summary) &&
           (!summary->is_per_turn || request->message->is_direct || shares_thread(request, summary));
}

bool bare_move_is_meant(struct request *request)
{
    if (request->message->is_direct) take_number_before_steps(request);
    int64_t pointed = game_pointed_at(request);
    if (pointed) return take_up_if_visible(request, pointed) && is_senders_turn(request);
    struct seat_summaries own = own_and_crowd_seats(request);
    struct seat_summaries found = just_opened(request, own);
    if (found.count == 1 && !takes_bare_move(request, found.items)) return false;
    if (found.count == 0) found = preferring(request, those(request, own, takes_bare_move), shares_thread);
    if (found.count == 1) return take_up_if_visible(request, found.items[0].game);
    return found.count > 1;
}

static bool is_slow_and_waiting(const struct request *request, const struct seat_summary *summary)
{
    return summary->stage == GAME_PLAYING && waits(request, summary) && summary->is_per_turn;
}

struct seat_summaries slow_games_waiting(const struct request *request)
{
    if (game_pointed_at(request)) return only(request, 0);
    struct seat_summaries own = own_seats_in_view(request);
    struct seat_summaries opened = just_opened(request, own);
    return those(request, opened.count > 0 ? opened : own, is_slow_and_waiting);
}

struct seat_summaries own_open_games(const struct request *request)
{
    return those(request, own_seats_in_view(request), is_any);
}

static bool has_just_asked(const struct request *request, const struct seat_summary *summary)
{
    struct open_question question = question_in_draft(request->host, summary->draft);
    return waits(request, summary) && question.about &&
           request->received - question.asked <= QUESTION_IS_FRESH;
}

static bool is_answered(const struct request *request, const struct seat_summary *summary)
{
    struct loaded_game *loaded = loaded_game_read(request->host, summary->game);
    return loaded &&
           with_answer(host_arena(request->host), loaded, request->rest, alphabets_for(request, loaded));
}

bool choose_by_question(struct request *request)
{
    if (game_pointed_at(request)) return false;
    struct seat_summaries own = own_seats_in_view(request);
    struct seat_summaries asking = preferring(request, those(request, own, has_just_asked), shares_thread);
    /* With many questions open, a bare word would be a guess, and each game would have to be read for it. */
    if (asking.count > MOST_QUESTIONS) return false;
    struct seat_summaries found = those(request, asking, is_answered);
    return found.count == 1 && take_up_if_visible(request, found.items[0].game);
}

static bool is_waiting_pairing(const struct request *request, const struct seat_summary *summary)
{
    struct game_row game;
    return summary->stage == GAME_SET_UP && waits(request, summary) &&
           game_find(request->host->db, summary->game, &game) && game.tournament;
}

struct seat_summaries pairings_waiting(const struct request *request)
{
    struct seat_summaries own = own_seats_in_view(request);
    return those(request, own, is_waiting_pairing);
}
