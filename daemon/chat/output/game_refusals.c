#include "daemon/chat/output/game_refusals.h"

#include <inttypes.h>

#include "daemon/chat/output/offers.h"
#include "daemon/host/games/seat_kinds.h"
#include "daemon/render/captions.h"
#include "daemon/text/chess_words.h"
#include "daemon/text/narration/narration.h"
#include "daemon/text/setup_faults.h"

static const char before_commitment[] =
    TEMPLATE("That was sent before I had posted the dice commitment, so it cannot seed the dice. "
             "Please say <{command}> again.");

/* add_game_refusal() has the slots that these may use. */
static const char *const templates[GAME_REFUSAL_COUNT] = {
    [REFUSED_NOT_VISIBLE] = TEMPLATE("There is no game #{game} here. <games> lists yours."),
    [REFUSED_NOT_A_PLAYER] =
        TEMPLATE("Game #{game} is between {challenger} and {guest}. <play> starts one of your own."),
    [REFUSED_CLOSED] = TEMPLATE("Game #{game} is over."),
    [REFUSED_NOT_BEGUN] = TEMPLATE("Game #{game} has not begun: it waits for {awaited} to say <ready>."),
    [REFUSED_BEGUN] = TEMPLATE("Game #{game} has begun already."),
    [REFUSED_NOT_OVER] = TEMPLATE("Game #{game} is not over yet."),
    [REFUSED_NOT_YOUR_TURN] = TEMPLATE("It is not your turn: game #{game} waits for {awaited}."),
    [REFUSED_STALE_POSITION] =
        TEMPLATE("That is from an earlier turn. Use the newest message, or <board #{game}>."),
    [REFUSED_STALE_DRAFT] = TEMPLATE("Your turn has changed since that was offered, so I did not play it."),
    [REFUSED_AWAITS_MODERATOR] = TEMPLATE("Time has run out in game #{game}, and it waits for a moderator "
                                          "who is not playing to <adjudicate> it."),
    [REFUSED_RULING_ON_RIVAL] = TEMPLATE("You play in the tournament of game #{game}, so you cannot rule on "
                                         "it. Ask a moderator or an arbiter who does not play."),
    [REFUSED_NOT_PAUSED] = TEMPLATE("Game #{game} is not paused."),
    [REFUSED_CLOCKS_OF_TWO_COMMUNITIES] = TEMPLATE(
        "Game #{game} is between two communities, so the moderators of one cannot change its clocks."),
    [REFUSED_TIME_TO_ADD] = TEMPLATE("The time to add is from 1 second to 14 days."),
    [REFUSED_NO_CLOCK_TO_ADD_TO] = TEMPLATE("Game #{game} has no such clock. With a time for each turn, only "
                                            "the player to move can be given more."),
    [REFUSED_PAUSED] =
        TEMPLATE("Game #{game} is paused, and its clocks stand still. I will tell you when it goes on."),
    [REFUSED_OLDER_THAN_POSITION] =
        TEMPLATE("That was held up on its way here, and game #{game} has moved on since, so I did not play "
                 "it. Look at the <board #{game}>, and send your move again."),
    [REFUSED_STALE_OFFER] = TEMPLATE("That is from an earlier offer. Use the newest message."),

    [REFUSED_CHANNEL_FULL] = TEMPLATE(
        "So many live games are being played in this channel that I could not show your turns within "
        "{duration}. Play in a thread or another channel, or with a clock for each turn, such as `1h`. A "
        "moderator can give every game a thread: <channel threads on>"),
    [REFUSED_NETWORK_FULL] = TEMPLATE(
        "My server lets me post too slowly to show another live game's turns within {duration}. Play "
        "beside the other live games, or with a clock for each turn, such as `1h`. My operator can have "
        "the server's rate limit lifted for me."),
    [REFUSED_OWN_OPPONENT] = TEMPLATE("You cannot play yourself. Name someone else, or <play computer>."),
    [REFUSED_NO_SUCH_LEVEL] = TEMPLATE("The computer's levels go from 1, a beginner, to {amount}."),
    [REFUSED_NO_SUCH_CLOCK] = TEMPLATE("That clock is too short or too long. See <help play>."),
    [REFUSED_NO_ARMIES] = TEMPLATE("{Variant} has no armies."),
    [REFUSED_BAD_ARMY] =
        TEMPLATE("That army can no longer be read. Save it again, or choose another: <army list>"),
    [REFUSED_NEEDLESS_INVITATION] = TEMPLATE("The computer needs no invitation."),
    [REFUSED_NOBODY_TO_SEE] =
        TEMPLATE("Nobody else can see this chat. <play {name} invite> gives a code to pass on, and "
                 "<play {name} computer> needs nobody else."),
    [REFUSED_VARIANT_BARRED] =
        TEMPLATE("{Variant} is not played in this channel. Its moderators allow: `{text}`."),
    [REFUSED_VARIANT_BARRED_THERE] =
        TEMPLATE("{Variant} is no longer played in a channel that this game would be in. "
                 "<play {name} invite> gives a code that works anywhere else."),
    [REFUSED_TAKES_NO_FEN] = TEMPLATE("{Variant} cannot begin from a FEN."),
    [REFUSED_BAD_FEN] = TEMPLATE("That position will not do. {fault}"),
    [REFUSED_FINISHED_FEN] = TEMPLATE("In that position the game is over already ({ending})."),
    [REFUSED_BEFORE_RESTORE_POST] =
        TEMPLATE("I have been restored, and that came before my new post about game #{game}. "
                 "Please look at that post, and then send it again."),
    [REFUSED_UNCONFIRMED] = TEMPLATE("That was sent before I was restored. Please send it again."),
    [REFUSED_OWN_CHALLENGE] = TEMPLATE(
        "That is your own challenge. <cancel> withdraws it, and <play {name} computer> needs nobody else."),
    [REFUSED_NOT_INVITED] = TEMPLATE("Challenge #{game} is for {guest}. <play> makes one of your own."),
    [REFUSED_OLDER_THAN_COMMITMENT] = before_commitment,
    [REFUSED_COMMITMENT_ON_ITS_WAY] = before_commitment,
    [REFUSED_COMMITMENT_UNPOSTED] = before_commitment,
    [REFUSED_OPEN_TO_ANYONE] =
        TEMPLATE("Challenge #{game} is open to anyone, so there is no need to decline it."),
    [REFUSED_TOURNAMENT_PAIRING] =
        TEMPLATE("That is a tournament game. Say <ready> to play it, or <tournament leave> to withdraw."),
    [REFUSED_READY_ALREADY] = TEMPLATE("You are ready already. Game #{game} waits for {opponent}."),
    [REFUSED_REMATCH_EXISTS] = TEMPLATE("The rematch is game #{game}."),

    [REFUSED_ILLEGAL_TURN] = TEMPLATE("That cannot be played here. <moves> lists what can."),
    [REFUSED_NOTHING_TO_CONFIRM] = TEMPLATE("No turn waits to be confirmed. Send your move first."),
    [REFUSED_TURN_UNFINISHED] = TEMPLATE("Your turn is not finished yet. <moves> lists what can come next."),
    [REFUSED_NOTHING_TO_UNDO] =
        TEMPLATE("You have no unfinished turn to undo. To have a finished one back, ask for a <takeback>."),
    [REFUSED_NO_HINTS] =
        TEMPLATE("Hints are for games against the computer. <moves> lists what you can play."),
    [REFUSED_TURN_FINISHED] = TEMPLATE("Your turn is ready to <confirm>. To choose again, <undo> it first."),
    [REFUSED_HINT_PENDING] = TEMPLATE("A hint is on its way."),
    [REFUSED_POSITION_IN_PLAY] = TEMPLATE("People are playing that very position now, so the computer will "
                                          "not help with it. Ask again when their game has moved on."),
    [REFUSED_REVIEW_IN_PLAY] =
        TEMPLATE("Game #{game} is still being played. I can review it when it is over."),
    [REFUSED_NOTHING_TO_REVIEW] =
        TEMPLATE("Game #{game} ended before its first turn did, so there is nothing to review."),
    [REFUSED_REVIEW_PENDING] =
        TEMPLATE("I am reviewing #{game} just now. In half a minute, <review #{game}> will show it."),
    [REFUSED_OTHER_REVIEW_PENDING] =
        TEMPLATE("I am reviewing another game for you. Ask again when that has come."),
    [REFUSED_TOO_MANY_REVIEWS] = TEMPLATE("You have had as many new reviews this hour as my operator allows. "
                                          "Those already made can still be shown."),
    [REFUSED_PLAN_WITH_DICE] =
        TEMPLATE("A game with dice has no conditional moves, since the roll is not known."),
    [REFUSED_PLAN_ON_OWN_TURN] = TEMPLATE("It is your turn in game #{game}. Move first."),
    [REFUSED_PLAN_UNANSWERED] =
        TEMPLATE("Give your answer to each of your opponent's moves, as in <if Nf6 then e5>."),
    [REFUSED_TOO_MANY_PLANS] =
        TEMPLATE("A game holds at most {amount} of your conditional lines. <if clear> drops them all."),

    [REFUSED_NO_DRAWS] = TEMPLATE("{Variant} has no draws. Play on, or <resign>."),
    [REFUSED_NO_CLAIM] =
        TEMPLATE("That brings no draw to claim, so I have not played it. A claim needs a whole turn that "
                 "brings a position "
                 "for the third time, or the 100th quiet turn. <draw #{game}> alone offers a draw."),
    [REFUSED_TAKEBACK_WITH_DICE] =
        TEMPLATE("A game with dice has no takeback, since that would be a way to roll again. "
                 "<undo> drops the steps of a turn that is not finished."),
    [REFUSED_TAKEBACK_IN_TOURNAMENT] = TEMPLATE("A tournament game has no takebacks."),
    [REFUSED_NOTHING_TO_TAKE_BACK] = TEMPLATE("You have made no move to take back."),
    [REFUSED_TOO_MANY_EDITS] = TEMPLATE("Game #{game} has reached its limit of takebacks and house "
                                        "abilities, which is {amount}. Play on without them."),
    [REFUSED_TOURNAMENT_ABORT] = TEMPLATE(
        "Only a moderator who is not playing in it can abort a tournament game. You can <draw> or <resign>."),
    [REFUSED_NOT_CONSIDERED] =
        TEMPLATE("It is too late to abort. You can <resign>: a game against the computer is never rated."),
    [REFUSED_NO_SUCH_OFFER] = TEMPLATE("No such offer stands. One lapses when a turn is played instead."),
    [REFUSED_SEVERAL_OFFERS] = TEMPLATE("Which offer?"),
    [REFUSED_NO_HOUSE_ABILITIES] =
        TEMPLATE("Nobody in #{game} has a house ability. They belong to home-made armies in Chess Evolved."),
    [REFUSED_NO_TURN_TO_SPEND] =
        TEMPLATE("It is not your turn, so you have none to spend. Wait, or use <house keep>."),
    [REFUSED_PROPOSAL_WAITING] =
        TEMPLATE("{opponent}'s proposal is waiting for you: <accept> or <decline> it first."),

    [REFUSED_NO_CROWD_HERE] = TEMPLATE("Vote chess needs a channel, with people in it to vote."),
    [REFUSED_NO_SUCH_WINDOW] =
        TEMPLATE("A vote lasts from 10 seconds to 3 days, as in `window 30s` or `window 6h`."),
    [REFUSED_HALVES_WITH_OPPONENT] =
        TEMPLATE("The two halves play each other, so there is no seat for an opponent."),
    [REFUSED_TOO_MANY_CROWD_GAMES] =
        TEMPLATE("This channel has as many games to vote in as it may: {amount}. Finish one first."),
    [REFUSED_NOT_SPONSOR] =
        TEMPLATE("Only whoever entered the channel in game #{game}, or a moderator, can withdraw it."),
    [REFUSED_NOT_FOR_CROWDS] =
        TEMPLATE("That cannot be done in vote chess. You can vote for a turn, to <resign> or for a <draw>."),
    [REFUSED_NOT_A_VOTER] =
        TEMPLATE("You have a seat of your own in game #{game}, so you cannot vote in it."),
    [REFUSED_OTHER_SIDES_VOTE] =
        TEMPLATE("You have voted for the other side in game #{game}, and nobody votes on both."),
    [REFUSED_VOTE_LATE] = TEMPLATE("That vote came after the window had closed, so it does not count."),
    [REFUSED_NO_SUCH_PROPOSAL] =
        TEMPLATE("No proposal has that number. <vote #{game}> shows the leading ones."),
    [REFUSED_TOO_MANY_PROPOSALS] = TEMPLATE("You have made as many proposals for this turn as one voter may: "
                                            "{amount}. You can still back any that stands: <vote #{game}>"),

    [REFUSED_NOT_ITS_MODERATOR] = TEMPLATE("Game #{game} can be adjudicated only in its own channel."),
    [REFUSED_RULING_ON_CHALLENGE] = TEMPLATE("Game #{game} has not begun. <abort #{game}> calls it off."),
    [REFUSED_RULING_ON_OWN_GAME] = TEMPLATE(
        "You play in that game. Ask another moderator, or offer your opponent a <draw> or to <abort>."),
    [REFUSED_RULING_OF_DRAW] = TEMPLATE("{Variant} has no draws. Name a winner, or say `void`."),
    [REFUSED_RULING_STANDS] =
        TEMPLATE("That ruling has been made here already. Game #{game} is between two communities, so it "
                 "waits for a moderator of the other."),
    [REFUSED_OTHER_SIDES_TO_ALLOW] =
        TEMPLATE("Game #{game} is between two communities, so only the other player or one of their "
                 "moderators can allow that."),

    [REFUSED_NOT_ON_VACATION] =
        TEMPLATE("You are not on vacation. <vacation 5d> stops your per-turn clocks for five days."),
    [REFUSED_NO_ALLOWANCE] = TEMPLATE("You have no vacation allowance left this year."),
    [REFUSED_VACATION_LENGTH] = TEMPLATE(
        "A vacation lasts from 1 hour to what is left of your allowance this year, which is {duration}."),
};

/* Some codes are put another way, by the state of the game. */
static const char *template_for(const struct game_refusal *refusal, const struct game_row *game)
{
    bool is_open_to_anyone = !game->seats[SEAT_B].person.id, is_offered = game->stage == GAME_OFFERED;
    enum game_refusal_code code = refusal->code;
    if (code == REFUSED_NOT_A_PLAYER && is_open_to_anyone)
        return TEMPLATE("Challenge #{game} is {challenger}'s. To play in it: <accept #{game}>");
    if (code == REFUSED_CLOSED && game->stage == GAME_WITHDRAWN)
        return TEMPLATE("Challenge #{game} is no longer open. <play> makes a new one.");
    if (code == REFUSED_NOT_BEGUN && is_open_to_anyone)
        return TEMPLATE("Game #{game} has not begun: it waits for someone to <accept>.");
    if (code == REFUSED_NOT_BEGUN && is_offered)
        return TEMPLATE("Game #{game} has not begun: it waits for {awaited} to say <accept>.");
    if (code == REFUSED_NOT_YOUR_TURN && game_plays_by_itself(game))
        return TEMPLATE("It is not your turn: the computer is thinking.");
    if (code == REFUSED_REMATCH_EXISTS && is_offered)
        return TEMPLATE("You have asked already: challenge #{game} waits for {guest}.");
    if (code == REFUSED_REMATCH_EXISTS && game->stage == GAME_SET_UP)
        return TEMPLATE("The rematch is game #{game}. It waits for `ready`.");
    if (code == REFUSED_NOTHING_TO_UNDO && game->tournament)
        return TEMPLATE("You have no unfinished turn to undo, and a finished one stands in a tournament.");
    if (code == REFUSED_NOTHING_TO_UNDO && refusal->variant->dice > 0)
        return TEMPLATE(
            "You have no unfinished turn to undo, and a finished one stands in a game with dice.");
    if (code == REFUSED_NOT_CONSIDERED && game->vote_window)
        return TEMPLATE("Vote chess has no takebacks and no house abilities.");
    if (code == REFUSED_NOTHING_TO_UNDO && game->vote_window)
        return TEMPLATE("You have no unfinished turn to undo. A voter can vote again, or use <vote cancel>.");
    if (code == REFUSED_NOT_CONSIDERED && refusal->offers == OFFER_HOUSE)
        return TEMPLATE("The computer refuses house abilities, since it cannot read them. That costs you "
                        "nothing: play on.");
    return code == REFUSED_OFFER_STANDS ? words_for_offer(refusal->offers)->stands : templates[code];
}

/* A FEN in which the rules find no fault is refused for its material. */
static const char *fen_fault_words(const struct game_refusal *refusal)
{
    return refusal->amount == SETUP_OK
               ? UNWORDED(
                     "In this game a side may have only what its usual pieces and eight pawns could become.")
               : setup_fault_words((enum setup_fault)refusal->amount);
}

static void add_from_table(struct buffer *text, const struct game_refusal *refusal,
                           const struct game_row *game, enum seat seat, const char *command)
{
    const struct variant *variant = refusal->variant;
    say_line(
        text,
        WORDS_FROM(
            template_for(refusal, game), NUMBER("game", game->number),
            PERSON("challenger", &game->seats[SEAT_A].person), PERSON("guest", &game->seats[SEAT_B].person),
            PERSON("awaited", &game->seats[game_awaited_seat(game)].person),
            PERSON("opponent", &game->seats[other_seat(seat)].person),
            STYLED("variant", variant ? variant_title(variant) : ""),
            TEXT("name", variant ? variant->name : ""), TEXT("command", command), TEXT("text", refusal->text),
            STYLED("fault", refusal->code == REFUSED_BAD_FEN ? fen_fault_words(refusal) : NULL),
            STYLED("ending",
                   refusal->code == REFUSED_FINISHED_FEN ? caption_reason(ending_find(refusal->text)) : NULL),
            NUMBER("amount", refusal->amount), DURATION("duration", refusal->amount)));
}

void add_game_refusal(struct message_builder *builder, const struct game_refusal *refusal,
                      const struct actor *actor, const char *command)
{
    static const struct game_row no_game;
    const struct game_row *game = refusal->loaded ? &refusal->loaded->game : &no_game;
    struct buffer *text = &builder->text;
    enum seat seat;
    bool is_to_act = seat_of_actor(game, actor, &seat) && game->stage == GAME_PLAYING && game->to_act == seat;
    /* A voter has no seat, and so would be told to wait for their own crowd. */
    if (refusal->code == REFUSED_READY_ALREADY) seat = other_seat(game_awaited_seat(game));
    if (refusal->code == REFUSED_TOO_MANY_CHALLENGES)
        say(text, PLURAL("You have {count} open challenge, which is the limit. <cancel> one first.",
                         "You have {count} open challenges, which is the limit. <cancel> one first.",
                         refusal->amount));
    else if (refusal->code == REFUSED_TOO_MANY_WAITING)
        say(text,
            PLURAL("They have {count} challenge waiting, which is the limit. Ask them to challenge you.",
                   "They have {count} challenges waiting, which is the limit. Ask them to challenge you.",
                   refusal->amount));
    else if (refusal->code == REFUSED_TOO_MANY_GAMES)
        say(text, PLURAL("You have {count} open game, which is the limit. Finish one first: <games>",
                         "You have {count} open games, which is the limit. Finish one first: <games>",
                         refusal->amount));
    else if (refusal->code == REFUSED_DRAW_TOO_SOON)
        say(text, PLURAL("You have offered a draw lately, so I have not passed this on. Your opponent can "
                         "still offer one, and you can again after {count} more turn of your own.",
                         "You have offered a draw lately, so I have not passed this on. Your opponent can "
                         "still offer one, and you can again after {count} more turns of your own.",
                         refusal->amount));
    else if (refusal->code == REFUSED_ILLEGAL_PROPOSAL && refusal->loaded)
        narrate_house_refusal(text, &refusal->loaded->state, &refusal->rule);
    else
        add_from_table(text, refusal, game, seat, command);

    if (refusal->code == REFUSED_STALE_POSITION && is_to_act)
        message_add_button(builder, ACTION_MAIN, WORDS_IN("button", "Take my turn"), "pick #%" PRId64,
                           game->number);
    for (size_t i = 0; refusal->code == REFUSED_SEVERAL_OFFERS && i < OFFER_KINDS; i++) {
        if (!(refusal->offers & offer_words[i].offer)) continue;
        message_break_line(builder);
        add_command_span(text, arena_format(text->arena, "%s #%" PRId64 " %s", command, game->number,
                                            offer_words[i].keyword));
    }
}
