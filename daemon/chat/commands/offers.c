/* Ways out of a game, and the answers to any offer. */
#include <inttypes.h>

#include "common/strings.h"
#include "daemon/chat/commands/challenges.h"
#include "daemon/chat/house.h"
#include "daemon/chat/input/game_preconditions.h"
#include "daemon/chat/output/announcements.h"
#include "daemon/chat/output/armies.h"
#include "daemon/chat/output/move_buttons.h"
#include "daemon/computer/computer.h"
#include "daemon/host/games/turns.h"

static void end_game(struct request *request, int winner, enum closing closing,
                     struct message_builder *builder)
{
    tell_ending(request->host, request->loaded, (struct outcome){winner, closing, ENDING_NONE}, builder,
                &request->origin);
}

static void agree_to_draw(struct request *request)
{
    end_game(request, 0, CLOSED_AGREEMENT, NULL);
}

static void agree_to_abort(struct request *request)
{
    end_game(request, 0, CLOSED_ABORTED, NULL);
}

static void take_back_for(struct request *request, enum seat asker)
{
    struct loaded_game *loaded = request->loaded;
    int turns = turns_to_take_back(loaded, asker);
    struct message_builder *builder = answer_new(request);
    message_add_line(builder, "%p lets %p take back %s.", &loaded->game.seats[other_seat(asker)].person,
                     &loaded->game.seats[asker].person,
                     turns == 1 ? "the last move" : "the last move of each side");
    turn_take_back(request->host, loaded, turns);
    tell_change(request->host, loaded, builder, NULL, &request->origin);
}

static void allow_takeback(struct request *request)
{
    take_back_for(request, other_seat(request->seat));
}

static const struct offer {
    enum seat_mark mark;
    const char *word, *noun;
    void (*accept)(struct request *request);
} offers[] = {
    {OFFER_DRAW, "draw", "offer of a draw", agree_to_draw},
    {OFFER_TAKEBACK, "takeback", "request for a takeback", allow_takeback},
    {OFFER_ABORT, "abort", "request to abort", agree_to_abort},
    {OFFER_HOUSE, "house", "house ability", house_allow},
};

static const struct offer *offer_marked(unsigned mark)
{
    for (size_t i = 0; i < COUNT_OF(offers); i++)
        if (offers[i].mark == mark) return &offers[i];
    return NULL;
}

static void make_offer(struct request *request, enum seat_mark mark, const char *deed)
{
    struct game_row *game = &request->loaded->game;
    const struct offer *offer = offer_marked(mark);
    const struct game_seat *other = &game->seats[other_seat(request->seat)];
    if (other->marks & mark) {
        offer->accept(request);
        return;
    }
    if (game->seats[request->seat].marks & mark) {
        refuse(request, "Your %s stands until %p answers or finishes a turn.", offer->noun, &other->person);
        return;
    }
    game->seats[request->seat].marks |= mark;
    game->offers_made++;
    struct message_builder *builder = answer_new(request);
    message_add_line(builder, "%p %s in game #%" PRId64 ". @%p, {accept} or {decline}.", &request->sender,
                     deed, game->number, &other->person);
    message_add_button(builder, ACTION_GOOD, "Accept", "accept #%" PRId64 " %s ~%" PRId64, game->number,
                       offer->word, game->offers_made);
    message_add_button(builder, ACTION_DANGER, "Decline", "decline #%" PRId64 " %s ~%" PRId64, game->number,
                       offer->word, game->offers_made);
    send_to_game(request->host, builder, game, &request->origin);
    loaded_game_save(request->host, request->loaded);
}

/* The one of that seat's standing offers that the command means. */
static const struct offer *take_offer(struct request *request, enum seat seat)
{
    const struct game_row *game = &request->loaded->game;
    unsigned standing = game->seats[seat].marks & ALL_OFFERS;
    for (size_t i = 0; i < COUNT_OF(offers); i++)
        if (take_if(request, offers[i].word)) standing &= offers[i].mark;
    take_if(request, "offer");
    if (!expect_end(request)) return NULL;
    if (offer_marked(standing)) return offer_marked(standing);

    struct message_builder *builder = refusal_new(request);
    message_add_line(builder, "%s",
                     standing ? "Which offer?"
                              : "No such offer stands. One lapses when a turn is played instead.");
    for (size_t i = 0; i < COUNT_OF(offers); i++)
        if (standing & offers[i].mark)
            message_add_line(builder, "{%s #%" PRId64 " %s}", request->command->spec.name, game->number,
                             offers[i].word);
    answer_with(request, builder);
    return NULL;
}

/* The offer that the sender may answer, and who made it. A moderator may settle a house ability. */
static const struct offer *take_others_offer(struct request *request, enum seat *maker)
{
    const struct game_row *game = &request->loaded->game;
    if (request->is_player) return take_offer(request, *maker = other_seat(request->seat));
    *maker = game->seats[SEAT_A].marks & OFFER_HOUSE ? SEAT_A : SEAT_B;
    if (moderates_game(request) && game->seats[*maker].marks & OFFER_HOUSE) {
        take_if(request, "house");
        return expect_end(request) ? offer_marked(OFFER_HOUSE) : NULL;
    }
    expect_player(request);
    return NULL;
}

static void drop_offer(struct request *request, enum seat maker, const struct offer *offer,
                       const struct message_builder *builder)
{
    struct game_row *game = &request->loaded->game;
    game->seats[maker].marks &= ~(unsigned)offer->mark;
    if (offer->mark == OFFER_HOUSE) game->proposal = NULL;
    send_to_game(request->host, builder, game, &request->origin);
    loaded_game_save(request->host, request->loaded);
}

/* A challenge's buttons outlast it, and must not answer an offer of a draw. */
static bool expect_challenge_open(struct request *request)
{
    const struct game_row *game = &request->loaded->game;
    return !take_if(request, "challenge") || game->stage != GAME_PLAYING ||
           refuse(request, "Game #%" PRId64 " has begun already.", game->number);
}

static void accept(struct request *request)
{
    if (!expect_challenge_open(request)) return;
    enum game_stage stage = request->loaded->game.stage;
    enum seat maker;
    const struct offer *offer;
    if (stage == GAME_OFFERED)
        accept_challenge(request);
    else if (stage == GAME_SET_UP && expect_player(request) && expect_end(request))
        say_ready(request);
    else if (stage == GAME_PLAYING && (offer = take_others_offer(request, &maker)))
        offer->accept(request);
}

static void decline(struct request *request)
{
    if (!expect_challenge_open(request)) return;
    const struct game_row *game = &request->loaded->game;
    if (game->stage != GAME_PLAYING) {
        take_if(request, "rematch");
        if (expect_end(request)) decline_challenge(request);
        return;
    }
    enum seat maker;
    const struct offer *offer = take_others_offer(request, &maker);
    if (!offer) return;
    struct message_builder *builder = answer_new(request);
    message_add_line(builder, "%p declines @%p's %s. Game #%" PRId64 " goes on.", &request->sender,
                     &game->seats[maker].person, offer->noun, game->number);
    drop_offer(request, maker, offer, builder);
}

static void cancel(struct request *request)
{
    if (!expect_challenge_open(request)) return;
    if (request->loaded->game.stage != GAME_PLAYING) {
        take_if(request, "rematch");
        if (expect_end(request)) cancel_challenge(request);
        return;
    }
    const struct offer *offer = take_offer(request, request->seat);
    if (!offer) return;
    struct message_builder *builder = answer_new(request);
    message_add_line(builder, "%p withdraws the %s.", &request->sender, offer->noun);
    drop_offer(request, request->seat, offer, builder);
}

static void play_on(struct request *request)
{
    struct message_builder *builder = refusal_new(request);
    message_add_line(builder, "You have not resigned. Game #%" PRId64 " goes on.",
                     request->loaded->game.number);
    offer_game_buttons(builder, request->loaded);
    answer_with(request, builder);
}

static void resign(struct request *request)
{
    const struct game_row *game = &request->loaded->game;
    if (take_if(request, "cancel")) {
        play_on(request);
        return;
    }
    bool is_sure = take_if(request, "confirm") || request->message->kind != INCOMING_ACTION;
    if (!expect_end(request)) return;
    if (is_sure) {
        end_game(request, player_of_seat(game, other_seat(request->seat)), CLOSED_RESIGNATION, NULL);
        return;
    }
    /* A button is easily pressed by mistake. */
    struct message_builder *builder = refusal_new(request);
    message_add_line(builder, "Resign game #%" PRId64 " against %p?", game->number,
                     &game->seats[other_seat(request->seat)].person);
    message_add_button(builder, ACTION_DANGER, "Yes, resign", "resign #%" PRId64 " ^%" PRId64 " confirm",
                       game->number, game->revision);
    message_add_button(builder, ACTION_PLAIN, "Play on", "resign #%" PRId64 " cancel", game->number);
    answer_with(request, builder);
}

static void draw(struct request *request)
{
    const struct loaded_game *loaded = request->loaded;
    const struct game_row *game = &loaded->game;
    bool is_offered = game->seats[other_seat(request->seat)].marks & OFFER_DRAW;
    if (!loaded->variant->allows_draws)
        refuse(request, "%s has no draws. Play on, or {resign}.", loaded->variant->title);
    else if (!is_offered && game_draw_claim(&loaded->state) != ENDING_NONE)
        end_game(request, 0, CLOSED_CLAIM, NULL);
    else if (!game_has_computer(game))
        make_offer(request, OFFER_DRAW, "offers a draw");
    else if (computer_accepts_draw(&loaded->state, player_of_seat(game, SEAT_B)))
        agree_to_draw(request);
    else
        answer(request, "%p declines the draw, and plays on.", &game->seats[SEAT_B].person);
}

static void takeback(struct request *request)
{
    const struct loaded_game *loaded = request->loaded;
    bool is_asked = loaded->game.seats[other_seat(request->seat)].marks & OFFER_TAKEBACK;
    if (loaded->variant->dice > 0)
        refuse(request, "A game with dice has no takeback, since that would be a way to roll again. "
                        "{undo} drops the steps of a turn that is not finished.");
    else if (!is_asked && turns_to_take_back(loaded, request->seat) == 0)
        refuse(request, "You have made no move to take back.");
    else if (game_has_computer(&loaded->game))
        take_back_for(request, request->seat);
    else
        make_offer(request, OFFER_TAKEBACK, "asks to take back their last move");
}

/* A moderator who plays in the game is a player like any other: otherwise they could roll again. */
static void abort_game(struct request *request)
{
    const struct game_row *game = &request->loaded->game;
    bool is_challenge = game->stage != GAME_PLAYING && !game->tournament;
    if (request->is_player && game->stage != GAME_PLAYING) {
        cancel_challenge(request);
    } else if (!request->is_player || game_may_be_dropped(request->loaded)) {
        struct message_builder *builder = answer_new(request);
        message_add_line(builder, "%p calls off %s #%" PRId64 ".", &request->sender,
                         is_challenge ? "challenge" : "game", game->number);
        if (is_challenge)
            tell_withdrawal(request->host, request->loaded, builder, &request->origin);
        else
            end_game(request, 0, CLOSED_ABORTED, builder);
    } else if (game->tournament) {
        refuse(request, "Only a moderator who is not playing in it can abort a tournament game. You can "
                        "{draw} or {resign}.");
    } else if (game_has_computer(game)) {
        refuse(request,
               "It is too late to abort. You can {resign}: a game against the computer is never rated.");
    } else {
        make_offer(request, OFFER_ABORT, "asks to abort, with no result,");
    }
}

const struct command offer_commands[] = {
    {
        {"accept", "chess accept", "Take up a challenge, an invitation or an offer",
         OPTIONS(GAME_OPTION, {"code", "An invitation's code", OPTION_TEXT, .lead = ""},
                 {"army", "Your army, in Chess Evolved", OPTION_TEXT, .lead = "army ", .completes = true})},
        .usage = "[CODE] [army NAME]",
        .detail = "If you bring a home-made army, the game waits for the challenger to see it and say ready.",
        .aliases = "allow, yes",
        .topic = TOPIC_START,
        .target = TARGET_OFFER,
        .takes_number = true,
        .run = accept,
        .suggest = suggest_armies,
    },
    {
        {"decline", "chess decline", "Turn down a challenge or an offer", OPTIONS(GAME_OPTION)},
        .usage = "[draw | takeback | abort | house]",
        .aliases = "refuse, reject, no",
        .topic = TOPIC_START,
        .target = TARGET_OFFER,
        .takes_number = true,
        .run = decline,
    },
    {
        {"cancel", "chess cancel", "Withdraw your own challenge or offer", OPTIONS(GAME_OPTION)},
        .usage = "[draw | takeback | abort | house]",
        .topic = TOPIC_START,
        .target = TARGET_OFFERED,
        .takes_number = true,
        .run = cancel,
    },
    {
        {"resign", "chess resign", "Give up the game", OPTIONS(GAME_OPTION)},
        .usage = "",
        .aliases = "give up",
        .topic = TOPIC_ENDINGS,
        .target = TARGET_PLAYING,
        .run = resign,
    },
    {
        {"draw", "chess draw", "Offer, accept or claim a draw, whichever applies", OPTIONS(GAME_OPTION)},
        .detail =
            "An offer stands until your opponent finishes a turn. You may claim at the third repetition, "
            "or after 100 turns with no capture or pawn move.",
        .aliases = "offer draw, claim draw",
        .topic = TOPIC_ENDINGS,
        .target = TARGET_PLAYING,
        .agrees_to = OFFER_DRAW,
        .run = draw,
    },
    {
        {"takeback", "chess takeback", "Ask to take back your last move, in a game without dice",
         OPTIONS(GAME_OPTION)},
        .aliases = "take back",
        .topic = TOPIC_ENDINGS,
        .target = TARGET_PLAYING,
        .agrees_to = OFFER_TAKEBACK,
        .run = takeback,
    },
    {
        {"abort", "chess abort", "Call a game off, with no result", OPTIONS(GAME_OPTION)},
        .detail =
            "You may do it alone until a lot or roll is out or both have moved. After that it takes both "
            "players, or a moderator who is not playing.",
        .topic = TOPIC_ENDINGS,
        .target = TARGET_OPEN,
        .agrees_to = OFFER_ABORT,
        .run = abort_game,
    },
    {.spec.name = NULL},
};
