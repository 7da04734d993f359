#include "daemon/chat/output/tournament_announcements.h"

#include <inttypes.h>

#include "adapters/limits.h"
#include "common/strings.h"
#include "daemon/chat/output/arbiter_acts.h"
#include "daemon/chat/output/armies.h"
#include "daemon/chat/output/calendar_news.h"
#include "daemon/chat/output/challenges.h"
#include "daemon/chat/output/official_clocks.h"
#include "daemon/chat/output/team_standings.h"
#include "daemon/chat/output/team_tournament.h"
#include "daemon/chat/output/timed_tournament.h"
#include "daemon/chat/output/tournament_entries.h"
#include "daemon/chat/output/tournament_lots.h"
#include "daemon/chat/output/tournament_matches.h"
#include "daemon/chat/output/tournament_outcome.h"
#include "daemon/chat/output/tournament_pairings.h"
#include "daemon/chat/output/tournament_standings.h"
#include "daemon/chat/output/tournament_words.h"
#include "daemon/host/people/preferences.h"
#include "daemon/host/tournaments/games.h"
#include "daemon/host/tournaments/round_deadlines.h"
#include "daemon/text/chess_words.h"
#include "daemon/text/clock_words.h"
#include "daemon/tournament/match.h"

enum { LEADERS_SHOWN = 8 };
/* Past these, a network that limits its messages gets entries summed up, and a round's games called in lists.
 */
enum { MOST_ENTRIES_ANNOUNCED = 8, MOST_GAMES_UNCALLED = 4 };

/* While everyone has yet to meet half the field, a legal pairing is almost certain. */
static void warn_of_early_end(struct message_builder *builder, const struct tournament_state *state)
{
    int players = state->entrant_count;
    if (!state->format->lets_choose_rounds || state->rounds <= (players + 1) / 2 ||
        state->rounds <= state->format->rounds(players).usual)
        return;
    say_line(&builder->text, WORDS("With {rounds} rounds for {players} players it may end early, when no "
                                   "legal pairing is left. A round robin always plays every round.",
                                   NUMBER("rounds", state->rounds), NUMBER("players", players)));
}

static void add_start(struct message_builder *builder, const struct tournament_event *event)
{
    const struct loaded_tournament *tournament = event->tournament;
    const struct tournament_state *state = &tournament->state;
    int face = tournament_first_face(tournament);
    if (is_lone_match(state->format)) {
        say_line(&builder->text,
                 WORDS("*{name}* begins. A lot of {die} {face} has settled the colours.", NAME_OF(tournament),
                       TEXT("die", face_glyph(face)), NUMBER("face", face)));
        return;
    }
    if (event->rounds_wanted > state->rounds)
        say_line(&builder->text,
                 WORDS("{wanted} rounds are too many for {players} players, so there will be {rounds}.",
                       NUMBER("wanted", event->rounds_wanted), NUMBER("players", state->entrant_count),
                       NUMBER("rounds", state->rounds)));
    if (state->format->most_teams)
        add_team_start(builder, tournament);
    else
        say_line(&builder->text, PLURAL("*{name}* begins: {players} players, {count} round.",
                                        "*{name}* begins: {players} players, {count} rounds.", state->rounds,
                                        NAME_OF(tournament), NUMBER("players", state->entrant_count)));
    warn_of_early_end(builder, state);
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
                   DURATION("time", tournament_ready_time(tournament))));
}

static void add_round_end(struct message_builder *builder, const struct tournament_event *event)
{
    const struct loaded_tournament *tournament = event->tournament;
    const struct tournament_state *state = &tournament->state;
    say_line(&builder->text, WORDS("*{name}*: that ends {round}.", NAME_OF(tournament),
                                   ROUND_OF(tournament, state->rounds_paired)));
    if (tournament_break_time(tournament) > 0)
        say(&builder->text, WORDS("Next: {round}, in {time}.", ROUND_OF(tournament, state->rounds_paired + 1),
                                  DURATION("time", tournament_break_time(tournament))));
    if (state->format->elimination)
        add_survivors(builder, tournament);
    else if (state->format->most_teams)
        add_team_table(builder, tournament);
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
    say_line(&builder->text, WORDS_FROM(tournament->state.format->is_timed
                                            ? TEMPLATE("{moderator} corrects a result in *{name}*: {white} "
                                                       "*{result}* {black}, in place of {old}.")
                                            : TEMPLATE("{moderator} corrects a result in *{name}*, {round}: "
                                                       "{white} *{result}* {black}, in place of {old}."),
                                        PERSON("moderator", &event->by), NAME_OF(tournament),
                                        ROUND_OF(tournament, fixture->round),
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

static void add_proposal_to_cancel(struct message_builder *builder, const struct tournament_event *event)
{
    say_line(
        &builder->text,
        WORDS("{person} proposes to cancel *{name}*. They play in it, so it goes on unless their opponent or "
              "another moderator says <tournament cancel {name}> in this round.",
              PERSON("person", &event->by), NAME_OF(event->tournament)));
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
    if (event->tournament->state.format->elimination)
        add_match_occasion(builder, event->tournament, builder->game);
    else
        say_line(&builder->text,
                 WORDS("*{name}*, {round}.", NAME_OF(event->tournament), ROUND_OF(event->tournament, round)));
    if (event->tournament->state.format->most_teams)
        add_team_occasion(builder, event->tournament, builder->game);
    if (event->is_last_replay) say(&builder->text, WORDS("If nobody wins this time, a lot decides."));
}

static void show_home_made_armies(struct host *host, const struct loaded_game *loaded)
{
    const struct game_row *game = &loaded->game;
    for (enum seat seat = SEAT_A; seat <= SEAT_B; seat++) {
        const struct game_seat *it = &game->seats[seat];
        if (army_text_is_shipped(it->army)) continue;
        struct message_builder *builder = message_new(host, game->number);
        show_army(host, builder, &it->person, loaded->armies[seat], it->venue.channel,
                  language_of(host, it->venue.channel));
        send_to_game(host, builder, game, NULL);
    }
}

static void announce_new_game(struct host *host, const struct tournament_event *event,
                              const struct new_game *new_game)
{
    struct loaded_game *loaded = new_game->loaded;
    const struct game_row *game = &loaded->game;
    struct message_builder *builder = message_new(host, game->number);
    if (event->tournament->state.format->is_timed)
        add_timed_occasion(builder, event->tournament, game);
    else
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
                   NUMBER("game", game->number), DURATION("time", tournament_ready_time(event->tournament))));
    tell_challenge(host, loaded, builder, &new_game->commitment, NULL);
    show_home_made_armies(host, loaded);
}

static bool is_in_its_channel(const struct loaded_tournament *tournament, const struct origin *origin)
{
    return origin && same_text(origin->venue.channel, tournament->row.venue.channel) && !origin->venue.thread;
}

void send_to_tournament(const struct loaded_tournament *tournament, const struct message_builder *builder,
                        const struct origin *origin)
{
    const struct venue *venue = &tournament->row.venue;
    bool is_here = is_in_its_channel(tournament, origin);
    if (origin && !is_here) send_answer(tournament->host, builder, origin);
    send_to_venue(tournament->host, builder, venue, is_here ? origin : NULL);
}

static const char *entries_slot(const struct loaded_tournament *tournament)
{
    return arena_format(tournament->state.arena, "entries %" PRId64, tournament->row.number);
}

static bool is_entry(const struct tournament_event *event)
{
    enum tournament_event_type type = event->type;
    return event->tournament->row.stage == STAGE_OPEN &&
           (type == ENTRANT_JOINED || type == ENTRANT_RETURNED || type == ENTRANT_CHANGED_ARMY ||
            type == ENTRANT_LEFT);
}

/* In a large field one message is edited to show the latest entries. An interaction is answered in private.
 */
static void send_entry(const struct loaded_tournament *tournament, struct message_builder *builder,
                       const struct origin *origin)
{
    const struct venue *venue = &tournament->row.venue;
    builder->most_urgency = URGENCY_ANSWER;
    if (tournament->state.entrant_count <= MOST_ENTRIES_ANNOUNCED ||
        !network_limits(venue->channel)->rate.burst) {
        send_to_tournament(tournament, builder, origin);
        return;
    }
    struct message_builder own = *builder;
    own.is_private = true;
    own.actions = (struct buffer){.arena = builder->actions.arena};
    if (origin && (origin->token || !is_in_its_channel(tournament, origin)))
        send_answer(tournament->host, &own, origin);
    add_latest_entrants(builder, tournament);
    builder->slot = entries_slot(tournament);
    send_to_venue(tournament->host, builder, venue, NULL);
}

static void send_call(const struct loaded_tournament *tournament, struct message_builder *builder)
{
    say_line(&builder->text, WORDS("Each game's own message follows. Say <ready> once yours has come."));
    add_tournament_button(builder, tournament, ACTION_PLAIN, WORDS("My game"), "pairings");
    send_to_tournament(tournament, builder, NULL);
}

/* Each game's own message begins its thread, so those cannot be merged, and a large round's take minutes.
 * These lists go ahead of them, and notify everyone of their game. */
static void call_games(const struct loaded_tournament *tournament)
{
    const struct tournament_state *state = &tournament->state;
    const struct network_limits *limits = network_limits(tournament->row.venue.channel);
    if (!limits->rate.burst || tournament->row.plays_together || state->format->plays_by_appointment ||
        entrants_present(state) / 2 <= MOST_GAMES_UNCALLED)
        return;
    struct message_builder *builder = NULL;
    size_t mentions = 0;
    for (const struct fixture *it = state->fixtures; it < state->fixtures + state->fixture_count; it++) {
        if (it->round != state->rounds_paired || !it->game) continue;
        if (!builder) {
            builder = message_new(tournament->host, 0);
            add_round_heading(builder, tournament, it->round);
        }
        say_line(&builder->text, WORDS("#{game} {white} – {black}", NUMBER("game", it->game),
                                       MENTION("white", player_numbered(tournament, it->white)),
                                       MENTION("black", player_numbered(tournament, it->black))));
        if ((mentions += 2) + 2 <= limits->mentions_a_message) continue;
        send_call(tournament, builder);
        builder = NULL;
        mentions = 0;
    }
    if (builder) send_call(tournament, builder);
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
    [LOT_CALLED] = {add_lot_notice, false},
    [LOTS_RECOMMITTED] = {add_fresh_commitment, false},
    [MATCH_DECIDED_BY_LOT] = {add_lot, false},
    [ROUND_ENDED] = {add_round_end, false},
    [STANDINGS_CHANGED] = {NULL, false},
    [ARBITER_ACTED] = {add_arbiter_act, true},
    [RESULT_CORRECTED] = {add_correction, true},
    [CANCELLING_PROPOSED] = {add_proposal_to_cancel, true},
    [CALENDAR_NEWS] = {NULL, false},
    [TOURNAMENT_CANCELLED] = {add_cancellation, true},
    [TOURNAMENT_ENDED] = {add_finish, false},
};

void announce_tournament_event(struct host *host, const struct tournament_event *event,
                               const struct origin *origin)
{
    if (announce_timed_event(event, origin)) return;
    const struct announcement *announcement = &announcements[event->type];
    /* A lone match's one game announces itself. */
    bool is_needless = event->type == TOURNAMENT_PAIRED && is_lone_match(event->tournament->state.format);
    if (announcement->add && !is_needless) {
        struct message_builder *builder = message_new(host, 0);
        announcement->add(builder, event);
        if (event->type != ARBITER_ACTED) add_reason(&builder->text, event->act.reason);
        if (is_entry(event))
            send_entry(event->tournament, builder, origin);
        else
            send_to_tournament(event->tournament, builder, announcement->is_answer ? origin : NULL);
    }
    if (event->type == CALENDAR_NEWS) announce_calendar_news(host, event, origin);
    if (event->type == TOURNAMENT_PAIRED) call_games(event->tournament);
    if (event->type == TOURNAMENT_ENDED || event->type == TOURNAMENT_CANCELLED)
        slot_clear(host->db, event->tournament->row.venue.channel, entries_slot(event->tournament));
    for (size_t i = 0; i < event->games.count; i++)
        announce_new_game(host, event, &event->games.items[i]);
}

struct message_builder *why_tournament_ended_game(struct host *host, const struct tournament_event *cause,
                                                  int64_t game)
{
    struct message_builder *builder = message_new(host, game);
    if (cause->type == ARBITER_ACTED && cause->fixture.game == game)
        say(&builder->text,
            WORDS("{arbiter} has decided this game as an arbiter: *{result}*.", PERSON("arbiter", &cause->by),
                  STYLED("result", result_label(host_arena(host), cause->fixture.result))));
    else if (cause->type == RESULT_CORRECTED || cause->type == ARBITER_ACTED)
        say(&builder->text, WORDS("A corrected result has settled this match."));
    else if (cause->type == TOURNAMENT_ENDED)
        say(&builder->text, WORDS("Time is up in *{name}*.", NAME_OF(cause->tournament)));
    else if (cause->type == CALENDAR_NEWS)
        add_settlement(builder, cause);
    else if (cause->type == TOURNAMENT_CANCELLED)
        say(&builder->text, WORDS("*{name}* has been cancelled.", NAME_OF(cause->tournament)));
    else
        say(&builder->text, WORDS("{player} is no longer in *{name}*.", PERSON("player", &cause->person),
                                  NAME_OF(cause->tournament)));
    return builder;
}
