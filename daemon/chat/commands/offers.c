/* Ways out of a game, and the answers to a challenge or an offer. */
#include "daemon/host/games/offers.h"

#include <inttypes.h>
#include <string.h>

#include "daemon/chat/input/command.h"
#include "daemon/chat/input/moves_in_words.h"
#include "daemon/chat/input/own_language.h"
#include "daemon/chat/input/questions.h"
#include "daemon/chat/input/respond.h"
#include "daemon/chat/input/saved_armies.h"
#include "daemon/chat/input/step_questions.h"
#include "daemon/chat/input/turn_input.h"
#include "daemon/chat/output/move_buttons.h"
#include "daemon/chat/output/offers.h"
#include "daemon/host/games/access.h"
#include "daemon/host/games/challenges.h"
#include "daemon/text/narration/narration.h"

/* Reads `army NAME`, or asks which army. Whether this game takes one is for the host to say. */
static bool take_army_choice(struct request *request, struct army_choice *army)
{
    army->is_named = take_if(request, "army");
    if (!army->is_named) return expect_end(request);
    if (!request->loaded->variant->uses_armies) return true;
    if (peek_word(request)) return take_army(request, &army->text) && expect_end(request);
    ask_which_army(request, arena_format(host_arena(request->host), "accept #%" PRId64 " challenge army",
                                         request->loaded->game.number));
    return false;
}

static void accept_challenge(struct request *request)
{
    struct army_choice army = {0};
    take_one_of(request, CHOICES("challenge", "invitation", "rematch"));
    if (expect_game(request, NEED_INVITED) && take_army_choice(request, &army))
        respond_to_new_game(request,
                            host_accept(request->host, request->loaded, request_new_seat(request), army));
}

/* The set of offers that the words leave possible. */
static unsigned take_offers_meant(struct request *request)
{
    unsigned meant = ALL_OFFERS;
    for (size_t i = 0; i < OFFER_KINDS; i++)
        if (take_if(request, offer_words[i].keyword)) meant &= offer_words[i].offer;
    take_if(request, "offer");
    return meant;
}

static void answer_offer(struct request *request, bool accepts)
{
    unsigned meant = take_offers_meant(request);
    if (expect_end(request))
        respond(request,
                host_answer_offer(request->host, request->loaded, request_actor(request), meant, accepts));
}

/* A challenge's buttons outlast it, and must not answer an offer of a draw. */
static bool is_about_challenge(struct request *request)
{
    take_one_of(request, CHOICES("the", "your", "my", "it"));
    return take_if(request, "challenge") || request->loaded->game.stage != GAME_PLAYING;
}

static void accept_whichever(struct request *request)
{
    if (!is_about_challenge(request))
        answer_offer(request, true);
    else if (request->loaded->game.stage == GAME_OFFERED)
        accept_challenge(request);
    else if (expect_game(request, NEED_UNBEGUN) && expect_game(request, NEED_SEAT) && expect_end(request))
        respond(request, host_ready(request->host, request->loaded, request_actor(request)));
}

static bool expect_challenge_named(struct request *request)
{
    take_if(request, "rematch");
    return expect_end(request);
}

static void decline(struct request *request)
{
    if (!is_about_challenge(request))
        answer_offer(request, false);
    else if (expect_challenge_named(request))
        respond(request, host_decline_challenge(request->host, request->loaded, request_actor(request)));
}

static void withdraw_offer(struct request *request)
{
    unsigned meant = take_offers_meant(request);
    if (expect_end(request))
        respond(request, host_withdraw_offer(request->host, request->loaded, request_actor(request), meant));
}

static void cancel(struct request *request)
{
    if (!is_about_challenge(request))
        withdraw_offer(request);
    else if (expect_challenge_named(request))
        respond(request, host_cancel_challenge(request->host, request->loaded, request_actor(request)));
}

static void play_on(struct request *request)
{
    struct message_builder *builder = refusal_new(request);
    say(&builder->text,
        WORDS("You have not resigned. Game #{game} goes on.", NUMBER("game", request->loaded->game.number)));
    offer_game_buttons(request->host, builder, request->loaded);
    answer_with(request, builder);
}

static void ask_whether_to_resign(struct request *request)
{
    const struct game_row *game = &request->loaded->game;
    struct message_builder *builder = refusal_new(request);
    say(&builder->text, WORDS("Resign game #{game} against {opponent}?", NUMBER("game", game->number),
                              PERSON("opponent", &game->seats[other_seat(request->seat)].person)));
    say_typing(&builder->text, WORDS("Answer `yes` or `no`."));
    const char *yes = arena_format(host_arena(request->host), "resign #%" PRId64 " ^%" PRId64 " confirm",
                                   game->number, game->revision);
    const char *no = arena_format(host_arena(request->host), "resign #%" PRId64 " cancel", game->number);
    struct question *question = question_new(request);
    question_add(question, (struct answer){.word = "yes",
                                           .command = yes,
                                           .label = UNWORDED_IN("button", "Yes, resign"),
                                           .style = ACTION_DANGER});
    question_add(question,
                 (struct answer){.word = "no", .command = no, .label = UNWORDED_IN("button", "Play on")});
    question_ask(question, builder);
    answer_with(request, builder);
}

static void resign(struct request *request)
{
    if (take_if(request, "cancel")) {
        play_on(request);
        return;
    }
    /* A button is easily pressed by mistake, and `resign?` may be a question or a taunt. A vote can be
     * changed. */
    bool is_sure = take_if(request, "confirm") || seat_votes(&request->loaded->game, request->seat) ||
                   (request->message->kind != INCOMING_ACTION && !strchr(request->message->text, '?'));
    if (!expect_end(request)) return;
    if (is_sure)
        respond(request, host_resign(request->host, request->loaded, request_actor(request)));
    else
        ask_whether_to_resign(request);
}

static void claim_with_turn(struct request *request)
{
    struct attempt attempt;
    if (attempt_turn(&attempt, request->loaded, request->rest, alphabets_for(request, request->loaded))) {
        respond(request,
                host_claim_with_turn(request->host, request->loaded, request_actor(request), &attempt.steps));
        return;
    }
    struct message_builder *builder = refusal_new(request);
    if (attempt_asks(&attempt))
        ask_which_step(request, builder, request->rest, &attempt.state, &attempt.reading);
    else
        add_attempt_fault(&builder->text, request, &request->loaded->state, &attempt);
    answer_with(request, builder);
}

static void draw(struct request *request)
{
    take_one_of(request, CHOICES("with", "after", "by"));
    bool has_steps =
        text_is_steps(request->rest, true) || text_is_spoken(&request->loaded->state, request->rest);
    if (has_steps && expect_game(request, NEED_TURN))
        claim_with_turn(request);
    else if (!has_steps && expect_end(request))
        respond(request, host_offer_draw(request->host, request->loaded, request_actor(request)));
}

static void takeback(struct request *request)
{
    respond(request, host_ask_takeback(request->host, request->loaded, request_actor(request)));
}

static void abort_game(struct request *request)
{
    respond(request, host_abort(request->host, request->loaded, request_actor(request)));
}

const struct command offer_commands[] = {
    {
        {"accept", "chess accept", TEMPLATE("Take up a challenge, an invitation or an offer"),
         OPTIONS(GAME_OPTION, {"code", TEMPLATE("An invitation's code"), OPTION_TEXT, .lead = ""},
                 {"army", TEMPLATE("Your army, in Chess Evolved"), OPTION_TEXT, .lead = "army ",
                  .completes = true})},
        .usage = TEMPLATE("[CODE] [army NAME]"),
        .detail = TEMPLATE(
            "If you bring a home-made army, the game waits for the challenger to see it and say ready."),
        .aliases = "allow, yes",
        .topic = TOPIC_START,
        .target = TARGET_OFFER,
        .takes_number = true,
        .run = accept_whichever,
        .suggest = suggest_armies,
    },
    {
        {"decline", "chess decline", TEMPLATE("Turn down a challenge or an offer"), OPTIONS(GAME_OPTION)},
        .usage = TEMPLATE("[draw | takeback | abort | house]"),
        .aliases = "refuse, reject, no",
        .topic = TOPIC_START,
        .target = TARGET_OFFER,
        .takes_number = true,
        .run = decline,
    },
    {
        {"cancel", "chess cancel", TEMPLATE("Withdraw your own challenge or offer"), OPTIONS(GAME_OPTION)},
        .usage = TEMPLATE("[draw | takeback | abort | house]"),
        .topic = TOPIC_START,
        .target = TARGET_OFFERED,
        .takes_number = true,
        .run = cancel,
    },
    {
        {"resign", "chess resign", TEMPLATE("Give up the game"), OPTIONS(GAME_OPTION)},
        .usage = "",
        .aliases = "give up",
        .topic = TOPIC_ENDINGS,
        .target = TARGET_PLAYING,
        .run = resign,
    },
    {
        {"draw", "chess draw", TEMPLATE("Offer, accept or claim a draw, whichever applies"),
         OPTIONS(GAME_OPTION, {"move", TEMPLATE("The move that brings about the draw that you claim"),
                               OPTION_TEXT, .lead = ""})},
        .usage = TEMPLATE("[MOVE]"),
        .detail = TEMPLATE(
            "An offer stands until your opponent finishes a turn, and you can make another after ten turns "
            "of your own. "
            "You may claim at the third repetition, or after 100 turns with no capture or pawn move; "
            "if your next move brings that about, name it. Where nobody can win any more, the game ends at "
            "once."),
        .aliases = "offer draw, claim draw",
        .topic = TOPIC_ENDINGS,
        .target = TARGET_PLAYING,
        .takes_number = true,
        .agrees_to = OFFER_DRAW,
        .run = draw,
    },
    {
        {"takeback", "chess takeback", TEMPLATE("Ask to take back your last move, in a game without dice"),
         OPTIONS(GAME_OPTION)},
        .aliases = "take back",
        .topic = TOPIC_ENDINGS,
        .target = TARGET_PLAYING,
        .agrees_to = OFFER_TAKEBACK,
        .run = takeback,
    },
    {
        {"abort", "chess abort", TEMPLATE("Call a game off, with no result"), OPTIONS(GAME_OPTION)},
        .detail = TEMPLATE(
            "You may do it alone until a lot or roll is out or both have moved. After that it takes both "
            "players, or a moderator who is not playing."),
        .topic = TOPIC_ENDINGS,
        .target = TARGET_OPEN,
        .agrees_to = OFFER_ABORT,
        .run = abort_game,
    },
    {.spec.name = NULL},
};
