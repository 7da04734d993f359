#include "daemon/chat/output/challenges.h"

#include <inttypes.h>

#include "common/strings.h"
#include "daemon/chat/output/announcements.h"
#include "daemon/chat/output/armies.h"
#include "daemon/chat/output/board_view.h"
#include "daemon/chat/output/votes.h"
#include "daemon/host/games/seat_kinds.h"
#include "daemon/text/army_names.h"
#include "daemon/text/chess_words.h"
#include "daemon/text/clock_words.h"

void offer_ready_button(struct message_builder *builder, const struct game_row *game)
{
    message_add_button(builder, ACTION_GOOD, WORDS_IN("button", "Ready"), "ready #%" PRId64, game->number);
}

static void offer_answers(struct message_builder *builder, const struct loaded_game *loaded)
{
    int64_t number = loaded->game.number;
    message_add_button(builder, ACTION_GOOD, WORDS_IN("button", "Accept"), "accept #%" PRId64 " challenge",
                       number);
    if (loaded->variant->uses_armies)
        message_add_button(builder, ACTION_GOOD, WORDS_IN("button", "Accept with another army"),
                           "accept #%" PRId64 " challenge army", number);
    if (loaded->game.seats[SEAT_B].person.id)
        message_add_button(builder, ACTION_DANGER, WORDS_IN("button", "Decline"),
                           "decline #%" PRId64 " challenge", number);
}

static void add_small_line(struct buffer *text, const struct sentence *sentence)
{
    if (text->length > 0) buffer_add_char(text, '\n');
    styled_toggle(text, STYLE_SMALL);
    sentence_add(text, sentence);
    styled_toggle(text, STYLE_SMALL);
}

void add_commitment(struct buffer *text, const struct signed_commitment *commitment)
{
    if (!commitment || !*commitment->commitment.hex) return;
    add_small_line(text,
                   WORDS("Dice commitment: `{commitment}`", TEXT("commitment", commitment->commitment.hex)));
    add_small_line(text, WORDS("Signature: `{signature}`", TEXT("signature", commitment->signature.hex)));
}

void tell_challenge(struct host *host, const struct loaded_game *loaded, struct message_builder *builder,
                    const struct signed_commitment *commitment, const struct origin *origin)
{
    const struct game_row *game = &loaded->game;
    add_commitment(&builder->text, commitment);
    if (game->stage == GAME_OFFERED)
        offer_answers(builder, loaded);
    else
        offer_ready_button(builder, game);
    /* A defender who pressed it would lose their rung. */
    if (!game->tournament && !game_is_for_rung(game))
        message_add_button(builder, ACTION_PLAIN, WORDS_IN("button", "Cancel"),
                           "cancel #%" PRId64 " challenge", game->number);
    message_add_button(builder, ACTION_PLAIN, WORDS_IN("button", "Rules"), "rules %s", game->variant);
    message_mark_prompt(builder, game);
    if (commitment && *commitment->commitment.hex) builder->purpose = PURPOSE_COMMITMENT;
    builder->is_silent = game->stage == GAME_OFFERED && game->seats[SEAT_A].marks & MARK_UNWANTED;
    send_to_game(host, builder, game, origin);
}

static void add_who_challenges(struct buffer *text, const struct loaded_game *loaded)
{
    const struct game_row *game = &loaded->game;
    const struct person *opponent = &game->seats[SEAT_B].person;
    const char *template =
        game->rematch_of ? TEMPLATE("{challenger} asks {opponent} for a rematch at *{variant}*.")
        : game_is_for_rung(game)
            ? TEMPLATE(
                  "🪜 {challenger} challenges {opponent} for their rung on the ladder, at *{variant}*.")
        : opponent->id ? TEMPLATE("{challenger} challenges {opponent} to *{variant}*.")
                       : TEMPLATE("{challenger} would like a game of *{variant}*.");
    say_line(text,
             WORDS_FROM(template, PERSON("challenger", &game->seats[SEAT_A].person),
                        PERSON_OR_MENTION("opponent", opponent, seat_kind_of(game, SEAT_B)->is_prompted),
                        STYLED("variant", variant_title(loaded->variant))));
    if (!game->rematch_of) say(text, WORDS_FROM(narration_summary(loaded->variant)));
}

static void add_terms(struct buffer *text, const struct game_event *event)
{
    static const char *const colours[] = {
        [FIRST_A] = TEMPLATE("{challenger} has White"),
        [FIRST_B] = TEMPLATE("{challenger} has Black"),
        [FIRST_BY_LOT] = TEMPLATE("colours by lot"),
    };
    static const char *const never_rated[] = {
        [UNRATED_BY_SEAT] = TEMPLATE("A game against the computer is never rated."),
        [UNRATED_BY_POSITION] = TEMPLATE("A game from a set position is never rated."),
        [UNRATED_BY_HOUSE_ABILITIES] = TEMPLATE("A game with house abilities is never rated."),
    };
    const struct game_row *game = &event->loaded->game;
    say_line(text,
             WORDS_FROM(game->is_rated ? TEMPLATE("Game #{game} · ⏱ {clock} · rated · {colours}")
                                       : TEMPLATE("Game #{game} · ⏱ {clock} · unrated · {colours}"),
                        NUMBER("game", game->number),
                        STYLED("clock", time_control_words(text->arena, game->control)),
                        PHRASE("colours", WORDS_FROM(colours[game->first],
                                                     PERSON("challenger", &game->seats[SEAT_A].person)))));
    if (game->fen) say_line(text, WORDS("From the position `{fen}`", TEXT("fen", game->fen)));
    if (event->why_unrated != MAY_BE_RATED)
        say_line(text, game->vote_window ? WORDS("Vote chess is never rated.")
                                         : WORDS_FROM(never_rated[event->why_unrated]));
    add_voting_terms(text, game);
}

static void add_how_to_answer(struct buffer *text, const struct game_row *game)
{
    const char *code = game->code;
    const struct venue *venue = &game->seats[SEAT_A].venue;
    if (game->stage == GAME_SET_UP)
        say_line(text, WORDS("Say <ready> to begin."));
    else if (code)
        say_line(text,
                 WORDS("Pass this on. It works in any channel that I serve, on any network: <accept {code}>",
                       TEXT("code", arena_format(text->arena, "%.4s-%.4s-%.4s-%.4s", code, code + 4, code + 8,
                                                 code + 12))));
    else if (game_is_for_rung(game))
        say_line(text,
                 WORDS("{defender}, <accept #{game}> within {time}. If you decline or give no answer, "
                       "{challenger} takes your place.",
                       PERSON("defender", &game->seats[SEAT_B].person), NUMBER("game", game->number),
                       DURATION("time", game->timeout), PERSON("challenger", &game->seats[SEAT_A].person)));
    else if (game->seats[SEAT_A].marks & MARK_SEEK && !same_text(venue->community, venue->channel))
        say_line(
            text,
            WORDS("Anyone may <accept #{game}>, or <seek> the same game from any channel of this community.",
                  NUMBER("game", game->number)));
    else if (game->seats[SEAT_B].person.id)
        say_typing_line(text, WORDS("Answer with <accept> or <decline>."));
    else
        say_line(text, WORDS("Anyone may <accept #{game}>.", NUMBER("game", game->number)));
}

static struct message_builder *army_message(struct host *host, const struct loaded_game *loaded,
                                            enum seat seat, enum seat shown_to)
{
    const struct game_seat *seats = loaded->game.seats;
    struct message_builder *builder = message_new(host, loaded->game.number);
    show_army(host, builder, seats[seat].person.id ? &seats[seat].person : NULL, loaded->armies[seat],
              seats[shown_to].venue.channel, language_of(host, seats[shown_to].venue.channel));
    return builder;
}

static void show_seats_army(struct host *host, const struct loaded_game *loaded, enum seat seat,
                            const struct origin *origin)
{
    send_to_game(host, army_message(host, loaded, seat, seat), &loaded->game, origin);
}

void announce_challenge_made(struct host *host, const struct game_event *event, const struct origin *origin)
{
    const struct loaded_game *loaded = event->loaded;
    const struct game_row *game = &loaded->game;
    bool has_armies = loaded->variant->uses_armies;
    if (has_armies && !game->rematch_of) {
        show_seats_army(host, loaded, SEAT_A, origin);
        if (!same_text(game->seats[SEAT_B].army, game->seats[SEAT_A].army))
            show_seats_army(host, loaded, SEAT_B, origin);
    }
    struct message_builder *builder = message_new(host, game->number);
    struct buffer *text = &builder->text;
    add_who_challenges(text, loaded);
    add_terms(text, event);
    add_matchup(host, builder, loaded);
    if (loaded_game_has_house_abilities(loaded) && game->vote_window)
        say_line(text, WORDS("House abilities cannot be used in vote chess."));
    else if (loaded_game_has_house_abilities(loaded) &&
             !(seat_kind_of(game, SEAT_B)->considers & OFFER_HOUSE))
        say_line(text, WORDS("The computer will refuse your house abilities."));
    add_how_to_answer(text, game);
    if (has_armies && game->stage == GAME_OFFERED)
        say_line(text, WORDS("You will lead _{army}_, unless you add `army NAME`: see <army list>.",
                             STYLED("army", army_name_words(loaded->armies[SEAT_B]->name))));
    tell_challenge(host, loaded, builder, event->commitment, origin);
}

static void ask_to_look_over_army(struct host *host, const struct loaded_game *loaded,
                                  const struct origin *origin)
{
    const struct game_row *game = &loaded->game;
    const struct person *challenger = &game->seats[SEAT_A].person, *guest = &game->seats[SEAT_B].person;
    bool waits_for_guest = game_waits_for(game, SEAT_B);
    struct message_builder *builder = message_new(host, game->number);
    struct buffer *text = &builder->text;
    if (waits_for_guest)
        say(text, WORDS("{guest} has taken up the invitation. {challenger} leads a home-made army, _{army}_.",
                        PERSON("guest", guest), PERSON("challenger", challenger),
                        STYLED("army", army_name_words(loaded->armies[SEAT_A]->name))));
    else
        say(text, WORDS("{guest} accepts with an army of their own, _{army}_.", PERSON("guest", guest),
                        STYLED("army", army_name_words(loaded->armies[SEAT_B]->name))));
    add_matchup(host, builder, loaded);
    say_line(text, WORDS("{player}, look it over, and then say <ready> to begin or <decline>.",
                         MENTION("player", waits_for_guest ? guest : challenger)));
    if (waits_for_guest && game_waits_for(game, SEAT_A))
        say_line(text,
                 WORDS("{player}, your opponent's army is home-made too, so it takes your <ready> as well.",
                       MENTION("player", challenger)));
    tell_challenge(host, loaded, builder, NULL, origin);
}

void announce_challenge_accepted(struct host *host, const struct game_event *event,
                                 const struct origin *origin)
{
    const struct loaded_game *loaded = event->loaded;
    if (event->brings_army) show_seats_army(host, loaded, SEAT_B, origin);
    if (event->moves_channel && loaded->variant->uses_armies)
        send_to_seat(host, army_message(host, loaded, SEAT_A, SEAT_B), &loaded->game, SEAT_B, origin);
    if (!game_is_ready(&loaded->game)) ask_to_look_over_army(host, loaded, origin);
}

void announce_player_ready(struct host *host, const struct game_event *event, const struct origin *origin)
{
    const struct game_row *game = &event->loaded->game;
    struct message_builder *builder = message_new(host, game->number);
    say(&builder->text, WORDS("{player} is ready. {opponent}, say <ready #{game}> to begin.",
                              PERSON("player", &game->seats[event->seat].person),
                              MENTION("opponent", &game->seats[other_seat(event->seat)].person),
                              NUMBER("game", game->number)));
    offer_ready_button(builder, game);
    send_to_game(host, builder, game, origin);
}

static void offer_computer(struct message_builder *builder, const struct game_row *game)
{
    say(&builder->text,
        WORDS("The computer will play you now: <play {variant} computer>", TEXT("variant", game->variant)));
    message_add_button(builder, ACTION_MAIN, WORDS_IN("button", "Play the computer"), "play %s computer",
                       game->variant);
}

static const char *closing_template(enum why_closed why, bool tells_opponent)
{
    switch (why) {
    case WHY_CANCELLED:
        return tells_opponent ? TEMPLATE("{person} cancels challenge #{game}, {opponent}.")
                              : TEMPLATE("{person} cancels challenge #{game}.");
    case WHY_DECLINED:
        return tells_opponent ? TEMPLATE("{person} declines challenge #{game}, {opponent}.")
                              : TEMPLATE("{person} declines challenge #{game}.");
    case WHY_NOBODY_ACCEPTED:
        return TEMPLATE("{challenger}'s challenge #{game} has expired: nobody took it up.");
    case WHY_NOBODY_READY:
        return TEMPLATE("{challenger}'s challenge #{game} has expired: nobody said `ready`.");
    case WHY_BANNED: return TEMPLATE("{challenger}'s challenge #{game} is withdrawn.");
    default: return TEMPLATE("{person} calls off challenge #{game}.");
    }
}

void announce_challenge_closed(struct host *host, const struct game_event *event, const struct origin *origin)
{
    const struct game_row *game = &event->loaded->game;
    enum seat other = other_seat(event->seat);
    const struct person *opponent = &game->seats[other].person;
    struct message_builder *builder = message_new(host, game->number);
    say(&builder->text,
        WORDS_FROM(closing_template(event->why, opponent->id && seat_kind_of(game, other)->is_prompted),
                   PERSON("person", &event->by), NUMBER("game", game->number), MENTION("opponent", opponent),
                   PERSON("challenger", &game->seats[SEAT_A].person)));
    builder->is_silent = other == SEAT_B && game->seats[SEAT_A].marks & MARK_UNWANTED;
    if (event->why == WHY_NOBODY_ACCEPTED && !game_is_for_rung(game)) offer_computer(builder, game);
    send_to_game(host, builder, game, origin);
}

static void remind_defender(struct host *host, const struct loaded_game *loaded)
{
    const struct game_row *game = &loaded->game;
    struct message_builder *builder = message_new(host, game->number);
    struct buffer left = {.arena = host_arena(host)};
    add_time_left(host, &left, game, SEAT_B);
    say(&builder->text,
        WORDS("⏰ {defender}, {challenger} takes your rung unless you <accept #{game}>: {time_left}",
              MENTION("defender", &game->seats[SEAT_B].person),
              PERSON("challenger", &game->seats[SEAT_A].person), NUMBER("game", game->number),
              STYLED("time_left", left.data)));
    offer_answers(builder, loaded);
    send_to_game(host, builder, game, NULL);
}

void announce_challenge_unanswered(struct host *host, const struct game_event *event)
{
    const struct game_row *game = &event->loaded->game;
    if (game_is_for_rung(game)) {
        remind_defender(host, event->loaded);
        return;
    }
    struct message_builder *builder = message_new(host, game->number);
    say(&builder->text,
        WORDS("Nobody has taken {challenger}'s challenge #{game} yet, and it stays open.",
              PERSON("challenger", &game->seats[SEAT_A].person), NUMBER("game", game->number)));
    offer_computer(builder, game);
    send_to_game(host, builder, game, NULL);
}
