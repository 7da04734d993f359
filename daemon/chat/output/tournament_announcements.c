#include "daemon/chat/output/tournament_announcements.h"

#include "common/strings.h"
#include "daemon/chat/output/armies.h"
#include "daemon/chat/output/challenges.h"
#include "daemon/chat/output/tournament_entries.h"
#include "daemon/chat/output/tournament_outcome.h"
#include "daemon/chat/output/tournament_pairings.h"
#include "daemon/chat/output/tournament_standings.h"
#include "daemon/chat/output/tournament_words.h"
#include "daemon/host/people/preferences.h"
#include "daemon/host/tournaments/games.h"
#include "daemon/text/chess_words.h"
#include "daemon/text/clock_words.h"

enum { LEADERS_SHOWN = 8 };

static void add_start(struct message_builder *builder, const struct tournament_event *event)
{
    const struct loaded_tournament *tournament = event->tournament;
    const struct tournament_state *state = &tournament->state;
    int face = tournament_first_face(tournament);
    if (event->rounds_wanted > state->rounds)
        say_line(&builder->text,
                 WORDS("{wanted} rounds are too many for {players} players, so there will be {rounds}.",
                       NUMBER("wanted", event->rounds_wanted), NUMBER("players", state->entrant_count),
                       NUMBER("rounds", state->rounds)));
    say_line(&builder->text, PLURAL("*{name}* begins: {players} players, {count} round.",
                                    "*{name}* begins: {players} players, {count} rounds.", state->rounds,
                                    NAME_OF(tournament), NUMBER("players", state->entrant_count)));
    say_line(&builder->text,
             WORDS_FROM(state->initial_colour == SEAT_WHITE
                            ? TEMPLATE("Seeding is by rating. A lot has put equal ratings in order, and its "
                                       "{die} {face} makes White the first colour.")
                            : TEMPLATE("Seeding is by rating. A lot has put equal ratings in order, and its "
                                       "{die} {face} makes Black the first colour."),
                        TEXT("die", face_glyph(face)), NUMBER("face", face)));
}

static void add_new_pairings(struct message_builder *builder, const struct tournament_event *event)
{
    const struct loaded_tournament *tournament = event->tournament;
    const struct tournament_row *row = &tournament->row;
    if (row->plays_together)
        say_line(&builder->text,
                 WORDS("*{name}, all rounds at once.* White is named first.", NAME_OF(tournament)));
    else
        add_round_heading(builder, tournament, tournament->state.rounds_paired);
    add_pairings(builder, tournament, row->plays_together ? ALL_ROUNDS : tournament->state.rounds_paired,
                 NULL);
    if (event->games.count == 0) return;
    message_break_line(builder);
    /* A private thread or a forum post counts as a channel, but cannot hold threads. */
    if (same_text(settings_channel(tournament->host, row->venue.channel), row->venue.channel))
        say(&builder->text, WORDS("Each game has a thread of its own."));
    say(&builder->text,
        WORDS_FROM(row->plays_together ? TEMPLATE("Say <ready all> within {time}, or forfeit.")
                                       : TEMPLATE("Say <ready> within {time}, or forfeit."),
                   DURATION("time", tournament_ready_time(row))));
}

static void add_lot(struct message_builder *builder, const struct tournament_event *event)
{
    const struct loaded_tournament *tournament = event->tournament;
    const struct fixture *last = &event->fixture;
    const struct person *white = player_numbered(tournament, last->white);
    const struct person *black = player_numbered(tournament, last->black);
    say_line(
        &builder->text,
        WORDS("*{name}*: three games have not parted {white} and {black}, so a lot decides: odd for {odd}, "
              "even for {even}.",
              NAME_OF(tournament), MENTION("white", white), MENTION("black", black), PERSON("odd", white),
              PERSON("even", black)));
    say_line(&builder->text, WORDS("It is {die} {face}. *{winner}* wins the match.",
                                   TEXT("die", face_glyph(last->lot)), NUMBER("face", last->lot),
                                   PERSON("winner", player_numbered(tournament, fixture_lot_winner(last)))));
}

static void add_round_end(struct message_builder *builder, const struct tournament_event *event)
{
    const struct loaded_tournament *tournament = event->tournament;
    const struct tournament_state *state = &tournament->state;
    say_line(&builder->text, WORDS("*{name}*: that ends {round}.", NAME_OF(tournament),
                                   ROUND_OF(tournament, state->rounds_paired)));
    if (tournament->row.break_time > 0)
        say(&builder->text, WORDS("Next: {round}, in {time}.", ROUND_OF(tournament, state->rounds_paired + 1),
                                  DURATION("time", tournament->row.break_time)));
    if (state->format->elimination)
        add_survivors(builder, tournament);
    else
        add_standings(builder, tournament, state->format->standings(state).rows, 0, LEADERS_SHOWN);
    add_tournament_button(builder, tournament, ACTION_PLAIN, WORDS("Standings"), "standings");
    add_tournament_button(builder, tournament, ACTION_PLAIN, WORDS("Results"), "pairings");
}

static void add_correction(struct message_builder *builder, const struct tournament_event *event)
{
    const struct loaded_tournament *tournament = event->tournament;
    const struct fixture *fixture = &event->fixture;
    struct arena *arena = tournament->state.arena;
    say_line(
        &builder->text,
        WORDS("{moderator} corrects a result in *{name}*, {round}: {white} *{result}* {black}, in place of "
              "{old}.",
              PERSON("moderator", &event->by), NAME_OF(tournament), ROUND_OF(tournament, fixture->round),
              MENTION("white", player_numbered(tournament, fixture->white)),
              MENTION("black", player_numbered(tournament, fixture->black)),
              STYLED("result", result_label(arena, fixture->result)),
              STYLED("old", result_label(arena, event->old_result))));
    if (fixture->game)
        say(&builder->text,
            WORDS("The record of #{game} itself stays as it is.", NUMBER("game", fixture->game)));
    if (stage_is_over(tournament->row.stage) && tournament->row.stage != STAGE_CANCELLED)
        add_outcome(builder, tournament);
}

static void add_cancellation(struct message_builder *builder, const struct tournament_event *event)
{
    say_line(&builder->text, WORDS("{person} has cancelled *{name}*.", PERSON("person", &event->by),
                                   NAME_OF(event->tournament)));
    if (event->going_on.count > 0)
        say_line(&builder->text,
                 PLURAL("{count} game in progress may be played out, but will not count in it.",
                        "{count} games in progress may be played out, but will not count in it.",
                        event->going_on.count));
}

static void add_occasion(struct message_builder *builder, const struct tournament_event *event, int round)
{
    say_line(&builder->text, WORDS_FROM(event->type == MATCH_REPLAYED
                                            ? TEMPLATE("*{name}*, {round}, replayed with colours swapped.")
                                            : TEMPLATE("*{name}*, {round}."),
                                        NAME_OF(event->tournament), ROUND_OF(event->tournament, round)));
    if (event->is_last_replay) say(&builder->text, WORDS("If nobody wins this time, a lot decides."));
}

static void show_home_made_armies(struct host *host, const struct loaded_game *loaded)
{
    const struct game_row *game = &loaded->game;
    for (enum seat seat = SEAT_A; seat <= SEAT_B; seat++) {
        const struct game_seat *it = &game->seats[seat];
        if (army_text_is_shipped(it->army)) continue;
        struct message_builder *builder = message_new(host, game->number);
        show_army(host, builder, &it->person, loaded->armies[seat], it->venue.channel);
        send_to_game(host, builder, game, NULL);
    }
}

static void announce_new_game(struct host *host, const struct tournament_event *event,
                              const struct new_game *new_game)
{
    struct loaded_game *loaded = new_game->loaded;
    const struct game_row *game = &loaded->game;
    struct message_builder *builder = message_new(host, game->number);
    add_occasion(builder, event, new_game->round);
    say_line(
        &builder->text,
        WORDS_FROM(game->is_rated
                       ? TEMPLATE("*#{game}* {white} has White against {black}: {variant}, {clock}, rated.")
                       : TEMPLATE("*#{game}* {white} has White against {black}: {variant}, {clock}."),
                   NUMBER("game", game->number), MENTION("white", &game->seats[SEAT_A].person),
                   MENTION("black", &game->seats[SEAT_B].person),
                   STYLED("variant", variant_title(loaded->variant)),
                   STYLED("clock", time_control_words(builder->text.arena, game->control))));
    if (loaded->variant->uses_armies)
        say_line(&builder->text,
                 WORDS("_{white}_ meets _{black}_.", TEXT("white", loaded->armies[SEAT_A]->name),
                       TEXT("black", loaded->armies[SEAT_B]->name)));
    say_line(&builder->text,
             WORDS("It begins once you both say <ready #{game}>. Whoever has not in {time} forfeits.",
                   NUMBER("game", game->number),
                   DURATION("time", tournament_ready_time(&event->tournament->row))));
    tell_challenge(host, loaded, builder, &new_game->commitment, NULL);
    show_home_made_armies(host, loaded);
}

/* To the tournament's channel, and also to the origin if that is elsewhere. */
static void send_to_tournament(const struct loaded_tournament *tournament,
                               const struct message_builder *builder, const struct origin *origin)
{
    const struct venue *venue = &tournament->row.venue;
    bool is_here = origin && same_text(origin->venue.channel, venue->channel) && !origin->venue.thread;
    if (origin && !is_here) send_answer(tournament->host, builder, origin);
    send_to_venue(tournament->host, builder, venue, is_here ? origin : NULL);
}

static const struct announcement {
    void (*add)(struct message_builder *builder, const struct tournament_event *event); /* optional */
    bool is_answer; /* the event is what the origin asked for */
} announcements[] = {
    [TOURNAMENT_CREATED] = {add_invitation, true},
    [ENTRANT_JOINED] = {add_entry, true},
    [ENTRANT_RETURNED] = {add_entry, true},
    [ENTRANT_CHANGED_ARMY] = {add_entry, true},
    [ENTRANT_LEFT] = {add_withdrawal, true},
    [ENTRANT_REMOVED] = {add_withdrawal, true},
    [ENTRANT_STAYED_AWAY] = {add_absence, false},
    [ENTRANT_READMITTED] = {add_readmission, true},
    [TOURNAMENT_STARTED] = {add_start, true},
    [TOURNAMENT_PAIRED] = {add_new_pairings, false},
    [GAMES_SET_UP] = {NULL, false},
    [MATCH_REPLAYED] = {NULL, false},
    [MATCH_DECIDED_BY_LOT] = {add_lot, false},
    [ROUND_ENDED] = {add_round_end, false},
    [RESULT_CORRECTED] = {add_correction, true},
    [TOURNAMENT_CANCELLED] = {add_cancellation, true},
    [TOURNAMENT_ENDED] = {add_finish, false},
};

void announce_tournament_event(struct host *host, const struct tournament_event *event,
                               const struct origin *origin)
{
    const struct announcement *announcement = &announcements[event->type];
    if (announcement->add) {
        struct message_builder *builder = message_new(host, 0);
        announcement->add(builder, event);
        send_to_tournament(event->tournament, builder, announcement->is_answer ? origin : NULL);
    }
    for (size_t i = 0; i < event->games.count; i++)
        announce_new_game(host, event, &event->games.items[i]);
}

struct message_builder *why_tournament_ended_game(struct host *host, const struct tournament_event *cause,
                                                  int64_t game)
{
    struct message_builder *builder = message_new(host, game);
    if (cause->type == RESULT_CORRECTED)
        say(&builder->text, WORDS("A corrected result has settled this match."));
    else if (cause->type == TOURNAMENT_CANCELLED)
        say(&builder->text, WORDS("*{name}* has been cancelled.", NAME_OF(cause->tournament)));
    else
        say(&builder->text, WORDS("{player} is no longer in *{name}*.", PERSON("player", &cause->person),
                                  NAME_OF(cause->tournament)));
    return builder;
}
