#include "daemon/host/tournaments/timed_start.h"

#include "common/strings.h"
#include "daemon/host/games/live_capacity.h"
#include "daemon/host/tournaments/entries.h"
#include "daemon/host/tournaments/lifecycle.h"
#include "daemon/host/tournaments/lots.h"
#include "daemon/host/tournaments/permissions.h"
#include "daemon/tournament/arbitration.h"
#include "daemon/tournament/calendar_options.h"

#define LAST_REMINDER (15 * MINUTE)
/* After this, those who entered a live tournament have gone. */
#define LONGEST_LIVE_DELAY (2 * HOUR)

static int64_t check_in_time(const struct loaded_tournament *tournament)
{
    return option_number(tournament->state.options, OPTION_CHECK_IN, 0);
}

int64_t check_in_opens(const struct loaded_tournament *tournament)
{
    int64_t starts = tournament->row.starts;
    return starts && check_in_time(tournament) ? starts - check_in_time(tournament) : 0;
}

static bool check_in_is_open(const struct loaded_tournament *tournament)
{
    int64_t opens = check_in_opens(tournament);
    return tournament->row.stage == STAGE_OPEN && opens && tournament->host->date >= opens;
}

static struct people entrants_to_call(const struct loaded_tournament *tournament, bool only_absent)
{
    const struct tournament_state *state = &tournament->state;
    struct people people = {
        arena_allocate(state->arena, (size_t)state->entrant_count + 1, sizeof *people.items), 0};
    for (const struct entrant *it = state->entrants; it < state->entrants + state->entrant_count; it++)
        if (!only_absent || !has_checked_in(tournament->host->db, tournament->row.number, it->person))
            people.items[people.count++] = entrant_person(it);
    return people;
}

static void call(const struct loaded_tournament *tournament, struct host_events *events,
                 enum calendar_event_type type)
{
    struct people people = entrants_to_call(tournament, type == CHECK_IN_CALLED);
    if (people.count > 0)
        calendar_add_event(tournament, events, (struct calendar_event){type, .people = people});
}

static void start_reminder_set(const struct loaded_tournament *tournament)
{
    struct host *host = tournament->host;
    int64_t starts = tournament->row.starts, opens = check_in_opens(tournament);
    int64_t last = opens ? opens : starts - LAST_REMINDER;
    int64_t due = starts - DAY > host->date && starts - DAY < last ? starts - DAY : last;
    timer_cancel(host->db, CHECK_IN_TIMER, tournament->row.number);
    if (opens || due > host->date)
        timer_set(host->db, &(struct timer){START_REMINDER_TIMER, tournament->row.number, WALL_CLOCK, due});
    else
        timer_cancel(host->db, START_REMINDER_TIMER, tournament->row.number);
}

static struct loaded_tournament *read_if_waiting(struct host *host, int64_t number)
{
    struct loaded_tournament *tournament = loaded_tournament_read(host, number);
    return tournament && tournament->row.stage == STAGE_OPEN && tournament->row.starts ? tournament : NULL;
}

struct host_result host_start_reminder_due(struct host *host, const struct timer *timer)
{
    struct loaded_tournament *tournament = read_if_waiting(host, timer->subject);
    if (!tournament) return NOT_REFUSED;
    struct host_events events = {0};
    bool calls_check_in = check_in_is_open(tournament);
    if (host->date < tournament->row.starts)
        call(tournament, &events, calls_check_in ? CHECK_IN_CALLED : START_NEARS);
    if (calls_check_in) {
        /* On the network's clock, so that it is still waiting at the start if people could not be heard. */
        const char *network = network_of(host, tournament->row.venue.channel);
        timer_set(host->db, &(struct timer){CHECK_IN_TIMER, timer->subject, network,
                                            host_clock(host, network) + check_in_time(tournament) / 2});
    } else {
        start_reminder_set(tournament);
    }
    return host_finish(host, &events);
}

struct host_result host_check_in_half_over(struct host *host, const struct timer *timer)
{
    struct loaded_tournament *tournament = read_if_waiting(host, timer->subject);
    struct host_events events = {0};
    if (tournament) call(tournament, &events, CHECK_IN_CALLED);
    return host_finish(host, &events);
}

struct host_result host_check_in(struct loaded_tournament *tournament, const struct actor *actor)
{
    struct host *host = tournament->host;
    struct tournament_refusal refusal = {may_act_in_tournament(tournament, actor), .tournament = tournament};
    if (!refusal.reason && !entrant_of_person(&tournament->state, actor->person.id))
        refusal.reason = ENTRY_ACTOR_NOT_IN;
    if (!refusal.reason && tournament->row.stage != STAGE_OPEN) refusal.reason = START_HAS_HAPPENED;
    if (!refusal.reason && !check_in_is_open(tournament))
        refusal.reason = check_in_opens(tournament) ? CHECK_IN_NOT_YET : CHECK_IN_NOT_NEEDED;
    if (refusal.reason) return tournament_refuse(host, refusal);

    struct host_events events = {0};
    check_in_store(host->db, tournament->row.number, actor->person.id);
    calendar_add_event(tournament, &events, (struct calendar_event){CHECKED_IN, .person = actor->person});
    return host_finish(host, &events);
}

static void put_back(struct loaded_tournament *tournament, struct host_events *events)
{
    struct host *host = tournament->host;
    struct tournament_row *row = &tournament->row;
    int64_t missed = row->starts,
            notice = check_in_time(tournament) ? check_in_time(tournament) : LAST_REMINDER;
    row->starts = host->date + notice;
    tournament_store_terms(host->db, row);
    timer_set(host->db, &(struct timer){TOURNAMENT_TIMER, row->number, WALL_CLOCK, row->starts});
    start_reminder_set(tournament);
    calendar_add_event(tournament, events,
                       (struct calendar_event){START_PUT_BACK, .people = entrants_to_call(tournament, false),
                                               .date = missed});
}

static void drop_absentees(struct loaded_tournament *tournament, struct host_events *events,
                           struct people absent)
{
    for (int i = absent.count; i-- > 0;)
        tournament_strike_out(tournament, entrant_of_person(&tournament->state, absent.items[i].id), LEFT);
    calendar_add_event(tournament, events, (struct calendar_event){ABSENTEES_DROPPED, .people = absent});
}

bool start_is_missed(const struct loaded_tournament *tournament)
{
    return tournament->row.starts && tournament->host->date - tournament->row.starts > LATEST_START;
}

bool needs_players_at_start(const struct loaded_tournament *tournament)
{
    return !tournament->row.control.is_per_turn && !tournament->state.format->plays_by_appointment;
}

bool first_games_fit_network(const struct loaded_tournament *tournament, struct time_control control)
{
    const struct tournament_state *state = &tournament->state;
    if (state->format->plays_by_appointment || state->entrant_count < fewest_starters(state->format))
        return true;
    return live_room_for(tournament->host, control, &tournament->row.venue, true, state->entrant_count / 2) ==
           LIVE_ROOM_ENOUGH;
}

static void call_off(struct loaded_tournament *tournament, struct host_events *events,
                     enum calendar_event_type why)
{
    tournament_end(tournament, STAGE_CANCELLED);
    calendar_add_event(tournament, events,
                       (struct calendar_event){why, .people = entrants_to_call(tournament, false)});
}

void miss_start(struct loaded_tournament *tournament, struct host_events *events)
{
    if (!needs_players_at_start(tournament) ||
        tournament->host->date - tournament->row.starts <= LONGEST_LIVE_DELAY) {
        put_back(tournament, events);
        return;
    }
    call_off(tournament, events, START_CALLED_OFF);
}

bool timed_start_goes_ahead(struct loaded_tournament *tournament, struct host_events *events)
{
    struct people absent =
        check_in_opens(tournament) ? entrants_to_call(tournament, true) : (struct people){0};
    bool check_in_was_cut_short =
        absent.count > 0 && timer_exists(tournament->host->db, CHECK_IN_TIMER, tournament->row.number);
    if (start_is_missed(tournament) || check_in_was_cut_short) {
        miss_start(tournament, events);
        return false;
    }
    if (absent.count > 0) drop_absentees(tournament, events, absent);
    if (entries_are_closed(tournament) || first_games_fit_network(tournament, tournament->row.control))
        return true;
    call_off(tournament, events, START_OVER_CAPACITY);
    return false;
}

void timed_start_follow(struct host *host, struct host_events *events, const struct tournament_event *event)
{
    (void)events;
    const struct loaded_tournament *tournament = event->tournament;
    if (!tournament->row.starts) return;
    bool is_amended = event->type == ARBITER_ACTED && same_text(event->act.kind, ACT_CHANGE) &&
                      tournament->row.stage == STAGE_OPEN;
    if (event->type == TOURNAMENT_CREATED || is_amended) start_reminder_set(tournament);
    /* Whoever joins during the check-in is plainly there. */
    if (event->type == ENTRANT_JOINED && check_in_is_open(tournament))
        check_in_store(host->db, tournament->row.number, event->person.id);
    if (event->type == TOURNAMENT_STARTED || stage_is_over(tournament->row.stage)) {
        check_ins_drop(host->db, tournament->row.number);
        timer_cancel(host->db, START_REMINDER_TIMER, tournament->row.number);
        timer_cancel(host->db, CHECK_IN_TIMER, tournament->row.number);
    }
}
