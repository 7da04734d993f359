#include "daemon/chat/commands/challenges.h"

#include <inttypes.h>

#include "common/strings.h"
#include "daemon/chat/input/game_options.h"
#include "daemon/chat/input/throttle.h"
#include "daemon/chat/output/announcements.h"
#include "daemon/chat/output/armies.h"
#include "daemon/host/games/clocks.h"

struct game_seat seat_for_sender(const struct request *request, const char *army)
{
    struct game_seat seat = {request->sender, request->origin.venue, army, .pause_left = PAUSE_UNLIMITED};
    /* Another game's thread is no place for this one. */
    if (request->origin.thread_game) seat.venue.thread = NULL;
    return seat;
}

bool expect_room_for_game(const struct request *request, bool is_challenge)
{
    int64_t most_games = request_limit(request, "limits.games");
    int64_t most_challenges = is_challenge ? request_limit(request, "limits.challenges") : INT64_MAX;
    if (most_games == INT64_MAX && most_challenges == INT64_MAX) return true;

    struct seat_summaries own = seat_summaries_of(request->host->db, request->sender.id, NULL);
    int64_t games = 0, challenges = 0;
    for (const struct seat_summary *it = own.items; it < own.items + own.count; it++) {
        /* What others offer is not held against anyone. */
        games += it->stage != GAME_OFFERED || it->seat == SEAT_A;
        challenges += it->stage != GAME_PLAYING && it->seat == SEAT_A;
    }
    if (challenges < most_challenges && games < most_games) {
        throttle_note_room(request);
        return true;
    }
    if (!throttle_tells_limit(request, challenges >= most_challenges ? "challenges" : "games")) return false;
    if (challenges >= most_challenges)
        return refuse(request,
                      "You have %" PRId64 " open challenge%s, which is the limit. {cancel} one first.",
                      challenges, plural(challenges));
    return refuse(request, "You have %" PRId64 " open game%s, which is the limit. Finish one first: {games}",
                  games, plural(games));
}

static void add_terms(struct message_builder *builder, const struct loaded_game *loaded)
{
    const struct game_row *game = &loaded->game;
    message_add_line(builder, "Game #%" PRId64 " · ⏱ %s · %s · ", game->number,
                     clock_words(game->control).text, game->is_rated ? "rated" : "unrated");
    if (game->first == FIRST_BY_LOT)
        styled_add(&builder->text, "colours by lot");
    else
        styled_add(&builder->text, "%p has %s", &game->seats[SEAT_A].person,
                   game->first == FIRST_A ? "White" : "Black");
    if (game->fen) message_add_line(builder, "From the position `%s`", game->fen);
}

static void add_invitation(struct message_builder *builder, const struct game_row *game)
{
    const char *code = game->code;
    message_add_line(
        builder,
        "Pass this on. It works in any channel that I serve, on any network: {accept %.4s-%.4s-%.4s-%.4s}",
        code, code + 4, code + 8, code + 12);
}

static void add_how_to_answer(struct message_builder *builder, const struct game_row *game)
{
    if (game->stage == GAME_SET_UP)
        message_add_line(builder, "Say {ready} to begin.");
    else if (game->code)
        add_invitation(builder, game);
    else if (game->seats[SEAT_B].person.id)
        styled_add_typing(&builder->text, "\nAnswer with {accept} or {decline}.");
    else
        message_add_line(builder, "Anyone may {accept #%" PRId64 "}.", game->number);
}

static void show_seat_army(struct request *request, enum seat seat)
{
    const struct loaded_game *loaded = request->loaded;
    const struct game_seat *it = &loaded->game.seats[seat];
    struct message_builder *builder = answer_new(request);
    show_army(request->host, builder, it->person.id ? &it->person : NULL, loaded->armies[seat],
              it->venue.channel);
    send_to_game(request->host, builder, &loaded->game, &request->origin);
}

static void announce_challenge(struct request *request, const struct terms *terms,
                               const struct signed_commitment *commitment)
{
    struct loaded_game *loaded = request->loaded;
    const struct game_row *game = &loaded->game;
    const struct person *challenger = &game->seats[SEAT_A].person, *other = &game->seats[SEAT_B].person;
    const char *title = loaded->variant->title;
    struct message_builder *builder = answer_new(request);
    if (game->rematch_of)
        message_add_line(builder, "%p asks @%p for a rematch at *%s*.", challenger, other, title);
    else if (other->id)
        message_add_line(builder, "%p challenges @%p to *%s*. %s", challenger, other, title,
                         narration_summary(loaded->variant));
    else
        message_add_line(builder, "%p would like a game of *%s*. %s", challenger, title,
                         narration_summary(loaded->variant));
    add_terms(builder, loaded);
    if (terms->is_rated && !game->is_rated)
        message_add_line(builder, "A game %s is never rated.", why_unrated(loaded));
    if (loaded->variant->uses_armies && !game->rematch_of) {
        show_seat_army(request, SEAT_A);
        if (!same_text(game->seats[SEAT_B].army, game->seats[SEAT_A].army)) show_seat_army(request, SEAT_B);
    }
    add_matchup(builder, loaded);
    if (game_has_computer(game) && loaded_game_has_house_abilities(loaded))
        message_add_line(builder, "The computer will refuse your house abilities.");
    add_how_to_answer(builder, game);
    if (loaded->variant->uses_armies && game->stage == GAME_OFFERED)
        message_add_line(builder, "You will lead _%s_, unless you add `army NAME`: see {army list}.",
                         loaded->armies[SEAT_B]->name);
    tell_challenge(request->host, loaded, builder, commitment, &request->origin);
}

void issue_challenge(struct request *request, const struct terms *terms, struct game_seat seats[2])
{
    struct signed_commitment commitment;
    if (!expect_room_for_game(request, true)) return;
    request->loaded = challenge_make(request->host, terms, seats, &commitment);
    if (!request->loaded) return;
    if (computer_level(&seats[SEAT_B].person)) {
        challenge_take(request->host, request->loaded, &seats[SEAT_B]);
        challenge_ready(request->loaded, SEAT_B, NULL);
    }
    announce_challenge(request, terms, &commitment);
}

/* Dice are fair only if their seed was sent after the commitment. One that was typed ahead, as while the host
 * was down, was known to the host when it made the chain. */
static bool expect_commitment_seen(const struct request *request)
{
    const struct game_row *game = &request->loaded->game;
    int64_t sent = request->message->time;
    if (game->chain.length == 0 || game->shown || sent == 0 || sent >= game->created) return true;
    return refuse(request,
                  "That was sent before I had posted the dice commitment, so it cannot seed the dice. "
                  "Please say {%s} again.",
                  request->command->spec.name);
}

static bool expect_invited(const struct request *request)
{
    const struct game_row *game = &request->loaded->game;
    const struct person *invited = &game->seats[SEAT_B].person;
    if (request->is_player && request->seat == SEAT_A)
        return refuse(
            request,
            "That is your own challenge. {cancel} withdraws it, and {play %s computer} needs nobody else.",
            game->variant);
    return !invited->id || request->is_player ||
           refuse(request, "Challenge #%" PRId64 " is for %p. {play} makes one of your own.", game->number,
                  invited);
}

static bool take_own_army(struct request *request, const char **army)
{
    const struct variant *variant = request->loaded->variant;
    if (!take_if(request, "army")) return true;
    if (!variant->uses_armies) return refuse(request, "%s has no armies.", variant->title);
    if (peek_word(request)) return take_army(request, army);
    ask_which_army(request, arena_format(host_arena(request->host), "accept #%" PRId64 " challenge army",
                                         request->loaded->game.number));
    return false;
}

static void await_challenger(struct request *request)
{
    struct loaded_game *loaded = request->loaded;
    struct message_builder *builder = answer_new(request);
    message_add_line(builder, "%p accepts with an army of their own, _%s_.", &request->sender,
                     loaded->armies[SEAT_B]->name);
    add_matchup(builder, loaded);
    message_add_line(builder, "@%p, look it over, and then say {ready} to begin or {decline}.",
                     &loaded->game.seats[SEAT_A].person);
    tell_challenge(request->host, loaded, builder, NULL, &request->origin);
}

static void await_guest(struct request *request)
{
    struct loaded_game *loaded = request->loaded;
    struct message_builder *builder = answer_new(request);
    message_add_line(builder, "%p has taken up the invitation. %p leads a home-made army, _%s_.",
                     &request->sender, &loaded->game.seats[SEAT_A].person, loaded->armies[SEAT_A]->name);
    add_matchup(builder, loaded);
    message_add_line(builder, "@%p, look it over, and then say {ready} to begin or {decline}.",
                     &request->sender);
    if (game_waits_for(&loaded->game, SEAT_A))
        message_add_line(builder,
                         "@%p, your opponent's army is home-made too, so it takes your {ready} as well.",
                         &loaded->game.seats[SEAT_A].person);
    tell_challenge(request->host, loaded, builder, NULL, &request->origin);
}

/* Nobody has to face a home-made army that they have not seen, and a guest from elsewhere has seen none. */
static void begin_once_seen(struct request *request, bool is_new_army, bool travels)
{
    struct loaded_game *loaded = request->loaded;
    const struct game_seat *seats = loaded->game.seats;
    bool challenger_must_see = is_new_army && !army_text_is_shipped(seats[SEAT_B].army);
    bool guest_must_see = travels && !army_text_is_shipped(seats[SEAT_A].army);
    if (!challenger_must_see) challenge_ready(loaded, SEAT_A, NULL);
    if (guest_must_see)
        await_guest(request);
    else if (challenge_ready(loaded, SEAT_B, request->origin.message))
        tell_start(request->host, loaded, &request->origin);
    else
        await_challenger(request);
}

void accept_challenge(struct request *request)
{
    struct loaded_game *loaded = request->loaded;
    struct game_row *game = &loaded->game;
    const char *expected = game->seats[SEAT_B].army;
    struct game_seat seat = seat_for_sender(request, expected);
    take_one_of(request, CHOICES("challenge", "invitation", "rematch"));
    if (!expect_invited(request) || !take_own_army(request, &seat.army) || !expect_end(request)) return;
    if (!expect_commitment_seen(request) || !expect_room_for_game(request, false)) return;

    /* Only an invitation moves a game. An answer from a direct chat leaves it where it was offered. */
    bool travels = game->code && origin_is_elsewhere(&request->origin, game);
    if (!travels) seat.venue = game->seats[SEAT_B].venue;
    if (travels && !expect_allowed(request, loaded->variant)) return;
    challenge_take(request->host, loaded, &seat);

    bool is_new_army = !same_text(seat.army, expected);
    if (is_new_army) show_seat_army(request, SEAT_B);
    if (travels && loaded->variant->uses_armies) {
        struct message_builder *builder = answer_new(request);
        show_army(request->host, builder, &game->seats[SEAT_A].person, loaded->armies[SEAT_A],
                  seat.venue.channel);
        answer_with(request, builder);
    }
    begin_once_seen(request, is_new_army, travels);
}

static void withdraw(struct request *request, const char *deed)
{
    const struct game_row *game = &request->loaded->game;
    if (game->tournament) {
        refuse(request,
               "That is a tournament game. Say {ready} to play it, or {tournament leave} to withdraw.");
        return;
    }
    const struct person *other = &game->seats[other_seat(request->seat)].person;
    struct message_builder *builder = answer_new(request);
    message_add_line(builder, "%p %s challenge #%" PRId64, &request->sender, deed, game->number);
    if (other->id && !computer_level(other)) styled_add(&builder->text, ", @%p", other);
    styled_add(&builder->text, ".");
    tell_withdrawal(request->host, request->loaded, builder, &request->origin);
}

void decline_challenge(struct request *request)
{
    const struct game_row *game = &request->loaded->game;
    if (request->is_player)
        withdraw(request, request->seat == SEAT_A && game->stage == GAME_OFFERED ? "cancels" : "declines");
    else if (game->seats[SEAT_B].person.id)
        expect_invited(request);
    else
        refuse(request, "Challenge #%" PRId64 " is open to anyone, so there is no need to decline it.",
               game->number);
}

void cancel_challenge(struct request *request)
{
    bool is_invited =
        request->is_player && request->seat == SEAT_B && request->loaded->game.stage == GAME_OFFERED;
    withdraw(request, is_invited ? "declines" : "cancels");
}

void say_ready(struct request *request)
{
    struct loaded_game *loaded = request->loaded;
    struct game_row *game = &loaded->game;
    const struct person *other = &game->seats[other_seat(request->seat)].person;
    if (!game_waits_for(game, request->seat)) {
        refuse(request, "You are ready already. Game #%" PRId64 " waits for %p.", game->number, other);
        return;
    }
    if (!expect_commitment_seen(request)) return;
    wait_resume(game, wait_clock(request->host, game));
    if (challenge_ready(loaded, request->seat, request->origin.message)) {
        tell_start(request->host, loaded, &request->origin);
        return;
    }
    struct message_builder *builder = answer_new(request);
    message_add_line(builder, "%p is ready. @%p, say {ready #%" PRId64 "} to begin.", &request->sender, other,
                     game->number);
    message_add_button(builder, ACTION_GOOD, "Ready", "ready #%" PRId64, game->number);
    send_to_game(request->host, builder, game, &request->origin);
    wait_follow_vacations(request->host, game);
    loaded_game_save(request->host, loaded);
}
