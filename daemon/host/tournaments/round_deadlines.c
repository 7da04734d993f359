#include "daemon/host/tournaments/round_deadlines.h"

#include "common/calendar.h"
#include "common/strings.h"
#include "daemon/host/games/clocks.h"
#include "daemon/host/games/for_tournaments.h"
#include "daemon/host/people/preferences.h"
#include "daemon/host/tournaments/acts.h"
#include "daemon/host/tournaments/lifecycle.h"
#include "daemon/host/tournaments/timed_start.h"
#include "daemon/tournament/arbitration.h"
#include "daemon/tournament/calendar_options.h"

/* Shares of a round's time. Of a week: the warnings come with 3½ days and 1 day left, the grace is a day, and
 * an outage of over an hour puts the deadline back. */
enum { FIRST_WARNING_SHARE = 2, LAST_WARNING_SHARE = 7, GRACE_SHARE = 7, OUTAGE_SHARE = 168 };
enum { SETTLED_AT_ONCE = 4 };

int64_t round_time_of(const struct loaded_tournament *tournament)
{
    return option_number(tournament->state.options, OPTION_ROUND_TIME,
                         tournament->state.format->plays_by_appointment ? LEAGUE_ROUND_TIME : 0);
}

int64_t round_grace_of(const struct loaded_tournament *tournament)
{
    return option_number(tournament->state.options, OPTION_GRACE,
                         round_time_of(tournament) / GRACE_SHARE / MINUTE * MINUTE);
}

const char *overdue_rule_of(const struct loaded_tournament *tournament)
{
    const char *rule = option_text(tournament->state.options, OPTION_OVERDUE);
    if (!rule) rule = OVERDUE_DRAW;
    return same_text(rule, OVERDUE_DRAW) && !tournament->variant->allows_draws ? OVERDUE_VOID : rule;
}

static int64_t clock_reading_for(const struct loaded_tournament *tournament)
{
    return host_clock(tournament->host, network_of(tournament->host, tournament->row.venue.channel));
}

static int64_t clock_lag(const struct loaded_tournament *tournament)
{
    return tournament->host->date - clock_reading_for(tournament);
}

/* How far the deadline is to be put back. A restart, or a short outage, leaves its date as it is. */
static int64_t time_lost(const struct loaded_tournament *tournament, const struct round_deadline *deadline)
{
    int64_t lost = clock_lag(tournament) - deadline->clock_lag;
    if (tournament_is_paused(&tournament->state)) lost += clock_reading_for(tournament) - deadline->paused_at;
    return lost > LATEST_START && lost > round_time_of(tournament) / OUTAGE_SHARE ? lost : 0;
}

int64_t round_ends(const struct loaded_tournament *tournament)
{
    struct round_deadline deadline;
    if (!round_deadline_find(tournament->host->db, tournament->row.number, tournament->state.rounds_paired,
                             &deadline))
        return 0;
    return deadline.ends + (deadline.step <= DEADLINE_END ? time_lost(tournament, &deadline) : 0);
}

int64_t tournament_break_time(const struct loaded_tournament *tournament)
{
    int64_t usual = tournament->row.break_time;
    int64_t left =
        tournament->state.format->plays_by_appointment ? round_ends(tournament) - tournament->host->date : 0;
    return left > usual ? left : usual;
}

/* A tournament has one timer, though an adjourned round's grace may run beside the next round. */
static void save_deadline(const struct loaded_tournament *tournament, const struct round_deadline *deadline)
{
    struct db *db = tournament->host->db;
    struct round_deadline next;
    round_deadline_store(db, deadline);
    if (round_deadline_next(db, tournament->row.number, &next))
        timer_set(db, &(struct timer){ROUND_TIMER, tournament->row.number, WALL_CLOCK, next.due});
}

static struct fixtures open_fixtures(const struct tournament_state *state, int round, int last)
{
    struct fixtures open = {0};
    for (const struct fixture *it = state->fixtures; it < state->fixtures + state->fixture_count; it++) {
        if (it->result != FIXTURE_PENDING || it->round > round || it->number > last) continue;
        open.items = arena_make_room(state->arena, open.items, (size_t)open.count, sizeof *it);
        open.items[open.count++] = *it;
    }
    return open;
}

/* A round that begins just after the last one's date counts from that date, and whole days keep their time of
 * day in the channel's zone. So a weekly round ends at the same hour every week. */
static int64_t end_of_new_round(const struct loaded_tournament *tournament)
{
    struct host *host = tournament->host;
    int64_t time = round_time_of(tournament), from = host->date;
    struct round_deadline last;
    if (round_deadline_find(host->db, tournament->row.number, tournament->state.rounds_paired - 1, &last) &&
        from >= last.ends && from - last.ends < time / LAST_WARNING_SHARE)
        from = last.ends;
    if (time % DAY != 0) return from + time;
    const char *zone = zone_for(host, NULL, tournament->row.venue.channel);
    struct local_time local = local_time_at(from, zone);
    return date_at((struct local_time){day_after(local.day, (int)(time / DAY)), local.time}, zone);
}

static void date_round(const struct loaded_tournament *tournament, struct host_events *events)
{
    const struct tournament_state *state = &tournament->state;
    struct fixtures open = open_fixtures(state, state->rounds_paired, state->fixture_count);
    if (open.count == 0) return; /* a round of byes and forfeits is over at once */
    struct round_deadline deadline = {tournament->row.number, state->rounds_paired,
                                      end_of_new_round(tournament), DEADLINE_FIRST_WARNING,
                                      .clock_lag = clock_lag(tournament)};
    deadline.due = deadline.ends - round_time_of(tournament) / FIRST_WARNING_SHARE;
    save_deadline(tournament, &deadline);
    calendar_add_event(tournament, events,
                       (struct calendar_event){ROUND_DATED, .round = deadline.round, .date = deadline.ends,
                                               .fixtures = open});
}

/* A game that is reopened after its round's end has the grace in which to be played. */
static void extend_for_reopened_game(const struct loaded_tournament *tournament, struct host_events *events)
{
    const struct tournament_state *state = &tournament->state;
    struct round_deadline deadline;
    if (!round_deadline_find(tournament->host->db, tournament->row.number, state->rounds_paired, &deadline) ||
        deadline.step <= DEADLINE_END)
        return;
    deadline.step = DEADLINE_END;
    deadline.due = deadline.ends = tournament->host->date + round_grace_of(tournament);
    deadline.clock_lag = clock_lag(tournament);
    save_deadline(tournament, &deadline);
    calendar_add_event(
        tournament, events,
        (struct calendar_event){ROUND_DATED, .round = deadline.round, .date = deadline.ends,
                                .fixtures = open_fixtures(state, deadline.round, state->fixture_count)});
}

static void follow_act(const struct loaded_tournament *tournament, struct host_events *events,
                       const char *kind)
{
    struct host *host = tournament->host;
    if (same_text(kind, ACT_REOPEN)) extend_for_reopened_game(tournament, events);
    if (same_text(kind, ACT_PAUSE))
        round_deadlines_pause(host->db, tournament->row.number, clock_reading_for(tournament));
    if (same_text(kind, ACT_RESUME)) {
        round_deadlines_resume(host->db, tournament->row.number, clock_reading_for(tournament));
        timer_set(host->db, &(struct timer){ROUND_TIMER, tournament->row.number, WALL_CLOCK, host->date});
    }
}

void round_deadlines_follow(struct host *host, struct host_events *events,
                            const struct tournament_event *event)
{
    const struct loaded_tournament *tournament = event->tournament;
    if (!round_time_of(tournament)) return;
    if (event->type == TOURNAMENT_PAIRED) date_round(tournament, events);
    if (event->type == ARBITER_ACTED) follow_act(tournament, events, event->act.kind);
    if (stage_is_over(tournament->row.stage)) {
        round_dates_drop(host->db, tournament->row.number);
        timer_cancel(host->db, ROUND_TIMER, tournament->row.number);
    }
}

void round_deadlines_follow_turn(struct host *host, struct host_events *events,
                                 const struct game_event *event)
{
    (void)events;
    const struct game_row *game = &event->loaded->game;
    if (game->tournament && game->control.is_per_turn && game_is_open(game) &&
        same_text(option_text(tournament_options_of(host->db, game->tournament), OPTION_OVERDUE),
                  OVERDUE_SLOWER))
        time_used_add(host->db, game, event->seat, game->control.time - game->seats[event->seat].time_left);
}

/* With a live clock this leaves out the increments, which both have had. */
static int64_t time_used(struct host *host, const struct game_row *game, enum seat seat)
{
    bool is_counting = !game->control.is_per_turn || game->to_act == seat;
    return time_used_by(host->db, game, seat) +
           (is_counting ? game->control.time - clock_left(host, game, seat) : 0);
}

struct verdict {
    struct outcome outcome;
    enum settlement settlement;
};

static struct outcome draw_or_void(const struct loaded_tournament *tournament, bool is_void)
{
    return (struct outcome){.closing = is_void || !tournament->variant->allows_draws ? CLOSED_ABORTED
                                                                                     : CLOSED_ADJUDICATION};
}

/* White has seat a, and is player 1. */
static struct verdict verdict_by_offers(const struct loaded_tournament *tournament,
                                        const struct game_row *game)
{
    struct appointment appointment = appointment_of(tournament->host->db, game->number);
    bool white = appointment.sides[SEAT_A].has_tried, black = appointment.sides[SEAT_B].has_tried;
    struct outcome forfeit = {white ? 1 : black ? 2 : 0, CLOSED_FORFEIT, ENDING_NONE};
    return (struct verdict){white && black ? draw_or_void(tournament, false) : forfeit, SETTLED_BY_OFFERS};
}

static struct verdict verdict_by_rule(const struct loaded_tournament *tournament, const struct game_row *game)
{
    const char *rule = overdue_rule_of(tournament);
    if (!game_is_ready(game)) {
        int winner = game->seats[SEAT_A].marks & MARK_READY   ? 1
                     : game->seats[SEAT_B].marks & MARK_READY ? 2
                                                              : 0;
        return (struct verdict){{winner, CLOSED_FORFEIT, ENDING_NONE}, SETTLED_AS_UNBEGUN};
    }
    int64_t lead = time_used(tournament->host, game, SEAT_B) - time_used(tournament->host, game, SEAT_A);
    if (same_text(rule, OVERDUE_SLOWER) && lead != 0)
        return (struct verdict){{lead > 0 ? 1 : 2, CLOSED_ADJUDICATION, ENDING_NONE}, SETTLED_AS_SLOWER};
    return (struct verdict){draw_or_void(tournament, same_text(rule, OVERDUE_VOID)), SETTLED_BY_RULE};
}

/* Ends the first few of these games, and returns whether that was all of them. The results reach the
 * tournament as follow-ups. */
static bool settle(struct loaded_tournament *tournament, struct host_events *events, int round,
                   struct fixtures open)
{
    struct fixtures settled = {open.items, open.count < SETTLED_AT_ONCE ? open.count : SETTLED_AT_ONCE};
    for (struct fixture *it = settled.items; it < settled.items + settled.count; it++) {
        struct loaded_game *loaded = loaded_game_read(tournament->host, it->game);
        bool is_unarranged = !loaded && tournament->state.format->plays_by_appointment;
        if (!loaded) loaded = tournament_set_up_to_end(tournament, *it);
        if (!loaded) return true;
        struct verdict verdict =
            (is_unarranged ? verdict_by_offers : verdict_by_rule)(tournament, &loaded->game);
        struct calendar_event cause = {GAME_SETTLED, .round = round, .settlement = verdict.settlement};
        game_end_for_tournament(tournament->host, events, loaded, verdict.outcome,
                                tournament_event_make(tournament, calendar_news(tournament, cause)));
        it->result = result_of_game(events->items[events->count - 1].game);
    }
    calendar_add_event(tournament, events,
                       (struct calendar_event){ROUND_SETTLED, .round = round, .fixtures = settled});
    return settled.count == open.count;
}

static void begin_grace(const struct loaded_tournament *tournament, struct round_deadline *deadline)
{
    deadline->step = DEADLINE_GRACE_END;
    deadline->due = tournament->host->date + round_grace_of(tournament);
    deadline->last_fixture = tournament->state.fixture_count;
}

static void end_round(struct loaded_tournament *tournament, struct host_events *events,
                      struct round_deadline *deadline, struct fixtures open)
{
    if (tournament->state.format->plays_by_appointment) {
        struct fixtures unarranged = fixtures_with_games_at(tournament->host->db, tournament->row.number,
                                                            GAME_RESERVED, SETTLED_AT_ONCE);
        if (unarranged.count > 0) {
            settle(tournament, events, deadline->round, unarranged);
            return;
        }
    }
    begin_grace(tournament, deadline);
    bool is_adjourned = !tournament_act(tournament, (struct act){ACT_ADJOURN, .numbers = {deadline->round}});
    calendar_add_event(tournament, events,
                       (struct calendar_event){ROUND_OVERDUE, .round = deadline->round, .date = deadline->due,
                                               .fixtures = open, .is_adjourned = is_adjourned});
    if (is_adjourned) tournament_go_on(tournament, events);
}

static void take_step(struct loaded_tournament *tournament, struct host_events *events,
                      struct round_deadline *deadline, struct fixtures open)
{
    if (deadline->step >= DEADLINE_END && open.count == 0) {
        deadline->step = DEADLINE_DONE;
    } else if (deadline->step == DEADLINE_END) {
        end_round(tournament, events, deadline, open);
    } else if (deadline->step == DEADLINE_GRACE_END) {
        /* A replay that was set up during the grace, or by its end, gets a grace of its own. */
        struct fixtures overdue = open_fixtures(&tournament->state, deadline->round, deadline->last_fixture);
        if (overdue.count == 0 || settle(tournament, events, deadline->round, overdue)) {
            deadline->step = DEADLINE_END;
            deadline->due = tournament->host->date;
        }
    } else {
        if (open.count > 0)
            calendar_add_event(tournament, events,
                               (struct calendar_event){ROUND_NEARS_END, .round = deadline->round,
                                                       .date = deadline->ends, .fixtures = open});
        bool is_first = deadline->step == DEADLINE_FIRST_WARNING;
        deadline->step = is_first ? DEADLINE_LAST_WARNING : DEADLINE_END;
        deadline->due = deadline->ends - (is_first ? round_time_of(tournament) / LAST_WARNING_SHARE : 0);
    }
}

struct host_result host_round_timer_due(struct host *host, const struct timer *timer)
{
    struct loaded_tournament *tournament = loaded_tournament_read(host, timer->subject);
    struct round_deadline deadline;
    if (!tournament || tournament_is_paused(&tournament->state) ||
        !round_deadline_next(host->db, timer->subject, &deadline))
        return NOT_REFUSED;
    struct host_events events = {0};
    struct fixtures open = open_fixtures(&tournament->state, deadline.round, tournament->state.fixture_count);
    int64_t lost = time_lost(tournament, &deadline);
    if (lost > 0) {
        deadline.clock_lag += lost;
        deadline.due += lost;
        if (deadline.step != DEADLINE_GRACE_END) deadline.ends += lost;
        if (open.count > 0)
            calendar_add_event(
                tournament, &events,
                (struct calendar_event){ROUND_PUT_BACK, .round = deadline.round, .fixtures = open,
                                        .date = deadline.step == DEADLINE_GRACE_END ? deadline.due
                                                                                    : deadline.ends});
    } else if (deadline.due <= host->date) {
        take_step(tournament, &events, &deadline, open);
    }
    save_deadline(tournament, &deadline);
    return tournament_finish(tournament, &events);
}
