#include "daemon/host/tournaments/appointments.h"

#include "daemon/host/tournaments/games.h"
#include "daemon/host/tournaments/holds.h"
#include "daemon/host/tournaments/permissions.h"
#include "daemon/host/tournaments/round_deadlines.h"
#include "daemon/host/tournaments/timed_start.h"

/* Of a round's time: 12 hours of a week. */
enum { NOTICE_SHARE = 14 };

int64_t fair_notice_of(const struct loaded_tournament *tournament)
{
    return round_time_of(tournament) / NOTICE_SHARE / MINUTE * MINUTE;
}

static struct fixtures waiting_fixtures(const struct loaded_tournament *tournament)
{
    return fixtures_with_games_at(tournament->host->db, tournament->row.number, GAME_RESERVED,
                                  tournament->state.fixture_count);
}

enum tournament_reason check_arrangement(const struct loaded_tournament *tournament,
                                         const struct actor *actor, struct arrangement *found)
{
    enum tournament_reason reason = may_act_in_tournament(tournament, actor);
    if (reason) return reason;
    if (!tournament->state.format->plays_by_appointment) return TIMES_NEED_LEAGUE;
    const struct entrant *entrant = entrant_of_person(&tournament->state, actor->person.id);
    if (!entrant) return ENTRY_ACTOR_NOT_IN;
    if (!round_ends(tournament)) return TIMES_FOR_NO_GAME; /* its pairings are still under review */
    struct fixtures waiting = waiting_fixtures(tournament);
    for (const struct fixture *it = waiting.items; it < waiting.items + waiting.count; it++) {
        if (!fixture_has(it, entrant->number)) continue;
        *found = (struct arrangement){*it, it->white == entrant->number ? SEAT_A : SEAT_B,
                                      appointment_of(tournament->host->db, it->game)};
        found->appointment.tournament = tournament->row.number;
        return TOURNAMENT_ALLOWS;
    }
    return TIMES_FOR_NO_GAME;
}

/* For the next reminder, or else for the time itself. */
static void set_timer(struct host *host, const struct appointment *appointment)
{
    int64_t left = appointment->agreed - host->date;
    int64_t early = left > 2 * DAY ? DAY : left > HOUR ? HOUR : 0;
    timer_set(host->db,
              &(struct timer){APPOINTMENT_TIMER, appointment->game, WALL_CLOCK, appointment->agreed - early});
}

static bool has_offered(const struct appointment_side *side, int64_t time)
{
    for (int i = 0; i < side->time_count; i++)
        if (side->times[i] == time) return true;
    return false;
}

static struct host_result tell(const struct loaded_tournament *tournament, const struct arrangement *it,
                               enum calendar_event_type type)
{
    struct host_events events = {0};
    calendar_add_event(tournament, &events,
                       (struct calendar_event){type, .fixture = it->fixture, .appointment = it->appointment,
                                               .seat = it->seat, .date = round_ends(tournament)});
    return host_finish(tournament->host, &events);
}

static struct host_result agree(const struct loaded_tournament *tournament, struct arrangement *it,
                                int64_t time)
{
    struct appointment *appointment = &it->appointment;
    appointment->agreed = time;
    for (enum seat seat = SEAT_A; seat <= SEAT_B; seat++) {
        appointment->sides[seat].has_tried = true;
        appointment->sides[seat].time_count = 0;
    }
    appointment_store(tournament->host->db, appointment);
    set_timer(tournament->host, appointment);
    return tell(tournament, it, TIME_AGREED);
}

static enum tournament_reason check_times(const struct loaded_tournament *tournament, const int64_t *times,
                                          int count)
{
    if (count < 1 || count > MOST_TIMES_OFFERED) return TERMS_OUT_OF_RANGE;
    int64_t ends = round_ends(tournament);
    for (int i = 0; i < count; i++)
        if (times[i] <= tournament->host->date || times[i] >= ends) return TIME_OUTSIDE_ROUND;
    return TOURNAMENT_ALLOWS;
}

static void add_in_order(struct appointment_side *side, int64_t time)
{
    if (has_offered(side, time)) return;
    int at = side->time_count++;
    for (; at > 0 && side->times[at - 1] > time; at--)
        side->times[at] = side->times[at - 1];
    side->times[at] = time;
}

struct host_result host_offer_times(struct loaded_tournament *tournament, const struct actor *actor,
                                    const int64_t *times, int count)
{
    struct host *host = tournament->host;
    struct arrangement it;
    struct tournament_refusal refusal = {check_arrangement(tournament, actor, &it), .tournament = tournament};
    if (!refusal.reason) refusal.reason = check_times(tournament, times, count);
    if (refusal.reason) return tournament_refuse(host, refusal);
    for (int i = 0; i < count; i++)
        if (has_offered(&it.appointment.sides[other_seat(it.seat)], times[i]))
            return agree(tournament, &it, times[i]);
    struct appointment_side *own = &it.appointment.sides[it.seat];
    if (own->offers >= MOST_OFFERS_OF_TIMES)
        return tournament_refuse(
            host, (struct tournament_refusal){TIMES_OFFERED_TOO_OFTEN, .tournament = tournament});

    own->offers++;
    own->time_count = 0;
    for (int i = 0; i < count; i++) {
        add_in_order(own, times[i]);
        own->has_tried |= times[i] - host->date >= fair_notice_of(tournament);
    }
    appointment_store(host->db, &it.appointment);
    return tell(tournament, &it, TIMES_OFFERED);
}

struct host_result host_accept_time(struct loaded_tournament *tournament, const struct actor *actor,
                                    int64_t time)
{
    struct arrangement it;
    struct tournament_refusal refusal = {check_arrangement(tournament, actor, &it), .tournament = tournament};
    if (!refusal.reason && !has_offered(&it.appointment.sides[other_seat(it.seat)], time))
        refusal.reason = TIME_NOT_OFFERED;
    if (!refusal.reason) refusal.reason = check_times(tournament, &time, 1);
    return refusal.reason ? tournament_refuse(tournament->host, refusal) : agree(tournament, &it, time);
}

struct host_result host_appointment_due(struct host *host, const struct timer *timer)
{
    struct arrangement it = {.appointment = appointment_of(host->db, timer->subject)};
    struct appointment *appointment = &it.appointment;
    if (!appointment->agreed ||
        !fixture_awaiting(host->db, appointment->tournament, timer->subject, &it.fixture))
        return NOT_REFUSED;
    struct loaded_tournament *tournament = loaded_tournament_read(host, appointment->tournament);
    if (!tournament) return NOT_REFUSED;
    if (host->date < appointment->agreed) {
        set_timer(host, appointment);
        return tell(tournament, &it, TIME_NEARS);
    }
    if (host->date - appointment->agreed > LATEST_START || tournament_holds_games(tournament)) {
        struct appointment lapsed = *appointment;
        lapsed.agreed = 0;
        appointment_store(host->db, &lapsed);
        return tell(tournament, &it, TIME_MISSED);
    }
    struct host_events events = {0};
    tournament_set_up_games_of(tournament, &events, it.fixture.white);
    return tournament_finish(tournament, &events);
}
