#include "daemon/chat/output/offers.h"

#include <inttypes.h>

#include "daemon/host/games/house.h"
#include "daemon/text/narration/narration.h"

const struct offer_words offer_words[OFFER_KINDS] = {
    {
        OFFER_DRAW,
        "draw",
        TEMPLATE("{player} offers a draw in game #{game}. {opponent}, <accept> or <decline>."),
        TEMPLATE("{person} declines {player}'s offer of a draw. Game #{game} goes on."),
        TEMPLATE("{player} withdraws the offer of a draw."),
        TEMPLATE("Your offer of a draw stands until {opponent} answers or finishes a turn."),
    },
    {
        OFFER_TAKEBACK,
        "takeback",
        TEMPLATE(
            "{player} asks to take back their last move in game #{game}. {opponent}, <accept> or <decline>."),
        TEMPLATE("{person} declines {player}'s request for a takeback. Game #{game} goes on."),
        TEMPLATE("{player} withdraws the request for a takeback."),
        TEMPLATE("Your request for a takeback stands until {opponent} answers or finishes a turn."),
    },
    {
        OFFER_ABORT,
        "abort",
        TEMPLATE(
            "{player} asks to abort, with no result, in game #{game}. {opponent}, <accept> or <decline>."),
        TEMPLATE("{person} declines {player}'s request to abort. Game #{game} goes on."),
        TEMPLATE("{player} withdraws the request to abort."),
        TEMPLATE("Your request to abort stands until {opponent} answers or finishes a turn."),
    },
    {
        OFFER_HOUSE, "house",
        TEMPLATE("{opponent}: <accept #{game}> allows it, and <decline #{game}> refuses it at no cost."),
        TEMPLATE("{person} declines {player}'s house ability. Game #{game} goes on."),
        TEMPLATE("{player} withdraws the house ability."), NULL, /* a second proposal replaces the first */
    },
};

const struct offer_words *words_for_offer(unsigned offer)
{
    const struct offer_words *words = offer_words;
    while (words->offer != offer)
        words++;
    return words;
}

static void add_proposal(struct buffer *text, const char *template, const struct game_event *event,
                         const struct game_state *state)
{
    const struct proposal *proposal = event->proposal;
    struct buffer changes = {.arena = text->arena};
    narrate_house_changes(&changes, state, proposal->changes, proposal->count);
    say_line(text, WORDS_FROM(template, PERSON("person", &event->by),
                              PERSON("player", &event->loaded->game.seats[event->seat].person),
                              STYLED("changes", buffer_text(&changes))));
    say(text, proposal->spends_turn ? WORDS("That uses up the turn.") : WORDS("That uses up no turn."));
}

void add_house_ability(struct buffer *text, const struct game_event *event)
{
    add_proposal(text, TEMPLATE("{person} allows {player}'s house ability: {changes}."), event,
                 event->before);
}

/* Whoever must answer the offer, or has had theirs declined, is notified. */
static void add_offer_line(struct buffer *text, const char *template, const struct game_event *event)
{
    const struct game_row *game = &event->loaded->game;
    say_line(text, WORDS_FROM(template,
                              PERSON_OR_MENTION("player", &game->seats[event->seat].person,
                                                event->type == OFFER_DECLINED),
                              MENTION("opponent", &game->seats[other_seat(event->seat)].person),
                              PERSON("person", &event->by), NUMBER("game", game->number)));
}

void announce_offer_made(struct host *host, const struct game_event *event, const struct origin *origin)
{
    const struct game_row *game = &event->loaded->game;
    const struct offer_words *words = words_for_offer(event->offer);
    struct message_builder *builder = message_new(host, game->number);
    if (event->proposal)
        add_proposal(&builder->text, TEMPLATE("{player} proposes a house ability: {changes}."), event,
                     &event->loaded->state);
    add_offer_line(&builder->text, words->made, event);
    message_add_button(builder, ACTION_GOOD,
                       event->proposal ? WORDS_IN("button", "Allow") : WORDS_IN("button", "Accept"),
                       "accept #%" PRId64 " %s ~%" PRId64, game->number, words->keyword, game->offers_made);
    message_add_button(builder, ACTION_DANGER,
                       event->proposal ? WORDS_IN("button", "Refuse") : WORDS_IN("button", "Decline"),
                       "decline #%" PRId64 " %s ~%" PRId64, game->number, words->keyword, game->offers_made);
    send_to_game(host, builder, game, origin);
}

void announce_offer_declined(struct host *host, const struct game_event *event, const struct origin *origin)
{
    const struct game_row *game = &event->loaded->game;
    struct message_builder *builder = message_new(host, game->number);
    if (event->by.id)
        add_offer_line(&builder->text, words_for_offer(event->offer)->declined, event);
    else
        say(&builder->text, WORDS("{opponent} declines the draw, and plays on.",
                                  PERSON("opponent", &game->seats[other_seat(event->seat)].person)));
    send_to_game(host, builder, game, origin);
}

void announce_offer_withdrawn(struct host *host, const struct game_event *event, const struct origin *origin)
{
    struct message_builder *builder = message_new(host, event->loaded->game.number);
    add_offer_line(&builder->text, words_for_offer(event->offer)->withdrawn, event);
    send_to_game(host, builder, &event->loaded->game, origin);
}

void announce_ruling_proposed(struct host *host, const struct game_event *event, const struct origin *origin)
{
    const struct game_row *game = &event->loaded->game;
    struct outcome outcome = event->outcome;
    bool is_void = outcome.closing == CLOSED_ABORTED;
    const char *template = outcome.winner ? TEMPLATE("{person} would rule that {player} wins game #{game}.")
                           : is_void      ? TEMPLATE("{person} would rule that game #{game} is void.")
                                          : TEMPLATE("{person} would rule that game #{game} is a draw.");
    const char *result = outcome.winner == 1   ? "1-0"
                         : outcome.winner == 2 ? "0-1"
                         : is_void             ? "void"
                                               : "draw";
    struct message_builder *builder = message_new(host, game->number);
    say(&builder->text,
        WORDS_FROM(template, PERSON("person", &event->by), PERSON("player", &game->seats[event->seat].person),
                   NUMBER("game", game->number)));
    say_line(
        &builder->text,
        WORDS("The game is between two communities, so it goes on unless a moderator of {opponent}'s agrees "
              "before the next turn is played: <adjudicate #{game} {result}>",
              PERSON("opponent", &game->seats[other_seat(event->seat)].person), NUMBER("game", game->number),
              TEXT("result", result)));
    send_to_game(host, builder, game, origin);
}
