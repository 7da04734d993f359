#include "daemon/chat/output/timed_tournament.h"

#include <inttypes.h>

#include "common/strings.h"
#include "daemon/chat/output/tournament_standings.h"
#include "daemon/chat/output/tournament_words.h"
#include "daemon/host/tournaments/timed.h"
#include "daemon/tournament/scorecards.h"

enum { LEADERS_SHOWN = 10 };

static void add_start(struct message_builder *builder, const struct loaded_tournament *tournament)
{
    const struct tournament_state *state = &tournament->state;
    say_line(&builder->text, PLURAL("*{name}* begins: {count} player, for {time}.",
                                    "*{name}* begins: {count} players, for {time}.", state->entrant_count,
                                    NAME_OF(tournament), DURATION("time", timed_duration(tournament))));
    say_line(&builder->text, WORDS("After each game you are paired again. Join or pause whenever you like."));
    say_line(&builder->text, WORDS_FROM(state->format->scoring));
}

static void add_heading(struct message_builder *builder, const struct loaded_tournament *tournament)
{
    const struct tournament_state *state = &tournament->state;
    if (timed_is_running(tournament))
        say_line(&builder->text, PLURAL("*{name}* runs until {date}, with {count} player taking part.",
                                        "*{name}* runs until {date}, with {count} players taking part.",
                                        entrants_present(state), NAME_OF(tournament),
                                        DATE("date", tournament->host->date + timed_time_left(tournament))));
    else
        say_line(&builder->text, WORDS("*{name}*: {progress}.", NAME_OF(tournament),
                                       STYLED("progress", progress_label(tournament))));
}

/* One message, which each version replaces. */
static void send_standings(const struct loaded_tournament *tournament)
{
    const struct tournament_state *state = &tournament->state;
    const struct standing *rows = state->format->standings(state).rows;
    struct message_builder *builder = message_new(tournament->host, 0);
    add_heading(builder, tournament);
    if (state->entrant_count > 0 && !rows[0].has_dropped_out) {
        add_standings(builder, tournament, rows, 0, LEADERS_SHOWN);
        add_timed_key(builder, tournament, rows);
    } else if (timed_is_running(tournament)) {
        say_line(&builder->text, WORDS("The standings will be kept here."));
    }
    if (timed_is_running(tournament)) {
        add_tournament_button(builder, tournament, ACTION_GOOD, WORDS("Join"), "join");
        add_tournament_button(builder, tournament, ACTION_PLAIN, WORDS("Pause"), "pause");
        add_tournament_button(builder, tournament, ACTION_PLAIN, WORDS("My game"), "pairings");
    }
    add_tournament_button(builder, tournament, ACTION_PLAIN, WORDS("Standings"), "standings");
    builder->slot = arena_format(state->arena, "standings %" PRId64, tournament->row.number);
    builder->most_urgency = URGENCY_ANSWER;
    send_to_venue(tournament->host, builder, &tournament->row.venue, NULL);
}

static void add_arrival(struct message_builder *builder, const struct tournament_event *event)
{
    const struct loaded_tournament *tournament = event->tournament;
    say_line(
        &builder->text,
        WORDS_FROM(
            event->type == ENTRANT_JOINED
                ? TEMPLATE("{player} joins *{name}*, and is paired as soon as an opponent is free.")
                : TEMPLATE("{player} is back in *{name}*, and is paired as soon as an opponent is free."),
            PERSON("player", &event->person), NAME_OF(tournament)));
}

static void add_pause(struct message_builder *builder, const struct tournament_event *event)
{
    const struct loaded_tournament *tournament = event->tournament;
    say_line(&builder->text, event->type == ENTRANT_LEFT
                                 ? WORDS("{player} gets no more games in *{name}*, and keeps their points.",
                                         PERSON("player", &event->person), NAME_OF(tournament))
                                 : WORDS("{player} did not start their game, and is paused in *{name}*.",
                                         MENTION("player", &event->person), NAME_OF(tournament)));
    if (event->going_on.count > 0)
        say(&builder->text, WORDS("Game #{game} goes on, and counts; <resign #{game}> gives it up.",
                                  NUMBER("game", event->going_on.last)));
    say(&builder->text, WORDS("To play on: <tournament join {name}>", NAME_OF(tournament)));
    add_tournament_button(builder, tournament, ACTION_GOOD, WORDS("Play on"), "join");
}

/* People come and go all the time, so only they are told, and the standings show the rest. */
static void send_to_player(const struct loaded_tournament *tournament, struct message_builder *builder,
                           const struct origin *origin)
{
    builder->most_urgency = URGENCY_ANSWER;
    builder->is_private = origin != NULL;
    if (origin)
        send_answer(tournament->host, builder, origin);
    else
        send_to_venue(tournament->host, builder, &tournament->row.venue, NULL);
}

bool announce_timed_event(const struct tournament_event *event, const struct origin *origin)
{
    const struct loaded_tournament *tournament = event->tournament;
    if (!tournament->state.format->is_timed || !tournament_first_face(tournament)) return false;
    struct message_builder *builder = message_new(tournament->host, 0);
    switch (event->type) {
    case TOURNAMENT_STARTED:
        add_start(builder, tournament);
        send_to_venue(tournament->host, builder, &tournament->row.venue, origin);
        return true;
    case ENTRANT_JOINED:
    case ENTRANT_RETURNED:
        add_arrival(builder, event);
        send_to_player(tournament, builder, origin);
        return true;
    case ENTRANT_LEFT:
    case ENTRANT_STAYED_AWAY:
        add_pause(builder, event);
        send_to_player(tournament, builder, event->type == ENTRANT_LEFT ? origin : NULL);
        return true;
    case STANDINGS_CHANGED: send_standings(tournament); return true;
    case TOURNAMENT_ENDED:
    case TOURNAMENT_CANCELLED: send_standings(tournament); return false;
    default: return false;
    }
}

static void add_score(struct message_builder *builder, const struct tournament_state *state,
                      const struct standing *rows, const struct person *player)
{
    for (const struct standing *row = rows; row < rows + state->entrant_count; row++) {
        if (row->has_dropped_out || !same_text(entrant_numbered(state, row->player)->person, player->id))
            continue;
        say(&builder->text,
            PLURAL("{player} is in place {place}, with {count} point.",
                   "{player} is in place {place}, with {count} points.", row->score / HALVES_PER_WIN,
                   PERSON("player", player), NUMBER("place", row->place)));
        if (row->scores_double)
            say(&builder->text, WORDS("🔥 This game counts double for {player}.", PERSON("player", player)));
    }
}

void add_timed_occasion(struct message_builder *builder, const struct loaded_tournament *tournament,
                        const struct game_row *game)
{
    const struct tournament_state *state = &tournament->state;
    const struct standing *rows = state->format->standings(state).rows;
    say_line(&builder->text, WORDS("*{name}*, {time} left.", NAME_OF(tournament),
                                   SHORT_DURATION("time", timed_time_left(tournament))));
    for (enum seat seat = SEAT_A; seat <= SEAT_B; seat++)
        add_score(builder, state, rows, &game->seats[seat].person);
}

void add_time_up(struct message_builder *builder, const struct tournament_event *event)
{
    const struct loaded_tournament *tournament = event->tournament;
    const struct tournament_state *state = &tournament->state;
    if (state->fixture_count == 0)
        say_line(&builder->text,
                 WORDS("*{name}* ends with no games: it needed two players at once.", NAME_OF(tournament)));
    else if (state->format->is_over(state))
        say_line(&builder->text, WORDS("*{name}* has had {games} games, the most that its record can hold.",
                                       NAME_OF(tournament), NUMBER("games", MOST_TIMED_PAIRINGS)));
    else
        say_line(&builder->text, WORDS("Time is up in *{name}*.", NAME_OF(tournament)));
    if (event->going_on.count > 0)
        say(&builder->text, PLURAL("{count} game in progress may be played out, but will not count in it.",
                                   "{count} games in progress may be played out, but will not count in it.",
                                   event->going_on.count));
}
