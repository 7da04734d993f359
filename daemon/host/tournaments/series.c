#include "daemon/host/tournaments/series.h"

#include <inttypes.h>

#include "common/calendar.h"
#include "daemon/host/people/access.h"
#include "daemon/host/tournaments/arbiters.h"
#include "daemon/host/tournaments/create.h"
#include "daemon/host/tournaments/logged_acts.h"
#include "daemon/tournament/calendar_options.h"

/* An edition opens when the one before it ends, and at the latest this long before its start. */
#define LEAST_NOTICE (12 * HOUR)

/* A series that nobody plays in stops by itself. */
enum { MOST_IDLE_DATES = 8 };

static int64_t date_after(const struct loaded_tournament *edition, int64_t date)
{
    const struct recurrence recurrence = recurrence_in(edition->state.options);
    return recurrence_after(&recurrence, date);
}

static void open_next_at(struct host *host, const struct series *series, int64_t date)
{
    timer_set(host->db, &(struct timer){SERIES_TIMER, series->number, WALL_CLOCK, date});
}

static void save_and_wait(const struct loaded_tournament *edition, const struct series *series)
{
    series_store(edition->host->db, series);
    open_next_at(edition->host, series, date_after(edition, series->planned) - LEAST_NOTICE);
}

static struct loaded_tournament *open_edition(const struct loaded_tournament *latest,
                                              const struct series *series, struct host_events *events)
{
    struct host *host = latest->host;
    const struct tournament_row *row = &latest->row;
    struct tournament_row first;
    if (!tournament_find(host->db, series->number, &first)) return NULL;
    const struct actor organiser = {.person = row->organiser, .venue = row->venue};
    if (host_refused(access_check_new_tournament(host, &organiser))) return NULL;
    struct tournament_terms terms = {.name = first.name,
                                     .format = latest->state.format,
                                     .variant = latest->variant,
                                     .control = row->control,
                                     .is_rated = row->is_rated,
                                     .allows_vacations = row->allows_vacations,
                                     .plays_together = row->plays_together,
                                     .rounds = series->rounds,
                                     .most_players = row->most_players,
                                     .army_price = row->army_price,
                                     .break_time = row->break_time,
                                     .starts = series->planned,
                                     .options = latest->state.options};
    enum tournament_reason reason = check_new_tournament(host, &organiser, &terms).reason;
    if (reason == TERMS_NAME_TAKEN) {
        struct day day = local_time_at(terms.starts, recurrence_in(terms.options).zone).day;
        terms.name =
            arena_format(host_arena(host), "%s %d-%02d-%02d", first.name, day.year, day.month, day.day);
        reason = check_new_tournament(host, &organiser, &terms).reason;
    }
    return reason ? NULL : tournament_open(host, &organiser, &terms, events);
}

struct host_result host_edition_due(struct host *host, const struct timer *timer)
{
    struct series series;
    if (!series_of(host->db, timer->subject, &series) || series.is_stopped) return NOT_REFUSED;
    struct loaded_tournament *latest = loaded_tournament_read(host, series.latest);
    if (!latest) return NOT_REFUSED;
    struct host_events events = {0};
    if (series.idle >= MOST_IDLE_DATES) {
        series.is_stopped = true;
        series_store(host->db, &series);
        calendar_add_event(latest, &events, (struct calendar_event){SERIES_LAPSED, .count = series.idle});
        return host_finish(host, &events);
    }
    struct calendar_event missed = {EDITIONS_MISSED, .date = date_after(latest, series.planned)};
    for (series.planned = missed.date; series.planned && series.planned <= host->date; missed.count++)
        series.planned = date_after(latest, series.planned);
    if (!series.planned) {
        db_refuse(host->db, "the dates of series %" PRId64 " cannot be read", series.number);
        return NOT_REFUSED;
    }
    if (missed.count > 0) calendar_add_event(latest, &events, missed);
    struct loaded_tournament *edition = open_edition(latest, &series, &events);
    if (edition) {
        arbiters_carry_over(latest, edition);
        series.latest = edition->row.number;
        edition_store(host->db, series.latest, &series);
    } else {
        series.idle++;
        calendar_add_event(latest, &events,
                           (struct calendar_event){EDITION_NOT_OPENED, .date = series.planned});
    }
    save_and_wait(latest, &series);
    return host_finish(host, &events);
}

static bool *who_has_played(const struct tournament_state *state)
{
    bool *has_played = arena_allocate(state->arena, (size_t)state->entrant_count + 1, sizeof *has_played);
    for (const struct fixture *it = state->fixtures; it < state->fixtures + state->fixture_count; it++)
        if (it->result == FIXTURE_WHITE_WON || it->result == FIXTURE_BLACK_WON || it->result == FIXTURE_DRAWN)
            has_played[it->white] = has_played[it->black] = true;
    return has_played;
}

/* By place, since formats count their scores differently. Returns whether anyone scored. */
static bool score_edition(const struct loaded_tournament *edition)
{
    static const int by_place[] = {10, 8, 6, 5, 4, 3, 2};
    const struct tournament_state *state = &edition->state;
    season_scores_drop(edition->host->db, edition->row.number);
    if (edition->row.stage == STAGE_CANCELLED || state->rounds_paired == 0) return false;
    struct standings standings = state->format->standings(state);
    const bool *has_played = who_has_played(state);
    bool has_scores = false;
    for (int i = 0; i < state->entrant_count; i++) {
        const struct standing *row = &standings.rows[i];
        if (!has_played[row->player] || entrant_numbered(state, row->player)->presence == REMOVED) continue;
        bool is_placed = !row->has_dropped_out && row->place >= 1 && row->place <= (int)COUNT_OF(by_place);
        season_score_store(edition->host->db, edition->row.number, row->player,
                           is_placed ? by_place[row->place - 1] : 1, i < standings.winners);
        has_scores = true;
    }
    return has_scores;
}

static void close_edition(const struct loaded_tournament *edition, struct series *series,
                          struct host_events *events)
{
    struct host *host = edition->host;
    if (score_edition(edition))
        calendar_add_event(edition, events, (struct calendar_event){SEASON_SCORED, .series = *series});
    if (edition->row.stage != STAGE_CANCELLED)
        series->idle = edition->state.rounds_paired > 0 ? 0 : series->idle + 1;
    series_store(host->db, series);
    if (series->latest == edition->row.number && !series->is_stopped) open_next_at(host, series, host->date);
}

static bool ends_edition(const struct tournament_event *event)
{
    return event->type == TOURNAMENT_ENDED || event->type == TOURNAMENT_CANCELLED ||
           (event->type == CALENDAR_NEWS && event->calendar->type == START_CALLED_OFF);
}

void series_follow(struct host *host, struct host_events *events, const struct tournament_event *event)
{
    const struct loaded_tournament *edition = event->tournament;
    const struct tournament_row *row = &edition->row;
    if (!option_text(edition->state.options, OPTION_EVERY)) return;
    struct series series;
    if (!series_of(host->db, row->number, &series)) {
        series = (struct series){row->number, row->number, row->starts, row->rounds, .season = 1};
        edition_store(host->db, row->number, &series);
        save_and_wait(edition, &series);
    } else if (ends_edition(event)) {
        close_edition(edition, &series, events);
    } else if (stage_is_over(row->stage) && event->type != CALENDAR_NEWS) {
        score_edition(edition); /* a result has been corrected */
    }
}

static enum tournament_reason check_manager(const struct loaded_tournament *tournament,
                                            const struct actor *actor, struct series *series)
{
    enum tournament_reason reason = may_arbitrate(tournament, actor);
    if (reason) return reason;
    if (!series_of(tournament->host->db, tournament->row.number, series)) return SERIES_IS_NONE;
    return series->is_stopped ? SERIES_HAS_STOPPED : TOURNAMENT_ALLOWS;
}

struct host_result host_stop_series(struct loaded_tournament *tournament, const struct actor *actor)
{
    struct host *host = tournament->host;
    struct series series;
    struct tournament_refusal refusal = {check_manager(tournament, actor, &series), .tournament = tournament};
    if (refusal.reason) return tournament_refuse(host, refusal);

    struct host_events events = {0};
    tournament_log(tournament, actor, "series stop");
    series.is_stopped = true;
    series_store(host->db, &series);
    timer_cancel(host->db, SERIES_TIMER, series.number);
    calendar_add_event(tournament, &events, (struct calendar_event){SERIES_STOPPED, .person = actor->person});
    return host_finish(host, &events);
}

struct host_result host_end_season(struct loaded_tournament *tournament, const struct actor *actor)
{
    struct host *host = tournament->host;
    struct series series;
    struct tournament_refusal refusal = {check_manager(tournament, actor, &series), .tournament = tournament};
    if (!refusal.reason && season_table_of(host->db, series.number, series.season).count == 0)
        refusal.reason = SEASON_IS_EMPTY;
    if (refusal.reason) return tournament_refuse(host, refusal);

    struct host_events events = {0};
    tournament_log(tournament, actor, "series close");
    calendar_add_event(tournament, &events, (struct calendar_event){SEASON_ENDED, .series = series});
    series.season++;
    series_store(host->db, &series);
    struct tournament_row latest;
    if (tournament_find(host->db, series.latest, &latest) && !stage_is_over(latest.stage))
        edition_store(host->db, series.latest, &series);
    return host_finish(host, &events);
}
